package input

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A sheet is one sheet of a workbook. It has at least one record.
type sheet struct {
	file    File // names the sheet too, if there are several
	records []record
}

func (s sheet) skip(why string) { s.file.Skip("sheets "+why, Tally{Count: 1}) }

// readSheets returns the visible sheets of an xlsx workbook.
func (f File) readSheets(content []byte) ([]sheet, error) {
	// With both limits equal, excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: MaxSize, UnzipXMLSizeLimit: MaxSize})
	if err != nil {
		return nil, f.Errorf(0, "this is a zip archive, such as a lexicon, but no xlsx workbook that can be read (%w)", err)
	}
	defer book.Close()
	var sheets []sheet
	for _, name := range book.GetSheetList() {
		s := sheet{file: f}
		s.file.sheet = name
		rows, err := readSheet(book, name)
		if err != nil {
			return nil, s.file.Wrap(0, err)
		}
		for i, cells := range rows {
			if cells = tidy(cells); len(cells) > 0 && !isComment(cells[0], cells) {
				s.records = append(s.records, record{i + 1, cells})
			}
		}
		switch visible, _ := book.GetSheetVisible(name); {
		case s.records == nil:
		case visible:
			sheets = append(sheets, s)
		default:
			s.skip("that are hidden")
		}
	}
	if len(sheets) == 1 {
		sheets[0].file = f
	}
	return sheets, nil
}

// readSheet returns a sheet's cells, with numbers as they are stored, not rounded or grouped as they are shown. A
// spreadsheet turns the words true and false into booleans and stores them as 1 and 0, so we put those words back.
func readSheet(book *excelize.File, name string) ([][]string, error) {
	rows, err := book.GetRows(name, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	shown, err := book.GetRows(name)
	for r := range min(len(rows), len(shown)) {
		for c := range min(len(rows[r]), len(shown[r])) {
			if cell := shown[r][c]; (cell == "TRUE" || cell == "FALSE") && cell != rows[r][c] {
				rows[r][c] = strings.ToLower(cell)
			}
		}
	}
	return rows, err
}

// isNotes reports whether a sheet looks like notes and not data: at least half its rows have a cell of several words.
func (s sheet) isNotes() bool {
	phrases := 0
	for _, r := range s.records {
		if slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, " ") && !isNumber(cell) }) {
			phrases++
		}
	}
	return 2*phrases >= len(s.records)
}

// dataSheets leaves out the sheets of notes, unless there are no others.
func (f File) dataSheets(schema Schema) ([]sheet, error) {
	sheets, err := f.readSheets(*f.held)
	notes := func(s sheet) bool { return s.isNotes() && schema.findHeader(s.records) == absent }
	if !slices.ContainsFunc(sheets, func(s sheet) bool { return !notes(s) }) {
		return sheets, err
	}
	return slices.DeleteFunc(sheets, func(s sheet) bool {
		if notes(s) {
			s.skip("of notes")
		}
		return notes(s)
	}), nil
}

// openWorkbook returns a table for each sheet that holds one of this kind.
func openWorkbook(f File, schema Schema) (tables []*table, err error) {
	sheets, err := f.dataSheets(schema)
	for _, s := range sheets {
		t := &table{file: s.file, schema: schema, records: slices.Values(s.records)}
		switch unfit := t.layOut(); {
		case unfit == nil:
			tables = append(tables, t)
		case errors.Is(unfit, errTwoWays) || t.header != nil:
			return nil, unfit
		default:
			err = errors.Join(err, unfit)
			s.skip("that are not " + schema.Kind)
		}
	}
	if tables == nil {
		return nil, err
	}
	return tables, nil
}
