package format

import (
	"errors"
	"regexp"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

var deriNet1 = input.Schema{Kind: "a DeriNet 1 file", Fixed: true, IgnoreRest: true, Columns: []input.Column{
	{Names: []string{"id"}},
	{Names: []string{"lemma"}, Type: input.Entries},
	{Names: []string{"techlemma", "technical lemma"}},
	{Names: []string{"pos"}},
	{Names: []string{"parent", "parent id"}, Optional: true},
}}

var (
	wholeNumber = regexp.MustCompile(`^\d+$`)
	// A second letter marks a compound (C) or a word that has no base (U).
	deriNet1Tag = regexp.MustCompile(`^[A-Z][CU]?$`)
)

// readDeriNet1 reads DeriNet 1, whose columns are id, lemma, technical lemma, tag and parent's id. It returns nil if the
// first row is not like that, so that the caller can try another format.
func readDeriNet1(file input.File) (*Import, error) {
	const id, lemma, technical, tag, parent = 0, 1, 2, 3, 4
	r := &deriNetReader{entries: map[string]word.Entry{}}
	err := file.Table(deriNet1, func(row input.Row) error {
		base := row.Text(parent)
		if !wholeNumber.MatchString(row.Text(id)) || !deriNet1Tag.MatchString(row.Text(tag)) || base != "" && !wholeNumber.MatchString(base) ||
			len(r.Words) == 0 && !isTechnicalLemma(row.Text(technical), row.Text(lemma)) {
			return errors.New("want DeriNet 1's columns: id, lemma, technical lemma, part of speech and the parent's id")
		}
		e := word.Entry{Lemma: word.Normalize(row.Text(lemma)), POS: deriNetPOS(row.Text(tag)[:1])}
		if base != "" {
			r.references = append(r.references, reference{row.Line, []string{base}, func(found []word.Entry) {
				r.Links = append(r.Links, word.Link{Base: found[0], Derived: e})
			}})
		}
		return r.add(row.Text(id), e)
	})
	if len(r.Words) == 0 {
		return nil, err
	}
	if err == nil {
		err = r.resolve(file)
	}
	return &r.Import, err
}

// isTechnicalLemma reports whether a cell is the lemma, alone or with DeriNet's annotations, as stát-1_^(země) is for
// stát. That tells DeriNet 1 from a table of links with numbered rows, whose third column holds a derived word.
func isTechnicalLemma(technical, lemma string) bool {
	n := len(lemma)
	return len(technical) >= n && technical[:n] == lemma && (len(technical) == n || technicalSuffix.MatchString(technical[n:]))
}

var technicalSuffix = regexp.MustCompile("^(-\\d|[_`])")
