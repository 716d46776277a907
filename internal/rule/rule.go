// Package rule implements the language in which derivation rules are written. That has the operators and word classes
// of DErivBase, a German derivational lexicon, and adds conditions, definitions and marks. docs/rules.md describes it.
//
// In go a rule file and a vocabulary. Out come the links that the rules propose. This rule makes nouns from adjectives:
//
//	(sfx "ness" & try (rsfx "y" "i")) adjectives nouns
//
// Read it from right to left: replace a final y with i if there is one, and then add ness. Run forwards by
// [Rule.Derive], it takes happy to happiness. Run backwards by an [Analyser], it takes happiness to happy and happi,
// and the caller keeps the one that is a word.
//
// [Set.Link] runs all of a file's rules backwards from every word, and proposes each base that is an entry. It also
// estimates how likely each match is to be more than luck (match_chance.go). It does not choose among a word's bases,
// which is the job of package tree.
//
// Rules work on spellings without letter case. [Parse] builds a file's definitions and stem conventions into each rule,
// so that the rule's Definition stands alone and works on whole lemmas. Rules never change, and goroutines may share
// them.
package rule

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A Rule derives words of one class from words of another.
type Rule struct {
	Name string
	// Opposite marks a rule that negates or reverses its base.
	Opposite bool
	// Inflection marks a rule that makes forms of the same word.
	Inflection bool
	// Compound marks a rule that adds a stem or particle rather than an affix.
	Compound bool
	// Learned marks a rule that is irregular or seldom makes new words: decide, decision.
	Learned bool
	// Variant, Sibling, Affix and Meaning are as in graph.Rule.
	Variant, Sibling bool
	Affix            string
	Meaning          graph.Meaning
	// CapitalNouns says that the language spells nouns, and only them, with a capital.
	CapitalNouns bool

	clauses []clause
}

// A clause is one way in which a rule applies: a change of spelling, the class of the base, and that of the derived
// word.
type clause struct {
	change   *transform
	from, to class
}

// fits reports whether the tags of base and derived allow the clause.
func (c *clause) fits(base, derived word.Entry) bool {
	if c.to == same {
		return c.from&classOf(base)&classOf(derived) != 0
	}
	return c.from&classOf(base) != 0 && c.to&classOf(derived) != 0
}

// Derive returns the words that the rule makes of base, whether they exist or
// not. A base without a tag or gender is taken to be of the class wanted.
func (r Rule) Derive(base word.Entry) []word.Entry {
	var derived []word.Entry
	for _, c := range r.clauses {
		from := c.from & classOf(base)
		if from == 0 {
			continue
		}
		made := c.to.entry()
		if c.to == same {
			made = from.entry()
		}
		capital := word.Capitalised(base.Lemma)
		if r.CapitalNouns && made.POS != word.Untagged {
			capital = made.POS == word.Noun
		}
		for _, spelling := range new(machine).run(c.change, word.Fold(base.Lemma), forwards) {
			if made.Lemma = spelling; capital {
				made.Lemma = word.Capitalise(spelling)
			}
			if !slices.Contains(derived, made) {
				derived = append(derived, made)
			}
		}
	}
	return derived
}

// Graph returns the rule as a lexicon stores it.
func (r Rule) Graph() graph.Rule {
	return graph.Rule{
		Name: r.Name, Definition: r.Definition(), Opposite: r.Opposite, Inflection: r.Inflection, Compound: r.Compound, Learned: r.Learned,
		Variant: r.Variant, Sibling: r.Sibling, Affix: r.Affix, Meaning: r.Meaning,
	}
}

// A Change is a rule of the plainest kind, such as discovery finds. Each pair has the letters of the base, and those
// that the derived word has in their place. From happy to happiness, Suffix is {"y", "iness"}. Either side of a pair
// may be empty, except that an Infix needs some letters to replace. Untagged in From or To stands for any word.
type Change struct {
	Prefix, Infix, Suffix [2]string
	From, To              word.POS
}

// Definition returns the change in the rule language, on whole lemmas.
func (c Change) Definition() string {
	// The infix changes between taking the old ends off and putting the new
	// ones on, so that it cannot fall inside either.
	steps := []*transform{replace(atEnd, c.Suffix[0], c.Suffix[1]), replace(atStart, c.Prefix[0], c.Prefix[1])}
	if c.Infix[0] != "" {
		steps = []*transform{
			replace(atEnd, c.Suffix[0], ""), replace(atStart, c.Prefix[0], ""), replace(inside, c.Infix[0], c.Infix[1]),
			replace(atEnd, "", c.Suffix[1]), replace(atStart, "", c.Prefix[1]),
		}
	}
	change := identity
	for _, step := range steps {
		change = then(change, step)
	}
	from, to := classOf(word.Entry{POS: c.From}), classOf(word.Entry{POS: c.To})
	return Rule{clauses: []clause{{change, from, to}}}.Definition()
}

// Definition returns the rule without its name, and without the marks that
// graph.Rule has fields for.
func (r Rule) Definition() string {
	var text strings.Builder
	for i, c := range r.clauses {
		if i > 0 {
			text.WriteString("; ")
		}
		text.WriteString("(" + c.change.String() + ") " + c.from.String() + " " + c.to.String())
	}
	if r.CapitalNouns {
		text.WriteString(" capitalNouns")
	}
	return text.String()
}
