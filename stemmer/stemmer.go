// Package stemmer gives related words the same key, for a search index: universities and university, or ging and
// gehen. It only looks words up in a compiled table, so it is small, starts at once, and carries none of wordkin's
// builder. Most programs import just the package of their language, which holds its table:
//
//	import "wordkin.example/wordkin/stemmer/de"
//
//	de.Stem("Häusern") // Haus
//
// That uses the level [Search], which joins happiness to happy, and keeps unhappy apart.
//
// There are en, de, fr, es, it, pt, nl, sv, pl and ru. For a lexicon of your own, use [Load].
package stemmer

import (
	"archive/zip"
	"bytes"
	"errors"
	"iter"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/table"
)

// A Level says how much a Stemmer merges. Each merges all that the one before does.
type Level string

// The levels.
const (
	// Lemma merges inflected forms only.
	Lemma Level = "lemma"
	// Search merges the words for one thing or idea, such as deliver and delivery. It keeps agents,
	// diminutives, opposites and prefixed words apart, and prefers a missed merge to a wrong one.
	Search Level = "search"
	// Family merges the words that are related in both form and meaning, such as employ and employer. It is more
	// cautious than the families that a lexicon shows: it does not follow links below the build's key threshold, or
	// links of rules that are marked as learned.
	Family Level = "family"
	// Root merges a whole morphological family, including false kin such as department and part.
	Root Level = "root"
)

// A Table is a lexicon's words with their keys. It never changes, and goroutines may share it.
type Table table.Table

// Load returns the word table from the content of a lexicon file. The table points into content and copies nothing, so
// content must not change afterwards.
//
// Load refuses two kinds of lexicon: one in an older file format, which has no word table, and one that needs its
// Hunspell dictionary for unknown words. Open those with package wordkin, and call Lexicon.Stemmer.
func Load(content []byte) (*Table, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errors.New("not a wordkin lexicon, or one that is truncated or damaged")
	}
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == table.Member })
	if i < 0 {
		return nil, errors.New("this lexicon has no word table; open it with package wordkin, and save it again")
	}
	t, err := table.LoadMember(content, archive.File[i])
	if err == nil && t.NeedsDictionary {
		return nil, errors.New("this lexicon asks a Hunspell dictionary about unknown words; open it with package wordkin")
	}
	return (*Table)(t), err
}

// A Stemmer gives related words the same key. Goroutines may share it.
type Stemmer struct {
	table *table.Table
	level table.Level
	terms terms
	// keys caches the results of Stem, and parts those of Parts, each as one string with a zero byte after every key.
	keys, parts *cache
}

// Stemmer returns a stemmer for a level. Keep it, since it remembers the words that it has seen.
func (t *Table) Stemmer(level Level) (*Stemmer, error) {
	parsed, err := table.ParseLevel(string(level))
	if err != nil {
		return nil, err
	}
	s := &Stemmer{table: (*table.Table)(t), level: parsed, terms: newTerms(t.Terms)}
	s.keys = newCache(func(key []byte, w string) []byte { return s.table.AppendKey(key, w, parsed) })
	s.parts = newCache(s.appendPartKeys)
	return s, nil
}

// Stem returns the key of a word in any letter case, and in any spelling that the language declares: Geraete and GERÄTE
// have the key Gerät. A key is one of the words that share it, spelled as the lexicon spells it, and Stem(Stem(w)) =
// Stem(w).
//
// A word that the lexicon lacks is analysed as an inflected form, a compound or a derivative. If that leads to no known
// word, the key is in small letters, with stand-ins such as ae for ä: Hausärztin has the key hausaerztin.
//
// For a known word, Stem allocates only now and then, to make room for the keys that it remembers.
func (s *Stemmer) Stem(w string) string { return s.keys.key(w) }

// StemAll replaces each word by its key. It is faster than calling Stem for each.
func (s *Stemmer) StemAll(words []string) {
	for batch := range slices.Chunk(words, batchSize) {
		s.keys.replaceByKeys(batch)
	}
}

// Parts returns the keys of a compound's parts, or nil for any other word: Lederjacken gives Leder and Jacke.
// A part that is itself a compound is followed by its own parts. The word's own key is not among them.
//
// Index them beside that key, at the same position, and search for keys alone. Jacke then finds Lederjacke, and the
// phrase "rote Jacke" finds "rote Lederjacke", while Lederjacke does not find every Jacke.
func (s *Stemmer) Parts(w string) []string {
	keys := s.parts.key(w)
	if keys == "" {
		return nil
	}
	return strings.Split(keys[:len(keys)-1], "\x00")
}

func (s *Stemmer) appendPartKeys(keys []byte, w string) []byte {
	for _, key := range s.table.PartKeys(w, s.level) {
		keys = append(append(keys, key...), 0)
	}
	return keys
}

// All yields every word and form that the lexicon knows, in order, with its key.
func (s *Stemmer) All() iter.Seq2[string, string] { return s.table.All(s.level) }

// Ambiguous returns how many spellings have readings with different keys, such as saw.
// Each gets the key of its most frequent reading. Forms that the lexicon's corpus lacks are not counted.
func (s *Stemmer) Ambiguous() int { return s.table.Ambiguous[s.level] }

// Knows reports whether the lexicon has a word, as a lemma or a form. Like Stem, it takes any letter case and any
// spelling that the language declares.
func (s *Stemmer) Knows(w string) bool {
	_, known := s.table.Spelling(w)
	return known
}
