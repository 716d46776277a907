package input

import (
	"bufio"
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const zipMagic = "PK\x03\x04"

var binaryKinds = []struct {
	offset      int
	magic, kind string
}{
	{0, zipMagic, "a zip archive, such as an Office document or a lexicon"},
	{0, "\xd0\xcf\x11\xe0", "an old or password-protected Office document"},
	{0, "%PDF-", "a PDF document"},
	{0, `{\rtf`, "an RTF document"},
	{0, "SQLite format 3\x00", "an SQLite database"},
	{0, "PAR1\x15", "a Parquet file"},
	{0, "\x89PNG", "an image"},
	{0, "\xff\xd8\xff", "an image"},
	{0, "7z\xbc\xaf", "a 7z archive"},
	{257, "ustar\x00", "a tar archive"},
	{257, "ustar  \x00", "a tar archive"},
	{0, CountsMagic, "a file of wordkin counts"},
}

// CountsMagic starts a count file.
const CountsMagic = "\x89wordkin counts\n"

// binaryKind names what a file that starts with head is, if it is known not to be text.
func binaryKind(head []byte) string {
	for _, k := range binaryKinds {
		if bytes.HasPrefix(head[min(k.offset, len(head)):], []byte(k.magic)) {
			return k.kind
		}
	}
	return ""
}

var (
	conlluLine = regexp.MustCompile(`^\d+([-.]\d+)?(\t[^\t]*){9}\s*$`)
	markupLine = regexp.MustCompile(`^</?[\pL?!][^<>]*>\s*$`)
	jsonLine   = regexp.MustCompile(`^\s*\[?\s*(\{\s*("[^"]*"\s*:|$)|\[\s*$)`)
	proseLine  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^\t]*(\pL\pM*,?( [\pL\pM]+,?){5}|\pL\pM*,?( [\pL\pM]+,?){2}[.!?।])[^\t]*$`)
	})
	modelLine = regexp.MustCompile(`^wordkin model \d+ [\da-f]+\s`)
	listLine  = regexp.MustCompile(`^[^\s,;]+([\s,;]+[\d.]+)?$`)
)

// A Kind is a kind of text file, as messages name it.
type Kind string

// The kinds that KindOf tells apart.
const (
	CoNLLU      Kind = "a CoNLL-U corpus"
	JSON        Kind = "JSON"
	Markup      Kind = "a vertical corpus or other markup"
	RunningText Kind = "running text"
	WordList    Kind = "a word list"
	FormTable   Kind = "a form table"
	LinkTable   Kind = "a link table"
	LabelTable  Kind = "a label table"
	PairTable   Kind = "a table of pairs"
)

// The files that only wordkin writes.
const (
	Lexicon   Kind = "a lexicon"
	CountFile Kind = "a count file"
	Model     Kind = "a model"
)

// OwnKind tells whether f is a Lexicon, a CountFile or a Model, and otherwise returns "". It looks only at the first
// bytes, so it also recognises a file that is cut short or was written by a newer version.
func (f File) OwnKind() (Kind, error) {
	source, err := f.OpenBytes()
	if err != nil {
		return "", err
	}
	defer source.Close()
	head, _ := bufio.NewReader(source).Peek(512)
	switch start := string(head); {
	case strings.HasPrefix(start, zipMagic) && strings.Contains(start, `"wordkin lexicon"`):
		return Lexicon, nil
	case strings.HasPrefix(start, CountsMagic):
		return CountFile, nil
	case modelLine.MatchString(start):
		return Model, nil
	}
	return "", nil
}

// IsTable reports whether k is a word list or another of wordkin's tables.
func (k Kind) IsTable() bool {
	return slices.Contains([]Kind{WordList, FormTable, LinkTable, LabelTable, PairTable}, k)
}

// KindOf guesses what kind of file starts with the given lines, from which the caller has removed the empty ones. It
// returns "" if in doubt. A known header decides. Otherwise the shape of the lines does: for example, a word list has at
// least 50 lines, each a word with perhaps a number, and hardly any line comes twice.
func KindOf(lines []string) Kind {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.HasPrefix(line, "# ") })
	if len(lines) == 0 {
		return ""
	}
	lines = lines[:min(len(lines), sampleRows)]
	matching := func(pattern *regexp.Regexp) (n int) {
		for _, line := range lines {
			if pattern.MatchString(line[:min(len(line), 1000)]) {
				n++
			}
		}
		return n
	}
	if kind := kindOfHeader(splitHeader(lines[0])); kind != "" {
		return kind
	}
	const manyLines = 50
	switch {
	case jsonLine.MatchString(lines[0]):
		return JSON
	case 2*matching(conlluLine) > len(lines):
		return CoNLLU
	case markupLine.MatchString(lines[0]) && matching(markupLine) > 1:
		return Markup
	case len(lines) >= manyLines && matching(listLine) == len(lines) &&
		20*len(slices.Compact(slices.Sorted(slices.Values(lines)))) > 19*len(lines):
		return WordList
	case 2*matching(proseLine()) > len(lines):
		return RunningText
	}
	return ""
}

// kindOfHeader returns the kind of table that cells are a header of, or "". They must name at least two of its columns,
// and all the required ones. If several kinds fit, the one with the most columns named wins.
func kindOfHeader(cells []string) (kind Kind) {
	most := 1
	for _, s := range knownSchemas {
		if places, found := s.named(cells); found > most && s.missing(places) == nil && s.findHeader([]record{{1, cells}}) != absent {
			kind, most = Kind(s.Kind), found
		}
	}
	return kind
}

func splitHeader(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t,;|", r) })
}
