package input

import (
	"bytes"
	"slices"
	"strings"
)

// Rows reads a file whose rows are lists of any length, such as a word family on each line. The separator is a tab if
// the file has any, or else a semicolon, a comma or a space, in that order. For a workbook it returns the rows of all
// sheets except those of notes.
func (f File) Rows() ([][]string, error) {
	f, err := f.Hold()
	if err != nil {
		return nil, err
	}
	var rows [][]string
	if bytes.HasPrefix(*f.held, []byte(zipMagic)) {
		sheets, err := f.dataSheets(pairTable)
		for i, s := range sheets {
			if i > 0 && slices.Equal(s.records[0].cells, rows[0]) {
				s.records = s.records[1:]
			}
			for _, r := range s.records {
				rows = append(rows, r.cells)
			}
		}
		return rows, err
	}
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	separators := []byte{'\t', ';', ',', spaces}
	first := slices.IndexFunc(separators, func(s byte) bool { return strings.IndexByte(text, s) >= 0 })
	for r := range splitText(text, separators[max(0, first)], func(int) bool { return false }) {
		rows = append(rows, slices.Clone(r.cells))
	}
	return rows, nil
}
