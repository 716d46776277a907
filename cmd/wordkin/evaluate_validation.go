package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

type validationFlags struct {
	*app
	lexicon, rated, plot string
	rSamples, methods    []string
	folds                int
}

func newEvaluateValidationCommand(a *app) *cobra.Command {
	f := validationFlags{app: a}
	cmd := &cobra.Command{
		Use:   "validation [LABELS...]",
		Short: "Measure a lexicon and its validation on labelled pairs, as Zeller et al. did",
		Long: `Print Tables 1, 2, 5 and 6 of Zeller, Padó and Šnajder (2014) for your lexicon.

LABELS are labelled pairs drawn from its families (the P sample; see wordkin
sample). They give its precision, and --r-sample gives its recall. The pairs of
both that share a family then train and test the paper's ten classifiers and
wordkin's own, with no lemma in both the training and the test set.

Methods:

` + methodList(),
		Example: `  wordkin evaluate validation -l de.wk p.xlsx --r-sample r.xlsx --plot curves.svg
  wordkin evaluate validation -l de.wk p.xlsx --folds 5 --method paper,trained
  wordkin evaluate validation --rated ratings.tsv`,
		Annotations: map[string]string{moreFormats: "markdown latex"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(args); err != nil {
				return err
			}
			tables, err := f.evaluate(cmd.Context(), args, cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return study.WriteTables(cmd.OutOrStdout(), a.format, tables...)
		},
	}
	lexiconFlag(cmd, &f.lexicon)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.rSamples, "r-sample", nil, "`file` of labelled look-alike pairs, for recall")
	flags.StringVar(&f.rated, "rated", "", "`file` of pairs with ratings, for rank correlation")
	flags.IntVar(&f.folds, "folds", 0, "cross-validate in `N` folds, in place of one 70:30 split")
	flags.StringSliceVar(&f.methods, "method", nil, "train only these `methods`")
	flags.StringVar(&f.plot, "plot", "", "draw precision against recall in this SVG `file`")
	a.columnsFlag(cmd, input.LabelTable, input.PairTable)
	return cmd
}

func methodList() string {
	var rows [][]string
	for _, method := range study.Methods {
		rows = append(rows, []string{"  " + method.Key, method.Title})
	}
	return strings.TrimRight(align(rows), "\n")
}

func (f validationFlags) check(pSamples []string) error {
	const maxFolds = 100
	labelled := len(pSamples)+len(f.rSamples) > 0
	switch {
	case !labelled && (f.rated == "" || f.plot != ""):
		return errors.New("give a file of labelled pairs; wordkin sample draws one to label")
	case f.folds != 0 && (f.folds < 2 || f.folds > maxFolds):
		return fmt.Errorf("--folds %d: want 2 to %d", f.folds, maxFolds)
	case f.plot != "":
		return checkReplacement(f.plot, exported, append(append([]string{f.lexicon, f.rated}, pSamples...), f.rSamples...)...)
	}
	return nil
}

func (f validationFlags) evaluate(ctx context.Context, pSamples []string, messages io.Writer) ([]study.Table, error) {
	methods, methodErr := study.SelectMethods(f.methods)
	p, pErr := f.readLabels(pSamples)
	r, rErr := f.readLabels(f.rSamples)
	rated, ratedErr := f.readRatings()
	if err := errors.Join(methodErr, pErr, rErr, ratedErr); err != nil {
		return nil, err
	}
	opened, err := openInternal(f.lexicon)
	if err != nil {
		return nil, err
	}
	scorer, err := opened.Scorer()
	if err != nil {
		return nil, err
	}
	var tables []study.Table
	if p != nil || r != nil {
		if tables, err = f.study(ctx, opened.Data(), scorer.Evidence, p, r, methods, messages); err != nil {
			return nil, err
		}
	}
	if rated != nil {
		tables = append(tables, study.Ratings(scorer, rated))
	}
	return tables, nil
}

// study makes the tables of Zeller et al. from their two samples of labelled pairs: p, which was drawn from the
// lexicon's families, and r, which was drawn from words that look alike.
func (f validationFlags) study(
	ctx context.Context, data *lexicon.Lexicon, e *validate.Evidence, p, r []word.Label, methods []study.Method, messages io.Writer,
) ([]study.Table, error) {
	validation := study.NewValidation(e, append(p, r...), f.folds, f.seed)
	tables := []study.Table{study.Quality(e, family.SplitterOf(data).Forest(data.Threshold()), p, r), validation.Distribution()}
	if err := validation.Trainable(); err != nil {
		// A sample that is too small for Tables 5 and 6 still gives Tables 1 and 2. It is an error only if the flags ask for more.
		if err = fmt.Errorf("too few labels for Tables 5 and 6: %w", err); f.plot != "" || f.methods != nil || f.folds != 0 {
			return nil, err
		}
		fmt.Fprintln(messages, "wordkin:", err)
		return tables, nil
	}
	results, err := validation.Run(ctx, methods)
	if err != nil {
		return nil, err
	}
	if f.plot != "" {
		err = savePlot(ctx, f.plot, results.Plot())
	}
	return append(tables, results.Tables()...), err
}

func (f validationFlags) readRatings() ([]input.Pair, error) {
	if f.rated == "" {
		return nil, nil
	}
	pairs, err := input.Pairs(f.file(f.rated))
	for _, pair := range pairs {
		if !pair.HasValue {
			return nil, f.file(f.rated).Errorf(pair.Line, "the pair has no rating")
		}
	}
	return pairs, err
}

func (a *app) readLabels(paths []string) (labels []word.Label, err error) {
	for _, path := range paths {
		more, err := input.Labels(a.file(path))
		if err != nil {
			return nil, err
		}
		labels = append(labels, more...)
	}
	return labels, nil
}
