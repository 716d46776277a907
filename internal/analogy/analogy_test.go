package analogy

import (
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestFactorise(t *testing.T) {
	for _, test := range []struct {
		words [4]string
		want  []Factor
	}{
		{[4]string{"govern", "governable", "accept", "acceptable"}, []Factor{{"govern", "govern", "accept", "accept"}, {"", "able", "", "able"}}},
		{[4]string{"governable", "acceptable", "govern", "accept"}, []Factor{{"govern", "accept", "govern", "accept"}, {"able", "able", "", ""}}},
		{[4]string{"Baum", "Bäume", "Traum", "Träume"}, []Factor{{"B", "B", "Tr", "Tr"}, {"aum", "äume", "aum", "äume"}}},
		{[4]string{"govern", "governable", "imagine", "imaginable"}, nil},
	} {
		w := test.words
		if got, _ := Factorise(w[0], w[1], w[2], w[3]); !slices.Equal(got, test.want) {
			t.Errorf("Factorise(%q) = %q, want %q", w, got, test.want)
		}
	}
}

func TestSolve(t *testing.T) {
	for _, test := range []struct {
		a, b, c string
		want    []string
	}{
		{"govern", "governable", "accept", []string{"acceptable"}},
		{"do", "undoable", "read", []string{"unreadable"}},
		{"sing", "sang", "ring", []string{"rang"}},
		{"ɡʌvərn", "ɡʌvərnəbəl", "æksɛpt", []string{"æksɛptəbəl"}},
		{"happy", "happiness", "dark", nil},
	} {
		if got := Solve(test.a, test.b, test.c); !slices.Equal(got, test.want) {
			t.Errorf("Solve(%q, %q, %q) = %q, want %q", test.a, test.b, test.c, got, test.want)
		}
	}
}

func TestTheDefinitionsDiffer(t *testing.T) {
	for _, test := range []struct {
		words           [4]string
		factors, lepage bool
	}{
		{[4]string{"govern", "governable", "accept", "acceptable"}, true, true},
		{[4]string{"govern", "governable", "educate", "educable"}, false, false},
		{[4]string{"a", "a", "ab", "ba"}, true, false},
		{[4]string{"ab", "ba", "cd", "dc"}, false, true},
	} {
		w := test.words
		factors, lepage := Holds(w[0], w[1], w[2], w[3]), MeetsLepage(w[0], w[1], w[2], w[3])
		if factors != test.factors || lepage != test.lepage {
			t.Errorf("%q: Holds, MeetsLepage = %v, %v, want %v, %v", w, factors, lepage, test.factors, test.lepage)
		}
	}
}

// plainHolds tries every way to take a character off two of the strings.
func plainHolds(a, b, c, d string) bool {
	same := func(x, y string) bool { return x != "" && y != "" && x[0] == y[0] }
	return a+b+c+d == "" ||
		same(a, b) && plainHolds(a[1:], b[1:], c, d) || same(c, d) && plainHolds(a, b, c[1:], d[1:]) ||
		same(a, c) && plainHolds(a[1:], b, c[1:], d) || same(b, d) && plainHolds(a, b[1:], c, d[1:])
}

var shortWords = rapid.StringMatching("[abc]{1,4}")

func TestSolutionsFactorise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := shortWords.Draw(t, "a"), shortWords.Draw(t, "b"), shortWords.Draw(t, "c")
		for _, d := range Solve(a, b, c) {
			factors, holds := Factorise(a, b, c, d)
			var joined Factor
			for _, f := range factors {
				holds = holds && (f.A == f.B && f.C == f.D || f.A == f.C && f.B == f.D)
				joined = Factor{joined.A + f.A, joined.B + f.B, joined.C + f.C, joined.D + f.D}
			}
			if !holds || joined != (Factor{a, b, c, d}) {
				t.Fatalf("solution %q has the factors %q", d, factors)
			}
		}
	})
}

func TestAnalogiesEqualTryingAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfNDistinct(shortWords, 10, 40, rapid.ID).Draw(t, "words")
		a, b := words[0], words[1]
		slices.Sort(words)
		var want []Pair
		for _, c := range words {
			for _, d := range words {
				if c != a && c != d && plainHolds(a, b, c, d) {
					want = append(want, Pair{c, d})
				}
			}
		}
		if got := NewList(words).Analogies(a, b, Holds); !slices.Equal(slices.SortedFunc(slices.Values(got), comparePairs), want) {
			t.Fatalf("Analogies(%q, %q) = %q, want %q", a, b, got, want)
		}
	})
}

func TestAccidentsComeLast(t *testing.T) {
	got := NewList(strings.Fields("Cathy Caithness airy airiness")).Analogies("happy", "happiness", Holds)
	if want := []Pair{{"airy", "airiness"}, {"Cathy", "Caithness"}}; !slices.Equal(got, want) {
		t.Errorf("Analogies(happy, happiness) = %q, want %q", got, want)
	}
}

func clustersOf(t rapid.TB, words []string, fewest int) (clusters [][]Pair) {
	err := NewList(words).Clusters(context.Background(), fewest, func(cluster []Pair) error {
		clusters = append(clusters, cluster)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return clusters
}

func TestClusters(t *testing.T) {
	words := strings.Fields("walk walked jump jumped kiss kissed unkind kind unfair fair moon")
	want := []Pair{{"jump", "jumped"}, {"kiss", "kissed"}, {"walk", "walked"}}
	if got := clustersOf(t, words, 3); len(got) != 1 || !slices.Equal(got[0], want) {
		t.Errorf("clusters of 3 = %q, want only %q", got, want)
	}
	// Also un-, and four that swap stems, such as walk : jump = walked : jumped.
	if got := clustersOf(t, words, 2); len(got) != 6 {
		t.Errorf("clusters of 2 = %q, want 6", got)
	}
}

func TestClustersHoldAndCannotGrow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfNDistinct(shortWords, 2, 40, rapid.ID).Draw(t, "words")
		clustered := map[Pair]bool{}
		for _, cluster := range clustersOf(t, words, 2) {
			for i, p := range cluster {
				clustered[p], clustered[Pair{p.Second, p.First}] = true, true
				for _, q := range cluster[:i] {
					if !MeetsLepage(p.First, p.Second, q.First, q.Second) {
						t.Fatalf("%q and %q share a cluster", p, q)
					}
				}
			}
		}
		list := NewList(words)
		for _, a := range words {
			for _, b := range words {
				if clustered[Pair{a, b}] || LetterSum(a) == LetterSum(b) {
					continue
				}
				for _, q := range list.Analogies(a, b, MeetsLepage) {
					if !clustered[q] {
						t.Fatalf("%s : %s = %q, but neither pair is in a cluster", a, b, q)
					}
				}
			}
		}
	})
}
