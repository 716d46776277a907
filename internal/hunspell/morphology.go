package hunspell

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A morphology is what the morphological fields of an entry or an affix say about its lemma. These are optional notes at
// the end of a line, as in "mice st:mouse is:plural". We use five of them:
//
//	st:  the lemma, where it is not the entry's stem
//	sp:  a prefix that is part of the lemma
//	ds:  the name of a derivational suffix
//	dp:  the name of a derivational prefix
//	is:  the name of an inflectional suffix
type morphology struct {
	// stem is the st: field, and surfacePrefix the sp: field.
	stem, surfacePrefix string
	// derivation is the ds: fields before the first is: field, each with a space after it.
	derivation string
	// inflected says that there is an is: field.
	inflected bool
	// opaque says that the word is derived in a way for which we cannot spell the new lemma. That is so for a dp: field,
	// and for a ds: field that follows an inflection.
	opaque bool
}

func (m morphology) derives() bool { return m.derivation != "" || m.surfacePrefix != "" }

// ofAffix keeps the fields of an affix from which we can build a derivative's lemma: the ds: fields of a suffix, and the
// sp: field of a prefix. Any other derivation makes it opaque, as all do with COMPLEXPREFIXES.
func (m morphology) ofAffix(side side, mirrored bool) morphology {
	switch {
	case mirrored:
		return morphology{opaque: m.opaque || m.derives()}
	case side == front:
		return morphology{surfacePrefix: m.surfacePrefix, opaque: m.opaque || m.derivation != ""}
	}
	return morphology{derivation: m.derivation, inflected: m.inflected, opaque: m.opaque || m.surfacePrefix != ""}
}

func (p *parser) readFieldAlias(fields []string) error {
	p.fieldAliases = append(p.fieldAliases, p.readFields(fields))
	return nil
}

// morphology reads morphological fields, or the number of an AM line.
func (p *parser) morphology(fields []string) morphology {
	if p.fieldAliases == nil || len(fields) == 0 || !isNumber(fields[0]) {
		return p.readFields(fields)
	}
	number, err := strconv.Atoi(fields[0])
	if err != nil || number < 1 || number > len(p.fieldAliases) {
		p.faults.trim(fmt.Errorf("%.20s is not the number of an AM line, from 1 to %d", fields[0], len(p.fieldAliases)))
		return morphology{}
	}
	return p.fieldAliases[number-1]
}

func (p *parser) readFields(fields []string) (m morphology) {
	var err error
	var derivation strings.Builder
	for _, field := range fields {
		if field[0] == '#' || err != nil {
			break
		}
		switch name, value, isField := strings.Cut(field, ":"); {
		case !isField:
		case name == "st" && m.stem == "":
			m.stem, err = p.letters(value)
		case name == "sp" && m.surfacePrefix == "":
			m.surfacePrefix, err = p.letters(value)
		case name == "is":
			m.inflected = true
		case name == "dp", name == "ds" && m.inflected:
			m.opaque = true
		case name == "ds":
			derivation.WriteString(value + " ")
		}
	}
	m.derivation = derivation.String()
	if err = cmp.Or(err, checkLength(m.surfacePrefix+m.stem)); err != nil {
		p.faults.trim(err)
		return morphology{}
	}
	return m
}

func (p *parser) morphologyNumber(m morphology) uint32 {
	return intern(p.morphologyNumbers, m, &p.morphologies, m)
}
