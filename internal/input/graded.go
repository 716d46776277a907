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
		if label.Class, err = row.class(class); err != nil {
			return label, err
		}
		number, _, err := row.Number(grade)
		label.Grade = int(number)
		if err != nil || float64(label.Grade) != number || label.Grade < word.LowestGrade || label.Grade > word.HighestGrade {
			return label, row.Errorf(grade, "%s is no grade; use a whole number from %d to %d",
				quote(row.Text(grade)), word.LowestGrade, word.HighestGrade)
		}
		mark, _, err := row.Number(immediate)
		if err != nil || mark != 0 && mark != 1 {
			return label, row.Errorf(immediate, "%s does not say whether the base is immediate; use 1 or 0", quote(row.Text(immediate)))
		}
		label.A, label.B, label.Immediate = word.Parse(row.Text(0)), word.Parse(row.Text(1)), mark == 1
		return label, nil
	})
}
