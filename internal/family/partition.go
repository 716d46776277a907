package family

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A Partition is a union-find structure that refuses to join two sets if that would bring together a pair that must stay
// apart. Offer it the strongest joins first. Then the one that it refuses is the weakest on the path between that pair.
type Partition struct {
	*graph.Sets
	keptApart map[word.ID][]word.ID // by a set's representative
}

// NewPartition starts with n sets of one.
func NewPartition(n int, apart [][2]word.ID) *Partition {
	p := &Partition{graph.NewSets(n), map[word.ID][]word.ID{}}
	for _, pair := range apart {
		p.Separate(pair[0], pair[1])
	}
	return p
}

// Separate keeps a and b apart from now on. It reports false if they are in one set already.
func (p *Partition) Separate(a, b word.ID) bool {
	x, y := p.Find(a), p.Find(b)
	if x != y {
		p.keptApart[x], p.keptApart[y] = append(p.keptApart[x], b), append(p.keptApart[y], a)
	}
	return x != y
}

// release takes back one call of Separate.
func (p *Partition) release(a, b word.ID) {
	for _, ends := range [][2]word.ID{{a, b}, {b, a}} {
		set := p.Find(ends[0])
		if i := slices.Index(p.keptApart[set], ends[1]); i >= 0 {
			p.keptApart[set] = slices.Delete(p.keptApart[set], i, i+1)
		}
	}
}

// Join merges the sets of a and b if it may, and reports whether they are now one.
func (p *Partition) Join(a, b word.ID) bool {
	a, b = p.Find(a), p.Find(b)
	if a == b {
		return true
	}
	for _, keptApart := range p.keptApart[a] {
		if p.Find(keptApart) == b {
			return false
		}
	}
	p.Sets.Join(a, b)
	if both := slices.Concat(p.keptApart[a], p.keptApart[b]); len(both) > 0 {
		delete(p.keptApart, a)
		delete(p.keptApart, b)
		p.keptApart[p.Find(a)] = both
	}
	return true
}
