package validate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// fitted has seen the labels of the first 100 stems.
func fitted(t testing.TB, method Method) *Model {
	w := theWorld(t)
	return must(Fit(t.Context(), w.Evidence, w.Examples(w.labels[:200]), Options{Method: method}))
}

func checkTellsDriftInNewStems(t *testing.T, what string, m *Model) {
	t.Helper()
	w := theWorld(t)
	s := m.Scorer(w.Evidence)
	kin, drifted := w.mean(s.Related, "", "et", 100, seenStems, 2), w.mean(s.Related, "", "et", 101, seenStems, 2)
	if kin < 0.8 || drifted > 0.2 {
		t.Errorf("%s: kin get %.2f and drifted pairs %.2f", what, kin, drifted)
	}
}

func TestBothMethodsLearnAndSurviveSaving(t *testing.T) {
	w := theWorld(t)
	for _, method := range []Method{Paper, Boosted} {
		m := fitted(t, method)
		checkTellsDriftInNewStems(t, string(method), m)
		back := must(Unmarshal(must(m.Marshal())))
		for _, p := range []Pair{w.find(w.stems[1], w.stems[1]+"et"), w.find(w.stems[1], w.stems[2]), w.find("abc", "abcish")} {
			if got, want := back.Scorer(w.Evidence).Related(p), m.Scorer(w.Evidence).Related(p); got != want || back.Method() != method {
				t.Errorf("%s: %v after saving, %v before", method, got, want)
			}
		}
	}
}

func TestModelsOfVersion1StillWork(t *testing.T) {
	for _, name := range []string{"testdata/boosted-1.model", "testdata/paper-1.model"} {
		checkTellsDriftInNewStems(t, name, must(Unmarshal(must(os.ReadFile(name)))))
	}
}

func TestFitIsTheSameOnAnyNumberOfCores(t *testing.T) {
	want := must(fitted(t, Boosted).Marshal())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if !bytes.Equal(must(fitted(t, Boosted).Marshal()), want) {
		t.Error("two fits differ")
	}
}

func TestFitKeepsToTheFeaturesAskedFor(t *testing.T) {
	w := theWorld(t)
	m := must(Fit(t.Context(), w.Evidence, w.Examples(w.labels[:100]), Options{Method: Paper, Features: []string{RuleIdentity}}))
	s := m.Scorer(w.Evidence)
	if kin, drifted := s.Related(w.find(w.stems[100], w.stems[100]+"et")), s.Related(w.find(w.stems[101], w.stems[101]+"et")); kin != drifted {
		t.Errorf("rule identity alone gives %v and %v to two links of one rule", kin, drifted)
	}
	for _, method := range []Method{Paper, Boosted} {
		_, err := Fit(t.Context(), w.Evidence, w.Examples(w.labels), Options{Method: method, Features: []string{"colour"}})
		if !errors.Is(err, errNoFeatures) {
			t.Errorf("%s with no features: %v", method, err)
		}
	}
}

func TestTrainLearnsTheUsersViewOfARule(t *testing.T) {
	// This user takes no -et word as kin, however it is used.
	w := theWorld(t)
	labels := slices.Clone(w.labels[:200])
	for i := 0; i < len(labels); i += 2 {
		labels[i].Class = word.Unrelated
	}
	labels = slices.Concat(w.labels[:2], labels,
		[]word.Label{label("abc", "abcet", word.Related), label(w.stems[0], w.stems[1], word.Unrelated)})
	m, report, err := Train(t.Context(), w.Evidence, labels, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := [...]int{report.Labels, report.Related, report.Unknown, report.Unlinked, len(report.HeldOut)}
	if got != [...]int{202, 101, 1, 1, 201} {
		t.Errorf("labels, related, unknown, unlinked and held out = %v", got)
	}
	s := must(Unmarshal(must(m.Marshal()))).Scorer(w.Evidence)
	if et, ish := w.mean(s.Related, "", "et", 100, seenStems, 2), w.mean(s.Related, "", "ish", 100, seenStems, 1); et > 0.5 || ish < 0.8 {
		t.Errorf("-et gets %.2f and -ish %.2f", et, ish)
	}
	if got := w.mean(Default().Scorer(w.Evidence).Related, "", "et", 100, seenStems, 2); got < 0.85 {
		t.Errorf("training changed the default model: -et gets %.2f", got)
	}
}

func TestFewLabelsDoNoHarm(t *testing.T) {
	w := theWorld(t)
	m, _, err := Train(t.Context(), w.Evidence, w.labels[:MinLabels], Options{})
	if err != nil {
		t.Fatal(err)
	}
	loss := func(m *Model) (sum float64) {
		s := m.Scorer(w.Evidence)
		for _, x := range w.Examples(w.labels[MinLabels:]) {
			sum += learn.LogLoss(logit(s.Related(x.Pair)), float64(learn.Indicator(x.Related())))
		}
		return sum
	}
	if before, after := loss(Default()), loss(m); after > before {
		t.Errorf("the loss on other pairs rose from %.1f to %.1f", before, after)
	}
}

func TestTrainRefuses(t *testing.T) {
	w := theWorld(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	allRelated := slices.DeleteFunc(slices.Clone(w.labels), func(l word.Label) bool { return l.Class != word.Related })
	for _, c := range []struct {
		ctx    context.Context
		labels []word.Label
		method Method
		want   string
	}{
		{t.Context(), w.labels[:19], Boosted, "at least 20 labelled pairs"},
		{t.Context(), allRelated, Boosted, "some that are not"},
		{t.Context(), w.labels, "guess", `unknown validation method "guess"`},
		{cancelled, w.labels, Boosted, "canceled"},
	} {
		if _, _, err := Train(c.ctx, w.Evidence, c.labels, Options{Method: c.method}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func sealed(body []byte) []byte {
	return fmt.Appendf(nil, "wordkin model 1 %08x\n%s", crc32.ChecksumIEEE(body), body)
}

func bodyOf(name string) []byte {
	_, body, _ := bytes.Cut(must(os.ReadFile(name)), []byte("\n"))
	return bytes.TrimSpace(body)
}

func TestUnmarshalRefuses(t *testing.T) {
	body := bodyOf("testdata/boosted-1.model")
	good := sealed(body)
	for want, data := range map[string][]byte{
		"not a wordkin model":    []byte("lemma1\tlemma2\tclass\n"),
		"damaged or cut short":   good[:len(good)-9],
		"format 2, from a newer": bytes.Replace(good, []byte("model 1"), []byte("model 2"), 1),
		`feature "charm"`:        sealed(bytes.Replace(body, []byte(`"likeness"`), []byte(`"charm"`), 1)),
		"do not fit together":    sealed(bytes.Replace(body, []byte(`"means":[`), []byte(`"means":[1,`), 1)),
		"method is unknown":      sealed([]byte(`{"oracle":{}}`)),
	} {
		if _, err := Unmarshal(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := Unmarshal(bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n"))); err != nil {
		t.Errorf("with Windows line ends: %v", err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(bodyOf("testdata/boosted-1.model"))
	f.Add(bodyOf("testdata/paper-1.model"))
	w := theWorld(f)
	f.Fuzz(func(_ *testing.T, body []byte) {
		if m, err := Unmarshal(sealed(body)); err == nil {
			s := m.Scorer(w.Evidence)
			s.Related(w.find(w.stems[0], w.stems[0]+"ishly"))
			s.Related(w.find(w.stems[0], "abc"))
		}
	})
}
