package table

import (
	"encoding/binary"
	"math"

	"wordkin.example/wordkin/internal/word"
)

// This file writes and reads records. A record is a run of unsigned varints and short texts, each text after its
// length. A larger value that many records need, such as an edit or a list of cells, is stored once, and each of those
// records holds its offset.

// A Writer collects the records of an index, and stores equal ones only once.
type Writer struct {
	data    []byte
	offsets map[string]uint32
	// edits and cellLists remember offsets by value, so that what recurs in millions of forms is encoded only once.
	edits     map[WordEdit]uint32
	cellLists map[*word.Cell]uint32
}

// NewWriter returns a Writer that adds to some records, which may be "".
func NewWriter(records string) *Writer {
	return &Writer{data: []byte(records), offsets: map[string]uint32{}, edits: map[WordEdit]uint32{}, cellLists: map[*word.Cell]uint32{}}
}

// Records returns all that has been written.
func (w *Writer) Records() string { return string(w.data) }

func (w *Writer) store(record []byte) uint32 {
	offset, found := w.offsets[string(record)]
	if !found {
		offset, w.data = uint32(len(w.data)), append(w.data, record...)
		w.offsets[string(record)] = offset
	}
	return offset
}

func appendNumber[N ~int | ~uint8 | ~uint32](record []byte, n N) []byte {
	return binary.AppendUvarint(record, uint64(n))
}

func appendText(record []byte, text string) []byte {
	return append(appendNumber(record, len(text)), text...)
}

func (w *Writer) edit(e Edit) uint32 { return w.wordEdit(WordEdit{Edit: e}) }

// wordEdit writes an edit, and returns its offset. Most edits change only the end of a word, so the fields for the
// start and for an inner letter are optional. The two lowest bits of the first number say which are present, and the
// rest is CutEnd.
func (w *Writer) wordEdit(e WordEdit) uint32 {
	if offset, found := w.edits[e]; found {
		return offset
	}
	var rest []byte
	first := e.CutEnd << editFlags
	if e.CutStart > 0 || e.Prefix != "" {
		first, rest = first|hasStart, appendText(appendNumber(rest, e.CutStart), e.Prefix)
	}
	if e.Back > 0 {
		first, rest = first|hasInner, appendText(appendNumber(appendNumber(rest, e.Back), e.Cut), e.Inner)
	}
	w.edits[e] = w.store(append(appendText(appendNumber(nil, first), e.Suffix), rest...))
	return w.edits[e]
}

const hasStart, hasInner, editFlags = 1, 2, 2

func (w *Writer) cells(cells []word.Cell) uint32 {
	list := appendNumber(nil, len(cells))
	for _, cell := range cells {
		list = appendNumber(list, w.store(appendText(appendText(nil, cell.POS), cell.Features)))
	}
	return w.store(list)
}

// sharedCells is a quicker cells, for slices that many forms share. It recognises a slice by the address of its first
// element, so two slices that start at the same address must have the same length.
func (w *Writer) sharedCells(cells []word.Cell) uint32 {
	if len(cells) == 0 {
		return w.cells(nil)
	}
	offset, found := w.cellLists[&cells[0]]
	if !found {
		offset = w.cells(cells)
		w.cellLists[&cells[0]] = offset
	}
	return offset
}

// A reader reads a record. Past the end of damaged data it gives zeros.
type reader struct {
	records string
	at      int
}

func (x Index) reader(offset uint32) reader { return reader{x.Records, int(offset & math.MaxInt32)} }

func (r *reader) number() int {
	n := 0
	for shift := 0; shift < 28 && r.at < len(r.records); shift += 7 {
		b := r.records[r.at]
		if r.at, n = r.at+1, n|int(b&0x7f)<<shift; b < 0x80 {
			break
		}
	}
	return n
}

// count reads the length of a list, which cannot be more than the bytes that are left.
func (r *reader) count() int {
	n := r.number()
	return max(0, min(n, len(r.records)-r.at))
}

func (r *reader) text() string {
	n := r.count()
	if n == 0 {
		return ""
	}
	r.at += n
	return r.records[r.at-n : r.at]
}

// follow reads an offset, and returns a reader of what stands there.
func (r *reader) follow() reader { return reader{r.records, r.number()} }

func (r *reader) edit() WordEdit {
	e := r.follow()
	return e.editHere()
}

func (r *reader) editHere() (e WordEdit) {
	first := r.number()
	if e.CutEnd, e.Suffix = first>>editFlags, r.text(); first&hasStart != 0 {
		e.CutStart, e.Prefix = r.number(), r.text()
	}
	if first&hasInner != 0 {
		e.Back, e.Cut, e.Inner = r.number(), r.number(), r.text()
	}
	return e
}

func (r *reader) cells() []word.Cell {
	list := r.follow()
	var cells []word.Cell
	for range list.count() {
		cell := list.follow()
		cells = append(cells, word.Cell{POS: cell.text(), Features: cell.text()})
	}
	return cells
}
