package table

import (
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A Record is what the table knows of a spelling. For the English spelling saw, Key leads to see from the level Lemma
// up, Lemmas lead to see and saw, and Lexemes has the noun and the verb saw.
type Record struct {
	// Key is the spelling's step towards its key, and KeyLevel is the lowest level that takes the step. At lower levels
	// the spelling is its own key. At KeyLevel and above, it has the key of the word that Key leads to. KeyLevel is
	// NoLevel if the spelling is its own key at every level.
	KeyLevel Level
	Key      WordEdit
	// Casing says how the spelling is written where it is shown as a key.
	Casing Casing
	// Lemmas lead to the lemmas, without letter case, that the spelling is a form of.
	Lemmas []WordEdit
	// Lexemes are those that have the spelling as their lemma.
	Lexemes []LexemeRecord
}

// A LexemeRecord is a lexeme as a Record stores it. Its lemma is the record's own spelling, so only the casing is
// needed.
type LexemeRecord struct {
	Casing Casing
	// Paradigm is the offset that Writer.Paradigm returned.
	Paradigm uint32
	// Rare says that the lexeme is too rare to be an entry.
	Rare bool
}

// A Casing restores the letter case of a folded spelling. It is "" for haus, "^" for Haus, and for anything else the
// written spelling itself, such as iPhone.
type Casing string

const capitalised Casing = "^"

// CasingOf returns the casing that turns a folded spelling into a written one.
func CasingOf(folded, written string) Casing {
	if written == folded {
		return ""
	} else if word.Capitalise(folded) == written {
		return capitalised
	}
	return Casing(written)
}

func (c Casing) appendTo(buffer []byte, folded string) []byte {
	switch c {
	case "":
		return append(buffer, folded...)
	case capitalised:
		first, size := utf8.DecodeRuneInString(folded)
		return append(utf8.AppendRune(buffer, unicode.ToTitle(first)), folded[size:]...)
	}
	return append(buffer, c...)
}

// Apply returns the written spelling.
func (c Casing) Apply(folded string) string {
	if c == "" {
		return folded
	}
	return string(c.appendTo(nil, folded))
}

// Record writes a record, and returns its offset.
func (w *Writer) Record(r Record) uint32 {
	data := appendNumber(make([]byte, 0, 64), r.KeyLevel)
	if r.KeyLevel < NoLevel {
		data = appendNumber(data, w.wordEdit(r.Key))
	}
	data = appendNumber(appendText(data, string(r.Casing)), len(r.Lemmas))
	for _, edit := range r.Lemmas {
		data = appendNumber(data, w.wordEdit(edit))
	}
	data = appendNumber(data, len(r.Lexemes))
	for _, l := range r.Lexemes {
		number := 2 * l.Paradigm
		if l.Rare {
			number++
		}
		data = appendNumber(appendText(data, string(l.Casing)), number)
	}
	return w.store(data)
}

// key reads the start of a record, which is all that a stemmer needs.
func (r *reader) key() (level Level, key WordEdit, casing Casing) {
	if level = Level(min(r.number(), int(NoLevel))); level < NoLevel {
		key = r.edit()
	}
	return level, key, Casing(r.text())
}

// find returns a reader of a folded spelling's record.
func (t *Table) find(folded string) (r reader, known bool) {
	offset, known := t.Words.Find(folded)
	return t.Words.reader(offset), known
}

// Record returns the record of a spelling without letter case, if the table has one.
func (t *Table) Record(folded string) (record Record, known bool) {
	r, known := t.find(folded)
	if !known {
		return record, false
	}
	record.KeyLevel, record.Key, record.Casing = r.key()
	for range r.count() {
		record.Lemmas = append(record.Lemmas, r.edit())
	}
	for range r.count() {
		casing, number := Casing(r.text()), uint32(r.number())
		record.Lexemes = append(record.Lexemes, LexemeRecord{casing, number / 2, number%2 == 1})
	}
	return record, true
}
