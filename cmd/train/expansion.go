package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/stat"

	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lang/en"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/table"
)

// measureExpansion prints nDCG@10 with and without expansion, for each test collection under the lexicon that its documents give.
func measureExpansion(ctx context.Context, _ []language) error {
	folders, err := os.ReadDir(inData("retrieval"))
	if err != nil {
		return err
	}
	fmt.Println("collection\tlevel\tkeys\texpanded")
	for _, folder := range folders {
		if err := measureCollection(ctx, folder.Name()); err != nil {
			return err
		}
	}
	return nil
}

// measureCollection takes the language from the start of the folder's name.
func measureCollection(ctx context.Context, name string) error {
	paths, err := study.FindCollection(inData(filepath.Join("retrieval", name)))
	if err != nil {
		return err
	}
	l := lang.Of(name[:2])
	c, err := study.ReadCollection(input.File{Path: paths[0]}, input.File{Path: paths[1]}, input.File{Path: paths[2]},
		study.Splitter{Language: l.Code, StopWords: l.StopWords, Enclitics: l.Enclitics}, func(string) error { return nil })
	if err != nil {
		return err
	}
	options := build.Options{Text: paths[:1], Field: "text"}
	if l.Code == en.Code {
		options.Language, options.Rules, options.Background = l.Code, l.Code, (*query.Lexicon)(english.Lexicon()).Data()
	}
	built, err := lexiconOf(ctx, name, options)
	if err != nil {
		return err
	}
	opened := query.New(built, query.Report{})
	for _, level := range []table.Level{table.Lemma, table.Search} {
		words, tableErr := opened.Table()
		expander, err := opened.Expander(level)
		if err := cmp.Or(tableErr, err); err != nil {
			return err
		}
		index := c.Index(func(w string) string { return words.Key(w, level) })
		expanded := index.Run(func(w string) (keys []study.WeightedKey) {
			for _, term := range expander.Expand(w) {
				keys = append(keys, study.WeightedKey{Key: term.Key, Weight: term.Weight})
			}
			return keys
		})
		fmt.Printf("%s\t%s\t%.2f\t%.2f\n", name, level, stat.Mean(index.Run(nil).NDCG(), nil), stat.Mean(expanded.NDCG(), nil))
	}
	return nil
}
