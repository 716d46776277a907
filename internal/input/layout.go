package input

import (
	"iter"
	"slices"
)

const (
	sampleRows = 200 // the layout is judged on these
	absent     = -1
)

// A layout says where a schema's columns stand in a file.
type layout struct {
	places    []int    // for each column of the schema: its place in a record, or absent
	header    []string // nil if there is none
	given     bool     // by the user
	titles    Tally
	firstLine int // of the data
	endLine   int // that of a row of totals, or 0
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

// layOut finds the columns as the user names them, by the header, or else by their content.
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

// placeByContent gives words and text the columns in order, and every other
// column of the schema the first whose cells are of its type.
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
	for c, column := range s.Columns {
		if column.Type == Entries || column.Type == Text && !column.Optional {
			features := func(at int) bool { return isBundle(columns[at][0]) && holds(Tags)(at) || holds(Features)(at) }
			take(c, &free, func(at int) bool { return !letters(at) && !features(at) && (c == 0 || !holds(Tags)(at)) })
			take(c, &free, func(at int) bool { return !features(at) })
			take(c, &numeric, func(at int) bool { return at > t.places[0] && (c > 0 || len(numeric) == 1) })
		}
	}
	if at := t.places[0]; at > 0 && columns[0] == nil && holds(Tags)(at) {
		return t.file.Errorf(rows[0].line, "the first column is empty, and column %d (%s) holds parts of speech, not words",
			at+1, quote(columns[at][0]))
	}
	for c, column := range s.Columns {
		switch column.Type {
		case Classes: // R and N are tags too, but tags come first
			slices.Reverse(free)
			take(c, &free, holds(Classes))
			slices.Reverse(free)
			take(c, &free, anything)
		case Tags, Genders, Features:
			take(c, &free, holds(column.Type))
		case Text, Numbers: // numbers before the words are those of the rows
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
