package corpus

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Function words such as the and of are short and among the very commonest in any language, so we can find them without
// tags.
const (
	// FunctionRate is the least share of all tokens that a function word has.
	FunctionRate   = 1.0 / 2000
	functionLength = 7         // it has at most this many characters
	functionTokens = 5         // and occurs at least this often, so that a tiny text has hardly any
	functionCover  = 0.55      // we stop once those found make up this share of the text
	auxiliaryRate  = 1.0 / 300 // a verb this common is taken for an auxiliary, whatever its tag
)

// FunctionWords returns the indexes of those of n words that look like function words.
func FunctionWords(n int, tokens int64, spelling func(i int) string, count func(i int) float64) []int {
	var common []int
	for i := range n {
		if count(i) >= max(functionTokens, FunctionRate*float64(tokens)) && utf8.RuneCountInString(spelling(i)) <= functionLength {
			common = append(common, i)
		}
	}
	slices.SortStableFunc(common, func(a, b int) int { return cmp.Compare(count(b), count(a)) })
	covered := 0.0
	for rank, i := range common {
		if covered >= functionCover*float64(tokens) {
			return common[:rank]
		}
		covered += count(i)
	}
	return common
}
