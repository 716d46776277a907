package study

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/word"
)

// Labels is a file of labelled pairs, as "train" and "build --labels" read it. A pair's last label counts, so changing
// a label just adds a row.
type Labels struct{ Path string }

var separators = []rune{'\t', ',', ';', '|'}

func (l Labels) parse(p textFile) (input.LabelSheet, error) {
	return input.ReadLabelSheet(input.File{Path: l.Path}.Holding(p.bytes()))
}

// Read returns the labels in the file's order.
func (l Labels) Read() ([]word.Label, error) {
	p, err := readTextFile(l.Path)
	if err != nil {
		return nil, err
	}
	sheet, err := l.parse(p)
	return sheet.Labels, err
}

// Check returns the error that Add would give for this file, if any. It writes nothing.
func (l Labels) Check() error {
	p, err := readTextFile(l.Path)
	if err == nil {
		_, err = l.add(p, word.Label{A: word.Parse("govern"), B: word.Parse("governor"), Class: word.Related})
	}
	return err
}

// History returns a pair's labels in order, so the last is the one in force. The words may be either way round, and a
// word without a tag matches any part of speech.
func History(labels []word.Label, a, b word.Entry) []word.Label {
	means := func(x, y word.Entry) bool { return x.Lemma == y.Lemma && x.Agrees(y) }
	return slices.DeleteFunc(slices.Clone(labels), func(l word.Label) bool {
		return (!means(l.A, a) || !means(l.B, b)) && (!means(l.A, b) || !means(l.B, a))
	})
}

// history is History for someone who is about to change a label. It refuses if the class in force is not the expected one
// ("" for none), so that nobody overrides a label that they have not seen. A nil expectation accepts any.
func (l Labels) history(p textFile, a, b word.Entry, expected *string) ([]word.Label, error) {
	sheet, err := l.parse(p)
	history, inForce, state := History(sheet.Labels, a, b), "", "have no label"
	if len(history) > 0 {
		inForce = history[len(history)-1].Class.String()
		state = "are labelled " + inForce
	}
	if err == nil && expected != nil && *expected != inForce {
		refusal := refuse("%s and %s %s by now, from another tab or program", a, b, state)
		refusal.Label = &inForce
		return nil, refusal
	}
	return history, err
}

// Add appends a row, with the separator and the order of columns that the file has. If expected is not nil, Add refuses
// unless the pair's class in force is that one ("" for none).
func (l Labels) Add(ctx context.Context, label word.Label, expected *string) error {
	return edit(ctx, l.Path, func(p textFile) (textFile, error) {
		if _, err := l.history(p, label.A, label.B, expected); err != nil {
			return p, err
		}
		return l.add(p, label)
	})
}

func (l Labels) add(p textFile, label word.Label) (textFile, error) {
	sheet, err := l.parse(p)
	if err != nil {
		return p, err
	}
	if sheet.Width == 0 {
		p, sheet = p.with(strings.Join(header, "\t")), input.LabelSheet{Places: [3]int{0, 1, 2}, Width: 3}
	}
	// We do not know the file's separator, so we try each one until the file reads back with the new label.
	for _, row := range rows(sheet, label) {
		if added := p.with(row); l.reads(added, append(sheet.Labels, label)) {
			return added, nil
		}
	}
	return p, refuse(
		"%s: a new row would not read back as written; separate the columns by tabs or commas, under the header lemma1, lemma2, class", l.Path)
}

// ErrNoLabel says that a pair has no label to remove.
var ErrNoLabel = errors.New("no label")

// Remove takes back a pair's last label, or all of them, and returns the one that
// was in force. It refuses a row that holds more than Add writes, such as a note.
func (l Labels) Remove(ctx context.Context, a, b word.Entry, all bool, expected *string) (last word.Label, err error) {
	err = edit(ctx, l.Path, func(p textFile) (textFile, error) {
		history, err := l.history(p, a, b, expected)
		if err != nil || len(history) == 0 {
			return p, cmp.Or(err, fmt.Errorf("%s and %s have %w", a, b, ErrNoLabel))
		}
		last = history[len(history)-1]
		for _, label := range slices.Backward(history) {
			if p, err = l.remove(p, label); err != nil || !all {
				break
			}
		}
		return p, err
	})
	return last, err
}

// remove drops the last row that reads as label.
func (l Labels) remove(p textFile, label word.Label) (textFile, error) {
	sheet, err := l.parse(p)
	if err != nil {
		return p, err
	}
	i := len(sheet.Labels) - 1
	for sheet.Labels[i] != label {
		i--
	}
	written, rest := rows(sheet, label), slices.Delete(sheet.Labels, i, i+1)
	for at, line := range slices.Backward(p.lines) {
		if slices.Contains(written, line) && l.reads(p.without(at), rest) {
			return p.without(at), nil
		}
	}
	return p, refuse("the row for %s and %s in %s has more in it than the explorer writes; remove it there, or give a new label",
		label.A, label.B, l.Path)
}

func (l Labels) reads(p textFile, want []word.Label) bool {
	sheet, err := l.parse(p)
	return err == nil && slices.Equal(sheet.Labels, want)
}

// rows writes a label as a row of the sheet, once with each separator.
func rows(sheet input.LabelSheet, label word.Label) []string {
	cells := make([]string, sheet.Width)
	for i, cell := range []string{label.A.Tagged(), label.B.Tagged(), label.Class.String()} {
		cells[sheet.Places[i]] = output.Inert(cell)
	}
	var rows []string
	for _, separator := range separators {
		var row strings.Builder
		writer := csv.NewWriter(&row)
		writer.Comma = separator
		_ = writer.WriteAll([][]string{cells}) // a strings.Builder cannot fail
		rows = append(rows, strings.TrimSuffix(row.String(), "\n"))
	}
	return rows
}
