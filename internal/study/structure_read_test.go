package study

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
)

// celexLine has the given cells, numbered from 1, among so many columns.
func celexLine(columns int, cells map[int]string) string {
	line := slices.Repeat([]string{"N"}, columns)
	for column, cell := range cells {
		line[column-1] = cell
	}
	return strings.Join(line, `\`) + "\r\n"
}

func TestRead(t *testing.T) {
	const governable = "((govern)[V],(able)[A|V.])[A]"
	english := celexLine(25, map[int]string{1: "1", 2: "abbey", 3: "7", 22: ""}) +
		celexLine(44, map[int]string{1: "2", 2: "governable", 3: "21", 22: "(governable)[A]", 30: "Y", 41: governable})
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"table": {map[string]string{"f": "Structure;Lemma\n" + governable + ";governable\n"}, "governable_A 0 " + governable},
		"no header": {map[string]string{"f": "governable\tA\t21\t" + governable + "\nabbey\tN\t7\t\n"},
			"governable_A 21 " + governable + "; abbey_N 7 (abbey)[N]"},
		"web export":   {map[string]string{"f": "Head\\StrucLab\ngovernable\\" + governable + "\n"}, "governable_A 0 " + governable},
		"eml with esl": {map[string]string{"f": english, "esl.cd": `1\abbey\7\1\N`}, "abbey_N 7 (abbey)[N]; governable_A 21 " + governable},
		"eml alone":    {map[string]string{"f": english}, "abbey 7 (abbey)[]; governable_A 21 " + governable},
		"gml":          {map[string]string{"f": celexLine(20, map[int]string{2: "Aal", 3: "9", 8: "Y", 14: "(Aal)[N]"})}, "Aal_N 9 (Aal)[N]"},
		"dml": {map[string]string{"f": celexLine(27, map[int]string{2: "aai", 3: "9", 13: "(aai)[N]", 19: "Y", 24: "((aai)[V])[N]"})},
			"aai_N 9 ((aai)[V])[N]"},
		"cut short": {map[string]string{"f": english + `3\go\12`}, "f:3: this line has too few columns"},
		"bad":       {map[string]string{"f": "lemma\tstructure\na\t(a)[N]\nb\t(b\n"}, `f:3:2: structure "(b": want ")"`},
		"empty":     {map[string]string{"f": ""}, "there are no structures"},
	} {
		dir := t.TempDir()
		for file, content := range test.files {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		analyses, err := ReadStructures(input.File{Path: filepath.Join(dir, "f")})
		var got []string
		for _, a := range analyses {
			got = append(got, fmt.Sprint(a.Entry, " ", a.Frequency, " ", a.Structure))
		}
		if err == nil && strings.Join(got, "; ") != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: Read = %q, %v, want %s", name, got, err, test.want)
		}
	}
}

func TestTheSmallFileIsTheSmallSubset(t *testing.T) {
	data := os.Getenv("WORDKIN_DATA")
	if data == "" {
		t.Skip("WORDKIN_DATA is not set")
	}
	analyses, err := ReadStructures(input.File{Path: filepath.Join(data, "en", "structures-small.tsv")})
	if err != nil {
		t.Fatal(err)
	}
	if at := slices.IndexFunc(analyses, func(a Analysis) bool { return !a.InSmall() }); at >= 0 {
		t.Errorf("the filter for Small drops %v", analyses[at].Entry)
	}
}
