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
	bound    map[string]bool
	elided   map[string]string
	endings  func() *endings
	rootEnds func() map[string]float32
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

// cut takes a rule's affixes off a word. If the word lacks them, or has whole syllables besides them and its base
// (relativ-ist-ic), it also takes the written affix that best accounts for the rest.
func (s *Segmenter) cut(base, w, affixes string) (stem string, cut []Structure) {
	stem, cut, least := cutAffixes(base, w, Spellings(affixes), false)
	if cut == nil {
		stem = w
		_, least = align(base, w)
	} else if least -= vowelCost + consonantCost; least < 0 || len(stem) <= len(base) {
		return stem, cut
	}
	whole, folded, outer := stem, word.Fold(stem), cut
	for _, affix := range s.written {
		if !strings.Contains(folded, strings.Trim(affix, "-")) {
			continue
		}
		rest, found, cost := cutAffixes(base, whole, [][]string{{affix}}, false)
		if cost < least || cost == least && (stem != whole || outer != nil) && len(rest) < len(stem) {
			if had, _ := cutAffix(base, affix, false); had == "" {
				stem, cut, least = rest, slices.Concat(found, outer), cost
			}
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
	if _, written := slices.BinarySearch(s.written, cut[0].hyphenated(cut[0].Plain)); written {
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
func (s *Segmenter) Entry(id word.ID) Structure { return s.entry(id, 0) }

func (s *Segmenter) entry(id word.ID, depth int) Structure {
	const deepest = 16 // compounds may be parts of each other
	lemma, link := s.words.Lemma(id), s.Step(id)
	if depth == deepest || s.table.IsName(s.words.Entry(id)) {
		return root(lemma)
	}
	var cut []Structure
	stem := lemma
	if link >= 0 {
		stem, cut = s.cutLink(link)
	}
	if parts := s.lexicon.PartsOf(id); parts != nil && cut == nil {
		structures := make([]Structure, len(parts))
		for i, part := range parts {
			structures[i] = s.entry(part, depth+1)
		}
		return compound(lemma, structures...)
	}
	if link < 0 {
		return s.combined(id)
	}
	l := s.graph.Links[link]
	if part := s.asWord(link, cut); part != word.None && cut[0].Role == Prefix {
		return compound(lemma, s.entry(part, depth+1), s.entry(l.Base, depth+1))
	} else if part != word.None {
		return compound(lemma, s.entry(l.Base, depth+1), s.entry(part, depth+1))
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
	base := s.entry(l.Base, depth+1)
	if isVerb && base.Parts == nil && len(cut) == 1 && cut[0].Role == Suffix {
		cut[0].verb = lemma
	}
	return derived(base, lemma, stem, cut, s.graph.Rules[l.Rule].Sibling)
}

// derived returns the structure of a word that is made from a base, and has been cut into a stem and affixes.
func derived(base Structure, w, stem string, affixes []Structure, isSibling bool) Structure {
	inner, fits := base.spelledAs(stem)
	switch {
	case affixes == nil && inner.Parts == nil: // a conversion or a variant is its own root: Flug, from fliegen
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
