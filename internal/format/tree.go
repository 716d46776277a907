package format

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// compareSimplicity puts first the likelier base: the shorter, then one in small letters.
func compareSimplicity(a, b word.Entry) int {
	return cmp.Or(cmp.Compare(utf8.RuneCountInString(a.Lemma), utf8.RuneCountInString(b.Lemma)),
		strings.Compare(b.Lemma, a.Lemma), cmp.Compare(a.POS, b.POS), cmp.Compare(a.Gender, b.Gender))
}

// maxBases bounds the bases that guessTree tries for one word.
const maxBases = 500

// guessTree links each member of a family to the simpler member that is most like it.
func guessTree(family []word.Entry) []word.Link {
	if len(family) < 2 {
		return nil
	}
	members := slices.Compact(slices.SortedFunc(slices.Values(family), compareSimplicity))
	spellings := make([]string, len(members))
	for i, e := range members {
		spellings[i] = word.Loose(e.Lemma)
	}
	var links []word.Link
	for i := 1; i < len(members); i++ {
		base, best := 0, 0
		for j := range min(i, maxBases) {
			// Letters of the base that the derived word lacks count against it.
			if likeness := 2*overlap(spellings[j], spellings[i]) - len(spellings[j]); likeness > best {
				base, best = j, likeness
			}
		}
		links = append(links, word.Link{Base: members[base], Derived: members[i]})
	}
	return links
}

// overlap returns the length of the longest start of base that derived holds.
func overlap(base, derived string) int {
	n := 0
	for n < len(base) && strings.Contains(derived, base[:n+1]) {
		n++
	}
	return n
}
