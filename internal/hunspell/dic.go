package hunspell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A draft is an entry while the .dic is being read. It holds its own stem, since tables.text is made only once all
// entries are sorted.
type draft struct {
	stem              string
	flags, morphology uint32
}

func (p *parser) readDic(dic source) error {
	var drafts []draft
	p.faults = faults{file: dic.File}
	for number, line := range dic.lines() {
		stem, flags, fields := splitEntry(number, line)
		if stem == "" {
			continue
		}
		if err := p.faults.read(number, func() error {
			d, err := p.draft(stem, flags, fields)
			if err = cmp.Or(err, checkEntry(d.stem, len(drafts)+1)); err == nil && d.stem != "" {
				drafts = append(drafts, d)
			}
			return err
		}); err != nil {
			return err
		}
	}
	if drafts == nil {
		return cmp.Or(p.faults.first, dic.Errorf(0, "there are no words in it"))
	}
	p.setEntries(append(drafts, p.twinsInCapitals(drafts)...))
	return p.faults.report()
}

func checkEntry(stem string, count int) error {
	if count > MaxEntries {
		return fatalError{fmt.Errorf("there are more words than the limit of %d", MaxEntries)}
	}
	return checkLength(stem)
}

// isCount reports whether a line starts with a number, as the first of a .dic does.
func isCount(line string) bool {
	first, _ := cutAtBlank(strings.TrimLeft(line, " \t"))
	return isNumber(first)
}

// isComment reports whether a line of a .dic is a note and not a word. The format has no comments, so authors write
// their notes as entries that no word would match, such as lines that start with a blank or a slash.
func isComment(line string) bool {
	return line == "" || strings.IndexByte(" \t/#", line[0]) >= 0 && !strings.HasPrefix(line, "#/")
}

// splitEntry takes a line of a .dic apart. The stem is "" if the line holds none.
func splitEntry(number int, line string) (stem, flags, fields string) {
	if isComment(line) || number == 1 && isCount(line) {
		return "", "", ""
	}
	// A stem may have spaces, so only a tab, a field such as " po:" or a comment ends it.
	for i := range len(line) {
		rest := line[i:]
		if rest[0] == '\t' || rest[0] == ' ' && (len(rest) > 3 && rest[3] == ':' || strings.HasPrefix(rest, " #")) {
			stem, fields = line[:i], rest
			break
		}
		if rest[0] == '/' && line[i-1] != '\\' {
			stem = line[:i]
			flags, fields = cutAtBlank(rest[1:])
			break
		}
	}
	return strings.ReplaceAll(cmp.Or(stem, line), `\/`, "/"), flags, fields
}

func (p *parser) draft(stem, flags, fields string) (d draft, err error) {
	if d.stem, err = p.letters(stem); err != nil {
		return d, err
	}
	if d.flags, err = p.flagSet(flags); err != nil {
		return d, err
	}
	m := p.morphology(strings.FieldsFunc(fields, isBlank))
	if m.surfacePrefix != "" {
		m.stem, m.surfacePrefix = m.surfacePrefix+cmp.Or(m.stem, d.stem), ""
	}
	if m.stem == d.stem {
		m.stem = ""
	}
	// An entry without an st: field is its own lemma, so no derivation is left out of that, and it is not opaque.
	m.stem, m.opaque = p.mirror(m.stem), m.opaque && m.stem != ""
	d.morphology = p.morphologyNumber(m)
	return d, nil
}

// twinsInCapitals returns hidden extra entries by which words in capitals are found. MCDONALD is looked up as Mcdonald,
// so McDonald needs a twin with that spelling. CIA gets the twin Cia if it takes affixes.
func (p *parser) twinsInCapitals(drafts []draft) (twins []draft) {
	twinFlags := map[uint32]uint32{}
	for _, d := range drafts {
		set, shape := p.flagSets[d.flags], casingOf(d.stem)
		if set.is(forbidden|keepCase) || shape != mixedCase && (shape != allCapitals || len(set.classes) == 0) {
			continue
		}
		set.traits |= onlyInCapitals
		m := p.morphologies[d.morphology]
		m.stem = cmp.Or(m.stem, p.mirror(d.stem))
		twins = append(twins, draft{p.capitalise(p.lower(d.stem)), intern(twinFlags, d.flags, &p.flagSets, set), p.morphologyNumber(m)})
	}
	return twins
}

func (p *parser) setEntries(drafts []draft) {
	order := make([]int, len(drafts))
	for i := range drafts {
		order[i], drafts[i].stem = i, p.mirror(drafts[i].stem)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(drafts[a].stem, drafts[b].stem), a-b) })
	var text strings.Builder
	p.entries = make([]entry, len(drafts))
	for i, place := range order {
		d, start := drafts[place], text.Len()
		text.WriteString(d.stem)
		p.entries[i] = entry{uint32(start), uint32(text.Len()), d.flags, d.morphology}
	}
	p.text = text.String()
}
