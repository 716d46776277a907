// Package study measures a lexicon against gold data. In go a lexicon and, for example, labels that say that corner is
// not from corn. Out comes a [Table] of scores, which can be written as text, TSV, JSON, Markdown or LaTeX.
//
//   - Hathout's references and tables judge the similarity metrics (reference.go, hathout.go).
//   - The tables of Zeller et al. judge validation (zeller.go).
//   - Gold families, lemmas and bases judge the keys and trees (families.go, lemmas.go, trees.go).
//   - A test collection judges search with BM25 (retrieval.go).
//
// It also keeps a person's work on a lexicon: samples to label, and files of labels and corrections (review_*.go).
package study

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
)

// A Table has one cell for each column in every row.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	Rows    [][]Cell `json:"rows"`
	// Note stands under the table.
	Note string `json:"note,omitempty"`
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// A Cell is text or a number. In JSON a number keeps all its digits.
type Cell struct {
	text    string
	value   float64
	numeric bool
}

// Text returns a cell that holds s.
func Text(s string) Cell { return Cell{text: s} }

// Number returns a cell that shows value to so many decimal places. NaN, for a
// measure that is undefined, shows as a dash, and as null in JSON.
func Number(value float64, places int) Cell {
	if math.IsNaN(value) {
		return Cell{"-", value, true}
	}
	return Cell{strconv.FormatFloat(value, 'f', places, 64), value, true}
}

// Count returns a cell that holds a whole number.
func Count(n int) Cell { return Number(float64(n), 0) }

// Marked returns c shown with a mark after it, such as a star for significance.
// JSON has the number alone.
func (c Cell) Marked(mark string) Cell {
	c.text += mark
	return c
}

func (c Cell) String() string { return c.text }

// MarshalJSON writes a string, a number or null.
func (c Cell) MarshalJSON() ([]byte, error) {
	switch {
	case !c.numeric:
		return json.Marshal(c.text)
	case math.IsNaN(c.value):
		return []byte("null"), nil
	}
	return json.Marshal(c.value)
}

// WriteTables renders tables in a format: text (also for ""), tsv, json, markdown or latex.
func WriteTables(w io.Writer, format string, tables ...Table) error {
	var render func(Table) string
	switch format {
	case "json":
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(tables)
	case "text", "":
		render = Table.text
	case "tsv":
		render = Table.tsv
	case "markdown":
		render = Table.markdown
	case "latex":
		render = Table.latex
	default:
		return fmt.Errorf("no table format %q", format)
	}
	rendered := make([]string, len(tables))
	for i, t := range tables {
		rendered[i] = render(t)
	}
	_, err := io.WriteString(w, strings.Join(rendered, "\n"))
	return err
}

// grid returns the header and the rows, each cell passed through escape.
func (t Table) grid(escape *strings.Replacer) [][]string {
	grid := make([][]string, 1+len(t.Rows))
	for _, column := range t.Columns {
		grid[0] = append(grid[0], escape.Replace(column))
	}
	for i, row := range t.Rows {
		for _, cell := range row {
			grid[i+1] = append(grid[i+1], escape.Replace(cell.text))
		}
	}
	return grid
}

// perColumn returns a mark of alignment for each column: right if the column holds a number, and otherwise left.
func (t Table) perColumn(left, right string) []string {
	marks := slices.Repeat([]string{left}, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			if cell.numeric {
				marks[i] = right
			}
		}
	}
	return marks
}

var (
	escapeText     = strings.NewReplacer("\t", " ", "\n", " ")
	escapeMarkdown = strings.NewReplacer("\n", " ", `\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "<", "&lt;", "[", `\[`)
	escapeLaTeX    = strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
		"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, "[", "{[}", "×", `$\times$`)
)

// around returns s between before and after, or nothing if s is empty.
func around(before, s, after string) string {
	if s == "" {
		return ""
	}
	return before + s + after
}

func lines(grid [][]string, before, between, after string) string {
	var text strings.Builder
	for _, row := range grid {
		text.WriteString(strings.TrimRight(before+strings.Join(row, between)+after, " ") + "\n")
	}
	return text.String()
}

func (t Table) text() string {
	grid := t.grid(escapeText)
	for i, side := range t.perColumn("left", "right") {
		width := 0
		for _, row := range grid {
			width = max(width, runewidth.StringWidth(row[i]))
		}
		for _, row := range grid {
			if side == "right" {
				row[i] = runewidth.FillLeft(row[i], width)
			} else {
				row[i] = runewidth.FillRight(row[i], width)
			}
		}
	}
	return around("", t.Title, "\n") + lines(grid, "", "  ", "") + around("", t.Note, "\n")
}

func (t Table) tsv() string {
	return around("# ", t.Title, "\n") + lines(t.grid(escapeText), "", "\t", "")
}

func (t Table) markdown() string {
	grid := slices.Insert(t.grid(escapeMarkdown), 1, t.perColumn("---", "---:"))
	return around("**", escapeMarkdown.Replace(t.Title), "**\n\n") + lines(grid, "| ", " | ", " |") +
		around("\n", escapeMarkdown.Replace(t.Note), "\n")
}

func (t Table) latex() string {
	grid := t.grid(escapeLaTeX)
	return "\\begin{table}\n\\centering\n\\begin{tabular}{" + strings.Join(t.perColumn("l", "r"), "") + "}\n\\hline\n" +
		lines(grid[:1], "", " & ", ` \\`) + "\\hline\n" + lines(grid[1:], "", " & ", ` \\`) + "\\hline\n\\end{tabular}\n" +
		around(`\caption{`, escapeLaTeX.Replace(t.Title+around(". ", t.Note, "")), "}\n") + "\\end{table}\n"
}
