package tree

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file cuts the inflection off a form. We look for an ending that is usual in the form's cell of the paradigm, and
// that leaves a stem like the lemma's. So German Kinder is Kind-er. A change inside the stem is no morpheme, so ging,
// the past of gehen, has no ending.

// ending returns the likeliest ending of a form, which may be "", and its score. It tries every place to cut the form,
// and compares what is left with the lemma, both whole and without its own ending (gehen, geh-). The score is the log
// of the ending's share in the cell, less a cost for how much the two stems differ. With usualOnly, an ending that the
// sample of paradigms lacks is not allowed.
func (e *endings) ending(lemma word.Entry, form string, cell word.Cell, usualOnly bool) (best string, most float64) {
	const (
		changeCost = 2    // for each unit of cost that align finds between the stem and the lemma's
		noEnding   = 0.01 // the least share for having no ending, as in mice
		anyEnding  = 1e-3 // the least share for any ending after an unchanged stem, as in oxen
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
			} else if !usualOnly && word.Loose(stem) == word.Loose(own) {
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

// takesFromStem reports whether a cut gives the stem's last consonant to the ending. German traten, a past of treten,
// must be trat-en and not tra-ten, although -ten is the usual ending.
func takesFromStem(lemmaStem, stem, ending string) bool {
	last, _ := utf8.DecodeLastRuneInString(lemmaStem)
	return !word.IsVowel(last) && strings.HasPrefix(ending, string(last)) && !strings.HasSuffix(stem, string(last))
}

// inflected returns the structure of a form, given the structure of its lemma. From [un happy] it makes [[un happy] er]
// for unhappier. The form must be folded to small letters.
func (s *Segmenter) inflected(structure Structure, pos word.POS, form string, cell word.Cell) Structure {
	const leastShare = 0.05
	if verb, last, rest := s.postfix(structure, pos, form); rest != "" {
		return s.inflected(verb, pos, rest, cell).with(last)
	}
	e, lemma := s.endings(), word.Entry{Lemma: word.Fold(structure.spelling()), POS: pos}
	// If the language's rules list its endings, a word that the lexicon lacks may only have a usual one.
	isNew := e.named != nil && s.table.Readings(form) == nil
	ending, most := e.ending(lemma, form, cell, isNew)
	// See whether the form fits better without two or three letters that mark its cell, such as the ge of abgesagt.
	inserted, insertedAt, letters := "", 0, []rune(form)
	for at := range letters {
		for end := at + 2; end <= min(at+3, len(letters)-2); end++ {
			if before := string(letters[at:end]); e.share(cell, before, false) >= leastShare {
				if other, score := e.ending(lemma, string(letters[:at])+string(letters[end:]), cell, isNew); score > most {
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
	// The lemma that the analyser gave a new word may be two steps away: bottlings gets the key bottle, but is a form of
	// bottling. The stem is then much longer than the lemma, and we analyse it as a word of its own.
	if _, cost := align(lemma.Lemma, stem); isNew && ending != "" && cost > consonantCost && len(stem) > len(lemma.Lemma)+1 {
		inner = s.walk().unlisted(word.Entry{Lemma: stem}).typed(stem)
	}
	inner = inner.inserting(inserted, insertedAt)
	if ending == "" {
		return inner
	}
	return inner.with(Structure{Plain: cmp.Or(e.plain(ending), ending), Surface: ending, Role: Ending})
}

// postfix takes off a suffix that comes after the inflectional ending, as the Russian reflexive does: мыть-ся,
// мы-ла-сь. We recognise such a suffix because, in the lemma, it follows a whole infinitive that is an entry. The
// results are the structure of that verb, the suffix, and the form without the suffix. rest is "" if there is no such
// suffix.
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

// inserting returns the structure with an inflectional marker, such as the ge of abgesagt, put in at a byte offset of
// the word. Between two morphemes it becomes a morpheme itself. Inside one, its letters are only added to that
// morpheme's surface.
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
