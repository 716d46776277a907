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

// divider becomes a space before the text is split. Unicode would keep the Finnish EU:ssa whole, and it would miss EU.
const divider = ":"

// An Analyzer is what an engine does to a token before it looks it up.
type Analyzer struct {
	// dotless says that I is the capital of ı.
	dotless bool
	// markedEnding matches a mark with one of the endings that it sets off, or is "".
	markedEnding string
	// division is done to the text before it is split.
	division step
	// steps follow the lower-casing.
	steps []step
}

// DropEndings makes the engine leave out the endings that a mark sets off, as the stemmer does. It would otherwise
// keep Arbeiter_innen whole, and read Arbeiter*innen as Arbeiter and innen.
func (a *Analyzer) DropEndings(marks string, endings []string) {
	if marks == "" || len(endings) == 0 {
		return
	}
	endings = slices.SortedStableFunc(slices.Values(endings), func(x, y string) int { return len(y) - len(x) })
	a.markedEnding = "[" + marks + "](?:" + strings.Join(endings, "|") + ")"
	a.division = newStep("divider", "(?i)"+a.markedEnding+`([^\p{L}\p{N}]|$)|`+divider, " $1")
}

// A step replaces what a regular expression matches in a token. It is written in what the
// dialects of Go, Java and PostgreSQL share, with \uXXXX, and with . for a token's letters.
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

// NewAnalyzer fits an analyzer to a lexicon's words. It takes the code of their language,
// which may be "", and the clitics of each language that it could be.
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
	// So many are a case system, of which no list is complete.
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

// isWrittenWith reports whether more words have some letters than foreign names would explain.
func isWrittenWith(words []Word, letters func(rune) bool) bool {
	with := 0
	for _, w := range words {
		if strings.ContainsFunc(w.Spelling, letters) {
			with++
		}
	}
	return 20*with > len(words)
}

// vowelPoints returns the ranges of the marks that the stemmer ignores.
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

// capitalised returns the ways of writing a word with capitals that lose something
// of it: ΛΌΓΟΣ and ΛΟΓΟΣ, STRASSE, and the foreign Internet where I belongs to ı.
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

// smallLetters returns a word as it is written without capitals: with ς where σ ends it.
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
