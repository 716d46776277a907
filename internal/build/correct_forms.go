package build

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// This file moves forms from one entry to another, for the form and apart lines. A built-in language has a thousand such
// words among some 300,000 forms, so it finds a spelling's forms by binary search.

// setForm applies "form LEMMA FORM". If the spelling is some other word's form, those readings move to the lemma. If it
// is no word's form, or has a tag, then the user means the entry that is spelled so, and all that entry's forms move.
// It reports whether the latter happened, since the caller must then link that entry to the lemma.
func (c *corrector) setForm(form word.Entry, lemma word.ID) (isEntry bool) {
	own, folded := c.words.Find(form), word.Fold(form.Lemma)
	spelled := func(f word.Form) bool { return word.Fold(f.Spelling) == folded }
	var moved []word.Form
	if form.POS == word.Untagged || own == nil {
		moved = c.takeSpelled(folded, func(f word.Form) bool { return word.Fold(c.words.Lemma(f.Entry)) != folded })
	}
	if isEntry = moved == nil && own != nil && !slices.Contains(own, lemma); isEntry {
		moved = c.takeForms(0, len(c.forms), func(f word.Form) bool { return slices.Contains(own, f.Entry) })
	}
	ofLemma := func(f word.Form) bool { return f.Entry == lemma }
	if !slices.ContainsFunc(moved, spelled) && !c.hasSpelled(folded, ofLemma) {
		moved = append(moved, word.Form{Spelling: form.Lemma, Share: 1})
	}
	// An entry that has no listed forms is taken to have just its lemma. Once it gets a form, we must list the lemma
	// too.
	if !c.hasSpelled(word.Fold(c.words.Lemma(lemma)), ofLemma) && !slices.ContainsFunc(c.forms, ofLemma) {
		moved = append(moved, word.Form{Spelling: c.words.Lemma(lemma), Share: 1, Frequency: float32(c.words.Frequency(lemma))})
	}
	for _, f := range moved {
		f.Entry = lemma
		start, end := word.FormsSpelled(c.forms, f.Spelling)
		for _, had := range c.takeForms(start, end, ofLemma) {
			f.Share, f.Frequency = min(1, f.Share+had.Share), f.Frequency+had.Frequency
		}
		c.insertForm(f)
		c.overruled.AddedForms = append(c.overruled.AddedForms, f)
	}
	return isEntry
}

// dropForm takes a spelling out of the paradigm of a word that it is kept apart from: after "apart news new", news is no
// form of new.
func (c *corrector) dropForm(form, lemma word.Entry) {
	lexemes, folded := c.words.Find(lemma), word.Fold(form.Lemma)
	isForm := slices.ContainsFunc(c.words.LemmasOf(c.forms, form), func(id word.ID) bool { return slices.Contains(lexemes, id) })
	if isForm && form.POS == word.Untagged && folded != word.Fold(lemma.Lemma) {
		c.takeSpelled(folded, func(f word.Form) bool { return slices.Contains(lexemes, f.Entry) })
	}
}

// spellingsOf returns, in order, the ways in which a word without letter case may be spelled in c.forms: Essen and essen.
func (c *corrector) spellingsOf(folded string) []string {
	if c.cased == nil {
		c.cased = map[string][]string{}
		for _, f := range c.forms {
			c.noteCase(f.Spelling)
		}
	}
	return slices.Sorted(slices.Values(append(slices.Clip(c.cased[folded]), folded)))
}

func (c *corrector) noteCase(spelling string) {
	if folded := word.Fold(spelling); folded != spelling && !slices.Contains(c.cased[folded], spelling) {
		c.cased[folded] = append(c.cased[folded], spelling)
	}
}

// hasSpelled reports whether some form of a word without letter case matches.
func (c *corrector) hasSpelled(folded string, matches func(word.Form) bool) bool {
	return slices.ContainsFunc(c.spellingsOf(folded), func(spelling string) bool {
		start, end := word.FormsSpelled(c.forms, spelling)
		return slices.ContainsFunc(c.forms[start:end], matches)
	})
}

// takeSpelled is takeForms for the forms of one word without letter case.
func (c *corrector) takeSpelled(folded string, matches func(word.Form) bool) (taken []word.Form) {
	for _, spelling := range c.spellingsOf(folded) {
		start, end := word.FormsSpelled(c.forms, spelling)
		taken = append(taken, c.takeForms(start, end, matches)...)
	}
	return taken
}

// takeForms removes the forms from start to end that match, and returns them. It records each as overruled, unless a
// correction had added it.
func (c *corrector) takeForms(start, end int, matches func(word.Form) bool) []word.Form {
	kept := c.forms[start:end]
	taken := extract(&kept, matches)
	c.forms = slices.Delete(c.forms, start+len(kept), end)
	for _, f := range taken {
		if extract(&c.overruled.AddedForms, func(added word.Form) bool { return added == f }) == nil {
			c.overruled.Forms = append(c.overruled.Forms, f)
		}
	}
	return taken
}

func (c *corrector) insertForm(f word.Form) {
	at, _ := slices.BinarySearchFunc(c.forms, f, compareForms)
	c.forms = slices.Insert(c.forms, at, f)
	if c.cased != nil {
		c.noteCase(f.Spelling)
	}
}
