package validate

import (
	"cmp"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/space"
)

// An Explanation gives a pair's probability, and the facts that a person would cite for it.
type Explanation struct {
	Related      float64 `json:"related"`
	Transparency float64 `json:"transparency"`
	// LogOdds is Related as log odds. ModelLogOdds is what the model alone gave, before any dictionary, file, label or
	// correction changed it.
	LogOdds      float64 `json:"logOdds"`
	ModelLogOdds float64 `json:"modelLogOdds"`
	// Reasons starts with those that support the verdict, the strongest first. There is always at least one of those.
	Reasons []Reason `json:"reasons"`
	// Meaning is nil unless both words have vectors.
	Meaning *Meaning `json:"meaning,omitempty"`
	// The top ten contexts of each word and of both, as in the paper's Table 3.
	ContextsA []space.Context `json:"contextsA,omitempty"`
	ContextsB []space.Context `json:"contextsB,omitempty"`
	Shared    []space.Context `json:"shared,omitempty"`
}

// A Reason is a fact about a pair. Whether it speaks for or against kinship follows from the fact alone, and not from
// how the model weighs it.
type Reason struct {
	Topic string `json:"topic"` // a word: "usage", "rule"
	Text  string `json:"text"`  // a phrase in plain words, with the values
	// Weight is above 0 if the fact speaks for kinship, below 0 if against, and 0 if it tells what is not known.
	// Its size is 1 for a hint, 2 for a fair reason and 3 for a strong one.
	Weight float64 `json:"weight"`
}

// The sizes of a Weight.
const (
	hint   = 1
	fair   = 2
	strong = 3
)

// Side returns "for", "against" or "neither".
func (r Reason) Side() string {
	return [...]string{"against", "neither", "for"}[1+cmp.Compare(r.Weight, 0)]
}

// Meaning holds a pair's distributional similarities.
type Meaning struct {
	// Dense is the cosine of the projected dense vectors, which the boosted method uses.
	Dense float32 `json:"dense"`
	// The rest are the paper's: the LMI cosine, the number of shared contexts,
	// and the rank similarity of B seen from A and of A seen from B.
	Cosine         float32 `json:"cosine"`
	SharedContexts int     `json:"sharedContexts"`
	Forward        float32 `json:"forward"`
	Backward       float32 `json:"backward"`
}

const contextsShown = 10

// Explain judges a pair and gives the reasons.
func (s *Scorer) Explain(p Pair) Explanation {
	a, b := p.A.ID, p.B.ID
	x := Explanation{
		Related: s.Related(p), Transparency: s.Transparency(p), ModelLogOdds: logit(s.Unaided(p)),
		ContextsA: s.Space.TopContexts(a, contextsShown), ContextsB: s.Space.TopContexts(b, contextsShown),
		Shared: s.Space.SharedContexts(a, b, contextsShown),
	}
	if v, w := s.profileOf(p.A).vector, s.profileOf(p.B).vector; v.Known() && w.Known() {
		x.Meaning = &Meaning{Dense: v.Cosine(w)}
		x.Meaning.Cosine, x.Meaning.SharedContexts = s.Space.Cosine(a, b)
		x.Meaning.Forward, x.Meaning.Backward = s.Space.NewRanker(s.Seed).Ranks(a, b)
	}
	x.LogOdds, x.Reasons = logit(x.Related), s.factsOf(p).reasons(x.Related)
	return x
}

// Overrule replaces the verdict with a user's own decision, such as a label, and gives text as the only reason.
func (x *Explanation) Overrule(related bool, topic, text string) {
	x.Related = float64(learn.Indicator(related))
	x.Transparency, x.LogOdds, x.Reasons = x.Related, logit(x.Related), []Reason{{topic, text, strong * sideOf(x.Related)}}
}

// sideOf returns 1 for a probability that counts as related, and else -1.
func sideOf(probability float64) float64 {
	return float64(2*learn.Indicator(learn.Accepts(probability)) - 1)
}

const (
	// mostReasons is the most reasons that are given in support of a verdict.
	mostReasons = 3
	// A verdict is sure if the probability of related, or of not related, is at least this.
	sure = 0.8
)

// reasons picks the few facts that best explain a verdict, in this order:
//
//  1. The strongest facts that support it, up to mostReasons. A mere hint is given only as the first or second.
//  2. The strongest fact against it, if that fact is strong or the verdict is not sure.
//  3. One thing that is not known, such as how a rare word is used.
func (f facts) reasons(probability float64) []Reason {
	if settled := f.settled(); settled.Text != "" {
		return []Reason{settled}
	}
	side := sideOf(probability)
	all := f.all()
	slices.SortStableFunc(all, func(a, b Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	var own, opposed, unknown []Reason
	for _, r := range all {
		switch weight := r.Weight * side; {
		case weight == 0:
			unknown = append(unknown, r)
		case weight > 0 && len(own) < mostReasons && (weight > hint || len(own) < 2):
			own = append(own, r)
		case weight < 0 && opposed == nil && (weight == -strong || max(probability, 1-probability) < sure):
			opposed = append(opposed, r)
		}
	}
	if own == nil {
		own = append(own, f.lastResort(side))
	}
	return slices.Concat(own, opposed, unknown[:min(1, len(unknown))])
}
