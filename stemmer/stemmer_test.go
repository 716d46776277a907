package stemmer_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/stemmer"
	"wordkin.example/wordkin/stemmer/de"
	"wordkin.example/wordkin/stemmer/en"
	"wordkin.example/wordkin/stemmer/nl"
	"wordkin.example/wordkin/stemmer/ru"
	"wordkin.example/wordkin/stemmer/sv"
)

func Example() {
	fmt.Println(de.Stem("Häusern"), de.Stem("GERAETE"), en.Stem("universities"))
	// Output: Haus Gerät university
}

func ExampleStemmer_Tokens() {
	lemmas, _ := de.Table().Stemmer(stemmer.Lemma)
	for token := range lemmas.Tokens("Kinder gingen, Lehrer*innen auch.") {
		fmt.Println(token.Start, token.End, token.Key)
	}
	// Output:
	// 0 6 Kind
	// 7 13 gehen
	// 15 27 Lehrer
	// 28 32 auch
}

func ExampleStemmer_Parts() {
	for _, w := range []string{"Lederjacken", "BUNDESVERFASSUNGSGERICHT", "Mannschaft", "Hamburg", ""} {
		fmt.Println(de.Stemmer().Parts(w))
	}
	// Output:
	// [Leder Jacke]
	// [Bund Verfassungsgericht Verfassung Gericht]
	// []
	// []
	// []
}

func TestWordsThatOnlyLookLikeCompoundsHaveNoParts(t *testing.T) {
	for s, words := range map[*stemmer.Stemmer]string{
		de.Stemmer(): "Verbrechen Überleben", nl.Stemmer(): "financiën antwoord kampioen", sv.Stemmer(): "porträtt kontakten temperatur",
	} {
		for w := range strings.FieldsSeq(words) {
			if parts := s.Parts(w); parts != nil {
				t.Errorf("%s has the parts %q", w, parts)
			}
		}
	}
}

func TestKnownWordsCostNoAllocation(t *testing.T) {
	for w, stem := range map[string]func(string) string{"kindness": en.Stem, "GRÜNE": de.Stem, "книгами": ru.Stem} {
		if n := testing.AllocsPerRun(100, func() { stem(w) }); n > 0 {
			t.Errorf("Stem(%s) allocates %v times", w, n)
		}
	}
}

// The words are enough to make the cache grow to its full size, and then to start afresh.
func TestTheCacheNeverChangesAKey(t *testing.T) {
	s, _ := ru.Table().Stemmer(stemmer.Search)
	var words, want []string
	for w, key := range s.All() {
		if words, want = append(words, w), append(want, key); len(words) == 300_000 {
			break
		}
	}
	var running sync.WaitGroup
	running.Go(func() {
		for i, w := range words {
			if s.Stem(w) != want[i] || s.Stem(words[i/2]) != want[i/2] {
				t.Errorf("%s or %s has another key than the table gives", w, words[i/2])
				return
			}
		}
	})
	keys := slices.Clone(words)
	if s.StemAll(keys); !slices.Equal(keys, want) {
		t.Error("StemAll gives other keys than the table does")
	}
	running.Wait()
}

func TestAKeyMayBeEmptyOrVeryLong(t *testing.T) {
	s, _ := en.Table().Stemmer(stemmer.Search)
	for _, length := range []int{0, 255, 256, 100_000} {
		w := strings.Repeat("7", length)
		keys := []string{w, w}
		if s.StemAll(keys); keys[0] != w || keys[1] != w || s.Stem(w) != w {
			t.Errorf("a number of %d digits is not its own key", length)
		}
	}
}

func TestLoad(t *testing.T) {
	content, err := os.ReadFile("../testdata/formats/3/lexicon.wk")
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := stemmer.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	if s, err := loaded.Stemmer(stemmer.Lemma); err != nil || s.Stem("Governors") != "governor" {
		t.Errorf("the key of Governors is wrong: %v", err)
	}
	older, _ := os.ReadFile("../testdata/formats/2/lexicon.wk")
	damaged := slices.Clone(content)
	damaged[strings.Index(string(content), table.Magic)+100] ^= 1
	for want, content := range map[string][]byte{"package wordkin": older, "damaged": damaged, "not a wordkin lexicon": []byte("text")} {
		if _, err := stemmer.Load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a message with %q", err, want)
		}
	}
}
