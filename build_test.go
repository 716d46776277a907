package wordkin_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
)

// toyLanguage writes a corpus in which each stem has a topic. Its -ka and -mi
// words share the topic, but for the -ka words of every second stem: false kin.
func toyLanguage(t *testing.T) (o wordkin.Options, stems []string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	coin := func() string {
		var w []byte
		for range 3 {
			w = append(w, "bdfglnprstvz"[random.IntN(12)], "aeiou"[random.IntN(5)])
		}
		return string(w)
	}
	const size = 60
	topics := make([][]string, 2*size)
	for i := range topics {
		for range 8 {
			// Long, since the commonest short words are taken for function words and are no contexts.
			topics[i] = append(topics[i], coin()+coin())
		}
	}
	var text, lemmas, labels strings.Builder
	lemmas.WriteString(strings.Join(slices.Concat(topics...), "\n") + "\n")
	for i := range size {
		// As short as corn: the default model lets a long stem outweigh a little text.
		stem := coin()[:4]
		for slices.Contains(stems, stem) {
			stem = coin()[:4]
		}
		stems = append(stems, stem)
		for _, suffix := range []string{"", "ka", "mi"} {
			lemmas.WriteString(stem + suffix + "\n") // or so regular a suffix would be inflection
			topic, class := topics[i], "R"
			if suffix == "ka" && i%2 == 0 {
				topic, class = topics[size+i], "N"
			}
			for range 60 {
				fmt.Fprintf(&text, "%s %s %s %s %s.\n",
					topic[random.IntN(8)], topic[random.IntN(8)], stem+suffix, topic[random.IntN(8)], topic[random.IntN(8)])
			}
			if suffix != "" && i >= 8 {
				fmt.Fprintf(&labels, "%s\t%s\t%s\n", stem, stem+suffix, class)
			}
		}
	}
	write := func(name, content string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	return wordkin.Options{Text: []string{write("text.txt", text.String())},
		Words: write("lemmas.txt", lemmas.String()), Labels: write("labels.tsv", labels.String())}, stems
}

func buildAndSave(t *testing.T, o wordkin.Options) (*wordkin.Lexicon, []byte) {
	t.Helper()
	lexicon, err := wordkin.Build(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "x.wk")
	saveErr := lexicon.Save(t.Context(), path)
	content, err := os.ReadFile(path)
	if err := errors.Join(saveErr, err); err != nil {
		t.Fatal(err)
	}
	return lexicon, content
}

func TestUseSeparatesFalseKin(t *testing.T) {
	labelled, stems := toyLanguage(t)
	byPaper := labelled
	byPaper.Validation = "paper"
	for name, o := range map[string]wordkin.Options{
		"default model": {Text: labelled.Text, Words: labelled.Words}, "trained": labelled, "trained as in the paper": byPaper,
	} {
		lexicon, _ := buildAndSave(t, o)
		for i, stem := range stems[:8] { // which no label names
			verdict, err := lexicon.Why(stem, stem+"ka")
			if kin := i%2 != 0; err != nil || len(verdict.Path) == 0 || verdict.SameFamily != kin || verdict.Related > 0.5 != kin {
				t.Errorf("%s: %s and its -ka word: %v, path %v, probability %.2f; want kin = %v", name, stem, err, verdict.Path, verdict.Related, kin)
			}
		}
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	o, _ := toyLanguage(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, one := buildAndSave(t, o)
	runtime.GOMAXPROCS(5)
	if _, five := buildAndSave(t, o); !bytes.Equal(one, five) {
		t.Error("the lexicon files differ")
	}
}

func TestSavedLexiconAnswersAlikeFromManyGoroutines(t *testing.T) {
	o, stems := toyLanguage(t)
	built, content := buildAndSave(t, o)
	loaded, err := wordkin.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	answers := func(l *wordkin.Lexicon, stem string) string {
		kin, kinErr := l.Family(stem)
		verdict, whyErr := l.Why(stem+"mi", stem+"ka")
		stemmer, stemErr := l.Stemmer(wordkin.LevelSearch)
		if err := errors.Join(kinErr, whyErr, stemErr); err != nil {
			t.Error(err)
			return ""
		}
		return fmt.Sprint(kin.Families[0].Trees[0].Words(), verdict.Related, verdict.Reasons, stemmer.Stem(stem+"mika"))
	}
	var running sync.WaitGroup
	for _, stem := range stems[:8] {
		running.Go(func() {
			if got, want := answers(loaded, stem), answers(built, stem); got != want {
				t.Errorf("saved: %s\nbuilt: %s", got, want)
			}
		})
	}
	running.Wait()
}

func TestTrainedModelBuildsAsLabelsDo(t *testing.T) {
	o, _ := toyLanguage(t)
	fromLabels, _ := buildAndSave(t, o)
	plain, _ := buildAndSave(t, wordkin.Options{Text: o.Text, Words: o.Words})
	model, err := plain.Train(t.Context(), wordkin.TrainOptions{Labels: o.Labels})
	path := filepath.Join(t.TempDir(), "model")
	if err != nil || model.Save(t.Context(), path) != nil {
		t.Fatal("cannot train:", err)
	}
	fromModel, _ := buildAndSave(t, wordkin.Options{Text: o.Text, Words: o.Words, Model: path})
	if fromModel, _, err = fromModel.Revise(t.Context(), wordkin.Revision{Labels: o.Labels}); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual((*query.Lexicon)(fromModel).Data().Graph.Links, (*query.Lexicon)(fromLabels).Data().Graph.Links) {
		t.Error("the links differ")
	}
}

func TestBuildReportsProgressAndStops(t *testing.T) {
	o, _ := toyLanguage(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = wordkin.WithProgress(ctx, func(p wordkin.Progress) {
		if p.Stage == "validating pairs" {
			cancel()
		}
	})
	if _, err := wordkin.Build(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("Build = %v, want context.Canceled", err)
	}
}
