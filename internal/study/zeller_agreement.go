package study

import (
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// An Agreement compares two people's labels for the same pairs.
type Agreement struct{ first, second []word.Label }

// Agree finds the pairs that two sheets both label. The pairs may be in any order, and their words either way round. If
// a sheet labels a pair twice, its last label counts.
func Agree(first, second []word.Label) (Agreement, error) {
	key := func(l word.Label) [2]string {
		a, b := l.A.String()+" "+l.A.Gender.String(), l.B.String()+" "+l.B.Gender.String()
		return word.Unordered(a, b)
	}
	inSecond := map[[2]string]word.Label{}
	for _, label := range second {
		inSecond[key(label)] = label
	}
	var both Agreement
	for _, label := range slices.Backward(first) {
		if other, shared := inSecond[key(label)]; shared {
			both.first, both.second = append(both.first, label), append(both.second, other)
			delete(inSecond, key(label))
		}
	}
	slices.Reverse(both.first)
	slices.Reverse(both.second)
	if both.first == nil {
		return both, fmt.Errorf("none of the first sheet's %d labelled pairs is among the second's %d", len(first), len(second))
	}
	return both, nil
}

// Tables returns three tables: Cohen's kappa, the confusion matrix of the two sheets' classes, and the pairs on which
// they differ.
func (a Agreement) Tables() []Table {
	kappas := Table{
		Title:   "Agreement on the pairs that both sheets label",
		Columns: []string{"Distinction", "Pairs", "Agreement %", "Cohen's kappa"},
	}
	add := func(distinction string, merge func(word.Class) word.Class) {
		var first, second []word.Class
		for i, label := range a.first {
			first, second = append(first, merge(label.Class)), append(second, merge(a.second[i].Class))
		}
		agreement, kappa := learn.Kappa(first, second)
		kappas.Add(Text(distinction), Count(len(first)), Number(100*agreement, 1), Number(kappa, 3))
	}
	add("all five classes", func(c word.Class) word.Class { return c })
	add("R against the rest", func(c word.Class) word.Class {
		if c == word.Related {
			return c
		}
		return word.Unrelated
	})

	differences := Table{Title: "Disagreements", Columns: []string{"lemma1", "lemma2", "first", "second"}}
	seconds := map[word.Class][]word.Class{}
	for i, label := range a.first {
		other := a.second[i].Class
		seconds[label.Class] = append(seconds[label.Class], other)
		if other != label.Class {
			differences.Add(Text(label.A.String()), Text(label.B.String()), Text(label.Class.String()), Text(other.String()))
		}
	}
	matrix := classTable("The first sheet's classes (rows) against the second's")
	for _, class := range word.Classes {
		matrix.Add(classRow(class.String(), seconds[class], Count)...)
	}
	return []Table{kappas, matrix, differences}
}
