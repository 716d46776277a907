package wordkinbleve

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/query"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
	engines "wordkin.example/wordkin/internal/format/search"
)

func englishIndex(t *testing.T, documents ...string) bleve.Index {
	check(t, registerEnglish())
	m := bleve.NewIndexMapping()
	m.ScoringModel = "bm25"
	index, err := bleve.Open(savedIndex(t, m, "english", documents...))
	check(t, err)
	t.Cleanup(func() { check(t, index.Close()) })
	return index
}

func hits(t *testing.T, index bleve.Index, q query.Query) search.DocumentMatchCollection {
	t.Helper()
	request := bleve.NewSearchRequestOptions(q, 1000, 0, true)
	request.IncludeLocations = true
	result, err := index.Search(request)
	check(t, err)
	return result.Hits
}

func checkRanking(t *testing.T, index bleve.Index, q query.Query, want ...string) {
	t.Helper()
	var got []string
	for _, hit := range hits(t, index, q) {
		got = append(got, hit.ID)
	}
	if !slices.Equal(got, want) {
		t.Errorf("ranks %q, want %q", got, want)
	}
}

func queryFor(t *testing.T, text string, kin map[string][]engines.Term) engines.Query {
	expand := func(w string) ([]engines.Term, error) {
		return append([]engines.Term{{Key: w, Weight: 1}}, kin[w]...), nil
	}
	q, err := engines.QueryReader{Expand: expand, AsKeys: true, Fields: []engines.Field{{Name: "_all", Weight: 1}}}.Read(text)
	check(t, err)
	return q
}

func printed(t *testing.T, q engines.Query) query.Query {
	var request bleve.SearchRequest
	check(t, json.Unmarshal([]byte(q.Bleve()), &request))
	return request.Query
}

var waters = map[string][]engines.Term{"River": {{Key: "Stream", Weight: 0.7}, {Key: "brook", Weight: 0.6}, {Key: "creek", Weight: 0.3}}}

func TestAWordScoresAsItsBestTerm(t *testing.T) {
	index := englishIndex(t, "lake water", "creek water", "streams brook", "rivers water")
	for text, want := range map[string][]string{`"River" -x y:* \`: {"rivers water", "streams brook", "creek water"}, "?!": nil} {
		q := queryFor(t, text, waters)
		checkRanking(t, index, sumOf(q), want...)
		checkRanking(t, index, printed(t, q), want...)
	}
	if places := hits(t, index, sumOf(queryFor(t, "River", waters)))[1].Locations["_all"]; len(places) != 2 {
		t.Errorf("highlights %v, want both kin", places)
	}
}

func TestASearchBoxReadsPhrasesExclusionsAndFields(t *testing.T) {
	index := englishIndex(t)
	for id, fields := range map[string][2]string{
		"shoe": {"Running shoe", "red"}, "pack": {"Red pack", "running shoes with socks"}, "apart": {"Shoes", "for running"},
	} {
		check(t, index.Index(id, map[string]string{"title": fields[0], "body": fields[1]}))
	}
	for _, test := range []struct {
		text      string
		all, want string
	}{
		{`"running shoes" -socks`, "any", "shoe"},
		{`"running shoes"`, "any", "pack shoe"},
		{`shoes -"running shoe"`, "any", "apart"},
		{"red shoes", "any", "apart pack shoe"},
		{"red shoes", "all", "pack shoe"},
		{"red OR zebra socks", "all", "pack"},
		{"-socks", "all", ""},
	} {
		box := SearchBox{Fields: []string{"title^2", "body"}, All: test.all == "all", Operators: true}
		direct, err := box.Query(english.Lexicon(), wordkin.LevelSearch, test.text)
		check(t, err)
		read, err := engines.QueryReader{
			Expand: engines.ExpandAt(english.Lexicon().Expand, wordkin.LevelSearch), AsKeys: true, Operators: true, All: box.All,
			Fields: []engines.Field{{Name: "title", Weight: 2}, {Name: "body", Weight: 1}},
		}.Read(test.text)
		check(t, err)
		for _, q := range []query.Query{direct, printed(t, read)} {
			var got []string
			for _, hit := range hits(t, index, q) {
				got = append(got, hit.ID)
			}
			if slices.Sort(got); strings.Join(got, " ") != test.want {
				t.Errorf("%s of %s finds %q, want %q", test.all, test.text, got, test.want)
			}
		}
	}
	for fields, want := range map[string][]string{"title^9,body": {"pack", "shoe"}, "title,body^9": {"shoe", "pack"}} {
		q, err := SearchBox{Fields: []string{fields}}.Query(english.Lexicon(), wordkin.LevelSearch, "red")
		check(t, err)
		checkRanking(t, index, q, want...)
	}
}

// A conjunction skips ahead in its parts, which a plain search never does.
func TestScoresInAConjunctionAreTheBestTermsOwn(t *testing.T) {
	var documents []string
	for i := range 300 {
		text := fmt.Sprint(i)
		for every, w := range map[int]string{2: "brook", 3: "stream", 5: "river", 7: "fish", 11: "creek"} {
			if i%every == 0 {
				text += " " + w
			}
		}
		documents = append(documents, text)
	}
	index := englishIndex(t, documents...)
	withFish := func(q query.Query) query.Query { return bleve.NewConjunctionQuery(bleve.NewTermQuery("fish"), q) }
	want := map[string]string{}
	for _, w := range []string{"creek", "brook", "stream", "river"} { // the rarer are the heavier, but for the very light creek
		for _, hit := range hits(t, index, withFish(bleve.NewTermQuery(w))) {
			want[hit.ID] = w
		}
	}
	kin := map[string][]engines.Term{"river": {{Key: "stream", Weight: 0.7}, {Key: "brook", Weight: 0.6}, {Key: "creek", Weight: 0.01}}}
	got := hits(t, index, withFish(sumOf(queryFor(t, "river", kin))))
	if len(got) != len(want) || len(got) < 20 {
		t.Fatalf("got %d hits, want %d", len(got), len(want))
	}
	for _, hit := range got {
		if !explains(hit.Expl, ":"+want[hit.ID]+"^") || math.Abs(hit.Expl.Value-hit.Score) > 1e-9 {
			t.Errorf("%q does not score by %s: %v", hit.ID, want[hit.ID], hit.Expl)
		}
	}
}

func explains(e *search.Explanation, part string) bool {
	return strings.Contains(e.Message, part) ||
		slices.ContainsFunc(e.Children, func(child *search.Explanation) bool { return explains(child, part) })
}

func TestAnExpandedQueryFindsKinThatAMatchQueryMisses(t *testing.T) {
	terms, err := english.Lexicon().Expand("Governors", wordkin.LevelSearch)
	if err != nil || len(terms) < 2 {
		t.Fatal(terms, err)
	}
	isKin := func(term wordkin.Term) bool { return term.Weight < 1 && !strings.ContainsAny(term.Key, " -") }
	kin := terms[slices.IndexFunc(terms, isKin)].Key
	index := englishIndex(t, "governor", kin, "zebra")
	checkRanking(t, index, bleve.NewMatchQuery("Governors"), "governor")
	q, err := NewExpandedQuery(english.Lexicon(), wordkin.LevelSearch, "", "Governors")
	check(t, err)
	checkRanking(t, index, q, "governor", kin)

	if _, err := NewExpandedQuery(english.Lexicon(), "stem", "", "governors"); err == nil {
		t.Error("no error for an unknown level")
	}
}
