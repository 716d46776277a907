package space

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

const (
	// maxCells bounds the sparse vectors of a huge corpus. Past it the longest
	// rows lose their weakest contexts, which hardly move a cosine.
	maxCells = 16 << 20
	// compactContexts is how many contexts an entry keeps in a compact space.
	compactContexts = 10
)

// sparseVectors holds a row for each entry, with the contexts whose LMI is positive, in ascending order of column. Entry
// id has the cells from starts[id] up to starts[id+1].
type sparseVectors struct {
	contexts []string
	starts   []uint32
	columns  []uint16
	codes    []uint8 // each cell's LMI, as an index of weights
}

// weights gives the LMI that each one-byte code stands for, on a log scale with ten steps to each doubling.
var weights = func() (w [256]float32) {
	for code := range w {
		w[code] = float32(math.Exp2(float64(code-16) / 10))
	}
	return w
}()

func encodeWeight(lmi float64) uint8 {
	return uint8(min(max(10*log2(lmi)+16.5, 0), 255))
}

// weighContexts computes LMI = O × log2(O/E) (Evert 2005) wherever the
// observed count O is above the count E expected by chance.
func weighContexts(ctx context.Context, t *table) (sparseVectors, error) {
	lengths := make([]int, len(t.RowSums))
	err := work.For(ctx, len(lengths), func(id int) {
		columns, counts := t.row(id)
		share := t.RowSums[id] / t.total
		for i, count := range counts {
			if float64(count) > share*t.ColumnSums[columns[i]] {
				lengths[id]++
			}
		}
	})
	if err != nil {
		return sparseVectors{}, err
	}
	v := newSparseVectors(t.Contexts, lengths, corpus.LongestRow(lengths, maxCells))
	return v, work.ForWith(ctx, len(lengths), func() func(int) {
		var kept []uint16
		var codes []uint8
		return func(id int) {
			kept, codes = kept[:0], codes[:0]
			columns, counts := t.row(id)
			share := t.RowSums[id] / t.total
			for i, count := range counts {
				if observed, expected := float64(count), share*t.ColumnSums[columns[i]]; observed > expected {
					kept, codes = append(kept, columns[i]), append(codes, encodeWeight(observed*float64(log2(observed/expected))))
				}
			}
			v.fill(id, kept, codes)
		}
	})
}

func newSparseVectors(contexts []string, lengths []int, longest int) sparseVectors {
	starts := make([]uint32, len(lengths)+1)
	for id, length := range lengths {
		starts[id+1] = starts[id] + uint32(min(length, longest))
	}
	cells := starts[len(lengths)]
	return sparseVectors{contexts, starts, make([]uint16, cells), make([]uint8, cells)}
}

func (v *sparseVectors) row(id word.ID) ([]uint16, []uint8) {
	return v.columns[v.starts[id]:v.starts[id+1]], v.codes[v.starts[id]:v.starts[id+1]]
}

// fill writes as many of the strongest cells as the row has room for.
func (v *sparseVectors) fill(id int, columns []uint16, codes []uint8) {
	toColumns, toCodes := v.row(word.ID(id))
	var withCode [256]int
	for _, code := range codes {
		withCode[code]++
	}
	weakest, room := uint8(255), len(toCodes)
	for ; withCode[weakest] < room; weakest-- {
		room -= withCode[weakest]
	}
	n := 0
	for i, code := range codes {
		if code == weakest {
			room--
		}
		if code > weakest || code == weakest && room >= 0 {
			toColumns[n], toCodes[n] = columns[i], code
			n++
		}
	}
}

func (v *sparseVectors) strongest(keep int) sparseVectors {
	lengths := make([]int, len(v.starts)-1)
	for id := range lengths {
		lengths[id] = int(v.starts[id+1] - v.starts[id])
	}
	kept := newSparseVectors(v.contexts, lengths, keep)
	for id := range lengths {
		columns, codes := v.row(word.ID(id))
		kept.fill(id, columns, codes)
	}
	return kept
}

func (v *sparseVectors) norm(id word.ID) float64 {
	_, codes := v.row(id)
	var sum float64
	for _, code := range codes {
		sum += float64(weights[code]) * float64(weights[code])
	}
	return math.Sqrt(sum)
}

// eachShared visits the contexts of both entries with the product of their weights.
func (v *sparseVectors) eachShared(a, b word.ID, visit func(column uint16, product float64)) {
	columnsA, codesA := v.row(a)
	columnsB, codesB := v.row(b)
	for i, j := 0, 0; i < len(columnsA) && j < len(columnsB); {
		switch {
		case columnsA[i] < columnsB[j]:
			i++
		case columnsA[i] > columnsB[j]:
			j++
		default:
			visit(columnsA[i], float64(weights[codesA[i]])*float64(weights[codesB[j]]))
			i, j = i+1, j+1
		}
	}
}

// HasContexts reports whether the space was built from a corpus.
func (s *Space) HasContexts() bool { return len(s.sparse.contexts) > 0 }

// hasWholeRows reports whether the sparse vectors are complete enough to give a cosine. A space of given vectors has
// none, and a compact space keeps only their strongest contexts.
func (s *Space) hasWholeRows() bool { return s.HasContexts() && s.Dimensions() == dimensions }

// Cosine returns the similarity that Zeller et al. use, the cosine of two entries' sparse vectors, and the number of
// contexts that they share. Both are 0 if either has no vector. In a compact space, or one of given vectors, the dense
// vectors give the cosine instead.
func (s *Space) Cosine(a, b word.ID) (cosine float32, shared int) {
	if !s.Has(a) || !s.Has(b) {
		return 0, 0
	}
	var dot float64
	s.sparse.eachShared(a, b, func(_ uint16, product float64) { dot, shared = dot+product, shared+1 })
	if !s.hasWholeRows() {
		cosine, _ = s.Similarity(a, b)
	} else if shared > 0 {
		cosine = float32(dot / (s.sparse.norm(a) * s.sparse.norm(b)))
	}
	return cosine, shared
}

// A Context is a word that occurs near an entry more often than by chance.
type Context struct {
	Word   string  `json:"word"`
	Weight float32 `json:"weight"`
}

// TopContexts returns up to n of id's contexts, by falling LMI.
func (s *Space) TopContexts(id word.ID, n int) []Context {
	if id == word.None {
		return nil
	}
	columns, codes := s.sparse.row(id)
	contexts := make([]Context, len(columns))
	for i, column := range columns {
		contexts[i] = Context{s.sparse.contexts[column], weights[codes[i]]}
	}
	return heaviest(contexts, n)
}

// SharedContexts returns up to n contexts that both entries have, by the falling product of their LMIs, as in Table 3 of
// Zeller et al.
func (s *Space) SharedContexts(a, b word.ID, n int) []Context {
	if a == word.None || b == word.None {
		return nil
	}
	var contexts []Context
	s.sparse.eachShared(a, b, func(column uint16, product float64) {
		contexts = append(contexts, Context{s.sparse.contexts[column], float32(product)})
	})
	return heaviest(contexts, n)
}

func heaviest(contexts []Context, n int) []Context {
	slices.SortStableFunc(contexts, func(a, b Context) int { return cmp.Compare(b.Weight, a.Weight) })
	return contexts[:min(n, len(contexts))]
}
