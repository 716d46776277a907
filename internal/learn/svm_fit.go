package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"wordkin.example/wordkin/internal/work"
)

// FitSVM searches this grid: costs are the values of C, and widths are those of gamma in multiples of 1 / features,
// which suits standardised features. Both ascend, so that a tie goes to the smoother model.
var (
	costs  = []float64{0.25, 1, 4, 16, 64}
	widths = []float64{1.0 / 64, 1.0 / 16, 0.25, 1, 4}
)

// searchLimit is the most examples that the grid search uses, because its time grows faster than the square of their
// number. The final machine is still trained on all of them.
const searchLimit = 4000

// SVMFitOptions say how FitSVM cross-validates.
type SVMFitOptions struct {
	// Folds gives each example's fold, for examples that are not independent.
	// Nil means three random folds with the classes in equal proportion.
	Folds []int
	Seed  uint64
}

// An SVM is a Machine together with the scaling of its input and the calibration of its output. It can be stored with
// encoding/json, and goroutines may share it.
type SVM struct {
	// A feature x enters the machine as (x − Means[i]) × Scales[i].
	Means   []float64 `json:"means"`
	Scales  []float64 `json:"scales"`
	Machine *Machine  `json:"machine"`
	Sigmoid Platt     `json:"sigmoid"`
}

// FitSVM standardises the features, chooses the C and gamma whose calibrated
// held-out decisions have the least cross-entropy, and trains on all examples.
// A feature that is NaN is missing, and counts as the mean.
func FitSVM(ctx context.Context, x [][]float64, y []bool, options SVMFitOptions) (*SVM, error) {
	if err := checkExamples(x, y); err != nil {
		return nil, err
	}
	order := rand.New(rand.NewPCG(options.Seed, 0)).Perm(len(y))
	folds := options.Folds
	if folds == nil {
		folds = stratifiedFolds(y, order)
	}
	if len(folds) != len(y) {
		return nil, fmt.Errorf("%d examples have %d fold numbers", len(y), len(folds))
	}
	if slices.Min(folds) == slices.Max(folds) {
		return nil, errors.New("cross-validation needs at least two folds")
	}
	m := standardising(x)
	points := make([][]float32, len(x))
	for i, row := range x {
		points[i] = m.point(row)
	}
	sample := order[:min(len(order), searchLimit)]
	best, err := search(ctx, Pick(points, sample), Pick(y, sample), Pick(folds, sample))
	if err != nil {
		return nil, err
	}
	m.Sigmoid = best.sigmoid
	m.Machine, err = solveMachine(ctx, points, y, best.MachineOptions)
	return m, err
}

// Decision is the machine's value for unscaled features: positive for true.
func (m *SVM) Decision(x []float64) float64 { return m.Machine.decision(m.point(x)) }

// Probability returns the calibrated probability of the class true.
func (m *SVM) Probability(x []float64) float64 { return m.Sigmoid.Probability(m.Decision(x)) }

// Check returns an error unless a decoded model is complete and takes that many features.
func (m *SVM) Check(features int) error {
	if m.Machine == nil || len(m.Means) != features || len(m.Scales) != features ||
		len(m.Machine.Vectors) != len(m.Machine.Weights) || m.Machine.Gamma <= 0 ||
		slices.ContainsFunc(m.Machine.Vectors, func(v []float32) bool { return len(v) != features }) {
		return fmt.Errorf("not a whole support vector machine on %d features", features)
	}
	return nil
}

// Scale returns the features as the machine sees them.
func (m *SVM) Scale(x []float64) []float64 {
	scaled := make([]float64, len(x))
	for i, value := range x {
		if !isMissing(value) {
			scaled[i] = (value - m.Means[i]) * m.Scales[i]
		}
	}
	return scaled
}

func (m *SVM) point(x []float64) []float32 { return narrow(m.Scale(x)) }

// standardising returns a model that gives each feature mean 0 and variance
// 1, and ignores those that never vary.
func standardising(x [][]float64) *SVM {
	m := &SVM{Means: make([]float64, len(x[0])), Scales: make([]float64, len(x[0]))}
	for feature := range m.Means {
		var known []float64
		for _, row := range x {
			if !isMissing(row[feature]) {
				known = append(known, row[feature])
			}
		}
		if len(known) > 0 && slices.Min(known) < slices.Max(known) {
			mean, deviation := stat.PopMeanStdDev(known, nil)
			m.Means[feature], m.Scales[feature] = mean, 1/max(deviation, 1e-12)
		}
	}
	return m
}

func stratifiedFolds(y []bool, order []int) []int {
	folds, dealt := make([]int, len(y)), 0
	for _, class := range []bool{false, true} {
		for _, i := range order {
			if y[i] == class {
				folds[i] = dealt % 3
				dealt++
			}
		}
	}
	return folds
}

// Pick returns the values at the given indexes, such as those of one fold.
func Pick[T any](values []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = values[index]
	}
	return picked
}

// A trial is a cross-validated point of the grid.
type trial struct {
	MachineOptions
	sigmoid Platt
	loss    float64
}

// search returns the point of the grid that does best in cross-validation. The distances between examples are worked
// out once for the whole grid, and the kernel once for each gamma.
func search(ctx context.Context, points [][]float32, y []bool, folds []int) (trial, error) {
	distances := make([][]float32, len(points))
	if err := work.For(ctx, len(points), func(i int) {
		distances[i] = make([]float32, len(points))
		distancesFrom(points[i], points, distances[i])
	}); err != nil {
		return trial{}, err
	}
	trials := make([]trial, len(widths))
	if err := work.For(ctx, len(widths), func(i int) {
		k := newKernel(len(y), widths[i]/float64(len(points[0])), func(i int, row []float32) { copy(row, distances[i]) })
		trials[i] = searchCosts(ctx, k, y, folds)
	}); err != nil {
		return trial{}, err
	}
	best := trials[0]
	for _, t := range trials {
		if t.loss < best.loss {
			best = t
		}
	}
	return best, nil
}

// searchCosts finds the best C for one kernel. It tries the costs from low to high, and stops once the loss has clearly
// begun to rise, because the highest costs are the slowest to solve. It also stops if ctx ends.
func searchCosts(ctx context.Context, k *kernel, y []bool, folds []int) trial {
	const clearly = 1.01
	solvers := map[int]*solver{}
	for _, fold := range folds {
		if solvers[fold] == nil {
			solvers[fold] = newSolver(k, y, func(i int) bool { return folds[i] != fold })
		}
	}
	best := trial{loss: math.Inf(1)}
	decisions := make([]float64, len(y))
	for _, c := range costs {
		for fold, s := range solvers {
			if s.solve(ctx, c) != nil {
				return best
			}
			bias := s.bias()
			for i, sum := range s.kernelSums() {
				if folds[i] == fold {
					decisions[i] = sum + bias
				}
			}
		}
		sigmoid, loss := Calibrate(decisions, y)
		if loss > best.loss*clearly {
			break
		}
		if loss < best.loss {
			best = trial{MachineOptions{c, k.gamma}, sigmoid, loss}
		}
	}
	return best
}
