// Package search puts a stemmer inside a search engine. It writes the stemmer's table,
// the configuration that loads it, and expanded queries for such an index. In go a lexicon's spellings with their keys,
// and out comes a file by which the engine gives gehen and ging one term.
//
// An engine cannot run wordkin. It splits a text and tidies each token, as an [Analyzer] says, and looks the token up in a
// [Table]. A token that is not listed goes to the engine's own Snowball stemmer. The comment on [Table] says how the two are
// made to agree.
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

// A Stemmer is what the library has under that name.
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
	// Configuration returns what to do so that the engine loads the file, and the code that goes with it.
	Configuration func(Setup) (steps, code string)
	// divides reports the characters at which the engine divides what Unicode takes for one word. It may be nil.
	divides func(rune) bool
	// refusesComma says that the format cannot escape one. No other sign of its syntax can stand in a token.
	refusesComma bool
	// looksUpStems says that the engine looks a word up again after it has stemmed it.
	looksUpStems bool
	// listsWhole says that a group must have a line for each of its tokens, or for none.
	listsWhole bool
	// shortLines is the default length of the file, for an engine in which lines are dear. It may be 0.
	shortLines int
	// stemmer returns what the engine does to an unlisted token. If it is nil, the engine always runs Snowball.
	stemmer func(Snowball) func(string) string
	// lines returns the text that gives all the tokens the same terms. Any after the first are those of a compound's parts.
	lines func(tokens, terms []string) string
}

// Options are the user's choices for an export.
type Options struct {
	// Fallback stems the words that the table lacks. If there is none, such a word matches only itself.
	Fallback Snowball
	// StopWords makes the engine drop those of the fallback's language, as its stock configuration does.
	StopWords bool
	// Parts makes the engine index a compound under its parts as well.
	Parts bool
	// Size is the most bytes that the file may have. If it is 0, the engine's default holds.
	Size int
}

// DropsStopWords reports whether that is both wanted and possible.
func (o Options) DropsStopWords() bool { return o.StopWords && o.Fallback.hasStopWords }

// A Setup is what an engine's configuration depends on.
type Setup struct {
	File     string
	Analyzer *Analyzer
	Options
}

// These signs stand in a table's file. No engine leaves one in a token, so nothing that a user types can be taken for them.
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

// words yields those of a text by the Unicode rules, which Lucene's and bleve's tokenizers follow.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end := word.NextToken(text, 0)
		for start < len(text) && yield(text[start:end]) {
			start, end = word.NextToken(text, end)
		}
	}
}

// reasonToOmit says why a line for a token would be useless or harmful, or is "".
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
