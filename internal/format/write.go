package format

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// An Export is a lexicon's families, coherent or morphological, ready to be
// written. Each of its Write methods writes one format.
type Export struct {
	words *word.Vocabulary
	// graph has only the links inside the families, which are its components.
	graph *graph.Graph
	// wholeLink gives the number that each of those links has in the lexicon.
	wholeLink []int32
	trees     []family.Tree
	compounds []graph.Compound
	// Segmenter, if set, fills DeriNet's column of morphs.
	Segmenter *tree.Segmenter
}

// ExportOf returns a lexicon's coherent families or, if whole is set, its morphological families.
func ExportOf(l *lexicon.Lexicon, whole bool) *Export {
	families, threshold := family.SplitterOf(l), l.Threshold()
	if whole {
		families.Apart, threshold = nil, 0
	}
	return NewExport(families, threshold, l.Compounds)
}

// NewExport cuts the families where cohesion is below threshold, and between
// pairs that must stay apart. With threshold 0 and no such pairs, they stay whole.
func NewExport(families family.Splitter, threshold float32, compounds []graph.Compound) *Export {
	forest := families.Forest(threshold)
	var inside []graph.Link
	var wholeLink []int32
	for i, l := range families.Graph.Links {
		if forest.TreeOf[l.Base] == forest.TreeOf[l.Derived] {
			inside, wholeLink = append(inside, l), append(wholeLink, int32(i))
		}
	}
	// A tree refers to links by their numbers. Dropping links changes those, so we make the trees again from the new graph.
	families.Graph, families.Apart = graph.New(families.Words.Len(), families.Graph.Rules, inside), nil
	return &Export{families.Words, families.Graph, wholeLink, families.Forest(0).Trees, compounds, nil}
}

// Links returns a table of the links.
func (e *Export) Links() output.Sheet {
	sheet := output.Sheet{Header: []string{"base", "derived", "rule", "probability"}, Numbers: []string{"probability"}}
	for _, l := range e.graph.Links {
		base, derived := e.words.Name(l.Base), e.words.Name(l.Derived)
		sheet.Rows = append(sheet.Rows, []string{base, derived, e.graph.Rules[l.Rule].Name, decimal(float64(l.Probability))})
	}
	return sheet
}

// WriteTSV writes the table of links.
func (e *Export) WriteTSV(w io.Writer) error { return WriteTable(w, e.Links()) }

// WriteTable writes a table as TSV, for programs, and safe to open in a spreadsheet.
func WriteTable(w io.Writer, sheet output.Sheet) error {
	out := bufio.NewWriter(w)
	writeRow(out, sheet.Header...)
	for _, row := range sheet.Rows {
		texts := make([]string, len(row))
		for i, text := range row {
			texts[i] = cell(text)
		}
		writeRow(out, texts...)
	}
	return out.Flush()
}

// writeRow leaves any error for Flush to report.
func writeRow(out *bufio.Writer, cells ...string) {
	_, _ = out.WriteString(strings.Join(cells, "\t") + "\n")
}

// cell escapes a text that a spreadsheet would take for a formula, or that a reader would take for a quoted cell or a
// comment. Package input undoes these escapes. An affix such as -ness looks like a formula too, but it cannot run
// anything, so it is left alone.
func cell(text string) string {
	switch {
	case len(text) < 2:
	case strings.ContainsAny(text[:1], "=+@"), text[0] == '-' && strings.ContainsAny(text, "(|!"):
		return "'" + text
	case text[0] == '"', text[0] == '#':
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

func decimal(p float64) string { return strconv.FormatFloat(p, 'f', 4, 64) }

// maxPairs bounds the formats that list every pair of every family.
const maxPairs = 200_000_000

// writePairs calls line once for each pair of each family, on all cores, and
// writes what it appends, in order.
func (e *Export) writePairs(ctx context.Context, w io.Writer, line func(text []byte, a, b word.ID, path []graph.Step) []byte) error {
	var members []word.ID
	pairs := int64(0)
	for family := range int32(e.graph.Families()) {
		if ids := e.graph.Members(family); len(ids) > 1 {
			members, pairs = append(members, ids...), pairs+int64(len(ids))*int64(len(ids)-1)/2
		}
	}
	if pairs > maxPairs {
		return fmt.Errorf("the families hold %d pairs, and the limit is %d; export them with --level family", pairs, maxPairs)
	}
	task := progress.Start(ctx, "writing pairs", pairs)
	defer task.Finish()
	texts := make([][]byte, 1024)
	for batch := range slices.Chunk(members, len(texts)) {
		err := work.For(ctx, len(batch), func(i int) {
			texts[i] = texts[i][:0]
			for other, path := range e.graph.Paths(batch[i]) {
				if other > batch[i] {
					texts[i] = line(texts[i], batch[i], other, path)
					task.Add(1)
				}
			}
		})
		if err == nil {
			_, err = w.Write(slices.Concat(texts[:len(batch)]...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
