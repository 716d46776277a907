package hunspell

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// The binary form is a version byte, the parts below, and the CRC-32 (IEEE,
// little-endian) of all that comes before it. A number is an unsigned varint.
// Bits are packed into a number, with the first one named as its lowest. A string is its
// length and its bytes, and a list is its length and its items. An item refers
// to one of an earlier list by its place there, counted from 0.
//
//  1. Bits for FULLSTRIP, COMPLEXPREFIXES, the dotted i, CHECKSHARPS and
//     decomposed letters, and the string of IGNORE.
//  2. The lists of ICONV and of OCONV, sorted: a pattern and its replacement.
//  3. The list of flag sets: bits for the traits, and a list of flags in rising
//     order, each as its distance from the one before.
//  4. The list of morphologies: the strings of the stem, the surface prefix and
//     the derivation, and bits for inflected and opaque.
//  5. The list of conditions, each a list of positions: the string of its
//     letters, and a bit for negated.
//  6. The lists of prefixes and of suffixes, in the order of side.compare: the
//     strings added and stripped, the flag, a bit for the cross product, the
//     condition, the flag set and the morphology.
//  7. The number of entries and the total length of their stems. The entries
//     follow in the order of their stems, in three runs, since like data
//     compresses better together. First come the stems, each as the number of
//     bytes that it shares with the one before and the string of the rest; then
//     their flag sets; then their morphologies.
//
// Indexes are not stored. They would not compress, and take milliseconds to build.
const version = 1

type encoder []byte

func (e *encoder) number(n int) { *e = binary.AppendUvarint(*e, uint64(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	*e = append(*e, s...)
}

func (e *encoder) bits(values ...bool) {
	n := 0
	for i, set := range values {
		if set {
			n |= 1 << i
		}
	}
	e.number(n)
}

// MarshalBinary returns the form that [Unmarshal] reads. The same files always give the same bytes.
func (d *Dictionary) MarshalBinary() ([]byte, error) {
	e := encoder{version}
	e.bits(d.fullStrip, d.mirrored, d.dottedI, d.checkSharps, d.decomposed)
	e.text(d.ignored)
	e.conversion(&d.input)
	e.conversion(&d.output)
	e.flagSets(d.flagSets)
	e.morphologies(d.morphologies)
	e.conditions(d.conditions)
	e.affixes(d.prefixes)
	e.affixes(d.suffixes)
	e.entries(&d.tables)
	return binary.LittleEndian.AppendUint32(e, crc32.ChecksumIEEE(e)), nil
}

func (e *encoder) conversion(c *conversion) {
	e.number(len(c.replacements))
	for _, pattern := range slices.Sorted(maps.Keys(c.replacements)) {
		e.text(pattern)
		e.text(c.replacements[pattern])
	}
}

func (e *encoder) flagSets(sets []flagSet) {
	e.number(len(sets))
	for _, set := range sets {
		e.number(int(set.traits))
		e.number(len(set.classes))
		var previous flag
		for _, class := range set.classes {
			e.number(int(class - previous))
			previous = class
		}
	}
}

func (e *encoder) morphologies(morphologies []morphology) {
	e.number(len(morphologies))
	for _, m := range morphologies {
		e.text(m.stem)
		e.text(m.surfacePrefix)
		e.text(m.derivation)
		e.bits(m.inflected, m.opaque)
	}
}

func (e *encoder) conditions(conditions []condition) {
	e.number(len(conditions))
	for _, c := range conditions {
		e.number(len(c))
		for _, p := range c {
			e.text(p.letters)
			e.bits(p.negated)
		}
	}
}

func (e *encoder) affixes(affixes []affix) {
	e.number(len(affixes))
	for _, a := range affixes {
		e.text(a.add)
		e.text(a.strip)
		e.number(int(a.flag))
		e.bits(a.crossProduct)
		e.number(int(a.condition))
		e.number(int(a.continuation))
		e.number(int(a.morphology))
	}
}

func (e *encoder) entries(t *tables) {
	e.number(len(t.entries))
	e.number(len(t.text))
	previous := ""
	for i := range t.entries {
		stem := t.stem(&t.entries[i])
		shared := word.SharedLength([]byte(previous), []byte(stem))
		e.number(shared)
		e.text(stem[shared:])
		previous = stem
	}
	for _, entry := range t.entries {
		e.number(int(entry.flags))
	}
	for _, entry := range t.entries {
		e.number(int(entry.morphology))
	}
}
