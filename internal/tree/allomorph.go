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

// A use is an affix on a base. The stem's letters run away from the affix.
type use struct{ affix, base, stem string }

var noSeparators = strings.NewReplacer(" ", "", "|", "")

// groupSpellings gives each affix all its spellings, as graph.Rule has them. Two are one affix if
// they differ little, no base takes both, and the stem's nearest letters say which it takes: -ban and -ben, mem- and men-.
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
					return !slices.ContainsFunc(group, func(other string) bool { return !complement(profiles[affix], profiles[other], by) })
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

// An environment is the part of a stem that may choose between two spellings of an affix.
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

// environments returns those that could choose between two affixes, or none if they differ too much. Vowel
// harmony goes by the stem's nearest vowel. A prefix's last letter, or a long suffix's first, goes by the letters next to it.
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

// longVowels counts the marks of length, which harmony keeps: acute accents, single or double, and macrons.
func longVowels(s string) (n int) {
	for _, r := range norm.NFD.String(s) {
		if r == '\u0301' || r == '\u030b' || r == '\u0304' {
			n++
		}
	}
	return n
}

// complement reports whether an environment tells two affixes apart. Each use is predicted from
// the others, and the rarer affix weighs as much as the commoner.
func complement(rarer, commoner profile, by environment) bool {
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
