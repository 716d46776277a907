//go:build unix

package search

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	builtIn "wordkin.example/wordkin/english"
	"wordkin.example/wordkin/internal/query"
	wordtable "wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/stemmer/de"
)

// This file has what each real engine is tried with.

const scripts = "../../../scripts"

// A trial is a lexicon, and words that must each find their own group alone.
type trial struct {
	name, code string
	lexicon    fake
	options    Options
	groups     []string
}

func stock(code string) Options { return Options{Fallback: SnowballOf(code), StopWords: true} }

func trials(t *testing.T) []trial {
	// The words under a few letters are enough, and load faster.
	var common fake
	add := func(spelling, key string, frequency float32, predicted bool) {
		if strings.ContainsAny(key[:1], "cgouw") {
			common.words = append(common.words, Word{spelling, key, frequency, predicted})
		}
	}
	if err := (*query.Lexicon)(builtIn.Lexicon()).Spellings(t.Context(), wordtable.Search, math.MaxInt, add); err != nil {
		t.Fatal(err)
	}
	all := []trial{
		{"built_in", "en", common, stock("en"), []string{
			"university Universities university's University’s", "universe universes", "organ organs", "organic", "cat cats cat's",
			"unhappy", "webhook webhooks", "go went going"}},
		{"scripts", "", stemmerOf(slices.Concat(awkward, []string{
			"λόγος λόγου ~λόγους", "mp3 mp3s", "кошка кошки ~кошкой", "Straße", "war wars"})...),
			Options{}, []string{
				"λόγος ΛΌΓΟΣ ΛΟΓΟΣ λόγου λόγους", "mp3 MP3s", "Кошка кошки Кошкой", "Haus HÄUSER Häu\u00adser", "Straße STRASSE",
				"icecream icecreams", "ice", "anti-war Anti-Wars", "covid-19", "EU:ssa eu-ssa", "and/or", "1,000",
				"Unlisted unlisted", "unlisteds"}},
		{"user", "tr", stemmerOf("Ankara Ankara'da", "ılık ılıklık", "ilik", "İzmir izmirli", "internet", "Isparta"), Options{}, []string{
			"Ankara Ankara'da ANKARA’DAKİLER", "Ilık ILIK ılıklık", "İLİK ilik", "İzmir'e izmirli", "Internet internet İnternet",
			"Isparta'ya ısparta", "da", "IŞIKÇI ışıkçı"}},
		{"it", "it", stemmerOf("impero imperi", "uva"), Options{Fallback: SnowballOf("it")}, []string{
			"impero dell'impero Nell’Impero gl'imperi", "uva dell'uva L'UVA", "dell"}},
		// The lexicon lacks gehe, Arbeiters and Zebra. Snowball gives Bär and Bar one stem.
		{"de", "de", stemmerOf("Arbeiter Arbeitern", "gehen ging", "Lehrer", "innen", "Insel", "Bar", "Bär Bären"), stock("de"), []string{
			"Arbeiter Arbeitern Arbeiters Arbeiter*innen Arbeiter_in ARBEITER:INNEN Arbeiter/-innen Arbeiter·innen",
			"Lehrer Lehrer*innen", "innen", "Ort:Insel", "gehen ging gehe", "Bar", "Bär Bären", "Tunnel Tunnels"}},
		{"ru", "ru", stemmerOf("год лет"), stock("ru"), []string{"год лет годом", "кошка кошками"}},
		{"ar", "", stemmerOf("كتاب الكتاب ~والكتاب", "رئيس رئيساً"), Options{},
			[]string{"كتاب كِتَابٌ الْكِتَاب وَالكتاب", "رئيس رئيساً رئيسا"}},
	}
	// Each other stemmer and list of stop words must exist under the name that is printed.
	for _, s := range snowballs {
		if !slices.Contains([]string{"en", "de", "ru"}, s.Code) {
			all = append(all, trial{"has_" + s.Code, s.Code, stemmerOf("xqz xqzz"), stock(s.Code), []string{"xqz xqzz", "zqx"}})
		}
	}
	return all
}

func (tr trial) words() []string { return strings.Fields(strings.Join(tr.groups, " ")) }

// export writes the engine's file, and returns its table and the printed configuration's code.
func (tr trial) export(t *testing.T, engine Engine, path string) (*Table, string) {
	setup := tr.lexicon.setup(filepath.Base(path), tr.code, tr.options)
	table, err := NewTable(t.Context(), engine, setup, tr.lexicon.words, tr.lexicon)
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, textOf(t, table))
	_, code := engine.Configuration(setup)
	return table, code
}

// check takes, for each word, the words that it found.
func (tr trial) check(t *testing.T, way string, found [][]string) {
	t.Helper()
	if len(found) != len(tr.words()) {
		t.Fatalf("%s, %s: got %q", tr.name, way, found)
	}
	for i, word := range tr.words() {
		group := tr.groups[slices.IndexFunc(tr.groups, func(g string) bool { return slices.Contains(strings.Fields(g), word) })]
		checkFound(t, tr.name+", "+way+": "+word, found[i], strings.Fields(group))
	}
}

func checkFound(t *testing.T, query string, got, want []string) {
	t.Helper()
	checkRanking(t, query, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}

func checkRanking(t *testing.T, query string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%.80q finds %q, want %q", query, got, want)
	}
}

// The trial of weights. Its documents are alike in length, and its terms in frequency,
// so they rank by weight. The one with two kin would come first if those were added up.
var (
	waters       = trial{name: "waters", lexicon: stemmerOf("river rivers", "Stream streams", "brook brooks", "mill-race millrace", "lake")}
	watersKin    = expanding(waters.lexicon, map[string][]Term{"river": {{"Stream", 0.7}, {"brook", 0.6}, {"mill-race", 0.3}}})
	watersTexts  = []string{"lake water", "millrace water", "streams brooks", "river water"}
	watersRanked = []string{"river water", "streams brooks", "millrace water"}
)

// syntax is a query in which every engine's operators and quotation marks must stay text.
const syntax = `"Rivers" OR NOT x:* -y & !z | 'q'); \ {!v} $1 %s --`

// A searchCase is what a user types into a box that needs all the words, and the documents that they should get.
type searchCase struct {
	text string
	want []string
}

// The trial of a shop's search box. The engine's stock English configuration gets shopCases right, so the printed one must too.
var (
	shop = trial{name: "shop", code: "en", options: stock("en"),
		lexicon: stemmerOf("install installing", "driver drivers", "shoe shoes", "run running ran", "art arts", "will", "artist")}
	shopKin   = expanding(shop.lexicon, map[string][]Term{"will": {{"testament", 0.5}}, "art": {{"artist", 0.5}}})
	shopTexts = []string{
		"Installing drivers", "Cable 2.5 m", "Cable 5.2 m", "Running shoes 2019", "Running shoes with socks", "Shoes for running",
		"State of the art", "State art", "Webhook guide", "Wi-Fi router", "Fi router Wi", "Mail john@example.com",
		"Version 1.2.3", "Version 3.2.1",
	}
	shopCases = []searchCase{
		{"install the drivers", shopTexts[:1]}, {"cable 2.5 m", shopTexts[1:2]}, {"shoes -2019", shopTexts[4:6]},
		{`"running shoes" -socks`, shopTexts[3:4]}, {`shoe -"running shoe"`, shopTexts[5:6]}, {`"states of the arts"`, shopTexts[6:7]},
		{"webhooks", shopTexts[8:9]}, {"router -wi-fi", shopTexts[10:11]}, {"john@example.com", shopTexts[11:12]},
		{"1.2.3", shopTexts[12:13]},
		{"to be or not to be", nil}, {"webhooks will guide", shopTexts[8:9]},
	}
)

// The trial of compounds.
var (
	jackets = trial{name: "jackets", code: "de", options: Options{Fallback: SnowballOf("de"), StopWords: true, Parts: true},
		lexicon: stemmerOf("Jacke Jacken", "Bar", "Bär Bären", "Lederjacke Lederjacken +Leder +Jacke", "Eisbär Eisbären +Eis +Bär")}
	jacketTexts = []string{"rote Lederjacken kaufen", "rote Jacke", "Leder", "Eisbären", "Bar"}
	jacketCases = []searchCase{
		{"Jacken", jacketTexts[:2]}, {"Leders", []string{"rote Lederjacken kaufen", "Leder"}}, {"Lederjacke", jacketTexts[:1]},
		{`"rote Lederjacke kaufen"`, jacketTexts[:1]}, {`"rote Jacke kaufen"`, jacketTexts[:1]}, {`"Leder Jacke"`, nil},
		{"Bär", jacketTexts[3:4]}, {"Bar", jacketTexts[4:]},
	}
)

// The trial of several fields. Its documents have a title and a body, and are named by their bodies.
var (
	titledTexts = [][2]string{{"red", "plain shoes"}, {"shoes", "plain red"}, {"socks", "red shoes"}, {"blue", "old shoes"}}
	titledCases = []struct {
		fields, text string
		all          bool
		want         []string
	}{
		{"title^9,body", "red shoes -socks", true, []string{"plain shoes", "plain red"}},
		{"title^9,body", "red -socks", false, []string{"plain shoes", "plain red"}},
		{"title,body^9", "red -socks", false, []string{"plain red", "plain shoes"}},
		{"title^9,body", "blue OR zebra shoes", true, []string{"old shoes"}},
		{"title^9,body", "the zebra blue", false, []string{"old shoes"}},
		{"title,body", "blue " + manyWords(1500), false, []string{"old shoes"}},
		{"title,body", "blue " + manyWords(1500), true, nil},
	}
)

func expanded(t *testing.T, field, text string, expand Expand) Query {
	return read(t, QueryReader{Expand: expand, Fields: []Field{{field, 1}}, Tokens: de.Stemmer().Tokens}, text)
}

// boxed reads a text as a search box does.
func boxed(t *testing.T, fields, text string, all bool, expand Expand) Query {
	parsed, err := ParseFields(fields)
	if err != nil {
		t.Fatal(err)
	}
	return read(t, QueryReader{Expand: expand, Fields: parsed, Operators: true, All: all}, text)
}

func needEngine(t *testing.T, name string) {
	if os.Getenv("WORDKIN_FULL") == "" {
		t.Skipf("runs %s, which .ci/run installs; set WORDKIN_FULL=1", name)
	}
}

// cells splits lines at tabs. An empty line has none.
func cells(lines string) (rows [][]string) {
	for line := range strings.Lines(lines) {
		rows = append(rows, strings.FieldsFunc(line, func(r rune) bool { return r == '\t' || r == '\n' }))
	}
	return rows
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
