package validate

import (
	"math"
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
)

func TestPaperHasThirtyFiveFeatures(t *testing.T) {
	for name, want := range map[string]int{Distributional: 6, Structural: 25,
		Hybrid: 4, CosineSimilarity: 1, SimilarityRank: 2, RuleIdentity: 11} {
		if got := len(slices.DeleteFunc(PaperFeatures(), func(f Feature) bool { return !f.selectedBy([]string{name}) })); got != want {
			t.Errorf("%s has %d features, want %d", name, got, want)
		}
	}
}

func TestPaperRowByHand(t *testing.T) {
	const corn, corner, teach, teacher, teacherly = 0, 1, 2, 3, 4
	var entries []word.Counted
	for i, name := range []string{"corn_N", "corner_N", "teach_V", "teacher_N", "teacherly_A"} {
		entries = append(entries, word.Counted{Entry: word.Parse(name), Frequency: []float64{20, 20, 49, 9, 1}[i]})
	}
	v := word.NewVocabulary(entries)
	g := graph.New(5, []graph.Rule{{Name: "-er"}, {Name: "-ly"}}, []graph.Link{
		{Base: corn, Derived: corner}, {Base: teach, Derived: teacher}, {Base: teacher, Derived: teacherly, Rule: 1},
	})
	// The three teach words are close, in that order; corn and corner are at right angles to all.
	vectors := space.FromVectors(v, [][]float32{{0, 0, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 0}, {1, 0.2, 0, 0}, {1, 1, 0, 0}})
	e := must(NewEvidence(t.Context(), Source{Vocabulary: v, Graph: g, Space: vectors}))
	train := e.Examples([]word.Label{label("corn", "corner", word.Unrelated),
		label("teach", "teacher", word.Related), label("teacher", "teacherly", word.Related)})
	_, rows, err := e.PaperRows(t.Context(), train, e.Examples([]word.Label{label("teacherly", "teach", word.Unrelated)}), 1)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]float64{
		"lemma frequency, commoner": math.Log(500_000), "lemma frequency, rarer": math.Log(20_000), CosineSimilarity: 0.7,
		"similarity rank, forward": 2.0 / 3, "similarity rank, backward": 2.0 / 3, // only teacher is nearer
		"rule identity, 1": 1, "rule identity, 2": 1, "rule identity, 3": 0, "rule identity, other": 0,
		"rule reliability":                       0.5,                                        // of -er
		"rule frequency rank, simplex paths":     2,                                          // of -ly
		"average string distance, simplex paths": 2, "average string distance, all paths": 3, // -ly joins pairs 2 and 4 edits apart
		"parts of speech, VA": 1, "parts of speech, NV": 0, "path length": 2,
		"string distance, Dice": 8.0 / 12, "string distance, Levenshtein": 4,
	}
	for i, feature := range PaperFeatures() {
		if value, ok := want[feature.Name]; ok && !near(rows[0][i], value, 0.02) {
			t.Errorf("%s = %v, want %v", feature.Name, rows[0][i], value)
		}
		delete(want, feature.Name)
	}
	if len(want) > 0 || len(rows[0]) != 35 {
		t.Errorf("the row has %d features and lacks %v", len(rows[0]), want)
	}
	if rule, deviation := rows[0][31], rows[0][33]; !near(rule+deviation, 2.0/3, 1e-6) || rule > 2.0/3+1e-6 {
		t.Errorf("the weakest rule's rank is %v and the deviation %v", rule, deviation)
	}
}

func TestRuleReliabilityDoesNotSeeThePairsOwnLabel(t *testing.T) {
	w := theWorld(t)
	examples := w.Examples(w.labels)
	before, _, _ := w.PaperRows(t.Context(), examples, nil, 1)
	examples[0].Class = word.Unrelated
	after, _, _ := w.PaperRows(t.Context(), examples, nil, 1)
	if !slices.Equal(before[0], after[0]) {
		t.Errorf("a pair's row changed with its label, from %v to %v", before[0], after[0])
	}
	if slices.EqualFunc(before, after, slices.Equal) {
		t.Error("no other row saw the label")
	}
}
