package metric

import (
	"context"
	"math"
	"slices"
)

// PHACTSIndex is a reconstruction of Calderone and Celata's model. A Kohonen map of 25 by 35 neurons is trained on the
// entries' features (kohonen.go). Each word then activates the neurons in some pattern, and the similarity of two words
// is the cosine of their patterns. Rare features are left out: those that only one entry has, or fewer entries than a
// neuron holds on average.
//
// Comparing 875 numbers for each entry would be slow. But activation is linear in the features, so a search can work
// out what each feature adds to the dot product with the query's activation. An entry's dot product is then just the
// sum over its features.
type PHACTSIndex struct {
	*kohonenMap
	// inverseLength is 1 over the length of each entry's activation, or 0.
	inverseLength []float64
}

// PHACTS trains that metric's map. If frequencies is nil, all entries count the same. Otherwise it has a value for each
// entry, not all zero, and each entry counts by its frequency, as if the map were trained on endless running text.
func (f *Features) PHACTS(ctx context.Context, frequencies []float64, seed uint64) (*PHACTSIndex, error) {
	m, err := newMatrix(ctx, f, max(2, len(f.list)/neurons))
	if err != nil {
		return nil, err
	}
	mass := slices.Repeat([]float64{1}, m.entries())
	if len(frequencies) > 0 {
		const greatest = 1 << 20
		highest := slices.Max(frequencies)
		for entry, frequency := range frequencies {
			mass[entry] = math.Ceil(frequency / highest * greatest)
		}
	}
	trained, err := trainMap(ctx, m, mass, seed)
	if err != nil {
		return nil, err
	}
	p := &PHACTSIndex{trained, make([]float64, m.entries())}
	return p, p.eachActivation(ctx, func(entry int, activation *sheet) {
		p.inverseLength[entry] = inverseRoot(activation.dot(activation))
	})
}

func (s *sheet) dot(other *sheet) (sum float64) {
	for neuron, value := range s {
		sum += float64(value * other[neuron])
	}
	return sum
}

// Searcher returns a searcher for one goroutine.
func (p *PHACTSIndex) Searcher() Searcher {
	return &phactsSearcher{PHACTSIndex: p, byEntry: make([]int64, p.entries()), byColumn: make([]int64, len(p.width)),
		running: make([]int64, len(p.members)+1)}
}

type phactsSearcher struct {
	*PHACTSIndex
	description                description
	shares                     []share
	byEntry, byColumn, running []int64
	ranking                    Ranking
}

// direction returns the activation of any word, scaled to length 1.
func (s *phactsSearcher) direction(word string) sheet {
	s.shares = s.sharesOf(s.shares[:0], word, &s.description)
	activation := s.activation(s.shares)
	scale := inverseRoot(activation.dot(&activation))
	for neuron := range activation {
		activation[neuron] *= scale
	}
	return activation
}

func (s *phactsSearcher) Nearest(query string, self, k int) []Neighbour {
	back := s.direction(query)
	for neuron := range back {
		back[neuron] *= s.scale[neuron]
	}
	back.spread(s.radius)
	// The sums are in fixed point. No weight is above 1, so none of them comes near 2^63.
	const one = 1 << 42
	for entry, neuron := range s.winner {
		s.byEntry[entry] = int64(s.mass[entry] * back[neuron] * one)
	}
	sumGroups(s.byColumn, s.byEntry, s.members, s.columnStarts, s.running)
	for column, width := range s.width {
		s.byColumn[column] *= int64(width)
	}
	sumGroups(s.byEntry, s.byColumn, s.columns, s.rowStarts, s.running)
	floor := float32(math.SmallestNonzeroFloat32)
	for entry, product := range s.byEntry {
		if cosine := float32(float64(product) / one * s.inverseLength[entry]); cosine >= floor && entry != self {
			s.ranking.Add(int32(entry), min(1, cosine))
			floor = max(floor, s.ranking.floor(k))
		}
	}
	return s.ranking.Take(k)
}

// sumGroups sets sums[g] to the sum of the values at indexes[starts[g]:starts[g+1]]. The groups are short and of uneven
// size, so a loop for each would be slow. It keeps one running sum over all of them instead, and takes differences.
// That sum may overflow, but the differences are still right.
func sumGroups(sums, values []int64, indexes, starts []int32, running []int64) {
	var sum int64
	after := running[1:][:len(indexes)]
	for i, index := range indexes {
		sum += values[index]
		after[i] = sum
	}
	for g := range sums {
		sums[g] = running[starts[g+1]] - running[starts[g]]
	}
}

func (s *phactsSearcher) Score(query, other string) float32 {
	a, b := s.direction(query), s.direction(other)
	return min(1, float32(a.dot(&b)))
}
