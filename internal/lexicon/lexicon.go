// Package lexicon holds a built lexicon in memory: its entries, links, forms, vectors and word table.
// It is plain data, such as the entries govern_V and governor_N and the link between them, and decides nothing.
// Package build makes one, package lexfile saves and opens it, and package query answers questions about it.
package lexicon

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Lexicon never changes once built, and goroutines may share it. The parts that a simple look-up does not need are
// functions, which decode them on the first call.
type Lexicon struct {
	Manifest   Manifest
	Vocabulary *word.Vocabulary
	Graph      *graph.Graph
	// Compounds are sorted by word.
	Compounds []graph.Compound
	// RareCompounds are the words that the text has too seldom to be entries, and that end in a known word. They are sorted
	// lemmas without letter case.
	RareCompounds []string
	// Corrections is the text of the corrections that were applied. Apart has the pairs of entries that must not share
	// a coherent family, because a correction or a label says so.
	Corrections string
	Apart       [][2]word.ID

	// Table has every lexeme with its whole paradigm, and the keys. Its Dictionary is not set: a caller that needs one
	// makes it from Hunspell.
	Table func() (*table.Table, error)
	// Forms say which entries each spelling of the corpus can be a form of: saw of see_V and of saw_N. They are sorted
	// by spelling.
	Forms func() ([]word.Form, error)
	// CellRates say how often each cell of a paradigm is used.
	CellRates func() ([]word.CellRate, error)
	// Hunspell is the dictionary that analyses unseen words, as package hunspell marshals it, or empty.
	Hunspell func() ([]byte, error)
	// Space gives nil for a lexicon without vectors.
	Space func() (*space.Space, error)
	// Model is the validation model that scored the links, as its file holds it.
	Model func() ([]byte, error)
}

// DefaultThreshold is the probability at which two words are as likely to be related as not.
const DefaultThreshold = 0.5

// Threshold returns the least cohesion that a link needs to hold its two words in one coherent family.
func (l *Lexicon) Threshold() float32 { return float32(cmp.Or(l.Manifest.Threshold, DefaultThreshold)) }

// PartsOf returns the parts of an entry that is a compound, or nil.
func (l *Lexicon) PartsOf(id word.ID) []word.ID {
	i, found := slices.BinarySearchFunc(l.Compounds, id, func(c graph.Compound, id word.ID) int { return cmp.Compare(c.Word, id) })
	if !found {
		return nil
	}
	return l.Compounds[i].Parts
}

// Paradigm returns the forms that the lexicon's table has for a lexeme, as corrections have changed them.
// id is the lexeme's entry, or word.None.
func (l *Lexicon) Paradigm(t *table.Table, lexeme word.Entry, id word.ID) (forms []word.LexemeForm) {
	own := func(all []word.Form) (spellings []string) {
		for _, f := range all {
			if f.Entry == id {
				spellings = append(spellings, f.Spelling)
			}
		}
		return spellings
	}
	removed, added := own(l.Manifest.Overruled.Forms), own(l.Manifest.Overruled.AddedForms)
	if found, known := t.Lexeme(lexeme); known {
		forms = slices.DeleteFunc(found.Forms(), func(f word.LexemeForm) bool {
			return slices.Contains(removed, f.Spelling) && !slices.Contains(added, f.Spelling)
		})
	}
	for _, spelling := range added {
		if !slices.ContainsFunc(forms, func(f word.LexemeForm) bool { return f.Spelling == spelling }) {
			forms = append(forms, word.LexemeForm{Spelling: spelling})
		}
	}
	return forms
}

// Ready returns a function that just returns value, for a part of a Lexicon that needs no decoding.
func Ready[T any](value T) func() (T, error) { return func() (T, error) { return value, nil } }

// A Manifest says what made a lexicon.
type Manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Language is the code of the language, if it was declared.
	Language string `json:"language,omitempty"`
	// Settings are the build's options by name, as the command takes them.
	Settings map[string]string `json:"settings,omitempty"`
	Inputs   []Input           `json:"inputs,omitempty"`
	Seed     uint64            `json:"seed"`
	// Threshold is the cohesion that holds a coherent family together, and KeyThreshold a higher one for keys.
	// SearchThreshold is the probability that a link needs for search keys to follow it. 0 stands for the default.
	Threshold       float64 `json:"threshold,omitempty"`
	KeyThreshold    float64 `json:"keyThreshold,omitempty"`
	SearchThreshold float64 `json:"searchThreshold,omitempty"`
	// Compact says that the build was asked for a small file, at the price of coarser vectors and slower compression.
	Compact bool `json:"compact,omitempty"`
	// MinCount is how often a word had to occur in the corpus to become an entry. It is 0 if the corpus gave no
	// entries.
	MinCount int `json:"minCount,omitempty"`
	// HasRareCompounds says that the file lists some RareCompounds. Only then is their member read, since older files
	// lack it.
	HasRareCompounds bool `json:"hasRareCompounds,omitempty"`
	// Tokens is the size of the corpus.
	Tokens  int64    `json:"tokens"`
	Credits []string `json:"credits,omitempty"`
	// BuiltInCorrections are the corrections that came with a built-in lexicon. They apply to every word that the
	// user's own corrections do not name.
	BuiltInCorrections string `json:"builtInCorrections,omitempty"`
	// Overruled is what the corrections changed, so that they can be taken back.
	Overruled Overruled `json:"overruled,omitzero"`
	// Labels are the user's, the oldest first. A pair has at most one.
	Labels []Label `json:"labels,omitempty"`
}

// A Label is a user's judgement of two entries.
type Label struct {
	A     word.ID    `json:"a"`
	B     word.ID    `json:"b"`
	Class word.Class `json:"class"`
}

// Overruled holds the links, compounds and forms that corrections removed, and the forms that they added.
type Overruled struct {
	Links      []graph.Link     `json:"links,omitempty"`
	Compounds  []graph.Compound `json:"compounds,omitempty"`
	Forms      []word.Form      `json:"forms,omitempty"`
	AddedForms []word.Form      `json:"addedForms,omitempty"`
}

// An Input names a file that a lexicon was built from. The folder is left out,
// since lexicons get published.
type Input struct {
	Role  string `json:"role"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes,omitempty"`
}

// Keys holds the keys of the entries' lemmas, and of the forms that the corpus has. Package family computes them, and
// package compile writes them into the word table.
type Keys struct {
	// Spellings are as they are written. Folded has them without letter case, and is sorted.
	Spellings, Folded []string
	// Keys[level][i] is the index, among Spellings, of the key of spelling i at that level.
	Keys [table.NoLevel][]int32
	// Bases leads from the index of a lemma to that of its base, if it has one: from happiness to happy.
	Bases map[int32]int32
	// Ambiguous counts, by level, the spellings whose readings have different keys.
	Ambiguous [table.NoLevel]int
	// RuleLevels gives, by rule, the lowest level at which an unknown word made by that rule gets its base's key. It is
	// table.NoLevel for a rule that is never used so.
	RuleLevels []table.Level
}

// Find returns the index of a spelling without letter case.
func (k *Keys) Find(folded string) (int, bool) { return slices.BinarySearch(k.Folded, folded) }
