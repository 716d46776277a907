package table

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file finds the lemma of an unknown word from its ending, or from its beginning in a language that inflects
// there. The index Inflections holds two kinds of knowledge for that, both learned by package compile:
//
//   - A change is tried to see whether it gives a known word. Dropping the s of foxs gives fox, and that change nearly
//     always stays within a lexeme, so foxs is a form of fox.
//   - A guess is applied although its result is unknown. Most words in -ies have a lemma in -y, so blorbies gets
//     blorby.
//
// A word is looked up under each of its endings, from short to long: -s, -es, -ies. A longer ending stores only what
// differs from the shorter ones, and overrides them.

// An Affix is the record for one ending or beginning. It says what the known words that have it suggest about an
// unknown word that has it too.
type Affix struct {
	// Changes may lead to another form of the same lexeme. If a shorter affix has the same edit, the odds here replace
	// its odds.
	Changes []Change
	// Guess, if set, replaces the guess of a shorter affix.
	Guess *Guess
}

// A Change is an edit to try on an unknown word. If the result is a known word, LogOdds says how likely the two are to
// be forms of one lexeme.
type Change struct {
	Edit    Edit
	LogOdds float32
}

// A Guess is the edit that takes most known words with some affix to their lemmas, and the cells that most of those
// fill. For -ies it is "replace ies by y" and the plural.
type Guess struct {
	Edit  Edit
	Cells []word.Cell
}

// Log odds are stored in a byte, in steps of an eighth from -8 on.
const logOddsSteps, lowestLogOdds = 8, -8

// Affix writes the record of an index of inflections, and returns its offset.
func (w *Writer) Affix(a Affix) uint32 {
	data := appendNumber(nil, 0)
	if a.Guess != nil {
		data = appendNumber(appendNumber(appendNumber(nil, 1), w.edit(a.Guess.Edit)), w.cells(a.Guess.Cells))
	}
	data = appendNumber(data, len(a.Changes))
	for _, c := range a.Changes {
		steps := math.Round(float64(c.LogOdds-lowestLogOdds) * logOddsSteps)
		data = appendNumber(appendNumber(data, w.edit(c.Edit)), int(min(max(steps, 0), 127)))
	}
	return w.store(data)
}

// affixes yields the index's record for each ending of a word, or for each beginning, from short to long. Each comes
// with the length of that affix in bytes. Affixes shorter than least bytes are skipped, and so is the whole word.
func (x Index) affixes(w string, side Side, least int) iter.Seq2[int, reader] {
	return func(yield func(int, reader) bool) {
		for state, length := x.Start(), 0; state != 0 && length < len(w); {
			if length >= least {
				if offset, found := x.Value(state); found && !yield(length, x.reader(offset)) {
					return
				}
			}
			at := length
			if side == End {
				for at = len(w) - length - 1; at > 0 && !utf8.RuneStart(w[at]); {
					at--
				}
			}
			letter, size := rune(w[at]), 1
			if letter >= utf8.RuneSelf {
				letter, size = word.DecodeRune(w[at:])
			}
			state, length = x.Step(state, letter), length+size
		}
	}
}

// ShortestStem is the fewest letters that two forms of a word are taken to share, by the side at which they differ.
var ShortestStem = [...]int{End: 2, Start: 3}

// A storedChange is a Change whose edit has not been read yet.
type storedChange struct {
	edit    int
	logOdds float32
}

// appendChanges appends the changes that may apply to one side of the word. Where several of the word's affixes list
// the same edit, the longest gives the odds. A change is left out if it keeps more of the word than its reach, since it
// cannot give a known word.
func (u unknown) appendChanges(changes []storedChange, side Side) []storedChange {
	index, leastCut := u.Inflections[side], 0
	if side == End {
		leastCut = len(u.word) - u.reach
	}
	for length, r := range index.affixes(u.word, side, leastCut) {
		if hasGuess := r.number() == 1; hasGuess {
			r.number()
			r.number()
		}
		shorter := len(changes)
		for range r.count() {
			c := storedChange{r.number(), float32(r.number())/logOddsSteps + lowestLogOdds}
			if edit := (reader{index.Records, c.edit}); min(edit.number()>>editFlags, length) < leastCut {
				continue
			}
			i := 0
			for i < shorter && changes[i].edit != c.edit {
				i++
			}
			if i < shorter {
				changes[i] = c
			} else {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// changes yields the changes that leave a long enough stem and have at least the given log odds, once StemBias is
// added.
func (u unknown) changes(leastLogOdds float32) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		var room [64]storedChange
		for _, side := range [...]Side{End, Start} {
			for _, stored := range u.appendChanges(room[:0], side) {
				if stored.logOdds < leastLogOdds {
					continue
				}
				r := reader{u.Inflections[side].Records, stored.edit}
				c := Change{r.editHere().Edit, stored.logOdds}
				length := utf8.RuneCountInString(c.Edit.stem(u.word))
				if length < len(u.StemBias) {
					c.LogOdds += u.StemBias[length]
				}
				if length >= ShortestStem[side] && c.LogOdds >= leastLogOdds && !yield(c) {
					return
				}
			}
		}
	}
}

// A Claim says that an unknown word may be a form of a known lexeme.
type Claim struct {
	// Lemma is the lexeme's key at the level Lemma, without letter case.
	Lemma   string
	LogOdds float32
}

// Probability returns the chance that the claim is true.
func (c Claim) Probability() float32 { return float32(1 / (1 + math.Exp(float64(-c.LogOdds)))) }

const (
	// sureLogOdds is the least at which a claim decides a key. It is a probability of 0.4 rather than 0.5, since
	// missing a form does more harm than accepting a wrong one.
	sureLogOdds = -0.4
	// LeastLogOdds is the least at which a change is worth storing, or a claim worth offering.
	LeastLogOdds = -2
)

// Claims returns the known lexemes that an unknown word in its plain spelling may be a form of, the likeliest first.
func (t *Table) Claims(w string) []Claim { return t.unknown(w).claims(LeastLogOdds) }

func (u unknown) claims(leastLogOdds float32) (claims []Claim) {
	for change := range u.changes(leastLogOdds) {
		found := u.edited(change.Edit)
		if found.spelling == "" {
			continue
		}
		claim := Claim{u.lemmaOf(found), change.LogOdds}
		if i := slices.IndexFunc(claims, func(c Claim) bool { return c.Lemma == claim.Lemma }); i < 0 {
			claims = append(claims, claim)
		} else {
			claims[i].LogOdds = max(claims[i].LogOdds, claim.LogOdds)
		}
	}
	if len(claims) > 1 {
		slices.SortStableFunc(claims, func(a, b Claim) int { return cmp.Compare(b.LogOdds, a.LogOdds) })
	}
	return claims
}

// knownLexeme returns the lemma of the known lexeme that the word is most likely a form of.
func (u unknown) knownLexeme() (lemma string, found bool) {
	if claims := u.claims(sureLogOdds); claims != nil {
		return claims[0].Lemma, true
	}
	return "", false
}

// guess returns the guessed edit to the word's lemma, and a reader of the guessed cells. It takes the guess of the
// longest ending that has one and leaves a long enough stem. If that guess changes nothing, it tries the word's
// beginning too.
func (u unknown) guess() (guess Edit, cells reader) {
	for _, side := range [...]Side{End, Start} {
		var longest reader
		for length, r := range u.Inflections[side].affixes(u.word, side, 0) {
			// The guess of an affix that is nearly the whole word would leave too short a stem.
			if hasGuess := r.number() == 1; hasGuess && (len(u.word)-length > utf8.UTFMax*ShortestStem[side] || u.leavesStem(r, side)) {
				longest = r
			}
		}
		if longest.records != "" {
			if guess = longest.edit().Edit; side == End || guess != (Edit{}) {
				cells = longest
			}
		}
		if guess != (Edit{}) {
			break
		}
	}
	return guess, cells
}

func (u unknown) leavesStem(guess reader, side Side) bool {
	return utf8.RuneCountInString(guess.edit().stem(u.word)) > ShortestStem[side]
}

// Cells returns the cells that an unknown word in its plain spelling is likely to fill. They are those of its head, if
// it has one, and otherwise those that are guessed from its ending.
func (t *Table) Cells(w string) (cells []word.Cell) {
	u := t.unknown(w)
	guess, stored := u.guess()
	if head, found := u.head(guess); found {
		for _, reading := range t.Readings(head.spelling) {
			if word.Fold(reading.Lemma) == head.lemma {
				cells = append(cells, reading.Cells...)
			}
		}
		return cells
	}
	return stored.cells()
}

// dictionaryLemma asks the spelling dictionary for the word's lemma. If it gives several, we prefer, in this order: one
// that a likely change leads to as well, the word itself, a known word, and any other.
func (u unknown) dictionaryLemma() (lemma string, listed bool) {
	if u.Dictionary == nil {
		return "", false
	}
	lemmas := u.Dictionary(u.word)
	if len(lemmas) == 0 {
		return "", false
	}
	for _, claim := range u.claims(LeastLogOdds) {
		if slices.ContainsFunc(lemmas, func(lemma string) bool {
			record, known := u.Words.Find(lemma)
			return known && u.lemmaOf(match{lemma, record}) == claim.Lemma
		}) {
			return claim.Lemma, true
		}
	}
	if slices.Contains(lemmas, u.word) {
		return u.word, true
	}
	if i := slices.IndexFunc(lemmas, func(lemma string) bool { _, known := u.Words.Find(lemma); return known }); i >= 0 {
		return lemmas[i], true
	}
	// An unknown lemma must be listed as its own lemma too. Otherwise two words could lead to each other for ever.
	if i := slices.IndexFunc(lemmas, func(lemma string) bool { return slices.Contains(u.Dictionary(lemma), lemma) }); i >= 0 {
		return lemmas[i], true
	}
	return "", false
}
