// Package analyzer puts a wordkin stemmer in the place of a bleve index's own. Of wordkin it imports only package
// stemmer, so a program carries just the word tables that it names:
//
//	analyzer.Register("kin", de.Stemmer()) // wordkin.example/wordkin/stemmer/de
//	m := bleve.NewIndexMapping()
//	m.DefaultAnalyzer = "kin"
//
// Package wordkin.example/wordkin/bleve adds analyzers that read a lexicon file, and expanded queries.
package analyzer

import (
	"fmt"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
	"github.com/blevesearch/bleve/v2/registry"

	"wordkin.example/wordkin/stemmer"
)

// A Filter replaces each term with its key, in small letters. It takes terms in any letter case, and leaves those that
// are marked as keywords alone. It marks each key as a keyword, so that a later stemmer that respects the mark does not
// stem it again. Goroutines may share it.
type Filter struct{ Stemmer *stemmer.Stemmer }

// Filter implements analysis.TokenFilter.
func (f Filter) Filter(tokens analysis.TokenStream) analysis.TokenStream {
	for _, token := range tokens {
		if token.KeyWord {
			continue
		}
		// A term may be a slice of the document, so it is replaced, not overwritten.
		if key := strings.ToLower(f.Stemmer.Stem(string(token.Term))); key != string(token.Term) {
			token.Term = []byte(key)
		}
		token.KeyWord = true
	}
	return tokens
}

// A PartsFilter is a Filter that also gives the keys of a compound's parts, at the compound's own position and offsets.
// It is for indexing. In a query it would let the phrase "rote Lederjacke" match "rote Jacke".
type PartsFilter struct{ Stemmer *stemmer.Stemmer }

// Filter implements analysis.TokenFilter.
func (f PartsFilter) Filter(tokens analysis.TokenStream) analysis.TokenStream {
	all := make(analysis.TokenStream, 0, len(tokens))
	for _, token := range tokens {
		if all = append(all, token); token.KeyWord {
			continue
		}
		for _, key := range f.Stemmer.Parts(string(token.Term)) {
			part := *token
			part.Term, part.KeyWord = []byte(strings.ToLower(key)), true
			all = append(all, &part)
		}
	}
	return Filter(f).Filter(all)
}

// New returns an analyzer that splits text into words and gives each its key.
func New(s *stemmer.Stemmer) analysis.Analyzer { return analyzerOf(Filter{s}) }

func analyzerOf(filter analysis.TokenFilter) analysis.Analyzer {
	return &analysis.DefaultAnalyzer{Tokenizer: unicode.NewUnicodeTokenizer(), TokenFilters: []analysis.TokenFilter{filter}}
}

// Register makes name both an analyzer and a token filter for every index of
// this program. Bleve's registry has no lock, so call it before using any index.
//
// To index compounds by their parts too, define a second analyzer of that type with the setting "parts". Index with
// that one, and name the first in queries:
//
//	m.AddCustomAnalyzer("kin-parts", map[string]any{"type": "kin", "parts": true})
func Register(name string, s *stemmer.Stemmer) error {
	return RegisterFunc(name, func(map[string]any) (*stemmer.Stemmer, error) { return s, nil })
}

// RegisterFunc is Register for a stemmer that depends on the settings in an index's mapping.
func RegisterFunc(name string, stemmerFor func(settings map[string]any) (*stemmer.Stemmer, error)) error {
	filterFor := func(settings map[string]any, _ *registry.Cache) (analysis.TokenFilter, error) {
		s, err := stemmerFor(settings)
		switch settings["parts"] {
		case true:
			return PartsFilter{s}, err
		case false, nil:
			return Filter{s}, err
		}
		return nil, fmt.Errorf(`the setting "parts" must be true or false, not %#v`, settings["parts"])
	}
	err := registry.RegisterAnalyzer(name, func(settings map[string]any, cache *registry.Cache) (analysis.Analyzer, error) {
		filter, err := filterFor(settings, cache)
		return analyzerOf(filter), err
	})
	if err != nil {
		return err
	}
	return registry.RegisterTokenFilter(name, filterFor)
}
