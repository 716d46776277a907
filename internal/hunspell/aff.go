package hunspell

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A directive is a keyword of the .aff, with the function that reads the rest of each line that starts with it.
type directive struct {
	name string
	// fields is how many a line needs.
	fields int
	// counted says that the first line gives the number of lines that follow. We ignore that number, which is often wrong.
	counted bool
	read    func(p *parser, fields []string) error
}

// directives are read in this order, whatever their order in the file, because later ones depend on earlier ones. We
// must know the encoding, for example, before we can read an affix.
var directives = []directive{
	{"SET", 1, false, (*parser).readEncoding},
	{"FLAG", 1, false, (*parser).readFlagType},
	{"LANG", 1, false, (*parser).readLanguage},
	{"COMPLEXPREFIXES", 0, false, func(p *parser, _ []string) error { p.mirrored = true; return nil }},
	{"FULLSTRIP", 0, false, func(p *parser, _ []string) error { p.fullStrip = true; return nil }},
	{"CHECKSHARPS", 0, false, func(p *parser, _ []string) error { p.checkSharps = true; return nil }},
	{"IGNORE", 1, false, (*parser).readIgnored},
	{"ICONV", 2, true, (*parser).readInputConversion},
	{"OCONV", 2, true, (*parser).readOutputConversion},
	{"NEEDAFFIX", 1, false, readTrait(needAffix)},
	{"PSEUDOROOT", 1, false, readTrait(needAffix)},
	{"CIRCUMFIX", 1, false, readTrait(circumfix)},
	{"FORBIDDENWORD", 1, false, readTrait(forbidden)},
	{"ONLYINCOMPOUND", 1, false, readTrait(onlyInCompound)},
	{"KEEPCASE", 1, false, readTrait(keepCase)},
	{"SUBSTANDARD", 1, false, readTrait(substandard)},
	{"AF", 0, true, (*parser).readFlagAlias},
	{"AM", 0, true, (*parser).readFieldAlias},
	{"PFX", 3, false, func(p *parser, fields []string) error { return p.readAffix(front, fields) }},
	{"SFX", 3, false, func(p *parser, fields []string) error { return p.readAffix(back, fields) }},
}

func (p *parser) readAff(aff source) error {
	type line struct {
		number int
		rest   string
	}
	lines := map[string][]line{}
	for _, d := range directives {
		lines[d.name] = nil
	}
	for number, text := range aff.lines() {
		name, rest := cutAtBlank(strings.TrimLeft(text, " \t"))
		if earlier, known := lines[name]; known {
			lines[name] = append(earlier, line{number, rest})
		}
	}
	p.faults = faults{file: aff.File}
	for _, d := range directives {
		for i, l := range lines[d.name] {
			fields := strings.FieldsFunc(l.rest, isBlank)
			if d.counted && isTableHeader(fields) && (i == 0 || len(fields) < d.fields) {
				continue
			}
			if err := p.faults.read(l.number, func() error {
				if len(fields) < d.fields {
					return fmt.Errorf("%s has too few fields", d.name)
				}
				return d.read(p, fields)
			}); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(p.prefixes, front.compare)
	slices.SortStableFunc(p.suffixes, back.compare)
	return p.faults.report()
}

func cutAtBlank(s string) (before, after string) {
	if i := strings.IndexAny(s, " \t"); i >= 0 {
		return s[:i], s[i+1:]
	}
	return s, ""
}

// isTableHeader reports whether fields are a number, with at most a comment after it.
func isTableHeader(fields []string) bool {
	return len(fields) > 0 && isNumber(fields[0]) && (len(fields) == 1 || fields[1][0] == '#')
}

func (p *parser) readLanguage(fields []string) error {
	language, _, _ := strings.Cut(strings.ReplaceAll(fields[0], "-", "_"), "_")
	p.dottedI = language == "tr" || language == "az" || language == "crh"
	return nil
}

func (p *parser) readIgnored(fields []string) error {
	letters, err := p.encoding.decode(fields[0])
	if err = cmp.Or(err, checkLength(p.ignored+letters)); err == nil {
		p.ignored += letters
	}
	return err
}

func (p *parser) readInputConversion(fields []string) error {
	from, to, err := p.decodePair(fields)
	if err != nil {
		return err
	}
	// Korean has rules that take a letter apart, and its dictionary must then stay decomposed. French has rules that
	// only compose a letter and its accent, and normalising makes those do nothing.
	if norm.NFC.IsNormalString(from) && !norm.NFC.IsNormalString(to) {
		p.decomposed = true
	}
	p.input.add(p.normalize(from), p.normalize(to))
	return nil
}

func (p *parser) readOutputConversion(fields []string) error {
	from, to, err := p.decodePair(fields)
	if err == nil {
		p.output.add(p.normalize(from), p.normalize(to))
	}
	return err
}

func (p *parser) decodePair(fields []string) (from, to string, err error) {
	if from, err = p.encoding.decode(fields[0]); err == nil {
		to, err = p.encoding.decode(fields[1])
	}
	return from, to, cmp.Or(err, checkLength(from), checkLength(to))
}

type className struct {
	side side
	flag flag
}

// A class is what the header of a PFX or SFX class says.
type class struct {
	crossProduct bool
	// awaited is how many of the rules that it announces have not come yet.
	awaited int
}

// isHeader reports whether a line of the class is a header, such as "SFX S Y 4", or a rule. It goes by the line's shape,
// since the counts in headers are often wrong. Only "Y 0" or "N 0" is ambiguous, as it may be a rule that strips that
// letter and adds nothing. We take it for a rule if the class still awaits some.
func (c *class) isHeader(fields []string) bool {
	if c == nil {
		return isNumber(fields[2])
	}
	return (fields[1] == "Y" || fields[1] == "N") && isTableHeader(fields[2:]) && (c.awaited <= 0 || fields[2] != "0")
}

func (p *parser) readAffix(side side, fields []string) error {
	flag, err := p.flagNumber(p.flagType.first(fields[0]))
	if err != nil {
		return err
	}
	name := className{side, flag}
	header := p.classes[name]
	if header.isHeader(fields) {
		count, _ := strconv.Atoi(fields[2]) // at worst the largest int
		p.classes[name] = &class{crossProduct: fields[1] == "Y", awaited: count}
		return nil
	}
	if header == nil {
		return fmt.Errorf("the class %.20q has no header (its flag, Y or N, and a count) before this rule", fields[0])
	}
	header.awaited--
	rule, err := p.affixRule(side, fields[1], fields[2], fields[3:])
	if err != nil {
		return err
	}
	rule.flag, rule.crossProduct = flag, header.crossProduct
	if (side == front) != p.mirrored {
		p.prefixes = append(p.prefixes, rule)
	} else {
		p.suffixes = append(p.suffixes, rule)
	}
	return nil
}

// affixRule reads a rule. The rest of its fields are the condition and the morphology, if any.
func (p *parser) affixRule(side side, strip, add string, rest []string) (rule affix, err error) {
	add, continuation, _ := strings.Cut(add, "/")
	pattern := "."
	if len(rest) > 0 {
		pattern, rest = rest[0], rest[1:]
	}
	if rule.strip, err = p.affixLetters(strip); err != nil {
		return rule, err
	}
	if rule.add, err = p.affixLetters(add); err != nil {
		return rule, err
	}
	if rule.continuation, err = p.flagSet(continuation); err != nil {
		return rule, err
	}
	if rule.condition, err = p.condition(pattern); err != nil {
		return rule, err
	}
	rule.morphology = p.morphologyNumber(p.morphology(rest).ofAffix(side, p.mirrored))
	return rule, nil
}

func (p *parser) affixLetters(raw string) (string, error) {
	if raw == "0" {
		return "", nil
	}
	letters, err := p.letters(raw)
	if err != nil {
		return "", err
	}
	return p.mirror(letters), checkLength(letters)
}
