package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/query"
)

func newBuildCommand(a *app) *cobra.Command {
	var o build.Options
	var out, memory, tablePath, keepKeys string
	var fresh bool
	cmd := &cobra.Command{
		Use:   "build [TEXT...] -o X.wk",
		Short: "Build a lexicon from text, word lists, rules or links",
		Long: `Build a lexicon of word families. Every input is optional, as long as one has words.

TEXT is files, folders or - for standard input: raw text, Markdown, HTML, TEI,
CoNLL-U, vertical text, JSON Lines, CSV or the files of "wordkin count", compressed or not.
Without --links, --rules or --lang, the rules are discovered.`,
		Example: `  wordkin build corpus/ -o my.wk                  # any language, from text alone
  wordkin build corpus/ --hunspell /usr/share/hunspell/pl_PL.dic -o pl.wk
  wordkin build --lang en docs/ -o docs.wk        # a little English text, with the built-in lexicon behind it
  wordkin build --words lemmas.tsv -o list.wk     # a bare word list
  wordkin build corpus/ --forms forms.tsv --links links.tsv --labels pairs.tsv -o de.wk`,
		RunE: func(cmd *cobra.Command, text []string) error {
			o.Text, o.Encoding, o.Seed, o.Columns = text, a.encoding, a.seed, a.columns
			files, _, err := corpus.Files(text, o.Field)
			if err != nil {
				return err
			}
			if err := checkReplacement(out, input.Lexicon, append(files, o.Paths()...)...); err != nil {
				return err
			}
			if err := limitMemory(&o, memory); err != nil {
				return err
			}
			if err := useLanguage(&o, fresh); err != nil {
				return err
			}
			if keepKeys != "" {
				earlier, err := openInternal(keepKeys)
				if err != nil {
					return err
				}
				o.KeepKeys = earlier.Data()
			}
			built, err := build.Run(cmd.Context(), o)
			if err != nil {
				return err
			}
			lexicon := (*wordkin.Lexicon)(query.New(built.Lexicon, query.Report(built.Report)))
			if tablePath != "" {
				err = saveBuiltIn(cmd.Context(), *built.Lexicon, out, tablePath)
			} else {
				err = lexicon.Save(cmd.Context(), out)
			}
			if err != nil {
				return err
			}
			unmet, err := lexicon.Unmet()
			if err != nil {
				return err
			}
			noteUnmet(cmd.ErrOrStderr(), unmet)
			return a.printSummary(cmd.OutOrStdout(), out, lexicon.Summary())
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVarP(&out, "output", "o", "", "lexicon file to write")
	f.StringVar(&o.Language, "lang", "", "add the words to a built-in lexicon: "+strings.Join(builtInCodes(), ", "))
	f.BoolVar(&fresh, "fresh", false, "with --lang, use the language's rules, and leave its lexicon out")
	f.StringVar(&o.Words, "words", "", "word list: a word a line, or lemma, part of speech and frequency")
	f.StringVar(&o.Forms, "forms", "", "table of form, lemma, part of speech and features, or one of UniMorph's")
	f.IntVar(&o.Lemmas, "lemmas", 0,
		"give families to only so many lemmas of --forms, the commonest; the others keep their forms (default: all)")
	f.StringVar(&tablePath, "built-in-table", "", "write a built-in lexicon, with its word table in this file")
	f.StringArrayVar(&o.Graded, "graded", nil, "a built-in language's graded labels, which settle their links")
	_, _ = f.MarkHidden("built-in-table"), f.MarkHidden("graded")
	f.StringVar(&o.Frequencies, "frequencies", "", "spellings with their counts in a larger text, to add to those of TEXT")
	f.StringVar(&o.Hunspell, "hunspell", "", "Hunspell dictionary (X.dic, with X.aff beside it), as evidence on inflected forms")
	f.StringVar(&o.Links, "links", "", "links: a table of base, derived and rule, or a DErivBase, DeriNet, MorphyNet or UniMorph file")
	f.StringVar(&o.Candidates, "candidates", "", "links as for --links, but as proposals that may be turned down, and that add no word")
	a.columnsFlag(cmd, input.WordList, input.FormTable, input.LinkTable, input.LabelTable)
	f.StringVar(&o.Rules, "rules", "", "rule file, or a built-in set: "+strings.Join(lang.WithRules(), ", "))
	f.BoolVar(&o.Discover, "discover", false, "discover rules as well as using --links, --rules or --lang")
	f.StringVar(&o.Discovery, "discovery", "", "discovery method: joint (default) or hathout")
	f.StringVar(&o.Vectors, "vectors", "", "word2vec, fastText or GloVe file, to judge links by as well as a corpus, or in place of one")
	f.StringVar(&o.WordNet, "wordnet", "", "folder of WordNet's database, for English words, forms and definitions")
	f.StringVar(&o.Model, "model", "", `validation model from "wordkin train" (default: the built-in one)`)
	f.StringVar(&o.Labels, "labels", "", "labelled pairs to train the validation model on")
	validationFlag(cmd, &o.Validation)
	f.Float64Var(&o.Threshold, "threshold", 0, "cohesion that holds a family together: higher is smaller and safer (default 0.5)")
	f.Float64Var(&o.KeyThreshold, "key-threshold", 0,
		"a stricter --threshold, for the keys of stem alone (default: --threshold; with --lang, the built-in one's)")
	f.Float64Var(&o.SearchThreshold, "search-threshold", 0,
		"probability that a link needs for search keys to follow it (default 0.7; 0.85 with --lang)")
	f.StringVar(&o.Corrections, "corrections", "", `file of corrections, which win over the model; see "wordkin help correct"`)
	f.StringVar(&keepKeys, "keep-keys", "", "earlier lexicon whose keys to keep, so that no document needs indexing again")
	f.StringVar(&o.Field, "field", "", `the field of JSON Lines or CSV documents that holds the text (default "text")`)
	f.IntVar(&o.MinCount, "min-count", 0, "how often a word of the text must occur to become an entry (default: grows with the text)")
	f.StringVar(&memory, "memory", "", "memory to stay within, such as 4G")
	f.BoolVar(&o.Compact, "compact", false, "keep coarser vectors, for a much smaller file")
	f.StringArrayVar(&o.Credits, "credit", nil, "a source to name in the lexicon; may be repeated")
	_ = cmd.MarkFlagRequired("output")
	completeFrom(cmd, "lang", builtInCodes()...)
	completeFrom(cmd, "discovery", "joint", "hathout")
	return cmd
}

// saveBuiltIn writes the two files of a built-in language: its lexicon and its word table. The corrections that it was
// built with are stored as built-in corrections, which a user's own corrections overrule.
func saveBuiltIn(ctx context.Context, l lexicon.Lexicon, path, tablePath string) error {
	l.Manifest.BuiltInCorrections, l.Corrections = l.Corrections, ""
	t, err := l.Table()
	if err != nil {
		return err
	}
	return errors.Join(
		output.Replace(ctx, path, func(w io.Writer) error { return lexfile.WriteBuiltIn(w, &l) }),
		output.Replace(ctx, tablePath, func(w io.Writer) error {
			content, err := t.MarshalBinary()
			if err == nil {
				_, err = w.Write(content)
			}
			return err
		}))
}

func validationFlag(cmd *cobra.Command, method *string) {
	cmd.Flags().StringVar(method, "validation", "", "how to learn from labels: boosted (default) or paper, the SVM of Zeller et al.")
	completeFrom(cmd, "validation", "boosted", "paper")
}

// limitMemory applies --memory to the build's options and to the garbage collector. The collector's limit holds for the
// whole process, so the command sets it, and not the library.
func limitMemory(o *build.Options, size string) error {
	if size == "" {
		return nil
	}
	const least = 64_000_000
	bytes, err := humanize.ParseBytes(size)
	if err != nil || bytes < least || bytes > 1<<50 {
		return fmt.Errorf("--memory %s: want a size of at least 64M, such as 4G", size)
	}
	o.Memory = int64(bytes)
	debug.SetMemoryLimit(o.Memory / 10 * 9)
	return nil
}

// useLanguage applies --lang. The build gets the language's rules, if it has any and --rules names no others. Unless
// fresh is set, it also gets the built-in lexicon as its background.
func useLanguage(o *build.Options, fresh bool) error {
	if o.Language = languageCode(o.Language); o.Language == "" {
		if fresh {
			return errors.New("--fresh goes with --lang")
		}
		return nil
	}
	language, found := builtIn[o.Language]
	if !found {
		return fmt.Errorf("--lang %s: the built-in languages are %s; leave --lang out, and the rules are discovered",
			o.Language, strings.Join(builtInCodes(), ", "))
	}
	if o.Rules == "" && slices.Contains(lang.WithRules(), o.Language) {
		// Rules miss words whose stem changes irregularly. If no built-in lexicon and no file of links supplies those, we
		// turn on discovery to find them.
		o.Rules, o.Discover = o.Language, o.Discover || fresh && o.Links == ""
	}
	if !fresh {
		o.Background = (*query.Lexicon)(language.lexicon()).Data()
	}
	return nil
}
