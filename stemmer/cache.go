package stemmer

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A cache remembers the keys of the words that a stemmer has seen. Running text repeats itself, so all but a few words
// in a hundred are found here, which is much quicker than the table. All goroutines share one cache, so that each gains
// from the others' work, and they read it without a lock.
//
// It stores a word's 64-bit hash in place of the word, so two words with the same hash would get the same key. That
// happens by chance less than once in 10^13 new words. The seed is random, so nobody can write a text to cause it.
type cache struct {
	// appendKey computes what is remembered of a word.
	appendKey func(key []byte, w string) []byte
	seed      maphash.Seed
	current   atomic.Pointer[hashTable]

	// Writers change the fields below all the time. The padding puts them in another cache line than the fields above,
	// so that a write does not slow the readers down.
	_     [64]byte
	mutex sync.Mutex
	// count is the number of entries, and end the address after the last.
	count, end int
}

// A hashTable is an open-addressing table with linear probing. Its entries are never changed or removed, which is why
// readers need no lock. Each entry is a word's hash, a byte with the key's length, and the key. Entries are appended to
// chunks of memory in the order in which their words came, so the common words, which come early, lie together.
type hashTable struct {
	// A slot is 0 if it is free. Otherwise its low addressBits bits are an entry's address in the chunks, and the rest
	// are the tag of the entry's hash.
	slots  []atomic.Uint32
	chunks *[1 << addressBits / chunkSize]*[chunkSize]byte
}

const (
	// A cache starts small, for a program that stems only one query. When it has grown to 9 MB, which is some 350,000
	// words, it forgets them all and starts again.
	fewestSlots, mostSlots = 1 << 9, 1 << 19
	chunkSize, mostBytes   = 1 << 16, 7 << 20
	addressBits            = 23
	addressMask            = 1<<addressBits - 1
	entryHead              = 8 + 1
	// batchSize is the most words that replaceByKeys takes.
	batchSize = 64
)

func newCache(appendKey func([]byte, string) []byte) *cache {
	c := &cache{appendKey: appendKey, seed: maphash.MakeSeed()}
	c.startAfresh()
	return c
}

func (c *cache) startAfresh() *hashTable {
	t := &hashTable{make([]atomic.Uint32, fewestSlots), new([1 << addressBits / chunkSize]*[chunkSize]byte)}
	c.count, c.end = 0, 0
	c.current.Store(t)
	return t
}

// tag returns some high bits of a hash, by which find can skip most wrong slots without reading their entries. Its top
// bit is always set, so a slot that is taken is never 0.
func tag(hash uint64) uint32 { return uint32(hash>>32)&^addressMask | 1<<31 }

func (t *hashTable) slot(i uint64) *atomic.Uint32 { return &t.slots[i&uint64(len(t.slots)-1)] }

func (t *hashTable) entry(slot uint32) (hash uint64, key string) {
	entry := t.chunks[slot&addressMask/chunkSize][slot%chunkSize:]
	return binary.LittleEndian.Uint64(entry), unsafe.String(&entry[entryHead], entry[entryHead-1])
}

// find returns a word's key, or else the free slot where it belongs.
func (t *hashTable) find(hash uint64) (key string, free *atomic.Uint32) {
	for i := hash; ; i++ {
		slot := t.slot(i).Load()
		if slot == 0 {
			return "", t.slot(i)
		}
		if slot&^addressMask == tag(hash) {
			if stored, key := t.entry(slot); stored == hash {
				return key, nil
			}
		}
	}
}

func (c *cache) key(w string) string { return c.keyByHash(w, maphash.String(c.seed, w)) }

var buffers = sync.Pool{New: func() any { return new([512]byte) }}

func (c *cache) keyByHash(w string, hash uint64) string {
	if key, free := c.current.Load().find(hash); free == nil {
		return key
	}
	buffer := buffers.Get().(*[512]byte)
	defer buffers.Put(buffer)
	return c.add(hash, c.appendKey(buffer[:0], w))
}

// replaceByKeys replaces each of at most batchSize words by its key. It reads all the words' slots first, and then all
// their entries. The processor can overlap the reads of each loop, so it waits for memory twice for the batch, and not
// twice for each word. A word that is not in its first slot takes the ordinary way.
func (c *cache) replaceByKeys(words []string) {
	var hashes, stored [batchSize]uint64
	var slots [batchSize]uint32
	var keys [batchSize]string
	t := c.current.Load()
	for i, w := range words {
		hashes[i] = maphash.String(c.seed, w)
	}
	for i := range words {
		slots[i] = t.slot(hashes[i]).Load()
	}
	for i := range words {
		if slots[i] != 0 {
			stored[i], keys[i] = t.entry(slots[i])
		}
	}
	for i, w := range words {
		if words[i] = keys[i]; stored[i] != hashes[i] {
			words[i] = c.keyByHash(w, hashes[i])
		}
	}
}

// add remembers a key, and returns it as a string.
func (c *cache) add(hash uint64, key []byte) string {
	// Waiting for another writer would cost more than stemming this word again, if it ever comes again.
	if len(key) > math.MaxUint8 || !c.mutex.TryLock() {
		return string(key)
	}
	defer c.mutex.Unlock()
	t := c.withRoom(entryHead + len(key))
	known, free := t.find(hash)
	if free == nil { // another goroutine was quicker
		return known
	}
	entry := t.chunks[c.end/chunkSize][c.end%chunkSize:]
	binary.LittleEndian.PutUint64(entry, hash)
	entry[entryHead-1] = byte(copy(entry[entryHead:], key))
	slot := tag(hash) | uint32(c.end)
	free.Store(slot) // only now can a reader reach the entry
	c.count, c.end = c.count+1, c.end+entryHead+len(key)
	_, known = t.entry(slot)
	return known
}

// withRoom makes room for one more entry of size bytes, and returns the table to add it to. It may move on to a new
// chunk, grow the table, or start afresh. The caller must hold the mutex.
func (c *cache) withRoom(size int) *hashTable {
	t := c.current.Load()
	if left := chunkSize - c.end%chunkSize; size >= left {
		c.end += left
	}
	if c.end >= mostBytes || c.count >= mostSlots*3/4 {
		t = c.startAfresh()
	} else if c.count >= len(t.slots)/2 && len(t.slots) < mostSlots {
		t = t.grown()
		c.current.Store(t)
	}
	if t.chunks[c.end/chunkSize] == nil {
		t.chunks[c.end/chunkSize] = new([chunkSize]byte)
	}
	return t
}

func (t *hashTable) grown() *hashTable {
	larger := &hashTable{make([]atomic.Uint32, 4*len(t.slots)), t.chunks}
	for i := range t.slots {
		if slot := t.slots[i].Load(); slot != 0 {
			hash, _ := t.entry(slot)
			_, free := larger.find(hash)
			free.Store(slot)
		}
	}
	return larger
}
