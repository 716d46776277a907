package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
)

func newAffixesCommand(a *app) *cobra.Command {
	var path string
	var listWords bool
	var filter wordFilter
	cmd := &cobra.Command{
		Use:   "affixes [-l X.wk] [--words] [--affix A] [--meaning M] [--pos P]",
		Short: "List affixes with their meaning, productivity and transparency, or their words",
		Long: `List each affix with its spellings and meanings, and with figures for the corpus's
words that have it as their outermost affix: unkindness counts for -ness, and not for un-.
The figures are types, tokens, hapaxes, Baayen's productivity (hapaxes over tokens) and
mean transparency. Productivity is NA unless the lexicon has the words that occur once.

--words lists the derived words themselves, the commonest first, with their bases
and frequencies. --affix, --meaning and --pos choose among them, and imply --words.`,
		Example: `  wordkin affixes -l fr.wk
  wordkin affixes --affix ness
  wordkin affixes --lang de --meaning agent --pos N`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			if listWords || filter != (wordFilter{}) {
				return a.printDerived(cmd, lexicon, filter)
			}
			affixes, err := lexicon.Affixes(cmd.Context())
			if err != nil {
				return err
			}
			if len(affixes) > 0 && !affixes[0].Measured {
				fmt.Fprintln(cmd.ErrOrStderr(),
					"wordkin: productivity needs the words that occur once; build from a text with --min-count 1 to measure it")
			}
			header := []string{"affix", "spellings", "types", "tokens", "hapaxes", "productivity", "transparency", "meanings"}
			return printTable(cmd.OutOrStdout(), a.rowFormat(), header, affixes, func(x wordkin.Affix) []string {
				return []string{
					x.Affix, strings.Join(x.Spellings, " "), strconv.Itoa(x.Types), decimal(x.Tokens, 0), strconv.Itoa(x.Hapaxes),
					cmp.Or(productivity(x.Productivity, x.Measured), "NA"), decimal(x.Transparency, 2), strings.Join(x.Meanings, " "),
				}
			})
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().BoolVar(&listWords, "words", false, "list derived words rather than affixes")
	filter.addFlags(cmd)
	return cmd
}

// productivity formats an affix's productivity. It returns "" if that could not be measured, since 0 would say that the
// affix makes no new words.
func productivity(p float64, measured bool) string {
	if !measured {
		return ""
	}
	return decimal(p, 6)
}

func (a *app) printDerived(cmd *cobra.Command, lexicon *wordkin.Lexicon, filter wordFilter) error {
	words, err := lexicon.WordFigures(cmd.Context())
	if err != nil {
		return err
	}
	if words, err = filter.apply(cmd.Context(), lexicon, words); err != nil {
		return err
	}
	if words = slices.DeleteFunc(words, func(f wordkin.WordFigures) bool { return !f.Counted }); len(words) == 0 {
		return errors.New("the lexicon has no such derived word")
	}
	slices.SortStableFunc(words, func(a, b wordkin.WordFigures) int { return cmp.Compare(b.Frequency, a.Frequency) })
	header := []string{"word", "frequency", "base", "base frequency", "affix", "meaning", "transparency", "class"}
	return printTable(cmd.OutOrStdout(), a.rowFormat(), header, words, func(f wordkin.WordFigures) []string {
		return []string{
			f.Word, decimal(f.Frequency, 0), f.Base, decimal(f.BaseFrequency, 0), f.Affix, f.Meaning, decimal(f.Transparency, 2), f.Class,
		}
	})
}
