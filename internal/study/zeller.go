package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// This file repeats the evaluation of Zeller, Padó and Šnajder, "Towards
// Semantic Validation of a Derivational Lexicon" (2014), on any lexicon and
// labels. Its tables have the paper's numbers.

// A Method is a way to train a classifier, and has a row in Table 5.
type Method struct {
	Key, Title string
	learn      learner
}

type learner func(ctx context.Context, e *validate.Evidence, examples []validate.Example, seed uint64) (*validate.Model, error)

func afresh(method validate.Method, features ...string) learner {
	return func(ctx context.Context, e *validate.Evidence, examples []validate.Example, seed uint64) (*validate.Model, error) {
		return validate.Fit(ctx, e, examples, validate.Options{Method: method, Features: features, Seed: seed})
	}
}

func paperWith(features ...string) learner { return afresh(validate.Paper, features...) }

func builtIn(context.Context, *validate.Evidence, []validate.Example, uint64) (*validate.Model, error) {
	return validate.Default(), nil
}

func adapted(ctx context.Context, e *validate.Evidence, examples []validate.Example, seed uint64) (*validate.Model, error) {
	return validate.Adapt(ctx, validate.Default(), e, examples, seed)
}

// Methods lists the paper's ten classifiers in its order. Then comes wordkin's own method in three forms: trained on
// the labels alone, the default model as it is, and the default model adapted to the labels, as "wordkin train" does.
var Methods = []Method{
	{"cosine", "Only cosine similarity", paperWith(validate.CosineSimilarity)},
	{"rank", "Only similarity rank", paperWith(validate.SimilarityRank)},
	{"rule", "Only rule identity", paperWith(validate.RuleIdentity)},
	{"hybrid", "Hybrid group", paperWith(validate.Hybrid)},
	{"distributional", "Distributional group", paperWith(validate.Distributional)},
	{"structural", "Structural group", paperWith(validate.Structural)},
	{"hybrid+distributional", "Hybrid + distributional", paperWith(validate.Hybrid, validate.Distributional)},
	{"hybrid+structural", "Hybrid + structural", paperWith(validate.Hybrid, validate.Structural)},
	{"distributional+structural", "Distributional + structural", paperWith(validate.Distributional, validate.Structural)},
	{"paper", "All features", paperWith()},
	{"boosted", "wordkin, these labels alone", afresh(validate.Boosted)},
	{"default", "wordkin, built-in model", builtIn},
	{"trained", "wordkin, built-in + labels", adapted},
}

// SelectMethods returns the methods with the given keys, or all if none is given.
func SelectMethods(keys []string) ([]Method, error) {
	var known []string
	for _, m := range Methods {
		known = append(known, m.Key)
	}
	for _, key := range keys {
		if !slices.Contains(known, key) {
			return nil, fmt.Errorf("unknown method %q: want some of %s", key, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(Methods), func(m Method) bool { return len(keys) > 0 && !slices.Contains(keys, m.Key) }), nil
}

// A Validation is a sample of labelled pairs, split for training and testing.
type Validation struct {
	Examples []validate.Example
	Rounds   []validate.Fold

	evidence *validate.Evidence
	seed     uint64
	// outside counts the pairs that the lexicon does not put in one family.
	outside int
}

// NewValidation takes the labelled pairs that the lexicon puts in one family, which the paper calls the extended
// sample. It splits them into so many folds, or 70:30 if folds is 0. No lemma is ever in both the training and the test
// pairs of a round.
func NewValidation(e *validate.Evidence, labels []word.Label, folds int, seed uint64) *Validation {
	s := &Validation{evidence: e, seed: seed, Examples: distinct(e, labels)}
	s.outside = len(s.Examples)
	s.Examples = slices.DeleteFunc(s.Examples, func(x validate.Example) bool { return x.Path == nil })
	s.outside -= len(s.Examples)
	if folds > 0 {
		s.Rounds = validate.Folds(s.Examples, folds, seed)
		return s
	}
	// To split 70:30, we test on three of ten folds. Folds hands out the largest groups of pairs first, so the early folds
	// differ from the late ones. We therefore take an early, a middle and a late one.
	tenths := validate.Folds(s.Examples, 10, seed)
	split := tenths[1]
	for _, tenth := range []validate.Fold{tenths[4], tenths[7]} {
		split.Test = append(split.Test, tenth.Test...)
		split.Train = slices.DeleteFunc(split.Train, func(i int) bool {
			_, kept := slices.BinarySearch(tenth.Train, i)
			return !kept
		})
	}
	s.Rounds = []validate.Fold{split}
	return s
}

// distinct keeps a pair's last label, as training does.
func distinct(e *validate.Evidence, labels []word.Label) (examples []validate.Example) {
	at := map[[2]validate.Term]int{}
	for _, x := range e.Examples(labels) {
		if i, again := at[[2]validate.Term{x.A, x.B}]; again {
			examples[i] = x
			continue
		}
		at[[2]validate.Term{x.A, x.B}], at[[2]validate.Term{x.B, x.A}] = len(examples), len(examples)
		examples = append(examples, x)
	}
	return examples
}

// Trainable returns an error if some round has too few pairs, or too few of one class, for Table 5.
func (s *Validation) Trainable() error {
	for _, round := range s.Rounds {
		related := 0
		for _, i := range round.Train {
			if s.Examples[i].Related() {
				related++
			}
		}
		if len(round.Train) < validate.MinLabels || related == 0 || related == len(round.Train) || len(round.Test) == 0 {
			return fmt.Errorf("a round has %d pairs to train on (%d of class R) and %d to test; "+
				"it needs at least %d to train on, some R and some not, and one to test",
				len(round.Train), related, len(round.Test), validate.MinLabels)
		}
	}
	return nil
}

// ValidationResults holds each method's probabilities for the pairs that were tested.
type ValidationResults struct {
	study   *Validation
	classes []word.Class
	truth   []bool
	rows    []row
}

type row struct {
	Method
	probabilities []float64
}

// Run trains and tests each method in each round. It scores pairs by the model alone, because a dictionary's evidence
// and the user's corrections are labels too, and would give answers away.
func (s *Validation) Run(ctx context.Context, methods []Method) (*ValidationResults, error) {
	task := progress.Start(ctx, "training classifiers", int64(len(methods)*len(s.Rounds)))
	defer task.Finish()
	quiet := progress.WithListener(ctx, func(progress.Update) {})
	results := &ValidationResults{study: s}
	for _, round := range s.Rounds {
		for _, x := range learn.Pick(s.Examples, round.Test) {
			results.classes, results.truth = append(results.classes, x.Class), append(results.truth, x.Related())
		}
	}
	for _, method := range methods {
		r := row{Method: method}
		for _, round := range s.Rounds {
			model, err := method.learn(quiet, s.evidence, learn.Pick(s.Examples, round.Train), s.seed)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", method.Title, err)
			}
			scorer := model.Scorer(s.evidence)
			for _, i := range round.Test {
				r.probabilities = append(r.probabilities, scorer.Unaided(s.Examples[i].Pair))
			}
			task.Add(1)
		}
		results.rows = append(results.rows, r)
	}
	return results, nil
}
