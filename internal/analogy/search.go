package analogy

import "iter"

// A place is a state of the search. It says how many characters of A, B and C have been read, and which kind of factor
// we are in: one with A = B and C = D or, if crossed is set, one with A = C and B = D.
type place struct {
	a, b, c int
	crossed bool
}

// d returns how many characters of D have been read. That follows from the other three, since each step reads one
// character from A or D, and the same one from B or C.
func (p place) d() int { return p.b + p.c - p.a }

// A search finds the factorisations with the fewest factors, by dynamic programming over places. It reads the strings
// from the left, matching one character in two of them at each step. A step that changes the kind of factor costs one
// cut, and the others are free. Time and memory are at most proportional to |A|·|B|·|C|.
type search struct {
	a, b, c, d []rune
	checking   bool     // d is given, not sought
	known      []uint16 // by place: 1 + the result of cuts, or 0 if that is not yet computed
}

const impossible = 1 << 14

func newSearch(a, b, c string) *search {
	return &search{a: []rune(a), b: []rune(b), c: []rune(c)}
}

// start chooses which kind of factor to begin with. found is false if there is no factorisation.
func (s *search) start() (first place, found bool) {
	s.known = make([]uint16, 2*(len(s.a)+1)*(len(s.b)+1)*(len(s.c)+1))
	if crossed := (place{crossed: true}); s.cuts(crossed) < s.cuts(first) {
		first = crossed
	}
	return first, s.cuts(first) < impossible
}

func (s *search) ended(p place) bool { return p.a == len(s.a) && p.b == len(s.b) && p.c == len(s.c) }

// moves lists the places one step from p. There are at most four.
func (s *search) moves(p place) (next [4]place, count int) {
	add := func(q place) { next[count], count = q, count+1 }
	inD := func(r rune) bool { return !s.checking || p.d() < len(s.d) && s.d[p.d()] == r }
	moreA, moreB, moreC := p.a < len(s.a), p.b < len(s.b), p.c < len(s.c)
	if moreA && moreB && s.a[p.a] == s.b[p.b] {
		add(place{p.a + 1, p.b + 1, p.c, false})
	}
	if moreC && inD(s.c[p.c]) {
		add(place{p.a, p.b, p.c + 1, false})
	}
	if moreA && moreC && s.a[p.a] == s.c[p.c] {
		add(place{p.a + 1, p.b, p.c + 1, true})
	}
	if moreB && inD(s.b[p.b]) {
		add(place{p.a, p.b + 1, p.c, true})
	}
	return next, count
}

// cuts returns how many more factors must be begun on the way from p to the end.
func (s *search) cuts(p place) int {
	if s.ended(p) {
		return 0
	}
	slot := 2 * ((p.a*(len(s.b)+1)+p.b)*(len(s.c)+1) + p.c)
	if p.crossed {
		slot++
	}
	if s.known[slot] == 0 {
		fewest := impossible
		next, count := s.moves(p)
		for _, q := range next[:count] {
			fewest = min(fewest, s.cutsBy(p, q))
		}
		s.known[slot] = uint16(fewest + 1)
	}
	return int(s.known[slot]) - 1
}

func (s *search) cutsBy(p, next place) int {
	if next.crossed != p.crossed {
		return s.cuts(next) + 1
	}
	return s.cuts(next)
}

// bestMoves yields the steps from p that need no more cuts than p does, each
// with what it adds to D.
func (s *search) bestMoves(p place) iter.Seq2[string, place] {
	return func(yield func(string, place) bool) {
		next, count := s.moves(p)
		for _, q := range next[:count] {
			if s.cutsBy(p, q) != s.cuts(p) {
				continue
			}
			letter := ""
			if q.a == p.a {
				letter = string(s.b[p.b:q.b]) + string(s.c[p.c:q.c])
			}
			if !yield(letter, q) {
				return
			}
		}
	}
}
