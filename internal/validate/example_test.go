package validate

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

func TestFoldsShareNoLemma(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term := rapid.Custom(func(t *rapid.T) Term {
			return Term{Entry: word.Parse(rapid.StringMatching(`[a-fA-F][a-d](_N|_V)?`).Draw(t, "word"))}
		})
		examples := make([]Example, rapid.IntRange(0, 60).Draw(t, "pairs"))
		for i := range examples {
			examples[i].A, examples[i].B = term.Draw(t, "a"), term.Draw(t, "b")
		}
		var tested []int
		for _, fold := range Folds(examples, rapid.IntRange(2, 6).Draw(t, "k"), 1) {
			tested = append(tested, fold.Test...)
			lemmas := map[string]bool{}
			for _, x := range learn.Pick(examples, fold.Test) {
				lemmas[word.Fold(x.A.Lemma)], lemmas[word.Fold(x.B.Lemma)] = true, true
			}
			for _, x := range learn.Pick(examples, fold.Train) {
				if lemmas[word.Fold(x.A.Lemma)] || lemmas[word.Fold(x.B.Lemma)] {
					t.Fatalf("%v, %v is trained on beside a tested lemma", x.A, x.B)
				}
			}
		}
		if slices.Sort(tested); len(tested) != len(examples) || len(slices.Compact(tested)) != len(examples) {
			t.Fatalf("tested %v, want each of %d once", tested, len(examples))
		}
	})
}

func TestFoldsCutALongChain(t *testing.T) {
	examples := make([]Example, 100)
	for i := range examples {
		examples[i].A.Lemma, examples[i].B.Lemma = fmt.Sprint(i), fmt.Sprint(i+1)
	}
	for _, fold := range Folds(examples, 5, 1) {
		if len(fold.Test) > 25 || len(fold.Train) < 70 {
			t.Errorf("a fold tests %d and trains on %d of 100 pairs", len(fold.Test), len(fold.Train))
		}
	}
}

func TestFindTakesTheNearestReadings(t *testing.T) {
	v := word.VocabularyOf("bear_N", "bear_V", "bearer_N")
	const noun, verb, bearer = 0, 1, 2
	e := must(NewEvidence(t.Context(), Source{
		Vocabulary: v, Graph: graph.New(3, []graph.Rule{{}}, []graph.Link{{Base: verb, Derived: bearer}}),
		Forms: []word.Form{{Spelling: "bearers", Entry: bearer, Share: 1}},
	}))
	for _, c := range []struct {
		a, b string
		want [2]word.ID
	}{
		{"bear", "bearer", [2]word.ID{verb, bearer}}, {"BEARER", "bear", [2]word.ID{bearer, verb}},
		{"bear_N", "bearer", [2]word.ID{noun, bearer}}, {"bear", "Bearers", [2]word.ID{verb, bearer}},
		{"bear_V", "bearish", [2]word.ID{verb, word.None}},
	} {
		if p := e.find(c.a, c.b); [2]word.ID{p.A.ID, p.B.ID} != c.want {
			t.Errorf("Find(%s, %s) = %v, %v, want %v", c.a, c.b, p.A, p.B, c.want)
		}
	}
}
