package compile

import (
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/table"
)

// This file gives a table the keys of an earlier one, so that an index need not be made again.
//
// A word's record holds one step towards its key, for all four levels. To keep a key is to copy that step, and those
// of the words that it leads to. A kept word then leads only to kept words, so its keys are the earlier ones at every
// level. Any other word follows its own steps until it meets a kept one, and shares that word's key from there on.

// A keeper collects the records that must be written again.
type keeper struct {
	fresh, earlier *table.Table
	writer         *table.Writer
	changed        map[string]uint32
}

func newKeeper(fresh, earlier *table.Table) *keeper {
	return &keeper{fresh, earlier, table.NewWriter(fresh.Words.Records), map[string]uint32{}}
}

// earlierRecord returns a spelling's fresh record with its earlier step, and whether that is news to the fresh table.
// Where the earlier table lacks the spelling, the step is the one that it would guess.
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

// KeepKnownKeys returns a table in which the spellings that an earlier table knows have their earlier keys. The two
// tables must share all other records, as they do if one was made from the other.
//
// The exceptions are the words that are to be keyed again, with all that share a root key with one of them in either
// table. Nothing else leads to those, so they are keyed just as the fresh table has them.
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

// KeepAllKeys returns a table that agrees with an earlier one on every word that either knows, and on a text's words,
// which are without letter case. A word that the earlier table lacks keeps the key that it guessed, since documents may have
// been indexed under that. The keys become part of the table as it was built, so that later corrections start from them.
//
// The earlier table's words that only corrections added are left to the corrections.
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
	// A rare word needs a record only if its guess has changed. Each new record may change another word's guess.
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
