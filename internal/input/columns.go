package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file handles --columns, by which a user says what a table's columns hold.

// unusedNames are the names that a user may give to a column that is not to be read; "" is what headerKey makes of "-".
// Any other unknown name is refused, since it may be a typing mistake.
var unusedNames = []string{"", "rank", "id", "skip", "ignore"}

// placesIn reads a list of names such as "-,lemma,frequency". It returns nil
// unless they describe a table of this kind.
func (s Schema) placesIn(list string) []int {
	names := strings.Split(list, ",")
	places, _ := s.named(names)
	for at, name := range names {
		if !slices.Contains(places, at) && !slices.Contains(unusedNames, headerKey(name)) {
			return nil
		}
	}
	if s.missing(places) != nil {
		return nil
	}
	return places
}

// given returns the places that the user gave for this kind of table, or nil.
func (s Schema) given(f File) []int {
	for _, list := range f.Columns {
		if places := s.placesIn(list); places != nil && Kind(s.Kind).IsTable() {
			return places
		}
	}
	return nil
}

// HasColumns reports whether the user has named the columns that f has as a table of the given kind.
func (f File) HasColumns(kind Kind) bool {
	return slices.ContainsFunc(knownSchemas, func(s Schema) bool { return s.Kind == string(kind) && s.given(f) != nil })
}

// CheckColumns refuses a list of columns that would have no effect on tables of the given kinds.
func CheckColumns(lists []string, kinds ...Kind) error {
	schemas := slices.DeleteFunc(slices.Clone(knownSchemas), func(s Schema) bool { return !slices.Contains(kinds, Kind(s.Kind)) })
	for i, list := range lists {
		if slices.ContainsFunc(schemas, func(s Schema) bool { return s.placesIn(list) != nil && s.given(File{Columns: lists[:i]}) == nil }) {
			continue
		}
		if len(schemas) == 0 {
			return fmt.Errorf("--columns %s: none of the inputs is a table", list)
		}
		var wanted []string
		for _, s := range schemas {
			wanted = append(wanted, s.Kind+" has "+s.columnNames())
		}
		return fmt.Errorf("--columns %s: name the columns of each table once, in order, with - for one to skip; %s",
			list, strings.Join(wanted, "; "))
	}
	return nil
}

var errTwoWays = errors.New("this table can be read in two ways")

// twoWays returns the error for a row that two layouts fit. It shows the user what each would make of the row.
func (t *table) twoWays(r record, layouts ...[]int) error {
	var ways strings.Builder
	for _, places := range layouts {
		list, read := t.describe(r, places)
		if ways.WriteString("\n  "); Kind(t.schema.Kind).IsTable() {
			ways.WriteString("--columns ")
		}
		fmt.Fprintf(&ways, "%s  (%s)", list, read)
	}
	return t.file.Errorf(r.line, "%w; name its columns, in a header or as one of these:%s", errTwoWays, &ways)
}

// describe returns the value of --columns that would give places, such as "form,lemma", and what that makes of r, such
// as `form "walk", lemma "walked"`.
func (t *table) describe(r record, places []int) (list, read string) {
	names, cells := slices.Repeat([]string{"-"}, max(len(r.cells), slices.Max(places)+1)), []string{}
	for at := range names {
		if c := slices.Index(places, at); c >= 0 {
			if names[at] = t.schema.Columns[c].Names[0]; at < len(r.cells) {
				cells = append(cells, names[at]+" "+quote(r.cells[at]))
			}
		}
	}
	return strings.Join(names, ","), strings.Join(cells, ", ")
}
