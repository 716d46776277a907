package explorer

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/internal/word"
)

func TestSearch(t *testing.T) {
	c := newClient(t, "")
	for query, want := range map[string]string{
		"q=GOVERN":                    "govern_V:exact government_N:prefix governor_N:prefix misgovern_V:inside",
		"q=govern&limit=2":            "govern_V:exact government_N:prefix …",
		"q=govern&limit=2&offset=2":   "governor_N:prefix misgovern_V:inside",
		"q=govern&pos=N":              "government_N:prefix governor_N:prefix",
		"q=govern_v":                  "govern_V:exact misgovern_V:inside",
		"q=kaufer&limit=1":            "Käufer_N:exact",
		"q=Ka%CC%88ufer":              "Käufer_N:exact",
		"q=went":                      "go_V:form",
		"q=goverment&limit=1":         "government_N:typo …",
		"q=%3Cscript%3E":              "<script>_N:exact",
		"q=%5Ec.*[eo]r$&regex=true":   "corner_N:regex creator_N:regex",
		"q=%5Ekäu&regex=true":         "Käufer_N:regex",
		"rule=-or&min=0.5&max=0.9":    "governor_N:all creator_N:all",
		"q=or$&regex=true&max=0.5":    "tailor_N:regex",
		"q=%5Egovern.*r$":             "",
		"q=zzzz":                      "",
		"q=govern&offset=1000000":     "",
		"q=%5Egovern$|%5Ego$&regex=1": "go_V:regex govern_V:regex",
	} {
		found := ask[searchAnswer](c, "GET /api/search?"+query)
		var got []string
		for _, r := range found.Results {
			got = append(got, r.Word+":"+string(r.Match))
		}
		if found.More {
			got = append(got, "…")
		}
		expect(c, query, strings.Join(got, " "), want)
	}
}

func TestSearchAgreesWithTheTree(t *testing.T) {
	c := newClient(t, "")
	c.serve(english.Lexicon())
	seen := map[standing]int{}
	for _, query := range []string{"q=ness&limit=150", "q=er&limit=150", "rule=un-&limit=100"} {
		for _, found := range ask[searchAnswer](c, "GET /api/search?"+query).Results {
			kin := ask[familyAnswer](c, "GET /api/family?word="+url.QueryEscape(found.Word)).Families[0]
			members := slices.Clone(kin.Trees)
			for i := 0; i < len(members); i++ {
				members = append(members, members[i].Children...)
			}
			parent := ""
			if own := members[slices.IndexFunc(members, func(m *wordkin.Member) bool { return m.Word == found.Word })]; own.Link != nil {
				parent = own.Link.Base
			}
			shown := found.Sibling
			if found.Standing == inTree {
				shown = found.Link.Base
			}
			if filtered := strings.HasPrefix(query, "rule"); found.Standing == inTree || !filtered {
				expect(c, "the parent of "+found.Word, shown, parent)
			}
			if found.Link != nil {
				isCut := slices.ContainsFunc(kin.Rejected, func(l wordkin.Link) bool { return l.Base == found.Link.Base && l.Derived == found.Word })
				expect(c, "whether the link to "+found.Word+" is cut", found.Standing == cut, isCut)
			}
			seen[found.Standing]++
		}
	}
	if seen[inTree] == 0 || seen[cut] == 0 {
		t.Errorf("the links stand as %v, want some in a tree and some cut", seen)
	}
}

func TestSearchFindsWhatANewWordIsMadeFrom(t *testing.T) {
	c := newClient(t, "")
	c.serve(english.Lexicon())
	found := ask[searchAnswer](c, "GET /api/search?q=unsquirrelable").Results[0]
	expect(c, "first result", word.Parse(found.Word).Lemma+":"+string(found.Match), "squirrel:base")
}

func TestPredictedFormsAreMarked(t *testing.T) {
	c := newClient(t, "")
	// Each of these nouns has a plural in -s, so one is predicted for the lemma that came without forms.
	o := wordkin.Options{Words: filepath.Join(t.TempDir(), "words"), Forms: filepath.Join(t.TempDir(), "forms")}
	words, forms := "garden_N\n", "form\tlemma\n"
	for _, noun := range strings.Fields("burden warden maiden kitten token raven oven linen siren omen haven heaven chicken kitchen citizen " +
		"dozen pen hen den screen queen teen lemon melon wagon dragon button cotton ribbon lesson") {
		words, forms = words+noun+"_N\n", forms+fmt.Sprintf("%s\t%[1]s_N\n%[1]ss\t%[1]s_N\n", noun)
	}
	if err := cmp.Or(os.WriteFile(o.Words, []byte(words), 0o666), os.WriteFile(o.Forms, []byte(forms), 0o666)); err != nil {
		t.Fatal(err)
	}
	lexicon, err := wordkin.Build(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	c.serve(lexicon)
	for w, want := range map[string]bool{"gardens": true, "wardens": false, "garden": false} {
		expect(c, w, ask[familyAnswer](c, "GET /api/family?word="+w).Predicted, want)
	}
}

func TestPairKeepsTheFormsAskedFor(t *testing.T) {
	c := newClient(t, "")
	found := ask[pairAnswer](c, "GET /api/pair?a=went&b=go")
	expect(c, "words and forms", []string{found.A.Word, found.FormA, found.B.Word, found.FormB}, []string{"go_V", "went", "go_V", ""})
}

func TestLanguageIsNamedInAnyWay(t *testing.T) {
	for name, want := range map[string]string{"FR": "fr", "fra": "fr", "fr-CA": "fr", "fr_FR": "fr", "french": "fr", "tlh": "tlh", "": ""} {
		if got := codeOf(name, []Language{{Code: "en", Name: "English"}, {Code: "fr", Name: "French"}}); got != want {
			t.Errorf("codeOf(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestRegexShortcutMissesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		words := word.VocabularyOf(rapid.SliceOfN(rapid.StringMatching(`[aAäsßσςΣ]{1,4}`), 1, 30).Draw(r, "words")...)
		expression := rapid.StringMatching(`\^?([aÄsßς.]{1,2}[*+?]?|\([aßΣ]{1,2}(\|s)?\)[*+]?){1,3}\$?`).Draw(r, "expression")
		x, compiled := newIndex(words), regexp.MustCompile("(?i)"+expression)
		var want []hit
		for _, id := range x.ids {
			if compiled.MatchString(words.Lemma(id)) {
				want = append(want, hit{id: id, how: pattern})
			}
		}
		got, err := x.matching(t.Context(), expression, &filter{}, maxLimit)
		if err != nil || !slices.Equal(got, want) {
			r.Fatalf("matching(%q) = %v, %v; want %v", expression, got, err, want)
		}
	})
}

func TestFamilyRegroups(t *testing.T) {
	c := newClient(t, "")
	for threshold, want := range map[string]string{"": "", "0.8": "government_N", "1": "government_N governor_N"} {
		found := ask[familyAnswer](c, "GET /api/family?word=govern&threshold="+threshold)
		expect(c, "rejected at "+threshold, derivedWords(found.Families[0].Rejected), want)
	}
	c.refuses("GET /api/family?word=govrenor", http.StatusNotFound, `"near":["governor"`)
}

func TestHugeFamilyIsTrimmed(t *testing.T) {
	var family wordkin.Family
	for i := range maxMembers + 7 {
		family.Trees = append(family.Trees, &wordkin.Member{Word: fmt.Sprint(i)})
		family.Rejected = append(family.Rejected, wordkin.Link{Base: "0", Derived: fmt.Sprint(i)})
	}
	if omitted := trim(&family); omitted != 7 || len(family.Trees) != maxMembers || len(family.Rejected) != maxMembers {
		t.Errorf("trim = %d, leaving %d trees and %d links; want 7, leaving %d of each",
			omitted, len(family.Trees), len(family.Rejected), maxMembers)
	}
}

func TestPairCitesAnalogies(t *testing.T) {
	c := newClient(t, "")
	found := ask[pairAnswer](c, "GET /api/pair?a=govern&b=governor")
	expect(c, "path", derivedWords(found.Path), "governor_N")
	// creator drops a letter, and tailor is not from tail.
	expect(c, "analogies", derivedWords(found.Support[0].Analogies), "actor_N")
	expect(c, "links", found.Support[0].Links, 4)
}

func TestRule(t *testing.T) {
	c := newClient(t, "")
	found := ask[ruleAnswer](c, "GET /api/rule?name=-or")
	expect(c, "best", derivedWords(found.Best), "actor_N governor_N")
	expect(c, "worst", derivedWords(found.Worst), "tailor_N creator_N")
	expect(c, "reliability", fmt.Sprintf("%.2f", found.Reliability), "0.70")
	expect(c, "histogram", found.Histogram, [10]int{1: 1, 8: 1, 9: 2})
	expect(c, "first rule", ask[rulesAnswer](c, "GET /api/rules").Rules[0].Name, "-or")
}

func TestNeighboursAreMarked(t *testing.T) {
	c := newClient(t, "")
	relations := map[string]wordkin.Relation{}
	found := ask[metricsAnswer](c, "GET /api/neighbours?word=governor")
	for _, metric := range found.Metrics {
		for _, n := range metric.Neighbours {
			relations[n.Word] = n.Relation
		}
	}
	expect(c, "metrics", len(found.Metrics), len(wordkin.Metrics()))
	expect(c, "relations", []wordkin.Relation{relations["govern_V"], relations["actor_N"], relations["tailor_N"]},
		[]wordkin.Relation{wordkin.SameFamily, wordkin.SameSeries, wordkin.Neither})
}

func TestAccentsMayBeLeftOutEverywhere(t *testing.T) {
	c := newClient(t, "")
	expect(c, "family", ask[familyAnswer](c, "GET /api/family?word=kaufer_N").Families[0].Entries, []string{"Käufer_N"})
	expect(c, "word", ask[wordAnswer](c, "GET /api/word?word=kaufer").Lexemes[0].Lemma, "Käufer_N")
	expect(c, "pair", ask[pairAnswer](c, "GET /api/pair?a=kaufen&b=kaufer").B.Word, "Käufer_N")
	expect(c, "neighbours", ask[neighboursAnswer](c, "GET /api/neighbours?word=kaufer").Metrics[0].Word, "Käufer_N")
}

func TestRelativesAreThoseOfTheCoherentFamily(t *testing.T) {
	c := newClient(t, "")
	for w, want := range map[string][2]int{"govern": {3, 2}, "corn": {2, 0}} {
		found := ask[searchAnswer](c, "GET /api/search?q="+w).Results[0]
		expect(c, w, [2]int{found.Family, found.Relatives}, want)
	}
}

func TestBadRequests(t *testing.T) {
	c := newClient(t, "")
	for line, reason := range map[string]string{
		"GET /api/family":                                              "word is missing",
		"GET /api/family?word=go&threshold=NaN":                        "from 0 to 1",
		"GET /api/family?word=a%00b":                                   "one line of UTF-8",
		"GET /api/family?word=%ff":                                     "one line of UTF-8",
		"GET /api/family?word=%zz":                                     "cannot be read",
		"GET /api/search?limit=1001":                                   "from 0 to 1000",
		"GET /api/search?offset=-1":                                    "whole number",
		"GET /api/search?pos=QQQ":                                      "pos must be",
		"GET /api/search?q=(&regex=true":                               "missing closing )",
		"GET /api/search?q=" + strings.Repeat("a", 300):                "limit of 200",
		"GET /api/search?regex=true&q=" + url.QueryEscape("(a.){999}"): "too large",
		"GET /api/rule":                                                "name is missing",
		`POST /api/labels {"a":"corn","b":"corner","class":"Q"}`:       "class must be",
		`POST /api/labels {"a":"corn","b":"corn_N","class":"R"}`:       "the same word",
		`POST /api/labels {"a":"corn\tx","b":"corner","class":"R"}`:    "one line",
		`POST /api/labels {"a":`:                                       "cannot be read",
		`POST /api/corrections {"a":"corn","b":"corner","kind":"x"}`:   "kind must be",
		"DELETE /api/corrections?line=corn":                            "one correction",
	} {
		c.refuses(line, http.StatusBadRequest, reason)
	}
	c.refuses("GET /api/search?rule=-nope", http.StatusNotFound, "no rule")
	c.refuses(`POST /api/labels {"a":"corn","b":"cornerr","class":"R"}`, http.StatusNotFound, "not in the lexicon")
	c.refuses("POST /api/labels "+strings.Repeat(" ", maxBody+1), http.StatusRequestEntityTooLarge, "limit")
	c.refuses("POST /api/labels {}", http.StatusUnsupportedMediaType, "application/json", "Content-Type: text/plain")
}
