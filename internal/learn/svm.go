package learn

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The support vector machine has two classes and a radial basis function kernel, and solves the
// same problem as LIBSVM's C-SVC. TrainMachine fits one to features as they are. FitSVM also scales
// them, chooses C and gamma by cross-validation, and calibrates the decision values into probabilities.

// MachineOptions are the hyperparameters.
type MachineOptions struct {
	// C is the cost of a margin violation. Zero means 1.
	C float64 `json:"c"`
	// Gamma sets the kernel exp(-Gamma |x-y|²). Zero means 1 / features.
	Gamma float64 `json:"gamma"`
}

// A Machine is a trained support vector machine, which takes features as they are. Goroutines may share it.
type Machine struct {
	MachineOptions
	// Vectors are the support vectors, and Weights their signed multipliers.
	Vectors [][]float32 `json:"vectors"`
	Weights []float64   `json:"weights"`
	Bias    float64     `json:"bias"`
}

// TrainMachine fits a machine to rows of finite features.
func TrainMachine(ctx context.Context, x [][]float64, y []bool, options MachineOptions) (*Machine, error) {
	if err := checkExamples(x, y); err != nil {
		return nil, err
	}
	if options.C == 0 {
		options.C = 1
	}
	if options.Gamma == 0 {
		options.Gamma = 1 / float64(len(x[0]))
	}
	points := make([][]float32, len(x))
	for i, row := range x {
		if slices.ContainsFunc(row, isMissing) {
			return nil, fmt.Errorf("example %d has a feature that is not a finite number", i+1)
		}
		points[i] = narrow(row)
	}
	return solveMachine(ctx, points, y, options)
}

func solveMachine(ctx context.Context, points [][]float32, y []bool, options MachineOptions) (*Machine, error) {
	k := newKernel(len(points), options.Gamma, func(i int, row []float32) { distancesFrom(points[i], points, row) })
	s := newSolver(k, y, func(int) bool { return true })
	if err := s.solve(ctx, options.C); err != nil {
		return nil, err
	}
	m := &Machine{MachineOptions: options, Bias: s.bias()}
	for i, weight := range s.weights {
		if weight != 0 {
			m.Vectors, m.Weights = append(m.Vectors, points[i]), append(m.Weights, weight)
		}
	}
	return m, nil
}

// Decision is positive for the class true. It is 1 or -1 on the margin.
func (m *Machine) Decision(x []float64) float64 { return m.decision(narrow(x)) }

func (m *Machine) decision(point []float32) float64 {
	sum := m.Bias
	for i, vector := range m.Vectors {
		sum += m.Weights[i] * math.Exp(-m.Gamma*float64(squaredDistance(point, vector)))
	}
	return sum
}

func checkExamples(x [][]float64, y []bool) error {
	if len(x) != len(y) {
		return fmt.Errorf("%d examples have %d classes", len(x), len(y))
	}
	if !slices.Contains(y, true) || !slices.Contains(y, false) {
		return errors.New("training needs examples of both classes")
	}
	if len(x[0]) == 0 {
		return errors.New("training needs at least one feature")
	}
	for i, row := range x {
		if len(row) != len(x[0]) {
			return fmt.Errorf("example %d has %d features, and the first has %d", i+1, len(row), len(x[0]))
		}
	}
	return nil
}

func isMissing(value float64) bool { return math.IsNaN(value) || math.IsInf(value, 0) }

func narrow(row []float64) []float32 {
	point := make([]float32, len(row))
	for i, value := range row {
		point[i] = float32(value)
	}
	return point
}
