package corpus

import (
	"context"
	"math"
	"slices"
	"sort"
	"sync"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// MaxCells is the most cells that the matrix keeps, however large the corpus. A cell takes 6 bytes. The limit is fixed,
// because the result must not depend on how much memory there is.
const MaxCells = 64 << 20

// merge sums the parts' runs into the matrix of counts, in two passes. The first finds each row's length, and the sums
// of rows and columns. From those we know how far to cut the longest rows, and the second pass fills the matrix in.
func (t *tokenised) merge(ctx context.Context, runs []run, counts *Counts, maxCells int) error {
	rows := counts.Vocabulary.Len()
	task := progress.Start(ctx, "merging counts", 2*int64(len(runs[0])))
	defer task.Finish()

	lengths := make([]int, rows)
	counts.RowSums, counts.ColumnSums = make([]float64, rows), make([]float64, len(counts.Contexts))
	var adding sync.Mutex
	var partialSums []*[noContext]uint64
	err := t.eachRow(ctx, runs, task, func() func(int, *row) {
		columnSums := new([noContext]uint64)
		adding.Lock()
		defer adding.Unlock()
		partialSums = append(partialSums, columnSums)
		return func(i int, r *row) {
			length, sum := 0, uint64(0)
			for column, value := range r.drain {
				length++
				sum += value
				columnSums[column] += value
			}
			lengths[i], counts.RowSums[i] = length, float64(sum)/wholeToken
		}
	})
	if err != nil {
		return err
	}
	total := 0.0 // sums of 256ths are exact, so their order does not matter
	for column := range counts.ColumnSums {
		for _, sums := range partialSums {
			counts.ColumnSums[column] += float64(sums[column]) / wholeToken
		}
		total += counts.ColumnSums[column]
	}

	longest := LongestRow(lengths, maxCells)
	counts.Starts = make([]int, rows+1)
	for i, length := range lengths {
		counts.Starts[i+1] = counts.Starts[i] + min(length, longest)
	}
	counts.Columns, counts.Values = work.HugePages(make([]uint16, counts.Starts[rows])), work.HugePages(make([]float32, counts.Starts[rows]))
	return t.eachRow(ctx, runs, task, func() func(int, *row) {
		var cells pruner
		return func(i int, r *row) {
			at := counts.Starts[i]
			if lengths[i] > longest {
				cells.keepBest(r, counts.RowSums[i]/total, counts.ColumnSums, counts.Columns[at:at+longest], counts.Values[at:at+longest])
				return
			}
			for column, value := range r.drain {
				counts.Columns[at], counts.Values[at] = uint16(column), float32(value)/wholeToken
				at++
			}
		}
	})
}

// eachRow sums each row over the runs, in parallel. Each goroutine calls visitor once, and passes its rows to the
// function that this returns, which must drain them.
func (t *tokenised) eachRow(ctx context.Context, runs []run, task *progress.Task, visitor func() func(i int, r *row)) error {
	return t.each(ctx, len(runs[0]), func() func(int) error {
		visit, sum := visitor(), new(row)
		buffers, rests := make([][]byte, len(runs)), make([][]byte, len(runs))
		return func(stripe int) (err error) {
			defer task.Add(1)
			for i, r := range runs {
				if rests[i], err = t.store.get(r[stripe], &buffers[i]); err != nil {
					return err
				}
			}
			for i := range stripeRows {
				seen := false
				for r, rest := range rests {
					if len(rest) == 0 {
						continue
					}
					if number, at := uvarint(rest, 0); int(number) == i {
						rests[r], seen = sum.addCells(rest[at:]), true
					}
				}
				if seen {
					visit(stripe*stripeRows+i, sum)
				}
			}
			return nil
		}
	})
}

// LongestRow returns the greatest length at which rows of contexts can be cut to fit in maxCells. Rows of 2, 5 and 9 cells
// fit in 10 if they are cut at 4.
func LongestRow(lengths []int, maxCells int) int {
	return sort.Search(MaxContexts, func(longest int) bool {
		cells := 0
		for _, length := range lengths {
			cells += min(length, longest+1)
		}
		return cells > maxCells
	})
}

// A pruner holds the buffers for cutting a row.
type pruner struct {
	columns        []uint16
	values         []float32
	scores, sorted []float32
}

// keepBest fills columns and values with the cells of highest local mutual
// information, the measure that the vectors are made of. Ties go to the commoner context.
func (p *pruner) keepBest(r *row, rowShare float64, columnSums []float64, columns []uint16, values []float32) {
	p.columns, p.values, p.scores = p.columns[:0], p.values[:0], p.scores[:0]
	for column, value := range r.drain {
		observed := float64(value) / wholeToken
		p.columns, p.values = append(p.columns, uint16(column)), append(p.values, float32(observed))
		p.scores = append(p.scores, float32(observed*math.Log(observed/(rowShare*columnSums[column]))))
	}
	if len(columns) == 0 {
		return
	}
	p.sorted = append(p.sorted[:0], p.scores...)
	slices.Sort(p.sorted)
	best := p.sorted[len(p.sorted)-len(columns):]
	ties := sort.Search(len(best), func(i int) bool { return best[i] > best[0] })
	kept := 0
	for i, score := range p.scores {
		if score > best[0] || score == best[0] && ties > 0 {
			if score == best[0] {
				ties--
			}
			columns[kept], values[kept] = p.columns[i], p.values[i]
			kept++
		}
	}
}
