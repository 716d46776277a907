package validate

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

func letters(lemma string) []rune { return []rune(word.Fold(lemma)) }

func levenshtein(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := i
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// dice returns the Dice coefficient of two words' letter bigrams: twice the number that they share, divided by the
// number that both have in all.
func dice(a, b []rune) float64 {
	if len(a) < 2 || len(b) < 2 {
		if slices.Equal(a, b) {
			return 1
		}
		return 0
	}
	shared, used := 0, make([]bool, len(b))
	for i := 1; i < len(a); i++ {
		for j := 1; j < len(b); j++ {
			if !used[j] && a[i] == b[j] && a[i-1] == b[j-1] {
				shared, used[j] = shared+1, true
				break
			}
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b)-2)
}

// An alignment locates the longest run of letters that two spellings share, which we take as their stem. For happy and
// unhappiness it is happ.
type alignment struct{ startA, startB, length int }

func align(a, b []rune) alignment {
	var best alignment
	for i := 0; i+best.length < len(a); i++ {
		for j := 0; j+best.length < len(b); j++ {
			if a[i] == b[j] {
				if n := word.SharedLength(a[i:], b[j:]); n > best.length {
					best = alignment{i, j, n}
				}
			}
		}
	}
	return best
}

// A change is what a derivation does before the stem and after it, each written "old>new". From happy to unhappiness,
// the prefix is ">un" and the suffix is "y>iness". It lets us compare links whatever their rules are called.
type change struct{ prefix, suffix string }

const unchanged = ">"

func changeBetween(base, derived []rune) change {
	stem := align(base, derived)
	return change{
		string(base[:stem.startA]) + unchanged + string(derived[:stem.startB]),
		string(base[stem.startA+stem.length:]) + unchanged + string(derived[stem.startB+stem.length:]),
	}
}

// bareLetters returns a lemma's letters without case or accents, so that Bruch and brüchig share a stem.
func bareLetters(lemma string) []rune { return []rune(word.Loose(lemma)) }
