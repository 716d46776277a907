package build

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file keeps keys stable, because documents must be indexed again whenever the key of one of their words changes.
// A correction, or a build on a background, changes keys only in the families of the words that its inputs name. A
// build with Options.KeepKeys changes only the keys that added or removed corrections affect.

// earlierKeys says which keys a lexicon must take over from an earlier word table. The zero value keeps none.
type earlierKeys struct {
	table *table.Table
	// rekeyed are the exceptions: the families of these words get their keys afresh.
	rekeyed []string
	// newRules says that the build has rules of its own, so unknown words must be analysed by the new table's rules, and
	// not by the earlier table's.
	newRules bool
}

// apply returns a table with the earlier keys in place of those that were worked out afresh.
func (e earlierKeys) apply(fresh *table.Table, keys *lexicon.Keys) *table.Table {
	if e.table == nil {
		return fresh
	}
	parts := compile.KeepKnownKeys(fresh, e.table, keys.Folded, e.rekeyed).Parts
	if !e.newRules {
		parts.Derivations = e.table.Derivations
	}
	return table.New(parts)
}

// keysBefore returns the keys that a lexicon keeps when it is given other corrections, and more labels.
func keysBefore(l *lexicon.Lexicon, corrections family.Corrections, labels []word.Label) (earlierKeys, error) {
	t, tableErr := l.Table()
	rekeyed, err := changedWords(l, corrections)
	return earlierKeys{table: t, rekeyed: append(rekeyed, labelledWords(labels)...)}, cmp.Or(tableErr, err)
}

// changedWords returns the words of the corrections that would be added or removed if a lexicon were given these in
// place of its own. That includes the built-in lines which the user's lines override.
func changedWords(l *lexicon.Lexicon, corrections family.Corrections) (words []string, err error) {
	own, ownErr := family.StoredCorrections(l.Corrections)
	builtIn, err := family.StoredCorrections(l.Manifest.BuiltInCorrections)
	before, after := own.Over(builtIn), corrections.Over(builtIn)
	for _, lists := range [][2]family.Corrections{{before, after}, {after, before}} {
		others := map[string]bool{}
		for _, c := range lists[1] {
			others[c.Key()] = true
		}
		for _, c := range lists[0] {
			if !others[c.Key()] {
				for _, e := range c.Words {
					words = append(words, e.Lemma)
				}
			}
		}
	}
	return words, cmp.Or(ownErr, err)
}

func labelledWords(labels []word.Label) (words []string) {
	for _, label := range labels {
		words = append(words, label.A.Lemma, label.B.Lemma)
	}
	return words
}

// backgroundKeys returns the keys that a build takes over from its background. It takes all, except in the families of
// words that the user's corrections, labels, forms or links name, or that the build has judged again.
func (in *inputs) backgroundKeys(o Options, m lexicon.Manifest) (earlierKeys, error) {
	if o.Background == nil {
		return earlierKeys{}, nil
	}
	// A different threshold can change any key, so none is kept.
	old := o.Background.Manifest
	if m.Threshold != old.Threshold || m.KeyThreshold != old.KeyThreshold || m.SearchThreshold != old.SearchThreshold {
		return earlierKeys{}, nil
	}
	earlier, err := keysBefore(o.Background, in.corrections, in.labels)
	earlier.newRules = o.Rules != "" && !o.hasBuiltInRules() || o.discovers()
	earlier.rekeyed = append(earlier.rekeyed, in.background.judgedAgain(o.Model+o.Labels+o.Vectors != "")...)
	for _, row := range in.inflection.Forms {
		earlier.rekeyed = append(earlier.rekeyed, row.Form, row.Entry.Lemma)
	}
	for _, link := range slices.Concat(in.imported.Links, in.candidates.Links) {
		earlier.rekeyed = append(earlier.rekeyed, link.Base.Lemma, link.Derived.Lemma)
	}
	return earlier, err
}

// finish applies the corrections to a compiled lexicon, and gives it the keys that it is to keep.
// keys are those that it has without corrections or labels.
func (in *inputs) finish(ctx context.Context, o Options, l *lexicon.Lexicon, keys *lexicon.Keys, result *Result) error {
	if o.KeepKeys != nil {
		return in.keepKeys(ctx, o, l, keys, result)
	}
	earlier, err := in.backgroundKeys(o, l.Manifest)
	if err == nil {
		result.Lexicon, err = correct(ctx, l, in.corrections, keys, earlier)
	}
	return err
}

// keepKeys is finish for a build with Options.KeepKeys. It first gives the new lexicon every key of the earlier one. It
// then applies the corrections, and lets them change keys only where they differ from the earlier lexicon's. If the
// user gave no corrections, the earlier lexicon's are taken over.
func (in *inputs) keepKeys(ctx context.Context, o Options, l *lexicon.Lexicon, keys *lexicon.Keys, result *Result) (err error) {
	corrections := in.corrections
	if o.Corrections == "" {
		if corrections, err = family.StoredCorrections(o.KeepKeys.Corrections); err != nil {
			return err
		}
	}
	if l, err = correct(ctx, l, nil, keys, earlierKeys{}); err != nil {
		return err
	}
	fresh, freshErr := stemmingTable(l)
	earlier, earlierErr := stemmingTable(o.KeepKeys)
	rekeyed, err := changedWords(o.KeepKeys, corrections)
	if err := cmp.Or(freshErr, earlierErr, err); err != nil {
		return err
	}
	task := progress.Start(ctx, "keeping the earlier keys", 0)
	kept := compile.KeepAllKeys(fresh, earlier, in.spellings)
	task.Finish()
	l.Table, result.Lexicon, result.ChangedKeys = lexicon.Ready(kept), l, new(int)
	if len(corrections)+len(rekeyed) == 0 {
		return ctx.Err()
	}
	if result.Lexicon, err = correct(ctx, l, corrections, nil, earlierKeys{table: kept, rekeyed: rekeyed}); err != nil {
		return err
	}
	corrected, err := result.Lexicon.Table()
	if err == nil {
		*result.ChangedKeys = changedKeys(earlier, corrected)
	}
	return err
}

// changedKeys counts the words that either table knows, and whose search keys differ.
func changedKeys(before, after *table.Table) int {
	changed := map[string]bool{}
	for _, tables := range [][2]*table.Table{{before, after}, {after, before}} {
		for spelling, key := range tables[0].All(table.Search) {
			if word.Fold(key) != word.Fold(tables[1].Key(spelling, table.Search)) {
				changed[word.Fold(spelling)] = true
			}
		}
	}
	return len(changed)
}

// stemmingTable returns a lexicon's table as a stemmer has it, with the spelling dictionary that it asks about unknown words.
func stemmingTable(l *lexicon.Lexicon) (*table.Table, error) {
	t, err := l.Table()
	if err != nil || !t.NeedsDictionary {
		return t, err
	}
	stored, err := l.Hunspell()
	if err != nil {
		return nil, err
	}
	dictionary, err := hunspell.Unmarshal(stored)
	return inflect.WithHunspell(t, dictionary), err
}
