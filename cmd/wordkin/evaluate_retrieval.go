package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/format/search"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/table"
)

type retrievalFlags struct {
	lexicon, language, keys string
	losses                  int
}

func newEvaluateRetrievalCommand(a *app) *cobra.Command {
	var f retrievalFlags
	cmd := &cobra.Command{
		Use:   "retrieval [--lang L] {FOLDER | DOCUMENTS QUERIES JUDGMENTS}",
		Short: "Compare no stemming, Snowball, keys and expansion on your own queries",
		Long: `Print nDCG@10 by BM25 without stemming, with Snowball, with each level's keys and
with expansion. Then show the queries that lose most, word by word.

FOLDER is in BEIR's layout: corpus.jsonl, queries.jsonl, and qrels/test.tsv or qrels.tsv.
Documents and queries are JSON with an id, a text and perhaps a title, or tables of
id and text. Judgments are BEIR's three columns, or TREC's four.

Without -l, a lexicon is built from the documents alone, as build would.`,
		Example: `  wordkin evaluate retrieval --lang en scifact/
  wordkin evaluate retrieval --lang fi -l fi.wk docs.jsonl topics.tsv qrels.txt`,
		Annotations: map[string]string{moreFormats: "markdown latex"},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 3 {
				return errors.New("give a folder, or the documents, queries and judgments")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			f.language = strings.ToLower(f.language)
			c, opened, err := a.readCollection(cmd.Context(), &f, args)
			if err != nil {
				return err
			}
			tables, err := a.compareRetrieval(c, opened, f)
			if err != nil {
				return err
			}
			return study.WriteTables(cmd.OutOrStdout(), a.format, tables...)
		},
	}
	cmd.Flags().StringVarP(&f.lexicon, "lexicon", "l", "", "lexicon file (default: one built from the documents)")
	cmd.Flags().StringVar(&f.language, "lang", "", "the language's ISO 639-1 `code`, for Snowball and for the build (default: the lexicon's)")
	cmd.Flags().StringVar(&f.keys, "keys", "", "another stemmer to compare with: a `file` with a word and its key a line")
	cmd.Flags().IntVar(&f.losses, "losses", 10, "how many losing queries to show")
	return cmd
}

// readCollection reads the documents, queries and judgments, and returns them with the lexicon to test. That is the one
// that -l names, or else a new one built from the documents. Without --lang, it sets f.language to the language of -l's
// lexicon.
func (a *app) readCollection(
	ctx context.Context, f *retrievalFlags, args []string,
) (c *study.Collection, opened *query.Lexicon, err error) {
	if len(args) == 1 {
		paths, err := study.FindCollection(args[0])
		if err != nil {
			return nil, nil, err
		}
		args = paths[:]
	}
	if f.lexicon != "" {
		if opened, err = query.Open(f.lexicon); err != nil {
			return nil, nil, err
		}
		f.language = cmp.Or(f.language, opened.Data().Manifest.Language)
	}
	if tag, err := language.ParseBase(f.language); f.language != "" && (err != nil || tag.String() != f.language) {
		return nil, nil, fmt.Errorf("--lang %s: want an ISO 639-1 code, such as fi", f.language)
	}
	// A build reads its text from files. The collection's own file may have any of several layouts, so we copy the
	// documents' titles and texts into a temporary file of JSON Lines.
	texts, err := os.CreateTemp("", "wordkin-documents-*.jsonl")
	if err != nil {
		return nil, nil, err
	}
	defer os.Remove(texts.Name())
	buffered := bufio.NewWriter(texts)
	l := lang.Of(f.language)
	c, err = study.ReadCollection(a.file(args[0]), a.file(args[1]), a.file(args[2]),
		study.Splitter{Language: l.Code, StopWords: l.StopWords, Enclitics: l.Enclitics},
		func(text string) error {
			if opened != nil {
				return nil
			}
			return json.NewEncoder(buffered).Encode(map[string]string{"text": text})
		})
	if err := errors.Join(err, buffered.Flush(), texts.Close()); err != nil || opened != nil {
		return c, opened, err
	}
	options := build.Options{Text: []string{texts.Name()}, Field: "text", Seed: a.seed}
	if _, found := builtIn[f.language]; found {
		options.Language = f.language
	}
	if err := useLanguage(&options, false); err != nil {
		return nil, nil, err
	}
	built, err := build.Run(ctx, options)
	if err != nil {
		return nil, nil, err
	}
	return c, query.New(built.Lexicon, query.Report(built.Report)), nil
}

// compareRetrieval runs the queries with each way of stemming, and returns a table of scores and the tables of the
// queries that lose most. The baseline is the stemmer of --keys, or else Snowball, or else no stemming.
func (a *app) compareRetrieval(c *study.Collection, opened *query.Lexicon, f retrievalFlags) ([]study.Table, error) {
	systems := []study.System{study.NewSystem("no stemming", c.Index(func(w string) string { return w }).Run(nil))}
	snowball := search.SnowballOf(f.language).Func()
	if snowball != nil {
		systems = append(systems, study.NewSystem("Snowball", c.Index(snowball).Run(nil)))
	}
	if f.keys != "" {
		keys, err := study.ReadKeys(a.file(f.keys))
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(c.Words, func(w string) bool { return keys[w] != "" }) {
			return nil, a.file(f.keys).Errorf(0, "it has a key for none of the collection's words, which are in small letters")
		}
		systems = append(systems, study.NewSystem("the given keys", c.Index(func(w string) string { return cmp.Or(keys[w], w) }).Run(nil)))
	}
	baseline := systems[len(systems)-1]
	words, err := opened.Table()
	if err != nil {
		return nil, err
	}
	var expanded []study.System
	var losses []study.Table
	for level := range table.NoLevel {
		index := c.Index(func(w string) string { return words.Key(w, level) })
		systems = append(systems, study.NewSystem("stem --level "+level.String(), index.Run(nil)))
		if level > table.Search {
			continue
		}
		expander, err := opened.Expander(level)
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, study.NewSystem("expand --level "+level.String(), index.Run(func(w string) (keys []study.WeightedKey) {
			for _, term := range expander.Expand(w) {
				keys = append(keys, study.WeightedKey{Key: term.Key, Weight: term.Weight})
			}
			return keys
		})))
		if level == table.Search && f.losses > 0 {
			losses = []study.Table{study.Losses(systems[len(systems)-1], baseline, f.losses),
				study.Losses(expanded[len(expanded)-1], baseline, f.losses)}
		}
	}
	comparison := study.CompareSystems(append(systems, expanded...), baseline, a.seed)
	switch {
	case f.language == "":
		comparison.Note += " Give --lang to compare with Snowball."
	case snowball == nil:
		comparison.Note += " Snowball 2.0 has no stemmer for " + f.language + "; give another's keys with --keys."
	}
	return append([]study.Table{comparison}, losses...), nil
}
