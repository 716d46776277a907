package hunspell

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A condition is what a word must start with to take a prefix, or end with to take a suffix. It has a position for each
// letter: "[^aeiou]y" has two.
type condition []position

// A position matches any one of its letters or, if it is negated, any other letter. The dot, which matches anything, is
// a negated position without letters.
type position struct {
	letters string
	negated bool
}

func (p position) matches(r rune) bool { return strings.ContainsRune(p.letters, r) != p.negated }

func (c condition) matches(side side, text string) bool {
	for i := range c {
		if text == "" {
			return false
		}
		var r rune
		var size int
		if side == front {
			r, size = utf8.DecodeRuneInString(text)
			text = text[size:]
		} else {
			r, size = utf8.DecodeLastRuneInString(text)
			text, i = text[:len(text)-size], len(c)-1-i
		}
		if !c[i].matches(r) {
			return false
		}
	}
	return true
}

func (p *parser) condition(raw string) (uint32, error) {
	if number, known := p.conditionNumbers[raw]; known {
		return number, nil
	}
	pattern, err := p.encoding.decode(raw)
	if err != nil {
		return 0, err
	}
	if pattern == "." {
		pattern = "" // no condition, so it holds even for what FULLSTRIP has emptied
	}
	var c condition
	for rest := pattern; rest != ""; {
		plain, bracketed, opened := strings.Cut(rest, "[")
		for _, r := range p.normalize(plain) {
			if r == '.' {
				c = append(c, position{negated: true})
			} else {
				c = append(c, position{letters: string(r)})
			}
		}
		set, after, closed := strings.Cut(bracketed, "]")
		if opened && !closed {
			return 0, fmt.Errorf("the condition %.30q lacks a closing bracket", pattern)
		}
		if rest = after; opened {
			letters, negated := strings.CutPrefix(set, "^")
			c = append(c, position{strings.Map(p.normalizeRune, letters), negated})
		}
	}
	if p.mirrored {
		slices.Reverse(c)
	}
	return intern(p.conditionNumbers, raw, &p.conditions, c), nil
}

// normalizeRune normalises one letter of a set in brackets. We cannot normalise the set as a string, since an accent in
// it would then be composed with the letter before it.
func (p *parser) normalizeRune(r rune) rune {
	if normal := []rune(p.normalize(string(r))); len(normal) == 1 {
		return normal[0]
	}
	return r
}
