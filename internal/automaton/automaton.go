// Package automaton maps words to numbers with a minimal acyclic automaton. [New] takes sorted words with their numbers
// and gives a string of bytes, in which [Automaton.Find] looks a word up without decoding anything first.
//
// Words that start alike share their first states, and words that end alike and have the same number share their last
// ones. So walked, talked, walking and talking need only one copy of -alk, -ed and -ing, and the four million forms of
// a Polish dictionary fit in three megabytes.
//
// The stored form is a byte that says how wide an address is (3 or 4 bytes), a byte that counts the alphabet, the
// alphabet's letters (2 bytes each), and then the states, with the start state first. Numbers are little-endian.
//
// The alphabet gives each of the commonest letters a label of one byte, which is its position there, counted from 1. So
// a Cyrillic letter takes one arc, where UTF-8 would take two. The bits of a state's first byte say what follows:
//
//	1LLLLLLL  a chain state: it has one arc, with label L, to the state that follows it in the data
//	0FNWCCCC  it has C arcs; if C is 15, the next 3 bytes hold the count
//	          then the arcs' labels; if W is set, their letters instead, sorted, 3 bytes each
//	          then their targets' addresses; if N is set, the last arc leads to the state that follows, and has none
//	          then, if F is set, the number of the word that ends here
//
// A state's address is its distance from the end of the data. New states can therefore be put in front of old ones
// without changing those, which is how [Automaton.With] adds a word without building everything again.
//
// Damaged data gives wrong answers, but never a panic or an endless loop. Checksums are the caller's job.
package automaton

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// The bits of a state's first byte: finalBit, nextBit and wideBit are F, N and W in the package's comment, and manyArcs
// is the mask of C. runeWidth is the size in bytes of a letter without a label, and of a count that C cannot hold.
const (
	chainBit  = 0x80
	finalBit  = 0x40
	nextBit   = 0x20
	wideBit   = 0x10
	manyArcs  = 0x0f
	runeWidth = 3
)

const (
	// labelledRunes bounds the letters that can have a label. It takes in the alphabets of Europe, the Middle East and India.
	labelledRunes = 0x2000
	mostLabels    = 127
)

// A State is the address that some letters have led to. The zero State means that no word starts with them.
type State uint32

// An Automaton is a set of words, each with a number. The zero value is empty. Goroutines may share it.
type Automaton struct {
	data   string
	states string
	width  int
	// letters has the letter of each label, and labels the reverse. Label 0 stands for no letter.
	letters [mostLabels + 1]rune
	labels  [labelledRunes]uint8
	// afterStart has the state that each label leads to from the start state. Every look-up passes that state, and it
	// has too many arcs to search quickly.
	afterStart [mostLabels + 1]State
}

// Open returns the automaton that data holds, without copying it.
func Open(data string) *Automaton {
	a := &Automaton{data: data}
	if len(data) < 2 || data[0] < 3 || data[0] > 4 || data[1] > mostLabels || len(data) < 2+2*int(data[1]) {
		return a
	}
	count := int(data[1])
	a.width, a.states = int(data[0]), data[2+2*count:]
	for label := 1; label <= count; label++ {
		letter := rune(number(data[2*label:], 2) % labelledRunes)
		a.letters[label], a.labels[letter] = letter, uint8(label)
	}
	for label := 1; label <= count && a.states != "" && a.states[0] < chainBit; label++ {
		a.afterStart[label] = a.search(a.states, uint8(label), a.letters[label])
	}
	return a
}

// Data returns the stored form.
func (a *Automaton) Data() string { return a.data }

// Start returns the state before a word's first letter.
func (a *Automaton) Start() State { return State(len(a.states)) }

// number reads an unsigned number from the first bytes of data, or gives 0 if there are too few.
func number(data string, width int) uint32 {
	if len(data) >= 4 {
		return (uint32(data[0]) | uint32(data[1])<<8 | uint32(data[2])<<16 | uint32(data[3])<<24) & (1<<(8*width) - 1)
	}
	var n uint32
	for i := 0; i < width && width <= len(data); i++ {
		n |= uint32(data[i]) << (8 * i)
	}
	return n
}

// arcLabels returns the labels of a state that is not a chain, how many there are, and the data after them.
func arcLabels(state string) (labels string, count int, rest string) {
	count, rest = int(state[0]&manyArcs), state[1:]
	if count == manyArcs && len(rest) >= runeWidth {
		count, rest = int(number(rest, runeWidth)), rest[runeWidth:]
	}
	size := count
	if state[0]&wideBit != 0 {
		size *= runeWidth
	}
	if size > len(rest) {
		return "", 0, ""
	}
	return rest[:size], count, rest[size:]
}

// target returns where a state's arc number i leads. header is the state's first byte, count its number of arcs, and
// rest the data after its labels.
func (a *Automaton) target(header byte, i, count int, rest string) State {
	at := i * a.width
	if header&nextBit != 0 && i == count-1 {
		if header&finalBit != 0 {
			at += a.width
		}
		return State(max(0, len(rest)-at))
	}
	if at < len(rest) {
		if to := number(rest[at:], a.width); int(to) <= len(rest) {
			return State(to)
		}
	}
	return 0
}

func (a *Automaton) label(letter rune) uint8 {
	if uint32(letter) < labelledRunes {
		return a.labels[letter]
	}
	return 0
}

// Step returns the state after one more letter, or 0 if no word goes on with that letter.
func (a *Automaton) Step(from State, letter rune) State {
	if from == 0 {
		return 0
	}
	state, label := a.states[len(a.states)-int(from):], a.label(letter)
	header := state[0]
	if header >= chainBit {
		if header == chainBit|label {
			return from - 1
		}
		return 0
	}
	if from == a.Start() && label != 0 {
		return a.afterStart[label&mostLabels]
	} else if header&wideBit != 0 || len(state) < fastState {
		return a.search(state, label, letter)
	}
	// Nearly every state has fewer than 15 labelled arcs, so we compare sixteen bytes with the label at once. XOR makes
	// the matching byte 0, and (x-ones)&^x sets the highest bit of the first zero byte. A loop would be slower, because
	// the processor cannot predict where it ends.
	var i, start int
	count := int(header & manyArcs)
	if count < manyArcs {
		low, high := eight(state[1:])^ones*uint64(label), eight(state[9:])^ones*uint64(label)
		i, start = firstMarked((low-ones)&^low, (high-ones)&^high), 1
	} else {
		count, start = int(state[1]&mostLabels), 1+runeWidth
		i = strings.IndexByte(state[start:start+count], label)
	}
	if uint(i) >= uint(count) {
		return 0
	}
	// The target is the stored address, except for the last arc of a state with nextBit, which leads to the following
	// state. The divisions turn finalBit and nextBit into 0 or 1 without a branch.
	at := start + count + i*a.width
	to, following := int(number(state[at:at+4], a.width)), len(state)-at-int(header/finalBit)*a.width
	if i+int(header&nextBit)/nextBit == count {
		to = following
	}
	if to >= len(state) {
		return 0
	}
	return State(to)
}

const ones, highs = 0x0101010101010101, 0x8080808080808080

func eight(labels string) uint64 { return binary.LittleEndian.Uint64([]byte(labels[:8])) }

// firstMarked returns the place of the first of sixteen bytes whose highest bit is set, or 16.
func firstMarked(low, high uint64) int {
	inLow, inHigh := bits.TrailingZeros64(low&highs)/8, bits.TrailingZeros64(high&highs)/8
	return inLow + inHigh&-(inLow/8)
}

// fastState is the most bytes that Step's quick path may read from the start of a state. A state that lies nearer than
// that to the end of the data takes the slow path.
const fastState = 1 + runeWidth + (mostLabels+1)*(1+4)

// Rarity returns a letter's place in the alphabet, which has the commonest letters first. A letter without a label
// counts as the rarest.
func (a *Automaton) Rarity(letter rune) uint8 { return cmp.Or(a.label(letter), mostLabels) }

// MayLeadTo reports whether a state may have an arc for a letter with at least the given Rarity. False is certain, and
// true is not. Accented letters are rare, so one call can rule them all out, where Step would have to try each.
func (a *Automaton) MayLeadTo(from State, rarity uint8) bool {
	state := a.states[len(a.states)-int(from):]
	if len(state) < fastState {
		return true
	}
	header := state[0]
	if header >= chainBit {
		return header&^chainBit >= rarity
	}
	// Adding raise to a label sets its highest bit if the label is at least rarity. A wide state's count includes
	// wideBit, and so always gives true.
	count, raise := int(header&(wideBit|manyArcs)), ones*uint64(chainBit-rarity)
	return count >= manyArcs || firstMarked(eight(state[1:])+raise, eight(state[9:])+raise) < count
}

// search is the slow path of Step, for a state that stores whole letters, or one near the end of the data.
func (a *Automaton) search(state string, label uint8, letter rune) State {
	labels, count, rest := arcLabels(state)
	i, found := 0, false
	if state[0]&wideBit == 0 {
		i = strings.IndexByte(labels, label)
		found = i >= 0
	} else {
		i, found = sort.Find(count, func(i int) int { return int(letter) - int(number(labels[runeWidth*i:], runeWidth)) })
	}
	if !found {
		return 0
	}
	return a.target(state[0], i, count, rest)
}

// Walk returns the state after some more letters.
func (a *Automaton) Walk(from State, letters string) State {
	for i := 0; i < len(letters) && from != 0; {
		letter, size := rune(letters[i]), 1
		if letter >= utf8.RuneSelf {
			letter, size = word.DecodeRune(letters[i:])
		}
		from, i = a.Step(from, letter), i+size
	}
	return from
}

// Value returns the number of the word that ends at a state, if one does.
func (a *Automaton) Value(at State) (value uint32, found bool) {
	state := a.states[len(a.states)-int(at):]
	if at == 0 || state[0]&(chainBit|finalBit) != finalBit {
		return 0, false
	}
	_, count, rest := arcLabels(state)
	if state[0]&nextBit != 0 {
		count--
	}
	if count < 0 || count*a.width >= len(rest) {
		return 0, false
	}
	return number(rest[count*a.width:], a.width), true
}

// Find returns a word's number, if the automaton has the word.
func (a *Automaton) Find(w string) (value uint32, found bool) {
	return a.Value(a.Walk(a.Start(), w))
}

// MayUse reports whether a letter can be in any word. It is exact for the letters that have a label.
func (a *Automaton) MayUse(letter rune) bool {
	return letter >= labelledRunes || a.labels[letter] != 0 || a.letters[mostLabels] != 0
}

type arc struct {
	letter rune
	to     State
}

// appendArcs appends a state's arcs, in the order of their letters.
func (a *Automaton) appendArcs(arcs []arc, from State) []arc {
	if from == 0 {
		return arcs
	}
	state, first := a.states[len(a.states)-int(from):], len(arcs)
	if state[0] >= chainBit {
		return append(arcs, arc{a.letters[state[0]&^chainBit], from - 1})
	}
	labels, count, rest := arcLabels(state)
	for i := range count {
		letter := a.letters[labels[i]&^chainBit]
		if state[0]&wideBit != 0 {
			letter = rune(number(labels[runeWidth*i:], runeWidth))
		}
		arcs = append(arcs, arc{letter, a.target(state[0], i, count, rest)})
	}
	slices.SortFunc(arcs[first:], func(x, y arc) int { return cmp.Compare(x.letter, y.letter) })
	return arcs
}

// All yields the words that start with a prefix, in order, each with its number.
func (a *Automaton) All(prefix string) iter.Seq2[string, uint32] {
	return func(yield func(string, uint32) bool) {
		var visit func(at State, spelled []byte, spare []arc) bool
		visit = func(at State, spelled []byte, spare []arc) bool {
			if value, found := a.Value(at); found && !yield(string(spelled), value) {
				return false
			}
			arcs := a.appendArcs(spare, at)
			for _, next := range arcs {
				if !visit(next.to, utf8.AppendRune(spelled, next.letter), arcs[len(arcs):]) {
					return false
				}
			}
			return true
		}
		visit(a.Walk(a.Start(), prefix), append(make([]byte, 0, 256), prefix...), make([]arc, 0, 1024))
	}
}

// Before undoes calls of With. Given the start state that the automaton had at some earlier time, it returns the
// automaton as it was then.
func (a *Automaton) Before(start State) *Automaton {
	if start == 0 || start >= a.Start() {
		return a
	}
	return Open(a.data[:len(a.data)-len(a.states)] + a.states[len(a.states)-int(start):])
}
