package wordkinbleve

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/token/porter"
	"github.com/blevesearch/bleve/v2/mapping"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/stemmer/de"
	"wordkin.example/wordkin/stemmer/en"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saveLexicon(t *testing.T, path, forms string) {
	table := filepath.Join(t.TempDir(), "forms.tsv")
	check(t, os.WriteFile(table, []byte("form\tlemma\n"+forms), 0o644))
	lexicon, err := wordkin.Build(t.Context(), wordkin.Options{Forms: table})
	check(t, err)
	check(t, lexicon.Save(t.Context(), path))
}

// savedIndex indexes each document under its own text, and closes the index.
func savedIndex(t *testing.T, m *mapping.IndexMappingImpl, analyzer string, documents ...string) (path string) {
	m.DefaultAnalyzer, path = analyzer, filepath.Join(t.TempDir(), "index")
	index, err := bleve.New(path, m)
	check(t, err)
	for _, text := range documents {
		check(t, index.Index(text, text))
	}
	check(t, index.Close())
	return path
}

func checkSearches(t *testing.T, path string, searches map[string]string) {
	t.Helper()
	index, err := bleve.Open(path)
	check(t, err)
	defer index.Close()
	for query, want := range searches {
		result, err := index.Search(bleve.NewSearchRequest(bleve.NewQueryStringQuery(query)))
		check(t, err)
		var found []string
		for _, hit := range result.Hits {
			found = append(found, hit.ID)
		}
		if slices.Sort(found); strings.Join(found, "; ") != want {
			t.Errorf("%s finds %q, want %q", query, found, want)
		}
	}
}

func TestASavedIndexReopensWithItsOwnLexiconOnly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "de.wk")
	saveLexicon(t, path, "Häuser\tHaus\nalte\talt\naltes\talt\n")
	m := bleve.NewIndexMapping()
	check(t, AddAnalyzer(m, "german", path, wordkin.LevelSearch))
	index := savedIndex(t, m, "german", "ein altes Haus", "HÄUSER", "Zebra")
	checkSearches(t, index, map[string]string{
		"häuser":        "HÄUSER; ein altes Haus",
		`"alte Häuser"`: "ein altes Haus",
		"hau*":          "HÄUSER; ein altes Haus",
		"ZEBRA":         "Zebra",
		"Maus":          "",
	})

	saveLexicon(t, path, "Häuser\tHäuser\n")
	if _, err := bleve.Open(index); err == nil || !strings.Contains(err.Error(), "has other keys") {
		t.Errorf("with another lexicon: got %v", err)
	}
}

func TestPartsAreFoundAndPhrasesStillWork(t *testing.T) {
	check(t, Register("kin-de", de.Stemmer()))
	m, body := bleve.NewIndexMapping(), bleve.NewTextFieldMapping()
	check(t, m.AddCustomAnalyzer("kin-parts", map[string]any{"type": "kin-de", "parts": true}))
	m.DefaultAnalyzer, body.Analyzer = "kin-de", "kin-parts"
	m.DefaultMapping.AddFieldMappingsAt("body", body)
	path := filepath.Join(t.TempDir(), "index")
	index, err := bleve.New(path, m)
	check(t, err)
	for _, text := range []string{"rote Lederjacken kaufen", "rote Jacke", "Leder"} {
		check(t, index.Index(text, map[string]string{"body": text}))
	}
	check(t, index.Close())
	checkSearches(t, path, map[string]string{
		"Jacke": "rote Jacke; rote Lederjacken kaufen", "Leder": "Leder; rote Lederjacken kaufen", "Lederjacke": "rote Lederjacken kaufen",
		`"rote Lederjacke"`: "rote Lederjacken kaufen", `"rote Jacke kaufen"`: "rote Lederjacken kaufen", `"Leder Jacke"`: "",
	})
	if err := m.AddCustomAnalyzer("wrong", map[string]any{"type": "kin-de", "parts": "yes"}); err == nil {
		t.Error(`the setting "parts" took a string`)
	}
}

func TestTheFilterFitsInACustomAnalyzer(t *testing.T) {
	path := filepath.Join(t.TempDir(), "de.wk")
	saveLexicon(t, path, "Häuser\tHaus\n")
	m := bleve.NewIndexMapping()
	for _, settings := range []map[string]any{{"type": Type}, {"type": Type, "lexicon": path, "level": "stem"}} {
		if m.AddCustomTokenFilter("wrong", settings) == nil {
			t.Errorf("%v: no error", settings)
		}
	}
	check(t, m.AddCustomTokenFilter("kin", map[string]any{"type": Type, "lexicon": path}))
	check(
		t,
		m.AddCustomAnalyzer(
			"mine",
			map[string]any{"type": custom.Name, "tokenizer": "unicode", "token_filters": []string{"kin", "stop_en"}},
		),
	)
	checkSearches(t, savedIndex(t, m, "mine", "The Haus"), map[string]string{"Häuser": "The Haus", "the": ""})
}

func TestKeywordsAndTheDocumentAreLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "de.wk")
	saveLexicon(t, path, "Häuser\tHaus\n")
	stemmer, err := open(path, wordkin.LevelLemma)
	check(t, err)
	document := []byte("Häuser")
	tokens := Filter{Stemmer: stemmer}.Filter(analysis.TokenStream{{Term: document}, {Term: document, KeyWord: true}})
	if string(tokens[0].Term) != "haus" || string(tokens[1].Term) != "Häuser" {
		t.Errorf("got %v", tokens)
	}
	if tokens = porter.NewPorterStemmer().Filter(
		Filter{Stemmer: stemmer}.Filter(analysis.TokenStream{{Term: document}}),
	); string(
		tokens[0].Term,
	) != "haus" {
		t.Errorf("a second stemmer made the key %s", tokens[0].Term)
	}
}

func TestUniversitiesFindsUniversityAndNotUniverse(t *testing.T) {
	check(t, registerEnglish())
	checkSearches(
		t,
		savedIndex(t, bleve.NewIndexMapping(), "english", "a university", "the Universe", "an organ", "organic food"),
		map[string]string{
			"universities": "a university", "university's": "a university", "universes": "the Universe", "organs": "an organ",
		},
	)
}

// registerEnglish runs once, however often the tests do.
var registerEnglish = sync.OnceValue(func() error { return Register("english", en.Stemmer()) })

// An index holds the checksum that the version which made it computed, and must still open.
func TestAnEarlierVersionsChecksumStillHolds(t *testing.T) {
	_, err := fromSettings(map[string]any{
		"lexicon": "../testdata/formats/2/lexicon.wk", "keys": "a84e898bef96ad6c15c97fca317370c0d9c5ea39a5a4dc861410f6b4cf47efcc",
	})
	check(t, err)
}
