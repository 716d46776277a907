package tree

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

func derivations(pairs string) (all []Derivation) {
	for pair := range strings.FieldsSeq(pairs) {
		base, derived, _ := strings.Cut(pair, ">")
		all = append(all, Align(base, derived))
	}
	return all
}

// made applies each "ending>ending" to each stem.
func made(stems string, changes ...string) (pairs string) {
	for stem := range strings.FieldsSeq(stems) {
		for _, change := range changes {
			pairs += " " + stem + strings.Replace(change, ">", ">"+stem, 1)
		}
	}
	return pairs
}

func TestAffixesAreCutAsALinguistWould(t *testing.T) {
	for _, c := range []struct{ name, pairs, affix string }{
		{"the verb's ending goes", made("chant dans nag march", "er>eur", "er>age", "er>able") + made("grand froid lourd", ">eur"), "-eur"},
		{"the stem changes", made("capa sta porta", "ble>bility") + made("acid humid valid modern normal", ">ity"), "-ity"},
		{"nothing speaks for a longer suffix", "farmer>farmers teacher>teachers", "-s"},
		{"a letter doubles", "stop>stopper run>runner " + made("walk read sing", ">er"), "-er"},
		{"vowel harmony", made("hal tor kut lab dob ram", ">ban") + made("ker tej vez hel fej sek", ">ben"), "-ban|-ben"},
		{"not harmony, since one stem takes both", made("hal tor kut lab dob ram", ">ban", ">ben"), "-ban"},
		{"a prefix goes by the next letter", "baca>membaca beli>membeli buat>membuat bawa>membawa bakar>membakar buka>membuka " +
			"dapat>mendapat dengar>mendengar duga>menduga didik>mendidik dorong>mendorong", "mem-|men-"},
		{"both ends", "mach>gemacht sag>gesagt", "ge- -t"},
	} {
		if got := FindAffixes(derivations(c.pairs))[0]; got.Affix != c.affix || got.Sibling {
			t.Errorf("%s: got %+v, want %s", c.name, got, c.affix)
		}
	}
}

func TestSwappedAffixesMakeSiblings(t *testing.T) {
	rules := Rules(derivations("baptism>baptist "+made("social real formal", ">ism", ">ist")), false)
	if rules[0].Name != "-ist/sibling" || !rules[0].Sibling || rules[2].Name != "-ist" || rules[2].Sibling {
		t.Errorf("got %+v", rules)
	}
}

func TestAffixOf(t *testing.T) {
	for name, want := range map[string]string{"-er/N": "-er", "un-": "un-", "un-...-ed": "un- -ed",
		"ge-…-t/V>A": "ge- -t", "ablaut": "", "dVN07": "", "conversion/VN": ""} {
		if got := AffixOf(graph.Rule{Name: name}); got != want {
			t.Errorf("AffixOf(%s) = %q, want %q", name, got, want)
		}
	}
}

// lexiconOf takes "base rule derived", apart by commas. A word's frequency falls with its length.
func lexiconOf(links string, more ...string) *lexicon.Lexicon {
	var entries []word.Counted
	for _, name := range append(strings.FieldsFunc(links, func(r rune) bool { return r == ' ' || r == ',' }), more...) {
		e := word.Parse(name)
		if !strings.Contains(name, "-") && !slices.ContainsFunc(entries, func(c word.Counted) bool { return c.Entry == e }) {
			entries = append(entries, word.Counted{Entry: e, Frequency: 1e4 / float64(len(e.Lemma)*len(e.Lemma))})
		}
	}
	b := &graph.Builder{Words: word.NewVocabulary(entries)}
	for link := range strings.SplitSeq(links, ",") {
		f := strings.Fields(link)
		b.Links = append(b.Links, graph.Link{
			Base: b.Words.Exactly(word.Parse(f[0])), Derived: b.Words.Exactly(word.Parse(f[2])), Rule: b.Rule(graph.Rule{Name: f[1]}),
			Source: graph.FromRules, Confidence: 0.9, Probability: 0.9,
		})
	}
	return &lexicon.Lexicon{Vocabulary: b.Words, Graph: Choose(Proposals{Words: b.Words, Graph: b.Graph()})}
}

const kindLinks = "kind_A un- unkind_A, kind_A -ness kindness_N, kindness_N un- unkindness_N, unkind_A -ness unkindness_N, " +
	"bear_V -able bearable_A, bearable_A un- unbearable_A, bear_V un-...-able unbearable_A, happy_A -ness happiness_N, corn_N -er corner_N"

func TestSegments(t *testing.T) {
	l := lexiconOf(kindLinks, "sun_N", "light_N", "sunlight_N", "quirky_A")
	id := func(w string) word.ID { return l.Vocabulary.ID(word.Parse(w)) }
	l.Compounds = []graph.Compound{{Word: id("sunlight"), Parts: []word.ID{id("sun"), id("light")}}}
	forms := []word.Form{{Spelling: "corner", Entry: id("corner")}, {Spelling: "corners", Entry: id("corner")},
		{Spelling: "sun", Entry: id("sun")}, {Spelling: "suns", Entry: id("sun")}}
	for i := range forms {
		forms[i].Share = 1
	}
	keys := &lexicon.Keys{RuleLevels: slices.Repeat([]table.Level{table.Search}, len(l.Graph.Rules))}
	compiled, _, err := compile.Table(t.Context(), compile.Input{Vocabulary: l.Vocabulary, Graph: l.Graph, Forms: forms, Keys: keys})
	if err == nil {
		compiled, err = compile.WithKeys(compiled, l, keys, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	s := NewSegmenter(l, compiled, nil, func(i int32) bool { return l.Graph.Links[i].Derived != id("corner") })
	read := func(w string) (word.Entry, word.Cell) {
		lemma := compiled.Key(word.Fold(w), table.Lemma)
		if id(lemma) != word.None {
			return l.Vocabulary.Entry(id(lemma)), word.Cell{}
		}
		return word.Entry{Lemma: lemma}, word.Cell{}
	}
	for w, want := range map[string]string{
		"unkindness":     "[[un kind] ness]: un kind ness",
		"Happiness":      "[happy ness]: Happi ness",
		"corners":        "[corner s]: corner s",
		"sunlights":      "[[sun light] s]: sun light s",
		"quirkiness":     "[quirky ness]: quirki ness",
		"unzyxglorpable": "[[un zyxglorp] able]: un zyxglorp able",
		"zyx":            "zyx: zyx",
	} {
		structure := s.Word(w, read)
		if got := structure.String() + ": " + surfaces(structure); got != want {
			t.Errorf("%s is %s, want %s", w, got, want)
		}
	}
}

func surfaces(s Structure) string {
	var pieces []string
	for _, m := range s.Morphemes() {
		pieces = append(pieces, m.Surface)
	}
	return strings.Join(pieces, " ")
}

func TestAStemIsSharedOutWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.StringOfN(rapid.RuneFrom([]rune("abéßİ-")), 1, 8, -1)
		morpheme := rapid.Custom(func(t *rapid.T) Structure {
			return Structure{Plain: "x", Surface: letters.Draw(t, "surface"), Role: rapid.SampledFrom([]Role{Root, Prefix, Suffix}).Draw(t, "role")}
		})
		stem := letters.Draw(t, "stem")
		got, _ := joined(rapid.SliceOfN(morpheme, 1, 4).Draw(t, "morphemes")...).spelledAs(stem)
		if got.spelling() != stem || slices.ContainsFunc(got.Morphemes(), func(m Structure) bool { return m.Surface == "" }) {
			t.Fatalf("got %q", surfaces(got))
		}
	})
}

func TestOnlySpellingsOfOneAffixShareAPlainOne(t *testing.T) {
	for pair, want := range map[string]bool{
		"in- im-": true, "раз- рас-": true, "od- ode-": true, "re- r-": true, "-s -es": true, "-izm -yzm": true, "-ción -ación": true,
		"mini- mikro-": false, "pod- nad-": false, "pod- po-": false, "-ite -ose": false, "-er -ir": false, "-ito -ita": false,
		"-ato -uto": false, "-a -ska": false,
	} {
		if first, other, _ := strings.Cut(pair, " "); sameAffix(first, other) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}
