package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// conllu is the format of Universal Dependencies. CoNLL-U Plus names its columns in its first line.
type conllu struct {
	// These are the places of the columns, and their number. A column that the file lacks gets the place width, where parse
	// keeps an empty cell.
	id, form, lemma, upos, xpos, features, width int
}

const standardColumns = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"

func newCoNLLU(columns string) conllu {
	names := strings.Fields(strings.ToUpper(columns))
	place := func(wanted ...string) int {
		if at := slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) }); at >= 0 {
			return at
		}
		return len(names)
	}
	return conllu{place("ID"), place("FORM"), place("LEMMA"), place("UPOS", "UPOSTAG"), place("XPOS", "XPOSTAG"), place("FEATS"), len(names)}
}

// declaredColumns reads "# global.columns = ID FORM".
func declaredColumns(line string) (columns string, found bool) {
	name, columns, _ := strings.Cut(line, "=")
	return columns, line[0] == '#' && strings.TrimSpace(name[1:]) == "global.columns"
}

// asCoNLLUPlus looks for the names of the columns among the comments that start a file.
func asCoNLLUPlus(lines []string) (c conllu, ok bool) {
	for _, line := range lines {
		if columns, found := declaredColumns(line); found || line[0] != '#' {
			return newCoNLLU(columns), found
		}
	}
	return c, false
}

func (conllu) cut(text []byte) int {
	return cutAfter(text, func(line string) bool { return line == "" })
}

func (c conllu) parse(text []byte, into *builder) (int, error) {
	cells := make([]string, c.width+1)
	number, before, parsed := -1, spaceGap, map[[2]string]word.Cell{}
	for line := range strings.Lines(asString(text)) {
		number++
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" {
			into.endSentence()
			continue
		}
		if columns, found := declaredColumns(line); found && c.form == c.width {
			return number, errors.New("the columns must include FORM")
		} else if found && newCoNLLU(columns) != c {
			return number, errors.New("the columns change here; give each part as a file of its own")
		}
		if line[0] == '#' && (c.form > 0 || !strings.HasPrefix(line, "#\t")) {
			continue
		}
		if n := splitCells(line, "\t", cells[:c.width]); n != c.width {
			return number, fmt.Errorf("CoNLL-U has %d tab-separated columns, and this line has %d", c.width, n)
		}
		if strings.ContainsAny(cells[c.id], "-.") { // a range or an empty node
			continue
		}
		if cells[c.id] == "1" {
			into.endSentence()
		}
		tag, _ := input.ParseTag(cells[c.upos])
		if tag.POS == word.Untagged && !isAmbiguous(cells[c.xpos]) {
			tag, _ = input.ParseTag(cells[c.xpos])
		}
		if _, value, found := strings.Cut(cells[c.features], "Gender="); found && tag.POS == word.Noun {
			value, _, _ = strings.Cut(value, "|")
			tag.Gender, _ = input.ParseGender(value)
		}
		given := [2]string{cells[c.upos], cells[c.features]}
		cell, seen := parsed[given]
		if !seen {
			cell, _ = input.ParseCell(word.Untagged, given[0], given[1])
			parsed[given] = cell
		}
		before = into.addTagged(taggedToken{cells[c.form], cells[c.lemma], tag, cell}, before)
	}
	return 0, nil
}
