package input

import (
	"iter"
	"slices"
)

const (
	sampleRows = 200 // a table's layout is judged on this many rows at its start
	absent     = -1  // the place of a column or a header that the file lacks
)

// A layout says where a schema's columns stand in a file.
type layout struct {
	places    []int    // for each column of the schema: its place in a record, or absent
	header    []string // nil if there is none
	given     bool     // whether the user named the columns, with --columns
	titles    Tally
	firstLine int // the line at which the data starts
	endLine   int // the line of a last row of totals, or 0
}

func sample(records iter.Seq[record]) []record {
	var first []record
	for r := range records {
		if first = append(first, record{r.line, slices.Clone(r.cells)}); len(first) == sampleRows {
			break
		}
	}
	return first
}

// layOut finds where the schema's columns stand, and where the data starts. It goes by --columns if the user gave that,
// or else by the header, or else by what the cells hold.
func (t *table) layOut() (err error) {
	rows := sample(t.records)
	if len(rows) == 0 {
		return nil
	}
	s, at := t.schema, t.schema.findHeader(rows)
	top := rows[max(0, at)]
	named, _ := s.named(top.cells)
	kind := kindOfHeader(top.cells)
	data := s.withoutTitles(rows)
	t.places = s.given(t.file)
	switch t.given = t.places != nil; {
	case at != absent && (t.given || s.missing(named) == nil):
		header := withRowNames(top, rows[at+1:])
		t.header, data = header.cells, rows[at:]
		if !t.given {
			t.places, _ = s.named(header.cells)
			err = s.checkRepeats(t.file, header, t.places)
		}
	case t.given:
	case kind != "" && string(kind) != s.Kind && !s.couldBeRow(top.cells):
		return t.file.Errorf(top.line, "this is the header of %s, not of %s, whose columns are %s", kind, s.Kind, s.columnNames())
	case at != absent:
		return t.file.Errorf(top.line, "the header has no column %q; %s has %s", s.missing(named).Names[0], s.Kind, s.columnNames())
	case s.Fixed:
		for c := range s.Columns {
			t.places = append(t.places, c)
		}
	default:
		err = t.placeByContent(data)
	}
	if err != nil {
		return err
	}
	t.titles, t.firstLine = Tally{len(rows) - len(data), rows[0].line}, data[0].line
	if t.header != nil {
		t.firstLine++
	} else if t.startsWithNames(data) {
		t.titles.Count++
		t.firstLine++
	}
	if s.settle != nil {
		return s.settle(t)
	}
	return nil
}

// placeByContent finds the columns of a table that has no header. In rows such as "1200 grün A" it finds the frequency,
// the lemma and the part of speech.
//
//  1. The file's columns are divided into those of numbers and the others, which are called free until they are taken.
//  2. Each column of words in the schema takes the next free column, passing over those that look like tags or features.
//  3. Each other column of the schema takes the first one left whose cells are of its type.
//  4. The frequencies are chosen among the numbers that remain (placeCounts).
func (t *table) placeByContent(rows []record) error {
	var columns [][]string
	for _, row := range rows {
		columns = append(columns, make([][]string, max(0, len(row.cells)-len(columns)))...)
		for at, cell := range row.cells {
			if cell != "" {
				columns[at] = append(columns[at], cell)
			}
		}
	}
	var free, numeric []int
	for at, cells := range columns {
		if cells != nil && Numbers.fitsMost(cells) {
			numeric = append(numeric, at)
		} else if cells != nil {
			free = append(free, at)
		}
	}
	s := t.schema
	t.places, t.width = slices.Repeat([]int{absent}, len(s.Columns)), len(columns)
	take := func(c int, from *[]int, suits func(at int) bool) {
		if i := slices.IndexFunc(*from, suits); i >= 0 && t.places[c] == absent {
			t.places[c] = (*from)[i]
			*from = slices.Delete(*from, i, i+1)
		}
	}
	holds := func(kind Type) func(int) bool { return func(at int) bool { return kind.fitsMost(columns[at]) } }
	anything := func(int) bool { return true }
	letters := func(at int) bool {
		if s.anyWords && len(columns) == 2 { // both are words, even "x" and "y"
			return false
		}
		return (holds(Tags)(at) || holds(Classes)(at)) && !slices.ContainsFunc(columns[at], func(cell string) bool { return len(cell) > 1 })
	}
	// A sorted list of words and their keys may start with hundreds of numbers. If no column is left for anything but words,
	// those numbers are words too.
	onlyWords := len(columns) == len(s.Columns) && !slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Type != Entries })
	for c, column := range s.Columns {
		if column.Type == Entries || column.Type == Text && !column.Optional {
			features := func(at int) bool { return isBundle(columns[at][0]) && holds(Tags)(at) || holds(Features)(at) }
			take(c, &free, func(at int) bool { return !letters(at) && !features(at) && (c == 0 || !holds(Tags)(at)) })
			take(c, &free, func(at int) bool { return !features(at) })
			take(c, &numeric, func(at int) bool { return at > t.places[0] && (c > 0 || len(numeric) == 1 || onlyWords) })
		}
	}
	if at := t.places[0]; at > 0 && columns[0] == nil && holds(Tags)(at) {
		return t.file.Errorf(rows[0].line, "the first column is empty, and column %d (%s) holds parts of speech, not words",
			at+1, quote(columns[at][0]))
	}
	for c, column := range s.Columns {
		switch column.Type {
		// The classes R and N look like part-of-speech tags. Tags stand before the class, so we search from the right.
		case Classes:
			slices.Reverse(free)
			take(c, &free, holds(Classes))
			slices.Reverse(free)
			take(c, &free, anything)
		case Tags, Genders, Features:
			take(c, &free, holds(column.Type))
		// Numbers to the left of the words are taken for row numbers, and are not read.
		case Text, Numbers:
			take(c, &free, func(int) bool { return column.Type == Text })
			take(c, &numeric, func(at int) bool { return at > t.places[0] })
		}
	}
	if column := s.missing(t.places); column != nil {
		return t.file.Errorf(rows[0].line, "found no column for %q; %s has %s, separated by tabs, commas or semicolons",
			column.Names[0], s.Kind, s.columnNames())
	}
	if len(free) > 0 && !s.IgnoreRest {
		return t.file.Errorf(rows[0].line, "cannot tell what column %d (%s) holds; name the columns in a header or with --columns: %s has %s",
			free[0]+1, quote(columns[free[0]][0]), s.Kind, s.columnNames())
	}
	if c := slices.IndexFunc(s.Columns, func(c Column) bool { return c.Type == Counts }); c >= 0 {
		return t.placeCounts(c, numeric, columns, rows[0])
	}
	return nil
}
