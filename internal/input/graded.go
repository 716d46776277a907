package input

import (
	"wordkin.example/wordkin/internal/word"
)

var gradedTable = Schema{Kind: "a table of graded labels", Columns: []Column{
	FirstColumn, SecondColumn, column(Classes, "class"), column(Numbers, "grade"), optional(Numbers, "immediate"),
}}

// GradedLabels reads the label files in the languages' folders. Their columns are lemma1, lemma2, class, a grade from 1
// to 7, and optionally immediate, which is 1 where the second word is made directly from the first.
func GradedLabels(f File) ([]word.GradedLabel, error) {
	const class, grade, immediate = 2, 3, 4
	return collect(f, gradedTable, "labelled pairs", func(row Row) (label word.GradedLabel, err error) {
		var known bool
		if label.Class, known = ParseClass(row.Text(class)); !known {
			return label, row.Errorf(class, "%s is no class; use R, M, N, L or C", quote(row.Text(class)))
		}
		number, _, err := row.Number(grade)
		if label.Grade = int(number); err != nil || label.Grade < 1 || label.Grade > 7 {
			return label, row.Errorf(grade, "%s is no grade; use 1 to 7", quote(row.Text(grade)))
		}
		label.A, label.B, label.Immediate = word.Parse(row.Text(0)), word.Parse(row.Text(1)), row.Text(immediate) == "1"
		return label, nil
	})
}
