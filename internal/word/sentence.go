package word

import (
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// reach is how many bytes on each side of the gap between two words are shown to the Unicode rules, at most.
const reach = 256

// SentenceEnds reports whether a sentence ends in text[end:next], which is the gap between two words. It follows the
// Unicode rules (UAX #29), and a line break always ends a sentence. The commonest gaps are decided here, since the
// library that has the full rules is slower.
func SentenceEnds(text string, end, next int) bool {
	plain := true
	for _, b := range []byte(text[end:next]) {
		if b == '\n' {
			return true
		}
		plain = plain && b < utf8.RuneSelf && b != '.' && b != '!' && b != '?' && b != '\r'
	}
	if plain {
		return false
	}
	// A full stop and a space end a sentence if an ASCII capital follows, but not if a small letter does, as in "etc.
	// and".
	if first := text[next] | 0x20; text[end:next] == ". " && 'a' <= first && first <= 'z' {
		return text[next] != first
	}
	// The rules look back to the last letter, and ahead to the next one.
	from := end
	for from > max(0, end-reach) {
		r, size := utf8.DecodeLastRuneInString(text[:from])
		if from -= size; unicode.IsLetter(r) || unicode.IsDigit(r) {
			break
		}
	}
	to := next
	for to < min(len(text), next+reach) {
		r, size := utf8.DecodeRuneInString(text[to:])
		if to += size; unicode.IsLetter(r) || r == '\n' {
			break
		}
	}
	for segments := sentences.FromString(text[from:to]); segments.Next(); {
		if at := from + segments.End(); at > end {
			return at <= next
		}
	}
	return false
}
