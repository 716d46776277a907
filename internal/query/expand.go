package query

import (
	"cmp"
	"math"
	"slices"
)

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
	// MaxTerms keeps a query of 30 words under the 1,024 clauses that Lucene allows.
	MaxTerms = 24
	// maxCompounds is how many more terms a word may get for the compounds that end in it, in a lexicon of the user's own documents.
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

// Expand returns a word's own key at weight 1, and then the other keys that it has a reason to match, by falling weight.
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
	if x.lexicon.builtIn { // it cannot know which of its compounds the documents have
		return terms[:MaxTerms]
	}
	compounds := slices.DeleteFunc(terms[MaxTerms:], func(t Term) bool { return t.Reason != Compound })
	return terms[:MaxTerms+min(len(compounds), maxCompounds)]
}

// reasonWeights say how much a match counts beside one on the word itself. They are
// round numbers, since retrieval hardly changes with them.
var reasonWeights = map[Reason]float32{OtherReading: 1, Spelling: 0.9, Kin: 0.8, Part: 0.8, Compound: 0.6}

// weigh returns how much a match on a candidate counts, from 0 to 1.
func (s *search) weigh(c candidate) float32 {
	weight := reasonWeights[c.reason] * c.chance
	if c.likeness > 0 { // the word that is most alike is the likeliest to be meant, and the others fall off fast
		ofBest := c.likeness / s.bestLikeness
		weight = max(weight, c.likeness*ofBest*ofBest)
	}
	if c.opposite {
		weight /= 4
	}
	if s.lookalikes != nil && s.own.frequency >= once { // a thin lexicon often errs, so the word itself should come well ahead
		weight /= 2
	}
	// A rarer key has a higher idf, and would otherwise count for more than the word.
	return weight * min(1, s.idf(s.own)/s.idf(c.key))
}
