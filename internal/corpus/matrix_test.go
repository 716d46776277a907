package corpus

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/word"
)

func madeUpWord(n uint64) string {
	spelling := ""
	for ; n > 0 || spelling == ""; n /= 5 {
		spelling += []string{"ka", "lü", "mo", "ne", "ridge"}[n%5]
	}
	return spelling
}

// madeUpLines are Zipfian sentences; with noise, in mixed case and with hyphens and numbers.
func madeUpLines(n int, noise bool) []string {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 2, 3000)
	lines := make([]string, n)
	for i := range lines {
		for range 1 + random.IntN(20) {
			token := madeUpWord(zipf.Uint64())
			if noise {
				token = []string{strings.ToUpper(token[:1]) + token[1:], token + "-ka", token + "'s", "12", token + ".", token}[min(5, random.IntN(25))]
			}
			lines[i] += token + " "
		}
	}
	return lines
}

func TestMatrixEqualsPlainCounting(t *testing.T) {
	lines := madeUpLines(3000, false)
	c := countText(t, strings.Join(lines, "\n"), Options{})
	isContext := map[string]bool{}
	for _, context := range c.Contexts {
		isContext[context] = true
	}
	want := map[string]map[string]float32{}
	for _, line := range lines {
		tokens := strings.Fields(line)
		for i, token := range tokens {
			if want[token] == nil {
				want[token] = map[string]float32{}
			}
			for j := max(0, i-Window); j < min(len(tokens), i+Window+1); j++ {
				if j != i && isContext[tokens[j]] {
					want[token][tokens[j]]++
				}
			}
		}
	}
	if c.Vocabulary.Len() != len(want) || len(c.Contexts) < len(want)-200 || isContext["ka"] {
		t.Fatalf("%d entries and %d contexts for %d words", c.Vocabulary.Len(), len(c.Contexts), len(want))
	}
	for id := range word.ID(c.Vocabulary.Len()) {
		got, lemma := rowOf(c, id), c.Vocabulary.Lemma(id)
		if !maps.Equal(got, want[lemma]) || !slices.IsSorted(c.Columns[c.Starts[id]:c.Starts[id+1]]) {
			t.Fatalf("row of %s = %v, want %v", lemma, got, want[lemma])
		}
	}
}

func countFile(t testing.TB, text string) string {
	var out bytes.Buffer
	if _, err := WriteCounts(t.Context(), &out, []string{write(t, t.TempDir(), "shard.txt", text)}, Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSameCountsHoweverTheWorkIsCut(t *testing.T) {
	spill := t.TempDir()
	t.Setenv("TMPDIR", spill)
	const maxCells = 20_000
	lines := madeUpLines(2000, true)
	options := Options{MinCount: 2, Known: []string{"mo", "kalü", "Lülü", "nelü"}}
	tagged := write(t, t.TempDir(), "tagged", strings.Repeat(conlluSample+"\n", 3))
	whole := write(t, t.TempDir(), "whole", strings.Join(lines, "\n"))
	want, err := countWithin(t, []string{whole, tagged}, options, budget{1, 1 << 20, 1 << 30}, maxCells)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, limits := range []budget{{1, 100, 0}, {4, 3000, 20_000}, {3, 1 << 20, 1 << 30}} {
		folder, paths, joined := t.TempDir(), []string{tagged}, ""
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		for shard := range slices.Chunk(lines, 50+random.IntN(200)) {
			switch text := strings.Join(shard, "\n"); random.IntN(3) {
			case 0:
				joined += countFile(t, text)
			case 1:
				paths = append(paths, write(t, folder, fmt.Sprint(len(paths)), countFile(t, text)))
			default:
				paths = append(paths, write(t, folder, fmt.Sprint(len(paths)), text))
			}
		}
		got, err := countWithin(t, append(paths, write(t, folder, "joined", joined+countFile(t, ""))), options, limits, maxCells)
		if err != nil {
			t.Fatal(err)
		}
		if difference := cmp.Diff(want, got, cmp.AllowUnexported(word.Vocabulary{}), cmpopts.IgnoreUnexported(Text{})); difference != "" {
			t.Errorf("with %+v the counts differ:\n%.1000s", limits, difference)
		}
	}
	if left, _ := os.ReadDir(spill); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestLongRowsKeepTheirBestCells(t *testing.T) {
	path := write(t, t.TempDir(), "text", strings.Join(madeUpLines(1000, false), "\n"))
	full := mustCount(t, Options{}, path)
	limit := len(full.Values) / 2
	cut, err := countWithin(t, []string{path}, Options{}, newBudget(0), limit)
	if err != nil {
		t.Fatal(err)
	}
	if len(cut.Values) > limit || len(cut.Values) < limit*9/10 ||
		!slices.Equal(cut.RowSums, full.RowSums) || !slices.Equal(cut.ColumnSums, full.ColumnSums) {
		t.Fatalf("%d cells for a limit of %d, or the marginals changed", len(cut.Values), limit)
	}
	total := 0.0
	for _, value := range full.Values {
		total += float64(value)
	}
	for id := range word.ID(full.Vocabulary.Len()) {
		kept, worstKept, bestDropped := rowOf(cut, id), math.Inf(1), math.Inf(-1)
		for i := full.Starts[id]; i < full.Starts[id+1]; i++ {
			observed := float64(full.Values[i])
			lmi := observed * math.Log(observed*total/(full.RowSums[id]*full.ColumnSums[full.Columns[i]]))
			if kept[full.Contexts[full.Columns[i]]] == full.Values[i] {
				worstKept = min(worstKept, lmi)
			} else {
				bestDropped = max(bestDropped, lmi)
			}
		}
		if bestDropped > worstKept+1e-4 {
			t.Fatalf("%s lost a cell of LMI %v and kept one of %v", full.Vocabulary.Lemma(id), bestDropped, worstKept)
		}
	}
}

func TestDamagedCountFiles(t *testing.T) {
	sound := countFile(t, "Cats chase mice. Mice run.")
	read := func(content string) error {
		return readCountFile(bufio.NewReader(strings.NewReader(content)), func(part) error { return nil })
	}
	for i := range len(sound) {
		if read(sound[:i]) == nil || read(sound[:i]+string([]byte{sound[i] ^ 4})+sound[i+1:]) == nil {
			t.Errorf("a cut or a flipped bit at byte %d goes unnoticed", i)
		}
	}
	newer := strings.Replace(sound, string([]byte{'\n', countFileVersion}), string([]byte{'\n', countFileVersion + 1}), 1)
	if err := read(newer); err == nil || !strings.Contains(err.Error(), "newer wordkin") {
		t.Errorf("a newer format gives %v", err)
	}
}

func TestCountFileOfVersion1Opens(t *testing.T) {
	c := mustCount(t, Options{}, "testdata/version1.wkc")
	got := ""
	for _, s := range c.Spellings {
		got += fmt.Sprintf("%s:%g ", s.Text, s.Count)
	}
	for _, token := range c.Tagged {
		got += fmt.Sprintf("%s/%s_%s%s:%d ", token.Form, token.Lemma, token.POS, token.Gender, token.Count)
	}
	if want := "cat:0 cats:1 chase:1 mice:2 run:1 cat/cat_N:1 Cats/cat_Nf:1 "; got != want {
		t.Errorf("the file holds %s, want %s", got, want)
	}
}

// FuzzPart goes behind the checksum, which a fuzzer would never pass.
func FuzzPart(f *testing.F) {
	f.Add([]byte("\x03cat\x01\x00\x00\x0ccats\tcat\t100\x01\x00\x00"), []byte{2, 1, 3, 0})
	f.Fuzz(func(t *testing.T, types, sentences []byte) {
		p := part{int64(len(sentences) - bytes.Count(sentences, []byte{0})), types, sentences}
		text := &tokenised{budget: budget{workers: 1}, store: store{room: 1 << 30}}
		if p.wellFormed() && text.keep(p) == nil {
			read := &Text{parts: text}
			err := read.findSpellings(t.Context(), Options{})
			if err == nil {
				_, err = read.Count(t.Context(), read.AsLemmas())
			}
			if err != nil && !errors.Is(err, errNoWords) && !errors.Is(err, errUnspaced) {
				t.Error(err)
			}
		}
	})
}

func TestStopsWhenCancelled(t *testing.T) {
	pipe, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	defer pipe.Close()
	path := fmt.Sprint("/dev/fd/", pipe.Fd())
	if _, err := os.Stat(path); err != nil {
		t.Skip("pipes have no names here:", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = writer.WriteString(strings.Repeat("more than a pipe holds\n", 10_000)) // returns once Count is reading
		cancel()
	}()
	if _, err := Read(ctx, []string{path}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Count on a silent pipe = %v, want it cancelled", err)
	}
}

func TestCaseKeyEqualsCapitalsKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := word.Normalize(rapid.StringOf(rapid.RuneFrom([]rune("aZßẞıIİäÄςΣόΌЖжक़ि\u0301\u0308-'"))).Draw(t, "s"))
		if got, want := caseKey(s), word.CapitalsKey(s); got != want {
			t.Fatalf("caseKey(%q) = %q, want %q", s, got, want)
		}
	})
}

func TestCodesAreVarints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := rapid.Uint32Range(0, 1<<28-1).Draw(t, "code")
		encoded := appendCode(make([]byte, 0, 4), code)
		back, size := nextCode(encoded, 0)
		if !bytes.Equal(encoded, binary.AppendUvarint(nil, uint64(code))) || back != code || size != len(encoded) {
			t.Fatalf("%d is encoded as %x and read as %d", code, encoded, back)
		}
	})
}

func TestCountFileOfVersion2Opens(t *testing.T) {
	if got, want := entries(mustCount(t, Options{}, "testdata/version2.wkc")), "a:1 government:2 the:1"; got != want {
		t.Errorf("the file holds %s, want %s", got, want)
	}
}
