package metric

import (
	"context"
	"math"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// DPWIndex is the maximum-entropy model of De Pauw and Wagacha (2007), in which
// each entry is a class with itself as the only example:
//
//	sim(x, y) = P(y | x) = exp(Σ over shared features f of λ(f, y)) / Z(x)
//
// There is a weight λ(f, y) only where y has f, so the model is as large as
// the list. It is trained by generalised iterative scaling:
//
//	λ(f, y) -= log(Σ over entries x with f of P(y | x)) / features(y)
//
// One round costs the sum, over features, of the square of their frequency.
type DPWIndex struct {
	*matrix
	// factors holds exp(width·λ) for each column and each class that has it, in the same order as members.
	factors []float64
}

// scalingRounds stops training early, as the original does. Each class can be
// told from the rest without error, so the weights would grow for ever.
const scalingRounds = 10

// DPW trains that metric's model.
func (f *Features) DPW(ctx context.Context) (*DPWIndex, error) {
	m, err := newMatrix(ctx, f, 1)
	if err != nil {
		return nil, err
	}
	d := &DPWIndex{m, slices.Repeat([]float64{1}, len(m.members))}
	featureCounts := make([]float64, m.entries())
	for column, width := range m.width {
		for _, class := range m.membersOf(int32(column)) {
			featureCounts[class] += float64(width)
		}
	}
	task := progress.Start(ctx, "training DPW", int64(scalingRounds*m.entries()))
	defer task.Finish()
	for range scalingRounds {
		expected, err := d.expect(ctx, task)
		if err != nil {
			return nil, err
		}
		for column, width := range m.width {
			for at := m.columnStarts[column]; at < m.columnStarts[column+1]; at++ {
				d.factors[at] *= math.Pow(float64(max(1, expected[at]))/fixedOne, -float64(width)/featureCounts[m.members[at]])
			}
		}
	}
	return d, nil
}

// fixedOne is probability 1 in fixed point. We add probabilities as integers, so that the sum is the same however the
// entries are shared out among the cores.
const fixedOne = 1 << 44

// expect returns how often the model expects each feature with each class.
func (d *DPWIndex) expect(ctx context.Context, task *progress.Task) ([]int64, error) {
	var parts [][]int64
	var adding sync.Mutex
	err := work.ForWith(ctx, d.entries(), func() func(int) {
		s, expected := d.searcher(), make([]int64, len(d.members))
		adding.Lock()
		defer adding.Unlock()
		parts = append(parts, expected)
		return func(entry int) {
			for _, column := range d.columnsOf(entry) {
				s.multiply(d.membersOf(column), d.factors[d.columnStarts[column]:])
			}
			scale := fixedOne / s.total()
			for _, column := range d.columnsOf(entry) {
				addScaled(expected[d.columnStarts[column]:], d.membersOf(column), s.odds, scale)
			}
			s.reset()
			task.Add(1)
		}
	})
	total := make([]int64, len(d.members))
	for _, part := range parts {
		for at, count := range part {
			total[at] += count
		}
	}
	return total, err
}

func addScaled(sums []int64, classes []int32, odds []float64, scale float64) {
	sums = sums[:len(classes)]
	for i, class := range classes {
		sums[i] += int64(odds[class] * scale)
	}
}

// Searcher returns a searcher for one goroutine.
func (d *DPWIndex) Searcher() Searcher { return d.searcher() }

func (d *DPWIndex) searcher() *dpwSearcher {
	n := d.entries()
	return &dpwSearcher{DPWIndex: d, odds: slices.Repeat([]float64{1}, n), seen: make([]uint8, n), touched: make([]int32, 0, n+1)}
}

type dpwSearcher struct {
	*DPWIndex
	// odds is P(class | query) times Z. It is 1 for every class that is not listed in touched.
	odds        []float64
	seen        []uint8
	touched     []int32
	description description
	shares      []share
	partial     []float64
	ranking     Ranking
}

func (s *dpwSearcher) multiply(classes []int32, factors []float64) {
	odds, seen, touched, found := s.odds, s.seen, s.touched[:cap(s.touched)], len(s.touched)
	factors = factors[:len(classes)]
	for i, class := range classes {
		odds[class] *= factors[i]
		touched[found] = class
		found += 1 - int(seen[class])
		seen[class] = 1
	}
	s.touched = touched[:found]
}

// total returns Z.
func (s *dpwSearcher) total() float64 {
	total := float64(len(s.odds) - len(s.touched))
	for _, class := range s.touched {
		total += s.odds[class]
	}
	return total
}

func (s *dpwSearcher) reset() {
	for _, class := range s.touched {
		s.odds[class], s.seen[class] = 1, 0
	}
	s.touched = s.touched[:0]
}

// classify sets the odds for any word, and returns Z.
func (s *dpwSearcher) classify(word string) float64 {
	s.reset()
	s.shares = s.sharesOf(s.shares[:0], word, &s.description)
	for _, share := range s.shares {
		classes, factors := s.membersOf(share.column), s.factors[s.columnStarts[share.column]:]
		if width := s.width[share.column]; share.count < width {
			s.partial = s.partial[:0]
			for i := range classes {
				s.partial = append(s.partial, math.Pow(factors[i], float64(share.count)/float64(width)))
			}
			factors = s.partial
		}
		s.multiply(classes, factors)
	}
	return s.total()
}

// Nearest considers the classes that share a feature with query.
func (s *dpwSearcher) Nearest(query string, self, k int) []Neighbour {
	total := s.classify(query)
	for _, class := range s.touched {
		if int(class) != self {
			s.ranking.Add(class, float32(s.odds[class]/total))
		}
	}
	return s.ranking.Take(k)
}

// Score returns P(other | query). That is 0 if other is not in the list, since only entries are classes.
func (s *dpwSearcher) Score(query, other string) float32 {
	class := slices.Index(s.features.list, other)
	if class < 0 {
		return 0
	}
	total := s.classify(query)
	return float32(s.odds[class] / total)
}
