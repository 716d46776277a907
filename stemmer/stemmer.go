// Package stemmer gives related words the same key, for a search index: universities and university, or ging and
// gehen. It only looks words up in a compiled table, so it is small, starts at once, and carries none of wordkin's
// builder. Most programs import just the package of their language, which holds its table:
//
//	import "wordkin.example/wordkin/stemmer/de"
//
//	de.Stem("Häusern") // Haus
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
	// Family merges a coherent family, less what the build's key threshold and rules marked learned keep apart.
	Family Level = "family"
	// Root merges a whole morphological family, false kin included.
	Root Level = "root"
)

// A Table is a lexicon's words with their keys. It never changes, and goroutines may share it.
type Table table.Table

// Load returns the table in the content of a lexicon file, which must not change afterwards. The table is used where
// it lies, so nothing is copied.
//
// Two kinds of lexicon need package wordkin, whose Lexicon.Stemmer takes any: one that an earlier version wrote,
// and one that was built with a Hunspell dictionary, which it still asks about unknown words.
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
	// parts has the keys of each word's parts as one text, with a zero byte after each.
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

// Stem returns the key of a word in any letter case, and in any spelling that the language declares: Geraete and
// GERÄTE have the key Gerät. A key is a word of the same group, spelled as the lexicon spells it, and
// Stem(Stem(w)) = Stem(w). A word that the lexicon lacks is analysed as a form, a compound or a derivative.
// If its key is no known word, it is in small letters and in its plainest spelling.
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

// Knows reports whether the lexicon has a word, as a lemma or a form, in that spelling or another that is declared.
func (s *Stemmer) Knows(w string) bool {
	_, known := s.table.Spelling(w)
	return known
}
