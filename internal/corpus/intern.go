package corpus

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"wordkin.example/wordkin/internal/work"
)

// A position is where a token stands in its sentence. It decides how much a capital letter there tells us about the word.
type position uint8

const (
	inside  position = iota // mid-sentence; also every token in lower case
	inTitle                 // beside another capitalised word: New York, THE END
	opening                 // after a sentence end, a colon or a quotation mark
	positions
)

// A key stands for a spelling, so that most look-ups need only compare two integers. For a spelling of up to 15 bytes,
// it holds those bytes and their number. For a longer one it holds a hash and longKey, and the text must be compared
// too.
type key struct{ low, high uint64 }

const longKey = 0xff << 56

var (
	longSeed = maphash.MakeSeed()
	slotSeed = key{rand.Uint64(), rand.Uint64()}
)

// keyOf returns a spelling's key. For speed it reads whole machine words, past the spelling's end if its capacity allows.
func keyOf(spelling []byte) key {
	n := uint(len(spelling))
	if n > 15 {
		return key{maphash.Bytes(longSeed, spelling), longKey}
	}
	if cap(spelling) < 16 {
		var padded [16]byte
		spelling = padded[:copy(padded[:], spelling)]
	}
	wide, mask := spelling[:16], &keyMasks[n]
	return key{binary.LittleEndian.Uint64(wide) & mask.low, binary.LittleEndian.Uint64(wide[8:])&mask.high | uint64(n)<<56}
}

var keyMasks = func() (masks [16]key) {
	for n := range masks {
		masks[n] = key{1<<(8*n) - 1, 1<<(8*max(0, n-8)) - 1}
	}
	return masks
}()

func (k key) hash() uint32 {
	high, low := bits.Mul64(k.low^slotSeed.low, k.high^slotSeed.high)
	return uint32((high ^ low) * 0x9e3779b97f4a7c15 >> 32)
}

type interned struct {
	key    key
	end    uint32 // of its spelling in text
	counts [positions]uint32
}

// An interner is a hash table that gives each distinct spelling an id, and counts it. Its entries are stored in order of
// first appearance, so the common words lie close together in memory. Only the small index is in hash order.
type interner struct {
	// index is probed linearly. A slot has 8 bits of the hash and an id, or is 0.
	index   []uint32
	entries []interned // by id, from 1
	text    []byte
}

const idMask = 1<<24 - 1

func newInterner() *interner {
	return &interner{index: make([]uint32, 1<<11), entries: make([]interned, 1)}
}

func (t *interner) len() int { return len(t.entries) - 1 }

func (t *interner) spelling(id uint32) []byte { return t.text[t.entries[id-1].end:t.entries[id].end] }

// touch loads the memory that find is likely to need. It stands in for a prefetch instruction, which Go lacks.
func (t *interner) touch(hash uint32) uint32 {
	return t.entries[t.index[int(hash)&(len(t.index)-1)]&idMask].end
}

// find returns the id of a spelling, adding it if it is new. The caller has reserved room.
func (t *interner) find(k key, hash uint32, spelling []byte) uint32 {
	for i := int(hash); ; i++ {
		slot := &t.index[i&(len(t.index)-1)]
		if *slot == 0 {
			t.text = append(t.text, spelling...)
			t.entries = append(t.entries, interned{key: k, end: uint32(len(t.text))})
			*slot = hash&^idMask | uint32(t.len())
			return uint32(t.len())
		}
		if id := *slot ^ hash&^idMask; id <= idMask {
			if e := &t.entries[id]; e.key == k && (k.high != longKey || string(t.spelling(id)) == string(spelling)) {
				return id
			}
		}
	}
}

// reserve makes room for n more spellings.
func (t *interner) reserve(n int) {
	if 2*(t.len()+n) <= len(t.index) {
		return
	}
	t.index = work.HugePages(make([]uint32, 4*len(t.index)))
	t.entries = append(work.HugePages(make([]interned, 0, len(t.index)/2+1)), t.entries...)
	for id := 1; id < len(t.entries); id++ {
		hash := t.entries[id].key.hash()
		i := int(hash)
		for t.index[i&(len(t.index)-1)] != 0 {
			i++
		}
		t.index[i&(len(t.index)-1)] = hash&^idMask | uint32(id)
	}
}

func (t *interner) reset() {
	clear(t.index)
	t.entries, t.text = t.entries[:1], t.text[:0]
}
