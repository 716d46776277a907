package metric

import (
	"context"
	"hash/maphash"
	"slices"

	"wordkin.example/wordkin/internal/work"
)

// A matrix says which entries have which features, for the metrics that are
// trained. Features that occur in exactly the same entries would learn the
// same weights, so they share a column.
type matrix struct {
	features *Features
	// Column c lists the entries members[columnStarts[c]:columnStarts[c+1]],
	// and stands for width[c] features.
	columnStarts, members, width []int32
	// Entry e has the columns columns[rowStarts[e]:rowStarts[e+1]].
	rowStarts, columns []int32
	// columnOf gives, by trie and node, the node's column or noColumn.
	columnOf [][]int32
}

const noColumn = -1

// newMatrix builds the matrix of the features that occur in at least fewest entries.
func newMatrix(ctx context.Context, f *Features, fewest int) (*matrix, error) {
	err := work.For(ctx, len(f.tries), func(i int) { f.tries[i].ready(f.text, shortestFeature) })
	if err != nil {
		return nil, err
	}
	m := &matrix{features: f, columnStarts: []int32{0}, columnOf: make([][]int32, len(f.tries))}
	byHash, seed := map[uint64]int32{}, maphash.MakeSeed()
	for i := range f.tries {
		t := &f.tries[i]
		m.columnOf[i] = slices.Repeat([]int32{noColumn}, len(t.nodes))
		var visit func(index, above int32)
		visit = func(index, above int32) {
			n := &t.nodes[index]
			if words := t.wordsOf(n); len(words) >= fewest {
				column := m.columnFor(words, byHash, seed)
				m.columnOf[i][index] = column
				m.width[column] += n.depth - above
				for child := n.firstChild; child < n.endChild; child++ {
					visit(child, n.depth)
				}
			}
		}
		visit(0, shortestFeature-1)
	}
	m.fillRows(len(f.list))
	return m, nil
}

// columnFor returns the column of exactly these entries, adding it if it is new.
func (m *matrix) columnFor(words []int32, byHash map[uint64]int32, seed maphash.Seed) int32 {
	var hash uint64
	for _, w := range words {
		hash += maphash.Comparable(seed, w)
	}
	for ; ; hash++ {
		column, taken := byHash[hash]
		if !taken {
			byHash[hash] = int32(len(m.width))
			m.members, m.width = append(m.members, words...), append(m.width, 0)
			m.columnStarts = append(m.columnStarts, int32(len(m.members)))
			return byHash[hash]
		}
		if slices.Equal(m.membersOf(column), words) {
			return column
		}
	}
}

func (m *matrix) fillRows(entries int) {
	m.rowStarts, m.columns = make([]int32, entries+1), make([]int32, len(m.members))
	for _, e := range m.members {
		m.rowStarts[e+1]++
	}
	for e := range entries {
		m.rowStarts[e+1] += m.rowStarts[e]
	}
	next := slices.Clone(m.rowStarts)
	for column := range int32(len(m.width)) {
		for _, e := range m.membersOf(column) {
			m.columns[next[e]] = column
			next[e]++
		}
	}
}

func (m *matrix) entries() int { return len(m.rowStarts) - 1 }

func (m *matrix) membersOf(column int32) []int32 {
	return m.members[m.columnStarts[column]:m.columnStarts[column+1]]
}

func (m *matrix) columnsOf(entry int) []int32 {
	return m.columns[m.rowStarts[entry]:m.rowStarts[entry+1]]
}

// A share says how many of a column's features a word has. An entry has all or none of them, but a word outside the
// list may have only some.
type share struct{ column, count int32 }

// sharesOf appends the shares of any word, in column order.
func (m *matrix) sharesOf(shares []share, word string, d *description) []share {
	m.features.describe(word, d)
	for _, b := range d.bundles {
		column := m.columnOf[b.trie][b.node]
		if column == noColumn {
			continue
		}
		at, found := slices.BinarySearchFunc(shares, column, func(s share, column int32) int { return int(s.column - column) })
		if !found {
			shares = slices.Insert(shares, at, share{column: column})
		}
		shares[at].count += b.count
	}
	return shares
}
