package discover

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// smallKnown keeps discovery from joining two families that the known links kept apart. Two families may be joined only
// if one of them has at most this many members with known links.
const smallKnown = 3

// A partition divides words, or entries, into families. It starts from the known links, and refuses the mergers that
// would contradict them.
type partition struct {
	sets    *graph.Sets
	known   []int32 // for the member that stands for a family: how many of its members have known links
	hasBase []bool  // by member: a known link gives it a base
	linked  []bool  // by member: it is at either end of a known link
}

// newPartition returns the families that the known links make. memberOf gives the member that an entry belongs to.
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

// explains reports whether the known links leave no room for a new one from base to derived. That is so if they give
// derived a base already and cover this base too, since they would then have had this link if it were right.
func (p *partition) explains(base, derived int32) bool { return p.hasBase[derived] && p.linked[base] }

// join merges two families, unless they are one already or the known links rule it out. It reports whether it did.
func (p *partition) join(base, derived int32) bool {
	a, b := p.known[p.find(base)], p.known[p.find(derived)]
	if min(a, b) > smallKnown || p.explains(base, derived) || !p.sets.Join(word.ID(base), word.ID(derived)) {
		return false
	}
	p.known[p.find(base)] = a + b
	return true
}
