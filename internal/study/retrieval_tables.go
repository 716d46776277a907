package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"wordkin.example/wordkin/internal/word"
)

// A System is one way to search a collection.
type System struct {
	Name string
	*Run
	points []float64
}

// NewSystem runs every query, and keeps their scores.
func NewSystem(name string, run *Run) System { return System{name, run, run.NDCG()} }

// CompareSystems returns a table of each system's mean nDCG, its gain over a baseline, and whether that gain is
// significant.
func CompareSystems(systems []System, baseline System, seed uint64) Table {
	t := Table{
		Title:   fmt.Sprintf("nDCG@%d by BM25, for %d queries on %d documents", Depth, len(baseline.Queries), len(baseline.Documents)),
		Columns: []string{"System", "nDCG", "Gain", "p", "Queries better", "Queries worse"},
		Note:    fmt.Sprintf("Gains are over %s. p is from a two-sided paired randomization test; * marks p < 0.05.", baseline.Name),
	}
	absent := 0
	for _, q := range baseline.Queries {
		absent += len(q.Absent)
	}
	if absent > 0 {
		t.Note += fmt.Sprintf(" Relevant documents that the corpus lacks count as not found; there are %d.", absent)
	}
	for _, s := range systems {
		var better, worse int
		for i, points := range s.points {
			if points > baseline.points[i] {
				better++
			} else if points < baseline.points[i] {
				worse++
			}
		}
		mean, p := stat.Mean(s.points, nil), Randomization(s.points, baseline.points, seed)
		gain := Number(mean-stat.Mean(baseline.points, nil), 2)
		if p < 0.05 {
			gain = gain.Marked("*")
		}
		t.Add(Text(s.Name), Number(mean, 2), gain, Number(p, 4), Count(better), Count(worse))
	}
	return t
}

// Losses explains the n queries on which a system falls furthest below a baseline. For each, it takes a relevant
// document that fell in the ranking and a less relevant one that passed it. It then shows which of the query's words
// caused that, for example by matching universe for university.
func Losses(s, baseline System, n int) Table {
	t := Table{
		Title:   fmt.Sprintf("Where %s loses most to %s", s.Name, baseline.Name),
		Columns: []string{"Query", "Loss", "Word", "Change", "Why"},
		Note:    "Change is in BM25 points, for the lead of a relevant document over a wrong one that overtook it.",
	}
	var losing []int
	for i := range s.Queries {
		if s.points[i] < baseline.points[i] {
			losing = append(losing, i)
		}
	}
	loss := func(i int) float64 { return baseline.points[i] - s.points[i] }
	slices.SortStableFunc(losing, func(a, b int) int { return cmp.Compare(loss(b), loss(a)) })
	for _, i := range losing[:min(n, len(losing))] {
		q := s.Queries[i]
		relevant, rival := overtaken(q, s, baseline)
		for _, e := range explainWords(q, relevant, rival, s, baseline) {
			t.Add(Text(q.ID), Number(loss(i), 1), Text(e.word), Number(e.change, 2), Text(e.why))
		}
	}
	return t
}

// overtaken finds two documents that show why s does worse than the baseline on a query. relevant is the first relevant
// document in the baseline's ranking that s ranks lower. rival is the first less relevant one that s moves ahead of it.
// Either is -1 if there is none.
func overtaken(q Query, s, baseline System) (relevant, rival int32) {
	before, after := baseline.Top(q, Depth), s.Top(q, Depth)
	rank := func(top []Posting, d int32) int {
		if i := slices.IndexFunc(top, func(p Posting) bool { return p.Document == d }); i >= 0 {
			return i
		}
		return Depth
	}
	for i, p := range before {
		if now := rank(after, p.Document); q.Gains[p.Document] > 0 && now > i {
			for _, other := range after[:min(now, len(after))] {
				if q.Gains[other.Document] < q.Gains[p.Document] && rank(before, other.Document) > i {
					return p.Document, other.Document
				}
			}
			return p.Document, -1
		}
	}
	return -1, -1
}

type explanation struct {
	word, why string
	change    float64
}

// explainWords works out how each query word changed the relevant document's lead over its rival. It returns the word
// that cost most, and then the others that cost over a fifth as much.
func explainWords(q Query, relevant, rival int32, s, baseline System) (all []explanation) {
	for _, w := range slices.Compact(slices.Sorted(slices.Values(q.Words))) {
		ownNow, ownBefore := s.match(w, relevant), baseline.match(w, relevant)
		rivalNow, rivalBefore := s.match(w, rival), baseline.match(w, rival)
		e := explanation{word: s.Words[w], change: ownNow.score - ownBefore.score - rivalNow.score + rivalBefore.score}
		switch missed, added := without(ownBefore.words, ownNow.words), without(rivalNow.words, rivalBefore.words); {
		case missed != "":
			e.why = "misses " + missed + " in the relevant document"
		case added != "":
			e.why = "matches " + added + " in the wrong document"
		default:
			e.why = "matches the same words, at another weight"
		}
		all = append(all, e)
	}
	slices.SortStableFunc(all, func(a, b explanation) int { return cmp.Compare(a.change, b.change) })
	n := 1
	for n < len(all) && all[n].change < min(all[0].change/5, 0) {
		n++
	}
	return all[:min(n, len(all))]
}

// A wordMatch is what a query word adds to a document's score, and the document's words that give it.
type wordMatch struct {
	score float64
	words []string
}

func (r *Run) match(w, document int32) (m wordMatch) {
	var key string
	for _, t := range r.Terms(w) {
		if weighted := t.Weight * float64(ScoreOf(r.Postings(t.Key), document)); weighted > m.score {
			m.score, key = weighted, word.Fold(t.Key)
		}
	}
	for i := 0; m.score > 0 && i < len(r.Documents[document]); i++ {
		if other := r.Documents[document][i]; r.Keys[other] == key && !slices.Contains(m.words, r.Words[other]) {
			m.words = append(m.words, r.Words[other])
		}
	}
	return m
}

func without(words, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(others, w) }), ", ")
}
