// Package space turns co-occurrence counts into word vectors, and compares them. In go the counts of package corpus. Out
// comes a cosine for any two entries. It is high for governor and government, which occur near the same words, and low
// for corn and corner.
//
// An entry has two vectors. The sparse one is that of Zeller et al. (2014, section 3.1): its contexts, weighted by local
// mutual information (LMI). The dense one is its positive pointwise mutual information (PPMI) with each context, reduced
// by a truncated singular value decomposition (SVD). That can find two rare words alike though they share no context.
//
// Both are held at one byte a value, exactly as they are stored, so a space gives the same answers before and after it
// is saved.
package space

import (
	"context"
	"math"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// A Space holds the vectors of a vocabulary's entries. It never changes, and goroutines may share it.
type Space struct {
	sparse sparseVectors
	dense  denseVectors
	// These are indexed by entry. An entry's support is 0 if and only if it has no vector.
	support, frequency []amount
}

// An amount is a count stored in one byte, on a log scale with eight steps to each doubling.
type amount uint8

var amounts = func() (values [256]float32) {
	for code := 1; code < len(values); code++ {
		values[code] = float32(math.Exp2(float64(code-32) / 8))
	}
	return values
}()

func amountOf(count float64) amount {
	if count <= 0 {
		return 0
	}
	return amount(min(max(8*math.Log2(count)+32.5, 1), 255))
}

func newSpace(entries int) *Space {
	return &Space{support: make([]amount, entries), frequency: make([]amount, entries)}
}

// GivenSupport is the Support of a vector that was read from a file, which is
// taken to rest on ample text.
const GivenSupport = 2048

// New builds both kinds of vector, on all cores.
func New(ctx context.Context, counts *corpus.Counts, seed uint64) (*Space, error) {
	if len(counts.Contexts) == 0 {
		return FromVectors(counts.Vocabulary, nil), nil
	}
	task := progress.Start(ctx, "building vectors", 0)
	defer task.Finish()
	table := newTable(counts)
	s := newSpace(len(table.RowSums))
	for id, sum := range table.RowSums {
		s.support[id], s.frequency[id] = amountOf(sum), amountOf(counts.Vocabulary.Frequency(word.ID(id)))
	}
	var err error
	if s.sparse, err = weighContexts(ctx, table); err != nil {
		return nil, err
	}
	if s.dense, err = reduce(ctx, table, seed); err != nil {
		return nil, err
	}
	return s, nil
}

// FromVectors makes a space from vectors that were made elsewhere, such as word2vec's. rows[id] is the vector of an
// entry, or nil if it has none; all have one length. The space has only dense vectors, so it knows no contexts, and its
// Cosine equals its Similarity.
func FromVectors(vocabulary *word.Vocabulary, rows [][]float32) *Space {
	entries := vocabulary.Len()
	s := newSpace(entries)
	s.sparse.starts = make([]uint32, entries+1)
	var mean []float32
	given := 0
	for _, row := range rows {
		if length := norm(row); length > 0 {
			if given++; mean == nil {
				mean = make([]float32, len(row))
			}
			for i, x := range row {
				mean[i] += x / length
			}
		}
	}
	s.dense = newDenseVectors(entries, len(mean), func(id int) bool { return id < len(rows) && norm(rows[id]) > 0 })
	centred := make([]float32, len(mean))
	for id, row := range rows {
		if length := norm(row); length > 0 {
			// All embeddings share a direction that says nothing of meaning, so we subtract their mean. The mean of a handful of
			// vectors is a poor estimate of that direction, so adding 100 to their number shrinks it.
			for i, x := range row {
				centred[i] = x/length - mean[i]/float32(given+100)
			}
			s.dense.set(id, centred)
			s.support[id] = amountOf(GivenSupport)
		}
	}
	return s
}

// Len returns the number of entries, with a vector or without.
func (s *Space) Len() int { return len(s.support) }

// Has reports whether id has a vector. It is false for word.None.
func (s *Space) Has(id word.ID) bool { return id != word.None && s.dense.rows[id] >= 0 }

// Support returns how many context words were seen around id: about four for
// each time it occurs.
func (s *Space) Support(id word.ID) float32 { return amounts[s.support[id]] }

// Frequency returns id's count, to within 5%, in the corpus that the space was
// built from. It is 0 unless HasContexts.
func (s *Space) Frequency(id word.ID) float32 { return amounts[s.frequency[id]] }

// Select returns a space for another vocabulary, whose entry i has the vectors
// of ids[i], or none if that is word.None.
func (s *Space) Select(ids []word.ID) *Space {
	selected := newSpace(len(ids))
	lengths := make([]int, len(ids))
	for i, id := range ids {
		if id != word.None {
			selected.support[i], selected.frequency[i] = s.support[id], s.frequency[id]
			lengths[i] = int(s.sparse.starts[id+1] - s.sparse.starts[id])
		}
	}
	selected.sparse = newSparseVectors(s.sparse.contexts, lengths, len(s.sparse.contexts))
	selected.dense = newDenseVectors(len(ids), s.dense.dimensions, func(i int) bool { return s.Has(ids[i]) })
	for i, id := range ids {
		if s.Has(id) {
			columns, codes := s.sparse.row(id)
			selected.sparse.fill(i, columns, codes)
			row, v := int(selected.dense.rows[i]), s.Vector(id)
			copy(selected.dense.row(row), v.cells)
			selected.dense.scales[row] = v.scale
		}
	}
	return selected
}

// leastCompactSupport is the support of a word seen about five times. The vector of a rarer word is mostly noise, so a
// compact space keeps it only if the space has at most smallSpace entries.
const leastCompactSupport, smallSpace = 18, 20_000

// Compact returns a space of about 65 compressed bytes an entry, for shipping. Its dense
// vectors are coarser, its sparse ones keep only their strongest contexts, and a word that was hardly seen may have none.
func (s *Space) Compact() *Space {
	dimensions := s.Dimensions()
	if s.HasContexts() { // only the SVD's dimensions are in order of importance, so given vectors keep all theirs
		dimensions = coarseDimensions
	}
	kept := make([]word.ID, s.Len())
	for id := range word.ID(s.Len()) {
		if kept[id] = id; s.Support(id) < leastCompactSupport && s.Len() > smallSpace {
			kept[id] = word.None
		}
	}
	selected := s.Select(kept)
	return &Space{selected.sparse.strongest(compactContexts), selected.dense.coarse(dimensions), selected.support, s.frequency}
}

// table is the co-occurrence counts with their total.
type table struct {
	*corpus.Counts
	total float64
}

func newTable(counts *corpus.Counts) *table {
	t := &table{Counts: counts}
	for _, sum := range counts.RowSums {
		t.total += sum
	}
	return t
}

func (t *table) row(id int) ([]uint16, []float32) {
	return t.Columns[t.Starts[id]:t.Starts[id+1]], t.Values[t.Starts[id]:t.Starts[id+1]]
}

func norm(v []float32) float32 {
	var sum float64
	for _, x := range v {
		sum += float64(x) * float64(x)
	}
	return float32(math.Sqrt(sum))
}
