// Package cluster groups words by agglomerative clustering, with a linkage that the caller has learned.
//
// In go pairs of words, each with the probability that the two belong together. Out come sets of words.
// Clusters merge in rounds, at falling thresholds, so that a doubtful pair is judged between whole
// clusters. Say that casa and casas have 0.95, casar and casado 0.95, and casas and casar 0.6. A first
// round at 0.9 makes two clusters. A second at 0.5 asks the caller whether {casa, casas} and
// {casar, casado} are one, and the caller now has all four words to go by.
//
// A round takes time linear in the words and pairs, but for sorting the mergers that pass its threshold.
package cluster

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// An Edge is a pair of words that may belong together.
type Edge struct {
	Words       [2]int32
	Probability float32
	// Priority decides which edge stands for all those between two clusters.
	Priority float32
	// Pair is the caller's number for it.
	Pair int32
}

// A Candidate is two clusters with edges between them.
type Candidate struct {
	// Larger and Smaller are the words that stand for the clusters.
	Larger, Smaller int32
	Edges           []Edge
	Best            Edge
	// Probability is that of the best edge, until the candidate is scored.
	Probability float32
}

// A Linkage is the caller's knowledge of its clusters.
type Linkage interface {
	// Update begins a round. It is given the edges that have come to lie inside a cluster since the last.
	Update(closed []Edge)
	// Outweighs reports whether the second of two clusters of one size is to count as the larger.
	// The first has the first word of their best edge.
	Outweighs(second, first int32) bool
	// Merge joins a candidate's clusters in the sets, or refuses to. The larger may have grown since the round began.
	Merge(c *Candidate) bool
}

// A Scorer gives the probability that a candidate's clusters are one. It may use x, which is empty.
// Goroutines call it at the same time.
type Scorer func(c *Candidate, x *learn.Row) float32

// Unscored is the Scorer of single linkage, which goes by the best edge alone.
func Unscored(c *Candidate, _ *learn.Row) float32 { return c.Probability }

// A Clustering is clusters on their way. Its exported fields describe them as they stood when the round began.
type Clustering struct {
	// ClusterOf gives, by word, the word that stands for its cluster.
	ClusterOf []int32
	// Members and Offers are by that word. An offer is the probability of a candidate's best edge.
	Members graph.Groups[int32]
	Offers  []learn.TopTwo

	sets       *graph.Sets
	open       []Edge // those whose words are still apart
	linkage    Linkage
	candidates []Candidate // keeps its room from round to round
}

// New starts from some sets of words, which the linkage will merge. It takes the edges for its own.
func New(sets *graph.Sets, edges []Edge, linkage Linkage) *Clustering {
	return &Clustering{
		ClusterOf: make([]int32, sets.Len()), Offers: make([]learn.TopTwo, sets.Len()),
		sets: sets, open: edges, linkage: linkage,
	}
}

// mostGain is how far a score can be expected to rise above the best edge.
// A candidate that is further below the threshold is not scored, to save time.
const mostGain = 0.45

// Run merges in one round for each threshold. The first round goes by the edges alone. No cluster grows beyond
// largest, which is a last resort for lists such as serial numbers, where every word is one step from the next.
func (c *Clustering) Run(ctx context.Context, thresholds []float32, largest int, score Scorer) error {
	for round, threshold := range thresholds {
		candidates := c.Survey()
		err := work.ForWith(ctx, len(candidates), func() func(int) {
			var x learn.Row
			return func(i int) {
				if candidate := &candidates[i]; round > 0 && candidate.Probability > threshold-mostGain {
					candidate.Probability = score(candidate, x.Reset())
				}
			}
		})
		if err != nil {
			return err
		}
		candidates = slices.DeleteFunc(candidates, func(candidate Candidate) bool { return candidate.Probability < threshold })
		slices.SortFunc(candidates, func(a, b Candidate) int {
			return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(a.Best.Pair, b.Best.Pair))
		})
		c.merge(candidates, largest)
	}
	return nil
}

// merge takes the candidates in order. It skips one whose smaller cluster has already merged in this round. Otherwise a
// lone word could join two clusters to each other, though each merger was scored as if the word were still alone.
func (c *Clustering) merge(candidates []Candidate, largest int) {
	merged := make([]bool, len(c.ClusterOf))
	for i := range candidates {
		larger, smaller := candidates[i].Larger, candidates[i].Smaller
		if !merged[smaller] && c.sets.Size(word.ID(larger))+c.sets.Size(word.ID(smaller)) <= largest && c.linkage.Merge(&candidates[i]) {
			merged[larger], merged[smaller] = true, true
		}
	}
}

// Size returns the number of words in a cluster.
func (c *Clustering) Size(cluster int32) int { return len(c.Members.Of(cluster)) }

// Survey describes the clusters as they stand, and returns the candidates among them, which are valid until the next survey.
func (c *Clustering) Survey() []Candidate {
	for w := range c.ClusterOf {
		c.ClusterOf[w] = int32(c.sets.Find(word.ID(w)))
	}
	c.Members = graph.GroupBy(len(c.ClusterOf), func(add func(int32, int32)) {
		for w, cluster := range c.ClusterOf {
			add(cluster, int32(w))
		}
	})
	var closed []Edge
	c.open = slices.DeleteFunc(c.open, func(e Edge) bool {
		inside := c.ClusterOf[e.Words[0]] == c.ClusterOf[e.Words[1]]
		if inside {
			closed = append(closed, e)
		}
		return inside
	})
	clear(c.Offers)
	c.candidates = slices.Grow(c.candidates[:0], len(c.open))
	for edges := c.sortedByClusters(); len(edges) > 0; {
		n := 1
		for n < len(edges) && c.clustersOf(edges[n]) == c.clustersOf(edges[0]) {
			n++
		}
		candidate := c.candidate(edges[:n])
		c.Offers[candidate.Larger].Add(candidate.Probability)
		c.Offers[candidate.Smaller].Add(candidate.Probability)
		c.candidates, edges = append(c.candidates, candidate), edges[n:]
	}
	c.linkage.Update(closed)
	return c.candidates
}

func (c *Clustering) clustersOf(e Edge) [2]int32 {
	a, b := c.ClusterOf[e.Words[0]], c.ClusterOf[e.Words[1]]
	return [2]int32{min(a, b), max(a, b)}
}

// sortedByClusters is a radix sort of the open edges. Those between the same two clusters keep their order.
func (c *Clustering) sortedByClusters() []Edge {
	edges := c.open
	for digit := range 2 {
		edges = graph.GroupBy(len(c.ClusterOf), func(add func(int32, Edge)) {
			for _, e := range edges {
				add(c.clustersOf(e)[digit], e)
			}
		}).Values
	}
	return edges
}

func (c *Clustering) candidate(edges []Edge) Candidate {
	best := slices.MaxFunc(edges, func(a, b Edge) int { return cmp.Compare(a.Priority, b.Priority) })
	first, second := c.ClusterOf[best.Words[0]], c.ClusterOf[best.Words[1]]
	if c.Size(second) > c.Size(first) || c.Size(second) == c.Size(first) && c.linkage.Outweighs(second, first) {
		first, second = second, first
	}
	return Candidate{Larger: first, Smaller: second, Edges: edges, Best: best, Probability: best.Probability}
}
