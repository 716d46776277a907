//go:build unix

package svm_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/validate"
)

var lexiconPath, labelsPath = flag.String("lexicon", "", "a lexicon `file`"), flag.String("labels", "", "a `file` of its labelled pairs")

// BenchmarkBesideLIBSVM trains both on the paper's 35 features, first with the C and gamma that
// the grid search chooses. LIBSVM's time includes reading the examples and writing the model.
//
//	go test ./bench/svm -bench . -lexicon $PWD/de.wk -labels $DATA/de/pairs-labelled.tsv
func BenchmarkBesideLIBSVM(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	labels, err := input.Labels(input.File{Path: *labelsPath})
	check(err)
	lexicon, err := query.Open(*lexiconPath)
	check(err)
	scorer, err := lexicon.Scorer()
	check(err)
	split := study.NewValidation(scorer.Evidence, labels, 0, 1)
	seen, unseen := learn.Pick(split.Examples, split.Rounds[0].Train), learn.Pick(split.Examples, split.Rounds[0].Test)
	train, test := labelledRows{Y: classes(seen)}, labelledRows{Y: classes(unseen)}
	train.X, test.X, err = scorer.PaperRows(b.Context(), seen, unseen, 1)
	check(err)
	fitted, err := learn.FitSVM(b.Context(), train.X, train.Y, learn.SVMFitOptions{})
	check(err)
	for _, row := range slices.Concat(train.X, test.X) {
		copy(row, fitted.Scale(row))
	}
	for _, o := range []learn.MachineOptions{
		fitted.Machine.MachineOptions, {C: 1, Gamma: 0.03}, {C: 64, Gamma: 0.002}, {C: 64, Gamma: 0.1}, {C: 1024, Gamma: 0.01},
	} {
		b.Run(fmt.Sprintf("C=%g,gamma=%.3g", o.C, o.Gamma), func(b *testing.B) {
			var machine *learn.Machine
			for b.Loop() {
				machine, err = learn.TrainMachine(b.Context(), train.X, train.Y, o)
				check(err)
			}
			predicted, took, err := predictByLIBSVM(b.TempDir(), train, test, o.C, o.Gamma)
			check(err)
			b.ReportMetric(float64(took), "LIBSVM-ns")
			b.ReportMetric(agreement(machine, test, predicted), "same-class")
		})
	}
}

func classes(examples []validate.Example) (related []bool) {
	for _, x := range examples {
		related = append(related, x.Related())
	}
	return related
}
