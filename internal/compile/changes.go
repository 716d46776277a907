package compile

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file learns when an unknown word is one more form of a known lexeme. It collects the changes that lead from one
// form of a lexeme to another, such as ies to y. It then tries each change on the known words, as if they were unknown,
// and counts how often a result that is a known word is also of the right lexeme. In English, dropping s is nearly
// always right, but not after another s (brass, bras), so the counts are kept for the letters before the change too.
//
// The code speaks of endings. It is run a second time on the words spelled backwards, for languages that inflect at the start.

const (
	// A change's context is the last letters of the stem, before the ending that changes. It has at most longestContext
	// letters.
	longestContext = 2
	// contextBackOff smooths the estimate for a context. The estimate for the next shorter context counts as so many
	// trials.
	contextBackOff = 6
	// Changes are collected from each form to its lemma. Where no dictionary gives the paradigm, they are also
	// collected to the lexeme's commonest forms, and commonForms says to how many.
	commonForms = 3
	// At most mostChanges changes are tried for one ending, on a sample of at most mostTried words.
	mostChanges, mostTried = 40, 120_000
	// largeLexicon is the number of examples from which a change that was seen once is taken for an accident.
	largeLexicon = 50_000
	// Stems with fewer than biasedLengths letters get a bias for their length. See stemBias.
	biasedLengths = 7
)

// longestChange is the most letters that a change may replace, by side.
var longestChange = [...]int{table.End: 10, table.Start: 5}

// fitInflections returns the indexes of endings and beginnings, and the bias for each length of stem.
func fitInflections(ctx context.Context, examples []example) (indexes [2]table.Index, stemBias []float32, err error) {
	var biases [2][]float32
	var group errgroup.Group
	for _, side := range []table.Side{table.End, table.Start} {
		group.Go(func() error {
			own, affixes := examples, map[string]*table.Affix{}
			if side == table.Start {
				if own = backwards(examples); !inflectsAt(own, side) {
					return nil
				}
				slices.SortFunc(own, func(a, b example) int { return strings.Compare(a.spelling, b.spelling) })
			}
			f := newChangeFit(own, side)
			biases[side] = f.fit(ctx, affixes)
			addGuesses(affixes, own, side)
			indexes[side] = affixIndex(affixes, side)
			return ctx.Err()
		})
	}
	err = group.Wait()
	return indexes, biases[table.End], err
}

// inflectsAt reports whether enough words inflect at a side for it to be worth trying on every unknown word.
// German participles in ge- are too few, and the Arabic article is not.
func inflectsAt(examples []example, side table.Side) bool {
	const leastShare = 0.02
	var changed, all float32
	for _, e := range examples {
		_, ok := changeBetween(e.spelling, e.lemma, side)
		changed, all = changed+learn.Indicator(ok && e.spelling != e.lemma), all+1
	}
	return changed > leastShare*all
}

// backwards returns the examples spelled backwards.
func backwards(examples []example) []example {
	reversed := slices.Clone(examples)
	for i, e := range examples {
		reversed[i].spelling, reversed[i].lemma = word.Reverse(e.spelling), word.Reverse(e.lemma)
	}
	return reversed
}

// affixIndex writes the index for one side. For the side Start, the affixes were learned as endings of reversed words,
// so their edits are turned round to apply to the start of a word.
func affixIndex(affixes map[string]*table.Affix, side table.Side) table.Index {
	turn := func(e table.Edit) table.Edit {
		if side == table.Start {
			return table.Edit{CutStart: e.CutEnd, Prefix: word.Reverse(e.Suffix)}
		}
		return e
	}
	w, offsets := table.NewWriter(""), map[string]uint32{}
	for _, ending := range slices.Sorted(maps.Keys(affixes)) {
		affix := affixes[ending]
		for i := range affix.Changes {
			affix.Changes[i].Edit = turn(affix.Changes[i].Edit)
		}
		if affix.Guess != nil {
			affix.Guess.Edit = turn(affix.Guess.Edit)
		}
		offsets[word.Reverse(ending)] = w.Affix(*affix)
	}
	return table.Index{Automaton: automaton.Of(offsets), Records: w.Records()}
}

func affixAt(affixes map[string]*table.Affix, ending string) *table.Affix {
	if affixes[ending] == nil {
		affixes[ending] = &table.Affix{}
	}
	return affixes[ending]
}

// A change replaces one ending by another.
type change struct{ from, to string }

// changeBetween returns the change of ending from one form to another: ies to y for cities and city. ok is false if the
// shared stem is too short, if an ending is too long, or if the words share more at their ends than at their starts.
func changeBetween(from, to string, side table.Side) (c change, ok bool) {
	stem := word.CommonPrefix(from, to)
	c = change{from[len(stem):], to[len(stem):]}
	return c, utf8.RuneCountInString(stem) >= table.ShortestStem[side] && len(stem) >= len(word.CommonSuffix(from, to)) &&
		max(utf8.RuneCountInString(c.from), utf8.RuneCountInString(c.to)) <= longestChange[side]
}

// A changeFit holds the changes of one side, and the words to try them on.
type changeFit struct {
	examples []example
	side     table.Side
	// changes lists by ending what it may change into, the commonest first.
	changes map[string][]string
}

// newChangeFit collects the changes that the examples show, and keeps the commonest for each ending.
func newChangeFit(examples []example, side table.Side) *changeFit {
	common := map[string][]*example{}
	for i, e := range examples {
		if e.attested && !e.complete && e.spelling != e.lemma {
			common[e.lemma] = append(common[e.lemma], &examples[i])
		}
	}
	for lemma, forms := range common {
		slices.SortStableFunc(forms, func(a, b *example) int { return cmp.Compare(b.frequency, a.frequency) })
		common[lemma] = forms[:min(len(forms), commonForms)]
	}
	counts := map[change]int{}
	for _, e := range examples {
		count := func(other string) {
			if c, ok := changeBetween(e.spelling, other, side); ok && other != e.spelling {
				counts[c]++
			}
		}
		count(e.lemma)
		for _, form := range common[e.lemma] {
			count(form.spelling)
		}
	}
	f := &changeFit{examples, side, map[string][]string{}}
	for c, n := range counts {
		if n > 1 || len(examples) < largeLexicon {
			f.changes[c.from] = append(f.changes[c.from], c.to)
		}
	}
	for from, all := range f.changes {
		slices.SortFunc(all, func(a, b string) int {
			return cmp.Or(counts[change{from, b}]-counts[change{from, a}], strings.Compare(a, b))
		})
		f.changes[from] = all[:min(len(all), mostChanges)]
	}
	return f
}

// A trial is a change that led from one known word to another. It is right if the two have the same lemma, as cats and
// cat do, and wrong if not, as with brass and bras.
type trial struct {
	spelling string
	stem     int // in bytes
	to       string
	right    bool
}

// trials tries every change that fits on a sample of the examples, and returns the cases where the result is a word of
// the text.
func (f *changeFit) trials(ctx context.Context) (trials []trial) {
	var items []automaton.Item
	for i, e := range f.examples {
		if e.attested {
			items = append(items, automaton.Item{Word: e.spelling, Value: uint32(i)})
		}
	}
	known := automaton.New(items)
	for i := 0; i < len(f.examples) && ctx.Err() == nil; i += 1 + len(f.examples)/mostTried {
		e, state, letters := &f.examples[i], known.Start(), 0
		for stem, letter := range e.spelling + " " {
			if letters >= table.ShortestStem[f.side] {
				for _, to := range f.changes[e.spelling[stem:]] {
					if other, found := known.Value(known.Walk(state, to)); found {
						trials = append(trials, trial{e.spelling, stem, to, f.examples[other].lemma == e.lemma})
					}
				}
			}
			if state, letters = known.Step(state, letter), letters+1; state == 0 {
				break
			}
		}
	}
	return trials
}

// A placedChange is a change with its context: "drop s after s" is counted apart from "drop s after t".
type placedChange struct {
	context string
	change
}

// placed returns the trial's change with a context of so many letters. ok is false if that would be the whole stem.
func (t trial) placed(letters int) (c placedChange, ok bool) {
	start := t.stem
	for range letters {
		_, size := utf8.DecodeLastRuneInString(t.spelling[:start])
		start -= size
	}
	return placedChange{t.spelling[start:t.stem], change{t.spelling[t.stem:], t.to}}, start > 0
}

// shorter drops the first letter of the context.
func (c placedChange) shorter() placedChange {
	_, size := utf8.DecodeRuneInString(c.context)
	return placedChange{c.context[size:], c.change}
}

// fit estimates how often each change is right, first without a context, and then with longer and longer ones. It adds
// a change to the affixes only where the estimate differs enough from what the stemmer would use otherwise. That is the
// stored value for a shorter context or, if there is none, odds too low to use. It returns the bias for each length of
// stem.
func (f *changeFit) fit(ctx context.Context, affixes map[string]*table.Affix) []float32 {
	// A longer context is stored only if it moves the log odds by so much.
	const worthStoring = 0.5
	// Each change was collected from the words that it is tried on, so its first success says little.
	discount := 0.5 * learn.Indicator(len(f.examples) >= largeLexicon)
	trials, chances, stored := f.trials(ctx), map[placedChange]float32{}, map[placedChange]float32{}
	for letters := range longestContext + 1 {
		tallies := map[placedChange][2]float32{}
		for _, t := range trials {
			if c, ok := t.placed(letters); ok {
				tallies[c] = [2]float32{tallies[c][0] + learn.Indicator(t.right), tallies[c][1] + 1}
			}
		}
		for c, tally := range tallies {
			right, all, before := tally[0], tally[1], float32(table.LeastLogOdds-worthStoring)
			if chances[c] = max(right-discount, 0.01) / (all + 1); letters > 0 {
				chances[c], before = (right+contextBackOff*chances[c.shorter()])/(all+contextBackOff), stored[c.shorter()]
			}
			logOdds := min(max(learn.Logit(chances[c]), table.LeastLogOdds-worthStoring), 3)
			if stored[c] = before; max(logOdds-before, before-logOdds) >= worthStoring {
				affix := affixAt(affixes, c.context+c.from)
				affix.Changes = append(affix.Changes, table.Change{Edit: table.Edit{CutEnd: len(c.from), Suffix: c.to}, LogOdds: logOdds})
				stored[c] = logOdds
			}
		}
	}
	for _, affix := range affixes {
		slices.SortFunc(affix.Changes, func(a, b table.Change) int {
			return cmp.Or(cmp.Compare(b.LogOdds, a.LogOdds), a.Edit.CutEnd-b.Edit.CutEnd, strings.Compare(a.Edit.Suffix, b.Edit.Suffix))
		})
	}
	return stemBias(trials, chances)
}

// stemBias returns what to add to a change's log odds for each length of stem, since two words often share a short stem
// by chance. It compares how often the trials with that length were right with how often their changes' odds predict. A
// bias is never above 0.
func stemBias(trials []trial, chances map[placedChange]float32) []float32 {
	const backOff = 20
	var right, expected, all [biasedLengths]float32
	for _, t := range trials {
		c, _ := t.placed(0)
		if length := utf8.RuneCountInString(t.spelling[:t.stem]); length < biasedLengths && learn.Logit(chances[c]) > table.LeastLogOdds {
			right[length] += learn.Indicator(t.right)
			expected[length] += chances[c]
			all[length]++
		}
	}
	bias := make([]float32, biasedLengths)
	for length := range bias {
		share := func(n float32) float32 { return learn.Logit((n + backOff/2) / (all[length] + backOff)) }
		bias[length] = min(share(right[length])-share(expected[length]), 0)
	}
	return bias
}
