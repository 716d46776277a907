package corpus

import (
	"bytes"
	"regexp"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// A syntax is a format of sentences that a block can be in: running text, CoNLL-U or vertical.
type syntax interface {
	// cut returns where the last whole sentence of text ends, or 0.
	cut(text []byte) int
	// parse adds the sentences of text to into. With an error it returns the line of the fault, counted from 0.
	parse(text []byte, into *builder) (line int, err error)
}

// runningText is ordinary prose. It is split by the Unicode rules for words and sentences, in which every line break
// ends a sentence. An unwrapper has already removed the line breaks that stood inside sentences.
type runningText struct{}

// cut prefers the last line break. Failing that, it takes the last full stop in the second half of text that is not
// followed by a small letter or a digit, and failing that the last space.
func (runningText) cut(text []byte) int {
	if at := bytes.LastIndexByte(text, '\n'); at >= 0 {
		return at + 1
	}
	for end := len(text) - 1; ; {
		if end = bytes.LastIndex(text[:end], []byte(". ")); end < len(text)/2 {
			return bytes.LastIndexAny(text, " \t") + 1
		}
		if text[end+2]-'a' >= 26 && text[end+2]-'0' >= 10 {
			return end + 2
		}
	}
}

// parse keeps hyphenated words whole. Whether they are entries or count
// towards their pieces is decided once the totals are known.
func (runningText) parse(block []byte, into *builder) (int, error) {
	if plain := input.Unescape(asString(block)); plain != asString(block) {
		block = []byte(plain)
	}
	blankTags(block)
	text, previousEnd := asString(block), 0
	start, end := word.NextToken(text, 0)
	for start < len(text) {
		nextStart, nextEnd := word.NextToken(text, end)
		if text[min(end, len(text)-1)] != ' ' && nextStart < len(text) && isHyphen(text[end:nextStart]) {
			end = nextEnd
			continue
		}
		before := spaceGap
		if start != previousEnd+1 || text[previousEnd] != ' ' {
			if before = gapOf(text[previousEnd:start]); before == openingGap && word.SentenceEnds(text, previousEnd, start) {
				into.endSentence()
			}
		}
		into.addWord(block[start:end], before)
		previousEnd, start, end = end, nextStart, nextEnd
	}
	return 0, nil
}

var (
	htmlTag  = regexp.MustCompile(`^</?([a-zA-Z][a-zA-Z0-9]*)(\s+[\w:-]+=("[^"\n]*"|'[^'\n]*'|[^\s<>"']+))* */?>`)
	blockTag = regexp.MustCompile(`^(?i:p|br|div|li|t[dhr]|h[1-6]|title|doc|s)$`)
)

// blankTags overwrites with spaces the HTML and XML tags that extracted text often keeps. A tag such as <p> also becomes
// a line break, so that it ends the sentence.
func blankTags(text []byte) {
	const longest = 1000
	for at := bytes.IndexByte(text, '<'); at >= 0; at = bytes.IndexByte(text, '<') {
		text = text[at:]
		end := 1 + bytes.IndexAny(text[1:min(len(text), longest)], "<>\n")
		if tag := htmlTag.FindSubmatch(text[:end+1]); tag != nil {
			breaks := blockTag.Match(tag[1])
			for i := range tag[0] {
				text[i] = ' '
			}
			if breaks {
				text[0] = '\n'
			}
		}
		text = text[1:]
	}
}

func isHyphen(s string) bool { return s == "-" || s == "\u2010" || s == "\u2011" || s == brokenHyphen }

func gapOf(between string) gap {
	kind := spaceGap
	for _, r := range between {
		switch r {
		case ' ', '\t', '\u00a0':
		case ',', '(', ')':
			kind = commaGap
		default:
			return openingGap
		}
	}
	return kind
}
