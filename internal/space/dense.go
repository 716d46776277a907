package space

import (
	"math"

	"wordkin.example/wordkin/internal/word"
)

// To store a dense vector in bytes, we scale it so that the root mean square of its values is this many steps, and round
// each to a whole step. Rounding adds an error with a variance of 1/12. So even the coarse setting changes a cosine by
// only about 0.02, and its values compress to 3.5 bits each.
const (
	fineSteps   = 8
	coarseSteps = 2.5
	// coarseDimensions is how many of the main axes a compact space keeps.
	coarseDimensions = 3 * dotBlock
)

// A Vector is a direction in the dense space. The zero Vector stands for a word that has none.
type Vector struct {
	cells []int8
	scale float32 // 1 / length
}

// Known reports whether v has a direction.
func (v Vector) Known() bool { return v.scale != 0 }

// Cosine returns the cosine of two vectors, or 0 if either is unknown.
func (v Vector) Cosine(w Vector) float32 {
	if !v.Known() || !w.Known() {
		return 0
	}
	return float32(dot(v.cells, w.cells)) * (v.scale * w.scale)
}

// AddTo adds the unit vector, times weight, to a sum of Dimensions values.
func (v Vector) AddTo(sum []float32, weight float32) {
	weight *= v.scale
	for i, x := range v.cells {
		sum[i] += float32(weight * float32(x))
	}
}

// Direction returns the vector that points along a sum of Dimensions values.
func Direction(sum []float32) Vector {
	cells := make([]int8, len(sum))
	return Vector{cells, quantise(cells, sum, fineSteps)}
}

// quantise scales values to a root mean square of steps, and rounds them into cells. It returns 1 over the cells'
// length.
func quantise(cells []int8, values []float32, steps float32) (scale float32) {
	length := norm(values)
	if length == 0 {
		return 0
	}
	factor := steps * float32(math.Sqrt(float64(len(cells)))) / length
	for i, x := range values {
		cells[i] = int8(math.RoundToEven(float64(min(max(x*factor, -127), 127))))
	}
	return scaleOf(cells)
}

func scaleOf(cells []int8) float32 {
	if squares := dot(cells, cells); squares > 0 {
		return float32(1 / math.Sqrt(float64(squares)))
	}
	return 0
}

type denseVectors struct {
	dimensions int     // a multiple of dotBlock
	rows       []int32 // by entry; -1 for none
	cells      []int8
	scales     []float32
}

func newDenseVectors(entries, dimensions int, has func(id int) bool) denseVectors {
	v := denseVectors{dimensions: (dimensions + dotBlock - 1) / dotBlock * dotBlock, rows: make([]int32, entries)}
	count := 0
	for id := range v.rows {
		v.rows[id] = -1
		if has(id) {
			v.rows[id] = int32(count)
			count++
		}
	}
	v.cells, v.scales = make([]int8, count*v.dimensions), make([]float32, count)
	return v
}

func (v *denseVectors) row(row int) []int8 { return v.cells[row*v.dimensions:][:v.dimensions] }

func (v *denseVectors) set(id int, values []float32) {
	row := int(v.rows[id])
	v.scales[row] = quantise(v.row(row), values, fineSteps)
}

func (v *denseVectors) coarse(dimensions int) denseVectors {
	coarse := newDenseVectors(len(v.rows), dimensions, func(id int) bool { return v.rows[id] >= 0 })
	values := make([]float32, dimensions)
	for row := range v.scales {
		for i, x := range v.row(row)[:dimensions] {
			values[i] = float32(x)
		}
		coarse.scales[row] = quantise(coarse.row(row), values, coarseSteps)
	}
	return coarse
}

// Dimensions returns the length of the dense vectors.
func (s *Space) Dimensions() int { return s.dense.dimensions }

// Vector returns id's dense vector, which is unknown unless Has(id).
func (s *Space) Vector(id word.ID) Vector {
	if !s.Has(id) {
		return Vector{}
	}
	row := int(s.dense.rows[id])
	return Vector{s.dense.row(row), s.dense.scales[row]}
}

// Similarity returns the cosine of two entries' dense vectors, and whether
// both have one. Unrelated words score about 0. It takes some 20 ns.
func (s *Space) Similarity(a, b word.ID) (cosine float32, known bool) {
	v, w := s.Vector(a), s.Vector(b)
	return v.Cosine(w), v.Known() && w.Known()
}
