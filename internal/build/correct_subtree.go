package build

import (
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// This file makes a word that a correction moves take its derivatives along. It is not enough to remove the word's own
// links. After "root comedy", comical is still linked to both comedy and comic, and would hold the two in one family.
// So we decide which one base each word goes with, and remove the other links that lead out of the moved word's tree.

// A baseForest puts each word under just one of its bases, the one that it follows when words are moved.
type baseForest struct {
	// base is word.None for a word without one. holds says that the link to the base keeps the meaning, that is, its
	// cohesion reaches the threshold.
	base  []word.ID
	holds []bool
	moved map[word.ID]family.Directive
}

// detachSubtrees removes the links that tie a moved word's derivatives to other trees. It returns the forest that it
// went by, which is empty if no word was moved.
func (c *corrector) detachSubtrees(moved map[word.ID]family.Directive) baseForest {
	if len(moved) == 0 {
		return baseForest{}
	}
	f := c.baseForest(moved)
	c.overrule(func(l graph.Link) bool {
		if f.base[l.Derived] == l.Base || f.top(l.Base) == f.top(l.Derived) {
			return false
		}
		// If both words are below the same moved word, we cut their link only if it would bring an outsider into that word's
		// coherent family.
		above := f.movedAbove(l.Base)
		return above != f.movedAbove(l.Derived) ||
			above != word.None && l.Cohesion >= c.threshold && (f.top(above) == f.top(l.Base) || f.top(above) == f.top(l.Derived))
	})
	return f
}

// baseForest chooses one base for each word. It prefers one that the user gave or labelled, then the best-ranked one
// that keeps the meaning, and then the best-ranked of all.
func (c *corrector) baseForest(moved map[word.ID]family.Directive) baseForest {
	g := graph.New(c.words.Len(), c.rules, slices.Clone(c.links))
	f := baseForest{slices.Repeat([]word.ID{word.None}, g.Len()), make([]bool, g.Len()), moved}
	holds := func(l graph.Link) bool { return l.Cohesion >= c.threshold }
	trees := graph.NewSets(g.Len()) // only a damaged file has a circle, and this keeps it out
	for id := range word.ID(g.Len()) {
		for _, accepts := range []func(graph.Link) bool{graph.Link.Vouched, holds, func(graph.Link) bool { return true }} {
			if i := tree.Base(g, id, accepts); i >= 0 && trees.Join(g.Links[i].Base, id) {
				f.base[id], f.holds[id] = g.Links[i].Base, holds(g.Links[i])
				break
			}
		}
	}
	return f
}

// top returns the word that is reached by following id's bases for as long as the links keep the meaning.
func (f baseForest) top(id word.ID) word.ID {
	for f.holds[id] {
		id = f.base[id]
	}
	return id
}

// movedAbove returns the nearest moved word at or above id, or word.None.
func (f baseForest) movedAbove(id word.ID) word.ID {
	for id != word.None && f.moved[id] == "" {
		id = f.base[id]
	}
	return id
}

func (f baseForest) descends(id, ancestor word.ID) bool {
	for id != word.None && id != ancestor {
		id = f.base[id]
	}
	return id == ancestor
}

// rootGuard returns a function that reports whether a label on two words would undo a root line. It would if it tied
// the tree of that root to another tree. Trees that a join line has tied already count as one.
func (f baseForest) rootGuard(links []graph.Link) func(a, b word.ID) bool {
	if f.moved == nil {
		return func(_, _ word.ID) bool { return false }
	}
	joined := graph.NewSets(len(f.base))
	for _, l := range links {
		if l.Joined() {
			joined.Join(f.top(l.Base), f.top(l.Derived))
		}
	}
	guarded := map[word.ID]bool{}
	for id, kind := range f.moved {
		if kind == family.Root {
			guarded[joined.Find(f.top(id))] = true
		}
	}
	return func(a, b word.ID) bool {
		a, b = joined.Find(f.top(a)), joined.Find(f.top(b))
		return a != b && (guarded[a] || guarded[b])
	}
}
