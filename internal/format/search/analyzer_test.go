package search

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestTheAnalyzerFitsTheLexicon(t *testing.T) {
	catalan := stemmerOf("aigua n'aigua", "home n'home", "illa n'illa",
		"Brien", "O'Brien", "Neill", "O'Neill", "Leary O'Leary", "de Mardin'de")
	for _, test := range []struct {
		name, code  string
		stemmer     fake
		text, token string
	}{
		{"a clitic that the lexicon learned", "ca", catalan, "n’oli O'Brien Mardin'e", "oli o'brien mardin"},
		{"the clitics of a declared language", "it", stemmerOf("uva"), "Dell'uva l'a qu'il", "uva l'a qu'il"},
		{"any language's, where a word shows them", "", stemmerOf("l'eau", "qu'un"), "l'air c'est ça'un", "air c'est ça'un"},
		{"all of the language that the words show best", "", stemmerOf("l'eau", "d'eau", "j'aime", "n'aime", "s'aime"),
			"c'est lorsqu'arrive nell'impero", "est arrive nell'impero"},
		{"possessives, and no other short ending", "en", stemmerOf("cat"), "cat's won't d'Arcy", "cat won't d'arcy"},
		{"any ending, where there are many", "tr", stemmerOf("ev"), "ABD'dekilerden O'Neil ILIK İLİK", "abd o'neil ılık ilik"},
		{"dotless i by the words alone", "", stemmerOf("ılık", "ev"), "ILIK", "ılık"},
		{"no dotless i for a stray name", "", stemmerOf(strings.Split("Yıldız a b c d e f g h i j k l m n o p q r s t u", " ")...),
			"ILIK", "ilik"},
		{"a colon", "", stemmerOf("talo"), "EU:ssa 3.5", "eu ssa 3.5"},
		{"vowel points", "", stemmerOf("كتاب"), "كِتَابٌ שָׁלוֹם", "كتاب שלום"},
		{"soft hyphens, and no accent", "", stemmerOf("Haus"), "Häu\u00adser हिंदी", "häuser हिंदी"},
	} {
		analyzer := test.stemmer.setup("", test.code, Options{}).Analyzer
		if got := join(slices.Collect(words(analyzer.division.apply(test.text))), " ", analyzer.token); got != test.token {
			t.Errorf("%s: %q gives %q, want %q", test.name, test.text, got, test.token)
		}
	}
}

func setupFor(file string) Setup { return stemmerOf("ılık").setup(file, "", Options{}) }

func TestElasticsearchSettingsAreJSON(t *testing.T) {
	_, code := Elasticsearch.Configuration(setupFor(`a"b.txt`))
	var body struct {
		Settings struct {
			Analysis struct{ Filter map[string]map[string]string }
		}
	}
	err := json.Unmarshal([]byte(code), &body)
	if err != nil || body.Settings.Analysis.Filter["wordkin"]["rules_path"] != `analysis/a"b.txt` {
		t.Errorf("got %+v, %v", body, err)
	}
}

func TestPostgresIsToldANameThatItAccepts(t *testing.T) {
	for file, want := range map[string]string{"de_2.syn": "de_2", "My words.syn": "wordkin", "de.txt": "wordkin"} {
		steps, code := Postgres.Configuration(setupFor(file))
		if !strings.Contains(code, "SYNONYMS = '"+want+"'") || !strings.Contains(steps, "/"+want+".syn") {
			t.Errorf("Configuration(%q) does not name %s:\n%s\n%s", file, want, steps, code)
		}
	}
}
