package validate

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
)

func TestWhatSpellingPredictsIsTakenOut(t *testing.T) {
	const n = 2000
	x, y := mat.NewDense(n, 2, nil), mat.NewVecDense(n, nil)
	for i := range n { // the cosine follows the spelling, and is 0.15 above or below that
		x.SetRow(i, []float64{1, float64(i/2) / (n / 2)})
		y.SetVec(i, 0.2+0.5*x.At(i, 1)+0.15*float64(1-2*(i%2)))
	}
	for i, got := range standardResiduals(x, y) {
		if want := float64(1 - 2*(i%2)); math.Abs(got-want) > 0.02 {
			t.Fatalf("row %d is %.3f deviations off, want %v", i, got, want)
		}
	}
}

func TestGivenVectorsTellKinThatTheCorpusCannot(t *testing.T) {
	w := newWorld(t, true)
	// The corpus has only one word, and the vectors that it would have given come from elsewhere.
	rated, err := WithNearness(t.Context(), w.Vocabulary, w.Graph, w.Space)
	if err != nil {
		t.Fatal(err)
	}
	e, err := NewEvidence(t.Context(),
		Source{Vocabulary: w.Vocabulary, Graph: rated, Space: space.FromVectors(w.Vocabulary, [][]float32{{1, 0}})})
	if err != nil {
		t.Fatal(err)
	}
	scorer := Default().Scorer(e)
	pair := func(stem int) Pair { return e.Find(word.Parse(w.stems[stem]), word.Parse(w.stems[stem]+"et")) }
	right := 0
	for stem := 0; stem < seenStems; stem += 2 {
		if scorer.Related(pair(stem)) > scorer.Related(pair(stem+1)) {
			right++
		}
	}
	if right < seenStems/2*9/10 {
		t.Errorf("%d of %d true pairs are above their drifted neighbours", right, seenStems/2)
	}
	if !slices.ContainsFunc(scorer.Explain(pair(1)).Reasons, func(r Reason) bool { return r.Topic == topicVectors && r.Weight < 0 }) {
		t.Errorf("the reasons against a drifted pair are %v", scorer.Explain(pair(1)).Reasons)
	}
	if unseen := rated.Links[pair(seenStems).Path[0].Link]; unseen.Nearness != 0 {
		t.Errorf("words without vectors have the nearness %d", unseen.Nearness)
	}
}
