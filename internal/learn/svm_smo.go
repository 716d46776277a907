package learn

import (
	"context"
	"math"
	"slices"
)

const (
	tolerance   = 1e-3  // of the optimality conditions, as in LIBSVM
	flattest    = 1e-12 // the curvature given to two equal points
	shrinkEvery = 40    // steps
)

// A solver trains a support vector machine by sequential minimal optimisation. It solves the dual problem, written with
// signed weights w = y·alpha:
//
//	maximise Σ y_i w_i − ½ Σ w_i w_j K_ij  where Σ w_i = 0 and 0 ≤ y_i w_i ≤ C.
//
// The weights must sum to 0, so each step raises one example's weight and lowers another's by as much. The two are
// chosen with second-order information (Fan, Chen and Lin 2005). A step costs two passes over the active examples. To
// keep those few, examples whose weights seem stuck at a bound are set aside for a while, which is called shrinking.
type solver struct {
	kernel  *kernel
	y       []bool
	c       float64
	weights []float64 // by example; 0 for those held out
	members []variable
}

// A variable is the solver's state for one training example.
type variable struct {
	example int
	// gradient is y_i − Σ w_j K_ij.
	gradient float64
	// noRise is +Inf if the weight is at its upper bound, and noFall if it is at its lower. Otherwise they are 0. The
	// inner loops add or subtract them to rule a variable out, which saves a branch that the processor could not predict.
	noRise, noFall float64
}

// newSolver returns a solver that trains on the examples for which use is true, and holds out the others.
func newSolver(k *kernel, y []bool, use func(example int) bool) *solver {
	s := &solver{kernel: k, y: y, weights: make([]float64, len(y))}
	for i := range y {
		if use(i) {
			s.members = append(s.members, variable{example: i})
		}
	}
	return s
}

// solve finds the best weights for the cost c. A later call starts from the earlier solution, scaled to the new cost.
// That saves work, because most weights that were at a bound belong there still.
func (s *solver) solve(ctx context.Context, c float64) error {
	for i, w := range s.weights {
		if w != 0 {
			s.weights[i] = w / s.c * c
		}
	}
	s.c = c
	for {
		s.refresh()
		active := slices.Clone(s.members)
		highest, lowest := extremes(active)
		if highest-lowest < tolerance {
			return nil
		}
		// Shrinking may set a variable aside wrongly, so we bring all of them back whenever the gap has fallen tenfold. The
		// last target is a little below the tolerance, so that rounding in refresh cannot undo it.
		target := max((highest-lowest)/10, 0.99*tolerance)
		for s.advance(active, target) {
			if err := ctx.Err(); err != nil {
				return err
			}
			active = shrink(active)
		}
	}
}

// refresh computes every member's gradient and bounds from the weights.
func (s *solver) refresh() {
	sums := s.kernelSums()
	for i := range s.members {
		v := &s.members[i]
		v.gradient = -1 - sums[v.example]
		if s.y[v.example] {
			v.gradient += 2
		}
		s.setWeight(v, s.weights[v.example])
	}
}

// kernelSums returns Σ w_j K_ij for every example i, held out or not.
func (s *solver) kernelSums() []float64 {
	var support []int
	for j, w := range s.weights {
		if w != 0 {
			support = append(support, j)
		}
	}
	sums := make([]float64, len(s.y))
	// Adding four rows at a time writes to sums only a quarter as often.
	for four := range slices.Chunk(support, 4) {
		var w [4]float64
		var k [4][]float32
		for at := range 4 {
			if k[at] = s.kernel.row(four[min(at, len(four)-1)]); at < len(four) {
				w[at] = s.weights[four[at]]
			}
		}
		k0, k1, k2, k3 := k[0][:len(sums)], k[1][:len(sums)], k[2][:len(sums)], k[3][:len(sums)]
		for i := range sums {
			sums[i] += (w[0]*float64(k0[i]) + w[1]*float64(k1[i])) + (w[2]*float64(k2[i]) + w[3]*float64(k3[i]))
		}
	}
	return sums
}

func (s *solver) bounds(v *variable) (low, high float64) {
	if s.y[v.example] {
		return 0, s.c
	}
	return -s.c, 0
}

// setWeight sets a variable's weight, and notes whether that is at a bound. A weight within rounding error of a bound
// is put exactly on it.
func (s *solver) setWeight(v *variable, w float64) {
	low, high := s.bounds(v)
	v.noRise, v.noFall = 0, 0
	switch rounding := s.c * 1e-14; {
	case w >= high-rounding:
		w, v.noRise = high, math.Inf(1)
	case w <= low+rounding:
		w, v.noFall = low, math.Inf(1)
	}
	s.weights[v.example] = w
}

// advance takes up to shrinkEvery steps, and reports whether the optimality
// conditions are still missed by target or more.
func (s *solver) advance(active []variable, target float64) bool {
	var up *variable
	highest := math.Inf(-1)
	for i := range active {
		if v := &active[i]; v.gradient-v.noRise > highest {
			up, highest = v, v.gradient
		}
	}
	for range shrinkEvery {
		if up == nil {
			return false
		}
		upRow := s.kernel.row(up.example)
		down, widest := partner(active, up.gradient, upRow)
		if widest < target {
			return false
		}
		_, high := s.bounds(up)
		low, _ := s.bounds(down)
		step := min((up.gradient-down.gradient)/curvature(upRow[down.example]),
			high-s.weights[up.example], s.weights[down.example]-low)
		s.setWeight(up, s.weights[up.example]+step)
		s.setWeight(down, s.weights[down.example]-step)
		up = updateGradients(active, step, upRow, s.kernel.row(down.example))
	}
	return true
}

func curvature(k float32) float64 { return 2 - 2*float64(k) + flattest }

// partner chooses the variable to lower, given the gradient and kernel row of the one to raise. It returns the one that
// would improve the objective most. It also returns the widest gap between the given gradient and that of any variable
// that can fall, which says how far we are from the optimum.
func partner(active []variable, gradient float64, row []float32) (best *variable, widest float64) {
	var bestGain float64
	for i := range active {
		v := &active[i]
		gap := gradient - v.gradient - v.noFall
		if gap > widest {
			widest = gap
		}
		// The gain is gap² / curvature; the sign rules out a negative gap.
		if square, bend := gap*math.Abs(gap), curvature(row[v.example]); square > bestGain*bend {
			best, bestGain = v, square/bend
		}
	}
	return best, widest
}

// updateGradients brings the gradients up to date after a step. In the same pass it finds the variable to raise next:
// of those that can rise, the one with the highest gradient.
func updateGradients(active []variable, step float64, upRow, downRow []float32) *variable {
	var up *variable
	highest := math.Inf(-1)
	downRow = downRow[:len(upRow)]
	for i := range active {
		v := &active[i]
		v.gradient -= step * (float64(upRow[v.example]) - float64(downRow[v.example]))
		if v.gradient-v.noRise > highest {
			up, highest = v, v.gradient
		}
	}
	return up
}

// extremes returns the highest gradient of a weight that can rise and the
// lowest of one that can fall. At the optimum, highest ≤ lowest.
func extremes(variables []variable) (highest, lowest float64) {
	highest, lowest = math.Inf(-1), math.Inf(1)
	for _, v := range variables {
		highest, lowest = max(highest, v.gradient-v.noRise), min(lowest, v.gradient+v.noFall)
	}
	return highest, lowest
}

// shrink drops the variables that are at a bound, and whose gradient is such that no step would move them off it at
// present. solve checks them again before it stops.
func shrink(active []variable) []variable {
	highest, lowest := extremes(active)
	return slices.DeleteFunc(active, func(v variable) bool {
		return v.noRise != 0 && v.gradient > highest || v.noFall != 0 && v.gradient < lowest
	})
}

// bias is the offset that puts the unbounded support vectors on the margin.
func (s *solver) bias() float64 {
	var sum, free float64
	for _, v := range s.members {
		if v.noRise == 0 && v.noFall == 0 {
			sum, free = sum+v.gradient, free+1
		}
	}
	if free > 0 {
		return sum / free
	}
	switch highest, lowest := extremes(s.members); {
	case math.IsInf(highest, 0): // a fold that has one class only
		return -1
	case math.IsInf(lowest, 0):
		return 1
	default:
		return (highest + lowest) / 2
	}
}
