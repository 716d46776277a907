package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/work"
)

type scoredPair struct {
	Lemma1 string `json:"lemma1"`
	Lemma2 string `json:"lemma2"`
	// Value is nil if a line from a pipe did not hold a pair. Such a line still gets a row, so that answers stay in step
	// with requests.
	Value *float64 `json:"value"`
	err   error
}

func newScoreCommand(a *app) *cobra.Command {
	var path string
	var graded bool
	cmd := &cobra.Command{
		Use:   "score [-l X.wk] [PAIRS]",
		Short: "Give the probability that each pair of words is related",
		Long: `Give the probability that each pair is related in form and meaning. PAIRS is a
table with two words a row (default: standard input). The words need not be
linked, nor in the lexicon. Rows come back in order, with the words as typed,
and a pipe gets them as soon as no more input waits.

In a pipe that sends no header, every line gets exactly one row. A line that is no
pair gets the value NA, and unless it is empty, makes the exit status 1 at the end.`,
		Example: "  printf 'govern\\tgovernor\\ncorn\\tcorner\\n' | wordkin score\n  wordkin score -l de.wk --graded pairs.csv",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			measure, column := lexicon.Score, "probability"
			if graded {
				measure, column = lexicon.Transparency, "transparency"
			}
			out := newPrinter(cmd.OutOrStdout(), a.rowFormat(), []string{"lemma1", "lemma2", column}, func(p scoredPair) []string {
				if p.Value == nil {
					return []string{"", "", "NA"}
				}
				return []string{p.Lemma1, p.Lemma2, decimal(*p.Value, 4)}
			})
			var firstFault error
			if err := input.StreamPairs(a.fileOrStdin(args).AsRequests(), func(pairs []input.Pair) error {
				for _, p := range pairs {
					if !errors.Is(p.Fault, input.ErrNoPair) {
						firstFault = cmp.Or(firstFault, p.Fault)
					}
				}
				return printScores(cmd.Context(), out, pairs, measure)
			}); err != nil {
				return err
			}
			return cmp.Or(out.close(), firstFault)
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().BoolVar(&graded, "graded", false, "give the degree of transparency, from 0 to 1, instead")
	a.columnsFlag(cmd, input.PairTable)
	return cmd
}

func printScores(ctx context.Context, out *printer[scoredPair], pairs []input.Pair, measure func(a, b string) (float64, error)) error {
	rows := make([]scoredPair, len(pairs))
	if err := work.For(ctx, len(pairs), func(i int) {
		if p := pairs[i]; p.Fault == nil {
			value, err := measure(p.A.Tagged(), p.B.Tagged())
			rows[i] = scoredPair{p.First, p.Second, &value, err}
		}
	}); err != nil {
		return err
	}
	for _, row := range rows {
		if row.err != nil {
			return fmt.Errorf("cannot score: %w", row.err)
		}
		if err := out.add(row); err != nil {
			return err
		}
	}
	return out.flush()
}
