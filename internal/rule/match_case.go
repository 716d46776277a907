package rule

import (
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// Rules ignore letter case, so they also match pairs such as turn and Turner. These factors lower the odds of a match
// whose capitals are unexpected.
const (
	fromName  = 0.3  // Pasteur, pasteurize
	wrongCase = 0.03 // turn, Turner; US, used; in German, a noun in small letters
)

// caseHabits says how a word list uses capitals. cased is true if it has small letters, and more than one entry in 50
// is capitalised. capitalNouns is true if over nine tenths of its nouns are, as in German.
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

// caseFactor returns the factor by which letter case changes the odds of a match. It is 1 if the two entries have the
// capitals that the rule leads us to expect, fromName or wrongCase if not, and 0 if the rule cannot join them at all. A
// base with an empty lemma stands for any base.
func (s *searcher) caseFactor(c Candidate, base, derived word.Entry) float32 {
	r := &s.analyser.Rules()[c.Rule]
	if !c.Fits(base, derived) {
		return 0
	}
	if c.AnyWords() {
		// A rule that takes and makes any class, as discovery's may, tells us nothing about which capitals to expect.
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

// sameWord reports whether two entries could be one word: they are spelled alike, and their tags do not differ. A
// conversion must not link such a pair.
func sameWord(a, b word.Entry) bool {
	return (a.POS == b.POS || a.POS == word.Untagged || b.POS == word.Untagged) && strings.EqualFold(a.Lemma, b.Lemma)
}

// readings returns what an entry can be in a language that capitalises nouns. An untagged word is a noun if it has a
// capital, and can be anything else if it has none.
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
