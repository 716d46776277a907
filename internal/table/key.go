package table

import (
	"iter"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// mostSteps limits the steps from a word to its key, so that a loop cannot hang us. Real words take fewer than ten.
const mostSteps = 32

// AppendKey appends the key of a word in any letter case.
//
// Each word has at most one step, which leads to a simpler word and has a level. We follow the steps until the next one
// is above the wanted level, or there is none. A known word's step is in its record, and an unknown word's comes from
// [Table.Explain]. The unknown unquirkinesses goes like this:
//
//	word            its step                level of the step
//	unquirkinesses  unknown, an ending      Lemma
//	unquirkiness    unknown, a derivation   Search
//	unquirky        unknown, a derivation   Family
//	quirky          known                   Search
//	quirk           none
//
// So its key is unquirkiness at the level Lemma, unquirky at Search, and quirk at Family and Root. A word's step is the
// same whichever level is wanted. That is why the key of a key is itself, and why words that share a key at one level
// share one at all higher levels.
func (t *Table) AppendKey(key []byte, w string, level Level) []byte {
	// The words along the way are written into key's own buffer, so that a known word needs no allocation.
	start := len(key)
	key = word.AppendFolded(key, w)
	current := view(key[start:])
	for step := range mostSteps {
		r, known := t.find(current)
		if !known && step == 0 {
			if normal := word.Normalize(w); normal != w {
				current = word.Fold(normal)
				r, known = t.find(current)
			}
		}
		if !known {
			next := t.Explain(current, level)
			if next.Level > level {
				break
			}
			current = next.Word
			continue
		}
		keyLevel, edit, casing := r.key()
		end := len(key)
		if keyLevel > level {
			key = casing.appendTo(key, current)
			return append(key[:start], key[end:]...)
		}
		key = edit.appendTo(key, current)
		current = view(key[end:])
	}
	return append(key[:start], withFinalSigma(current)...)
}

// Key is like AppendKey, but returns the key as a new string.
func (t *Table) Key(w string, level Level) string {
	return string(t.AppendKey(make([]byte, 0, 128), w, level))
}

// IsLemmaKey reports whether a spelling without letter case is known, and is its own key at the level Lemma.
func (t *Table) IsLemmaKey(folded string) bool {
	r, known := t.find(folded)
	level, _, _ := r.key()
	return known && level > Lemma
}

// withFinalSigma turns the σ at the end of a Greek word back into ς, which folding has replaced.
func withFinalSigma(folded string) string {
	if stem, found := strings.CutSuffix(folded, "σ"); found && strings.ContainsFunc(stem, unicode.IsLetter) {
		return stem + "ς"
	}
	return folded
}

// Spelling returns a known word as the table spells it. The word may be in any letter case, and in any of the spellings
// that the language declares: STRASSE gives Straße.
func (t *Table) Spelling(w string) (spelling string, known bool) {
	folded := word.Fold(w)
	r, known := t.find(folded)
	if !known {
		if folded, known = t.respelled(word.Fold(word.Normalize(w))); !known {
			return "", false
		}
		r, _ = t.find(folded)
	}
	_, _, casing := r.key()
	return casing.Apply(folded), true
}

// All yields every known spelling with its key, in the order of the spellings without letter case.
func (t *Table) All(level Level) iter.Seq2[string, string] {
	return func(yield func(spelling, key string) bool) {
		var key []byte
		for folded, offset := range t.Words.All("") {
			r := t.Words.reader(offset)
			_, _, casing := r.key()
			if key = t.AppendKey(key[:0], folded, level); !yield(casing.Apply(folded), string(key)) {
				return
			}
		}
	}
}
