package tree

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file learns a language's inflectional endings from a sample of the lexicon's paradigms. It divides each form at
// its paradigm's stem, and counts the endings of each cell. So it finds that a German plural often ends in -er, which
// inflection.go needs to cut Kinder into Kind-er.

// A marker is the letters that mark a cell of a paradigm. It is an ending, or else it stands before the stem, as the ge
// of German gemacht and angemacht does.
type marker struct {
	cell     word.Cell
	letters  string
	isEnding bool
}

// endings holds what countEndings has learned.
type endings struct {
	// markers counts the forms that have each marker, and forms counts all that fill each cell. The zero cell has the
	// totals over all cells.
	markers map[marker]int
	forms   map[word.Cell]int
	// citations are the endings of regular lemmas (citation forms), by part of speech. infinitive is the commonest of them
	// among verbs, such as German -en.
	citations  map[word.POS][]string
	infinitive string
	// named lists the spellings of each ending that a written rule names: -s and -es.
	named [][]string
}

// stemOf returns a paradigm's stem, the longest beginning that over two thirds of its spellings share. For Polish matka
// that is matk-, although one form is matce. If it ends in a vowel that some forms lack, that vowel belongs to the
// endings: Spanish cantar has the stem cant-, because of canto.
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

// usualForms keeps one spelling for each cell, the one that starts most like the lemma, so that variants do not shorten
// the stem. Russian has both рождения and рожденья in one cell.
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

// markersOf divides a form at its paradigm's stem, and returns the markers before and after it: ge and t for gemacht
// and the stem mach. The stem's last letter may differ in the form. Or two or three letters may be inserted at or after
// its start, as in an-ge-macht. regular is false if the form has another stem, as ging does.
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

// stemGoesOn reports whether stemOf stopped too early, at a vowel that changes inside the stem. Dutch keren and keert
// share only ke-, which would make -ren and -ert their endings. The sign is that a consonant of the lemma's ending,
// here r, is in every other ending too.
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

// countEndings counts the markers in the paradigms of about 4,000 entries. It uses only regular paradigms, which it
// knows by their lemma: its ending must be that of at least leastShare of the lexemes with its part of speech.
func (s *Segmenter) countEndings() *endings {
	const sample, leastShare = 4000, 0.02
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

// share returns the share of a cell's forms that have a marker, or 0 if the marker is rare both there and overall. It
// adds a little of the marker's share in all cells, since irregular words borrow the endings of other cells. German
// gingen has -en, where a regular past has -ten.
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
