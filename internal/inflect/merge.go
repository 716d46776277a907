package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// thresholds are the probabilities that two groups need in order to merge, round by round. The sure mergers come first,
// so that whole paradigms compete for a doubtful form: Spanish casas can then be compared with all the forms of the noun
// casa, and with all those of the verb casar.
var thresholds = []float32{0.9, 0.85, 0.75, 0.65, 0.55, 0.5, 0.5, 0.5, 0.5}

const (
	// representatives is how many of a group's commonest forms stand for it.
	representatives = 4
	// mostForms is the most that merging may put in one lexeme.
	mostForms = 3000
)

// A merging grows lexemes out of groups of forms. Each form starts as a group of its own, and package cluster merges
// them in rounds. A merging is the cluster.Linkage for that: it keeps the facts by which two groups are judged.
type merging struct {
	*pairing
	*cluster.Clustering
	sets   *graph.Sets
	groups []group // by the word that stands for the cluster
	// rates is, by pattern, the mean probability of its pairs, and joined the number of them that are in one group.
	rates  []learn.Mean
	joined []float32
}

// A group is some forms that we already take to be of one lexeme.
type group struct {
	commonest []int32 // its representatives
	size      int32
	count     float32
	// stemLength is the length of the beginning that all its forms share, and cohesion sums the probabilities of its mergers.
	stemLength int
	cohesion   float32
}

func newMerging(p *pairing) *merging {
	m := &merging{
		pairing: p, sets: graph.NewSets(p.size()), groups: make([]group, p.size()),
		rates: make([]learn.Mean, len(p.patterns)), joined: make([]float32, len(p.patterns)),
	}
	for w := range int32(p.size()) {
		m.groups[w] = group{commonest: []int32{w}, size: 1, count: p.count[w], stemLength: p.length(w)}
	}
	edges := make([]cluster.Edge, len(p.pairs))
	for i, candidate := range p.pairs {
		edges[i] = cluster.Edge{Words: candidate.words, Probability: candidate.probability, Priority: candidate.probability, Pair: int32(i)}
		if candidate.pattern >= 0 {
			m.rates[candidate.pattern].Add(candidate.probability, 1)
		}
	}
	m.Clustering = cluster.New(m.sets, edges, m)
	return m
}

func (m *merging) run(ctx context.Context, score cluster.Scorer) error {
	return m.Run(ctx, thresholds, mostForms, score)
}

// Update counts, for each pattern, the pairs whose words the last round put in one group.
func (m *merging) Update(closed []cluster.Edge) {
	for _, e := range closed {
		if pattern := m.pairs[e.Pair].pattern; pattern >= 0 {
			m.joined[pattern]++
		}
	}
}

// Outweighs breaks a tie in size: the group with more tokens counts as the larger.
func (m *merging) Outweighs(second, first int32) bool {
	return cmp.Or(cmp.Compare(m.groups[second].count, m.groups[first].count), cmp.Compare(second, first)) > 0
}

// Merge joins two groups, unless each has several forms and the dictionary gives them different lemmas.
func (m *merging) Merge(c *cluster.Candidate) bool {
	larger := m.sets.Find(word.ID(c.Larger))
	x, y := m.groups[larger], m.groups[c.Smaller]
	if min(x.size, y.size) > 1 && m.keepsApart(x.commonest[0], y.commonest[0]) {
		return false
	}
	commonest := slices.Concat(x.commonest, y.commonest)
	slices.SortStableFunc(commonest, func(a, b int32) int { return cmp.Compare(m.count[b], m.count[a]) })
	m.sets.Join(larger, word.ID(c.Smaller))
	m.groups[m.sets.Find(larger)] = group{
		commonest: commonest[:min(len(commonest), representatives)], size: x.size + y.size, count: x.count + y.count,
		stemLength: m.sharedStem(&x, &y), cohesion: x.cohesion + y.cohesion + c.Probability,
	}
	return true
}

func (m *merging) sharedStem(a, b *group) int {
	s := m.at[suffix]
	return min(a.stemLength, b.stemLength, word.SharedLength(s.Letters(a.commonest[0]), s.Letters(b.commonest[0])))
}
