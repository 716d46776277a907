package english

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin"
)

func weightOf(t *testing.T, l *wordkin.Lexicon, level wordkin.Level, query, other string) float64 {
	t.Helper()
	terms, err := l.Expand(query, level)
	if err != nil {
		t.Fatal(err)
	}
	stemmer, _ := l.Stemmer(level)
	if i := slices.IndexFunc(terms, func(term wordkin.Term) bool { return term.Key == stemmer.Stem(other) }); i >= 0 {
		return terms[i].Weight
	}
	return 0
}

func TestExpansionPutsKinFirst(t *testing.T) {
	for kind, words := range map[string]string{
		"a derivative, before an opposite": "happy happiness unhappy",
		"true kin, before false":           "tooth toothy toot",
		"another reading":                  "leaves leaf lava",
		"a reading that lost its spelling": "found founded fount",
		"a compound's part":                "sunlight sun sunk",
		"a slip":                           "goverment government movement",
	} {
		w := strings.Fields(words)
		kin, other := weightOf(t, Lexicon(), wordkin.LevelLemma, w[0], w[1]), weightOf(t, Lexicon(), wordkin.LevelLemma, w[0], w[2])
		if kin <= other {
			t.Errorf("%s: for %s, %s weighs %.2f and %s %.2f", kind, w[0], w[1], kin, w[2], other)
		}
	}
}

func TestAnyWordExpandsToItsOwnKeyFirst(t *testing.T) {
	stemmer, _ := Lexicon().Stemmer(wordkin.LevelSearch)
	rapid.Check(t, func(t *rapid.T) {
		w := rapid.OneOf(rapid.StringMatching(`(un|Re)?(govern|act|saw|é)[a-z']{0,4}`), rapid.String()).Draw(t, "word")
		terms, err := Lexicon().Expand(w, wordkin.LevelSearch)
		if err != nil || len(terms) > 24 || terms[0] != (wordkin.Term{Key: stemmer.Stem(w), Weight: 1, Reason: wordkin.ReasonWord}) {
			t.Fatalf("got %v, %v", terms, err)
		}
		seen := map[string]bool{}
		for i, term := range terms {
			if seen[term.Key] || term.Weight <= 0 || term.Reason == "" || term.Reason == wordkin.ReasonLookalike ||
				i > 0 && term.Weight > terms[i-1].Weight {
				t.Fatalf("term %d is out of place in %v", i, terms)
			}
			seen[term.Key] = true
		}
	})
}
