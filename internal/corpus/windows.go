package corpus

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// This file counts the contexts in one part. Adding each pair of neighbours to a large matrix as it comes would miss the
// processor's cache nearly every time. So we count one row at a time instead:
//
//  1. We list the places at which each type occurs, and write the text out as column numbers (concordance).
//  2. For an entry such as governor, we visit the places of all its forms, and add the columns on both sides of each
//     place to one dense row (addWindows).
//  3. We encode the row's cells and empty it for the next entry (appendCells). merge later sums the rows of all parts.

// Tokens that are no context are counted all the same, into spare columns from noContext on, which are then ignored.
// That saves a branch. There are several spare columns, so that one increment need not wait for the one before.
const (
	noContext  = (MaxContexts + 63) / 64 * 64
	columnMask = 1<<14 - 1 // masking an index with it lets the compiler drop the bounds check
)

func spareColumn(n int) uint16 { return noContext + 65*uint16(n%64) }

// A row is one dense row of the matrix, small enough to stay in the cache.
type row struct {
	cells   [columnMask + 1]uint64
	touched [(columnMask + 1) / 64]uint64 // a bit for each cell that is in use
	windows [128]window
}

func (r *row) touch(column uint16) { r.touched[column&columnMask/64] |= 1 << (column % 64) }

// drain yields the cells in use, in order, and empties the row.
func (r *row) drain(yield func(column int, value uint64) bool) {
	for i, touched := range r.touched[:noContext/64] {
		for ; touched != 0; touched &= touched - 1 {
			column := (64*i + bits.TrailingZeros64(touched)) & columnMask
			yield(column, r.cells[column])
			r.cells[column] = 0
		}
	}
	clear(r.touched[:])
}

// A window holds the ten columns around a token, 16 bits each: the four nearest before it, the four nearest after it,
// and the fifth on each side.
type window struct {
	before, after uint64
	furthest      [2]uint16
}

// addWindows counts the neighbours of the tokens at the given places. It
// fetches a batch of windows before counting any, so that their cache misses overlap.
func (r *row) addWindows(columns []byte, places []uint32, weight uint64) {
	// With this many windows, it is faster to scan the row once for the cells in use than to mark each as we go.
	const many = 1000
	for batch := range slices.Chunk(places, len(r.windows)) {
		windows := r.windows[:len(batch)]
		for i, at := range batch {
			w := columns[2*(int(at)-Window):][:2*(2*Window+1)]
			windows[i].before, windows[i].after = binary.LittleEndian.Uint64(w[2:]), binary.LittleEndian.Uint64(w[12:])
			windows[i].furthest[0], windows[i].furthest[1] = binary.LittleEndian.Uint16(w), binary.LittleEndian.Uint16(w[20:])
		}
		for i := range windows {
			before, after, first, last := windows[i].before, windows[i].after, windows[i].furthest[0], windows[i].furthest[1]
			r.cells[first&columnMask] += weight
			r.cells[last&columnMask] += weight
			r.addFour(before, weight)
			r.addFour(after, weight)
			if len(places) < many {
				r.touch(first)
				r.touch(last)
				r.touchFour(before)
				r.touchFour(after)
			}
		}
	}
	if len(places) >= many {
		for i := range noContext / 64 {
			touched := uint64(0)
			for _, value := range r.cells[64*i:][:64] {
				touched = touched>>1 | -value&(1<<63)
			}
			r.touched[i] = touched
		}
	}
}

func (r *row) addFour(columns, weight uint64) {
	r.cells[columns&columnMask] += weight
	r.cells[columns>>16&columnMask] += weight
	r.cells[columns>>32&columnMask] += weight
	r.cells[columns>>48&columnMask] += weight
}

func (r *row) touchFour(columns uint64) {
	r.touched[columns&columnMask/64] |= 1 << (columns % 64)
	r.touched[columns>>16&columnMask/64] |= 1 << (columns >> 16 % 64)
	r.touched[columns>>32&columnMask/64] |= 1 << (columns >> 32 % 64)
	r.touched[columns>>48&columnMask/64] |= 1 << (columns >> 48 % 64)
}

// stripeRows is how many rows are stored, and later merged, together.
const stripeRows = 1024

// A run is the matrix of one part, with a blob for each stripe of rows. All numbers in it are varints. A row without
// cells is left out. Any other is written as its number within the stripe, then for each cell the distance from the
// previous column and the value, and then 0.
//
// Most values are a whole number n of tokens, and are written as 2n to keep them short. Any other is v 256ths of a
// token, and is written as 2v+1.
type run []blob

func (t *tokenised) countWindows(ctx context.Context, p *plan) ([]run, error) {
	task := progress.Start(ctx, "counting contexts", t.tokens)
	defer task.Finish()
	slices.SortFunc(t.parts, func(a, b storedPart) int { return int(b.tokens - a.tokens) })
	runs := make([]run, len(t.parts))
	return runs, t.each(ctx, len(t.parts), func() func(int) error {
		index := &concordance{plan: p, last: make([]int32, len(p.columns))}
		var buffer []byte
		return func(i int) error {
			defer task.Add(int(t.parts[i].tokens))
			units, err := t.store.get(t.parts[i].units, &buffer)
			if err != nil {
				return err
			}
			index.layOut(units)
			sentences, err := t.store.get(t.parts[i].sentences, &buffer)
			if err != nil {
				return err
			}
			index.fill(sentences)
			t.parts[i] = storedPart{tokens: t.parts[i].tokens}
			runs[i], err = index.countRows(ctx, &t.store)
			return err
		}
	})
}

// A concordance lists the places of each type in a part, so that a row can be counted at one go, in the cache, with no
// hash table and no sorting of pairs.
type concordance struct {
	*plan
	columns []byte   // the column of each token in turn, two bytes each, with Window spare ones between sentences
	places  []uint32 // indexes of tokens in columns, grouped by posting
	// postings has an element for each code of the part. A type that counts as several pieces, such as fax-modem, has its
	// first piece there, and the others at the end.
	postings []posting
	chains   []chain // chains[i] belongs to postings[i]
	last     []int32 // by unit: its last posting, or 0
	row      row
}

// A posting holds what fill needs for each token of a type. The rest is kept apart in a chain, so that this stays small.
type posting struct {
	cursor  uint32 // where its next place goes
	column  uint16
	inRow   bool
	hasNext bool // the type has a further piece
}

type chain struct {
	start     uint32 // of the posting's places
	sameUnit  int32  // the unit's posting before this one, or 0
	nextPiece int32  // the posting of the type's next piece
}

// layOut makes room for the places of the types that mapTypes encoded.
func (c *concordance) layOut(units []byte) {
	types := 0
	for at := 0; at < len(units); types++ {
		var pieces uint64
		_, at = uvarint(units, at)
		for pieces, at = uvarint(units, at); pieces > 0; pieces-- {
			_, at = uvarint(units, at)
		}
	}
	clear(c.last)
	c.postings = work.HugePages(slices.Grow(c.postings[:0], firstType+2*types))[:firstType+types]
	c.chains = work.HugePages(slices.Grow(c.chains[:0], firstType+2*types))[:firstType+types]
	c.postings[nonWord] = posting{column: noContext}
	places := uint32(0)
	for code, at := firstType, 0; at < len(units); code++ {
		var count, pieces, unit uint64
		count, at = uvarint(units, at)
		pieces, at = uvarint(units, at)
		for i := code; pieces > 0; pieces-- {
			p, link := posting{cursor: places, column: spareColumn(i), hasNext: pieces > 1}, chain{start: places}
			if unit, at = uvarint(units, at); unit > 0 {
				if p.column, p.inRow = c.plan.columns[unit-1], c.inRow[unit-1]; p.inRow {
					link.sameUnit, c.last[unit-1] = c.last[unit-1], int32(i)
					places += uint32(count)
				}
			}
			if p.hasNext {
				link.nextPiece = int32(len(c.postings))
				c.postings, c.chains = append(c.postings, posting{}), append(c.chains, chain{})
			}
			c.postings[i], c.chains[i] = p, link
			i = int(link.nextPiece)
		}
	}
	c.places = work.HugePages(slices.Grow(c.places[:0], int(places)))[:places]
}

// fill goes through the part's sentences, and records each token's column and place.
func (c *concordance) fill(sentences []byte) {
	var blanks [2 * Window]byte
	for i := range Window {
		binary.LittleEndian.PutUint16(blanks[2*i:], spareColumn(i+1))
	}
	columns := append(work.HugePages(slices.Grow(c.columns[:0], 3*len(sentences)/2)), blanks[:]...)
	for at := 0; at < len(sentences); {
		var code uint32
		if code, at = nextCode(sentences, at); code == sentenceEnd {
			columns = append(columns, blanks[:]...)
			continue
		}
		for {
			p := &c.postings[code]
			if p.inRow {
				c.places[p.cursor] = uint32(len(columns) / 2)
				p.cursor++
			}
			if columns = binary.LittleEndian.AppendUint16(columns, p.column); !p.hasNext {
				break
			}
			code = uint32(c.chains[code].nextPiece)
		}
	}
	c.columns = columns
}

func (c *concordance) countRows(ctx context.Context, into *store) (run, error) {
	var stripes run
	var encoded []byte
	rows := len(c.starts) - 1
	for first := 0; first < rows; first += stripeRows {
		encoded = encoded[:0]
		for i := first; i < min(rows, first+stripeRows); i++ {
			seen := false
			for _, s := range c.sources[c.starts[i]:c.starts[i+1]] {
				for p := c.last[s.unit]; p != 0; p = c.chains[p].sameUnit {
					c.row.addWindows(c.columns, c.places[c.chains[p].start:c.postings[p].cursor], uint64(s.weight))
					seen = true
				}
			}
			if seen {
				encoded = c.row.appendCells(binary.AppendUvarint(encoded, uint64(i-first)))
			}
		}
		stripe, err := into.put(encoded)
		if err != nil {
			return nil, err
		}
		if stripes = append(stripes, stripe); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return stripes, nil
}

func (r *row) appendCells(encoded []byte) []byte {
	previous := -1
	for column, value := range r.drain {
		if value%wholeToken == 0 {
			value = value / wholeToken * 2
		} else {
			value = value*2 + 1
		}
		encoded = binary.AppendUvarint(binary.AppendUvarint(encoded, uint64(column-previous)), value)
		previous = column
	}
	return append(encoded, 0)
}

// addCells adds the row that appendCells encoded, and returns what follows it.
func (r *row) addCells(encoded []byte) []byte {
	step, at := uvarint(encoded, 0)
	for column := uint16(step - 1); step != 0; column += uint16(step) {
		var value uint64
		if value, at = uvarint(encoded, at); value%2 == 0 {
			value *= wholeToken
		}
		r.cells[column&columnMask] += value / 2
		r.touch(column)
		step, at = uvarint(encoded, at)
	}
	return encoded[at:]
}
