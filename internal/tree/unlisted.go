package tree

import (
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file gives the morphemes of a lemma that the trees say nothing about, such as snarkily if it is no entry. We
// first ask the word table's analyser whether it is derived from a known word or is a compound, so that its morphemes
// agree with its key and family. Only if that finds nothing do we guess, in parse.go.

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

// baseless returns the structure of an entry that has no base and no parts. Most such words stay whole, unless they are
// made of combining forms.
func (s *walk) baseless(id word.ID) Structure {
	// We analyse two kinds of entry as if they were new words. One is a long word that is so rare in the corpus that the
	// build had no evidence to judge its links. The other is plainly a compound, although the build did not list it as one
	// (eyepiece) or lacks one of its parts.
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

// combined divides a lemma into two combining forms, as cardiogram is, or into a combining form and a known word. If
// neither fits, the lemma stays whole.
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
