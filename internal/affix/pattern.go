package affix

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/work"
)

// A Pattern is two affixes that the same stems take in turn, such as -ed and -s. Base is the one that ranks first (see
// Miner.Rank). Both are empty for the pairs of words that have the same letters.
type Pattern struct {
	Base, Derived int32
	// Pairs is valid only until the next pattern is visited.
	Pairs []Pair
}

// A Pair is two words that share a stem and differ in their affixes: walked and walks.
type Pair struct {
	Base, Derived int32
	Stem          int32
	Reliability   float32 // of the stem
}

// Support is the evidence for a pattern.
type Support struct {
	// Pairs counts its pairs, and Reliable weighs each by the reliability of its stem.
	Pairs, Reliable float32
}

// Add counts a pair.
func (s *Support) Add(reliability float32) {
	s.Pairs++
	s.Reliable += reliability
}

// Support counts the pattern's pairs.
func (p Pattern) Support() (s Support) {
	for _, pair := range p.Pairs {
		s.Add(pair.Reliability)
	}
	return s
}

// Patterns finds every pattern and calls collect with it, on all cores. collect appends to found whatever it wants to
// keep, and Patterns returns all of that. The result is in the order of the derived affixes, and then of the bases'
// ranks.
func Patterns[T any](ctx context.Context, m *Miner, collect func(found []T, p Pattern) []T) ([]T, error) {
	batches, err := PatternsInBatches(ctx, m, collect)
	return slices.Concat(batches...), err
}

// PatternsInBatches is like Patterns, but returns the result in pieces. Joining them would hold it in memory twice,
// which is too much for a large one.
func PatternsInBatches[T any](ctx context.Context, m *Miner, collect func(found []T, p Pattern) []T) ([][]T, error) {
	const batch = 256
	found := make([][]T, (len(m.Stats)+batch-1)/batch)
	err := work.ForWith(ctx, len(found), func() func(int) {
		f := &finder{Miner: m, slots: make([]int32, len(m.Stats))}
		return func(i int) {
			for affix := i * batch; affix < min((i+1)*batch, len(m.Stats)); affix++ {
				f.find(int32(affix), func(p Pattern) { found[i] = collect(found[i], p) })
			}
		}
	})
	return found, err
}

// A finder collects the pairs of one derived affix at a time. Their patterns then differ only in the base's affix, so it
// can group them in an array, and needs no map.
type finder struct {
	*Miner
	slots []int32  // by the base's affix: its place in pairs, from 1
	pairs [][]Pair // by slot; their memory is reused for the next derived affix
	ranks []uint64 // of the affixes that have a slot
}

func (f *finder) find(derived int32, visit func(Pattern)) {
	length := f.AffixLength(derived)
	if length > f.options.LongestAffix || f.options.Recurrent && !f.recurs(derived, 0) {
		return
	}
	for _, w := range f.Affixes.Words(derived) {
		if f.mayPair[w]>>length&1 != 0 {
			f.pairWithBases(Split{w, derived, f.Affixes.Nodes[derived].Letter})
		}
	}
	slices.Sort(f.ranks)
	for _, rank := range f.ranks {
		base := int32(rank) // the low 32 bits of a rank are its affix
		pairs := &f.pairs[f.slots[base]-1]
		visit(Pattern{base, derived, *pairs})
		*pairs, f.slots[base] = (*pairs)[:0], 0
	}
	f.ranks = f.ranks[:0]
}

func (f *finder) pairWithBases(own Split) {
	length := f.Length(own.Word) - f.AffixLength(own.Affix)
	stem := f.Stems.At(own.Word, length)
	bases := f.Bases(stem)
	if len(bases) == 0 || bases[0].Word == own.Word {
		return
	}
	reliability := f.StemReliability(own.Word, length)
	if f.options.Recurrent && !f.recurs(own.Affix, reliability) {
		return
	}
	for _, base := range bases {
		if base.Word == own.Word {
			break
		}
		// Two affixes that begin with the same letter are paired at a longer stem, and not here: walked and walker are
		// paired at walke-, and not at walk-.
		if base.Next != own.Next || own.Affix == 0 {
			f.add(base.Affix, Pair{base.Word, own.Word, stem, reliability})
		}
	}
}

func (f *finder) add(base int32, p Pair) {
	if f.slots[base] == 0 {
		f.ranks = append(f.ranks, f.Rank(base))
		f.slots[base] = int32(len(f.ranks))
		if len(f.pairs) < len(f.ranks) {
			f.pairs = append(f.pairs, nil)
		}
	}
	slot := f.slots[base] - 1
	f.pairs[slot] = append(f.pairs[slot], p)
}
