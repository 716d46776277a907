package rule

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A Set is the rules of one file.
type Set struct {
	// Source is the file's text.
	Source string
	// readings has one element if the file has a stem or lemma statement. Otherwise we cannot tell which language it is
	// for, so there is one for each known language's conventions, and a last one as written.
	readings []reading
}

// A reading is a file's rules under one language's conventions, or as written if language is "".
type reading struct {
	language string
	rules    []Rule
}

// Rules returns the rules of the set's first reading.
func (s *Set) Rules() []Rule { return s.readings[0].rules }

// In narrows the set to its rules under one language's conventions. If it has none for that language, they are taken as
// written.
func (s *Set) In(language string) *Set {
	i := slices.IndexFunc(s.readings, func(r reading) bool { return r.language == language || r.language == "" })
	return &Set{s.Source, s.readings[i : i+1]}
}

// Link returns all the set's rules, and the links that they propose among words. A link's Confidence says how far it
// can be trusted from form alone. A word may get several bases (singer gets sing and singe), and two words may each get
// the other.
//
// If the file did not state its conventions, we try those of each known language, and use the ones that give the most
// matches.
func (s *Set) Link(ctx context.Context, words *word.Vocabulary) ([]graph.Rule, []graph.Link, error) {
	var rules []Rule
	var best *findings
	for _, r := range s.readings {
		found, err := search(ctx, words, deriving(r.rules))
		if err != nil {
			return nil, nil, err
		}
		if best == nil || found.hits() > best.hits() {
			rules, best = r.rules, found
		}
	}
	stored := make([]graph.Rule, len(rules))
	for i, r := range rules {
		stored[i] = r.Graph()
	}
	return stored, proposals(best.weighed(words, rules)), nil
}

// leastOdds are the odds that a match needs to be proposed at all. They are very low, because a match of short words
// looks like luck even when it is right, as Russian море and морской are.
const leastOdds = 0.002

// proposals turns each word's matches into links. Where several rules lead to one base, the likeliest names the link.
func proposals(matches [][]match) (links []graph.Link) {
	for _, own := range matches {
		slices.SortStableFunc(own, func(a, b match) int { return cmp.Compare(b.odds, a.odds) })
		for i, m := range own {
			if m.odds >= leastOdds && !slices.ContainsFunc(own[:i], func(likelier match) bool { return likelier.base == m.base }) {
				links = append(links, graph.Link{
					Base: m.base, Derived: m.derived, Rule: m.rule, Source: graph.FromRules, Confidence: m.odds / (1 + m.odds),
				})
			}
		}
	}
	return links
}

// All returns the rules under each of the set's conventions in turn.
func (s *Set) All() (rules []Rule) {
	for _, r := range s.readings {
		rules = append(rules, r.rules...)
	}
	return rules
}

// deriving returns the rules that derive words. It blanks those that are marked as inflection instead of removing them,
// so that the others keep their numbers.
func deriving(rules []Rule) []Rule {
	rules = slices.Clone(rules)
	for i, r := range rules {
		if r.Inflection {
			rules[i] = Rule{}
		}
	}
	return rules
}
