package validate

import (
	"math"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/space"
)

// profiledLinks is the most links of one rule that its profile is worked out from.
const profiledLinks = 400

// A ruleProfile describes a rule, such as -ness, by statistics of its links. It needs no labels. The figures on usage
// and frequency are smoothed towards those of a typical rule, so that a rule with few links looks typical.
type ruleProfile struct {
	size      float32 // log of its share of all links
	prefixing float32 // the share of its links that add a prefix
	stem      float32 // the mean length of their stems

	surplus float32 // the mean cosine, less that of kin
	drift   float32 // the share of well-seen pairs that are not alike
	// These are the directions and lengths of the mean vector of the rule's bases, and of that of its derived words.
	base, derived             space.Vector
	baseLength, derivedLength float32

	ratio       float32 // mean log frequency of the derived word, less the base's
	correlation float32 // of the two
}

// noRule stands for a link that no rule makes.
const noRule = -1

func (e *Evidence) rule(rule int32) *ruleProfile {
	if rule == noRule {
		return &ruleProfile{size: -10, stem: 5, drift: 0.2, ratio: -1}
	}
	return e.rules.get(rule, func() *ruleProfile {
		r := &ruleProfile{size: float32(math.Log(float64(1+len(e.linksByRule[rule])) / float64(len(e.Graph.Links)+5000)))}
		var pairs [][2]*profile
		for _, i := range spread(e.linksByRule[rule], profiledLinks) {
			pairs = append(pairs, [2]*profile{e.profile(e.Graph.Links[i].Base), e.profile(e.Graph.Links[i].Derived)})
		}
		if pairs != nil {
			r.measureForm(pairs)
			r.measureUsage(pairs)
			r.measureFrequency(pairs)
		}
		return r
	})
}

func (r *ruleProfile) measureForm(pairs [][2]*profile) {
	for _, pair := range pairs {
		stem := align(pair[0].letters, pair[1].letters)
		r.stem += float32(stem.length) / float32(len(pairs))
		r.prefixing += learn.Indicator(stem.startB > stem.startA) / float32(len(pairs))
	}
}

func (r *ruleProfile) measureUsage(pairs [][2]*profile) {
	var bases, derived blend
	var total, wellSeen, unlike float32
	for _, pair := range pairs {
		surplus, weight := pair[0].surplus(pair[1].usage)
		r.surplus, total = r.surplus+surplus, total+weight
		bases.add(pair[0], weight)
		derived.add(pair[1], weight)
		if weight > 0.35 {
			wellSeen, unlike = wellSeen+1, unlike+learn.Indicator(pair[0].likeness(pair[1].usage) < 0)
		}
	}
	total += 3
	r.surplus, r.drift = r.surplus/total, (unlike+1)/(wellSeen+5)
	r.base, r.baseLength = bases.usage().vector, bases.length()/total
	r.derived, r.derivedLength = derived.usage().vector, derived.length()/total
}

func (r *ruleProfile) measureFrequency(pairs [][2]*profile) {
	n := float32(len(pairs))
	var meanX, meanY, xx, yy, xy float32
	for _, pair := range pairs {
		meanX, meanY = meanX+pair[0].frequency/n, meanY+pair[1].frequency/n
	}
	for _, pair := range pairs {
		x, y := pair[0].frequency-meanX, pair[1].frequency-meanY
		xx, yy, xy = xx+x*x, yy+y*y, xy+x*y
	}
	r.ratio = (n*(meanY-meanX) - 3) / (n + 3)
	r.correlation = (xy + 8) / sqrt((xx+20)*(yy+20))
}

// residual is the cosine of two words after we subtract the rule's usual base from one, and its usual derived word from
// the other. It is high if the two differ in the way that the rule's other pairs do.
func (r *ruleProfile) residual(base, derived space.Vector) float32 {
	b, d := r.baseLength, r.derivedLength
	dot := base.Cosine(derived) - d*base.Cosine(r.derived) - b*derived.Cosine(r.base) + b*d*r.base.Cosine(r.derived)
	squares := (1 - 2*b*base.Cosine(r.base) + b*b) * (1 - 2*d*derived.Cosine(r.derived) + d*d)
	return dot / sqrt(max(squares, 1e-4))
}
