package metric

import (
	"math/bits"
	"strings"
	"sync"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/analogy"
	"wordkin.example/wordkin/internal/word"
)

// An edit turns one word into another by replacing what lies before and after the longest substring that they share. In
// each field, index 0 is for the first word and index 1 for the second. From happy to unhappiness, before is {"", "un"}
// and after is {"y", "iness"}.
type edit struct {
	before, after [2]string
	pos           [2]word.POS
}

// editOf returns the edit that turns a into b, and the substring that they share.
func editOf(a, b string) (e edit, stem string) {
	var atA, atB, size int
	for i := range a {
		for j := 0; j+size < len(b) && i+size < len(a); j++ {
			n := 0
			for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
				n++
			}
			for n > size && i+n < len(a) && !utf8.RuneStart(a[i+n]) {
				n--
			}
			if n > size {
				atA, atB, size = i, j, n
			}
		}
	}
	return edit{before: [2]string{a[:atA], b[:atB]}, after: [2]string{a[atA+size:], b[atB+size:]}}, a[atA : atA+size]
}

// shortestStem is the fewest bytes of a word that an edit must leave unchanged.
const shortestStem = 2

// apply edits w and appends the result to to. It edits forwards if from is 0, and backwards if it is 1. fits is false
// if w lacks the affixes that are to be replaced, or if too short a stem would be left.
func (e *edit) apply(to []byte, w string, from int) (edited []byte, fits bool) {
	w, hasStart := strings.CutPrefix(w, e.before[from])
	stem, hasEnd := strings.CutSuffix(w, e.after[from])
	if !hasStart || !hasEnd || len(stem) < shortestStem {
		return to, false
	}
	return append(append(append(to, e.before[1-from]...), stem...), e.after[1-from]...), true
}

// spellings finds the pairs of entries that differ by an edit.
type spellings struct {
	vocabulary   *word.Vocabulary
	folded       []string
	first        map[string]word.ID // entries with one spelling stand together
	starts, ends *CommonEnd
	everyEntry   []int32
	// These rule out most edited words before they are spelled out. sums has each entry's analogy.LetterSum, to which a
	// given edit always adds the same amount. isSum is a bitmap with a bit set for the low bits of each entry's sum. If
	// the bit for an edited sum is clear, no entry has that spelling.
	sums, isSum []uint64

	caching sync.RWMutex
	cache   map[edit][]word.ID
}

func newSpellings(vocabulary *word.Vocabulary, folded []string) *spellings {
	s := &spellings{vocabulary: vocabulary, folded: folded, first: make(map[string]word.ID, len(folded)),
		starts: NewLCPref(folded, 1), ends: NewLCSuff(folded, 1), cache: map[edit][]word.ID{}}
	s.sums, s.isSum = make([]uint64, len(folded)), make([]uint64, 1<<bits.Len(uint(len(folded)/2)))
	for id, spelling := range folded {
		s.sums[id] = analogy.LetterSum(spelling)
		at, bit := s.sumBit(s.sums[id])
		s.isSum[at] |= bit
		if id == 0 || spelling != folded[id-1] {
			s.first[spelling] = word.ID(id)
		}
		s.everyEntry = append(s.everyEntry, int32(id))
	}
	return s
}

func (s *spellings) sumBit(sum uint64) (at, bit uint64) {
	return sum >> 6 & uint64(len(s.isSum)-1), 1 << (sum & 63)
}

// having lists the entries that start or end with affix.
func (s *spellings) having(index *CommonEnd, affix string) []int32 {
	if affix == "" {
		return s.everyEntry
	}
	return index.Having(affix)
}

// find returns an entry that has the spelling and the part of speech. Untagged matches any part of speech.
func (s *spellings) find(spelling []byte, pos word.POS) (id word.ID, found bool) {
	id, found = s.first[string(spelling)]
	for ; found && int(id) < len(s.folded) && s.folded[id] == string(spelling); id++ {
		if s.hasPOS(id, pos) {
			return id, true
		}
	}
	return word.None, false
}

func (s *spellings) hasPOS(id word.ID, pos word.POS) bool {
	return pos == word.Untagged || s.vocabulary.Entry(id).POS == pos
}

// If sources has to try more entries than worthCaching, it caches its result.
const worthCaching = 64

// sources lists the entries that e turns into another entry. For the edit that removes -able, those include governable
// and acceptable. It tries only the entries that have the rarest of the edit's four affixes, and also returns how many
// those are.
func (s *spellings) sources(e edit) (sources []word.ID, tried int) {
	trials, from := s.everyEntry, 0
	for side := range 2 {
		for _, entries := range [2][]int32{s.having(s.starts, e.before[side]), s.having(s.ends, e.after[side])} {
			if len(entries) < len(trials) {
				trials, from = entries, side
			}
		}
	}
	if len(trials) <= worthCaching {
		return s.try(&e, trials, from), len(trials)
	}
	s.caching.RLock()
	sources, cached := s.cache[e]
	s.caching.RUnlock()
	if !cached {
		sources = s.try(&e, trials, from)
		s.caching.Lock()
		s.cache[e] = sources
		s.caching.Unlock()
	}
	return sources, len(trials)
}

func (s *spellings) try(e *edit, trials []int32, from int) (sources []word.ID) {
	var room [64]byte
	change := analogy.LetterSum(e.before[1-from]) + analogy.LetterSum(e.after[1-from]) -
		analogy.LetterSum(e.before[from]) - analogy.LetterSum(e.after[from])
	for _, trial := range trials {
		if at, bit := s.sumBit(s.sums[trial] + change); s.isSum[at]&bit == 0 {
			continue
		}
		id := word.ID(trial)
		edited, fits := e.apply(room[:0], s.folded[id], from)
		if !fits || !s.hasPOS(id, e.pos[from]) {
			continue
		}
		other, found := s.find(edited, e.pos[1-from])
		source := [2]word.ID{id, other}[from]
		if found && other != id && (sources == nil || sources[len(sources)-1] != source) {
			sources = append(sources, source)
		}
	}
	return sources
}
