package tree

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// Irregular is the rule of the links whose affix is too rare to have its own.
const Irregular = "irregular"

// Rules makes rules for links that have none, and returns the rule of each derivation. Derivations share a rule if they
// add the same affix between the same parts of speech. With 1,000 derivations or more, those whose rule would have
// fewer than three links share the rule Irregular.
//
// With define, each rule also gets a definition in the rule language, so that it can be applied to new words. That has
// a clause for each change that recurs among its links: -ness may have one that adds ness, and one that turns y into
// iness.
func Rules(all []Derivation, define bool) []graph.Rule {
	const largeLexicon, mostClauses = 1000, 40
	least := 1
	if len(all) >= largeLexicon {
		least = 3
	}
	rules, changes := make([]graph.Rule, len(all)), map[graph.Rule]map[rule.Change]int{}
	for i, a := range FindAffixes(all) {
		if rules[i] = (graph.Rule{Name: nameOf(a), Affix: a.Affix, Sibling: a.Sibling}); changes[rules[i]] == nil {
			changes[rules[i]] = map[rule.Change]int{}
		}
		changes[rules[i]][a.Change]++
	}
	final := map[graph.Rule]graph.Rule{}
	for r, counts := range changes {
		links, clauses := 0, map[string]int{}
		for change, n := range counts {
			if links += n; n >= least {
				clauses[change.Definition()] += n
			}
		}
		named := r
		if links < least {
			named = graph.Rule{Name: Irregular}
		} else if define {
			sorted := slices.SortedFunc(maps.Keys(clauses), func(a, b string) int {
				return cmp.Or(cmp.Compare(clauses[b], clauses[a]), strings.Compare(a, b))
			})
			named.Definition = strings.Join(sorted[:min(len(sorted), mostClauses)], "; ")
		}
		if AffixOf(graph.Rule{Name: named.Name}) == named.Affix {
			named.Affix = ""
		}
		final[r] = named
	}
	for i, r := range rules {
		rules[i] = final[r]
	}
	return rules
}

// nameOf names a rule as linguists do: -ness, un-, ge-…-t. A rule without an affix is named for what it does instead,
// such as "conversion". The parts of speech follow if they are known, as in -er/V>N.
func nameOf(a Affixed) string {
	var plain []string
	for _, spellings := range Spellings(a.Affix) {
		plain = append(plain, spellings[0])
	}
	c, name := a.Change, strings.Join(plain, "…")
	switch {
	case name != "":
	case c.Infix[0] != "":
		name = "mutation"
	case c.Prefix[0]+c.Suffix[0] != "":
		name = "truncation"
	case c.From == c.To:
		name = "case"
	default:
		name = "conversion"
	}
	if c.From != word.Untagged || c.To != word.Untagged {
		name += "/" + c.From.String() + ">" + c.To.String()
	}
	if a.Sibling {
		name += "/sibling"
	}
	return name
}

var affixName = regexp.MustCompile(`^(?:([\pL\pM']+-)(?:\.\.\.|…)?)?(-[\pL\pM']+)?(?:/.*)?$`)

// AffixOf returns a rule's affixes, written as graph.Rule.Affix has them. If the rule does not state them, they are
// read from its name: the rule "-er/V>N" adds "-er". It returns "" if the name shows none.
func AffixOf(r graph.Rule) string {
	if shown := affixName.FindStringSubmatch(r.Name); r.Affix == "" && shown != nil && !r.Variant {
		return strings.TrimSpace(shown[1] + " " + shown[2])
	}
	return r.Affix
}

// Spellings splits what AffixOf returns into a list of spellings for each affix, with the plain one first. "un-
// -ban|-ben" gives [[un-] [-ban -ben]].
func Spellings(affixes string) (each [][]string) {
	for affix := range strings.FieldsSeq(affixes) {
		each = append(each, strings.Split(affix, "|"))
	}
	return each
}

// Affixes returns the affixes of every link. Where the rule does not say, they are found from the spellings.
func Affixes(words *word.Vocabulary, g *graph.Graph) []string {
	byRule, affixes := make([]string, len(g.Rules)), make([]string, len(g.Links))
	for i, r := range g.Rules {
		byRule[i] = AffixOf(r)
	}
	var all []Derivation
	var links []int
	const mostKnown = 5000 // about how many links with known affixes are added, as evidence on where to cut
	unknown := false
	for i, l := range g.Links {
		if affixes[i] = byRule[l.Rule]; l.Kind == graph.Derivation && !l.Joined() && (affixes[i] == "" || i%(1+len(g.Links)/mostKnown) == 0) {
			all, links, unknown = append(all, Align(words.Lemma(l.Base), words.Lemma(l.Derived))), append(links, i), unknown || affixes[i] == ""
		}
	}
	if unknown {
		for n, a := range FindAffixes(all) {
			// A change that does not lengthen the word, such as the ablaut of sing and song, adds no affix.
			r, added := g.Rules[g.Links[links[n]].Rule], len(all[n].Derived)-len(all[n].Base)
			if affixes[links[n]] == "" && (added > 1 || added == 1 && r.Definition == "") {
				affixes[links[n]] = a.Affix
			}
		}
	}
	return affixes
}
