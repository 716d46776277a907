package lang

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

func TestADeclaredLanguageHasOnlyItsOwnSuffixes(t *testing.T) {
	for code, want := range map[string][2]bool{"en": {true, false}, "de": {false, true}, "": {true, true}, "xx": {false, false}} {
		negating := Of(code).Negating
		if got := [2]bool{slices.Contains(negating, "less"), slices.Contains(negating, "los")}; got != want {
			t.Errorf("language %q has -less and -los: %v, want %v", code, got, want)
		}
	}
}

func TestADeclaredLanguageSettlesTheConventions(t *testing.T) {
	set := load(t, `r (sfx "er") verbs nouns`)
	words := word.VocabularyOf("lehren_V", "Lehrer_N", "open_V", "opener_N", "listen_V", "listener_N")
	const german, asWritten = "lehren_V r Lehrer_N", "listen_V r listener_N, open_V r opener_N"
	for set, want := range map[*rule.Set]string{set.In("de"): german, set.In("en"): asWritten, set: asWritten} {
		if got := describe(words, link(t, set, words)); got != want {
			t.Errorf("links are %q, want %q", got, want)
		}
	}
}

func TestNoLabelIsOfAPairThatIsOnlyForTests(t *testing.T) {
	if os.Getenv("WORDKIN_DATA") == "" {
		t.Skip("needs WORDKIN_DATA")
	}
	spelled := func(a, b word.Entry) [2]string {
		x, y := word.Fold(a.Lemma), word.Fold(b.Lemma)
		return [2]string{min(x, y), max(x, y)}
	}
	rated, err := input.Pairs(input.File{Path: filepath.Join(os.Getenv("WORDKIN_DATA"), "en", "pairs-rated.tsv")})
	files, _ := filepath.Glob("en/labels/*.tsv")
	if err != nil || len(files) == 0 {
		t.Fatal(err, files)
	}
	forTests := map[[2]string]bool{}
	for _, p := range rated {
		forTests[spelled(p.A, p.B)] = true
	}
	for _, path := range files {
		if err := (input.File{Path: path}).Lines(func(_ int, line string) error {
			if cells := strings.Fields(line); forTests[spelled(word.Parse(cells[0]), word.Parse(cells[1]))] {
				return errors.New("people rated this pair")
			}
			return nil
		}); err != nil {
			t.Error(err)
		}
	}
}
