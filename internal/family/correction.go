package family

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// This file reads a user's corrections, which always win over the model.
//
// A line is a directive and its words:
//
//	join   mouse mousy
//	apart  universe university   # a comment
//	base   unhappiness unhappy   # a word, and what it is made from
//	root   corner                # made from none
//	form   mouse mice            # a lemma, and its forms

// maxCorrectionWords bounds the words on one line.
const maxCorrectionWords = 1000

// A Directive says what a correction asks for.
type Directive string

// The kinds, as a file spells them.
const (
	Join  Directive = "join"
	Apart Directive = "apart"
	Base  Directive = "base"
	Root  Directive = "root"
	Form  Directive = "form"
)

// Directives lists the kinds.
var Directives = []Directive{Join, Apart, Base, Root, Form}

// A Correction is one line.
type Correction struct {
	Kind  Directive
	Words []word.Entry
	Line  int
}

// A Corrections holds corrections that do not contradict each other.
type Corrections []Correction

// ReadCorrections reads a corrections file.
func ReadCorrections(f input.File) (Corrections, error) {
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	return ParseCorrections(f.Name(), text)
}

// ParseCorrections reads corrections from text. Errors carry name and the line.
func ParseCorrections(name, text string) (Corrections, error) {
	list, err := parseLines(name, text)
	if err != nil {
		return nil, err
	}
	if line, err := list.Contradiction(); err != nil {
		return nil, &input.Error{Path: name, Line: line, Cause: err}
	}
	return list, nil
}

// StoredCorrections reads the corrections that a lexicon holds. A file from an earlier release may both join two
// homographs and keep them apart. It must still open, so a contradiction is no error here. The apart lines win, as they
// did when that lexicon was built, and the lines that contradict them are dropped.
func StoredCorrections(text string) (Corrections, error) {
	list, err := parseLines("the lexicon's corrections", text)
	if _, contradiction := list.Contradiction(); contradiction == nil {
		return list, err
	}
	kept := slices.DeleteFunc(slices.Clone(list), func(c Correction) bool { return c.Kind != Apart })
	kept, _ = kept.Admit(list)
	return kept.distinct(), nil
}

func parseLines(name, text string) (Corrections, error) {
	var list Corrections
	number := 0
	for line := range strings.Lines(text) {
		number++
		cells := splitCorrection(line)
		if len(cells) == 0 {
			continue
		}
		c, err := parseCorrection(cells)
		if err != nil {
			return nil, &input.Error{Path: name, Line: number, Cause: err}
		}
		c.Line = number
		list = append(list, c)
	}
	return list, nil
}

var (
	// comment matches a line up to the end of its comment. A # starts one only outside quotes and at the start of a word,
	// so C# is a word.
	comment = regexp.MustCompile(`^((?:"[^"]*"|[^"#]|[^\s,;"]#)*?)(?:^|[\s,;])#.*`)
	quoted  = regexp.MustCompile(`"[^"]*"`)
	// A cell is in double quotes, or runs to the next separator. A space ends a spacedCell, but not a delimitedCell.
	spacedCell    = regexp.MustCompile(`"[^"]*"|[^\s\pZ,;]+`)
	delimitedCell = regexp.MustCompile(`"[^"]*"|[^\s\pZ,;][^\t\r\n,;]*`)
)

// splitCorrection cuts a line into its directive and its words. The line may have been typed, or saved from a
// spreadsheet. Spaces separate the words only if no tab, comma or semicolon does, so "ad hoc" in a spreadsheet's cell
// stays whole.
func splitCorrection(line string) []string {
	line = comment.ReplaceAllString(line, "$1")
	kind := spacedCell.FindStringIndex(line)
	if kind == nil {
		return nil
	}
	rest, cell := strings.Trim(line[kind[1]:], " \t\r\n,;"), spacedCell
	if strings.ContainsAny(quoted.ReplaceAllString(rest, "q"), "\t,;") {
		cell = delimitedCell
	}
	var cells []string
	for _, text := range append([]string{line[kind[0]:kind[1]]}, cell.FindAllString(rest, -1)...) {
		if text = word.Normalize(strings.Trim(text, `"`)); text != "" {
			cells = append(cells, text)
		}
	}
	return cells
}

func parseCorrection(cells []string) (Correction, error) {
	c := Correction{Kind: Directive(strings.ToLower(strings.TrimSuffix(cells[0], ":")))}
	switch {
	case !slices.Contains(Directives, c.Kind):
		return c, fmt.Errorf(`a correction starts with "join", "apart", "base", "root" or "form", not %.40q; start a comment with #`, cells[0])
	case c.Kind == Root && len(cells) < 2:
		return c, errors.New("root needs a word")
	case c.Kind == Base && len(cells) != 3:
		return c, errors.New("base needs two words: one, and the one that it is made from")
	case c.Kind != Root && len(cells) < 3:
		return c, fmt.Errorf("%s needs two or more words", c.Kind)
	case len(cells) > maxCorrectionWords+1:
		return c, fmt.Errorf("more than %d words on a line", maxCorrectionWords)
	}
	for _, cell := range cells[1:] {
		if utf8.RuneCountInString(cell) > word.MaxLength {
			return c, fmt.Errorf("a word has more than %d characters", word.MaxLength)
		}
		if strings.ContainsAny(cell, "\"\t\r") {
			return c, fmt.Errorf("%q holds a quotation mark or a tab", cell)
		}
		c.Words = append(c.Words, word.Parse(cell))
	}
	return c, nil
}

// Pairs yields the pairs of words in the lines of one kind. An apart line gives every two of its words. Any other line
// pairs its first word with each of the others: "form mouse mice mouses" gives mouse and mice, and mouse and mouses.
func (l Corrections) Pairs(kind Directive) iter.Seq2[word.Entry, word.Entry] {
	return func(yield func(a, b word.Entry) bool) {
		for _, c := range l {
			for i := 0; c.Kind == kind && i < len(c.Words) && (i == 0 || kind == Apart); i++ {
				for _, other := range c.Words[i+1:] {
					if !yield(c.Words[i], other) {
						return
					}
				}
			}
		}
	}
}

// String returns the correction as a line of a file, without its end.
func (c Correction) String() string {
	cells := []string{string(c.Kind)}
	for _, e := range c.Words {
		cell := e.Tagged()
		if spacedCell.FindString(cell) != cell || cell[0] == '#' {
			cell = `"` + cell + `"`
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ")
}

// Key returns a string that is equal for two lines that say the same thing, such as "apart corn corner" and "apart
// corner corn". It has nothing to do with a word's key.
func (c Correction) Key() string {
	ordered := map[Directive]int{Base: 2, Form: 1}[c.Kind]
	c.Words = slices.Clone(c.Words)
	slices.SortFunc(c.Words[ordered:], func(a, b word.Entry) int { return strings.Compare(a.Tagged(), b.Tagged()) })
	return c.String()
}

// Covers reports whether c says all that other does, so that other need not be added. "join a b c" covers "join a b".
func (c Correction) Covers(other Correction) bool {
	lacks := func(w word.Entry) bool {
		// A word without a tag means all its homographs in an apart or a root line, and the commonest one in the others.
		return !slices.Contains(c.Words, w) && (c.Kind != Apart && c.Kind != Root || !slices.Contains(c.Words, word.Entry{Lemma: w.Lemma}))
	}
	homographs := other.Kind == Apart && other.Words[0].Lemma == other.Words[1].Lemma
	if homographs || c.Kind == Base {
		return c.Key() == other.Key()
	}
	return c.Kind == other.Kind && (c.Kind != Form || c.Words[0] == other.Words[0]) && !slices.ContainsFunc(other.Words, lacks)
}

func (l Corrections) distinct() (first Corrections) {
	seen := map[string]bool{}
	for _, c := range l {
		if key := c.Key(); !seen[key] {
			seen[key], first = true, append(first, c)
		}
	}
	return first
}

// String returns the list as a file that ParseCorrections reads back, without repeats.
func (l Corrections) String() string {
	var text strings.Builder
	for _, c := range l.distinct() {
		text.WriteString(c.String() + "\n")
	}
	return text.String()
}

// Terms returns the corrections' words that the tokeniser would cut up, such as C#, .NET and e-mail. The stemmer must
// know them to keep them whole in running text.
func (l Corrections) Terms() (terms []string) {
	for _, c := range l {
		for _, e := range c.Words {
			if start, end := word.NextToken(e.Lemma, 0); start < end && end-start < len(e.Lemma) && !slices.Contains(terms, e.Lemma) {
				terms = append(terms, e.Lemma)
			}
		}
	}
	return terms
}

// Lemmas returns the lemmas that the form lines name, each once, in order.
func (l Corrections) Lemmas() (lemmas []inflect.Declared) {
	apart, at := map[string]bool{}, map[word.Entry]int{}
	for a, b := range l.Pairs(Apart) {
		apart[a.Lemma], apart[b.Lemma] = true, true
	}
	for _, o := range l.Origins() {
		if o.Kind != Form {
			continue
		}
		if _, seen := at[o.From]; !seen {
			at[o.From], lemmas = len(lemmas), append(lemmas, inflect.Declared{Entry: o.From, Own: apart[o.From.Lemma]})
		}
		d := &lemmas[at[o.From]]
		d.Forms, d.Own = append(d.Forms, o.Word.Lemma), d.Own || o.IsOwnLemma()
	}
	return lemmas
}
