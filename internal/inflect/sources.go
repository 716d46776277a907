package inflect

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// HunspellLemmas returns a Hunspell dictionary as evidence. A word that it marks as derived is its own lemma.
func HunspellLemmas(d *hunspell.Dictionary) *Dictionary {
	return &Dictionary{Annotated: d.Annotated(), Lemmas: func(spelling string) (lemmas []string) {
		for _, r := range d.Readings(spelling) {
			if r.Derived && !strings.HasSuffix(r.Prefix, "'") { // l'homme is no new word
				r.Lemma = spelling
			}
			lemmas = append(lemmas, word.Normalize(r.Lemma))
		}
		return lemmas
	}}
}

// WithHunspell returns a copy of a word table that asks a Hunspell dictionary about the words that the table lacks. If
// the dictionary is nil, it returns the table itself.
func WithHunspell(t *table.Table, d *hunspell.Dictionary) *table.Table {
	if d == nil {
		return t
	}
	asking, lemmas := *t, HunspellLemmas(d).Lemmas
	asking.Dictionary = func(spelling string) []string {
		found := lemmas(spelling)
		for i, lemma := range found {
			found[i] = word.Unpointed(lemma)
		}
		return found
	}
	return &asking
}

// ruleReadings turns the inflection rules into a Dictionary for a list of spellings. A word that has forms of its own
// counts as a lemma too: worker does, if there is workers. Where a rule could be inflection or derivation, we want a
// second form of the same class: taller is a form of tall if there is also tallest.
func ruleReadings(inflector *rule.Inflector, words *word.Vocabulary, spellings []string) *Dictionary {
	bases, formsOf := make([][]rule.Inflected, len(spellings)), map[rule.Inflected]int{}
	for i, spelling := range spellings {
		bases[i] = slices.Compact(inflector.Bases(spelling))
		for _, found := range bases[i] {
			formsOf[rule.Inflected{Base: found.Base, Class: found.Class}]++
		}
	}
	lemmas := make(map[string][]string, len(spellings))
	add := func(spelling, lemma string) {
		if !slices.Contains(lemmas[spelling], lemma) {
			lemmas[spelling] = append(lemmas[spelling], lemma)
		}
	}
	for i, spelling := range spellings {
		for _, found := range bases[i] {
			if lemma := words.Lemma(found.Base); !found.Contested || formsOf[rule.Inflected{Base: found.Base, Class: found.Class}] > 1 {
				add(spelling, lemma)
				add(lemma, lemma)
			}
		}
	}
	return &Dictionary{Lemmas: func(spelling string) []string { return lemmas[spelling] }}
}

// either asks the second dictionary about the words that the first lacks. Each may be nil.
func either(first, second *Dictionary) *Dictionary {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	return &Dictionary{Annotated: first.Annotated, Certain: first.Certain && second.Certain, Lemmas: func(spelling string) []string {
		if lemmas := first.Lemmas(spelling); lemmas != nil {
			return lemmas
		}
		return second.Lemmas(spelling)
	}}
}
