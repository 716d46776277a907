package tree

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A Role says what a morpheme is.
type Role string

// The roles.
const (
	Root   Role = "root"
	Prefix Role = "prefix"
	Suffix Role = "suffix"
	Ending Role = "inflection"
)

// A Structure is a word's morphemes as a tree. It is either one morpheme, or the Parts that one step put together:
// unhappiness is [[un happy] ness].
type Structure struct {
	// Plain is a morpheme's usual spelling, and Surface the letters that it has in the word: happy and happi in happiness.
	Plain, Surface string
	Role           Role
	Parts          []Structure
	// verb is set on a suffix that makes a verb of a bare root, and holds that verb. If a later step drops the suffix, the
	// root is shown as the verb. So French votez is voter + -ez, although voter is vote + -er.
	verb string
}

func root(spelling string) Structure {
	return Structure{Plain: spelling, Surface: spelling, Role: Root}
}

func joined(parts ...Structure) Structure {
	if len(parts) == 1 {
		return parts[0]
	}
	return Structure{Parts: parts}
}

// Morphemes returns the morphemes from left to right. Their surfaces spell the word.
func (s Structure) Morphemes() (all []Structure) {
	if s.Parts == nil {
		return []Structure{s}
	}
	for _, part := range s.Parts {
		all = append(all, part.Morphemes()...)
	}
	return all
}

// String gives the bracketing: [[un happy] ness].
func (s Structure) String() string {
	if s.Parts == nil {
		return s.Plain
	}
	texts := make([]string, len(s.Parts))
	for i, part := range s.Parts {
		texts[i] = part.String()
	}
	return "[" + strings.Join(texts, " ") + "]"
}

// spelling returns the word that the morphemes spell.
func (s Structure) spelling() string {
	text := s.Surface
	for _, part := range s.Parts {
		text += part.spelling()
	}
	return text
}

// replacing returns the structure with each morpheme, in order, replaced by what change gives. A zero Structure removes it.
func (s Structure) replacing(change func(Structure) Structure) Structure {
	if s.Parts == nil {
		return change(s)
	}
	var parts []Structure
	for _, part := range s.Parts {
		if part = part.replacing(change); part.Parts != nil || part.Role != "" {
			parts = append(parts, part)
		}
	}
	return joined(parts...)
}

// spelledAs respells a word's morphemes as they stand in a stem that is made from the word. [friend ly] spelled as
// friendli has the surfaces friend and li.
//
// A suffix is left out if none of its letters remain. Heroism is linked to heroic, but has no -ic, and French votez is
// voter-ez and not vote-er-ez. If any other morpheme cannot be recognised in the stem, the results are the whole stem
// as one root, and false.
func (s Structure) spelledAs(stem string) (Structure, bool) {
	if s.spelling() == stem {
		return s, true
	}
	morphemes, letters := s.Morphemes(), []rune(stem)
	starts, _ := align(s.spelling(), stem)
	at, end := len(starts), len(letters)
	for i, m := range slices.Backward(morphemes) {
		at -= len([]rune(m.Surface))
		start := 0
		if i > 0 {
			start = starts[at]
		}
		surface := string(letters[start:end])
		switch isSuffix := i > 0 && (m.Role == Suffix || m.Role == Ending); {
		case alike(m.Surface, surface) || isSuffix && strings.ContainsAny(word.Loose(m.Surface), word.Loose(surface)):
			morphemes[i].Surface, end = surface, start
		case isSuffix:
			morphemes[i], morphemes[i-1].Plain = Structure{}, cmp.Or(m.verb, morphemes[i-1].Plain)
		default:
			return root(stem), false
		}
	}
	next := -1
	return s.replacing(func(Structure) Structure { next++; return morphemes[next] }), true
}

// alike reports whether two spellings can be one morpheme. It is enough that they start with the same letter (French
// lire, lect-), or both with a vowel. Otherwise they must agree in two letters after a changed first letter, or after a
// first vowel that one of them lacks (Spanish esfera, -sfera).
func alike(a, b string) bool {
	x, y := looseLetters(a), looseLetters(b)
	switch {
	case len(x) == 0 || len(y) == 0:
		return false
	case x[0] == y[0] || word.IsVowel(x[0]) && word.IsVowel(y[0]):
		return true
	}
	return word.SharedLength(x[1:], y[1:]) >= 2 ||
		word.IsVowel(x[0]) && word.SharedLength(x[1:], y) >= 2 || word.IsVowel(y[0]) && word.SharedLength(x, y[1:]) >= 2
}

// looseLetters returns a spelling's letters without case or accents. It gives exactly one for each letter of s, so that
// positions in the two agree.
func looseLetters(s string) []rune {
	letters := []rune(s)
	for i, letter := range letters {
		if 'a' <= letter && letter <= 'z' {
			continue
		}
		if loose := word.Loose(string(letter)); loose != "" {
			letters[i], _ = utf8.DecodeRuneInString(loose)
		}
	}
	return letters
}

// stemLetters is looseLetters with i for y, which stems exchange freely: city, cities.
func stemLetters(s string) []rune {
	letters := looseLetters(s)
	for i, letter := range letters {
		if letter == 'y' {
			letters[i] = 'i'
		}
	}
	return letters
}

// These are the costs of align's edits. A stem readily changes a vowel, doubles a letter or loses its last letters, so
// each of those costs vowelCost. Other changes to consonants cost more.
const vowelCost, consonantCost = 1, 2

// align finds the cheapest edits that turn a word into a stem that is made from it, by weighted edit distance. For each
// letter of the word, starts gives its position in the stem, or where it would be if it was dropped. Added letters thus
// belong with the letter before them, as the s of Arbeitsplatz belongs with Arbeit.
func align(from, to string) (starts []int, cost int) {
	a, b := stemLetters(from), stemLetters(to)
	weight := func(letters []rune, i int) int {
		if word.IsVowel(letters[i]) || !unicode.IsLetter(letters[i]) || i > 0 && letters[i] == letters[i-1] {
			return vowelCost
		}
		return consonantCost
	}
	replace := func(i, j int) int {
		switch x, y := word.IsVowel(a[i]), word.IsVowel(b[j]); {
		case a[i] == b[j]:
			return 0
		case x != y:
			return vowelCost + consonantCost
		case x:
			return vowelCost
		}
		return consonantCost
	}
	// rest[i*width+j] is the cost of making b[j:] from a[i:].
	width := len(b) + 1
	rest := make([]int, (len(a)+1)*width)
	for i := len(a); i >= 0; i-- {
		for j := len(b); j >= 0; j-- {
			switch at := i*width + j; {
			case j == len(b):
				rest[at] = (len(a) - i) * vowelCost
			case i == len(a):
				rest[at] = rest[at+1] + weight(b, j)
			default:
				rest[at] = min(rest[at+width+1]+replace(i, j), rest[at+width]+weight(a, i), rest[at+1]+weight(b, j))
			}
		}
	}
	starts = make([]int, len(a))
	for i, j := 0, 0; i < len(a); {
		switch at := i*width + j; {
		case j < len(b) && a[i] != b[j] && rest[at] == rest[at+1]+weight(b, j) && rest[at] < rest[at+width+1]+replace(i, j):
			j++
		case j < len(b) && rest[at] == rest[at+width+1]+replace(i, j):
			starts[i], i, j = j, i+1, j+1
		case j == len(b) || rest[at] == rest[at+width]+weight(a, i):
			starts[i], i = j, i+1
		default:
			j++
		}
	}
	return starts, rest[0]
}
