package discover

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/work"
)

// candidates holds the pairs of a list's words that are worth judging, and their patterns.
type candidates struct {
	*list
	suffixes, prefixes *affix.Miner

	pairs    []pair
	patterns []patternKey
	variants *variantSearch
}

// A patternKey is what pairs with the same affixes and alternation have in common.
type patternKey struct {
	affixes
	alternation uint8
}

// These limit how many candidate bases a word keeps, for each way in which it can differ from them.
const (
	keepSuffixed    = 6
	keepPrefixed    = 2
	keepCircumfixed = 2
	keepAlternating = 1
)

// findCandidates is the first step of the Joint method. It finds the pairs that differ in a suffix (kind, kindness) or a
// prefix (kind, unkind). The affixes that are common among those then lead to the pairs that differ in two places, as
// variantSearch describes.
func findCandidates(ctx context.Context, l *list) (*candidates, error) {
	c := &candidates{list: l}
	err := work.Together(ctx, func() { c.suffixes = l.suffixMiner() }, func() { c.prefixes = l.prefixMiner() })
	if err != nil {
		return nil, err
	}
	suffixed, err := l.affixedPairs(ctx, c.suffixes, keepSuffixed)
	if err != nil {
		return nil, err
	}
	prefixed, err := l.affixedPairs(ctx, c.prefixes, keepPrefixed)
	if err != nil {
		return nil, err
	}
	c.pairs = slices.Concat(suffixed, prefixed)
	c.variants = newVariantSearch(l, c.suffixes, c.pairs)
	circumfixed, err := c.variants.circumfixes(ctx, keepCircumfixed)
	if err != nil {
		return nil, err
	}
	if err := c.variants.learnAlternations(ctx); err != nil {
		return nil, err
	}
	alternating, err := c.variants.alternants(ctx, keepAlternating)
	if err != nil {
		return nil, err
	}
	c.pairs = slices.Concat(c.pairs, circumfixed, alternating)
	c.numberPatterns()
	return c, nil
}

// numberPatterns gives each pair the number of its pattern.
func (c *candidates) numberPatterns() {
	numbers := map[patternKey]int32{}
	for i := range c.pairs {
		p := &c.pairs[i]
		key := patternKey{c.affixesOf(p), p.alternation}
		if p.pattern = int32(len(c.patterns)); p.support.Pairs > 1 {
			if n, ok := numbers[key]; ok {
				p.pattern = n
				continue
			}
			numbers[key] = p.pattern
		}
		c.patterns = append(c.patterns, key)
	}
}
