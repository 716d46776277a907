package format

import (
	"bufio"
	"io"
	"regexp"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// morphyNet describes MorphyNet's columns. Their order is fixed, because guessing them from their content would go wrong:
// the affix "in" would pass for a tag.
var morphyNet = input.Schema{Kind: "a MorphyNet file", Fixed: true, IgnoreRest: true, SkipIncomplete: true, Columns: []input.Column{
	{Names: []string{"base", "source", "source word"}, Type: input.Entries},
	{Names: []string{"derived", "target", "target word"}, Type: input.Entries},
	{Names: []string{"base pos", "source pos"}, Optional: true},
	{Names: []string{"derived pos", "target pos"}, Optional: true},
	{Names: []string{"affix", "morpheme"}, Optional: true},
	{Names: []string{"type", "affix type", "kind", "position"}, Optional: true},
}}

// readMorphyNet returns nil if the first row is not MorphyNet's.
func readMorphyNet(file input.File) (*Import, error) {
	const base, derived, baseTag, derivedTag, affix, side = 0, 1, 2, 3, 4, 5
	var links []word.Link
	err := file.Table(morphyNet, func(row input.Row) error {
		entry := func(lemma, tag int) word.Entry { return taggedEntry(row.Text(lemma), row.Text(tag)) }
		l := word.Link{Base: entry(base, baseTag), Derived: entry(derived, derivedTag), Rule: word.Normalize(row.Text(affix))}
		switch strings.ToLower(row.Text(side)) {
		case "prefix":
			l.Rule += "-"
		case "suffix":
			l.Rule = "-" + l.Rule
		default:
			return row.Errorf(side, "want prefix or suffix, found %.40q", row.Text(side))
		}
		links = append(links, l)
		return nil
	})
	if links == nil {
		return nil, err
	}
	return &Import{Links: links}, err
}

// taggedEntry returns the entry for a lemma and a tag. A tag that we do not know becomes word.Other.
func taggedEntry(lemma, tag string) word.Entry {
	known, ok := input.ParseTag(tag)
	if !ok {
		known.POS = word.Other
	}
	return word.Entry{Lemma: word.Normalize(lemma), POS: known.POS}
}

var morphyNetTags = [...]string{word.Untagged: "U", word.Noun: "N", word.Verb: "V", word.Adjective: "J", word.Adverb: "R", word.Other: "X"}

// WriteMorphyNet writes the links as MorphyNet's derivational files do.
func (e *Export) WriteMorphyNet(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, l := range e.graph.Links {
		base, derived := e.words.Entry(l.Base), e.words.Entry(l.Derived)
		affix, side := affixOf(e.graph.Rules[l.Rule].Name, base.Lemma, derived.Lemma)
		writeRow(out, cell(base.Lemma), cell(derived.Lemma), morphyNetTags[base.POS], morphyNetTags[derived.POS], cell(affix), side)
	}
	return out.Flush()
}

// affixName matches rule names such as -ness, un- and -er/N.
var affixName = regexp.MustCompile(`^(?:-([^/]+)|([^/]+)-)(?:/.*)?$`)

// affixOf takes the affix from the rule's name or, failing that, from the
// spellings. MorphyNet has no conversion, so that gets the suffix ∅.
func affixOf(rule, base, derived string) (affix, side string) {
	switch named := affixName.FindStringSubmatch(rule); {
	case named == nil || strings.Contains(rule, " + "): // the name is no single affix, as with -er + -ship
	case named[1] != "":
		return named[1], "suffix"
	default:
		return named[2], "prefix"
	}
	from, to := []rune(word.Fold(base)), []rune(word.Fold(derived))
	start, end, shorter := 0, 0, min(len(from), len(to))
	alike := func(a, b rune) bool { return a == b || word.Loose(string(a)) == word.Loose(string(b)) }
	for start < shorter && alike(from[start], to[start]) {
		start++
	}
	for end < shorter && alike(from[len(from)-1-end], to[len(to)-1-end]) {
		end++
	}
	if affix, side = string(to[start:]), "suffix"; end > start {
		affix, side = string(to[:len(to)-end]), "prefix"
	}
	// The hyphen of non-stop is no part of the affix.
	if affix = strings.Trim(affix, "- "); affix == "" {
		return "∅", "suffix"
	}
	return affix, side
}
