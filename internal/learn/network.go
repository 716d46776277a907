package learn

import (
	"math"
	"math/rand/v2"
)

// hiddenUnits is fixed so that the inner loops run over arrays.
const hiddenUnits = 32

// A Layer is the hidden units' values.
type Layer = [hiddenUnits]float32

// A Network is a neural network with one hidden layer of rectified linear units. Hidden has a row of weights for each
// unit, and Outputs has one for each output. Every row ends with its bias.
type Network struct {
	Features []string    `json:"features"`
	Hidden   [][]float32 `json:"hidden"`
	Outputs  [][]float32 `json:"outputs"`
}

// Probability returns the first output.
func (n *Network) Probability(x []float32) float32 {
	var h Layer
	n.Activate(x, &h)
	return n.Output(0, &h)
}

// Activate works out the hidden layer.
func (n *Network) Activate(x []float32, h *Layer) {
	// Four units at a time, so that their sums do not wait for each other.
	for u := 0; u < hiddenUnits; u += 4 {
		w0, w1, w2, w3 := n.Hidden[u], n.Hidden[u+1], n.Hidden[u+2], n.Hidden[u+3]
		s0, s1, s2, s3 := w0[len(x)], w1[len(x)], w2[len(x)], w3[len(x)]
		w0, w1, w2, w3 = w0[:len(x)], w1[:len(x)], w2[:len(x)], w3[:len(x)]
		for i, v := range x {
			s0 += w0[i] * v
			s1 += w1[i] * v
			s2 += w2[i] * v
			s3 += w3[i] * v
		}
		h[u], h[u+1], h[u+2], h[u+3] = max(s0, 0), max(s1, 0), max(s2, 0), max(s3, 0)
	}
}

// Output returns one output, as a probability.
func (n *Network) Output(output int, h *Layer) float32 {
	w := n.Outputs[output]
	sum := w[hiddenUnits]
	for u, v := range h {
		sum += w[u] * v
	}
	return Sigmoid(sum)
}

// An Example is a row of features with the wanted outputs.
type Example struct {
	Features, Targets []float32
}

// FitNetwork trains a network on cross-entropy, by the Adam optimiser with weight decay. Each step uses a random batch
// of the examples. The step size rises over the first 200 steps, and falls to 0 by the last.
//
// It standardises the examples' features in place, so the caller's are changed. That scaling is built into the weights
// that it returns, so the network takes features as they were before.
func FitNetwork(examples []Example, steps int, random *rand.Rand) Network {
	const batch, rate, decay = 128, 0.008, 0.03
	inputs, outputs := len(examples[0].Features), len(examples[0].Targets)
	mean, deviation := standardise(examples)

	size := hiddenUnits*(inputs+1) + outputs*(hiddenUnits+1)
	weights, gradients := make([]float32, size), make([]float32, size)
	for i := range weights {
		weights[i] = float32(random.NormFloat64()) / 8
	}
	n, slope := shape(weights, inputs), shape(gradients, inputs)
	momentum, meanSquare := make([]float32, size), make([]float32, size)
	for step := range steps {
		clear(gradients)
		for range batch {
			n.addGradient(examples[random.IntN(len(examples))], slope)
		}
		stepSize := rate * min(float32(step+1)/200, 1-float32(step)/float32(steps))
		for i, g := range gradients {
			momentum[i] += 0.1 * (g - momentum[i])
			meanSquare[i] += 0.01 * (g*g - meanSquare[i])
			weights[i] -= stepSize * (momentum[i]/(float32(math.Sqrt(float64(meanSquare[i])))+1e-4) + decay*weights[i])
			if weights[i]*weights[i] < 1e-20 { // denormal numbers are slow
				weights[i] = 0
			}
		}
	}

	for _, w := range n.Hidden {
		for i := range inputs {
			w[i] /= deviation[i]
			w[inputs] -= w[i] * mean[i]
		}
	}
	return n
}

// shape returns a network whose rows of weights are parts of one flat slice, so that the optimiser can update them all
// in one loop.
func shape(weights []float32, inputs int) (n Network) {
	for range hiddenUnits {
		n.Hidden, weights = append(n.Hidden, weights[:inputs+1]), weights[inputs+1:]
	}
	for len(weights) > 0 {
		n.Outputs, weights = append(n.Outputs, weights[:hiddenUnits+1]), weights[hiddenUnits+1:]
	}
	return n
}

// addGradient adds the gradient of one example's loss to slope, by backpropagation.
func (n *Network) addGradient(e Example, slope Network) {
	var h, hiddenErrors Layer
	n.Activate(e.Features, &h)
	for o, target := range e.Targets {
		miss := n.Output(o, &h) - target
		for u := range h {
			slope.Outputs[o][u] += miss * h[u]
			hiddenErrors[u] += miss * n.Outputs[o][u]
		}
		slope.Outputs[o][hiddenUnits] += miss
	}
	for u, b := range hiddenErrors {
		if h[u] > 0 {
			row := slope.Hidden[u]
			row[len(e.Features)] += b
			for i, v := range e.Features {
				row[i] += b * v
			}
		}
	}
}

// standardise shifts and scales each feature in place, to a mean of 0 and a deviation of about 1. A feature that never
// varies is given an infinite deviation, so that it ends up with no weight.
func standardise(examples []Example) (mean, deviation []float32) {
	inputs, n := len(examples[0].Features), float64(len(examples))
	sum, squares := make([]float64, inputs), make([]float64, inputs)
	for _, e := range examples {
		for i, v := range e.Features {
			sum[i] += float64(v)
			squares[i] += float64(v) * float64(v)
		}
	}
	for i := range inputs {
		m, variance := sum[i]/n, squares[i]/n-sum[i]*sum[i]/n/n
		if variance < 1e-9 {
			variance = math.Inf(1)
		}
		mean, deviation = append(mean, float32(m)), append(deviation, float32(math.Sqrt(variance+0.01)))
	}
	for _, e := range examples {
		for i, v := range e.Features {
			e.Features[i] = (v - mean[i]) / deviation[i]
		}
	}
	return mean, deviation
}

// An Ensemble is several networks that were trained in the same way. On data unlike the training examples, their mean
// is steadier than any one of them.
type Ensemble []Network

// Probability returns the mean of their first outputs.
func (e Ensemble) Probability(x []float32) (mean float32) {
	for i := range e {
		mean += e[i].Probability(x) / float32(len(e))
	}
	return mean
}
