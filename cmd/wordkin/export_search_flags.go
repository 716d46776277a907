package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/format/search"
)

// engineFlags are the flags of export that only a search engine's format takes.
type engineFlags struct {
	stemmer, size, setup string
	keepStopWords        bool
	unseen               int
	// options holds what the flags say. optionsFor fills in the rest from the lexicon's language.
	options search.Options
}

func (f *engineFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.setup, "setup", "", "for a search engine: also write the printed configuration to this file")
	flags.BoolVar(&f.options.Parts, "parts", false, "for a search engine: index compounds under their parts too")
	flags.StringVar(&f.size, "size", "",
		"for a search engine: the largest file to write (default: 20MB, or 100,000 lines for postgres with a stemmer and no --parts)")
	flags.StringVar(&f.stemmer, "stemmer", "",
		"for a search engine: the language of its Snowball stemmer for unlisted words, or none (default: the lexicon's)")
	flags.BoolVar(&f.keepStopWords, "keep-stop-words", false, "for a search engine: index words such as \"the\"")
	flags.IntVar(&f.unseen, "unseen", 0, "for a search engine: the most predicted forms to list (default: all)")
}

// check parses the flags, so that a mistake is reported before any long work. The paths of the output and of the
// lexicon are needed to make sure that --setup overwrites neither.
func (f *engineFlags) check(cmd *cobra.Command, format exportFormat, out, lexicon string) (err error) {
	flags := cmd.Flags()
	for _, name := range []string{"setup", "parts", "size", "stemmer", "keep-stop-words", "unseen"} {
		if flags.Changed(name) && !format.forEngine {
			return fmt.Errorf("--to %s takes no --%s", format.name, name)
		}
	}
	if f.unseen < 0 {
		return fmt.Errorf("--unseen %d: want 0 or more", f.unseen)
	} else if !flags.Changed("unseen") {
		f.unseen = math.MaxInt
	}
	if flags.Changed("stemmer") {
		if f.options.Fallback, err = search.ParseSnowball(f.stemmer); err != nil {
			return fmt.Errorf("--stemmer %s: %w", f.stemmer, err)
		}
	}
	if flags.Changed("size") {
		const least, most = 1000, 2e9 // so --size 20 is not taken for 20 bytes
		size, err := humanize.ParseBytes(f.size)
		if err != nil || size < least || size > most {
			return fmt.Errorf("--size %s: want a size from 1kB to 2GB, such as 5MB", f.size)
		}
		f.options.Size = int(size)
	}
	if f.setup == "" {
		return nil
	}
	setupPath, _ := filepath.Abs(f.setup)
	if outPath, _ := filepath.Abs(out); setupPath == outPath || f.setup == "-" {
		return errors.New("--setup needs a file of its own")
	}
	return checkReplacement(f.setup, exported, lexicon)
}

// optionsFor completes the options with a fallback stemmer and a choice about stop words. The code is that of the
// lexicon's language, or "" if it declares none.
func (f *engineFlags) optionsFor(code string, words []search.Word) search.Options {
	options := f.options
	options.StopWords = !f.keepStopWords
	switch {
	case f.stemmer != "":
	case code != "":
		options.Fallback = search.SnowballOf(code)
	default:
		// We take the Snowball stemmer that fits the words best, which may be that of a related language. Its stems still
		// help, but its stop words could be real words in this language, so we drop none.
		options.Fallback, options.StopWords = search.FittingSnowball(words), false
	}
	return options
}
