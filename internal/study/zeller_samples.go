package study

import (
	"fmt"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// percent shows part / whole as the paper does, or a dash for an empty whole.
func percent(part, whole int) Cell {
	if whole == 0 {
		return Number(math.NaN(), 1)
	}
	return Number(100*learn.Share(part, whole), 1)
}

// Quality returns Table 1: the lexicon's precision on the P sample and its
// recall on the R sample, before and after validation has split its families.
func Quality(e *validate.Evidence, coherent family.Forest, pSample, rSample []word.Label) Table {
	table := Table{
		Title:   "Table 1: the lexicon's precision and recall",
		Columns: []string{"Families", "Positive class", "Precision %", "of pairs", "Recall %", "of pairs"},
		Note:    "The coherent rows are too good if the lexicon's model was trained on these labels.",
	}
	if rSample == nil {
		table.Note = "Recall needs an R sample. " + table.Note
	}
	p, r := distinct(e, pSample), distinct(e, rSample)
	for _, families := range []string{"morphological", "coherent"} {
		for _, positive := range []string{"R and M", "R only"} {
			count := func(examples []validate.Example) (c learn.Confusion) {
				for _, x := range examples {
					c.Add(x.Path != nil && (families == "morphological" || coherent.TreeOf[x.A.ID] == coherent.TreeOf[x.B.ID]),
						x.Related() || positive == "R and M" && x.Class == word.Morphological)
				}
				return c
			}
			onP, onR := count(p), count(r)
			joined, kin := onP.Hits+onP.FalseAlarms, onR.Hits+onR.Misses
			table.Add(Text(families), Text(positive),
				percent(onP.Hits, joined), Count(joined), percent(onR.Hits, kin), Count(kin))
		}
	}
	return table
}

// classTable returns a table with a column for each class and one for the total.
func classTable(title string) Table {
	table := Table{Title: title, Columns: []string{""}}
	for _, class := range word.Classes {
		table.Columns = append(table.Columns, class.String())
	}
	table.Columns = append(table.Columns, "total")
	return table
}

func classRow(name string, classes []word.Class, cell func(count int) Cell) []Cell {
	var counts [len(word.Classes)]int
	for _, class := range classes {
		counts[slices.Index(word.Classes[:], class)]++
	}
	cells := []Cell{Text(name)}
	for _, count := range counts {
		cells = append(cells, cell(count))
	}
	return append(cells, Count(len(classes)))
}

// Distribution returns Table 2: how many pairs each class has.
func (s *Validation) Distribution() Table {
	table := classTable("Table 2: class distribution")
	all := make([]word.Class, len(s.Examples))
	for i, x := range s.Examples {
		all[i] = x.Class
	}
	addShares := func(name string, classes []word.Class) {
		table.Add(classRow(name, classes, func(n int) Cell { return percent(n, len(classes)) })...)
	}
	table.Add(classRow("Frequency", all, Count)...)
	addShares("% overall", all)
	if len(s.Rounds) == 1 {
		addShares("% of training set", learn.Pick(all, s.Rounds[0].Train))
		addShares("% of test set", learn.Pick(all, s.Rounds[0].Test))
	}
	if s.outside > 0 {
		table.Note = fmt.Sprintf("Labelled pairs left out, as the lexicon does not put them in one family: %d.", s.outside)
	}
	return table
}
