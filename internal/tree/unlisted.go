package tree

import (
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file gives the morphemes of a lemma that the trees say nothing about. The word table's analyser says whether it
// is derived from a known word or is a compound, so the morphemes agree with the word's key and family.

// lexeme returns the structure of any lexeme.
func (s *walk) lexeme(e word.Entry) Structure {
	if id := s.words.Exactly(e); id != word.None {
		return s.entry(id)
	} else if s.table.IsName(e) {
		return root(e.Lemma)
	} else if _, known := s.table.Lexeme(e); !known { // its tags are only guessed
		e = word.Entry{Lemma: e.Lemma}
	}
	return s.unlisted(e)
}

// unlisted returns the structure of a lemma that is no entry.
func (s *walk) unlisted(e word.Entry) Structure {
	w := word.Fold(e.Lemma)
	part := func(e word.Entry, id word.ID) Structure {
		if id == word.None {
			id = s.commonest(word.Fold(e.Lemma))
		}
		if id != word.None {
			return s.entry(id)
		} else if len(e.Lemma) >= len(w) {
			return root(e.Lemma)
		}
		return s.lexeme(e)
	}
	steps, split := s.table.Structure(e)
	if split != nil && s.bound[word.Fold(split.Modifier.Lemma)+"-"] != word.Fold(split.Modifier.Lemma) {
		return compound(w, part(split.Modifier, s.words.Exactly(split.Modifier)), part(split.Head, s.words.Exactly(split.Head)))
	}
	if steps != nil {
		last := steps[len(steps)-1]
		structure := part(word.Entry{Lemma: last.Base}, last.Entry(s.words))
		// A name turns up inside an ordinary word by chance: Ard in arder.
		if !word.HasCapital(structure.spelling()) || word.HasCapital(e.Lemma) || s.table.Compounding.CapitalNouns {
			for i := len(steps) - 1; i > 0; i-- {
				structure = s.applied(structure, steps[i].Rule, steps[i-1].Base)
			}
			return s.applied(structure, steps[0].Rule, w)
		}
	}
	if best := s.parse(w); best.Parts != nil {
		return best.Structure
	}
	return root(e.Lemma)
}

// applied returns the structure of a word that a rule makes from a base.
func (s *Segmenter) applied(base Structure, rule int, w string) Structure {
	if rule >= len(s.graph.Rules) { // only in a damaged file
		return root(w)
	}
	stem, affixes := s.cut(base.spelling(), w, AffixOf(s.graph.Rules[rule]))
	return derived(base, w, stem, affixes, s.graph.Rules[rule].Sibling)
}

// baseless returns the structure of an entry that has no base and no parts. Most such words are whole.
func (s *walk) baseless(id word.ID) Structure {
	// We read two kinds of entry as if they were new words. One is a long word that the corpus hardly has, for which the
	// build had no evidence to judge a link. The other is plainly two words, though the build kept it out of their families
	// (eyepiece) or lacks one of them.
	const rare, shortestRare, shortestCompound = 1e-7, 9, 7
	e, tokens := s.words.Entry(id), s.lexicon.Manifest.Tokens
	if s.corrected[id] {
		return root(e.Lemma)
	}
	structure, length := s.combined(e), utf8.RuneCountInString(e.Lemma)
	if structure.Parts != nil || length < shortestCompound || strings.ContainsAny(e.Lemma, separators) {
		return structure
	}
	_, split := s.table.Structure(e)
	isRare := length >= shortestRare && s.words.Frequency(id) < rare*float64(tokens) && !word.HasCapital(e.Lemma)
	if isRare || split != nil && !s.table.IsName(split.Modifier) {
		return s.cased(s.unlisted(e).typed(e.Lemma))
	}
	return structure
}

// combined divides a lemma that is a combining form beside another, or beside a word: cardiogram.
func (s *walk) combined(e word.Entry) Structure {
	w := word.Fold(e.Lemma)
	best := parse{root(e.Lemma), newLetterCost * float32(utf8.RuneCountInString(w))}
	for at := range w {
		first, last := w[:at], w[at:]
		a, b := s.boundPrefix(first, last), s.boundSuffix(last)
		switch firstLength, lastLength := utf8.RuneCountInString(first), utf8.RuneCountInString(last); {
		case min(firstLength, lastLength) < shortestKnown:
			continue
		case a.cost == never && b.cost < never && lastLength >= shortestNew:
			a = s.known(first)
		case a.Plain == first && b.cost == never && lastLength > shortestNew:
			b = s.known(last)
		}
		best = best.or(a, b)
	}
	return best.typed(e.Lemma)
}
