package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	tags "golang.org/x/text/language"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/dutch"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/french"
	"wordkin.example/wordkin/german"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/italian"
	"wordkin.example/wordkin/polish"
	"wordkin.example/wordkin/portuguese"
	"wordkin.example/wordkin/russian"
	"wordkin.example/wordkin/spanish"
	"wordkin.example/wordkin/stemmer"
	"wordkin.example/wordkin/stemmer/de"
	"wordkin.example/wordkin/stemmer/en"
	"wordkin.example/wordkin/stemmer/es"
	"wordkin.example/wordkin/stemmer/fr"
	"wordkin.example/wordkin/stemmer/it"
	"wordkin.example/wordkin/stemmer/nl"
	"wordkin.example/wordkin/stemmer/pl"
	"wordkin.example/wordkin/stemmer/pt"
	"wordkin.example/wordkin/stemmer/ru"
	"wordkin.example/wordkin/stemmer/sv"
	"wordkin.example/wordkin/swedish"
)

// builtIn has the lexicons that are linked into the command, by ISO 639-1 code.
var builtIn = map[string]struct {
	lexicon func() *wordkin.Lexicon
	table   func() *stemmer.Table
}{
	"en": {english.Lexicon, en.Table},
	"de": {german.Lexicon, de.Table},
	"fr": {french.Lexicon, fr.Table},
	"es": {spanish.Lexicon, es.Table},
	"it": {italian.Lexicon, it.Table},
	"pt": {portuguese.Lexicon, pt.Table},
	"nl": {dutch.Lexicon, nl.Table},
	"sv": {swedish.Lexicon, sv.Table},
	"pl": {polish.Lexicon, pl.Table},
	"ru": {russian.Lexicon, ru.Table},
}

const defaultLanguage = "en"

// langMark lets one string name either a file or a built-in lexicon: --lang fr sets the path to langMark + "fr". No
// file's name can contain a zero byte, so the two cannot be confused.
const langMark = "\x00"

// lexiconFlag adds -l and --lang to a command. Either sets the path that openInternal takes.
func lexiconFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "lexicon", "l", "", "lexicon file (default: the built-in English one)")
	_ = cmd.MarkFlagFilename("lexicon", "wk")
	cmd.Flags().Func("lang", "built-in lexicon to use, by its `code`: "+strings.Join(builtInCodes(), ", "), func(name string) error {
		*path = langMark + name
		return nil
	})
	completeFrom(cmd, "lang", builtInCodes()...)
	cmd.MarkFlagsMutuallyExclusive("lexicon", "lang")
}

func builtInCodes() []string { return slices.Sorted(maps.Keys(builtIn)) }

// languageCode turns a built-in language's name or three-letter code into its
// key in builtIn. Anything else comes back in small letters.
func languageCode(name string) string {
	tag, _ := tags.Parse(name)
	for code := range builtIn {
		if strings.EqualFold(name, lang.Of(code).Name) || tag.String() == code && len(name) == 3 {
			return code
		}
	}
	return strings.ToLower(name)
}

// languageOf returns the code of the built-in lexicon that path stands for, or "" for a file.
func languageOf(path string) string {
	if isFile(path) {
		return ""
	}
	if name, chosen := strings.CutPrefix(path, langMark); chosen {
		return languageCode(name)
	}
	return defaultLanguage
}

func isFile(path string) bool { return path != "" && !strings.HasPrefix(path, langMark) }

// lexiconName is what to call the lexicon at path in a heading.
func lexiconName(path string) string {
	if isFile(path) {
		return path
	}
	return "The built-in lexicon"
}

// A notBuiltInError is a language that has no built-in lexicon.
type notBuiltInError string

func (e notBuiltInError) Error() string {
	var known []string
	for _, code := range builtInCodes() {
		known = append(known, fmt.Sprintf("%s (%s)", code, lang.Of(code).Name))
	}
	return fmt.Sprintf("no lexicon is built in for %q; choose from %s, or build your own", string(e), strings.Join(known, ", "))
}

// openInternal opens the lexicon that lexiconFlag's path stands for: a file, the built-in one that --lang chose, or the
// default language's if path is "". It returns the internal type, for commands that need more than the public API
// offers.
func openInternal(path string) (*query.Lexicon, error) {
	if isFile(path) {
		return query.Open(path)
	}
	language, found := builtIn[languageOf(path)]
	if !found {
		return nil, notBuiltInError(strings.TrimPrefix(path, langMark))
	}
	return (*query.Lexicon)(language.lexicon()), nil
}

// openLexicon is like openInternal, but returns the public type, which is all that most commands need.
func openLexicon(path string) (*wordkin.Lexicon, error) {
	opened, err := openInternal(path)
	return (*wordkin.Lexicon)(opened), err
}

// openForWords opens a lexicon with the stemmer that answerWords needs to find a line's words and their lemmas.
func openForWords(path string) (*wordkin.Lexicon, *wordkin.Stemmer, error) {
	lexicon, err := openLexicon(path)
	if err != nil {
		return nil, nil, err
	}
	lemmas, err := lexicon.Stemmer(wordkin.LevelLemma)
	return lexicon, lemmas, err
}

// A lazyLexicon lets a stemmer start at once. Stemming needs only the word table, which is used without decoding. The
// rest of the lexicon is decoded when whole is first called. A file is read only once, so table and whole agree even if
// the file is replaced in between.
type lazyLexicon struct {
	table *stemmer.Table
	whole func() (*wordkin.Lexicon, error)
}

func openLazily(path string) (lazyLexicon, error) {
	if !isFile(path) {
		language, found := builtIn[languageOf(path)]
		if !found {
			return lazyLexicon{}, notBuiltInError(strings.TrimPrefix(path, langMark))
		}
		return lazyLexicon{language.table(), func() (*wordkin.Lexicon, error) { return language.lexicon(), nil }}, nil
	}
	content, err := lexfile.Content(path)
	if err != nil {
		return lazyLexicon{}, err
	}
	whole := sync.OnceValues(func() (*wordkin.Lexicon, error) {
		opened, err := query.Read(path, content)
		return (*wordkin.Lexicon)(opened), err
	})
	if t, err := stemmer.Load(content); err == nil {
		return lazyLexicon{t, whole}, nil
	}
	// The word table cannot be used alone if an earlier version wrote the file, or if it needs a Hunspell dictionary. If
	// the file is simply damaged, decoding it reports that.
	lexicon, err := whole()
	if err != nil {
		return lazyLexicon{}, err
	}
	t, err := (*query.Lexicon)(lexicon).Table()
	if err != nil {
		return lazyLexicon{}, fmt.Errorf("cannot stem: %w", err)
	}
	return lazyLexicon{(*stemmer.Table)(t), whole}, nil
}

func openStemmer(path string, level wordkin.Level) (*wordkin.Stemmer, error) {
	lexicon, err := openLazily(path)
	if err != nil {
		return nil, err
	}
	return lexicon.table.Stemmer(level)
}

// completeFrom offers a flag's values to the shell.
func completeFrom(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// levelFlag adds --level to a command.
func levelFlag(cmd *cobra.Command, level *wordkin.Level) {
	cmd.Flags().StringVar((*string)(level), "level", string(wordkin.LevelSearch), "how much to merge: lemma, search, family or root")
	completeFrom(cmd, "level", string(wordkin.LevelLemma), string(wordkin.LevelSearch), string(wordkin.LevelFamily), string(wordkin.LevelRoot))
}
