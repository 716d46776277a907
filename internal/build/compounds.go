package build

import (
	"slices"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// markedCompounds turns the compounds that a treebank marks into compounds of entries. It keeps those whose parts are
// all entries, or forms of entries. For the head, it prefers an entry with the compound's own part of speech.
func markedCompounds(marked []corpus.Compound, u usage) (compounds []graph.Compound) {
	find := func(e word.Entry) word.ID {
		ids := u.words.Find(e)
		if ids == nil {
			ids = u.words.LemmasOf(u.forms, e)
		}
		return append(ids, word.None)[0]
	}
	for _, c := range marked {
		compound := graph.Compound{Word: u.words.Exactly(c.Word)}
		for _, part := range c.Parts {
			compound.Parts = append(compound.Parts, find(word.Entry{Lemma: part}))
		}
		last := len(c.Parts) - 1
		if head := find(word.Entry{Lemma: c.Parts[last], POS: c.Word.POS}); head != word.None {
			compound.Parts[last] = head
		}
		if compound.Word != word.None && !slices.Contains(compound.Parts, word.None) && !slices.Contains(compound.Parts, compound.Word) {
			compounds = append(compounds, compound)
		}
	}
	return compounds
}
