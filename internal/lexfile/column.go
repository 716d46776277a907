package lexfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// columns writes or reads the content of most members of the archive. A list of records is stored column by column: all
// the entries' lemmas, then all their parts of speech, and so on. Like values then lie together, and compress well.
// Each column starts with the number of its values.
type columns struct {
	data []byte
	err  error
	// version1 says that the data is of format 1, which stores each word in full, and the four bytes of each float
	// together.
	version1 bool
}

var errMalformed = errors.New("a column is malformed")

func (c *columns) appendLength(n int) { c.data = binary.AppendUvarint(c.data, uint64(n)) }

// appendInts stores each value as its difference from the one before, which
// is small in the sorted and nearly sorted columns that a lexicon has.
func (c *columns) appendInts(n int, value func(i int) int) {
	c.appendLength(n)
	previous := 0
	for i := range n {
		v := value(i)
		c.data = binary.AppendVarint(c.data, int64(v-previous))
		previous = v
	}
}

// appendFloats stores the first byte of every value, then the second of every value, and so on. The high bytes of
// similar numbers are nearly equal, so they compress well side by side.
func (c *columns) appendFloats(n int, value func(i int) float32) {
	c.appendLength(n)
	for shift := 0; shift < 32; shift += 8 {
		for i := range n {
			c.data = append(c.data, byte(math.Float32bits(value(i))>>shift))
		}
	}
}

// appendWords stores words by front coding, which leaves out the bytes that each shares with the one before. After
// govern, governor is stored as 6 and "or". All the shared lengths come first, and then all the rests.
func (c *columns) appendWords(n int, value func(i int) string) {
	shared, previous := make([]byte, n), ""
	for i := range n {
		shared[i], previous = byte(min(word.SharedLength([]byte(previous), []byte(value(i))), math.MaxUint8)), value(i)
	}
	c.appendLength(n)
	c.data = append(c.data, shared...)
	for i := range n {
		rest := value(i)[shared[i]:]
		c.data = append(binary.AppendUvarint(c.data, uint64(len(rest))), rest...)
	}
}

// anyLength is the length to ask for in a member's first column. The later columns are then asked for that column's
// length.
const anyLength = -1

// length reads a column's length. It checks that this is the wanted one, and that the data can hold so many values of
// at least bytesEach bytes. After an error, every column reads as zeros of the wanted length, so that a caller need
// check c.err only once, at the end.
func (c *columns) length(want, bytesEach int) int {
	n, size := binary.Uvarint(c.data)
	if c.err == nil && (size <= 0 || n > uint64((len(c.data)-size)/bytesEach) || want != anyLength && n != uint64(want)) {
		c.err = errMalformed
	}
	if c.err != nil {
		return max(want, 0)
	}
	c.data = c.data[size:]
	return int(n)
}

// ints reads a column whose values lie in [0, limit).
func (c *columns) ints(want, limit int) []int32 {
	values := make([]int32, c.length(want, 1))
	value := int64(0)
	for i := 0; i < len(values) && c.err == nil; i++ {
		delta, size := binary.Varint(c.data)
		if value += delta; size <= 0 || value < 0 || value >= int64(limit) {
			c.err = errMalformed
			break
		}
		values[i], c.data = int32(value), c.data[size:]
	}
	return values
}

func (c *columns) floats(want int) []float32 {
	values := make([]float32, c.length(want, 4))
	if c.err == nil {
		perValue, perByte := 1, len(values)
		if c.version1 {
			perValue, perByte = 4, 1
		}
		for i := range values {
			b := c.data[i*perValue:]
			values[i] = math.Float32frombits(uint32(b[0]) | uint32(b[perByte])<<8 | uint32(b[2*perByte])<<16 | uint32(b[3*perByte])<<24)
		}
		c.data = c.data[4*len(values):]
	}
	return values
}

func (c *columns) words() []string {
	if c.version1 {
		return c.wordsVersion1()
	}
	words := make([]string, c.length(anyLength, 2))
	shared, data := c.data[:len(words)], c.data[len(words):]
	// The words are slices of one buffer, which saves an allocation for each. If the buffer grows and moves, the
	// earlier words stay valid in the old one.
	var text strings.Builder
	text.Grow(2 * len(data))
	previous := ""
	for i := range words {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > uint64(len(data)-size) || int(shared[i]) > len(previous) {
			c.err = errMalformed
			return words
		}
		start := text.Len()
		text.WriteString(previous[:shared[i]])
		text.Write(data[size:][:n])
		words[i], data = text.String()[start:], data[size+int(n):]
		previous = words[i]
	}
	c.data = data
	return words
}

// finish reports any error so far, or bytes left over.
func (c *columns) finish() error {
	if c.err == nil && len(c.data) > 0 {
		return fmt.Errorf("%d bytes follow the last column", len(c.data))
	}
	return c.err
}
