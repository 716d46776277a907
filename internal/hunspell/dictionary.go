// Package hunspell reads Hunspell dictionaries and analyses words with them. In goes a spelling such as cities, and out
// come its readings: the lemma city with the suffix -ies.
//
// A dictionary is two files. The .dic lists stems, each with flags that name the classes of affixes which it takes, as
// in "city/S". The .aff gives the rules of each class. "SFX S y ies [^aeiou]y" is a suffix of class S that strips y and
// adds ies, on the condition that the stem ends in a consonant and y. An affix may have flags too, called its
// continuation classes, which allow a further affix. A word has at most one prefix and two suffixes, or the other way
// round with COMPLEXPREFIXES.
//
// We analyse a word by stripping affixes from it and looking up what is left. So we never list all of a dictionary's
// forms, which for Hungarian would be billions.
//
// Compounding is not analysed: a word that Hunspell accepts only by its COMPOUND or BREAK options is unknown here. Those
// options, the options for suggestions, and unknown directives are ignored.
package hunspell

import (
	"slices"
	"sync"
)

// A Dictionary is a set of stems and the affixes that they take. It never
// changes, and goroutines may share it.
type Dictionary struct {
	tables

	stems                    stemIndex
	prefixIndex, suffixIndex affixIndex
	// generator is built on first use, since most analyses do without it.
	generator func() *generator
}

// tables hold what the two files say, which is all that MarshalBinary stores. Their text is in the dictionary's inner
// spelling (see orthography).
type tables struct {
	orthography
	fullStrip bool // FULLSTRIP: an affix may strip the whole stem

	flagSets     []flagSet
	morphologies []morphology
	conditions   []condition
	// Affixes are sorted by side.compare.
	prefixes, suffixes []affix
	// Entries are sorted by stem, and homonyms keep the order of the file.
	entries []entry
	// text is the stems of all entries, end to end.
	text string
}

// An entry is a line of the .dic. It holds no pointers, so that the garbage collector
// need not scan hundreds of thousands of them.
type entry struct {
	start, end        uint32 // of its stem in text
	flags, morphology uint32
}

// An affix is one rule of a PFX or SFX class.
type affix struct {
	strip, add   string
	flag         flag
	crossProduct bool // it may be on a word together with an affix of the other side

	// These are indexes into tables.conditions, tables.flagSets and tables.morphologies.
	condition, continuation, morphology uint32
}

// A flag names a class of affixes. Flags are numbered as they are met, however the file writes them.
type flag uint16

// A flagSet is the flags of an entry, or the continuation classes of an affix.
type flagSet struct {
	classes []flag // sorted
	traits  traits
}

// traits are the special flags, which name no class of affixes. An option in the .aff gives each its meaning: after
// "NEEDAFFIX X", a stem with the flag X is no word by itself.
type traits uint8

const (
	needAffix traits = 1 << iota
	circumfix
	forbidden
	onlyInCompound
	keepCase
	substandard
	// onlyInCapitals marks a hidden entry, such as Mcdonald, by which MCDONALD is found (see twinsInCapitals).
	onlyInCapitals
)

func (s *flagSet) has(class flag) bool {
	_, found := slices.BinarySearch(s.classes, class)
	return found
}

// is reports whether the set has any of the traits.
func (s *flagSet) is(t traits) bool { return s.traits&t != 0 }

func (t *tables) stem(e *entry) string           { return t.text[e.start:e.end] }
func (t *tables) flags(e *entry) *flagSet        { return &t.flagSets[e.flags] }
func (t *tables) continuation(a *affix) *flagSet { return &t.flagSets[a.continuation] }

// lemma returns the st: field of an entry, or else its stem.
func (t *tables) lemma(e *entry) string {
	if stem := t.morphologies[e.morphology].stem; stem != "" {
		return stem
	}
	return t.stem(e)
}

func newDictionary(t tables) *Dictionary {
	d := &Dictionary{tables: t}
	d.stems = d.indexStems()
	d.prefixIndex = d.indexAffixes(front, d.prefixes)
	d.suffixIndex = d.indexAffixes(back, d.suffixes)
	d.generator = sync.OnceValue(d.newGenerator)
	return d
}
