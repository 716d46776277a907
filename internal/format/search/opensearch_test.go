//go:build unix

package search

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestOpenSearch(t *testing.T) {
	server := startOpenSearch(t)
	index := func(tr trial, documents []string) {
		_, code := tr.export(t, Elasticsearch, filepath.Join(server.config, "analysis", tr.name+".txt"))
		server.call(t, http.MethodPut, tr.name, code)
		server.call(t, http.MethodPut, tr.name+"/_mapping", `{"properties": {"body": {"type": "text", "analyzer": "wordkin"}}}`)
		var bulk strings.Builder
		for _, text := range documents {
			fmt.Fprintf(&bulk, "{\"index\":{\"_id\":%s}}\n{\"body\":%[1]s}\n", toJSON(text))
		}
		server.call(t, http.MethodPost, tr.name+"/_bulk?refresh=true", bulk.String())
	}
	for _, tr := range trials(t) {
		index(tr, tr.words())
		var plain, ready [][]string
		for _, w := range tr.words() {
			plain = append(plain, server.search(t, tr.name, `{"query": {"match": {"body": `+toJSON(w)+`}}}`))
			ready = append(ready, server.search(t, tr.name, expanded(t, "body", w, expanding(tr.stemmer, nil)).Elasticsearch()))
		}
		tr.check(t, "plain", plain)
		tr.check(t, "expanded", ready)
	}

	index(waters, watersTexts)
	for text, want := range map[string][]string{syntax: watersRanked, "?!": nil, "lake millrace millrace": {"millrace water", "lake water"}} {
		checkRanking(t, text, server.search(t, waters.name, expanded(t, "body", text, watersKin).Elasticsearch()), want)
	}
	text, expand := manyWords(300), fourKin
	checkRanking(t, text, server.search(t, waters.name, expanded(t, "body", text+"lake", expand).Elasticsearch()), []string{"lake water"})
}

// An openSearch is a throw-away server on loopback.
type openSearch struct{ url, config string }

func startOpenSearch(t *testing.T) openSearch {
	needEngine(t, "OpenSearch")
	folder, port := publicFolder(t), strconv.Itoa(freePort(t))
	var log strings.Builder
	command := exec.CommandContext(t.Context(), "../../../scripts/opensearch", folder, port)
	command.Stdout, command.Stderr = &log, &log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stopped := make(chan struct{})
	go func() {
		_ = command.Wait() // it is killed when the test ends
		close(stopped)
	}()
	t.Cleanup(func() { <-stopped })
	server := openSearch{"http://127.0.0.1:" + port + "/", filepath.Join(folder, "config")}
	for {
		if response, err := http.Get(server.url + "_cluster/health?wait_for_status=yellow"); err == nil {
			if response.Body.Close(); response.StatusCode == http.StatusOK {
				return server
			}
		}
		select {
		case <-stopped:
			t.Fatalf("OpenSearch did not start:\n%s", &log)
		case <-time.After(time.Second / 4):
		}
	}
}

func (s openSearch) call(t *testing.T, method, path, body string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: %v, %.2000s", method, path, err, answer)
	}
	return answer
}

// search returns the ids of the hits, the best first.
func (s openSearch) search(t *testing.T, index, body string) (ids []string) {
	t.Helper()
	var result struct {
		Hits struct {
			Hits []struct {
				ID string `json:"_id"`
			}
		}
	}
	if err := json.Unmarshal(s.call(t, http.MethodPost, index+"/_search", body), &result); err != nil {
		t.Fatal(err)
	}
	for _, hit := range result.Hits.Hits {
		ids = append(ids, hit.ID)
	}
	return ids
}
