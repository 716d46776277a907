package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var awkward = []string{"Haus Häuser", "ice_cream icecream icecreams", "#tag", "1,000", "a=>b", `a\b`, "a*", "--", "e-mail email", "o'clock"}

func TestEachFormatListsWhatItsEngineCanMatch(t *testing.T) {
	const plain = "email\temail\nhaus\thaus\nhäuser\thaus\nicecream\ticecream\nicecreams\ticecream\n"
	for _, test := range []struct {
		engine  Engine
		text    string
		leftOut map[string]int // by example
	}{
		{Elasticsearch, strings.ReplaceAll(plain+"o'clock\to'clock\n", "\t", " => "),
			map[string]int{"#tag": 5, "--": 1, "1,000": 1, "ice cream": 1}},
		{Solr, "1,000\t1,000\n" + plain + "o'clock\to'clock\n", map[string]int{"#tag": 5, "--": 1, "ice cream": 1}},
		{SolrSynonyms, "1\\,000 => 1\\,000!\nemail => email!\nhaus, häuser => haus!\n" +
			"icecream, icecreams => icecream!\no'clock => o'clock!\n",
			map[string]int{"#tag": 5, "--": 1, "ice cream": 1}},
		{Postgres, strings.ReplaceAll(plain, "\t", " "), map[string]int{"#tag": 7, "--": 1, "ice cream": 1}},
	} {
		stemmer := stemmerOf(awkward...)
		table := tableOf(t, test.engine, stemmer, Options{})
		if diff := cmp.Diff(test.text, textOf(t, table)); diff != "" {
			t.Errorf("%s:\n%s", test.engine.Name, diff)
		}
		leftOut, accounted := map[string]int{}, table.Forms
		for _, omission := range table.LeftOut {
			leftOut[omission.Example] = omission.Forms
			accounted += omission.Forms
		}
		if !maps.Equal(leftOut, test.leftOut) || accounted != len(stemmer.words) {
			t.Errorf("%s: summary %+v, want %v left out", test.engine.Name, table.Summary, test.leftOut)
		}
	}
}

func TestARespellingNeverDisplacesAForm(t *testing.T) {
	table := tableOf(t, SolrSynonyms, stemmerOf("Maße", "Masse", "Straße", "Λόγος λόγου"), Options{})
	want := "masse => masse!\nmaße => maße!\nstrasse, straße => straße!\nλογοσ, λογου, λόγος, λόγοσ, λόγου => λόγος!\n"
	if text := textOf(t, table); text != want || table.Respellings != 4 {
		t.Errorf("got %q, %+v; want %q", text, table.Summary, want)
	}
}

var inEnglish = Options{Fallback: SnowballOf("en")}

func TestTermsFitTheEnginesStems(t *testing.T) {
	stemmer := stemmerOf("university universities", "go goes ~going went", "universe universes", "webhook")
	const common = "go go\ngoes go\ngoing go\nwent go\n"
	const rest = "universities univers\nuniversity univers\nuniverse universe=\nuniverses universe=\nwebhook webhook\n"
	for _, test := range []struct {
		engine Engine
		want   string
	}{{Postgres, common + rest}, {Solr, strings.ReplaceAll(common+"~goe go\n~went go\n"+rest, " ", "\t")}} {
		table := tableOf(t, test.engine, stemmer, inEnglish)
		if diff := cmp.Diff(test.want, textOf(t, table)); diff != "" || table.Unseen != 1 {
			t.Errorf("%s: %+v\n%s", test.engine.Name, table.Summary, diff)
		}
	}
}

func TestASmallFileHasWholeCommonWordsAndThenExceptions(t *testing.T) {
	options := inEnglish
	options.Size = 56
	table := tableOf(t, Postgres, stemmerOf("run runs ran running", "see sees saw", "cat cats", "bring brings brought"), options)
	want := "ran run\nrun run\nrunning run\nruns run\nsaw see\n"
	if text := textOf(t, table); text != want || table.Stemmed != 4 || table.LeftOut[0].Forms != 3 {
		t.Errorf("got %q, %+v; want %q", text, table.Summary, want)
	}
}

func TestWithoutAStemmerTheCorpusComesBeforeWholeParadigms(t *testing.T) {
	lexicon := stemmerOf("pisać pisze", "kot kota", "lis lisa")
	lexicon.words = append(lexicon.words, Word{Spelling: "pisalibyśmy", Key: "pisać"}, Word{Spelling: "kotem", Key: "kot"})
	table := tableOf(t, Postgres, lexicon, Options{Size: 75})
	want := "kot kot\nkota kot\nkotem kot\nlis lis\nlisa lis\npisać pisać\npisze pisać\n"
	if text := textOf(t, table); text != want || table.LeftOut[0].Example != "pisalibyśmy" {
		t.Errorf("got %q, %+v; want %q", text, table.Summary, want)
	}
}

func TestACompoundHasTheTermsOfItsParts(t *testing.T) {
	stemmer := stemmerOf("Jacke Jacken", "Lederjacke Lederjacken +Leder +Jacke")
	got := textOf(t, tableOf(t, Solr, stemmer, Options{Fallback: SnowballOf("de"), Parts: true}))
	const terms = "\tlederjack+led+jack\n"
	if want := "jacke\tjack\njacken\tjack\nlederjacke" + terms + "lederjacken" + terms + "~lederjack" + terms; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// However small the file, a group that it admits has one term, which no other known word gets, and the rest are as without a table.
func TestListedAndUnlistedWordsNeitherPartNorCollide(t *testing.T) {
	var pool []string
	for _, stem := range []string{"organ", "univers", "gener", "rel", "mous"} {
		for _, ending := range []string{"", "s", "e", "es", "al", "ity", "ic", "ed", "ing", "ward"} {
			pool = append(pool, stem+ending)
		}
	}
	rapid.Check(t, func(r *rapid.T) {
		var groups []string
		for group := range slices.Chunk(rapid.Permutation(pool).Draw(r, "words"), rapid.IntRange(1, 4).Draw(r, "forms")) {
			groups = append(groups, strings.Join(group, " "))
		}
		options, engine := inEnglish, rapid.SampledFrom([]Engine{Postgres, Solr}).Draw(r, "engine")
		options.Size = rapid.IntRange(1, 1500).Draw(r, "size")
		table, stem := tableOf(t, engine, stemmerOf(groups...), options), inEnglish.Fallback.Func()
		text, lines := textOf(t, table), map[string]string{}
		for pair := range slices.Chunk(strings.Fields(text), 2) {
			lines[pair[0]] = pair[1]
		}
		termOf := func(w string) string {
			for _, name := range []string{w, stemMark + stem(w)} {
				if term, listed := lines[name]; listed {
					return term
				}
			}
			return stem(w)
		}
		if len(text) > options.Size {
			r.Fatalf("the file has %d bytes", len(text))
		}
		for _, g := range table.groups {
			for _, w := range pool {
				isOwn := slices.ContainsFunc(g.tokens, func(t token) bool { return t.text == w })
				if g.listing != unlisted && isOwn != (termOf(w) == g.term) || g.listing == unlisted && isOwn && termOf(w) != stem(w) {
					r.Fatalf("%s gets %s, and the group of %s has %s\n%s", w, termOf(w), g.key, g.term, text)
				}
			}
		}
	})
}

func TestAStemmerIsFoundOnlyWhereItFits(t *testing.T) {
	for endings, want := range map[[2]string]string{{"ssa", "lla"}: "Finnish", {"qq", "zq"}: ""} {
		var groups []string
		for i := range 300 {
			lemma := fmt.Sprintf("t%ca%calo", 'b'+i/20, 'b'+i%20)
			groups = append(groups, lemma+" "+lemma+endings[0]+" "+lemma+endings[1])
		}
		if got := FittingSnowball(stemmerOf(groups...).words).Name; got != want {
			t.Errorf("forms in %v: got %q, want %q", endings, got, want)
		}
	}
}

func TestWeightedSynonymsAreOfTermsWithKin(t *testing.T) {
	stemmer := stemmerOf("Haus Häuser", "e-mail email", "ad_hoc", "1,000", "Hof")
	kin := map[string][]Term{"Haus": {{"e-mail", 0.5}, {"ad hoc", 0.4}, {"1,000", 0.25}}, "Hof": {{"ad hoc", 0.4}}}
	var text strings.Builder
	lines, err := tableOf(t, Solr, stemmer, Options{}).WriteWeighted(t.Context(), &text, expanding(stemmer, kin))
	if want := "haus => haus, email|0.5, 1\\,000|0.25\n"; text.String() != want || lines != 1 || err != nil {
		t.Errorf("got %q, %d, %v; want %q", text.String(), lines, err, want)
	}
}
