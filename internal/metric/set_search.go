package metric

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Term is a word to compare. Its ID is word.None if it is not an entry.
type Term struct {
	word.Entry
	ID word.ID
}

// Term returns the most frequent entry that query can mean, or else query itself. An entry in another letter case
// matches only if the metric ignores case.
func (s *Set) Term(name Name, query word.Entry) Term {
	id := s.Vocabulary.ID(query)
	if id == word.None || name != Combined && s.Spell(s.Vocabulary.Lemma(id)) != s.Spell(query.Lemma) {
		return Term{query, word.None}
	}
	return Term{s.Vocabulary.Entry(id), id}
}

// text returns a term as the metric's searchers take it.
func (s *Set) text(name Name, t Term) string {
	if name == Combined {
		return t.String()
	}
	return s.Spell(t.Lemma)
}

// Index returns a metric's index, and the vocabulary as that index spells it.
func (s *Set) Index(ctx context.Context, name Name) (Index, []string, error) {
	p, err := s.ready(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	return p.index, s.spellings(), nil
}

// search calls use with a searcher from the metric's pool, which use must not keep.
func (s *Set) search(ctx context.Context, name Name, use func(Searcher)) error {
	p, err := s.ready(ctx, name)
	if err != nil {
		return err
	}
	searcher := p.searchers.Get().(Searcher)
	defer p.searchers.Put(searcher)
	use(searcher)
	return nil
}

// Nearest returns at most k neighbours of a word, best first.
func (s *Set) Nearest(ctx context.Context, name Name, query Term, k int) (nearest []Neighbour, err error) {
	err = s.search(ctx, name, func(searcher Searcher) {
		nearest = slices.Clone(s.aboveThreshold(searcher.Nearest(s.text(name, query), int(query.ID), k)))
	})
	return nearest, err
}

// Score returns the similarity of other to query.
func (s *Set) Score(ctx context.Context, name Name, query, other Term) (score float32, err error) {
	if name.HasThreshold() {
		s = NewSet(word.VocabularyOf(), nil, s.options) // these three need no list to score a pair
	}
	err = s.search(ctx, name, func(searcher Searcher) {
		score = searcher.Score(s.text(name, query), s.text(name, other))
	})
	return score, err
}

// All calls visit with the neighbours of each entry, in the vocabulary's order. It searches on all cores, by the
// function [All].
func (s *Set) All(ctx context.Context, name Name, k int, visit func(word.ID, []Neighbour) error) error {
	index, list, err := s.Index(ctx, name)
	if err != nil {
		return err
	}
	return All(ctx, index, list, k, func(entry int, nearest []Neighbour) error {
		return visit(word.ID(entry), s.aboveThreshold(nearest))
	})
}

func (s *Set) aboveThreshold(nearest []Neighbour) []Neighbour {
	for len(nearest) > 0 && nearest[len(nearest)-1].Score < float32(s.options.Threshold) {
		nearest = nearest[:len(nearest)-1]
	}
	return nearest
}

// LocalSize is about how many entries Around takes.
const LocalSize = 500

// Around returns the metrics over a small part of the vocabulary, for callers that cannot wait for DPW and PHACTS to
// train on all of it. The part has the given words, the first one's nearest neighbours by Proxinette, and an even
// sample of the rest. If the vocabulary is small already, Around returns s.
func (s *Set) Around(ctx context.Context, terms ...Term) (*Set, error) {
	n := s.Vocabulary.Len()
	if n <= 2*LocalSize {
		return s, nil
	}
	var ids []word.ID
	err := s.search(ctx, Proxinette, func(searcher Searcher) {
		for _, near := range searcher.Nearest(s.Spell(terms[0].Lemma), int(terms[0].ID), LocalSize*3/5) {
			ids = append(ids, word.ID(near.Word))
		}
	})
	for i, rest := 0, LocalSize-len(ids); i < rest; i++ {
		ids = append(ids, word.ID(i*n/rest))
	}
	for _, t := range terms {
		if t.ID != word.None {
			ids = append(ids, t.ID)
		}
	}
	slices.Sort(ids)
	var entries []word.Counted
	for _, id := range slices.Compact(ids) {
		entries = append(entries, s.Vocabulary.Entries()[id])
	}
	return NewSet(word.SortedVocabulary(entries), nil, s.options), err
}
