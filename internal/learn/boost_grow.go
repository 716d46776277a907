package learn

import (
	"math"
	"slices"
)

// bins is the number of ranges into which a feature's values are sorted, at about its quantiles. A split can only fall
// between two bins. Bin 0 holds the missing values.
const bins = 64

// sums are first and second derivatives of the loss, summed over rows.
type sums struct{ gradient, hessian float64 }

func (s sums) plus(t sums) sums  { return sums{s.gradient + t.gradient, s.hessian + t.hessian} }
func (s sums) minus(t sums) sums { return sums{s.gradient - t.gradient, s.hessian - t.hessian} }

// A histogram holds, for one feature at one node, the sums of the rows in each bin.
type histogram [bins]sums

// A cut is a split while its tree is being grown. It sends a row right if the row's bin for the feature is above bin.
type cut struct {
	feature      int
	bin          uint8
	missingRight bool
}

var noCut = cut{bin: bins}

func (c cut) right(row []uint8) bool {
	bin := row[c.feature]
	return bin > c.bin || bin == 0 && c.missingRight
}

// bounds limit the values of all the leaves below a node. After a cut on a feature that may only raise the prediction,
// every leaf on the left must stay below every leaf on the right.
type bounds struct{ low, high float64 }

// A grower builds one tree after another on the same rows, by the histogram method.
//
// It replaces each value by the number of its bin, once. To split a node, it adds up the derivatives of the node's rows
// by bin, and then tries a cut after each bin. So a node costs one pass over its rows, and no sorting. The cut that
// lowers the loss most wins, and a leaf's value is one Newton step. Nodes are numbered as in [Trees].
type grower struct {
	BoostOptions
	edges       [][]float32 // by feature: bin b holds edges[b-2] < x <= edges[b-1]
	binned      [][]uint8   // by row and feature
	derivatives []sums      // by row

	columns    []int
	histograms [][]histogram // by node and column
	cuts       []cut
	leaves     []float32
}

func newGrower(rows [][]float32, options BoostOptions) *grower {
	features, size := len(rows[0]), 1<<options.Depth
	g := &grower{
		BoostOptions: options, edges: make([][]float32, features), binned: make([][]uint8, len(rows)),
		derivatives: make([]sums, len(rows)), histograms: make([][]histogram, size),
		cuts: make([]cut, size), leaves: make([]float32, size),
	}
	if g.Monotone == nil {
		g.Monotone = make([]int8, features)
	}
	for node := range g.histograms {
		g.histograms[node] = make([]histogram, features)
	}
	for f := range g.edges {
		g.edges[f] = quantileEdges(rows, f)
	}
	cells := make([]uint8, len(rows)*features)
	for i, row := range rows {
		g.binned[i] = cells[i*features:][:features]
		for f, x := range row {
			if !math.IsNaN(float64(x)) {
				below, _ := slices.BinarySearch(g.edges[f], x)
				g.binned[i][f] = uint8(below + 1)
			}
		}
	}
	return g
}

// quantileEdges returns ascending upper edges for a feature's bins. The last
// is infinite, so that a cut there parts the missing values from all others.
func quantileEdges(rows [][]float32, feature int) []float32 {
	var known []float32
	for i := 0; i < len(rows); i += 1 + len(rows)/50_000 {
		if x := rows[i][feature]; !math.IsNaN(float64(x)) {
			known = append(known, x)
		}
	}
	slices.Sort(known)
	var edges []float32
	for i, start := 1, 0; i < len(known) && len(edges) < bins-2; i++ {
		if known[i] != known[i-1] && (i-start)*(bins-1-len(edges)) >= min(len(known)-start, len(known)/2) {
			edges, start = append(edges, known[i-1]/2+known[i]/2), i
		}
	}
	return append(edges, float32(math.Inf(1)))
}

// grow fits a tree to the derivatives of the given rows, which it reorders.
func (g *grower) grow(rows []int32, columns []int) {
	g.columns = columns
	g.count(1, rows)
	var total sums
	for _, s := range g.histograms[1][0] {
		total = total.plus(s)
	}
	g.growNode(1, rows, total, bounds{math.Inf(-1), math.Inf(1)})
}

// count fills a node's histograms from its rows.
func (g *grower) count(node int, rows []int32) {
	histograms := g.histograms[node][:len(g.columns)]
	clear(histograms)
	for _, i := range rows {
		row, d := g.binned[i], g.derivatives[i]
		for c, f := range g.columns {
			cell := &histograms[c][row[f]%bins]
			*cell = cell.plus(d)
		}
	}
}

func (g *grower) growNode(node int, rows []int32, total sums, limits bounds) {
	best, left := noCut, total
	if node < len(g.cuts) {
		best, left = g.bestCut(node, total, limits)
	}
	if best == noCut {
		g.makeLeaf(node, float32(g.Rate*g.value(total, limits)))
		return
	}
	g.cuts[node] = best
	middle := 0
	for i, row := range rows {
		if !best.right(g.binned[row]) {
			rows[i], rows[middle] = rows[middle], row
			middle++
		}
	}
	if 2*node < len(g.cuts) {
		g.countChildren(node, rows[:middle], rows[middle:])
	}
	right := total.minus(left)
	leftLimits, rightLimits := limits, limits
	switch between := (g.value(left, limits) + g.value(right, limits)) / 2; g.direction(best) {
	case 1:
		leftLimits.high, rightLimits.low = between, between
	case -1:
		leftLimits.low, rightLimits.high = between, between
	}
	g.growNode(2*node, rows[:middle], left, leftLimits)
	g.growNode(2*node+1, rows[middle:], right, rightLimits)
}

// countChildren fills the histograms of a node's two children. It counts only the child with fewer rows, and gets the
// other by subtracting that from the parent.
func (g *grower) countChildren(node int, left, right []int32) {
	small, rows := 2*node, left
	if len(right) < len(left) {
		small, rows = 2*node+1, right
	}
	g.count(small, rows)
	for c, f := range g.columns {
		whole, part, rest := &g.histograms[node][c], &g.histograms[small][c], &g.histograms[small^1][c]
		for b := range len(g.edges[f]) + 1 {
			rest[b] = whole[b].minus(part[b])
		}
	}
}

// makeLeaf ends the tree at a node. Trees are stored complete, so every leaf below that node gets the value.
func (g *grower) makeLeaf(node int, value float32) {
	if node >= len(g.cuts) {
		g.leaves[node-len(g.cuts)] = value
		return
	}
	g.cuts[node] = noCut
	g.makeLeaf(2*node, value)
	g.makeLeaf(2*node+1, value)
}

// direction returns the monotone constraint on a cut: 1, -1 or 0. A cut after the last bin only parts the missing
// values from the others. Those are neither higher nor lower, so such a cut is free.
func (g *grower) direction(c cut) int8 {
	if int(c.bin) == len(g.edges[c.feature]) {
		return 0
	}
	return g.Monotone[c.feature]
}

// value returns the best value for a leaf whose rows have these sums: a Newton step, shrunk by L2 and kept within
// limits.
func (g *grower) value(s sums, limits bounds) float64 {
	value := -s.gradient / (s.hessian + g.L2)
	if value < limits.low {
		return limits.low
	}
	if value > limits.high {
		return limits.high
	}
	return value
}

// loss estimates, to second order, how the loss changes if the rows with these sums get that value.
func (g *grower) loss(s sums, value float64) float64 {
	return value * (s.gradient + value*(s.hessian+g.L2)/2)
}

// bestCut returns the cut that lowers the loss most, with the sums of its left side. It returns noCut if none helps.
func (g *grower) bestCut(node int, total sums, limits bounds) (best cut, bestLeft sums) {
	best = noCut
	least := g.loss(total, g.value(total, limits)) - 1e-9
	try := func(c cut, left sums) {
		right := total.minus(left)
		if left.hessian < g.MinLeaf || right.hessian < g.MinLeaf {
			return
		}
		l, r := g.value(left, limits), g.value(right, limits)
		if loss := g.loss(left, l) + g.loss(right, r); loss < least && float64(g.direction(c))*(r-l) >= 0 {
			best, bestLeft, least = c, left, loss
		}
	}
	for c, f := range g.columns {
		h := &g.histograms[node][c]
		var left sums
		for b := 1; b <= len(g.edges[f]); b++ {
			left = left.plus(h[b])
			if h[0].hessian < 1e-9 {
				// No training row here lacks the feature. If a later row does, it goes to the larger side.
				try(cut{f, uint8(b), 2*left.hessian < total.hessian}, left)
				continue
			}
			try(cut{f, uint8(b), true}, left)
			try(cut{f, uint8(b), false}, left.plus(h[0]))
		}
	}
	return best, bestLeft
}

// predict returns the latest tree's value for a training row.
func (g *grower) predict(row int) float32 {
	node := 1
	for node < len(g.cuts) {
		right := g.cuts[node].right(g.binned[row])
		if node *= 2; right {
			node++
		}
	}
	return g.leaves[node-len(g.cuts)]
}

// splits returns the latest tree's cuts in terms of feature values.
func (g *grower) splits() []split {
	splits := make([]split, len(g.cuts))
	for node, c := range g.cuts {
		if node == 0 || c == noCut {
			splits[node] = noSplit
			continue
		}
		splits[node] = split{uint8(2 * c.feature), ordered(g.edges[c.feature][c.bin-1])}
		if c.missingRight {
			splits[node].Key++
		}
	}
	return splits
}
