package input

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file undoes what other programs leave in text: a terminal's colour codes, and HTML's entities.

const escape = 0x1b

// terminalCode matches ECMA-48's control sequences, links and window titles, and choices of character set.
var terminalCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|[()][0-~])`)

var leadingCode = regexp.MustCompile("^" + terminalCode.String())

// WithoutColours removes a terminal's codes from text. Open does that for a whole file, but cannot see the codes that
// JSON has escaped as \u001b, so a decoded JSON string needs this call.
func WithoutColours(text string) string {
	if strings.IndexByte(text, escape) < 0 {
		return text
	}
	return terminalCode.ReplaceAllString(text, "")
}

// wholeCodes returns the length of text without an unfinished terminal code at its end, whose rest the next read may
// bring.
func wholeCodes(text []byte) int {
	const longest = 4 << 10
	from := bytes.LastIndexByte(text, '\n') + 1
	for {
		at := bytes.IndexByte(text[from:], escape)
		if at < 0 {
			return len(text)
		}
		from += at
		code := leadingCode.Find(text[from:min(len(text), from+longest)])
		if code == nil && len(text)-from < longest {
			return from
		}
		from += max(1, len(code))
	}
}

// Unescape replaces HTML's entities, also those that were escaped twice.
// Each must end in a semicolon, so that R&D and ?a=1&copy=2 stay as they are.
func Unescape(text string) string { return unescape(text, func(rune) bool { return true }) }

// UnescapeLetters replaces only the entities for what stands inside words: letters such as &auml;, accents, soft hyphens
// and apostrophes. It leaves others such as &lt; and &quot;, whose characters could be taken for markup or separators.
func UnescapeLetters(text string) string {
	return unescape(text, func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.M) || r == '\u00ad' || r == '’' || r == '\''
	})
}

var entity = regexp.MustCompile(`^&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});`)

func unescape(text string, wanted func(rune) bool) string {
	var plain strings.Builder
	done := 0
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '&')
		if next < 0 {
			break
		}
		at += next
		found := entity.FindStringSubmatch(text[at:min(len(text), at+64)])
		if found == nil {
			continue
		}
		// Package html would read &nothing; as &not followed by "hing;". A semicolon that is left over shows such a partial
		// match.
		meaning := html.UnescapeString("&" + found[1] + ";")
		if r, size := utf8.DecodeRuneInString(meaning); wanted(r) && !strings.HasSuffix(meaning[size:], ";") {
			plain.WriteString(text[done:at])
			plain.WriteString(meaning)
			done = at + len(found[0])
		}
	}
	if done == 0 {
		return text
	}
	plain.WriteString(text[done:])
	return plain.String()
}
