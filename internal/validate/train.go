package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// MinLabels is the fewest labelled pairs that training accepts.
const MinLabels = 20

// Options say how a model is fitted.
type Options struct {
	Method Method
	// Features keeps only the features, kinds or groups named. nil keeps all. Only Fit heeds it, since Train adapts a finished model.
	Features []string
	Seed     uint64
}

var errNoFeatures = errors.New("none of the features asked for belongs to this method")

// Fit learns a model from the examples alone. Unlike Train it takes nothing from the default model, so its score on
// held-out pairs is fair even if the default model was fitted to those pairs.
func Fit(ctx context.Context, e *Evidence, examples []Example, options Options) (*Model, error) {
	var parts modelParts
	var err error
	switch options.Method {
	case Paper:
		parts.Paper, err = fitPaper(ctx, e, examples, options)
	case Boosted, "":
		parts.Boosted, err = fitBoosted(ctx, e, examples, options)
	default:
		err = fmt.Errorf("unknown validation method %q; the methods are %s and %s", options.Method, Boosted, Paper)
	}
	if err != nil {
		return nil, err
	}
	return &Model{parts}, nil
}

// A Report says what Train learned from and how well.
type Report struct {
	Labels  int `json:"labels"`
	Related int `json:"related"`
	// Unknown counts the labels that name a word that the lexicon lacks, and
	// Unlinked those of known words that no path joins.
	Unknown  int `json:"unknown"`
	Unlinked int `json:"unlinked"`
	// These have an item for each pair that cross-validation tested. Truth says whether it is of class R. HeldOut is its
	// probability by a model that was trained without it, and Before is that by the default model.
	Truth   []bool    `json:"-"`
	HeldOut []float64 `json:"-"`
	Before  []float64 `json:"-"`
}

// heldOutFolds is the number of folds in the cross-validation that a Report gives.
const heldOutFolds = 5

// Train fits a model to a user's labels, and reports how well it does in cross-validation. If a pair is labelled twice,
// its last label counts. The boosted method starts from the default model and stays near it, so that even a few labels
// do no harm.
func Train(ctx context.Context, e *Evidence, labels []word.Label, options Options) (*Model, Report, error) {
	examples := lastOfEach(e.Examples(labels))
	report := Report{Labels: len(examples)}
	for _, x := range examples {
		switch {
		case !x.Known():
			report.Unknown++
		case x.Path == nil && !x.same():
			report.Unlinked++
		}
		if x.Related() {
			report.Related++
		}
	}
	// Pairs with an unknown word are left out. They mostly come from labels that were made for another lexicon.
	examples = slices.DeleteFunc(examples, func(x Example) bool { return !x.Known() || x.same() })
	if len(examples) < MinLabels {
		return nil, report, fmt.Errorf(
			"training needs at least %d labelled pairs of words that the lexicon has, and there are %d (and %d with a word that it lacks)",
			MinLabels, len(examples), report.Unknown)
	}
	if err := checkClasses(examples, "labelled pairs"); err != nil {
		return nil, report, err
	}
	task := progress.Start(ctx, "training", heldOutFolds+1)
	defer task.Finish()
	fit := func(examples []Example) (*Model, error) {
		defer task.Add(1)
		if cmp.Or(options.Method, Boosted) == Boosted {
			return Adapt(ctx, Default(), e, examples, options.Seed)
		}
		return Fit(ctx, e, examples, options)
	}
	m, err := fit(examples)
	if err != nil {
		return nil, report, err
	}
	return m, report, report.crossValidate(e, examples, options.Seed, fit)
}

func (r *Report) crossValidate(e *Evidence, examples []Example, seed uint64, fit func([]Example) (*Model, error)) error {
	before := Default().Scorer(e)
	for _, fold := range Folds(examples, heldOutFolds, seed) {
		m, err := fit(learn.Pick(examples, fold.Train))
		if errors.Is(err, errOneClass) {
			continue
		} else if err != nil {
			return err
		}
		after := m.Scorer(e)
		for _, x := range learn.Pick(examples, fold.Test) {
			r.Truth = append(r.Truth, x.Related())
			r.HeldOut, r.Before = append(r.HeldOut, after.Unaided(x.Pair)), append(r.Before, before.Unaided(x.Pair))
		}
	}
	return nil
}

// lastOfEach keeps the last example of each pair, whichever way round it is.
func lastOfEach(examples []Example) []Example {
	seen := map[[2]Term]bool{}
	var kept []Example
	for _, x := range slices.Backward(examples) {
		if !seen[[2]Term{x.A, x.B}] {
			seen[[2]Term{x.A, x.B}], seen[[2]Term{x.B, x.A}] = true, true
			kept = append(kept, x)
		}
	}
	slices.Reverse(kept)
	return kept
}

var errOneClass = errors.New("training needs some that are R and some that are not")

func checkClasses(examples []Example, what string) error {
	related := 0
	for _, x := range examples {
		if x.Related() {
			related++
		}
	}
	if related == 0 || related == len(examples) {
		return fmt.Errorf("%d of the %d %s are R; %w", related, len(examples), what, errOneClass)
	}
	return nil
}
