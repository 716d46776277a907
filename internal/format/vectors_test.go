package format

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

func read(t *testing.T, content string, words ...string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	rows, err := ReadVectors(t.Context(), input.File{Path: path}, word.VocabularyOf(words...))
	return fmt.Sprint(rows), err
}

func packed(numbers ...float32) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return string(raw)
}

func TestFormats(t *testing.T) {
	for name, content := range map[string]string{
		"word2vec text":       "3 2\nb 0.1 0.2 \nx 9 9 \na -1 1e-3 \n",
		"cut short with head": "2000000 2\nb 0.1 0.2\na -1 0.001",
		"GloVe":               "b 0.1 0.2\n. . . 9.0 9.0\n\u00a0 9 9\n  9 9\n1984 9 9\na -1 0.001\n",
		"from Windows":        "\ufeff2 2\r\nb\t0.1\t0.2\r\n\r\na\t-1\t0.001\r\n",
		"binary":              "2 2\nb " + packed(0.1, 0.2) + "\na " + packed(-1, 0.001) + "\n",
		"binary without ends": "3 2\nb " + packed(0.1, 0.2) + "\xff " + packed(9, 9) + "a " + packed(-1, 0.001),
	} {
		if got, err := read(t, content, "a", "b", "c"); err != nil || got != "[[-1 0.001] [0.1 0.2] []]" {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestAnEntryTakesTheVectorThatSuitsItBest(t *testing.T) {
	got, err := read(t, "essen 1.0\nEssen 2.0\nEssen 3.0\nHAUS 4.0\nhaus 5.0\nice_cream 6.0\nrun 7.0\nrun_VERB 8.0\n",
		"essen_V", "Essen_N", "Haus", "ice cream", "run_N", "run_V")
	if want := "[[1] [2] [4] [6] [7] [8]]"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestFaults(t *testing.T) {
	for content, want := range map[string]string{
		"a 0.1 0.2\nb 0.1\n":                       ":2: want a word and 2 numbers, found 2 fields",
		"a 0.1 0.2\nb 0.1 0.2 0.3\n":               ":2: want a word and 2 numbers, found 4 fields",
		"1 2\na 0.1 x\n":                           `:2: "x" is not a number`,
		"a NaN 0.2\n":                              `:1: the vector of "a" holds NaN`,
		"Some running text.\n":                     ":1: want a word and from 1 to 10000 numbers",
		"1 999999999\na 1\n":                       ":1: want a word and from 1 to 10000 numbers",
		"z 0.1 0.2\n":                              ": none of its 1 vectors",
		"2 2\na " + packed(1, 2) + "b \x00":        ": the binary vectors are cut short or damaged at number 2 of 2",
		"1 1\na " + packed(1, 2):                   ": more follows the 1 binary vectors",
		fastTextMagic + "\x0c\x00\x00\x00\x2c\x01": ": this is a fastText model",
	} {
		if _, err := read(t, content, "a"); err == nil || !strings.Contains(err.Error(), "in"+want) {
			t.Errorf("Read(%q) = %v, want %s", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("2 2\na 0.1 0.2\nb c 1 2\n")
	f.Add("1 2\na " + packed(1, 2))
	f.Fuzz(func(t *testing.T, content string) {
		if got, err := read(t, content, "a"); err == nil && (got == "[[]]" || strings.ContainsAny(got, "NI")) {
			t.Errorf("accepted %q as %s", content, got)
		}
	})
}

func TestWordCutInMidCharacterIsSkipped(t *testing.T) {
	file := fileOf(t, "3 2\ngr\xc3 1.0 2.0\n\xe2\x82 1.0 2.0\ngr 3.0 4.0\n")
	file.Skips = &input.Skips{}
	rows, err := ReadVectors(t.Context(), file, word.VocabularyOf("gr"))
	skips := file.Skips.List()
	if err != nil || fmt.Sprint(rows) != "[[3 4]]" || len(skips) != 1 || skips[0].Count != 2 || skips[0].Line != 2 {
		t.Errorf("got %v, skipping %v, %v; want [[3 4]], skipping lines 2 and 3", rows, skips, err)
	}
	_, err = ReadVectors(t.Context(), fileOf(t, "gr\xfcn 1.0 2.0\n"), word.VocabularyOf("gr"))
	if err == nil || !strings.Contains(err.Error(), "--encoding") {
		t.Errorf("another encoding gives %v, want a refusal", err)
	}
}
