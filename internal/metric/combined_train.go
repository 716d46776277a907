package metric

import (
	"context"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A Dataset is a vocabulary with some queries whose answers are known.
type Dataset struct {
	// Index may have a nil model, since training supplies its own.
	Index   *CombinedIndex
	Queries []Query
}

// A Query is an entry with the truth about it.
type Query struct {
	Word word.ID
	// IsKin reports whether an entry is in its family.
	IsKin func(word.ID) bool
	// Gains are from 0 to 1, and say how high each word should rank.
	Gains map[word.ID]float32
}

// TrainCombined fits a model: first the trees that find kin, and then, using those, the trees that estimate strength.
// without names a source of evidence to leave out, such as Vectors, or is "" to use all.
func TrainCombined(ctx context.Context, datasets []Dataset, without string, seed uint64) (*CombinedModel, error) {
	m := &CombinedModel{}
	data, err := collect(ctx, datasets, m, seed, kinExamples)
	if err != nil {
		return nil, err
	}
	blank(data, kinColumns[:], without)
	m.kin, err = learn.Boost(ctx, data, learn.BoostOptions{Trees: 120, Depth: 6, Rate: 0.12, MinLeaf: 5, Rows: 0.5, Columns: 0.5, Seed: seed})
	if err != nil {
		return nil, err
	}
	if data, err = collect(ctx, datasets, m, seed, strengthExamples); err != nil {
		return nil, err
	}
	blank(data, strengthColumns[:], without)
	m.strength, err = learn.Boost(ctx, data,
		learn.BoostOptions{Trees: 50, Depth: 5, Rate: 0.25, MinLeaf: 5, Rows: 0.5, Columns: 0.8, Seed: seed})
	return m, err
}

// An example is a row with its target, and its chance of being kept. Most of the many easy ones are dropped, and those
// that are kept get more weight to make up for it.
type example struct {
	row            []float32
	target, chance float32
}

func collect(
	ctx context.Context, datasets []Dataset, m *CombinedModel, seed uint64, examples func(*combinedSearcher, Query) []example,
) (data learn.Data, err error) {
	for number, dataset := range datasets {
		byQuery := make([][]example, len(dataset.Queries))
		err := work.ForWith(ctx, len(byQuery), func() func(int) {
			s := dataset.Index.With(m).searcher()
			return func(i int) {
				random := rand.New(rand.NewPCG(seed+uint64(number), uint64(i)))
				byQuery[i] = slices.DeleteFunc(examples(s, dataset.Queries[i]), func(e example) bool { return random.Float32() >= e.chance })
			}
		})
		if err != nil {
			return data, err
		}
		for _, e := range slices.Concat(byQuery...) {
			data.Rows, data.Targets, data.Weights = append(data.Rows, e.row), append(data.Targets, e.target), append(data.Weights, 1/e.chance)
		}
	}
	return data, nil
}

func kinExamples(s *combinedSearcher, q Query) (examples []example) {
	s.begin(s.term(q.Word))
	s.gatherKin()
	// A real search adds the families of the likely candidates, but there is no model yet to say which those are. So we
	// add the families of the three nearest words by Proxinette instead.
	for _, c := range slices.Clone(s.candidates) {
		if c.steps == 0 && c.nearRank > 0 && c.nearRank <= 3 {
			s.admitFamily(c.id)
		}
	}
	for i := range s.candidates {
		c := &s.candidates[i]
		e := example{s.appendKinRow(nil, c), learn.Indicator(q.IsKin(c.id)), 0.2}
		if c.steps > 0 || e.target == 1 {
			e.chance = min(1, 10/float32(s.lineage.familySize))
		}
		examples = append(examples, e)
	}
	return examples
}

func strengthExamples(s *combinedSearcher, q Query) (examples []example) {
	s.search(s.term(q.Word))
	for i := range s.candidates {
		c := &s.candidates[i]
		row := s.strengthRow(c)
		e := example{row[:], q.Gains[c.id], 0.05}
		if c.analogies > 0 {
			e.chance = 0.5
		}
		examples = append(examples, e)
	}
	return examples
}

// blank sets to 0 every feature that comes from the source without, so that the trees cannot use it.
func blank(data learn.Data, sources []string, without string) {
	for column, source := range sources {
		if source == without && source != always {
			for _, row := range data.Rows {
				row[column] = 0
			}
		}
	}
}
