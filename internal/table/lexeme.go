package table

import (
	"iter"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// Paradigm writes a lexeme's word class and forms, and returns their offset. Each form is stored as the edit that
// makes it from the lemma, so all the lexemes that inflect alike share one paradigm.
func (w *Writer) Paradigm(l word.Lexeme) uint32 {
	complete := 0
	if l.Complete {
		complete = 1
	}
	// The cells are listed apart from the edits, since many paradigms differ only in their edits.
	cells, edits := appendNumber(nil, len(l.Forms)), make([]byte, 0, 3*len(l.Forms))
	for _, form := range l.Forms {
		cells = appendNumber(cells, w.sharedCells(form.Cells))
		edits = appendNumber(edits, w.wordEdit(WordEditBetween(l.Lemma, form.Spelling)))
	}
	data := appendNumber(appendNumber(appendNumber(appendNumber(nil, l.POS), l.Gender), complete), w.store(cells))
	return w.store(append(data, edits...))
}

// A Lexeme is a word of the table.
type Lexeme struct {
	word.Entry
	// Complete says that a dictionary gave all the forms. Rare says that the lexeme is too rare in the corpus to be an
	// entry, so that only the table has it.
	Complete, Rare bool
	forms          reader
}

// Lexemes returns the lexemes that have a given lemma, which is without letter case: for walk, the noun and the verb.
func (t *Table) Lexemes(folded string) []Lexeme { return slices.Collect(t.lexemes(t.exactly(folded))) }

func (t *Table) lexemes(m match) iter.Seq[Lexeme] {
	return func(yield func(Lexeme) bool) {
		if m.spelling == "" {
			return
		}
		r := t.Words.reader(m.record)
		r.key()
		for range r.count() {
			r.number()
		}
		for range r.count() {
			casing, number := Casing(r.text()), r.number()
			paradigm := t.Words.reader(uint32(number / 2))
			l := Lexeme{Entry: paradigm.class(), Complete: paradigm.number() == 1, Rare: number%2 == 1}
			if l.Lemma, l.forms = casing.Apply(m.spelling), paradigm; !yield(l) {
				return
			}
		}
	}
}

// class reads the start of a paradigm, and returns it as an entry without a lemma.
func (r *reader) class() word.Entry {
	return word.Entry{POS: word.POS(min(r.number(), int(word.Other))), Gender: word.Gender(r.number() & 7)}
}

// Lexeme returns the lexeme of an entry, if the table has it.
func (t *Table) Lexeme(e word.Entry) (Lexeme, bool) {
	lexemes := t.Lexemes(word.Fold(e.Lemma))
	i := slices.IndexFunc(lexemes, func(l Lexeme) bool { return l.Entry == e })
	if i < 0 { // a lexeme that a build took over from a background lexicon may have been tagged since
		i = slices.IndexFunc(lexemes, func(l Lexeme) bool { return l.Lemma == e.Lemma && l.Agrees(e) })
	}
	if i < 0 {
		return Lexeme{}, false
	}
	return lexemes[i], true
}

// IsName reports whether the table has an entry as a proper noun only.
func (t *Table) IsName(e word.Entry) bool {
	l, found := t.Lexeme(e)
	if !found || !word.HasCapital(e.Lemma) {
		return false
	}
	var cells []word.Cell
	for _, form := range l.Forms() {
		cells = append(cells, form.Cells...)
	}
	return word.OnlyProperNoun(cells)
}

// size returns the number of a lexeme's forms.
func (l Lexeme) size() int {
	cells := l.forms.follow()
	return cells.count()
}

// Spelling returns the spelling of a lexeme's form number i, counted from 0, or "" if it has no such form.
func (l Lexeme) Spelling(i int) string {
	if i >= l.size() {
		return ""
	}
	for range i + 1 {
		l.forms.number()
	}
	return l.forms.edit().Apply(l.Lemma)
}

// Spellings returns the spellings of a lexeme's forms, in the order of Forms.
func (l Lexeme) Spellings() []string {
	r := l.forms
	cells := r.follow()
	spellings := make([]string, cells.count())
	for i := range spellings {
		spellings[i] = r.edit().Apply(l.Lemma)
	}
	return spellings
}

// Forms returns a lexeme's paradigm. The table does not store each form's Share, so that is 0.
func (l Lexeme) Forms() []word.LexemeForm {
	r := l.forms
	cells := r.follow()
	forms := make([]word.LexemeForm, cells.count())
	for i := range forms {
		forms[i] = word.LexemeForm{Spelling: r.edit().Apply(l.Lemma), Cells: cells.cells()}
	}
	return forms
}

// A Reading is one way to understand a spelling: as a lexeme, in some cells of its paradigm.
type Reading struct {
	Lexeme
	// Spelling is the form with its letter case. Cells is empty if the lexicon has no features for it.
	Spelling string
	Cells    []word.Cell
}

// Readings returns all the readings of a spelling without letter case, in no particular order. For saw, they include
// the noun and the past of see.
func (t *Table) Readings(folded string) (readings []Reading) {
	record, _ := t.Record(folded)
	var buffer, other []byte
	for _, edit := range record.Lemmas {
		for _, lexeme := range t.Lexemes(edit.Apply(folded)) {
			r := lexeme.forms
			cells := r.follow()
			for range cells.count() {
				buffer = r.edit().appendTo(buffer[:0], lexeme.Lemma)
				if other = word.AppendFolded(other[:0], view(buffer)); view(other) == folded {
					readings = append(readings, Reading{lexeme, string(buffer), cells.cells()})
				} else {
					cells.number()
				}
			}
		}
	}
	return readings
}

// lexemesWith yields the lexemes that have a known spelling among their forms. It is quicker than Readings.
func (t *Table) lexemesWith(m match) iter.Seq[Lexeme] {
	return func(yield func(Lexeme) bool) {
		r := t.Words.reader(m.record)
		r.key()
		for range r.count() {
			lemma := m
			if lemma.spelling = r.edit().Apply(m.spelling); lemma.spelling != m.spelling {
				lemma = t.exactly(lemma.spelling)
			}
			for l := range t.lexemes(lemma) {
				if l.has(m.spelling) && !yield(l) {
					return
				}
			}
		}
	}
}

// has reports whether a spelling without letter case is among the lexeme's forms.
func (l Lexeme) has(folded string) bool {
	var form, other [64]byte
	cells := l.forms.follow()
	for range cells.count() {
		if string(word.AppendFolded(other[:0], view(l.forms.edit().appendTo(form[:0], l.Lemma)))) == folded {
			return true
		}
	}
	return false
}

// A Weight holds what the corpus says about a lemma. Weights have an index of their own, because the corpus may be
// under another licence than the dictionary that gave the words.
type Weight struct {
	// Rank is the natural logarithm of the lemma's frequency, rounded up.
	Rank uint8
	// AsModifier and AsHead are its costs as the first and the last part of a compound (see compound.go), or NeverPart.
	AsModifier, AsHead uint8
}

// Value packs the weight into one number. The automaton stores that directly, so the index of weights needs no records.
func (w Weight) Value() uint32 {
	return uint32(w.Rank) | uint32(w.AsModifier)<<8 | uint32(w.AsHead)<<16
}

// Weight returns the weight of a lemma without letter case. One that is not listed has the Rank 0, and the costs of a
// rare part.
func (t *Table) Weight(lemma string) Weight {
	value, found := t.Weights.Find(lemma)
	if !found {
		return Weight{AsModifier: t.Compounding.RarePart, AsHead: t.Compounding.RarePart}
	}
	return Weight{uint8(value), uint8(value >> 8), uint8(value >> 16)}
}
