package discover

import (
	"context"
	"math/rand/v2"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// usageEvidence describes a pair by how often its words occur, and by how alike their contexts are. A feature is 0 where
// the frequency or the vector that it needs is missing.
type usageEvidence struct {
	*candidates
	// closeness is the cosine of each pair's vectors, on a scale that does not depend on the kind of vectors: 0 for
	// random words, and 1 for this list's surest pairs. measured says which pairs have one.
	closeness []float32
	measured  []bool
	closest   []learn.TopTwo // by word
	records   []usageRecord
}

// A usageRecord sums over the pairs of a pattern.
type usageRecord struct{ closeness, rarity learn.Mean }

func newUsageEvidence(ctx context.Context, c *candidates, in Input) (*usageEvidence, error) {
	e := &usageEvidence{
		candidates: c, closeness: make([]float32, len(c.pairs)), measured: make([]bool, len(c.pairs)),
		closest: make([]learn.TopTwo, c.Len()), records: make([]usageRecord, len(c.patterns)),
	}
	if in.Similarity != nil && len(c.pairs) > 0 {
		if err := e.measure(ctx, in); err != nil {
			return nil, err
		}
	}
	for i := range c.pairs {
		p := &c.pairs[i]
		if e.measured[i] {
			e.records[p.pattern].closeness.Add(e.closeness[i], 1)
			e.closest[p.base].Add(e.closeness[i])
			e.closest[p.derived].Add(e.closeness[i])
		}
		if e.counted(p) {
			e.records[p.pattern].rarity.Add(e.rarity(p), 1)
		}
	}
	return e, nil
}

// measure sets the closeness of each pair. The mean cosine of random words gives the 0 of its scale, and that of the
// pairs which are most likely direct gives the 1.
func (e *usageEvidence) measure(ctx context.Context, in Input) error {
	err := work.For(ctx, len(e.pairs), func(i int) {
		e.closeness[i], e.measured[i] = in.Similarity(e.commonest[e.pairs[i].base], e.commonest[e.pairs[i].derived])
	})
	var sure, chance learn.Mean
	for i, p := range e.pairs {
		if e.measured[i] {
			sure.Add(e.closeness[i], p.direct*p.direct)
		}
	}
	const draws = 5000
	random := rand.New(rand.NewPCG(in.Seed, 0))
	for range draws {
		a, b := e.pairs[random.IntN(len(e.pairs))].base, e.pairs[random.IntN(len(e.pairs))].derived
		if cosine, known := in.Similarity(e.commonest[a], e.commonest[b]); known && a != b {
			chance.Add(cosine, 1)
		}
	}
	span := sure.Smoothed(0) - chance.Smoothed(0)
	if sure.Weight < 10 || span <= 0 { // too few or too poor vectors to set the scale
		clear(e.measured)
	}
	for i, cosine := range e.closeness {
		if e.closeness[i] = 0; e.measured[i] {
			e.closeness[i] = min(max((cosine-chance.Smoothed(0))/span, -1), 3)
		}
	}
	return err
}

func (e *usageEvidence) counted(p *pair) bool {
	return e.frequency[p.base] > 0 && e.frequency[p.derived] > 0
}

// rarity is the log of how many times rarer the derived word is than its base.
func (e *usageEvidence) rarity(p *pair) float32 {
	return min(max(learn.Ln(e.frequency[p.base]/e.frequency[p.derived]), -8), 8)
}

func (e *usageEvidence) describe(x *learn.Row, i int) {
	p := &e.pairs[i]
	record := e.records[p.pattern]
	var counts [4]float32
	if e.counted(p) {
		rarer := min(learn.Ln(min(e.frequency[p.base], e.frequency[p.derived])+1), 8)
		counts = [...]float32{1, e.rarity(p), rarer, e.rarity(p) - record.rarity.Smoothed(0)}
	}
	var contexts [5]float32
	if own := e.closeness[i]; e.measured[i] {
		record.closeness.Add(own, -1)
		contexts = [...]float32{1, own, own * counts[2] / 4, e.closest[p.base].Without(own), e.closest[p.derived].Without(own)}
	}
	for k, name := range [...]string{"both counted", "rarity", "lower frequency", "rarity beside the pattern's"} {
		x.Add(name, counts[k])
	}
	for k, name := range [...]string{"both have vectors", "closeness",
		"closeness when frequent", "base: closest other", "derived: closest other"} {
		x.Add(name, contexts[k])
	}
	x.Add("pattern's closeness", record.closeness.Smoothed(0))
	x.Flag("pattern has vectors", record.closeness.Weight >= 3)
}
