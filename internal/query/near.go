package query

import (
	"slices"

	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

// nearWords suggests lemmas for a misspelt word.
type nearWords struct {
	words *word.Vocabulary
	index *metric.LevenshteinIndex
}

func newNearWords(words *word.Vocabulary) nearWords {
	const lowestRatio = 0.65
	loose := make([]string, words.Len())
	for id, e := range words.Entries() {
		loose[id] = word.Loose(e.Lemma)
	}
	return nearWords{words, metric.NewLevenshtein(loose, lowestRatio)}
}

// to returns up to five suggestions, the nearest first: happiness for hapiness.
func (n nearWords) to(lemma string) []string {
	var near []string
	for _, neighbour := range n.index.Searcher().Nearest(word.Loose(lemma), metric.NotListed, 20) {
		suggestion := n.words.Lemma(word.ID(neighbour.Word))
		if suggestion == lemma { // the user's spelling was right and the tag wrong, so show the entry with its tag
			suggestion = n.words.Name(word.ID(neighbour.Word))
		}
		if len(near) < 5 && !slices.Contains(near, suggestion) {
			near = append(near, suggestion)
		}
	}
	return near
}
