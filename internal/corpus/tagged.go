package corpus

import (
	"bytes"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// A taggedToken is a form with what a tagger said of it. In a part it is stored as one string, its key. That is the
// form, the lemma, and three digits for the part of speech, the gender and whether it is a function word, with tabs
// between these three fields. If it has a cell, the cell's part of speech and features are two more fields before the
// digits.
type taggedToken struct {
	form, lemma string // lemma is "" where unknown, and keeps any marks between its parts, as in tiede#kunta
	input.Tag
	cell word.Cell
}

func (t taggedToken) appendKey(key []byte) []byte {
	key = append(append(key, t.form...), '\t')
	key = append(append(key, t.lemma...), '\t')
	if t.cell != (word.Cell{}) {
		key = append(append(append(append(key, t.cell.POS...), '\t'), t.cell.Features...), '\t')
	}
	key = append(key, '0'+byte(t.POS), '0'+byte(t.Gender), '0')
	if t.Function {
		key[len(key)-1] = '1'
	}
	return key
}

// parseTagged undoes appendKey. It reports false if key is the spelling of an untagged token.
func parseTagged(key string) (t taggedToken, ok bool) {
	n := len(key) - len("\t000")
	if n < 0 || key[n] != '\t' {
		return t, false
	}
	t.form, t.lemma, ok = strings.Cut(key[:n], "\t")
	t.lemma, t.cell.POS, _ = strings.Cut(t.lemma, "\t")
	t.cell.POS, t.cell.Features, _ = strings.Cut(t.cell.POS, "\t")
	t.Tag = input.Tag{POS: min(word.POS(key[n+1]-'0'), word.Other), Gender: word.Gender(key[n+2]-'0') & 7, Function: key[n+3] == '1'}
	return t, ok
}

// headword is the lemma as it is written or, for lack of one, the form.
func (t taggedToken) headword() string {
	if t.lemma == "" {
		return t.form
	}
	return spellLemma(t.form, t.lemma, t.POS)
}

// addTagged adds a token, unless it is punctuation, and returns the gap that
// stands before the next one.
func (b *builder) addTagged(t taggedToken, before gap) gap {
	if t.lemma == "_" || t.lemma == "<unknown>" || t.lemma == "--" {
		t.lemma = ""
	}
	// The Corpus Workbench writes a set as |a|b|.
	t.lemma, _, _ = strings.Cut(strings.TrimPrefix(t.lemma, "|"), "|")
	t.form, t.lemma = input.Unescape(t.form), input.Unescape(t.lemma)
	start := len(b.scratch)
	switch {
	case strings.ContainsFunc(t.form, unicode.IsLetter):
		if t.lemma == "" && t.POS == word.Untagged {
			b.scratch = append(b.scratch, t.form...)
			b.addWord(b.scratch[start:], before)
		} else {
			b.scratch = t.appendKey(b.scratch)
			b.add(b.scratch[start:], inside)
		}
	case strings.ContainsFunc(t.form, unicode.IsDigit):
		b.add(nil, inside)
	default:
		return max(before, gapOf(t.form))
	}
	return spaceGap
}

// isAmbiguous reports whether a tag's meaning differs from one tag set to the next:
// S is an adjective in WordNet, a noun in Estonian and a preposition in MULTEXT.
func isAmbiguous(tag string) bool { return len(tag) == 1 && strings.ContainsAny(tag, "SRJsrj") }

// splitCells fills cells with the first trimmed cells of line, and counts them all.
func splitCells(line, separator string, cells []string) (n int) {
	clear(cells)
	for cell := range strings.SplitSeq(line, separator) {
		if n < len(cells) {
			cells[n] = strings.TrimSpace(cell)
		}
		n++
	}
	return n
}

// cutAfter returns the end of the last whole line of text that closes a sentence.
func cutAfter(text []byte, closes func(line string) bool) int {
	last := bytes.LastIndexByte(text, '\n')
	for end := last; end > 0; {
		start := bytes.LastIndexByte(text[:end], '\n')
		if closes(strings.TrimSpace(asString(text[start+1 : end]))) {
			return end + 1
		}
		end = start
	}
	return last + 1
}
