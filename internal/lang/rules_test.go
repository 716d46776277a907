package lang

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// load takes a set's name, or the text of a rule file.
func load(t testing.TB, source string) *rule.Set {
	t.Helper()
	path := source
	if !slices.Contains(WithRules(), source) {
		path = filepath.Join(t.TempDir(), "own.rules")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	set, err := LoadRules(input.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func link(t testing.TB, set *rule.Set, words *word.Vocabulary) *graph.Graph {
	t.Helper()
	rules, links, err := set.Link(t.Context(), words)
	if err != nil {
		t.Fatal(err)
	}
	return graph.New(words.Len(), rules, links)
}

func describe(words *word.Vocabulary, g *graph.Graph) string {
	var links []string
	for _, l := range g.Links {
		links = append(links, words.Name(l.Base)+" "+g.Rules[l.Rule].Name+" "+words.Name(l.Derived))
	}
	return strings.Join(links, ", ")
}

func TestBuiltInRulesDerive(t *testing.T) {
	for name, derivations := range map[string]string{
		"en": `happy_A -ness happiness_N, stop_V -er stopper_N, bake_V -er baker_N, carry_V -er carrier_N, play_V -er player_N,
			notice_V -able noticeable_A, classify_V -ication classification_N, describe_V -tion description_N, decide_V -sion decision_N,
			permit_V -sion permission_N, readable_A -bility readability_N, patient_A -ence patience_N, basic_A -ically basically_B,
			gentle_A -ly gently_B, optimism_N -ist/ism optimist_N, realize_V -ise realise_V, color_N -our colour_N, legal_A in- illegal_A,
			American_A un- un-American_A, operate_V co- co-operate_V, hammer_N conversion/NV hammer_V, analysis_N -tic analytic_A,
			speak_V un-...-en unspoken_A, sing_V un-...-en unsung_A, skillful_A ll skilful_A, traveler_N ll traveller_N, spill -t spilt,
			whisky_N -ey whiskey_N, paleolithic_A ae palaeolithic_A, city -s cities, knife -ves knives,
			die -ing dying, panic -ed panicked, big -est biggest, dog -'s dog's`,
		"de": `verkaufen_V -er Verkäufer_N, Arzt_Nm -in Ärztin_N, Haus_N -chen Häuschen_N, Garten_Nm -chen Gärtchen_N, sammeln_V -ung Sammlung_N,
			greifen_V ablaut Griff_N, ziehen_V ablaut Zug_N, abdecken_V -t/participle abgedeckt_A, öffnen_V -t/participle geöffnet_A,
			ändern_V -end ändernd_A, rechnen_V -bar rechenbar_A, produzieren_V -ion Produktion_N, variabel_A -ität Variabilität_N,
			Arbeit_N -los arbeitslos_A, stellen_V her- herstellen_V, Glück_N un- Unglück_N, rein_A be-/N bereinigen_V,
			essen_V infinitive Essen_N, Lehrerin -innen Lehrerinnen, Buch -er/plural Bücher, dunkel -e/adjective dunkle`,
	} {
		set := load(t, name)
		for derivation := range strings.SplitSeq(derivations, ",") {
			f := strings.Fields(derivation)
			i := slices.IndexFunc(set.Rules(), func(r rule.Rule) bool { return r.Name == f[1] })
			if i < 0 {
				t.Fatalf("%s has no rule %s", name, f[1])
			}
			want := word.Parse(f[2])
			if got := set.Rules()[i].Derive(word.Parse(f[0])); !slices.ContainsFunc(got, func(e word.Entry) bool {
				return strings.EqualFold(e.Lemma, want.Lemma) && e.Agrees(want) && (name == "en" || e.Lemma == want.Lemma)
			}) {
				t.Errorf("%s on %s = %v, want %s among them", f[1], f[0], got, want)
			}
		}
	}
}

func TestBuiltInRulesSurviveTheLexiconFile(t *testing.T) {
	for _, name := range WithRules() {
		for _, r := range load(t, name).Rules() {
			if back, err := rule.AnalyserOf([]graph.Rule{r.Graph()}); err != nil || back.Rules()[0].Graph() != r.Graph() {
				t.Errorf("%s %s: %v", name, r.Name, err)
			}
		}
	}
}

func TestLink(t *testing.T) {
	for _, c := range []struct{ name, rules, words, want string }{
		{"inflection makes no links", "en", "walk_V walks walker_N", "walk_V -er walker_N"},
		{"conversion is proposed both ways", "en", "write_V rewrite_V rewrite_N",
			"rewrite_V conversion/VN rewrite_N, rewrite_N conversion/NV rewrite_V, write_V re- rewrite_V"},
		{"letter case alone is no conversion", "en", "Bill bill", ""},
		{"a name is no base of a listed word", "en", "Hamm hammer_N Pasteur_N pasteurize_V", "Pasteur_N -ize pasteurize_V"},
		{"but in German it is", "de", "essen Essen", "Essen conversion/NV essen, essen infinitive Essen"},
		{"a German list in small letters", "de", "lehren lehrerin", "lehren -erin lehrerin"},
		{"capitals that the tags explain", "stem verbs = dsfx \"n\"\nr (sfx \"r\") verbs nouns", "lesen_V Leser_N", "lesen_V r Leser_N"},
		{"a discovered rule for letter case", "stem words = nul\ncase nul words words", "Bill bill", "Bill case bill, bill case Bill"},
		{"gender", `r (sfx "in") mNouns fNouns`, "Leiter_Nm Leiter_Nf Leiterin_N", "Leiter_Nm r Leiterin_N"},
		{"DErivBase's conventions", `r (sfx "er" & opt uml) verbs nouns`, "kaufen_V Käufer_N", "kaufen_V r Käufer_N"},
		{"a file that was not written for them", `r (sfx "or") verbs nouns`,
			"govern_V governor_N act_V actor_N", "act_V r actor_N, govern_V r governor_N"},
	} {
		words := word.VocabularyOf(strings.Fields(c.words)...)
		if got := describe(words, link(t, load(t, c.rules), words)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestConfidenceFallsWithShortStems(t *testing.T) {
	words := word.VocabularyOf("paint", "painter", "ox", "oxer", "walk", "walker")
	g := link(t, load(t, "stem words = nul\n-er = sfx \"er\" & opt (dsfx \"e\") words words"), words)
	confidence := func(base string) float32 { return g.Links[g.LinksOf(words.ID(word.Parse(base)))[0]].Confidence }
	if paint, walk, ox := confidence("paint"), confidence("walk"), confidence("ox"); !(paint > walk && walk > ox) {
		t.Errorf("confidence from paint %v, walk %v, ox %v; want it to fall", paint, walk, ox)
	}
}

func TestLinksDoNotDependOnTheNumberOfCores(t *testing.T) {
	words := word.VocabularyOf(strings.FieldsFunc(load(t, "en").Source, func(r rune) bool { return r < 'a' || r > 'z' })...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := link(t, load(t, "en"), words)
	runtime.GOMAXPROCS(4)
	if four := link(t, load(t, "en"), words); len(one.Links) == 0 || !slices.Equal(one.Links, four.Links) {
		t.Errorf("%d links on one core and %d on four, not all equal", len(one.Links), len(four.Links))
	}
}

func TestLoadNamesTheBuiltInSets(t *testing.T) {
	if _, err := LoadRules(input.File{Path: "xx"}); err == nil || !strings.Contains(err.Error(), "there are de, en, es, fr") {
		t.Errorf("LoadRules(xx) = %v", err)
	}
}

func TestGermanCoverage(t *testing.T) {
	data := os.Getenv("WORDKIN_DATA")
	if data == "" {
		t.Skip("WORDKIN_DATA is not set")
	}
	lemmas, err := input.Words(input.File{Path: filepath.Join(data, "de", "lemmas.tsv.zst")})
	if err != nil {
		t.Fatal(err)
	}
	words := word.NewVocabulary(lemmas)
	g := tree.Choose(tree.Proposals{Words: words, Graph: link(t, load(t, "de"), words), Language: "de"})
	for path, want := range map[string]float64{"de/derivbase-links.tsv": 0.85, "morphynet/deu.derivational.v1.tsv": 0.80} {
		gold, err := format.ReadLinks(input.File{Path: filepath.Join(data, path)})
		if err != nil {
			t.Fatal(err)
		}
		var listed, joined float64
		for _, l := range gold.Links {
			a, b := words.ID(l.Base), words.ID(l.Derived)
			if a != word.None && b != word.None && words.Lemma(a) == l.Base.Lemma && words.Lemma(b) == l.Derived.Lemma {
				if listed++; g.Family(a) == g.Family(b) {
					joined++
				}
			}
		}
		t.Logf("%s: %.0f of %.0f pairs in one family, %.1f%%", path, joined, listed, 100*joined/listed)
		if !(joined/listed >= want) {
			t.Errorf("%s: want at least %.0f%%", path, 100*want)
		}
	}
}
