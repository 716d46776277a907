package compile_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

var testRules = []graph.Rule{
	{Name: "-s", Definition: `(sfx "s") words words`, Inflection: true},
	{Name: "-ness", Definition: `(sfx "ness") adjectives nouns`},
	{Name: "un-", Definition: `(pfx "un") adjectives adjectives`, Opposite: true},
	{Name: "other"},
	{Name: "-ion", Learned: true},
}

type testLink struct {
	base, derived string
	rule          int32
	probability   float32
}

var testLinks = []testLink{
	{"kind_A", "kindness_N", 1, 0.95}, {"dark_A", "darkness_N", 1, 0.95}, {"bold_A", "boldness_N", 1, 0.95},
	{"kind_A", "unkind_A", 2, 0.95}, {"dark_A", "undark_A", 2, 0.95}, {"bold_A", "unbold_A", 2, 0.95},
	{"unkind_A", "unkindness_N", 1, 0.95},
	{"corn_N", "corner_N", 3, 0.1}, {"organ_N", "organic_A", 3, 0.6}, {"hope_N", "hopeless_A", 3, 0.95},
	{"read_V", "reread_V", 3, 0.95}, {"meet_V", "meeting_N", 3, 0.9}, {"grün_A", "Grüne_N", 3, 0.3},
	{"blog", "blogs", 0, 0.99}, {"large_A", "larger_A", 3, 0.75},
	{"decide_V", "decision_N", 4, 0.9}, {"consume_V", "consumption_N", 4, 0.6},
}

var testForms = []struct {
	spelling, entry string
	frequency       float32
}{
	{"corners", "corner_N", 5}, {"saw", "see_V", 90}, {"saw", "saw_N", 2}, {"saws", "saw_N", 1},
	{"ground", "grind_V", 10}, {"ground", "ground_N", 8}, {"grounds", "ground_N", 2},
	{"years", "year_N", 3}, {"years", "years_N", 7}, {"offer", "off_A", 1}, {"offer", "offer_N", 9},
	{"larger", "large_A", 1}, {"larger", "larger_A", 9}, {"meeting", "meet_V", 9}, {"meeting", "meeting_N", 5},
	{"meetings", "meeting_N", 3}, {"grüne", "grün_A", 9}, {"Grüne", "Grüne_N", 4}, {"Haus", "Haus_N", 50}, {"haus", "hausen_V", 1},
	{"Straßen", "Straße_N", 1}, {"λόγους", "λόγος_N", 1}, {"quirky", "quirky_A", 1},
}

func testTable(t testing.TB, corrections family.Corrections) *table.Table {
	t.Helper()
	var names []string
	for _, l := range testLinks {
		names = append(names, l.base, l.derived)
	}
	for _, f := range testForms {
		names = append(names, f.entry)
	}
	words := word.VocabularyOf(names...)
	var links []graph.Link
	for _, l := range testLinks {
		links = append(links, graph.Link{
			Base: words.ID(word.Parse(l.base)), Derived: words.ID(word.Parse(l.derived)),
			Rule: l.rule, Probability: l.probability, Cohesion: l.probability,
		})
	}
	var forms []word.Form
	for _, f := range testForms {
		var total float32
		for _, other := range testForms {
			if other.spelling == f.spelling {
				total += other.frequency
			}
		}
		forms = append(forms,
			word.Form{Spelling: f.spelling, Entry: words.ID(word.Parse(f.entry)), Share: f.frequency / total, Frequency: f.frequency})
	}
	proposed := &graph.Builder{Words: words, Rules: testRules, Links: links}
	l := &lexicon.Lexicon{Vocabulary: words, Graph: tree.Choose(tree.Proposals{Words: words, Graph: proposed.Graph()})}
	compiled, _, err := compile.Table(t.Context(), compile.Input{
		Vocabulary: l.Vocabulary, Graph: l.Graph, Forms: forms, Keys: family.NewKeys(l, forms, nil, []string{"less"}),
	})
	if err == nil {
		compiled, err = compile.WithKeys(compiled, l, family.NewKeys(l, forms, corrections, []string{"less"}), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func checkKeys(t *testing.T, words *table.Table, rows []string) {
	t.Helper()
	for _, row := range rows {
		w, want, _ := strings.Cut(row, ": ")
		var keys []string
		for level := range table.NoLevel {
			keys = append(keys, words.Key(w, level))
		}
		if got := strings.Join(keys, " "); got != want {
			t.Errorf("the keys of %s are %s, want %s", w, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	checkKeys(t, testTable(t, nil), []string{
		"KINDNESS: kindness kind kind kind",
		"unkindness: unkindness unkind kind kind",
		"hopeless: hopeless hopeless hope hope",
		"reread: reread reread read read",
		"organic: organic organic organ organ",
		"corners: corner corner corner corn",
		"blogs: blog blog blog blog",
		"decision: decision decide decide decide", "consumption: consumption consumption consumption consume",
		// Spellings with two readings.
		"saw: see see see see", "saws: saws saws saws saws", "ground: ground ground ground ground",
		"meetings: meet meet meet meet", "Grüne: grün grün grün grün", "haus: Haus Haus Haus Haus",
		"years: year year year year", "offer: offer offer offer offer", "larger: larger large large large",
		// Letter case and accents.
		"STRASSEN: Straße Straße Straße Straße", "ΛΟΓΟΥΣ: λόγος λόγος λόγος λόγος", "gru\u0308ne: grün grün grün grün",
		// Unknown words.
		"unquirkyness: unquirkyness unquirky quirky quirky", "organics: organic organic organ organ",
		"d'organ: organ organ organ organ", "Zyx: zyx zyx zyx zyx",
		"Hausstraßen: hausstraße hausstraße hausstraße hausstraße", "Zyxstraßen: zyxstraße zyxstraße zyxstraße zyxstraße",
	})
}

func TestCorrections(t *testing.T) {
	corrections, err := family.ParseCorrections("", "join corn corner\njoin organ k8s\napart kind unkindness\napart saw see")
	if err != nil {
		t.Fatal(err)
	}
	checkKeys(t, testTable(t, corrections), []string{
		"corners: corner corn corn corn", "K8s: k8s organ organ organ", "unkindness: unkindness unkind unkind unkind",
		"saws: saw saw saw saw", "saw: saw saw saw saw",
	})
}

func TestInvariants(t *testing.T) {
	var known []string
	for spelling := range testTable(t, nil).All(table.Lemma) {
		known = append(known, spelling)
	}
	anyWord := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "un", "UN"}).Draw(t, "prefix") + rapid.SampledFrom(known).Draw(t, "stem") +
			rapid.SampledFrom([]string{"", "", "s", "ness", "nesss", "'s"}).Draw(t, "suffix")
	})
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"join ", "apart "}).Draw(t, "kind") + anyWord.Draw(t, "a") + " " + anyWord.Draw(t, "b")
	})
	rapid.Check(t, func(r *rapid.T) {
		corrections, _ := family.ParseCorrections("", strings.Join(rapid.SliceOfN(line, 0, 4).Draw(r, "corrections"), "\n"))
		words := testTable(t, corrections)
		for _, w := range slices.Concat(known, rapid.SliceOfN(anyWord, 10, 10).Draw(r, "words")) {
			for level := range table.NoLevel {
				for higher := level; higher < table.NoLevel; higher++ {
					if key := words.Key(w, level); words.Key(key, higher) != words.Key(w, higher) {
						r.Fatalf("%s has the %s key %s, but their %s keys differ", w, level, key, higher)
					}
				}
			}
		}
		for a, b := range corrections.Pairs(family.Join) {
			if words.Key(a.Lemma, table.Search) != words.Key(b.Lemma, table.Search) {
				r.Fatalf("%s and %s are not joined", a, b)
			}
		}
		for a, b := range corrections.Pairs(family.Apart) {
			if words.Key(a.Lemma, table.Root) == words.Key(b.Lemma, table.Root) {
				r.Fatalf("%s and %s are not apart", a, b)
			}
		}
	})
}
