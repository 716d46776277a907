package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/format/search"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// baselines measures what the library's own Stem and Expand achieve, for the exported set-up to be compared with. It
// returns the nDCG of a search in memory, and that of the server when it is given the library's keys and analyses nothing
// itself.
func baselines(c *study.Collection, path string, index index) (memory, keyed [ways]float64, err error) {
	lexicon, err := wordkin.Open(path)
	if err != nil {
		return memory, keyed, err
	}
	defer lexicon.Close()
	stemmer, err := lexicon.Stemmer(wordkin.LevelSearch)
	if err != nil {
		return memory, keyed, err
	}
	keys := c.Index(stemmer.Stem)
	runs := [ways]*study.Run{plain: keys.Run(nil), expanded: keys.Run(func(w string) (weighted []study.WeightedKey) {
		terms, failure := lexicon.Expand(w, wordkin.LevelSearch)
		for _, term := range terms {
			weighted = append(weighted, study.WeightedKey{Key: term.Key, Weight: term.Weight})
		}
		err = cmp.Or(err, failure)
		return weighted
	})}
	var bodies [ways][]string
	for way, run := range runs {
		memory[way] = mean(run.NDCG())
		for _, q := range c.Queries {
			bodies[way] = append(bodies[way], keyedRequest(run, q))
		}
	}
	if err != nil {
		return memory, keyed, err
	}

	const settings = `{"settings": {"analysis": {"analyzer": {"wordkin": {"tokenizer": "whitespace"}}}}}`
	if err := index.create([]byte(settings), "wordkin"); err != nil {
		return memory, keyed, err
	}
	defer index.remove()
	documents := make([]string, len(c.Documents))
	for d, words := range c.Documents {
		terms := make([]string, len(words))
		for i, w := range words {
			terms[i] = termOf(keys.Keys[w])
		}
		documents[d] = strings.Join(terms, " ")
	}
	if err := index.add(documents); err != nil {
		return memory, keyed, err
	}
	keyed, err = index.judge(c.Queries, bodies)
	return memory, keyed, err
}

// termOf returns a key as one token for the server's whitespace tokenizer, even if the key has a space.
func termOf(key string) string { return strings.ReplaceAll(word.Fold(key), " ", "_") }

func keyedRequest(run *study.Run, q study.Query) string {
	var clauses []search.Clause
	times := map[int32]int{}
	for _, w := range q.Words {
		times[w]++
	}
	for _, w := range slices.Sorted(maps.Keys(times)) {
		clause := search.Clause{Times: times[w]}
		for _, t := range run.Terms(w) {
			if run.Postings(t.Key) != nil { // skip keys that no document has, or a long query would exceed the server's limit
				clause.Phrases = append(clause.Phrases, search.Phrase{Words: []string{termOf(t.Key)}, Weight: t.Weight})
			}
		}
		if clause.Phrases != nil {
			clauses = append(clauses, clause)
		}
	}
	return search.Query{Clauses: clauses, Fields: []search.Field{{Name: "text", Weight: 1}}}.Elasticsearch()
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
