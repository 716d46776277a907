package rule

import (
	"math"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file estimates how likely a rule's match is to be a true derivation. The rule for -er finds sing for singer, but
// also corn for corner, and short words have the most such luck.
//
// Say that a rule finds a base for a share h of the words that have its shape, such as all the nouns in -er. Some of
// those matches are luck. To measure how many, we also look up each base with one letter changed, such as coin for
// corn, and find that a share c of these decoys are words. If a share p of the words are truly derived, then h = p +
// (1-p)c. That gives us p, and the odds that a given match is true are p : (1-p)c. We count separately for each rule
// and each length of word.

// lengthClasses is how many lengths of derived word are told apart.
const lengthClasses = 16

func lengthClass(spelling string) int { return min(utf8.RuneCountInString(spelling), lengthClasses-1) }

// A tally counts one rule's results on words of one length. tried words have the rule's shape, and hits of them have a
// base. sampled of the tried words were also looked up with decoys, and decoyHits of those found one.
type tally struct {
	tried, hits        int32
	sampled, decoyHits int32
}

// tallies are one rule's counts, by length of the derived word.
type tallies [lengthClasses]tally

func (t *tallies) add(other *tallies) {
	for i, o := range other {
		t[i] = tally{t[i].tried + o.tried, t[i].hits + o.hits, t[i].sampled + o.sampled, t[i].decoyHits + o.decoyHits}
	}
}

const (
	// priorWeight is the number of imagined words that steady a small count.
	priorWeight = 4
	// leastLuck stands for the coincidences that decoys do not model, such as
	// two loans of one Latin root.
	leastLuck = 0.01
)

// luck returns c, the chance that a base is a word by accident. With few decoys counted, it leans on a guess that falls
// with each letter of the base.
func (t tally) luck(baseLength int) float64 {
	guess := 0.7 * math.Pow(0.4, float64(baseLength-2))
	return min(max((float64(t.decoyHits)+priorWeight*guess)/(float64(t.sampled)+priorWeight), leastLuck), 0.9)
}

// derivedShare returns p, the share of truly derived words, for all lengths together. It steadies the estimate for each
// length.
func (t *tallies) derivedShare() float64 {
	var beyondLuck, room float64
	for _, n := range t {
		lucky := float64(n.tried) * float64(n.decoyHits) / float64(max(1, n.sampled))
		beyondLuck, room = beyondLuck+float64(n.hits)-lucky, room+float64(n.tried)-lucky
	}
	return (max(beyondLuck, 0) + 1) / (room + 2)
}

// weighed returns the matches by derived word, each with the odds that it is a true derivation.
func (f *findings) weighed(words *word.Vocabulary, rules []Rule) [][]match {
	overall := make([]float64, len(f.tallies))
	for r := range overall {
		overall[r] = f.tallies[r].derivedShare()
	}
	for _, matches := range f.matches {
		for i, m := range matches {
			n := f.tallies[m.rule][lengthClass(words.Lemma(m.derived))]
			c := n.luck(utf8.RuneCountInString(words.Lemma(m.base)))
			beyondLuck := max(float64(n.hits)-c*float64(n.tried), 0)
			p := (beyondLuck + priorWeight*overall[m.rule]) / ((1-c)*float64(n.tried) + priorWeight)
			p = min(p, 0.98)
			odds := p / ((1 - p) * c)
			// A rule for spelling variants is tried on many words and meant for few, so its low share says nothing against a
			// match.
			if rules[m.rule].Variant {
				odds = max(odds, 1)
			}
			matches[i].odds *= float32(odds)
		}
	}
	return f.matches
}

// hits counts the matches.
func (f *findings) hits() (n int) {
	for _, matches := range f.matches {
		n += len(matches)
	}
	return n
}

// decoys makes strings that look like words but are unrelated to the base that they stand in for. It maps two letters
// to the two that most often stand between them in the word list. The rune 0 is the edge of a word.
type decoys map[[2]rune][2]rune

func newDecoys(spellings []string) decoys {
	counts := map[[3]rune]int{}
	for _, spelling := range spellings {
		var window [3]rune
		for _, letter := range spelling + "\x00" {
			if window = [3]rune{window[1], window[2], letter}; window[1] != 0 {
				counts[window]++
			}
		}
	}
	d := decoys{}
	for trigram, n := range counts {
		around := [2]rune{trigram[0], trigram[2]}
		beats := func(letter rune) bool {
			m := counts[[3]rune{around[0], letter, around[1]}]
			return n > m || n == m && trigram[1] < letter
		}
		if top := d[around]; beats(top[0]) {
			d[around] = [2]rune{trigram[1], top[0]}
		} else if beats(top[1]) {
			d[around] = [2]rune{top[0], trigram[1]}
		}
	}
	return d
}

// of changes the middle letter of base to another that is usual in its place.
func (d decoys) of(base string) string {
	at := len(base) / 2
	for at > 0 && !utf8.RuneStart(base[at]) {
		at--
	}
	middle, rest := cutFirst(base[at:])
	var around [2]rune
	if at > 0 {
		around[0], _ = utf8.DecodeLastRuneInString(base[:at])
	}
	if rest != "" {
		around[1], _ = cutFirst(rest)
	}
	usual := d[around]
	if usual[0] == middle {
		usual[0] = usual[1]
	}
	return base[:at] + string(usual[0]) + rest
}
