package build

import (
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// A word that a correction moves takes its derivatives along. Removing its own links is not enough for that.
// Once comedy is a root, comical is still linked both to it and to comic, and would hold the two in one family.

// A baseForest has each word under the one base that it goes with.
type baseForest struct {
	// base is word.None for a word without one. holds says that the link to it keeps the meaning.
	base  []word.ID
	holds []bool
	moved map[word.ID]family.Directive
}

// detachSubtrees removes the links that tie the words below a moved one to other trees, and returns the trees.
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

// baseForest chooses one base for each word: the one that the user gave or labelled, else the best that keeps the
// meaning, else the best.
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

// top returns the highest word that id reaches by links that hold.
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

// rootGuard returns a test for labels. It says whether linking two words would tie the tree of a declared root to another
// tree. Trees that a join line has tied already count as one.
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
