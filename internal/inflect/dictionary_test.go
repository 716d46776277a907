package inflect

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

type options struct {
	Words       []word.Counted
	Forms       []word.Inflection
	Uses        map[word.Entry]float64
	ChanceForms ChanceForms
	Open        bool
	Orthography table.Orthography
	MostLemmas  int
	Declared    []Declared
	minCount    int
}

type counted struct {
	*corpus.Counts
	Forms []word.Form
}

func mustCount(t testing.TB, o options, paths ...string) counted {
	t.Helper()
	in := Input{Words: o.Words, Forms: o.Forms, Uses: o.Uses, ChanceForms: o.ChanceForms, Open: o.Open, Orthography: o.Orthography}
	in.MostLemmas, in.Declared = o.MostLemmas, o.Declared
	text, err := corpus.Read(t.Context(), paths, corpus.Options{Known: in.Known(), MinCount: o.minCount})
	if err != nil {
		t.Fatal(err)
	}
	defer text.Close()
	result, err := Run(t.Context(), in, text)
	if err != nil {
		t.Fatal(err)
	}
	counts, err := text.Count(t.Context(), result.Lemmas)
	if err != nil {
		t.Fatal(err)
	}
	return counted{counts, result.Forms}
}

func contextsOf(c counted, entry string) string {
	id, cells := c.Vocabulary.ID(word.Parse(entry)), map[string]float32{}
	for i := c.Starts[id]; i < c.Starts[id+1]; i++ {
		cells[c.Contexts[c.Columns[i]]] = c.Values[i]
	}
	return strings.TrimPrefix(fmt.Sprint(cells), "map")
}

func write(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func countText(t testing.TB, text string, in options) counted {
	t.Helper()
	return mustCount(t, in, write(t, t.TempDir(), "text.txt", text))
}

// entries lists the vocabulary with rounded frequencies.
func entries(c counted) string {
	var list []string
	for _, e := range c.Vocabulary.Entries() {
		list = append(list, fmt.Sprintf("%s%s:%.0f", e.Entry, e.Gender, e.Frequency))
	}
	return strings.Join(list, " ")
}

func shareOf(c counted, spelling, entry string) float32 {
	for _, f := range c.Forms {
		if f.Spelling == spelling && c.Vocabulary.Entry(f.Entry).String() == entry {
			return f.Share
		}
	}
	return 0
}

// formTable reads paradigms such as "see_V see saw seen".
func formTable(paradigms ...string) (rows []word.Inflection) {
	for _, paradigm := range paradigms {
		fields := strings.Fields(paradigm)
		for _, form := range fields[1:] {
			rows = append(rows, word.Inflection{Form: form, Entry: word.Parse(fields[0])})
		}
	}
	return rows
}

func listOf(words ...string) []word.Counted { return word.VocabularyOf(words...).Entries() }

func TestClosedListHasOtherWordsAsContexts(t *testing.T) {
	c := countText(t, "The Governor's walk. A walk in berlin, 3-D", options{Words: listOf("governor", "walk_N", "walk_V", "Berlin", "3-D")})
	if got, want := entries(c), "3-D:1 Berlin:1 governor:1 walk_N:1 walk_V:1"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
	if got, want := contextsOf(c, "walk_V"), "[3-D:0.5 A:0.5 Berlin:0.5 The:0.5 governor:0.5 in:0.5]"; got != want {
		t.Errorf("contexts of walk_V = %s, want %s", got, want)
	}
}

func TestTodaysSpellingWinsOverACommonerOldOne(t *testing.T) {
	forms := formTable(
		"Kuß_N Kuß Küsse", "Kuss_N Kuss Küsse", "Spaß_N Spaß Späße", "Spass_N Spass Spässe",
		"häßlich_A häßlich häßliche", "hässlich_A hässlich hässliche", "Ruß_N Ruß Rußes",
	)
	text := strings.Repeat("Kuß Spaß Ruß ", 50) + strings.Repeat("häßlich ", 5) + "Kuss Spass hässlich"
	c := countText(t, text, options{Forms: forms, Orthography: table.Orthography{Typed: map[string]string{"ß": "ss", "ä": "ae"}}})
	if got, want := entries(c), "hässlich_A:6 Kuss_N:51 Ruß_N:50 Spaß_N:51"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
}

func TestADeclaredLemmaIsAnEntryThoughAVerbHasAllItsForms(t *testing.T) {
	forms := formTable("sortir_V sortir sort sorti sortie sorties", "sortie_N sortie")
	text := strings.Repeat("sortir sort sorti sortie ", 100)
	for _, declared := range [][]Declared{nil, {{Entry: word.Entry{Lemma: "sortie"}}}} {
		c := countText(t, text, options{Forms: forms, MostLemmas: 1, Declared: declared})
		if got := strings.Contains(entries(c), "sortie_N"); got != (declared != nil) {
			t.Errorf("with %v declared, the entries are %s", declared, entries(c))
		}
	}
}

func TestADeclaredNounLeavesTheNounThatItWasAFormOf(t *testing.T) {
	fruta := Declared{Entry: word.Entry{Lemma: "fruta"}, Forms: []string{"frutas"}, Own: true}
	o := options{Forms: formTable("fruto_N fruto frutos fruta frutas"), Declared: []Declared{fruta}}
	if got, want := entries(countText(t, "fruto frutos fruta frutas frutas", o)), "fruta_N:3 fruto_N:2"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
}

func TestReadingsFollowTheOtherForms(t *testing.T) {
	forms := formTable("be_V be was is been being", "be_N be was is",
		"see_V see saw seen seeing", "saw_N saw saws", "Haus_N Haus", "hausen_V haus")
	c := countText(t, strings.Repeat("was was was is be been being saw saw seen seeing see, Haus\n", 50)+"saws", options{Forms: forms})
	for _, want := range [][2]string{{"was", "be_V"}, {"saw", "see_V"}, {"Haus", "Haus_N"}} {
		if got := shareOf(c, want[0], want[1]); got < 0.8 {
			t.Errorf("share of %s as %s = %v, want most", want[0], want[1], got)
		}
	}
	sums, tokens := map[string]float32{}, float32(0)
	for _, f := range c.Forms {
		sums[f.Spelling] += f.Share
		tokens += f.Frequency
	}
	for spelling, sum := range sums {
		if sum < 0.9999 || sum > 1.0001 {
			t.Errorf("shares of %s sum to %v", spelling, sum)
		}
	}
	if tokens < 650.99 || tokens > 651.01 {
		t.Errorf("forms were credited with %v tokens, want 651", tokens)
	}
}

func TestFunctionWordsMissingFromTheTable(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "in the %c%cx%s\n", 'a'+i%26, 'a'+i/26%26, strings.Repeat(" elephants", i%2))
	}
	c := countText(t, text.String(), options{Open: true, Forms: formTable("in_N in ins", "elephant_N elephant elephants")})
	if got := c.Vocabulary.Frequency(c.Vocabulary.ID(word.Parse("in_N"))); got > 10 || shareOf(c, "in", "in_X") < 0.99 {
		t.Errorf("the noun in has %v of 10,000 tokens, and the function word %v", got, shareOf(c, "in", "in_X"))
	}
	if got, want := contextsOf(c, "aax"), "[]"; got != want || c.Contexts[0] != "elephant_N" {
		t.Errorf("contexts of aax = %s and the first is %s, want %s and elephant_N", got, c.Contexts[0], want)
	}
}

func TestCommonFormsOfOneLemmaAreNoFunctionWords(t *testing.T) {
	var text strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "%s %c%cx elephants\n", []string{"year", "years", "a", "an", "as"}[i%5], 'a'+i%26, 'a'+i/26%26)
	}
	c := countText(
		t,
		text.String(),
		options{Open: true, ChanceForms: ChanceForms{3, 3}, Forms: formTable("year_N year years", "a_N a an as")},
	)
	if years, as := shareOf(c, "years", "year_N"), shareOf(c, "as", "as_X"); years < 0.99 || as < 0.99 {
		t.Errorf("%v of years is the noun year, and %v of as a function word; want all of each", years, as)
	}
}

func TestUsesElsewhereShareOutForms(t *testing.T) {
	in := options{Forms: formTable("call_N call", "call_V call"), Uses: map[word.Entry]float64{word.Parse("call_V"): 99}}
	c := countText(t, "call call", in)
	if got := c.Vocabulary.Frequency(c.Vocabulary.ID(word.Parse("call_V"))); got < 1.98 || got > 2 {
		t.Errorf("the verb has %v of 2 tokens, want nearly all", got)
	}
}

func TestJoiningWithoutCorpus(t *testing.T) {
	c := mustCount(t, options{
		Words: []word.Counted{
			{Entry: word.Parse("Kiefer_Nm"), Frequency: 30}, {Entry: word.Parse("Kiefer_Nf"), Frequency: 10},
			{Entry: word.Parse("walked"), Frequency: 7}, {Entry: word.Parse("zebra"), Frequency: 2}},
		Forms: formTable("Kiefer_N Kiefern", "walk_V walked", "go_V went"),
	})
	if got, want := entries(c), "go_V:0 Kiefer_Nm:30 Kiefer_Nf:10 walk_V:7 zebra:2"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
	if got := shareOf(c, "Kiefern", "Kiefer_N"); got < 0.6 || got > 0.8 || len(c.Starts) != 6 || c.Contexts != nil {
		t.Errorf("Kiefern has share %v as the commoner noun, with starts %v and contexts %v", got, c.Starts, c.Contexts)
	}
}

func TestListedWordsAreEntriesHoweverRare(t *testing.T) {
	c := countText(t, "cat cat dog. Cat bird bird", options{Open: true, minCount: 3, Words: listOf("dog", "emu")})
	if got, want := entries(c), "cat:3 dog:1 emu:0"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
}
