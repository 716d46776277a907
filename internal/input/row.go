package input

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A Row is a row of a table. It is valid only during the call of Table's visit that receives it. Its methods take the
// index of a column in the schema, wherever that column stands in the file.
type Row struct {
	Line  int
	cells []string
	table *table
}

// overflows reports whether the row has too many cells because one of them holds the separator. That happens with 3,5 in
// a file separated by commas, and with "ice cream" in one separated by spaces.
func (r Row) overflows() bool {
	switch t := r.table; t.separator {
	case ',':
		return t.header != nil && len(r.cells) > len(t.header) && isNumber(r.cells[len(t.header)])
	case spaces:
		return t.header != nil && len(r.cells) > len(t.header) || t.header == nil && len(r.cells) > t.width && !isNumber(r.cells[len(r.cells)-1])
	}
	return false
}

var errBlank = errors.New("is empty")

func (r Row) check() error {
	if r.overflows() {
		return r.table.file.Errorf(r.Line,
			"this row has more cells than the first; put quotes round a cell that holds %q, or separate the cells by tabs", r.table.separator)
	}
	for c, column := range r.table.schema.Columns {
		switch cell := r.Text(c); {
		case column.Type != Entries:
		case !column.Optional && word.Normalize(cell) == "":
			return r.Errorf(c, "the cell for %q %w", column.Names[0], errBlank)
		case len(cell) > word.MaxLength && utf8.RuneCountInString(word.Normalize(cell)) > word.MaxLength:
			return r.Errorf(c, "%s is longer than the limit of %d characters for a word", quote(cell), word.MaxLength)
		case strings.ContainsAny(cell, "\t\n"):
			return r.Errorf(c, "%s holds a tab or line break; is the separator the same in every row?", quote(cell))
		}
	}
	return nil
}

// Has reports whether the file has the column.
func (r Row) Has(column int) bool { return r.table.places[column] != absent }

// Text returns the trimmed cell, or "" if there is none.
func (r Row) Text(column int) string {
	if at := r.table.places[column]; at != absent && at < len(r.cells) {
		return r.cells[at]
	}
	return ""
}

// Errorf returns an Error at the cell.
func (r Row) Errorf(column int, format string, args ...any) error {
	err := r.table.file.errorf(r.Line, format, args...)
	err.Column = r.table.places[column] + 1
	return err
}

// Entry reads a word such as govern_V, or govern with its tag in tagColumn.
func (r Row) Entry(column, tagColumn int) (word.Entry, error) {
	entry := word.Parse(r.Text(column))
	tag, known := parseTagOrBundle(r.Text(tagColumn))
	switch {
	case !known:
		return entry, r.Errorf(tagColumn, "%s is no known part of speech; use N, V, A, B (adverb) or X (other), or Universal, Penn or STTS tags",
			quote(r.Text(tagColumn)))
	case r.Text(tagColumn) == "S" && !r.table.tagsNouns(tagColumn):
		return entry, r.Errorf(tagColumn, `"S" is a noun in some tag sets, and an adjective in WordNet's; write N or A`)
	case tag.POS == word.Untagged || tag.POS == entry.POS:
		return entry, nil
	}
	return word.Entry{Lemma: word.Normalize(r.Text(column)), POS: tag.POS, Gender: tag.Gender}, nil
}

// Number reads a number with a decimal point or comma, whichever its column
// uses. An empty cell, or NA, is not present.
func (r Row) Number(column int) (value float64, present bool, err error) {
	cell := r.Text(column)
	if isUnknown(cell) {
		return 0, false, nil
	}
	var mark byte
	if at := strings.IndexAny(cell, ".,"); at >= 0 {
		ungrouped := r.table.schema.Columns[column].Type == Numbers || r.table.separator == inWorkbook && cell[at] == '.'
		if mark = r.table.decimalMark(column); mark == 0 && ungrouped {
			mark = cell[at]
		}
	}
	if value, err = parseNumber(cell, mark); err != nil {
		return 0, false, r.Errorf(column, "%s: %w", r.table.schema.Columns[column].Names[0], err)
	}
	return value, true, nil
}

// decimalMark returns the decimal mark of a column, as the first number that leaves no doubt shows it, or 0 if none
// does.
func (t *table) decimalMark(column int) byte {
	mark, known := t.marks[column]
	if !known {
		for r := range t.data() {
			if mark = decimalMarkOf(Row{r.line, r.cells, t}.Text(column)); mark != 0 {
				break
			}
		}
		if t.marks == nil {
			t.marks = map[int]byte{}
		}
		t.marks[column] = mark
	}
	return mark
}

func isUnknown(cell string) bool {
	return slices.Contains([]string{"", "-", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "NULL"}, cell)
}

// tagsNouns reports whether some tag in a column means noun. The tag S is a noun in some tag sets and an adjective in
// WordNet's. If nouns have another tag, S must be the adjective.
func (t *table) tagsNouns(column int) bool {
	if !t.hasNouns {
		for r := range t.data() {
			if tag, _ := ParseTag(Row{r.line, r.cells, t}.Text(column)); tag.POS == word.Noun {
				t.hasNouns = true
				break
			}
		}
	}
	return t.hasNouns
}
