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

// A word that the table's analyser cannot trace to known words may still have affixes: glorpification is glorp, -ify and
// -ation, although glorp is new. This file finds such a word's cheapest division. An affix or a known word is cheaper the
// more often it is used, and a new root costs by its letters. The division decides no key or family. Costs are in nats.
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
	next, _ := utf8.DecodeRuneInString(rest)
	plain := s.bound[first+"-"]
	if plain == first || plain != "" && word.IsVowel(next) && (s.bound["-"+rest] != "" || s.commonest(rest) != word.None) {
		return parse{Structure{Plain: plain, Surface: first, Role: Prefix}, boundCost + 2*learn.Indicator(plain != first)}
	}
	return parse{cost: never}
}

// boundSuffix is boundPrefix for a word's last letters. A short one is more often there by chance.
func (s *walk) boundSuffix(last string) parse {
	if s.bound["-"+last] == "" {
		return parse{cost: never}
	}
	return parse{Structure{Plain: last, Surface: last, Role: Suffix}, boundCost + 2*learn.Indicator(len(last) < shortestNew)}
}

// countRootEnds counts the last letters of the entries that have no base, and all of those under "".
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
