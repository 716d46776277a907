package metric

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// LowestRatio is the paper's threshold for Levenshtein.
const LowestRatio = 0.53

// LevenshteinIndex scores two words by the Levenshtein ratio with substitutions costing 2. That is 2·LCS(x, y) / (|x| +
// |y|), where LCS is the length of the longest common subsequence. Govern and governable score 2·6 / 16 = 0.75.
//
// Words of one length are packed side by side, with a bit for each character, so that one pass over the query gives the
// LCS for a whole block of them (see lanes.go). A word's length limits the ratio that it can reach. So a search tries
// the most promising lengths first, and skips those that could not match the k-th best found so far.
type LevenshteinIndex struct {
	list   []string
	lowest float32
	groups []lengthGroup
	// long holds the words that no lane is wide enough for.
	long []int32
	// rows has a bitmap for each character, which marks every place where a packed word has that character.
	rows map[rune]*row
	size int // of a row
}

// A lengthGroup is the words of one length. They fill whole blocks of each row.
type lengthGroup struct {
	lanes
	start, end int
	words      []int32
}

// A row is one character's bitmap. Only the fullRows most frequent characters have it stored in full. The others list
// their set bits, so that a script with thousands of characters takes no more room than an alphabet.
type row struct {
	full    []uint64
	setBits []int
}

const fullRows = 64

// NewLevenshtein indexes words. Neighbours have a ratio above 0 and at least lowest.
func NewLevenshtein(words []string, lowest float32) *LevenshteinIndex {
	l := &LevenshteinIndex{list: words, lowest: lowest, rows: map[rune]*row{}}
	var byLength [widestLane][]int32
	for i, w := range words {
		if length := utf8.RuneCountInString(w); length < widestLane {
			byLength[length] = append(byLength[length], int32(i))
		} else {
			l.long = append(l.long, int32(i))
		}
	}
	for length, members := range byLength {
		if length > 0 && members != nil {
			l.addGroup(length, members)
		}
	}
	rows := slices.SortedFunc(maps.Values(l.rows), func(a, b *row) int { return len(b.setBits) - len(a.setBits) })
	for _, r := range rows[:min(len(rows), fullRows)] {
		*r = row{full: r.expand(make([]uint64, l.size))}
	}
	return l
}

func (l *LevenshteinIndex) addGroup(length int, members []int32) {
	g := lengthGroup{lanes: lanesFor(length), start: l.size, words: members}
	for i, w := range members {
		at := 64*g.start + i*g.width
		for _, character := range l.list[w] {
			r := l.rows[character]
			if r == nil {
				r = &row{}
				l.rows[character] = r
			}
			r.setBits = append(r.setBits, at)
			at++
		}
	}
	const blockBits = 64 * blockSize
	l.size += (len(members)*g.width + blockBits - 1) / blockBits * blockSize
	g.end = l.size
	l.groups = append(l.groups, g)
}

func (r *row) expand(zeros []uint64) []uint64 {
	for _, at := range r.setBits {
		zeros[at/64] |= 1 << (at % 64)
	}
	return zeros
}

// Searcher returns a searcher for one goroutine.
func (l *LevenshteinIndex) Searcher() Searcher {
	return &levenshteinSearcher{LevenshteinIndex: l, order: slices.Clone(l.groups)}
}

type levenshteinSearcher struct {
	*LevenshteinIndex
	order    []lengthGroup
	query    [][]uint64 // the row of each character that the list has too
	expanded [][]uint64 // room for the rows of rare characters
	common   [stride]uint64
	hits     [stride / blockSize]uint64
	ranking  Ranking
}

// stride is how many uint64s of a row are compared at a time. After each stride, the search raises the score that a
// word must reach, by what it has found so far.
const stride = 32 * blockSize

func ratio(common, lengthA, lengthB int) float32 {
	return float32(float64(2*common) / float64(lengthA+lengthB))
}

func (s *levenshteinSearcher) Nearest(query string, self, k int) []Neighbour {
	s.setQuery(query)
	length := utf8.RuneCountInString(query)
	best := func(g lengthGroup) float32 { return ratio(min(length, g.length), length, g.length) }
	slices.SortFunc(s.order, func(a, b lengthGroup) int { return cmp.Compare(best(b), best(a)) })
	floor := s.lowest
	for i := range s.order {
		g := &s.order[i]
		for start, needed := g.start, 1; start < g.end && len(s.query) > 0 && best(*g) >= floor; start += stride {
			for ratio(needed, length, g.length) < floor {
				needed++
			}
			hits := s.hits[:min(stride, g.end-start)/blockSize]
			compare(&g.lanes, s.query, start, needed, s.common[:], hits)
			s.collect(g, (start-g.start)*8, hits, length, self)
			floor = max(floor, s.ranking.floor(k))
		}
	}
	for _, w := range s.long {
		if score := s.Score(query, s.list[w]); score >= floor && score > 0 && int(w) != self {
			s.ranking.Add(w, score)
		}
	}
	return s.ranking.Take(k)
}

// collect adds the words that compare marked in hits to the ranking. firstByte is where the stride begins within g.
func (s *levenshteinSearcher) collect(g *lengthGroup, firstByte int, hits []uint64, length, self int) {
	bytesToLanes := bits.TrailingZeros(uint(g.width / 8))
	for block, hit := range hits {
		for ; hit != 0; hit &= hit - 1 {
			at := 64*block + bits.TrailingZeros64(hit)
			if w := g.words[(firstByte+at)>>bytesToLanes]; int(w) != self {
				s.ranking.Add(w, ratio(int(uint8(s.common[at/8]>>(at%8*8))), length, g.length))
			}
		}
	}
}

func (s *levenshteinSearcher) setQuery(query string) {
	s.query = s.query[:0]
	rare := 0
	for _, character := range query {
		switch r := s.rows[character]; {
		case r == nil:
		case r.full != nil:
			s.query = append(s.query, r.full)
		default:
			if rare == len(s.expanded) {
				s.expanded = append(s.expanded, make([]uint64, s.size))
			}
			clear(s.expanded[rare])
			s.query = append(s.query, r.expand(s.expanded[rare]))
			rare++
		}
	}
}

func (s *levenshteinSearcher) Score(query, other string) float32 { return Ratio(query, other) }

// Ratio returns the Levenshtein ratio of two strings.
func Ratio(a, b string) float32 {
	if a == b {
		return 1
	}
	lengthA, lengthB := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	return ratio((lengthA+lengthB-word.Distance(a, b))/2, lengthA, lengthB)
}
