package hunspell

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A flagType is how a row of flags is written, as the FLAG option declares. Each flag is a byte (AB), two bytes (AaBb),
// a number (1,2) or a Unicode character.
type flagType uint8

const (
	byteFlags flagType = iota
	longFlags
	numberFlags
	unicodeFlags
)

func (p *parser) readFlagType(fields []string) error {
	switch strings.ToLower(fields[0]) {
	case "long":
		p.flagType = longFlags
	case "num":
		p.flagType = numberFlags
	case "utf-8", "utf8":
		p.flagType = unicodeFlags
	default:
		return fmt.Errorf("FLAG %.20q is unknown; use long, num or UTF-8", fields[0])
	}
	return nil
}

// split returns the names of the flags in a row. Like Hunspell, it ignores an odd byte at the end of long flags, and
// whatever follows the digits of a number.
func (t flagType) split(row string) (names []string) {
	switch t {
	case unicodeFlags:
		return strings.Split(row, "")
	case numberFlags:
		for name := range strings.SplitSeq(row, ",") {
			if number := leadingDigits(name); number != "" {
				names = append(names, strings.TrimLeft(number, "0"))
			}
		}
		return names
	}
	width := 1
	if t == longFlags {
		width = 2
	}
	for ; len(row) >= width; row = row[width:] {
		names = append(names, row[:width])
	}
	return names
}

// first returns the name of the flag in a field that should hold just one.
func (t flagType) first(field string) string {
	if names := t.split(field); len(names) > 0 {
		return names[0]
	}
	return field
}

func readTrait(trait traits) func(*parser, []string) error {
	return func(p *parser, fields []string) error {
		p.flagTraits[p.flagType.first(fields[0])] |= trait
		return nil
	}
}

func (p *parser) flagNumber(name string) (flag, error) {
	number, known := p.flagNumbers[name]
	if !known {
		if len(p.flagNumbers) > math.MaxUint16 {
			return 0, fatalError{fmt.Errorf("there are more flags than the limit of %d", math.MaxUint16+1)}
		}
		number = flag(len(p.flagNumbers))
		p.flagNumbers[name] = number
	}
	return number, nil
}

func (p *parser) readFlagAlias(fields []string) error {
	row := ""
	if len(fields) > 0 {
		row = fields[0]
	}
	set, err := p.flagRow(row)
	p.flagAliases = append(p.flagAliases, set)
	return err
}

// flagSet reads what follows a slash, and returns its index in tables.flagSets. That is a row of flags or, if the .aff
// has AF lines, the number of the line that holds the row. Like Hunspell, it reads "1i" as 1, and gives no flags for a
// number that has no line.
func (p *parser) flagSet(field string) (uint32, error) {
	if p.flagAliases == nil || field == "" {
		return p.flagRow(field)
	}
	number, err := strconv.Atoi(leadingDigits(field))
	if err != nil || number < 1 || number > len(p.flagAliases) {
		p.faults.trim(fmt.Errorf("the flags %.20q are not the number of an AF line, from 1 to %d", field, len(p.flagAliases)))
		return p.flagRow("")
	}
	return p.flagAliases[number-1], nil
}

func (p *parser) flagRow(row string) (uint32, error) {
	if number, known := p.flagSetNumbers[row]; known {
		return number, nil
	}
	var set flagSet
	for _, name := range p.flagType.split(row) {
		class, err := p.flagNumber(name)
		if err != nil {
			return 0, err
		}
		set.classes = append(set.classes, class)
		set.traits |= p.flagTraits[name]
	}
	slices.Sort(set.classes)
	set.classes = slices.Compact(set.classes)
	return intern(p.flagSetNumbers, row, &p.flagSets, set), nil
}
