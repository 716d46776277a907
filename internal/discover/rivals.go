package discover

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
)

// rivalEvidence describes a pair by what the previous network made of all the other pairs: how well its pattern did
// elsewhere, and what else its words could be linked to. Walker and walking look like a link by themselves, but much
// less so once we see that walk is a likely base of both.
type rivalEvidence struct {
	*candidates
	incident graph.Groups[neighbour] // by word
	words    []wordRecord
	records  []patternRecord
	// density is the share of words that seem to have a relative.
	density float32
}

type neighbour struct{ word, pair int32 }

// A wordRecord sums up the pairs that one word is in.
type wordRecord struct {
	// These are the best probabilities of kinship among the pairs in which it is the derived word, and the base.
	asDerived, asBase learn.TopTwo
	// These are the best probabilities that it is made straight from another word, and that another is made from it.
	parents, children learn.TopTwo
	// These add up the probabilities of all its possible bases, and of all its possible kin.
	parentSum, kinSum float32
}

// A patternRecord holds sums over a pattern's pairs. yield sums direct over all the patterns that give the derived word
// the same affixes. neededByBase and neededByDerived count the pairs without which that word would have no link at all.
// A pattern that is never needed may be a side effect of others: -er and -ing pair walker with walking, but both come
// from walk.
type patternRecord struct{ pairs, kin, direct, reverse, yield, neededByBase, neededByDerived float32 }

func newRivalEvidence(c *candidates) *rivalEvidence {
	e := &rivalEvidence{candidates: c, words: make([]wordRecord, c.Len()), records: make([]patternRecord, len(c.patterns))}
	e.incident = graph.GroupBy(c.Len(), func(add func(int32, neighbour)) {
		for i := range c.pairs {
			add(c.pairs[i].base, neighbour{c.pairs[i].derived, int32(i)})
			add(c.pairs[i].derived, neighbour{c.pairs[i].base, int32(i)})
		}
	})
	for i := range c.pairs {
		p := &c.pairs[i]
		base, derived := &e.words[p.base], &e.words[p.derived]
		base.asBase.Add(p.kin)
		base.kinSum += p.kin
		derived.asDerived.Add(p.kin)
		derived.kinSum += p.kin
		derived.parents.Add(p.direct)
		derived.parentSum += p.direct
		derived.children.Add(p.reverse)
		base.parents.Add(p.reverse)
		base.parentSum += p.reverse
		base.children.Add(p.direct)
	}
	for i := range c.pairs {
		p := &c.pairs[i]
		r := &e.records[p.pattern]
		r.pairs++
		r.kin += p.kin
		r.direct += e.share(p)
		r.reverse += p.reverse
		byBase, byDerived := e.needed(p)
		r.neededByBase += byBase
		r.neededByDerived += byDerived
	}
	yields := map[[2]int32]float32{}
	for n, pattern := range c.patterns {
		yields[[2]int32{pattern.derivedPrefix, pattern.derivedSuffix}] += e.records[n].direct
	}
	for n, pattern := range c.patterns {
		e.records[n].yield = yields[[2]int32{pattern.derivedPrefix, pattern.derivedSuffix}]
	}
	for _, w := range e.words {
		e.density += max(w.asDerived.First, w.asBase.First) / float32(c.Len())
	}
	return e
}

// share is the pair's probability of being direct, scaled so that all the bases of its derived word sum to at most 1.
func (e *rivalEvidence) share(p *pair) float32 {
	return p.direct / max(1, e.words[p.derived].parentSum)
}

// needed returns, for each word of a pair, the probability that the pair is kin and that the word has no other base or
// derivative.
func (e *rivalEvidence) needed(p *pair) (byBase, byDerived float32) {
	base, derived := &e.words[p.base], &e.words[p.derived]
	return (1 - base.parents.Without(p.reverse)) * (1 - base.children.Without(p.direct)) * p.kin,
		(1 - derived.parents.Without(p.direct)) * (1 - derived.children.Without(p.reverse)) * p.kin
}

// triangles describes the paths between a pair's words through a third word, such as walk for walker and walking.
type triangles struct {
	// A path's probability is the product of kin over its two pairs. best is the highest, and sum the total.
	best, sum float32
	// siblings is the probability that some third word is the base of both. step is the probability that one lies
	// between them, as governable does between govern and ungovernable.
	siblings, step float32
}

func (e *rivalEvidence) triangles(p *pair) (t triangles) {
	const mostNeighbours = 40
	few := p.base
	if len(e.incident.Of(few)) > len(e.incident.Of(p.derived)) {
		few = p.derived
	}
	first := e.incident.Of(few)
	for _, near := range first[:min(len(first), mostNeighbours)] {
		from, goal := p.other(few), near.word
		if len(e.incident.Of(goal)) < len(e.incident.Of(from)) {
			from, goal = goal, from
		}
		onward := e.incident.Of(from)
		for _, far := range onward[:min(len(onward), mostNeighbours)] {
			if far.word != goal {
				continue
			}
			toBase, toDerived := e.pairs[near.pair].from(near.word), e.pairs[far.pair].from(near.word)
			if few == p.derived {
				toBase, toDerived = toDerived, toBase
			}
			way := toBase.kin * toDerived.kin
			t = triangles{max(t.best, way), t.sum + way, max(t.siblings, toBase.direct*toDerived.direct),
				max(t.step, toBase.reverse*toDerived.direct)}
			break
		}
	}
	return t
}

func (e *rivalEvidence) describe(x *learn.Row, i int) {
	p := &e.pairs[i]
	base, derived, r := &e.words[p.base], &e.words[p.derived], e.records[p.pattern]
	share := e.share(p)
	byBase, byDerived := e.needed(p)
	t := e.triangles(p)
	x.Add("odds of kin by form", learn.Logit(p.kin))
	x.Add("odds of direct by form", learn.Logit(p.direct))
	x.Add("kin by form", p.kin)
	x.Add("pattern's kin rate", learn.Logit((max(r.kin-p.kin, 0)+0.5)/r.pairs))
	x.Add("pattern's direct rate", learn.Logit((max(r.direct-share, 0)+0.2)/r.pairs))
	x.Add("pattern's direct links", learn.Ln(max(r.direct-share, 0)+0.1))
	x.Add("affix's direct links", learn.Ln(max(r.yield-share, 0)+0.1))
	x.Add("derived: best other kin base", learn.Logit(derived.asDerived.Without(p.kin)))
	x.Add("derived: best kin derivative", learn.Logit(derived.asBase.First))
	x.Add("derived: best other parent", learn.Logit(derived.parents.Without(p.direct)))
	x.Add("base: best other kin derivative", learn.Logit(base.asBase.Without(p.kin)))
	x.Add("base: best kin base", learn.Logit(base.asDerived.First))
	x.Add("base: best other parent", learn.Logit(base.parents.Without(p.reverse)))
	x.Add("odds of reverse by form", learn.Logit(p.reverse))
	x.Add("base: best other child", learn.Logit(base.children.Without(p.direct)))
	x.Add("derived: best other child", learn.Logit(derived.children.Without(p.reverse)))
	x.Add("needed by the base", byBase)
	x.Add("needed by the derived word", byDerived)
	x.Add("pattern needed by bases", (r.neededByBase-byBase+0.3)/(r.kin-p.kin+1))
	x.Add("pattern needed by derived words", (r.neededByDerived-byDerived+0.3)/(r.kin-p.kin+1))
	x.Add("derived: other kin", learn.Ln(max(derived.kinSum-p.kin, 0)+0.1))
	x.Add("base: other kin", learn.Ln(max(base.kinSum-p.kin, 0)+0.1))
	x.Flag("derived word's best pair", p.kin >= max(derived.asDerived.First, derived.asBase.First))
	x.Flag("base's best pair", p.kin >= max(base.asDerived.First, base.asBase.First))
	x.Add("best triangle", t.best)
	x.Add("all triangles", learn.Ln(t.sum+0.1))
	x.Add("common base", t.siblings)
	x.Add("step between", t.step)
	x.Add("share of words with kin", e.density)
}
