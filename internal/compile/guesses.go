package compile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file learns to guess the lemma of a word whose lexeme is new, from what the known words with the same ending do
// to reach their lemmas. It goes from short endings to long ones, and stores a guess only where it differs from the
// shorter ending's. English words in -s drop it, those in -ss change nothing, and those in -ies change that to y.

const (
	longestEnding = 12
	// endingBackOff smooths the shares of the edits at an ending. The shares at the next shorter ending count as so
	// many examples.
	endingBackOff = 5
	// sureForm is the share of the known words with an ending that must be inflected forms, for a new word with that
	// ending to be taken for one too. No single edit needs that share, so we may not be sure which paradigm the word
	// belongs to. We still apply the likeliest edit, because the word's other forms will be guessed the same way, and
	// so get the same key.
	sureForm = 0.55
	// leastGain is how many more examples a guess must get right than the shorter ending's to be worth storing.
	// leastCellGain is the same where only its cells differ.
	leastGain, leastCellGain = 1, 12
)

// An outcome is an example's spelling, backwards, with the edit that leads to its lemma.
type outcome struct {
	reversed string
	edit     table.Edit
	cells    []word.Cell
	weight   float32
}

type guesser struct{ affixes map[string]*table.Affix }

// addGuesses adds the guesses to the affixes. It sorts the examples by their reversed spellings, so that all those with
// one ending lie together, and can be visited as the nodes of a trie would be.
func addGuesses(affixes map[string]*table.Affix, examples []example, side table.Side) {
	var outcomes []outcome
	for _, e := range examples {
		c, ok := changeBetween(e.spelling, e.lemma, side)
		if !ok { // it inflects at its other end, if at all
			c = change{}
		}
		if e.weight > 0 && (ok || side == table.Start) {
			outcomes = append(outcomes, outcome{word.Reverse(e.spelling), table.Edit{CutEnd: len(c.from), Suffix: c.to}, e.cells, e.weight})
		}
		if n := len(outcomes); side == table.Start && n > 0 {
			outcomes[n-1].cells = nil
		}
	}
	slices.SortFunc(outcomes, func(a, b outcome) int { return strings.Compare(a.reversed, b.reversed) })
	guesser{affixes}.visitLonger(outcomes, 0, map[table.Edit]float32{{}: 1}, table.Guess{})
}

// visitLonger takes outcomes that share an ending of length bytes, groups them by the letter before it, and visits each
// group that has more than one member.
func (g guesser) visitLonger(outcomes []outcome, length int, shares map[table.Edit]float32, stored table.Guess) {
	for len(outcomes) > 0 {
		_, size := utf8.DecodeRuneInString(outcomes[0].reversed[length:])
		ending, n := outcomes[0].reversed[:length+size], 1
		for size > 0 && n < len(outcomes) && strings.HasPrefix(outcomes[n].reversed, ending) {
			n++
		}
		if size > 0 && n > 1 && utf8.RuneCountInString(ending) <= longestEnding {
			g.visit(outcomes[:n], len(ending), shares, stored)
		}
		outcomes = outcomes[n:]
	}
}

// visit chooses the guess for the ending of length bytes that the outcomes share, stores it if it is enough of an
// improvement, and goes on to longer endings. shorter has each edit's share at the next shorter ending, and stored is
// the guess that the stemmer would use if this ending had none.
func (g guesser) visit(outcomes []outcome, length int, shorter map[table.Edit]float32, stored table.Guess) {
	const negligible = 0.01
	counts, total := map[table.Edit]float32{}, float32(endingBackOff)
	for _, o := range outcomes {
		if o.edit.CutEnd <= length { // the others are for a longer ending to explain
			counts[o.edit], total = counts[o.edit]+o.weight, total+o.weight
		}
	}
	shares, best := map[table.Edit]float32{}, table.Edit{}
	for _, edits := range []map[table.Edit]float32{counts, shorter} {
		for edit := range edits {
			if share := (counts[edit] + endingBackOff*shorter[edit]) / total; share > negligible {
				shares[edit] = share
			}
		}
	}
	for edit, share := range shares {
		better := cmp.Or(cmp.Compare(share, shares[best]), best.CutEnd-edit.CutEnd, strings.Compare(best.Suffix, edit.Suffix)) > 0
		if shares[table.Edit{}] <= 1-sureForm && edit != (table.Edit{}) && (better || best == table.Edit{}) {
			best = edit
		}
	}
	cells, cellGain := commonestCells(outcomes, best, stored.Cells)
	if best != stored.Edit && counts[best]-counts[stored.Edit] >= leastGain || best == stored.Edit && cellGain >= leastCellGain {
		stored = table.Guess{Edit: best, Cells: cells}
		affixAt(g.affixes, word.Reverse(outcomes[0].reversed[:length])).Guess = &table.Guess{Edit: best, Cells: cells}
	}
	// A longer ending can only help if the guess gets some example wrong, or if there are enough examples for other
	// cells to win.
	if len(counts) > 1 || counts[stored.Edit] == 0 || total-endingBackOff > leastCellGain ||
		slices.ContainsFunc(outcomes, func(o outcome) bool {
			return o.edit != stored.Edit
		}) {
		g.visitLonger(outcomes, length, shares, stored)
	}
}

// commonestCells returns the commonest list of cells among the outcomes that have an edit. gain is how much more weight
// that list has than the rival list.
func commonestCells(outcomes []outcome, edit table.Edit, rival []word.Cell) (best []word.Cell, gain float32) {
	// Equal lists of cells are one slice, so their first elements tell them apart.
	counts := map[*word.Cell]float32{}
	count := func(cells []word.Cell) float32 {
		if len(cells) == 0 {
			return 0
		}
		return counts[&cells[0]]
	}
	for _, o := range outcomes {
		if o.edit == edit && len(o.cells) > 0 {
			if counts[&o.cells[0]] += o.weight; count(o.cells) > count(best) {
				best = o.cells
			}
		}
	}
	return best, count(best) - count(rival)
}
