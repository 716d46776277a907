package tree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A Reader returns the likeliest lexeme of any word, and the cell of its paradigm that the word fills.
type Reader func(w string) (word.Entry, word.Cell)

// Word returns the structure of any word, whether the lexicon has it or not. A word with hyphens, spaces or an
// apostrophe is divided at those, and each piece is segmented on its own: French l'homme is le and homme. But a known
// word that has them is first tried whole.
func (s *Segmenter) Word(w string, read Reader) Structure {
	path, pieces := s.table.Follow(w), divide(w)
	if path.Known && strings.ContainsAny(path.Form, separators) || len(pieces) == 1 {
		// A known word with an apostrophe is one word: aujourd'hui.
		if whole := s.undivided(w, path, read); whole.Parts != nil || len(pieces) == 1 || !strings.ContainsAny(w, "- ") {
			return whole
		}
	}
	parts := make([]Structure, len(pieces))
	for i, piece := range pieces {
		if bare := strings.TrimRight(piece, "- "); isApostrophe(bare) {
			parts[i] = Structure{Plain: bare, Surface: piece, Role: Ending}
		} else if s.isAffix(word.Fold(piece)) {
			parts[i] = Structure{Plain: word.Fold(bare), Surface: piece, Role: Prefix}
		} else {
			parts[i] = s.Word(bare, read).typed(piece)
		}
	}
	return joined(parts...)
}

// undivided returns the structure of a word that is taken in one piece: that of its lemma, with the form's ending
// added.
func (s *Segmenter) undivided(w string, path table.Path, read Reader) Structure {
	lexeme, cell := read(w)
	if capitals := strings.TrimRightFunc(w, unicode.IsLower); !path.LemmaKnown && word.InCapitals(capitals) && capitals != w {
		// An abbreviation has no parts, but may have an ending: NGOs.
		return s.inflected(root(capitals), lexeme.POS, path.Form, cell).typed(w)
	}
	structure := s.walk().lexeme(lexeme)
	if s.table.Plain(word.Fold(lexeme.Lemma)) != s.table.Plain(path.Form) {
		structure = s.inflected(structure, lexeme.POS, path.Form, cell)
		// We believe a guess that a new word is a form only if we can find an ending in it.
		if !path.Known && !slices.ContainsFunc(structure.Morphemes(), func(m Structure) bool { return m.Role == Ending }) {
			if structure = s.walk().unlisted(word.Entry{Lemma: s.table.AsTyped(w, path.Form)}); structure.Parts == nil {
				return root(w)
			}
		}
	} else if structure.Parts == nil {
		return root(w)
	}
	switch isOrdinary := path.LemmaKnown && !word.HasCapital(lexeme.Lemma); {
	case !isOrdinary:
		structure = s.cased(structure.typed(w))
	case s.written == nil:
		structure = s.cased(structure)
	}
	return structure.typed(w)
}

// cased gives each root's plain spelling a capital if the root has one in the word, and takes it away if not. We do
// this for compounds, names, new words and lexicons of raw text, where a base's own capital says little. In a language
// that capitalises all nouns, roots keep theirs: Arbeitsplatz is Arbeit and Platz.
func (s *Segmenter) cased(structure Structure) Structure {
	return structure.replacing(func(m Structure) Structure {
		switch {
		case s.table.Compounding.CapitalNouns || m.Role != Root:
		case !word.HasCapital(m.Surface):
			m.Plain = strings.ToLower(m.Plain)
		case !word.HasCapital(m.Plain):
			m.Plain = word.Capitalise(m.Plain)
		}
		return m
	})
}

const separators = "- '’"

func isApostrophe(s string) bool { return strings.IndexAny(s, "'’") == 0 }

// divide cuts a word after each hyphen or space, and at an apostrophe. The apostrophe goes with the shorter side, which
// is the clitic: l' and homme, John and 's.
func divide(w string) (pieces []string) {
	at := strings.IndexAny(strings.TrimRight(w, separators), "- ")
	if at > 0 {
		rest := strings.TrimLeft(w[at:], "- ")
		return append(divide(w[:len(w)-len(rest)]), divide(rest)...)
	}
	if at = strings.IndexAny(strings.TrimRight(w, separators), "'’"); at <= 0 {
		return []string{w}
	}
	if _, size := utf8.DecodeRuneInString(w[at:]); 2*at+size < len(strings.TrimRight(w, separators)) {
		at += size
	}
	return []string{w[:at], w[at:]}
}

// typed gives the morphemes the letters of the word as it was typed, with its capitals and accents.
func (s Structure) typed(w string) Structure {
	if s.Parts == nil {
		s.Surface = w
		return s
	}
	s, _ = s.spelledAs(w)
	return s
}

// Typed is like Entry, but the surfaces spell w, which is the lemma as the user typed it.
func (s *Segmenter) Typed(id word.ID, w string) Structure { return s.Entry(id).typed(w) }
