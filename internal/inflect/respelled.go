package inflect

import (
	"maps"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// respelledTwins finds the words that a form table lists in two spellings, which we call twins. For each lemma with a
// letter that may be typed as two, it returns the lemmas that have those two letters and are otherwise the same:
// hässlich for häßlich. A mere difference of accents makes no twins, since French pêcher is not pécher.
func (d *dictionary) respelledTwins(o table.Orthography) map[int32][]int32 {
	typed := maps.Clone(o.Typed)
	maps.DeleteFunc(typed, func(_, other string) bool { return len([]rune(other)) < 2 })
	if len(typed) == 0 {
		return nil
	}
	plain := table.New(table.Parts{Settings: table.Settings{Orthography: table.Orthography{Typed: typed}}}).Plain
	byPlain := map[string][]int32{}
	for i, l := range d.lemmas {
		if other := plain(l.Lemma); l.complete && other != l.Lemma {
			byPlain[other] = append(byPlain[other], int32(i))
		}
	}
	twins := map[int32][]int32{}
	for other, lemmas := range byPlain {
		for _, i := range lemmas {
			for _, twin := range slices.Concat(d.byLemma[other], lemmas) {
				if d.isPlainerTwin(twin, i) {
					twins[i] = append(twins[i], twin)
				}
			}
		}
	}
	return twins
}

// isPlainerTwin takes two lemmas with the same plain spelling, and reports whether the first is the same word as the
// second with more of its letters typed as two. A name is no twin. Neither is a lemma that the table does not list among
// its own forms: a stray row that gives Russe as a form of Russ does not make Russ a spelling of Ruß.
func (d *dictionary) isPlainerTwin(twin, of int32) bool {
	hasLemmaCell := func(l int32) bool {
		f, found := d.bySpelling[d.lemmas[l].Lemma]
		return found && slices.ContainsFunc(d.forms[f].readings, func(r reading) bool { return r.lemma == l && r.cells != 0 })
	}
	t, l := d.lemmas[twin], d.lemmas[of]
	return utf8.RuneCountInString(t.Lemma) > utf8.RuneCountInString(l.Lemma) && t.complete && t.Agrees(l.Entry) &&
		!d.isName(twin) && !d.isName(of) && (hasLemmaCell(twin) || !hasLemmaCell(of))
}

// respelledLemmas decides which of two twins stays. It maps the one that goes to the one that takes its place.
//
// A dictionary does not list every way to type a word, so where it has the plainer spelling too, that is mostly today's,
// and the other an older one: Bewusstsein and Bewußtsein. A corpus with old books may well have more of the older one.
// So the plainer spelling stays, unless it is very rare and the two have no form in common. Spaß and Spass have none,
// while Kuß has the plural Küsse, which shows that its ß only ever stood for ss.
func (d *dictionary) respelledLemmas(o table.Orthography) map[int32]int32 {
	const veryRare = 20 // times as rare
	twins, replaced := d.respelledTwins(o), map[int32]int32{}
	if len(twins) == 0 {
		return nil
	}
	for _, f := range d.forms {
		for _, r := range f.readings {
			for _, twin := range twins[r.lemma] {
				if f.isFormOf(twin) {
					replaced[r.lemma] = twin
				}
			}
		}
	}
	count := func(l int32) float64 { return d.forms[d.bySpelling[d.lemmas[l].Lemma]].count }
	for _, l := range slices.Sorted(maps.Keys(twins)) {
		for _, twin := range twins[l] {
			if _, gone := replaced[l]; !gone && count(l) > veryRare*count(twin) {
				replaced[twin] = l
			} else if !gone {
				replaced[l] = twin
			}
		}
	}
	return replaced
}

func (f form) isFormOf(lemma int32) bool {
	return slices.ContainsFunc(f.readings, func(r reading) bool { return r.lemma == lemma })
}

// dropRespelledLemmas removes one of each two twins. Its spellings are left without a known lemma, and mergeVariants
// then counts them towards those of the twin that stays. That does not work for a spelling that another word has too, so
// we make such a spelling a form of the twin here: Schloß must be read as Schloss, and not only as a form of schließen.
func (d *dictionary) dropRespelledLemmas(o table.Orthography) {
	replaced := d.respelledLemmas(o)
	isDropped := func(r reading) bool { _, found := replaced[r.lemma]; return found }
	for l := range replaced {
		d.lemmas[l].listed, d.lemmas[l].complete, d.lemmas[l].inflected = false, false, false
	}
	for i := range d.forms {
		f := &d.forms[i]
		if !slices.ContainsFunc(f.readings, isDropped) {
			continue
		}
		old := f.readings
		if f.readings = slices.DeleteFunc(slices.Clone(old), isDropped); len(f.readings) == 0 {
			f.readings = []reading{{lemma: int32(len(d.lemmas))}}
			d.lemmas = append(d.lemmas, lemma{Entry: word.Entry{Lemma: f.spelling}})
			continue
		}
		for _, r := range old {
			if twin, found := replaced[r.lemma]; found && d.lemmas[twin].complete && !f.isFormOf(twin) {
				r.lemma = twin
				f.readings = append(f.readings, r)
			}
		}
	}
}
