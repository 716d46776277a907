package validate

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

const (
	// indexedLinks is the most links that a changeIndex is made from.
	indexedLinks = 25_000
	// guessedConfidence is the confidence of a link that the graph does not have.
	guessedConfidence = 0.7
)

// A changeIndex counts the changes of spelling that the graph's links make.
type changeIndex map[change]changeUse

type changeUse struct {
	links int
	// rule is the rule that makes this change in over half of its links, if any does. We find it in one pass by Boyer and
	// Moore's majority vote, whose counter is margin.
	rule   int32
	margin int
}

func (e *Evidence) indexChanges() changeIndex {
	index := changeIndex{}
	for _, link := range spread(e.Graph.Links, indexedLinks) {
		derived := bareLetters(e.Vocabulary.Lemma(link.Derived))
		base := bareLetters(e.Vocabulary.Lemma(link.Base))
		index.add(changeBetween(base, derived), link.Rule)
		// The change over two links counts too, since a lexicon may have kind and unkindness but lack unkind.
		for _, i := range e.Graph.LinksOf(link.Base) {
			if above := e.Graph.Links[i]; above.Derived == link.Base {
				if root := bareLetters(e.Vocabulary.Lemma(above.Base)); !slices.Equal(root, base) {
					index.add(changeBetween(root, derived), link.Rule)
				}
				break
			}
		}
	}
	return index
}

func (index changeIndex) add(c change, rule int32) {
	use := index[c]
	if use.margin == 0 || use.rule == rule {
		use.rule, use.margin = rule, use.margin+1
	} else {
		use.margin--
	}
	use.links++
	index[c] = use
}

// halves counts the evidence for a change at both ends of a word, such as un-…-ness. It looks up how many links add
// just un-, and how many add just -ness, and returns the smaller number. For a change at one end, it returns the count
// of that change.
func (index changeIndex) halves(c change) int {
	if c.prefix == unchanged || c.suffix == unchanged {
		return index[c].links
	}
	return min(index[change{c.prefix, unchanged}].links, index[change{unchanged, c.suffix}].links)
}

// A guess is the link that we suppose between two words that no path joins, such as google and googler.
type guess struct {
	instance
	// sameChange counts the links that change a spelling in the same way. sameParts is the count that halves gives.
	sameChange, sameParts int
	rule                  int32
	base, derived         *profile
	unknown               bool
}

// guess makes up a link between two words that no path joins, so that the model can judge it like any other. It takes
// the direction in which the lexicon's links more often make that change of spelling, or else goes from the shorter
// word to the longer. The link gets the rule that usually makes the change, or failing that, the rule for its suffix.
func (e *Evidence) guess(p Pair) guess {
	index := e.changes()
	base, derived := e.profileOf(p.A), e.profileOf(p.B)
	c, opposite := changeBetween(base.letters, derived.letters), changeBetween(derived.letters, base.letters)
	if cmp.Or(index[c].links-index[opposite].links, len(derived.letters)-len(base.letters),
		cmp.Compare(derived.String(), base.String()), cmp.Compare(derived.ID, base.ID)) < 0 {
		base, derived, c = derived, base, opposite
	}
	g := guess{sameChange: index[c].links, sameParts: index.halves(c), rule: noRule, base: base, derived: derived, unknown: !p.Known()}
	if g.sameChange > 0 {
		g.rule = index[c].rule
	} else if g.sameParts > 0 {
		g.rule = index[change{unchanged, c.suffix}].rule
	}
	g.instance = instance{links: []linkEvidence{e.link(base, derived, graph.Link{Rule: g.rule, Confidence: guessedConfidence}, 0)},
		pair: e.pairRow(new(pairFacts), base, derived, nil)}
	return g
}

// unlinkedFeatures are the features of a pair without a path. The first is the log odds that the chain gives the pair
// if the guessed link is taken as its path.
var unlinkedFeatures = slices.Concat([]Feature{
	{"odds of the guessed link", topicRule, needsWords},
	{"links with the same change", topicRule, needsWords},
	{"links with the same affixes", topicRule, needsWords},
	{"unknown word", topicPath, needsWords},
}, pairFeatures, linkFeatures)

func (g guess) row(c *chain, w weights) []float32 {
	return slices.Concat([]float32{float32(c.odds(w, g.instance)), log1p(g.sameChange), log1p(g.sameParts), learn.Indicator(g.unknown)},
		g.pair, g.links[0].row)
}

// unlinkedTrends names the features that judge a pair without a path. Each has 1 if it may only raise the probability, -1
// if it may only lower it, and 0 if it is free. The other features describe the graph, and mean nothing for such a pair.
var unlinkedTrends = map[string]int8{
	"odds of the guessed link": 1, "links with the same change": 1, "links with the same affixes": 1, "unknown word": 0,
	"pair likeness": 1, "pair plain likeness": 1, "likeness with relatives": 1, "pair trust": 0, "lower frequency": -1,
	"shared letters": 1, "share of the shorter word": 1, "share of the longer word": 1, "shared start": 1,
	"letters added": -1, "letters cut": -1, "capitals differ": 0, "both have capitals": 0, "form of the base": 1,
}

// withUnknownWord returns the pair as it would be if the lexicon lacked its rarer word.
func (e *Evidence) withUnknownWord(p Pair) Pair {
	if e.frequency(p.A.ID) < e.frequency(p.B.ID) {
		p.A.ID = word.None
	} else {
		p.B.ID = word.None
	}
	p.Path = nil
	return p
}
