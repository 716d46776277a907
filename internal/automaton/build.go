package automaton

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Item is a word with its number.
type Item struct {
	Word  string
	Value uint32
}

// New returns the minimal automaton for some items. Their words must be valid UTF-8, distinct and sorted.
func New(items []Item) *Automaton { return new(Automaton).With(items) }

// Of is like New, but takes the words and their numbers as a map.
func Of(values map[string]uint32) *Automaton {
	items := make([]Item, 0, len(values))
	for word, value := range values {
		items = append(items, Item{word, value})
	}
	slices.SortFunc(items, func(a, b Item) int { return strings.Compare(a.Word, b.Word) })
	return New(items)
}

// With returns an automaton that has a's words and the items, which must be as for New. An item replaces the number of
// a word that a has already. Only the states along the items' words are written anew, so a few changes to a large
// automaton take little time. The result need not be minimal, since the old states stay.
func (a *Automaton) With(items []Item) *Automaton {
	if len(items) == 0 {
		return a
	}
	if a.states == "" {
		a = Open(header(items, 3))
	}
	if built, fits := a.merged(items); fits {
		return built
	}
	// An address or a number has outgrown three bytes, so every state must be written again with four.
	var old []Item
	for word, value := range a.All("") {
		old = append(old, Item{word, value})
	}
	wider, _ := Open(header(slices.Concat(old, items), 4)).merged(old)
	wider, _ = wider.merged(items)
	return wider
}

// header returns the stored form of an empty automaton, whose alphabet suits the items.
func header(items []Item, width byte) string {
	var counts [labelledRunes]int
	seen := map[rune]bool{}
	for _, item := range items {
		for _, letter := range item.Word {
			if letter >= labelledRunes {
				continue
			}
			if counts[letter]++; counts[letter] == 1 {
				seen[letter] = true
			}
		}
	}
	letters := slices.SortedFunc(maps.Keys(seen), func(a, b rune) int { return cmp.Or(counts[b]-counts[a], int(a-b)) })
	letters = letters[:min(len(letters), mostLabels)]
	data := []byte{width, byte(len(letters))}
	for _, letter := range letters {
		data = binary.LittleEndian.AppendUint16(data, uint16(letter))
	}
	return string(data)
}

// A builder makes the states for some sorted items, depth first. It writes a state once all its targets are written,
// and reuses an equal state if it has written one before. That is what lets walked and talked share their ends.
//
// In the data, a state must come before its targets. So the builder collects its bytes in reverse, and turns them round
// at the end.
type builder struct {
	old      *Automaton
	reversed []byte
	// written has each new state under its signature, which is its arcs and its number.
	written   map[string]State
	signature []byte
	overflow  bool
}

func (a *Automaton) merged(items []Item) (built *Automaton, fits bool) {
	b := &builder{old: a, written: make(map[string]State, len(items)/8)}
	if len(items) > 0 {
		b.merge(a.Start(), items, 0, make([]arc, 0, 1024))
	}
	slices.Reverse(b.reversed)
	return Open(a.data[:len(a.data)-len(a.states)] + string(b.reversed) + a.states), !b.overflow
}

// merge returns a state that accepts all that the state old does, and also the rest of each item after its first depth
// bytes. The items must all share those bytes. spare is room for lists of arcs, to save allocating.
func (b *builder) merge(old State, items []Item, depth int, spare []arc) State {
	value, final := b.old.Value(old)
	if len(items[0].Word) == depth {
		value, final, items = items[0].Value, true, items[1:]
	}
	arcs := b.old.appendArcs(spare, old)
	for len(items) > 0 {
		letter, size := utf8.DecodeRuneInString(items[0].Word[depth:])
		same, text := 1, items[0].Word[depth:depth+size]
		for same < len(items) && strings.HasPrefix(items[same].Word[depth:], text) {
			same++
		}
		i := len(arcs)
		for i > 0 && arcs[i-1].letter >= letter {
			i--
		}
		if i == len(arcs) || arcs[i].letter != letter {
			arcs = slices.Insert(arcs, i, arc{letter: letter})
		}
		arcs[i].to, items = b.merge(arcs[i].to, items[:same], depth+size, arcs[len(arcs):]), items[same:]
	}
	b.signature = b.signature[:0]
	for _, next := range arcs {
		b.signature = binary.LittleEndian.AppendUint64(b.signature, uint64(next.letter)<<32|uint64(next.to))
	}
	if final {
		b.signature = binary.LittleEndian.AppendUint32(b.signature, value)
	}
	state, found := b.written[string(b.signature)]
	if !found {
		state = b.write(arcs, value, final)
		b.written[string(b.signature)] = state
	}
	return state
}

// latest returns the address of the state that was written last, which will follow the next one in the data.
func (b *builder) latest() State { return State(len(b.old.states) + len(b.reversed)) }

func (b *builder) appendNumber(n uint32, width int) {
	b.overflow = b.overflow || uint64(n)>>(8*width) != 0
	b.reversed = binary.LittleEndian.AppendUint32(b.reversed, n)[:len(b.reversed)+width]
}

// write adds one state, in the layout that the package's comment gives, and returns its address. If an arc leads to the
// latest state, it is moved to the end, where it needs no address.
func (b *builder) write(arcs []arc, value uint32, final bool) State {
	start, targets := len(b.reversed), len(arcs)
	header := byte(min(len(arcs), manyArcs))
	if slices.ContainsFunc(arcs, func(next arc) bool { return b.old.label(next.letter) == 0 }) {
		header |= wideBit
	} else if i := slices.IndexFunc(arcs, func(next arc) bool { return next.to == b.latest() }); i >= 0 {
		header, targets = header|nextBit, targets-1
		arcs[i], arcs[targets] = arcs[targets], arcs[i]
	}
	if final {
		header |= finalBit
	}
	if header == nextBit|1 {
		b.reversed = append(b.reversed, chainBit|b.old.label(arcs[0].letter))
		return b.latest()
	}
	if b.reversed = append(b.reversed, header); len(arcs) >= manyArcs {
		b.appendNumber(uint32(len(arcs)), runeWidth)
	}
	for _, next := range arcs {
		if header&wideBit != 0 {
			b.appendNumber(uint32(next.letter), runeWidth)
		} else {
			b.reversed = append(b.reversed, b.old.label(next.letter))
		}
	}
	for _, next := range arcs[:targets] {
		b.appendNumber(uint32(next.to), b.old.width)
	}
	if final {
		b.appendNumber(value, b.old.width)
	}
	slices.Reverse(b.reversed[start:])
	return b.latest()
}
