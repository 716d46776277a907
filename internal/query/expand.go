package query

import (
	"cmp"
	"math"
	"slices"
)

// This file and the other expand_*.go files do query expansion. A search index holds keys, and expansion gives a query
// word the keys that it should match besides its own: governor also matches govern, at a lower weight. It has three stages:
//
//  1. Once for each lexicon and level, newExpander lists the keys with their frequencies and compounds (expand_index.go).
//  2. For each query word, search.run gathers candidate keys, each with a reason (expand_candidates.go).
//  3. Expand weighs the candidates, sorts them and keeps the best.
//
// docs/methods/expansion.md has the rules and a worked example.

// A Reason says why a query word matches a key.
type Reason string

// The reasons. Package wordkin documents them.
const (
	Itself       Reason = "word"
	OtherReading Reason = "reading"
	Spelling     Reason = "spelling"
	Kin          Reason = "kin"
	Part         Reason = "part"
	Compound     Reason = "compound"
	Lookalike    Reason = "lookalike"
)

const (
	// MaxTerms limits the terms of one word, so that a query of 30 words stays under the 1,024 clauses that Lucene allows.
	MaxTerms = 24
	// maxCompounds is how many terms beyond MaxTerms a word may get for its compounds, as Datei does for Textdatei. Only a
	// lexicon of the user's own documents gives these.
	maxCompounds = 476
	// leastWeight is the lowest weight at which a lookalike is offered. Below that it is more likely to hurt than to help.
	leastWeight = 0.1
)

// A Term is a key that a query word matches, how much a match counts, and why.
type Term struct {
	Key    string
	Weight float64
	Reason Reason
}

// Expand returns a word's own key at weight 1, and then the other keys that it has a reason to match, the heaviest first.
func (x *Expander) Expand(w string) []Term {
	s := x.searches.Get().(*search)
	defer x.searches.Put(s)
	s.run(w)
	terms := append(make([]Term, 0, len(s.found)+1), Term{s.own.text, 1, Itself})
	for _, c := range s.found {
		if weight := s.weigh(c); weight >= leastWeight || c.reason != Lookalike {
			terms = append(terms, Term{c.text, max(math.Round(float64(weight)*1000), 1) / 1000, c.reason})
		}
	}
	slices.SortStableFunc(terms[1:], func(a, b Term) int { return cmp.Compare(b.Weight, a.Weight) })
	if len(terms) <= MaxTerms {
		return terms
	}
	// A built-in lexicon cannot know which compounds the user's documents have, so it offers no extra ones.
	if x.lexicon.builtIn {
		return terms[:MaxTerms]
	}
	compounds := slices.DeleteFunc(terms[MaxTerms:], func(t Term) bool { return t.Reason != Compound })
	return terms[:MaxTerms+min(len(compounds), maxCompounds)]
}

// reasonWeights say how much a match counts, where a match on the word itself counts 1. They are round numbers, since
// retrieval hardly changes with them.
var reasonWeights = map[Reason]float32{OtherReading: 1, Spelling: 0.9, Kin: 0.8, Part: 0.8, Compound: 0.6}

// weigh returns how much a match on a candidate counts, from 0 to 1.
func (s *search) weigh(c candidate) float32 {
	weight := reasonWeights[c.reason] * c.chance
	// The candidate that is spelled most like the query word is the likeliest to be meant. So the weights of the others fall
	// fast as they get less alike than it.
	if c.likeness > 0 {
		ofBest := c.likeness / s.bestLikeness
		weight = max(weight, c.likeness*ofBest*ofBest)
	}
	if c.opposite {
		weight /= 4
	}
	// A lexicon that was built with no dictionary often errs. If its corpus has the word, then the word will find documents
	// by itself, and those should rank well ahead.
	if s.lookalikes != nil && s.own.frequency >= once {
		weight /= 2
	}
	// A search engine scores a match on a rare key higher, by its inverse document frequency. We cancel that, or a rare
	// relative would outscore the query word itself.
	return weight * min(1, s.idf(s.own)/s.idf(c.key))
}
