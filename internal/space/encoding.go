package space

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A space is stored as unsigned varints, or bytes where it says so, with like values
// together so that it compresses well. The file that holds it supplies the
// compression and the checksum.
//
//	version, entries, dimensions, contexts
//	each context: its length, then its bytes
//	each entry: one byte, 8 × log2(support) + 32, or 0 if it has no vector
//	each entry: one byte, its frequency on the same scale
//	each entry with a vector: its number of sparse cells
//	each sparse cell: its column minus the previous one in its row
//	each sparse cell: one byte, 10 × log2(LMI) + 16
//	each entry with a vector: one signed byte a dimension
const formatVersion = 1

const maxDimensions = 1 << 14

var errDamaged = errors.New("the word vectors are damaged")

// MarshalBinary returns the space in its stored form.
func (s *Space) MarshalBinary() ([]byte, error) {
	data := make([]byte, 0, 2*s.Len()+5*len(s.sparse.codes)/2+len(s.dense.cells))
	put := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }
	for _, n := range []int{formatVersion, s.Len(), s.dense.dimensions, len(s.sparse.contexts)} {
		put(n)
	}
	for _, context := range s.sparse.contexts {
		put(len(context))
		data = append(data, context...)
	}
	for _, a := range slices.Concat(s.support, s.frequency) {
		data = append(data, byte(a))
	}
	for id, support := range s.support {
		if support > 0 {
			put(int(s.sparse.starts[id+1] - s.sparse.starts[id]))
		}
	}
	for id := range word.ID(s.Len()) {
		columns, _ := s.sparse.row(id)
		previous := uint16(0)
		for _, column := range columns {
			put(int(column - previous))
			previous = column
		}
	}
	data = append(data, s.sparse.codes...)
	for _, x := range s.dense.cells {
		data = append(data, byte(x))
	}
	return data, nil
}

// A decoder reads the stored form. After a failure it gives only zeros, so its caller need not check each read.
type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) number(limit int) int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > uint64(limit) {
		d.data, d.failed = nil, true
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// columns reads the columns of one row, each stored as its distance from the one before. This is most of the work of
// opening a space, so it does not call number: with a local slice and Uvarint inlined, the loop runs in registers.
func (d *decoder) columns(columns []uint16, width int) {
	data, column := d.data, uint64(0)
	for i := range columns {
		gap, size := binary.Uvarint(data)
		if size <= 0 || gap >= uint64(width)-column {
			d.data, d.failed = nil, true
			return
		}
		data, column = data[size:], column+gap
		columns[i] = uint16(column)
	}
	d.data = data
}

func (d *decoder) bytes(n int) []byte {
	if n > len(d.data) {
		d.data, d.failed = nil, true
		return nil
	}
	bytes := d.data[:n]
	d.data = d.data[n:]
	return bytes
}

// Unmarshal reads what MarshalBinary wrote.
func Unmarshal(data []byte) (*Space, error) {
	d := &decoder{data: data}
	if version := d.number(math.MaxInt); version > formatVersion {
		return nil, fmt.Errorf("the word vectors are in format %d, from a newer wordkin; this one reads up to %d", version, formatVersion)
	}
	s := newSpace(d.number(len(data)))
	width := d.number(maxDimensions)
	contexts := make([]string, d.number(math.MaxUint16+1))
	for i := range contexts {
		contexts[i] = string(d.bytes(d.number(len(data))))
	}
	for _, column := range [][]amount{s.support, s.frequency} {
		for id, code := range d.bytes(len(column)) {
			column[id] = amount(code)
		}
	}
	lengths := make([]int, s.Len())
	cells, vectors := 0, 0
	for id, support := range s.support {
		if support > 0 {
			lengths[id] = d.number(len(contexts))
			cells, vectors = cells+lengths[id], vectors+1
		}
	}
	if d.failed || width%dotBlock != 0 || 2*cells+vectors*width > len(d.data) {
		return nil, errDamaged
	}
	s.sparse = newSparseVectors(contexts, lengths, len(contexts))
	for id := range word.ID(s.Len()) {
		columns, _ := s.sparse.row(id)
		d.columns(columns, len(contexts))
	}
	copy(s.sparse.codes, d.bytes(cells))
	s.dense = newDenseVectors(s.Len(), width, func(id int) bool { return s.support[id] > 0 })
	for i, x := range d.bytes(len(s.dense.cells)) {
		s.dense.cells[i] = max(int8(x), -127)
	}
	if d.failed || len(d.data) > 0 {
		return nil, errDamaged
	}
	for row := range s.dense.scales {
		s.dense.scales[row] = scaleOf(s.dense.row(row))
	}
	return s, nil
}
