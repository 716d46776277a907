package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
)

func newAnalogyCommand(a *app) *cobra.Command {
	var list listFlags
	var lepage, clusters bool
	var fewest int
	cmd := &cobra.Command{
		Use:   "analogy (A B C [D] | [--words FILE | -l LEXICON] (A B | --clusters))",
		Short: "Solve, check or find analogies A : B = C : D",
		Long: `Solve, check or find formal analogies A : B = C : D.

  A B C       solve for D
  A B C D     check; exits with 1 if the analogy does not hold
  A B         list every pair C : D of a word list or lexicon that completes it
  --clusters  list the sets of pairs that are all analogous, the largest first

An analogy holds if the four strings can be cut into pieces such that, piece by piece,
either A = B and C = D, or A = C and B = D: govern|, govern|able, accept|, accept|able.
Lepage's conditions compare edit distances and letter counts instead, and the two tests
differ only on odd strings. --clusters always uses Lepage's, and the rest does with --lepage.`,
		Example: `  wordkin analogy govern governable accept
  wordkin analogy govern governable accept acceptable
  wordkin analogy happy happiness
  wordkin analogy --words words.txt --clusters --min-pairs 20`,
		RunE: func(cmd *cobra.Command, words []string) error {
			out, format := cmd.OutOrStdout(), a.rowFormat()
			switch {
			case clusters && len(words) == 0:
				return list.use(a, wordkin.SimilarityOptions{}, func(s *wordkin.Similarity) error {
					return printClusters(cmd.Context(), out, format, s, fewest)
				})
			case clusters || len(words) < 2 || len(words) > 4:
				return errors.New("give two, three or four words, or else --clusters")
			case len(words) == 2:
				return list.use(a, wordkin.SimilarityOptions{}, func(s *wordkin.Similarity) error {
					pairs, err := s.Analogies(words[0], words[1], lepage)
					if err != nil {
						return err
					}
					return printTable(out, format, words, pairs, func(p wordkin.WordPair) []string { return []string{p.First, p.Second} })
				})
			case list != listFlags{}:
				return errors.New("solving and checking take no word list or lexicon")
			case len(words) == 3:
				return solveAnalogy(out, format, words, lepage)
			}
			return checkAnalogy(out, format, words, lepage)
		},
	}
	list.add(a, cmd)
	cmd.Flags().BoolVar(&lepage, "lepage", false, "judge by Lepage's conditions")
	cmd.Flags().BoolVar(&clusters, "clusters", false, "list the analogical clusters")
	cmd.Flags().IntVar(&fewest, "min-pairs", 2, "fewest pairs in a cluster")
	return cmd
}

func solveAnalogy(out io.Writer, format string, w []string, lepage bool) error {
	solutions, err := wordkin.SolveAnalogy(w[0], w[1], w[2])
	if lepage {
		solutions = slices.DeleteFunc(solutions, func(d string) bool {
			verdict, _ := wordkin.CheckAnalogy(w[0], w[1], w[2], d)
			return !verdict.Lepage
		})
	}
	if len(solutions) == 0 {
		return cmp.Or(err, fmt.Errorf("%s : %s = %s : ? has no solution", w[0], w[1], w[2]))
	}
	if format == "json" {
		return printJSON(out, solutions)
	}
	_, err = fmt.Fprintln(out, strings.Join(solutions, "\n"))
	return err
}

func checkAnalogy(out io.Writer, format string, w []string, lepage bool) error {
	verdict, err := wordkin.CheckAnalogy(w[0], w[1], w[2], w[3])
	if err != nil {
		return err
	}
	answers := map[bool]string{true: "yes", false: "no"}
	switch format {
	case "json":
		err = printJSON(out, verdict)
	case "tsv":
		_, err = fmt.Fprintf(out, "factorisation\t%s\nlepage\t%s\n", answers[verdict.Holds], answers[verdict.Lepage])
	default:
		_, err = fmt.Fprintf(out, "%sby factorisation: %s\nby Lepage's conditions: %s\n",
			factorsText(verdict.Factors), answers[verdict.Holds], answers[verdict.Lepage])
	}
	if lepage && !verdict.Lepage || !lepage && !verdict.Holds {
		return fmt.Errorf("%s : %s = %s : %s is not an analogy", w[0], w[1], w[2], w[3])
	}
	return err
}

// factorsText shows why an analogy holds. It prints the four words one above the other, with a column for each factor,
// and ε for a factor that is empty.
func factorsText(factors []wordkin.Factor) string {
	if factors == nil {
		return ""
	}
	rows := [][]string{{"A"}, {"B"}, {"C"}, {"D"}}
	for _, f := range factors {
		for i, text := range []string{f.A, f.B, f.C, f.D} {
			rows[i] = append(rows[i], cmp.Or(text, "ε"))
		}
	}
	return align(rows)
}

// printClusters prints the sets of analogous pairs. TSV has a row for each pair, with its cluster's number. Text has a
// line for each cluster, such as "2 pairs: kind:kindness = sad:sadness".
func printClusters(ctx context.Context, w io.Writer, format string, s *wordkin.Similarity, fewest int) error {
	if format == "json" {
		rows := newPrinter[[]wordkin.WordPair](w, format, nil, nil)
		if err := s.Clusters(ctx, fewest, rows.add); err != nil {
			return err
		}
		return rows.close()
	}
	out, number := bufio.NewWriter(w), 0
	err := s.Clusters(ctx, fewest, func(cluster []wordkin.WordPair) (err error) {
		number++
		rows := make([]string, len(cluster))
		for i, p := range cluster {
			if rows[i] = p.First + ":" + p.Second; format == "tsv" {
				rows[i] = strconv.Itoa(number) + "\t" + p.First + "\t" + p.Second
			}
		}
		if format == "tsv" {
			_, err = fmt.Fprintln(out, strings.Join(rows, "\n"))
		} else {
			_, err = fmt.Fprintf(out, "%d pairs: %s\n", len(cluster), strings.Join(rows, " = "))
		}
		return err
	})
	return cmp.Or(err, out.Flush())
}
