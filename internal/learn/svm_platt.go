package learn

import "math"

// A Platt turns a decision value d into the probability
// 1 / (1 + exp(−Slope·d − Offset)).
type Platt struct {
	Slope  float64 `json:"slope"`
	Offset float64 `json:"offset"`
}

// Probability returns the probability of the class true.
func (s Platt) Probability(decision float64) float64 {
	return 1 / (1 + math.Exp(-s.Slope*decision-s.Offset))
}

// Calibrate fits a sigmoid that turns held-out decision values into probabilities (Platt 1999), and returns it with its
// mean cross-entropy. It uses Newton's method, halving a step until that lowers the loss.
//
// The targets are not quite 0 and 1, but smoothed as if each class had one more example of either kind. Otherwise
// values that separate the classes perfectly would give an infinite slope.
func Calibrate(decisions []float64, y []bool) (Platt, float64) {
	var positives, negatives float64
	for _, positive := range y {
		if positive {
			positives++
		} else {
			negatives++
		}
	}
	targets := make([]float64, len(y))
	for i, positive := range y {
		targets[i] = 1 / (negatives + 2)
		if positive {
			targets[i] = (positives + 1) / (positives + 2)
		}
	}
	flat := Platt{Offset: math.Log((positives + 1) / (negatives + 1))}
	s, loss := flat, flat.loss(decisions, targets)
	for range 100 {
		step, before := s.newtonStep(decisions, targets), loss
		for length := 1.0; length > 1e-6 && loss == before; length /= 2 {
			next := Platt{s.Slope + length*step.Slope, s.Offset + length*step.Offset}
			if nextLoss := next.loss(decisions, targets); nextLoss < loss {
				s, loss = next, nextLoss
			}
		}
		if before-loss < 1e-8 {
			break
		}
	}
	// In a tiny set, leaving an example out biases the rest against its class, which can make the slope negative. Such a
	// slope would reverse every prediction of the final machine.
	if s.Slope < 0 {
		return flat, flat.loss(decisions, targets)
	}
	return s, loss
}

// LogLoss returns the cross-entropy of some log odds against a target from 0 to 1, in a form that cannot overflow.
func LogLoss(logOdds, target float64) float64 {
	return max(logOdds, 0) - target*logOdds + math.Log1p(math.Exp(-math.Abs(logOdds)))
}

func (s Platt) loss(decisions, targets []float64) float64 {
	var sum float64
	for i, d := range decisions {
		sum += LogLoss(s.Slope*d+s.Offset, targets[i])
	}
	return sum / float64(len(decisions))
}

func (s Platt) newtonStep(decisions, targets []float64) Platt {
	const ridge = 1e-6 // keeps the Hessian invertible when all decisions are equal
	var gSlope, gOffset, hBoth float64
	hSlope, hOffset := ridge, ridge
	for i, d := range decisions {
		p := s.Probability(d)
		residual, variance := targets[i]-p, p*(1-p)
		gSlope, gOffset = gSlope+residual*d, gOffset+residual
		hSlope, hBoth, hOffset = hSlope+variance*d*d, hBoth+variance*d, hOffset+variance
	}
	determinant := hSlope*hOffset - hBoth*hBoth
	return Platt{(hOffset*gSlope - hBoth*gOffset) / determinant, (hSlope*gOffset - hBoth*gSlope) / determinant}
}
