package format

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// compareSimplicity orders two entries so that the likelier base comes first. That is the shorter one or, at equal
// length, the one in lower case.
func compareSimplicity(a, b word.Entry) int {
	return cmp.Or(cmp.Compare(utf8.RuneCountInString(a.Lemma), utf8.RuneCountInString(b.Lemma)),
		strings.Compare(b.Lemma, a.Lemma), cmp.Compare(a.POS, b.POS), cmp.Compare(a.Gender, b.Gender))
}

// maxBases bounds the bases that guessTree tries for one word.
const maxBases = 500

// guessTree makes up links for a family that a file gives only as a list. It links each member to the simpler member that
// is spelled most like it: of kind, unkind and unkindly, unkindly is linked to unkind, and that to kind.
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

// overlap returns the length in bytes of the longest start of base that occurs anywhere in derived. For happy and
// unhappiness it is 4, for happ.
func overlap(base, derived string) int {
	n := 0
	for n < len(base) && strings.Contains(derived, base[:n+1]) {
		n++
	}
	return n
}
