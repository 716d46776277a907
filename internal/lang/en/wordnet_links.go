package en

import (
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// AddLinks uses WordNet to correct and complete the links that the rules have proposed.
//
//  1. A rule's link that one of WordNet's pointers confirms gets a high confidence. So leader gets the verb lead as its
//     base.
//  2. A rule's link that WordNet speaks against is removed, such as that from the verb lead to leaded.
//  3. A word is linked to a base that a rule allows and its definition names (addDefinedBases).
//  4. Conversions, spelling variants and irregular derivations (deep, depth) are linked, unless a short path already
//     connects them.
//  5. An entry that is spelled as another's form, such as teeth, is linked to that other, with the same exception.
func (d *WordNet) AddLinks(b *graph.Builder) error {
	const borneOut = 0.95
	pointers, pointed := d.pointers(), map[[2]word.ID]bool{}
	for _, pair := range pointers {
		pointed[[2]word.ID{b.Words.ID(pair[0]), b.Words.ID(pair[1])}] = true
	}
	for i, l := range b.Links {
		if pointed[[2]word.ID{l.Base, l.Derived}] && l.Source == graph.FromRules {
			b.Links[i].Confidence, b.Links[i].Proposers = max(l.Confidence, borneOut), l.Proposers.With(graph.FromDictionary)
		}
	}
	var tokens float64
	all := make([]word.ID, b.Words.Len())
	for id, e := range b.Words.Entries() {
		tokens, all[id] = tokens+e.Frequency, word.ID(id)
	}
	b.Links = slices.DeleteFunc(b.Links, func(l graph.Link) bool {
		return l.Source == graph.FromRules &&
			(d.isFalseParticiple(b.Words.Entry(l.Base), b.Words.Lemma(l.Derived)) || d.isNoCoinage(b.Words, l, tokens))
	})
	analyser, err := rule.AnalyserOf(b.Rules)
	if err != nil {
		return err
	}
	d.addDefinedBases(b, analyser, all, nil)
	addFarPairs(b, graph.Rule{Name: "conversion"}, graph.Conversion, 1, d.conversions())
	variants := withoutParallels(b.Likely(), b.Words, d.variants())
	addFarPairs(b, graph.Rule{Name: "variant"}, graph.Variant, 2, variants)
	// Variants with a hyphen need a direct link. Micro-organism is only two links from microorganism, but those links do
	// not put words in one family.
	addFarPairs(b, graph.Rule{Name: "variant"}, graph.Variant, 1, slices.DeleteFunc(variants, func(pair [2]word.Entry) bool {
		return !strings.Contains(pair[0].Lemma+pair[1].Lemma, "-")
	}))
	first := len(b.Links)
	addFarPairs(b, graph.Rule{Name: tree.Irregular, Learned: true}, graph.Derivation, 2, pointers)
	nameByRules(b, analyser, b.Links[first:])
	// A word that is linked to a sibling may have that sibling's base: active is linked to action, and so gets the base
	// act.
	siblingOf := map[word.ID]word.ID{}
	for _, l := range b.Likely().Links {
		if b.Rules[l.Rule].Sibling {
			siblingOf[l.Derived] = l.Base
		}
	}
	d.addDefinedBases(b, analyser, slices.Sorted(maps.Keys(siblingOf)), siblingOf)
	addFarPairs(b, graph.Rule{Name: "form"}, graph.Derivation, 2, d.formsListedApart())
	return nil
}

// isFalseParticiple reports whether derived looks like the verb's participle in -ed, with or without un-, although the
// verb has no such form. The participle of lead is led, so leaded does not come from that verb.
func (d *WordNet) isFalseParticiple(verb word.Entry, derived string) bool {
	regular := beforeVowel(verb.Lemma, "ed")
	return verb.POS == word.Verb && (derived == regular || derived == "un"+regular) && !slices.Contains(d.db.Forms(verb), regular)
}

// isNoCoinage reports whether a link's derivative, which WordNet lacks, is a function word (because) or a name
// (Newsome), and not a newly coined word. WordNet lacks all three kinds. But a new word is rare, and has a capital only
// if its base has one.
func (d *WordNet) isNoCoinage(words *word.Vocabulary, l graph.Link, tokens float64) bool {
	const functionShare = 1e-4
	derived := words.Entry(l.Derived)
	return derived.POS == word.Untagged && l.Kind == graph.Derivation &&
		(words.Frequency(l.Derived) > max(functionShare*tokens, words.Frequency(l.Base)) ||
			word.Capitalised(derived.Lemma) && !word.HasCapital(words.Lemma(l.Base)))
}

// addDefinedBases looks at each base from which a rule could make one of the words ids, and asks whether the word's
// senses point to that base or name it in their definitions. If so, an existing link to it gets a high confidence. A
// word with no such link gets a new one to the best of these bases. That finds links for which the rule alone was too
// little evidence, as it often is with a short base (poet, poetess).
//
// If siblingOf gives the word a sibling, a base of that sibling counts as if the definition named it.
func (d *WordNet) addDefinedBases(b *graph.Builder, analyser *rule.Analyser, ids []word.ID, siblingOf map[word.ID]word.ID) {
	const defined = 0.85
	links := map[[2]word.ID]int{}
	for i, l := range b.Links {
		links[[2]word.ID{l.Base, l.Derived}] = i
	}
	for _, id := range ids {
		e := b.Words.Entries()[id]
		if d.senses(e.Entry) == nil {
			continue
		}
		best, most, hasOne := graph.Link{}, float32(0), false
		for _, c := range analyser.Analyse(e.Lemma, func(base string) bool { return len(base) < len(e.Lemma) && d.rarity[base] > 0 }) {
			for base, end := b.Words.Spelled(c.Base); base < end; base++ {
				r, from := b.Rules[c.Rule], b.Words.Entry(base)
				if r.Inflection || r.Sibling || r.Variant || r.Compound || !c.Fits(from, e.Entry) || d.isFalseParticiple(from, e.Lemma) {
					continue
				}
				t := d.ties(e.Entry, from)
				i, linked := links[[2]word.ID{base, id}]
				if sibling, has := siblingOf[id]; has {
					_, shared := links[[2]word.ID{base, sibling}]
					t.mentioned += learn.Indicator(shared)
				}
				switch tie := 2*t.pointed + t.mentioned; {
				case tie == 0:
				case linked:
					b.Links[i].Confidence, hasOne = max(b.Links[i].Confidence, defined), true
					b.Links[i].Proposers = b.Links[i].Proposers.With(graph.FromDictionary)
				case tie > most:
					best, most = graph.Link{Base: base, Derived: id, Rule: int32(c.Rule), Source: graph.FromDictionary, Confidence: defined}, tie
				}
			}
		}
		if most > 0 && !hasOne {
			links[[2]word.ID{best.Base, id}], b.Links = len(b.Links), append(b.Links, best)
		}
	}
}

// nameByRules gives each link the rule that makes it, if one does.
func nameByRules(b *graph.Builder, analyser *rule.Analyser, links []graph.Link) {
	for i, l := range links {
		base, derived := b.Words.Entry(l.Base), b.Words.Entry(l.Derived)
		found := analyser.Analyse(derived.Lemma, func(spelling string) bool { return spelling == word.Fold(base.Lemma) })
		if at := slices.IndexFunc(found, func(c rule.Candidate) bool { return c.Fits(base, derived) && !b.Rules[c.Rule].Inflection }); at >= 0 {
			links[i].Rule = int32(found[at].Rule)
		}
	}
}

// addFarPairs adds a link for each pair, base first, unless a path of at most near likely links already connects the
// two.
func addFarPairs(b *graph.Builder, by graph.Rule, kind graph.Kind, near int, pairs [][2]word.Entry) {
	g := b.Likely()
	isNear := func(from, to word.ID) bool {
		// A derivative that has no base yet needs this link, even if a short path through its kin connects the two.
		if kind == graph.Derivation && len(g.Path(from, to)) > 1 &&
			!slices.ContainsFunc(g.LinksOf(to), func(i int32) bool { return g.Links[i].Derived == to }) {
			return false
		}
		for id, path := range g.Paths(from) {
			if id == to || len(path) > near {
				return len(path) <= near
			}
		}
		return false
	}
	added := map[[2]word.ID]bool{}
	for _, pair := range pairs {
		base, derived := b.Words.ID(pair[0]), b.Words.ID(pair[1])
		if base != word.None && derived != word.None && !added[[2]word.ID{derived, base}] && !isNear(base, derived) {
			added[[2]word.ID{base, derived}] = true
			b.Links = append(b.Links,
				graph.Link{Base: base, Derived: derived, Rule: b.Rule(by), Kind: kind, Source: graph.FromDictionary, Confidence: 1})
		}
	}
}

// derivational reports whether p ties two lemmas by derivation. WordNet has three symbols for that: + for a
// derivationally related form, \ for a pertainym, and < for a participle.
func derivational(p pointer) bool {
	return p.To != "" && (p.Symbol == "+" || p.Symbol == `\` || p.Symbol == "<")
}

// variants returns the synonyms that differ by a letter or so (wisteria, wistaria), the usual one first.
// Short words are often that alike by chance, so they must also have just the same senses (gray, grey).
func (d *WordNet) variants() [][2]word.Entry {
	const shortLength, maxDistance = 4, 2
	var pairs [][2]word.Entry
	for _, s := range d.db.Synsets {
		for i, a := range s.Lemmas {
			for _, b := range s.Lemmas[i+1:] {
				x, y, pair := word.Fold(a), word.Fold(b), [2]word.Entry{{Lemma: a, POS: s.POS}, {Lemma: b, POS: s.POS}}
				length, isAlike := min(len(x), len(y)), x[0] == y[0] && x != y && word.Distance(x, y) <= maxDistance
				if isAlike && (length > shortLength || length == shortLength && d.synonymous(pair[0], pair[1])) {
					pairs = append(pairs, pair)
				}
			}
		}
	}
	return pairs
}

// withoutParallels drops the supposed variants that are really two different words with the same affix. Gaming and
// gambling are synonyms and look alike, but game and gamble are not spellings of one word.
func withoutParallels(g *graph.Graph, words *word.Vocabulary, pairs [][2]word.Entry) [][2]word.Entry {
	spelled := map[[2]string]bool{}
	for _, l := range g.Links {
		if l.Kind == graph.Variant {
			spelled[[2]string{words.Lemma(l.Base), words.Lemma(l.Derived)}] = true
		}
	}
	for _, pair := range pairs {
		// Two bases count as spellings of one word only if they have equally many consonants. Clean and cleanse do not.
		if a, b := pair[0].Lemma, pair[1].Lemma; len(withoutVowels.Replace(a)) == len(withoutVowels.Replace(b)) {
			spelled[[2]string{a, b}] = true
		}
	}
	bases := func(e word.Entry) map[int32]string {
		byRule := map[int32]string{}
		for i, id := 0, words.ID(e); id != word.None && i < len(g.LinksOf(id)); i++ {
			if l := g.Links[g.LinksOf(id)[i]]; l.Derived == id && l.Kind == graph.Derivation {
				byRule[l.Rule] = words.Lemma(l.Base)
			}
		}
		return byRule
	}
	return slices.DeleteFunc(pairs, func(pair [2]word.Entry) bool {
		others, parallel := bases(pair[1]), false
		for rule, a := range bases(pair[0]) {
			b, shared := others[rule]
			if shared && (strings.EqualFold(a, b) || spelled[[2]string{a, b}] || spelled[[2]string{b, a}]) {
				return false
			}
			parallel = parallel || shared
		}
		return parallel
	})
}

// conversions returns the homographs that a pointer or a definition ties together, the commoner first.
func (d *WordNet) conversions() [][2]word.Entry {
	var pairs [][2]word.Entry
	for _, a := range d.Entries {
		for pos := a.POS + 1; pos < word.Other; pos++ {
			if b := (word.Entry{Lemma: a.Lemma, POS: pos}); d.senses(b) != nil && d.ties(a, b).any+d.ties(b, a).any > 0 {
				if pairs = append(pairs, [2]word.Entry{a, b}); d.Uses[b] > d.Uses[a] {
					slices.Reverse(pairs[len(pairs)-1][:])
				}
			}
		}
	}
	return pairs
}

// formsListedApart finds the entries that are spelled like a form of another entry, such as teeth, greater and wound.
// Each pair has the other entry first: tooth, teeth.
func (d *WordNet) formsListedApart() [][2]word.Entry {
	var pairs [][2]word.Entry
	for _, f := range d.Forms {
		for pos := word.Noun; pos < word.Other; pos++ {
			if listed := (word.Entry{Lemma: f.Form, POS: pos}); f.Form != f.Entry.Lemma && d.db.Senses[listed] != nil {
				pairs = append(pairs, [2]word.Entry{f.Entry, listed})
			}
		}
	}
	return pairs
}

// pointers returns the pairs of words that a pointer of derivation or of attribute (deep, depth) ties together, the
// shorter word first. The two must start alike, so it has destroy and destruction, but not sun and solar.
func (d *WordNet) pointers() (pairs [][2]word.Entry) {
	add := func(a, b word.Entry) {
		if len(b.Lemma) < len(a.Lemma) || len(b.Lemma) == len(a.Lemma) && b.POS < a.POS {
			a, b = b, a
		}
		if startAlike(word.Fold(a.Lemma), word.Fold(b.Lemma)) {
			pairs = append(pairs, [2]word.Entry{a, b})
		}
	}
	for _, s := range d.db.Synsets {
		for _, p := range s.Pointers {
			if derivational(p) {
				add(word.Entry{Lemma: p.From, POS: s.POS}, word.Entry{Lemma: p.To, POS: p.Target.POS})
			}
			for i := 0; p.Symbol == "=" && i < len(s.Lemmas); i++ {
				for _, other := range p.Target.Lemmas {
					add(word.Entry{Lemma: s.Lemmas[i], POS: s.POS}, word.Entry{Lemma: other, POS: p.Target.POS})
				}
			}
		}
	}
	return pairs
}

var withoutVowels = strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "", "y", "")

// startAlike reports whether the longer word starts with half of the shorter, or with all its consonants (die, death; France, French).
func startAlike(shorter, longer string) bool {
	return strings.HasPrefix(longer, shorter[:min(len(shorter), max(3, (len(shorter)+1)/2))]) ||
		shorter[0] == longer[0] && strings.HasPrefix(withoutVowels.Replace(longer), withoutVowels.Replace(shorter))
}

// EachPointer visits the pointers between lemmas that are of derivation, or to an antonym.
func (d *WordNet) EachPointer(visit func(from, to string, antonym bool)) {
	for _, s := range d.db.Synsets {
		for _, p := range s.Pointers {
			if antonym := p.Symbol == "!"; antonym || derivational(p) {
				visit(p.From, p.To, antonym)
			}
		}
	}
}
