package build

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A numbering gives each entry of one vocabulary its ID in another, or word.None. Its methods renumber links, forms and
// compounds, and drop those with an entry that the other vocabulary lacks.
type numbering []word.ID

// renumbering numbers the given entries of one vocabulary as another does. All other entries get word.None.
func renumbering(from, to *word.Vocabulary, ids []word.ID) numbering {
	n := slices.Repeat(numbering{word.None}, from.Len())
	for _, id := range ids {
		n[id] = to.Exactly(from.Entry(id))
	}
	return n
}

func (n numbering) inverse(length int) numbering {
	back := slices.Repeat(numbering{word.None}, length)
	for from, to := range n {
		if to != word.None {
			back[to] = word.ID(from)
		}
	}
	return back
}

func (n numbering) links(links []graph.Link) (kept []graph.Link) {
	for _, l := range links {
		if l.Base, l.Derived = n[l.Base], n[l.Derived]; l.Base != word.None && l.Derived != word.None {
			kept = append(kept, l)
		}
	}
	return kept
}

func (n numbering) forms(forms []word.Form) (kept []word.Form) {
	for _, f := range forms {
		if f.Entry = n[f.Entry]; f.Entry != word.None {
			kept = append(kept, f)
		}
	}
	return kept
}

func (n numbering) compounds(compounds []graph.Compound) (kept []graph.Compound) {
	for _, c := range compounds {
		copied := graph.Compound{Word: n[c.Word]}
		for _, part := range c.Parts {
			copied.Parts = append(copied.Parts, n[part])
		}
		if copied.Word != word.None && !slices.Contains(copied.Parts, word.None) {
			kept = append(kept, copied)
		}
	}
	return kept
}
