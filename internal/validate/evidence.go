// Package validate decides whether two words that are alike in form are also related in meaning. In goes a pair, and
// out comes a probability with its reasons: high for govern and governor, which occur near the same words, and low for
// corn and corner, which do not.
//
// The classes of pairs are those of Zeller, Padó and Šnajder (2014), which the comments here call "the paper". Class R
// is related in form and meaning, class M only in history (depart, department), and class N is alike by accident.
//
// [NewEvidence] gathers what a lexicon knows without labels. A [Model] turns that evidence into probabilities:
// [Default] needs no labels, and [Train] fits a model to a user's. [Model.Scorer] joins a model to a lexicon's
// evidence, and can then judge and explain any pair.
//
// There are two methods. [Paper] is the paper's own, in the files paper*.go. [Boosted] is the default, and works so:
//
//  1. It scores each link on the path between the two words (link_features.go).
//  2. It combines those scores so that the weakest link counts most (chain.go).
//  3. It corrects the result by comparing the two words directly (pair_features.go).
//
// If no path joins the words, it guesses a link from their spellings (unlinked.go). docs/methods/validation.md explains
// both methods.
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
	// coverage says how well the corpus shows the linked words, from 0 to 1. It is the mean, over all links, of the
	// product of the trust in the two words' vectors.
	coverage float32
	// projection maps the vectors to the directions in which linked words agree. Govern and governor share a topic but not
	// a part of speech, and the projection stresses the topic.
	projection *space.Projection
	// sharpness scales the trust in every vector. It is 1 for good vectors, and less if even unrelated words often have a
	// high cosine.
	sharpness float32

	profiles  memo[profile]
	relatives memo[relatives]
	rules     memo[ruleProfile]
	changes   func() changeIndex
	paper     func() *paperEvidence
}

const (
	// projectionLinks is the most links that a projection is fitted on.
	projectionLinks = 16_000
	// The projection is fitted only on words that were seen with at least projectionSupport context words.
	projectionSupport = 10
	// usualSpread is the root mean square of the cosines of unrelated words, where the vectors are good.
	usualSpread = 0.22
)

// NewEvidence prepares a lexicon for validation. It takes only some 50 ms, because most statistics are worked out when
// they are first needed.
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

// measureSharpness compares the cosines of random words with usualSpread. It starts from ten imaginary pairs of the
// usual spread, so that a tiny sample gives about 1.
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

// A memo holds values that are worked out on first use. It needs no lock: two goroutines may both work out a value, but
// they get the same result.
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
