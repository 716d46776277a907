package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/format/search/server"
	"wordkin.example/wordkin/internal/study"
)

// An index is the benchmark's index on the server. A document's id is its number in the collection.
type index struct{ server.OpenSearch }

func (x index) call(method, path, body string) ([]byte, error) {
	return x.Call(method, "bench"+path, body)
}

// create makes the index, given its settings and the name of the analyzer for documents.
func (x index) create(body json.RawMessage, analyzer string) error {
	if _, err := x.call(http.MethodPut, "", string(body)); err != nil {
		return err
	}
	const mapping = `{"properties": {"text": {"type": "text", "analyzer": %q, "search_analyzer": "wordkin"}}}`
	_, err := x.call(http.MethodPut, "/_mapping", fmt.Sprintf(mapping, analyzer))
	return err
}

func (x index) remove() { _, _ = x.call(http.MethodDelete, "", "") }

func (x index) add(documents []string) error {
	const batch = 2000
	for first := 0; first < len(documents); first += batch {
		var body strings.Builder
		for i, document := range documents[first:min(first+batch, len(documents))] {
			text, _ := json.Marshal(document) // a string always marshals
			fmt.Fprintf(&body, "{\"index\":{\"_id\":\"%d\"}}\n{\"text\":%s}\n", first+i, text)
		}
		answer, err := x.call(http.MethodPost, "/_bulk?refresh=true&filter_path=items.*.error", body.String())
		if err != nil {
			return err
		} else if string(answer) != "{}" {
			return fmt.Errorf("indexing: %s", answer)
		}
	}
	return nil
}

type result struct {
	Error json.RawMessage
	Hits  struct {
		Hits []struct {
			ID int32 `json:"_id,string"`
		}
	}
}

func (x index) judge(queries []study.Query, bodies [ways][]string) (points [ways]float64, err error) {
	for way := 0; way < ways && err == nil; way++ {
		points[way], err = x.meanNDCG(queries, bodies[way])
	}
	return points, err
}

// meanNDCG sends a request for each query, and judges the first ten hits, which the server gives by default.
func (x index) meanNDCG(queries []study.Query, requests []string) (float64, error) {
	var results []result
	for batch := range slices.Chunk(requests, 100) {
		const path = "/_msearch?filter_path=responses.status,responses.error,responses.hits.hits._id"
		answer, err := x.call(http.MethodPost, path, "{}\n"+strings.Join(batch, "\n{}\n")+"\n")
		if err != nil {
			return 0, err
		}
		var parsed struct{ Responses []result }
		if err := json.Unmarshal(answer, &parsed); err != nil {
			return 0, err
		}
		results = append(results, parsed.Responses...)
	}
	if len(results) != len(queries) {
		return 0, errors.New("the queries and the answers differ in number")
	}
	points := make([]float64, len(queries))
	for i, q := range queries {
		if results[i].Error != nil {
			return 0, fmt.Errorf("query %s: %s", q.ID, results[i].Error)
		}
		var ranking []int32
		for _, hit := range results[i].Hits.Hits {
			ranking = append(ranking, hit.ID)
		}
		points[i] = q.NDCG(ranking)
	}
	return mean(points), nil
}
