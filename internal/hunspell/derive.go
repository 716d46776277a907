package hunspell

import (
	"cmp"
	"iter"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// derivation returns the ds: fields of an entry and its suffixes, up to the first inflection. opaque says that the word
// has further derivational affixes, which we cannot make part of its lemma.
func (d *Dictionary) derivation(a analysis) (derivation string, opaque bool) {
	m := &d.morphologies[a.entry.morphology]
	derivation, opaque = m.derivation, m.opaque
	inflected := d.inflectsEntry(a)
	for _, suffix := range [...]*affix{a.inner, a.outer} {
		if suffix == nil {
			break
		}
		m = &d.morphologies[suffix.morphology]
		if opaque = opaque || m.opaque || inflected && m.derivation != ""; !inflected {
			derivation, inflected = derivation+m.derivation, m.inflected
		}
	}
	return derivation, opaque
}

// inflectsEntry reports whether the entry is an inflected form, and not just the stem of a derivative.
func (d *Dictionary) inflectsEntry(a analysis) bool {
	return d.morphologies[a.entry.morphology].inflected && (a.inner == nil || d.morphologies[a.inner.morphology].derivation == "")
}

// derivative finds the lemma of a form that has a derivational suffix. If a dictionary analyses drinkables as drink, a
// derivational -able and an inflectional -s, the lemma is drinkable and not drink. It returns the uninflected word that
// has the same ds: fields on the same lemma, or "" if there is none. a is the analysis of form, and derivation holds
// those fields.
func (d *Dictionary) derivative(a analysis, form, derivation string) string {
	// Usually the derivative is a step on the way from the stem to the form, and the form starts with it.
	passed := ""
	for _, step := range [...]analysis{{entry: a.entry}, {entry: a.entry, inner: a.inner}, {a.entry, nil, a.inner, a.outer}} {
		if derivative, is := d.citationForm(step, derivation); is {
			passed = derivative
			break
		}
	}
	if passed != "" && strings.HasPrefix(form, passed) {
		return passed
	}
	// Otherwise we must generate it. That happens if a later suffix has changed the derivative's last letters, if one
	// suffix both derives and inflects, or if the entry is an irregular stem of the lemma.
	if derivative := cmp.Or(nearest(form, d.derivatives(a.entry, derivation)), passed); derivative != "" {
		return derivative
	}
	for e := range d.entriesOf(d.lemma(a.entry)) {
		if derivative := nearest(form, d.derivatives(e, derivation)); derivative != "" {
			return derivative
		}
	}
	return ""
}

// nearest returns the shortest of the candidates that start most like form: hámoz, not hámozik, for hámozd.
func nearest(form string, candidates iter.Seq[string]) (best string) {
	longest := -1
	for candidate := range candidates {
		if n := len(word.CommonPrefix(form, candidate)); n > longest || n == longest && len(candidate) < len(best) {
			best, longest = candidate, n
		}
	}
	return best
}

// derivatives yields the uninflected words that have the given ds: fields, and are made of an entry and up to two
// suffixes. The entry may have the first of the fields itself. The rest are divided between the two suffixes in every
// possible way.
func (d *Dictionary) derivatives(e *entry, derivation string) iter.Seq[string] {
	return func(yield func(string) bool) {
		offer := func(a analysis) bool {
			form, is := d.citationForm(a, derivation)
			return !is || yield(form)
		}
		missing, begun := strings.CutPrefix(derivation, d.morphologies[e.morphology].derivation)
		if !begun || !offer(analysis{entry: e}) {
			return
		}
		suffixes := d.generator().byDerivation
		for cut := len(missing); cut > 0; cut = strings.LastIndexByte(missing[:cut-1], ' ') + 1 {
			outers := suffixes[missing[cut:]]
			if cut == len(missing) {
				outers = []*affix{nil}
			}
			for _, inner := range suffixes[missing[:cut]] {
				if !d.flags(e).has(inner.flag) || !d.conditions[inner.condition].matches(back, d.stem(e)) {
					continue
				}
				for _, outer := range outers {
					if !offer(analysis{e, nil, inner, outer}) {
						return
					}
				}
			}
		}
	}
}

// citationForm returns the spelling of an analysis if it could be the lemma that we seek. For that it must be a
// permitted, standard word with exactly the given ds: fields and no inflection.
func (d *Dictionary) citationForm(a analysis, derivation string) (form string, is bool) {
	rest, is := strings.CutPrefix(derivation, d.morphologies[a.entry.morphology].derivation)
	if !is || d.inflectsEntry(a) || d.flags(a.entry).is(forbidden|substandard|onlyInCapitals) {
		return "", false
	}
	for _, suffix := range [...]*affix{a.inner, a.outer} {
		if suffix == nil {
			break
		}
		m := &d.morphologies[suffix.morphology]
		if rest, is = strings.CutPrefix(rest, m.derivation); !is || m.inflected || d.continuation(suffix).is(substandard) {
			return "", false
		}
	}
	if rest != "" || !d.permits(a) {
		return "", false
	}
	return d.spell(a)
}
