package tree

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Segmenter reads morphemes off a lexicon's trees and paradigms. Goroutines may share it.
//
// It works from the outside in. Each step takes its affix off the word as that is spelled, and shares out the letters
// that are left among the morphemes of the base. So the pieces always spell the word.
type Segmenter struct {
	lexicon *lexicon.Lexicon
	words   *word.Vocabulary
	graph   *graph.Graph
	table   *table.Table
	follow  func(link int32) bool
	affixes []string // by link
	// written has the spellings of the written rules' affixes, sorted. It is empty if the rules were discovered.
	written []string
	// bound has the language's combining forms and rarer affixes, such as cardio- and -gram.
	// elided finds a first form by its letters without the last vowel.
	bound  map[string]bool
	elided map[string]string
	// corrected has the entries that a correction has taken a base or parts from.
	corrected map[word.ID]bool
	endings   func() *endings
	rootEnds  func() map[string]float32
}

// NewSegmenter cuts at the links that follow accepts. bound lists morphemes that are no words and have no rule.
func NewSegmenter(l *lexicon.Lexicon, t *table.Table, bound []string, follow func(link int32) bool) *Segmenter {
	s := &Segmenter{lexicon: l, words: l.Vocabulary, graph: l.Graph, table: t, follow: follow}
	s.bound, s.elided, s.rootEnds = map[string]bool{}, map[string]string{}, sync.OnceValue(s.countRootEnds)
	s.affixes, s.endings = Affixes(l.Vocabulary, l.Graph), sync.OnceValue(s.countEndings)
	for _, r := range l.Graph.Rules {
		if r.Meaning != "" {
			s.written = append(s.written, slices.Concat(Spellings(AffixOf(r))...)...)
		}
	}
	slices.Sort(s.written)
	s.written = slices.Compact(s.written)
	s.corrected = map[word.ID]bool{}
	for _, link := range l.Manifest.Overruled.Links {
		s.corrected[link.Derived] = true
	}
	for _, c := range l.Manifest.Overruled.Compounds {
		s.corrected[c.Word] = true
	}
	for _, morpheme := range bound {
		s.bound[morpheme] = true
		if letters := []rune(strings.TrimSuffix(morpheme, "-")); isPrefix(morpheme) && len(letters) > shortestNew && word.IsVowel(letters[len(letters)-1]) {
			s.elided[string(letters[:len(letters)-1])] = string(letters)
		}
	}
	return s
}

// Step returns the link by which an entry is cut, or -1.
func (s *Segmenter) Step(id word.ID) int32 {
	best := int32(-1)
	for _, i := range s.graph.LinksOf(id) {
		l := s.graph.Links[i]
		if l.Derived == id && l.Rank != graph.Unranked && (best < 0 || l.Rank < s.graph.Links[best].Rank) && s.follow(i) {
			best = i
		}
	}
	return best
}

// Affix returns the last affix that a link adds, in its plain spelling and as the word has it: in- and im- for
// impossible. A prefix and a suffix together are one: ge-…-t. It returns nil if the link adds none.
func (s *Segmenter) Affix(link int32) []string {
	_, cut := s.cutLink(link)
	if n := len(cut); n > 1 && cut[n-1].Role == Suffix && strings.HasSuffix(s.words.Lemma(s.graph.Links[link].Base), cut[n-1].Surface) &&
		!strings.Contains(s.affixes[link], cut[n-1].Plain) {
		cut = cut[:n-1] // the base has that one too
	}
	if len(cut) != 2 || cut[0].Role != Prefix || cut[1].Role != Suffix {
		cut = cut[max(0, len(cut)-1):]
	}
	if len(cut) == 0 || s.asWord(link, cut) != word.None {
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

// cutLink returns the affixes that a link adds and the stem without them, or the whole word if it shows none.
func (s *Segmenter) cutLink(link int32) (stem string, cut []Structure) {
	l := s.graph.Links[link]
	r, affixes := s.graph.Rules[l.Rule], s.affixes[link]
	// Beside written rules, the mere letters by which two words differ (find, found) are no affix.
	if s.written != nil && AffixOf(r) == "" {
		if affixes = ""; r.Meaning != "" || l.Kind != graph.Derivation {
			return s.words.Lemma(l.Derived), nil
		}
	} else if affixes == "" {
		return s.words.Lemma(l.Derived), nil
	}
	return s.cut(s.words.Lemma(l.Base), s.words.Lemma(l.Derived), affixes)
}

// cut takes a rule's affixes off a word. If the word lacks them, or has a syllable besides them and its base
// (relativ-ist-ic), it also takes the written affixes that account for the rest.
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

// hasMore reports whether a stem has more letters beyond its base than a change of stem or a linking element explains.
func hasMore(stem, base string) bool {
	const mostAdded = 3 // lumin-eux, Kind-es-, signat-ure
	return utf8.RuneCountInString(stem) > utf8.RuneCountInString(base)+mostAdded
}

// cutWritten takes off the written affix that brings a word nearest to its base, if it gains at least so much.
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

// asWord returns the entry that a link's one affix really is, or word.None. Dictionaries list the first part of
// Grundgesetz as a prefix, but no written rule does, and it is a noun.
func (s *Segmenter) asWord(link int32, cut []Structure) word.ID {
	if s.written == nil || len(cut) != 1 || s.graph.Rules[s.graph.Links[link].Rule].Meaning != "" {
		return word.None
	}
	if s.isAffix(cut[0].hyphenated(cut[0].Plain)) {
		return word.None
	}
	length := utf8.RuneCountInString(cut[0].Plain)
	if length < shortestKnown || length == shortestKnown && cut[0].Role == Suffix {
		return word.None
	}
	id := s.commonest(word.Fold(s.table.Key(cut[0].Plain, table.Lemma)))
	if id == word.None || s.words.Entry(id).POS == word.Untagged || s.table.IsName(s.words.Entry(id)) {
		return word.None
	}
	return id
}

// isAffix reports whether a written rule or the language's list has an affix, with its hyphen.
func (s *Segmenter) isAffix(affix string) bool {
	_, written := slices.BinarySearch(s.written, affix)
	return written || s.bound[affix]
}

// commonest returns the commonest entry that is spelled so, letter case aside, or word.None.
func (s *Segmenter) commonest(lemma string) word.ID {
	best := word.None
	for id, end := s.words.Spelled(lemma); id < end; id++ {
		if best == word.None || s.words.Frequency(id) > s.words.Frequency(best) {
			best = id
		}
	}
	return best
}

// Entry returns the structure of an entry.
func (s *Segmenter) Entry(id word.ID) Structure { return s.walk().entry(id) }

func (s *Segmenter) walk() *walk { return &walk{Segmenter: s, parsed: map[string]parse{}} }

// A walk is the work on one word.
type walk struct {
	*Segmenter
	// open are the entries that are being taken apart. Compounds may be parts of each other.
	open []word.ID
	// parsed has the divisions found so far of what is no entry.
	parsed map[string]parse
}

func (s *walk) entry(id word.ID) Structure {
	const sureName = 0.9 // a name often looks derived by chance: Victoria, Romero
	lemma, link := s.words.Lemma(id), s.Step(id)
	if slices.Contains(s.open, id) || (link < 0 || s.graph.Links[link].Probability < sureName) && s.table.IsName(s.words.Entry(id)) {
		return root(lemma)
	}
	s.open = append(s.open, id)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	var cut []Structure
	stem := lemma
	if link >= 0 {
		stem, cut = s.cutLink(link)
	}
	if parts := s.lexicon.PartsOf(id); parts != nil && cut == nil {
		structures := make([]Structure, len(parts))
		for i, part := range parts {
			structures[i] = s.entry(part)
		}
		return compound(lemma, structures...)
	}
	if link < 0 {
		return s.baseless(id)
	}
	l := s.graph.Links[link]
	if part := s.asWord(link, cut); part != word.None && cut[0].Role == Prefix {
		return compound(lemma, s.entry(part), s.entry(l.Base))
	} else if part != word.None {
		return compound(lemma, s.entry(l.Base), s.entry(part))
	}
	// A verb that no suffix makes has its infinitive's ending all the same: Keim, keimen.
	isVerb, isSuffix := s.words.Entry(id).POS == word.Verb, func(m Structure) bool { return m.Role == Suffix }
	if isVerb && s.words.Entry(l.Base).POS != word.Verb && !slices.ContainsFunc(cut, isSuffix) {
		if rest, m := cutAffix(stem, "-"+s.endings().infinitive, false); rest != "" && len(stem) > len(s.words.Lemma(l.Base)) {
			stem, cut = rest, append(cut, m)
		}
	}
	if l.Kind == graph.Inflection && cut != nil {
		cut[len(cut)-1].Role = Ending
	}
	base := s.entry(l.Base)
	if isVerb && base.Parts == nil && len(cut) == 1 && cut[0].Role == Suffix {
		cut[0].verb = lemma
	}
	return derived(base, lemma, stem, cut, s.graph.Rules[l.Rule].Sibling)
}

// derived returns the structure of a word that is made from a base, and has been cut into a stem and affixes.
func derived(base Structure, w, stem string, affixes []Structure, isSibling bool) Structure {
	inner, fits := base.spelledAs(stem)
	switch {
	case affixes == nil && (inner.Parts == nil || hasMore(stem, base.spelling())): // a conversion or a variant is its own root: Flug, from fliegen
		return root(w)
	case isSibling && len(inner.Morphemes()) == len(base.Morphemes()): // baptist has the stem of baptism, and not that word
		inner = root(stem)
	case !fits:
		if inner, fits = root(base.spelling()).spelledAs(stem); !fits {
			return root(w)
		}
	}
	return inner.with(affixes...)
}

// compound returns the structure of a word that is made of some others. A linking element goes with the part before it.
func compound(w string, parts ...Structure) Structure {
	whole, _ := joined(parts...).spelledAs(w)
	return whole
}
