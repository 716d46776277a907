package study

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// k1 and lengthWeight are BM25's k1 and b, with Lucene's values. Only the first Depth documents of a ranking are
// judged.
const (
	k1, lengthWeight = 1.2, 0.75
	Depth            = 10
)

// A Collection is a test collection for search: documents, and queries with judgments of which documents are relevant.
// To score a stemmer on it, Index the documents by the stemmer's keys, Run the queries, and take the NDCG.
type Collection struct {
	// Words lists the distinct words of the documents and queries, in small letters. A document or a query is a list of
	// indexes into it.
	Words     []string
	Documents [][]int32
	// IDs are the documents' names.
	IDs     []string
	Queries []Query
}

// A Query is a search with its right answers. Gains has each relevant document's grade of relevance.
type Query struct {
	ID, Text string
	Words    []int32
	Gains    map[int32]float64
	// Absent has the gains of the relevant documents that the collection lacks. They still count in the ideal ranking.
	Absent []float64
}

// A Posting is the BM25 score that a key gives a document.
type Posting struct {
	Document int32
	Score    float32
}

// An Index is a collection's documents under one stemmer's keys, which ignore letter case.
type Index struct {
	*Collection
	// Keys has the key of each of Words.
	Keys     []string
	numbers  map[string]int32
	postings graph.Groups[Posting]
}

// Index builds an inverted index of the documents by their words' keys, and works out each posting's BM25 score.
func (c *Collection) Index(key func(string) string) *Index {
	x := &Index{Collection: c, Keys: make([]string, len(c.Words)), numbers: map[string]int32{}}
	numberOf := make([]int32, len(c.Words))
	for i, w := range c.Words {
		x.Keys[i] = word.Fold(key(w))
		if _, found := x.numbers[x.Keys[i]]; !found {
			x.numbers[x.Keys[i]] = int32(len(x.numbers))
		}
		numberOf[i] = x.numbers[x.Keys[i]]
	}
	counts := make([]float32, len(x.numbers))
	x.postings = graph.GroupBy(len(x.numbers), func(add func(int32, Posting)) {
		for d, words := range c.Documents {
			for _, w := range words {
				counts[numberOf[w]]++
			}
			for _, w := range words {
				if n := numberOf[w]; counts[n] > 0 {
					add(n, Posting{int32(d), counts[n]})
					counts[n] = 0
				}
			}
		}
	})
	documents, meanLength := float64(len(c.Documents)), 0.0
	for _, words := range c.Documents {
		meanLength += float64(len(words)) / documents
	}
	for n := range int32(len(x.numbers)) {
		postings := x.postings.Of(n)
		idf := math.Log(1 + (documents-float64(len(postings))+0.5)/(float64(len(postings))+0.5))
		for i, p := range postings {
			count, length := float64(p.Score), float64(len(c.Documents[p.Document]))
			postings[i].Score = float32(idf * count / (count + k1*(1-lengthWeight+lengthWeight*length/meanLength)))
		}
	}
	return x
}

// Postings returns the documents that have a key, in order.
func (x *Index) Postings(key string) []Posting {
	if n, found := x.numbers[word.Fold(key)]; found {
		return x.postings.Of(n)
	}
	return nil
}

// ScoreOf returns a document's score among postings, or 0.
func ScoreOf(postings []Posting, document int32) float32 {
	if i, found := slices.BinarySearchFunc(postings, document, func(p Posting, d int32) int { return cmp.Compare(p.Document, d) }); found {
		return postings[i].Score
	}
	return 0
}

// A WeightedKey is a key that a query word matches, with the factor for its score.
type WeightedKey struct {
	Key    string
	Weight float64
}

// A Run answers queries from an index, for one goroutine.
type Run struct {
	*Index
	expand func(string) []WeightedKey
	terms  [][]WeightedKey // by word, once asked
	// scores and best are by document.
	scores, best []float32
}

// Run prepares to answer queries. If expand is nil, a query word matches only its own key. Otherwise it matches all the
// keys that expand gives it, and scores by the best of them in each document, as a dis_max query does.
func (x *Index) Run(expand func(string) []WeightedKey) *Run {
	return &Run{x, expand, make([][]WeightedKey, len(x.Words)), make([]float32, len(x.Documents)), make([]float32, len(x.Documents))}
}

// Terms returns the keys that a query word matches.
func (r *Run) Terms(w int32) []WeightedKey {
	if r.terms[w] == nil {
		if r.terms[w] = []WeightedKey{{r.Keys[w], 1}}; r.expand != nil {
			r.terms[w] = r.expand(r.Words[w])
		}
	}
	return r.terms[w]
}

// Top returns up to n documents that match a query, the best first. Among equals the greater id comes first, as in trec_eval.
func (r *Run) Top(q Query, n int) (top []Posting) {
	clear(r.scores)
	for _, w := range q.Words {
		for _, t := range r.Terms(w) {
			for _, p := range r.Postings(t.Key) {
				r.best[p.Document] = max(r.best[p.Document], float32(t.Weight)*p.Score)
			}
		}
		for _, t := range r.Terms(w) {
			for _, p := range r.Postings(t.Key) {
				r.scores[p.Document] += r.best[p.Document]
				r.best[p.Document] = 0
			}
		}
	}
	for d, score := range r.scores {
		at := len(top)
		for score > 0 && at > 0 && (top[at-1].Score < score || top[at-1].Score == score && r.IDs[top[at-1].Document] < r.IDs[d]) {
			at--
		}
		if score > 0 && at < n {
			top = slices.Insert(top[:min(len(top), n-1)], at, Posting{int32(d), score})
		}
	}
	return top
}

// NDCG returns each query's nDCG at Depth, from 0 to 100.
func (r *Run) NDCG() []float64 {
	points := make([]float64, len(r.Queries))
	for i, q := range r.Queries {
		var ranking []int32
		for _, p := range r.Top(q, Depth) {
			ranking = append(ranking, p.Document)
		}
		points[i] = q.NDCG(ranking)
	}
	return points
}

// NDCG scores a ranking from 0 to 100, as trec_eval's ndcg_cut does from 0 to 1. A query without any relevant document
// scores 0.
func (q Query) NDCG(ranking []int32) float64 {
	if len(q.Gains) == 0 {
		return 0
	}
	var gains []float64
	for _, d := range ranking[:min(len(ranking), Depth)] {
		gains = append(gains, q.Gains[d])
	}
	return 100 * discounted(gains) / q.Ideal()
}

// Ideal returns the discounted gain of the best ranking.
func (q Query) Ideal() float64 {
	gains := slices.AppendSeq(slices.Clone(q.Absent), maps.Values(q.Gains))
	slices.Sort(gains)
	slices.Reverse(gains)
	return discounted(gains[:min(len(gains), Depth)])
}

func discounted(gains []float64) (sum float64) {
	for rank, gain := range gains {
		sum += gain / math.Log2(float64(rank+2))
	}
	return sum
}

// Randomization tests whether two systems' mean scores differ by more than chance, and returns the two-sided p-value.
// It swaps each query's two scores at random, many times over, and counts how often the means differ by at least as
// much as they really do.
func Randomization(a, b []float64, seed uint64) float64 {
	var differences []float64
	var observed float64
	for i := range a {
		if a[i] != b[i] {
			differences, observed = append(differences, a[i]-b[i]), observed+a[i]-b[i]
		}
	}
	random, asLarge := rand.New(rand.NewPCG(seed, 0)), 1
	for range learn.Resamples {
		var sum float64
		for _, d := range differences {
			sum += d * float64(2*random.IntN(2)-1)
		}
		if math.Abs(sum) >= math.Abs(observed)-1e-9 {
			asLarge++
		}
	}
	return float64(asLarge) / (learn.Resamples + 1)
}
