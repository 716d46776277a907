// Package family cuts morphological families into coherent ones, and those into keys.
//
// In goes a graph whose links have probabilities. Say that corn has a likely link to cornlike, and an unlikely one to
// corner. Out come two coherent families, one of corn and cornlike and one of corner, and a key for each spelling.
//
// [Weigh] clusters each family once, from the bottom up, and notes on every link the level at which its two ends came
// together. That is its cohesion. The coherent families at any threshold are then the components of the links at or above
// it, which Split and Forest arrange as trees without scoring anything again. [NewKeys] gives each spelling a key at four
// nested levels. A user's corrections win over both.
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
	// MaxCoherent bounds a coherent family.
	MaxCoherent = 150
	// MaxFamily bounds a morphological family.
	MaxFamily = 100_000

	// A word is compared with its nearest relatives only: the models are
	// trained on short paths, and all pairs would cost the square of the size.
	maxSteps     = 3
	maxRelatives = 24
)

// A Scorer gives the probability that two entries, joined by path, are related.
// It is called from several goroutines.
type Scorer func(a, b word.ID, path []graph.Step) float64

// scored is the probability of a pair, listed under its smaller ID.
type scored struct {
	other       word.ID
	steps       int32
	probability float32
}

// Weigh takes a graph whose links have their probabilities, and returns it with their Cohesion set too, by average
// linkage: two clusters that a link joins are as close as the mean probability
// of the pairs between them, nearer pairs weighing more. A compound's link joins none.
// An imported family stays whole.
//
// Two words that are linked and related share a family at the default threshold, whatever their
// relatives say. Where that cannot be, because the word has a better base in another family, the link is left out.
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

// A bond sums up the probabilities of the pairs between two clusters.
type bond struct {
	sum, weight float64
	links       []int32
	// joins says that one of the links may bring the two together.
	joins bool
	// attested is the highest probability that a dictionary gave such a link.
	attested float32
	// related says that such a link keeps the meaning.
	related bool
}

func (b *bond) mean() float32 { return float32(b.sum / b.weight) }

// level is how close the two clusters are. That is their mean probability, raised half way towards a dictionary's figure
// for the link between them: worker stays with work, even if their more distant relatives differ. For a link that keeps
// the meaning, it is never below the default threshold.
func (b *bond) level() float32 {
	level := max(b.mean(), (b.mean()+b.attested)/2)
	if b.related {
		return max(level, lexicon.DefaultThreshold)
	}
	return level
}

type group struct {
	bonds   map[word.ID]*bond
	lexemes int
	level   float32
}

func agglomerate(g *graph.Graph, members []word.ID, pairs [][]scored) {
	groups := make(map[word.ID]*group, len(members))
	for _, id := range members {
		groups[id] = &group{bonds: map[word.ID]*bond{}, lexemes: 1, level: 1}
	}
	var queue merges
	for _, id := range members {
		for _, pair := range pairs[id] {
			weight := 1 / float64(pair.steps*pair.steps)
			b := &bond{sum: weight * float64(pair.probability), weight: weight}
			groups[id].bonds[pair.other], groups[pair.other].bonds[id] = b, b
		}
		for _, i := range g.LinksOf(id) {
			g.Links[i].Cohesion = 0
		}
	}
	for _, id := range members {
		for _, i := range g.LinksOf(id) {
			if l := g.Links[i]; id < l.Other(id) && l.Kind != graph.Compounding {
				b := groups[id].bonds[l.Other(id)]
				if b.links = append(b.links, i); joins(l) {
					b.joins, b.related = true, l.Probability >= lexicon.DefaultThreshold
					if l.DictionaryShift != 0 {
						b.attested = l.Probability
					}
					queue = append(queue, merge{b.level(), id, l.Other(id)})
				}
			}
		}
	}
	for heap.Init(&queue); len(queue) > 0; {
		m := heap.Pop(&queue).(merge)
		a, b := groups[m.a], groups[m.b]
		if a == nil || b == nil || a.bonds[m.b].level() != m.level || a.lexemes+b.lexemes > MaxCoherent {
			continue
		}
		// A merge never gets a higher level than the merges below it, so that each threshold cuts the dendrogram cleanly.
		level := min(m.level, a.level, b.level)
		for _, i := range a.bonds[m.b].links {
			g.Links[i].Cohesion = level
		}
		if len(a.bonds) < len(b.bonds) {
			m.a, m.b = m.b, m.a
		}
		groups[m.a].level = level
		absorb(groups, m.a, m.b, &queue)
	}
}

// joins reports whether a link may hold a family together. A word's second base may not, so that families are cuts of the forest:
// réformateur, which is from réformer, does not bring in the family of formateur. All the links of a user's file count alike.
func joins(l graph.Link) bool {
	return l.Rank == 0 || l.Rank == graph.Unranked || l.Source.Given() || l.Kind != graph.Derivation
}

// absorb moves the group from into the group into, and queues the merges that changed.
func absorb(groups map[word.ID]*group, into, from word.ID, queue *merges) {
	kept, gone := groups[into], groups[from]
	kept.lexemes += gone.lexemes
	delete(groups, from)
	for other, moved := range gone.bonds {
		delete(groups[other].bonds, from)
		if other == into {
			continue
		}
		if had := kept.bonds[other]; had != nil {
			moved.sum, moved.weight = moved.sum+had.sum, moved.weight+had.weight
			moved.links, moved.attested = append(had.links, moved.links...), max(moved.attested, had.attested)
			moved.joins, moved.related = moved.joins || had.joins, moved.related || had.related
		}
		kept.bonds[other], groups[other].bonds[into] = moved, moved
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
