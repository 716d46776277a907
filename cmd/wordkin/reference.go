package main

import (
	"cmp"
	"errors"
	"fmt"

	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
)

func newReferenceCommand(a *app) *cobra.Command {
	var kind, subset string
	var all bool
	var k int
	cmd := &cobra.Command{
		Use:   "reference STRUCTURES --kind sms|pss (WORD... | --all)",
		Short: "List the words that morphological structures show to be similar",
		Long: `List the words that morphological structures show to be similar, as rows of
word, neighbour, relation and strength, best first.

STRUCTURES is a table of lemma, pos, frequency and structure, such as
((govern)[V],(able)[A|V.])[A], or one of CELEX's eml.cd, gml.cd and dml.cd.

  sms  the family, by the length of the path between the words; then the series,
       by the complexity of their schema; then the rest (np), by shared affixes
  pss  by the number of analogies between structures in which the pair stands`,
		Example: `  wordkin reference structures.tsv --kind sms -k 20 governable
  wordkin reference eml.cd --subset large --kind pss --all > pss.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			words := args[1:]
			if all == (len(words) > 0) {
				return errors.New("give either some words or --all")
			}
			similar := map[string]func(*wordkin.Reference, string) ([]wordkin.Match, error){
				"sms": (*wordkin.Reference).SMS, "pss": (*wordkin.Reference).PSS}[strings.ToLower(kind)]
			if similar == nil {
				return fmt.Errorf("--kind %s: want sms or pss", kind)
			}
			gold, err := wordkin.ReadReference(args[0], a.encoding, wordkin.Subset(strings.ToLower(subset)))
			if err != nil {
				return err
			}
			noteUntagged(cmd, args[0], gold.Untagged)
			if all {
				words = gold.Words()
			}
			rows := newPrinter(cmd.OutOrStdout(), a.rowFormat(), []string{"word", "neighbour", "relation", "strength"},
				func(m wordkin.Match) []string {
					return []string{m.Word, m.Neighbour, m.Relation, strconv.Itoa(m.Strength)}
				})
			for _, w := range words {
				matches, err := similar(gold, w)
				if err = cmp.Or(err, cmd.Context().Err()); err != nil {
					return errors.Join(rows.close(), err)
				}
				if k > 0 {
					matches = matches[:min(k, len(matches))]
				}
				for _, m := range matches {
					if err := rows.add(m); err != nil {
						return err
					}
				}
			}
			return rows.close()
		},
	}
	cmd.Flags().StringVar(&kind, "kind", "sms", "sms or pss")
	cmd.Flags().BoolVar(&all, "all", false, "list the similar words of every entry")
	cmd.Flags().IntVarP(&k, "top", "k", 0, "most neighbours for a word (default: all)")
	addSubsetFlag(cmd, &subset)
	return cmd
}

func addSubsetFlag(cmd *cobra.Command, subset *string) {
	cmd.Flags().StringVar(subset, "subset", "", "the paper's filter: "+
		"large (nouns, verbs, adjectives and adverbs in small letters)\nor small (also at least 3 letters and a frequency of 20)")
}

func noteUntagged(cmd *cobra.Command, path string, untagged int) {
	if untagged > 0 {
		cmd.PrintErrf("wordkin: left out %d entries of %s that have no structure or part of speech (for CELEX, keep esl.cd beside it)\n",
			untagged, path)
	}
}
