package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// This file draws pairs for a person to label, as Zeller et al. did, and
// writes them as a sheet. The P sample comes from the lexicon's families and
// measures its precision. The R sample comes from spelling alone, so it also
// holds the kin that the lexicon missed, and measures its recall.

// MaxSample is the largest sample.
const MaxSample = 100_000

// lookalikes is how many of a word's nearest spellings the R sample draws from.
const lookalikes = 5

// A Drawing describes a sample to draw. For either kind of sample, we take a random word and then a random partner of
// it. If we drew from all pairs alike, a few large families would swamp the sample. No pair is drawn twice, in either
// order, and inflected forms are left out.
type Drawing struct {
	Words *word.Vocabulary
	Graph *graph.Graph
	// Size is the number of pairs wanted. Fewer come if there are no more.
	Size int
	// MinCount leaves out the words that occur fewer times than this.
	MinCount int
	// Skip holds pairs that are not wanted, such as those already labelled.
	Skip []word.Label
	Seed uint64
}

// FromFamilies draws the P sample: two members of a morphological family.
func (d Drawing) FromFamilies(ctx context.Context) ([][2]word.ID, error) {
	lemmas := d.lemmas()
	families := make([][]word.ID, d.Graph.Families())
	for _, id := range lemmas {
		families[d.Graph.Family(id)] = append(families[d.Graph.Family(id)], id)
	}
	return d.draw(ctx, lemmas, func(i int) []word.ID { return families[d.Graph.Family(lemmas[i])] })
}

// FromLookalikes draws the R sample: a word and one of those nearest to it in edit distance. We do not use Proxinette,
// because discovery does. It would offer the pairs that discovery has already seen, and so make recall look too high.
func (d Drawing) FromLookalikes(ctx context.Context) ([][2]word.ID, error) {
	lemmas := d.lemmas()
	spellings := make([]string, len(lemmas))
	for i, id := range lemmas {
		spellings[i] = word.Fold(d.Words.Lemma(id))
	}
	d.Seed = ^d.Seed // or both samples would start from the same words
	searcher := metric.NewLevenshtein(spellings, metric.LowestRatio).Searcher()
	return d.draw(ctx, lemmas, func(i int) (near []word.ID) {
		for _, n := range searcher.Nearest(spellings[i], i, lookalikes) {
			near = append(near, lemmas[n.Word])
		}
		return near
	})
}

func (d Drawing) lemmas() (lemmas []word.ID) {
	for id := range word.ID(d.Words.Len()) {
		if d.Words.Frequency(id) >= float64(d.MinCount) && !slices.ContainsFunc(d.Graph.LinksOf(id), func(link int32) bool {
			l := d.Graph.Links[link]
			return l.Derived == id && l.Kind == graph.Inflection
		}) {
			lemmas = append(lemmas, id)
		}
	}
	return lemmas
}

// draw picks random words and their partners. It drops a word once that has no partner left, and so always ends.
func (d Drawing) draw(ctx context.Context, lemmas []word.ID, partners func(i int) []word.ID) ([][2]word.ID, error) {
	task := progress.Start(ctx, "drawing pairs", int64(d.Size))
	defer task.Finish()
	taken := map[[2]word.ID]bool{}
	for _, label := range d.Skip {
		for _, a := range d.Words.Find(label.A) {
			for _, b := range d.Words.Find(label.B) {
				taken[word.Unordered(a, b)] = true
			}
		}
	}
	random := rand.New(rand.NewPCG(d.Seed, 0))
	open := random.Perm(len(lemmas))
	var pairs [][2]word.ID
	for len(pairs) < d.Size && len(open) > 0 && ctx.Err() == nil {
		at := random.IntN(len(open))
		a := lemmas[open[at]]
		free := slices.DeleteFunc(slices.Clone(partners(open[at])), func(b word.ID) bool { return b == a || taken[word.Unordered(a, b)] })
		if len(free) == 0 {
			open[at], open = open[len(open)-1], open[:len(open)-1]
			continue
		}
		b := free[random.IntN(len(free))]
		taken[word.Unordered(a, b)] = true
		pairs = append(pairs, [2]word.ID{a, b})
		task.Add(1)
	}
	return pairs, ctx.Err()
}
