package study

import (
	"fmt"
)

// Tables returns the paper's Tables 1 to 8.
func (r *SimilarityResults) Tables() []Table {
	sizes := Table{Title: "Table 1: Average number of similar words", Columns: []string{"type", "words", "entries with any"},
		Note: fmt.Sprintf("Judged on %d entries.", r.entries)}
	for set, name := range [sets]string{"family", "series", "NP", "SMS"} {
		size := r.tallies[0].setSize[set]
		sizes.Add(Text(name), Number(size.value(), 0), Count(int(size.whole)))
	}
	tables := []Table{sizes, r.table("Table 2: Average neighbourhood size", 0, 0, []string{"neighbours"},
		func(t *tally) []float64 { return []float64{t.size.value()} })}
	for set, name := range [sets]string{"the families of SMS", "the series of SMS", "the NP-similar words of SMS", "SMS"} {
		title := fmt.Sprintf("Table %d: Precision, recall and F-score against %s", 3+set, name)
		tables = append(tables, r.table(title, 0, 3, []string{"P", "R", "F"}, func(t *tally) []float64 {
			precision, recall := t.precision[set], t.recall[set]
			return []float64{precision.value(), recall.value(), fraction{2 * recall.part, precision.whole + recall.whole}.value()}
		}))
	}
	var atRanks []string
	for _, rank := range ranks {
		atRanks = append(atRanks, fmt.Sprintf("P@%d", rank))
	}
	return append(tables,
		r.table("Table 7: Proportion of inversions", 0, 3, []string{"F×S", "F×NP", "S×NP"},
			func(t *tally) []float64 { return values(t.inversions[:]) }),
		r.table("Table 8: Precision at rank N against PSS", 1, 3, atRanks,
			func(t *tally) []float64 { return values(t.precisionAt[:]) }))
}

// table returns a table with a row for each measure from index first on, with numbers to so many decimal places.
func (r *SimilarityResults) table(title string, first, places int, columns []string, row func(*tally) []float64) Table {
	table := Table{Title: title, Columns: append([]string{"measure"}, columns...)}
	for i := first; i < len(r.names); i++ {
		cells := []Cell{Text(r.names[i])}
		for _, value := range row(&r.tallies[i]) {
			cells = append(cells, Number(value, places))
		}
		table.Add(cells...)
	}
	return table
}

func values(fractions []fraction) []float64 {
	values := make([]float64, len(fractions))
	for i, f := range fractions {
		values[i] = f.value()
	}
	return values
}

// Plot returns Table 8 as a plot.
func (r *SimilarityResults) Plot() Plot {
	plot := Plot{Title: "Precision at rank N against PSS", XLabel: "N", YLabel: "P@N"}
	for _, rank := range ranks {
		plot.Ranks = append(plot.Ranks, float64(rank))
	}
	for i := 1; i < len(r.names); i++ {
		plot.Lines = append(plot.Lines, Line{Name: r.names[i], X: plot.Ranks, Y: values(r.tallies[i].precisionAt[:])})
	}
	return plot
}
