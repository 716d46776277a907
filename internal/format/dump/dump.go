// Package dump writes a lexicon for analysis in other tools. In goes a [Source], and out comes SQLite, JSON Lines,
// GraphML or Graphviz. In a graph, for example, govern and governor are nodes, and their link is an edge with its rule
// and probability. These formats are not read back.
package dump

import (
	"cmp"
	"iter"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// A Source is a lexicon with its coherent families.
type Source struct {
	*lexicon.Lexicon
	Forest family.Forest
}

// An entry is what every format says of a word.
type entry struct {
	ID        word.ID `json:"id"`
	Name      string  `json:"entry"`
	Lemma     string  `json:"lemma"`
	POS       string  `json:"pos"`
	Gender    string  `json:"gender"`
	Frequency float64 `json:"frequency"`
	// Family is the name of the coherent family's root.
	Family              string `json:"family"`
	MorphologicalFamily int32  `json:"morphological_family"`
}

func (s Source) entry(id word.ID) entry {
	e := s.Vocabulary.Entries()[id]
	return entry{id, s.Vocabulary.Name(id), e.Lemma, e.POS.String(), e.Gender.String(), e.Frequency,
		s.Vocabulary.Name(s.Forest.Root(id)), s.Graph.Family(id)}
}

func (s Source) entries() iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for id := range word.ID(s.Vocabulary.Len()) {
			if !yield(s.entry(id)) {
				return
			}
		}
	}
}

// accepted reports whether a link stays inside one coherent family.
func (s Source) accepted(l graph.Link) bool {
	return s.Forest.TreeOf[l.Base] == s.Forest.TreeOf[l.Derived]
}

func (s Source) rule(l graph.Link) string { return s.Graph.Rules[l.Rule].Name }

func (s Source) meaning(l graph.Link) string { return string(s.Graph.Rules[l.Rule].Meaning) }

// allForms returns the entries' forms, sorted. A form that is in a paradigm, but not in the corpus, has a share of 0.
func (s Source) allForms() ([]word.Form, error) {
	forms, formsErr := s.Forms()
	words, err := s.Table()
	if err := cmp.Or(formsErr, err); err != nil {
		return nil, err
	}
	attested := map[word.Form]bool{}
	for _, f := range forms {
		attested[word.Form{Spelling: f.Spelling, Entry: f.Entry}] = true
	}
	forms = slices.Clone(forms)
	for id, e := range s.Vocabulary.Entries() {
		for _, listed := range s.Paradigm(words, e.Entry, word.ID(id)) {
			if f := (word.Form{Spelling: listed.Spelling, Entry: word.ID(id)}); !attested[f] && f.Spelling != e.Lemma {
				forms = append(forms, f)
			}
		}
	}
	slices.SortFunc(forms, word.CompareForms)
	return forms, nil
}
