package tree

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"wordkin.example/wordkin/internal/word"
)

// This file finds allomorphs, the different spellings of one affix, such as English in- and im-.

// A use is one occurrence of an affix on a base. stem starts with the letter next to the affix, so it is reversed for a
// suffix.
type use struct{ affix, base, stem string }

var noSeparators = strings.NewReplacer(" ", "", "|", "")

// groupSpellings maps each spelling of an affix to all the spellings of that affix, written as graph.Rule.Affix has
// them: "ben" to "-ban|-ben". format adds the hyphen, and is "%s-" for prefixes or "-%s" for suffixes.
//
// Two spellings are one affix if they differ little, hardly any base takes both, and the stem's nearest letters predict
// which one it takes. Hungarian -ban and -ben are such a pair, as are Indonesian mem- and men-. We take the spellings
// from the commonest down, and put each in the first group with all of whose members it passes that test.
func groupSpellings(all []use, format string) map[string]string {
	const leastUses = 5
	isPrefix := strings.HasSuffix(format, "-")
	uses := map[string][]use{}
	for _, u := range all {
		uses[u.affix] = append(uses[u.affix], u)
	}
	affixes := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(uses[b]), len(uses[a])), strings.Compare(a, b))
	})
	profiles := map[string]profile{}
	for affix, its := range uses {
		if len(its) >= leastUses {
			profiles[affix] = profileOf(its)
		}
	}
	var groups [][]string
	common := 0
	for _, affix := range affixes {
		at := -1
		if len(uses[affix]) >= leastUses {
			at = slices.IndexFunc(groups[:common], func(group []string) bool {
				return slices.ContainsFunc(environments(affix, group[0], isPrefix), func(by environment) bool {
					return !slices.ContainsFunc(group, func(other string) bool { return !complementary(profiles[affix], profiles[other], by) })
				})
			})
		}
		if at >= 0 {
			groups[at] = append(groups[at], affix)
		} else if groups = append(groups, []string{affix}); len(uses[affix]) >= leastUses {
			common++
		}
	}
	names := map[string]string{}
	for _, group := range groups {
		var spellings []string
		for _, affix := range group {
			if letters := strings.Trim(noSeparators.Replace(affix), "-"); letters != "" {
				spellings = append(spellings, fmt.Sprintf(format, letters))
			}
		}
		for _, affix := range group {
			names[affix] = strings.Join(spellings, "|")
		}
	}
	return names
}

// An environment is the part of a stem that may decide which spelling of an affix it takes. Possible takes im- for its
// first letter.
type environment int

const (
	nearestVowel environment = iota
	nearestLetter
	nearestTwoLetters
	environmentCount
)

// A profile counts an affix's uses by their base and by each environment. It is made once, since an affix is compared with many others.
type profile struct {
	uses         int
	bases        map[string]int
	environments [environmentCount]map[string]int
}

func profileOf(uses []use) profile {
	p := profile{len(uses), map[string]int{}, [environmentCount]map[string]int{{}, {}, {}}}
	for _, u := range uses {
		stem := []rune(u.stem)
		vowel := slices.IndexFunc(stem, func(letter rune) bool { return strings.ContainsFunc(word.Loose(string(letter)), word.IsVowel) })
		p.bases[u.base]++
		p.environments[nearestVowel][string(stem[max(vowel, 0):vowel+1])]++
		p.environments[nearestLetter][string(stem[:min(1, len(stem))])]++
		p.environments[nearestTwoLetters][string(stem[:min(2, len(stem))])]++
	}
	return p
}

// environments returns the environments that could explain why an affix is spelled a on some stems and b on others. It
// returns none if the two differ too much to be one affix.
//
// Spellings that differ only in their vowels may be a case of vowel harmony, which goes by the stem's nearest vowel.
// Prefixes that differ in their last letter (in-, im-) may go by the stem's nearest letters. So may long suffixes of
// which one has an extra first letter (-tion, -ation).
func environments(a, b string, isPrefix bool) (ways []environment) {
	x, y := []rune(word.Loose(a)), []rune(word.Loose(b))
	if len(x) > len(y) {
		x, y = y, x
	}
	alike := func(p, q rune) bool { return p == q || len(x) > 1 && word.IsVowel(p) && word.IsVowel(q) }
	if slices.EqualFunc(x, y, alike) && longVowels(a) == longVowels(b) {
		ways = append(ways, nearestVowel)
	}
	n := len(x)
	endsApart := isPrefix && n > 1 && len(y) <= n+1 && word.SharedLength(x, y) >= max(len(y)-1, min(2, n-1))
	if endsApart || !isPrefix && n > 2 && slices.Equal(x, y[1:]) {
		ways = append(ways, nearestLetter, nearestTwoLetters)
	}
	return ways
}

// longVowels counts the marks of vowel length: acute accents, single or double, and macrons. Vowel harmony changes a
// vowel but keeps its length, as in Hungarian -ság and -ség.
func longVowels(s string) (n int) {
	for _, r := range norm.NFD.String(s) {
		if r == '\u0301' || r == '\u030b' || r == '\u0304' {
			n++
		}
	}
	return n
}

// complementary reports whether two spellings are in complementary distribution: the environment predicts which of them
// a stem takes, and hardly any base takes both. Each use is predicted from all the others. The two error rates are
// averaged, so that always guessing the commoner spelling does not pass.
func complementary(rarer, commoner profile, by environment) bool {
	const mostErrors, mostShared = 0.13, 0.05
	errorRate := func(own, other profile) float64 {
		wrong := 0
		for c, n := range own.environments[by] {
			if (n-1)*other.uses <= other.environments[by][c]*own.uses {
				wrong += n
			}
		}
		return float64(wrong) / float64(own.uses)
	}
	if (errorRate(rarer, commoner)+errorRate(commoner, rarer))/2 >= mostErrors {
		return false
	}
	shared := 0
	for base := range rarer.bases {
		shared += commoner.bases[base]
	}
	return float64(shared) <= mostShared*float64(rarer.uses)
}
