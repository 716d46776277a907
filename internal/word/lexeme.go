package word

import (
	"slices"
	"strings"
)

// A Cell is a place in a paradigm, in the names of Universal Dependencies: NOUN with Case=Dat|Number=Plur for Häusern.
type Cell struct {
	// POS is a Universal part of speech, which is finer than an entry's: AUX and VERB, or DET and PRON.
	POS string `json:"pos"`
	// Features are sorted by name, and are "" if there are none.
	Features string `json:"features"`
}

// A CellRate says how often a cell is used: the share of a lexeme's tokens that fall in it, on average.
type CellRate struct {
	Cell
	Rate float32 `json:"rate"`
}

// OnlyProperNoun reports whether there are some cells, and all of them are those of a proper noun.
func OnlyProperNoun(cells []Cell) bool {
	return cells != nil && !slices.ContainsFunc(cells, func(c Cell) bool { return c.POS != "PROPN" })
}

// Feature returns a feature's values, such as Acc,Nom for Case, or "".
func (c Cell) Feature(name string) string {
	for feature := range strings.SplitSeq(c.Features, "|") {
		if own, values, _ := strings.Cut(feature, "="); own == name {
			return values
		}
	}
	return ""
}

// Has reports whether a feature has a value, alone or among others.
func (c Cell) Has(name, value string) bool {
	return slices.Contains(strings.Split(c.Feature(name), ","), value)
}

// An Inflection is a row of a form table.
type Inflection struct {
	Form  string
	Entry Entry
	// Cell is zero if the row gives no features, and no finer part of speech than Entry has.
	Cell Cell
}

// A Lexeme is a word with all the forms that a form table or a treebank gives it, whether or not the corpus has them.
type Lexeme struct {
	Entry
	// Complete says that the forms are a dictionary's, so that no others should be predicted.
	Complete bool
	Forms    []LexemeForm
}

// A LexemeForm is one spelling of a lexeme.
type LexemeForm struct {
	Spelling string
	// Cells are those that the spelling fills. Lexemes share these slices.
	Cells []Cell
	// Share is the chance that the spelling means this lexeme.
	Share float32
}
