package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
)

func newInfoCommand(a *app) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "info [-l X.wk]",
		Short:   "Summarise a lexicon, as build does when it ends",
		Example: "  wordkin info -l de.wk",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			return a.printSummary(cmd.OutOrStdout(), lexiconName(path), lexicon.Summary())
		},
	}
	lexiconFlag(cmd, &path)
	return cmd
}

func (a *app) printSummary(w io.Writer, name string, s wordkin.Summary) error {
	if a.format == "json" {
		return printJSON(w, s)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s", name, count(s.Entries, "entry", "entries"))
	if s.Tokens > 0 {
		fmt.Fprintf(&text, ", from %s of text", count(int(s.Tokens), "word", "words"))
	}
	fmt.Fprintf(&text, "\n%s by %s, %s rejected\n%s (the largest of %d) in %s\n",
		count(s.Links, "link", "links"), count(s.Rules, "rule", "rules"), humanize.Comma(int64(s.Rejected)),
		count(s.Coherent, "coherent family", "coherent families"), s.Largest, count(s.Morphological, "morphological one", "morphological ones"))
	text.WriteString(describeSkipped(s.Skipped, s.Omitted))
	switch {
	case s.ChangedKeys == nil:
	case *s.ChangedKeys == 0:
		text.WriteString("Every search key of the earlier lexicon is kept.\n")
	default:
		fmt.Fprintf(&text, "The corrections changed the search key of %s; \"wordkin diff\" lists which.\n",
			count(*s.ChangedKeys, "word", "words"))
	}
	if s.Training != nil {
		text.WriteString(describeTraining(*s.Training))
	}
	section(&text, "Top rules", s.TopRules, func(r wordkin.RuleUse) []string {
		return []string{r.Name, humanize.Comma(int64(r.Links)), r.Example.Base + " → " + r.Example.Derived}
	})
	section(&text, "Some families", s.SomeFamilies, func(words []string) []string { return []string{shortList(words, 10)} })
	section(&text, "Some rejected links", s.SomeRejected, func(l wordkin.Link) []string {
		return []string{l.Base + " → " + l.Derived, l.Rule, probability(l.Probability)}
	})
	section(&text, "Credits", s.Credits, func(credit string) []string { return []string{credit} })
	if s.Links == 0 {
		text.WriteString("\nNo links were found. Discovery needs several words for each affix: give more, or use --lang or --rules.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
