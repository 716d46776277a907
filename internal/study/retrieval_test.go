package study

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"wordkin.example/wordkin/internal/input"
)

// pets has the documents "cat cat dog", "cats" and "bird fish", and the query "cat".
func pets(gains map[int32]float64) *Collection {
	return &Collection{
		Words: strings.Fields("cat dog cats bird fish"), Documents: [][]int32{{0, 0, 1}, {2}, {3, 4}}, IDs: []string{"a", "b", "c"},
		Queries: []Query{{ID: "q", Words: []int32{0}, Gains: gains}},
	}
}

func unstemmed(w string) string { return w }
func singular(w string) string  { return strings.TrimSuffix(w, "s") }

func TestRankingByHand(t *testing.T) {
	c := pets(map[int32]float64{0: 1, 1: 2})
	// A key's idf is ln(1 + 2.5/1.5) in one document and ln(1 + 1.5/2.5) in two. It is multiplied by
	// 2/3.65 for cat in the first, and by 1/1.75 in the second. The best ranking gains 2 + 1/log2(3).
	for name, want := range map[string]struct {
		run  *Run
		top  []Posting
		ndcg float64
	}{
		"no stemming": {c.Index(unstemmed).Run(nil), []Posting{{0, 0.53744}}, 38.009},
		"keys":        {c.Index(singular).Run(nil), []Posting{{1, 0.26857}, {0, 0.25754}}, 100},
		"only a word's best key counts": {
			c.Index(unstemmed).Run(func(string) []WeightedKey { return []WeightedKey{{"cat", 1}, {"dog", 0.5}, {"CATS", 0.5}, {"cow", 1}} }),
			[]Posting{{0, 0.53744}, {1, 0.28024}}, 85.972,
		},
	} {
		top := want.run.Top(c.Queries[0], Depth)
		same := func(a, b Posting) bool { return a.Document == b.Document && math.Abs(float64(a.Score-b.Score)) < 1e-4 }
		if !slices.EqualFunc(top, want.top, same) {
			t.Errorf("%s: ranked %v, want %v", name, top, want.top)
		}
		if got := want.run.NDCG()[0]; math.Abs(got-want.ndcg) > 1e-3 {
			t.Errorf("%s: nDCG = %.3f, want %.3f", name, got, want.ndcg)
		}
	}
}

// The wanted values are ndcg_cut_10 as pytrec_eval gives it for these judgments and our rankings.
func TestAgreesWithTrecEval(t *testing.T) {
	file := func(text string) input.File {
		path := filepath.Join(t.TempDir(), "table")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return input.File{Path: path}
	}
	c, err := ReadCollection(
		file("d1\tcat cat dog\nd2\tcat bird bird fish\nd10\thorse\nd9\thorse\nd3\tfish\n"),
		file("absent\tdog\nzeros\tcat\ntie\thorse\nnegative\tcat\nnothing\tyak\nlost\tfish\nunjudged\tcat\n"),
		file("absent 0 d1 2\nabsent\t0\tgone\t1\nzeros 0 d1\t0\ntie 0 d10 1\nnegative 0 d1 -1\nnegative 0 d2 3\nnothing 0 d1 1\nlost 0 gone 1\n"),
		Splitter{}, func(string) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]float64{"absent": 0.7601875, "zeros": 0, "tie": 0.6309298, "negative": 0.6309298, "nothing": 0, "lost": 0}
	got := map[string]float64{}
	for i, points := range c.Index(unstemmed).Run(nil).NDCG() {
		got[c.Queries[i].ID] = points / 100
	}
	if !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLossesNameTheWord(t *testing.T) {
	for relevant, want := range []struct {
		system, baseline func(string) string
		why              string
	}{
		{singular, unstemmed, "matches cats in the wrong document"},
		{unstemmed, singular, "misses cats in the relevant document"},
	} {
		c := pets(map[int32]float64{int32(relevant): 1})
		rows := Losses(NewSystem("a", c.Index(want.system).Run(nil)), NewSystem("b", c.Index(want.baseline).Run(nil)), 5).Rows
		if len(rows) != 1 || rows[0][2].String() != "cat" || rows[0][4].String() != want.why {
			t.Errorf("got %v, want that cat %s", rows, want.why)
		}
	}
}

func TestRandomization(t *testing.T) {
	// Of the eight ways to swap three equal gains, two leave the difference as large. A tie changes nothing.
	if p := Randomization([]float64{1, 1, 1, 5}, []float64{0, 0, 0, 5}, 1); math.Abs(p-0.25) > 0.03 {
		t.Errorf("p = %.3f, want 0.25", p)
	}
	if p := Randomization([]float64{1, 2}, []float64{1, 2}, 1); p != 1 {
		t.Errorf("p = %.3f for equal systems", p)
	}
}

func TestSplitter(t *testing.T) {
	for _, c := range []struct {
		Splitter
		text, want string
	}{
		{Splitter{Language: "en", StopWords: []string{"the"}}, "The X-ray, 2nd cafe\u0301", "x ray 2nd café"},
		{Splitter{Language: "it"}, "dell'Impero", "dell impero"},
		{Splitter{Language: "tr", Enclitics: true}, "'ILIK İzmir’de", "ılık izmir"},
	} {
		if got := strings.Join(c.words(c.text, cases.Lower(language.Make(c.Language))), " "); got != c.want {
			t.Errorf("the words of %q are %q, want %q", c.text, got, c.want)
		}
	}
}
