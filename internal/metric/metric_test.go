package metric

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestByHand(t *testing.T) {
	list := []string{"cat", "mat", "hat", "cats"}
	for name, test := range map[string]struct {
		index Index
		want  []Neighbour
	}{
		"lcpref":      {NewLCPref(list, ShortestEnd), []Neighbour{{3, 3}}},
		"lcsuff":      {NewLCSuff(list, ShortestEnd), []Neighbour{{1, 2}, {2, 2}}},
		"levenshtein": {NewLevenshtein(list, LowestRatio), []Neighbour{{3, 6.0 / 7}, {1, 4.0 / 6}, {2, 4.0 / 6}}},
		"proxinette":  {NewProxinette(list), []Neighbour{{3, 1.0 / 4}, {1, 1.0 / 18}, {2, 1.0 / 18}}},
	} {
		if got := test.index.Searcher().Nearest("cat", 0, 10); !slices.Equal(got, test.want) {
			t.Errorf("%s: Nearest(cat) = %v, want %v", name, got, test.want)
		}
	}
}

func TestComparableHas55Features(t *testing.T) {
	var d description
	if NewFeatures(nil).describe("comparable", &d); d.total != 55 {
		t.Errorf("comparable has %d features, want 55", d.total)
	}
}

// drawList returns a list and a word that need not be in it. Small alphabets
// make for ties, repeated substrings and repeated words.
func drawList(t *rapid.T, most, longest int) (list []string, outsider string) {
	alphabet := []rune(rapid.SampledFrom([]string{"ab", "aé#ʃ", "abcdefg𐌰"}).Draw(t, "alphabet"))
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	for range 2 + random.IntN(most) {
		letters := make([]rune, random.IntN(1+random.IntN(longest+1)+1))
		for i := range letters {
			if letters[i] = alphabet[random.IntN(len(alphabet))]; random.IntN(20) == 0 {
				letters[i] = '一' + random.Int32N(2*fullRows)
			}
		}
		list = append(list, string(letters))
	}
	return list[1:], list[0] + string(alphabet[0])
}

// checkSearch holds an index to a plain metric, for a listed word and an
// outsider. A tolerance of 0 demands the very order, ties included.
func checkSearch(
	t *rapid.T, index Index, list []string, outsider string, plain plainMetric, listed func(query, other string) bool, tolerance float64,
) {
	searcher, k := index.Searcher(), rapid.IntRange(0, 12).Draw(t, "k")
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance*max(1e-3, float64(b)) }
	for _, self := range []int{NotListed, rapid.IntRange(0, len(list)-1).Draw(t, "self")} {
		query := outsider
		if self != NotListed {
			query = list[self]
		}
		var want []Neighbour
		scores := make([]float32, len(list))
		for i, other := range list {
			if scores[i] = float32(plain(query, other)); i != self && listed(query, other) {
				want = append(want, Neighbour{int32(i), scores[i]})
			}
			if got := searcher.Score(query, other); !near(got, scores[i]) {
				t.Fatalf("Score(%q, %q) = %v, want %v", query, other, got, scores[i])
			}
		}
		slices.SortStableFunc(want, func(a, b Neighbour) int { return cmp.Compare(b.Score, a.Score) })
		want = want[:min(k, len(want))]
		got := searcher.Nearest(query, self, k)
		if !slices.EqualFunc(got, want, func(g, w Neighbour) bool {
			return g == w || tolerance > 0 && int(g.Word) != self && near(g.Score, w.Score) && near(g.Score, scores[g.Word])
		}) {
			t.Fatalf("Nearest(%q) in %q = %v, want %v", query, list, got, want)
		}
	}
}

func atLeast(plain plainMetric, lowest float64) func(a, b string) bool {
	return func(a, b string) bool { return plain(a, b) >= lowest }
}

func TestCommonEndsEqualPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, outsider := drawList(t, 100, 8)
		shortest := rapid.IntRange(1, 3).Draw(t, "shortest")
		checkSearch(t, NewLCPref(list, shortest), list, outsider, plainLCPref, atLeast(plainLCPref, float64(shortest)), 0)
		checkSearch(t, NewLCSuff(list, shortest), list, outsider, plainLCSuff, atLeast(plainLCSuff, float64(shortest)), 0)
	})
}

func TestLevenshteinEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([][2]int{{60, 100}, {300, 20}, {6000, 3}}).Draw(t, "size")
		list, outsider := drawList(t, size[0], size[1])
		lowest := rapid.SampledFrom([]float64{1e-9, 0.5, LowestRatio, 0.8}).Draw(t, "lowest")
		listed := func(a, b string) bool { return a != "" && plainLevenshtein(a, b) >= lowest }
		checkSearch(t, NewLevenshtein(list, float32(lowest)), list, outsider, plainLevenshtein, listed, 0)
	})
}

func TestCompareEqualsItsGoTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for length := 1; length < widestLane; length++ {
		l := lanesFor(length)
		query := make([][]uint64, 1+random.IntN(80))
		for i := range query {
			for range 3 * blockSize {
				query[i] = append(query[i], random.Uint64()&random.Uint64()&l.used)
			}
		}
		var common, commonGo [2 * blockSize]uint64
		var hits, hitsGo [2]uint64
		needed := 1 + random.IntN(length)
		compare(&l, query, blockSize, needed, common[:], hits[:])
		compareGo(&l, query, blockSize, needed, commonGo[:], hitsGo[:])
		if common != commonGo || hits != hitsGo {
			t.Errorf("length %d: compare gives %x, %x; compareGo gives %x, %x", length, common, hits, commonGo, hitsGo)
		}
	}
}

func TestProxinetteEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, outsider := drawList(t, rapid.SampledFrom([]int{30, 1000}).Draw(t, "size"), 10)
		plain := plainProxinette(list)
		checkSearch(t, NewProxinette(list), list, outsider, plain, atLeast(plain, 1e-12), 0)
	})
}

func TestDPWEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, outsider := drawList(t, 20, 9)
		index, err := NewFeatures(list).DPW(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		shareFeature := func(a, b string) bool { return len(sharedFeatures(a, b)) > 0 }
		checkSearch(t, index, list, outsider, plainDPW(list), shareFeature, 1e-5)
	})
}

func TestPHACTSEqualsPlain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, outsider := drawList(t, 16, 8)
		var frequencies []float64
		mass := slices.Repeat([]float64{1}, len(list))
		if rapid.Bool().Draw(t, "by frequency") {
			frequencies = rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 4}), len(list), len(list)).Draw(t, "frequencies")
			frequencies[0] = 4
			mass = frequencies
		}
		index, err := NewFeatures(list).PHACTS(context.Background(), frequencies, 7)
		if err != nil {
			t.Fatal(err)
		}
		plain := plainPHACTS(list, mass, 7)
		checkSearch(t, index, list, outsider, plain, atLeast(plain, 1e-12), 1e-5)
	})
}

func derivatives() (list []string) {
	for stem := range strings.FieldsSeq("accept adapt avoid break count depend govern predict read respect treat wash") {
		for suffix := range strings.FieldsSeq("able ing ment er ness") {
			list = append(list, stem+suffix)
		}
	}
	return list
}

func TestDPWLearnsItsClasses(t *testing.T) {
	list := derivatives()
	index, err := NewFeatures(list).DPW(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range list {
		if p := index.Searcher().Score(w, w); p < 0.7 {
			t.Errorf("P(%s | %[1]s) = %v, want at least 0.7", w, p)
		}
	}
}

func TestAllIsTheSameOnAnyNumberOfCores(t *testing.T) {
	list := derivatives()
	run := func(cores int) (all [][]Neighbour) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		features := NewFeatures(list)
		dpw, dpwErr := features.DPW(t.Context())
		phacts, phactsErr := features.PHACTS(t.Context(), nil, 1)
		if err := errors.Join(dpwErr, phactsErr); err != nil {
			t.Fatal(err)
		}
		for _, index := range []Index{features.Proxinette(), dpw, phacts} {
			err := All(t.Context(), index, list, 5, func(entry int, nearest []Neighbour) error {
				if want := index.Searcher().Nearest(list[entry], entry, 5); entry != len(all)%len(list) || !slices.Equal(nearest, want) {
					t.Errorf("call %d has entry %d and %v, want %v", len(all), entry, nearest, want)
				}
				all = append(all, slices.Clone(nearest))
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		return all
	}
	if one, five := run(1), run(5); len(one) != 3*len(list) || !slices.EqualFunc(one, five, slices.Equal) {
		t.Errorf("one core gives %v, five give %v", one, five)
	}
}

func TestAllStopsAtAnError(t *testing.T) {
	list, full, calls := derivatives(), errors.New("full"), 0
	err := All(t.Context(), NewProxinette(list), list, 5, func(int, []Neighbour) error { calls++; return full })
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("All = %v after %d calls, want %v after 1", err, calls, full)
	}
}
