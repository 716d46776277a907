package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"
)

// printJSON writes one indented JSON value.
func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// A printer prints values of type T as aligned text with a header, as TSV without one, or as a JSON array. TSV and JSON
// are written row by row. Text is held back until flush or close, because the widths of its columns depend on all the
// rows.
type printer[T any] struct {
	out     *bufio.Writer
	format  string
	cells   func(T) []string
	text    [][]string
	rows    int
	flushed int // how many of the rows have been flushed
}

func newPrinter[T any](w io.Writer, format string, header []string, cells func(T) []string) *printer[T] {
	return &printer[T]{out: bufio.NewWriterSize(w, 1<<16), format: format, cells: cells, text: [][]string{header}}
}

func (t *printer[T]) add(row T) error {
	t.rows++
	switch t.format {
	case "text":
		t.text = append(t.text, t.cells(row))
		return nil
	case "json":
		encoded, err := json.Marshal(row)
		if err != nil {
			return err
		}
		separator := ",\n"
		if t.rows == 1 {
			separator = "[\n"
		} else if t.flushed == t.rows-1 {
			separator = ","
		}
		_, err = t.out.WriteString(separator + string(encoded))
		return err
	}
	_, err := t.out.WriteString(strings.Join(t.cells(row), "\t") + "\n")
	return err
}

// flush writes the rows so far as whole lines, for a reader that waits for them.
func (t *printer[T]) flush() error {
	switch {
	case t.rows == t.flushed:
	case t.format == "text":
		t.writeAligned()
	case t.format == "json":
		_ = t.out.WriteByte('\n') // Flush reports a failure
	}
	t.flushed = t.rows
	return t.out.Flush()
}

func (t *printer[T]) writeAligned() {
	text := align(t.text)
	if t.flushed > 0 {
		_, text, _ = strings.Cut(text, "\n") // the header was printed by an earlier flush
	}
	_, _ = t.out.WriteString(text)
	t.text = t.text[:1]
}

func (t *printer[T]) close() error {
	if err := t.flush(); err != nil {
		return err
	}
	switch {
	case t.format == "text" && t.rows == 0:
		t.writeAligned()
	case t.format == "json" && t.rows == 0:
		_, _ = t.out.WriteString("[]\n")
	case t.format == "json":
		_, _ = t.out.WriteString("]\n")
	}
	return t.out.Flush()
}

// printTable prints rows that are all at hand.
func printTable[T any](w io.Writer, format string, header []string, rows []T, cells func(T) []string) error {
	t := newPrinter(w, format, header, cells)
	for _, row := range rows {
		if err := t.add(row); err != nil {
			return err
		}
	}
	return t.close()
}

// align pads columns by their width on screen, which text/tabwriter gets
// wrong for combining marks and wide characters.
func align(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += runewidth.FillRight(cell, widths[i]+2)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func decimal(value float64, places int) string { return strconv.FormatFloat(value, 'f', places, 64) }

// section writes a title and indented, aligned rows, or nothing if there are none.
func section[T any](text *strings.Builder, title string, values []T, cells func(T) []string) {
	if len(values) == 0 {
		return
	}
	rows := make([][]string, len(values))
	for i, value := range values {
		rows[i] = append([]string{""}, cells(value)...)
	}
	text.WriteString("\n" + title + "\n" + align(rows))
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

func shortList(words []string, most int) string {
	if len(words) <= most {
		return strings.Join(words, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:most], ", "), len(words)-most)
}

func probability(p float32) string { return decimal(float64(p), 2) }
