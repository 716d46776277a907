package wordkin

import (
	"fmt"

	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/table"
)

// A Term is a key that a query word matches, how much a match counts, from 0 to 1, and why.
type Term struct {
	Key    string  `json:"key"`
	Weight float64 `json:"weight"`
	Reason Reason  `json:"reason"`
}

// A Reason says why a query word matches a key.
type Reason string

// The reasons. No key is offered without one.
const (
	// ReasonWord marks the word's own key.
	ReasonWord = Reason(query.Itself)
	// ReasonReading marks another word that it can be a form of: leaves, leaf.
	ReasonReading = Reason(query.OtherReading)
	// ReasonSpelling marks another spelling of it, or the word that it is a typo for: govrenment, government.
	ReasonSpelling = Reason(query.Spelling)
	// ReasonKin marks a word that links lead to, each of which keeps the meaning: governor, govern.
	ReasonKin = Reason(query.Kin)
	// ReasonPart marks a part of it: sunlight, sun.
	ReasonPart = Reason(query.Part)
	// ReasonCompound marks a compound that it is a part of: sun, sunlight.
	ReasonCompound = Reason(query.Compound)
	// ReasonLookalike marks a word that is spelled much like it. Only a lexicon that was built with no
	// dictionary offers these, and only where it has no verdict on the two words.
	ReasonLookalike = Reason(query.Lookalike)
)

// Expand returns what a query word should match in an index that the level's
// Stemmer keyed: its own key at weight 1, then at most 23 more by falling
// weight, each with its [Reason]. A lexicon that was built from documents adds
// the rest of their compounds that end in the word, up to 500 terms in all.
// The lexicon need not know the word.
//
// Score a document by the best of weight times BM25 over the terms, as a dis_max
// query does. The first call for a level builds an index.
func (l *Lexicon) Expand(word string, level Level) ([]Term, error) {
	parsed, err := table.ParseLevel(string(level))
	if err != nil {
		return nil, err
	}
	expander, err := l.opened().Expander(parsed)
	if err != nil {
		return nil, fmt.Errorf("cannot expand: %w", err)
	}
	found := expander.Expand(word)
	terms := make([]Term, len(found))
	for i, t := range found {
		terms[i] = Term{t.Key, t.Weight, Reason(t.Reason)}
	}
	return terms, nil
}
