// Package learn is the machine learning that the trained steps share. It knows nothing of words.
//
// In go rows of named features, each with a target: the evidence on corn and corner, say, and 0 for "not related". Out
// comes a model that gives a new row a probability. There are three kinds: gradient-boosted trees ([Boost]; Friedman
// 2001, with Newton steps), small networks ([FitNetwork]), and a support vector machine ([FitSVM]). The files
// measure_*.go score predictions against gold data.
//
// The trees allow missing values (NaN), row weights, monotone constraints, and logistic or squared loss. The same data
// and seed give the same trees.
package learn

import "math"

// MaxFeatures is the longest row that a model accepts.
const MaxFeatures = 128

const maxDepth = 10

// A Trees is a model that Boost has fitted. Its prediction is the sum of its trees' values. It never changes, and
// goroutines may share it.
//
// Every tree is complete, and is stored as a heap: node i has the children 2i and 2i+1, and node 0 is unused. So the
// next node can be computed from a comparison, with no branch for the processor to mispredict.
type Trees struct {
	features, depth int
	bias            float32
	splits          []split   // 1<<depth a tree
	leaves          []float32 // 1<<depth a tree
}

// A split sends a row right if one of the row's keys is above the threshold. A key is a feature's value as an integer
// (see ordered). Feature f has two keys, which differ only if the value is missing: key 2f is then the lowest integer,
// and key 2f+1 the highest. So a split chooses where missing values go by its choice of key.
type split struct {
	Key       uint8
	Threshold int32
}

// noSplit sends every row left.
var noSplit = split{Threshold: math.MaxInt32}

type keys [2 * MaxFeatures]int32

// ordered maps floats to integers that compare the same way.
func ordered(x float32) int32 {
	bits := int32(math.Float32bits(x))
	if bits < 0 {
		return math.MinInt32 - bits
	}
	return bits
}

func (k *keys) set(row []float32) {
	for f, x := range row {
		low, high := ordered(x), ordered(x)
		if math.IsNaN(float64(x)) {
			low, high = math.MinInt32, math.MaxInt32
		}
		k[uint8(2*f)], k[uint8(2*f+1)] = low, high
	}
}

// child returns the child of node that the row goes to. The sign bit of threshold − key is 1 for the right one.
func (k *keys) child(node int, s split) int {
	return 2*node + int(uint64(int64(s.Threshold)-int64(k[s.Key]))>>63)
}

// Features returns the length of the rows that the model takes.
func (m *Trees) Features() int { return m.features }

// Trees returns the number of trees.
func (m *Trees) Trees() int { return len(m.splits) >> m.depth }

// Predict returns the sum of the trees: log odds under logistic loss. It does
// not allocate.
func (m *Trees) Predict(row []float32) float32 {
	var k keys
	k.set(row[:m.features])
	sum, size := m.bias, 1<<m.depth
	splits, leaves := m.splits, m.leaves
	// We walk four trees at once, so that the processor can work on one while it waits for another's memory.
	for ; len(splits) >= 4*size; splits, leaves = splits[4*size:], leaves[4*size:] {
		a, b, c, d := 1, 1, 1, 1
		for a < size {
			a = k.child(a, splits[a])
			b = k.child(b, splits[size+b])
			c = k.child(c, splits[2*size+c])
			d = k.child(d, splits[3*size+d])
		}
		sum += (leaves[a-size] + leaves[b]) + (leaves[size+c] + leaves[2*size+d])
	}
	for ; len(splits) > 0; splits, leaves = splits[size:], leaves[size:] {
		node := 1
		for node < size {
			node = k.child(node, splits[node])
		}
		sum += leaves[node-size]
	}
	return sum
}

// Probability returns Sigmoid(Predict(row)).
func (m *Trees) Probability(row []float32) float32 { return Sigmoid(m.Predict(row)) }
