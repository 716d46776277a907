package validate

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A Dataset is labelled pairs of one lexicon.
type Dataset struct {
	Evidence *Evidence
	Examples []Example
	// Language names the lexicon's language. If it is set, the model learns weights and affix effects for that language,
	// besides the general weights that hold for all.
	Language string
	// Weight is how much each of the examples counts in training.
	Weight float32
}

// These settings for fitting the boosted method were chosen on held-out pairs. They learn no effect for a particular
// rule, word or link, because only a user's own labels should teach those.
var (
	generalPenalty  = penalty{weights: 10}
	languagePenalty = penalty{weights: 40, effects: [keyKinds]float64{prefixKey: 3, suffixKey: 3, patternKey: 4}}
	linkTrees       = learn.BoostOptions{Trees: 200, Depth: 3, Rate: 0.13, L2: 20, MinLeaf: 3, Columns: 0.3}
	unlinkedTrees   = learn.BoostOptions{Trees: 70, Depth: 4, Rate: 0.12}
)

// FitGeneral fits the boosted method to several lexicons at once, with an expert for
// each mix of evidence. It makes the default model.
func FitGeneral(ctx context.Context, datasets []Dataset, mixes []Needs, options Options) (*Model, error) {
	m, err := fitExperts(ctx, datasets, mixes, options)
	return &Model{modelParts{Boosted: m}}, err
}

// fitBoosted fits the boosted method to one lexicon's examples alone. It treats them as a language of their own, so
// that the model learns effects for their affixes too.
func fitBoosted(ctx context.Context, e *Evidence, examples []Example, options Options) (*boostedModel, error) {
	if err := checkClasses(examples, "labelled pairs"); err != nil {
		return nil, err
	}
	const own = "own"
	m, err := fitExperts(ctx, []Dataset{{e, examples, own, 1}}, []Needs{e.offers()}, options)
	if err != nil {
		return nil, err
	}
	return m.forLanguage(own), nil
}

func fitExperts(ctx context.Context, datasets []Dataset, mixes []Needs, options Options) (*boostedModel, error) {
	task := progress.Start(ctx, "fitting the model", int64(len(datasets)+len(mixes)))
	defer task.Finish()
	m := &boostedModel{Languages: map[string]fingerprint{}, Experts: make([]expert, len(mixes))}
	sets, spellings := make([]measuredSet, len(datasets)), map[string][][]rune{}
	for i, dataset := range datasets {
		var err error
		if sets[i], err = augmentAndMeasure(ctx, dataset, options.Seed); err != nil {
			return nil, err
		}
		if dataset.Language != "" {
			spellings[dataset.Language] = append(spellings[dataset.Language], dataset.Evidence.spellings()...)
			m.Languages[dataset.Language] = fingerprintOf(spellings[dataset.Language])
		}
		task.Add(1)
	}
	failures := make([]error, len(mixes))
	err := work.For(ctx, len(mixes), func(i int) {
		m.Experts[i], failures[i] = fitExpert(ctx, sets, mixes[i], options)
		task.Add(1)
	})
	return m, errors.Join(append(failures, err)...)
}

func byLanguage(instances []instance) map[string][]instance {
	groups := map[string][]instance{}
	for _, x := range instances {
		if x.language != "" {
			groups[x.language] = append(groups[x.language], x)
		}
	}
	return groups
}

// A measuredSet holds the features of a dataset's pairs, split into those with a path (linked) and those without.
type measuredSet struct {
	offers           Needs
	linked, unlinked []measuredPair
}

// A measuredPair is a pair's features with its label. A pair with a path needs no guessed link, so only the embedded
// instance of its guess is filled in.
type measuredPair struct {
	guess
	related bool
	class   word.Class
	grade   float32
}

// Labelled pairs mostly have paths, but the model must also judge pairs that have none. So augmentAndMeasure makes some
// up.
const (
	// One example in so many is repeated as if the lexicon lacked its rarer word.
	unknownEvery = 3
	// For one example in so many, we pair its first word with a random entry, and label that pair as unrelated.
	strangersEvery = 6
)

func augmentAndMeasure(ctx context.Context, dataset Dataset, seed uint64) (measuredSet, error) {
	e := dataset.Evidence
	examples := slices.DeleteFunc(slices.Clone(dataset.Examples), Example.same)
	random := rand.New(rand.NewPCG(seed, 5))
	for i, x := range slices.Clone(examples) {
		if i%unknownEvery == 0 && x.Known() {
			x.Pair = e.withUnknownWord(x.Pair)
			examples = append(examples, x)
		}
		if i%strangersEvery == 0 {
			stranger := e.Pair(x.A, e.Term(word.ID(random.IntN(e.Vocabulary.Len()))))
			if stranger.Path == nil && !stranger.same() {
				if random.IntN(2) == 0 {
					stranger = e.withUnknownWord(stranger)
				}
				examples = append(examples, Example{stranger, word.Unrelated, min(x.Grade, word.LowestGrade)})
			}
		}
	}
	return measureSet(ctx, Dataset{e, examples, dataset.Language, dataset.Weight})
}

func measureSet(ctx context.Context, dataset Dataset) (measuredSet, error) {
	e := dataset.Evidence
	pairs := make([]measuredPair, len(dataset.Examples))
	err := work.For(ctx, len(pairs), func(i int) {
		x, measured := dataset.Examples[i], &pairs[i]
		if x.Path == nil {
			measured.guess = e.guess(x.Pair)
		} else {
			measured.instance = e.instance(x.Pair)
		}
		measured.class = x.Class
		measured.related, measured.grade, measured.language, measured.weight = x.Related(), x.Grade, dataset.Language, dataset.Weight
	})
	c := measuredSet{offers: e.offers()}
	for i, x := range pairs {
		if dataset.Examples[i].Path == nil {
			c.unlinked = append(c.unlinked, x)
		} else {
			c.linked = append(c.linked, x)
		}
	}
	return c, err
}

// A task is a question that a classifier learns to answer. It returns the right answer for a pair, from 0 to 1, or
// false if the pair's label does not give one.
type task func(measuredPair) (target float32, ok bool)

func isRelated(x measuredPair) (float32, bool) { return learn.Indicator(x.related), true }

// hasDrifted is the task of telling class M (depart, department) from class N (corn, corner). It ignores other classes.
func hasDrifted(x measuredPair) (float32, bool) {
	return learn.Indicator(x.class == word.Morphological), x.class == word.Morphological || x.class == word.Unrelated
}

func howTransparent(x measuredPair) (float32, bool) {
	return (x.grade - word.LowestGrade) / (word.HighestGrade - word.LowestGrade), x.grade > 0
}

// targets returns the pairs whose labels answer the task, each with its target set.
func (q task) targets(pairs []measuredPair) []guess {
	var asked []guess
	for _, x := range pairs {
		if target, ok := q(x); ok {
			x.target = target
			asked = append(asked, x.guess)
		}
	}
	return asked
}

func instancesOf(guesses []guess) []instance {
	instances := make([]instance, len(guesses))
	for i, g := range guesses {
		instances[i] = g.instance
	}
	return instances
}

func fitExpert(ctx context.Context, sets []measuredSet, n Needs, options Options) (x expert, err error) {
	var linked, unlinked []measuredPair
	for _, c := range sets {
		if n.metBy(c.offers) {
			linked, unlinked = append(linked, c.linked...), append(unlinked, c.unlinked...)
		}
	}
	selected := func(f Feature) bool { return n.allows(f) && f.selectedBy(options.Features) }
	if !slices.ContainsFunc(unlinkedFeatures, selected) {
		return x, errNoFeatures
	}
	fit := func(q task) (*classifier, error) {
		if len(q.targets(linked))+len(q.targets(unlinked)) == 0 {
			return nil, nil
		}
		return fitClassifier(ctx, instancesOf(q.targets(linked)), q.targets(unlinked), selected, options.Seed)
	}
	x.Needs = n
	if x.Related, err = fit(isRelated); err == nil {
		x.Graded, err = fit(howTransparent)
	}
	if err == nil && len(sets) > 1 {
		x.Drifted, err = fit(hasDrifted)
	}
	return x, err
}

// fitClassifier fits one classifier in four steps, each of which builds on those before:
//
//  1. The general linear weights are fitted to all the linked pairs.
//  2. Each language's weights start from those, and are fitted to its own pairs.
//  3. Trees are added to the link stage, to correct what the linear weights get wrong.
//  4. Trees are fitted to the pairs without a path.
func fitClassifier(
	ctx context.Context, linked []instance, unlinked []guess, selected func(Feature) bool, seed uint64,
) (*classifier, error) {
	if len(linked) == 0 {
		linked = instancesOf(unlinked)
	}
	j := &classifier{chain: *newChain(linked, selected)}
	var err error
	if j.General, err = j.refit(ctx, j.General, linked, generalPenalty); err != nil {
		return nil, err
	}
	j.Languages = map[string]weights{}
	for language, instances := range byLanguage(linked) {
		if j.Languages[language], err = j.refit(ctx, j.General, instances, languagePenalty); err != nil {
			return nil, err
		}
	}
	if err := j.boostLinks(ctx, linked, seeded(linkTrees, seed)); err != nil {
		return nil, err
	}
	return j, j.boostUnlinked(ctx, unlinked, selected, seeded(unlinkedTrees, seed))
}

func seeded(options learn.BoostOptions, seed uint64) learn.BoostOptions {
	options.Seed = seed
	return options
}

// boostUnlinked adds trees for the pairs without a path. The first call also chooses their features. A later call, as
// from Adapt, keeps the trees that are there and learns what to add to them.
func (j *classifier) boostUnlinked(ctx context.Context, guesses []guess, selected func(Feature) bool, options learn.BoostOptions) error {
	var data learn.Data
	for _, g := range guesses {
		data.Rows = append(data.Rows, g.row(&j.chain, j.weightsFor(g.language)))
		data.Targets, data.Weights = append(data.Targets, g.target), append(data.Weights, g.weight)
	}
	s := &j.Unlinked
	if s.Trees == nil && len(guesses) > 0 {
		*s = newStage(unlinkedFeatures, func(f Feature) bool {
			_, used := unlinkedTrends[f.Name]
			return used && selected(f)
		}, data.Rows)
	}
	for i, row := range data.Rows {
		if data.Rows[i] = s.standardise(nil, row); s.Trees != nil {
			data.Offsets = append(data.Offsets, s.treeSum(data.Rows[i]))
		}
	}
	for _, name := range s.Features {
		options.Monotone = append(options.Monotone, unlinkedTrends[name])
	}
	return s.addTrees(ctx, data, options)
}
