package tree

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file finds the inflection of a form. The regular paradigms show which endings each cell has, and a form gets
// the one that is usual in its cell and leaves a stem like its lemma. So Kinder is Kind-er, and ging has no ending.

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

// ending returns the likeliest ending of a form, which may be "", and how likely it is, in nats.
func (e *endings) ending(lemma word.Entry, form string, cell word.Cell) (best string, most float64) {
	const (
		changeCost = 2    // of each unit by which align finds the stem to differ from the lemma's
		noEnding   = 0.01 // the least share of forms that only change their stem: mice
		anyEnding  = 1e-3 // the least share of whatever follows an unchanged stem: oxen
	)
	if form == lemma.Lemma {
		return "", 0
	}
	most = math.Inf(-1)
	for _, citation := range append([]string{""}, e.citations[lemma.POS]...) {
		own, found := strings.CutSuffix(lemma.Lemma, citation)
		for at := range form + " " {
			stem, ending := form[:at], form[at:]
			if !found || stem == "" || takesFromStem(own, stem, ending) {
				continue
			}
			share := e.share(cell, ending, true)
			if ending == "" {
				share = max(share, noEnding)
			} else if word.Loose(stem) == word.Loose(own) {
				share = max(share, anyEnding)
			}
			if math.Log(share) <= most {
				continue
			}
			if _, cost := align(own, stem); math.Log(share)-changeCost*float64(cost) > most {
				best, most = ending, math.Log(share)-changeCost*float64(cost)
			}
		}
	}
	return best, most
}

// takesFromStem reports whether an ending starts with the stem's own last consonant, as -ten would in traten, of treten.
func takesFromStem(lemmaStem, stem, ending string) bool {
	last, _ := utf8.DecodeLastRuneInString(lemmaStem)
	return !word.IsVowel(last) && strings.HasPrefix(ending, string(last)) && !strings.HasSuffix(stem, string(last))
}

// inflected returns the structure of a form, from that of its lemma. The form is without letter case.
func (s *Segmenter) inflected(structure Structure, pos word.POS, form string, cell word.Cell) Structure {
	const leastShare = 0.05
	if verb, last, rest := s.postfix(structure, pos, form); rest != "" {
		return s.inflected(verb, pos, rest, cell).with(last)
	}
	e, lemma := s.endings(), word.Entry{Lemma: word.Fold(structure.spelling()), POS: pos}
	ending, most := e.ending(lemma, form, cell)
	inserted, insertedAt, letters := "", 0, []rune(form)
	for at := range letters {
		for end := at + 2; end <= min(at+3, len(letters)-2); end++ {
			if before := string(letters[at:end]); e.share(cell, before, false) >= leastShare {
				if other, score := e.ending(lemma, string(letters[:at])+string(letters[end:]), cell); score > most {
					ending, most, inserted, insertedAt = other, score, before, len(string(letters[:at]))
				}
			}
		}
	}
	stem := strings.TrimSuffix(form[:insertedAt]+form[insertedAt+len(inserted):], ending)
	inner, fits := structure.spelledAs(stem)
	if !fits || !alike(lemma.Lemma, stem) || insertedAt >= len(stem) { // went has nothing of go
		return Structure{Plain: structure.spelling(), Surface: form, Role: Root}
	}
	if _, cost := align(lemma.Lemma, stem); cost > consonantCost && len(stem) > len(lemma.Lemma)+1 && ending != "" && s.table.Readings(form) == nil {
		inner = s.walk().unlisted(word.Entry{Lemma: stem}).typed(stem) // bottlings is a form of bottling, whatever its key
	}
	inner = inner.inserting(inserted, insertedAt)
	// The analyser may take two steps for one: copperings, from copper.
	if at := len(ending) - 1; at > 2 && e.plain(ending[:at]) != "" && e.plain(ending[at:]) != "" {
		inner, ending = inner.with(Structure{Plain: e.plain(ending[:at]), Surface: ending[:at], Role: Suffix}), ending[at:]
	}
	if ending == "" {
		return inner
	}
	return inner.with(Structure{Plain: cmp.Or(e.plain(ending), ending), Surface: ending, Role: Ending})
}

// postfix takes off a suffix that stands after a whole infinitive, and so after the other endings too: мыть-ся, мы-ла-сь.
// rest is the form without it, or "" if there is none.
func (s *Segmenter) postfix(lemma Structure, pos word.POS, form string) (verb, last Structure, rest string) {
	if pos != word.Verb || len(lemma.Parts) != 2 || lemma.Parts[1].Role != Suffix {
		return verb, last, ""
	}
	verb, last = lemma.Parts[0], lemma.Parts[1]
	endsVerb := func(citation string) bool { return len(citation) > 1 && strings.HasSuffix(verb.spelling(), citation) }
	at := len(form) - len(last.Surface)
	if !slices.ContainsFunc(s.endings().citations[pos], endsVerb) || at <= 0 || !utf8.RuneStart(form[at]) || !alike(last.Surface, form[at:]) ||
		s.words.Exactly(word.Entry{Lemma: verb.spelling(), POS: pos}) == word.None {
		return verb, last, ""
	}
	last.Surface = form[at:]
	return verb, last, form[:at]
}

// plain returns the usual spelling of an ending that a written rule names, or "".
func (e *endings) plain(ending string) string {
	if i := slices.IndexFunc(e.named, func(spellings []string) bool { return slices.Contains(spellings, "-"+ending) }); i >= 0 {
		return e.named[i][0][1:]
	}
	return ""
}

// inserting puts an inflection in at a byte of the word. Inside a morpheme, its letters become part of that.
func (s Structure) inserting(inflection string, at int) Structure {
	return s.replacing(func(m Structure) Structure {
		offset := at
		if at -= len(m.Surface); offset == 0 && inflection != "" {
			return joined(Structure{Plain: inflection, Surface: inflection, Role: Ending}, m)
		} else if offset > 0 && at < 0 {
			m.Surface = m.Surface[:offset] + inflection + m.Surface[offset:]
		}
		return m
	})
}
