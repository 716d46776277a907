package wordkin_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/lexfile"
)

var addFormat = flag.Bool("add-format", false, "write the current version's files into testdata/formats")

// answers is what a lexicon said when it was written.
type answers struct {
	Keys     map[string]string
	Family   wordkin.Kin
	Scores   map[string]float64
	Contexts int
}

func ask(t *testing.T, l *wordkin.Lexicon) answers {
	t.Helper()
	stemmer, stemErr := l.Stemmer(wordkin.LevelSearch)
	kin, familyErr := l.Family("governors")
	verdict, whyErr := l.Why("govern", "governor")
	far, scoreErr := l.Score("teacher", "teachable")
	if err := errors.Join(stemErr, familyErr, whyErr, scoreErr); err != nil {
		t.Fatal(err)
	}
	a := answers{map[string]string{}, kin, map[string]float64{"governor": verdict.Related, "teachable": far}, len(verdict.ContextsB)}
	for w, key := range stemmer.All() {
		a.Keys[w] = key
	}
	return a
}

// TestEveryReleasedFormatOpens must never be mended by rewriting an old version's files.
func TestEveryReleasedFormatOpens(t *testing.T) {
	if *addFormat {
		writeFormat(t)
	}
	for version := 1; version <= lexfile.Version; version++ {
		folder := fmt.Sprintf("testdata/formats/%d/", version)
		var want answers
		recorded, err := os.ReadFile(folder + "answers.json")
		l, openErr := wordkin.Open(folder + "lexicon.wk")
		if err := errors.Join(err, openErr, json.Unmarshal(recorded, &want)); err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		got := ask(t, l)
		for pair, score := range want.Scores {
			if math.Abs(got.Scores[pair]-score) < 0.01 { // processors round differently
				got.Scores[pair] = score
			}
		}
		// Answers may have gained fields since.
		diff := cmp.Diff(want, got, cmpopts.IgnoreFields(wordkin.Link{}, "Kind"), cmpopts.IgnoreFields(wordkin.Member{}, "OtherBases"))
		if diff != "" {
			t.Errorf("version %d answers otherwise (-then +now):\n%s", version, diff)
		}
		for _, o := range []wordkin.Options{{Model: folder + "boosted.model"}, {Model: folder + "paper.model"}, {Labels: folder + "labels.tsv"}} {
			o.Text, o.Forms, o.Rules = []string{folder + "counts.wkc"}, folder+"forms.tsv", "en"
			if built, err := wordkin.Build(t.Context(), o); err != nil || built.Summary().Links == 0 {
				t.Errorf("version %d: building with %+v: %v", version, o, err)
			}
		}
	}
}

func writeFormat(t *testing.T) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := func(name string) string { return filepath.Join("testdata/formats", fmt.Sprint(lexfile.Version), name) }
	_, err := wordkin.Count(t.Context(), []string{"example/harbour.txt"}, path("counts.wkc"), wordkin.CountOptions{})
	check(err)
	l, err := wordkin.Build(t.Context(), wordkin.Options{
		Text: []string{path("counts.wkc")}, Rules: "en", Forms: path("forms.tsv"), Corrections: path("corrections.txt"),
	})
	check(err)
	check(l.Save(t.Context(), path("lexicon.wk")))
	for _, method := range []string{"boosted", "paper"} {
		model, err := l.Train(t.Context(), wordkin.TrainOptions{Labels: path("labels.tsv"), Validation: method})
		check(err)
		check(model.Save(t.Context(), path(method+".model")))
	}
	recorded, err := json.Marshal(ask(t, l))
	check(err)
	check(os.WriteFile(path("answers.json"), recorded, 0o644))
}
