package affix

import (
	"cmp"
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/learn"
)

// alphabetSize limits the size of the trigram tables. In a larger alphabet, the rarest letters all share one code.
const alphabetSize = 64

// surprisals fits a letter trigram model to the words, which lie end to end with a 0 after each. For each position, it
// returns the negative log probability of the word's letters up to there. Each occurrence of a letter is left out of the
// counts that predict it. Otherwise the model would learn a short list by heart, and find no stem surprising.
func surprisals(letters []rune) []float32 {
	const n = alphabetSize
	codes, sharing := encodeLetters(letters)
	var one [n]float32
	two, three := make([]float32, n*n), make([]float32, n*n*n)
	each := func(visit func(position, a, b, c int)) {
		a, b := 0, 0
		for i, c := range codes {
			visit(i, a, b, int(c))
			if a, b = b, int(c); c == 0 {
				a = 0
			}
		}
	}
	afterTwo := make([]float32, n*n)
	each(func(_, a, b, c int) {
		one[c]++
		two[b*n+c]++
		three[(a*n+b)*n+c]++
		afterTwo[a*n+b]++
	})

	const backOff = 12 // the estimate from the shorter context counts as so many observations
	surprisal := make([]float32, len(codes))
	each(func(i, a, b, c int) {
		if c == 0 {
			return
		}
		p := one[c] / float32(len(codes))
		p = (two[b*n+c] - 1 + backOff*p) / (one[b] - 1 + backOff)
		p = (three[(a*n+b)*n+c] - 1 + backOff*p) / (afterTwo[a*n+b] - 1 + backOff)
		if c == n-1 {
			p /= float32(sharing)
		}
		surprisal[i+1] = surprisal[i] - learn.Ln(p)
	})
	return surprisal
}

// encodeLetters numbers the letters by falling frequency, with 0 for the end
// of a word. It also returns how many letters share the last number.
func encodeLetters(letters []rune) (codes []uint8, sharing int) {
	counts := map[rune]int{}
	for _, r := range letters {
		counts[r]++
	}
	delete(counts, 0)
	alphabet := slices.SortedFunc(maps.Keys(counts), func(a, b rune) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	code := map[rune]uint8{}
	for i, r := range alphabet {
		code[r] = uint8(min(i+1, alphabetSize-1))
	}
	codes = make([]uint8, len(letters))
	for i, r := range letters {
		codes[i] = code[r]
	}
	return codes, max(1, len(alphabet)-(alphabetSize-2))
}
