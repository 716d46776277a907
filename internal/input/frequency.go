package input

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// This file tells a list's frequencies from its other numbers: ranks, row numbers and totals.

// placeCounts decides which of the file's numeric columns holds the frequencies, which are the schema's column c. It
// passes over row numbers, and over ranks, which rise from 1 while another column falls. If two readings remain, it
// returns an error that shows both, on the row first.
func (t *table) placeCounts(c int, numeric []int, columns [][]string, first record) error {
	with := func(at int) []int {
		places := slices.Clone(t.places)
		places[c] = at
		return places
	}
	if len(numeric) == 1 {
		switch at := numeric[0]; {
		case at > t.places[0] || t.counted:
		case isNumbering(columns[at]):
			return nil
		case couldBeRanks(columns[at]) && columns[at][1] != "1": // counts in rising order would start with several 1s
			return t.twoWays(first, with(at), with(absent))
		}
		t.places[c] = numeric[0]
		return nil
	}
	left := slices.DeleteFunc(slices.Clone(numeric), func(at int) bool {
		return isNumbering(columns[at]) && at < t.places[0] && !t.counted ||
			couldBeRanks(columns[at]) && slices.ContainsFunc(numeric, func(other int) bool { return falls(columns[other]) })
	})
	if len(left) > 1 {
		return t.twoWays(first, with(left[0]), with(left[1]))
	}
	if len(left) == 1 {
		t.places[c] = left[0]
	}
	return nil
}

// isNumbering reports whether cells are row numbers, such as 1, 2, 3.
func isNumbering(cells []string) bool {
	first, err := strconv.Atoi(cells[0])
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && (len(cells) > 3 || len(cells) > 1 && first <= 1)
}

// magnitudes returns the rough sizes of a column's numbers, which is enough to compare them before the decimal mark is known.
func magnitudes(cells []string) []float64 {
	mark, values := byte(0), make([]float64, len(cells))
	for _, cell := range cells {
		mark = max(mark, decimalMarkOf(cell))
	}
	for i, cell := range cells {
		if mark == 0 {
			cell = strings.ReplaceAll(strings.ReplaceAll(cell, ".", ""), ",", "")
		}
		values[i], _ = parseNumber(cell, mark)
	}
	return values
}

// couldBeRanks reports whether cells rise from 1, with any gaps and ties.
func couldBeRanks(cells []string) bool {
	values := magnitudes(cells)
	return values[0] == 1 && slices.IsSorted(values) && values[len(values)-1] > 1
}

func falls(cells []string) bool {
	values := magnitudes(cells)
	slices.Reverse(values)
	return slices.IsSorted(values) && values[0] < values[len(values)-1]
}

var totalNames = []string{"total", "grandtotal", "sum", "summe", "gesamt", "gesamtergebnis"}

// dropTotal leaves out a last row that is a spreadsheet's sum, such as "Total 1234". Total is a word too, and small
// counts can add up by chance, so the row must also be written differently from the entries.
func (t *table) dropTotal() error {
	const lemma, tag, frequency, byChance = 0, 1, 2, 100
	if t.given || t.places[frequency] == absent {
		return nil
	}
	last, rows := Row{table: t}, 0
	for r := range t.data() {
		last.Line, last.cells, rows = r.line, append(last.cells[:0], r.cells...), rows+1
	}
	name := last.Text(lemma)
	if rows < 3 || !slices.Contains(totalNames, headerKey(name)) || last.Text(tag) != "" {
		return nil
	}
	sum, capitals, tagged := 0.0, false, true
	for r := range t.data() {
		if row := (Row{r.line, r.cells, t}); r.line < last.Line {
			count, _, _ := row.Number(frequency) // a fault is reported when the row is read
			entry, _ := row.Entry(lemma, tag)
			sum, capitals, tagged = sum+count, capitals || word.HasCapital(entry.Lemma), tagged && entry.POS != word.Untagged
		}
	}
	total, _, _ := last.Number(frequency)
	unlike := tagged || strings.HasSuffix(name, ":") || word.HasCapital(name) && (!capitals || sum >= byChance)
	switch {
	case sum == 0 || math.Abs(total-sum) > 1e-6*sum:
	case unlike:
		t.endLine = last.Line
	case sum >= byChance || word.HasCapital(name):
		list, _ := t.describe(record{last.Line, last.cells}, t.places)
		return t.file.Errorf(last.Line, "%w: %s may be a word, or the total of the rows above; remove the row, or keep it with --columns %s",
			errTwoWays, quote(name), list)
	}
	return nil
}
