package wordkin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

// A Metric is a measure of how alike two words are in form.
type Metric = metric.Name

// These are the metrics of Hathout (2014), and Combined, which is wordkin's own and ranks better.
const (
	// Combined is a learned score from 0 to 1. It ranks a word's family first, and then its series: the words that are made
	// by the same rule.
	Combined = metric.Combined
	// LCPref is the length of the longest common prefix.
	LCPref = metric.LCPref
	// LCSuff is the length of the longest common suffix.
	LCSuff = metric.LCSuff
	// Levenshtein is the Levenshtein ratio, with substitutions costing 2.
	Levenshtein = metric.Levenshtein
	// DPW is the probability that a maximum-entropy model takes one word for the other.
	DPW = metric.DPW
	// Proxinette sums the shared substrings, the rare ones counting most.
	Proxinette = metric.Proxinette
	// PHACTS is the cosine of the words' activations on a self-organising map.
	PHACTS = metric.PHACTS
)

// Metrics lists all metrics.
func Metrics() []Metric { return slices.Clone(metric.Names) }

// SimilarityOptions change what the metrics compute. The zero value follows the paper.
type SimilarityOptions = metric.Options

// A Similarity finds the words of a list that are nearest in form to any word. It prepares each metric when that is first
// used. For most this takes no time. But DPW and PHACTS take seconds to minutes to train, and Combined must first
// discover links if it has only a word list and no lexicon. Goroutines may share it.
type Similarity struct {
	metrics *metric.Set
	// relations is nil without a lexicon.
	relations func(word.ID) func(word.ID) query.Relation
	omitted   []Omission
}

// A Relation says how a neighbour is related to the word, according to a lexicon.
type Relation string

// The relations.
const (
	// SameFamily words share a coherent family.
	SameFamily Relation = "family"
	// SameSeries words are made by the same rule, from different families.
	SameSeries Relation = "series"
	// Neither is any other word.
	Neither Relation = "neither"
)

// A Neighbour is a word that is near another.
type Neighbour struct {
	Word  string  `json:"word"`
	Score float32 `json:"score"`
	// Relation is set where both words are entries of a lexicon.
	Relation Relation `json:"relation,omitempty"`
}

// A Neighbourhood is a word's neighbours under one metric, best first. Ties
// stand in the order of the words' spelling.
type Neighbourhood struct {
	// Word is the entry that was meant, or the word as given if there is none.
	Word       string      `json:"word"`
	Metric     Metric      `json:"metric"`
	Neighbours []Neighbour `json:"neighbours"`
	// Local says that the metric was trained on only some 500 entries, most of
	// them near Word. Its scores then differ from those of [Similarity.Nearest].
	Local bool `json:"local,omitempty"`
}

// Similarity compares the lexicon's entries, and marks each neighbour with its
// [Relation]. The call costs nothing; keep the result to reuse its indexes.
func (l *Lexicon) Similarity(options SimilarityOptions) *Similarity {
	return &Similarity{metrics: metric.NewSet(l.data().Vocabulary, l.opened().MetricLinks, options), relations: l.opened().RelationsTo}
}

// NewSimilarity compares words, each given as "govern" or "govern_V".
func NewSimilarity(words []string, options SimilarityOptions) *Similarity {
	return &Similarity{metrics: build.BareMetrics(word.VocabularyOf(words...), options)}
}

// ReadSimilarity compares the words of a word list file. The encoding is "" for UTF-8.
func ReadSimilarity(path, encoding string, options SimilarityOptions) (*Similarity, error) {
	return ReadSimilarityColumns(path, encoding, "", options)
}

// ReadSimilarityColumns is ReadSimilarity for a list whose columns must be named, as in "-,lemma,frequency".
func ReadSimilarityColumns(path, encoding, columns string, options SimilarityOptions) (*Similarity, error) {
	file, err := tableFile(path, encoding, columns, input.WordList)
	if err != nil {
		return nil, err
	}
	words, err := input.Words(file)
	if err != nil {
		return nil, err
	}
	return &Similarity{metrics: build.BareMetrics(word.NewVocabulary(words), options), omitted: file.Skips.List()}, nil
}

// Omitted counts the rows and sheets of the word list that were passed over.
func (s *Similarity) Omitted() []Omission { return s.omitted }

// Nearest returns at most k neighbours of w, which need not be in the list.
// Of several entries that w can mean, it takes the most frequent.
func (s *Similarity) Nearest(ctx context.Context, m Metric, w string, k int) (Neighbourhood, error) {
	return s.nearest(ctx, s.metrics, m, w, k)
}

// nearest searches in set, which is either s.metrics or the small part of it that everyMetric picks.
func (s *Similarity) nearest(ctx context.Context, set *metric.Set, m Metric, w string, k int) (Neighbourhood, error) {
	query, err := termOf(set, m, w)
	if err != nil {
		return Neighbourhood{}, err
	}
	found, err := set.Nearest(ctx, m, query, max(0, k))
	whole := s.metrics.Vocabulary
	if set != s.metrics {
		query = s.metrics.Term(m, query.Entry)
		for i, n := range found {
			found[i].Word = int32(whole.ID(set.Vocabulary.Entry(word.ID(n.Word))))
		}
	}
	return Neighbourhood{s.name(query), m, s.describe([]Neighbour{}, query.ID, found, whole.Name), set != s.metrics}, err
}

func termOf(set *metric.Set, m Metric, w string) (metric.Term, error) {
	entry := word.Parse(w)
	if entry.Lemma == "" {
		return metric.Term{}, errors.New("the word is empty")
	}
	return set.Term(m, entry), checkLength(entry.Lemma)
}

func checkLength(w string) error {
	if utf8.RuneCountInString(w) > word.MaxLength {
		return fmt.Errorf("%.20q... is longer than the limit of %d characters for a word", w, word.MaxLength)
	}
	return nil
}

func (s *Similarity) name(t metric.Term) string {
	if t.ID == word.None {
		return t.String()
	}
	return s.metrics.Vocabulary.Name(t.ID)
}

func (s *Similarity) describe(to []Neighbour, query word.ID, found []metric.Neighbour, name func(word.ID) string) []Neighbour {
	for _, n := range found {
		to = append(to, Neighbour{Word: name(word.ID(n.Word)), Score: n.Score})
	}
	if s.relations != nil && query != word.None {
		relation := s.relations(query)
		for i, n := range found {
			to[i].Relation = Relation(relation(word.ID(n.Word)))
		}
	}
	return to
}

// All calls visit with each entry's neighbourhood, in the order of their spelling, while all cores search ahead. The
// slice of neighbours is reused, so visit must copy it to keep it. All stops at the first error from visit.
func (s *Similarity) All(ctx context.Context, m Metric, k int, visit func(Neighbourhood) error) error {
	names := make([]string, s.metrics.Vocabulary.Len())
	for id := range names {
		names[id] = s.metrics.Vocabulary.Name(word.ID(id))
	}
	// We copy the names into one string, so that they lie together in memory and stay in the processor's cache while
	// millions of rows are written.
	joined := strings.Join(names, "")
	for id, name := range names {
		names[id], joined = joined[:len(name)], joined[len(name):]
	}
	neighbours := []Neighbour{}
	return s.metrics.All(ctx, m, max(0, k), func(id word.ID, found []metric.Neighbour) error {
		neighbours = s.describe(neighbours[:0], id, found, func(id word.ID) string { return names[id] })
		return visit(Neighbourhood{Word: names[id], Metric: m, Neighbours: neighbours})
	})
}

// Pair scores two given words. It returns a's neighbourhood with b as its one neighbour, however low the score. DPW and
// Proxinette are not symmetric, and DPW gives 0 unless b is in the list.
func (s *Similarity) Pair(ctx context.Context, m Metric, a, b string) (Neighbourhood, error) {
	return s.pair(ctx, s.metrics, m, a, b)
}

func (s *Similarity) pair(ctx context.Context, set *metric.Set, m Metric, a, b string) (Neighbourhood, error) {
	query, errA := termOf(set, m, a)
	other, errB := termOf(set, m, b)
	if err := cmp.Or(errA, errB); err != nil {
		return Neighbourhood{}, err
	}
	score, err := set.Score(ctx, m, query, other)
	query, other = s.metrics.Term(m, query.Entry), s.metrics.Term(m, other.Entry)
	n := Neighbour{Word: s.name(other), Score: score}
	if s.relations != nil && query.ID != word.None && other.ID != word.None {
		n.Relation = Relation(s.relations(query.ID)(other.ID))
	}
	return Neighbourhood{s.name(query), m, []Neighbour{n}, set != s.metrics}, err
}

// SideBySide returns what Nearest does, for every metric, and is quick on a list of any size. To achieve that on more
// than 1,000 entries, it trains DPW and PHACTS on only a part of the list, and marks their results as Local.
func (s *Similarity) SideBySide(ctx context.Context, w string, k int) ([]Neighbourhood, error) {
	return s.everyMetric(ctx, []string{w}, func(ctx context.Context, set *metric.Set, m Metric) (Neighbourhood, error) {
		return s.nearest(ctx, set, m, w, k)
	})
}

// Compare returns what Pair does, for every metric. It takes the same short cut as SideBySide.
func (s *Similarity) Compare(ctx context.Context, a, b string) ([]Neighbourhood, error) {
	return s.everyMetric(ctx, []string{a, b}, func(ctx context.Context, set *metric.Set, m Metric) (Neighbourhood, error) {
		return s.pair(ctx, set, m, a, b)
	})
}

func (s *Similarity) everyMetric(
	ctx context.Context, words []string, ask func(context.Context, *metric.Set, Metric) (Neighbourhood, error),
) ([]Neighbourhood, error) {
	terms := make([]metric.Term, len(words))
	for i, w := range words {
		var err error
		if terms[i], err = termOf(s.metrics, DPW, w); err != nil {
			return nil, err
		}
	}
	around := sync.OnceValues(func() (*metric.Set, error) { return s.metrics.Around(ctx, terms...) })
	results := make([]Neighbourhood, len(metric.Names))
	var asking errgroup.Group
	for i, m := range metric.Names {
		asking.Go(func() (err error) {
			ctx, set := ctx, s.metrics
			if m == DPW || m == PHACTS {
				ctx = progress.WithListener(ctx, func(progress.Update) {}) // too brief to report
				if set, err = around(); err != nil {
					return err
				}
			}
			results[i], err = ask(ctx, set, m)
			return err
		})
	}
	return results, asking.Wait()
}
