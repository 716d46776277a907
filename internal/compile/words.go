package compile

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file writes the index of known words, which has a table.Record for each spelling. It collects every lexeme's
// forms, sorts them by spelling, and writes one record for all the readings of each: saw gets one record for the noun,
// the verb, and the past of see. The base table, to which they are added, is a background lexicon's, or else is empty.

// A lexeme is one that the table is to gain, or to have with more forms than before.
type lexeme struct {
	word.Lexeme
	id word.ID // or word.None, if it is too rare to be an entry
	// folded is the lemma without letter case, and key the spelling that the lexeme's forms lead to.
	folded, key string
}

// newLexemes returns the lexemes that must be written. An entry's paradigm joins the forms that the base table has,
// those that Input.Lexemes gives, and those that the text showed. An entry is left out if the base table has it
// already, with all the forms of the text. A given lexeme that is no entry is included as a rare one, unless the base
// table has it.
func newLexemes(in Input, base *table.Table) []lexeme {
	words, given := in.Vocabulary, make([][]word.Lexeme, in.Vocabulary.Len())
	var lexemes []lexeme
	for _, l := range in.Lexemes {
		if id := words.Exactly(l.Entry); id != word.None && words.Lemma(id) == l.Lemma {
			given[id] = append(given[id], l)
		} else if _, found := base.Lexeme(l.Entry); !found {
			lexemes = append(lexemes, lexeme{l, word.None, word.Fold(l.Lemma), word.Fold(l.Lemma)})
		}
	}
	attested := graph.GroupBy(words.Len(), func(add func(int32, word.Form)) {
		for _, f := range in.Forms {
			add(int32(f.Entry), f)
		}
	})
	for id, e := range words.Entries() {
		l := lexeme{Lexeme: word.Lexeme{Entry: e.Entry}, id: word.ID(id), folded: word.Fold(e.Lemma)}
		old, inBase := base.Lexeme(e.Entry)
		if inBase {
			spellings := old.Spellings()
			if !old.Rare &&
				!slices.ContainsFunc(attested.Of(int32(id)), func(f word.Form) bool { return !slices.Contains(spellings, f.Spelling) }) {
				continue
			}
			l.Entry, l.Complete, l.Forms = old.Entry, old.Complete, old.Forms()
		}
		for _, own := range given[id] {
			if l.Complete = l.Complete || own.Complete; l.Forms == nil {
				l.Forms = slices.Clip(own.Forms)
			} else {
				l.add(own.Forms...)
			}
		}
		l.add(word.LexemeForm{Spelling: e.Lemma})
		for _, f := range attested.Of(int32(id)) {
			l.add(word.LexemeForm{Spelling: f.Spelling, Share: f.Share})
		}
		l.key = lemmaKey(in.Keys, l.folded, attested.Of(int32(id)))
		lexemes = append(lexemes, l)
	}
	return lexemes
}

// add adds the forms whose spelling the lexeme lacks.
func (l *lexeme) add(forms ...word.LexemeForm) {
	for _, form := range forms {
		if !slices.ContainsFunc(l.Forms, func(f word.LexemeForm) bool { return f.Spelling == form.Spelling }) {
			l.Forms = append(l.Forms, form)
		}
	}
}

// lemmaKey returns the spelling that an entry's forms lead to if the text lacks them. That is normally its lemma. But a
// lemma may usually be read as another word: saw has the key see, and the forms of the verb to saw must not end there.
// They lead instead to the commonest form that mostly belongs to this entry, such as sawed.
func lemmaKey(keys *lexicon.Keys, lemma string, forms []word.Form) string {
	if i, found := keys.Find(lemma); !found || keys.Keys[table.Lemma][i] == int32(i) {
		return lemma
	}
	best := word.Form{Spelling: lemma}
	for _, f := range forms {
		if f.Share > 0.5 && f.Frequency > best.Frequency && word.Fold(f.Spelling) != lemma {
			best = f
		}
	}
	return word.Fold(best.Spelling)
}

// A reading says that a spelling is a form of a lexeme. lexeme is an index among the lexemes, and form among that one's
// forms.
type reading struct {
	folded       string
	lexeme, form int32
}

func sortedReadings(lexemes []lexeme) []reading {
	size := 0
	for _, l := range lexemes {
		size += len(l.Forms)
	}
	readings := make([]reading, 0, size)
	for i, l := range lexemes {
		for j, form := range l.Forms {
			readings = append(readings, reading{word.Fold(form.Spelling), int32(i), int32(j)})
		}
	}
	slices.SortFunc(readings, func(a, b reading) int {
		if order := strings.Compare(a.folded, b.folded); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.lexeme, b.lexeme), cmp.Compare(a.form, b.form))
	})
	return readings
}

// A wordWriter makes the record of each spelling of some lexemes, in the order of the spellings.
type wordWriter struct {
	*table.Writer
	base    *table.Table
	lexemes []lexeme
	keys    *lexicon.Keys
	// next is our place in keys.Folded. That is sorted as the spellings are, so one pass finds each spelling's keys.
	next int
}

// addWords returns the base table's index of words, with all the forms of the lexemes added.
func addWords(base *table.Table, lexemes []lexeme, in Input) table.Index {
	w := &wordWriter{Writer: table.NewWriter(base.Words.Records), base: base, lexemes: lexemes, keys: in.Keys}
	readings := sortedReadings(lexemes)
	items := make([]automaton.Item, 0, len(readings))
	for len(readings) > 0 {
		n := 1
		for n < len(readings) && readings[n].folded == readings[0].folded {
			n++
		}
		items, readings = append(items, automaton.Item{Word: readings[0].folded, Value: w.Record(w.record(readings[:n]))}), readings[n:]
	}
	return table.Index{Automaton: base.Words.With(items), Records: w.Records()}
}

// record returns the record of one spelling, given all its new readings. It keeps what the base table has for the
// spelling.
func (w *wordWriter) record(readings []reading) table.Record {
	folded := readings[0].folded
	record, inBase := w.base.Record(folded)
	old := w.base.Lexemes(folded)
	for i, r := range readings {
		l := &w.lexemes[r.lexeme]
		if edit := table.WordEditBetween(folded, l.folded); !slices.Contains(record.Lemmas, edit) {
			record.Lemmas = append(record.Lemmas, edit)
		}
		if l.folded != folded || i > 0 && readings[i-1].lexeme == r.lexeme {
			continue
		}
		stored := table.LexemeRecord{Casing: table.CasingOf(folded, l.Lemma), Paradigm: w.Paradigm(l.Lexeme), Rare: l.id == word.None}
		if at := slices.IndexFunc(old, func(o table.Lexeme) bool { return o.Entry == l.Entry }); at >= 0 {
			record.Lexemes[at] = stored
		} else {
			record.Lexemes = append(record.Lexemes, stored)
		}
	}
	for w.next < len(w.keys.Folded) && w.keys.Folded[w.next] < folded {
		w.next++
	}
	if w.next < len(w.keys.Folded) && w.keys.Folded[w.next] == folded {
		setKey(&record, w.keys, w.next)
	} else if !inBase {
		w.setLikeliestKey(&record, readings)
	}
	return record
}

// setKey sets a record's step towards its key. The step has the lowest level at which the spelling is not its own key,
// and leads to the key at that level.
//
// If the spelling's base has that same key, the step leads to the base instead, and the stemmer goes on from there.
// This keeps the table small: thousands of words share the edit from kindness to kind, but few share an edit that takes
// off several affixes at once.
func setKey(record *table.Record, keys *lexicon.Keys, spelling int) {
	folded := keys.Folded[spelling]
	record.KeyLevel, record.Key, record.Casing = table.NoLevel, table.WordEdit{}, table.CasingOf(folded, keys.Spellings[spelling])
	for level := range table.NoLevel {
		next := keys.Keys[level][spelling]
		if next == int32(spelling) {
			continue
		}
		// Only a shorter base will do, so that the steps cannot go round in a circle.
		if base, found := keys.Bases[int32(spelling)]; found && level > table.Lemma && keys.Keys[level][base] == next &&
			len(keys.Folded[base]) < len(folded) && keys.Keys[level-1][base] == base {
			next = base
		}
		record.KeyLevel, record.Key = level, table.WordEditBetween(folded, keys.Folded[next])
		return
	}
}

// setLikeliestKey sets the step of a spelling that the build gave no key, because only a dictionary has it. The step
// leads to the lexeme that has the largest share of the spelling.
func (w *wordWriter) setLikeliestKey(record *table.Record, readings []reading) {
	folded := readings[0].folded
	// A spelling that is itself a lemma may lead to an entry, but not to another rare lexeme. Otherwise two rare lemmas
	// that are each other's forms could lead to each other for ever.
	isLemma := slices.ContainsFunc(readings, func(r reading) bool { return w.lexemes[r.lexeme].folded == folded })
	best := slices.MaxFunc(readings, func(a, b reading) int {
		weight := func(r reading) float32 {
			if l := &w.lexemes[r.lexeme]; !isLemma || l.id != word.None || l.folded == folded {
				return l.Forms[r.form].Share
			}
			return -1
		}
		return cmp.Compare(weight(a), weight(b))
	})
	l := &w.lexemes[best.lexeme]
	record.KeyLevel, record.Casing = table.NoLevel, table.CasingOf(folded, l.Forms[best.form].Spelling)
	if l.key != folded {
		record.KeyLevel, record.Key = table.Lemma, table.WordEditBetween(folded, l.key)
	}
}

// changeKeys returns a table's index of words, with a new record for each spelling whose step the given keys change.
func changeKeys(t *table.Table, keys *lexicon.Keys) table.Index {
	w := table.NewWriter(t.Words.Records)
	var items []automaton.Item
	for i, folded := range keys.Folded {
		old, known := t.Record(folded)
		record := old
		if setKey(&record, keys, i); !known || record.KeyLevel != old.KeyLevel || record.Key != old.Key || record.Casing != old.Casing {
			items = append(items, automaton.Item{Word: folded, Value: w.Record(record)})
		}
	}
	if items == nil {
		return t.Words
	}
	return table.Index{Automaton: t.Words.With(items), Records: w.Records()}
}
