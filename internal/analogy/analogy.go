// Package analogy checks, solves and finds formal analogies A : B = C : D between strings, such as kind : kindness = sad
// : sadness. Given all four strings, [Holds] says whether they form an analogy. Given the first three, [Solve] returns
// sadness. Given one pair, a [List] of words finds the other pairs that differ in the same way.
//
// Two definitions are in use. They agree on ordinary words, and differ on odd strings.
//
// The first is by factorisation (Yvon; Figure 3 of Hathout 2014). The four strings are cut into the same number of
// pieces, and the pieces at one place make a factor. In every factor, either A = B and C = D, or A = C and B = D:
//
//	A     B     C    D
//	kind  kind  sad  sad   A = B and C = D
//	""    ness  ""   ness  A = C and B = D
//
// The second is by Lepage's conditions. A is as far from B as C is from D, and A is as far from C as B is from D, where
// the distance counts insertions and deletions. Also, A and D together have the same letters as B and C.
package analogy

import (
	"cmp"
	"slices"
)

// A Factor is one piece of each of the four strings. Either A = B and C = D, or A = C and B = D.
type Factor struct {
	A string `json:"a"`
	B string `json:"b"`
	C string `json:"c"`
	D string `json:"d"`
}

// Factorise returns a factorisation of A : B = C : D with the fewest factors,
// or false if there is none.
func Factorise(a, b, c, d string) ([]Factor, bool) {
	s := newSearch(a, b, c)
	s.d, s.checking = []rune(d), true
	if len(s.a)+len(s.d) != len(s.b)+len(s.c) || LetterSum(a)+LetterSum(d) != LetterSum(b)+LetterSum(c) {
		return nil, false
	}
	at, found := s.start()
	if !found {
		return nil, false
	}
	var factors []Factor
	for from := at; ; {
		next, moved := at, false
		for _, m := range s.bestMoves(at) {
			next, moved = m, true
			break
		}
		if !moved || next.crossed != at.crossed {
			factors = append(factors, Factor{string(s.a[from.a:at.a]), string(s.b[from.b:at.b]),
				string(s.c[from.c:at.c]), string(s.d[from.d():at.d()])})
			from = at
		}
		if !moved {
			return factors, true
		}
		at = next
	}
}

// Holds reports whether A : B = C : D has a factorisation.
func Holds(a, b, c, d string) bool {
	_, holds := Factorise(a, b, c, d)
	return holds
}

// MaxSolutions is the most solutions that Solve returns.
const MaxSolutions = 100

// Solve returns the strings D that complete A : B = C : D with the fewest factors. Solutions that need more factors are
// left out. Those that also meet Lepage's conditions come first, and otherwise they are sorted as strings.
func Solve(a, b, c string) []string {
	s := newSearch(a, b, c)
	first, found := s.start()
	if !found {
		return nil
	}
	type partial struct {
		place
		d string
	}
	var solutions []string
	seen := map[partial]bool{}
	var extend func(p partial)
	extend = func(p partial) {
		if seen[p] || len(solutions) == MaxSolutions {
			return
		}
		seen[p] = true
		if s.ended(p.place) && !slices.Contains(solutions, p.d) {
			solutions = append(solutions, p.d)
		}
		for letter, next := range s.bestMoves(p.place) {
			extend(partial{next, p.d + letter})
		}
	}
	for _, p := range []place{{}, {crossed: true}} {
		if s.cuts(p) == s.cuts(first) {
			extend(partial{place: p})
		}
	}
	rank := func(d string) int {
		if MeetsLepage(a, b, c, d) {
			return 0
		}
		return 1
	}
	slices.SortFunc(solutions, func(x, y string) int { return cmp.Or(rank(x)-rank(y), cmp.Compare(x, y)) })
	return solutions
}
