package rule

import (
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// Factors on the odds of a match in an unexpected letter case.
const (
	fromName  = 0.3  // Pasteur, pasteurize
	wrongCase = 0.03 // turn, Turner; US, used; in German, a noun in small letters
)

func caseHabits(words *word.Vocabulary) (cased, capitalNouns bool) {
	var capitals, small, nouns, smallNouns int
	for _, e := range words.Entries() {
		capital := word.Capitalised(e.Lemma)
		if capital {
			capitals++
		}
		if strings.ContainsFunc(e.Lemma, unicode.IsLower) {
			small++
		}
		if e.POS == word.Noun {
			if nouns++; !capital {
				smallNouns++
			}
		}
	}
	return 50*capitals > words.Len() && small > 0, 10*smallNouns < nouns
}

// caseFactor is 0 if the rule cannot join the two entries, and otherwise says
// how well their letter case suits it. A base without a lemma stands for any.
func (s *searcher) caseFactor(c Candidate, base, derived word.Entry) float32 {
	r := &s.analyser.Rules()[c.Rule]
	if !c.Fits(base, derived) {
		return 0
	}
	if c.AnyWords() {
		// Such rules, as discovery writes them, know nothing of the language's capitals.
		return 1
	}
	if s.cased && (r.CapitalNouns || s.capitalNouns) {
		for _, b := range readings(base) {
			if slices.ContainsFunc(readings(derived), func(d word.Entry) bool { return c.Fits(b, d) && !sameWord(b, d) }) {
				return 1
			}
		}
		return wrongCase
	}
	switch _, rest := cutFirst(base.Lemma); {
	case sameWord(base, derived):
		return 0
	case base.POS == word.Untagged && derived.POS != word.Untagged && word.Capitalised(base.Lemma) && !word.HasCapital(derived.Lemma):
		// A name that only the text has cannot be the base of a listed common word: hammer is not from Hamm.
		return 0
	case !s.cased || base.Lemma == "" || word.HasCapital(base.Lemma) == word.HasCapital(derived.Lemma):
		return 1
	case word.HasCapital(derived.Lemma), word.HasCapital(rest), len(rest) < 2:
		return wrongCase
	}
	return fromName
}

// sameWord keeps conversion from joining entries that may not differ in class.
func sameWord(a, b word.Entry) bool {
	return (a.POS == b.POS || a.POS == word.Untagged || b.POS == word.Untagged) && strings.EqualFold(a.Lemma, b.Lemma)
}

// readings returns what an entry can be in a language that capitalises nouns.
func readings(e word.Entry) []word.Entry {
	switch {
	case e.POS != word.Untagged || e.Lemma == "":
		return []word.Entry{e}
	case word.Capitalised(e.Lemma):
		return []word.Entry{{Lemma: e.Lemma, POS: word.Noun, Gender: e.Gender}}
	}
	return []word.Entry{
		{Lemma: e.Lemma, POS: word.Verb}, {Lemma: e.Lemma, POS: word.Adjective},
		{Lemma: e.Lemma, POS: word.Adverb}, {Lemma: e.Lemma, POS: word.Other},
	}
}
