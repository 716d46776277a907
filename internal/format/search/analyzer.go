package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"wordkin.example/wordkin/internal/word"
)

// divider is replaced by a space before the text is split. The Unicode rules would keep the Finnish EU:ssa as one token,
// which a search for EU would then miss.
const divider = ":"

// An Analyzer is what an engine does to a token before it looks it up.
type Analyzer struct {
	// dotless says that I is the capital of ı, as in Turkish.
	dotless bool
	// markedEnding is a regular expression for the endings that DropEndings was given, such as *innen. It is "" if there are
	// none.
	markedEnding string
	// division is the one step that is applied to the whole text, before it is split into tokens.
	division step
	// steps are applied to each token in order, after it has been lower-cased.
	steps []step
}

// DropEndings makes the engine drop an ending that follows one of the marks, as the stemmer does with German
// gender-inclusive spellings. The engine would otherwise keep Arbeiter_innen whole, and read Arbeiter*innen as Arbeiter
// and innen.
func (a *Analyzer) DropEndings(marks string, endings []string) {
	if marks == "" || len(endings) == 0 {
		return
	}
	endings = slices.SortedStableFunc(slices.Values(endings), func(x, y string) int { return len(y) - len(x) })
	a.markedEnding = "[" + marks + "](?:" + strings.Join(endings, "|") + ")"
	a.division = newStep("divider", "(?i)"+a.markedEnding+`([^\p{L}\p{N}]|$)|`+divider, " $1")
}

// A step replaces what a regular expression matches in a token. The same pattern runs in Go, in Java and in PostgreSQL,
// so it may use only the syntax that they share. Write a special character as \uXXXX, and any letter of the token as a
// dot, since these two are translated where an engine needs it.
type step struct {
	name, pattern, replacement string
	compiled                   *regexp.Regexp
}

var unicodeEscape = regexp.MustCompile(`\\u([0-9a-f]{4})`)

func newStep(name, pattern, replacement string) step {
	return step{name, pattern, replacement, regexp.MustCompile(unicodeEscape.ReplaceAllString(pattern, `\x{$1}`))}
}

func (s step) apply(text string) string { return s.compiled.ReplaceAllString(text, s.replacement) }

func (a *Analyzer) add(name, pattern, replacement string) {
	a.steps = append(a.steps, newStep(name, pattern, replacement))
}

// NewAnalyzer chooses the steps that a lexicon's words need, such as removing the l' of l'eau for French. The code is
// that of their language, or "" if that is unknown. Clitics has a list for each language that it could be.
func NewAnalyzer(words []Word, stemmer Stemmer, code string, clitics [][]string) *Analyzer {
	a := &Analyzer{division: newStep("divider", divider, " ")}
	a.dotless = cases.Lower(language.Make(code)).String("I") == "ı" || isWrittenWith(words, func(r rune) bool { return r == 'ı' })
	a.add("apostrophe", `\u2019`, "'")
	ignored := `\u00ad\u2060\ufeff`
	if isWrittenWith(words, func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac) }) {
		ignored += vowelPoints()
	}
	a.add("marks", "["+ignored+"]", "")

	before, after := findClitics(words, stemmer, code != "", clitics)
	if len(before) > 0 {
		a.add("elision", "^(?:"+strings.Join(before, "|")+")'(..)", "$1")
	}
	// If this many different endings follow an apostrophe, they are inflections, as in Turkish Mardin'de. No list of those
	// would be complete, so we drop whatever follows an apostrophe.
	const openClass = 10
	if len(after) >= openClass {
		a.add("suffixes", "(..)'.+$", "$1")
		return a
	}
	if len(after) > 0 {
		a.add("enclitics", "(..)'(?:"+strings.Join(after, "|")+")$", "$1")
	}
	a.add("endings", "(.{4})'.{1,3}$", "$1") // as the stemmer reads an unknown word
	return a
}

// isWrittenWith reports whether the language uses certain letters. More than one word in twenty must have them, since a
// few foreign names could have any letter.
func isWrittenWith(words []Word, letters func(rune) bool) bool {
	with := 0
	for _, w := range words {
		if strings.ContainsFunc(w.Spelling, letters) {
			with++
		}
	}
	return 20*with > len(words)
}

// vowelPoints returns the vowel marks of scripts such as Hebrew and Arabic, which the stemmer ignores. They are written
// as ranges, to go inside a regular expression's brackets.
func vowelPoints() (ranges string) {
	isPoint := func(r rune) bool { return word.Unpointed(string(r)) == "" }
	const hebrew, devanagari = 0x590, 0x900
	for r := rune(hebrew); r < devanagari; r++ {
		if isPoint(r) && !isPoint(r-1) {
			ranges += fmt.Sprintf(`\u%04x`, r)
		} else if isPoint(r) && !isPoint(r+1) {
			ranges += fmt.Sprintf(`-\u%04x`, r)
		}
	}
	return ranges
}

func isLetters(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}

// token returns what the engine makes of a word. Engines lower-case letter by letter, so a final Σ becomes σ.
func (a *Analyzer) token(w string) string {
	if a.dotless {
		w = strings.ToLowerSpecial(unicode.TurkishCase, w)
	}
	if w = strings.ToLower(w); isLetters(w) {
		return w
	}
	for _, s := range a.steps {
		w = s.apply(w)
	}
	return w
}

// capitalised returns the ways to write a word with capitals that may not lower-case back to the same token, and so need
// lines of their own. Straße becomes STRASSE, and λόγος becomes ΛΌΓΟΣ or ΛΟΓΟΣ. In Turkish, the loanword Internet is
// lower-cased to ınternet.
func (a *Analyzer) capitalised(small string) []string {
	if rest, found := strings.CutPrefix(small, "i"); a.dotless && found {
		return []string{"I" + rest}
	}
	if a.dotless || word.CapitalsKey(small) == small {
		return nil
	}
	first, size := utf8.DecodeRuneInString(small)
	return []string{string(unicode.ToUpper(first)) + small[size:], strings.ToUpper(small), cases.Upper(language.Greek).String(small)}
}

// smallLetters returns a word as it is normally written in lower case. That is word.Fold, except that a Greek σ at the
// end of a word becomes ς.
func smallLetters(w string) string {
	folded := word.Fold(w)
	if !strings.Contains(folded, "σ") {
		return folded
	}
	letters := []rune(folded)
	for i, r := range letters {
		if r == 'σ' && i > 0 && unicode.IsLetter(letters[i-1]) && (i+1 == len(letters) || !unicode.IsLetter(letters[i+1])) {
			letters[i] = 'ς'
		}
	}
	return string(letters)
}
