package family

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// This file makes the search level of keys. It joins two words only if they name the same thing or idea, so that a
// search for one should find the other. Delivery gets the key of deliver, but driver does not get that of drive.

// DefaultSearchThreshold is the probability that a link needs at the search level.
const DefaultSearchThreshold = 0.7

// A searchRule says which links the search level follows: those between two words for the same thing or idea.
type searchRule struct {
	words     *word.Vocabulary
	rules     []graph.Rule
	affixes   [][][]string // by rule: the spellings of each affix that it adds
	threshold float32
	// hasMeanings is false for a lexicon whose rules were all discovered, and so have no meanings. Its links can then be
	// judged only by the two spellings, with the help of the language's negating suffixes.
	hasMeanings bool
	negating    []string
}

func newSearchRule(l *lexicon.Lexicon, negating []string) searchRule {
	affixes := make([][][]string, len(l.Graph.Rules))
	for i, r := range l.Graph.Rules {
		affixes[i] = tree.Spellings(tree.AffixOf(r))
	}
	return searchRule{
		words: l.Vocabulary, rules: l.Graph.Rules, affixes: affixes, negating: negating,
		threshold:   float32(cmp.Or(l.Manifest.SearchThreshold, DefaultSearchThreshold)),
		hasMeanings: slices.ContainsFunc(l.Graph.Rules, func(r graph.Rule) bool { return r.Meaning != "" }),
	}
}

// keepsIdea reports whether a link's derived word names the same thing or idea as its base, going by its rule's
// meaning. It is true of deliver and delivery, and false of drive and driver.
func (s searchRule) keepsIdea(l graph.Link) bool {
	meaning, derived := s.rules[l.Rule].Meaning, s.words.Entry(l.Derived).POS
	// If only a list of pairs proposed a noun, and no written rule gives it a meaning, it mostly names a new thing. French
	// jouet is a toy, and not the act of jouer.
	if meaning == "" && l.Source.Listed() && derived == word.Noun {
		return false
	}
	return meaning.KeepsIdea(s.words.Entry(l.Base).POS, derived)
}

// admits reports whether a link is sure enough, and neither negates its base nor adds a prefix to it. Even a prefix
// that mostly marks aspect often makes another verb: Polish pisać is to write, and zapisać to enrol.
func (s searchRule) admits(l graph.Link) bool {
	rule := s.rules[l.Rule]
	switch {
	case l.Probability < s.threshold:
		return false
	case l.Kind == graph.Variant:
		return true
	case rule.Opposite:
		return false
	case rule.Meaning != "" && s.affixes[l.Rule] != nil:
		return !slices.ContainsFunc(s.affixes[l.Rule], func(spellings []string) bool { return strings.HasSuffix(spellings[0], "-") })
	}
	// The rule does not say what it adds, so the spellings must show it.
	base, derived := s.words.Lemma(l.Base), s.words.Lemma(l.Derived)
	letters := func(lemma string) string { return strings.ReplaceAll(word.Loose(lemma), "-", "") }
	return !negates(s.negating, word.Fold(base), word.Fold(derived)) && startAlike(letters(base), letters(derived)) && !s.addsWord(l)
}

// addsWord reports whether a link's "suffix" is really a word, so that the derivative is a compound. Discovery takes a
// common head for a suffix, but a German Paketdatei is a Datei and no Paket. The added letters must end in a word that
// is commoner than the derivative.
func (s searchRule) addsWord(l graph.Link) bool {
	derived := word.Fold(s.words.Lemma(l.Derived))
	added := derived[len(word.CommonPrefix(derived, word.Fold(s.words.Lemma(l.Base)))):]
	for at := range added {
		for id, end := s.words.Spelled(added[at:]); id < end; id++ {
			if word.MayBeHead(s.words.Lemma(id)) && s.words.Frequency(id) > s.words.Frequency(l.Derived) {
				return true
			}
		}
	}
	return false
}

// joinSearchable makes the search level. Within a coherent family it always joins homographs. Any other link must first
// pass s.admits. A variant, a form or a change of aspect is then followed at once, and so is every link in a lexicon
// without meanings. The rest must keep the idea, and each word may follow them to only one base. Last come function
// words that differ only in accents, and the pairs of the user's join lines.
func (b *builder) joinSearchable(s searchRule, joins [][2]word.ID, links []graph.Link) {
	// A dictionary may list a form as a word of its own, as it may larger. Where such a word is used simply as a form of
	// its base, it is surely related to it. So we raise the link's probability by the share of those uses.
	formShare := map[[2]word.ID]float32{}
	for _, o := range b.overlaps {
		if !o.Inflects && b.closeness(o.Lemma, o.Other) >= DefaultSearchThreshold {
			o.Share = 1
		}
		formShare[[2]word.ID{o.Other, o.Lemma}] = o.Share
	}
	var transpositions []graph.Link
	for _, l := range links {
		if l.Joined() || !b.related(l.Base, l.Derived) {
			continue
		}
		lead := b.lead[l.Derived]
		share := formShare[[2]word.ID{b.lead[l.Base], lead}]
		l.Probability += share * (1 - l.Probability)
		switch {
		case b.lead[l.Base] == lead, !s.hasMeanings && word.Loose(b.words.Lemma(l.Base)) == word.Loose(b.words.Lemma(lead)):
			b.merge(l.Base, l.Derived)
		case !s.admits(l):
		case !s.hasMeanings, l.Kind == graph.Variant, l.Kind == graph.Inflection, share > 0.5, s.rules[l.Rule].Meaning == "aspect":
			b.merge(l.Base, l.Derived)
		case s.keepsIdea(l) && !b.alsoNamesParticipant(l):
			transpositions = append(transpositions, l)
		}
	}
	b.joinOneBaseEach(transpositions)
	b.joinFunctionWords()
	for _, pair := range joins {
		if b.groups.Find(pair[0]) != b.groups.Find(pair[1]) {
			b.join(pair[0], pair[1])
		}
	}
}

// joinOneBaseEach lets each spelling in a family follow its links to only one base, and to that base's homographs.
// Regulatory is made from regulate and from regulator. Following both would give those two one key, though an agent
// should keep its own.
func (b *builder) joinOneBaseEach(links []graph.Link) {
	type member struct {
		lead word.ID
		tree int32
	}
	memberOf := func(l graph.Link) member { return member{b.lead[l.Derived], b.forest.TreeOf[l.Derived]} }
	best := map[member]graph.Link{}
	for _, l := range links {
		if rival, found := best[memberOf(l)]; !found || b.compareBases(l, rival) < 0 {
			best[memberOf(l)] = l
		}
	}
	b.joinLinks(links, func(l graph.Link) bool { return b.lead[l.Base] == b.lead[best[memberOf(l)].Base] })
}

// compareBases orders the links to one word by how well each keeps the idea, the best first. There are three tests:
//
//  1. A base that is usually read as another part of speech than the word's comes first. So the noun residence prefers
//     reside to resident, which is mostly a noun too.
//  2. Next comes a base that is no agent, patient or person. So historic prefers history to historian.
//  3. Then the commonest base wins, since it is the one that people will search for.
func (b *builder) compareBases(x, y graph.Link) int {
	keepsClass := func(l graph.Link) float32 {
		return learn.Indicator(b.words.Entry(b.lead[l.Base]).POS == b.words.Entry(l.Derived).POS)
	}
	fromParticipant := func(l graph.Link) float32 { return learn.Indicator(b.isParticipant(b.lead[l.Base])) }
	return cmp.Or(cmp.Compare(keepsClass(x), keepsClass(y)), cmp.Compare(fromParticipant(x), fromParticipant(y)),
		cmp.Compare(b.weight(y.Base), b.weight(x.Base)))
}

// alsoNamesParticipant reports whether the spelling of a link's derived word is also commonly an agent, patient or
// person. Such a link is not followed. The adjective assistant keeps the idea of assist, but it shares its key with the
// noun, and would take the noun along. Usually we look only at the word's homographs. If the link's rule has no
// meaning, we also look at the word's own other links.
func (b *builder) alsoNamesParticipant(l graph.Link) bool {
	const commonShare = 0.25
	for id, end := b.words.Spelled(word.Fold(b.words.Lemma(l.Derived))); id < end; id++ {
		isOtherReading := id != l.Derived || b.graph.Rules[l.Rule].Meaning == ""
		if isOtherReading && b.weight(id) >= commonShare*b.weight(b.lead[id]) && b.isParticipant(id) {
			return true
		}
	}
	return false
}

// isParticipant reports whether a rule makes an entry as the agent, patient or person of one of its kin.
func (b *builder) isParticipant(id word.ID) bool {
	return slices.ContainsFunc(b.graph.LinksOf(id), func(i int32) bool {
		l := b.graph.Links[i]
		return l.Derived == id && l.Kind == graph.Derivation && b.graph.Rules[l.Rule].Meaning.IsParticipant() && b.related(l.Base, id)
	})
}

// negates reports whether one of two words has a negating suffix that the other lacks, after the beginning that they
// share. It is true of hope and hopeless, and false of hopeless and hopelessness.
func negates(suffixes []string, a, b string) bool {
	shared := word.SharedLength([]byte(a), []byte(b))
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		return strings.Count(a, suffix) != strings.Count(b, suffix) &&
			(strings.Contains(a[shared:], suffix) || strings.Contains(b[shared:], suffix))
	})
}

// startAlike reports whether the stem that two words share stands at the start
// of both: sing and song, but not read and reread, nor inflate and deflate.
func startAlike(a, b string) bool {
	atStart := word.SharedLength([]byte(a), []byte(b))
	if atStart == 0 {
		return false
	}
	if atStart == min(len(a), len(b)) {
		return true
	}
	for i := range len(a) {
		for j := range len(b) {
			// A match at the same offset in both words only shows a change inside the stem, as in sing and song.
			if i != j && word.SharedLength([]byte(a[i:]), []byte(b[j:])) > max(atStart, 2) {
				return false
			}
		}
	}
	return true
}

// joinFunctionWords joins function words that differ only in their accents. Spanish qué is in every question and in few
// documents. With a key apart from que, a search engine would take it for a rare and important word.
func (b *builder) joinFunctionWords() {
	first := map[string]word.ID{}
	for id, e := range b.words.Entries() {
		if e.POS != word.Other || b.lead[id] != word.ID(id) || word.HasCapital(e.Lemma) {
			continue
		}
		if other, found := first[word.Loose(e.Lemma)]; found {
			b.merge(other, word.ID(id))
		} else {
			first[word.Loose(e.Lemma)] = word.ID(id)
		}
	}
}
