// Package search makes a search engine stem words as a lexicon does. It takes the lexicon's spellings with their keys,
// and writes a file for the engine by which, say, gehen and ging are indexed under one term. It also writes the
// configuration that loads the file, and expanded queries for such an index.
//
// An engine cannot run wordkin. It splits a text into tokens, tidies each as an [Analyzer] says, and looks the token up
// in a [Table]. A token that is not listed goes to the engine's own Snowball stemmer. The comment on [Table] says how the
// two are made to agree.
package search

import (
	"iter"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// A Word is a spelling of the lexicon.
type Word struct {
	Spelling, Key string
	// Frequency says how much the spelling matters. It is 0 for a form that only a dictionary has.
	Frequency float32
	// Predicted says that the lexicon lacks the spelling, and that it completes a paradigm.
	Predicted bool
}

// A Stemmer has the methods of the library's Stemmer that this package needs.
type Stemmer interface {
	Stem(word string) string
	Knows(word string) bool
	Parts(word string) []string
}

// An Engine is a file format, with the configuration that loads it.
type Engine struct {
	// Name is the value of export's --to.
	Name string
	// DefaultFile names the file in the configuration if the user named none.
	DefaultFile string
	// Configuration returns instructions for the user on loading the file, and the JSON, XML or SQL that they refer to.
	Configuration func(Setup) (steps, code string)
	// divides reports whether the engine splits a word at a character where the Unicode rules would not. It may be nil.
	divides func(rune) bool
	// refusesComma says that the format cannot escape a comma, so a token such as 1,000 cannot be listed. The other
	// characters of its syntax never occur in a token.
	refusesComma bool
	// looksUpStems says that the engine looks a word up again after it has stemmed it.
	looksUpStems bool
	// listsWhole says that the file must list either all the tokens of a group or none. SolrSynonyms says why.
	listsWhole bool
	// shortLines is the default limit on the file's lines, for an engine in which each line costs much memory. It is 0 for
	// the others.
	shortLines int
	// stemmer returns what the engine does to an unlisted token. It is nil if the engine simply runs Snowball on every one.
	stemmer func(Snowball) func(string) string
	// lines returns the part of the file that maps each of the tokens to the terms. The first term is the word's own, and
	// any others are those of a compound's parts.
	lines func(tokens, terms []string) string
}

// Options are the user's choices for an export.
type Options struct {
	// Fallback stems the words that the table lacks. If there is none, such a word matches only itself.
	Fallback Snowball
	// StopWords makes the engine drop the stop words of the fallback's language, as its stock configuration does.
	StopWords bool
	// Parts makes the engine index a compound under its parts as well.
	Parts bool
	// Size is the most bytes that the file may have. If it is 0, the engine's default holds.
	Size int
}

// DropsStopWords reports whether the user wants stop words dropped, and the engines have a list of them for the language.
func (o Options) DropsStopWords() bool { return o.StopWords && o.Fallback.hasStopWords }

// A Setup is what an engine's configuration depends on.
type Setup struct {
	File     string
	Analyzer *Analyzer
	Options
}

// These marks have a special meaning in a table's file. No engine's tokenizer leaves one in a token, so nothing that a
// user types can be mistaken for them.
const (
	// exactMark ends a term that must differ from every stem: universe=.
	exactMark = "="
	// stemMark starts a line that is for a stem, and not for a token: ~ging.
	stemMark = "~"
	// partMark stands between a compound's term and those of its parts: lederjack+led+jack.
	partMark = "+"
)

func lineForEachToken(separator, betweenTerms string) func(tokens, terms []string) string {
	return func(tokens, terms []string) string {
		end := separator + strings.Join(terms, betweenTerms) + "\n"
		return strings.Join(tokens, end) + end
	}
}

// words splits a text into words by the Unicode rules, which Lucene's and bleve's tokenizers follow.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := word.NextToken(text, 0)
		for start < len(text) && yield(text[start:end]) {
			start, end = word.NextToken(text, end)
		}
	}
}

// reasonToOmit says why a line for a token would be useless or harmful. It returns "" for a token that may be listed.
func (e Engine) reasonToOmit(token string) string {
	isAlphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch {
	case isLetters(token):
		return ""
	case strings.ContainsFunc(token, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }):
		return "several words, which the engine looks up one by one"
	case !strings.ContainsFunc(token, isAlphanumeric):
		return "no letter or digit, so the engine never indexes them"
	case !strings.ContainsFunc(token, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }):
		return ""
	}
	start, end := word.NextToken(token, 0)
	if end-start < len(token) || strings.Contains(token, divider) || e.divides != nil && strings.ContainsFunc(token, e.divides) {
		return "a hyphen or other sign, at which the engine divides words"
	} else if e.refusesComma && strings.Contains(token, ",") {
		return "a comma, which the format cannot escape"
	}
	return ""
}
