package en

import (
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// Entries returns the lemmas that are single words, once for each part of
// speech. One that is also written in small letters loses its capital (Smith, smith).
func (db *database) Entries() []word.Entry {
	var entries []word.Entry
	at := map[word.Entry]int{}
	for _, s := range db.Synsets {
		for _, lemma := range s.Lemmas {
			if lemma == "" || strings.ContainsFunc(lemma, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '\'' }) {
				continue
			}
			if strings.HasSuffix(lemma, "'s") { // a possessive that stands for a phrase: men's, for men's room
				continue
			}
			key := word.Entry{Lemma: word.Fold(lemma), POS: s.POS}
			if i, seen := at[key]; !seen {
				at[key] = len(entries)
				entries = append(entries, word.Entry{Lemma: lemma, POS: s.POS})
			} else if lemma == key.Lemma {
				entries[i] = key
			}
		}
	}
	return entries
}

// Forms returns the inflected forms of an entry, the lemma first. The database
// lists only the irregular ones, and leaves the rest to the endings of morphy(7).
func (db *database) Forms(e word.Entry) []string {
	forms := []string{e.Lemma}
	irregular := db.irregular[word.Entry{Lemma: word.Fold(e.Lemma), POS: e.POS}]
	for _, form := range irregular {
		if !strings.Contains(form, " ") {
			forms = append(forms, form)
		}
	}
	if capitals := strings.ToUpper(e.Lemma); e.POS == word.Noun && len(capitals) > 1 && !endsIn(capitals, "S") && db.writes(e, capitals) {
		forms = append(forms, capitals+"s")
	}
	// Letters and abbreviations get no plural. Without their capitals, those plurals would be the words is, as, bed and us.
	if len(e.Lemma) < 3 && e.POS != word.Verb || strings.ToUpper(e.Lemma) == e.Lemma {
		return forms
	}
	lacks := func(endings ...string) bool {
		return !slices.ContainsFunc(irregular, func(form string) bool { return endsIn(form, endings...) })
	}
	switch e.POS {
	case word.Noun:
		if singular, ok := strings.CutSuffix(e.Lemma, "s"); ok && len(singular) > 3 && !endsIn(singular, "s", "u", "i", "a", "o") {
			break // already looks like a plural: news, organs
		}
		forms = append(forms, sForm(e.Lemma))
		if stem, ok := strings.CutSuffix(e.Lemma, "man"); ok {
			forms = append(forms, stem+"men")
		}
	case word.Verb:
		if endsIn(e.Lemma, "o") && !endsInVowelAnd(e.Lemma, "o") {
			forms = append(forms, e.Lemma+"es")
		} else if lacks("s") {
			forms = append(forms, sForm(e.Lemma))
		}
		// An irregular form that does not end in -s means that the verb has no regular past: seed and singed are not forms of
		// see and sing. There are two exceptions. One is where only British spelling doubles the consonant (modelled,
		// modeled). The other is where the irregular form merely has -t for -ed (burnt, burned; addrest, addressed).
		past := beforeVowel(e.Lemma, "ed")
		doubles := syllables(e.Lemma) > 1 && endsIn(e.Lemma, "l", "s", "p") && slices.Contains(irregular, e.Lemma+e.Lemma[len(e.Lemma)-1:]+"ed")
		inT := slices.Contains(irregular, e.Lemma+"t") || endsIn(e.Lemma, "ll", "ss") && slices.Contains(irregular, e.Lemma[:len(e.Lemma)-1]+"t")
		if (doubles || inT) && !slices.Contains(irregular, past) ||
			!slices.ContainsFunc(irregular, func(form string) bool { return !endsIn(form, "s") }) {
			forms = append(forms, past)
		}
		if doubles || lacks("ing") {
			forms = append(forms, beforeVowel(e.Lemma, "ing"))
		}
	case word.Adjective:
		if len(irregular) == 0 && syllables(e.Lemma) == 1 && !word.HasCapital(e.Lemma) && !endsIn(e.Lemma, "ed") {
			forms = append(forms, beforeVowel(e.Lemma, "er"), beforeVowel(e.Lemma, "est"))
		}
	}
	return forms
}

// writes reports whether one of an entry's senses spells it in a given way.
func (db *database) writes(e word.Entry, spelling string) bool {
	return slices.ContainsFunc(db.Senses[word.Entry{Lemma: word.Fold(e.Lemma), POS: e.POS}], func(s sense) bool {
		return slices.Contains(s.Lemmas, spelling)
	})
}

const vowels = "aeiouy"

func endsIn(s string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(s, ending) })
}

func endsInVowelAnd(s, last string) bool {
	stem, ok := strings.CutSuffix(s, last)
	return ok && stem != "" && strings.Contains(vowels, stem[len(stem)-1:])
}

// sForm adds the ending -s as English spells it: cats, boxes, flies.
func sForm(lemma string) string {
	switch {
	case endsIn(lemma, "s", "x", "z", "ch", "sh"):
		return lemma + "es"
	case endsIn(lemma, "y") && !endsInVowelAnd(lemma, "y"):
		return lemma[:len(lemma)-1] + "ies"
	}
	return lemma + "s"
}

// beforeVowel adds an ending that starts with a vowel, as English spells it: baked, tried, seeing. It doubles no
// consonant, since WordNet lists such forms as irregular.
func beforeVowel(lemma, ending string) string {
	keepsE := ending == "ing" && (len(lemma) < 3 || endsIn(lemma, "ee", "oe", "ye"))
	switch {
	case endsIn(lemma, "e") && !keepsE:
		return lemma[:len(lemma)-1] + ending
	case endsIn(lemma, "y") && !endsInVowelAnd(lemma, "y") && ending != "ing":
		return lemma[:len(lemma)-1] + "i" + ending
	}
	return lemma + ending
}

func syllables(lemma string) int {
	return len(strings.FieldsFunc(strings.TrimSuffix(lemma, "e"), func(r rune) bool { return !strings.ContainsRune(vowels, r) }))
}
