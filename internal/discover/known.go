package discover

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// smallKnown keeps discovery from joining two families that the known links kept apart. It may join them only if one has
// at most this many members with known links.
const smallKnown = 3

// A partition holds families that start from the known links. Its members are
// words or entries.
type partition struct {
	sets    *graph.Sets
	known   []int32 // by the member that stands for a set: how many have known links
	hasBase []bool  // by a known link
	linked  []bool
}

// newPartition takes the member of each entry from memberOf.
func newPartition(members int, known []graph.Link, memberOf func(word.ID) int32) *partition {
	p := &partition{graph.NewSets(members), make([]int32, members), make([]bool, members), make([]bool, members)}
	for _, l := range known {
		if base, derived := memberOf(l.Base), memberOf(l.Derived); base != derived {
			p.sets.Join(word.ID(base), word.ID(derived))
			p.hasBase[derived], p.linked[base], p.linked[derived] = true, true, true
		}
	}
	for member, linked := range p.linked {
		if linked {
			p.known[p.find(int32(member))]++
		}
	}
	return p
}

func (l *list) partition(known []graph.Link) *partition {
	return newPartition(l.Len(), known, func(id word.ID) int32 { return l.wordOf[id] })
}

func (p *partition) find(member int32) int32 { return int32(p.sets.Find(word.ID(member))) }

// explains reports whether the known links already speak of both members, and give the second a base.
func (p *partition) explains(base, derived int32) bool { return p.hasBase[derived] && p.linked[base] }

// join merges two families, unless they are one or the known links stand in the way.
func (p *partition) join(base, derived int32) bool {
	a, b := p.known[p.find(base)], p.known[p.find(derived)]
	if min(a, b) > smallKnown || p.explains(base, derived) || !p.sets.Join(word.ID(base), word.ID(derived)) {
		return false
	}
	p.known[p.find(base)] = a + b
	return true
}
