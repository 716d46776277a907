package lexfile

import (
	"context"
	"math"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// upgrade gives a lexicon of format 1 or 2 what it lacks. Those formats have no word table, but list each form and each
// spelling's keys, so a table is compiled from these lists when it is first needed. Known words keep their keys. Format
// 1 also does not say which link leads to each word's base, so that is chosen here.
func upgrade(r reader, l *lexicon.Lexicon) {
	if r.version == 1 {
		l.Graph, l.Hunspell = tree.Choose(tree.Proposals{Words: l.Vocabulary, Graph: l.Graph}), lexicon.Ready[[]byte](nil)
	}
	l.CellRates = lexicon.Ready[[]word.CellRate](nil)
	l.Forms = sync.OnceValues(func() ([]word.Form, error) {
		return readColumns(r, formsMember, func(c *columns) []word.Form { return decodeListedForms(c, l.Vocabulary.Len()) })
	})
	l.Table = sync.OnceValues(func() (*table.Table, error) { return compileListed(r, l) })
}

// compileListed compiles a word table from the lists of forms and keys in a file of format 1 or 2.
func compileListed(r reader, l *lexicon.Lexicon) (*table.Table, error) {
	forms, err := l.Forms()
	if err != nil {
		return nil, err
	}
	keys, err := readColumns(r, "keys", func(c *columns) *lexicon.Keys { return decodeKeys(c, len(l.Graph.Rules)) })
	if err != nil {
		return nil, err
	}
	dictionary, err := l.Hunspell()
	if err != nil {
		return nil, err
	}
	corrections, err := family.StoredCorrections(l.Corrections)
	if err != nil {
		return nil, r.damaged(correctionsMember, err)
	}
	language := lang.Of(l.Manifest.Language)
	t, _, err := compile.Table(context.Background(), compile.Input{
		Vocabulary: l.Vocabulary, Graph: l.Graph, Forms: forms, Keys: keys,
		Orthography: language.Orthography, Compounds: language.Compounds, NeedsDictionary: len(dictionary) > 0,
	})
	if err == nil {
		t, err = compile.WithKeys(t, l, keys, corrections.Terms())
	}
	return t, r.damaged(rulesMember, err)
}

func decodeListedForms(c *columns, entries int) []word.Form {
	spellings := c.words()
	entry, forms := c.ints(len(spellings), entries), make([]word.Form, len(spellings))
	for i := range forms {
		forms[i] = word.Form{Spelling: spellings[i], Entry: word.ID(entry[i])}
	}
	return decodeFormCounts(c, forms)
}

func decodeKeys(c *columns, rules int) *lexicon.Keys {
	keys := &lexicon.Keys{Spellings: c.words()}
	for _, spelling := range keys.Spellings {
		keys.Folded = append(keys.Folded, word.Fold(spelling))
	}
	if c.err == nil && !slices.IsSorted(keys.Folded) {
		c.err = errMalformed
	}
	for level := range keys.Keys {
		keys.Keys[level] = c.ints(len(keys.Spellings), len(keys.Spellings))
	}
	for level, count := range c.ints(len(keys.Ambiguous), math.MaxInt32) {
		keys.Ambiguous[level] = int(count)
	}
	for _, level := range c.ints(rules, int(table.NoLevel)+1) {
		keys.RuleLevels = append(keys.RuleLevels, table.Level(level))
	}
	return keys
}
