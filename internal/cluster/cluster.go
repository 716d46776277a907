// Package cluster groups words by agglomerative clustering. The caller's model decides whether two clusters merge.
//
// In go pairs of words, each with the probability that the two belong together. Out come sets of words.
// Clusters merge in rounds, at falling thresholds, so that a doubtful pair is judged between whole
// clusters. Say that casa and casas have 0.95, casar and casado 0.95, and casas and casar 0.6. A first
// round at 0.9 makes two clusters. A second at 0.5 asks the caller whether {casa, casas} and
// {casar, casado} are one, and the caller now has all four words to go by.
//
// A round takes time linear in the words and pairs, apart from sorting the mergers that pass its threshold.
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
	// Priority decides which of the edges between two clusters is their best: the one with the highest.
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

// A Linkage is the caller's side of the clustering. It keeps whatever facts about the clusters its Scorer needs, and
// carries out the mergers.
type Linkage interface {
	// Update is called at the start of each round. closed holds the edges whose two words have come into one cluster
	// since the last call.
	Update(closed []Edge)
	// Outweighs breaks a tie between two clusters of the same size, and reports whether second counts as the larger.
	// first is the cluster that has the first word of their best edge.
	Outweighs(second, first int32) bool
	// Merge joins a candidate's clusters in the sets that New was given, or returns false to refuse. The larger cluster
	// may have grown since the round began.
	Merge(c *Candidate) bool
}

// A Scorer gives the probability that a candidate's two clusters belong together. x is an empty row that it may use for
// features. Several goroutines call it at the same time.
type Scorer func(c *Candidate, x *learn.Row) float32

// Unscored is the Scorer of single linkage, which goes by the best edge alone.
func Unscored(c *Candidate, _ *learn.Row) float32 { return c.Probability }

// A Clustering holds the clusters while they are being merged. Its exported fields describe them as they stood when the
// round began.
type Clustering struct {
	// ClusterOf gives, by word, the word that stands for its cluster.
	ClusterOf []int32
	// Members and Offers are indexed by that word. A cluster has an offer from each cluster that it could merge with,
	// which is the probability of their best edge. Offers keeps the best two, so that a Scorer can see whether a cluster
	// has a better partner.
	Members graph.Groups[int32]
	Offers  []learn.TopTwo

	sets       *graph.Sets
	open       []Edge // those whose words are still apart
	linkage    Linkage
	candidates []Candidate // its memory is reused from round to round
}

// New starts from some sets of words, which the linkage will merge. It keeps the slice of edges and changes it, so the
// caller must not use it again.
func New(sets *graph.Sets, edges []Edge, linkage Linkage) *Clustering {
	return &Clustering{
		ClusterOf: make([]int32, sets.Len()), Offers: make([]learn.TopTwo, sets.Len()),
		sets: sets, open: edges, linkage: linkage,
	}
}

// mostGain is how far a score can be expected to rise above the best edge.
// A candidate that is further below the threshold is not scored, to save time.
const mostGain = 0.45

// Run does one round of merging for each threshold. The first round goes by the best edges alone, and the later ones ask
// score. No cluster grows beyond largest words. That limit is a last resort for lists such as serial numbers, where
// every word is one step from the next.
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

// Survey begins a round: it brings the exported fields up to date, and calls the linkage's Update. It returns every two
// clusters that have an edge between them. The result is valid until the next call.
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
	return word.Unordered(a, b)
}

// sortedByClusters returns the open edges with those between the same two clusters next to each other, in their original
// order. It is a radix sort, so it takes linear time.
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
