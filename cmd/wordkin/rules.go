package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// ruleSource holds the flags that say which rules are meant.
type ruleSource struct {
	*app
	lexiconPath, file, name string
	// discovered is set by records if the lexicon's rules were discovered.
	discovered bool
}

func (s *ruleSource) addFlags(cmd *cobra.Command) {
	lexiconFlag(cmd, &s.lexiconPath)
	cmd.Flags().StringVar(&s.file, "rules", "", "take the rules from a file or a built-in set: "+strings.Join(lang.WithRules(), ", "))
	cmd.Flags().StringVarP(&s.name, "rule", "r", "", "only this rule; er stands for -er, -er/N and er-")
}

func (s *ruleSource) set() (*rule.Set, error) {
	return lang.LoadRules(input.File{Path: s.file, Encoding: s.encoding})
}

// records returns the rules to list or write. Rules that come from --rules have not been applied to any words, so they
// have no links or examples.
func (s *ruleSource) records() ([]wordkin.Rule, error) {
	var rules []wordkin.Rule
	switch {
	case s.file != "" && s.lexiconPath != "":
		return nil, errors.New("give a lexicon or --rules, not both")
	case s.file != "":
		set, err := s.set()
		if err != nil {
			return nil, err
		}
		for _, r := range set.Rules() {
			rules = append(rules, wordkin.Rule{
				Name: r.Name, Definition: r.Definition(), Opposite: r.Opposite, Inflection: r.Inflection, Compound: r.Compound, Learned: r.Learned,
				Variant: r.Variant, Sibling: r.Sibling, Affix: r.Affix, Meaning: string(r.Meaning), Examples: []wordkin.Link{},
			})
		}
	default:
		opened, err := openInternal(s.lexiconPath)
		if err != nil {
			return nil, err
		}
		rules, s.discovered = (*wordkin.Lexicon)(opened).Rules(), opened.Data().Manifest.Settings["discovery"] != ""
	}
	if s.name == "" {
		return rules, nil
	}
	if rules = slices.DeleteFunc(rules, func(r wordkin.Rule) bool { return !rule.Named(r.Name, s.name) }); len(rules) == 0 {
		return nil, fmt.Errorf("there is no rule named %s", s.name)
	}
	return rules, nil
}

func newRulesCommand(a *app) *cobra.Command {
	source := &ruleSource{app: a}
	cmd := &cobra.Command{
		Use:   "rules [-l X.wk | --rules FILE-or-NAME]",
		Short: "List, try and write derivation rules",
		Long: `List a lexicon's rules with the number of their links, their reliability (the mean
probability that a link is related in meaning), examples and meaning. With --rules,
check a rule file and list its rules with their definitions written out.`,
		Example: "  wordkin rules -l de.wk\n  wordkin rules --rules de --rule chen",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rules, err := source.records()
			if err != nil {
				return err
			}
			if source.file != "" {
				return printTable(cmd.OutOrStdout(), a.rowFormat(), []string{"rule", "definition", "meaning"}, rules,
					func(r wordkin.Rule) []string { return []string{r.Name, r.Definition, r.Meaning} })
			}
			// Rules of inflection make forms and not links, so they would be listed with 0 links. We show them only if --rule
			// asks.
			rules = slices.DeleteFunc(rules, func(r wordkin.Rule) bool { return r.Inflection && r.Links == 0 && source.name == "" })
			header := []string{"rule", "links", "reliability", "examples", "meaning"}
			return printTable(cmd.OutOrStdout(), a.rowFormat(), header, rules, ruleRecord)
		},
	}
	source.addFlags(cmd)
	cmd.AddCommand(newTryCommand(a), newWriteRulesCommand(a))
	return cmd
}

func ruleRecord(r wordkin.Rule) []string {
	if r.Links == 0 {
		return []string{r.Name, "0", "", "", r.Meaning}
	}
	examples := make([]string, len(r.Examples))
	for i, link := range r.Examples {
		examples[i] = link.Base + " → " + link.Derived
	}
	return []string{r.Name, strconv.Itoa(r.Links), decimal(r.Reliability, 2), strings.Join(examples, ", "), r.Meaning}
}

func newWriteRulesCommand(a *app) *cobra.Command {
	source := &ruleSource{app: a}
	var out string
	var minLinks int
	cmd := &cobra.Command{
		Use:   "write [-l X.wk | --rules NAME] [-o FILE]",
		Short: "Write rules as a file to edit and build with",
		Long: `Write a lexicon's rules, discovered ones too, in the rule language, each under a
comment that says how its links fared. With --rules, write that set's own source text.`,
		Example: "  wordkin rules write -l my.wk -o my.rules\n  wordkin rules write --rules de -o my.rules",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			path, err := checkOutput(out, "a set of rules", source.lexiconPath, source.file)
			if err != nil {
				return err
			}
			if source.file != "" && source.name == "" && source.lexiconPath == "" {
				set, err := source.set()
				if err != nil {
					return err
				}
				return writeTo(cmd, path, func(w io.Writer) error { _, err := io.WriteString(w, set.Source); return err })
			}
			rules, err := source.records()
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("min-links") && source.discovered {
				minLinks = commonEnough(rules)
			}
			all := len(rules)
			if rules = slices.DeleteFunc(rules, func(r wordkin.Rule) bool { return r.Links < minLinks }); len(rules) < all {
				fmt.Fprintf(cmd.ErrOrStderr(), "%d of %d rules have fewer than %d links and are left out; --min-links 0 writes all.\n",
					all-len(rules), all, minLinks)
			}
			if !slices.ContainsFunc(rules, func(r wordkin.Rule) bool { return r.Definition != "" }) {
				return errors.New("there is no rule to write: those that came with --links have no definition, and --min-links leaves out rare ones")
			}
			return writeTo(cmd, path, func(w io.Writer) error { return wordkin.WriteRules(w, rules) })
		},
	}
	source.addFlags(cmd)
	cmd.Flags().StringVarP(&out, "output", "o", "", "file to write (default: standard output)")
	cmd.Flags().IntVar(&minLinks, "min-links", 0,
		"leave out rules with fewer links (default: for discovered rules, a 3,000th of all links)")
	return cmd
}

// commonEnough returns how many links a discovered rule needs to be worth writing: one in 3,000 of all links. A rarer
// rule is too particular to be applied to every word.
func commonEnough(rules []wordkin.Rule) (links int) {
	for _, r := range rules {
		links += r.Links
	}
	return links / 3000
}

func newTryCommand(a *app) *cobra.Command {
	source := &ruleSource{app: a}
	var backwards bool
	cmd := &cobra.Command{
		Use:   "try [-l X.wk] [--rules FILE-or-NAME] [--rule RULE] WORD...",
		Short: "Apply rules to words",
		Long: `Show what rules make of a word, and mark the results that the lexicon has.
--rule takes a name, or a rule written out, which works on whole lemmas. Without
it all rules are tried, and only results in the lexicon are shown, if there is one.
The exit status is 1 if some word gives no result.`,
		Example: `  wordkin rules try --rules de --rule -ung bilden_V
  wordkin rules try --rule '(sfx "ness" & try (rsfx "y" "i")) adjectives nouns' happy
  wordkin rules try -l de.wk --backwards Verkäufer`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, typed []string) error {
			rules, words, err := source.toTry()
			if err != nil {
				return err
			}
			try := rule.Try
			if backwards {
				try = rule.TryBackwards
			}
			var trials []rule.Trial
			var failures []error
			for _, w := range typed {
				found := slices.DeleteFunc(try(rules, word.Parse(w), words), func(t rule.Trial) bool {
					return source.name == "" && words.Len() > 0 && !t.Listed
				})
				if trials = append(trials, found...); len(found) == 0 {
					failures = append(failures, fmt.Errorf("no rule gives a result for %s", w))
				}
			}
			err = printTable(cmd.OutOrStdout(), a.rowFormat(), []string{"base", "rule", "derived", ""}, trials, func(t rule.Trial) []string {
				if t.Listed {
					return []string{t.Base, t.Rule, t.Derived, "in the lexicon"}
				}
				return []string{t.Base, t.Rule, t.Derived, ""}
			})
			return errors.Join(append(failures, err)...)
		},
	}
	source.addFlags(cmd)
	cmd.Flags().BoolVarP(&backwards, "backwards", "b", false, "find the bases of each word instead")
	return cmd
}

// toTry returns the rules to try, and the vocabulary in which to look up their results. The vocabulary is empty if a
// rule file is given without a lexicon.
func (s *ruleSource) toTry() (rules []rule.Rule, words *word.Vocabulary, err error) {
	words = word.VocabularyOf()
	var language string
	if s.file == "" || s.lexiconPath != "" {
		opened, err := openInternal(s.lexiconPath)
		if err != nil {
			return nil, nil, err
		}
		analyser, err := rule.AnalyserOf(opened.Data().Graph.Rules)
		if err != nil {
			return nil, nil, err
		}
		rules, words = analyser.Rules(), opened.Data().Vocabulary
		language = opened.Data().Manifest.Language
	}
	if s.file != "" {
		set, err := s.set()
		if err != nil {
			return nil, nil, err
		}
		if language != "" { // as in a build, a file that states no conventions gets the language's
			set = set.In(language)
		}
		rules = set.Rules()
	}
	if s.name != "" {
		rules, err = rule.Select(rules, s.name, lang.Conventions()...)
	}
	if err == nil && !slices.ContainsFunc(rules, func(r rule.Rule) bool { return r.Definition() != "" }) {
		err = errors.New("rules that came with --links have no definition to try; give the rule file with --rules")
	}
	return rules, words, err
}
