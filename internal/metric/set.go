package metric

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/analogy"
	"wordkin.example/wordkin/internal/word"
)

// A Name selects a metric.
type Name string

// The metrics.
const (
	Combined    Name = "combined"
	LCPref      Name = "lcpref"
	LCSuff      Name = "lcsuff"
	Levenshtein Name = "levenshtein"
	DPW         Name = "dpw"
	Proxinette  Name = "proxinette"
	PHACTS      Name = "phacts"
)

// Names lists the metrics in the order of the paper's tables, then the learned one.
var Names = []Name{LCPref, LCSuff, Levenshtein, DPW, Proxinette, PHACTS, Combined}

// Parse reads a metric's name in any letter case.
func Parse(name string) (Name, error) {
	if known := Name(strings.ToLower(name)); slices.Contains(Names, known) {
		return known, nil
	}
	return "", unknownMetric(name)
}

func unknownMetric(name string) error {
	return fmt.Errorf("unknown metric %q: want one of %s", name, strings.Join(Spelled(), ", "))
}

// Spelled returns Names as strings.
func Spelled() (names []string) {
	for _, name := range Names {
		names = append(names, string(name))
	}
	return names
}

// HasThreshold reports whether the paper bounds the metric's neighbourhoods
// by a score, and not by their size.
func (n Name) HasThreshold() bool { return n == LCPref || n == LCSuff || n == Levenshtein }

// Options change what the metrics compute. The zero value follows the paper.
type Options struct {
	// Threshold is the lowest score that a neighbour may have. If it is 0, the paper's thresholds apply: 2 characters for
	// lcpref and lcsuff, and 0.53 for levenshtein.
	Threshold float64
	// IgnoreCase compares words in small letters. Leave it off for
	// transcriptions in which capitals are other sounds.
	IgnoreCase bool
	// ByFrequency trains phacts on each word as often as it occurs.
	ByFrequency bool
	// Seed is for the map of phacts, and for discovery.
	Seed uint64
}

// A Set is the metrics over one vocabulary. Goroutines may share it.
type Set struct {
	Vocabulary *word.Vocabulary
	// Analogies indexes the spellings for finding analogies.
	Analogies func() *analogy.List
	options   Options
	links     func(context.Context) (Links, error)
	spellings func() []string
	features  func() *Features
	prepared  map[Name]*prepared
}

type prepared struct {
	sync.Mutex
	index     Index
	searchers sync.Pool
}

// NewSet returns the metrics over a vocabulary. Each index is built only when its metric is first used. Only the
// combined metric calls links, so that may be nil if only the others are used.
func NewSet(vocabulary *word.Vocabulary, links func(context.Context) (Links, error), options Options) *Set {
	s := &Set{Vocabulary: vocabulary, options: options, links: links, prepared: map[Name]*prepared{}}
	for _, name := range Names {
		s.prepared[name] = &prepared{}
	}
	s.spellings = sync.OnceValue(func() []string {
		spellings := make([]string, vocabulary.Len())
		for id, e := range vocabulary.Entries() {
			spellings[id] = s.Spell(e.Lemma)
		}
		return spellings
	})
	s.features = sync.OnceValue(func() *Features { return NewFeatures(s.spellings()) })
	s.Analogies = sync.OnceValue(func() *analogy.List { return analogy.NewList(s.spellings()) })
	return s
}

// Spell returns a lemma as the metrics compare it.
func (s *Set) Spell(lemma string) string {
	if s.options.IgnoreCase {
		return word.Fold(lemma)
	}
	return lemma
}

// ready returns a metric's index, and builds it on first use. If that fails, as when ctx is cancelled, the next call
// tries again.
func (s *Set) ready(ctx context.Context, name Name) (*prepared, error) {
	p := s.prepared[name]
	if p == nil {
		return nil, unknownMetric(string(name))
	}
	p.Lock()
	defer p.Unlock()
	if p.index == nil {
		index, err := s.prepare(ctx, name)
		if err != nil {
			return nil, err
		}
		p.index, p.searchers.New = index, func() any { return index.Searcher() }
	}
	return p, nil
}

func (s *Set) prepare(ctx context.Context, name Name) (Index, error) {
	shortest := int(math.Ceil(min(word.MaxLength+1, cmp.Or(s.options.Threshold, ShortestEnd))))
	switch name {
	case Combined:
		return s.prepareCombined(ctx)
	case LCPref:
		return NewLCPref(s.spellings(), shortest), nil
	case LCSuff:
		return NewLCSuff(s.spellings(), shortest), nil
	case Levenshtein:
		return NewLevenshtein(s.spellings(), float32(cmp.Or(s.options.Threshold, LowestRatio))), nil
	case DPW:
		return s.features().DPW(ctx)
	case PHACTS:
		frequencies, err := s.frequencies()
		if err != nil {
			return nil, err
		}
		return s.features().PHACTS(ctx, frequencies, s.options.Seed)
	}
	return s.features().Proxinette(), nil
}

func (s *Set) prepareCombined(ctx context.Context) (Index, error) {
	model, err := DefaultCombined()
	if err != nil {
		return nil, err
	}
	links, err := s.links(ctx)
	if err != nil {
		return nil, err
	}
	return NewCombined(s.Vocabulary, links, model), nil
}

// frequencies returns nil unless PHACTS is to learn from them.
func (s *Set) frequencies() (frequencies []float64, err error) {
	if !s.options.ByFrequency {
		return nil, nil
	}
	for _, e := range s.Vocabulary.Entries() {
		frequencies = append(frequencies, e.Frequency)
	}
	if !slices.ContainsFunc(frequencies, func(f float64) bool { return f > 0 }) {
		return nil, errors.New("phacts cannot be trained by frequency: the words have no frequencies")
	}
	return frequencies, nil
}
