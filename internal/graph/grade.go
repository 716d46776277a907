package graph

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A grade says how plainly an ordinary speaker sees one word's meaning in another: 7 for slow and slowly, 4 for awe and awesome,
// 2 for stand and understand, and 1 for corn and corner, which are alike by accident. From 4 up the two words are related.
//
// gradeProbabilities has the probability that stands for each grade. A link has no field for its grade, so we recover
// the grade from the probability. That is why these are multiples of 1/256, which a compact lexicon keeps exactly.
var gradeProbabilities = []float32{4.0 / 256, 32.0 / 256, 88.0 / 256, 168.0 / 256, 208.0 / 256, 246.0 / 256, 254.0 / 256}

// Graded returns the link with the probability that stands for a grade. The validation model does not overrule it.
func (l Link) Graded(grade int) Link {
	l.Source, l.Probability = FromGrade, gradeProbabilities[grade-word.LowestGrade]
	return l
}

// Grade returns the grade that gave the link its probability, if one did.
func (l Link) Grade() (grade int, graded bool) {
	i := slices.Index(gradeProbabilities, l.Probability)
	return i + word.LowestGrade, i >= 0 && l.Source == FromGrade
}
