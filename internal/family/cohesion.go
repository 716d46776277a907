// Package family cuts morphological families into coherent ones, and gives every spelling its keys.
//
// In goes a graph whose links have probabilities. Say that corn has a likely link to cornlike, and an unlikely one to
// corner. Out come two coherent families, one of corn and cornlike and one of corner, and a key for each spelling.
//
// [Weigh] clusters each morphological family once, from the bottom up. On every link it notes how close the two
// clusters were when the link's words came together. That figure is the link's cohesion. At any threshold, a coherent
// family is then the words that are connected by links with at least that cohesion. So a [Splitter] can cut the
// families at any threshold, and arrange them as trees, without scoring anything again.
//
// [NewKeys] gives each spelling a key at four nested levels. A user's [Corrections] overrule both the families and the
// keys.
package family

import (
	"container/heap"
	"context"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

const (
	// MaxCoherent is the most entries that clustering puts into one coherent family.
	MaxCoherent = 150
	// MaxFamily is the most entries that a morphological family may have. Weigh refuses a larger one.
	MaxFamily = 100_000

	// A word is compared with its nearest relatives only: the models are
	// trained on short paths, and all pairs would cost the square of the size.
	maxSteps     = 3
	maxRelatives = 24
)

// A Scorer gives the probability that two entries, joined by path, are related.
// It is called from several goroutines.
type Scorer func(a, b word.ID, path []graph.Step) float64

// scored is the probability that a word is related to another, which is so many links away. A pair is stored only under
// the word with the smaller ID.
type scored struct {
	other       word.ID
	steps       int32
	probability float32
}

// Weigh takes a graph whose links have their probabilities, and returns it with their Cohesion set too. It clusters
// each morphological family by average linkage:
//
//  1. Each word is scored against its nearest relatives.
//  2. Each word starts as a cluster of its own, and the two closest clusters merge, again and again. Two clusters can
//     merge only if a link joins them. A compound's link does not count, and nor does a derivation from a second base.
//  3. Their closeness is the mean probability of the scored pairs between them, where a pair that is n links apart
//     weighs 1/n². So a word's other relatives can save a doubtful link, or weaken a plausible one.
//  4. The links between the two clusters get that closeness as their cohesion.
//
// An imported family is not clustered, and stays whole.
//
// Two words that are linked and related should share a family at the default threshold, whatever their other relatives
// say. A link to a second base can break that promise, if the word's first base is in another family. Such a link is
// left out of the result.
func Weigh(ctx context.Context, words *word.Vocabulary, g *graph.Graph, score Scorer) (*graph.Graph, error) {
	for family := range int32(g.Families()) {
		if members := g.Members(family); len(members) > MaxFamily {
			return nil, fmt.Errorf("the links chain %d words into one family, that of %s; the limit is %d",
				len(members), words.Name(members[0]), MaxFamily)
		}
	}
	task := progress.Start(ctx, "validating pairs", int64(g.Len()))
	defer task.Finish()
	pairs := make([][]scored, g.Len())
	err := work.For(ctx, g.Len(), func(i int) {
		pairs[i] = scoreRelatives(g, word.ID(i), score)
		task.Add(1)
	})
	if err != nil {
		return nil, err
	}
	weighed := g.Rated(slices.Clone(g.Links))
	err = work.For(ctx, g.Families(), func(family int) {
		if members := g.Members(int32(family)); needsScores(g, members[0]) {
			agglomerate(weighed, members, pairs)
		}
	})
	kept := slices.DeleteFunc(slices.Clone(weighed.Links), func(l graph.Link) bool {
		return l.Probability >= lexicon.DefaultThreshold && l.Cohesion < lexicon.DefaultThreshold && !joins(l)
	})
	return graph.New(g.Len(), g.Rules, kept), err
}

// needsScores reports whether a word has a link that was not imported. Imported links are trusted, and keep their
// cohesion of 1.
func needsScores(g *graph.Graph, id word.ID) bool {
	return slices.ContainsFunc(g.LinksOf(id), func(i int32) bool { return g.Links[i].Source != graph.FromImport })
}

func scoreRelatives(g *graph.Graph, id word.ID, score Scorer) []scored {
	if !needsScores(g, id) {
		return nil
	}
	var pairs []scored
	for other, path := range g.Nearest(id, maxRelatives) {
		if len(path) > maxSteps {
			break
		}
		if id < other {
			pairs = append(pairs, scored{other, int32(len(path)), float32(score(id, other, path))})
		}
	}
	return pairs
}

// A linkage holds what is known about two clusters: the weighted sum of the probabilities of the pairs between them,
// and the links between them.
type linkage struct {
	sum, weight float64
	links       []int32
	// joins says that at least one of the links may merge the two clusters. The next two fields are about such links.
	joins bool
	// byDictionary is the highest probability that a dictionary gave one of them, or 0.
	byDictionary float32
	// related says that one of them keeps the meaning: its own probability reaches the default threshold.
	related bool
}

func (b *linkage) mean() float32 { return float32(b.sum / b.weight) }

// level returns how close the two clusters are. That is the mean probability of their pairs, with two adjustments. If a
// dictionary gave a link between them a higher figure, we go half way towards that, so that worker stays with work even
// if their more distant relatives differ. And if a link between them keeps the meaning, the level is never below the
// default threshold.
func (b *linkage) level() float32 {
	level := max(b.mean(), (b.mean()+b.byDictionary)/2)
	if b.related {
		return max(level, lexicon.DefaultThreshold)
	}
	return level
}

// A cluster is a set of words that have merged so far. level is that of its last merge.
type cluster struct {
	linkages map[word.ID]*linkage
	lexemes  int
	level    float32
}

// agglomerate clusters one morphological family, and sets the cohesion of its links in g. A cluster goes by the ID of
// one of its words.
func agglomerate(g *graph.Graph, members []word.ID, pairs [][]scored) {
	clusters := make(map[word.ID]*cluster, len(members))
	for _, id := range members {
		clusters[id] = &cluster{linkages: map[word.ID]*linkage{}, lexemes: 1, level: 1}
	}
	var queue merges
	for _, id := range members {
		for _, pair := range pairs[id] {
			weight := 1 / float64(pair.steps*pair.steps)
			b := &linkage{sum: weight * float64(pair.probability), weight: weight}
			clusters[id].linkages[pair.other], clusters[pair.other].linkages[id] = b, b
		}
		for _, i := range g.LinksOf(id) {
			g.Links[i].Cohesion = 0
		}
	}
	for _, id := range members {
		for _, i := range g.LinksOf(id) {
			if l := g.Links[i]; id < l.Other(id) && l.Kind != graph.Compounding {
				b := clusters[id].linkages[l.Other(id)]
				if b.links = append(b.links, i); joins(l) {
					b.joins, b.related = true, b.related || l.Probability >= lexicon.DefaultThreshold
					if l.DictionaryShift != 0 {
						b.byDictionary = max(b.byDictionary, l.Probability)
					}
					queue = append(queue, merge{b.level(), id, l.Other(id)})
				}
			}
		}
	}
	for heap.Init(&queue); len(queue) > 0; {
		m := heap.Pop(&queue).(merge)
		a, b := clusters[m.a], clusters[m.b]
		// Skip a merge that went out of date while it was in the queue, or that would make too large a family.
		if a == nil || b == nil || a.linkages[m.b].level() != m.level || a.lexemes+b.lexemes > MaxCoherent {
			continue
		}
		// A merge never gets a higher level than the merges below it, so that each threshold cuts the dendrogram cleanly.
		level := min(m.level, a.level, b.level)
		for _, i := range a.linkages[m.b].links {
			g.Links[i].Cohesion = level
		}
		if len(a.linkages) < len(b.linkages) {
			m.a, m.b = m.b, m.a
		}
		clusters[m.a].level = level
		absorb(clusters, m.a, m.b, &queue)
	}
}

// joins reports whether a link may merge two clusters. A derivation from a word's second base may not, so that each
// coherent family is a piece of one tree. French réformateur is from réformer, and its second base must not bring in
// the family of formateur. The links of a user's file may all merge clusters, whatever their rank.
func joins(l graph.Link) bool {
	return l.Rank == 0 || l.Rank == graph.Unranked || l.Source.Given() || l.Kind != graph.Derivation
}

// absorb merges the cluster from into the cluster into. It adds up their linkages with every other cluster, and queues
// the merges whose level has changed.
func absorb(clusters map[word.ID]*cluster, into, from word.ID, queue *merges) {
	kept, gone := clusters[into], clusters[from]
	kept.lexemes += gone.lexemes
	delete(clusters, from)
	for other, moved := range gone.linkages {
		delete(clusters[other].linkages, from)
		if other == into {
			continue
		}
		if had := kept.linkages[other]; had != nil {
			moved.sum, moved.weight = moved.sum+had.sum, moved.weight+had.weight
			moved.links, moved.byDictionary = append(had.links, moved.links...), max(moved.byDictionary, had.byDictionary)
			moved.joins, moved.related = moved.joins || had.joins, moved.related || had.related
		}
		kept.linkages[other], clusters[other].linkages[into] = moved, moved
		if moved.joins {
			heap.Push(queue, merge{moved.level(), into, other})
		}
	}
}

type merge struct {
	level float32
	a, b  word.ID
}

// merges is a heap with the closest pair on top. The order is total, so the
// order of pushes does not matter.
type merges []merge

func (q merges) Len() int      { return len(q) }
func (q merges) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q merges) Less(i, j int) bool {
	x, y := q[i], q[j]
	if x.level != y.level {
		return x.level > y.level
	}
	return x.a < y.a || x.a == y.a && x.b < y.b
}
func (q *merges) Push(m any) { *q = append(*q, m.(merge)) }
func (q *merges) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
