package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// A wordFilter holds the flags that choose among derived words. An empty one lets all pass.
type wordFilter struct{ affix, meaning, pos string }

var wordClasses = map[string]word.POS{
	"n": word.Noun, "noun": word.Noun, "v": word.Verb, "verb": word.Verb,
	"a": word.Adjective, "adj": word.Adjective, "adjective": word.Adjective, "b": word.Adverb, "adv": word.Adverb, "adverb": word.Adverb,
}

func (w *wordFilter) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&w.affix, "affix", "", "only words whose last affix is this; er stands for -er and er-")
	cmd.Flags().StringVar(&w.meaning, "meaning", "", "only words whose rule means this, such as agent, quality or negation")
	cmd.Flags().StringVar(&w.pos, "pos", "", "only derived words of this class: noun, verb, adjective or adverb, or N, V, A or B")
}

// apply returns the words that pass the filter. A flag's value that no word could have is an error, since the user
// might take an empty list for a fact about the language.
func (w wordFilter) apply(ctx context.Context, lexicon *wordkin.Lexicon, words []wordkin.WordFigures) ([]wordkin.WordFigures, error) {
	pos, isClass := wordClasses[strings.ToLower(w.pos)]
	meaning := strings.ToLower(w.meaning)
	switch {
	case w.pos != "" && !isClass:
		return nil, fmt.Errorf("--pos %s: want noun, verb, adjective or adverb", w.pos)
	case meaning != "" && !slices.Contains(wordkin.Meanings(), meaning):
		return nil, fmt.Errorf("--meaning %s: want one of %s", w.meaning, strings.Join(wordkin.Meanings(), ", "))
	case meaning != "" && !slices.ContainsFunc(words, func(f wordkin.WordFigures) bool { return f.Meaning != "" }):
		return nil, errors.New(`this lexicon's rules have no meanings; build it with rules that have the mark "means"`)
	}
	affixes, err := w.affixesMeant(ctx, lexicon)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(words), func(f wordkin.WordFigures) bool {
		return w.affix != "" && !slices.Contains(affixes, f.Affix) || meaning != "" && f.Meaning != meaning ||
			isClass && word.Parse(f.Word).POS != pos
	}), nil
}

// affixesMeant returns the names of the affixes that --affix may stand for. Any spelling of an affix will do, so im-
// gives in-.
func (w wordFilter) affixesMeant(ctx context.Context, lexicon *wordkin.Lexicon) (names []string, err error) {
	if w.affix == "" {
		return nil, nil
	}
	affixes, err := lexicon.Affixes(ctx)
	if err != nil {
		return nil, err
	}
	for _, a := range affixes {
		if slices.ContainsFunc(a.Spellings, func(spelling string) bool { return rule.Named(spelling, w.affix) }) {
			names = append(names, a.Affix)
		}
	}
	if names == nil {
		return nil, fmt.Errorf(`--affix %s: no word has it as its last affix; "wordkin affixes" lists those that there are`, w.affix)
	}
	return names, nil
}
