package discover

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
)

// leastBaseKin is the probability of kinship that a word and its base need. Being in one family through other words is not enough.
const leastBaseKin = 0.3

// chooseTree picks the pairs that become the links of each family. It does not just take the pairs that merged the
// family, since those need not be derivations: governor and government are surely kin, but both come from govern.
//
// Each word first takes its likeliest base. If parts of a family are still apart after that, the list lacks their common
// base, and we join them as siblings: baptism and baptist.
func (m *merging) chooseTree(known []graph.Link) []pair {
	// All pairs of a pattern point the same way, which is the one that most of them favour.
	for i := range m.pairs {
		if r := m.records[m.pairs[i].pattern]; r.reverse > r.direct {
			m.pairs[i].turnRound()
		}
	}
	var inside []int32
	for i := range m.pairs {
		if p := &m.pairs[i]; m.partition.find(p.base) == m.partition.find(p.derived) {
			inside = append(inside, int32(i))
		}
	}
	var tree []pair
	linked := m.list.partition(known)
	hasBase := slices.Clone(linked.hasBase)
	for _, i := range descending(inside, func(i int32) float32 { return m.pairs[i].direct }) {
		if p := &m.pairs[i]; !hasBase[p.derived] && p.kin >= leastBaseKin && linked.join(p.base, p.derived) {
			hasBase[p.derived] = true
			tree = append(tree, *p)
		}
	}
	inside = slices.DeleteFunc(inside, func(i int32) bool { return linked.find(m.pairs[i].base) == linked.find(m.pairs[i].derived) })
	for _, i := range descending(inside, func(i int32) float32 { return m.pairs[i].kin + m.pairs[i].direct }) {
		if p := &m.pairs[i]; linked.join(p.base, p.derived) {
			p.sibling = true
			tree = append(tree, *p)
		}
	}
	return tree
}
