package hunspell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A Reading is one way to take a spelling back to a lemma.
type Reading struct {
	// Lemma is the dictionary's word, with its own capitals: the st: field if
	// there is one, or else the stem. Where the dictionary marks affixes as
	// derivational (ds:, sp:), it is the derivative that they make.
	Lemma string
	// Prefix and Suffix are the letters that affixes added, both suffixes
	// together. Affixes that are part of Lemma do not count.
	Prefix, Suffix string
	// Derived says that the word has a derivational affix which is not part of Lemma, because we could not build the
	// derivative. Lemma is then its base. That is always so for a derivational prefix (dp:).
	Derived bool
}

// Readings returns each reading of a spelling once, or nil if it is unknown or
// forbidden. Those without affixes come first, for each letter case that is tried.
//
// The spelling must be as [word.Normalize] leaves it. Capitals may stand for
// small letters, as in Hunspell. A spelling in small letters that has no
// reading is also tried capitalised.
func (d *Dictionary) Readings(spelling string) []Reading {
	if spelling == "" || utf8.RuneCountInString(spelling) > word.MaxLength {
		return nil
	}
	var room [16]analysis
	var readings []Reading
	for _, a := range d.analyseAnyCase(room[:0], d.inward(spelling)) {
		if r := d.reading(a); !slices.Contains(readings, r) {
			readings = append(readings, r)
		}
	}
	return readings
}

func (d *Dictionary) reading(a analysis) Reading {
	r := Reading{Lemma: d.lemma(a.entry), Suffix: addedBySuffixes(a.inner, a.outer)}
	derivation, opaque := d.derivation(a)
	r.Derived = opaque
	if derivation != "" {
		form, _ := d.spell(analysis{a.entry, nil, a.inner, a.outer})
		if derivative := d.derivative(a, form, derivation); derivative != "" {
			r.Lemma, r.Suffix = derivative, form[len(word.CommonPrefix(form, derivative)):]
		} else {
			r.Derived = true
		}
	}
	if a.prefix != nil {
		m := &d.morphologies[a.prefix.morphology]
		r.Lemma = m.surfacePrefix + r.Lemma
		r.Prefix = strings.TrimSuffix(addedByPrefix(a.prefix), m.surfacePrefix)
		r.Derived = r.Derived || m.opaque
	}
	if d.mirrored {
		r.Prefix, r.Suffix = r.Suffix, r.Prefix
	}
	return Reading{d.outward(r.Lemma), d.outward(r.Prefix), d.outward(r.Suffix), r.Derived}
}

// addedByPrefix returns the letters that a prefix adds. It leaves out those that the rule strips only to put them back,
// perhaps in another case. A French rule that strips h and adds l'H, to make l'Homme, adds only l'.
func addedByPrefix(a *affix) string {
	if n := len(a.add) - len(a.strip); n >= 0 && strings.EqualFold(a.add[n:], a.strip) {
		return a.add[:n]
	}
	return a.add
}

// addedBySuffixes returns the letters that two suffixes add together. The outer one may strip some of the inner one's,
// and letters that are stripped only to be put back do not count.
func addedBySuffixes(inner, outer *affix) string {
	if inner == nil {
		return ""
	}
	strip, add := inner.strip, inner.add
	if outer != nil {
		if kept := len(add) - len(outer.strip); kept >= 0 {
			add = add[:kept] + outer.add
		} else {
			strip, add = outer.strip[:-kept]+strip, outer.add
		}
	}
	return strings.TrimPrefix(add, strip)
}
