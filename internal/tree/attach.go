package tree

import (
	"math"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// This file cuts a word at the affixes of one step. An affix is cut only where the word has its letters.

func isPrefix(affix string) bool { return strings.HasSuffix(affix, "-") }

// cutAffixes takes affixes, as Spellings gives them, off a word that is made from a base. It returns them, the innermost
// first, and the stem that is left. Of an affix's spellings it takes the one that leaves the stem most like the base,
// so bakes is bake-s and boxes is box-es. cost says how unlike they still are, and is noCut if the word lacks an affix.
func (s *Segmenter) cutAffixes(base, w string, affixes [][]string, isInner bool) (stem string, cut []Structure, cost int) {
	if len(affixes) == 0 {
		_, cost = align(base, w)
		return w, nil, cost
	}
	spellings, cost := affixes[len(affixes)-1], noCut
	for _, spelling := range spellings {
		rest, m := cutAffix(w, spelling, isInner)
		if rest == "" {
			continue
		}
		if s.written == nil || sameAffix(spellings[0], spelling) {
			m.Plain = strings.Trim(spellings[0], "-")
		}
		inner, others, c := s.cutAffixes(base, rest, affixes[:len(affixes)-1], isInner || m.Role == Suffix)
		if c < cost || c == cost && c < noCut && len(inner) < len(stem) {
			stem, cut, cost = inner, slices.Concat(others, []Structure{m}), c
		}
	}
	return stem, cut, cost
}

const noCut = math.MaxInt

// cutAffix returns a word without an affix, or "" if it lacks it. A suffix that stands before another need only start
// as it should: -able is abil in readability. A long prefix may lose its last vowel before another: sott-ufficiale.
func cutAffix(w, affix string, isInner bool) (rest string, m Structure) {
	m = Structure{Plain: strings.Trim(affix, "-"), Role: Suffix}
	letters, loose, wanted := []rune(w), looseLetters(w), looseLetters(m.Plain)
	if n := len(wanted); isPrefix(affix) {
		shared := word.SharedLength(loose, wanted)
		if shared == n-1 && shared >= shortestNew && shared < len(loose) && word.IsVowel(wanted[shared]) && word.IsVowel(loose[shared]) {
			n--
		}
		if shared < n || n == 0 {
			return "", m
		}
		rest = strings.TrimLeft(string(letters[n:]), "- ")
		m.Surface, m.Role = w[:len(w)-len(rest)], Prefix
		return rest, m
	}
	for at := max(1, len(loose)-len(wanted)-1); at < len(loose); at++ {
		if slices.Equal(loose[at:], wanted) || isInner && word.SharedLength(loose[at:], wanted) >= 2 {
			m.Surface = string(letters[at:])
			return string(letters[:at]), m
		}
	}
	return "", m
}

// sameAffix reports whether an affix that a written rule lists is only another spelling of its first. A rule may also
// list different affixes that work alike, as mini- and mikro- do. Spellings of one affix differ only next to the stem:
// in- and im-, -s and -es, -izm and -yzm.
func sameAffix(first, other string) bool {
	a, b := stemLetters(strings.Trim(first, "-")), stemLetters(strings.Trim(other, "-"))
	if !isPrefix(first) {
		slices.Reverse(a)
		slices.Reverse(b)
	}
	switch shared := word.SharedLength(a, b); {
	case shared == len(a):
		return len(b) == len(a) || len(b) <= len(a)+2 && (isPrefix(first) || word.IsVowel(b[len(b)-1]))
	case shared < len(a)-1:
		return false
	case isPrefix(first):
		return shared > 0 && (len(b) == 1 || len(b) == len(a) && !word.IsVowel(a[shared]))
	default:
		return len(b) == len(a) && len(a) > 4 && word.IsVowel(a[shared])
	}
}

// with adds affixes, the innermost first. A prefix and a suffix together are one step: [en rich ir].
func (s Structure) with(affixes ...Structure) Structure {
	if len(affixes) == 2 && affixes[0].Role == Prefix && affixes[1].Role == Suffix {
		return joined(affixes[0], s, affixes[1])
	}
	for _, m := range affixes {
		if m.Role == Prefix {
			s = joined(m, s)
		} else {
			s = joined(s, m)
		}
	}
	return s
}
