package discover

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// A Dataset is a vocabulary whose families are known.
type Dataset struct {
	Vocabulary *word.Vocabulary
	Similarity func(a, b word.ID) (cosine float32, known bool)
	// Truth gives the right answers: whether two entries are of one family, and whether the second is made straight from
	// the first. known is false if the dataset cannot tell.
	Truth func(base, derived word.ID) (kin, direct, known bool)
	// Examples is about how many examples each network takes from the dataset.
	Examples int
}

// targets returns what the networks should say of a pair, or nil if that is unknown.
func (dataset *Dataset) targets(l *list, first, second int32) []float32 {
	var kin, direct, reverse, known bool
	for base := l.entries[first]; base < l.entries[first+1]; base++ {
		for derived := l.entries[second]; derived < l.entries[second+1]; derived++ {
			k, d, ok := dataset.Truth(base, derived)
			_, r, _ := dataset.Truth(derived, base)
			kin, direct, reverse, known = kin || k, direct || d, reverse || r, known || ok
		}
	}
	if !known {
		return nil
	}
	return []float32{kinOutput: learn.Indicator(kin), directOutput: learn.Indicator(direct), reverseOutput: learn.Indicator(reverse)}
}

func (dataset *Dataset) sample(c *candidates, describe describer, random *rand.Rand) []learn.Example {
	var examples []learn.Example
	for _, i := range random.Perm(len(c.pairs)) {
		if targets := dataset.targets(c.list, c.pairs[i].base, c.pairs[i].derived); targets != nil {
			var x learn.Row
			describe(&x, i)
			if examples = append(examples, learn.Example{Features: x.Values, Targets: targets}); len(examples) == dataset.Examples {
				break
			}
		}
	}
	return examples
}

// sampleMergers runs the rounds of merging with the given scorer, and draws examples from the mergers that are scored.
// It favours those between large families, which are few and do the most harm when they are wrong.
func (dataset *Dataset) sampleMergers(ctx context.Context, m *merging, score cluster.Scorer, random *rand.Rand) ([]learn.Example, error) {
	type sighting struct {
		features []float32
		// pairs holds the best pair between the two families, and then up to four more pairs of a word from each.
		pairs [][2]int32
	}
	seen := make([][]*sighting, len(m.pairs)) // by the best pair, in the order of the rounds
	err := m.run(ctx, func(c *cluster.Candidate, x *learn.Row) float32 {
		m.describe(x, c)
		p := &m.pairs[c.Best.Pair]
		bases, derived := m.Members.Of(m.ClusterOf[p.base]), m.Members.Of(m.ClusterOf[p.derived])
		s := &sighting{slices.Clone(x.Values), [][2]int32{{p.base, p.derived}}}
		for i := range min(4, len(bases)*len(derived)-1) {
			s.pairs = append(s.pairs, [2]int32{bases[(i*7919+int(p.derived))%len(bases)], derived[(i*7907+int(p.base))%len(derived)]})
		}
		for range int(math.Pow(float64(min(len(bases), len(derived))), 0.75)) {
			seen[c.Best.Pair] = append(seen[c.Best.Pair], s)
		}
		return score(c, x.Reset())
	})
	sightings := slices.Concat(seen...)
	var examples []learn.Example
	for _, i := range random.Perm(len(sightings)) {
		if kin, known := dataset.kinship(m.list, sightings[i].pairs); known {
			examples = append(examples, learn.Example{Features: slices.Clone(sightings[i].features), Targets: []float32{kinOutput: kin}})
			if len(examples) == dataset.Examples {
				break
			}
		}
	}
	return examples, err
}

// kinship returns the share of the given pairs that are truly kin, which is the target for a merger. known is false if
// the dataset cannot tell for the first pair.
func (dataset *Dataset) kinship(l *list, pairs [][2]int32) (share float32, known bool) {
	var kin, judged float32
	for i, p := range pairs {
		targets := dataset.targets(l, p[0], p[1])
		if targets == nil && i == 0 {
			return 0, false
		}
		if targets != nil && (i == 0 || dataset.lists(l, p[0]) && dataset.lists(l, p[1])) {
			kin, judged = kin+targets[kinOutput], judged+1
		}
	}
	return kin / judged, true
}

// lists reports whether the dataset knows a word's family.
func (dataset *Dataset) lists(l *list, w int32) bool {
	kin, _, _ := dataset.Truth(l.commonest[w], l.commonest[w])
	return kin
}

// A datasetRun is a dataset on its way through the Joint method.
type datasetRun struct {
	Dataset
	form   *formEvidence
	second describer // for the second network, Rivals
}

// Train fits the three networks in the order in which they are used. Each is trained on what the earlier ones make of
// the datasets, so that it sees the same kind of input as it will in a build.
func Train(ctx context.Context, datasets []Dataset, seed uint64) (*Model, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	model := &Model{}
	var names []string // of the features of the network that is being trained
	sample := func(p *datasetRun, describe describer) []learn.Example {
		if len(p.form.pairs) > 0 {
			names = learn.FeatureNames(func(x *learn.Row) { describe(x, 0) })
		}
		return p.sample(p.form.candidates, describe, random)
	}
	mergers := func(scorer func(*merging) cluster.Scorer) func(*datasetRun) ([]learn.Example, error) {
		return func(p *datasetRun) ([]learn.Example, error) {
			m := newMerging(newRivalEvidence(p.form.candidates), nil)
			if len(m.pairs) > 0 {
				names = learn.FeatureNames(m.describeAny)
			}
			return p.sampleMergers(ctx, m, scorer(m), random)
		}
	}
	stages := []struct {
		network *learn.Network
		gather  func(*datasetRun) ([]learn.Example, error)
	}{
		{&model.Form, func(p *datasetRun) ([]learn.Example, error) {
			l, err := newList(ctx, p.Vocabulary)
			if err != nil {
				return nil, err
			}
			if p.form, err = findFormEvidence(ctx, l); err != nil {
				return nil, err
			}
			return sample(p, p.form.describe), nil
		}},
		{&model.Rivals, func(p *datasetRun) (_ []learn.Example, err error) {
			if p.second, err = model.filterByForm(ctx, p.form, Input{Similarity: p.Similarity, Seed: seed}); err != nil {
				return nil, err
			}
			return sample(p, p.second), nil
		}},
		{&model.Families, func(p *datasetRun) ([]learn.Example, error) {
			if err := p.form.classify(ctx, &model.Rivals, p.second); err != nil {
				return nil, err
			}
			return mergers(func(*merging) cluster.Scorer { return cluster.Unscored })(p)
		}},
		// The family network is trained a second time, on the families that its own decisions lead to.
		{&model.Families, mergers(model.scorer)},
	}
	runs := make([]datasetRun, len(datasets))
	for i, dataset := range datasets {
		runs[i].Dataset = dataset
	}
	for _, stage := range stages {
		var examples []learn.Example
		for i := range runs {
			more, err := stage.gather(&runs[i])
			if err != nil {
				return nil, err
			}
			examples = append(examples, more...)
		}
		if len(examples) == 0 {
			return nil, errors.New("the datasets hold no pairs to learn from")
		}
		*stage.network = learn.FitNetwork(examples, trainingSteps(len(examples)), random)
		stage.network.Features = names
	}
	return model, nil
}

// trainingSteps grows with the number of examples. It has a floor, so that a small set is still fitted, and a ceiling,
// which bounds the time.
func trainingSteps(examples int) int { return min(300+examples/30, 9000) }
