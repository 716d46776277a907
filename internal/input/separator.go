package input

import (
	"slices"
	"strings"
)

// chooseSeparator guesses what separates the cells of text, by splitting its first rows with each candidate in turn. It
// takes the first candidate that passes one of these tests, in this order:
//
//  1. It gives a header.
//  2. It gives a row with UniMorph's features, such as V;PST, in a cell.
//  3. It splits at least half the rows, or gives a row with a part of speech as its second cell. For a tab, one split
//     row is enough.
//  4. It ends nearly every line, as when a spreadsheet saves empty columns.
//
// If none does, the text is a list of one column.
func (s Schema) chooseSeparator(text string) byte {
	never := func(int) bool { return false }
	candidates := []byte{'\t', ';', ',', '|', spaces}
	samples := map[byte][]record{}
	for _, separator := range candidates {
		rows := sample(splitText(text, separator, never))
		if at := s.findHeader(rows); at != absent && (separator != spaces || s.spacesSeparate(rows[at+1:])) {
			return separator
		}
		samples[separator] = rows
	}
	for _, separator := range []byte{'\t', ',', spaces} { // not ';', which stands inside V;PST
		if slices.ContainsFunc(samples[separator], func(r record) bool { return len(r.cells) > 2 && slices.ContainsFunc(r.cells, isBundle) }) &&
			(separator == '\t' || !strings.Contains(text, "\t")) {
			return separator
		}
	}
	for _, separator := range candidates {
		rows, split, spaced := samples[separator], 0, 0
		for _, row := range rows {
			if len(row.cells) > 1 {
				split++
			}
			if _, last, found := strings.Cut(row.cells[0], " "); found && isNumber(last) {
				spaced++ // in "govern 1,5" the comma is decimal, and the space separates
			}
		}
		switch {
		case separator == '\t' && slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) > 1 && r.cells[0] != "" }):
			return separator
		case 2*split >= len(rows) && 2*spaced < len(rows) && (separator != spaces || s.spacesSeparate(rows)):
			return separator
		case separator != spaces && slices.ContainsFunc(rows, func(r record) bool {
			return len(r.cells) > 1 && r.cells[0] != "" && !isNumber(r.cells[0]) && Tags.fits(r.cells[1])
		}):
			return separator
		}
	}
	for _, separator := range []byte{';', ','} { // a spreadsheet's empty columns
		if rows := samples[separator]; len(rows) > 0 && strings.Count(text, string(separator)+"\n") >= max(2, len(rows)-1) {
			return separator
		}
	}
	return oneColumn
}

// spacesSeparate reports whether the spaces in rows separate cells, as in "govern V 12", or belong to entries, as in
// "ice cream". They separate if the table needs two columns, or if most rows have a number or a tag beside the word.
func (s Schema) spacesSeparate(rows []record) bool {
	if len(s.Columns) > 1 && !s.Columns[1].Optional {
		return true
	}
	typed := 0
	for _, row := range rows {
		if len(row.cells) > 1 && (isNumber(row.cells[0]) || isNumber(row.cells[1]) || Tags.fits(row.cells[1])) {
			typed++
		}
	}
	return 2*typed > len(rows)
}
