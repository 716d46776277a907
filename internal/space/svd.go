package space

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/work"
)

const (
	dimensions = 2 * combineBlock
	// The axes are fitted only on the rows with the most support: at most fittedRows of them, thinned out to about
	// fittedCells cells.
	fittedRows  = 20_000
	fittedCells = 6 << 20
	// We keep one axis for every rowsPerAxis well-attested rows. A small corpus thus gets few axes, which it needs: vectors
	// generalise only because they have fewer dimensions than the data.
	rowsPerAxis = 4
	// A row's weight in the fit grows with its support, and is one half at halfTrust. If all rows weighed the same, axes
	// would be spent on the noise of rare words.
	halfTrust = 100
	// axisPower scales each axis by this power of its singular value.
	axisPower = 0.75
)

// reduce makes the dense vectors, by a truncated SVD of the matrix of PPMI. It finds the matrix's main axes from the
// rows with the most support, and then projects every row onto them. Only the fitted rows are held as PPMI all at once,
// so it needs little more memory than its result.
func reduce(ctx context.Context, t *table, seed uint64) (denseVectors, error) {
	ids := bestAttested(t)
	fitted := make([]sparseRow, len(ids))
	err := work.For(ctx, len(ids), func(i int) {
		fitted[i] = t.ppmi(ids[i], sparseRow{})
		trust := t.trust(ids[i])
		for j := range fitted[i].values {
			fitted[i].values[j] *= trust
		}
	})
	if err != nil {
		return denseVectors{}, err
	}
	axes, err := mainAxes(ctx, fitted, len(t.Contexts), seed)
	if err != nil {
		return denseVectors{}, err
	}
	var weight float32
	for _, id := range ids {
		weight += t.trust(id)
	}
	kept := min(dimensions, 8+int(weight)/rowsPerAxis)
	v := newDenseVectors(len(t.RowSums), dimensions, func(id int) bool { return t.RowSums[id] > 0 })
	return v, work.ForWith(ctx, len(t.RowSums), func() func(int) {
		var row sparseRow
		projected := make([]float32, dimensions)
		return func(id int) {
			if v.rows[id] >= 0 {
				row = t.ppmi(id, row)
				combine(projected, axes, row.columns, row.values)
				// The first axis is what all words have in common, so it says nothing about any pair.
				projected[0] = 0
				clear(projected[kept:])
				v.set(id, projected)
			}
		}
	})
}

// trust is a row's weight in the fit, from 0 to 1.
func (t *table) trust(id int) float32 { return float32(t.RowSums[id] / (t.RowSums[id] + halfTrust)) }

// bestAttested returns the rows on which the axes are fitted.
func bestAttested(t *table) []int {
	var ids []int
	for id, sum := range t.RowSums {
		if sum > 0 {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(cmp.Compare(t.RowSums[b], t.RowSums[a]), a-b) })
	ids = ids[:min(len(ids), fittedRows)]
	cells := 0
	for _, id := range ids {
		cells += t.Starts[id+1] - t.Starts[id]
	}
	// In a huge corpus the top rows have a value in nearly every column. Every nth row gives the same axes for less work.
	var thinned []int
	for i := 0; i < len(ids); i += 1 + cells/fittedCells {
		thinned = append(thinned, ids[i])
	}
	return thinned
}

// mainAxes returns the matrix that projects a row of contexts onto the main axes. It uses randomised subspace iteration
// (Halko, Martinsson and Tropp 2011): start from random directions, multiply them by the matrix and its transpose, and
// make them orthogonal again. Each round turns them further towards the strongest singular vectors.
func mainAxes(ctx context.Context, rows []sparseRow, width int, seed uint64) (matrix, error) {
	columns := transpose(rows, width)
	random := rand.New(rand.NewPCG(seed, 2))
	byRow := newMatrix(len(rows))
	for i := range byRow {
		byRow[i] = random.Float32() - 0.5
	}
	axes, err := multiply(ctx, columns, byRow)
	if err != nil {
		return nil, err
	}
	// A direction weaker than this floor is only rounding noise, as happens when the matrix's rank is below dimensions.
	if axes, err = whiten(ctx, axes, 0, 1e-3); err != nil {
		return nil, err
	}
	// The dense vectors should have each axis scaled by its singular value to axisPower. Projecting a row supplies the
	// power 1, so the axes need axisPower-1. A round multiplies by the matrix twice, so whiten sees the squares of the
	// singular values, and is given half of that.
	for _, power := range []float64{0, (axisPower - 1) / 2} {
		if byRow, err = multiply(ctx, rows, axes); err != nil {
			return nil, err
		}
		if axes, err = multiply(ctx, columns, byRow); err != nil {
			return nil, err
		}
		if axes, err = whiten(ctx, axes, power, 1e-6); err != nil {
			return nil, err
		}
	}
	return axes, nil
}

// ppmi returns an entry's positive pointwise mutual information as a unit
// vector, in the buffer's memory.
func (t *table) ppmi(id int, buffer sparseRow) sparseRow {
	columns, counts := t.row(id)
	row := sparseRow{slices.Grow(buffer.columns[:0], len(columns)), slices.Grow(buffer.values[:0], len(columns))}
	share := t.RowSums[id] / t.total
	for i, count := range counts {
		if ratio := float64(count) / (share * t.ColumnSums[columns[i]]); ratio > 1 {
			// A count below 1 is a share of an ambiguous token, and its value is scaled down to match.
			row.columns, row.values = append(row.columns, columns[i]), append(row.values, min(count, 1)*log2(ratio))
		}
	}
	length := norm(row.values)
	for i := range row.values {
		row.values[i] /= length
	}
	return row
}
