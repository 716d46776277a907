package study

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

func drawing(size int) Drawing {
	words := word.VocabularyOf("govern", "governor", "government", "governs", "corn", "corner", "cornet", "zzz")
	link := func(base, derived string, rule int32) graph.Link {
		return graph.Link{Base: words.ID(word.Parse(base)), Derived: words.ID(word.Parse(derived)),
			Rule: rule, Kind: []graph.Kind{graph.Derivation, graph.Inflection}[rule]}
	}
	return Drawing{Words: words, Size: size, Graph: graph.New(words.Len(), []graph.Rule{{}, {Inflection: true}}, []graph.Link{
		link("govern", "governor", 0), link("govern", "government", 0), link("govern", "governs", 1), link("corn", "corner", 0),
	})}
}

func (d Drawing) names(pairs [][2]word.ID, err error) (names []string) {
	if err != nil {
		panic(err)
	}
	for _, p := range pairs {
		names = append(names, d.Words.Name(min(p[0], p[1]))+" "+d.Words.Name(max(p[0], p[1])))
	}
	slices.Sort(names)
	return names
}

func TestThePSampleHasEachPairOfLemmasOnce(t *testing.T) {
	d := drawing(100)
	d.Skip = []word.Label{{A: word.Parse("Governor"), B: word.Parse("govern_V")}}
	want := []string{"corn corner", "govern government", "government governor"}
	if diff := cmp.Diff(want, d.names(d.FromFamilies(t.Context()))); diff != "" {
		t.Error(diff)
	}
}

func TestRareWordsCanBeLeftOut(t *testing.T) {
	d := drawing(100)
	entries := slices.Clone(d.Words.Entries())
	for i, e := range entries {
		entries[i].Frequency = float64(len(e.Lemma))
	}
	d.Words, d.MinCount = word.SortedVocabulary(entries), len("governor")
	if diff := cmp.Diff([]string{"government governor"}, d.names(d.FromFamilies(t.Context()))); diff != "" {
		t.Error(diff)
	}
}

func TestThePSampleWeighsWordsAlike(t *testing.T) {
	d, corn := drawing(1), 0
	for d.Seed = range 1000 {
		if d.names(d.FromFamilies(t.Context()))[0] == "corn corner" {
			corn++
		}
	}
	if corn < 350 || corn > 450 {
		t.Errorf("the family with 2 of the 5 words was drawn %d times in 1000", corn)
	}
}

func TestTheRSampleHasPairsThatTheLexiconLacks(t *testing.T) {
	d := drawing(100)
	got := d.names(d.FromLookalikes(t.Context()))
	if !slices.Contains(got, "corn cornet") || !slices.Contains(got, "govern governor") || slices.Contains(got, "corn zzz") {
		t.Errorf("got %q", got)
	}
}

var awkward = Sheet{{"=1+1", "+x_N"}, {"-ness", "@home"}, {"a;=1+1", `say,-"so"`}, {"'tis", "Käufer_Nm"}, {"007", "well-off"}}

func TestNoPieceOfATextSheetIsAFormula(t *testing.T) {
	var text strings.Builder
	if err := awkward.WriteText(&text, ','); err != nil {
		t.Fatal(err)
	}
	if piece := regexp.MustCompile(`[\n,;\t"][=+@-].*`).FindString(text.String()); piece != "" {
		t.Errorf("a formula at %q", piece)
	}
}

func TestSheetsComeBackLabelled(t *testing.T) {
	var want []word.Label
	for _, pair := range awkward {
		want = append(want, word.Label{A: word.Parse(pair[0]), B: word.Parse(pair[1]), Class: word.Related})
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	for name, separator := range map[string]string{"a.tsv": "\t", "a.csv": ","} {
		var text strings.Builder
		check(awkward.WriteText(&text, rune(separator[0])))
		check(os.WriteFile(filepath.Join(folder, name), []byte(strings.ReplaceAll(text.String(), separator+"\n", separator+"r\n")), 0o644))
	}
	var workbook bytes.Buffer
	check(awkward.WriteWorkbook(&workbook))
	book, err := excelize.OpenReader(&workbook)
	check(err)
	if kind, _ := book.GetCellType("Pairs", "A2"); kind != excelize.CellTypeSharedString {
		t.Errorf("=1+1 is a cell of type %v", kind)
	}
	check(book.SetSheetCol("Pairs", "C2", new(slices.Repeat([]string{"R"}, len(awkward)))))
	check(book.SaveAs(filepath.Join(folder, "a.xlsx")))

	for _, name := range []string{"a.tsv", "a.csv", "a.xlsx"} {
		got, err := input.Labels(input.File{Path: filepath.Join(folder, name)})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
