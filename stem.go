package wordkin

import (
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/stemmer"
)

// A Level says how much a Stemmer merges. Each merges all that the one before does.
type Level = stemmer.Level

// The levels.
const (
	// LevelLemma merges inflected forms only.
	LevelLemma = stemmer.Lemma
	// LevelSearch merges the words for one thing or idea, such as deliver and delivery. It keeps agents, diminutives,
	// opposites and prefixed words apart, and prefers a missed merge to a wrong one.
	LevelSearch = stemmer.Search
	// LevelFamily merges a coherent family, such as govern, governor and government. It does not follow a link whose
	// cohesion is under Options.KeyThreshold. Nor does it follow a link of a Learned [Rule], unless LevelSearch does or the
	// user has vouched for the link.
	LevelFamily = stemmer.Family
	// LevelRoot merges a whole morphological family, false kin included.
	LevelRoot = stemmer.Root
)

// A Stemmer gives related words the same key. Its method Stem takes a word, Tokens takes running text, and Parts gives
// the keys of a compound's parts. Goroutines may share it.
//
// A program that only stems can import package [stemmer] or one of its languages, and leave this package out.
type Stemmer = stemmer.Stemmer

// A Token is the word text[Start:End], and its key.
type Token = stemmer.Token

// Stemmer returns the lexicon's stemmer for a level.
func (l *Lexicon) Stemmer(level Level) (*Stemmer, error) {
	parsed, err := table.ParseLevel(string(level))
	if err != nil {
		return nil, err
	}
	s, err := l.opened().Stemmer(parsed)
	if err != nil {
		return nil, fmt.Errorf("cannot stem: %w", err)
	}
	return s, nil
}

// A Change is a word whose key differs between two stemmers.
type Change struct {
	Word string `json:"word"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Diff lists the words that get different keys from two stemmers, among all the words that either knows. It ignores
// differences of letter case. A search index that holds any of these words must be rebuilt when you change stemmers.
func Diff(before, after *Stemmer) []Change {
	changes := []Change{}
	compare := func(w string) {
		if old, current := before.Stem(w), after.Stem(w); word.Fold(old) != word.Fold(current) {
			changes = append(changes, Change{w, old, current})
		}
	}
	for w := range before.All() {
		compare(w)
	}
	for w := range after.All() {
		if !before.Knows(w) {
			compare(w)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(word.Fold(a.Word), word.Fold(b.Word)) })
	return changes
}
