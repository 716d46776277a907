package validate

import (
	"math"
	"math/rand/v2"
	"sync"

	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
)

const (
	ruleSample = 200 // pairs behind a rule's average rank similarity, as in the paper
	// A lexicon may have too many paths to count them all, so we stop after about sampledPaths.
	sampledPaths = 1 << 18
)

// paperEvidence holds the paper's statistics of each rule that need no labels.
type paperEvidence struct {
	*Evidence
	ranker *space.Ranker
	// These are by rule. simplex counts the pairs that the rule joins in one step, and all counts its uses on every
	// shortest path (the paper's footnote 5).
	simplex, all []ruleUse
	averageRanks []func() (forward, backward float64)
}

type ruleUse struct {
	pairs, edits int
	rank         int // 1 for the most frequent rule
}

func (u ruleUse) averageEdits() float64 { return float64(u.edits) / float64(max(1, u.pairs)) }

func newPaperEvidence(e *Evidence) *paperEvidence {
	rules := len(e.Graph.Rules)
	p := &paperEvidence{Evidence: e, ranker: e.Space.NewRanker(e.Seed), simplex: make([]ruleUse, rules), all: make([]ruleUse, rules)}
	for _, link := range e.Graph.Links {
		p.simplex[link.Rule].pairs++
		p.simplex[link.Rule].edits += p.edits(link.Base, link.Derived)
	}
	p.countAllPaths()
	rankByPairs(p.simplex)
	rankByPairs(p.all)
	for rule := range int32(rules) {
		p.averageRanks = append(p.averageRanks, sync.OnceValues(func() (float64, float64) { return p.averageRank(rule) }))
	}
	return p
}

func (p *paperEvidence) edits(a, b word.ID) int {
	return levenshtein(letters(p.Vocabulary.Lemma(a)), letters(p.Vocabulary.Lemma(b)))
}

func (p *paperEvidence) countAllPaths() {
	paths := 0
	for _, from := range rand.New(rand.NewPCG(p.Seed, 4)).Perm(p.Graph.Len()) {
		for to, path := range p.Graph.Paths(word.ID(from)) {
			edits := p.edits(word.ID(from), to)
			for _, step := range path {
				use := &p.all[p.Graph.Links[step.Link].Rule]
				use.pairs, use.edits = use.pairs+1, use.edits+edits
			}
			paths++
		}
		if paths >= sampledPaths {
			break
		}
	}
	for rule, use := range p.all {
		if use.pairs == 0 {
			p.all[rule] = ruleUse{pairs: 1, edits: int(math.Round(p.simplex[rule].averageEdits()))}
		}
	}
}

func rankByPairs(uses []ruleUse) {
	for i := range uses {
		uses[i].rank = 1
		for _, other := range uses {
			if other.pairs > uses[i].pairs {
				uses[i].rank++
			}
		}
	}
}

// averageRank returns the mean rank similarity of a sample of a rule's links, seen from the base (forward) and from the
// derived word (backward). Each link is weighted by the log frequency of its rarer word. Both means are NaN if no link
// has two vectors.
func (p *paperEvidence) averageRank(rule int32) (forward, backward float64) {
	var total float64
	for _, i := range spread(p.linksByRule[rule], ruleSample) {
		link := p.Graph.Links[i]
		if p.Space.Has(link.Base) && p.Space.Has(link.Derived) {
			weight := math.Log1p(max(1, min(p.frequency(link.Base), p.frequency(link.Derived))))
			f, b := p.ranker.Ranks(link.Base, link.Derived)
			forward, backward, total = forward+weight*float64(f), backward+weight*float64(b), total+weight
		}
	}
	if total == 0 {
		return math.NaN(), math.NaN()
	}
	return forward / total, backward / total
}
