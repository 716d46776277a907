package graph

import "slices"

// A grade says how plainly an ordinary speaker sees one word's meaning in another: 7 for slow and slowly, 4 for awe and awesome,
// 2 for stand and understand, and 1 for corn and corner, which are alike by accident. From 4 up the two words are related.
//
// A graded link stores its grade as its probability. These are multiples of 1/256, which a compact lexicon keeps exactly.
var gradeProbabilities = []float32{4.0 / 256, 32.0 / 256, 88.0 / 256, 168.0 / 256, 208.0 / 256, 246.0 / 256, 254.0 / 256}

// The range of grades.
const (
	LowestGrade  = 1
	HighestGrade = 7
)

// Graded returns the link with its probability settled by a grade.
func (l Link) Graded(grade int) Link {
	l.Source, l.Probability = FromGrade, gradeProbabilities[grade-LowestGrade]
	return l
}

// Grade returns the grade that settled the link, if one did.
func (l Link) Grade() (grade int, graded bool) {
	i := slices.Index(gradeProbabilities, l.Probability)
	return i + LowestGrade, i >= 0 && l.Source == FromGrade
}
