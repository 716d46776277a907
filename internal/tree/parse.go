package tree

import (
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file divides a word that the word table's analyser cannot trace to known words. It may still have affixes:
// glorpification is glorp, -ify and -ation, although glorp is new. We try every division into affixes, combining forms,
// known words and new roots, and take the cheapest. An affix or a known word costs less the commoner it is, and a new
// root costs more the longer it is. The division is only for showing morphemes, and decides no key or family.

// The costs are in nats, that is, they are negative natural logs of probabilities. The last three constants are numbers
// of letters: the least for a known word and for a new root, and how many count as the end of a root.
const (
	rareWordCost  = 10.5
	boundCost     = 5.5
	newRootCost   = 5
	newLetterCost = 2.0
	compoundCost  = 3.5
	shortestKnown = 3
	shortestNew   = 4
	rootEnd       = 3
)

// A parse is one way to divide some letters into morphemes, with its cost.
type parse struct {
	Structure
	cost float32
}

// never is the cost of a division that is not allowed.
const never = math.MaxInt16

// or returns p, or the parse that joins first and last if that is cheaper.
func (p parse) or(first, last parse) parse {
	if first.cost+last.cost < p.cost {
		return parse{joined(first.Structure, last.Structure), first.cost + last.cost}
	}
	return p
}

// known parses w as an entry of the lexicon, with that entry's own morphemes. The cost is never if w is no entry, is
// too short, or is a word that we are in the middle of dividing.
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

// boundPrefix parses a word's first letters as a combining form, if they are one. Before a vowel the form may lack its
// own last vowel, as neuro- does in neuralgia. We allow that only if the rest is a known word or another combining
// form.
func (s *walk) boundPrefix(first, rest string) parse {
	next, _ := utf8.DecodeRuneInString(rest)
	plain := s.bound[first+"-"]
	if plain == first || plain != "" && word.IsVowel(next) && (s.bound["-"+rest] != "" || s.commonest(rest) != word.None) {
		return parse{Structure{Plain: plain, Surface: first, Role: Prefix}, boundCost + 2*learn.Indicator(plain != first)}
	}
	return parse{cost: never}
}

// boundSuffix is like boundPrefix, for a word's last letters. A short form costs more, since it is more often there by
// chance.
func (s *walk) boundSuffix(last string) parse {
	if s.bound["-"+last] == "" {
		return parse{cost: never}
	}
	return parse{Structure{Plain: last, Surface: last, Role: Suffix}, boundCost + 2*learn.Indicator(len(last) < shortestNew)}
}

// countRootEnds learns how the language's roots end. It counts the last three letters of the entries that have no base.
// The key "" has the total.
func (s *Segmenter) countRootEnds() map[string]float32 {
	counts := map[string]float32{}
	for id, e := range s.words.Entries() {
		letters := []rune(word.Fold(e.Lemma))
		if len(letters) >= shortestNew && Base(s.graph, word.ID(id), func(graph.Link) bool { return true }) < 0 {
			counts[string(letters[len(letters)-rootEnd:])]++
			counts[""]++
		}
	}
	return counts
}

// newRoot parses w as a root that the lexicon lacks. It costs less if it ends as known roots often do, so incrustate is
// a better root than incrustat.
func (s *walk) newRoot(w string) parse {
	const unseen, spread = 0.5, 400 // smoothing: each of 400 possible ends is counted half a time more
	letters, ends := []rune(w), s.rootEnds()
	if len(letters) < shortestNew {
		return parse{root(w), never}
	}
	endCost := learn.Ln((ends[""] + unseen*spread) / (ends[string(letters[len(letters)-rootEnd:])] + unseen))
	return parse{root(w), newRootCost + newLetterCost*float32(len(letters)-rootEnd) + endCost}
}

// parse returns the cheapest division of w. A known word is taken as it is. Any other may be a new root, a rule's affix
// on a shorter word, a combining form beside something else, or a compound. The shorter words are parsed in the same
// way.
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
