package family

import (
	"cmp"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// homographs handles the entries that are spelled alike, such as walk_N, walk_V and Walk. A stemmer sees no context, so
// it must read them all as one of them. We call that entry their lead. It is the most frequent, or else the one with the
// largest family.
type homographs struct {
	words  *word.Vocabulary
	graph  *graph.Graph
	forest Forest
	lead   []word.ID
}

func newHomographs(words *word.Vocabulary, g *graph.Graph, forest Forest) homographs {
	r := homographs{words: words, graph: g, forest: forest, lead: make([]word.ID, words.Len())}
	for first, end := 0, 0; first < words.Len(); first = end {
		folded, lead := word.Fold(words.Lemma(word.ID(first))), word.ID(first)
		for ; end < words.Len() && word.Fold(words.Lemma(word.ID(end))) == folded; end++ {
			id := word.ID(end)
			if cmp.Or(cmp.Compare(r.weight(id), r.weight(lead)), cmp.Compare(r.familySize(id), r.familySize(lead))) > 0 {
				lead = id
			}
		}
		for id := first; id < end; id++ {
			r.lead[id] = lead
		}
	}
	return r
}

// weight is an entry's frequency, for choosing a lead. It is rounded as the file stores it, so that a later correction
// breaks ties as the build did. A name counts for less beside an ordinary noun, so that the key of robins is robin and
// not Robin.
func (r homographs) weight(id word.ID) float32 {
	const nameWeight = 0.1
	e, frequency := r.words.Entry(id), float32(r.words.Frequency(id))
	if word.Capitalised(e.Lemma) && (e.POS == word.Noun || e.POS == word.Untagged) {
		for other, end := r.words.Spelled(word.Fold(e.Lemma)); other < end; other++ {
			if small := r.words.Entry(other); small.POS == word.Noun && !word.HasCapital(small.Lemma) {
				return nameWeight * frequency
			}
		}
	}
	return frequency
}

// familySize returns the number of entries in id's coherent family.
func (r homographs) familySize(id word.ID) int { return len(r.forest.Trees[r.forest.TreeOf[id]]) }

// related reports whether two entries are in one coherent family.
func (r homographs) related(a, b word.ID) bool { return r.forest.TreeOf[a] == r.forest.TreeOf[b] }

// mayBeKin reports whether two leads are in one family, or have a link that is not clearly false.
func (r homographs) mayBeKin(a, b word.ID) bool {
	const clearlyFalse = 0.3
	return r.related(a, b) || r.closeness(a, b) > clearlyFalse
}

// closeness returns the highest probability of a link between two leads or their homographs.
func (r homographs) closeness(a, b word.ID) (highest float32) {
	for id, end := r.words.Spelled(word.Fold(r.words.Lemma(a))); id < end; id++ {
		for _, i := range r.graph.LinksOf(id) {
			if l := r.graph.Links[i]; r.lead[l.Other(id)] == b {
				highest = max(highest, l.Probability)
			}
		}
	}
	return highest
}
