// Package query answers questions about a finished lexicon. A word goes in, and what the lexicon knows of it comes out.
// For went, that is:
//
//   - the entry go_V that it stands for (resolve.go)
//   - its reading, the past tense of go (readings.go), and that verb's other forms (paradigm.go)
//   - the terms that a search for it should match (expand.go)
//
// The package also says what the user has ruled on a pair (ruling.go), checks that corrections hold (unmet.go), and picks
// and counts what the summaries show (examples.go, figures.go). Each index that these need is made when it is first
// needed, so that a command pays only for its own.
package query

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/predict"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/stemmer"
)

// A Lexicon is an opened lexicon: its data, and the indexes that are made from the data on first use. It is the type
// behind wordkin.Lexicon. Goroutines may share it.
type Lexicon struct {
	data   *lexicon.Lexicon
	report Report
	// builtIn says that the lexicon came with the program, and so has not seen the user's documents.
	builtIn bool

	hunspell    func() (*hunspell.Dictionary, error)
	table       func() (*table.Table, error)
	attested    func() (graph.Groups[word.Form], error)
	cellRates   func() (map[word.Cell]float32, error)
	predictor   func() (*predict.Predictor, error)
	scorer      func() (*validate.Scorer, error)
	corrections func() (family.Corrections, error)
	near        func() nearWords
	movedForms  func() map[string]lexicon.Overruled
	segmenter   func() (*tree.Segmenter, error)
	stemmers    [table.NoLevel]func() (*stemmer.Stemmer, error)
	expanders   [table.NoLevel]func() (*Expander, error)
}

// A Report holds the remarks of a lexicon's build, which the file does not keep. It repeats the fields of build.Report,
// because this package must not import build.
type Report struct {
	Training *validate.Report
	Skipped  []string
	Omitted  []input.Skip

	ChangedKeys *int
}

// New opens a lexicon that is in memory.
func New(data *lexicon.Lexicon, report Report) *Lexicon {
	l := &Lexicon{data: data, report: report}
	l.hunspell, l.table, l.attested = sync.OnceValues(l.readHunspell), sync.OnceValues(l.readTable), sync.OnceValues(l.groupForms)
	l.cellRates, l.predictor = sync.OnceValues(l.indexCellRates), sync.OnceValues(l.newPredictor)
	l.segmenter = sync.OnceValues(l.newSegmenter)
	l.scorer = sync.OnceValues(func() (*validate.Scorer, error) { return validate.ScorerOf(context.Background(), data) })
	l.corrections = sync.OnceValues(func() (family.Corrections, error) { return family.StoredCorrections(data.Corrections) })
	l.near = sync.OnceValue(func() nearWords { return newNearWords(data.Vocabulary) })
	l.movedForms = sync.OnceValue(l.indexMovedForms)
	for level := range table.NoLevel {
		l.expanders[level] = sync.OnceValues(func() (*Expander, error) { return newExpander(l, level) })
		l.stemmers[level] = sync.OnceValues(func() (*stemmer.Stemmer, error) {
			t, err := l.table()
			if err != nil {
				return nil, err
			}
			return (*stemmer.Table)(t).Stemmer(stemmer.Level(level.String()))
		})
	}
	return l
}

func opened(data *lexicon.Lexicon, err error) (*Lexicon, error) {
	if err != nil {
		return nil, err
	}
	return New(data, Report{}), nil
}

// Open reads a lexicon file.
func Open(path string) (*Lexicon, error) { return opened(lexfile.Open(path)) }

// Load is Open for a file's content.
func Load(content []byte) (*Lexicon, error) { return Read("lexicon", content) }

// Read is Load with a name for the file, which its errors carry.
func Read(name string, content []byte) (*Lexicon, error) { return opened(lexfile.Read(name, content)) }

// BuiltIn returns a function that loads an embedded lexicon once, when first called. The content has no word table. That
// comes from words, so that the lexicon and the language's stemmer package share one copy.
func BuiltIn(language string, content []byte, words func() *stemmer.Table) func() *Lexicon {
	return sync.OnceValue(func() *Lexicon {
		l, err := opened(lexfile.ReadBuiltIn("the built-in "+language+" lexicon", content, (*table.Table)(words())))
		if err != nil {
			panic(err)
		}
		l.builtIn = true
		return l
	})
}

// readHunspell returns nil if the lexicon has no dictionary.
func (l *Lexicon) readHunspell() (*hunspell.Dictionary, error) {
	stored, err := l.data.Hunspell()
	if len(stored) == 0 || err != nil {
		return nil, err
	}
	return hunspell.Unmarshal(stored)
}

func (l *Lexicon) readTable() (*table.Table, error) {
	t, err := l.data.Table()
	if err != nil || !t.NeedsDictionary {
		return t, err
	}
	dictionary, err := l.hunspell()
	return inflect.WithHunspell(t, dictionary), err
}

// groupForms lists each entry's attested forms, the commonest first. An entry that has none gets its lemma as its only
// form.
func (l *Lexicon) groupForms() (graph.Groups[word.Form], error) {
	forms, err := l.data.Forms()
	words, hasForms := l.data.Vocabulary, make([]bool, l.data.Vocabulary.Len())
	groups := graph.GroupBy(words.Len(), func(add func(int32, word.Form)) {
		for _, f := range forms {
			add(int32(f.Entry), f)
			hasForms[f.Entry] = true
		}
		for id, e := range words.Entries() {
			if !hasForms[id] {
				add(int32(id), word.Form{Spelling: e.Lemma, Entry: word.ID(id), Share: 1, Frequency: float32(e.Frequency)})
			}
		}
	})
	for id := range int32(words.Len()) {
		slices.SortStableFunc(groups.Of(id), func(a, b word.Form) int { return cmp.Compare(b.Frequency, a.Frequency) })
	}
	return groups, err
}

func (l *Lexicon) indexCellRates() (map[word.Cell]float32, error) {
	list, err := l.data.CellRates()
	rates := make(map[word.Cell]float32, len(list))
	for _, r := range list {
		rates[r.Cell] = r.Rate
	}
	return rates, err
}

func (l *Lexicon) newPredictor() (*predict.Predictor, error) {
	t, tableErr := l.table()
	attested, formsErr := l.attested()
	dictionary, err := l.hunspell()
	return predict.New(l.data.Vocabulary, attested, t, dictionary), cmp.Or(tableErr, formsErr, err)
}

// Data returns what the lexicon's file holds.
func (l *Lexicon) Data() *lexicon.Lexicon { return l.data }

// Report returns what the lexicon's build had to report, if it was just built.
func (l *Lexicon) Report() Report { return l.report }

// Table returns the word table, with the lexicon's Hunspell dictionary if it has one.
func (l *Lexicon) Table() (*table.Table, error) { return l.table() }

// Stemmer returns the stemmer for a level. Every call returns the same one.
func (l *Lexicon) Stemmer(level table.Level) (*stemmer.Stemmer, error) { return l.stemmers[level]() }

// Scorer returns the scorer of the model that the lexicon was built with.
func (l *Lexicon) Scorer() (*validate.Scorer, error) { return l.scorer() }

// Corrections returns the corrections that the lexicon was given.
func (l *Lexicon) Corrections() (family.Corrections, error) { return l.corrections() }

// Segmenter returns the segmenter, which splits words into morphemes along the links that a reader would recognise.
func (l *Lexicon) Segmenter() (*tree.Segmenter, error) { return l.segmenter() }

// Expander returns the expander for an index that is keyed at a level.
func (l *Lexicon) Expander(level table.Level) (*Expander, error) { return l.expanders[level]() }

// Near returns up to five lemmas that are spelled much like a word.
func (l *Lexicon) Near(lemma string) []string { return l.near().to(lemma) }
