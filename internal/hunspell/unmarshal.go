package hunspell

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

var errDamaged = errors.New("the stored Hunspell dictionary is cut short or damaged")

const (
	// maxBytes is the length of the longest stem or affix.
	maxBytes = word.MaxLength * utf8.UTFMax
	// maxText limits the length of all stems together. They can be longer than the .dic, since UTF-8 may take more bytes
	// than its encoding, and since twinsInCapitals adds entries.
	maxText = 8 * MaxSize
)

// Unmarshal reads what [Dictionary.MarshalBinary] wrote. It keeps no reference to data.
func Unmarshal(data []byte) (*Dictionary, error) {
	end := len(data) - crc32.Size
	if end < 1 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errDamaged
	}
	if data[0] != version {
		return nil, fmt.Errorf("the stored Hunspell dictionary has version %d, and this program reads version %d", data[0], version)
	}
	d := decoder{data: string(data[1:end])}
	var t tables
	d.bits(&t.fullStrip, &t.mirrored, &t.dottedI, &t.checkSharps, &t.decomposed)
	t.ignored = d.letters()
	d.conversion(&t.input)
	d.conversion(&t.output)
	t.flagSets = d.flagSets()
	t.morphologies = d.morphologies()
	t.conditions = d.conditions()
	t.prefixes = d.affixes(front, &t)
	t.suffixes = d.affixes(back, &t)
	d.entries(&t)
	if d.damaged || d.at < len(d.data) {
		return nil, errDamaged
	}
	return newDictionary(t), nil
}

// A decoder reads the binary form. After a fault it returns only zeros, so the caller need check damaged only once, at
// the end.
type decoder struct {
	data    string
	at      int
	damaged bool
}

func (d *decoder) require(sound bool) {
	if !sound {
		d.damaged, d.at = true, len(d.data)
	}
}

// below reads a number that must be less than limit.
func (d *decoder) below(limit int) int {
	if d.at < len(d.data) && int(d.data[d.at]) < min(limit, 0x80) { // most take one byte
		d.at++
		return int(d.data[d.at-1])
	}
	var n uint64
	for shift := 0; d.at < len(d.data) && shift < 35; shift += 7 {
		b := d.data[d.at]
		d.at++
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			if n < uint64(limit) {
				return int(n)
			}
			break
		}
	}
	d.require(false)
	return 0
}

// count reads the length of a list whose items take at least size bytes each. It refuses more items than the remaining
// data can hold, so that a damaged length cannot make us allocate much memory.
func (d *decoder) count(size int) int { return d.below((len(d.data)-d.at)/size + 1) }

func (d *decoder) text() string {
	n := d.count(1)
	if n > len(d.data)-d.at {
		d.require(false)
		return ""
	}
	d.at += n
	return d.data[d.at-n : d.at]
}

// letters reads a string that is no longer than a word.
func (d *decoder) letters() string {
	s := d.text()
	d.require(len(s) <= maxBytes)
	return s
}

func (d *decoder) bits(values ...*bool) {
	n := d.below(1 << len(values))
	for i, value := range values {
		*value = n>>i&1 != 0
	}
}

func (d *decoder) conversion(c *conversion) {
	for range d.count(2) {
		c.add(d.text(), d.text())
	}
}

func (d *decoder) flagSets() []flagSet {
	sets := make([]flagSet, d.count(2))
	var room []flag // shared, since Turkish has tens of thousands of sets
	for i := range sets {
		sets[i].traits = traits(d.below(math.MaxUint8 + 1))
		n := d.count(1)
		if n > len(room) {
			room = make([]flag, max(n, 4096))
		}
		sets[i].classes, room = room[:n:n], room[n:]
		class := 0
		for j := range n {
			class += d.below(math.MaxUint16 + 1 - class)
			sets[i].classes[j] = flag(class)
		}
	}
	return sets
}

func (d *decoder) morphologies() []morphology {
	morphologies := make([]morphology, d.count(4))
	for i := range morphologies {
		m := &morphologies[i]
		m.stem, m.surfacePrefix, m.derivation = d.text(), d.text(), d.text()
		d.bits(&m.inflected, &m.opaque)
	}
	return morphologies
}

func (d *decoder) conditions() []condition {
	conditions := make([]condition, d.count(1))
	for i := range conditions {
		conditions[i] = make(condition, d.count(2))
		for j := range conditions[i] {
			conditions[i][j].letters = d.text()
			d.bits(&conditions[i][j].negated)
		}
	}
	return conditions
}

func (d *decoder) affixes(side side, t *tables) []affix {
	affixes := make([]affix, d.count(7))
	for i := range affixes {
		a := &affixes[i]
		a.add, a.strip = d.letters(), d.letters()
		a.flag = flag(d.below(math.MaxUint16 + 1))
		d.bits(&a.crossProduct)
		a.condition = uint32(d.below(len(t.conditions)))
		a.continuation = uint32(d.below(len(t.flagSets)))
		a.morphology = uint32(d.below(len(t.morphologies)))
	}
	d.require(slices.IsSortedFunc(affixes, side.compare))
	return affixes
}

func (d *decoder) entries(t *tables) {
	count := d.count(4)
	if d.require(count <= 2*MaxEntries); d.damaged { // each word may have a twin in capitals
		return
	}
	size := d.below(int(min(int64(count)*maxBytes, maxText)) + 1)
	t.entries = make([]entry, count)
	var text strings.Builder
	text.Grow(size)
	previous := ""
	for i := range t.entries {
		start := text.Len()
		shared := d.below(len(previous) + 1)
		rest := d.text()
		length := shared + len(rest)
		sorted := shared == len(previous) || rest != "" && rest[0] > previous[shared]
		if d.require(sorted && length > 0 && length <= maxBytes && start+length <= size); d.damaged {
			return
		}
		text.WriteString(previous[:shared])
		text.WriteString(rest)
		previous = text.String()[start:]
		t.entries[i].start, t.entries[i].end = uint32(start), uint32(text.Len())
	}
	t.text = text.String()
	d.require(len(t.text) == size)
	for i := range t.entries {
		t.entries[i].flags = uint32(d.below(len(t.flagSets)))
	}
	for i := range t.entries {
		t.entries[i].morphology = uint32(d.below(len(t.morphologies)))
	}
}
