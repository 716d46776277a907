package study

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode/utf8"
)

// A Stimulus is a derived word with its base, as an experiment on priming uses them.
type Stimulus struct {
	Base, Derived                   string
	BaseFrequency, DerivedFrequency float64
}

// distance says how far two stimuli differ in the lengths and frequencies of their words, as a sum of squares. A
// difference of one letter counts as much as a factor of two in frequency.
func (s Stimulus) distance(other Stimulus) float64 {
	letters := func(a, b string) float64 { return float64(utf8.RuneCountInString(a) - utf8.RuneCountInString(b)) }
	sum := 0.0
	for _, d := range []float64{
		letters(s.Base, other.Base), letters(s.Derived, other.Derived),
		math.Log2((s.BaseFrequency + 1) / (other.BaseFrequency + 1)), math.Log2((s.DerivedFrequency + 1) / (other.DerivedFrequency + 1)),
	} {
		sum += d * d
	}
	return sum
}

// FormPairs returns pairs that overlap as a base and its derivative do, but differ by no affix: brothel starts with
// broth, and -el is not an English suffix. Such pairs are the orthographic control of Rastle, Davis and New (2004).
//
// The words are the keys of frequencies. The shorter word of a pair begins the longer, or ends it if atEnd is set. The
// letters that are left over must not be an affix. Nor may they be a word of three letters or more, since the longer
// word might then be a compound.
func FormPairs(frequencies map[string]float64, atEnd bool, isAffix func(rest string) bool) (pairs []Stimulus) {
	const shortestBase, longestRest = 3, 4
	for _, long := range slices.Sorted(maps.Keys(frequencies)) {
		letters := []rune(long)
		for n := 1; n <= min(longestRest, len(letters)-shortestBase); n++ {
			short, rest := string(letters[:len(letters)-n]), string(letters[len(letters)-n:])
			if atEnd {
				short, rest = string(letters[n:]), string(letters[:n])
			}
			_, restIsWord := frequencies[rest]
			if frequency, isWord := frequencies[short]; isWord && (!restIsWord || n < shortestBase) && !isAffix(rest) {
				pairs = append(pairs, Stimulus{short, long, frequency, frequencies[long]})
			}
		}
	}
	return pairs
}

// MatchStimuli matches up to n stimuli of a with one of b each, so that an experiment's two conditions are alike in
// length and frequency. It takes the closest matches first, and uses no word in two of them. It returns their indexes
// in a and b. Only the first 4n stimuli of a are tried.
func MatchStimuli(a, b []Stimulus, n int) (matches [][2]int) {
	const spare, choices = 4, 5
	type offer struct {
		match    [2]int
		distance float64
	}
	var offers []offer
	for i, s := range a[:min(len(a), spare*n)] {
		var nearest []offer
		for j, other := range b {
			o := offer{[2]int{i, j}, s.distance(other)}
			if at, _ := slices.BinarySearchFunc(nearest, o, func(x, y offer) int { return cmp.Compare(x.distance, y.distance) }); at < choices {
				nearest = slices.Insert(nearest[:min(len(nearest), choices-1)], at, o)
			}
		}
		offers = append(offers, nearest...)
	}
	slices.SortStableFunc(offers, func(x, y offer) int { return cmp.Compare(x.distance, y.distance) })
	used := map[string]bool{}
	for _, o := range offers {
		x, y := a[o.match[0]], b[o.match[1]]
		if len(matches) < n && x.Base != y.Base && !used[x.Base] && !used[y.Base] && !used[x.Derived] && !used[y.Derived] {
			matches, used[x.Base], used[y.Base], used[x.Derived], used[y.Derived] = append(matches, o.match), true, true, true, true
		}
	}
	return matches
}
