package validate

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A Term is one word of a pair. Its ID is word.None if the lexicon lacks it.
type Term struct {
	ID word.ID
	word.Entry
}

// A Pair is two words, with the path from A to B if the graph joins them.
type Pair struct {
	A, B Term
	Path []graph.Step
}

// Term returns an entry of the lexicon as a Term.
func (e *Evidence) Term(id word.ID) Term { return Term{id, e.Vocabulary.Entry(id)} }

// Pair finds the path between two terms. It is the same path either way round.
func (e *Evidence) Pair(a, b Term) Pair {
	switch {
	case a.ID == word.None || b.ID == word.None:
		return Pair{A: a, B: b}
	case a.ID > b.ID:
		return e.Pair(b, a).reversed()
	}
	return Pair{a, b, e.Graph.Path(a.ID, b.ID)}
}

// Find returns the pair of entries that a user means by two words. A word may stand for several entries, as walk does
// for the noun and the verb. Find then takes the two that are nearest in the graph, and among those the most frequent.
// A word that is no entry but an inflected form stands for its lemmas.
func (e *Evidence) Find(a, b word.Entry) Pair { return e.Nearest(e.readings(a), e.readings(b)) }

// Nearest returns the pair that Find would choose among some readings of each word.
func (e *Evidence) Nearest(a, b []Term) Pair {
	var best Pair
	for i, x := range a {
		for j, y := range b {
			if p := e.Pair(x, y); i+j == 0 || e.compareReadings(p, best) < 0 {
				best = p
			}
		}
	}
	return best
}

func (e *Evidence) readings(query word.Entry) []Term {
	var terms []Term
	for _, id := range e.Vocabulary.Find(query) {
		terms = append(terms, e.Term(id))
	}
	if terms == nil {
		for _, form := range slices.Concat(e.formsSpelled(query.Lemma), e.formsSpelled(word.Fold(query.Lemma))) {
			if term := e.Term(form.Entry); term.Agrees(query) {
				terms = append(terms, term)
			}
		}
	}
	if terms == nil {
		return []Term{{word.None, query}}
	}
	return terms
}

func (e *Evidence) formsSpelled(spelling string) []word.Form {
	first, end := word.FormsSpelled(e.Forms, spelling)
	return e.Forms[first:end]
}

func (e *Evidence) compareReadings(p, q Pair) int {
	distance := func(p Pair) int {
		if p.Path == nil && !p.same() {
			return e.Graph.Len() + 1
		}
		return len(p.Path)
	}
	frequency := func(p Pair) float64 { return (1 + e.frequency(p.A.ID)) * (1 + e.frequency(p.B.ID)) }
	return cmp.Or(distance(p)-distance(q), cmp.Compare(frequency(q), frequency(p)),
		cmp.Compare(min(p.A.ID, p.B.ID), min(q.A.ID, q.B.ID)), cmp.Compare(max(p.A.ID, p.B.ID), max(q.A.ID, q.B.ID)))
}

// frequency returns a word's count, from the corpus behind the vectors if there is one. A lexicon that borrows its
// vectors may have counted only a small text itself.
func (e *Evidence) frequency(id word.ID) float64 {
	switch {
	case id == word.None:
		return 0
	case e.Space.HasContexts():
		return float64(e.Space.Frequency(id))
	}
	return e.Vocabulary.Frequency(id)
}

// Known reports whether the lexicon has both words.
func (p Pair) Known() bool { return p.A.ID != word.None && p.B.ID != word.None }

func (p Pair) same() bool {
	if p.Known() {
		return p.A.ID == p.B.ID
	}
	return word.Fold(p.A.Lemma) == word.Fold(p.B.Lemma) && p.A.Agrees(p.B.Entry)
}

func (p Pair) reversed() Pair {
	path := slices.Clone(p.Path)
	slices.Reverse(path)
	for i := range path {
		path[i].Backward = !path[i].Backward
	}
	return Pair{p.B, p.A, path}
}
