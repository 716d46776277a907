package tree

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Segmenter cuts words into morphemes by a lexicon's trees and paradigms. Goroutines may share it.
//
// It works from the outside in. It takes the inflectional ending off a word, and then follows the word's bases to the
// root, taking off an affix at each link. Unfriendlinesses loses -es, then -ness, un- and -ly, which leaves friend.
// Each step shares out the letters that are left among the morphemes of the base, so -ly is spelled li here. The pieces
// therefore always spell the word.
type Segmenter struct {
	lexicon *lexicon.Lexicon
	words   *word.Vocabulary
	graph   *graph.Graph
	table   *table.Table
	follow  func(link int32) bool
	// found has each link's affixes, as Affixes finds them. It is nil if the lexicon has written rules.
	found []string
	// written has the spellings of the written rules' affixes, sorted. It is empty if the rules were discovered.
	written []string
	// bound maps the language's combining forms and rarer affixes, such as cardio- and -gram, to their plain spelling. A
	// long prefix is also listed without its last vowel: cardi- maps to cardio.
	bound map[string]string
	// corrected has the entries from which a correction has taken a base or parts. We must not guess new ones for them.
	corrected map[word.ID]bool
	endings   func() *endings
	rootEnds  func() map[string]float32
	// verbAffixes has the affixes that make verbs.
	verbAffixes func() map[string]bool
}

// NewSegmenter returns a segmenter that cuts only at the links that follow accepts. That lets the caller cut
// department, and leave corner whole. bound lists the language's bound morphemes that no rule has, such as cardio- and
// -gram.
func NewSegmenter(l *lexicon.Lexicon, t *table.Table, bound []string, follow func(link int32) bool) *Segmenter {
	s := &Segmenter{
		lexicon: l, words: l.Vocabulary, graph: l.Graph, table: t, follow: follow,
		bound: map[string]string{}, corrected: map[word.ID]bool{},
	}
	s.endings, s.rootEnds = sync.OnceValue(s.countEndings), sync.OnceValue(s.countRootEnds)
	s.verbAffixes = sync.OnceValue(s.findVerbAffixes)
	for _, r := range l.Graph.Rules {
		if r.Meaning != "" {
			s.written = append(s.written, slices.Concat(Spellings(AffixOf(r))...)...)
		}
	}
	s.written = slices.Compact(slices.Sorted(slices.Values(s.written)))
	// If the lexicon has written rules, they list its affixes. We then infer no others from the letters by which two words
	// happen to differ, as find and found do.
	if s.written == nil {
		s.found = Affixes(l.Vocabulary, l.Graph)
	}
	for _, link := range l.Manifest.Overruled.Links {
		s.corrected[link.Derived] = true
	}
	for _, c := range l.Manifest.Overruled.Compounds {
		s.corrected[c.Word] = true
	}
	for _, morpheme := range bound {
		plain := strings.Trim(morpheme, "-")
		s.bound[morpheme] = plain
		if letters := []rune(plain); isPrefix(morpheme) && len(letters) > shortestNew && word.IsVowel(letters[len(letters)-1]) {
			elided := string(letters[:len(letters)-1]) + "-"
			s.bound[elided] = cmp.Or(s.bound[elided], plain)
		}
	}
	return s
}

// Step returns the index of the link at which an entry is cut, or -1. That is the link to its best-ranked base among
// those that the segmenter follows.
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

// A walk holds the state of segmenting one word, so that the Segmenter itself can be shared.
type walk struct {
	*Segmenter
	// open are the entries that are being taken apart. They guard against endless recursion, since two compounds may be
	// listed as parts of each other.
	open []word.ID
	// parsed remembers the cheapest division of each string that parse has met.
	parsed map[string]parse
}

// entry returns the structure of an entry. It cuts off the affixes of the link to the entry's base, and then finds the
// structure of that base in the same way. An entry without such affixes may be a compound, and is then cut into its
// parts.
func (s *walk) entry(id word.ID) Structure {
	const sureName = 0.9 // the probability that a name's link needs, since names often look derived by chance: Victoria, Romero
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
		return s.cased(compound(lemma, structures...))
	}
	if link < 0 || cut == nil && hasMore(lemma, s.words.Lemma(s.graph.Links[link].Base)) {
		return s.baseless(id)
	}
	l := s.graph.Links[link]
	if part := s.asWord(cut); part != word.None && cut[0].Role == Prefix {
		return compound(lemma, s.entry(part), s.entry(l.Base))
	} else if part != word.None {
		return compound(lemma, s.entry(l.Base), s.entry(part))
	}
	// A verb that is made without a suffix still gains the infinitive's ending, so we cut that off: German keimen is Keim
	// + -en.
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
	// A word that is made from its sibling swaps the sibling's suffix for its own. Explosive is linked to explosion, but
	// its morphemes are explode and -ive.
	if isSibling && len(base.Parts) == 2 && base.Parts[1].Role == Suffix && len(affixes) > 0 && affixes[0].Role == Suffix {
		base = base.Parts[0]
	}
	inner, fits := base.spelledAs(stem)
	switch {
	case affixes == nil && (inner.Parts == nil || hasMore(stem, base.spelling())):
		return root(w) // a conversion or a variant is its own root: Flug, from fliegen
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
