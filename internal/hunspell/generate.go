package hunspell

import (
	"iter"
	"slices"
)

// A generator holds the indexes that lead from a lemma to its forms.
type generator struct {
	// allomorphs finds the entries that name their lemma in an st: field, as "mice st:mouse" does, by that lemma.
	allomorphs map[string][]*entry
	// prefixes and suffixes hold, by class, the affixes that make a form of the same lemma and not a new word.
	prefixes, suffixes map[flag][]*affix
	// byDerivation holds the suffixes that derive and do not inflect, by their ds: fields.
	byDerivation map[string][]*affix
}

func (t *tables) newGenerator() *generator {
	g := &generator{map[string][]*entry{}, t.byClass(t.prefixes), t.byClass(t.suffixes), map[string][]*affix{}}
	for i := range t.entries {
		if e := &t.entries[i]; t.morphologies[e.morphology].stem != "" {
			g.allomorphs[t.lemma(e)] = append(g.allomorphs[t.lemma(e)], e)
		}
	}
	for i := range t.suffixes {
		if m := t.morphologies[t.suffixes[i].morphology]; m.derivation != "" && !m.inflected {
			g.byDerivation[m.derivation] = append(g.byDerivation[m.derivation], &t.suffixes[i])
		}
	}
	return g
}

func (t *tables) byClass(affixes []affix) map[flag][]*affix {
	classes := map[flag][]*affix{}
	for i := range affixes {
		if a := &affixes[i]; !t.morphologies[a.morphology].derives() {
			classes[a.flag] = append(classes[a.flag], a)
		}
	}
	// Short affixes tend to be the common ones. They go first, so that their forms are not the ones that a limit cuts
	// off.
	for _, class := range classes {
		slices.SortStableFunc(class, func(a, b *affix) int { return len(a.add) - len(b.add) })
	}
	return classes
}

// entriesOf yields the usable entries whose stem is lemma, and then those whose st: field is.
func (d *Dictionary) entriesOf(lemma string) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		offer := func(e *entry) bool { return d.flags(e).is(forbidden|onlyInCompound|onlyInCapitals) || yield(e) }
		homonyms := d.homonyms(lemma)
		for i := range homonyms {
			if !offer(&homonyms[i]) {
				return
			}
		}
		for _, e := range d.generator().allomorphs[lemma] {
			if !offer(e) {
				return
			}
		}
	}
}

// Lemmas yields, in the order of their bytes, the distinct lemmas that are
// words in their own right. An entry that needs an affix counts only if it has
// an st: field, or if an affix leaves it as it is, as with most French words.
func (d *Dictionary) Lemmas() iter.Seq[string] {
	return func(yield func(string) bool) {
		lemmas := make([]string, 0, len(d.entries))
		for i := range d.entries {
			e := &d.entries[i]
			if d.flags(e).is(forbidden|onlyInCompound|onlyInCapitals) || d.flags(&d.homonyms(d.stem(e))[0]).is(forbidden) {
				continue
			}
			if !d.flags(e).is(needAffix) || d.morphologies[e.morphology].stem != "" || d.standsAlone(e) {
				lemmas = append(lemmas, d.reading(analysis{entry: e}).Lemma)
			}
		}
		slices.Sort(lemmas)
		slices.Values(slices.Compact(lemmas))(yield)
	}
}

// standsAlone reports whether the stem of an entry is among its forms.
func (d *Dictionary) standsAlone(e *entry) bool {
	var room [16]analysis
	found, _ := d.analyse(room[:0], d.stem(e))
	return slices.ContainsFunc(found, func(a analysis) bool { return a.entry == e })
}

// Forms returns up to limit distinct forms of a lemma, those with the fewest affixes first. They are made from the
// entries that have the lemma as their stem or in their st: field. A form is returned only if Readings leads from it
// back to the lemma.
func (d *Dictionary) Forms(lemma string, limit int) []string {
	if limit <= 0 {
		return nil
	}
	var forms []string
	tried := map[string]bool{}
	isOfLemma := func(r Reading) bool { return r.Lemma == lemma }
	for affixes := range 4 {
		for e := range d.entriesOf(d.mirror(d.inward(lemma))) {
			for a := range d.paradigm(e, affixes) {
				form, fits := d.spell(a)
				if !fits || tried[form] {
					continue
				}
				tried[form] = true
				if form = d.outward(form); slices.ContainsFunc(d.Readings(form), isOfLemma) {
					if forms = append(forms, form); len(forms) == limit {
						return forms
					}
				}
			}
		}
	}
	return forms
}

// paradigm yields the analyses of an entry that have exactly the given number of affixes, and that its flags permit.
func (d *Dictionary) paradigm(e *entry, affixes int) iter.Seq[analysis] {
	return func(yield func(analysis) bool) {
		g, classes := d.generator(), d.flags(e).classes
		for a := range d.suffixed(e, classes, affixes) {
			if d.permits(a) && !yield(a) {
				return
			}
		}
		// A prefix's continuation classes may allow suffixes that the entry does not, and a suffix's may allow prefixes.
		suffixClasses := classes
		for prefix := range members(g.prefixes, classes) {
			suffixClasses = union(suffixClasses, d.continuation(prefix).classes)
		}
		for a := range d.suffixed(e, suffixClasses, affixes-1) {
			prefixClasses := classes
			for _, suffix := range [...]*affix{a.inner, a.outer} {
				if suffix != nil {
					prefixClasses = union(prefixClasses, d.continuation(suffix).classes)
				}
			}
			for a.prefix = range members(g.prefixes, prefixClasses) {
				if d.permits(a) && !yield(a) {
					return
				}
			}
		}
	}
}

// suffixed yields the analyses of an entry with count suffixes that fit its letters. The first suffix is from one of the
// given classes.
func (d *Dictionary) suffixed(e *entry, classes []flag, count int) iter.Seq[analysis] {
	return func(yield func(analysis) bool) {
		if count == 0 {
			yield(analysis{entry: e})
		}
		if count != 1 && count != 2 {
			return
		}
		suffixes := d.generator().suffixes
		for inner := range members(suffixes, classes) {
			form, fits := d.attach(back, inner, d.stem(e))
			if fits && count == 1 && !yield(analysis{entry: e, inner: inner}) {
				return
			}
			if !fits || count == 1 {
				continue
			}
			for outer := range members(suffixes, d.continuation(inner).classes) {
				if _, fits := d.attach(back, outer, form); fits && !yield(analysis{e, nil, inner, outer}) {
					return
				}
			}
		}
	}
}

func members(byClass map[flag][]*affix, classes []flag) iter.Seq[*affix] {
	return func(yield func(*affix) bool) {
		for _, class := range classes {
			for _, a := range byClass[class] {
				if !yield(a) {
					return
				}
			}
		}
	}
}

func union(a, b []flag) []flag {
	if len(b) == 0 {
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// spell returns the form that an analysis stands for, if its affixes fit.
func (t *tables) spell(a analysis) (form string, fits bool) {
	if form, fits = t.attach(back, a.inner, t.stem(a.entry)); fits {
		form, fits = t.attach(back, a.outer, form)
	}
	if fits {
		form, fits = t.attach(front, a.prefix, form)
	}
	return form, fits
}
