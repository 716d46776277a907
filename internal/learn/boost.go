package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
)

// A Loss is what training minimises.
type Loss int

// The losses.
const (
	Logistic Loss = iota // targets from 0 to 1; predictions are log odds
	Squared
)

// Data is a training set.
type Data struct {
	Rows    [][]float32 // NaN marks a missing value
	Targets []float32
	Weights []float32 // nil: all 1
	// Offsets are predictions to improve on; the model learns what to add to
	// them. With nil it starts from the mean target.
	Offsets []float32
}

// BoostOptions tune training. A zero field takes the default in its comment.
type BoostOptions struct {
	Loss    Loss
	Trees   int     // 200
	Depth   int     // 4
	Rate    float64 // 0.05: the share of each tree that is kept
	L2      float64 // 5: shrinks leaves with little data
	MinLeaf float64 // 1: the least sum of second derivatives in a leaf
	Rows    float64 // 0.8: the share of rows that each tree sees
	Columns float64 // 0.6: the share of features that each tree sees
	// Monotone is +1 for a feature that may only raise the prediction, -1 for
	// one that may only lower it, and 0 for a free one. nil: all free.
	Monotone []int8
	Seed     uint64
}

func (o BoostOptions) withDefaults() BoostOptions {
	o.Trees, o.Depth = cmp.Or(o.Trees, 200), cmp.Or(o.Depth, 4)
	o.Rate, o.L2, o.MinLeaf = cmp.Or(o.Rate, 0.05), cmp.Or(o.L2, 5), cmp.Or(o.MinLeaf, 1)
	o.Rows, o.Columns = cmp.Or(o.Rows, 0.8), cmp.Or(o.Columns, 0.6)
	return o
}

// Boost fits gradient-boosted trees to the data. It adds one small tree at a time, each fitted to the errors that the
// trees before it still make. To guard against overfitting, each tree sees only a random part of the rows and features,
// and its values are scaled down by Rate. boost_grow.go grows the single trees.
//
// It runs on one core, in time proportional to rows × features × trees × depth (about 1 ns each).
func Boost(ctx context.Context, data Data, options BoostOptions) (*Trees, error) {
	options = options.withDefaults()
	if err := checkData(data, options); err != nil {
		return nil, err
	}
	features := len(data.Rows[0])
	m := &Trees{features: features, depth: options.Depth}
	predictions := make([]float32, len(data.Rows))
	if data.Offsets == nil {
		m.bias = data.bestConstant(options.Loss)
		for i := range predictions {
			predictions[i] = m.bias
		}
	}
	copy(predictions, data.Offsets)

	g := newGrower(data.Rows, options)
	random := rand.New(rand.NewPCG(options.Seed, 0))
	var rows []int32
	for range options.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows = rows[:0]
		for i, p := range predictions {
			if random.Float64() < options.Rows {
				rows = append(rows, int32(i))
				g.derivatives[i] = options.Loss.derivatives(p, data.Targets[i], data.weight(i))
			}
		}
		g.grow(rows, random.Perm(features)[:int(math.Ceil(options.Columns*float64(features)))])
		for i := range predictions {
			predictions[i] += g.predict(i)
		}
		m.splits, m.leaves = append(m.splits, g.splits()...), append(m.leaves, g.leaves...)
	}
	return m, nil
}

func checkData(data Data, options BoostOptions) error {
	n := len(data.Rows)
	if n == 0 {
		return errors.New("boost: no rows")
	}
	features := len(data.Rows[0])
	switch {
	case features == 0 || features > MaxFeatures:
		return fmt.Errorf("boost: %d features, want 1 to %d", features, MaxFeatures)
	case options.Depth < 1 || options.Depth > maxDepth:
		return fmt.Errorf("boost: depth %d, want 1 to %d", options.Depth, maxDepth)
	case len(data.Targets) != n, data.Weights != nil && len(data.Weights) != n, data.Offsets != nil && len(data.Offsets) != n:
		return errors.New("boost: targets, weights and offsets must be as many as rows")
	case options.Monotone != nil && len(options.Monotone) != features:
		return errors.New("boost: constraints must be as many as features")
	}
	for i, row := range data.Rows {
		if len(row) != features {
			return fmt.Errorf("boost: row %d has %d features, want %d", i, len(row), features)
		}
	}
	return nil
}

func (d Data) weight(i int) float64 {
	if d.Weights == nil {
		return 1
	}
	return float64(d.Weights[i])
}

func (d Data) bestConstant(loss Loss) float32 {
	var sum, total float64
	for i, y := range d.Targets {
		sum += d.weight(i) * float64(y)
		total += d.weight(i)
	}
	if loss == Logistic {
		return float32(math.Log((sum + 0.5) / (total - sum + 0.5)))
	}
	return float32(sum / total)
}

func (l Loss) derivatives(prediction, target float32, weight float64) sums {
	if l == Squared {
		return sums{weight * float64(prediction-target), weight}
	}
	p := float64(Sigmoid(prediction))
	return sums{weight * (p - float64(target)), weight * p * (1 - p)}
}
