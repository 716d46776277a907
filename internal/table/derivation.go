package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file traces an unknown lemma back to a known one, by undoing up to three of the lexicon's derivation rules.
// Undoing -ness takes unquirkiness to unquirky, which is unknown too, and undoing un- takes that to the known quirky.
// Only the first step is used for a key, and the word that it leads to is then explained afresh. The other steps are
// there to show that the affix is real: a word keeps its affix unless the steps end at a known word.
//
// Each rule has a level, and the lower that is, the safer the rule is for a key. The search is by iterative deepening.
// It tries the rules of the level Search with one step, then two, then three, and then does the same for each higher
// level. That level limits only the first step. The later ones just confirm the affix, and may use rules up to the level
// Family: unquirkiness loses -ness at the level Search, although un- is not of that level.

// A RuleEdit takes a derived word back to its base, as one of the lexicon's rules would. The rule for -ness has
// several: happiness loses iness and gains y, and kindness only loses ness.
type RuleEdit struct {
	// Prefix and Suffix are what the derived word has, and BasePrefix and BaseSuffix what the base has in their place.
	// All are in their plain spelling.
	Prefix, Suffix, BasePrefix, BaseSuffix string
	// Rule is the rule's number in the lexicon, and Level the lowest at which it keys unknown words.
	Rule  int
	Level Level
	// From and To are the word classes that the rule takes and makes.
	From, To Classes
	// Cost says how unusual the edit is: the negative logarithm of the share of the lexicon's links that make it,
	// rounded.
	Cost int
}

// Classes is a set of parts of speech. It has one more member, for names, which are the untagged words with a capital.
type Classes uint8

const names Classes = 1 << (word.Other + 1)

// ClassOf returns the set that has just an entry's class.
func ClassOf(e word.Entry) Classes {
	if e.POS == word.Untagged && word.Capitalised(e.Lemma) {
		return names
	}
	return 1 << e.POS
}

// RuleEdits writes the record of an index of derivations, and returns its offset. The edits must be sorted by level.
func (w *Writer) RuleEdits(edits []RuleEdit) uint32 {
	data := appendNumber(nil, len(edits))
	for _, e := range edits {
		data = appendText(appendText(appendText(appendText(appendNumber(data, e.Level), e.Prefix), e.Suffix), e.BasePrefix), e.BaseSuffix)
		data = appendNumber(appendNumber(appendNumber(appendNumber(data, e.Rule), e.From), e.To), e.Cost)
	}
	return w.store(data)
}

func (e RuleEdit) edit() Edit { return Edit{len(e.Prefix), len(e.Suffix), e.BasePrefix, e.BaseSuffix} }

// RuleEdits calls visit with each rule edit that fits a word in its plain spelling, has at most the level highest, and
// leaves a stem of at least two bytes.
func (t *Table) RuleEdits(w string, highest Level, visit func(RuleEdit)) {
	for _, side := range [...]Side{End, Start} {
		for _, r := range t.Derivations[side].affixes(w, side, 1) {
			for range r.count() {
				e := RuleEdit{Level: Level(r.number())}
				if e.Level > highest {
					break
				}
				e.Prefix, e.Suffix, e.BasePrefix, e.BaseSuffix = r.text(), r.text(), r.text(), r.text()
				e.Rule, e.From, e.To, e.Cost = r.number(), Classes(r.number()), Classes(r.number()), r.number()
				if strings.HasSuffix(w, e.Suffix) && len(w) > len(e.Prefix)+len(e.Suffix)+1 {
					visit(e)
				}
			}
		}
	}
}

// Base returns the base that the edit gives.
func (e RuleEdit) Base(derived string) string { return e.edit().Apply(derived) }

// A Step is a rule's edit, and the word without letter case that it leads to.
type Step struct {
	RuleEdit
	Base string
}

// Entry returns the commonest entry that the step's base can be, or word.None.
func (s Step) Entry(words *word.Vocabulary) word.ID {
	best := word.None
	for id, end := words.Spelled(s.Base); id < end; id++ {
		if ClassOf(words.Entry(id))&s.From != 0 && (best == word.None || words.Frequency(id) > words.Frequency(best)) {
			best = id
		}
	}
	return best
}

const (
	mostDerivationSteps = 3
	// Almost any string can be derived from some very short word, so a base needs a least number of letters. It needs
	// more the less sure we are: 3 for the known base of the word itself, 4 for a known base that is reached through an
	// unknown word, and 6 for an unknown word along the way.
	shortestBase, shortestInnerBase, shortestUnknownBase = 3, 4, 6
	// An edit that leads to an unknown word must shorten the word by at least leastAffix bytes, and cost at most
	// mostCost.
	leastAffix, mostCost = 2, 7
)

// Derivation returns the steps from an unknown lemma in its plain spelling back to a known one, the outermost first.
// It returns nil if the rules do not lead to any.
func (t *Table) Derivation(w string) []Step { return t.unknown(w).shortestDerivation() }

// shortestDerivation returns the derivation to show to a reader. It prefers a single step to a known word, by a rule of
// any level. A key may take off a safer affix first, and reach the same family by a longer way.
func (u unknown) shortestDerivation() []Step {
	if steps, _ := u.derivationIn(1, Search, Root, ^Classes(0)); steps != nil {
		return steps
	}
	return u.derivation(Root)
}

// derivation returns the steps that a key follows, or nil. It prefers the lowest level for the first step, up to
// highest, and then the fewest steps.
func (u unknown) derivation(highest Level) []Step {
	for level := Search; level <= highest; level++ {
		for depth, deeper := 1, true; depth <= mostDerivationSteps && deeper; depth++ {
			var steps []Step
			if steps, deeper = u.derivationIn(depth, level, level, ^Classes(0)); steps != nil {
				return steps
			}
		}
	}
	return nil
}

// derivationIn returns the best way back to a known lemma in exactly depth steps, or nil. The first step's rule must
// make one of the given classes, and have a level from lowest to highest. deeper reports whether a search with more
// steps could succeed.
//
// No rule has the level Lemma, so the recursive calls pass that as lowest to accept any level. It also tells them from
// the outermost call, whose base may be shorter.
func (u unknown) derivationIn(depth int, lowest, highest Level, classes Classes) (best []Step, deeper bool) {
	u.RuleEdits(u.word, highest, func(e RuleEdit) {
		if e.To&classes == 0 || e.Level < lowest {
			return
		}
		var steps []Step
		if goesOn := e.leavesUnknownBase(u.word); depth == 1 {
			steps, deeper = u.knownBase(e, lowest > Lemma), deeper || goesOn
		} else if goesOn {
			base := u.without(e)
			inner, more := base.derivationIn(depth-1, Lemma, Family, e.From)
			if deeper = deeper || more; inner != nil {
				steps = append([]Step{{e, base.word}}, inner...)
			}
		}
		if steps != nil && (best == nil || u.compareDerivations(steps, best) < 0) {
			best = steps
		}
	})
	return best, deeper
}

// endsInAffix reports whether the guess should be ignored, because the word ends in a derivational suffix that is much
// longer than what the guess would cut. This protects small lexicons only. One may know the plural in -s and the rule
// for -ness, and yet have too few words in -ss to learn that they keep their s. It would then take an unknown kindness
// for a plural.
func (u unknown) endsInAffix(guess Edit) (found bool) {
	const smallTable = 50_000 // bytes of records, which some thousands of words take
	if len(u.Words.Records) > smallTable || guess.CutEnd == 0 {
		return false
	}
	u.RuleEdits(u.word, Family, func(e RuleEdit) {
		if !found && len(e.Suffix) > guess.CutEnd+leastAffix {
			found = u.derivation(Family) != nil
		}
	})
	return found
}

// leavesUnknownBase reports whether the edit is safe enough to pass through an unknown word, where no look-up can
// confirm it. Its rule must be common and have at most the level Family. It must shorten the word, restore at most one
// letter (the y of unquirky), and leave a long base.
func (e RuleEdit) leavesUnknownBase(w string) bool {
	return e.Level <= Family && e.Cost <= mostCost && len(e.BasePrefix)+len(e.BaseSuffix)+leastAffix <= len(e.Prefix)+len(e.Suffix) &&
		utf8.RuneCountInString(e.BasePrefix)+utf8.RuneCountInString(e.BaseSuffix) <= 1 &&
		utf8.RuneCountInString(e.edit().stem(w))+utf8.RuneCountInString(e.BaseSuffix) >= shortestUnknownBase
}

// without returns the unknown base that an edit gives. If the edit changes only letters beyond the word's reach, the
// base has the same reach, and needs no look-up.
func (u unknown) without(e RuleEdit) unknown {
	base := e.Base(u.word)
	if e.Prefix != "" || e.BasePrefix != "" || len(u.word)-len(e.Suffix) <= u.reach {
		return u.unknown(base)
	}
	return unknown{u.Table, base, u.reach}
}

// knownBase returns the edit as a derivation of one step, if it gives a known lemma that is long enough and of a class
// that the rule takes. Otherwise it returns nil.
func (u unknown) knownBase(e RuleEdit, outermost bool) []Step {
	base := u.edited(e.edit())
	if length := utf8.RuneCountInString(base.spelling); length < shortestBase || !outermost && length < shortestInnerBase {
		return nil
	}
	for l := range u.lexemes(base) {
		if ClassOf(l.Entry)&e.From != 0 {
			return []Step{{e, base.spelling}}
		}
	}
	return nil
}

// compareDerivations orders two derivations, the better first. That is the one whose highest level is lower, then the
// one that ends at the longer base, then at the commoner base, and then the one whose first edit is commoner.
func (t *Table) compareDerivations(a, b []Step) int {
	level := func(steps []Step) Level {
		return slices.MaxFunc(steps, func(x, y Step) int { return cmp.Compare(x.Level, y.Level) }).Level
	}
	baseA, baseB := a[len(a)-1].Base, b[len(b)-1].Base
	if order := cmp.Or(cmp.Compare(level(a), level(b)), cmp.Compare(len(baseB), len(baseA))); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(t.Weight(baseB).Rank, t.Weight(baseA).Rank), cmp.Compare(a[0].Cost, b[0].Cost))
}
