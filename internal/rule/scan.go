package rule

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/input"
)

// A scanner reads the pieces of a rule file as the parser asks for them. We cannot split the text into tokens
// beforehand, since a rule's name (-ness, ge-…-e) is one token only at the start of a statement.
//
// The first error moves the scanner to the end of the text. Every loop of the parser then ends, so it need not check
// for errors.
type scanner struct {
	path, text string
	at         int
	// end is where the last piece read ended, before any space after it.
	end int
	err error
}

func (s *scanner) failAt(at int, format string, args ...any) {
	if s.err == nil {
		before := s.text[:at]
		s.err = &input.Error{
			Path: s.path, Line: 1 + strings.Count(before, "\n"),
			Column: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]),
			Cause:  fmt.Errorf(format, args...),
		}
	}
	s.at = len(s.text)
}

// want reports what should have come next.
func (s *scanner) want(what string) {
	if s.done() {
		s.failAt(s.end, "want %s, found the end of the file", what)
		return
	}
	s.failAt(s.at, "want %s, found %.30q", what, s.peek(func(r rune) bool { return !unicode.IsSpace(r) }))
}

func (s *scanner) done() bool { return s.at == len(s.text) }

func (s *scanner) rest() string { return s.text[s.at:] }

// onNewLine reports whether a line ended since the last piece.
func (s *scanner) onNewLine() bool { return s.done() || strings.Contains(s.text[s.end:s.at], "\n") }

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest(), "\n")
	return line
}

// advance passes n bytes, and then any space and comments.
func (s *scanner) advance(n int) {
	if s.err != nil {
		return
	}
	s.at += n
	s.end = s.at
	for {
		s.at += len(s.peek(unicode.IsSpace))
		switch rest := s.rest(); {
		case strings.HasPrefix(rest, "--"):
			s.at += len(s.restOfLine())
		case strings.HasPrefix(rest, "{-"):
			length := strings.Index(rest, "-}")
			if length < 0 {
				s.failAt(s.at, "this comment is never closed by -}")
				return
			}
			s.at += length + len("-}")
		default:
			return
		}
	}
}

func (s *scanner) peek(within func(rune) bool) string {
	rest := s.rest()
	for i, r := range rest {
		if !within(r) {
			return rest[:i]
		}
	}
	return rest
}

func (s *scanner) peekIdentifier() string {
	return s.peek(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' })
}

// peekName returns what could be a rule's name.
func (s *scanner) peekName() string {
	name := s.peek(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune(`=:("`, r) })
	name, _, _ = strings.Cut(name, "--")
	return name
}

func (s *scanner) accept(symbol string) bool {
	found := strings.HasPrefix(s.rest(), symbol)
	if found {
		s.advance(len(symbol))
	}
	return found
}

func (s *scanner) acceptWord(keyword string) bool {
	return s.peekIdentifier() == keyword && s.accept(keyword)
}

func (s *scanner) expect(symbol string) {
	if !s.accept(symbol) {
		s.want(symbol)
	}
}

// maxString bounds quoted text, in bytes.
const maxString = 1000

func (s *scanner) quoted() string {
	if !strings.HasPrefix(s.rest(), `"`) {
		s.want(`text in straight double quotes, such as "er"`)
		return ""
	}
	literal, err := strconv.QuotedPrefix(s.rest())
	if err != nil {
		s.failAt(s.at, `this text has no closing quote, or a single \ where \\ is needed`)
		return ""
	}
	text, _ := strconv.Unquote(literal)
	if len(text) > maxString || !utf8.ValidString(text) {
		s.failAt(s.at, "quoted text must be UTF-8 of at most %d bytes", maxString)
		return ""
	}
	s.advance(len(literal))
	return text
}
