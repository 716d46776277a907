package word

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// This file finds the words in running text by the Unicode rules (UAX #29), without allocating. For speed, it decides
// the common cases itself, and hands only the others to the uax29 library. Tests check that the two ways agree.

// Classes of bytes. A separator never joins words; a joiner may, between two
// letters or digits, as in don't and 3.14.
const (
	otherByte = iota
	alphanumeric
	separator
	joiner
)

var classes = func() (classes [256]uint8) {
	for b := range rune(utf8.RuneSelf) {
		switch {
		case unicode.IsLetter(b) || unicode.IsDigit(b):
			classes[b] = alphanumeric
		case strings.ContainsRune(`.,:;'`, b):
			classes[b] = joiner
		case b != '_':
			classes[b] = separator
		}
	}
	return classes
}()

// plainLetter reports whether text[i:] starts with a two-byte letter of the
// Latin, Greek or Cyrillic alphabet, for which no special rule holds.
func plainLetter(text string, i int) bool {
	if i+1 >= len(text) || text[i]&0xe0 != 0xc0 || text[i+1]&0xc0 != 0x80 {
		return false
	}
	r := uint(text[i]&0x1f)<<6 | uint(text[i+1]&0x3f)
	return plainLetters[r]
}

var plainLetters = func() (plain [0x800]bool) {
	for _, span := range [][2]rune{{0xc0, 0x2af}, {0x386, 0x481}, {0x48a, 0x52f}} {
		for r := span[0]; r <= span[1]; r++ {
			plain[r] = unicode.IsLetter(r)
		}
	}
	return plain
}()

// leadingLetters returns how many ASCII letters text starts with, up to 8. It tests the 8 bytes at once, as one number,
// because a loop would mispredict a branch at the end of each word.
func leadingLetters(text string) int {
	const each, high = 0x0101010101010101, 0x8080808080808080
	raw := binary.LittleEndian.Uint64([]byte(text[:8]))
	small := raw&^high | 0x20*each
	// In each byte, the first sum has its highest bit set from 'a' on, and the second after 'z'. &^raw rules out
	// non-ASCII.
	letters := (small + (0x80-'a')*each) &^ (small + (0x7f-'z')*each) &^ raw
	return bits.TrailingZeros64(^letters&high) / 8
}

// NextToken finds the first word or number at or after from, which is then text[start:end]. from must be 0 or the end
// of the previous token. If there is no further token, both results are len(text).
//
// As in Unicode and in search engines, an apostrophe between letters belongs to the word, and a hyphen separates two
// words: don't is one token, and well-known is two.
func NextToken(text string, from int) (start, end int) {
	start = from
	for start < len(text) && classes[text[start]] >= separator {
		start++
	}
	for end = start; ; end += 2 {
		for plainLetter(text, end) {
			end += 2
		}
		if end+16 <= len(text) && classes[text[end]] == alphanumeric {
			first, second := leadingLetters(text[end:]), leadingLetters(text[end+8:])
			end += first + second&-(first>>3)
		}
		for end < len(text) && classes[text[end]] == alphanumeric {
			end++
		}
		if end == len(text) || classes[text[end]] == separator {
			return start, end
		}
		if !plainLetter(text, end) {
			break
		}
	}
	if classes[text[end]] == joiner && (end+1 == len(text) || classes[text[end+1]] >= separator) {
		return start, end
	}
	if end == start && start > from {
		start-- // a mark belongs to the character before it
	}
	return nextByLibrary(text, start)
}

func nextByLibrary(text string, from int) (start, end int) {
	for segments := words.FromString(text[from:]); segments.Next(); {
		if isWord(segments.Value()) {
			return from + segments.Start(), from + segments.End()
		}
	}
	return len(text), len(text)
}

// isWord reports whether a segment is a word or a number, and not the spaces or punctuation between them. Its first
// character decides, after any underscores or other connectors.
func isWord(segment string) bool {
	for _, r := range segment {
		if !unicode.Is(unicode.Pc, r) {
			return unicode.IsLetter(r) || unicode.IsDigit(r)
		}
	}
	return false
}
