package discover

import "wordkin.example/wordkin/internal/affix"

// A pair is a candidate link: two words, each cut into prefix, stem and suffix, as in mach-en and ge-mach-t. The two
// stems are the same, except that they may differ in accents or by one alternation.
type pair struct {
	base, derived       int32
	baseCut, derivedCut cut
	// support counts the pairs in the list that differ by the same affixes.
	support affix.Support
	// score is a quick guess at the pair's worth, for keeping the best few.
	score float32
	// alternation is the number of a change of letters inside the stem, or 0.
	alternation uint8

	pattern int32
	// sibling marks a pair that is in the tree only to hold a family together, where neither word is made from the other.
	sibling bool
	verdict
}

// A verdict holds three probabilities for a pair. kin is that its words are of one family, direct that the derived word
// is made straight from the base, and reverse that the base is made straight from the derived word.
type verdict struct{ kin, direct, reverse float32 }

// adjacent is the probability that one word is made straight from the other.
func (v verdict) adjacent() float32 { return min(v.kin, v.direct+v.reverse) }

// A cut gives the lengths of a word's prefix and suffix.
type cut struct{ prefix, suffix int16 }

// affixes identifies a pattern by the trie nodes of its two words' prefixes and suffixes.
type affixes struct{ basePrefix, baseSuffix, derivedPrefix, derivedSuffix int32 }

func (l *list) affixesOf(p *pair) affixes {
	return affixes{
		l.Beginnings.At(p.base, int(p.baseCut.prefix)), l.Endings.At(p.base, int(p.baseCut.suffix)),
		l.Beginnings.At(p.derived, int(p.derivedCut.prefix)), l.Endings.At(p.derived, int(p.derivedCut.suffix)),
	}
}

func (c cut) stem(letters []rune) []rune { return letters[c.prefix : len(letters)-int(c.suffix)] }

func (c cut) length() int { return int(c.prefix + c.suffix) }

func (l *list) stemSurprisal(w int32, c cut) float32 {
	return l.Surprisal(w, int(c.prefix), l.Length(w)-int(c.suffix))
}

func (p *pair) other(w int32) int32 { return p.base + p.derived - w }

// from returns the verdict with w taken as the base.
func (p *pair) from(w int32) verdict {
	if w == p.base {
		return p.verdict
	}
	return verdict{p.kin, p.reverse, p.direct}
}

func (p *pair) turnRound() {
	p.direct, p.reverse = p.reverse, p.direct
	p.base, p.derived, p.baseCut, p.derivedCut = p.derived, p.base, p.derivedCut, p.baseCut
}

// accentChange returns how many letters of the two stems differ only in their
// accents, and the first two that do.
func (l *list) accentChange(p *pair) (count int, first [2]rune) {
	if p.alternation != 0 {
		return 0, first
	}
	derived := p.derivedCut.stem(l.spellings[p.derived])
	for i, r := range p.baseCut.stem(l.spellings[p.base]) {
		if r != derived[i] {
			if count++; count == 1 {
				first = [2]rune{r, derived[i]}
			}
		}
	}
	return count, first
}
