package word

import (
	"slices"
	"unicode/utf8"
)

// Distance returns the fewest insertions and deletions of characters that turn a into b.
func Distance(a, b string) int {
	var room [32]int
	row := room[:0] // row[j]: the longest common subsequence with b's first j+1 characters
	for range b {
		row = append(row, 0)
	}
	longest := 0
	for _, x := range a {
		j, diagonal := 0, 0
		longest = 0
		for _, y := range b {
			if x == y {
				longest = diagonal + 1
			}
			diagonal = row[j]
			longest = max(longest, diagonal)
			row[j] = longest
			j++
		}
	}
	return utf8.RuneCountInString(a) + len(row) - 2*longest
}

// SharedLength returns the length of the common prefix of two sequences.
func SharedLength[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// CommonPrefix returns the whole characters that both strings start with.
func CommonPrefix(a, b string) string {
	n := SharedLength([]byte(a), []byte(b))
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return a[:n]
}

// CommonSuffix returns the whole characters that both strings end with.
func CommonSuffix(a, b string) string {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	for n > 0 && !utf8.RuneStart(a[len(a)-n]) {
		n--
	}
	return a[len(a)-n:]
}

// Reverse spells a word backwards.
func Reverse(s string) string {
	letters := []rune(s)
	slices.Reverse(letters)
	return string(letters)
}
