package table

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// Compound writes the record of a compound, and returns its offset. All the lemmas are without letter case.
//
// The record does not spell out the parts, so that many compounds can share it. It lists them from last to first, each
// as a number of bytes to take from the end of the compound, and an edit that turns those into the part's lemma. For
// the first part the number is 0, which means all that is left.
//
// Arbeitszeit is "the last 4 bytes as they are, and then the rest without its s". So is Lebenszeit, although its first
// part is shorter. The two have one record, and so share their last states in the automaton too.
func (w *Writer) Compound(whole string, parts []string) uint32 {
	data := appendNumber(nil, len(parts))
	for i, part := range slices.Backward(parts) {
		at := 0
		if i > 0 {
			at = max(0, strings.LastIndex(whole, part))
		}
		data = appendNumber(appendNumber(data, w.wordEdit(WordEditBetween(whole[at:], part))), (len(whole)-at)*min(at, 1))
		whole = whole[:at]
	}
	return w.store(data)
}

// shortestNested is the length in bytes from which an entry is checked for being made of three words.
const shortestNested = 4 * ShortestPart

// partsOf returns the parts of a lemma without letter case, or nil if it is no compound. For an entry we trust the
// build, which knew its links too, and so knew that Wirtschaft does not end in the noun Schaft. Any other lemma is
// split here.
func (t *Table) partsOf(lemma string) []string {
	if offset, found := t.Compounds.Find(lemma); found {
		r := t.Compounds.reader(offset)
		parts := make([]string, r.count())
		for i := range slices.Backward(parts) {
			edit, length := r.edit(), r.number()
			at := max(0, len(lemma)-cmp.Or(length, len(lemma))) // the length 0 stands for all the rest
			parts[i], lemma = edit.Apply(lemma[at:]), lemma[:at]
		}
		return parts
	}
	whole, lexemes := word.Entry{Lemma: lemma}, t.Lexemes(lemma)
	i := slices.IndexFunc(lexemes, func(l Lexeme) bool { return !l.Rare })
	isJudged := i >= 0 && t.Compounds.Start() != 0
	if lexemes != nil {
		if whole = lexemes[max(i, 0)].Entry; !t.MayBeCompound(whole) || isJudged && len(lemma) < shortestNested {
			return nil
		}
	}
	// A build can list only parts that are entries. So it could not list Wärmepumpenzähler if Wärmepumpe is unknown,
	// and we accept a split of a judged entry in just that case.
	if _, split := t.Structure(whole); split != nil && (!isJudged || t.Lexemes(word.Fold(split.Modifier.Lemma)) == nil) {
		return []string{word.Fold(split.Modifier.Lemma), word.Fold(split.Head.Lemma)}
	}
	return nil
}

// MayBeCompound reports whether we try to split a known lemma at all: it must be a noun, an adjective or untagged.
// Names are not split, since a search for Burg should not find Hamburg.
func (t *Table) MayBeCompound(e word.Entry) bool {
	return e.POS <= word.Adjective && e.POS != word.Verb && !t.IsName(e)
}

// PartKeys returns the keys of the parts of a word in any letter case, or nil if it is no compound. A part that is
// itself a compound is followed by its own parts: Kaffeemaschinenreiniger gives kaffeemaschine, Kaffee, Maschine and
// Reiniger. No key comes twice, and the word's own is not among them.
func (t *Table) PartKeys(w string, level Level) []string {
	// Real words have fewer parts. The bound also ends a circle in a user's own list of compounds.
	const mostParts = 16
	own, lemma := t.Key(w, level), word.Fold(t.Key(w, Lemma))
	waiting := t.partsOf(lemma)
	// A derivative that cannot be split itself has the parts of its key, if that is a compound.
	if waiting == nil && word.Fold(own) != lemma {
		waiting = t.partsOf(word.Fold(own))
	}
	var keys []string
	for n := 0; n < mostParts && len(waiting) > 0; n++ {
		if key := t.Key(waiting[0], level); key != own && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		waiting = append(t.partsOf(waiting[0]), waiting[1:]...)
	}
	return keys
}
