package metric

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

func TestEditOf(t *testing.T) {
	for _, test := range []struct {
		a, b, stem string
		want       edit
	}{
		{"happy", "unhappiness", "happ", edit{before: [2]string{"", "un"}, after: [2]string{"y", "iness"}}},
		{"walk", "walk", "walk", edit{}},
		// The last bytes of é and ũ, and the first of é and è, are the same.
		{"ébé", "ũbè", "b", edit{before: [2]string{"é", "ũ"}, after: [2]string{"é", "è"}}},
	} {
		if got, stem := editOf(test.a, test.b); got != test.want || stem != test.stem {
			t.Errorf("editOf(%q, %q) = %v, %q, want %v, %q", test.a, test.b, got, stem, test.want, test.stem)
		}
	}
}

var stems = strings.Fields("adjust attain develop employ enjoy govern punish treat")

// verbs has each stem with -able and -ment, linked to it.
func verbs(model *CombinedModel, coherent float32) *CombinedIndex {
	words := []string{"window_N", "gown_N", "tablet_N", "govern_N"}
	for _, stem := range stems {
		words = append(words, stem+"_V", stem+"able_A", stem+"ment_N")
	}
	vocabulary := word.VocabularyOf(words...)
	var links []graph.Link
	for _, stem := range stems {
		for rule, suffix := range []string{"able", "ment"} {
			links = append(links, graph.Link{Base: vocabulary.ID(word.Parse(stem + "_V")), Derived: vocabulary.ID(word.Parse(stem + suffix)),
				Rule: int32(rule), Confidence: 0.95, Cohesion: [2]float32{0.9, 0.1}[rule]})
		}
	}
	return NewCombined(vocabulary, Links{Graph: graph.New(vocabulary.Len(), make([]graph.Rule, 2), links), Coherent: coherent}, model)
}

func builtInVerbs(t *testing.T, coherent float32) *CombinedIndex {
	model, err := DefaultCombined()
	if err != nil {
		t.Fatal(err)
	}
	return verbs(model, coherent)
}

func nearest(x *CombinedIndex, query string, k int) (names []string) {
	for _, n := range x.Searcher().Nearest(query, NotListed, k) {
		names = append(names, x.vocabulary.Name(word.ID(n.Word)))
	}
	return names
}

func TestSources(t *testing.T) {
	x := verbs(nil, 0)
	for e, want := range map[edit]int{
		{after: [2]string{"able", "ment"}}:                                          8,
		{after: [2]string{"", "able"}, pos: [2]word.POS{word.Noun, word.Adjective}}: 1,
		{pos: [2]word.POS{word.Verb, word.Noun}}:                                    1,
		{before: [2]string{"un", ""}}:                                               0,
	} {
		sources, _ := x.sources(e)
		if len(sources) != want || slices.ContainsFunc(sources, func(id word.ID) bool { return !strings.HasSuffix(x.folded[id], e.after[0]) }) {
			t.Errorf("sources(%v) = %v, want %d that end in %q", e, sources, want, e.after[0])
		}
	}
}

func TestFamilyThenSeries(t *testing.T) {
	for _, query := range []string{"treatable", "TREATABLE_A"} {
		got := nearest(builtInVerbs(t, 0), query, 9)
		family, series := slices.Sorted(slices.Values(got[:2])), got[2:]
		if !slices.Equal(family, []string{"treat_V", "treatment_N"}) ||
			slices.ContainsFunc(series, func(w string) bool { return !strings.HasSuffix(w, "able_A") }) {
			t.Errorf("Nearest(%s) = %v", query, got)
		}
	}
}

func TestRejectedLinksCount(t *testing.T) {
	trusted, rejected := builtInVerbs(t, 0).Searcher(), builtInVerbs(t, 0.5).Searcher()
	if before, after := trusted.Score("treat", "treatment"), rejected.Score("treat", "treatment"); after > 0.7*before {
		t.Errorf("a rejected link scores %v, against %v", after, before)
	}
}

func TestWordsOutsideTheList(t *testing.T) {
	x := builtInVerbs(t, 0)
	if got := nearest(x, "punisher", 1); !strings.HasPrefix(got[0], "punish") {
		t.Errorf("Nearest(punisher) = %v", got)
	}
	if kin, stranger := x.Searcher().Score("punish", "punisher"), x.Searcher().Score("punish", "xylophone"); kin < 5*stranger {
		t.Errorf("punisher scores %v and xylophone %v", kin, stranger)
	}
}

// Taught that words with one ending are kin, a model must come to think so.
func TestTrainLearnsWhatItIsTaught(t *testing.T) {
	x := verbs(nil, 0)
	dataset := Dataset{Index: x}
	for range 10 {
		for id, spelling := range x.folded {
			dataset.Queries = append(dataset.Queries, Query{Word: word.ID(id), Gains: map[word.ID]float32{word.ID(id+1) % 20: 0.1},
				IsKin: func(other word.ID) bool { return len(word.CommonSuffix(spelling, x.folded[other])) >= 4 }})
		}
	}
	trained, err := TrainCombined(t.Context(), []Dataset{dataset}, "", 1)
	if err != nil {
		t.Fatal(err)
	}
	var stored CombinedModel
	encoded, err := json.Marshal(trained)
	if err == nil {
		err = json.Unmarshal(encoded, &stored)
	}
	if err != nil {
		t.Fatal(err)
	}
	got := nearest(x.With(&stored), "treatment", 3)
	if slices.ContainsFunc(got, func(w string) bool { return !strings.HasSuffix(w, "ment_N") }) {
		t.Errorf("Nearest(treatment) = %v, want words in -ment", got)
	}
}
