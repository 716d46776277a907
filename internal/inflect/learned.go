package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// learn finds the lexemes of the free forms, which are those that no form table, tagger or list of lemmas accounts for.
// The other forms take part too, so that the free form blogs can join the listed lemma blog, but they are never moved.
func (d *dictionary) learn(
	ctx context.Context, free []bool, opening map[string]float64, open bool, evidence *Dictionary, model *Model,
) error {
	var words []word.Counted
	var formOf []int32
	anyCount := slices.ContainsFunc(d.forms, func(f form) bool { return f.count > 0 })
	for f, form := range d.forms {
		count, isEntry := form.count, false
		for _, r := range form.readings {
			count, isEntry = count+r.tagged+d.lemmas[r.lemma].stated, isEntry || d.lemmas[r.lemma].listed
		}
		if free[f] || isEntry && (count > 0 || !anyCount) {
			words, formOf = append(words, word.Counted{Entry: word.Entry{Lemma: form.spelling}, Frequency: count}), append(formOf, int32(f))
		}
	}
	words, hosts := withoutClitics(words, func(w int) bool { return free[formOf[w]] })
	for _, e := range words {
		if _, found := d.bySpelling[e.Lemma]; !found {
			d.addWord(e.Lemma, open)
			free = append(free, true)
		}
	}
	l, err := newList(ctx, words, opening)
	if err != nil {
		return err
	}
	known, err := consult(ctx, evidence, l.spellings)
	if err != nil {
		return err
	}
	lexemes, err := model.findLexemes(ctx, l, known)
	if err != nil {
		return err
	}
	j := joiner{dictionary: d, free: free, changes: d.countChanges()}
	for _, found := range lexemes {
		for i, w := range found.forms {
			found.forms[i] = d.bySpelling[l.spellings[w]]
		}
		j.join(found)
	}
	for spelling, host := range hosts {
		d.moveForm(d.bySpelling[spelling], d.forms[d.bySpelling[host]].readings)
	}
	return nil
}

// hasFullTable reports whether a form table or a tagger has given forms to so many lemmas that we can expect it to show
// every inflectional ending of the language.
func (d *dictionary) hasFullTable() bool {
	const fullTable = 1000
	inflected := map[int32]bool{}
	for i := 0; i < len(d.forms) && len(inflected) < fullTable; i++ {
		for _, r := range d.forms[i].readings {
			if l := &d.lemmas[r.lemma]; l.inflected && l.Lemma != d.forms[i].spelling {
				inflected[r.lemma] = true
			}
		}
	}
	return len(inflected) >= fullTable
}

// countChanges counts how many of the known forms differ from their lemma in each way, such as a noun's -y to -ies. It
// returns nil if too few lemmas have known forms for the counts to mean much.
func (d *dictionary) countChanges() map[ending]int {
	if !d.hasFullTable() {
		return nil
	}
	changes := map[ending]int{}
	for _, f := range d.forms {
		for _, r := range f.readings {
			if l := &d.lemmas[r.lemma]; l.inflected && l.Lemma != f.spelling {
				changes[endingOf(word.Fold(f.spelling), &lemma{Entry: word.Entry{Lemma: word.Fold(l.Lemma), POS: l.POS}})]++
			}
		}
	}
	return changes
}

// A joiner enters learned lexemes in the dictionary.
type joiner struct {
	*dictionary
	free    []bool
	changes map[ending]int
}

// join enters one learned lexeme. If it includes forms of known entries, each free form goes to the likeliest of those
// entries: blogs goes to the listed blog. The free forms that fit none of them become a lexeme of their own.
func (j joiner) join(found lexeme) {
	var given []int32
	members := found.forms
	if f, known := j.bySpelling[found.name]; known && !slices.Contains(members, f) {
		members = append(slices.Clip(members), f)
	}
	for _, f := range members {
		for _, r := range j.forms[f].readings {
			if (int(f) >= len(j.free) || !j.free[f]) && j.lemmas[r.lemma].listed && !slices.Contains(given, r.lemma) {
				given = append(given, r.lemma)
			}
		}
	}
	var rest []int32
	for _, f := range found.forms {
		if !j.free[f] {
			continue
		}
		if l := j.likeliest(given, j.forms[f].spelling); l >= 0 {
			j.moveForm(f, []reading{{lemma: l}})
		} else {
			rest = append(rest, f)
		}
	}
	if rest == nil {
		return
	}
	named := rest[max(0, slices.IndexFunc(rest, func(f int32) bool { return j.forms[f].spelling == found.name }))]
	own := j.forms[named].readings[0].lemma
	if _, taken := j.bySpelling[found.name]; !taken { // a dictionary's lemma that the text lacks
		j.lemmas[own].Lemma, j.lemmas[own].learned = found.name, true
		j.reading(j.knownForm(found.name), own)
	}
	for _, f := range rest {
		if f != named {
			j.moveForm(f, []reading{{lemma: own}})
		}
	}
}

// likeliest picks the lemma that a spelling is most likely a form of, or returns -1. It goes by how many known forms
// differ from their lemma in the same way: many nouns turn -y into -ies. With a full form table, a lemma that has its
// forms already accepts a new one only by a regular change.
func (j joiner) likeliest(lemmas []int32, spelling string) int32 {
	best, bestSupport, bestShared := int32(-1), 0, 0
	for _, l := range lemmas {
		e := endingOf(word.Fold(spelling), &lemma{Entry: word.Entry{Lemma: word.Fold(j.lemmas[l].Lemma), POS: j.lemmas[l].POS}})
		support, shared := j.changes[e], len(spelling)-len(e.added)-len(e.dropped)
		if j.changes != nil && support < regularLemmas && j.lemmas[l].inflected {
			continue
		}
		if best < 0 || cmp.Or(cmp.Compare(support, bestSupport), cmp.Compare(shared, bestShared)) > 0 {
			best, bestSupport, bestShared = l, support, shared
		}
	}
	return best
}

// moveForm makes a free form a form of other lemmas. The lemma that it had to itself stops being an entry.
func (d *dictionary) moveForm(f int32, readings []reading) {
	old := &d.lemmas[d.forms[f].readings[0].lemma]
	d.forms[f].count += old.stated
	old.listed, old.stated, d.forms[f].readings = false, 0, nil
	for _, r := range readings {
		d.reading(f, r.lemma).learned, d.lemmas[r.lemma].learned = true, true
	}
}
