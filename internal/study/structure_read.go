package study

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// An Analysis is an entry with its structure.
type Analysis struct {
	word.Counted
	Structure *Structure
}

// InLarge reports whether the entry belongs in Hathout's large lexicon, which has the nouns, verbs, adjectives and
// adverbs that are spelled in small letters only.
func (a Analysis) InLarge() bool {
	return a.POS >= word.Noun && a.POS <= word.Adverb && !strings.ContainsFunc(a.Lemma, func(r rune) bool { return !unicode.IsLower(r) })
}

// InSmall reports whether the entry belongs in Hathout's small lexicon. That has the words of the large one with at
// least 3 letters and a frequency of at least 20.
func (a Analysis) InSmall() bool {
	return a.InLarge() && utf8.RuneCountInString(a.Lemma) >= 3 && a.Frequency >= 20
}

// ReadStructures reads a table of lemma, structure, and optionally part of speech and
// frequency, or one of CELEX's files eml.cd, gml.cd and dml.cd.
func ReadStructures(f input.File) ([]Analysis, error) {
	f, err := f.Hold()
	if err != nil {
		return nil, err
	}
	layout, err := celexLayoutOf(f)
	if err != nil {
		return nil, err
	}
	var analyses []Analysis
	if layout != nil {
		analyses, err = layout.read(f)
	} else {
		analyses, err = readStructureTable(f)
	}
	if err == nil && analyses == nil {
		err = f.Errorf(0, "there are no structures in it")
	}
	return analyses, err
}

func readStructureTable(f input.File) (analyses []Analysis, err error) {
	const lemma, structure, tag, frequency = 0, 1, 2, 3
	schema := input.Schema{Kind: "a table of structures", Columns: []input.Column{
		input.LemmaColumn, {Names: []string{"structure", "struclab", "analysis", "parse"}}, input.TagColumn, input.FrequencyColumn}}
	schema.Columns[lemma].Names = append([]string{"lemma", "head"}, input.LemmaColumn.Names...)
	structured := false
	err = f.Table(schema, func(row input.Row) (err error) {
		var a Analysis
		structured = structured || row.Text(structure) != ""
		if a.Entry, err = row.Entry(lemma, tag); err != nil {
			return err
		}
		if a.Frequency, _, err = row.Number(frequency); err != nil {
			return err
		}
		if err := a.setStructure(row.Text(structure)); err != nil {
			return row.Errorf(structure, "%w", err)
		}
		analyses = append(analyses, a)
		return nil
	})
	if !structured {
		return nil, err
	}
	return analyses, err
}

// setStructure takes an empty text to mean that the word has no parts.
func (a *Analysis) setStructure(text string) (err error) {
	if strings.TrimSpace(text) == "" {
		a.Structure = simplex(a.Entry)
		return nil
	}
	if a.Structure, err = ParseStructure(text); err == nil && a.POS == word.Untagged {
		a.POS = a.Structure.POS()
	}
	return err
}

// A celexLayout says which columns of a CELEX file hold the headword, the structure and the flag for the default parse.
// Columns are separated by backslashes, and counted from 0. An entry may have several parses, each of which lies block
// columns to the right of the one before.
type celexLayout struct{ head, structure, isDefault, block int }

var (
	englishCELEX = celexLayout{1, 21, 10, 19}
	celexLayouts = []celexLayout{englishCELEX, {1, 13, 7, 15}, {1, 12, 7, 11}, {head: 0, structure: 1}} // eml, gml, dml, a web export
)

// celexLayoutOf returns the layout of the first line that has a structure, or nil.
func celexLayoutOf(f input.File) (found *celexLayout, err error) {
	err = f.Lines(func(_ int, line string) error {
		if found != nil || !strings.Contains(line, `\(`) {
			return nil
		}
		cells := strings.Split(line, `\`)
		for _, layout := range celexLayouts {
			if layout.structure < len(cells) && strings.HasPrefix(cells[layout.structure], "(") {
				found = &layout
				break
			}
		}
		return nil
	})
	return found, err
}

func (l *celexLayout) read(f input.File) (analyses []Analysis, err error) {
	var classes map[string]word.POS
	if *l == englishCELEX {
		if classes, err = readClasses(f); err != nil {
			return nil, err
		}
	}
	err = f.Lines(func(_ int, line string) (err error) {
		cells := strings.Split(strings.TrimSpace(line), `\`)
		if strings.Join(cells, "") == "" || len(cells) == 2 && strings.EqualFold(cells[1], "StrucLab") {
			return nil
		}
		if len(cells) <= l.structure {
			return errors.New("this line has too few columns; is the file cut short?")
		}
		var a Analysis
		if a.Lemma = word.Normalize(cells[l.head]); a.Lemma == "" || utf8.RuneCountInString(a.Lemma) > word.MaxLength {
			return errors.New("the headword is missing or too long")
		}
		structure := cells[l.structure]
		if l.block > 0 {
			if a.Frequency, err = strconv.ParseFloat(cells[2], 64); err != nil {
				return errors.New("the frequency, in column 3, is not a number")
			}
			structure = l.defaultParse(cells)
		}
		if structure == "" {
			a.POS = classes[cells[0]]
		}
		if err := a.setStructure(structure); err != nil {
			return err
		}
		analyses = append(analyses, a)
		return nil
	})
	return analyses, err
}

func (l *celexLayout) defaultParse(cells []string) string {
	for shift := 0; l.structure+shift < len(cells); shift += l.block {
		if cells[l.isDefault+shift] == "Y" {
			return cells[l.structure+shift]
		}
	}
	return cells[l.structure]
}

// readClasses returns the parts of speech by entry number, for the entries of eml.cd that have no structure to tell it.
// They are in esl.cd, which may lie beside eml.cd or, as on the CELEX disc, in a neighbouring folder. Without that file
// the result is empty.
func readClasses(eml input.File) (map[string]word.POS, error) {
	codes := map[string]word.POS{"1": word.Noun, "2": word.Adjective, "4": word.Verb, "7": word.Adverb}
	classes := map[string]word.POS{}
	for _, name := range []string{"esl.cd", "ESL.CD", "../esl/esl.cd", "../ESL/ESL.CD"} {
		path := filepath.Join(filepath.Dir(eml.Path), name)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		return classes, input.File{Path: path, Encoding: eml.Encoding}.Lines(func(_ int, line string) error {
			if cells := strings.Split(line, `\`); len(cells) > 3 {
				if classes[cells[0]] = codes[cells[3]]; classes[cells[0]] == word.Untagged {
					classes[cells[0]] = word.Other
				}
			}
			return nil
		})
	}
	return classes, nil
}

// ReadReference reads structures, and builds a Reference from a subset of them: "large", "small", or "" for all.
// untagged counts the entries that were left out only because they have no part of speech, nor a structure to take one
// from.
func ReadReference(file input.File, subset string) (_ *Reference, untagged int, _ error) {
	keep, known := map[string]func(Analysis) bool{
		"": func(Analysis) bool { return true }, "large": Analysis.InLarge, "small": Analysis.InSmall}[subset]
	if !known {
		return nil, 0, fmt.Errorf("unknown subset %q: want large or small", subset)
	}
	analyses, err := ReadStructures(file)
	if err != nil {
		return nil, 0, err
	}
	analyses = slices.DeleteFunc(analyses, func(a Analysis) bool {
		kept := keep(a)
		if !kept && a.POS == word.Untagged {
			if a.POS = word.Noun; keep(a) {
				untagged++
			}
		}
		return !kept
	})
	if len(analyses) == 0 {
		return nil, 0, file.Errorf(0, "no entry is in the %s subset", subset)
	}
	return NewReference(analyses), untagged, nil
}
