package discover

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
)

const (
	shortestStem = 2
	longestAffix = 12
	// The more words share a stem, the less each says about its affix. Past rareStem words, their weight falls.
	rareStem = 30
)

// suffixMiner and prefixMiner find the stems and affixes at the two ends of the words.
func (l *list) suffixMiner() *affix.Miner { return l.miner(false, 10) }
func (l *list) prefixMiner() *affix.Miner { return l.miner(true, 4) }

func (l *list) miner(prefixes bool, basesPerStem int) *affix.Miner {
	return affix.NewMiner(l.Index, affix.Options{
		Prefixes: prefixes, ShortestStem: shortestStem, LongestAffix: longestAffix, MostBases: basesPerStem,
		StemWeight: func(words int32) float32 { return min(1, rareStem/float32(words)) },
	})
}

// affixedPairs finds the pairs of words that differ only at the miner's end, such as kind and kindness among suffixes.
// Of each derived word's pairs it keeps the best few by their score.
func (l *list) affixedPairs(ctx context.Context, m *affix.Miner, keep int) ([]pair, error) {
	// In a short list, one large family makes its own stem look common, and so gives its pairs a low score. So in a list
	// of fewer than shortList words we keep a pair whatever its score, if one word only adds an affix to the other.
	const shortList = 3000
	// A pair usually needs a second pair with the same affixes. It does not if one word only adds an affix to the other.
	// Nor does a pair that differs in its suffixes, if the stem has longStem letters or a surprisal of surprisingStem.
	const longStem, surprisingStem = 4, 11
	prefixes := m.Affixes == l.Beginnings
	cutOf := func(affix int32) cut {
		if prefixes {
			return cut{prefix: int16(m.AffixLength(affix))}
		}
		return cut{suffix: int16(m.AffixLength(affix))}
	}
	found, err := affix.PatternsInBatches(ctx, m, func(found []pair, pattern affix.Pattern) []pair {
		if prefixes && pattern.Derived == 0 { // words with the same letters are paired once, at the other end
			return found
		}
		support, added := pattern.Support(), pattern.Base == 0
		for _, p := range pattern.Pairs {
			stem := &m.Stems.Nodes[p.Stem]
			surprisal := m.StemSurprisal(p.Derived, int(stem.Depth))
			score := l.stemScore(surprisal, stem.Count) + patternScore(support)
			plausible := score > leastScore || added && l.Len() < shortList
			attested := support.Pairs > 1 || added || !prefixes && (stem.Depth >= longStem || surprisal >= surprisingStem)
			if plausible && attested {
				found = append(found, pair{
					base: p.Base, derived: p.Derived, baseCut: cutOf(pattern.Base), derivedCut: cutOf(pattern.Derived),
					support: support, score: score + 2*learn.Indicator(added), // plain addition is the likeliest derivation
				})
			}
		}
		return found
	})
	return bestPairs(l.Len(), keep, found...), err
}

// leastScore is the score that a pair must exceed to be judged at all. A pair's score is a quick guess at whether its
// words are kin: the patternScore of its affixes plus the stemScore of its stem.
const leastScore = -3

func patternScore(s affix.Support) float32 { return learn.Ln(s.Reliable + 0.2) }

// stemScore grows with the stem's surprisal, and falls with the number of words that share it.
func (l *list) stemScore(surprisal float32, sharing int32) float32 {
	return 0.5*min(surprisal-l.LogSize, 8) - 0.7*learn.Ln(float32(sharing))
}

// bestPairs keeps the best few pairs of each derived word. The result is sorted by derived word.
func bestPairs(words, keep int, batches ...[]pair) []pair {
	byWord := graph.GroupBy(words, func(add func(int32, *pair)) {
		for _, batch := range batches {
			for i := range batch {
				add(batch[i].derived, &batch[i])
			}
		}
	})
	kept := make([]pair, 0, min(len(byWord.Values), words*keep))
	for w := range int32(words) {
		pairs := byWord.Of(w)
		slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(b.score, a.score) })
		for _, p := range pairs[:min(keep, len(pairs))] {
			kept = append(kept, *p)
		}
	}
	return kept
}
