package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file builds the index by which table/derivation.go takes an affix off an unknown word. A rule is a small
// program, which is slow to run backwards. So we watch what each rule does, on the lexicon's links and on a sample of
// its entries, and store that as simple edits. From happy and happiness, the rule for -ness gets the edit "replace
// iness by y". Each edit is filed under its prefix if it has one, and otherwise under its suffix.

// An editTally counts how often a rule made one edit, on links and on sampled entries, and has the word classes that it
// took and made.
type editTally struct {
	links, sampled int
	from, to       table.Classes
}

// compileDerivations returns the indexes of suffixes and prefixes. levels gives, by rule, the lowest level at which the
// rule applies to unknown words. Rules with NoLevel, and those that inflect, are left out.
func compileDerivations(t *table.Table, words *word.Vocabulary, g *graph.Graph, levels []table.Level) (indexes [2]table.Index, err error) {
	rules, err := rule.AnalyserOf(g.Rules)
	if err != nil {
		return indexes, err
	}
	tallies, linksOf := map[table.RuleEdit]*editTally{}, make([]int, len(levels))
	tally := func(number int, base, derived word.Entry) *editTally {
		e := ruleEdit(t.Plain(word.Fold(derived.Lemma)), t.Plain(word.Fold(base.Lemma)))
		if e.Rule, e.Level = number, levels[number]; tallies[e] == nil {
			tallies[e] = &editTally{}
		}
		tallies[e].from, tallies[e].to = tallies[e].from|table.ClassOf(base), tallies[e].to|table.ClassOf(derived)
		return tallies[e]
	}
	admitted := func(number int) bool { return levels[number] < table.NoLevel && !g.Rules[number].Inflection }
	for _, l := range g.Links {
		if admitted(int(l.Rule)) {
			tally(int(l.Rule), words.Entry(l.Base), words.Entry(l.Derived)).links++
			linksOf[l.Rule]++
		}
	}
	for number, r := range rules.Rules() {
		if admitted(number) {
			for base, made := range sampleResults(r, words) {
				if word.HasCapital(base.Lemma) == word.HasCapital(made.Lemma) || r.CapitalNouns {
					tally(number, base, made).sampled++
				}
			}
		}
	}
	var filed [2]map[string][]table.RuleEdit
	filed[table.End], filed[table.Start] = map[string][]table.RuleEdit{}, map[string][]table.RuleEdit{}
	for e, seen := range tallies {
		// An edit that few words show is usually an irregularity of one stem, which no new word will have. It is
		// dropped, unless the lexicon is so small that every edit is rare.
		small := words.Len() < ruleSample
		if common := seen.links > 1+linksOf[e.Rule]/200 || seen.sampled > 2; !common && !small || e.Prefix+e.Suffix == "" {
			continue
		}
		// A word without a tag may be of any class.
		e.From, e.To = seen.from|table.ClassOf(word.Entry{}), seen.to|table.ClassOf(word.Entry{})
		e.Cost = int(learn.Ln(float32(len(g.Links)+1)/float32(seen.links+1)) + 0.5)
		if e.Prefix != "" {
			filed[table.Start][e.Prefix] = append(filed[table.Start][e.Prefix], e)
		} else {
			filed[table.End][word.Reverse(e.Suffix)] = append(filed[table.End][word.Reverse(e.Suffix)], e)
		}
	}
	for side, lists := range filed {
		w, offsets := table.NewWriter(""), map[string]uint32{}
		for _, affix := range slices.Sorted(maps.Keys(lists)) {
			offsets[affix] = w.RuleEdits(slices.SortedFunc(slices.Values(lists[affix]), compareRuleEdits))
		}
		indexes[side] = table.Index{Automaton: automaton.Of(offsets), Records: w.Records()}
	}
	return indexes, nil
}

func compareRuleEdits(a, b table.RuleEdit) int {
	return cmp.Or(
		cmp.Compare(a.Level, b.Level),
		a.Cost-b.Cost,
		a.Rule-b.Rule,
		strings.Compare(a.Suffix, b.Suffix),
		strings.Compare(a.BasePrefix, b.BasePrefix),
		strings.Compare(a.BaseSuffix, b.BaseSuffix),
	)
}

// ruleEdit returns the edit from a derived word to its base. A suffix of one letter is widened by the letter before it.
// So writer and write give "replace er by e" and not "drop r", which would be tried on every word that ends in r.
func ruleEdit(derived, base string) table.RuleEdit {
	edit := table.EditBetween(derived, base)
	e := table.RuleEdit{
		Prefix:     derived[:edit.CutStart],
		Suffix:     derived[len(derived)-edit.CutEnd:],
		BasePrefix: edit.Prefix,
		BaseSuffix: edit.Suffix,
	}
	if stem := derived[:len(derived)-edit.CutEnd]; e.Prefix == "" && utf8.RuneCountInString(e.Suffix) == 1 {
		_, size := utf8.DecodeLastRuneInString(stem)
		e.Suffix, e.BaseSuffix = derived[len(stem)-size:], stem[len(stem)-size:]+e.BaseSuffix
	}
	return e
}
