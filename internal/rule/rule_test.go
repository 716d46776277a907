package rule

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

var german = sync.OnceValues(func() (Conventions, error) {
	text, err := os.ReadFile("../lang/de/conventions.rules")
	if err != nil {
		return Conventions{}, err
	}
	return ParseConventions("de", string(text))
})

func parse(path, text string) ([]Rule, error) {
	conventions, err := german()
	if err != nil {
		return nil, err
	}
	set, err := Parse(path, text, conventions)
	return set.Rules(), err
}

func mustParse(t testing.TB, text string) []Rule {
	t.Helper()
	rules, err := parse("test.rules", text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func derive(r Rule, base string) string {
	var names []string
	for _, e := range r.Derive(word.Parse(base)) {
		names = append(names, e.String()+e.Gender.String())
	}
	return strings.Join(names, " ")
}

func TestOperators(t *testing.T) {
	for _, c := range []struct{ transform, in, want string }{
		{`nul`, "abc", "abc"},
		{`sfx "x"`, "abc", "abcx"},
		{`dsfx "c"`, "abc", "ab"},
		{`dsfx "b"`, "abc", ""},
		{`dsfx "abc"`, "abc", ""},
		{`rsfx "bc" "x"`, "abc", "ax"},
		{`pfx "un"`, "Glück", "Unglück"},
		{`dpfx "un"`, "Unglück", "Glück"},
		{`rpfx "a" "ü"`, "Abc", "Übc"},
		{`rifx "a" "i"`, "banana", "binana banina banani"},
		{`difx "a"`, "bana", "bna ban"},
		{`asfx [("c","x"), ("bc","y"), ("z","")]`, "abc", "abx ay"},
		{`apfx [("a","x"), ("","y")]`, "abc", "xbc yabc"},
		{`uml`, "kaum", "käum kaüm"},
		{`puml`, "saal", "säal saäl säl"},
		{`sfx "x" & dsfx "c"`, "abc", "abx"},
		{`dsfx "c" & sfx "x"`, "abc", ""},
		{`sfx "x" .|. sfx "y"`, "a", "ax ay"},
		{`sfx "x" .||. sfx "y"`, "a", "ax"},
		{`dsfx "x" .||. sfx "y"`, "a", "ay"},
		{`sfx "x" & sfx "y" .|. sfx "z"`, "a", "ayx az"},
		{`try (dsfx "e")`, "ende", "end"},
		{`try $ dsfx "e"`, "rad", "rad"},
		{`opt (dsfx "e")`, "ende", "end ende"},
		{`sfx "s" & when "[^s]$"`, "cat", "cats"},
		{`sfx "s" & unless "s$"`, "bus", ""},
	} {
		r := mustParse(t, "stem words = nul\nr = ("+c.transform+") words words")[0]
		if got := derive(r, c.in); got != c.want {
			t.Errorf("(%s)(%s) = %q, want %q", c.transform, c.in, got, c.want)
		}
	}
}

func TestDErivBaseConventions(t *testing.T) {
	for _, c := range []struct{ body, in, want string }{
		{`(sfx "er" & try uml) verbs mNouns`, "verkaufen_V", "Verkäufer_Nm Verkaüfer_Nm"},
		{`(sfx "ung") verbs fNouns`, "ändern_V", "Änderung_Nf"},
		{`(sfx "ung") verbs fNouns`, "bilden", "Bildung_Nf"},
		{`(sfx "ung") verbs fNouns`, "Garten_N", ""},
		{`(sfx "in") mNouns fNouns`, "Lehrer_N", "Lehrerin_Nf"},
		{`(sfx "in") mNouns fNouns`, "Leiter_Nf", ""},
		{`(pfx "be") verbs verbs`, "achten_V", "beachten_V"},
		{`nul nouns verbs`, "Fisch_Nm", "fischen_V"},
		{`nul nouns verbs`, "Trommel_Nf", "trommelen_V trommeln_V"},
		{`(sfx "bar") (verbs ++ nouns) adjectives`, "Garten_N", "gartenbar_A"},
		{`(sfx "bar") verbs++nouns adjectives`, "lesen_V", "lesbar_A"},
		{`(pfx "ur") (nouns ++ adjectives) same`, "alt_A", "uralt_A"},
		{`(sfx "a") nouns nouns; (sfx "b") verbs nouns`, "gehen_V", "Gehb_N"},
	} {
		if got := derive(mustParse(t, "r "+c.body)[0], c.in); got != c.want {
			t.Errorf("%s on %s = %q, want %q", c.body, c.in, got, c.want)
		}
	}
}

func TestWaysToWriteARule(t *testing.T) {
	const body = `(sfx "e" & try uml) verbs fNouns`
	want := mustParse(t, "dVN01 = "+body)[0].Graph()
	for _, text := range []string{
		"dVN01\n" + body,
		"dVN01 " + body,
		"dVN01: " + body + " -- a remark",
		"dVN01 geben -> Gabe (\"gift\")\n" + body,
		"dVN01 (geben, Gabe)\n" + body,
		"-- 1.3 VERB\r\n\r\ndVN01 = dPattern \"dVN01\" \r\n  -- geben\r\n  " + body + "\r\n",
		"dVN01 dPattern \"dVN01\"\n" + body,
		"{- Rules\n-}\nmodule A.B where\nimport A.C\ndPattern = DPatternSS\ndPatterns = [\n dVN01]\ndVN01 = dPattern \"dVN01\"\n" + body,
		"let e = sfx \"e\"\n\"dVN01\" = e & try (uml) verbs fNouns",
	} {
		if got := mustParse(t, text); len(got) != 1 || got[0].Graph() != want {
			t.Errorf("Parse(%q) = %v, want %v", text, got[0].Graph(), want)
		}
	}
}

func TestErrorsPointAtLineAndColumn(t *testing.T) {
	doubling := "let a = sfx \"a\"\n" + strings.Repeat("let a = a & a\n", 40)
	many := "let a = sfx \"a\"\n" + strings.Repeat("let a = a & a\n", 9)
	for i := range 700 {
		many += "r" + strconv.Itoa(i) + " a nouns nouns\n"
	}
	for _, c := range []struct{ text, want string }{
		{many, "662:1: with their definitions written out"},
		{"", "1:1: there is no rule"},
		{"r\n  (sfx er) nouns nouns", "2:8: want text in straight double quotes"},
		{"ü (sfx \"ä\" & umlaut) nouns nouns", "1:14: want a transform"},
		{"r (sfx \"e) nouns nouns", "1:8: this text has no closing quote"},
		{"r (sfx \"e\" nouns nouns", "1:12: want )"},
		{"r nul nouns\n", "1:12: want a word class"},
		{"r nul nouns verb", "1:13: want a word class"},
		{"r nul nouns verbs oposite", "1:19: want opposite"},
		{"r nul nouns verbs\nr nul verbs nouns", "2:1: a rule named r already stands on line 1"},
		{"r (when \"[\") nouns nouns", "1:9: error parsing regexp"},
		{"r (rifx \"\" \"a\") nouns nouns", "1:9: rifx needs something"},
		{"let sfx = nul", "1:5: want a new name"},
		{"stem mNouns = nul", "1:6: a stem or lemma statement is for all nouns"},
		{"{- r nul nouns nouns", "1:1: this comment is never closed"},
		{"r " + strings.Repeat("(", 1e6), "1:133: this transform is nested more than 64 deep"},
		{doubling, "11:9: this transform is too large"},
	} {
		if _, err := parse("x", c.text); err == nil || !strings.HasPrefix(err.Error(), "x:"+c.want) {
			t.Errorf("Parse(%.40q) = %v, want x:%s", c.text, err, c.want)
		}
	}
}

func TestResultsAreBounded(t *testing.T) {
	r := mustParse(t, "r (uml & uml) nouns nouns")[0]
	if n := len(r.Derive(word.Entry{Lemma: strings.Repeat("a", 30)})); n != maxResults {
		t.Errorf("got %d results, want %d of the 435", n, maxResults)
	}
}

func TestMarks(t *testing.T) {
	rules := mustParse(t, "a nul nouns verbs opposite\nb nul nouns verbs inflection\nc nul nouns verbs compound\nd nul nouns verbs learned")
	for i, r := range checkRoundTrip(t, rules) {
		if r.Opposite != (i == 0) || r.Inflection != (i == 1) || r.Compound != (i == 2) || r.Learned != (i == 3) {
			t.Errorf("marks of %s = %+v", r.Name, r.Graph())
		}
	}
}

func TestBases(t *testing.T) {
	for _, c := range []struct{ body, derived, want string }{
		{`(sfx "ness" & try (rsfx "y" "i")) adjectives nouns`, "Happiness", "happy happi"},
		{`(sfx "ness" & try (rsfx "y" "i")) adjectives nouns`, "happyness", ""},
		{`(sfx "er" & uml) verbs nouns`, "Verkäufer", "verkaufen"},
	} {
		if got := strings.Join(mustParse(t, "r "+c.body)[0].Bases(c.derived), " "); got != c.want {
			t.Errorf("bases of %s by %s = %q, want %q", c.derived, c.body, got, c.want)
		}
	}
}

func TestAnalyserKeepsTheNumbersOfStoredRules(t *testing.T) {
	a, err := AnalyserOf([]graph.Rule{
		{Name: "only links"},
		{Name: "-able", Definition: `(sfx "able" & opt (dsfx "e")) verbs adjectives`},
		{Name: "un-", Definition: `(pfx "un") words same`},
	})
	if err != nil {
		t.Fatal(err)
	}
	found := a.Analyse("untieable", func(base string) bool { return base == "untie" || base == "tieable" })
	if len(found) != 2 || found[0].Rule != 1 || found[0].Base != "untie" || found[1].Rule != 2 || found[1].Base != "tieable" {
		t.Fatalf("Analyse = %v", found)
	}
	if !found[0].Fits(word.Parse("untie_V"), word.Parse("untieable")) || found[0].Fits(word.Parse("untie_N"), word.Entry{}) ||
		found[1].Fits(word.Parse("x_N"), word.Parse("unx_A")) {
		t.Error("Fits does not follow the classes")
	}
}

func TestChange(t *testing.T) {
	change := Change{Prefix: [2]string{"", "ge"}, Infix: [2]string{"e", "a"}, Suffix: [2]string{"en", "e"}, From: word.Verb}
	r, err := newParser().stored(graph.Rule{Definition: change.Definition()})
	if got := derive(r, "reden_V"); err != nil || got != "gerade" {
		t.Errorf("%s on reden = %q, %v", change.Definition(), got, err)
	}
	if got, want := (Change{Suffix: [2]string{"y", "iness"}, To: word.Adverb}).Definition(), `(rsfx "y" "iness") words adverbs`; got != want {
		t.Errorf("Definition = %s, want %s", got, want)
	}
}

// checkRoundTrip holds printing and parsing to be inverses.
func checkRoundTrip(t interface{ Fatalf(string, ...any) }, rules []Rule) []Rule {
	stored := make([]graph.Rule, len(rules))
	for i, r := range rules {
		stored[i] = r.Graph()
	}
	var text strings.Builder
	if err := Write(&text, stored, func(int) string { return "two\nlines" }); err != nil {
		t.Fatalf("%v", err)
	}
	again, err := parse("written", text.String())
	if err != nil || !slices.EqualFunc(again, stored, func(r Rule, s graph.Rule) bool { return r.Graph() == s }) {
		t.Fatalf("this does not parse to what was written (%v):\n%s", err, text.String())
	}
	return again
}

func FuzzParse(f *testing.F) {
	f.Add("dVN01 = dPattern \"dVN01\"\n (sfx \"e\" & try uml) verbs (fNouns ++ verbs)", "geben")
	f.Add("let y = rsfx \"y\" \"i\" & when \"[^a]y$\"\nstem words = nul\n"+
		"\"a b\" (opt y .||. pfx \"un\") words same; nul nouns verbs opposite compound", "happy")
	f.Fuzz(func(t *testing.T, text, base string) {
		rules, err := parse("fuzz", text)
		if err != nil {
			return
		}
		checkRoundTrip(t, rules)
		rules[0].Derive(word.Entry{Lemma: base})
		NewAnalyser(rules).Analyse(base, nil)
	})
}

// Bases is the inverse of Derive: it returns, in small letters, the spellings
// from which the rule makes the given one.
func (r Rule) Bases(derived string) []string {
	var bases []string
	for _, c := range NewAnalyser([]Rule{r}).Analyse(derived, nil) {
		if !slices.Contains(bases, c.Base) {
			bases = append(bases, c.Base)
		}
	}
	return bases
}
