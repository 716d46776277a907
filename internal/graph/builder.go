package graph

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Builder gathers the rules and links of several sources. Set Words, and leave the rest empty.
type Builder struct {
	Words *word.Vocabulary
	Rules []Rule
	Links []Link

	ruleNumbers map[string]int32
}

// Rule returns the number of the rule so named, adding it if it is new.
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

// Add takes links whose rules are numbered as in the given list. See Propose.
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

// Propose takes the links that are new. One that repeats an earlier link only adds its source to that link's
// proposers. Two words may be proposed in both directions, unless a file has given their link.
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

// Likely returns the graph of the links so far that are more likely right than wrong, for a source that fills the gaps between them.
func (b *Builder) Likely() *Graph {
	g := b.Graph()
	return New(g.Len(), g.Rules, slices.DeleteFunc(g.Links, func(l Link) bool { return l.Confidence < 0.5 }))
}

// Graph returns all that was added so far. Each link that is not given as a variant or a compound gets its kind.
func (b *Builder) Graph() *Graph {
	links := slices.Clone(b.Links)
	for i, l := range links {
		if links[i].Proposers = l.Proposers.With(l.Source); l.Kind != Variant && l.Kind != Compounding {
			links[i].Kind = KindOf(b.Rules[l.Rule], b.Words.Lemma(l.Base), b.Words.Lemma(l.Derived))
		}
	}
	return New(b.Words.Len(), slices.Clone(b.Rules), links)
}
