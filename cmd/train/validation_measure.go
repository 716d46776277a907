package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

const folds = 5

// A testSet is $DATA/*/pairs-labelled.tsv, which no dataset holds.
type testSet struct {
	name     string
	evidence *validate.Evidence
	examples []validate.Example
	folds    []validate.Fold
}

func (s *validationData) dataset(name string) validate.Dataset {
	return s.datasets[slices.Index(s.names, name)]
}

func (s *validationData) testSets(names ...string) ([]testSet, error) {
	testSets := make([]testSet, len(names))
	for i, name := range names {
		x := &testSets[i]
		x.name, x.evidence = name, s.dataset(name).Evidence
		labels, err := input.Labels(input.File{Path: filepath.Join(*data, name[:2], "pairs-labelled.tsv")})
		if err != nil {
			return nil, err
		}
		x.examples = x.evidence.Examples(labels)
		x.folds = validate.Folds(x.examples, folds, seed)
	}
	return testSets, nil
}

// without returns the datasets less every pair that shares a lemma with a tested one.
func (s *validationData) without(tested []validate.Example) []validate.Dataset {
	lemmas := map[string]bool{}
	for _, x := range tested {
		lemmas[word.Fold(x.A.Lemma)], lemmas[word.Fold(x.B.Lemma)] = true, true
	}
	datasets := slices.Clone(s.datasets)
	for i := range datasets {
		datasets[i].Examples = slices.DeleteFunc(slices.Clone(datasets[i].Examples), func(x validate.Example) bool {
			return lemmas[word.Fold(x.A.Lemma)] || lemmas[word.Fold(x.B.Lemma)]
		})
	}
	return datasets
}

// fitClasses fits a model for just one kind of input, given by needs. It leaves out the model of grades, to save time.
func fitClasses(ctx context.Context, datasets []validate.Dataset, needs validate.Needs, features []string) (*validate.Model, error) {
	for _, dataset := range datasets {
		for i := range dataset.Examples {
			dataset.Examples[i].Grade = 0
		}
	}
	return validate.FitGeneral(ctx, datasets, []validate.Needs{needs}, validate.Options{Features: features, Seed: seed})
}

// predictions are a model's answers beside the truth.
type predictions struct {
	probabilities []float64
	truth         []bool
}

func (m *predictions) add(model *validate.Model, e *validate.Evidence, examples []validate.Example) *predictions {
	scorer := model.Scorer(e)
	for _, x := range examples {
		m.probabilities, m.truth = append(m.probabilities, scorer.Unaided(x.Pair)), append(m.truth, x.Related())
	}
	return m
}

func (m *predictions) String() string {
	allRelated := slices.Repeat([]float64{1}, len(m.truth))
	gain := learn.Confuse(m.probabilities, m.truth).Scores().F1 - learn.Confuse(allRelated, m.truth).Scores().F1
	_, calibration := learn.Calibration(m.probabilities, m.truth)
	return fmt.Sprintf("%d pairs\tF1 gain %.3f\tAUC %.3f\tcalibration error %.3f",
		len(m.truth), gain, learn.AUC(m.probabilities, m.truth), calibration)
}

// measureHeldOut cross-validates the default model, and the model that `train`
// makes of it, with no lemma of a test fold in anything that either learns from.
func measureHeldOut(ctx context.Context, s *validationData) error {
	testSets, err := s.testSets("de-derivbase", "de-vectors", "de-small",
		"de-small-vectors", "en-affix", "en-vectors", "en-small", "en-small-vectors")
	if err != nil {
		return err
	}
	unaided, prefixed, trained := make([]predictions, len(testSets)), make([]predictions, len(testSets)), make([]predictions, len(testSets))
	for fold := range folds {
		var tested []validate.Example
		for _, x := range testSets {
			tested = append(tested, learn.Pick(x.examples, x.folds[fold].Test)...)
		}
		model, err := fitClasses(ctx, s.without(tested), validate.AllNeeds[0], nil)
		if err != nil {
			return err
		}
		for i, x := range testSets {
			adapted, err := validate.Adapt(ctx, model, x.evidence, learn.Pick(x.examples, x.folds[fold].Train), seed)
			if err != nil {
				return err
			}
			test := learn.Pick(x.examples, x.folds[fold].Test)
			unaided[i].add(model, x.evidence, test)
			prefixed[i].add(model, x.evidence, slices.DeleteFunc(slices.Clone(test), func(x validate.Example) bool { return !isPrefixVerb(x.Pair) }))
			trained[i].add(adapted, x.evidence, test)
		}
	}
	for i, x := range testSets {
		fmt.Printf("%s\tdefault\t%v\n%[1]s\ttrained\t%[3]v\n%[1]s\tprefix verbs\t%[4]v\n", x.name, &unaided[i], &trained[i], &prefixed[i])
	}
	return nil
}

// isPrefixVerb reports whether the longer word of a pair is a verb that starts otherwise than the shorter.
func isPrefixVerb(p validate.Pair) bool {
	if len(p.A.Lemma) > len(p.B.Lemma) {
		p.A, p.B = p.B, p.A
	}
	return p.B.POS == word.Verb && word.SharedLength([]rune(word.Loose(p.A.Lemma)), []rune(word.Loose(p.B.Lemma))) < 2
}

// measureLanguages tests each language on a model that has seen none of it.
func measureLanguages(ctx context.Context, s *validationData) error {
	for _, left := range [][]string{{"de"}, {"en"}, {"cs", "es", "fi", "fr"}} {
		datasets := s.without(nil)
		for i, name := range s.names {
			if slices.Contains(left, name[:2]) {
				datasets[i].Examples, datasets[i].Language = nil, ""
			}
		}
		hasCorpus := len(left) == 1
		model, err := fitClasses(ctx, datasets, validate.Needs{Vectors: hasCorpus, Frequencies: hasCorpus}, nil)
		if err != nil {
			return err
		}
		for i, name := range s.names {
			if slices.Contains(left, name[:2]) {
				linked := slices.DeleteFunc(slices.Clone(s.datasets[i].Examples), func(x validate.Example) bool { return x.Path == nil })
				fmt.Printf("%s\t%v\n", name, new(predictions).add(model, s.datasets[i].Evidence, linked))
			}
		}
	}
	return nil
}

// measureAblation leaves out one kind of evidence at a time. To be quick it
// trains once for all folds, so it has fewer labels than measureHeldOut.
func measureAblation(ctx context.Context, s *validationData) error {
	testSets, err := s.testSets("de-derivbase", "en-affix")
	if err != nil {
		return err
	}
	datasets := s.without(slices.Concat(testSets[0].examples, testSets[1].examples))
	try := func(name string, needs validate.Needs, features []string) error {
		model, err := fitClasses(ctx, datasets, needs, features)
		if err != nil {
			return err
		}
		for _, x := range testSets {
			fmt.Printf("%s\t%s\t%v\n", x.name, name, new(predictions).add(model, x.evidence, x.examples))
		}
		return nil
	}
	for _, needs := range validate.AllNeeds {
		if err := try(fmt.Sprintf("%+v", needs), needs, nil); err != nil {
			return err
		}
	}
	for i, topic := range validate.Topics {
		if err := try("without "+topic, validate.AllNeeds[0], slices.Delete(slices.Clone(validate.Topics), i, i+1)); err != nil {
			return err
		}
	}
	return nil
}

// measureGraded compares grades with people's ratings, under a model that has
// seen none of the rated lemmas.
func measureGraded(ctx context.Context, s *validationData) error {
	pairs, err := input.Pairs(input.File{Path: filepath.Join(*data, "en", "pairs-rated.tsv")})
	if err != nil {
		return err
	}
	var rated []validate.Example
	var ratings []float64
	for _, p := range pairs {
		rated = append(rated, validate.Example{Pair: validate.Pair{A: validate.Term{Entry: p.A}, B: validate.Term{Entry: p.B}}})
		ratings = append(ratings, p.Value)
	}
	model, err := validate.FitGeneral(ctx, s.without(rated), validate.AllNeeds[:1], validate.Options{Seed: seed})
	if err != nil {
		return err
	}
	for _, name := range []string{"en-affix", "en-rules", "en-text"} {
		scorer := model.Scorer(s.dataset(name).Evidence)
		var grades []float64
		linked := 0
		for _, p := range pairs {
			pair := scorer.Find(p.A, p.B)
			if grades = append(grades, scorer.Transparency(pair)); pair.Path != nil {
				linked++
			}
		}
		fmt.Printf("%s\t%d of %d pairs linked\tSpearman %.3f\n", name, linked, len(pairs), learn.Spearman(grades, ratings))
	}
	return nil
}
