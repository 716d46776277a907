//go:build unix

package search

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/format/search/server"
)

func TestOpenSearch(t *testing.T) {
	needEngine(t, "OpenSearch")
	running, err := server.StartOpenSearch(scripts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Stop)
	s := openSearch{running, t}

	for _, tr := range trials(t) {
		s.index(tr, tr.words())
		var plain, ready [][]string
		for _, w := range tr.words() {
			plain = append(plain, s.search(tr, `{"query": {"match": {"body": `+toJSON(w)+`}}}`))
			ready = append(ready, s.search(tr, expanded(t, "body", w, expanding(tr.lexicon, nil)).Elasticsearch()))
		}
		tr.check(t, "plain", plain)
		tr.check(t, "expanded", ready)
	}

	s.index(waters, watersTexts)
	for text, want := range map[string][]string{
		syntax: watersRanked, "?!": nil, "lake millrace millrace": {"millrace water", "lake water"},
	} {
		checkRanking(t, text, s.search(waters, expanded(t, "body", text, watersKin).Elasticsearch()), want)
	}
	checkRanking(t, "a long query", s.search(waters, expanded(t, "body", manyWords(300)+"lake", fourKin).Elasticsearch()), watersTexts[:1])

	typed := func(field, text string) string {
		return fmt.Sprintf(`{"query": {"query_string": {"query": %s, "default_field": %q, "default_operator": "and"}}}`,
			toJSON(text), field)
	}
	s.index(shop, shopTexts)
	for _, c := range shopCases {
		checkFound(t, "expanded "+c.text, s.search(shop, boxed(t, "body", c.text, true, shopKin).Elasticsearch()), c.want)
		checkFound(t, c.text, s.search(shop, typed("body", c.text)), s.search(shop, typed("body.stock", c.text)))
	}
	s.index(jackets, jacketTexts)
	for _, c := range jacketCases {
		checkFound(t, c.text, s.search(jackets, typed("body", c.text)), c.want)
		checkFound(t, "expanded "+c.text,
			s.search(jackets, boxed(t, "body", c.text, true, expanding(jackets.lexicon, nil)).Elasticsearch()), c.want)
	}

	titled := shop
	titled.name = "titled"
	s.index(titled, nil)
	s.add(titled, titledTexts)
	for _, c := range titledCases {
		check := checkRanking
		if c.all {
			check = checkFound
		}
		check(t, c.text, s.search(titled, boxed(t, c.fields, c.text, c.all, fourKin).Elasticsearch()), c.want)
	}
}

type openSearch struct {
	server.OpenSearch
	t *testing.T
}

func (s openSearch) call(method, path, body string) []byte {
	s.t.Helper()
	answer, err := s.Call(method, path, body)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer
}

// index follows the printed steps. The field body.stock has the stock English analyzer.
func (s openSearch) index(tr trial, bodies []string) {
	_, code := tr.export(s.t, Elasticsearch, filepath.Join(s.Config(), "analysis", tr.name+".txt"))
	s.call(http.MethodPut, tr.name, code)
	field := `"type": "text", "analyzer": "wordkin"`
	if tr.options.Parts {
		field = `"type": "text", "analyzer": "wordkin_parts", "search_analyzer": "wordkin"`
	}
	s.call(http.MethodPut, tr.name+"/_mapping", fmt.Sprintf(
		`{"properties": {"title": {%s}, "body": {%[1]s, "fields": {"stock": {"type": "text", "analyzer": "english"}}}}}`, field))
	var documents [][2]string
	for _, body := range bodies {
		documents = append(documents, [2]string{"", body})
	}
	if documents != nil {
		s.add(tr, documents)
	}
}

func (s openSearch) add(tr trial, documents [][2]string) {
	var bulk strings.Builder
	for _, d := range documents {
		fmt.Fprintf(&bulk, "{\"index\":{\"_id\":%s}}\n{\"body\":%[1]s,\"title\":%s}\n", toJSON(d[1]), toJSON(d[0]))
	}
	s.call(http.MethodPost, tr.name+"/_bulk?refresh=true", bulk.String())
}

// search returns the ids of the hits, the best first.
func (s openSearch) search(tr trial, body string) (ids []string) {
	s.t.Helper()
	var result struct {
		Hits struct {
			Hits []struct {
				ID string `json:"_id"`
			}
		}
	}
	if err := json.Unmarshal(s.call(http.MethodPost, tr.name+"/_search", body), &result); err != nil {
		s.t.Fatal(err)
	}
	for _, hit := range result.Hits.Hits {
		ids = append(ids, hit.ID)
	}
	return ids
}
