package space

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"wordkin.example/wordkin/internal/work"
)

// A matrix is a dense matrix, stored row by row. Its width is always the constant dimensions.
type matrix []float32

func newMatrix(rows int) matrix { return make(matrix, rows*dimensions) }

func (m matrix) rows() int { return len(m) / dimensions }

func (m matrix) row(i int) []float32 { return m[i*dimensions:][:dimensions] }

// A sparseRow is a row of a matrix that is at most 65,536 wide.
type sparseRow struct {
	columns []uint16
	values  []float32
}

// multiply returns left × right. Each row is summed by one goroutine, so the
// result does not depend on the number of cores.
func multiply(ctx context.Context, left []sparseRow, right matrix) (matrix, error) {
	product := newMatrix(len(left))
	return product, work.For(ctx, len(left), func(i int) {
		combine(product.row(i), right, left[i].columns, left[i].values)
	})
}

func transpose(rows []sparseRow, width int) []sparseRow {
	lengths := make([]int, width)
	for _, row := range rows {
		for _, column := range row.columns {
			lengths[column]++
		}
	}
	turned := make([]sparseRow, width)
	for column, length := range lengths {
		turned[column] = sparseRow{make([]uint16, 0, length), make([]float32, 0, length)}
	}
	for i, row := range rows {
		for j, column := range row.columns {
			t := &turned[column]
			t.columns, t.values = append(t.columns, uint16(i)), append(t.values, row.values[j])
		}
	}
	return turned
}

// sparse views m as sparse rows, so that one kernel does every product.
func (m matrix) sparse() []sparseRow {
	all := make([]uint16, dimensions)
	for column := range all {
		all[column] = uint16(column)
	}
	rows := make([]sparseRow, m.rows())
	for i := range rows {
		rows[i] = sparseRow{all, m.row(i)}
	}
	return rows
}

// whiten returns the left singular vectors of m as columns, strongest first, each multiplied by its singular value to
// the given power. With power 0 they are an orthonormal basis of m's columns. A vector whose singular value is under
// floor times the greatest is set to zero. All this comes from the eigenvectors of the small matrix mᵀm.
func whiten(ctx context.Context, m matrix, power, floor float64) (matrix, error) {
	rows := m.sparse()
	gram, err := multiply(ctx, transpose(rows, dimensions), m)
	if err != nil {
		return nil, err
	}
	symmetric := mat.NewSymDense(dimensions, nil)
	for i := range dimensions {
		for j, x := range gram.row(i)[:i+1] {
			symmetric.SetSym(j, i, float64(x))
		}
	}
	squares, vectors := eigen(symmetric)
	rotation := newMatrix(dimensions)
	for k, square := range squares {
		if square > floor*floor*squares[dimensions-1] {
			scale := math.Pow(square, (power-1)/2)
			for i := range dimensions {
				rotation.row(i)[dimensions-1-k] = float32(vectors.At(i, k) * scale)
			}
		}
	}
	return multiply(ctx, rows, rotation)
}

// eigen returns the eigenvalues, ascending, and the eigenvectors as columns.
// Only a matrix that is not finite can fail, and it gets zeros.
func eigen(m *mat.SymDense) ([]float64, *mat.Dense) {
	n := m.SymmetricDim()
	values, vectors := make([]float64, n), mat.NewDense(n, n, nil)
	var decomposition mat.EigenSym
	if decomposition.Factorize(m, true) {
		decomposition.Values(values)
		decomposition.VectorsTo(vectors)
	}
	return values, vectors
}
