package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/word"
)

type weightedKey struct {
	Word string `json:"word"`
	wordkin.Term
}

func newExpandCommand(a *app) *cobra.Command {
	var path string
	var ready queryFlags
	var level wordkin.Level
	var reasons bool
	cmd := &cobra.Command{
		Use:   "expand [-l X.wk] [--level L] [--to ENGINE] [FILE]",
		Short: "Give query words the weighted keys of their kin",
		Long: `Give each word of FILE (default: standard input) the keys that it should match in an
index keyed at the same --level: its own at weight 1, then each that has a reason:
another reading or spelling, kin, a part, or a compound. A lexicon that was built with no
dictionary adds lookalikes. A document scores the best of weight times BM25 over a word's keys.

With --to, each line is a user's query, and is answered by a line in the engine's language,
for an index that was made from the same lexicon and level:

  opensearch, elasticsearch  the body of a search request
  postgres, postgres-table   WHERE and ORDER BY clauses; --field names tsvector columns
  bleve                      a search request, as JSON

A query is only text unless you give --operators, which reads "a phrase", -excluded and OR.
A query of more than 1,024 terms loses the kin with the lowest weights, and then its last words.`,
		Example: `  echo governor | wordkin expand
  wordkin expand -l site.wk --level lemma words.txt
  echo 'state governors' | wordkin expand --to opensearch --field body
  echo '"running shoes" -socks' | wordkin expand --to postgres --operators --match all --field title^2,body`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseWithoutEngine(cmd); ready.to == "" && err != nil {
				return err
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			if ready.to != "" {
				return a.printQueries(cmd, &ready, lexicon, level, a.fileOrStdin(args).AsRequests())
			}
			stemmer, err := lexicon.Stemmer(level)
			if err != nil {
				return err
			}
			columns := []string{"word", "key", "weight"}
			if reasons {
				columns = append(columns, "reason")
			}
			rows := newPrinter(cmd.OutOrStdout(), a.rowFormat(), columns, func(k weightedKey) []string {
				return []string{k.Word, k.Key, strconv.FormatFloat(k.Weight, 'f', -1, 64), string(k.Reason)}[:len(columns)]
			})
			return answerWords(stemmer, a.fileOrStdin(args).AsRequests(), rows, func(k keyedWord) error {
				terms, err := lexicon.Expand(word.Parse(k.Word).Lemma, level)
				for i := 0; i < len(terms) && err == nil; i++ {
					err = rows.add(weightedKey{k.Word, terms[i]})
				}
				return err
			})
		},
	}
	lexiconFlag(cmd, &path)
	levelFlag(cmd, &level)
	cmd.Flags().BoolVar(&reasons, "reasons", false, "add a column that says why each key is offered; JSON always has it")
	ready.addTo(cmd)
	return cmd
}
