package main

import (
	"context"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lang/en"
	"wordkin.example/wordkin/internal/word"
)

// A silver is a silver standard: labels that a program has put together, for a language with no gold data. It says which
// word forms are kin, as far as a form table and the derivations at hand tell.
type silver struct {
	*gold
	readings map[string][]word.ID // by form: its lemmas
	// regular counts the differences between forms of one family.
	regular map[difference]int
}

func readSilver(ctx context.Context, l language) (*silver, error) {
	forms, err := input.Forms(input.File{Path: inData(l.code + "/forms.tsv.zst")})
	if err != nil {
		return nil, err
	}
	var lemmas []word.Counted
	for i, f := range forms {
		if i == 0 || f.Entry != forms[i-1].Entry {
			lemmas = append(lemmas, word.Counted{Entry: f.Entry})
		}
	}
	links, err := safeRuleLinks(ctx, l.code, word.NewVocabulary(lemmas))
	if err != nil {
		return nil, err
	}
	attested, err := attestedLinks(l)
	if err != nil {
		return nil, err
	}
	links = append(links, attested...)
	for _, lemma := range lemmas {
		links = append(links, [2]string{lemma.Lemma, lemma.Lemma})
	}

	s := &silver{gold: newGold(links), readings: map[string][]word.ID{}}
	for id, lemma := range s.lemmas.Entries() {
		s.readings[lemma.Lemma] = []word.ID{word.ID(id)}
	}
	for _, f := range forms {
		if own := s.readings[f.Entry.Lemma]; isLetters(f.Entry.Lemma) && !slices.Contains(s.readings[f.Form], own[0]) {
			s.readings[f.Form] = append(s.readings[f.Form], own[0])
		}
	}
	s.countDifferences()
	return s, nil
}

// safeRuleLinks fills the gaps of the resources with the built-in rules,
// which seldom match a long base by accident.
func safeRuleLinks(ctx context.Context, language string, lemmas *word.Vocabulary) (pairs [][2]string, err error) {
	set, err := lang.LoadRules(input.File{Path: language})
	if err != nil {
		return nil, err
	}
	_, links, err := set.Link(ctx, lemmas)
	for _, l := range links {
		base, derived := lemmas.Lemma(l.Base), lemmas.Lemma(l.Derived)
		if d := differenceOf(base, derived); d.stem >= 6 || d.stem >= 5 && d.a == "" {
			pairs = append(pairs, [2]string{base, derived})
		}
	}
	return pairs, err
}

func attestedLinks(l language) (pairs [][2]string, err error) {
	var paths []string
	if l.MorphyNet != "" {
		paths = append(paths, l.morphyNetPath())
	}
	for _, path := range l.Silver.Links {
		paths = append(paths, inData(path))
	}
	for _, path := range paths {
		more, err := readPairs(path)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, more...)
	}
	if !l.Silver.WordNet {
		return pairs, nil
	}
	dictionary, err := en.ReadWordNet(*wordNet)
	if err != nil {
		return nil, err
	}
	dictionary.EachPointer(func(base, derived string, antonym bool) {
		if len(base) > len(derived) {
			base, derived = derived, base
		}
		if d := differenceOf(base, derived); d.stem >= 3 && (!antonym || d.prefix && d.a == "") {
			pairs = append(pairs, [2]string{base, derived})
		}
	})
	return pairs, nil
}

// A difference is what two words have beside their longest shared beginning or ending.
type difference struct {
	a, b     string
	prefix   bool
	capitals [2]bool
	stem     int
}

func differenceOf(first, second string) difference {
	a, b := word.Loose(first), word.Loose(second)
	start, end := len(word.CommonPrefix(a, b)), len(word.CommonSuffix(a, b))
	capitals := [2]bool{word.Capitalised(first), word.Capitalised(second)}
	if end > start {
		return difference{a[:len(a)-end], b[:len(b)-end], true, capitals, utf8.RuneCountInString(a[len(a)-end:])}
	}
	return difference{a[start:], b[start:], false, capitals, utf8.RuneCountInString(a[:start])}
}

func (d difference) pattern() difference {
	if d.stem = 0; d.a > d.b {
		d.a, d.b, d.capitals = d.b, d.a, [2]bool{d.capitals[1], d.capitals[0]}
	}
	return d
}

func (s *silver) countDifferences() {
	byFamily := map[int32][]string{}
	for form, lemmas := range s.readings {
		byFamily[s.families[lemmas[0]]] = append(byFamily[s.families[lemmas[0]]], form)
	}
	s.regular = map[difference]int{}
	for _, forms := range byFamily {
		slices.Sort(forms)
		for i, form := range forms {
			for _, next := range forms[i+1 : min(len(forms), i+5)] {
				s.regular[differenceOf(form, next).pattern()]++
			}
		}
	}
	for link := range s.direct {
		s.regular[differenceOf(s.lemmas.Lemma(link[0]), s.lemmas.Lemma(link[1])).pattern()]++
	}
}

// truth labels a pair of forms. They are unrelated unless the silver standard says otherwise. But the standard has gaps,
// so we give no answer if it lacks one of the two and they differ as kin often do, such as by -ing.
func (s *silver) truth(base, derived string) (kin, direct, known bool) {
	for _, b := range s.readings[base] {
		for _, d := range s.readings[derived] {
			kin = kin || s.families[b] == s.families[d]
			if s.lemmas.Lemma(b) == base {
				direct = direct || b == d || s.lemmas.Lemma(d) == derived && s.direct[[2]word.ID{b, d}]
			}
		}
	}
	if s.readings[base] != nil && s.readings[derived] != nil {
		return kin, direct, true
	}
	d := differenceOf(base, derived)
	return false, false, d.stem < 4 || s.regular[d.pattern()] < 40
}
