package tree

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file gives the morphemes of a lemma that is no entry. The word table's analyser says whether it is derived from
// a known word or is a compound, so the morphemes agree with the word's key and family.
//
// What the analyser cannot trace to known words may still have affixes: zorbification is no less zorb, -ify and -ation
// for zorb being new. Such a word gets its cheapest division, in which an affix or a known word costs by how often it
// serves, and a new root by its letters. Costs are in nats.
const (
	rareWordCost  = 10.5
	boundCost     = 5.5
	newRootCost   = 5
	newLetterCost = 2.0
	compoundCost  = 3.5
	shortestKnown = 3
	shortestNew   = 4
	rootEnd       = 3 // letters
)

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
	if split != nil && !s.bound[word.Fold(split.Modifier.Lemma)+"-"] {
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
	// A long word that the corpus hardly has gave the build nothing to judge its links by, so it is read as a new word.
	// So is one that is plainly two others, though the build kept it out of their families (runway) or lacks one of them.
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

// A parse is a way to divide some letters.
type parse struct {
	Structure
	cost float32
}

const never = math.MaxInt16

// or returns the parse, or else the one of two parts if that is cheaper.
func (p parse) or(first, last parse) parse {
	if first.cost+last.cost < p.cost {
		return parse{joined(first.Structure, last.Structure), first.cost + last.cost}
	}
	return p
}

// known returns a word as an entry, if it is one.
func (s *walk) known(w string) parse {
	id, length := s.commonest(w), utf8.RuneCountInString(w)
	isItself := func(open word.ID) bool { return word.Fold(s.words.Lemma(open)) == w }
	if id == word.None || length < shortestKnown || slices.ContainsFunc(s.open, isItself) {
		return parse{root(w), never}
	}
	cost := rareWordCost - 0.5*min(learn.Ln(float32(s.words.Frequency(id)+1)), 7)
	// Names and very short words turn up inside others by chance.
	cost += 3*learn.Indicator(word.HasCapital(s.words.Lemma(id))) + 1.5*learn.Indicator(length == shortestKnown)
	if structure := s.entry(id); structure.Parts != nil {
		return parse{structure.typed(w), cost}
	}
	return parse{root(w), cost}
}

// boundPrefix returns a word's first letters as a combining form, if they are one. Before a vowel it may lack its own
// last one, as neuro- does in neuralgia, but then the rest must be known.
func (s *walk) boundPrefix(first, rest string) parse {
	if s.bound[first+"-"] {
		return parse{Structure{Plain: first, Surface: first, Role: Prefix}, boundCost}
	}
	next, _ := utf8.DecodeRuneInString(rest)
	if plain := s.elided[first]; plain != "" && word.IsVowel(next) && (s.bound["-"+rest] || s.commonest(rest) != word.None) {
		return parse{Structure{Plain: plain, Surface: first, Role: Prefix}, boundCost + 2}
	}
	return parse{cost: never}
}

// boundSuffix is boundPrefix for a word's last letters. A short one is more often there by chance.
func (s *walk) boundSuffix(last string) parse {
	if !s.bound["-"+last] {
		return parse{cost: never}
	}
	return parse{Structure{Plain: last, Surface: last, Role: Suffix}, boundCost + 2*learn.Indicator(len(last) < shortestNew)}
}

// countRootEnds counts the last letters of the entries that have no base, and all of those under "".
func (s *Segmenter) countRootEnds() map[string]float32 {
	counts := map[string]float32{}
	for id, e := range s.words.Entries() {
		if letters := []rune(word.Fold(e.Lemma)); len(letters) >= shortestNew && Base(s.graph, word.ID(id), func(graph.Link) bool { return true }) < 0 {
			counts[string(letters[len(letters)-rootEnd:])]++
			counts[""]++
		}
	}
	return counts
}

// newRoot returns a word as a root that nobody has seen. It should end as roots do: incrustate, and not incrustat.
func (s *walk) newRoot(w string) parse {
	const unseen, spread = 0.5, 400 // with few roots to count, an end is one of so many
	letters, ends := []rune(w), s.rootEnds()
	if len(letters) < shortestNew {
		return parse{root(w), never}
	}
	endCost := learn.Ln((ends[""] + unseen*spread) / (ends[string(letters[len(letters)-rootEnd:])] + unseen))
	return parse{root(w), newRootCost + newLetterCost*float32(len(letters)-rootEnd) + endCost}
}

func (s *walk) parse(w string) parse {
	if done, found := s.parsed[w]; found {
		return done
	}
	best := s.known(w)
	if best.cost < never {
		return best
	}
	best = s.newRoot(w)
	s.table.RuleEdits(w, table.Root, func(e table.RuleEdit) {
		base, cost := e.Base(w), float32(e.Cost)
		if len(base) >= len(w) || e.Prefix != "" && e.Suffix != "" || e.Rule >= len(s.graph.Rules) || s.graph.Rules[e.Rule].Sibling {
			return
		}
		if inner := s.parse(base); inner.cost+cost < best.cost {
			best = parse{s.applied(inner.Structure, e.Rule, w), inner.cost + cost}
		}
	})
	for at := range w {
		first, last := w[:at], w[at:]
		if at == 0 {
			continue
		}
		prefix, suffix := s.boundPrefix(first, last), s.boundSuffix(last)
		if best = best.or(prefix, suffix); prefix.cost < never {
			best = best.or(prefix, s.parse(last))
		}
		if suffix.cost < never {
			best = best.or(s.parse(first), suffix)
		}
		if utf8.RuneCountInString(last) >= shortestNew {
			modifier := s.known(first)
			if modifier.cost == never {
				modifier = s.newRoot(first)
			}
			if modifier.cost += compoundCost; modifier.cost < best.cost {
				best = best.or(modifier, s.parse(last))
			}
		}
	}
	s.parsed[w] = best
	return best
}
