package search

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var body = []Field{{"body", 1}}

func read(t *testing.T, reader QueryReader, text string) Query {
	t.Helper()
	q, err := reader.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

// outline writes a query without its weights: clauses apart by commas, a clause's phrases by bars, and then the exclusions.
func outline(q Query) string {
	clauses := join(q.Clauses, ", ", func(c Clause) string { return join(c.Phrases, "|", Phrase.text) + strings.Repeat("*", c.Times-1) })
	return clauses + join(q.Excluded, "", func(p Phrase) string { return " -(" + p.text() + ")" })
}

var shoesKin = expanding(stemmerOf("Shoe shoes", "run running", "sock socks"), map[string][]Term{"run": {{"runner", 0.5}}})

func TestOperatorsAreReadOnlyWhenAskedFor(t *testing.T) {
	const text = `"running shoes" -socks OR run RUN`
	got := outline(read(t, QueryReader{Expand: shoesKin, Fields: body}, text))
	if got != "running|run|runner, shoes|Shoe, socks|sock, OR, run|runner*" {
		t.Errorf("as text: got %s", got)
	}
	for text, want := range map[string]string{
		`"running shoes" -socks`:     "running shoes -(socks)",
		`“running shoes” -„red hat“`: "running shoes -(red hat)",
		"«\u00a0red hat\u00a0» x":    "red hat, x",
		`"running"`:                  "running",
		`x "red hat`:                 "x, red hat",
		`27" monitor 24" stand`:      "27, monitor, 24, stand",
		"x -2019 -wi-fi":             "x -(2019) -(wi fi)",
		"wi-fi - x --verbose":        "wi, fi, x, verbose",
		"x\u00a0-y":                  "x -(y)",
		`"Tour de France"-Sieger`:    "Tour de France, Sieger",
		`running OR "red hat" x`:     "running|run|red hat|runner, x",
		"x or y":                     "x, or, y",
		"OR x OR":                    "OR, x",
		"x -y OR z":                  "x, z -(y)",
		`"" -"" - " "`:               "",
	} {
		if got := outline(read(t, QueryReader{Expand: shoesKin, Fields: body, Operators: true}, text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestBleveGetsKeysInSmallLetters(t *testing.T) {
	q := read(t, QueryReader{Expand: shoesKin, Fields: body, Operators: true, AsKeys: true}, `"running shoes" Running -Socks`)
	if got := outline(q); got != "run shoe, run|runner -(sock)" {
		t.Errorf("got %s", got)
	}
}

func TestFieldsTakeWeights(t *testing.T) {
	fields, err := ParseFields("title^2.5, body", "d.tags")
	if diff := cmp.Diff([]Field{{"title", 2.5}, {"body", 1}, {"d.tags", 1}}, fields); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, wrong := range []string{"", "a,", "^2", "a^", "a^0", "a^-1", "a^NaN", "a^Inf", strings.Repeat("a,", mostFields) + "a"} {
		if _, err := ParseFields(wrong); err == nil {
			t.Errorf("no error for %q", wrong)
		}
	}
}

func manyWords(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "w%d ", i)
	}
	return text.String()
}

func fourKin(w string) ([]Term, error) {
	return []Term{{w, 1}, {w + "a", 0.8}, {w + "b", 0.6}, {w + "c", 0.4}, {w + "d", 0.2}}, nil
}

func TestALongQueryLosesItsLightestKinAndThenItsLastWords(t *testing.T) {
	for _, test := range []struct {
		words    int
		reader   QueryReader
		byWeight map[float64]int
	}{
		{300, QueryReader{Fields: body}, map[float64]int{1: 300, 0.8: 300, 0.6: 300, 0.4: 124}},
		{1024, QueryReader{Fields: body}, map[float64]int{1: 1024}},
		{1500, QueryReader{Fields: body}, map[float64]int{1: 1024}},
		{1500, QueryReader{Fields: []Field{{"a", 1}, {"b", 1}}}, map[float64]int{1: 512}},
		{1500, QueryReader{Fields: body, All: true}, map[float64]int{1: 341, 0.8: 1}},
	} {
		test.reader.Expand = fourKin
		q, byWeight := read(t, test.reader, manyWords(test.words)), map[float64]int{}
		for _, c := range q.Clauses {
			for _, p := range c.Phrases {
				byWeight[p.Weight]++
			}
		}
		if diff := cmp.Diff(test.byWeight, byWeight); diff != "" || q.Cut != (test.words > 1024) || q.Clauses[0].Phrases[0].text() != "w0" {
			t.Errorf("%d words: cut is %v\n%s", test.words, q.Cut, diff)
		}
	}
}

func FuzzAQueryStaysWithinItsLimitAndOnItsLine(f *testing.F) {
	f.Add(`"running shoes" -socks OR „x`, 1)
	f.Add(`-"a b" c OR `, 600)
	f.Add(`a b "`, 900)
	f.Fuzz(func(t *testing.T, text string, repeats int) {
		text = strings.Repeat(text, max(1, repeats%1000))
		q, terms := read(t, QueryReader{Expand: fourKin, Fields: body, Operators: true}, text), 0
		for _, c := range append(q.Clauses, Clause{Phrases: q.Excluded}) {
			for _, p := range c.Phrases {
				terms += len(p.Words)
			}
		}
		if written := q.Elasticsearch() + q.Bleve() + q.Postgres("x"); terms > mostTerms || strings.Contains(written, "\n") {
			t.Errorf("%d terms in %.200s", terms, written)
		}
	})
}
