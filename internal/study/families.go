package study

import (
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// GoldFamilies is the right grouping of some words into families, against which a stemmer's keys are scored.
type GoldFamilies struct {
	Words    []string
	Families int
	// LeftOut counts the items that are not plain words: affixes, phrases and
	// hyphenated compounds, which a stemmer is never given whole.
	LeftOut int

	familyOf []int
}

// ReadGoldFamilies reads a file in one of three layouts:
//
//   - Each line lists the words of a family.
//   - Each line has a base and its derivative, in MorphyNet's columns.
//   - Each line has a word, and the head or the number of its family.
//
// Lines that share a word are joined into one family. Tags such as _V are dropped.
func ReadGoldFamilies(f input.File) (*GoldFamilies, error) {
	rows, err := f.Rows()
	if err != nil {
		return nil, err
	}
	numbers, leftOut := map[string]word.ID{}, map[string]bool{}
	var items []string
	var joins [][2]word.ID
	for _, cells := range belowHeader(rows) {
		morphyNet := len(cells) == 6 && (cells[5] == "prefix" || cells[5] == "suffix") && len(cells[2]) <= 1
		if morphyNet {
			cells = cells[:2]
		}
		first := word.None
		for _, cell := range cells {
			item := word.Parse(cell).Lemma
			if !isWord(item) && (morphyNet || len(cells) != 2 || !isNumber(item)) {
				leftOut[item] = true
				continue
			}
			if _, seen := numbers[item]; !seen {
				numbers[item], items = word.ID(len(items)), append(items, item)
			}
			if first == word.None {
				first = numbers[item]
			}
			joins = append(joins, [2]word.ID{first, numbers[item]})
		}
	}
	delete(leftOut, "")
	gold := newGold(items, joins)
	if gold.LeftOut = len(leftOut); gold.Families == len(gold.Words) {
		return nil, f.Errorf(0, "no family has two words; put a family on each line, with tabs between its words")
	}
	return gold, nil
}

func newGold(items []string, joins [][2]word.ID) *GoldFamilies {
	sets := graph.NewSets(len(items))
	for _, join := range joins {
		sets.Join(join[0], join[1])
	}
	gold, seen := &GoldFamilies{}, map[word.ID]bool{}
	for id, item := range items {
		if family := sets.Find(word.ID(id)); isWord(item) {
			gold.Words, gold.familyOf, seen[family] = append(gold.Words, item), append(gold.familyOf, int(family)), true
		}
	}
	gold.Families = len(seen)
	return gold
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

var keyNames = []string{"key", "stem", "family", "head", "root", "cluster"}

// belowHeader looks in the first few rows for a header that names a column of words and one of families. If it finds
// one, it returns just those two columns of the rows below. Otherwise it returns the rows as they are.
func belowHeader(rows [][]string) [][]string {
	const titleRows = 5
	for i, header := range rows[:min(len(rows), titleRows)] {
		column := func(names []string) int {
			return slices.IndexFunc(header, func(cell string) bool { return slices.Contains(names, word.Fold(cell)) })
		}
		if words, families := column(input.LemmaColumn.Names), column(keyNames); words >= 0 && families >= 0 {
			rows = rows[i+1:]
			for j, cells := range rows {
				cells = append(cells, make([]string, len(header))...)
				rows[j] = []string{cells[words], cells[families]}
			}
			break
		}
	}
	return rows
}

// ReadKeys reads a table with a word and its key on each line, as "wordkin stem" prints them.
func ReadKeys(f input.File) (map[string]string, error) {
	keys := map[string]string{}
	schema := input.Schema{
		Kind: "a table of words and keys", IgnoreRest: true,
		Columns: []input.Column{input.LemmaColumn, {Names: keyNames, Type: input.Entries}},
	}
	return keys, f.Table(schema, func(row input.Row) error {
		keys[word.Parse(row.Text(0)).Lemma] = word.Normalize(row.Text(1))
		return nil
	})
}

// A FamilyScores compares a grouping with the gold.
type FamilyScores struct {
	BCubed, Pairwise learn.Scores
	// Families counts the groups found. Keyless counts the words that had no
	// key, each of which is a group alone.
	Families, Keyless int
}

// Score groups the gold words by the key that each is given, and compares those groups with the gold families. A word
// whose key is "" forms a group of its own.
func (g *GoldFamilies) Score(key func(word string) string) (r FamilyScores) {
	found, groupOf := make([]int, len(g.Words)), map[string]int{}
	for i, w := range g.Words {
		k := key(w)
		group, seen := groupOf[k]
		if k == "" {
			r.Keyless++
		}
		if k == "" || !seen {
			group, groupOf[k] = r.Families, r.Families
			r.Families++
		}
		found[i] = group
	}
	r.BCubed, r.Pairwise = learn.Grouping(g.familyOf, found)
	return r
}
