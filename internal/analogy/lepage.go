package analogy

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// MeetsLepage reports whether A : B = C : D meets Lepage's conditions.
func MeetsLepage(a, b, c, d string) bool {
	outer, inner := []rune(a+d), []rune(b+c)
	slices.Sort(outer)
	slices.Sort(inner)
	return slices.Equal(outer, inner) && word.Distance(a, b) == word.Distance(c, d) && word.Distance(a, c) == word.Distance(b, d)
}

// A Signature is equal for any two pairs that are analogous under Lepage's
// conditions, so pairs need only be compared within one signature.
type Signature struct {
	// Letters is a hash of the letters that the first word has and the second lacks, and the other way round. It is also
	// equal for any two pairs that are analogous by factorisation.
	Letters  uint64
	Distance int
}

// SignatureOf returns the signature of the ordered pair a : b.
func SignatureOf(a, b string) Signature {
	return Signature{LetterSum(a) - LetterSum(b), word.Distance(a, b)}
}

// LetterSum hashes the letters of s without regard to their order. It adds up a hash of each letter, so that
// LetterSum(x+y) = LetterSum(x) + LetterSum(y). The difference of two words' sums thus depends only on the letters in
// which they differ: for kind and kindness it is LetterSum("ness").
func LetterSum(s string) (sum uint64) {
	for _, r := range s {
		h := (uint64(r) + 1) * 0x9e3779b97f4a7c15
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>27) * 0x94d049bb133111eb
		sum += h ^ h>>31
	}
	return sum
}
