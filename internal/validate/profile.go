package validate

import (
	"math"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
)

// A profile is what is known of one word by itself.
type profile struct {
	Term
	letters []rune
	// frequency is the log of 1 + the word's count, scaled to a corpus of usualTokens. share is the log of its part of the
	// count of all its homographs: it is near 0 for the usual reading of a spelling, and far below for a rare one.
	frequency, share float32
	usage
	plain space.Vector // without the projection
	// The entries from first up to end are spelled like it, letter case aside.
	first, end word.ID
}

// A usage says how a word is used. It is a projected vector, with how far that can be trusted, from 0 to 1.
type usage struct {
	vector space.Vector
	trust  float32
}

const (
	// Counts are scaled to a corpus of usualTokens, so that one model suits corpora of any size.
	usualTokens = 15e6
	// A small corpus is scaled up by at most maxScale. Otherwise a word that was seen once would look common.
	maxScale = 10
	// halfSupport is the number of context words at which a vector is half signal and half noise.
	halfSupport = 40
)

// trust says how far to believe the vector of a word that was seen with so many context words. It is 0 for a word that
// the corpus lacks, and nears 1 for a common one.
func trust(support float32) float32 { return sqrt(support / (support + halfSupport)) }

// likeness turns the cosine of two usages into evidence. It is above 0 if the cosine is nearer to that of kin than to
// that of unrelated words. It fades to 0 as trust falls, so that a rare word says nothing either way.
func (u usage) likeness(v usage) float32 { return likeness(u.vector.Cosine(v.vector), u.trust*v.trust) }

func likeness(cosine, trust float32) float32 { return trust * (cosine - kinCosine(trust)/2) }

// kinCosine returns the usual cosine of two related words, given the trust in their vectors. It is lower for rare
// words, because their vectors are noisy.
func kinCosine(trust float32) float32 { return 0.25 + 0.35*trust*trust }

func (e *Evidence) profile(id word.ID) *profile {
	return e.profiles.get(int32(id), func() *profile {
		p := &profile{Term: e.Term(id), plain: e.Space.Vector(id)}
		p.letters = bareLetters(p.Lemma)
		if p.vector = e.projection.Vector(id); p.vector.Known() {
			p.trust = e.sharpness * trust(e.Space.Support(id))
		}
		p.first, p.end = e.Vocabulary.Homographs(id)
		var spelled float64
		for other := p.first; other < p.end; other++ {
			spelled += e.frequency(other)
		}
		p.frequency = float32(math.Log1p(e.frequency(id) * min(maxScale, usualTokens/max(1, e.tokens))))
		p.share = float32(math.Log((e.frequency(id) + 0.3) / (spelled + 0.3)))
		return p
	})
}

func (e *Evidence) profileOf(t Term) *profile {
	if t.ID == word.None {
		return &profile{Term: t, letters: bareLetters(t.Lemma)}
	}
	return e.profile(t.ID)
}

func (p *profile) spelledLike(q *profile) bool { return slices.Equal(p.letters, q.letters) }

// relatives sums up a word's bases (parents) and derivatives (children).
type relatives struct {
	// prefixed counts the children whose rule mostly adds a prefix.
	parents, children, prefixed int
	// below blends the word's usage with that of its derivatives, which helps if the word is rare. For govern, it adds
	// governor and government. The blend is the direction of a weighted sum of vectors. We keep that sum's length and its
	// total weight (mass), so that the method without can take a word out again.
	below        usage
	length, mass float32
	// around is the same blend with the word's bases too.
	around usage
	// surplus adds up the word's usage.surplus with each of its derivatives, and weight adds up the weights of those.
	surplus, weight float32
}

func (e *Evidence) relativesOf(p *profile) *relatives {
	if p.ID == word.None {
		return new(relatives)
	}
	return e.relatives.get(int32(p.ID), func() *relatives {
		r := new(relatives)
		var sum blend
		sum.add(p, p.trust*p.trust)
		for _, i := range e.Graph.LinksOf(p.ID) {
			if link := e.Graph.Links[i]; link.Base == p.ID {
				child := e.profile(link.Derived)
				sum.add(child, e.blendWeight(link, child))
				surplus, weight := p.surplus(child.usage)
				r.children, r.surplus, r.weight = r.children+1, r.surplus+surplus, r.weight+weight
				if e.rule(link.Rule).prefixing > 0.5 {
					r.prefixed++
				}
			}
		}
		r.below, r.length, r.mass = sum.usage(), sum.length(), sum.mass
		for _, i := range e.Graph.LinksOf(p.ID) {
			if link := e.Graph.Links[i]; link.Derived == p.ID {
				parent := e.profile(link.Base)
				sum.add(parent, e.blendWeight(link, parent))
				r.parents++
			}
		}
		r.around = sum.usage()
		return r
	})
}

// surplus returns how far the cosine of two usages is above that of usual kin, already multiplied by a weight that
// grows with the trust in them. It returns that weight too, so that callers can take a weighted mean.
func (u usage) surplus(v usage) (surplus, weight float32) {
	trust := u.trust * v.trust
	return trust * trust * (u.vector.Cosine(v.vector) - kinCosine(trust)), trust * trust
}

// blendWeight returns the weight of the word at one end of a link in the blend of the word at the other end. It is low
// for a rare word, and for a rule that often changes the meaning or adds a prefix.
func (e *Evidence) blendWeight(link graph.Link, end *profile) float32 {
	rule := e.rule(link.Rule)
	safety := min(max(1+4*rule.surplus, 0), 1) * (1 - 0.7*rule.prefixing)
	return 0.5 * safety * end.trust * end.trust
}

// A blend is a weighted sum of usages.
type blend struct {
	sum  [space.ProjectedDimensions]float32
	mass float32
}

func (b *blend) add(p *profile, weight float32) {
	p.vector.AddTo(b.sum[:], weight)
	b.mass += weight
}

func (b *blend) usage() usage {
	if b.mass == 0 {
		return usage{}
	}
	return usage{space.Direction(b.sum[:]), sqrt(min(b.mass, 1))}
}

func (b *blend) length() float32 {
	var squares float32
	for _, x := range b.sum {
		squares += x * x
	}
	return sqrt(squares)
}

// without compares r.below with another usage, and returns their likeness and the trust in it. It first takes one
// derivative, which has the given weight, out of the blend. Otherwise governor would be compared with a blend that holds
// governor.
func (r *relatives) without(child usage, weight float32, other usage) (float32, float32) {
	squares := r.length*r.length - 2*r.length*weight*r.below.vector.Cosine(child.vector) + weight*weight
	if r.mass-weight < 0.01 || squares <= 0 {
		return 0, 0
	}
	cosine := (r.length*r.below.vector.Cosine(other.vector) - weight*child.vector.Cosine(other.vector)) / sqrt(squares)
	trust := sqrt(min(r.mass-weight, 1)) * other.trust
	return likeness(min(max(cosine, -1), 1), trust), trust
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func log1p[T int | float32](x T) float32 { return float32(math.Log1p(float64(x))) }
