package tree

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file takes the affixes of one link off a word: it cuts happiness into happi and -ness. An affix is cut off only
// if the word really has its letters, whatever the link's rule says.

func isPrefix(affix string) bool { return strings.HasSuffix(affix, "-") }

// cutAffixes takes affixes, listed as Spellings gives them, off a word w that is made from base. It returns the stem
// that is left, and the affixes with the innermost first. If an affix has several spellings, it takes the one that
// leaves the stem most like the base, so bakes is bake-s and boxes is box-es.
//
// cost says how much the stem still differs from the base, by align. It is noCut if the word lacks one of the affixes.
// isInner says that a suffix has been taken off w already.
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

// cutAffix returns a word without an affix, and the affix as a morpheme. rest is "" if the word lacks the affix.
//
// The letters must match, with two exceptions. A suffix that stood before another one (isInner) need only start with
// the right two letters: -able is abil in readability. And a long prefix may lose its last vowel before another vowel,
// as Italian sotto- does in sottufficiale.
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

// with returns the structure with affixes added, the innermost first. A prefix and a suffix that come together make one
// step, as in French enrichir: [en riche ir].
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

// Affix returns two spellings of the outermost affix that a link adds: the plain one, and the one that the word has.
// For impossible they are in- and im-. A prefix and a suffix that come together count as one affix, such as ge-…-t. It
// returns nil if the link adds no affix, or adds what is really a word.
func (s *Segmenter) Affix(link int32) []string {
	_, cut := s.cutLink(link)
	l, n := s.graph.Links[link], len(cut)
	if n > 1 && strings.HasSuffix(s.words.Lemma(l.Base), cut[n-1].Surface) && s.written != nil &&
		!strings.Contains(AffixOf(s.graph.Rules[l.Rule]), cut[n-1].Plain) {
		cut = cut[:n-1] // the base has that one too
	}
	if len(cut) != 2 || cut[0].Role != Prefix || cut[1].Role != Suffix {
		cut = cut[max(0, len(cut)-1):]
	}
	if len(cut) == 0 || s.asWord(cut) != word.None {
		return nil
	}
	var plain, surface []string
	for _, m := range cut {
		plain, surface = append(plain, m.hyphenated(m.Plain)), append(surface, m.hyphenated(word.Fold(strings.Trim(m.Surface, "- "))))
	}
	return []string{strings.Join(plain, "…"), strings.Join(surface, "…")}
}

// hyphenated writes a spelling of an affix with a hyphen on the side of its stem.
func (s Structure) hyphenated(spelling string) string {
	if s.Role == Prefix {
		return spelling + "-"
	}
	return "-" + spelling
}

// cutLink cuts a link's derived word into a stem and the affixes that the link adds. If the word shows no affix, the
// stem is the whole word.
func (s *Segmenter) cutLink(link int32) (stem string, cut []Structure) {
	l := s.graph.Links[link]
	r := s.graph.Rules[l.Rule]
	affixes := AffixOf(r)
	if s.found != nil {
		affixes = s.found[link]
	}
	if affixes == "" && (r.Meaning != "" || l.Kind != graph.Derivation) {
		return s.words.Lemma(l.Derived), nil
	}
	base, derived := s.words.Lemma(l.Base), s.words.Entry(l.Derived)
	stem, cut = s.cut(base, derived.Lemma, affixes)
	// A suffix that we found by its letters alone may be there by chance. German herrschen ends like a diminutive of Herr,
	// but no rule makes verbs by -chen, and the cut would leave an s over. A short suffix may be the infinitive's ending.
	const longestEnding = 2
	if n := len(cut); affixes == "" && n > 0 && cut[n-1].Role == Suffix && derived.POS == word.Verb &&
		utf8.RuneCountInString(cut[n-1].Plain) > longestEnding && word.Fold(stem) != word.Fold(base) && !s.verbAffixes()["-"+cut[n-1].Plain] {
		return derived.Lemma, nil
	}
	return stem, cut
}

// findVerbAffixes returns the spellings of the affixes whose rules make a verb in some link.
func (s *Segmenter) findVerbAffixes() map[string]bool {
	seen, affixes := make([]bool, len(s.graph.Rules)), map[string]bool{}
	for _, l := range s.graph.Links {
		if !seen[l.Rule] && s.words.Entry(l.Derived).POS == word.Verb {
			seen[l.Rule] = true
			for _, spelling := range slices.Concat(Spellings(AffixOf(s.graph.Rules[l.Rule]))...) {
				affixes[spelling] = true
			}
		}
	}
	return affixes
}

// cut takes a rule's affixes off a word w that is made from base. The rule may not tell the whole story, so we also try
// the affixes of the written rules, in two cases. One is that the word lacks the rule's affixes. The other is that a
// syllable is left between them and the base, as the -ist of relativ-ist-ic is. If the stem still has letters that
// nothing explains, the word stays whole.
func (s *Segmenter) cut(base, w, affixes string) (stem string, cut []Structure) {
	stem, cut, _ = s.cutAffixes(base, w, Spellings(affixes), false)
	if cut == nil {
		// The affix may stand inside a suffix that both words have: напить-ся, напи-вать-ся.
		shared := word.CommonSuffix(base, w)
		for at := range shared {
			if !s.isAffix("-" + shared[at:]) {
				continue
			}
			rest, last := cutAffix(w, "-"+shared[at:], false)
			if stem, cut, _ = s.cutAffixes(strings.TrimSuffix(base, shared[at:]), rest, Spellings(affixes), false); cut != nil {
				return stem, append(cut, last)
			}
		}
		stem, cut = s.cutWritten(base, w, 1)
	}
	if cut != nil && len(stem) > len(base) {
		rest, inner := s.cutWritten(base, stem, vowelCost+consonantCost)
		stem, cut = rest, slices.Concat(inner, cut)
	}
	if hasMore(stem, base) {
		return w, nil
	}
	return stem, cut
}

// hasMore reports whether a stem goes on past the end of its base by more letters than a change of stem or a linking
// element would explain. The lumin- of luminous is only another stem of lumen. But the glaubwürd- of German glaubwürdig
// has more in it than glauben.
func hasMore(stem, base string) bool {
	starts, _ := align(base, stem)
	a, b := stemLetters(stem), stemLetters(base)
	end := 0 // of the base's letters in the stem
	for i, at := range starts {
		if at < len(a) && a[at] == b[i] {
			end = at + 1
		}
	}
	return len(a) > len(b)+1 && len(a)-end > min(3, len(b)-1)
}

// cutWritten tries every affix of the written rules, and takes off the one that leaves w most like its base. It cuts
// nothing unless that lowers the cost of aligning the two by at least gain. An affix that the base has too is not
// tried.
func (s *Segmenter) cutWritten(base, w string, gain int) (stem string, cut []Structure) {
	_, most := align(base, w)
	stem, most = w, most-gain
	folded := word.Fold(w)
	for _, affix := range s.written {
		if !strings.Contains(folded, strings.Trim(affix, "-")) {
			continue
		}
		rest, found, cost := s.cutAffixes(base, w, [][]string{{affix}}, false)
		if had, _ := cutAffix(base, affix, false); had == "" && (cost < most || cost == most && len(rest) < len(stem)) {
			stem, cut, most = rest, found, cost
		}
	}
	return stem, cut
}

// asWord checks whether the single affix of a cut is really a word, so that the derivative is a compound. It returns
// that word's entry, or word.None. A dictionary may list the grund- of German Grundgesetz as a prefix. But no written
// rule has it, and Grund is a noun.
func (s *Segmenter) asWord(cut []Structure) word.ID {
	if s.written == nil || len(cut) != 1 || s.isAffix(cut[0].hyphenated(cut[0].Plain)) {
		return word.None
	}
	length := utf8.RuneCountInString(cut[0].Plain)
	if length < shortestKnown || length == shortestKnown && cut[0].Role == Suffix {
		return word.None
	}
	id := s.commonest(word.Fold(cut[0].Plain))
	if id == word.None && cut[0].Role == Prefix { // with a linking element: samhälls-
		id = s.commonest(word.Fold(s.table.Key(cut[0].Plain, table.Lemma)))
	}
	if id == word.None || s.words.Entry(id).POS == word.Untagged || s.table.IsName(s.words.Entry(id)) {
		return word.None
	}
	return id
}

// isAffix reports whether a written rule or the language's list of bound morphemes has an affix. Give it with its
// hyphen: "un-".
func (s *Segmenter) isAffix(affix string) bool {
	_, written := slices.BinarySearch(s.written, affix)
	return written || s.bound[affix] == strings.Trim(affix, "-")
}
