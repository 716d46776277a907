// Package wordkinbleve puts a wordkin lexicon in the place of a bleve index's
// stemmer. It is a module of its own, so that wordkin does not depend on bleve.
//
// An index saves the names of its analyzers, and needs them again when it is
// opened. There are two ways to provide for that:
//
//   - [AddAnalyzer] names a lexicon file in the index's mapping. Any program
//     that imports this package can then open the index.
//   - [Register] names a stemmer that is in memory, such as that of the built-in
//     English lexicon. Each program registers it before opening the index.
//
// [NewExpandedQuery] searches such an index for a word's kin too. A program that only
// registers a stemmer can import package [analyzer] instead, which leaves out wordkin's builder.
//
// Do not put one of bleve's language stemmers, such as stemmer_de_light, after
// the [Filter]: they ignore Token.KeyWord, and would stem the keys again.
package wordkinbleve

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/mapping"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/bleve/analyzer"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/stemmer"
)

// Type is the type of the token filter and the analyzer that read a lexicon
// file. Their settings are "lexicon" (its path), and optionally "level" (by
// default "search"), "keys" (a checksum that its keys must have) and "parts"
// (true to give the parts of compounds too).
const Type = "wordkin"

// A Filter replaces each term with its key, in small letters, and marks it as a keyword.
type Filter = analyzer.Filter

// A PartsFilter is a Filter that also gives the keys of a compound's parts, at the compound's own position.
type PartsFilter = analyzer.PartsFilter

// NewAnalyzer returns an analyzer that splits text into words and gives each its key.
func NewAnalyzer(s *stemmer.Stemmer) analysis.Analyzer { return analyzer.New(s) }

// Register makes name both an analyzer and a token filter for every index of
// this program. Bleve's registry has no lock, so call it before using any index.
func Register(name string, s *stemmer.Stemmer) error { return analyzer.Register(name, s) }

// AddAnalyzer defines an analyzer in a mapping, from the lexicon file at path. It stores a checksum of the keys in the
// mapping. If the file is later replaced by one with other keys, the index refuses to open, since queries would miss
// what was indexed. A relative path is taken from the working directory of the program that opens the index.
func AddAnalyzer(m *mapping.IndexMappingImpl, name, path string, level wordkin.Level) error {
	return addAnalyzer(m, name, path, level, false)
}

// AddPartsAnalyzer is AddAnalyzer for an analyzer that also gives the parts of compounds, so that Jacke finds Lederjacke.
// Index with this one, and give queries the one of AddAnalyzer, so that Lederjacke does not find every Jacke.
func AddPartsAnalyzer(m *mapping.IndexMappingImpl, name, path string, level wordkin.Level) error {
	return addAnalyzer(m, name, path, level, true)
}

func addAnalyzer(m *mapping.IndexMappingImpl, name, path string, level wordkin.Level, parts bool) error {
	s, err := open(path, level)
	if err != nil {
		return err
	}
	settings := map[string]any{"type": Type, "lexicon": path, "level": string(level), "keys": checksum(s), "parts": parts}
	return m.AddCustomAnalyzer(name, settings)
}

func init() {
	if err := analyzer.RegisterFunc(Type, fromSettings); err != nil {
		panic(err)
	}
}

func fromSettings(settings map[string]any) (*stemmer.Stemmer, error) {
	path, ok := settings["lexicon"].(string)
	if !ok {
		return nil, errors.New(`wordkin needs the setting "lexicon", the path of a lexicon file`)
	}
	level := wordkin.LevelSearch
	if setting, ok := settings["level"]; ok {
		level = wordkin.Level(fmt.Sprint(setting))
	}
	s, err := open(path, level)
	if err != nil {
		return nil, err
	}
	if want, ok := settings["keys"]; ok && want != checksum(s) {
		return nil, fmt.Errorf("%s has other keys than the lexicon that this index was made with; put that one back, or index again", path)
	}
	return s, nil
}

// open returns a stemmer for a lexicon file. It uses only the word table if it can, and opens the whole lexicon only if
// stemmer.Load refuses the file.
func open(path string, level wordkin.Level) (*stemmer.Stemmer, error) {
	content, err := lexfile.Content(path)
	if err != nil {
		return nil, err
	}
	if table, err := stemmer.Load(content); err == nil {
		return table.Stemmer(level)
	}
	lexicon, err := wordkin.Open(path)
	if err != nil {
		return nil, err
	}
	defer lexicon.Close()
	return lexicon.Stemmer(level)
}

func checksum(s *stemmer.Stemmer) string {
	sum := sha256.New()
	for form, key := range s.All() {
		fmt.Fprintf(sum, "%s\t%s\n", form, key)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
