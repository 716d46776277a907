package inflect

import (
	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/learn"
)

// A groupComparison sums up how each of one group's commonest forms relates to each of the other's, whether or not the
// two were a candidate pair.
type groupComparison struct {
	inflects, support, patterned, misfit, correlation, spread, reliability learn.Mean
	least, most, commonest                                                 float32
	// These two are taken only over the words that the outside Dictionary knows. oneLemma is how often it gives two words
	// one lemma. covered is how often it does not, weighed by how often it does for other pairs of their pattern.
	oneLemma, covered learn.Mean
}

func (m *merging) compareGroups(large, small *group) groupComparison {
	c := groupComparison{least: 1}
	for i, a := range large.commonest {
		for j, b := range small.commonest {
			r, weight := m.relate(a, b), 1/float32((1+i)*(1+j))
			var inflects, support, agreement float32
			if r.pattern >= 0 {
				p := &m.patterns[r.pattern]
				inflects, support, agreement = m.inflects[r.pattern], learn.Ln(1+p.support()), m.agreement[r.pattern].Smoothed(0)
				misfit := m.misfit(r)
				if r.words[0] == a {
					misfit = -misfit
				}
				c.misfit.Add(misfit, 4*weight*inflects)
				c.spread.Add(p.ratio.spread()/max(m.usual.spread, 0.1), 4*weight)
				c.correlation.Add(p.counts.correlation()-m.usual.correlation, 4*weight)
			}
			c.reliability.Add(m.at[r.end].StemReliability(a, r.stemLength), weight)
			c.inflects.Add(inflects, weight)
			c.support.Add(support, weight)
			c.patterned.Add(learn.Indicator(r.pattern >= 0), weight)
			c.least, c.most = min(c.least, inflects), max(c.most, inflects)
			if i+j == 0 {
				c.commonest = inflects
			}
			if m.knows(a) && m.knows(b) {
				share := m.share(a, b)
				c.oneLemma.Add(learn.Indicator(share), weight)
				c.covered.Add(learn.Indicator(!share)*agreement, weight)
			}
		}
	}
	return c
}

// distinctPairs sums the probabilities of the pairs between two groups. It counts only one pair of each pattern, since
// further ones are no new evidence, and tells patterns apart by a hash of 6 bits. second is the highest probability of a
// pair whose pattern is not that of the best pair.
func (m *merging) distinctPairs(candidate *cluster.Candidate) (pairs learn.Mean, second float32) {
	var seen uint64
	for _, e := range candidate.Edges {
		pattern := m.pairs[e.Pair].pattern
		if pattern != m.pairs[candidate.Best.Pair].pattern {
			second = max(second, e.Probability)
		}
		if bit := uint64(1) << (uint32(pattern) * 0x9e3779b1 >> 26); seen&bit == 0 {
			pairs.Add(e.Probability, 1)
			seen |= bit
		}
	}
	return pairs, second
}

// describe adds the features that say whether two groups are one lexeme. They cover the best pair between the groups,
// its pattern, how the groups' representatives relate, what the Dictionary says, and each group by itself.
func (m *merging) describe(x *learn.Row, candidate *cluster.Candidate) {
	best, large, small := &m.pairs[candidate.Best.Pair], &m.groups[candidate.Larger], &m.groups[candidate.Smaller]
	pairs, second := m.distinctPairs(candidate)
	c, s := m.compareGroups(large, small), m.at[best.end]
	x.Add("best pair", learn.Logit(best.probability))
	x.Add("second pair", learn.Logit(second))
	x.Add("pairs", learn.Ln(pairs.Weight))
	x.Add("mean pair", pairs.Sum/pairs.Weight)
	x.Add("pairs a form", learn.Ln(pairs.Sum/float32(small.size)+0.02))
	x.Flag("prefix", best.end != suffix)
	x.Add("stem length", learn.Ln(float32(best.stemLength+1)))
	x.Add("stem length without a repeated affix",
		learn.Ln(float32(best.stemLength-s.repeated(best.words[0], best.words[1], best.stemLength)+1)))
	x.Add("stem solidity", s.StemReliability(best.words[0], best.stemLength))
	x.Add("class: forms expected but absent", best.fit.absent)
	x.Add("class: forms present", best.fit.present)
	var rate, joined learn.Mean
	var inflects float32
	if best.pattern >= 0 {
		rate, inflects = m.rates[best.pattern], m.inflects[best.pattern]
		joined = learn.Mean{Sum: m.joined[best.pattern], Weight: rate.Weight}
	}
	x.Add("pattern inflects", inflects)
	x.Add("pattern's mean pair", rate.Smoothed(0.3))
	x.Add("pattern's pairs joined", joined.Smoothed(0.2))
	x.Add("pattern's pairs", learn.Ln(rate.Weight+1))
	x.Of = "chief forms: " // model.json's name for the groups' commonest forms
	x.Add("inflect", c.inflects.Plain())
	x.Add("odds that they inflect", learn.Logit(c.inflects.Plain()))
	x.Add("support", c.support.Plain())
	x.Add("have a pattern", c.patterned.Plain())
	x.Add("stem solidity", c.reliability.Plain())
	x.Add("least", c.least)
	x.Add("most", c.most)
	x.Add("the commonest two", c.commonest)
	x.Add("correlation", c.correlation.Smoothed(0))
	x.Add("spread", c.spread.Smoothed(1))
	misfit := c.misfit.Smoothed(0)
	x.Add("smaller group is too common", max(misfit, 0))
	x.Add("smaller group is too rare", max(-misfit, 0))
	x.Flag("differ in letter case", m.capital[large.commonest[0]] != m.capital[small.commonest[0]])
	x.Flag("have capitals", m.capital[large.commonest[0]] && m.capital[small.commonest[0]])
	x.Of = "dictionary: "
	x.Flag("given", m.lemmas != nil)
	x.Flag("annotated", m.annotated)
	x.Flag("knows both", c.oneLemma.Weight > 0)
	x.Add("one lemma", c.oneLemma.Plain())
	x.Flag("one lemma for the commonest two", m.share(large.commonest[0], small.commonest[0]))
	x.Add("different, though it covers the pattern", c.covered.Plain())
	shared := m.sharedStem(large, small)
	for i, number := range [2]int32{candidate.Larger, candidate.Smaller} {
		g := &m.groups[number]
		x.Of = [2]string{"larger: ", "smaller: "}[i]
		offer, commonest := m.Offers[number].Without(best.probability), g.commonest[0]
		x.Add("forms", learn.Ln(float32(g.size)))
		x.Flag("alone", g.size == 1)
		x.Add("count", learn.Ln(g.count))
		x.Add("share of its commonest form", m.count[commonest]/g.count)
		x.Add("cohesion", (g.cohesion+0.5)/float32(g.size))
		x.Add("best other offer", offer)
		x.Flag("best offer", best.probability >= offer)
		x.Add("stem lost", float32(min(g.stemLength-shared, 6)))
		x.Add("commonest form beyond the stem", float32(min(m.length(commonest)-shared, 8)))
		x.Flag("commonest form is a lemma in the dictionary", m.isLemma(commonest))
	}
	x.Of = ""
}
