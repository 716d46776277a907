package output

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A Sheet is a table that is to be opened in a spreadsheet, where its words must stay text.
type Sheet struct {
	Header []string
	Rows   [][]string
	// Numbers names the columns that hold numbers. All others are written as text, so that a word such as 007 keeps its
	// zeros in a workbook.
	Numbers []string
}

var (
	formula      = regexp.MustCompile(`^[=+@-]`)
	innerFormula = regexp.MustCompile(`([;,|"\s])([=+@-])`)
)

// Inert keeps a spreadsheet from running a cell as a formula. It puts an apostrophe before a leading =, +, @ or -, so
// -ness becomes '-ness. A spreadsheet may also split the line at another separator than ours, and so start a cell in the
// middle of this one. Wherever that could expose such a sign, an invisible word joiner goes before it. Both guards are
// removed when wordkin reads the word back.
func Inert(cell string) string {
	const wordJoiner = "\u2060"
	return formula.ReplaceAllString(innerFormula.ReplaceAllString(cell, "$1"+wordJoiner+"$2"), "'$0")
}

// WriteCSV writes the sheet with commas. It starts with a byte-order mark, without which Excel reads UTF-8 as a legacy
// encoding.
func (s Sheet) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return s.WriteText(w, ',')
}

// WriteText writes the sheet with a separator between cells.
func (s Sheet) WriteText(w io.Writer, separator rune) error {
	out := csv.NewWriter(w)
	out.Comma = separator
	_ = out.Write(s.Header) // out keeps its first error
	for _, row := range s.Rows {
		cells := slices.Clone(row)
		for i, cell := range cells {
			if !slices.Contains(s.Numbers, s.Header[i]) {
				cells[i] = Inert(cell)
			}
		}
		_ = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}

// WriteWorkbook writes the sheet as xlsx, whose cells have types and so need no guards.
func (s Sheet) WriteWorkbook(w io.Writer) error {
	if len(s.Rows) >= excelize.TotalRows {
		return fmt.Errorf("the table has %d rows, and a workbook holds %d; write CSV or TSV", len(s.Rows), excelize.TotalRows-1)
	}
	book := excelize.NewFile()
	defer book.Close()
	const textFormat = 49 // keeps =word from becoming a formula when someone edits the cell
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	for r, row := range slices.Concat([][]string{s.Header}, s.Rows) {
		cells := make([]any, len(row)) // as excelize takes them
		for i, cell := range row {
			if number, err := strconv.ParseFloat(cell, 64); err == nil && slices.Contains(s.Numbers, s.Header[i]) {
				cells[i] = number
			} else if cell != "" {
				cells[i] = excelize.Cell{StyleID: text, Value: cell}
			}
		}
		if err := stream.SetRow("A"+strconv.Itoa(r+1), cells); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}
