// Package metric finds the words of a list that are nearest in form to a query. In go a list and a word such as
// governable. Out come its neighbours, best first, each with a score: words of its family, such as governor, and of its
// series, such as acceptable.
//
// It has the six metrics of Hathout, "Phonotactics in morphological similarity metrics" (2014), which the comments here
// call "the paper", and a learned one (combined.go). A [Set] offers them all by name.
//
// Build an [Index] over the list, then take a [Searcher] from it for each goroutine. The paper's metrics compare
// characters exactly as given, while the learned one ignores letter case. The list may hold a spelling twice (arable,
// noun and adjective), and each counts as an entry.
package metric

import (
	"math"
	"slices"
)

// NotListed stands for the position of a query that is not in the list.
const NotListed = -1

// A Neighbour is a position in the list, with its similarity to the query.
type Neighbour struct {
	Word  int32
	Score float32
}

// An Index is a list prepared for one metric. Goroutines may share it.
type Index interface {
	Searcher() Searcher
}

// A Searcher answers queries for one goroutine.
type Searcher interface {
	// Nearest returns at most k neighbours of query, the highest score first, and ties in the order of the list. self is
	// the query's own position in the list, which is left out, or NotListed. The next call overwrites the result.
	Nearest(query string, self, k int) []Neighbour
	// Score returns the similarity of other to query, whatever the metric's
	// threshold. Neither has to be in the list.
	Score(query, other string) float32
}

// A Ranking collects candidates and returns the best. Its zero value is empty.
type Ranking struct {
	// A key has the score's bits, inverted, in its upper half, and the position in its lower half. So sorting the keys as
	// integers puts the highest score first, and ties in the order of the list.
	keys []uint64
	best []Neighbour
}

// Add offers a candidate, whose score must not be negative.
func (r *Ranking) Add(word int32, score float32) {
	r.keys = append(r.keys, uint64(^math.Float32bits(score))<<32|uint64(word))
}

// floor lets a search skip words that cannot be among the k best. Once there are over one and a half times k
// candidates, it keeps the k best and returns the lowest of their scores. Until then it returns 0.
func (r *Ranking) floor(k int) float32 {
	if k == 0 || len(r.keys)-k <= k/2 {
		return 0
	}
	return r.trim(k)
}

// trim keeps the k best candidates, and returns the lowest of their scores.
func (r *Ranking) trim(k int) float32 {
	partition(r.keys, k)
	r.keys = r.keys[:k]
	return scoreOf(slices.Max(r.keys))
}

func scoreOf(key uint64) float32 { return math.Float32frombits(^uint32(key >> 32)) }

// Take returns the k best candidates in order and empties the ranking. The
// next call overwrites the result.
func (r *Ranking) Take(k int) []Neighbour {
	keys := r.keys
	if k < len(keys) {
		partition(keys, k)
		keys = keys[:k]
	}
	slices.Sort(keys)
	r.best, r.keys = r.best[:0], r.keys[:0]
	for _, key := range keys {
		r.best = append(r.best, Neighbour{int32(key), scoreOf(key)})
	}
	return r.best
}

// partition moves the k smallest of some distinct keys to the front, by quickselect.
func partition(keys []uint64, k int) {
	for len(keys) > 12 && k > 0 && k < len(keys) {
		smaller := splitAtPivot(keys)
		if k <= smaller {
			keys = keys[:smaller]
		} else {
			keys, k = keys[smaller:], k-smaller
		}
	}
	if len(keys) <= 12 {
		slices.Sort(keys)
	}
}

// splitAtPivot takes the median of three keys as a pivot, moves the smaller keys to the front, and counts them. The
// loop does not branch on the keys, because the processor could not predict such a branch.
func splitAtPivot(keys []uint64) int {
	a, b, c := keys[len(keys)/4], keys[len(keys)/2], keys[len(keys)*3/4]
	pivot := max(min(a, b), min(max(a, b), c))
	smaller := 0
	for i, key := range keys {
		keys[i] = keys[smaller]
		keys[smaller] = key
		smaller += bit(key < pivot)
	}
	return smaller
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
