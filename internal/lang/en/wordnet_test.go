package en

import (
	"errors"
	"os"
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
	words "wordkin.example/wordkin/stemmer/en"
)

func TestEvidenceWeighsSenses(t *testing.T) {
	d, err := ReadWordNet("testdata")
	if err != nil {
		t.Fatal(err)
	}
	// The first sense of baker has 6 + 2 of 9 parts of its use, and points to bake.
	want := ties{pointed: 8.0 / 9, mentioned: 8.0 / 9, stemMentioned: 8.0 / 9, any: 8.0 / 9}
	if got := d.ties(word.Parse("baker_N"), word.Parse("bake_V")); got != want {
		t.Errorf("baker is tied to bake by %+v, want %+v", got, want)
	}
	if got := d.ties(word.Parse("corner_N"), word.Parse("corn_N")); got != (ties{}) {
		t.Errorf("corner is tied to corn by %+v", got)
	}
	if d.evidence(word.Parse("bake_V"), word.Parse("bakeable_A")) != nil {
		t.Error("there is evidence on a word that the dictionary lacks")
	}
	if got, want := d.pointers(), [][2]word.Entry{{word.Parse("bake_V"), word.Parse("baker_N")}}; !slices.Equal(got, want) {
		t.Errorf("Pointers = %v, want %v", got, want)
	}
	if got := d.Uses[word.Parse("baker_N")]; got != 6 {
		t.Errorf("baker was tagged %v times, want 6", got)
	}
}

// TestWordNetHelps cross-validates on the built-in lexicon, with no lemma on both sides.
func TestWordNetHelps(t *testing.T) {
	d, err := ReadWordNet("/usr/share/wordnet")
	if err != nil && os.Getenv("WORDKIN_FULL") == "" {
		t.Skip("needs Debian's wordnet-base:", err)
	}
	content, readErr := os.ReadFile("../../../english/english.wk")
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	l, err := lexfile.ReadBuiltIn("english.wk", content, (*table.Table)(words.Table()))
	if err != nil {
		t.Fatal(err)
	}
	scorer, err := validate.ScorerOf(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := d.rows(t.Context(), scorer)
	if err != nil {
		t.Fatal(err)
	}
	data, examples := trainingSet(scorer, rows)
	var alone, helped []float64
	var truth []bool
	for _, fold := range validate.Folds(examples, 5, 1) {
		model, err := fit(t.Context(),
			learn.Data{Rows: learn.Pick(data.Rows, fold.Train), Targets: learn.Pick(data.Targets, fold.Train)}, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, i := range fold.Test {
			alone, helped = append(alone, float64(data.Rows[i][scorerOdds])), append(helped, float64(model.Predict(data.Rows[i])))
			truth = append(truth, data.Targets[i] > 0)
		}
	}
	before, after := learn.AUC(alone, truth), learn.AUC(helped, truth)
	t.Logf("ROC AUC on %d links: %.3f by the model alone, %.3f with WordNet", len(truth), before, after)
	if after <= before {
		t.Error("WordNet does not help")
	}
}
