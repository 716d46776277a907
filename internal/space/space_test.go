package space

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/word"
)

// build makes a space from a full table of counts; entry i has row i.
func build(rows [][]float32) *Space {
	counts := &corpus.Counts{Starts: []int{0}, RowSums: make([]float64, len(rows)), ColumnSums: make([]float64, len(rows[0]))}
	for column := range rows[0] {
		counts.Contexts = append(counts.Contexts, fmt.Sprint("c", column))
	}
	var entries []word.Counted
	for id, row := range rows {
		entries = append(entries, word.Counted{Entry: word.Entry{Lemma: fmt.Sprintf("w%05d", id)}, Frequency: float64(id)})
		for column, count := range row {
			counts.RowSums[id] += float64(count)
			counts.ColumnSums[column] += float64(count)
			if count > 0 {
				counts.Columns, counts.Values = append(counts.Columns, uint16(column)), append(counts.Values, count)
			}
		}
		counts.Starts = append(counts.Starts, len(counts.Values))
	}
	counts.Vocabulary = word.NewVocabulary(entries)
	s, err := New(context.Background(), counts, 1)
	if err != nil {
		panic(err)
	}
	return s
}

// Every row and column of the first four sums to 16 of 64, so each cell is
// expected to be 4: a count of 8 has an LMI of 8, and the others are dropped.
var byHand = sync.OnceValue(func() *Space {
	return build([][]float32{{8, 8, 0, 0}, {0, 8, 8, 0}, {4, 0, 4, 8}, {4, 0, 4, 8}, {0, 0, 0, 0}})
})

// topicRows has 10 topics of 30 contexts each. Entry i is on topic i%10.
// Entries 0 and 10 are rare, and share no context.
func topicRows() [][]float32 {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([][]float32, 200)
	for id := range rows {
		rows[id] = make([]float32, 300)
		for range 200 {
			rows[id][id%10*30+random.IntN(30)]++
			rows[id][random.IntN(300)]++
		}
	}
	for _, id := range []int{0, 10} {
		clear(rows[id])
		for column := range 8 {
			rows[id][id+column] = 1
		}
	}
	return rows
}

var topics = sync.OnceValue(func() *Space { return build(topicRows()) })

func near(a, b, tolerance float32) bool { return math.Abs(float64(a-b)) <= float64(tolerance) }

func marshal(t testing.TB, s *Space) []byte {
	t.Helper()
	data, err := s.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCosine(t *testing.T) {
	for _, c := range []struct {
		a, b   word.ID
		cosine float32
		shared int
	}{{0, 1, 0.5, 1}, {0, 2, 0, 0}, {2, 3, 1, 1}, {0, 0, 1, 2}, {0, 4, 0, 0}, {word.None, 0, 0, 0}} {
		if cosine, shared := byHand().Cosine(c.a, c.b); !near(cosine, c.cosine, 1e-6) || shared != c.shared {
			t.Errorf("Cosine(%d, %d) = %v, %d, want %v, %d", c.a, c.b, cosine, shared, c.cosine, c.shared)
		}
	}
}

func TestContexts(t *testing.T) {
	if diff := cmp.Diff([]Context{{"c1", 8}, {"c2", 8}}, byHand().TopContexts(1, 5)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]Context{{"c1", 64}}, byHand().SharedContexts(0, 1, 5)); diff != "" {
		t.Error(diff)
	}
}

func TestRanksAreDirected(t *testing.T) {
	// From 0, both others (2 and 3) are further than 1. From 2, nothing is further than 0.
	ranker := byHand().NewRanker(1)
	for _, c := range []struct {
		a, b              word.ID
		forward, backward float32
	}{{0, 1, 1, 1}, {2, 0, 0, 0}, {0, 4, 0, 0}} {
		if forward, backward := ranker.Ranks(c.a, c.b); forward != c.forward || backward != c.backward {
			t.Errorf("Ranks(%d, %d) = %v, %v, want %v, %v", c.a, c.b, forward, backward, c.forward, c.backward)
		}
	}
	// The loner's nearest word is in a crowd, whose members prefer each other.
	crowd := FromVectors(word.VocabularyOf("a", "b", "c", "d"), [][]float32{{0, 1}, {1, 0.3}, {1, 0.1}, {1, 0}})
	if forward, backward := crowd.NewRanker(1).Ranks(0, 1); forward != 1 || backward != 0 {
		t.Errorf("Ranks(loner, crowd) = %v, %v, want 1, 0", forward, backward)
	}
}

func TestDenseVectorsJoinRareWordsWithNoSharedContext(t *testing.T) {
	for name, s := range map[string]*Space{"full": topics(), "compact": topics().Compact()} {
		if _, shared := s.Cosine(0, 10); shared != 0 {
			t.Fatalf("%s: the rare words share %d contexts", name, shared)
		}
		same, _ := s.Similarity(0, 10)
		for other := word.ID(1); other < 10; other++ {
			if different, _ := s.Similarity(0, other); different >= same {
				t.Errorf("%s: similarity %v within a topic, but %v with topic %d", name, same, different, other)
			}
		}
	}
}

func TestCompactKeepsStrongestContextsAndCosines(t *testing.T) {
	full, compact := topics(), topics().Compact()
	for id := range word.ID(full.Len() - 1) {
		if diff := cmp.Diff(full.TopContexts(id, compactContexts), compact.TopContexts(id, 100)); diff != "" {
			t.Fatal(diff)
		}
		want, _ := full.Similarity(id, id+1)
		if got, _ := compact.Similarity(id, id+1); !near(got, want, 0.06) {
			t.Errorf("Similarity(%d, %d) = %v, want about %v", id, id+1, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	s := byHand().Select([]word.ID{1, word.None, 0, 4})
	want, _ := byHand().Similarity(1, 0)
	if got, _ := s.Similarity(0, 2); got != want || s.Has(1) || s.Has(3) || s.Support(0) != 16 || s.Frequency(3) != 4 {
		t.Errorf("Similarity = %v, want %v; support %v, want 16; frequency %v, want 4", got, want, s.Support(0), s.Frequency(3))
	}
	if cosine, _ := s.Cosine(0, 2); !near(cosine, 0.5, 1e-6) {
		t.Errorf("Cosine = %v, want 0.5", cosine)
	}
}

func TestRoundTripChangesNoAnswer(t *testing.T) {
	given := FromVectors(word.VocabularyOf("a", "b", "c"), [][]float32{{1, 2, 3}, nil, {3, 0, -1}})
	for _, s := range []*Space{byHand(), topics(), topics().Compact(), given, FromVectors(word.VocabularyOf("a"), nil)} {
		data := marshal(t, s)
		back, err := Unmarshal(data)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(back.dense.scales, s.dense.scales) || !bytes.Equal(marshal(t, back), data) {
			t.Error("the space changed in a round trip")
		}
		last := word.ID(s.Len() - 1)
		if diff := cmp.Diff(s.TopContexts(last, 9), back.TopContexts(last, 9), cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
		if _, err := Unmarshal(data[:len(data)-1]); err == nil {
			t.Error("a truncated space was accepted")
		}
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	want := marshal(t, topics())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if !bytes.Equal(marshal(t, build(topicRows())), want) {
		t.Error("the space depends on the number of cores")
	}
}

func TestKernelsEqualTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for blocks := range 12 {
		a, b := make([]int8, blocks*dotBlock), make([]int8, blocks*dotBlock)
		for i := range a {
			a[i], b[i] = int8(random.IntN(255)-127), int8(random.IntN(3)*127-127)
		}
		if got, want := [2]int32{dot(a, b), dot(b, b)}, [2]int32{dotGo(a, b), dotGo(b, b)}; got != want {
			t.Errorf("dot = %d, want %d", got, want)
		}
		m := newMatrix(9)
		for i := range m {
			m[i] = float32(random.NormFloat64())
		}
		rows, weights := make([]uint16, blocks), make([]float32, blocks)
		for i := range rows {
			rows[i], weights[i] = uint16(random.IntN(9)), random.Float32()
		}
		got, want := newMatrix(1), newMatrix(1)
		combine(got, m, rows, weights)
		if combineGo(want, m, rows, weights); !slices.Equal(got, want) {
			t.Errorf("combine differs from its twin on %d rows", blocks)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(marshal(f, byHand()))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if s, err := Unmarshal(data); err == nil && s.Len() > 1 {
			s.NewRanker(1).Ranks(0, 1)
			s.SharedContexts(0, 1, 3)
			s.Similarity(0, 1)
		}
	})
}

func BenchmarkDot(b *testing.B) {
	v := topics().Vector(1).cells
	for name, kernel := range map[string]func(a, b []int8) int32{"fast": dot, "go": dotGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				kernel(v, v)
			}
		})
	}
}

func TestProjectionIgnoresWhatKinDoNotShare(t *testing.T) {
	// Entries 2i and 2i+1 agree in the first 8 dimensions; the other 24 are louder noise.
	const pairCount = 3000
	random := rand.New(rand.NewPCG(3, 3))
	names, rows, pairs := make([]string, 2*pairCount), make([][]float32, 2*pairCount), make([][2]word.ID, pairCount)
	for id := range rows {
		names[id], rows[id] = fmt.Sprintf("w%05d", id), make([]float32, 32)
		for i := range rows[id] {
			if rows[id][i] = float32(random.NormFloat64()); id%2 == 1 && i < 8 {
				rows[id][i] = rows[id-1][i]
			}
		}
		pairs[id/2][id%2] = word.ID(id)
	}
	s := FromVectors(word.VocabularyOf(names...), rows)
	projection, unfitted := s.NewProjection(pairs[100:], QuickInputs), s.NewProjection(nil, QuickInputs)
	var plain, kin, strangers, unchanged float32
	for _, pair := range pairs[:100] {
		a, b := pair[0], pair[1]
		plain += s.Vector(a).Cosine(s.Vector(b)) / 100
		kin += projection.Vector(a).Cosine(projection.Vector(b)) / 100
		strangers += projection.Vector(a).Cosine(projection.Vector(b+2)) / 100
		unchanged += unfitted.Vector(a).Cosine(unfitted.Vector(b)) / 100
	}
	if !near(plain, 0.25, 0.05) || !near(unchanged, plain, 0.01) || kin < 0.9 || !near(strangers, 0, 0.1) {
		t.Errorf("kin have cosine %v plainly, %v through an unfitted projection and %v through a fitted one; strangers %v",
			plain, unchanged, kin, strangers)
	}
}
