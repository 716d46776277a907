package dump

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

const odd = `z"<b>&\');--`

// source has corn, with corner rejected and corny accepted, and one odd compound alone.
func source(t *testing.T) Source {
	words := word.VocabularyOf("corn_N", "corner_N", "corny_A", odd)
	links := []graph.Link{{Base: 0, Derived: 1, Probability: 0.1, Cohesion: 0.1},
		{Base: 0, Derived: 2, Rule: 1, Probability: 0.9, Cohesion: 0.9}}
	forms := []word.Form{{Spelling: "corn", Entry: 0, Share: 1}, {Spelling: "corns", Entry: 0, Share: 1}}
	merged := []int32{0, 1, 0, 0}
	keys := &lexicon.Keys{
		Spellings: []string{"corn", "corner", "corns", "Corny"}, Folded: []string{"corn", "corner", "corns", "corny"},
		Keys: [...][]int32{{0, 1, 0, 3}, merged, merged, merged}, RuleLevels: []table.Level{table.NoLevel, table.NoLevel},
	}
	data := &lexicon.Lexicon{
		Vocabulary: words, Graph: graph.New(words.Len(), []graph.Rule{{Name: "-er"}, {Name: `"y"`, Meaning: "relation"}}, links),
		Compounds: []graph.Compound{{Word: 3, Parts: []word.ID{0, 1}}},
		Forms:     lexicon.Ready(forms[1:]),
	}
	// Only the dictionary has cornier.
	corny := word.Lexeme{Entry: words.Entry(2), Forms: []word.LexemeForm{{Spelling: "corny"}, {Spelling: "cornier"}}}
	compiled, _, err := compile.Table(t.Context(), compile.Input{
		Vocabulary: words, Graph: data.Graph, Forms: forms, Keys: keys, Lexemes: []word.Lexeme{corny},
	})
	check(t, err)
	compiled, err = compile.WithKeys(compiled, data, keys, nil)
	check(t, err)
	data.Table = lexicon.Ready(compiled)
	return Source{data, family.SplitterOf(data).Forest(0.5)}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSQLite(t *testing.T) {
	var file bytes.Buffer
	check(t, source(t).WriteSQLite(t.Context(), &file))
	path := filepath.Join(t.TempDir(), "x.db")
	check(t, os.WriteFile(path, file.Bytes(), 0o644))
	db, err := sql.Open("sqlite", path)
	check(t, err)
	defer db.Close()
	for query, want := range map[string]string{
		"PRAGMA integrity_check":                                    "ok",
		"SELECT count(*) FROM pragma_foreign_key_check":             "0",
		"SELECT meaning FROM derivations WHERE derived = 'corny_A'": "relation",

		"SELECT group_concat(concat_ws(' ', base, derived, rule, probability, accepted) ORDER BY derived) " +
			"FROM derivations": `corn_N corner_N -er 0.1 0,corn_N corny_A "y" 0.9 1`,
		"SELECT group_concat(lemma ORDER BY id) FROM entries WHERE family = 'corn_N'":                    "corn,corny",
		"SELECT lemma FROM entries e JOIN compounds c ON c.entry = e.id WHERE position = 2 AND part = 1": odd,
		"SELECT e.entry FROM forms f JOIN entries e ON e.id = f.entry WHERE form = 'corns'":              "corn_N",
		"SELECT lemma || ' ' || search FROM keys WHERE form = 'corny'":                                   "Corny corn",
	} {
		var got string
		if err := db.QueryRow(query).Scan(&got); err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", query, got, err, want)
		}
	}
}

func TestJSONLines(t *testing.T) {
	var text strings.Builder
	check(t, source(t).WriteJSONLines(&text))
	lines := strings.Split(text.String(), "\n")
	want := `{"id":2,"entry":"corny_A","lemma":"corny","pos":"A","gender":"","frequency":0,"family":"corn_N","morphological_family":0,` +
		`"bases":[{"base":"corn_N","rule":"\"y\"","probability":0.9,"accepted":true,"meaning":"relation"}],"parts":[],"forms":["cornier"]}`
	var last struct {
		Lemma string
		Parts []string
	}
	check(t, json.Unmarshal([]byte(lines[3]), &last))
	if lines[2] != want || last.Lemma != odd || len(last.Parts) != 2 || !strings.HasSuffix(lines[0], `"forms":["corns"]}`) {
		t.Errorf("got\n%s", &text)
	}
}

func TestGraphML(t *testing.T) {
	var text bytes.Buffer
	check(t, source(t).WriteGraphML(&text))
	type item struct {
		Target string   `xml:"target,attr"`
		Data   []string `xml:"data"`
	}
	var got struct {
		Nodes []item `xml:"graph>node"`
		Edges []item `xml:"graph>edge"`
	}
	check(t, xml.Unmarshal(text.Bytes(), &got))
	want := []item{
		{"", []string{odd, odd, "", "0", odd, "1"}},
		{"n1", []string{"-er", "0.1", "false", ""}}, {"n2", []string{`"y"`, "0.9", "true", "relation"}},
	}
	if diff := cmp.Diff(want, append(got.Nodes[3:], got.Edges...)); diff != "" {
		t.Error(diff)
	}
}

func TestDOT(t *testing.T) {
	var all, one strings.Builder
	check(t, source(t).WriteDOT(&all, nil))
	check(t, source(t).WriteDOT(&one, []word.ID{3}))
	for _, want := range []string{`n0 -> n1 [label="-er 0.10", style=dashed]`, `n0 -> n2 [label="\"y\" 0.90", style=solid]`} {
		if !strings.Contains(all.String(), want) || strings.Contains(all.String(), "n3") {
			t.Errorf("want %s and no lone word in\n%s", want, &all)
		}
	}
	if !strings.Contains(one.String(), `n3 [label="z\"<b>&amp;\\');--"]`) || strings.Contains(one.String(), "corn") {
		t.Errorf("want the odd word alone in\n%s", &one)
	}
}
