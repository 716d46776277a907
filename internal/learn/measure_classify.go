package learn

import "math/rand/v2"

// The files measure_*.go score predictions against gold data: classes here, probabilities and ratings in
// measure_rank.go, and groupings in measure_group.go. A share of an empty whole is 0, and any other statistic that the
// data leaves undefined is NaN.

// Scores are precision, recall and their harmonic mean.
type Scores struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

func newScores(precision, recall float64) Scores {
	return Scores{precision, recall, Share(2*precision*recall, precision+recall)}
}

// Share returns part / whole, or 0 for an empty whole.
func Share[T int | float64](part, whole T) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// A Confusion counts two-class predictions: true positives, false positives, false negatives and true negatives.
type Confusion struct{ Hits, FalseAlarms, Misses, Rejections int }

// Accepts reports whether a probability counts as a prediction of true.
func Accepts(probability float64) bool { return probability >= 0.5 }

// Confuse counts right and wrong predictions, taking a probability of 0.5 or more as a prediction of true.
func Confuse(probabilities []float64, truth []bool) Confusion {
	var c Confusion
	for i, p := range probabilities {
		c.Add(Accepts(p), truth[i])
	}
	return c
}

// Add counts one prediction.
func (c *Confusion) Add(predicted, truth bool) {
	switch {
	case predicted && truth:
		c.Hits++
	case predicted:
		c.FalseAlarms++
	case truth:
		c.Misses++
	default:
		c.Rejections++
	}
}

// Scores returns precision, recall and F1 for the class true.
func (c Confusion) Scores() Scores {
	return newScores(Share(c.Hits, c.Hits+c.FalseAlarms), Share(c.Hits, c.Hits+c.Misses))
}

// Accuracy returns the share of predictions that are right.
func (c Confusion) Accuracy() float64 {
	return Share(c.Hits+c.Rejections, c.Hits+c.Rejections+c.FalseAlarms+c.Misses)
}

// Resamples is the number of samples that Bootstrap draws.
const Resamples = 10000

// Bootstrap tests whether classifier a has a higher F1 than b, and returns the one-sided p-value (Efron and Tibshirani
// 1993). It draws many samples of the examples with replacement, and scores both classifiers on each. The result is the
// share of samples in which a is not ahead. One more such sample is counted, so that the result is never 0.
func Bootstrap(a, b []float64, truth []bool, seed uint64) float64 {
	// Only three bits of an example matter: the truth, a's prediction and b's. So there are eight kinds of example, and a
	// sample is just a count of each.
	kinds := make([]uint8, len(truth))
	for i := range kinds {
		for bit, set := range [...]bool{truth[i], Accepts(a[i]), Accepts(b[i])} {
			if set {
				kinds[i] |= 1 << bit
			}
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	notAbove := 1
	for range Resamples {
		var n [8]int
		for range kinds {
			n[kinds[random.IntN(len(kinds))]]++
		}
		ofA := Confusion{Hits: n[0b011] + n[0b111], FalseAlarms: n[0b010] + n[0b110], Misses: n[0b001] + n[0b101]}
		ofB := Confusion{Hits: n[0b101] + n[0b111], FalseAlarms: n[0b100] + n[0b110], Misses: n[0b001] + n[0b011]}
		if ofA.Scores().F1 <= ofB.Scores().F1 {
			notAbove++
		}
	}
	return Share(notAbove, Resamples+1)
}

// Kappa returns the share of items on which two labellings agree, and Cohen's
// kappa: how far that is above chance, from 0 (chance) to 1. Kappa is NaN
// where both give every item the same one class.
func Kappa[Class comparable](a, b []Class) (agreement, kappa float64) {
	inA := map[Class]int{}
	same, byChance := 0, 0
	for i, class := range a {
		inA[class]++
		if class == b[i] {
			same++
		}
	}
	for _, class := range b {
		byChance += inA[class]
	}
	n := len(a)
	return Share(same, n), float64(same*n-byChance) / float64(n*n-byChance)
}
