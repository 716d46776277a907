package tree

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file counts the endings that each cell has in the lexicon's regular paradigms.

// A marker is an ending, or else letters that stand before the stem: the ge of gemacht and angemacht.
type marker struct {
	cell     word.Cell
	letters  string
	isEnding bool
}

type endings struct {
	// markers counts the forms that have each, and forms all that fill a cell. The zero cell stands for any.
	markers map[marker]int
	forms   map[word.Cell]int
	// citations are the endings that regular lemmas have, and infinitive is the commonest of verbs.
	citations  map[word.POS][]string
	infinitive string
	// named lists the spellings of each ending that a written rule names: -s and -es.
	named [][]string
}

// stemOf returns the beginning that most of a paradigm's spellings share: matk- for matka, though one form is matce.
// A last vowel that some of them lack belongs to the endings, so cantar has cant-.
func stemOf(paradigm []word.LexemeForm) []rune {
	forms := make([][]rune, len(paradigm))
	for i, form := range paradigm {
		forms[i] = stemLetters(form.Spelling)
	}
	slices.SortFunc(forms, slices.Compare)
	var stem []rune
	for first, last := 0, len(forms)*2/3; last < len(forms); first, last = first+1, last+1 {
		if n := word.SharedLength(forms[first], forms[last]); n > len(stem) {
			stem = forms[first][:n]
		}
	}
	lacksLast := func(form []rune) bool {
		at := len(stem) - 1
		return word.SharedLength(form, stem) == at && (len(form) == at || word.IsVowel(form[at]))
	}
	if len(stem) > 1 && word.IsVowel(stem[len(stem)-1]) && slices.ContainsFunc(forms, lacksLast) {
		return stem[:len(stem)-1]
	}
	return stem
}

// usualForms keeps one spelling for each cell, the one nearest to the lemma: Russian has рождения beside рожденья.
func usualForms(l table.Lexeme) (usual []word.LexemeForm) {
	forms, filled := l.Forms(), map[word.Cell]bool{}
	shared := func(f word.LexemeForm) int { return len(word.CommonPrefix(f.Spelling, l.Lemma)) }
	slices.SortStableFunc(forms, func(a, b word.LexemeForm) int { return shared(b) - shared(a) })
	for _, form := range forms {
		if len(form.Cells) == 0 || form.Cells[0].Features == "" || !filled[form.Cells[0]] {
			usual = append(usual, form)
		}
		for _, cell := range form.Cells {
			filled[cell] = true
		}
	}
	return usual
}

// markersOf divides a form at its paradigm's stem. It reports false if the form has another stem.
func markersOf(spelling string, stem []rune) (before, ending string, regular bool) {
	letters, loose := []rune(word.Fold(spelling)), stemLetters(word.Fold(spelling))
	shared := word.SharedLength(loose, stem)
	if shared >= len(stem)-1 && len(letters) >= len(stem) {
		return "", string(letters[len(stem):]), true
	}
	for at := range shared + 1 {
		for end := at + 2; end <= min(at+3, len(loose)); end++ {
			if word.SharedLength(loose[end:], stem[at:]) == len(stem)-at {
				return string(letters[at:end]), string(letters[end+len(stem)-at:]), true
			}
		}
	}
	return "", "", false
}

// stemGoesOn reports whether a stem was cut too early, at a vowel that changes: all the endings of Dutch keren would
// have its r (ke-ren, ke-ert).
func stemGoesOn(citation string, stem []rune, forms []word.LexemeForm) bool {
	at := strings.IndexFunc(word.Loose(citation), func(letter rune) bool { return !word.IsVowel(letter) })
	if at < 0 {
		return false
	}
	consonant, _ := utf8.DecodeRuneInString(word.Loose(citation)[at:])
	return !slices.ContainsFunc(forms, func(form word.LexemeForm) bool {
		_, ending, regular := markersOf(form.Spelling, stem)
		return regular && !strings.ContainsRune(word.Loose(ending), consonant)
	})
}

func (s *Segmenter) countEndings() *endings {
	const sample, leastShare = 4000, 0.02 // of the lexemes of a class, whose lemmas must end alike to be regular
	type citation struct {
		pos    word.POS
		ending string
	}
	type paradigm struct {
		citation
		stem  []rune
		forms []word.LexemeForm
	}
	var paradigms []paradigm
	citations, lexemes := map[citation]int{}, map[word.POS]int{}
	for id := 0; id < s.words.Len(); id += 1 + s.words.Len()/sample {
		if l, found := s.table.Lexeme(s.words.Entry(word.ID(id))); found && l.Spelling(1) != "" {
			p := paradigm{citation{pos: l.POS}, stemOf(usualForms(l)), nil}
			p.forms = slices.DeleteFunc(l.Forms(), func(f word.LexemeForm) bool { return f.Spelling == l.Lemma })
			_, p.ending, _ = markersOf(l.Lemma, p.stem)
			if lexemes[l.POS]++; !stemGoesOn(p.ending, p.stem, p.forms) {
				paradigms = append(paradigms, p)
				citations[p.citation]++
			}
		}
	}
	e := &endings{markers: map[marker]int{}, forms: map[word.Cell]int{}, citations: map[word.POS][]string{}}
	for _, p := range paradigms {
		if p.pos == word.Verb && citations[p.citation] > citations[citation{p.pos, e.infinitive}] {
			e.infinitive = p.ending
		}
		if float64(citations[p.citation]) >= leastShare*float64(lexemes[p.pos]) {
			e.count(p.forms, p.stem)
			if !slices.Contains(e.citations[p.pos], p.ending) {
				e.citations[p.pos] = append(e.citations[p.pos], p.ending)
			}
		}
	}
	for _, r := range s.graph.Rules {
		if spellings := Spellings(AffixOf(r)); r.Inflection && len(spellings) == 1 {
			e.named = append(e.named, spellings[0])
		}
	}
	return e
}

func (e *endings) count(forms []word.LexemeForm, stem []rune) {
	for _, form := range forms {
		if before, ending, regular := markersOf(form.Spelling, stem); regular {
			for _, cell := range append(form.Cells, word.Cell{}) {
				e.forms[cell]++
				e.markers[marker{cell, before, false}]++
				e.markers[marker{cell, ending, true}]++
			}
		}
	}
}

// share returns how many of a cell's forms have a marker, or 0 if it is rare everywhere. Irregular words borrow those
// of other cells: gingen has -en.
func (e *endings) share(cell word.Cell, letters string, isEnding bool) float64 {
	const borrowed, rare = 0.02, 0.005
	in := func(cell word.Cell) float64 {
		return float64(e.markers[marker{cell, letters, isEnding}]) / float64(max(1, e.forms[cell]))
	}
	switch own, overall := in(cell), in(word.Cell{}); {
	case own < 2*rare && overall < rare:
		return 0
	case e.forms[cell] == 0:
		return overall
	default:
		return own + borrowed*overall
	}
}
