package inflect

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A Dataset is the spellings of a text, some of whose lemmas are known.
type Dataset struct {
	Words []word.Counted
	// Opening gives the share of each word's tokens that start a sentence.
	Opening map[string]float64
	// Lemmas holds the right answers: it maps a spelling to its lemma, both without letter case. It may lack some of the
	// text's spellings, and have others.
	Lemmas map[string]string
	// Dictionaries are the outside evidence to train with. The dataset is used once with each, and a nil one trains the
	// model to work without any.
	Dictionaries []*Dictionary

	list     *list
	evidence []evidence
}

// prepare measures what needs no model, once for all the models that the dataset trains or tests.
func (d *Dataset) prepare(ctx context.Context) (err error) {
	if d.list != nil {
		return nil
	}
	d.Words, _ = withoutClitics(d.Words, func(int) bool { return true })
	d.list, err = newList(ctx, d.Words, d.Opening)
	for _, dictionary := range d.Dictionaries {
		known, consultErr := consult(ctx, dictionary, d.list.spellings)
		d.evidence, err = append(d.evidence, known), cmp.Or(err, consultErr)
	}
	return err
}

// A trial is a dataset together with one of its dictionaries. It keeps what each stage of training hands to the next.
type trial struct {
	*Dataset
	dictionary int
	// truth gives the number of each word's true lemma, counted from 1, or 0 if that is unknown.
	truth   []int32
	pairing *pairing
	merging *merging
	names   []string // of the features of the network that is being trained
}

func (t *trial) example(target float32, describe func(*learn.Row)) learn.Example {
	if t.names == nil {
		t.names = learn.FeatureNames(describe)
	}
	var x learn.Row
	describe(&x)
	return learn.Example{Features: x.Values, Targets: []float32{target}}
}

// label sets truth. Where a spelling occurs both with and without a capital, only the commoner gets the lemma, since the
// other is often a name.
func (t *trial) label() {
	numbers, commonest := map[string]int32{}, map[string]int{}
	for w, e := range t.Words {
		if rival, found := commonest[word.Unpointed(e.Lemma)]; !found || e.Frequency > t.Words[rival].Frequency {
			commonest[word.Unpointed(e.Lemma)] = w
		}
	}
	t.truth = make([]int32, len(t.Words))
	for w, e := range t.Words {
		if lemma, known := t.Lemmas[word.Unpointed(e.Lemma)]; known && commonest[word.Unpointed(e.Lemma)] == w {
			numbers[lemma] = cmp.Or(numbers[lemma], int32(len(numbers)+1))
			t.truth[w] = numbers[lemma]
		}
	}
}

func (t *trial) same(a, b int32) (target float32, known bool) {
	return learn.Indicator(t.truth[a] == t.truth[b]), t.truth[a] > 0 && t.truth[b] > 0
}

func (t *trial) patternExamples() (examples []learn.Example) {
	for _, pattern := range t.list.patterns {
		// Patterns do not depend on the dictionary, so only a dataset's first trial gives examples. The pattern with two empty
		// affixes, which pairs Essen with essen, gives none.
		if t.dictionary > 0 || pattern.affixes[1] == 0 {
			continue
		}
		for _, p := range pattern.mined {
			// The network is asked only about reliable stems, so the many chance ones are of little use.
			if target, known := t.same(p.Base, p.Derived); known && p.Reliability > 0.02 {
				examples = append(examples, t.example(target, func(x *learn.Row) { t.list.describePattern(x, &pattern, p.Reliability) }))
			}
		}
	}
	return examples
}

func (t *trial) pairExamples(model *Model) (examples []learn.Example) {
	t.pairing = newPairing(t.list, t.evidence[t.dictionary], model.Patterns)
	for i, p := range t.pairing.pairs {
		if target, known := t.same(p.words[0], p.words[1]); known {
			examples = append(examples, t.example(target, func(x *learn.Row) { t.pairing.describe(x, &t.pairing.pairs[i]) }))
		}
	}
	return examples
}

// groupExamples runs the rounds of merging with the given scorer, and makes an example of each two groups that are
// scored. The example's target is the share of word pairs, one word from each group, that truly have the same lemma.
func (t *trial) groupExamples(ctx context.Context, scorer func(*merging) cluster.Scorer) ([]learn.Example, error) {
	var taking sync.Mutex
	taken := map[[2]int32]learn.Example{}
	m := newMerging(t.pairing)
	t.merging = m
	score := scorer(m)
	err := m.run(ctx, func(c *cluster.Candidate, x *learn.Row) float32 {
		var same learn.Mean
		for _, a := range m.Members.Of(c.Larger) {
			for _, b := range m.Members.Of(c.Smaller) {
				if target, known := t.same(a, b); known {
					same.Add(target, 1)
				}
			}
		}
		// A candidate counts again only once one of its groups has grown.
		if key := [2]int32{c.Best.Pair, m.groups[c.Larger].size + m.groups[c.Smaller].size}; same.Weight > 0 {
			taking.Lock()
			taken[key] = t.example(same.Plain(), func(x *learn.Row) { m.describe(x, c) })
			taking.Unlock()
		}
		return score(c, x)
	})
	var examples []learn.Example
	for _, key := range slices.SortedFunc(maps.Keys(taken), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }) {
		examples = append(examples, taken[key])
	}
	return examples, err
}

func (t *trial) citationExamples() (examples []learn.Example) {
	lexemes := t.merging.lexemes()
	n := newNaming(t.pairing, lexemes)
	for _, l := range lexemes {
		candidates := l.forms[:min(len(l.forms), citationCandidates)]
		first := slices.IndexFunc(candidates, func(w int32) bool { return t.truth[w] > 0 })
		if first < 0 || len(candidates) == 1 || t.dictionary > 0 {
			continue
		}
		isLemma := func(w int32) bool {
			return word.Unpointed(t.Words[w].Lemma) == t.Lemmas[word.Unpointed(t.Words[candidates[first]].Lemma)]
		}
		for i := 0; i < len(candidates) && slices.ContainsFunc(candidates, isLemma); i++ {
			examples = append(
				examples,
				t.example(learn.Indicator(isLemma(candidates[i])), func(x *learn.Row) { n.describeCitation(x, l.forms, i) }),
			)
		}
	}
	return examples
}

// mostExamples is the most examples that one trial gives a network, so that no language outweighs the others.
const mostExamples = 12_000

// Train fits the model's networks in the order in which they are used. Each is trained on what the earlier ones make of
// the datasets, so that it sees the same kind of input as it will in a build.
func Train(ctx context.Context, datasets []*Dataset, seed uint64) (*Model, error) {
	failures := make([]error, len(datasets))
	prepare := func(i int) { failures[i] = datasets[i].prepare(ctx) }
	if err := work.For(ctx, len(datasets), prepare); cmp.Or(err, errors.Join(failures...)) != nil {
		return nil, cmp.Or(err, errors.Join(failures...))
	}
	var trials []*trial
	for _, d := range datasets {
		for i := range d.Dictionaries {
			trials = append(trials, &trial{Dataset: d, dictionary: i})
			trials[len(trials)-1].label()
		}
	}
	model, random := &Model{}, rand.New(rand.NewPCG(seed, 0))
	for _, stage := range []struct {
		into     *learn.Ensemble
		networks int
		gather   func(*trial) ([]learn.Example, error)
	}{
		{&model.Patterns, 4, func(t *trial) ([]learn.Example, error) { return t.patternExamples(), nil }},
		{&model.Pairs, 1, func(t *trial) ([]learn.Example, error) { return t.pairExamples(model), nil }},
		{&model.Groups, 1, func(t *trial) ([]learn.Example, error) {
			if err := t.pairing.classify(ctx, model.Pairs); err != nil {
				return nil, err
			}
			return t.groupExamples(ctx, func(*merging) cluster.Scorer { return cluster.Unscored })
		}},
		// The group network is trained a second time, on the groups that its own decisions lead to.
		{&model.Groups, 2, func(t *trial) ([]learn.Example, error) { return t.groupExamples(ctx, model.scorer) }},
		{&model.Citation, 2, func(t *trial) ([]learn.Example, error) { return t.citationExamples(), nil }},
	} {
		gathered, failures := make([][]learn.Example, len(trials)), make([]error, len(trials))
		err := work.For(ctx, len(trials), func(i int) {
			trials[i].names = nil
			gathered[i], failures[i] = stage.gather(trials[i])
		})
		var examples []learn.Example
		var names []string
		for i, own := range gathered {
			random.Shuffle(len(own), func(a, b int) { own[a], own[b] = own[b], own[a] })
			if examples = append(examples, own[:min(len(own), mostExamples)]...); own != nil {
				names = trials[i].names
			}
		}
		if err := cmp.Or(err, errors.Join(failures...)); err != nil || examples == nil {
			return nil, cmp.Or(err, errors.New("the datasets hold nothing to learn from"))
		}
		fitted := make(learn.Ensemble, stage.networks)
		if err := work.For(ctx, len(fitted), func(n int) {
			own := slices.Clone(examples) // fitting rescales them
			for i := range own {
				own[i].Features = slices.Clone(own[i].Features)
			}
			fitted[n] = learn.FitNetwork(own, min(1000+len(own)/25, 7000), rand.New(rand.NewPCG(seed, uint64(n+1))))
			fitted[n].Features = names
		}); err != nil {
			return nil, err
		}
		*stage.into = fitted
	}
	return model, nil
}
