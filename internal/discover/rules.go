package discover

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// nameRules gives each derivation a rule that is named after its affix, and returns the known rules and links with the
// new ones appended. If a rule of that name exists and has another definition, the new one gets a number: -ness/2.
func nameRules(in Input, derivations []derivation) ([]graph.Rule, []graph.Link) {
	spelled := make([]tree.Derivation, len(derivations))
	for i, d := range derivations {
		spelled[i] = tree.Derivation{Base: word.Fold(in.Vocabulary.Lemma(d.Base)),
			Derived: word.Fold(in.Vocabulary.Lemma(d.Derived)), Change: d.change}
	}
	ruleOf, uses := tree.Rules(spelled, true), map[graph.Rule]int{}
	for _, r := range ruleOf {
		uses[r]++
	}
	rules, byName := slices.Clone(in.Rules), map[string]int32{}
	for i, r := range rules {
		byName[r.Name] = int32(i)
	}
	numbers := map[graph.Rule]int32{}
	for _, found := range slices.SortedFunc(maps.Keys(uses), func(a, b graph.Rule) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), strings.Compare(a.Name, b.Name))
	}) {
		for attempt, r := 2, found; ; attempt++ {
			n, taken := byName[r.Name]
			if !taken {
				n, byName[r.Name] = int32(len(rules)), int32(len(rules))
				rules = append(rules, r)
			}
			if rules[n].Definition == r.Definition {
				numbers[found] = n
				break
			}
			r.Name = fmt.Sprintf("%s/%d", found.Name, attempt)
		}
	}
	links := slices.Grow(slices.Clone(in.Links), len(derivations))
	for i, d := range derivations {
		d.Rule, d.Source = numbers[ruleOf[i]], graph.FromDiscovery
		links = append(links, d.Link)
	}
	return rules, links
}
