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
	// Corrections is the text of the corrections that were applied, and Apart
	// the pairs of entries that they and the labels keep out of one coherent family.
	Corrections string
	Apart       [][2]word.ID

	// Table has every lexeme with its whole paradigm, and the keys. Its Dictionary is not set.
	Table func() (*table.Table, error)
	// Forms are the readings, as entries, of the spellings that the corpus has. They are sorted by spelling.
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

// DefaultThreshold is where a pair is as likely related as not.
const DefaultThreshold = 0.5

// Threshold returns the cohesion that holds the lexicon's coherent families together.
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
	has := func(list []word.Form, spelling string) bool {
		return slices.ContainsFunc(list, func(f word.Form) bool { return f.Entry == id && f.Spelling == spelling })
	}
	overruled := l.Manifest.Overruled
	if found, known := t.Lexeme(lexeme); known {
		forms = slices.DeleteFunc(found.Forms(), func(f word.LexemeForm) bool {
			return has(overruled.Forms, f.Spelling) && !has(overruled.AddedForms, f.Spelling)
		})
	}
	for _, added := range overruled.AddedForms {
		if added.Entry == id && !slices.ContainsFunc(forms, func(f word.LexemeForm) bool { return f.Spelling == added.Spelling }) {
			forms = append(forms, word.LexemeForm{Spelling: added.Spelling})
		}
	}
	return forms
}

// Ready wraps a part that is already in memory.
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
	// The thresholds of families, of all keys and of search keys are 0 unless the build chose them.
	Threshold       float64 `json:"threshold,omitempty"`
	KeyThreshold    float64 `json:"keyThreshold,omitempty"`
	SearchThreshold float64 `json:"searchThreshold,omitempty"`
	// Compact says that size was put before speed and detail.
	Compact bool `json:"compact,omitempty"`
	// MinCount is how often a word of the corpus had to occur to become an entry, if the corpus gave any.
	MinCount int `json:"minCount,omitempty"`
	// HasRareCompounds says that the file lists any. An older file has no member for them.
	HasRareCompounds bool `json:"hasRareCompounds,omitempty"`
	// Tokens is the size of the corpus.
	Tokens  int64    `json:"tokens"`
	Credits []string `json:"credits,omitempty"`
	// BuiltInCorrections are those that came with a built-in lexicon. They always apply, except to the words that the user's own name.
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

// Keys holds the keys of the entries' lemmas, and of the forms that the corpus has.
type Keys struct {
	// Spellings are as they are written. Folded has them without letter case, and is sorted.
	Spellings, Folded []string
	// Keys gives, by level and spelling, the index of the key among Spellings.
	Keys [table.NoLevel][]int32
	// Bases gives the index of a lemma's base, for those that have one.
	Bases map[int32]int32
	// Ambiguous counts, by level, the spellings whose readings have different keys.
	Ambiguous [table.NoLevel]int
	// RuleLevels gives, by rule, the lowest level at which it keys unknown words.
	RuleLevels []table.Level
}

// Find returns the index of a spelling without letter case.
func (k *Keys) Find(folded string) (int, bool) { return slices.BinarySearch(k.Folded, folded) }
