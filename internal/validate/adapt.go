package validate

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/learn"
)

// These settings are for training on a user's labels. That adjusts the model's weights, and also learns an effect (an
// adjustment to the log odds) for each affix, rule, word and link that the labelled pairs involve.
var (
	userPenalty = penalty{
		weights: 150, effects: [keyKinds]float64{prefixKey: 8, suffixKey: 8, patternKey: 8, ruleKey: 8, baseKey: 4, derivedKey: 4, linkKey: 1},
	}
	userTrees = learn.BoostOptions{Trees: 30, Depth: 2, Rate: 0.1}
)

// Adapt trains a boosted model further on some examples, and returns the result as a new model. With few examples it
// stays close to start.
//
// It drops the experts that need evidence which this lexicon lacks, since the examples cannot teach them. Only the
// classifier of relatedness is trained. Those of transparency and of drift stay as they were.
func Adapt(ctx context.Context, start *Model, e *Evidence, examples []Example, seed uint64) (*Model, error) {
	c, err := measureSet(ctx, Dataset{Evidence: e, Examples: slices.DeleteFunc(slices.Clone(examples), Example.same), Weight: 1})
	if err != nil {
		return nil, err
	}
	m := start.parts.Boosted.forLanguage(e.language(start.parts.Boosted.Languages))
	m.Experts = slices.DeleteFunc(m.Experts, func(x expert) bool { return !x.metBy(c.offers) })
	linked, unlinked := instancesOf(task(isRelated).targets(c.linked)), task(isRelated).targets(c.unlinked)
	for _, x := range m.Experts {
		j := x.Related
		if j.General, err = j.refit(ctx, j.General, linked, userPenalty); err != nil {
			return nil, err
		}
		if err := j.boostUnlinked(ctx, unlinked, x.allows, seeded(userTrees, seed)); err != nil {
			return nil, err
		}
	}
	return &Model{modelParts{Boosted: m}}, nil
}

// forLanguage returns a copy of m that uses one language's weights for every lexicon.
func (m *boostedModel) forLanguage(language string) *boostedModel {
	one := new(boostedModel)
	for _, x := range m.Experts {
		one.Experts = append(one.Experts,
			expert{x.Needs, x.Related.forLanguage(language), x.Graded.forLanguage(language), x.Drifted.forLanguage(language)})
	}
	return one
}

func (j *classifier) forLanguage(language string) *classifier {
	if j == nil {
		return nil
	}
	one := *j
	one.General, one.Languages = j.weightsFor(language), nil
	return &one
}
