package graph

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Builder gathers the rules and links that several sources propose, and gives the rules one numbering. To make one,
// set Words and leave the rest empty.
type Builder struct {
	Words *word.Vocabulary
	Rules []Rule
	Links []Link

	ruleNumbers map[string]int32
}

// Rule returns the number of the rule with r's name, and adds the rule if it is new. If r has a definition, it replaces
// the earlier rule of that name.
func (b *Builder) Rule(r Rule) int32 {
	number, known := b.ruleNumbers[r.Name]
	if !known {
		if b.ruleNumbers == nil {
			b.ruleNumbers = map[string]int32{}
		}
		number = int32(len(b.Rules))
		b.ruleNumbers[r.Name], b.Rules = number, append(b.Rules, r)
	} else if r.Definition != "" {
		b.Rules[number] = r
	}
	return number
}

// Add proposes the links of a source that has its own list of rules. It adds those rules, renumbers the links to match,
// and passes them to Propose.
func (b *Builder) Add(rules []Rule, links []Link) {
	numbers := make([]int32, len(rules))
	for i, r := range rules {
		numbers[i] = b.Rule(r)
	}
	links = slices.Clone(links)
	for i, l := range links {
		links[i].Rule = numbers[l.Rule]
	}
	b.Propose(links)
}

// Propose adds the links that are new. Their rules must be numbered as in b.Rules. If the same base was proposed for
// the same word before, the earlier link stays, and only gains the new source among its Proposers.
//
// Two words may each be proposed as the other's base, as German Bau and bauen are, and both links are kept for the
// choice of bases. But if the user's file has given their link, a proposal in either direction counts as a repeat.
func (b *Builder) Propose(links []Link) {
	earlier := make(map[[2]word.ID]int, len(b.Links))
	for i, l := range b.Links {
		if earlier[[2]word.ID{l.Base, l.Derived}] = i; l.Source.Given() {
			earlier[[2]word.ID{l.Derived, l.Base}] = i
		}
	}
	for _, l := range links {
		if i, repeated := earlier[[2]word.ID{l.Base, l.Derived}]; repeated {
			b.Links[i].Proposers = b.Links[i].Proposers.With(l.Source)
		} else {
			earlier[[2]word.ID{l.Base, l.Derived}], b.Links = len(b.Links), append(b.Links, l)
		}
	}
}

// Likely returns the graph of the links so far whose confidence is at least one half. Discovery and WordNet look at it
// to see which words are connected already, so that they only fill the gaps.
func (b *Builder) Likely() *Graph {
	g := b.Graph()
	return New(g.Len(), g.Rules, slices.DeleteFunc(g.Links, func(l Link) bool { return l.Confidence < 0.5 }))
}

// Graph returns all that was added so far. It works out each link's Kind with KindOf, unless the link's source has
// marked it as a variant or a compound.
func (b *Builder) Graph() *Graph {
	links := slices.Clone(b.Links)
	for i, l := range links {
		if links[i].Proposers = l.Proposers.With(l.Source); l.Kind != Variant && l.Kind != Compounding {
			links[i].Kind = KindOf(b.Rules[l.Rule], b.Words.Lemma(l.Base), b.Words.Lemma(l.Derived))
		}
	}
	return New(b.Words.Len(), slices.Clone(b.Rules), links)
}
