// Package table is the compiled word table, and the one analyser of the words that it lacks. A word goes in, and its
// key or its readings come out: Häusern has the key Haus, and is the dative plural of that noun.
//
// The table is used straight from the file's bytes, with nothing decoded first. It holds no list of lemmas or keys. An
// automaton leads from each spelling to a small record, which says how to edit the spelling to reach its lemma or its
// key: "drop 3 bytes at the end, and add y" takes cities to city. Thousands of words share each record, which is why a
// whole dictionary takes only a few megabytes.
//
// # Terms
//
// A word is folded when its letter case is removed: häusern. It is known if the table has a record for that spelling,
// and otherwise unknown. Its plain spelling is the folded one with each letter that the language lets people type in
// another way replaced: haeusern. A key has one of four levels (see [Level]), and a higher level merges more words.
//
// A lexeme is a word with all its forms, and its lemma names it: Haus. A cell is one place among those forms, such as
// the dative plural. An entry is a lexeme that is common enough to have links. A compound's head is its last part: Tür
// in Haustür.
//
// # How an unknown word gets its key
//
// [Table.AppendKey] takes one step at a time, from a word to a simpler one. Each step has a level: respelling a word or
// undoing its inflection is of the level Lemma, and taking off a derivational affix is of a higher one. The key is the
// word that has no further step at or below the wanted level.
//
// A known word's step is in its record, as package family decided it: happiness goes to happy from the level Search up.
// An unknown word's step comes from [Table.Explain], which tries a few explanations in a fixed order, using statistics
// that the build learned from the known words. The German table lacks Pinguinhäusern, whose key comes about like this:
//
//  1. The word is folded. pinguinhäusern is not in the table, and is no other spelling of a word that is, as geraete
//     is of Geräte (spelling.go). So the step is to its plain spelling, pinguinhaeusern. From here on, it does not
//     matter how the umlaut was typed.
//  2. Is that one more form of a known word? The index Inflections says how known words in -ern change their endings,
//     and how often the result is the same lexeme (inflection.go). None of those changes gives a known word here. For
//     the English foxs, dropping the s does, and the step would be to fox.
//  3. Does it end in a known word? haeusern stands for Häusern, whose lemma is Haus, and Pinguin before it makes a
//     likely compound (compound.go). A compound inflects like its head, so the step is to pinguinhaus (head.go).
//     Without a head, the word would change its ending as most known words with that ending do to reach their lemmas:
//     blorbing gives blorb.
//  4. pinguinhaus is unknown too, and is explained in its turn. Its head is a lemma already, so it is no inflected
//     form. Is it derived from a known word? The index Derivations has the lexicon's rules, turned backwards
//     (derivation.go). The rule for -haft would take pinguinhaft to Pinguin, but no rule fits pinguinhaus. So there is
//     no further step, and the key is pinguinhaus.
//
// If the steps end at a known word, the key is spelled as the lexicon spells it: Pinguin. Otherwise it stays in its
// plain spelling, and need not be a real word. Pinguinhaus, Pinguinhauses and PINGUINHAEUSER all end at pinguinhaus,
// and that is all that a search index needs.
//
// Package compile makes tables, and docs/lexicon-format.md describes the bytes.
package table

import (
	"archive/zip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unsafe"

	"wordkin.example/wordkin/internal/automaton"
)

// A Level says how much a key merges. Each level merges all that the one below does. Lemma joins employs to employ,
// Search adds employment, Family adds employer, and Root also joins false kin, such as department and part.
type Level uint8

// The levels. Lexicon files store these numbers.
const (
	Lemma Level = iota
	Search
	Family
	Root
	// NoLevel is above all levels.
	NoLevel
)

var levelNames = []string{"lemma", "search", "family", "root"}

func (l Level) String() string { return levelNames[l] }

// ParseLevel is the inverse of Level.String.
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, strings.ToLower(name)); i >= 0 {
		return Level(i), nil
	}
	return 0, fmt.Errorf("unknown level %q: want one of %s", name, strings.Join(levelNames, ", "))
}

// An Index maps strings to records: the automaton's number for a string is where its record starts.
type Index struct {
	*automaton.Automaton
	Records string
}

// A Side is an end of a word.
type Side int

// The sides. An index for the end of a word has its strings backwards: gni for -ing.
const (
	End Side = iota
	Start
)

// Settings are the parts of a table that are too small to need an index.
type Settings struct {
	Orthography Orthography `json:"orthography"`
	Compounding Compounding `json:"compounding"`
	// StemBias is added to the log odds that an unknown word is a form of a known one. It is indexed by the number of
	// letters in their shared stem, because a short stem is often shared by chance. A stem too long for the list adds
	// nothing.
	StemBias []float32 `json:"stemBias,omitempty"`
	// Terms are the words that running text keeps whole although the Unicode rules would cut them up, such as C#.
	Terms []string `json:"terms,omitempty"`
	// Ambiguous counts, by level, the spellings whose readings have different keys.
	Ambiguous [NoLevel]int `json:"ambiguous"`
	// Built marks Words as it was when the table was built. Corrections add their records after this mark, so going
	// back to it undoes them. See compile.WithKeys.
	Built Extent `json:"built"`
	// NeedsDictionary says that unknown words get their keys with the help of Table.Dictionary.
	NeedsDictionary bool `json:"needsDictionary,omitempty"`
}

// An Extent marks a version of an index. A change only adds states and records, so the start state and the length of
// the records are enough to get that version back.
type Extent struct {
	Start   automaton.State `json:"start"`
	Records int             `json:"records"`
}

// Extent returns the mark of the index as it is now.
func (x Index) Extent() Extent { return Extent{x.Start(), len(x.Records)} }

// Before returns the index as it was at a mark.
func (x Index) Before(e Extent) Index {
	before := x.Automaton.Before(e.Start)
	if before == x.Automaton || e.Records < 0 || e.Records > len(x.Records) {
		return x
	}
	return Index{before, x.Records[:e.Records]}
}

// Parts are what a table's file holds.
type Parts struct {
	Settings
	// Words has a Record for each known spelling, without its letter case.
	Words Index
	// Weights has a Weight for the commonest lemmas, and for those that are parts of compounds or are barred from being
	// so.
	Weights Index
	// Inflections and Derivations are for unknown words. Each has one index of endings and one of beginnings (see
	// Side). Inflections leads from those letters to an Affix, and Derivations to a list of RuleEdits.
	Inflections, Derivations [2]Index
	// Compounds has the parts of each entry that is a compound.
	Compounds Index
}

func (p *Parts) indexes() []*Index {
	return []*Index{
		&p.Words, &p.Weights, &p.Inflections[End], &p.Inflections[Start], &p.Derivations[End], &p.Derivations[Start], &p.Compounds,
	}
}

// A Table answers questions about words. It never changes, and goroutines may share it.
type Table struct {
	Parts
	// Dictionary, if set, returns the lemmas that a spelling dictionary gives for a word.
	// It is asked about unknown words, since the forms of a Hungarian dictionary are too many to list.
	Dictionary func(spelling string) []string

	speller
}

// New returns the table that has the given parts. An index that is not set is empty.
func New(parts Parts) *Table {
	for _, index := range parts.indexes() {
		if index.Automaton == nil {
			index.Automaton = automaton.Open("")
		}
	}
	return &Table{Parts: parts, speller: newSpeller(parts.Orthography, parts.Words.Automaton)}
}

// Magic starts a table's file. The checksum of all the rest follows it, and then the sections, each after its length.
const Magic = "\x89wordkin table 3\n"

const checksumSize, lengthSize = 4, 4

var errDamaged = errors.New("the word table is truncated or damaged")

// Open returns the table that a file's content holds. It copies nothing, and does not verify the checksum.
func Open(content string) (*Table, error) {
	rest, isTable := strings.CutPrefix(content, Magic)
	if !isTable || len(rest) < checksumSize {
		return nil, errors.New("not a word table that this version of wordkin can read")
	}
	var sections []string
	for rest = rest[checksumSize:]; len(rest) >= lengthSize; {
		length := uint64(binary.LittleEndian.Uint32([]byte(rest[:lengthSize])))
		if rest = rest[lengthSize:]; length > uint64(len(rest)) {
			return nil, errDamaged
		}
		sections, rest = append(sections, rest[:length]), rest[length:]
	}
	var parts Parts
	indexes := parts.indexes()
	if len(sections) == 2*len(indexes)-1 { // the last index may be left out
		indexes = indexes[:len(indexes)-1]
	}
	if len(sections) != 1+2*len(indexes) || json.Unmarshal([]byte(sections[0]), &parts.Settings) != nil {
		return nil, errDamaged
	}
	for i, index := range indexes {
		*index = Index{automaton.Open(sections[1+2*i]), sections[2+2*i]}
	}
	return New(parts), nil
}

// Load is like Open, but verifies the checksum. The content must not change afterwards.
func Load(content []byte) (*Table, error) {
	t, err := Open(view(content))
	if err != nil {
		return nil, err
	}
	if rest := content[len(Magic):]; binary.LittleEndian.Uint32(rest) != crc32.ChecksumIEEE(rest[checksumSize:]) {
		return nil, errDamaged
	}
	return t, nil
}

// Member is the table's name in a lexicon's archive, where it is stored without compression.
const Member = "table"

// ErrLeftOut is the error for a built-in lexicon's file, whose table lies in its stemmer's package.
var ErrLeftOut = errors.New("this file is only a part of a built-in lexicon; name its language with --lang, or import its package")

// LoadMember is like Load for a table inside a lexicon file. content is the whole archive, and member is the table in
// it.
func LoadMember(content []byte, member *zip.File) (*Table, error) {
	if member.CompressedSize64 == 0 {
		return nil, ErrLeftOut
	}
	offset, err := member.DataOffset()
	if err != nil || offset < 0 || offset > int64(len(content)) || member.CompressedSize64 > uint64(int64(len(content))-offset) {
		return nil, errDamaged
	}
	return Load(content[offset:][:member.CompressedSize64])
}

// MarshalBinary returns the content of the table's file.
func (t *Table) MarshalBinary() ([]byte, error) {
	settings, err := json.Marshal(t.Settings)
	sections := []string{string(settings)}
	for _, index := range t.indexes() {
		sections = append(sections, index.Data(), index.Records)
	}
	content := append([]byte(Magic), make([]byte, checksumSize)...)
	for _, section := range sections {
		content = append(binary.LittleEndian.AppendUint32(content, uint32(len(section))), section...)
	}
	binary.LittleEndian.PutUint32(content[len(Magic):], crc32.ChecksumIEEE(content[len(Magic)+checksumSize:]))
	return content, err
}

// view returns bytes as a string without copying them. They must not change while it is in use.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
