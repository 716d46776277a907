package hunspell

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"wordkin.example/wordkin/internal/word"
)

// A parser fills tables from the .aff, and then from the .dic.
type parser struct {
	tables
	encoding encoding
	faults   faults // of the file that is being read

	flagType     flagType
	flagNumbers  map[string]flag
	flagTraits   map[string]traits
	flagAliases  []uint32
	fieldAliases []morphology
	classes      map[className]*class

	// Equal values share a place in their table.
	flagSetNumbers    map[string]uint32
	conditionNumbers  map[string]uint32
	morphologyNumbers map[morphology]uint32
}

func parse(aff, dic source) (*Dictionary, error) {
	p := &parser{
		encoding:          charmap.ISO8859_1.DecodeByte,
		flagNumbers:       map[string]flag{},
		flagTraits:        map[string]traits{},
		classes:           map[className]*class{},
		flagSetNumbers:    map[string]uint32{},
		conditionNumbers:  map[string]uint32{},
		morphologyNumbers: map[morphology]uint32{},
	}
	if err := p.readAff(aff); err != nil {
		return nil, err
	}
	if err := p.readDic(dic); err != nil {
		return nil, err
	}
	return newDictionary(p.tables), nil
}

// intern returns the place in table of the value that key stands for, which it adds if it is new.
func intern[K comparable, V flagSet | condition | morphology](numbers map[K]uint32, key K, table *[]V, value V) uint32 {
	number, known := numbers[key]
	if !known {
		number = uint32(len(*table))
		numbers[key] = number
		*table = append(*table, value)
	}
	return number
}

// normalize puts the dictionary's text in the same Unicode form as the words that will be looked up in it.
func (p *parser) normalize(text string) string {
	if p.decomposed {
		return strings.TrimSpace(text)
	}
	return word.Compose(text)
}

// letters decodes a stem or an affix, and drops what IGNORE names.
func (p *parser) letters(raw string) (string, error) {
	text, err := p.encoding.decode(raw)
	return p.withoutIgnored(p.normalize(text)), err
}

func checkLength(text string) error {
	if utf8.RuneCountInString(text) > word.MaxLength {
		return fmt.Errorf("%.20q… is longer than the limit of %d characters", text, word.MaxLength)
	}
	return nil
}

// isBlank reports whether r separates fields. Unicode's other spaces do not, because the line is not decoded yet, and
// their bytes may be flags or letters.
func isBlank(r rune) bool { return r == ' ' || r == '\t' }

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

func leadingDigits(s string) string { return strings.TrimSuffix(s, strings.TrimLeft(s, digits)) }

const digits = "0123456789"
