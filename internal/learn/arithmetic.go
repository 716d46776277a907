package learn

import "math"

type float interface{ ~float32 | ~float64 }

// Sigmoid turns log odds into a probability.
func Sigmoid[F float](logOdds F) F { return F(1 / (1 + math.Exp(-float64(logOdds)))) }

// Indicator turns a condition into a feature: 1 if it holds, and 0 if not.
func Indicator(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// Ln returns the natural logarithm to within 0.001, which is close enough for a feature and several times as fast as
// math.Log. It reads the float's exponent, and fits a cubic to its mantissa. x must be positive.
func Ln(x float32) float32 {
	bits := math.Float32bits(x)
	m := math.Float32frombits(bits&(1<<23-1)|127<<23) - 1
	return float32(int32(bits>>23)-127)*math.Ln2 + m*(0.98745+m*(-0.40841+m*0.11464))
}

// Logit turns a probability into log odds. It is smoothed a little, so that 0 and 1 give finite results.
func Logit(p float32) float32 { return Ln((p + 1e-3) / (1 - p + 1e-3)) }

// TopTwo keeps the two highest of some values, so that any one of them can be compared with the best of the others.
// Both start at 0, so negative values are ignored.
type TopTwo struct{ First, second float32 }

// Add offers a value.
func (t *TopTwo) Add(v float32) {
	if v > t.First {
		t.First, t.second = v, t.First
	} else if v > t.second {
		t.second = v
	}
}

// Without returns the highest of the values other than v, which must be one that was added. After adding 0.9 and 0.4,
// Without(0.9) is 0.4 and Without(0.4) is 0.9.
func (t TopTwo) Without(v float32) float32 {
	if v == t.First {
		return t.second
	}
	return t.First
}
