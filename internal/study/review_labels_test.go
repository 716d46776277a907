package study

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func checkContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v, want that file alone", files)
	}
}

var corn = word.Label{A: word.Parse("corn_N"), B: word.Parse("corner_N"), Class: word.Unrelated}

func TestAddFollowsTheFile(t *testing.T) {
	for name, c := range map[string]struct{ before, added string }{
		"empty":           {"", "lemma1\tlemma2\tclass\ncorn_N\tcorner_N\tN\n"},
		"comment alone":   {"# mine\n", "lemma1\tlemma2\tclass\ncorn_N\tcorner_N\tN\n"},
		"header alone":    {"lemma1,lemma2,class\n", "corn_N,corner_N,N\n"},
		"no header":       {"cat\tcatty\tM\n", "corn_N\tcorner_N\tN\n"},
		"no final break":  {"lemma1\tlemma2\tclass\ncat\tcatty\tM", "\ncorn_N\tcorner_N\tN\n"},
		"from Excel":      {"\ufeffLemma 1;Lemma 2;Class\r\ncat;catty;M\r\n", "corn_N;corner_N;N\r\n"},
		"other columns":   {"id,class,note,lemma2,lemma1,who\n1,M,\"two\nlines\",catty,cat,me\n", ",N,,corner_N,corn_N,\n"},
		"tag columns":     {"lemma1\tpos1\tlemma2\tpos2\tclass\ncat\tN\tcatty\tA\tM\n", "corn_N\t\tcorner_N\t\tN\n"},
		"title":           {"My pairs of June\n\nlemma1\tlemma2\tclass\ncat\tcatty\tM\n", "corn_N\tcorner_N\tN\n"},
		"blank sheet":     {"lemma1\tlemma2\tclass\ncat\tcatty\t\n", "corn_N\tcorner_N\tN\n"},
		"class cut short": {"lemma1\tlemma2\tclass\ncat\tcatty\tM\ndog\tdog", "\ncorn_N\tcorner_N\tN\n"},
	} {
		t.Run(name, func(t *testing.T) {
			labels := Labels{fileWith(t, c.before)}
			if err := labels.Add(t.Context(), corn, nil); err != nil {
				t.Fatal(err)
			}
			checkContent(t, labels.Path, c.before+c.added)
			if read, err := input.Labels(input.File{Path: labels.Path}); err != nil || read[len(read)-1] != corn {
				t.Errorf("train would read %v, %v; want %v last", read, err, corn)
			}
		})
	}
}

func TestAddRefuses(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"UTF-16":        {"\xff\xfec\x00a\x00t\x00", "plain UTF-8"},
		"Latin-1":       {"B\xe4cker\tbacken\tR\n", "plain UTF-8"},
		"workbook":      {"PK\x03\x04\x14\x00", "plain UTF-8"},
		"word list":     {"lemma\tpos\tfrequency\ncat\tN\t3\n", "a word list"},
		"bad class":     {"lemma1\tlemma2\tclass\ncat\tcatty\tQ\n", ":2:3:"},
		"torn last row": {"lemma1\tlemma2\tclass\ncat\tcatty\tM\ndo", ":3:"},
	} {
		t.Run(name, func(t *testing.T) {
			labels := Labels{fileWith(t, c.content)}
			for _, err := range []error{labels.Check(), labels.Add(t.Context(), corn, nil)} {
				if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), labels.Path) {
					t.Errorf("got %v, want the path and %q", err, c.want)
				}
			}
			checkContent(t, labels.Path, c.content)
		})
	}
}

func TestRemove(t *testing.T) {
	const mine = "lemma1,lemma2,class,note\ncorn_N,corner_N,M,ask Ada\n"
	labels := Labels{fileWith(t, mine+"corn_N,corner_N,N,\ncat,catty,M,\n")}
	if _, err := labels.Remove(t.Context(), corn.B, corn.A, false, nil); err != nil {
		t.Fatal(err)
	}
	checkContent(t, labels.Path, mine+"cat,catty,M,\n")
	_, err := labels.Remove(t.Context(), corn.A, corn.B, false, nil)
	if _, refused := errors.AsType[*Refusal](err); !refused {
		t.Error("a row with a note was not refused")
	}
	checkContent(t, labels.Path, mine+"cat,catty,M,\n")
}

func TestWritersLoseNothing(t *testing.T) {
	const writers = 12
	labels := Labels{filepath.Join(t.TempDir(), "labels.tsv")}
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() {
			if err := labels.Add(t.Context(), word.Label{A: corn.A, B: word.Parse(fmt.Sprint("w", i)), Class: word.Related}, nil); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if read, err := labels.Read(); len(read) != writers {
		t.Errorf("read %d labels (%v), want %d", len(read), err, writers)
	}
}

func TestAnyWordReadsBackAndIsNoFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entry := rapid.Map(rapid.StringMatching(`[a"=+@<-][aä ,;|"=#-]{0,4}a`), word.Parse)
		label := word.Label{A: entry.Draw(t, "a"), B: entry.Draw(t, "b"), Class: word.Related}
		header := strings.ReplaceAll("lemma1\tlemma2\tclass", "\t", string(rapid.SampledFrom(separators).Draw(t, "separator")))
		p, err := Labels{}.add(textFile{}.with(header), label)
		if err != nil {
			t.Fatal(err)
		}
		sheet, _ := Labels{}.parse(p)
		if !slices.Equal(sheet.Labels, []word.Label{label}) || strings.ContainsAny(strings.TrimLeft(p.lines[1], `"`)[:1], "=+-@") {
			t.Fatalf("%v was written as %q", label, p.lines[1])
		}
	})
}
