package query

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// A Relation says how a word is related to one that is similar in form. Package wordkin documents the values.
type Relation string

// These are the relations. Unkind is in the same family as kindness, and sadness is in the same series.
const (
	SameFamily Relation = "family"
	SameSeries Relation = "series"
	Neither    Relation = "neither"
)

// MetricLinks returns what the combined similarity metric may use of the lexicon: its links and its vectors.
func (l *Lexicon) MetricLinks(context.Context) (metric.Links, error) {
	links := metric.Links{Graph: l.data.Graph, Coherent: l.data.Threshold()}
	space, err := l.data.Space()
	if space != nil {
		links.Cosine = space.Similarity
	}
	return links, err
}

// RelationsTo returns a function that tells how any entry is related to id.
func (l *Lexicon) RelationsTo(id word.ID) func(word.ID) Relation {
	g := l.data.Graph
	kin := []word.ID{id}
	for _, tree := range family.SplitterOf(l.data).Split(g.Family(id), l.data.Threshold()) {
		if slices.ContainsFunc(tree, func(n family.Node) bool { return n.Entry == id }) {
			for _, n := range tree {
				kin = append(kin, n.Entry)
			}
		}
	}
	derives := func(link graph.Link, w word.ID) bool {
		return link.Derived == w && link.Cohesion >= l.data.Threshold()
	}
	var rules []int32
	for _, i := range g.LinksOf(id) {
		if derives(g.Links[i], id) {
			rules = append(rules, g.Links[i].Rule)
		}
	}
	return func(other word.ID) Relation {
		sameRule := func(i int32) bool { return derives(g.Links[i], other) && slices.Contains(rules, g.Links[i].Rule) }
		switch {
		case slices.Contains(kin, other):
			return SameFamily
		case slices.ContainsFunc(g.LinksOf(other), sameRule):
			return SameSeries
		}
		return Neither
	}
}

// Pair turns two words as the user typed them into a pair to judge, and returns the scorer that can judge it. Went and
// goer give the entries go and goer. A word that is no entry, such as ungoogleable, is judged as its own lemma, and is
// not replaced by its base.
func (l *Lexicon) Pair(a, b string) (*validate.Scorer, validate.Pair, error) {
	scorer, err := l.Scorer()
	if err != nil {
		return nil, validate.Pair{}, err
	}
	var readings [2][]validate.Term
	for i, typed := range []word.Entry{word.Parse(a), word.Parse(b)} {
		switch r, err := l.Resolve(typed); {
		case err != nil:
			return nil, validate.Pair{}, err
		case r.IsEntry():
			for _, id := range r.Entries {
				readings[i] = append(readings[i], scorer.Term(id))
			}
		case r.Known:
			readings[i] = []validate.Term{{ID: word.None, Entry: r.Lemma}}
		case r.Found() && r.IsForm:
			readings[i] = []validate.Term{{ID: word.None, Entry: word.Entry{Lemma: r.Lemma.Lemma, POS: typed.POS}}}
		default:
			readings[i] = []validate.Term{{ID: word.None, Entry: typed}}
		}
	}
	return scorer, scorer.Nearest(readings[0], readings[1]), nil
}
