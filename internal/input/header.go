package input

import (
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// This file finds what stands above a table's data: its header and titles.

const (
	titleRows  = 20   // the header must be among this many rows at the start
	maxColumns = 1000 // cells of a header that are looked at; a book on one line would have far more
)

// headerKey lets "Lemma 1", "lemma_1" and "#LEMMA1" be one name.
func headerKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, word.Loose(name[:min(len(name), 100)]))
}

// named reads cells as a header. It returns the place of each of the schema's columns, or absent, and how many it found.
func (s Schema) named(cells []string) (places []int, found int) {
	cells = cells[:min(len(cells), maxColumns)]
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = headerKey(cell)
	}
	places = slices.Repeat([]int{absent}, len(s.Columns))
	for c, column := range s.Columns {
		for _, name := range column.Names {
			if at := slices.Index(keys, headerKey(name)); at >= 0 {
				places[c], keys[at] = at, ""
				found++
				break
			}
		}
	}
	return places, found
}

// missing returns the first required column that has no place, or nil.
func (s Schema) missing(places []int) *Column {
	for c := range s.Columns {
		if places[c] == absent && !s.Columns[c].Optional {
			return &s.Columns[c]
		}
	}
	return nil
}

// findHeader returns the index of the row that names columns, or absent. A column's name can be an entry too, so a row
// that holds data, as "word N 12" does, is no header.
func (s Schema) findHeader(rows []record) int {
	for i, row := range rows[:min(len(rows), titleRows)] {
		places, found := s.named(row.cells)
		data := s.couldBeRow(row.cells)
		for at, cell := range row.cells {
			aboveNumber := i+1 < len(rows) && at < len(rows[i+1].cells) && isNumber(rows[i+1].cells[at]) // n may head counts
			data = data || isNumber(cell) || isTagOrClass(cell) && !aboveNumber && (len(cell) == 1 || !slices.Contains(places, at))
		}
		if len(row.cells) > 1 && !data && (found > 1 || found == 1 && s.missing(places) == nil) &&
			(i == 0 || s.couldBeTitles(rows[:i], len(row.cells), found)) {
			return i
		}
	}
	return absent
}

// couldBeRow reports whether a supposed header could just as well be data. In a table of pairs any two plain words make
// a row, even "first, second". Such a row is a header only if it is wordkin's own "base, derived", or names a third
// column.
func (s Schema) couldBeRow(cells []string) bool {
	if !s.anyWords || len(cells) < 2 || strings.ContainsFunc(cells[0]+cells[1], func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	places, found := s.named(cells)
	own := strings.EqualFold(cells[0], linkTable.Columns[0].Names[0]) && strings.EqualFold(cells[1], linkTable.Columns[1].Names[0])
	return !own && (len(cells) == 2 || found == 2 && slices.Max(places) == 1)
}

func isTagOrClass(cell string) bool {
	return Classes.fits(cell) || Tags.fits(cell) && !slices.Contains([]string{"", "name", "number", "other", "pos"}, headerKey(cell))
}

// couldBeTitles reports whether the lines above a supposed header look like titles. If they look like data, then a row
// such as "base, derived" below them is data too.
func (s Schema) couldBeTitles(above []record, width, found int) bool {
	full := 0
	for _, row := range above {
		if len(row.cells) == width && !strings.ContainsAny(strings.Join(row.cells, ""), " :") {
			full++
		}
	}
	return full < len(above) || found > 2
}

// withRowNames mends a header from R's write.table. That starts each row with its number, but gives those numbers no
// cell in the header, so we add an empty one.
func withRowNames(header record, rows []record) record {
	var first []string
	for _, row := range rows {
		if len(row.cells) != len(header.cells)+1 {
			return header
		}
		first = append(first, row.cells[0])
	}
	if first != nil && Numbers.fitsMost(first) {
		header.cells = slices.Insert(header.cells, 0, "")
	}
	return header
}

func (s Schema) checkRepeats(f File, header record, places []int) error {
	for at, cell := range header.cells {
		for _, place := range places {
			if place != absent && !slices.Contains(places, at) && headerKey(cell) == headerKey(header.cells[place]) {
				return f.Errorf(header.line, "two columns are named %s; rename or remove one", quote(cell))
			}
		}
	}
	return nil
}

func (s Schema) columnNames() string {
	var names []string
	for _, column := range s.Columns {
		if column.Optional {
			names = append(names, "["+column.Names[0]+"]")
		} else {
			names = append(names, column.Names[0])
		}
	}
	return strings.Join(names, ", ")
}

// withoutTitles drops the titles above a table that has no header. In a bare word list a phrase such as "ice cream" may
// be an entry. There a title must end in a colon, or be followed by an empty line or the column's name.
func (s Schema) withoutTitles(rows []record) []record {
	phrase := func(r record) bool {
		return strings.Contains(strings.Join(r.cells, ""), " ") && len(r.cells) <= 2 || strings.HasSuffix(r.cells[0], ":")
	}
	n := 0
	for n < min(len(rows)-1, titleRows) && phrase(rows[n]) {
		n++
	}
	for ; n > 0; n-- {
		above, below := rows[n-1], rows[n]
		_, found := s.named(below.cells)
		if len(above.cells) == 1 && (len(below.cells) > 1 || found > 0 || strings.HasSuffix(above.cells[0], ":")) ||
			below.line > above.line+1 && (n+1 == len(rows) || rows[n+1].line == below.line+1) && len(above.cells) == 1 {
			break
		}
	}
	return rows[n:]
}

// startsWithNames reports whether the first row is a header that findHeader did not recognise. If the user named the
// columns, it is one when it has a word in a column of numbers. Otherwise it can only be the name of a one-column list.
func (t *table) startsWithNames(rows []record) bool {
	if !t.given {
		return t.startsWithItsName()
	}
	for c, column := range t.schema.Columns {
		cell := func(i int) string { return Row{cells: rows[i].cells, table: t}.Text(c) }
		if (column.Type == Counts || column.Type == Numbers) && len(rows) > 1 && !isNumber(cell(0)) && !isUnknown(cell(0)) && isNumber(cell(1)) {
			return true
		}
	}
	return false
}

// startsWithItsName reports whether a first line such as "word" or "lemma" is the list's header, and not one of its
// entries. It is a header if it comes again further down. Otherwise we take it for an entry if other words start with
// it, such as wordy, or if the list is sorted with it in its right place.
func (t *table) startsWithItsName() bool {
	var name, previous string
	kin, sorted := false, true
	for r := range t.data() {
		cell := word.Fold(r.cells[len(r.cells)-1])
		switch name {
		case "":
			places, _ := t.schema.named(r.cells)
			name = cell
			if t.schema.missing(places) != nil || slices.ContainsFunc(r.cells[:len(r.cells)-1], func(c string) bool { return c != "" }) {
				return false
			}
		case cell:
			return true
		default:
			kin = kin || strings.HasPrefix(cell, name)
		}
		sorted, previous = sorted && previous <= cell, cell
	}
	return !kin && !sorted
}
