package study

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// This file compares lists of neighbours with the two references of
// Hathout (2014), and lays the results out as that paper's Tables 1 to 8.
//
// The paper does not say how it averages. Here counts are pooled over the
// entries whose reference set is not empty, which comes close to its figures.

// A Measure is something that lists an entry's neighbours, best first.
type Measure struct {
	Name string
	// Lister returns a function for one goroutine. Each call of it may
	// overwrite the result of the one before.
	Lister func() func(word.ID) []metric.Neighbour
}

// Metrics returns a Measure for each named metric. A metric with a threshold lists all the neighbours that reach it,
// and any other lists its best k.
func Metrics(ctx context.Context, set *metric.Set, names []metric.Name, k int) (measures []Measure, err error) {
	for _, name := range names {
		index, spellings, err := set.Index(ctx, name)
		if err != nil {
			return nil, err
		}
		most := k
		if name.HasThreshold() {
			most = len(spellings)
		}
		measures = append(measures, Measure{string(name), func() func(word.ID) []metric.Neighbour {
			searcher := index.Searcher()
			return func(id word.ID) []metric.Neighbour { return searcher.Nearest(spellings[id], int(id), most) }
		}})
	}
	return measures, nil
}

// Sample returns n random IDs below entries, in order. If n is 0, it returns all of them.
func Sample(entries, n int, seed uint64) []word.ID {
	ids := make([]word.ID, entries)
	for i, id := range rand.New(rand.NewPCG(seed, 0)).Perm(entries) {
		ids[i] = word.ID(id)
	}
	if n > 0 && n < entries {
		ids = ids[:n]
	}
	slices.Sort(ids)
	return ids
}

// SimilarityResults are the counts behind the tables. The first measure is PSS.
type SimilarityResults struct {
	entries int
	names   []string
	tallies []tally
}

// EvaluateSimilarity compares each measure's neighbours with both references, SMS and PSS, for the given entries. As in
// the paper, PSS is also scored as if it were a measure.
func EvaluateSimilarity(ctx context.Context, gold *Reference, entries []word.ID, measures []Measure) (*SimilarityResults, error) {
	task := progress.Start(ctx, "judging neighbours", int64(len(entries)))
	defer task.Finish()
	var counters []*counter
	var adding sync.Mutex
	err := work.ForWith(ctx, len(entries), func() func(int) {
		j := newCounter(gold, measures)
		adding.Lock()
		defer adding.Unlock()
		counters = append(counters, j)
		return func(i int) {
			j.count(entries[i])
			task.Add(1)
		}
	})
	results := &SimilarityResults{len(entries), []string{"pss"}, make([]tally, 1+len(measures))}
	for _, m := range measures {
		results.names = append(results.names, m.Name)
	}
	for _, j := range counters {
		for i := range j.tallies {
			results.tallies[i].add(&j.tallies[i])
		}
	}
	return results, err
}
