package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
)

// defaultField is where documents have their text, unless the user says otherwise.
const defaultField = "text"

const withoutText = "records without text"

func fieldIndex(cells []string, field string) int {
	key := headerKey(cmp.Or(field, defaultField))
	return slices.IndexFunc(cells, func(cell string) bool { return headerKey(cell) == key })
}

func (f File) noField(line int, field string, present []string) error {
	return f.Errorf(line, "no field is named %q; name the one that holds the text with --field (found: %s)",
		cmp.Or(field, defaultField), quoteAll(present))
}

func quoteAll(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), 12)] {
		quoted = append(quoted, quote(name))
	}
	return strings.Join(quoted, ", ")
}

// HasField reports whether the first of lines is a header that names field. If field is "", the header must have several
// cells and no space, so that a line of prose with the word "text" is not taken for one.
func HasField(lines []string, field string) bool {
	header := splitHeader(lines[0])
	prose := field == "" && (len(header) == 1 || strings.Contains(lines[0], " "))
	return fieldIndex(header, field) >= 0 && !prose
}

// TableField streams one column of the CSV or TSV in text, which has a header.
func (f File) TableField(text *bufio.Reader, field string, visit func(cell string) error) error {
	header, separator, headerLine, err := f.findField(text, field)
	if err != nil {
		return err
	}
	column := fieldIndex(header, field)
	var raw []byte
	var lacking Tally
	for line := headerLine + 1; ; line += bytes.Count(raw, []byte("\n")) {
		if raw, err = appendRecord(raw[:0], text, separator); errors.Is(err, io.EOF) {
			f.Skip(withoutText, lacking)
			return nil
		} else if err != nil {
			return f.Wrap(line, err)
		}
		for r := range splitText(string(raw), separator, func(int) bool { return true }) {
			if len(r.cells) > len(header) {
				return f.Errorf(line, "%d cells, but the header has %d; text that holds %q must be in quotes", len(r.cells), len(header), separator)
			}
			if column >= len(r.cells) || r.cells[column] == "" {
				lacking.Add(line)
			} else if !slices.Equal(r.cells, header) {
				if err := visit(r.cells[column]); err != nil {
					return err
				}
			}
		}
	}
}

// findField looks for a header that names field among the first lines of text, and leaves text just after it.
func (f File) findField(text *bufio.Reader, field string) (header []string, separator byte, line int, err error) {
	var widest []string
	for line = 1; line <= titleRows; line++ {
		raw, err := AppendLine(nil, text)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, 0, 0, f.Wrap(line, err)
		}
		for _, separator := range []byte{'\t', ';', ',', '|', oneColumn} {
			for r := range splitText(string(raw), separator, func(int) bool { return false }) {
				if fieldIndex(r.cells, field) >= 0 && (separator == oneColumn || bytes.IndexByte(raw, separator) >= 0) {
					return r.cells, separator, line, nil
				}
				if line == 1 && len(r.cells) > len(widest) {
					widest = r.cells
				}
			}
		}
	}
	return nil, 0, 0, f.noField(1, field, widest)
}

// appendRecord appends lines until no quoted cell is left open.
func appendRecord(raw []byte, text *bufio.Reader, separator byte) ([]byte, error) {
	quoted, cellStart, justClosed := false, true, false
	for {
		start := len(raw)
		var err error
		if raw, err = AppendLine(raw, text); quoted && (errors.Is(err, io.EOF) || len(raw) > MaxLine) {
			return raw, errors.New("a quoted cell is never closed")
		} else if err != nil {
			return raw, err
		}
		for _, b := range raw[start:] {
			closes := quoted && b == '"'
			quoted = quoted && !closes || !quoted && b == '"' && (cellStart || justClosed)
			cellStart, justClosed = !quoted && (b == separator || cellStart && b == ' '), closes
		}
		if !quoted {
			return raw, nil
		}
	}
}

// WorkbookField visits one column of an xlsx workbook, in each sheet that has it.
func (f File) WorkbookField(source io.Reader, field string, visit func(cell string) error) error {
	whole, err := f.holdFrom(source)
	if err != nil {
		return err
	}
	sheets, err := f.readSheets(*whole.held)
	if err != nil || len(sheets) == 0 {
		return err
	}
	found := false
	for _, s := range sheets {
		rows := s.records
		at := slices.IndexFunc(rows[:min(len(rows), titleRows)], func(r record) bool { return fieldIndex(r.cells, field) >= 0 })
		if at < 0 {
			s.skip("without the field")
			continue
		}
		found = true
		column := fieldIndex(rows[at].cells, field)
		var lacking Tally
		for _, r := range rows[at+1:] {
			if column >= len(r.cells) || r.cells[column] == "" {
				lacking.Add(r.line)
			} else if err := visit(r.cells[column]); err != nil {
				return err
			}
		}
		s.file.Skip(withoutText, lacking)
	}
	if !found {
		return f.noField(sheets[0].records[0].line, field, sheets[0].records[0].cells)
	}
	return nil
}
