package build

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// Revise repeats the pipeline's last steps on a finished lexicon. It judges the links again by the model in the file at
// that path, unless the path is "". It then adds the labels to the lexicon's own, and applies the corrections as
// Correct does.
func Revise(
	ctx context.Context, l *lexicon.Lexicon, model string, labels []word.Label, corrections family.Corrections,
) (*lexicon.Lexicon, Settled, error) {
	earlier, keysErr := keysBefore(l, corrections, labels)
	c, err := newCorrector(l)
	if err := cmp.Or(keysErr, err); err != nil {
		return nil, Settled{}, err
	}
	plain := c.lexicon(*l)
	if model != "" {
		earlier = earlierKeys{} // another model may change any key
		if err := reweigh(ctx, plain, model); err != nil {
			return nil, Settled{}, err
		}
	}
	settled := settle(plain, labels)
	revised, err := correct(ctx, plain, corrections, nil, earlier)
	return revised, settled, err
}

// reweigh judges the links by another model, and clusters the families again. Some links' probabilities also rest on
// WordNet, whose evidence the lexicon does not keep. We preserve its effect by moving their log odds only by the
// difference between the new model's and the old one's.
func reweigh(ctx context.Context, l *lexicon.Lexicon, path string) error {
	model, err := readModel(input.File{Path: path})
	if err != nil {
		return err
	}
	before, err := validate.ScorerOf(ctx, l)
	if err != nil {
		return err
	}
	l.Model = sync.OnceValues(model.Marshal)
	if slices.ContainsFunc(l.Graph.Links, func(link graph.Link) bool { return link.Source == graph.FromImport }) {
		return nil // an imported lexicon is taken at its word
	}
	after, links := model.Scorer(before.Evidence), slices.Clone(l.Graph.Links)
	for i, link := range links {
		if link.DictionaryShift != 0 && link.Source != graph.FromGrade {
			pair := validate.Pair{A: after.Term(link.Base), B: after.Term(link.Derived), Path: []graph.Step{{Link: int32(i)}}}
			odds := oddsOf(float64(link.Probability)) * oddsOf(after.Unaided(pair)) / oddsOf(before.Unaided(pair))
			links[i].Probability = float32(odds / (1 + odds))
			// The shift must not become 0, which would mean that the dictionary says nothing of the link.
			if shift := float32(math.Log(float64(links[i].Probability) / max(after.Unaided(pair), 1e-4))); shift != 0 {
				links[i].DictionaryShift = shift
			}
		}
	}
	rated, err := after.Given(l.Graph.Rated(links)).Rate(ctx)
	if err != nil {
		return err
	}
	l.Graph, err = family.Weigh(ctx, l.Vocabulary, rated, after.Given(rated).Along)
	return err
}

func oddsOf(p float64) float64 {
	p = min(max(p, 1e-6), 1-1e-6)
	return p / (1 - p)
}
