package wordkinbleve

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"

	"wordkin.example/wordkin"
	engines "wordkin.example/wordkin/internal/format/search"
)

// NewExpandedQuery returns a query that matches each word of a user's text, and also the word's kin, each at its own
// weight. The field must have been indexed with the same lexicon and level, and "" means the index's default field. A
// document's score for a word is that of its best match among the word and its kin. The words then combine as in a
// match query. The query has no JSON form.
func NewExpandedQuery(lexicon *wordkin.Lexicon, level wordkin.Level, field, text string) (query.Query, error) {
	return newQuery(lexicon, level, text, engines.QueryReader{Fields: []engines.Field{{Name: field, Weight: 1}}})
}

// A SearchBox says how to read what users type. Its zero value gives the same query as NewExpandedQuery does for the
// default field.
type SearchBox struct {
	// Fields are those to search. A name may end in a weight, as "title^2" does.
	Fields []string
	// All makes a document need every word, each in any of the fields.
	All bool
	// Operators makes "a phrase", -excluded and OR mean what they do in a web search. Otherwise they are only text.
	Operators bool
}

// Query is NewExpandedQuery with the box's settings. A phrase or an excluded word is not expanded.
func (b SearchBox) Query(lexicon *wordkin.Lexicon, level wordkin.Level, text string) (q query.Query, err error) {
	reader := engines.QueryReader{Fields: []engines.Field{{Weight: 1}}, All: b.All, Operators: b.Operators}
	if len(b.Fields) > 0 {
		if reader.Fields, err = engines.ParseFields(b.Fields...); err != nil {
			return nil, fmt.Errorf("SearchBox.Fields: %w", err)
		}
	}
	return newQuery(lexicon, level, text, reader)
}

func newQuery(lexicon *wordkin.Lexicon, level wordkin.Level, text string, reader engines.QueryReader) (query.Query, error) {
	reader.Expand, reader.AsKeys = engines.ExpandAt(lexicon.Expand, level), true
	read, err := reader.Read(text)
	if err != nil {
		return nil, err
	}
	return sumOf(read), nil
}

// sumOf turns a parsed query into bleve's. Each clause scores as its best alternative, and the clauses' scores add up.
func sumOf(q engines.Query) query.Query {
	if len(q.Clauses) == 0 {
		return query.NewMatchNoneQuery()
	}
	clauses := make([]query.Query, len(q.Clauses))
	for i, clause := range q.Clauses {
		clauses[i] = disMaxQuery(inFields(clause, q.Fields))
	}
	var sum query.Query = query.NewDisjunctionQuery(clauses)
	if q.All {
		sum = query.NewConjunctionQuery(clauses)
	}
	if q.Excluded == nil {
		return sum
	}
	return query.NewBooleanQuery([]query.Query{sum}, nil, inFields(engines.Clause{Phrases: q.Excluded, Times: 1}, q.Fields))
}

// inFields returns a query for each of a clause's phrases in each field.
func inFields(clause engines.Clause, fields []engines.Field) (queries []query.Query) {
	for _, phrase := range clause.Phrases {
		for _, field := range fields {
			boost := query.Boost(phrase.Weight * field.Weight * float64(clause.Times))
			if len(phrase.Words) > 1 {
				queries = append(queries, &query.PhraseQuery{Terms: phrase.Words, FieldVal: field.Name, BoostVal: &boost})
			} else {
				queries = append(queries, &query.TermQuery{Term: phrase.Words[0], FieldVal: field.Name, BoostVal: &boost})
			}
		}
	}
	return queries
}

// A disMaxQuery scores a document by the best of some queries, where bleve's disjunction would add them all.
type disMaxQuery []query.Query

func (q disMaxQuery) Searcher(
	ctx context.Context, reader index.IndexReader, m mapping.IndexMapping, options search.SearcherOptions,
) (search.Searcher, error) {
	s := &disMaxSearcher{}
	for _, term := range q {
		postings, err := term.Searcher(ctx, reader, m, options)
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s.terms = append(s.terms, cursor{Searcher: postings})
	}
	return s, nil
}

type disMaxSearcher struct {
	terms   []cursor
	started bool
}

// A cursor stands at a term's next document, or at nil after the last.
type cursor struct {
	search.Searcher
	at *search.DocumentMatch
}

func (s *disMaxSearcher) Next(ctx *search.SearchContext) (*search.DocumentMatch, error) {
	return s.Advance(ctx, nil)
}

// Advance returns the next matching document whose ID is at least id. If several terms match it, the match is that of
// the term with the highest score.
func (s *disMaxSearcher) Advance(ctx *search.SearchContext, id index.IndexInternalID) (match *search.DocumentMatch, err error) {
	for i := range s.terms {
		c := &s.terms[i]
		if !s.started {
			c.at, err = c.Next(ctx)
		}
		if err == nil && c.at != nil && c.at.IndexInternalID.Compare(id) < 0 {
			ctx.DocumentMatchPool.Put(c.at)
			c.at, err = c.Advance(ctx, id)
		}
		if err != nil {
			return nil, err
		}
		if c.at != nil && (match == nil ||
			cmp.Or(c.at.IndexInternalID.Compare(match.IndexInternalID), cmp.Compare(match.Score, c.at.Score)) < 0) {
			match = c.at
		}
	}
	if s.started = true; match == nil {
		return nil, nil
	}
	return match, s.pass(ctx, match)
}

// pass moves every cursor that stands at the match's document on to its next one. The match takes over the other terms'
// locations in the document, so that all of them can be highlighted.
func (s *disMaxSearcher) pass(ctx *search.SearchContext, match *search.DocumentMatch) (err error) {
	for i := range s.terms {
		c := &s.terms[i]
		if c.at == nil || !c.at.IndexInternalID.Equals(match.IndexInternalID) {
			continue
		}
		if c.at != match {
			match.FieldTermLocations = search.MergeFieldTermLocations(match.FieldTermLocations, []*search.DocumentMatch{c.at})
			ctx.DocumentMatchPool.Put(c.at)
		}
		if c.at, err = c.Next(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *disMaxSearcher) Close() (err error) {
	for _, c := range s.terms {
		err = errors.Join(err, c.Close())
	}
	return err
}

func (s *disMaxSearcher) Count() (most uint64) {
	for _, c := range s.terms {
		most += c.Count()
	}
	return most
}

func (s *disMaxSearcher) Size() (bytes int) {
	for _, c := range s.terms {
		bytes += c.Size()
	}
	return bytes
}

func (s *disMaxSearcher) SetQueryNorm(norm float64) {
	for _, c := range s.terms {
		c.SetQueryNorm(norm)
	}
}

// Weight returns the weight of the first term only, which is the user's own word. Bleve normalises scores by the terms'
// weights, and adding a word's kin should not change that.
func (s *disMaxSearcher) Weight() float64 { return s.terms[0].Weight() }

func (s *disMaxSearcher) Min() int { return 0 }

func (s *disMaxSearcher) DocumentMatchPoolSize() (size int) {
	for _, c := range s.terms {
		size += 1 + c.DocumentMatchPoolSize()
	}
	return size
}
