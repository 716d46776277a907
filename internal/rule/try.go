package rule

import (
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// Named reports whether a rule's name is the one typed. The hyphen and the part
// from the slash on may be left out: er stands for -er, -er/N and er-.
func Named(name, typed string) bool {
	affix, _, _ := strings.Cut(name, "/")
	return slices.ContainsFunc([]string{name, affix, strings.Trim(name, "-"), strings.Trim(affix, "-")},
		func(short string) bool { return strings.EqualFold(short, word.Normalize(typed)) })
}

// Select returns the rules that a user means by what they typed. It looks for a rule with exactly that name, and then
// for those that Named accepts. Failing that, a text with a space in it is parsed as a rule of its own, which works on
// whole lemmas.
func Select(rules []Rule, typed string, known ...Conventions) ([]Rule, error) {
	if i := slices.IndexFunc(rules, func(r Rule) bool { return r.Name == typed }); i >= 0 {
		return rules[i : i+1], nil
	}
	if named := slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !Named(r.Name, typed) }); len(named) > 0 {
		return named, nil
	}
	if !strings.Contains(typed, " ") {
		return nil, fmt.Errorf("there is no rule named %s", typed)
	}
	r, err := ParseBody("--rule", typed, known...)
	r.Name = "rule"
	return []Rule{r}, err
}

// A Trial is one result of a rule.
type Trial struct {
	Base    string `json:"base"`
	Rule    string `json:"rule"`
	Derived string `json:"derived"`
	// Listed says that the result is in the vocabulary.
	Listed bool `json:"listed"`
}

// Try applies each rule to a word. The word and the results take their spelling
// and tags from words, where it has them.
func Try(rules []Rule, typed word.Entry, words *word.Vocabulary) []Trial {
	var trials []Trial
	for _, base := range meanings(words, typed) {
		for _, r := range rules {
			for _, derived := range r.Derive(base) {
				name, listed := lookUp(words, derived)
				trials = appendNew(trials, Trial{base.String(), r.Name, name, listed})
			}
		}
	}
	return trials
}

// TryBackwards finds the bases from which each rule would make a word.
func TryBackwards(rules []Rule, typed word.Entry, words *word.Vocabulary) []Trial {
	var trials []Trial
	candidates := NewAnalyser(rules).Analyse(typed.Lemma, nil)
	for _, derived := range meanings(words, typed) {
		for _, c := range candidates {
			pos, _ := c.Tags()
			for _, base := range meanings(words, word.Entry{Lemma: c.Base, POS: pos}) {
				if name, listed := lookUp(words, base); c.Fits(base, derived) {
					trials = appendNew(trials, Trial{name, rules[c.Rule].Name, derived.String(), listed})
				}
			}
		}
	}
	return trials
}

// meanings returns the entries that e can mean, or else e.
func meanings(words *word.Vocabulary, e word.Entry) []word.Entry {
	var entries []word.Entry
	for _, id := range words.Find(e) {
		entries = append(entries, words.Entry(id))
	}
	if entries == nil {
		return []word.Entry{e}
	}
	return entries
}

func lookUp(words *word.Vocabulary, e word.Entry) (name string, listed bool) {
	if id := words.ID(e); id != word.None {
		return words.Name(id), true
	}
	return e.String(), false
}

func appendNew(trials []Trial, t Trial) []Trial {
	if t.Base == t.Derived || slices.Contains(trials, t) {
		return trials
	}
	return append(trials, t)
}
