package learn

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// ties yields the indexes of each run of equal values, highest value first.
func ties(values []float64) iter.Seq[[]int] {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	return func(yield func([]int) bool) {
		for rest := order; len(rest) > 0; {
			n := 1
			for n < len(rest) && values[rest[n]] == values[rest[0]] {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// ranks gives the lowest value rank 1, and equal values their mean rank.
func ranks(values []float64) []float64 {
	ranked, top := make([]float64, len(values)), len(values)
	for run := range ties(values) {
		for _, i := range run {
			ranked[i] = float64(top) - float64(len(run)-1)/2
		}
		top -= len(run)
	}
	return ranked
}

// Spearman returns the rank correlation of two series.
func Spearman(a, b []float64) float64 {
	if len(a) < 2 {
		return math.NaN()
	}
	return stat.Correlation(ranks(a), ranks(b), nil)
}

// AUC returns the area under the ROC curve: the chance that a true example
// scores above a false one, a tie counting half.
func AUC(scores []float64, truth []bool) float64 {
	var positives, rankSum float64
	for i, rank := range ranks(scores) {
		if truth[i] {
			positives, rankSum = positives+1, rankSum+rank
		}
	}
	return (rankSum - positives*(positives+1)/2) / (positives * (float64(len(truth)) - positives))
}

// Curve returns the precision-recall curve. It has a point for each distinct score taken as the threshold, the highest
// first.
func Curve(scores []float64, truth []bool) []Scores {
	var c Confusion
	for _, t := range truth {
		c.Add(false, t)
	}
	var curve []Scores
	for run := range ties(scores) {
		for _, i := range run {
			if c.Add(true, truth[i]); truth[i] {
				c.Misses--
			}
		}
		curve = append(curve, c.Scores())
	}
	return curve
}

// A Bin holds the predictions from one tenth of the range of probabilities.
type Bin struct {
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Pairs int     `json:"pairs"`
	// Predicted is the mean probability, and Observed the share that is true.
	Predicted float64 `json:"predicted"`
	Observed  float64 `json:"observed"`
}

// Calibration checks whether probabilities mean what they say: of the pairs that get about 0.8, about 80% should be
// true. It returns the bins that are not empty, and the expected calibration error. That is the gap between a bin's
// Predicted and Observed, averaged over the bins by their size.
func Calibration(probabilities []float64, truth []bool) (bins []Bin, expectedError float64) {
	const tenths = 10
	var sums [tenths]Bin
	for i, p := range probabilities {
		sum := &sums[min(int(p*tenths), tenths-1)]
		sum.Pairs++
		sum.Predicted += p
		if truth[i] {
			sum.Observed++
		}
	}
	for i, sum := range sums {
		if n := float64(sum.Pairs); n > 0 {
			bins = append(bins, Bin{Share(i, tenths), Share(i+1, tenths), sum.Pairs, sum.Predicted / n, sum.Observed / n})
			expectedError += math.Abs(sum.Predicted-sum.Observed) / float64(len(truth))
		}
	}
	return bins, expectedError
}
