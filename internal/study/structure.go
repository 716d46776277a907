package study

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// maxNesting is the deepest structure accepted. Real ones stay under 10.
const maxNesting = 40

// A Structure is a word's analysis in CELEX's notation, or a part of one:
// ((govern)[V],(able)[A|V.])[A].
type Structure struct {
	// text is the notation, without spaces.
	text  string
	label string
	parts []*Structure
}

func (s *Structure) String() string { return s.text }

// isAffix is true for labels such as A|V., which say what the affix attaches to.
func (s *Structure) isAffix() bool { return strings.Contains(s.label, "|") }

// POS returns the structure's category as a part of speech.
func (s *Structure) POS() word.POS {
	for pos := word.Noun; pos <= word.Adverb; pos++ {
		if s.label == pos.String() {
			return pos
		}
	}
	return word.Other
}

// simplex returns the structure of a word that has no parts.
func simplex(entry word.Entry) *Structure {
	return &Structure{text: "(" + entry.Lemma + ")[" + entry.POS.String() + "]", label: entry.POS.String()}
}

// rewrite returns the notation of s, with each of its parts replaced by the text that the function part gives for it.
func (s *Structure) rewrite(part func(i int, p *Structure) string) string {
	if s.parts == nil {
		return s.text
	}
	texts := make([]string, len(s.parts))
	for i, p := range s.parts {
		texts[i] = part(i, p)
	}
	return "(" + strings.Join(texts, ",") + ")[" + s.label + "]"
}

// ParseStructure reads a structure in CELEX's notation. It allows spaces around the brackets and commas.
func ParseStructure(text string) (*Structure, error) {
	p := structureParser{rest: word.Normalize(text)}
	whole := p.rest
	s, wanted := p.structure(0)
	if wanted == "" && p.rest != "" {
		wanted = "nothing more"
	}
	if wanted != "" {
		at := 1 + utf8.RuneCountInString(whole[:len(whole)-len(p.rest)])
		return nil, fmt.Errorf("structure %.80q: want %s at character %d, as in ((govern)[V],(able)[A|V.])[A]", whole, wanted, at)
	}
	return s, nil
}

type structureParser struct{ rest string }

func (p *structureParser) take(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " "), sign)
	return found
}

// upToBracket takes the text before the next bracket.
func (p *structureParser) upToBracket() string {
	end := strings.IndexAny(p.rest, "()[]")
	if end < 0 {
		end = len(p.rest)
	}
	text := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	return text
}

// structure parses one structure. If that fails, wanted says what was expected at that place, for the error message.
func (p *structureParser) structure(depth int) (s *Structure, wanted string) {
	if depth > maxNesting {
		return nil, fmt.Sprintf("at most %d levels", maxNesting)
	}
	if !p.take("(") {
		return nil, `"("`
	}
	s = &Structure{}
	leaf := p.upToBracket()
	for more := leaf == "" && strings.HasPrefix(p.rest, "("); more; more = p.take(",") {
		part, wanted := p.structure(depth + 1)
		if wanted != "" {
			return nil, wanted
		}
		s.parts = append(s.parts, part)
	}
	if leaf == "" && s.parts == nil {
		return nil, "a morpheme"
	}
	if !p.take(")") {
		return nil, `")"`
	}
	if !p.take("[") {
		return nil, `"["`
	}
	if s.label = restoreBar(p.upToBracket()); s.label == "" {
		return nil, "a category"
	}
	if !p.take("]") {
		return nil, `"]"`
	}
	s.text = "(" + leaf + ")[" + s.label + "]"
	s.text = s.rewrite(func(_ int, part *Structure) string { return part.text })
	return s, ""
}

// restoreBar repairs an affix's label that has a space in place of its bar: "A V." becomes "A|V.".
func restoreBar(label string) string {
	return strings.Join(strings.FieldsFunc(label, func(r rune) bool { return r == ' ' || r == '|' }), "|")
}
