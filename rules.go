package wordkin

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
)

// A Rule is one of a lexicon's rules, such as -ness, with figures on the links that it made.
type Rule struct {
	Name string `json:"name"`
	// Definition is in the rule language of docs/rules.md, or "" for a rule
	// that is known only by its links.
	Definition string `json:"definition"`
	// Opposite marks a rule that negates its base, such as un-. Inflection marks one that makes forms of its base. Compound
	// marks one that adds a stem or particle rather than an affix. Learned marks one that is irregular or seldom used for
	// new words, as in decide and decision.
	Opposite   bool `json:"opposite"`
	Inflection bool `json:"inflection"`
	Compound   bool `json:"compound"`
	Learned    bool `json:"learned"`
	// Variant marks a rule that gives another spelling of the same word. Sibling marks one that swaps an affix for another,
	// such as -ion for -ive.
	Variant bool `json:"variant"`
	Sibling bool `json:"sibling"`
	// Affix gives the affixes that the rule adds, if its name does not show them. "-able -ity" is two in a row, and
	// "-ban|-ben" is one with two spellings.
	Affix string `json:"affix,omitempty"`
	// Meaning is what it adds to the meaning of its base: one of [Meanings], or "".
	Meaning string `json:"meaning,omitempty"`
	Links   int    `json:"links"`
	// Reliability is the mean probability that its links are related in meaning.
	Reliability float64 `json:"reliability"`
	// Examples are up to three likely links between common words.
	Examples []Link `json:"examples"`
}

// Meanings returns what a rule can mean, such as "agent" and "negation". All languages share the list.
func Meanings() []string {
	names := make([]string, len(graph.Meanings))
	for i, m := range graph.Meanings {
		names[i] = string(m)
	}
	return names
}

// Rules returns the lexicon's rules, those with the most links first.
func (l *Lexicon) Rules() []Rule {
	const examples = 3
	g := l.data().Graph
	links := make([][]graph.Link, len(g.Rules))
	for _, link := range g.Links {
		links[link.Rule] = append(links[link.Rule], link)
	}
	rules := make([]Rule, len(g.Rules))
	for i, stored := range g.Rules {
		r := Rule{
			Name: stored.Name, Definition: stored.Definition, Opposite: stored.Opposite, Inflection: stored.Inflection,
			Compound: stored.Compound, Learned: stored.Learned, Variant: stored.Variant, Sibling: stored.Sibling,
			Affix: stored.Affix, Meaning: string(stored.Meaning), Links: len(links[i]), Examples: []Link{},
		}
		for _, link := range links[i] {
			r.Reliability += float64(link.Probability)
		}
		r.Reliability /= float64(max(1, r.Links))
		for _, link := range l.opened().RuleExamples(links[i], examples) {
			r.Examples = append(r.Examples, l.link(link))
		}
		rules[i] = r
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.Links, a.Links) })
	return rules
}

// WriteRules writes rules as a file for Options.Rules. A comment above each rule gives its number of links, its
// reliability and its examples.
func WriteRules(w io.Writer, rules []Rule) error {
	stored := make([]graph.Rule, len(rules))
	for i, r := range rules {
		stored[i] = graph.Rule{
			Name: r.Name, Definition: r.Definition, Opposite: r.Opposite, Inflection: r.Inflection, Compound: r.Compound, Learned: r.Learned,
			Variant: r.Variant, Sibling: r.Sibling, Affix: r.Affix, Meaning: graph.Meaning(r.Meaning),
		}
	}
	return rule.Write(w, stored, func(i int) string {
		if rules[i].Links == 0 {
			return ""
		}
		examples := make([]string, len(rules[i].Examples))
		for n, link := range rules[i].Examples {
			examples[n] = link.Base + " → " + link.Derived
		}
		return fmt.Sprintf("links %d, reliability %.2f: %s", rules[i].Links, rules[i].Reliability, strings.Join(examples, ", "))
	})
}
