package wordkin

import (
	"fmt"
	"sync"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// A Reference says which words are truly similar, as a gold standard for the similarity metrics. It works from each
// word's morphological structure in CELEX's notation, such as ((govern)[V],(able)[A|V.])[A], and gives the two
// similarities of Hathout (2014): SMS and PSS. Goroutines may share it.
type Reference struct {
	// Untagged counts the entries that a Subset left out only because they
	// have neither a structure nor a part of speech.
	Untagged int

	data      *study.Reference
	searchers sync.Pool
}

// A Subset is one of the paper's filters. The zero value keeps every entry.
type Subset string

// The subsets.
const (
	// Large keeps nouns, verbs, adjectives and adverbs spelled in small letters.
	Large Subset = "large"
	// Small keeps those of Large with at least 3 letters and a frequency of 20.
	Small Subset = "small"
)

// ReadReference reads a table of lemma, pos, frequency and structure, or one of
// CELEX's files eml.cd, gml.cd and dml.cd. The encoding is "" for UTF-8.
func ReadReference(path, encoding string, subset Subset) (*Reference, error) {
	data, untagged, err := study.ReadReference(input.File{Path: path, Encoding: encoding}, string(subset))
	if err != nil {
		return nil, err
	}
	r := &Reference{Untagged: untagged, data: data}
	r.searchers.New = func() any { return r.data.Searcher() }
	return r, nil
}

// A Match is a word that a reference holds to be similar to another.
type Match struct {
	Word      string `json:"word"`
	Neighbour string `json:"neighbour"`
	// Relation is "family" for a shared stem, or else "series" for the same last
	// step of derivation, or else "np" (non-paradigmatic) for a shared affix.
	Relation string `json:"relation"`
	Strength int    `json:"strength"`
}

// Words lists the entries.
func (r *Reference) Words() []string {
	words := make([]string, r.data.Vocabulary.Len())
	for id := range words {
		words[id] = r.data.Vocabulary.Name(word.ID(id))
	}
	return words
}

// SMS lists the words that are similar to w, in three groups:
//
//   - Its family. The strength is the length of the path between the two words, and the shortest come first.
//   - Its series. The strength is the complexity of the schema that the words share.
//   - Other words with an affix in common. The strength is the number of such affixes.
func (r *Reference) SMS(w string) ([]Match, error) { return r.matches(w, (*study.Searcher).SMS) }

// PSS lists the words that are similar to w. A word's strength is the number of analogies between morphological
// structures that it and w take part in as a pair.
func (r *Reference) PSS(w string) ([]Match, error) { return r.matches(w, (*study.Searcher).PSS) }

func (r *Reference) matches(w string, search func(*study.Searcher, word.ID) []study.Match) ([]Match, error) {
	vocabulary := r.data.Vocabulary
	id := vocabulary.ID(word.Parse(w))
	if id == word.None {
		return nil, fmt.Errorf("%q is not among the structures", w)
	}
	searcher := r.searchers.Get().(*study.Searcher)
	defer r.searchers.Put(searcher)
	found, name := search(searcher, id), vocabulary.Name(id)
	matches := make([]Match, len(found))
	for i, m := range found {
		matches[i] = Match{name, vocabulary.Name(m.Word), m.Relation.String(), m.Strength}
	}
	return matches, nil
}
