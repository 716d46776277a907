package validate

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// mean scores the two suffixed words of every step-th stem from first up to end.
func (w world) mean(score func(Pair) float64, suffixA, suffixB string, first, end, step int) float64 {
	var sum, n float64
	for i := first; i < end; i += step {
		sum, n = sum+score(w.find(w.stems[i]+suffixA, w.stems[i]+suffixB)), n+1
	}
	return sum / n
}

func TestDefaultModelInAnInventedLanguage(t *testing.T) {
	w := theWorld(t)
	s := Default().Scorer(w.Evidence)
	for _, c := range []struct {
		what      string
		got       float64
		low, high float64
	}{
		{"used alike", w.mean(s.Related, "", "et", 0, seenStems, 2), 0.85, 1},
		{"used differently", w.mean(s.Related, "", "et", 1, seenStems, 2), 0, 0.6},
		{"two steps apart", w.mean(s.Related, "", "ishly", 0, seenStems, 1), 0.85, 1},
		{"beyond a weak link", w.mean(s.Related, "ishly", "et", 1, seenStems, 2), 0, 0.5},
		{"never seen in use", w.mean(s.Related, "", "ish", seenStems, worldStems, 1), 0.7, 1},
		{"graded, used alike", w.mean(s.Transparency, "", "et", 0, seenStems, 2), 0.65, 1},
		{"graded, used differently", w.mean(s.Transparency, "", "et", 1, seenStems, 2), 0, 0.5},
		{"strangers", s.Related(w.find(w.stems[0], w.stems[1])), 0, 0.05},
		{"unknown, by a known suffix", s.Related(w.find("trovalun", "trovalunish")), 0.6, 1},
		{"unknown and unlike", s.Related(w.find("trovalun", "meskit")), 0, 0.05},
		{"the same", s.Related(w.find(w.stems[0], w.stems[0])), 1, 1},
		{"the same, unknown", s.Transparency(w.find("Meskit", "meskit")), 1, 1},
	} {
		if c.got < c.low || c.got > c.high {
			t.Errorf("%s: %.3f, want %v to %v", c.what, c.got, c.low, c.high)
		}
	}
}

func TestWithoutVectorsLinksAreKept(t *testing.T) {
	w := newWorld(t, false)
	if got := w.mean(Default().Scorer(w.Evidence).Related, "", "ish", 0, worldStems, 1); got < 0.7 {
		t.Errorf("links have a mean probability of %.3f, want at least 0.7", got)
	}
}

func TestAnyPairIsScoredTheSameBothWays(t *testing.T) {
	w := theWorld(t)
	scorers := []*Scorer{Default().Scorer(w.Evidence), fitted(t, Paper).Scorer(w.Evidence)}
	anyWord := rapid.OneOf(rapid.StringN(0, 12, -1), rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(w.stems[seenStems-1:seenStems+1]).Draw(t, "stem") +
			rapid.SampledFrom([]string{"", "ish", "et", "ishly", "ly"}).Draw(t, "suffix")
	}))
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyWord.Draw(t, "a"), anyWord.Draw(t, "b")
		for _, s := range scorers {
			there, back := s.Explain(w.find(a, b)), s.Explain(w.find(b, a))
			if there.Related != back.Related || there.Transparency != back.Transparency || !(there.Related >= 0 && there.Related <= 1) ||
				there.Reasons[0].Weight*(there.Related-0.5) < 0 || there.Reasons[0].Weight == 0 || !slices.Equal(there.Reasons, back.Reasons) {
				t.Fatalf("one way %+v, the other %+v", there, back)
			}
		}
	})
}

func TestScorerAgreesWithTheFittedChain(t *testing.T) {
	w := theWorld(t)
	s := Default().Scorer(w.Evidence)
	a := w.find(w.stems[3]+"ishly", w.stems[3]).A
	for b, path := range w.Graph.Paths(a.ID) {
		want := learn.Sigmoid(s.related.classifier.odds(s.related.weights, w.instance(Pair{a, w.Term(b), path})))
		if got := s.Along(a.ID, b, path); !near(got, want, 1e-5) {
			t.Errorf("Along(%v, %v) = %v, want %v", a, w.Term(b), got, want)
		}
	}
}

func TestSettledLinks(t *testing.T) {
	w := newWorld(t, true)
	s := Default().Scorer(w.Evidence)
	stem := w.stems[1]
	direct, beyond, aside := w.find(stem, stem+"et"), w.find(stem+"ish", stem+"et"), w.find(stem, stem+"ish")
	link := &w.Graph.Links[direct.Path[0].Link]
	link.DictionaryShift, link.Probability = 1, 0.875
	if got := s.Related(direct); got != 0.875 {
		t.Errorf("the link itself has %v, want 0.875", got)
	}
	if got := logit(s.Related(beyond)) - logit(s.Unaided(beyond)); !near(got, 1, 1e-6) {
		t.Errorf("a path through it gains %v in log odds, want 1", got)
	}
	if link.DictionaryShift = 20; s.Related(beyond) != 0.875 || s.Related(aside) != s.Unaided(aside) {
		t.Errorf("a path through it has %v, want the link's 0.875; another has %v, want %v",
			s.Related(beyond), s.Related(aside), s.Unaided(aside))
	}
	reason := s.Explain(direct).Reasons
	if !slices.ContainsFunc(reason, func(r Reason) bool { return r.Topic == "dictionary" && r.Weight > 0 }) {
		t.Errorf("the reasons %v do not credit the dictionary", reason)
	}
}

func TestExplainNamesUsage(t *testing.T) {
	w := theWorld(t)
	s := Default().Scorer(w.Evidence)
	for stem, want := range map[int]struct {
		text      string
		low, high float64
	}{0: {"similar contexts", fair, strong}, 1: {"different contexts", -strong, -fair}, seenStems: {"too little is known", 0, 0}} {
		reasons := s.Explain(w.find(w.stems[stem], w.stems[stem]+"et")).Reasons
		r := reasons[slices.IndexFunc(reasons, func(r Reason) bool { return r.Topic == topicUsage })]
		if !strings.Contains(r.Text, want.text) || r.Weight < want.low || r.Weight > want.high {
			t.Errorf("stem %d: %+v, want %+v", stem, r, want)
		}
	}
}

func TestLanguageIsRecognisedByItsLetters(t *testing.T) {
	w := theWorld(t)
	known := map[string]fingerprint{"invented": fingerprintOf(w.spellings()[40:])}
	if got := w.language(known); got != "invented" {
		t.Errorf("language = %q, want invented", got)
	}
	if got := w.language(Default().parts.Boosted.Languages); got != "" {
		t.Errorf("language = %q, want none", got)
	}
}

func BenchmarkAlong(b *testing.B) {
	w := theWorld(b)
	s := Default().Scorer(w.Evidence)
	var pairs []Pair
	for id := range word.ID(w.Vocabulary.Len()) {
		for other, path := range w.Graph.Paths(id) {
			if id < other {
				pairs = append(pairs, Pair{w.Term(id), w.Term(other), append([]graph.Step(nil), path...)})
			}
		}
	}
	for i := 0; b.Loop(); i++ {
		p := &pairs[i%len(pairs)]
		s.Along(p.A.ID, p.B.ID, p.Path)
	}
}

func TestDefaultModelNamesNoWord(t *testing.T) {
	for _, x := range Default().parts.Boosted.Experts {
		for _, j := range []*classifier{x.Related, x.Graded} {
			for _, w := range append(slices.Collect(maps.Values(j.Languages)), j.General) {
				for key := range w.Effects {
					if kind, _, _ := strings.Cut(key, " "); kind != "prefix" && kind != "suffix" && kind != "pattern" {
						t.Errorf("the default model has an effect for %q", key)
					}
				}
			}
		}
	}
}
