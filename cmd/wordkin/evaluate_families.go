package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/study"
)

func newEvaluateFamiliesCommand(a *app) *cobra.Command {
	return a.withKeyScoring(&cobra.Command{
		Use:   "families GOLD [KEYS]",
		Short: "Score a lexicon's families, or any stemmer's, against gold ones",
		Long: `Print B-cubed and pairwise precision, recall and F1 against gold families.

GOLD has a family a line, or is a MorphyNet file, or pairs each word with its
family's head or number. Only words made of letters count.

KEYS has a word and its key a line, as stem prints them; a word that it lacks is
alone in its family. Without KEYS, the lexicon's stemmer is scored at each level.`,
		Example: `  wordkin evaluate families -l de.wk deu.derivational.v1.tsv
  wordkin evaluate families gold.tsv snowball-stems.tsv`,
	}, study.ReadGoldFamilies, "families", "lemma", "search", "family", "root")
}

func newEvaluateLemmasCommand(a *app) *cobra.Command {
	return a.withKeyScoring(&cobra.Command{
		Use:   "lemmas TREEBANK [KEYS]",
		Short: "Score a lexicon's lexemes, or any stemmer's, against a treebank",
		Long: `Print B-cubed and pairwise precision, recall and F1 against the lemmas of a
treebank in CoNLL-U. Each distinct form of a noun, verb or adjective counts once, in
small letters, with its commonest lemma. Only forms made of letters count.

KEYS has a word and its key a line, as stem prints them. Without KEYS, the
lexicon's stemmer is scored.`,
		Example: "  wordkin evaluate lemmas -l pl.wk pl_pud-ud-test.conllu",
	}, func(f input.File) (*study.GoldFamilies, error) {
		gold, err := study.ReadGoldLemmas(f)
		if err != nil {
			return nil, err
		}
		return gold.GoldFamilies, nil
	}, "lexemes", "lemma")
}

// withKeyScoring adds what "evaluate families" and "evaluate lemmas" share: both score keys against gold groups of
// words. The function read loads those groups, groups is what the table calls them, and levels is the default of
// --level.
func (a *app) withKeyScoring(
	cmd *cobra.Command, read func(input.File) (*study.GoldFamilies, error), groups string, levels ...string,
) *cobra.Command {
	var lexicon string
	cmd.Args, cmd.Annotations = cobra.RangeArgs(1, 2), map[string]string{moreFormats: "markdown latex"}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		gold, err := read(a.file(args[0]))
		if err != nil {
			return err
		}
		table := familiesTable(gold, groups)
		switch {
		case len(args) == 1:
			err = a.scoreLevels(&table, gold, lexicon, levels)
		case cmd.Flags().Changed("lexicon") || cmd.Flags().Changed("lang") || cmd.Flags().Changed("level"):
			err = errors.New("give either KEYS or a lexicon and its levels, not both")
		default:
			err = a.scoreKeys(&table, gold, args[1])
		}
		if err != nil {
			return err
		}
		return study.WriteTables(cmd.OutOrStdout(), a.format, table)
	}
	lexiconFlag(cmd, &lexicon)
	cmd.Flags().StringSliceVar(&levels, "level", levels, "the stemmer's levels to score")
	return cmd
}

func (a *app) scoreLevels(table *study.Table, gold *study.GoldFamilies, path string, levels []string) error {
	lexicon, err := openLexicon(path)
	if err != nil {
		return err
	}
	for _, level := range levels {
		stemmer, err := lexicon.Stemmer(wordkin.Level(level))
		if err != nil {
			return err
		}
		addFamiliesRow(table, level, gold.Score(stemmer.Stem))
	}
	return nil
}

func (a *app) scoreKeys(table *study.Table, gold *study.GoldFamilies, path string) error {
	file := a.file(path)
	keys, err := study.ReadKeys(file)
	if err != nil {
		return err
	}
	result := gold.Score(func(word string) string { return keys[word] })
	if result.Keyless == len(gold.Words) {
		return file.Errorf(0, "it has a key for none of the gold's words, such as %q", gold.Words[0])
	}
	if result.Keyless > 0 {
		table.Note += fmt.Sprintf(" Words without a key, each taken as alone: %d.", result.Keyless)
	}
	addFamiliesRow(table, "given", result)
	return nil
}

func familiesTable(gold *study.GoldFamilies, groups string) study.Table {
	return study.Table{
		Title: fmt.Sprintf("%d words in %d gold %s", len(gold.Words), gold.Families, groups),
		Columns: []string{"Keys", strings.ToUpper(groups[:1]) + groups[1:],
			"B-cubed P", "B-cubed R", "B-cubed F1", "Pair P", "Pair R", "Pair F1"},
		Note: fmt.Sprintf("Gold items left out for holding more than letters: %d.", gold.LeftOut),
	}
}

func addFamiliesRow(table *study.Table, name string, r study.FamilyScores) {
	cells := []study.Cell{study.Text(name), study.Count(r.Families)}
	for _, value := range []float64{r.BCubed.Precision, r.BCubed.Recall, r.BCubed.F1, r.Pairwise.Precision, r.Pairwise.Recall, r.Pairwise.F1} {
		cells = append(cells, study.Number(value, 4))
	}
	table.Add(cells...)
}
