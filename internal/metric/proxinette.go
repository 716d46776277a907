package metric

import (
	"slices"
	"sync"
)

// ProxinetteIndex scores two words by the features that they share, with rare features counting most. Governable shares
// the rare #govern with a few words, and the common able# with many. The metric spreads one unit of activation from a
// word evenly over its features, and from each feature evenly over the entries that have it:
//
//	sim(x, y) = Σ over shared features f of 1/entries(f), divided by features(x)
//
// A search adds up the rarest features first. At some point, the frequent ones that remain are together worth too
// little to lift a new word among the best k. From then on it only checks which of them the candidates already found
// have. So the result is exact, and yet we need not visit every word that ends in -ing.
type ProxinetteIndex struct {
	features *Features
	// members caches a bitmap of the entries of each frequent bundle.
	members sync.Map
}

// NewProxinette indexes words.
func NewProxinette(words []string) *ProxinetteIndex { return NewFeatures(words).Proxinette() }

// Proxinette returns that metric's index.
func (f *Features) Proxinette() *ProxinetteIndex { return &ProxinetteIndex{features: f} }

// Searcher returns a searcher for one goroutine.
func (p *ProxinetteIndex) Searcher() Searcher {
	entries := len(p.features.list)
	return &proxinetteSearcher{ProxinetteIndex: p, sums: make([]float64, entries), candidates: make([]int32, entries+1)}
}

type proxinetteSearcher struct {
	*ProxinetteIndex
	query      description
	order      []uint64
	steps      []step
	partial    []float64 // by candidate
	sums       []float64 // by entry; zero between searches
	candidates []int32
	ranking    Ranking
}

// A bundle is frequent if more than one entry in frequentShare has it. Its
// bitmap is then at most eight times the size of its list.
const frequentShare = 256

// roundingMargin lowers the floor a little, so that pruning never drops a word whose score ties with a kept one once
// both are rounded to float32.
const roundingMargin = 1 + 1e-6

func (b *bundle) activation() float64 { return float64(b.count) / float64(len(b.words)) }

// A step is one of the query's bundles, in the order in which the search takes them: the rarest first.
type step struct {
	*bundle
	// later is the total activation of the steps after it, which is the most that a word can still gain.
	later float64
}

func (s *proxinetteSearcher) plan(query string) []step {
	s.features.describe(query, &s.query)
	s.order = s.order[:0]
	for i, b := range s.query.bundles {
		s.order = append(s.order, uint64(len(b.words))<<32|uint64(i))
	}
	slices.Sort(s.order)
	s.steps = slices.Grow(s.steps[:0], len(s.order))[:len(s.order)]
	later := 0.0
	for i, key := range slices.Backward(s.order) {
		s.steps[i] = step{&s.query.bundles[uint32(key)], later}
		later += s.steps[i].activation()
	}
	return s.steps
}

func (s *proxinetteSearcher) Nearest(query string, self, k int) []Neighbour {
	steps, found, floor := s.plan(query), 0, 0.0
	for ; len(steps) > 0; steps = steps[1:] {
		next := steps[0]
		if len(next.words)*frequentShare > len(s.sums) && found > k {
			if floor == 0 {
				floor = s.floor(s.candidates[:min(found, 3*k+1)], steps, k)
			}
			if next.activation()+next.later < floor {
				break
			}
		}
		found = spread(next.words, next.activation(), s.sums, s.candidates, found)
	}
	candidates, sums := s.candidates[:found], slices.Grow(s.partial[:0], found)[:found]
	for i, w := range candidates {
		sums[i], s.sums[w] = s.sums[w], 0
	}
	s.partial = sums
	for next := range slices.Chunk(steps, stepsAtOnce) {
		kept := s.addAndSift(next, candidates, sums, floor)
		candidates, sums = candidates[:kept], sums[:kept]
	}
	for i, w := range candidates {
		if sums[i] >= floor && int(w) != self {
			s.ranking.Add(w, float32(sums[i]/float64(s.query.total)))
		}
	}
	return s.ranking.Take(k)
}

// floor returns a sum that a word must reach to be among the best k. It completes the sums of the first candidates,
// which share the rarest features and so are likely to be good. It takes the (k+1)-th best of those, since one of them
// may be the query itself.
func (s *proxinetteSearcher) floor(first []int32, steps []step, k int) float64 {
	s.partial = s.partial[:0]
	for _, w := range first {
		s.partial = append(s.partial, s.sums[w])
	}
	for next := range slices.Chunk(steps, stepsAtOnce) {
		s.addAndSift(next, first, s.partial, 0)
	}
	for i, w := range first {
		s.ranking.Add(w, float32(s.partial[i]))
	}
	defer s.ranking.Take(0)
	return float64(s.ranking.trim(k+1)) / roundingMargin
}

// stepsAtOnce is how many frequent bundles are added in one pass over the candidates.
const stepsAtOnce = 4

// addAndSift adds frequent bundles to the sums of the candidates that have
// them. It moves those that can still reach floor to the front, and counts them.
func (s *proxinetteSearcher) addAndSift(steps []step, candidates []int32, sums []float64, floor float64) (kept int) {
	var members [stepsAtOnce][]uint64
	var gains [1 << stepsAtOnce]float64 // by the set of bundles that a word has
	for i := range members {
		gain := 0.0
		if members[i] = members[0]; i < len(steps) {
			members[i], gain = s.membersOf(steps[i].bundle), steps[i].activation()
		}
		for set := range 1 << i {
			gains[1<<i|set] = gains[set] + gain
		}
	}
	floor -= steps[len(steps)-1].later
	a := members[0]
	b, c, d := members[1][:len(a)], members[2][:len(a)], members[3][:len(a)]
	for i, w := range candidates {
		at, shift := w>>6, w&63
		sum := sums[i] + gains[a[at]>>shift&1|b[at]>>shift&1<<1|c[at]>>shift&1<<2|d[at]>>shift&1<<3]
		candidates[kept], sums[kept] = w, sum
		kept += bit(sum >= floor)
	}
	return kept
}

// spread adds gain to the sum of each of words, puts those that are new after
// the found candidates, and returns the new number of candidates.
func spread(words []int32, gain float64, sums []float64, candidates []int32, found int) int {
	for _, w := range words {
		sum := sums[w]
		candidates[found] = w
		found += bit(sum <= 0)
		sums[w] = sum + gain
	}
	return found
}

func (p *ProxinetteIndex) membersOf(b *bundle) []uint64 {
	if members, cached := p.members.Load(&b.words[0]); cached {
		return members.([]uint64)
	}
	members := make([]uint64, len(p.features.list)/64+1)
	for _, w := range b.words {
		members[w>>6] |= 1 << (w & 63)
	}
	p.members.Store(&b.words[0], members)
	return members
}

func (s *proxinetteSearcher) Score(query, other string) float32 {
	comparer := s.features.Comparer()
	features := comparer.SetQuery(query)
	return float32(comparer.Overlap(other).Activation / float64(max(1, features)))
}
