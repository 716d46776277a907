package inflect

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A dictionary is the working state of Run: all the lemmas, and all the spellings that count towards them. It starts
// from the word list and the form table, and then takes in the text's words. (The exported Dictionary is something else:
// outside evidence, such as Hunspell's.)
type dictionary struct {
	lemmas     []lemma
	forms      []form
	byLemma    map[string][]int32
	bySpelling map[string]int32
	// cased finds the forms that a table or a tagger knows by their word.CapitalsKey. Only a tagged text needs it.
	cased map[string][]int32
	cells cellSets
}

type lemma struct {
	word.Entry
	id        word.ID // set by dictionary.number; None if it is no entry, and only serves as a context
	listed    bool    // it is an entry
	inflected bool    // a table or a tagger gave its forms
	complete  bool    // Input.Forms gave its forms, so we take its paradigm to be whole
	learned   bool    // the model gave it forms
	repeats   bool    // another lemma has all its forms that are in use
	declared  bool    // a correction names it
	baseLinks int     // how many links name it as a base
	stated    float64 // its frequency in the word list, if there is no corpus
	uses      float64 // from Input.Uses
	frequency float64
}

type form struct {
	spelling string
	count    float64 // of untagged tokens
	readings []reading
}

// A reading is one lemma that a form can belong to.
type reading struct {
	lemma int32
	// cells numbers the set of cells that the form fills, or is 0.
	cells int32
	// likely says that the reading comes only from Input.Likely. learned says that the model found it.
	likely, learned bool
	tagged          float64 // tokens that a tagger gave this reading
	share           float64 // of the form's untagged tokens
}

// newDictionary enters the word list and the form tables. The list's untagged words come last, because such a word gets
// no entry of its own if a table already has it.
func newDictionary(in Input, keepFrequencies, tagged bool) *dictionary {
	size := len(in.Words) + len(in.Forms)/2 + len(in.Likely)
	d := &dictionary{
		byLemma: make(map[string][]int32, len(in.Words)), bySpelling: make(map[string]int32, size), forms: make([]form, 0, size),
		cells: newCellSets(),
	}
	if tagged {
		d.cased = map[string][]int32{}
	}
	listed := word.NewVocabulary(in.Words).Entries()
	list := func(w word.Counted) {
		l := &d.lemmas[d.addLemma(w.Entry, true)]
		if keepFrequencies {
			l.stated = w.Frequency
		}
	}
	for _, w := range listed {
		if w.POS != word.Untagged || w.Gender != 0 {
			list(w)
		}
	}
	// Rows with a part of speech and a gender go first. A row that lacks one of them can then join a lemma that is
	// already there, and does not make a vaguer copy of it.
	for kind, table := range [][]word.Inflection{withDeclaredNouns(underVerbs(in.Forms), in.Declared), in.Likely} {
		for _, detail := range []int{2, 1, 0} {
			for _, row := range table {
				if int(min(1, row.Entry.POS))+int(min(1, row.Entry.Gender)) == detail {
					d.addInflection(row, kind == 0)
				}
			}
		}
	}
	for _, w := range listed {
		if w.POS != word.Untagged || w.Gender != 0 {
			continue
		}
		_, isForm := d.bySpelling[w.Lemma]
		if !isForm && !slices.ContainsFunc(d.byLemma[w.Lemma], func(l int32) bool { return d.lemmas[l].inflected }) {
			list(w)
		} else if keepFrequencies {
			d.forms[d.knownForm(w.Lemma)].count = w.Frequency
		}
	}
	for i := range d.lemmas {
		l := &d.lemmas[i]
		own := d.reading(d.knownForm(l.Lemma), int32(i))
		if own.likely, l.uses = false, in.Uses[l.Entry]; l.POS == word.Noun && l.Gender == 0 {
			l.Gender = genderOf(d.cells.sets[own.cells])
		}
		if l.uses == 0 {
			l.uses = in.Uses[word.Entry{Lemma: l.Lemma, POS: l.POS}]
		}
	}
	return d
}

// underVerbs makes a participle's declined forms those of its verb, where a table has them under the participle:
// zugelassene, like zugelassen itself, is then a form of zulassen. It does the same where a table has a participle as
// an adjective whose lemma is the infinitive.
func underVerbs(table []word.Inflection) []word.Inflection {
	isParticiple, verbOf := map[word.Cell]bool{}, map[string]word.Entry{}
	participle := func(row word.Inflection, pos word.POS) bool {
		if row.Entry.POS != pos {
			return false
		}
		is, found := isParticiple[row.Cell]
		if !found {
			is = row.Cell.Has("VerbForm", "Part")
			isParticiple[row.Cell] = is
		}
		return is
	}
	for _, row := range table {
		if _, taken := verbOf[row.Form]; participle(row, word.Verb) && !taken {
			verbOf[row.Form] = row.Entry
		}
	}
	if len(verbOf) > 0 {
		table = slices.Clone(table)
	}
	for i, row := range table {
		if row.Entry.POS != word.Adjective {
			continue
		}
		if verb, found := verbOf[row.Entry.Lemma]; found && participle(row, word.Adjective) {
			table[i].Entry = verb
		} else if verb, found := verbOf[row.Form]; found && verb.Lemma == row.Entry.Lemma && row.Form != verb.Lemma {
			table[i].Entry = verb
		}
	}
	return table
}

// addInflection adds a form to every lemma that agrees with the row, or else to a new lemma. sure is true for a row of
// Input.Forms, and false for one of Input.Likely.
func (d *dictionary) addInflection(row word.Inflection, sure bool) {
	add := func(l int32) {
		if !sure && d.lemmas[l].complete { // the table knows better
			return
		}
		r := d.reading(d.knownForm(row.Form), l)
		r.cells, r.likely = d.cells.with(r.cells, row.Cell), !sure
		d.lemmas[l].inflected, d.lemmas[l].complete = true, sure
	}
	matched := false
	for _, l := range d.byLemma[row.Entry.Lemma] {
		if d.lemmas[l].Agrees(row.Entry) {
			add(l)
			matched = true
		}
	}
	if !matched {
		add(d.addLemma(row.Entry, true))
	}
}

func (d *dictionary) addLemma(entry word.Entry, listed bool) int32 {
	l := int32(len(d.lemmas))
	d.lemmas = append(d.lemmas, lemma{Entry: entry, listed: listed})
	d.byLemma[entry.Lemma] = append(d.byLemma[entry.Lemma], l)
	return l
}

// knownForm returns the form so spelled, adding it if it is new.
func (d *dictionary) knownForm(spelling string) int32 {
	f, found := d.bySpelling[spelling]
	if !found {
		f = int32(len(d.forms))
		d.forms = append(d.forms, form{spelling: spelling})
		if d.bySpelling[spelling] = f; d.cased != nil {
			key := word.CapitalsKey(spelling)
			d.cased[key] = append(d.cased[key], f)
		}
	}
	return f
}

// reading returns the reading of form f as lemma l, adding it if it is new.
func (d *dictionary) reading(f, l int32) *reading {
	readings := &d.forms[f].readings
	i := slices.IndexFunc(*readings, func(r reading) bool { return r.lemma == l })
	if i < 0 {
		i, *readings = len(*readings), append(*readings, reading{lemma: l})
	}
	return &(*readings)[i]
}

// addWord adds a word of the corpus that is its own lemma, and returns its form.
func (d *dictionary) addWord(spelling string, listed bool) int32 {
	d.bySpelling[spelling] = int32(len(d.forms))
	d.forms = append(d.forms, form{spelling: spelling, readings: []reading{{lemma: int32(len(d.lemmas))}}})
	d.lemmas = append(d.lemmas, lemma{Entry: word.Entry{Lemma: spelling}, listed: listed})
	return int32(len(d.forms) - 1)
}

// number gives each lemma that is an entry its ID, and returns the entries as a vocabulary.
func (d *dictionary) number() *word.Vocabulary {
	type keyed struct {
		key   string
		lemma *lemma
	}
	var listed []keyed
	for l := range d.lemmas {
		if d.lemmas[l].id = word.None; d.lemmas[l].listed {
			listed = append(listed, keyed{word.Fold(d.lemmas[l].Lemma), &d.lemmas[l]})
		}
	}
	slices.SortFunc(listed, func(a, b keyed) int { // in a vocabulary's order
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(b.lemma.Lemma, a.lemma.Lemma),
			cmp.Compare(a.lemma.POS, b.lemma.POS), cmp.Compare(a.lemma.Gender, b.lemma.Gender))
	})
	entries := make([]word.Counted, len(listed))
	for i, k := range listed {
		k.lemma.id = word.ID(i)
		entries[i] = word.Counted{Entry: k.lemma.Entry, Frequency: k.lemma.frequency + k.lemma.stated}
	}
	return word.SortedVocabulary(entries)
}
