package query

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Form is a spelling in one cell of a paradigm.
type Form struct {
	Spelling string
	// Cell is zero if the lexicon has no features for the spelling.
	Cell word.Cell
	// Frequency is this cell's share of the spelling's frequency. A spelling that fills several cells is divided among them
	// by how common each cell is in the language.
	Frequency float32
	Predicted bool
}

// Paradigm returns a lexeme's forms, the commonest first and the predicted ones last. A compound that the lexicon lacks
// is inflected like its head: Xylophontisch like Tisch.
func (l *Lexicon) Paradigm(lexeme word.Entry) ([]Form, error) {
	t, tableErr := l.table()
	attested, formsErr := l.attested()
	predictor, predictorErr := l.predictor()
	rates, err := l.cellRates()
	if err := cmp.Or(tableErr, formsErr, predictorErr, err); err != nil {
		return nil, err
	}
	if _, known := t.Lexeme(lexeme); !known {
		return l.compoundParadigm(t, lexeme)
	}
	id, frequencies := l.idOf(lexeme), map[string]float32{}
	if id != word.None {
		for _, f := range attested.Of(int32(id)) {
			frequencies[f.Spelling] = f.Frequency
		}
	}
	var forms []Form
	for _, listed := range l.data.Paradigm(t, lexeme, id) {
		for _, r := range appendCells(nil, Reading{Probability: frequencies[listed.Spelling]}, listed.Cells, rates) {
			forms = append(forms, Form{Spelling: listed.Spelling, Cell: r.Cell, Frequency: r.Probability})
		}
		delete(frequencies, listed.Spelling)
	}
	for _, spelling := range slices.Sorted(maps.Keys(frequencies)) {
		forms = append(forms, Form{Spelling: spelling, Frequency: frequencies[spelling]})
	}
	unlike := func(f Form) float32 { return learn.Indicator(f.Spelling != lexeme.Lemma) } // without counts, the lemma comes first
	slices.SortStableFunc(forms, func(a, b Form) int {
		return cmp.Or(cmp.Compare(b.Frequency, a.Frequency), cmp.Compare(unlike(a), unlike(b)))
	})
	if id != word.None {
		for _, spelling := range predictor.Forms(id) {
			forms = append(forms, Form{Spelling: CasedAs(lexeme.Lemma, spelling), Predicted: true})
		}
	}
	return forms, nil
}

// CasedAs capitalises a form if its lemma is capitalised: with the lemma Haus, häuser becomes Häuser.
func CasedAs(lemma, form string) string {
	if word.Capitalised(lemma) {
		return word.Capitalise(form)
	}
	return form
}

// compoundParadigm predicts the forms of an unknown compound, by putting its modifier before each form of its head. It
// returns nil if the lexeme is not a compound.
func (l *Lexicon) compoundParadigm(t *table.Table, lexeme word.Entry) ([]Form, error) {
	_, split := t.Structure(word.Entry{Lemma: lexeme.Lemma})
	if split == nil {
		return nil, nil
	}
	forms, err := l.Paradigm(split.Head)
	modifier := t.AsTyped(lexeme.Lemma, t.Plain(word.Fold(lexeme.Lemma))[:split.At])
	for i, f := range forms {
		forms[i] = Form{Spelling: modifier + word.Fold(f.Spelling), Cell: f.Cell, Predicted: true}
		if strings.HasPrefix(lexeme.Lemma, modifier+"-") {
			forms[i].Spelling = modifier + "-" + f.Spelling
		}
	}
	return forms, err
}
