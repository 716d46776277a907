package discover

import (
	"context"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// thresholds are the probabilities that two families need in order to merge, round by round. The sure mergers come
// first, so that a doubtful pair is judged between two whole families.
var thresholds = []float32{0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.45, 0.45}

// largestFamily is the most words that merging may put in one family.
const largestFamily = 2000

// A merging grows families out of words. Each word starts as a family of its own, unless a known link joins it to
// others, and package cluster merges them in rounds. A merging is the cluster.Linkage for that: it keeps the facts by
// which two families are judged.
type merging struct {
	*rivalEvidence
	*cluster.Clustering
	partition *partition

	families []family // by the word that stands for the cluster
	// stranded is the share of words that are alone, and have no likely pair with any family.
	stranded float32
	// parent and child give, for each word, the probability of its likeliest base and of its likeliest derivative within
	// its own family.
	parent, child []float32
}

type family struct {
	// size is the number of its words, and shortest is the shortest of them.
	size, shortest int32
	// roots is the expected number of its words that have no base in it. loose is that of the words that have neither a
	// base nor a derivative in it.
	roots, loose float32
}

func newMerging(e *rivalEvidence, known []graph.Link) *merging {
	m := &merging{
		rivalEvidence: e, partition: e.partition(known),
		families: make([]family, e.Len()), parent: make([]float32, e.Len()), child: make([]float32, e.Len()),
	}
	edges := make([]cluster.Edge, 0, len(e.pairs))
	for i, p := range e.pairs {
		if !m.partition.explains(p.base, p.derived) {
			words := [2]int32{p.base, p.derived}
			edges = append(edges, cluster.Edge{Words: words, Probability: p.kin, Priority: p.kin + p.adjacent(), Pair: int32(i)})
		}
	}
	m.Clustering = cluster.New(m.partition.sets, edges, m)
	return m
}

func (m *merging) run(ctx context.Context, score cluster.Scorer) error {
	return m.Run(ctx, thresholds, largestFamily, score)
}

// Merge joins two families, unless the known links stand in the way.
func (m *merging) Merge(c *cluster.Candidate) bool {
	return m.partition.join(c.Best.Words[0], c.Best.Words[1])
}

// Outweighs breaks a tie in size: the base's family counts as the larger.
func (m *merging) Outweighs(_, _ int32) bool { return false }

// Update brings parent, child, families and stranded up to date at the start of a round.
func (m *merging) Update(closed []cluster.Edge) {
	for _, e := range closed {
		p := &m.pairs[e.Pair]
		m.parent[p.derived], m.child[p.derived] = max(m.parent[p.derived], p.direct), max(m.child[p.derived], p.reverse)
		m.parent[p.base], m.child[p.base] = max(m.parent[p.base], p.reverse), max(m.child[p.base], p.direct)
	}
	clear(m.families)
	for w := range int32(m.Len()) {
		f := &m.families[m.ClusterOf[w]]
		if f.size++; f.size == 1 || m.Length(w) < m.Length(f.shortest) {
			f.shortest = w
		}
		f.roots += 1 - m.parent[w]
		f.loose += (1 - m.parent[w]) * (1 - m.child[w])
	}
	m.stranded = 0
	for w, f := range m.families {
		if offer := m.Offers[w].First; f.size == 1 {
			m.stranded += (1 - offer) * (1 - offer) / float32(m.Len())
		}
	}
}

// describeAny describes an arbitrary candidate. It serves only to list the names of the features.
func (m *merging) describeAny(x *learn.Row) {
	m.Survey()
	m.describe(x, &cluster.Candidate{Edges: []cluster.Edge{{}}})
}

// describe adds the features that say whether two families are one. They cover all the pairs between the families, the
// best of those pairs and its pattern, and each family by itself.
func (m *merging) describe(x *learn.Row, c *cluster.Candidate) {
	p := &m.pairs[c.Best.Pair]
	base, derived := m.families[m.ClusterOf[p.base]], m.families[m.ClusterOf[p.derived]]
	var kin, adjacent, second float32
	for _, e := range c.Edges {
		kin, adjacent = kin+e.Probability, adjacent+m.pairs[e.Pair].adjacent()
		if e.Pair != c.Best.Pair {
			second = max(second, e.Probability)
		}
	}
	x.Add("odds of kin", learn.Logit(p.kin))
	x.Add("odds of direct", learn.Logit(p.direct))
	x.Add("odds of reverse", learn.Logit(p.reverse))
	x.Add("direct pairs", learn.Ln(adjacent+0.01))
	x.Add("second best pair", learn.Logit(second))
	x.Add("kin pairs", learn.Ln(kin+0.05))
	x.Add("pairs", learn.Ln(float32(len(c.Edges))))
	x.Add("kin pairs per member pair", learn.Ln(kin/float32(base.size)/float32(derived.size)+0.001))
	x.Add("smaller family", learn.Ln(float32(min(base.size, derived.size))))
	x.Flag("adds a prefix", p.derivedCut.prefix > 0)
	x.Flag("base is the stem", p.baseCut.length() == 0)
	x.Add("stem length", learn.Ln(float32(m.Length(p.base)-p.baseCut.length())))
	x.Add("stem solidity", m.Reliability(m.stemSurprisal(p.base, p.baseCut)))
	x.Add("solid support", learn.Ln(p.support.Reliable+0.1))
	x.Add("share of words with kin", m.density)
	x.Add("share of stranded words", learn.Ln(m.stranded+0.01))
	r := m.records[p.pattern]
	x.Add("pattern needed by bases", (r.neededByBase+0.3)/(r.kin+1))
	x.Add("pattern needed by derived words", (r.neededByDerived+0.3)/(r.kin+1))
	x.Add("pattern's adjacent rate", (r.direct+r.reverse+0.2)/(r.pairs+1))
	inBase, inDerived := m.stemShare(p.base, p.baseCut), m.stemShare(p.derived, p.derivedCut)
	x.Add("base: family's share with the stem", inBase)
	x.Add("derived: family's share with the stem", inDerived)
	x.Add("lower share with the stem", learn.Ln(min(inBase, inDerived)+0.05))
	x.Add("members without the stem", (2-inBase-inDerived)*learn.Ln(float32(min(base.size, derived.size))))
	x.Of = "base: "
	m.describeEnd(x, p, p.base, p.baseCut)
	x.Of = "derived: "
	m.describeEnd(x, p, p.derived, p.derivedCut)
	x.Of = ""
}

// stemShare estimates, from a sample, the share of the words in w's family that contain w's stem. It is low where the
// supposed stem is really a prefix, or the other part of a compound.
func (m *merging) stemShare(w int32, c cut) float32 {
	const sample = 8
	members, stem := m.Members.Of(m.ClusterOf[w]), c.stem(m.Letters(w))
	var tried, found float32
	for i := 0; i < len(members); i += 1 + len(members)/sample {
		tried++
		found += learn.Indicator(contains(m.Letters(members[i]), stem))
	}
	return found / tried
}

// describeEnd adds the features of one word of the best pair, and of that word's family.
func (m *merging) describeEnd(x *learn.Row, p *pair, w int32, c cut) {
	f, stem := m.families[m.ClusterOf[w]], m.Length(w)-c.length()
	offer := m.Offers[m.ClusterOf[w]].Without(p.kin)
	x.Add("family size", learn.Ln(float32(f.size)))
	x.Flag("alone", f.size == 1)
	x.Add("best other offer", learn.Logit(offer))
	x.Flag("best offer", p.kin >= offer)
	x.Add("parent within", learn.Logit(m.parent[w]))
	x.Add("child within", learn.Logit(m.child[w]))
	x.Add("roots", learn.Ln(f.roots+0.1))
	x.Add("loose words", learn.Ln(f.loose+0.05))
	x.Add("shortest member beyond the stem", float32(min(max(m.Length(f.shortest)-stem, -4), 6)))
	x.Add("length beyond the shortest", float32(min(m.Length(w)-m.Length(f.shortest), 6)))
	x.Flag("capital", m.class[w].capital)
	x.Flag("shortest has a capital", m.class[f.shortest].capital)
}

func contains(letters, part []rune) bool {
	for ; len(letters) >= len(part); letters = letters[1:] {
		if word.SharedLength(letters, part) == len(part) {
			return true
		}
	}
	return false
}
