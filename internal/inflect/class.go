package inflect

import (
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/learn"
)

// This file checks a pair against the inflection class of its pattern. We estimate that class as the other affixes that
// the pattern's stems mostly take too: a Spanish stem that has -ar and -ado also has -aba. If a common stem lacks those
// forms, it probably inflects in another way, and its two words only look like a pair by chance.

const (
	classAffixes = 5  // how many affixes make up a class
	classSample  = 60 // about how many of a pattern's stems we look at to find them
)

// A classFit says how well a pair's stem fits the class of its pattern.
type classFit struct {
	// strength is how many further forms the class leads us to expect. present is the share of those that the stem has.
	// absent weighs those that it lacks, although it is common enough that we should have seen them.
	strength, present, absent float32
	// coverage is the log of the share of words that take the pattern, among those that end as this one does. The first
	// index says how much of the stem must match too: its last letter, or its last three. The second is the word's place
	// in the pair.
	coverage [2][2]float32
	// farEnd looks at the two letters at the end of the word that does not change. It is the log of how much commoner
	// they are in this pattern than in the whole list: German words that take ge- tend to end in -t.
	farEnd float32
	// crowd is the log of the number of words with the stem.
	crowd float32
}

// A classFinder measures class fits. It counts affixes in one array that it reuses, and touched lists the places in it
// that must be cleared again.
type classFinder struct {
	*list
	tally   []float32 // by affix; all 0 between calls
	touched []int32
}

func newClassFinder(l *list) *classFinder {
	affixes := max(len(l.at[suffix].Stats), len(l.at[circumfix].Stats), len(l.at[prefix].Stats))
	return &classFinder{list: l, tally: make([]float32, affixes)}
}

func (c *classFinder) add(affix int32, weight float32) {
	if c.tally[affix] == 0 {
		c.touched = append(c.touched, affix)
	}
	c.tally[affix] += weight
}

func (c *classFinder) reset() {
	for _, affix := range c.touched {
		c.tally[affix] = 0
	}
	c.touched = c.touched[:0]
}

// measure sets the class fit of the chosen pairs. all must hold every pair of their pattern, chosen or not.
func (c *classFinder) measure(all, chosen []pair) {
	if len(chosen) == 0 {
		return
	}
	s, other := c.at[all[0].end], c.at[[ends]end{prefix, suffix, prefix}[all[0].end]]
	for i, context := range [2]int{1, longestContext} {
		ending := func(p pair, k int) int32 { return s.AffixAfter(p.words[k], max(0, p.stemLength-context)) }
		for _, p := range all {
			c.add(ending(p, 0), 1)
		}
		for n, p := range chosen {
			taking := c.tally[ending(p, 0)]
			for k := range p.words {
				chosen[n].fit.coverage[i][k] = learn.Ln((taking - 0.8) / float32(s.Affixes.Nodes[ending(p, k)].Count+1))
			}
		}
		c.reset()
	}
	farEnd := func(p pair) int32 { return other.Affixes.At(p.words[0], 2) }
	for _, p := range all {
		c.add(farEnd(p), 1)
	}
	for n, p := range chosen {
		expected := float32(len(all)) * float32(other.Affixes.Nodes[farEnd(p)].Count) / float32(c.size())
		chosen[n].fit.farEnd = learn.Ln(c.tally[farEnd(p)] / (expected + 1))
	}
	c.reset()
	c.measureClass(s, all, chosen)
}

// measureClass finds the commonest other affixes on a sample of the pattern's stems, and then looks for each of them on
// the stem of each chosen pair.
func (c *classFinder) measureClass(s *affixation, all, chosen []pair) {
	use := func(p pair) float32 { return max(c.weight(p.words[0]), c.weight(p.words[1])) }
	var total float32
	own := c.patterns[all[0].pattern].affixes
	for i := 0; i < len(all); i += 1 + len(all)/classSample {
		weight := all[i].reliability*use(all[i]) + 1e-6
		total += weight
		for _, m := range s.Bases(all[i].stem) {
			if m.Affix != own[0] && m.Affix != own[1] {
				c.add(m.Affix, weight)
			}
		}
	}
	var class []int32
	for _, affix := range c.touched {
		at := len(class)
		for at > 0 && c.tally[affix] > c.tally[class[at-1]] {
			at--
		}
		if at < classAffixes {
			class = slices.Insert(class[:min(len(class), classAffixes-1)], at, affix)
		}
	}
	for n, p := range chosen {
		fit := &chosen[n].fit
		fit.crowd = learn.Ln(float32(s.Stems.Nodes[p.stem].Count))
		for _, expected := range class {
			rate := c.tally[expected] / (total + 0.5)
			if fit.strength += rate; slices.ContainsFunc(s.Bases(p.stem), func(m affix.Split) bool { return m.Affix == expected }) {
				fit.present += rate
			} else {
				fit.absent += rate * rate * use(p)
			}
		}
		fit.present /= fit.strength + 0.1
	}
	c.reset()
}
