package inflect

import (
	"slices"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/word"
)

// addTagged enters the lemmas and forms of a tagged text, and returns the lemmas that each of text.Tagged counts
// towards. A token that fits several known lemmas is divided evenly among them, and one that fits none makes a new
// lemma.
func (d *dictionary) addTagged(text *corpus.Text, open bool) (readings [][]corpus.Share) {
	for rest := text.Tagged; len(rest) > 0; {
		key, n := word.CapitalsKey(rest[0].Headword()), 1
		for n < len(rest) && word.CapitalsKey(rest[n].Headword()) == key {
			n++
		}
		for _, token := range rest[:n] {
			lemmas := d.lemmasOf(token)
			if lemmas == nil {
				entry, count := describeLemma(token, rest[:n])
				lemmas = []int32{d.addLemma(entry, open && count >= text.MinCount)}
				d.reading(d.knownForm(entry.Lemma), lemmas[0])
			}
			var shares []corpus.Share
			for _, l := range lemmas {
				share := 1 / float64(len(lemmas))
				r := d.reading(d.knownForm(word.CasedLike(token.Form, d.lemmas[l].Lemma)), l)
				if r.tagged, r.likely = r.tagged+float64(float64(token.Count)*share), false; token.Lemma != "" && !d.lemmas[l].complete {
					r.cells = d.cells.with(r.cells, token.Cell)
				}
				d.lemmas[l].inflected = d.lemmas[l].inflected || token.Lemma != ""
				shares = append(shares, corpus.Share{Lemma: l, Share: share})
			}
			readings = append(readings, shares)
		}
		rest = rest[n:]
	}
	return readings
}

// lemmasOf returns the known lemmas that a tagged token can belong to. Taggers often get the gender wrong, so we use it
// only to choose among lemmas that fit in every other way.
func (d *dictionary) lemmasOf(token corpus.Tagged) (found []int32) {
	agrees := func(l int32) bool { return d.lemmas[l].Agrees(word.Entry{POS: token.POS}) }
	for _, l := range d.byLemma[token.Lemma] {
		if agrees(l) {
			found = append(found, l)
		}
	}
	if found == nil {
		for _, f := range d.cased[word.CapitalsKey(token.Headword())] {
			spelling := d.forms[f].spelling
			for _, r := range d.forms[f].readings {
				l := &d.lemmas[r.lemma]
				sameLemma := l.Lemma == spelling && l.listed && !l.inflected
				if agrees(r.lemma) && word.Fold(spelling) == word.Fold(token.Headword()) && (token.Lemma == "" || sameLemma) {
					found = append(found, r.lemma)
				}
			}
		}
	}
	gendered := slices.DeleteFunc(slices.Clone(found), func(l int32) bool { return !d.lemmas[l].Agrees(word.Entry{Gender: token.Gender}) })
	if len(gendered) > 0 {
		return gendered
	}
	return found
}

// describeLemma returns the entry for a token that fits no known lemma, and how often that entry occurs. group holds the
// tokens with the same headword, letter case aside. The entry gets the gender that the tagger gave it most often.
func describeLemma(token corpus.Tagged, group []corpus.Tagged) (entry word.Entry, count int64) {
	entry = word.Entry{Lemma: token.Headword(), POS: token.POS}
	var byGender [8]int64
	for _, other := range group {
		if other.POS == token.POS && (other.Headword() == entry.Lemma || other.Lemma == "") {
			count += other.Count
			if other.Gender != 0 {
				byGender[other.Gender] += other.Count
			}
		}
	}
	entry.Gender = word.Gender(slices.Index(byGender[:], slices.Max(byGender[:])))
	return entry, count
}
