package wordkin_test

import (
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin"
)

// A list this long makes SideBySide and Compare train on a part of it.
func TestEveryMetricOnALongList(t *testing.T) {
	var list []string
	for _, a := range "bdgklmprs" {
		for _, b := range "aeiou" {
			for _, c := range "fnptvxz" {
				for _, suffix := range []string{"_V", "ing_N", "able_A", "ment_N"} {
					list = append(list, string([]rune{a, b, c, b, a})+suffix)
				}
			}
		}
	}
	words := wordkin.NewSimilarity(list, wordkin.SimilarityOptions{})
	columns, err := words.SideBySide(t.Context(), "sotosable", 3)
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range wordkin.Metrics() {
		column := columns[i]
		local := m == wordkin.DPW || m == wordkin.PHACTS
		if column.Metric != m || column.Local != local || column.Word != "sotosable_A" || len(column.Neighbours) != 3 {
			t.Fatalf("column %d = %+v, want 3 neighbours by %s, with Local %v", i, column, m, local)
		}
		best := column.Neighbours[0]
		if !slices.Contains(list, best.Word) || !strings.HasPrefix(best.Word, "sotos") && !strings.HasSuffix(best.Word, "sable_A") {
			t.Errorf("%s puts %s first", m, best.Word)
		}
		if column.Local {
			continue
		}
		if pair, err := words.Pair(t.Context(), m, "sotosable", best.Word); err != nil || pair.Neighbours[0] != best {
			t.Errorf("%s: Pair = %+v, %v, but the list has %+v", m, pair, err, best)
		}
	}
	scores, err := words.Compare(t.Context(), "sotosable", "bafab")
	if dpw := scores[slices.Index(wordkin.Metrics(), wordkin.DPW)].Neighbours[0]; err != nil || dpw.Word != "bafab_V" || dpw.Score <= 0 {
		t.Errorf("Compare gives DPW %+v, %v; want a far word to be a class too", dpw, err)
	}
}
