package corpus

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// vertical is the format with one token on each line, as TreeTagger and the Corpus Workbench write it. A line has the
// form and perhaps a tag, a lemma and more, such as "governors NNS governor".
type vertical struct {
	separator        string
	form, tag, lemma int  // their columns, or noColumn
	marked           bool // sentences are marked by <s>; otherwise a full stop ends one
	lempos           bool // the lemma ends in a letter for its class, as in Sketch Engine's lead-v
	wordNet          bool // the tags are WordNet's letters
}

// noColumn stands for a column that the file lacks. Only the columns before it are read, so that cell is always empty.
const noColumn = 12

func isMarkup(line string) bool {
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && !strings.Contains(line, "\t")
}

// closes reports whether a line ends a sentence.
func (v vertical) closes(line string) bool {
	if !isMarkup(line) {
		form, rest, _ := strings.Cut(line, v.separator)
		if v.form > 0 {
			form, _, _ = strings.Cut(rest, v.separator)
		}
		return line == "" || !v.marked && (form == "." || form == "!" || form == "?")
	}
	name := strings.TrimPrefix(line[1:], "/")
	return slices.Contains([]string{"s", "sentence", "p", "text", "doc"}, strings.ToLower(name[:strings.IndexAny(name, " />")]))
}

func (v vertical) cut(text []byte) int { return cutAfter(text, v.closes) }

func (v vertical) parse(text []byte, into *builder) (int, error) {
	var cells [noColumn + 1]string
	before := spaceGap
	for line := range strings.Lines(asString(text)) {
		if line = strings.TrimSpace(line); !isMarkup(line) {
			splitCells(line, v.separator, cells[:noColumn])
			before = into.addTagged(v.token(cells[v.form], cells[v.tag], cells[v.lemma]), before)
		}
		if v.closes(line) {
			into.endSentence()
		}
	}
	return 0, nil
}

var lemposClasses = map[byte]word.POS{'n': word.Noun, 'v': word.Verb, 'j': word.Adjective}

func isLempos(form, lemma string) bool {
	n := len(lemma)
	return n > 2 && lemma[n-2] == '-' && lemma[n-1]-'a' < 26 && !strings.EqualFold(form, lemma)
}

func (v vertical) token(form, tag, lemma string) taggedToken {
	t := taggedToken{form: form, lemma: lemma}
	if v.wordNet || !isAmbiguous(tag) {
		t.Tag, _ = input.ParseTag(tag)
	}
	if v.lempos && isLempos(form, lemma) {
		if t.lemma = lemma[:len(lemma)-2]; t.POS == word.Untagged {
			t.POS = lemposClasses[lemma[len(lemma)-1]]
		}
	}
	return t
}

// A columnProfile counts what the cells of a column look like, in the rows that have a word.
type columnProfile struct {
	filled, tags, wordNet, nouns int // cells that are not empty, are known tags, are WordNet's letters, and tag a noun
	// These count the cells that start like the form, that only repeat it, and that add a class to it, as lead-v does.
	alike, same, lempos int
	small               int // cells that have a small letter, and are neither a tag nor features
}

var wordNetTag = regexp.MustCompile(`^(?i:[nvasrjbx])$`)

func (p *columnProfile) add(form, cell string) {
	if cell == "" || cell == "_" || cell == "|" || cell == "<unknown>" {
		return
	}
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	tag, known := input.ParseTag(cell)
	p.filled++
	count(&p.tags, known)
	count(&p.wordNet, wordNetTag.MatchString(cell))
	count(&p.nouns, tag.POS == word.Noun)
	count(&p.same, word.Fold(form) == word.Fold(cell))
	count(&p.alike, sharesStem(word.Loose(form), word.Loose(cell)) && (!known || word.Fold(form) == word.Fold(cell) || !word.InCapitals(cell)))
	count(&p.lempos, isLempos(form, cell))
	count(&p.small, strings.ContainsFunc(cell, unicode.IsLower) && !known && !strings.Contains(cell, "="))
}

// sharesStem reports whether the first two letters of lemma occur anywhere in form, as those of machen do in gemacht.
func sharesStem(form, lemma string) bool {
	start := []rune(strings.TrimPrefix(lemma, "|"))
	return len(start) > 0 && strings.Contains(form, string(start[:min(2, len(start))]))
}

// asVertical recognises a vertical file by its first lines, and finds its columns.
func asVertical(lines []string) (v vertical, ok bool) {
	v = vertical{separator: " ", tag: noColumn, lemma: noColumn}
	var tokens []string
	for _, line := range lines {
		if isMarkup(line) {
			v.marked = v.marked || strings.EqualFold(line, "</s>") || strings.EqualFold(line, "<s>") || strings.HasPrefix(line, "<s ")
		} else if !strings.HasPrefix(line, "# ") {
			tokens = append(tokens, input.Unescape(line))
		}
	}
	having := func(holds func(line string) bool) (n int) {
		for _, line := range tokens {
			if holds(line) {
				n++
			}
		}
		return n
	}
	switch {
	case len(tokens) == 0:
		return v, false
	case 2*having(func(line string) bool { return strings.Contains(line, "\t") }) > len(tokens):
		v.separator = "\t"
	case 5*having(spacedToken) <= 4*len(tokens):
		v.separator = "\t"
		return v, v.marked && 5*having(func(line string) bool { return strings.Contains(line, " ") }) <= len(tokens)
	}
	if having(func(line string) bool { return numberedToken.MatchString(line) }) == len(tokens) {
		v.form = 1
	}
	var cells [noColumn]string
	var profiles [noColumn]columnProfile
	words, phrases := 0, 0
	for _, line := range tokens {
		splitCells(line, v.separator, cells[:])
		if form := cells[v.form]; strings.Count(form, " ") > 1 || strings.Count(cells[v.form+1]+cells[v.form+2], " ") > 2 {
			phrases++
		} else if strings.ContainsFunc(form, unicode.IsLetter) {
			words++
			for c := v.form + 1; c < noColumn; c++ {
				profiles[c].add(form, cells[c])
			}
		}
	}
	v.chooseColumns(profiles[:], words)
	return v, 5*phrases <= len(tokens)
}

var numberedToken = regexp.MustCompile(`^\d+([-.]\d+)?\t[^\t]+\t`)

// spacedToken reports whether line is a token and its tag separated by a space, as in the CoNLL shared tasks: "governors
// NNS I-NP O".
func spacedToken(line string) bool {
	cells := strings.SplitN(line, " ", 3)
	if len(cells) < 2 || len(line) > 100 || strings.ContainsFunc(cells[1], unicode.IsLower) {
		return false
	}
	_, known := input.ParseTag(cells[1])
	return known && (len(cells[1]) > 1 || len(cells) == 2 || cells[0] == cells[1])
}

// chooseColumns finds the columns of the lemma and the tag among others, which may hold chunks, named entities or
// syntax. The lemma's is one that resembles the forms, and if possible does not just repeat them. The tag's is the one
// with the most tags that we know.
func (v *vertical) chooseColumns(profiles []columnProfile, words int) {
	const tooFewToTell = 10
	for _, isLemma := range []func(p columnProfile) bool{
		func(p columnProfile) bool { return 2*p.alike > p.filled && p.same < p.filled },
		func(p columnProfile) bool { return 2*p.alike > p.filled },
		func(p columnProfile) bool { return p.filled > 0 && p.small == p.filled && words < tooFewToTell },
	} {
		if c := slices.IndexFunc(profiles, isLemma); c >= 0 {
			v.lemma, v.lempos = c, 2*profiles[c].lempos > profiles[c].filled
			break
		}
	}
	// A column in which we know half of the tags or fewer has an unknown tag set. Any that we do know match only by accident.
	most := words / 2
	for c, p := range profiles {
		if c != v.lemma && p.tags > most {
			v.tag, most, v.wordNet = c, p.tags, p.wordNet == p.filled && p.nouns > 0
		}
	}
}
