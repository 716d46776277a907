package wordkin_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin"
)

// These families have what lets a word slip back: second bases, rejected links, homographs and spellings with two readings.
const tangledLinks = `base	derived	rule	probability
social_A	society_N	-ety	0.97
society_N	societal_A	-al	0.9
social_A	societal_A	-etal	0.95
social_A	socially_B	-ly	0.99
social_A	unsocial_A	un-	0.9
unsocial_A	unsocially_B	-ly	0.99
socially_B	unsocially_B	un-	0.99
social_A	sociable_A	-able	0.3
sociable_A	sociably_B	-ly	0.99
comic_A	comedy_N	-edy	0.9
comic_A	comical_A	-al	1
comedy_N	comical_A	-ical	1
comedy_N	comedian_N	-ian	0.8
coma_N	comic_A	-ic	0.05
meet_V	meeting_N	-ing	0.9
saw_N	saw_V	conversion	0.9
saw_V	sawyer_N	-yer	0.9
see_V	seer_N	-er	0.8
medium_N	medial_A	-al	0.6
`

const tangledForms = `form	lemma
media	medium_N
saw	see_V
sees	see_V
saws	saw_N
meeting	meet_V
meetings	meeting_N
comedies	comedy_N
`

var (
	// plainWords are entries whose spellings have no other reading.
	plainWords = strings.Fields("social society societal socially unsocial unsocially sociable sociably comic comedy comical comedian coma " +
		"sawyer seer medial")
	trickyWords = strings.Fields("saw saw_N saw_V saws see sees meet meeting meetings medium media comedies mediae zork")
)

func writeFile(t *testing.T, folder, name, content string) string {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func tangledLexicon(t *testing.T) *wordkin.Lexicon {
	folder := t.TempDir()
	links, forms := writeFile(t, folder, "links", tangledLinks), writeFile(t, folder, "forms", tangledForms)
	l, _ := buildAndSave(t, wordkin.Options{Links: links, Forms: forms})
	return l
}

func lemmaOf(name string) string { return strings.Split(name, "_")[0] }

func keyOf(l *wordkin.Lexicon, level wordkin.Level, w string) string {
	stemmer, _ := l.Stemmer(level)
	return stemmer.Stem(lemmaOf(w))
}

// headsOf returns the roots of the coherent families that "wordkin family" shows for a word.
func headsOf(l *wordkin.Lexicon, w string) (heads []string) {
	kin, _ := l.Family(w)
	if kin.Rare { // it is no entry, and is only shown alone
		return nil
	}
	for _, f := range kin.Families {
		for _, tree := range f.Trees {
			if slices.ContainsFunc(tree.Words(), func(member string) bool { return slices.Contains(f.Entries, member) }) {
				heads = append(heads, tree.Word)
			}
		}
	}
	return heads
}

// A wish is a correction, or a label whose class is its kind. A root has only a.
type wish struct{ kind, a, b string }

func (w wish) isLabel() bool { return len(w.kind) == 1 }

// fault says how the families, the keys or Why disagree with a wish, by what the manual says.
func (w wish) fault(l *wordkin.Lexicon) string {
	if w.kind == "root" {
		heads, key := headsOf(l, w.a), keyOf(l, wordkin.LevelFamily, w.a)
		if key != lemmaOf(w.a) || slices.ContainsFunc(heads, func(head string) bool { return lemmaOf(head) != lemmaOf(w.a) }) {
			return fmt.Sprintf("its family is under %v, and its key is %s", heads, key)
		}
		return ""
	}
	level := map[string]wordkin.Level{
		"form": wordkin.LevelLemma, "join": wordkin.LevelSearch, "apart": wordkin.LevelRoot, "N": wordkin.LevelRoot,
	}[w.kind]
	if level == "" {
		level = wordkin.LevelFamily
	}
	together := slices.Contains([]string{"form", "join", "base", "R"}, w.kind)
	if a, b := keyOf(l, level, w.a), keyOf(l, level, w.b); together != (a == b) {
		return fmt.Sprintf("the %s keys are %s and %s", level, a, b)
	}
	a, b := headsOf(l, w.a), headsOf(l, w.b)
	if a == nil || b == nil {
		return ""
	}
	if together != slices.ContainsFunc(a, func(head string) bool { return slices.Contains(b, head) }) {
		return fmt.Sprintf("the families are under %v and %v", a, b)
	}
	v, err := l.Why(w.a, w.b)
	score, _ := l.Score(w.b, w.a)
	if err != nil || v.Related != score || together && score != 1 || !together && score != 0 {
		return fmt.Sprintf("why gives %v and score %v (%v)", v.Related, score, err)
	}
	return ""
}

func (w wish) isNoted(unmet []wordkin.Unmet) bool {
	return slices.ContainsFunc(unmet, func(u wordkin.Unmet) bool {
		cells := strings.Fields(u.Line)
		names := func(name string) bool {
			return name == "" || slices.ContainsFunc(cells, func(cell string) bool { return lemmaOf(cell) == lemmaOf(name) })
		}
		return slices.Contains(cells, w.kind) && names(w.a) && names(w.b) && u.Reason != ""
	})
}

func applyWishes(t *testing.T, l *wordkin.Lexicon, folder string, wishes []wish) (*wordkin.Lexicon, []wordkin.Unmet, error) {
	var revision wordkin.Revision
	var labels string
	for _, w := range wishes {
		if w.isLabel() {
			labels += w.a + "\t" + w.b + "\t" + w.kind + "\n"
		} else {
			revision.Corrections += w.kind + " " + w.a + " " + w.b + "\n"
		}
	}
	if labels != "" {
		revision.Labels = writeFile(t, folder, "labels.tsv", labels)
	}
	l, revised, err := l.Revise(t.Context(), revision)
	l, err = reloaded(l, err)
	return l, revised.Unmet, err
}

func TestCorrectionsAndLabelsHold(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
		t.Cleanup(func() { _ = seed.Value.Set("0") })
	}
	plain, folder := tangledLexicon(t), t.TempDir()
	for name, words := range map[string][]string{"plain": plainWords, "tricky": slices.Concat(trickyWords, plainWords[:4])} {
		anyWish := rapid.Custom(func(r *rapid.T) wish {
			pair := rapid.SliceOfNDistinct(rapid.SampledFrom(words), 2, 2, lemmaOf).Draw(r, "words")
			kind := rapid.SampledFrom(strings.Fields("root base apart join form R R M N L C")).Draw(r, "kind")
			if kind == "root" {
				pair[1] = ""
			}
			return wish{kind, pair[0], pair[1]}
		})
		// A later label of a pair replaces the earlier one, so each pair comes once.
		pairOf := func(w wish) [2]string {
			return [2]string{min(lemmaOf(w.a), lemmaOf(w.b)), max(lemmaOf(w.a), lemmaOf(w.b))}
		}
		t.Run(name, rapid.MakeCheck(func(r *rapid.T) {
			wishes := rapid.SliceOfNDistinct(anyWish, 1, 6, pairOf).Draw(r, "wishes")
			l, unmet, err := applyWishes(t, plain, folder, wishes)
			if err != nil && strings.Contains(err.Error(), " cannot be ") {
				r.Skip("the corrections contradict each other")
			} else if err != nil {
				r.Fatal(err)
			}
			hasJoin := slices.ContainsFunc(wishes, func(w wish) bool { return w.kind == "join" })
			onlyLabels := !slices.ContainsFunc(wishes, func(w wish) bool { return !w.isLabel() })
			for i, w := range wishes {
				// A note is no excuse where nothing stands in the way.
				must := name == "plain" && (onlyLabels && i == len(wishes)-1 || !w.isLabel() && (w.kind != "root" || !hasJoin))
				switch fault, noted := w.fault(l), w.isNoted(unmet); {
				case fault != "" && (must || !noted):
					r.Fatalf("%v does not hold: %s; noted: %v", w, fault, unmet)
				case fault == "" && noted && name == "plain":
					r.Fatalf("%v holds, but is noted: %v", w, unmet)
				}
			}
		}))
	}
}

func TestARootTakesItsDerivativesAlong(t *testing.T) {
	tangled := tangledLexicon(t)
	l, err := tangled.WithCorrections(t.Context(), "root society comedy")
	if err != nil {
		t.Fatal(err)
	}
	staysUnder := lemmaOf(headsOf(tangled, "comic")[0])
	for w, want := range map[string]string{"society": "society", "socially": "social", "comedian": "comedy", "comic": staysUnder} {
		if heads, key := headsOf(l, w), keyOf(l, wordkin.LevelFamily, w); len(heads) != 1 || lemmaOf(heads[0]) != want || key != want {
			t.Errorf("%s is under %v and has the key %s, want %s", w, heads, key, want)
		}
	}
	v, err := l.Why("social", "society")
	if err != nil || v.Related != 0 || v.SameFamily || !strings.Contains(v.Reasons[0].Text, "society is a root") {
		t.Errorf("why social society: %+v, %v", v, err)
	}
}

func TestAFormLineSettlesAReading(t *testing.T) {
	plain := tangledLexicon(t)
	for line, keys := range map[string]map[string]string{
		"form media mediae":                {"mediae": "medium"},
		"form mediae x\nform media mediae": {"x": "medium"},
		"form zork zorken":                 {"zorken": "zork"},
		"form see saw":                     {"saw": "see", "saws": "saws"}, // the noun keeps its other forms
		"form meet meeting":                {"meeting": "meet"},
		"form coma media":                  {"media": "coma", "medium": "medium"},
		"form comic comedy":                {"comedy": "comic", "comedies": "comic"},
	} {
		l, err := plain.WithCorrections(t.Context(), line)
		if err != nil {
			t.Fatal(err)
		}
		for w, want := range keys {
			if got := keyOf(l, wordkin.LevelLemma, w); got != want {
				t.Errorf("after %q, %s has the key %s, want %s", line, w, got, want)
			}
		}
	}
}

func TestLabelsOutlastLaterRevisions(t *testing.T) {
	l, folder := tangledLexicon(t), t.TempDir()
	first := []wish{{"M", "social", "societal"}, {"R", "coma", "seer"}, {"N", "comic", "comical"}}
	later := []wish{{"R", "comical", "comic"}, {"root", "sociable", ""}}
	for _, wishes := range [][]wish{first, later} {
		var err error
		if l, _, err = applyWishes(t, l, folder, wishes); err != nil {
			t.Fatal(err)
		}
	}
	for _, w := range slices.Concat(first[:2], later) {
		if fault := w.fault(l); fault != "" {
			t.Errorf("%v: %s", w, fault)
		}
	}
	if a, b := keyOf(l, wordkin.LevelRoot, "social"), keyOf(l, wordkin.LevelRoot, "societal"); a != b {
		t.Errorf("a pair of class M has the root keys %s and %s", a, b)
	}
}
