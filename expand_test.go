package wordkin_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/german"
)

func reasonFor(t *testing.T, l *wordkin.Lexicon, query, other string) wordkin.Reason {
	t.Helper()
	terms, err := l.Expand(query, wordkin.LevelSearch)
	if err != nil {
		t.Fatal(err)
	}
	stemmer, _ := l.Stemmer(wordkin.LevelSearch)
	if i := slices.IndexFunc(terms, func(term wordkin.Term) bool { return term.Key == stemmer.Stem(other) }); i >= 0 {
		return terms[i].Reason
	}
	return ""
}

// The text is so long that a word must occur twice to be an entry, and it has each of the rare compounds once.
func TestAHeadFindsTheCompoundsInTheDocuments(t *testing.T) {
	firsts := strings.Fields(`Archiv Ausgabe Bild Daten Eingabe Fehler Format Hilfe Index Katalog Kern Muster Objekt Paket Profil Programm
		Protokoll Regel Schrift Segment Server Signal Skript Start Status Symbol Text Video Ziel`)
	var common []string
	for _, first := range firsts {
		common = append(common, first+"datei")
	}
	rare := []string{"Zeitzonendatei", "Xylqdatei", "Klartextdatei"}
	text := strings.Repeat("Die Datei ist da, und der Name auch. Sie hat zu tun mit "+strings.Join(firsts, " und ")+".\n", 7500) +
		strings.Repeat("Sie ist eine "+strings.Join(common, " und eine ")+".\n", 3) + "Sie ist eine " + strings.Join(rare, " oder eine ") + ".\n"
	path := filepath.Join(t.TempDir(), "text.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, o := range map[string]wordkin.Options{"alone": {}, "on the built-in lexicon": {Background: german.Lexicon()}} {
		t.Run(name, func(t *testing.T) {
			o.Text = []string{path}
			built, err := wordkin.Build(t.Context(), o)
			if err != nil {
				t.Fatal(err)
			}
			saved := filepath.Join(t.TempDir(), "text.wk")
			if err := built.Save(t.Context(), saved); err != nil {
				t.Fatal(err)
			}
			l, err := wordkin.Open(saved)
			if err != nil {
				t.Fatal(err)
			}
			if l.MinCount() != 2 {
				t.Fatalf("a word must occur %d times to be an entry, want 2", l.MinCount())
			}
			for _, compound := range slices.Concat(common, rare) {
				if got := reasonFor(t, l, "Datei", compound); got != wordkin.ReasonCompound {
					t.Errorf("Datei reaches %s as %q", compound, got)
				}
			}
			if got := reasonFor(t, l, "Datei", "Paket"); got != "" {
				t.Errorf("Datei reaches Paket as %q", got)
			}
		})
	}
}
