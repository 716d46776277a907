package metric

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// CommonEnd scores two words by the length of their longest common prefix (LCPref) or suffix (LCSuff). Governable
// scores 6 with governor by prefix, and 4 with comparable by suffix.
//
// The words are in a trie, spelled backwards for LCSuff, and each node lists the entries below it. A search starts at
// the deepest node that the query reaches and works up until it has k entries. So it costs about k times the query's
// length.
type CommonEnd struct {
	*forest
	entries  int
	reversed bool
	shortest int32
}

// ShortestEnd is the paper's threshold for LCPref and LCSuff.
const ShortestEnd = 2

// NewLCPref indexes words. Neighbours share at least shortest characters.
func NewLCPref(words []string, shortest int) *CommonEnd { return newCommonEnd(words, shortest, false) }

// NewLCSuff indexes words. Neighbours share at least shortest characters.
func NewLCSuff(words []string, shortest int) *CommonEnd { return newCommonEnd(words, shortest, true) }

func newCommonEnd(words []string, shortest int, reversed bool) *CommonEnd {
	c := &CommonEnd{entries: len(words), reversed: reversed, shortest: int32(shortest)}
	all := roomFor(words)
	for _, w := range words {
		all = append(c.appendWord(all, w), terminator)
	}
	c.forest = newForest(all, max(1, min(shortest, ShortestEnd)), false)
	return c
}

// appendWord appends the characters of word. For LCSuff it reverses them, so that a suffix becomes a prefix.
func (c *CommonEnd) appendWord(to []rune, word string) []rune {
	start := len(to)
	for _, r := range word {
		to = append(to, r)
	}
	if c.reversed {
		slices.Reverse(to[start:])
	}
	return to
}

// Having lists, in order, the entries that start (LCPref) or end (LCSuff) with affix. The affix must be at least as
// long as the index's threshold. Callers must not change the result.
func (c *CommonEnd) Having(affix string) (entries []int32) {
	var room [32]rune
	query := c.appendWord(room[:0], affix)
	if number, found := c.find(query); found {
		t := &c.tries[number]
		t.follow(c.text, query, int32(c.lead), func(index, matched int32) {
			if int(matched) == len(query) {
				entries = t.wordsOf(&t.nodes[index])
			}
		})
	}
	return entries
}

// Searcher returns a searcher for one goroutine.
func (c *CommonEnd) Searcher() Searcher {
	return &commonEndSearcher{CommonEnd: c, taken: make([]bool, c.entries)}
}

type commonEndSearcher struct {
	*CommonEnd
	query, other []rune
	path         []struct{ node, matched int32 }
	taken        []bool
	nearest      []Neighbour
}

func (s *commonEndSearcher) Nearest(query string, self, k int) []Neighbour {
	s.query, s.path, s.nearest = s.appendWord(s.query[:0], query), s.path[:0], s.nearest[:0]
	number, found := s.find(s.query)
	if !found {
		return nil
	}
	t := &s.tries[number]
	t.follow(s.text, s.query, int32(s.lead), func(index, matched int32) {
		if matched >= s.shortest {
			s.path = append(s.path, struct{ node, matched int32 }{index, matched})
		}
	})
	for _, step := range slices.Backward(s.path) {
		for _, w := range t.wordsOf(&t.nodes[step.node]) {
			if len(s.nearest) == k {
				break
			}
			if int(w) != self && !s.taken[w] {
				s.taken[w] = true
				s.nearest = append(s.nearest, Neighbour{w, float32(step.matched)})
			}
		}
	}
	for _, n := range s.nearest {
		s.taken[n.Word] = false
	}
	return s.nearest
}

func (s *commonEndSearcher) Score(query, other string) float32 {
	s.query, s.other = s.appendWord(s.query[:0], query), s.appendWord(s.other[:0], other)
	return float32(word.SharedLength(s.query, s.other))
}
