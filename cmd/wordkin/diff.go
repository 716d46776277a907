package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/lang"
)

func newDiffCommand(a *app) *cobra.Command {
	var level wordkin.Level
	var language string
	cmd := &cobra.Command{
		Use:   "diff [OLD.wk | --lang L] NEW.wk",
		Short: "List the words whose key changed between two lexicons",
		Long: `List the words whose key changed: word, old key, new key. Documents that hold
one need indexing again. Without OLD.wk, compare with the built-in lexicon of
NEW.wk's language, or with the one that --lang names. English stands in for a
lexicon that was built without a language.`,
		Example: "  wordkin diff docs.wk corrected.wk\n  wordkin diff --lang de site.wk",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			against := ""
			if len(paths) == 1 {
				code, err := builtInToCompare(paths[0], language)
				if err != nil {
					return err
				}
				paths, against = []string{langMark + code, paths[0]}, ", against the built-in "+lang.Of(code).Name+" lexicon"
			} else if language != "" {
				return errors.New("--lang stands in for OLD.wk; give only one of them")
			}
			var stemmers []*wordkin.Stemmer
			for _, path := range paths {
				stemmer, err := openStemmer(path, level)
				if err != nil {
					return err
				}
				stemmers = append(stemmers, stemmer)
			}
			changes := wordkin.Diff(stemmers[0], stemmers[1])
			if err := printTable(cmd.OutOrStdout(), a.rowFormat(), []string{"word", "old key", "new key"}, changes,
				func(c wordkin.Change) []string { return []string{c.Word, c.Old, c.New} }); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.ErrOrStderr(), "%s changed key at the %s level%s.\n", count(len(changes), "word", "words"), level, against)
			return err
		},
	}
	levelFlag(cmd, &level)
	cmd.Flags().StringVar(&language, "lang", "", "built-in lexicon to compare with, by its `code` (default: that of NEW.wk's language)")
	completeFrom(cmd, "lang", builtInCodes()...)
	return cmd
}

// builtInToCompare returns the code of the language that the user chose, or else of the one that the lexicon at path declares.
func builtInToCompare(path, chosen string) (string, error) {
	if chosen != "" {
		return languageCode(chosen), nil
	}
	opened, err := openInternal(path)
	if err != nil {
		return "", err
	}
	code := cmp.Or(opened.Data().Manifest.Language, defaultLanguage)
	if builtIn[code].lexicon == nil {
		return "", fmt.Errorf("%s is in the language %q, which has no built-in lexicon; name the old lexicon before it", path, code)
	}
	return code, nil
}
