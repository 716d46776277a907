package compile

import (
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/table"
)

// This file gives a fresh table the keys of an earlier one, so that documents that were indexed with the earlier one
// need not be indexed again.
//
// A word's record holds one step towards its key, which serves all four levels. To keep a word's keys, we copy its
// earlier step, and the steps of the words that it leads to: happily to happy, and on from there. A kept word then
// leads only to kept words, so its keys are the earlier ones at every level. Any other word follows its fresh steps
// until it meets a kept one, and shares that word's key from there on.

// A keeper collects the records that must be written again.
type keeper struct {
	fresh, earlier *table.Table
	writer         *table.Writer
	changed        map[string]uint32
}

func newKeeper(fresh, earlier *table.Table) *keeper {
	return &keeper{fresh, earlier, table.NewWriter(fresh.Words.Records), map[string]uint32{}}
}

// earlierRecord returns a spelling's fresh record with its earlier step put in, and whether that differs from what the
// fresh table has. If the earlier table lacks the spelling, the step is the one that it takes for an unknown word.
func (k *keeper) earlierRecord(folded string) (record table.Record, differs bool) {
	old, wasKnown := k.earlier.Record(folded)
	if !wasKnown {
		next := k.earlier.Explain(folded, table.Root)
		if old.KeyLevel = next.Level; next.Level < table.NoLevel {
			old.Key = table.WordEditBetween(folded, next.Word)
		}
		if next.Level > table.Lemma {
			old.Casing = table.CasingOf(folded, k.earlier.Key(folded, table.Lemma))
		}
	}
	record, known := k.fresh.Record(folded)
	differs = !known || record.KeyLevel != old.KeyLevel || record.Key != old.Key || record.Casing != old.Casing
	record.KeyLevel, record.Key, record.Casing = old.KeyLevel, old.Key, old.Casing
	return record, differs
}

// keepPath keeps each step from a spelling to its earlier key.
func (k *keeper) keepPath(folded string) {
	for {
		if _, done := k.changed[folded]; done {
			return
		}
		record, differs := k.earlierRecord(folded)
		if differs {
			k.changed[folded] = k.writer.Record(record)
		}
		if _, wasKnown := k.earlier.Words.Find(folded); wasKnown || record.KeyLevel == table.NoLevel {
			return // the caller keeps every word that the earlier table knows
		}
		folded = k.earlier.Explain(folded, table.Root).Word
	}
}

func (k *keeper) table() *table.Table {
	if len(k.changed) == 0 {
		return k.fresh
	}
	var items []automaton.Item
	for _, folded := range slices.Sorted(maps.Keys(k.changed)) {
		items = append(items, automaton.Item{Word: folded, Value: k.changed[folded]})
	}
	parts := k.fresh.Parts
	parts.Words = table.Index{Automaton: parts.Words.With(items), Records: k.writer.Records()}
	kept := table.New(parts)
	kept.Dictionary = k.fresh.Dictionary
	return kept
}

// KeepKnownKeys returns the fresh table, changed so that those of the spellings which an earlier table knows have their
// earlier keys. It copies only their own steps, so the two tables must agree on all other words, as they do if one was
// made from the other.
//
// The words in rekeyed get their fresh keys instead, and so do all the words that share a key at the level Root with
// one of them, in either table. No step leads into those groups from outside, so changing them affects no kept word.
func KeepKnownKeys(fresh, earlier *table.Table, spellings, rekeyed []string) *table.Table {
	freshRoots, earlierRoots := map[string]bool{}, map[string]bool{}
	for _, w := range rekeyed {
		freshRoots[fresh.Key(w, table.Root)], earlierRoots[earlier.Key(w, table.Root)] = true, true
	}
	k := newKeeper(fresh, earlier)
	for _, folded := range spellings {
		if _, wasKnown := earlier.Words.Find(folded); !wasKnown {
			continue
		}
		record, differs := k.earlierRecord(folded)
		if differs && !freshRoots[fresh.Key(folded, table.Root)] && !earlierRoots[earlier.Key(folded, table.Root)] {
			k.changed[folded] = k.writer.Record(record)
		}
	}
	return k.table()
}

// KeepAllKeys returns the fresh table, changed so that it gives the earlier table's keys to every word that either
// table knows, and to the words of a text, which are without letter case. A word that the earlier table lacks keeps the
// key that it got as an unknown word, since documents may have been indexed under that. The keys become part of the
// table as it was built, so that later corrections start from them.
//
// Words that the earlier table has only because of a correction are not copied. Applying the correction adds them
// again.
func KeepAllKeys(fresh, earlier *table.Table, text []string) *table.Table {
	k, built := newKeeper(fresh, earlier), earlier.Words.Before(earlier.Built)
	for folded := range built.All("") {
		k.keepPath(folded)
	}
	for folded := range fresh.Words.All("") {
		if _, done := built.Find(folded); !done {
			k.keepPath(folded)
		}
	}
	// A word of the text that neither table knows needs a record only if the two tables give it different keys. Each
	// new record can change how another unknown word is explained, so we repeat until nothing changes.
	kept := k.table()
	for {
		k = newKeeper(kept, earlier)
		for _, w := range text {
			if _, wasKnown := earlier.Words.Find(w); !wasKnown && !sameKeys(kept, earlier, w) {
				k.keepPath(w)
			}
		}
		if len(k.changed) == 0 {
			break
		}
		kept = k.table()
	}
	parts := kept.Parts
	parts.Built = parts.Words.Extent()
	return table.New(parts)
}

func sameKeys(a, b *table.Table, w string) bool {
	for level := range table.NoLevel {
		if a.Key(w, level) != b.Key(w, level) {
			return false
		}
	}
	return true
}
