package discover

import (
	"context"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// hopeless is the probability below which a pair is dropped.
const hopeless = 0.03

// findFamilies does the first four steps of the Joint method: it finds the candidate pairs, judges them twice, and
// merges the words into families.
func findFamilies(ctx context.Context, l *list, in Input) (*merging, error) {
	model := in.Model
	if model == nil {
		model = builtIn()
	}
	form, err := findFormEvidence(ctx, l)
	if err != nil {
		return nil, err
	}
	describe, err := model.filterByForm(ctx, form, in)
	if err != nil {
		return nil, err
	}
	if in.Networks != 1 {
		if err := form.classify(ctx, &model.Rivals, describe); err != nil {
			return nil, err
		}
	}
	m := newMerging(newRivalEvidence(form.candidates), in.Links)
	score := model.scorer(m)
	if in.Networks != 0 {
		score = cluster.Unscored
	}
	if len(m.pairs) > 0 {
		if err := learn.CheckFeatures(model.Families.Features, m.describeAny); err != nil {
			return nil, err
		}
	}
	return m, m.run(ctx, score)
}

func (model *Model) scorer(m *merging) cluster.Scorer {
	return func(c *cluster.Candidate, x *learn.Row) float32 {
		m.describe(x, c)
		return model.Families.Probability(x.Values)
	}
}

// A describer appends the features of the ith pair to x.
type describer func(x *learn.Row, i int)

func findFormEvidence(ctx context.Context, l *list) (*formEvidence, error) {
	c, err := findCandidates(ctx, l)
	if err != nil {
		return nil, err
	}
	return newFormEvidence(ctx, c)
}

// filterByForm judges the pairs by form alone, and drops the hopeless. It returns a describer for the next network, which
// sees each pair's rivals and usage too.
func (model *Model) filterByForm(ctx context.Context, form *formEvidence, in Input) (describer, error) {
	if err := form.classify(ctx, &model.Form, form.describe); err != nil {
		return nil, err
	}
	rivals := newRivalEvidence(form.candidates)
	usage, err := newUsageEvidence(ctx, form.candidates, in)
	return func(x *learn.Row, i int) {
		form.describe(x, i)
		rivals.describe(x, i)
		usage.describe(x, i)
	}, err
}

// classify gives every pair its probabilities, and drops the hopeless.
func (e *formEvidence) classify(ctx context.Context, n *learn.Network, describe describer) error {
	if len(e.pairs) > 0 {
		if err := learn.CheckFeatures(n.Features, func(x *learn.Row) { describe(x, 0) }); err != nil {
			return err
		}
	}
	verdicts := make([]verdict, len(e.pairs))
	err := work.ForWith(ctx, len(e.pairs), func() func(int) {
		var x learn.Row
		var h learn.Layer
		return func(i int) {
			describe(x.Reset(), i)
			n.Activate(x.Values, &h)
			v := &verdicts[i]
			if v.kin = n.Output(kinOutput, &h); v.kin >= hopeless {
				v.direct, v.reverse = min(v.kin, n.Output(directOutput, &h)), min(v.kin, n.Output(reverseOutput, &h))
			}
		}
	})
	kept := 0
	for i, v := range verdicts {
		if v.kin >= hopeless {
			e.pairs[kept], e.fit[kept] = e.pairs[i], e.fit[i]
			e.pairs[kept].verdict = v
			kept++
		}
	}
	e.pairs, e.fit = e.pairs[:kept], e.fit[:kept]
	return err
}
