package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/word"
)

// This file finds circumfixes, such as the ge-…-t of German gemacht. We move the first half to the end of the word, so
// that gemacht is read as macht-ge, and the code for suffixes can then find it. The code points of the moved letters are
// negated, to tell them from the letters of a true suffix.

// mostPrefixes is how many of the commonest prefixes are tried as the first half of a circumfix.
const mostPrefixes = 8

// mineCircumfixes mines the words with their prefixes moved to the end. prefixPatterns says which prefixes are common.
func (l *list) mineCircumfixes(ctx context.Context, words [][]rune, prefixPatterns []patternStats) (*affixation, error) {
	prefixes := commonPrefixes(l.at[prefix], prefixPatterns)
	moved := make([][]rune, len(words))
	for w, letters := range words {
		moved[w] = movePrefix(letters, prefixes)
	}
	index, err := affix.NewIndex(ctx, moved, 0)
	if err != nil {
		return nil, err
	}
	return l.mine(index, circumfix), nil
}

// commonPrefixes returns the prefixes that are most often added to a whole word. The longest come first, so that
// movePrefix moves as much as it can.
func commonPrefixes(s *affixation, patterns []patternStats) (prefixes [][]rune) {
	added := slices.DeleteFunc(slices.Clone(patterns), func(p patternStats) bool { return p.affixes[0] != 0 || p.Reliable < 5 })
	slices.SortStableFunc(added, func(a, b patternStats) int { return cmp.Compare(b.Reliable, a.Reliable) })
	for _, p := range added[:min(len(added), mostPrefixes)] {
		letters := slices.Clone(s.AffixLetters(p.affixes[1]))
		slices.Reverse(letters)
		prefixes = append(prefixes, letters)
	}
	slices.SortStableFunc(prefixes, func(a, b []rune) int { return len(b) - len(a) })
	return prefixes
}

func movePrefix(letters []rune, prefixes [][]rune) []rune {
	for _, p := range prefixes {
		if word.SharedLength(letters, p) == len(p) && len(letters) >= len(p)+shortestStem[circumfix] {
			moved := slices.Clone(letters[len(p):])
			for _, letter := range p {
				moved = append(moved, -letter)
			}
			return moved
		}
	}
	return letters
}

// isCircumfix reports whether two affixes differ both in their suffixes and in the prefixes that were moved behind them.
func (s *affixation) isCircumfix(p affix.Pattern) bool {
	var suffixLetters int
	var prefixes [2][]rune
	for i, letters := range [2][]rune{s.AffixLetters(p.Base), s.AffixLetters(p.Derived)} {
		for ; len(letters) > 0 && letters[0] > 0; letters = letters[1:] {
			suffixLetters++
		}
		prefixes[i] = letters
	}
	return suffixLetters > 0 && !slices.Equal(prefixes[0], prefixes[1])
}
