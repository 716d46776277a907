package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// appendCaseKey appends the case key of a normalised spelling, which is the same for all its letter cases: Straße and
// STRASSE both give strasse. It equals word.CapitalsKey, but seldom allocates.
func appendCaseKey(key []byte, spelling string) []byte {
	start := len(key)
	for _, r := range spelling {
		switch {
		case r < utf8.RuneSelf:
			if 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
			key = append(key, byte(r))
		case r == 'ß' || r == 'ẞ':
			key = append(key, "ss"...)
		case r == 'ı':
			key = append(key, 'i')
		case 0x300 <= r && r < 0x400 || 0x1f00 <= r && r < 0x2000: // combining accents, Greek
			return append(key[:start], word.CapitalsKey(spelling)...)
		default:
			key = utf8.AppendRune(key, word.FoldRune(r))
		}
	}
	return key
}

func caseKey(spelling string) string { return asString(appendCaseKey(nil, spelling)) }

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// isUnspaced reports whether s is in a script that has no spaces between
// words, where the Unicode rules give single characters or syllables.
func isUnspaced(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return first >= 0xe00 && unicode.In(first, unspacedScripts...)
}

// appendPieces appends the words that one with hyphens or apostrophes counts towards, if it is no entry itself. Those are
// its hyphenated pieces, each without the shorter side of an apostrophe: l'homme gives homme, and governor's gives
// governor.
func appendPieces(pieces []string, s string) []string {
	if strings.IndexByte(s, '-') < 0 && strings.IndexByte(s, '\'') < 0 {
		return pieces
	}
	for piece := range strings.SplitSeq(s, "-") {
		host := ""
		for side := range strings.SplitSeq(piece, "'") {
			if word.IsNamePrefix(host) && strings.HasPrefix(piece[2:], side) {
				side = piece[:2+len(side)]
			}
			host = longer(host, side)
		}
		pieces = append(pieces, host)
	}
	return pieces
}

// isPrefixedName reports whether s is spelled as D'Arcy is, with a capital on each side of the apostrophe. The caller
// tells it from an elided word, as in L'Italie, by its position: that has its first capital only at the start of a
// sentence.
func isPrefixedName(s string) bool {
	prefix, name, found := strings.Cut(s, "'")
	return found && word.Capitalised(prefix) && word.Capitalised(name) && !word.InCapitals(s) && !strings.ContainsAny(name, "'-")
}

func longer(a, b string) string {
	if utf8.RuneCountInString(b) > utf8.RuneCountInString(a) {
		return b
	}
	return a
}
