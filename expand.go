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

// These are the reasons for which a key is offered. Each example gives a query word, and then the word that it finds.
const (
	// ReasonWord marks the word's own key.
	ReasonWord = Reason(query.Itself)
	// ReasonReading marks another word that the query word can be a form of: leaves, leaf.
	ReasonReading = Reason(query.OtherReading)
	// ReasonSpelling marks another spelling of the query word, or the word that it is a typo for: govrenment, government.
	ReasonSpelling = Reason(query.Spelling)
	// ReasonKin marks a word that links lead to, each of which keeps the meaning: governor, govern.
	ReasonKin = Reason(query.Kin)
	// ReasonPart marks a part of a query word that is a compound: sunlight, sun.
	ReasonPart = Reason(query.Part)
	// ReasonCompound marks a compound that the query word is a part of: sun, sunlight.
	ReasonCompound = Reason(query.Compound)
	// ReasonLookalike marks a word that is merely spelled much like the query word: planet, planetoid. Only a lexicon that
	// was built with no dictionary offers these, and only where it has no verdict on the two words.
	ReasonLookalike = Reason(query.Lookalike)
)

// Expand returns the keys that a query word should match: governor matches its own key, and also govern at a lower
// weight. The index must hold the keys that the Stemmer of the same level gives. The lexicon need not know the word.
//
// The word's own key comes first, at weight 1. At most 23 more follow, the heaviest first, each with its [Reason]. A
// lexicon that was built from documents then adds the rest of their compounds that end in the word, up to 500 terms in
// all.
//
// To score a document, multiply each term's BM25 score by its weight and take the highest, as a dis_max query does. The
// first call for a level is slower, since it builds an index.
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
