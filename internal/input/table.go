package input

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A Type says what a column holds, so that it can be found without a header.
type Type uint8

// The types of column.
const (
	Text    Type = iota
	Entries      // words, such as govern or govern_V
	Tags         // parts of speech
	Genders
	Features // grammatical ones, such as Case=Dat|Number=Plur
	Classes  // R, M, N, L or C
	Numbers  // ratings and the like, where 1,234 has decimals
	Counts   // frequencies, where the comma of 1,234 may be decimal or separate thousands
)

func (t Type) fits(cell string) (ok bool) {
	switch t {
	case Tags:
		_, ok = parseTagOrBundle(cell)
	case Genders:
		_, ok = ParseGender(cell)
	case Features:
		ok = isUniversalFeatures(cell)
	case Classes:
		_, ok = ParseClass(cell)
	case Numbers, Counts:
		ok = isNumber(cell)
	}
	return ok
}

// fitsMost reports whether a column with these cells is of type t. It is enough that most cells fit, so that a bad one
// is later refused with its own line number. The placeholders "-" and "_" do not count, and a column with nothing else
// may be one of tags or genders.
func (t Type) fitsMost(cells []string) bool {
	n, all := 0, len(cells)
	for _, cell := range cells {
		if cell == "-" || cell == "_" {
			all--
		} else if t.fits(cell) {
			n++
		}
	}
	if all == 0 {
		return t == Tags || t == Genders
	}
	return 2*n > all || 2*n == all && t != Tags
}

// A Column is one that a table may have.
type Column struct {
	// Names are its names in a header, best first. Letter case, accents,
	// spaces and punctuation do not matter.
	Names    []string
	Type     Type
	Optional bool
}

// A Schema describes one kind of table.
type Schema struct {
	// Kind names it in messages: "a word list".
	Kind string
	// Columns has the required columns first. Entries and Text columns are in
	// the order that they have in a file without a header.
	Columns []Column
	// IgnoreRest lets a file without a header have further columns of text.
	IgnoreRest bool
	// Fixed says that a file without a header has all the columns, in order.
	Fixed bool
	// SkipIncomplete passes over rows that lack a word, if they are few. uniq -c makes such a row from blank lines.
	SkipIncomplete bool

	// anyWords says that any two words make a row, even ones such as "left" and "right" that could be a header.
	anyWords bool
	// settle, if set, is called once the columns are found. It may change the layout, or refuse it as ambiguous.
	settle func(*table) error
}

// A table is a text file or one sheet of a workbook, being read by a schema.
type table struct {
	layout
	file      File
	schema    Schema
	records   iter.Seq[record]
	separator byte
	counted   bool // it starts as the output of uniq -c does
	width     int  // the number of cells that a row is expected to have

	// These are worked out from the whole table, but only when some cell is ambiguous without them.
	marks    map[int]byte // each column's decimal mark
	hasNouns bool

	rows       int
	incomplete Tally
}

// Table calls visit for each row of a table in TSV, CSV (with commas,
// semicolons or bars), spaced columns or xlsx. The header is optional, and
// titles, empty rows and "# " comments are skipped. An error from visit ends
// the reading, and is placed at that row. An empty file has no rows.
func (f File) Table(schema Schema, visit func(Row) error) error {
	tables, err := openTables(f, schema)
	for _, t := range tables {
		if err == nil {
			err = t.each(visit)
		}
	}
	return err
}

func openTables(f File, schema Schema) ([]*table, error) {
	f, err := f.Hold()
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(*f.held, []byte(zipMagic)) {
		return openWorkbook(f, schema)
	}
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	t, err := openText(f, schema, text)
	return []*table{t}, err
}

var countedLine = regexp.MustCompile(`^ +\d+( |\n)`)

func openText(f File, schema Schema, text string) (*table, error) {
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		text = "\n" + rest // Excel's hint
	}
	text = UnescapeLetters(text)
	t := &table{file: f, schema: schema, separator: schema.chooseSeparator(text), counted: countedLine.MatchString(text)}
	t.setText(text, 0)
	if t.separator == spaces || schema.findHeader(sample(t.records)) == absent {
		var lines []string
		for _, r := range sample(splitText(text, oneColumn, func(int) bool { return false })) {
			lines = append(lines, r.cells[0])
		}
		if kind := KindOf(lines); kind != "" && !kind.IsTable() && schema.given(f) == nil {
			return t, f.Errorf(0, "this looks like %s, not %s", kind, schema.Kind)
		}
	}
	return t, t.layOut()
}

// setText makes text the table's content. linesBefore is how many lines of the file come before it, so that the records
// get their true line numbers.
func (t *table) setText(text string, linesBefore int) {
	records := splitText(text, t.separator, func(at int) bool {
		c := slices.Index(t.places, at)
		return t.header != nil && (c < 0 || t.schema.Columns[c].Type == Text)
	})
	t.records = func(yield func(record) bool) {
		for r := range records {
			if !yield(record{linesBefore + r.line, r.cells}) {
				return
			}
		}
	}
}

// data yields the records that hold data. It leaves out the titles, the header, a row of totals, and the repeats of the
// header that joining several files leaves.
func (t *table) data() iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range t.records {
			if r.line >= t.firstLine && r.line != t.endLine && !slices.Equal(r.cells, t.header) && !yield(r) {
				return
			}
		}
	}
}

func (t *table) each(visit func(Row) error) error {
	var firstBlank error
	for r := range t.data() {
		row := Row{r.line, r.cells, t}
		if t.rows++; t.rows == 1 && (t.schema.IgnoreRest || t.width == 0) {
			t.width = len(r.cells)
		}
		err := row.check()
		// A faulty row of one cell is not skipped, unless it is a bare count. It is more likely a row with another separator.
		if errors.Is(err, errBlank) && t.schema.SkipIncomplete && (len(r.cells) > 1 || isNumber(r.cells[0])) {
			t.incomplete.Add(r.line)
			firstBlank = cmp.Or(firstBlank, err)
			continue
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return t.file.Wrap(r.line, err)
		}
	}
	// So many incomplete rows are no accident. They come from a spreadsheet's merged cells, or from a wrong layout.
	if t.incomplete.Count > max(3, t.rows/10) || t.incomplete.Count == t.rows && t.rows > 0 {
		return firstBlank
	}
	t.file.Skip("rows taken for a title", t.titles)
	t.file.Skip("rows without a word", t.incomplete)
	t.file.Skip("rows of totals", Tally{min(1, t.endLine), t.endLine})
	return nil
}
