package main

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/metric"
)

type similarFlags struct {
	list      listFlags
	metric    string
	k         int
	all, pair bool
	options   wordkin.SimilarityOptions
}

const everyMetric = "all"

func newSimilarCommand(a *app) *cobra.Command {
	var f similarFlags
	cmd := &cobra.Command{
		Use:   "similar [--words FILE | -l LEXICON] (WORD... | --pair A B | --all)",
		Short: "List the words nearest in form",
		Long: `List the words nearest in form, best first. A word need not be in the list.
A pipe gets rows of word, neighbour and score.

Metrics:
  combined     a learned ranking: the word's family, then its series
  lcpref       length of the longest common prefix
  lcsuff       length of the longest common suffix
  levenshtein  Levenshtein ratio, with substitutions costing 2
  proxinette   shared substrings, the rare ones counting most
  dpw          a maximum-entropy model with one class per word
  phacts       cosine of activations on a self-organising map
  all          all of them side by side, with the metric as a fourth column

dpw and phacts first train on the whole list, which takes seconds to minutes.
Under --metric all they train on 500 entries around the word, and answer at once.`,
		Example: `  wordkin similar comparable
  wordkin similar --metric all comparable
  wordkin similar --metric all --pair corn corner
  wordkin similar --words words.txt --metric proxinette -k 100 --all > neighbours.tsv`,
		RunE: func(cmd *cobra.Command, words []string) error {
			if err := f.check(cmd, words); err != nil {
				return err
			}
			f.options.Seed = a.seed
			return f.list.use(a, f.options, func(s *wordkin.Similarity) error {
				return f.run(cmd.Context(), s, words, a.rowFormat(), cmd.OutOrStdout())
			})
		},
	}
	f.list.add(a, cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.metric, "metric", "m", string(wordkin.Combined), "see above")
	flags.IntVarP(&f.k, "top", "k", 20, "most neighbours for a word; 0 for no limit")
	flags.BoolVar(&f.all, "all", false, "list the neighbours of every entry")
	flags.BoolVar(&f.pair, "pair", false, "score the second word against the first")
	flags.Float64Var(&f.options.Threshold, "threshold", 0, "lowest score (default: 2 for lcpref and lcsuff, 0.53 for levenshtein, else none)")
	flags.BoolVar(&f.options.IgnoreCase, "ignore-case", false, "compare in small letters, as combined always does")
	flags.BoolVar(&f.options.ByFrequency, "by-frequency", false, "train phacts on each word as often as it occurs")
	cmd.MarkFlagsMutuallyExclusive("all", "pair")
	_ = cmd.RegisterFlagCompletionFunc("metric",
		cobra.FixedCompletions(append(metric.Spelled(), everyMetric), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *similarFlags) check(cmd *cobra.Command, words []string) error {
	f.metric = strings.ToLower(f.metric)
	switch thresholdGiven := cmd.Flags().Changed("threshold"); {
	case f.all == (len(words) > 0):
		return errors.New("give either some words or --all")
	case f.pair && len(words) != 2:
		return errors.New("--pair takes two words")
	case f.k < 0 || !(f.options.Threshold >= 0):
		return errors.New("-k and --threshold cannot be negative")
	case f.metric == everyMetric && (f.all || thresholdGiven):
		return errors.New("--all and --threshold take one metric at a time")
	case thresholdGiven && f.options.Threshold == 0:
		f.options.Threshold = math.SmallestNonzeroFloat32 // to the library, 0 means the paper's default threshold
	}
	if f.k == 0 {
		f.k = math.MaxInt32
	}
	if f.metric == everyMetric {
		return nil
	}
	_, err := metric.Parse(f.metric)
	return err
}

func (f *similarFlags) run(ctx context.Context, s *wordkin.Similarity, words []string, format string, w io.Writer) error {
	out := newNeighbourPrinter(w, format, f.metric == everyMetric, f.pair)
	if f.all {
		if err := s.All(ctx, wordkin.Metric(f.metric), f.k, out.print); err != nil {
			return err
		}
		return out.close()
	}
	for i := range words {
		found, err := f.ask(ctx, s, words[i:])
		if err != nil {
			return err
		}
		for _, n := range found {
			if err := out.print(n); err != nil {
				return err
			}
		}
		if f.pair {
			break
		}
	}
	return out.close()
}

// ask answers for the first word, or the first two with --pair.
func (f *similarFlags) ask(ctx context.Context, s *wordkin.Similarity, words []string) (found []wordkin.Neighbourhood, err error) {
	found = make([]wordkin.Neighbourhood, 1)
	switch {
	case f.metric == everyMetric && f.pair:
		return s.Compare(ctx, words[0], words[1])
	case f.metric == everyMetric:
		return s.SideBySide(ctx, words[0], f.k)
	case f.pair:
		found[0], err = s.Pair(ctx, wordkin.Metric(f.metric), words[0], words[1])
	default:
		found[0], err = s.Nearest(ctx, wordkin.Metric(f.metric), words[0], f.k)
	}
	return found, err
}

// listFlags choose the words to search: a word list or a lexicon.
type listFlags struct{ words, lexicon string }

func (f *listFlags) add(a *app, cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.words, "words", "", "word list to search")
	a.columnsFlag(cmd, input.WordList)
	lexiconFlag(cmd, &f.lexicon)
	cmd.MarkFlagsMutuallyExclusive("words", "lexicon")
	cmd.MarkFlagsMutuallyExclusive("words", "lang")
}

func (f *listFlags) use(a *app, options wordkin.SimilarityOptions, search func(*wordkin.Similarity) error) error {
	if f.words != "" {
		s, err := wordkin.ReadSimilarityColumns(f.words, a.encoding, a.onlyColumns(), options)
		if err != nil {
			return err
		}
		a.noteOmitted(s.Omitted())
		return search(s)
	}
	lexicon, err := openLexicon(f.lexicon)
	if err != nil {
		return err
	}
	return search(lexicon.Similarity(options))
}
