package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

type evaluateSimilarityFlags struct {
	subset, plot        string
	metrics, neighbours []string
	k, sample           int
	options             metric.Options
}

func newEvaluateSimilarityCommand(a *app) *cobra.Command {
	var f evaluateSimilarityFlags
	cmd := &cobra.Command{
		Use:   "similarity STRUCTURES",
		Short: "Judge similarity metrics against morphological structures (Hathout's Tables 1 to 8)",
		Long: `Judge similarity metrics against morphological structures, and print Tables 1 to 8
of Hathout (2014): sizes; precision, recall and F-score for family, series, NP
and SMS; inversions; and precision at rank N against PSS.

STRUCTURES is as for "wordkin reference". Counts are pooled over the entries
whose reference set is not empty. lcpref, lcsuff and levenshtein list all the
neighbours above the paper's thresholds; the other metrics list their best k.`,
		Example: `  wordkin evaluate similarity structures.tsv --plot precision.svg
  wordkin evaluate similarity eml.cd --subset small -k 300 --format latex
  wordkin evaluate similarity structures.tsv --neighbours mine.tsv --metric proxinette`,
		Annotations: map[string]string{moreFormats: "markdown latex"},
		Args:        cobra.ExactArgs(1),
		RunE:        func(cmd *cobra.Command, args []string) error { return f.run(a, cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringSliceVarP(&f.metrics, "metric", "m", nil, "metrics to judge, with commas (default: all, or none with --neighbours)")
	flags.StringArrayVar(&f.neighbours, "neighbours", nil, "judge a file of word and neighbour, each word's best first; may be repeated")
	flags.IntVarP(&f.k, "top", "k", 500, "neighbours for a word; the paper takes 300 for its small lexicon")
	flags.IntVar(&f.sample, "sample", 0, "judge this many entries, drawn at random (default: all)")
	flags.StringVar(&f.plot, "plot", "", "draw Table 8 into this SVG file")
	flags.BoolVar(&f.options.ByFrequency, "by-frequency", false, "train phacts on each word as often as it occurs")
	addSubsetFlag(cmd, &f.subset)
	return cmd
}

func (f *evaluateSimilarityFlags) run(a *app, cmd *cobra.Command, structures string) error {
	if f.k < 1 || f.sample < 0 {
		return errors.New("-k and --sample must be positive")
	}
	if f.plot != "" {
		if err := checkReplacement(f.plot, exported, append(slices.Clone(f.neighbours), structures)...); err != nil {
			return err
		}
	}
	gold, untagged, err := study.ReadReference(a.file(structures), strings.ToLower(f.subset))
	if err != nil {
		return err
	}
	noteUntagged(cmd, structures, untagged)
	vocabulary := gold.Vocabulary
	measures, err := f.measures(a, cmd, vocabulary)
	if err != nil {
		return err
	}
	results, err := study.EvaluateSimilarity(cmd.Context(), gold, study.Sample(vocabulary.Len(), f.sample, a.seed), measures)
	if err != nil {
		return err
	}
	if err := study.WriteTables(cmd.OutOrStdout(), a.format, results.Tables()...); err != nil || f.plot == "" {
		return err
	}
	return savePlot(cmd.Context(), f.plot, results.Plot())
}

// measures returns the metrics and the files of neighbours that are to be judged. Training a metric is slow, so it
// checks all the names and reads all the files first.
func (f *evaluateSimilarityFlags) measures(a *app, cmd *cobra.Command, vocabulary *word.Vocabulary) ([]study.Measure, error) {
	if slices.Contains(f.metrics, everyMetric) || f.metrics == nil && f.neighbours == nil {
		f.metrics = metric.Spelled()
	}
	names := make([]metric.Name, len(f.metrics))
	for i, typed := range f.metrics {
		var err error
		if names[i], err = metric.Parse(typed); err != nil {
			return nil, err
		}
	}
	var files []study.Measure
	for _, path := range f.neighbours {
		measure, skipped, err := study.ReadMeasure(a.file(path), vocabulary)
		if err != nil {
			return nil, err
		}
		if skipped > 0 {
			cmd.PrintErrf("wordkin: skipped %d rows of %s with a word that has no structure\n", skipped, path)
		}
		files = append(files, measure)
	}
	f.options.Seed = a.seed
	metrics, err := study.Metrics(cmd.Context(), build.BareMetrics(vocabulary, f.options), names, f.k)
	return append(metrics, files...), err
}
