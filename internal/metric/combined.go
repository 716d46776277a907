package metric

import (
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// This file is the learned similarity metric. It ranks a word's family first and its series next, in any language and
// with no gold data.
//
// A search has two steps, each scored by boosted trees. The first gathers possible relatives and gives each its
// probability of being one (combined_kin.go). The second finds the analogies in which the word stands with those
// relatives, such as governable : govern = acceptable : accept. From them it estimates how high govern and acceptable
// would rank by paradigmatic strength (combined_strength.go).

// Links is what is known of a vocabulary beyond its spelling.
type Links struct {
	Graph *graph.Graph
	// Cosine, which may be nil, compares two entries' vectors if both have one.
	Cosine func(a, b word.ID) (cosine float32, known bool)
	// Coherent is the cohesion that a link needs to stay in a coherent family. It is 0 if the links were not validated.
	Coherent float32
}

// A CombinedIndex is a vocabulary prepared for the metric. It ignores letter case. Its searchers take entries as they are
// printed, "govern_V", and score from 0 to 1.
type CombinedIndex struct {
	*spellings
	Links
	model       *CombinedModel
	features    *Features
	proxinette  *ProxinetteIndex
	levenshtein *LevenshteinIndex
	// ruleSizes counts each rule's links.
	ruleSizes []int
	origins   []origin
}

// NewCombined prepares a vocabulary.
func NewCombined(vocabulary *word.Vocabulary, links Links, model *CombinedModel) *CombinedIndex {
	x := &CombinedIndex{Links: links, model: model, ruleSizes: make([]int, len(links.Graph.Rules))}
	folded := make([]string, vocabulary.Len())
	for id, e := range vocabulary.Entries() {
		folded[id] = word.Fold(e.Lemma)
	}
	var indexing sync.WaitGroup
	indexing.Go(func() { x.spellings = newSpellings(vocabulary, folded) })
	indexing.Go(func() { x.levenshtein = NewLevenshtein(folded, LowestRatio) })
	x.features = NewFeatures(folded)
	x.proxinette = x.features.Proxinette()
	x.origins = slices.Repeat([]origin{noOrigin}, len(folded))
	for _, link := range links.Graph.Links {
		x.ruleSizes[link.Rule]++
		if link.Confidence > x.origins[link.Derived].confidence {
			x.origins[link.Derived] = origin{link.Base, link.Rule, link.Confidence}
		}
	}
	indexing.Wait()
	return x
}

// With returns the index with another model.
func (x *CombinedIndex) With(model *CombinedModel) *CombinedIndex {
	other := *x
	other.model = model
	return &other
}

// A term is an entry, or a word outside the vocabulary, whose id is word.None.
type term struct {
	word.Entry
	id     word.ID
	folded string
}

func (x *CombinedIndex) term(id word.ID) term { return term{x.vocabulary.Entry(id), id, x.folded[id]} }

func (x *CombinedIndex) parse(typed string) term {
	entry := word.Parse(typed)
	if id := x.vocabulary.ID(entry); id != word.None {
		return x.term(id)
	}
	return term{entry, word.None, word.Fold(entry.Lemma)}
}

// A candidate is a word that may be among the query's neighbours, with what the search has found out about it so far.
type candidate struct {
	term
	route
	// nearRank is its place among the query's Proxinette neighbours, from 1.
	nearRank int
	// kin is its probability of being in the query's family.
	kin float32
	// analogies counts the pairs that differ as the query and this word do. For governable and govern, one such pair is
	// acceptable and accept.
	analogies int
	seriesEvidence
}

type combinedSearcher struct {
	*CombinedIndex
	near, alike, endings Searcher
	comparer             *Comparer

	query      term
	candidates []candidate
	// places finds an entry in candidates. It holds the entry's index plus 1, or 0 if the entry is not a candidate.
	places []int32
	kinState
	strengthState
	ranking Ranking
}

// Searcher returns a searcher for one goroutine.
func (x *CombinedIndex) Searcher() Searcher { return x.searcher() }

func (x *CombinedIndex) searcher() *combinedSearcher {
	n := x.vocabulary.Len()
	return &combinedSearcher{CombinedIndex: x, near: x.proxinette.Searcher(), alike: x.levenshtein.Searcher(), endings: x.ends.Searcher(),
		comparer: x.features.Comparer(), places: make([]int32, n), strengthState: strengthState{series: make([]seriesEvidence, n)}}
}

func (s *combinedSearcher) begin(query term) {
	for _, c := range s.candidates {
		if c.id != word.None {
			s.places[c.id] = 0
		}
	}
	s.query, s.candidates = query, s.candidates[:0]
}

// admit returns an entry's candidate, and adds it if it is new. The query is no candidate, so it gets one that is thrown away.
func (s *combinedSearcher) admit(id word.ID) *candidate {
	if id == s.query.id {
		return &candidate{}
	}
	if s.places[id] == 0 {
		s.candidates = append(s.candidates, candidate{term: s.term(id)})
		s.places[id] = int32(len(s.candidates))
	}
	return &s.candidates[s.places[id]-1]
}

// search gathers the query's candidates, with all the evidence that score needs.
func (s *combinedSearcher) search(query term) {
	s.begin(query)
	s.gatherKin()
	s.judgeKin()
	s.gatherSeries()
}

// score is the mean of the two steps' results: the probability that c is kin, and the estimate of how high it ranks by
// paradigmatic strength. So a sure relative scores above 0.5, and a member of the series well below.
func (s *combinedSearcher) score(c *candidate) float32 {
	row := s.strengthRow(c)
	return (c.kin + s.model.strength.Probability(row[:])) / 2
}

func (s *combinedSearcher) Nearest(query string, self, k int) []Neighbour {
	if self == NotListed {
		s.search(s.parse(query))
	} else {
		s.search(s.term(word.ID(self)))
	}
	for i := range s.candidates {
		s.ranking.Add(int32(s.candidates[i].id), s.score(&s.candidates[i]))
	}
	return s.ranking.Take(k)
}

func (s *combinedSearcher) Score(query, other string) float32 {
	a, b := s.parse(query), s.parse(other)
	if a == b {
		return 1
	}
	s.search(a)
	if at := slices.IndexFunc(s.candidates, func(c candidate) bool { return c.term == b }); at >= 0 {
		return s.score(&s.candidates[at])
	}
	outsider := candidate{term: b}
	outsider.kin = s.kinOf(&outsider)
	s.countAnalogies(&outsider)
	return s.score(&outsider)
}
