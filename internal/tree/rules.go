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

// Rules gives the derivations a rule for each affix and pair of classes, and returns each one's. With define,
// a rule has the changes that recur among its links as its definition.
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

// nameOf writes a rule as linguists do: -ness, un-, ge-…-t. The parts of speech follow, as in -er/V>N.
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

// AffixOf returns a rule's affixes: those that it states, or else those that its name shows, or "".
func AffixOf(r graph.Rule) string {
	if shown := affixName.FindStringSubmatch(r.Name); r.Affix == "" && shown != nil && !r.Variant {
		return strings.TrimSpace(shown[1] + " " + shown[2])
	}
	return r.Affix
}

// Spellings splits what AffixOf returns into each affix's spellings, the plain one first.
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
	const mostKnown = 5000 // of the other links, as evidence on where to cut
	unknown := false
	for i, l := range g.Links {
		if affixes[i] = byRule[l.Rule]; l.Kind == graph.Derivation && !l.Joined() && (affixes[i] == "" || i%(1+len(g.Links)/mostKnown) == 0) {
			all, links, unknown = append(all, Align(words.Lemma(l.Base), words.Lemma(l.Derived))), append(links, i), unknown || affixes[i] == ""
		}
	}
	if unknown {
		for n, a := range FindAffixes(all) {
			// A change that makes a word no longer, such as ablaut, adds none.
			r, added := g.Rules[g.Links[links[n]].Rule], len(all[n].Derived)-len(all[n].Base)
			if affixes[links[n]] == "" && (added > 1 || added == 1 && r.Definition == "") {
				affixes[links[n]] = a.Affix
			}
		}
	}
	return affixes
}
