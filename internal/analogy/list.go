package analogy

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// A List is a set of words in which to search for analogies, indexed by LetterSum. In any analogy the letters of A, B
// and C determine those of D, so we can look D up and need not try every word. Goroutines may share a List.
type List struct {
	// words is sorted by the sums of their letters.
	words []string
	sums  []uint64
}

// NewList indexes words. A word that is given twice counts once.
func NewList(words []string) *List {
	type summed struct {
		sum  uint64
		word string
	}
	sorted := make([]summed, len(words))
	for i, w := range words {
		sorted[i] = summed{LetterSum(w), w}
	}
	slices.SortFunc(sorted, func(a, b summed) int {
		if a.sum != b.sum {
			return cmp.Compare(a.sum, b.sum)
		}
		return strings.Compare(a.word, b.word)
	})
	l := &List{}
	for _, s := range slices.Compact(sorted) {
		l.words, l.sums = append(l.words, s.word), append(l.sums, s.sum)
	}
	return l
}

// A Pair is one side of an analogy.
type Pair struct {
	First  string `json:"first"`
	Second string `json:"second"`
}

func comparePairs(a, b Pair) int {
	return cmp.Or(strings.Compare(a.First, b.First), strings.Compare(a.Second, b.Second))
}

// Analogies returns every other pair C : D of the list for which holds(a, b, C, D) is true. Pass Holds or MeetsLepage as
// holds. Pairs that need the fewest factors come first, since an analogy with many is likely to be an accident.
func (l *List) Analogies(a, b string, holds func(a, b, c, d string) bool) []Pair {
	var pairs []Pair
	factors := map[Pair]int{}
	change := LetterSum(b) - LetterSum(a)
	for i, c := range l.words {
		sum := l.sums[i] + change
		for j, _ := slices.BinarySearch(l.sums, sum); j < len(l.sums) && l.sums[j] == sum; j++ {
			if d := l.words[j]; c != a && c != d && holds(a, b, c, d) {
				cut, _ := Factorise(a, b, c, d)
				pairs, factors[Pair{c, d}] = append(pairs, Pair{c, d}), cmp.Or(len(cut), impossible)
			}
		}
	}
	slices.SortFunc(pairs, func(p, q Pair) int { return cmp.Or(factors[p]-factors[q], comparePairs(p, q)) })
	return pairs
}

// MaxClusteredPairs is the most pairs that Clusters holds in memory.
const MaxClusteredPairs = 50_000_000

// Clusters calls visit with each analogical cluster that has at least fewest pairs, the largest first. A cluster is a
// set of pairs of which any two meet Lepage's conditions, such as kind : kindness, sad : sadness and dark : darkness.
// Those conditions are not transitive, so a pair may fit two clusters. It then goes to the one with the commoner change.
//
// The time grows with the square of the number of words. The pairs are looked at a slice at a time (see slicer), so only
// the result is held in memory.
func (l *List) Clusters(ctx context.Context, fewest int, visit func([]Pair) error) error {
	sliceBits := bits.Len(uint(len(l.words) / 16))
	found := make([][][]numberedPair, 1<<sliceBits)
	task := progress.Start(ctx, "comparing pairs", int64(len(found)))
	defer task.Finish()
	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var held atomic.Int64
	err := work.ForWith(searching, len(found), func() func(int) {
		s := &slicer{List: l, shift: 63 - sliceBits, fewest: max(2, fewest), counts: make([]uint8, 1<<bits.Len(uint(16*len(l.words))))}
		return func(slice int) {
			found[slice] = s.clusters(uint64(slice))
			for _, cluster := range found[slice] {
				if held.Add(int64(len(cluster))) > MaxClusteredPairs {
					stop(fmt.Errorf("clusters of %d or more pairs hold over %d pairs; ask for larger ones", s.fewest, MaxClusteredPairs))
				}
			}
			task.Add(1)
		}
	})
	if err != nil {
		return context.Cause(searching)
	}
	task.Finish()
	clusters := slices.Concat(found...)
	slices.SortStableFunc(clusters, func(a, b []numberedPair) int { return len(b) - len(a) })
	for _, cluster := range clusters {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(l.spell(cluster)); err != nil {
			return err
		}
	}
	return nil
}

// spell returns a cluster in order, with the shorter words on the left.
func (l *List) spell(cluster []numberedPair) []Pair {
	length := func(w int32) int { return utf8.RuneCountInString(l.words[w]) }
	turn := length(cluster[0].first) > length(cluster[0].second)
	pairs := make([]Pair, len(cluster))
	for i, p := range cluster {
		if turn {
			p.first, p.second = p.second, p.first
		}
		pairs[i] = Pair{l.words[p.first], l.words[p.second]}
	}
	slices.SortFunc(pairs, comparePairs)
	return pairs
}
