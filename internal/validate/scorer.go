package validate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A Scorer applies a model to a lexicon. Its answers do not depend on the order
// of a pair's words. Goroutines may share it.
type Scorer struct {
	*Evidence
	// links are the graph's, with the probabilities that were settled outside the model.
	links []graph.Link
	// finished says that every link already has its final probability, as in a lexicon that was opened from a file.
	finished bool
	paper    *paperModel
	// For the boosted method. graded is nil if the model has no grades.
	related, graded *boundClassifier
	drifted         func() *boundClassifier
}

// A boundClassifier is a classifier with the weights and cache for one lexicon.
type boundClassifier struct {
	*Evidence
	classifier *classifier
	weights    weights
	// against caches each link's odds against, as the bits of a float32. It is 0 until the link is first scored.
	against []atomic.Uint32
}

// Scorer returns the model's scorer for a lexicon.
func (m *Model) Scorer(e *Evidence) *Scorer {
	s := &Scorer{Evidence: e, links: e.Graph.Links, paper: m.parts.Paper}
	bind := func(j *classifier, language string) *boundClassifier {
		if j == nil {
			return nil
		}
		return &boundClassifier{e, j, j.weightsFor(language), make([]atomic.Uint32, len(e.Graph.Links))}
	}
	if boosted := m.parts.Boosted; boosted != nil {
		x, language := boosted.expertFor(e), e.language(boosted.Languages)
		s.related, s.graded = bind(x.Related, language), bind(x.Graded, language)
	}
	s.drifted = sync.OnceValue(func() *boundClassifier {
		boosted := m.parts.Boosted
		if boosted == nil || boosted.expertFor(e).Drifted == nil {
			boosted = Default().parts.Boosted
		}
		return bind(boosted.expertFor(e).Drifted, e.language(boosted.Languages))
	})
	return s
}

// Given returns a scorer that reads the links' probabilities from rated, which must be the same graph with other
// figures. It shares the cached work of s.
func (s *Scorer) Given(rated *graph.Graph) *Scorer {
	given := *s
	given.links = rated.Links
	return &given
}

// Rate returns the graph with the probability of every link set. That is the model's figure, unless a file, a
// dictionary or a label has settled the link. No later step of a build changes it.
func (s *Scorer) Rate(ctx context.Context) (*graph.Graph, error) {
	links := slices.Clone(s.links)
	return s.Graph.Rated(links), work.For(ctx, len(links), func(i int) {
		l := &links[i]
		pair := Pair{s.Term(l.Base), s.Term(l.Derived), []graph.Step{{Link: int32(i)}}}
		// Record how far the grade moved the link from the model's figure, so that longer paths through it move too.
		if l.Source == graph.FromGrade {
			l.DictionaryShift = float32(math.Round(4*math.Log(float64(l.Probability)/max(s.Unaided(pair), 1e-4)))) / 4
		}
		l.Probability = float32(s.Related(pair))
	})
}

// Related returns the probability that the two words are related in both form and meaning. It starts from the model's
// answer, and corrects that by any settled links on their path.
func (s *Scorer) Related(p Pair) float64 { return s.applySettled(p.Path, s.Unaided(p)) }

// Unaided is Related by the model alone.
func (s *Scorer) Unaided(p Pair) float64 {
	switch {
	case p.same():
		return 1
	case s.paper != nil:
		return s.paper.probability(s.Evidence, p)
	}
	return learn.Sigmoid(s.related.odds(p))
}

// Along is Related for two entries whose path the caller has already found. If several paths are equally short, the
// caller should take the one from the lower ID, as Evidence.Pair does, to get the same answer.
func (s *Scorer) Along(a, b word.ID, path []graph.Step) float64 {
	return s.Related(Pair{s.Term(a), s.Term(b), path})
}

// applySettled corrects the model's probability of a pair by the settled links on its path. A link is settled if a
// dictionary, a file, a label or a correction has fixed its probability. Each such link shifts the pair's log odds, and
// the pair is never likelier than the least likely of them.
func (s *Scorer) applySettled(path []graph.Step, probability float64) float64 {
	support, ceiling, settled := s.support(path)
	switch {
	case !settled && len(path) == 1:
		return s.ofLink(s.links[path[0].Link], probability)
	case !settled:
		return probability
	case len(path) == 1:
		return ceiling
	}
	return min(learn.Sigmoid(logit(probability)+support), ceiling)
}

// variantProbability is the lowest probability of a link between two spellings of one word. Each text keeps to one
// spelling, so usage makes Delphin and Delfin look further apart than they are.
const variantProbability = 0.95

// ofLink returns the probability of a link that is not settled. A finished lexicon has stored a figure for it, and we
// return that, so that the pair has the same probability wherever it is shown.
func (s *Scorer) ofLink(l graph.Link, byModel float64) float64 {
	base, derived := s.Vocabulary.Lemma(l.Base), s.Vocabulary.Lemma(l.Derived)
	switch {
	case s.finished && l.Probability > 0:
		return float64(l.Probability)
	case l.Kind == graph.Variant && word.Capitalised(base) == word.Capitalised(derived):
		return max(byModel, variantProbability)
	}
	return byModel
}

// support returns what the settled links of a path add to its log odds, the highest probability that they allow it, and
// whether it has any such link.
func (s *Scorer) support(path []graph.Step) (sum, ceiling float64, settled bool) {
	ceiling = 1
	// A correction adds enough to outweigh the model, but it says nothing about the path's other links. So each of those
	// limits the path too, even if it is not settled.
	if slices.ContainsFunc(path, func(step graph.Step) bool { return s.links[step.Link].Source == graph.FromCorrection }) {
		for _, step := range path {
			ceiling = min(ceiling, float64(s.links[step.Link].Probability))
		}
	}
	for _, step := range path {
		if support, isSettled := s.links[step.Link].Support(); isSettled {
			sum, ceiling, settled = sum+float64(support), min(ceiling, float64(s.links[step.Link].Probability)), true
		}
	}
	return sum, ceiling, settled
}

func logit(p float64) float64 {
	p = min(max(p, 1e-6), 1-1e-6)
	return math.Log(p / (1 - p))
}

// gradePerOdds says how much the log odds of transparency rise when those of being related rise by 1. It is the slope of
// a regression over labelled links.
const gradePerOdds = 0.45

// Transparency grades how plainly one word's meaning shows in the other, from
// 0 (not at all) to 1. Under the paper's method it is Related.
func (s *Scorer) Transparency(p Pair) float64 {
	if len(p.Path) == 1 {
		if grade, graded := s.links[p.Path[0].Link].Grade(); graded {
			return float64(grade-word.LowestGrade) / (word.HighestGrade - word.LowestGrade)
		}
	}
	if s.graded == nil || p.same() {
		return s.Related(p)
	}
	unaided := s.Unaided(p)
	return learn.Sigmoid(s.graded.odds(p) + gradePerOdds*(logit(s.applySettled(p.Path, unaided))-logit(unaided)))
}

// Drifted is for two words that are not related in meaning. It returns the probability that they are related in history
// (class M: depart, department), and not alike by accident (class N: corn, corner).
func (s *Scorer) Drifted(p Pair) float64 {
	if s.drifted() == nil { // the default model is being fitted
		return 0
	}
	return learn.Sigmoid(s.drifted().odds(p))
}

// leastDrifted asks that class M be twice as likely as class N. Words are cut into morphemes at a link of class M, so a
// link that the model cannot decide on, such as that from corn to corner, is better taken for an accident.
const leastDrifted = 2.0 / 3

// Class returns R for a link whose probability reaches one half, M if its words were probably once related, and otherwise N.
func (s *Scorer) Class(link int32) word.Class {
	l := s.links[link]
	if learn.Accepts(float64(l.Probability)) {
		return word.Related
	}
	grade, graded := l.Grade()
	if graded && grade > word.LowestGrade ||
		!graded && s.Drifted(Pair{s.Term(l.Base), s.Term(l.Derived), []graph.Step{{Link: link}}}) >= leastDrifted {
		return word.Morphological
	}
	return word.Unrelated
}

var scratchFacts = sync.Pool{New: func() any { return new(pairFacts) }}

// odds returns the log odds of any pair. For a pair with a path it gives what chain.odds does, but scores each link
// only once for all the pairs whose paths use it.
func (s *boundClassifier) odds(p Pair) float64 {
	if p.Path == nil {
		return float64(s.classifier.unlinkedOdds(s.weights, s.guess(p)))
	}
	if p.A.ID > p.B.ID {
		p = p.reversed()
	}
	var against float64
	for _, step := range p.Path {
		against += float64(s.linkAgainst(step.Link))
	}
	facts := scratchFacts.Get().(*pairFacts)
	defer scratchFacts.Put(facts)
	row := s.pairRow(facts, s.profile(p.A.ID), s.profile(p.B.ID), p.Path)
	return float64(s.classifier.Pair.sum(s.weights.Pair, row)) - math.Log(against)
}

func (s *boundClassifier) linkAgainst(link int32) float32 {
	bits := s.against[link].Load()
	if bits == 0 {
		bits = math.Float32bits(float32(oddsAgainst(s.classifier.linkOdds(s.weights, s.graphLink(link)))))
		s.against[link].Store(bits)
	}
	return math.Float32frombits(bits)
}

// ScorerOf returns the scorer of the model that a lexicon was built with.
func ScorerOf(ctx context.Context, l *lexicon.Lexicon) (*Scorer, error) {
	stored, err := l.Model()
	if err != nil {
		return nil, err
	}
	model, err := Unmarshal(stored)
	if err != nil {
		return nil, fmt.Errorf("the lexicon's model: %w", err)
	}
	evidence, err := EvidenceOf(ctx, l)
	if err != nil {
		return nil, err
	}
	scorer := model.Scorer(evidence)
	scorer.finished = true
	return scorer, nil
}
