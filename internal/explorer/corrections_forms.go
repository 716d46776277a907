package explorer

import (
	"slices"
	"strings"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/word"
)

// This file checks the forms that a correction gives a lemma.

// formsIn reads a list of forms such as "kine, kyne". It refuses "kine kyne", because the space could separate two
// forms or be part of one. A form may have a space only if the lemma has one too, or if the lexicon has that form as an
// entry.
func (e *explorer) formsIn(r *request, list string, lemma word.Entry) (forms []word.Entry) {
	for cell := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",;/،؛、，；", r) }) {
		form := word.Parse(word.Normalize(cell))
		if strings.Contains(form.Lemma, " ") && !strings.Contains(lemma.Lemma, " ") && e.index.words.Find(form) == nil {
			r.reject("%q has a space, and %s has none; put a comma between two forms", form.Lemma, lemma.Lemma)
		}
		if form.Lemma != "" && !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	if forms == nil {
		r.reject("b names no form")
	}
	return forms
}

// An ownedForm is a spelling, with the lemmas of the lexemes that it already belongs to.
type ownedForm struct {
	Form   string   `json:"form"`
	Lemmas []string `json:"lemmas"`
}

// owned returns those of the forms that already belong to a word other than lemma. If a user gives houses as a form of
// goose, it reports that houses belongs to house. A form that is only predicted belongs to no word.
func (s *snapshot) owned(lemma word.Entry, forms []word.Entry) (owned []ownedForm) {
	for _, form := range forms {
		spelled := func(f wordkin.Form) bool { return !f.Predicted && word.Fold(f.Form) == word.Fold(form.Lemma) }
		paradigms, _ := s.Forms(form.String()) // an unknown word has none
		var others []string
		for _, p := range paradigms {
			other := word.Parse(p.Lemma)
			if other.Lemma != lemma.Lemma && (spelled(wordkin.Form{Form: other.Lemma}) || slices.ContainsFunc(p.Forms, spelled)) {
				others = append(others, p.Lemma)
			}
		}
		if others != nil {
			owned = append(owned, ownedForm{form.Lemma, others})
		}
	}
	return owned
}
