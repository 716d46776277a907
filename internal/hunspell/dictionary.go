// Package hunspell reads Hunspell dictionaries (a .dic and its .aff) and
// analyses words with them. In goes a spelling such as cities, and out come its
// readings: the lemma city with the suffix -ies. It strips affixes from the word
// and looks up what is left, so it never expands a dictionary, which for
// Hungarian would give billions of forms.
//
// Compounding is not analysed: a word that Hunspell accepts only by its
// COMPOUND or BREAK options is unknown here. Those options, the options for
// suggestions, and unknown directives are ignored.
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

// tables are what the two files say, and all that MarshalBinary stores. Their
// text is in the inner spelling that orthography describes.
type tables struct {
	orthography
	fullStrip bool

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

// An entry is a line of the .dic. It holds no pointers, so that the collector
// need not scan hundreds of thousands of them.
type entry struct {
	start, end        uint32 // of its stem in text
	flags, morphology uint32
}

// An affix is one rule of a PFX or SFX class.
type affix struct {
	strip, add   string
	flag         flag
	crossProduct bool

	condition, continuation, morphology uint32
}

// A flag names a class of affixes. Flags are numbered as they are met, whatever their type.
type flag uint16

// A flagSet is the flags of an entry, or the continuation classes of an affix.
type flagSet struct {
	classes []flag // sorted
	traits  traits
}

// traits are the flags that options such as NEEDAFFIX give a meaning.
type traits uint8

const (
	needAffix traits = 1 << iota
	circumfix
	forbidden
	onlyInCompound
	keepCase
	substandard
	// onlyInCapitals marks the twin by which a word such as McDonald is found in capitals.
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
