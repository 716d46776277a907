// Package validate decides whether two words that are alike in form are also
// related in meaning. In goes a pair, and out comes a probability with its reasons:
// high for govern and governor, which occur near the same words, and low for corn
// and corner, which do not.
//
// NewEvidence gathers what a lexicon knows without labels. A Model turns that
// into probabilities: Default needs no labels, and Train fits one to a user's.
// Model.Scorer joins the two, and judges and explains any pair.
//
// There are two methods. Paper is that of Zeller, Padó and Šnajder (2014), in
// the files paper*.go. Boosted is the default: it scores each link of a pair's
// path (link_features.go), lets the weakest decide, and corrects that by the
// pair's own evidence (pair_features.go, chain.go). Pairs without a path are
// judged in unlinked.go. docs/methods/validation.md explains both.
package validate

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
)

// A Source is what a lexicon knows before validation.
type Source struct {
	Vocabulary *word.Vocabulary
	Graph      *graph.Graph
	Space      *space.Space // nil without a corpus or vectors
	Forms      []word.Form  // sorted by spelling; may be empty
	Language   string       // "" unless it was declared
	Seed       uint64
}

// Evidence is a Source with statistics of its words and rules. Goroutines may
// share it.
type Evidence struct {
	Source
	linksByRule [][]int32
	tokens      float64
	hasVectors  bool
	// coverage is the share of links whose words both have vectors, by their trust.
	coverage   float32
	projection *space.Projection
	// sharpness is below 1 where even unrelated words often have a high cosine.
	sharpness float32

	profiles  memo[profile]
	relatives memo[relatives]
	rules     memo[ruleProfile]
	changes   func() changeIndex
	paper     func() *paperEvidence
}

const (
	projectionLinks = 16_000
	// projectionSupport is the least support of a word that the projection is fitted on.
	projectionSupport = 10
	// usualSpread is the root mean square cosine of unrelated words in a sound space.
	usualSpread = 0.22
)

// NewEvidence takes some 50 ms: most statistics are worked out when first needed.
func NewEvidence(ctx context.Context, source Source) (*Evidence, error) {
	if source.Space == nil {
		source.Space = space.FromVectors(source.Vocabulary, nil)
	}
	entries, rules := source.Vocabulary.Len(), len(source.Graph.Rules)
	e := &Evidence{
		Source: source, linksByRule: make([][]int32, rules),
		profiles: make(memo[profile], entries), relatives: make(memo[relatives], entries), rules: make(memo[ruleProfile], rules),
	}
	for id := range word.ID(entries) {
		e.tokens += e.frequency(id)
	}
	var wellSeen [][2]word.ID
	for i, link := range e.Graph.Links {
		e.linksByRule[link.Rule] = append(e.linksByRule[link.Rule], int32(i))
		base, derived := e.Space.Support(link.Base), e.Space.Support(link.Derived)
		e.coverage += trust(base) * trust(derived) / float32(len(e.Graph.Links))
		if min(base, derived) >= projectionSupport && e.Space.Vector(link.Base).Known() && e.Space.Vector(link.Derived).Known() &&
			e.Vocabulary.Lemma(link.Base) != e.Vocabulary.Lemma(link.Derived) {
			wellSeen = append(wellSeen, [2]word.ID{link.Base, link.Derived})
		}
	}
	e.projection = e.Space.NewProjection(spread(wellSeen, projectionLinks), space.QuickInputs)
	sample := e.Space.Sample(500, 0, e.Seed)
	e.hasVectors, e.sharpness = len(sample) > 0, e.measureSharpness(sample)
	e.changes = sync.OnceValue(e.indexChanges)
	e.paper = sync.OnceValue(func() *paperEvidence { return newPaperEvidence(e) })
	return e, ctx.Err()
}

func (e *Evidence) measureSharpness(sample []word.ID) float32 {
	vectors := make([]space.Vector, len(sample))
	squares, pairs := usualSpread*usualSpread*10, 10.0
	for i, id := range sample {
		vectors[i] = e.projection.Vector(id)
		for _, other := range vectors[max(0, i-10):i] {
			squares, pairs = squares+math.Pow(float64(other.Cosine(vectors[i])), 2), pairs+1
		}
	}
	return float32(min(1, usualSpread/math.Sqrt(squares/pairs)))
}

// spread returns up to n items, evenly spaced.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	sample := make([]T, n)
	for i := range sample {
		sample[i] = items[i*len(items)/n]
	}
	return sample
}

// A memo holds values that are worked out on first use. Two goroutines may
// both work one out, and get the same.
type memo[T any] []atomic.Pointer[T]

func (m memo[T]) get(i int32, compute func() *T) *T {
	value := m[i].Load()
	if value == nil {
		value = compute()
		m[i].Store(value)
	}
	return value
}

// EvidenceOf returns a lexicon's evidence.
func EvidenceOf(ctx context.Context, l *lexicon.Lexicon) (*Evidence, error) {
	vectors, err := l.Space()
	if err != nil {
		return nil, err
	}
	forms, err := l.Forms()
	if err != nil {
		return nil, err
	}
	return NewEvidence(ctx,
		Source{Vocabulary: l.Vocabulary, Graph: l.Graph, Space: vectors, Forms: forms, Language: l.Manifest.Language, Seed: l.Manifest.Seed})
}
