package stemmer

import (
	"hash/maphash"
	"strings"
)

// A cache remembers the keys of the words that one goroutine has seen lately. Running text repeats itself, so nine
// words in ten are found here, in a small part of the time that the table takes.
//
// It keeps a word's 64-bit hash in place of the word, so that a hit touches one line of memory. The seed is random,
// so no text can be made to collide, and chance does so less than once in 10^18 look-ups.
type cache struct {
	// appendKey computes what is remembered of a word.
	appendKey func(key []byte, w string) []byte
	seed      maphash.Seed
	sets      []set
	// misses counts those since the cache last grew, and stored the bytes of keys since it was last emptied.
	misses, stored int
	// text holds the latest keys, so that they need no allocation each.
	text    strings.Builder
	scratch []byte
}

// A set has the words whose hashes end alike. A new word takes the last place and moves up when it is seen again,
// so the many words that occur once do not push out the common ones.
type set struct {
	hashes [2]uint64
	keys   [2]string
}

const (
	// A cache starts small, for the program that stems only a query, and grows to 3 MB.
	fewestSets, mostSets = 1 << 6, 1 << 16
	textChunk            = 16 << 10
	// mostStored bounds the text that old keys can keep alive.
	mostStored = 4 << 20
	// batchSize is the most words that replaceByKeys takes.
	batchSize = 32
)

func newCache(appendKey func([]byte, string) []byte) *cache {
	return &cache{appendKey: appendKey, seed: maphash.MakeSeed(), sets: make([]set, fewestSets), scratch: make([]byte, 0, 256)}
}

// hash is never 0, which marks a free place.
func (c *cache) hash(w string) uint64 { return maphash.String(c.seed, w) | 1<<63 }

func (c *cache) setOf(hash uint64) *set { return &c.sets[hash&uint64(len(c.sets)-1)] }

func (c *cache) key(w string) string { return c.keyByHash(w, c.hash(w)) }

func (c *cache) keyByHash(w string, hash uint64) string {
	s := c.setOf(hash)
	if s.hashes[0] == hash {
		return s.keys[0]
	}
	if s.hashes[1] == hash {
		s.hashes, s.keys = [2]uint64{hash, s.hashes[0]}, [2]string{s.keys[1], s.keys[0]}
		return s.keys[0]
	}
	key := c.compute(w)
	c.setOf(hash).add(hash, key)
	return key
}

func (s *set) add(hash uint64, key string) {
	if s.hashes[0] == 0 {
		s.hashes[0], s.keys[0] = hash, key
	} else {
		s.hashes[1], s.keys[1] = hash, key
	}
}

// replaceByKeys reads all the words' sets first, so that the processor waits for them to come from memory only once.
func (c *cache) replaceByKeys(words []string) {
	var hashes, firsts [batchSize]uint64
	for i, w := range words {
		hashes[i] = c.hash(w)
	}
	for i := range words {
		firsts[i] = c.setOf(hashes[i]).hashes[0]
	}
	for i, w := range words {
		if s := c.setOf(hashes[i]); firsts[i] == hashes[i] && s.hashes[0] == hashes[i] {
			words[i] = s.keys[0]
		} else {
			words[i] = c.keyByHash(w, hashes[i])
		}
	}
}

// compute asks the table, and makes room for the answer.
func (c *cache) compute(w string) string {
	key := c.appendKey(c.scratch, w)
	if c.misses++; c.misses > len(c.sets)/2 && len(c.sets) < mostSets {
		c.grow()
	}
	if c.stored += len(key); c.stored > mostStored {
		clear(c.sets)
		c.stored = 0
	}
	if c.text.Len()+len(key) > c.text.Cap() {
		c.text.Reset()
		c.text.Grow(max(min(textChunk, 8*len(c.sets)), len(key)))
	}
	c.text.Write(key)
	return c.text.String()[c.text.Len()-len(key):]
}

func (c *cache) grow() {
	old := c.sets
	c.sets, c.misses = make([]set, 4*len(old)), 0
	for _, s := range old {
		for i, hash := range s.hashes {
			if hash != 0 {
				c.setOf(hash).add(hash, s.keys[i])
			}
		}
	}
}
