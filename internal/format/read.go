// Package format reads and writes the files in which derivational lexicons are published: DErivBase's, DeriNet (Universal
// Derivations), MorphyNet, UniMorph and plain TSV. docs/formats.md describes them.
//
// [ReadLinks] takes a file in any of these, tells the format by its content, and gives an [Import]. MorphyNet's row "kind
// unkind J J un prefix" becomes a link from kind_A to unkind_A by the rule un-. An [Export] goes the other way, from a
// lexicon's families to a file. The subpackages hold other kinds of file.
package format

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// An Import holds the words, links and compounds that were read from a file.
type Import struct {
	// Words lists the entries, for a format that can have words without any link. Other formats leave it empty.
	Words []word.Entry
	Links []word.Link
	// Probabilities, if the file has judged its links, gives P(related) for each.
	Probabilities []float32
	Compounds     []Compound
}

// A Compound is a word made of others. It is not linked to them.
type Compound struct {
	Word  word.Entry
	Parts []word.Entry
}

// ReadLinks reads a file in any of the formats, which it tells by content.
func ReadLinks(file input.File) (Import, error) {
	file, err := file.Hold()
	if err != nil {
		return Import{}, err
	}
	read := readTable
	switch lines := firstLines(file); {
	case file.HasColumns(input.LinkTable):
		read = readPlainTable
	case isDeriNet(lines):
		read = readDeriNet
	case isRelatives(lines):
		read = readRelatives
	case isPaths(lines):
		read = readPaths
	case isProbabilities(lines):
		read = readProbabilities
	case isTaggedFamilies(lines) && !allOfLength(lines, 2), isBareFamilies(lines):
		read = readFamilies
	}
	imported, err := read(file)
	if err != nil {
		return Import{}, err
	}
	toItself := 0
	for _, l := range imported.Links {
		if l.Base.Lemma == l.Derived.Lemma && l.Base.Agrees(l.Derived) {
			toItself++
		}
	}
	file.Skip("links from a word to itself", input.Tally{Count: toItself})
	if len(imported.Links) == toItself {
		return Import{}, file.Errorf(0, "there are words in it but no links; give a word list with --words")
	}
	return *imported, nil
}

// ReadWords reads a word list, or the lemmas of a DErivBase families file or a
// DeriNet file.
func ReadWords(file input.File) ([]word.Counted, error) {
	if hunspell.IsDic(file) {
		return readDic(file)
	}
	file, err := file.Hold()
	if err != nil {
		return nil, err
	}
	var imported *Import
	switch lines := firstLines(file); {
	case file.HasColumns(input.WordList):
	case isDeriNet(lines):
		imported, err = readDeriNet(file)
	case isRelatives(lines):
		imported, err = readRelatives(file)
	case isTaggedFamilies(lines) && (!allOfLength(lines, 1) || slices.ContainsFunc(lines, hasNoTag)):
		imported, err = readFamilies(file)
	case most(lines, numberedRow.MatchString):
		if imported, err = readDeriNet1(file); imported == nil {
			err = nil
		}
	}
	if err != nil {
		return nil, err
	}
	if imported == nil {
		return input.Words(file)
	}
	words := make([]word.Counted, len(imported.Words))
	for i, e := range imported.Words {
		words[i].Entry = e
	}
	return words, nil
}

// readTable reads the first format that fits a table's first row, or else a plain table of links.
func readTable(file input.File) (*Import, error) {
	for _, read := range []func(input.File) (*Import, error){readMorphyNet, readUniMorph, readDeriNet1} {
		if imported, err := read(file); imported != nil {
			return imported, err
		}
	}
	// A file in a known format may have been damaged, often by saving it from a spreadsheet. We refuse it with a hint, since
	// it would otherwise be read as links between its first two columns.
	lines := firstLines(file)
	if most(lines, resavedDeriNetRow.MatchString) {
		return nil, file.Errorf(0, "this looks like DeriNet, but its columns must be separated by tabs, and not quoted")
	}
	if most(lines, affixSide.MatchString) && affixSide.MatchString(lines[0]) {
		return nil, file.Errorf(0,
			"this looks like MorphyNet, but its columns must be base, derived, their two tags, the affix, and prefix or suffix")
	}
	if most(lines, tagPairCell.MatchString) {
		return nil, file.Errorf(0, "this looks like UniMorph, but each row must have base, derived, their tags such as V:N, and the affix")
	}
	if most(lines, resavedRelatives.MatchString) {
		return nil, file.Errorf(0, "this looks like DErivBase 1, but its fields must be separated by spaces, and not quoted")
	}
	imported, err := readPlainTable(file)
	if err == nil && !slices.ContainsFunc(lines, func(line string) bool { return len(fields(line)) != 2 || strings.Contains(line, "\t") }) {
		unescapePairs(imported.Links)
	}
	return imported, err
}

func readPlainTable(file input.File) (*Import, error) {
	links, err := input.Links(file)
	if err != nil {
		return nil, err
	}
	// If most rows have the same word twice, the columns are not base and derived. They may be the lemma and technical lemma
	// of DeriNet 1. A conversion repeats the spelling too, but with two different tags, so it does not count.
	repeats := 0
	for _, l := range links {
		if isTechnicalLemma(l.Derived.Lemma, l.Base.Lemma) && l.Base.Agrees(l.Derived) {
			repeats++
		}
	}
	if repeats > 1 && 2*repeats > len(links) && !file.HasColumns(input.LinkTable) {
		return nil, file.Errorf(0, "most rows would link a word to itself; name the columns base and derived, in a header or with --columns")
	}
	return probabilitiesAsRules(links), nil
}

var (
	resavedDeriNetRow = regexp.MustCompile(`^"?\d+[.,]?\d*(?:[eE][-+]?\d+)?"?[\t,;].*\{.*\}"?$`)
	resavedRelatives  = regexp.MustCompile(`^"?[^\s,;]+_[NVA]\pL*:"?([\s,;]|$)`)
	tagPairCell       = regexp.MustCompile(`(^|[\s,;])"?(N|V|ADJ|ADV):(N|V|ADJ|ADV)"?([\s,;]|$)`)
	numberedRow       = regexp.MustCompile(`^"?\d+"?[\t,;]`)
	affixSide         = regexp.MustCompile(`(^|[\t,;])"?(prefix|suffix)"?([\t,;]|$)`)
)

// probabilitiesAsRules recognises a probabilities file that a spreadsheet has saved as a table. Without this, each
// probability in its third column would be read as the name of a rule.
func probabilitiesAsRules(links []word.Link) *Import {
	judged, fraction := &Import{}, false
	for _, l := range links {
		p, err := parseProbability(l.Rule)
		if err != nil {
			return &Import{Links: links}
		}
		fraction = fraction || p != 0 && p != 1
		judged.addPair(l.Base, l.Derived, p)
	}
	if !fraction {
		return &Import{Links: links}
	}
	return judged
}

var errEnough = errors.New("enough lines")

// firstLines returns a sample of lines from which to guess the file's format. If the file has a fault, the sample just
// ends there. The reader that is chosen will meet the fault again, and report it.
func firstLines(file input.File) []string {
	const enough = 200
	var lines []string
	alone := 0
	_ = eachLine(file, func(_ int, line string) error {
		// A families file may start with any number of one-word families, which must not fill the whole sample.
		if !strings.ContainsAny(line, " \t") {
			if alone++; alone > enough/2 {
				return nil
			}
		}
		if lines = append(lines, line); len(lines) == enough {
			return errEnough
		}
		return nil
	})
	return lines
}

// eachLine visits the lines that are neither empty nor "# " comments, trimmed.
func eachLine(file input.File, visit func(number int, line string) error) error {
	return file.Lines(func(number int, line string) error {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); line == "" || strings.HasPrefix(line, "# ") {
			return nil
		}
		return visit(number, line)
	})
}

// most reports whether over half of the lines pass. So a few faulty lines do not change which format we take the file
// for, and are refused later with their line numbers.
func most(lines []string, pass func(line string) bool) bool {
	n := 0
	for _, line := range lines {
		if pass(line) {
			n++
		}
	}
	return 2*n > len(lines)
}
