package input

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// Holding returns f with the given content in place of what is on disk, so that
// an edit can be read back before it is saved.
func (f File) Holding(content []byte) File {
	f.held = &content
	return f
}

// A LabelSheet is a label table that is still being filled in.
type LabelSheet struct {
	Labels []word.Label
	// Places are the columns of lemma1, lemma2 and class, and Width is the
	// number of columns. Width is 0 if there is neither a header nor a row.
	Places [3]int
	Width  int
}

// ReadLabelSheet is Labels with the table's layout, and accepts a table in
// which nothing is labelled yet.
func ReadLabelSheet(f File) (LabelSheet, error) {
	const class = 2
	tables, err := openTables(f, labelTable)
	if err != nil || len(tables) == 0 || tables[0].places == nil {
		return LabelSheet{}, err
	}
	t := tables[0]
	sheet := LabelSheet{Places: [3]int(t.places), Width: len(t.header)}
	for _, place := range t.places {
		sheet.Width = max(sheet.Width, place+1)
	}
	for r := range t.data() {
		if (Row{r.line, r.cells, t}).Text(class) != "" {
			sheet.Labels, err = Labels(t.file)
			break
		}
	}
	return sheet, err
}

// HasLabels reports whether f looks like a label table with a class filled in somewhere in its first rows.
func HasLabels(f File) bool {
	const class = 2
	tables, err := openTables(f, labelTable)
	return err == nil && slices.ContainsFunc(tables, func(t *table) bool {
		var cells []string
		for _, r := range sample(t.data()) {
			if cell := (Row{r.line, r.cells, t}).Text(class); cell != "" {
				cells = append(cells, cell)
			}
		}
		// Without a header, the parts of speech N and R would pass for classes.
		return cells != nil && Classes.fitsMost(cells) && (t.header != nil || t.width == class+1)
	})
}
