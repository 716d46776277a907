package inflect

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// cellSets numbers the sets of cells that one form can fill: Haus is the nominative, dative and accusative singular.
// Millions of readings share a few thousand such sets. Set 0 is empty.
type cellSets struct {
	// sets holds the cells of each set, sorted. members holds the same sets with each cell's number in place of the
	// cell, and numbers gives those numbers.
	sets    [][]word.Cell
	members [][]int32
	numbers map[word.Cell]int32
	// grown remembers which set results from adding a cell to a set. byMembers finds a set by its members, which are
	// packed into a string.
	grown     map[[2]int32]int32
	byMembers map[string]int32
}

func newCellSets() cellSets {
	return cellSets{make([][]word.Cell, 1), make([][]int32, 1), map[word.Cell]int32{}, map[[2]int32]int32{}, map[string]int32{}}
}

func compareCells(a, b word.Cell) int {
	return cmp.Or(strings.Compare(a.POS, b.POS), strings.Compare(a.Features, b.Features))
}

// with returns the number of the set that results from adding a cell to a set.
func (c *cellSets) with(set int32, cell word.Cell) int32 {
	if cell == (word.Cell{}) {
		return set
	}
	number, found := c.numbers[cell]
	if !found {
		number = int32(len(c.numbers))
		c.numbers[cell] = number
	}
	grown, found := c.grown[[2]int32{set, number}]
	if found {
		return grown
	}
	members := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(c.members[set]), number))))
	if grown, found = c.byMembers[string(members)]; !found {
		grown = int32(len(c.sets))
		c.sets = append(c.sets, slices.SortedFunc(slices.Values(append(slices.Clone(c.sets[set]), cell)), compareCells))
		c.members, c.byMembers[string(members)] = append(c.members, members), grown
	}
	c.grown[[2]int32{set, number}] = grown
	return grown
}

// genderOf returns the genders that any of the cells has.
func genderOf(cells []word.Cell) (genders word.Gender) {
	for _, cell := range cells {
		gender, _ := input.ParseGender(cell.Feature("Gender"))
		genders |= gender
	}
	return genders
}
