package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// These are the columns of DeriNet 2, which has a row for each word. A row's id, such as 12.3, gives its tree and its
// place in that tree, and other rows refer to it by that id.
const (
	idColumn = iota
	lemmaIDColumn
	lemmaColumn
	posColumn
	featuresColumn
	segmentationColumn
	parentColumn
	relationColumn
	otherRelationsColumn
	jsonColumn
	deriNetColumns
)

// A note is the JSON in a row's last column. DeriNet gives each word one parent, so we keep what does not fit, such as a
// word's other bases, under a key of our own.
type note struct {
	Wordkin struct {
		// Rule and Type are there if the relation column cannot hold them.
		Rule        string      `json:"rule,omitempty"`
		Type        string      `json:"type,omitempty"`
		Probability json.Number `json:"probability,omitempty"`
		// Reversed says that the parent is derived from this word. We read it, but never write it.
		Reversed   bool        `json:"reversed,omitempty"`
		OtherBases []otherBase `json:"other_bases,omitempty"`
		Parts      []string    `json:"parts,omitempty"`
	} `json:"wordkin,omitzero"`
}

type otherBase struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	Type string `json:"type,omitempty"`
}

var deriNetRow = regexp.MustCompile(`^\d+\.\d+\t[^\t]*\t[^\t]+\t[^\t\d]*(\t|$)`)

func isComment(line string) bool { return line[0] == '#' }

func isDeriNet(lines []string) bool {
	return most(slices.DeleteFunc(slices.Clone(lines), isComment), deriNetRow.MatchString)
}

// feature returns the value of key in a column such as Rule=dVN10&Type=Derivation.
func feature(column, key string) string {
	for pair := range strings.SplitSeq(column, "&") {
		if value, ok := strings.CutPrefix(pair, key+"="); ok {
			return value
		}
	}
	return ""
}

// A deriNetReader collects a file's rows. A row may refer to a later one, so references are resolved after all are read.
type deriNetReader struct {
	Import
	entries    map[string]word.Entry
	references []reference
}

// A reference is a row's mention of other rows. Its resolve is called with their entries, once those are known.
type reference struct {
	line    int
	ids     []string
	resolve func([]word.Entry)
}

func readDeriNet(file input.File) (*Import, error) {
	r := &deriNetReader{entries: map[string]word.Entry{}}
	if err := eachLine(file, r.row); err != nil {
		return nil, err
	}
	return &r.Import, r.resolve(file)
}

func (r *deriNetReader) add(id string, e word.Entry) error {
	if _, taken := r.entries[id]; taken {
		return fmt.Errorf("the id %.40s is used twice", id)
	}
	r.entries[id], r.Words = e, append(r.Words, e)
	return checkLemma(e.Lemma)
}

func (r *deriNetReader) resolve(file input.File) error {
	distinct := map[word.Entry]bool{}
	for _, e := range r.Words {
		distinct[e] = true
	}
	file.Skip("homonyms, whose links went to the entry that is spelled and tagged alike", input.Tally{Count: len(r.Words) - len(distinct)})
	for _, ref := range r.references {
		entries := make([]word.Entry, len(ref.ids))
		for i, id := range ref.ids {
			if entries[i] = r.entries[id]; entries[i].Lemma == "" {
				return file.Errorf(ref.line, "no row has the id %.40q", id)
			}
		}
		ref.resolve(entries)
	}
	return nil
}

func (r *deriNetReader) row(number int, line string) error {
	if isComment(line) {
		return nil
	}
	cells := strings.Split(line, "\t")
	if len(cells) != deriNetColumns {
		return fmt.Errorf("want DeriNet's %d columns, separated by tabs; found %d", deriNetColumns, len(cells))
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	e := deriNetEntry(cells)
	if err := r.add(cells[idColumn], e); err != nil {
		return err
	}

	var n note
	if strings.Contains(cells[jsonColumn], `"wordkin"`) {
		if err := json.Unmarshal([]byte(cells[jsonColumn]), &n); err != nil {
			return fmt.Errorf("the JSON in the last column is damaged: %w", err)
		}
	}
	link := func(id, rule, kind string, reversed bool) {
		r.references = append(r.references, reference{number, []string{id}, func(found []word.Entry) {
			l := word.Link{Base: found[0], Derived: e, Rule: word.Normalize(rule), Type: kind}
			if reversed {
				l.Base, l.Derived = l.Derived, l.Base
			}
			r.Links = append(r.Links, l)
		}})
	}
	relation, parts := cells[relationColumn], n.Wordkin.Parts
	// A row with several sources is a compound, and its parent is just one of its parts, so we make no link to it. The
	// exception is a row with a probability: we wrote that ourselves, from a real link to the parent.
	if sources := feature(relation, "Sources"); strings.Contains(sources, ",") && n.Wordkin.Probability == "" {
		if parts == nil {
			parts = strings.Split(sources, ",")
		}
	} else if cells[parentColumn] != "" {
		link(cells[parentColumn], ruleOf(relation, n), cmp.Or(n.Wordkin.Type, feature(relation, "Type")), n.Wordkin.Reversed)
	}
	for _, other := range n.Wordkin.OtherBases {
		link(other.ID, other.Rule, other.Type, false)
	}
	if len(parts) > 0 {
		r.references = append(r.references, reference{number, parts, func(found []word.Entry) {
			r.Compounds = append(r.Compounds, Compound{e, found})
		}})
	}
	return nil
}

func deriNetPOS(tag string) word.POS {
	switch tag { // the Prague tags that mean something else in other sets
	case "D":
		return word.Adverb
	case "R", "J":
		return word.Other
	}
	return taggedEntry("", tag).POS
}

func deriNetEntry(cells []string) word.Entry {
	e := word.Entry{Lemma: word.Normalize(cells[lemmaColumn]), POS: deriNetPOS(cells[posColumn])}
	if e.POS == word.Noun {
		e.Gender, _ = input.ParseGender(feature(cells[featuresColumn], "Gender"))
	}
	return e
}

// ruleOf returns the name of a relation's rule, or else of its type, such as Conversion. For a plain derivation it
// returns "", and the link is later named after the change in spelling.
func ruleOf(relation string, n note) string {
	for _, name := range []string{n.Wordkin.Rule, feature(relation, "Rule"), feature(relation, "Type")} {
		if name != "" && name != "Derivation" {
			return name
		}
	}
	return ""
}
