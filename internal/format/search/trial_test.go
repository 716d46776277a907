//go:build unix

package search

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/internal/lang"
	german "wordkin.example/wordkin/stemmer/de"
)

// This file has what each real engine is tried with.

// A trial is a lexicon, and words that must each find their own group alone.
type trial struct {
	name, code string
	stemmer    Stemmer
	guesses    []string
	groups     []string
}

func trials(t *testing.T) []trial {
	builtIn, err := english.Lexicon().Stemmer(wordkin.LevelSearch)
	if err != nil {
		t.Fatal(err)
	}
	return []trial{
		{"english", "en", builtIn, nil, []string{
			"university Universities university's University’s", "universe universes", "organ organs", "organic", "cat cats cat's", "unhappy"}},
		{"scripts", "", stemmerOf(slices.Concat(awkward, []string{"λόγος λόγου ~λόγους", "mp3 mp3s", "кошка кошки ~кошкой", "Straße", "war wars"})...),
			[]string{"λόγουσ", "кошкой"}, []string{
				"λόγος ΛΌΓΟΣ ΛΟΓΟΣ λόγου λόγους", "mp3 MP3s", "Кошка кошки Кошкой", "Haus HÄUSER Häu\u00adser", "Straße STRASSE", "icecream icecreams", "ice",
				"anti-war Anti-Wars", "covid-19", "EU:ssa eu-ssa", "and/or", "1,000", "Unlisted unlisted", "unlisteds"}},
		{"turkish", "tr", stemmerOf("Ankara Ankara'da", "ılık ılıklık", "ilik", "İzmir izmirli", "internet", "Isparta"), nil, []string{
			"Ankara Ankara'da ANKARA’DAKİLER", "Ilık ILIK ılıklık", "İLİK ilik", "İzmir'e izmirli", "Internet internet İnternet", "Isparta'ya ısparta", "da", "IŞIKÇI ışıkçı"}},
		{"italian", "it", stemmerOf("impero imperi", "uva"), nil, []string{"impero dell'impero Nell’Impero gl'imperi", "uva dell'uva L'UVA", "dell"}},
		{"german", "de", stemmerOf("Arbeiter Arbeitern", "Lehrer", "innen", "Insel"), nil, []string{
			"Arbeiter Arbeitern Arbeiter*innen Arbeiter_in ARBEITER:INNEN Arbeiter/-innen Arbeiter·innen",
			"Lehrer Lehrer*innen", "innen", "Ort:Insel"}},
		{"arabic", "", stemmerOf("كتاب الكتاب ~والكتاب", "رئيس رئيساً"), []string{"والكتاب"}, []string{"كتاب كِتَابٌ الْكِتَاب وَالكتاب", "رئيس رئيساً رئيسا"}},
	}
}

func (tr trial) words() []string { return strings.Fields(strings.Join(tr.groups, " ")) }

// export writes the engine's file, and returns its table and the printed configuration's code.
func (tr trial) export(t *testing.T, engine Engine, path string) (*Table, string) {
	analyzer, orthography := NewAnalyzer(tr.stemmer, tr.code, lang.Clitics(tr.code)), lang.Of(tr.code).Orthography
	analyzer.DropEndings(orthography.Marks, orthography.Endings)
	table := NewTable(engine, analyzer, tr.stemmer)
	if err := table.AddUnseen(t.Context(), tr.guesses); err != nil {
		t.Fatal(err)
	}
	write(t, path, textOf(t, table))
	return table, codeOf(engine, Setup{filepath.Base(path), table.analyzer})
}

func codeOf(engine Engine, s Setup) string {
	_, code, _ := strings.Cut(engine.Configuration(s), "\n\n")
	return code
}

// check takes, for each word, the words that it found.
func (tr trial) check(t *testing.T, way string, found [][]string) {
	t.Helper()
	if len(found) != len(tr.words()) {
		t.Fatalf("%s, %s: got %q", tr.name, way, found)
	}
	for i, word := range tr.words() {
		group := tr.groups[slices.IndexFunc(tr.groups, func(g string) bool { return slices.Contains(strings.Fields(g), word) })]
		if !slices.Equal(slices.Sorted(slices.Values(found[i])), slices.Sorted(slices.Values(strings.Fields(group)))) {
			t.Errorf("%s, %s: %s finds %q, want %q", tr.name, way, word, found[i], group)
		}
	}
}

// The trial of weights. Its documents are alike in length, and its terms in frequency,
// so they rank by weight. The one with two kin would come first if those were added up.
var (
	waters       = trial{name: "waters", stemmer: stemmerOf("river rivers", "Stream streams", "brook brooks", "mill-race millrace", "lake")}
	watersKin    = expanding(waters.stemmer, map[string][]Term{"river": {{"Stream", 0.7}, {"brook", 0.6}, {"mill-race", 0.3}}})
	watersTexts  = []string{"lake water", "millrace water", "streams brooks", "river water"}
	watersRanked = []string{"river water", "streams brooks", "millrace water"}
)

// syntax is a query in which every engine's operators and quotation marks must stay text.
const syntax = `"Rivers" OR NOT x:* -y & !z | 'q'); \ {!v} $1 %s --`

func checkRanking(t *testing.T, query string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%.60q ranks %q, want %q", query, got, want)
	}
}

func expanded(t *testing.T, field, text string, expand Expand) Query {
	return read(t, QueryReader{Expand: expand, Fields: []Field{{field, 1}}, Tokens: german.Stemmer().Tokens}, text)
}

func needEngine(t *testing.T, name string) {
	if os.Getenv("WORDKIN_FULL") == "" {
		t.Skipf("runs %s, which .ci/run installs; set WORDKIN_FULL=1", name)
	}
}

// publicFolder is for a server that refuses to run as root, since t.TempDir is closed to other users.
func publicFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("", "wordkin-engine")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func freePort(t *testing.T) int {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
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

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &complaints)
	}
	return string(output)
}
