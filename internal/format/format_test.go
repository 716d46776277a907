package format

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40"), flag.Set("rapid.nofailfile", "true")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func fileOf(t testing.TB, text string) input.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return input.File{Path: path}
}

func name(e word.Entry) string { return e.String() + e.Gender.String() }

// describe lists an import's links, lone words and compounds, sorted.
func describe(in Import) []string {
	var lines []string
	linked := map[word.Entry]bool{}
	for i, l := range in.Links {
		line := name(l.Base) + " " + l.Rule + "> " + name(l.Derived)
		if in.Probabilities != nil {
			line += fmt.Sprint(" ", in.Probabilities[i])
		}
		lines, linked[l.Base], linked[l.Derived] = append(lines, line), true, true
	}
	for _, e := range in.Words {
		if !linked[e] {
			lines = append(lines, name(e))
		}
	}
	for _, c := range in.Compounds {
		lines = append(lines, fmt.Sprint(name(c.Word), " = ", c.Parts))
	}
	slices.Sort(lines)
	return lines
}

func TestReadLinks(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"families", "abbaggern_V Bagger_Nm baggern_V Abbaggern_Nn\nAal_Nm\n",
			"Aal_Nm; Bagger_Nm > baggern_V; abbaggern_V > Abbaggern_Nn; baggern_V > abbaggern_V"},
		{"families after many lone words", strings.Repeat("Aal_Nm\n", 500) + "Tat_Nf Täter_Nm\n", "Tat_Nf > Täter_Nm"},
		{"families without tags", "governor govern\ncorn\n", "corn; govern > governor"},
		{"paths", "Täter_Nm tätig_A 2 Täter_Nm dNN05*> Tat_Nf dNA05.1> tätig_A\n" +
			"Tat_Nf tun_V 1 Tat_Nf dVN12*> tun_Ven\nTat_Nf Täter_Nm 1 Tat_Nf dNN05> Täter_Nm\n",
			"Tat_Nf dNA05.1> tätig_A; Tat_Nf dNN05> Täter_Nm; tun_V dVN12> Tat_Nf"},
		{"paths that repeat each lemma", "a_V c_A 2 a_V r> b_N b_N s> c_A\n", "a_V r> b_N; b_N s> c_A"},
		{"probabilities", "lemma1 lemma2 p\r\nTäter_Nm Tat_Nf 0.75\r\nTat_Nf tätig_A 1\r\nTat_Nf tun_V 2.5e-1\r\n",
			"Tat_Nf kin> Täter_Nm 0.75; Tat_Nf kin> tätig_A 1; tun_V kin> Tat_Nf 0.25"},
		{"probabilities from a spreadsheet", "Täter_Nm;Tat_Nf;0,75\nTat_Nf;tätig_A;1\n", "Tat_Nf kin> Täter_Nm 0.75; Tat_Nf kin> tätig_A 1"},
		{"DeriNet", "0.0\tx\tgewinnen\tVERB\t\t\t\t\t\t{}\n0.1\tx\tGewinn\tNOUN\tGender=Masc\t\t0.0\tRule=dVN10&Type=Derivation\t\t{}\n" +
			"0.2\tx\tGewinnzahl\tNOUN\t\t\t0.1\tSources=0.1,1.0&Type=Compounding\t\t{}\n" +
			"\n1.0\tx\tZahl\tN\tGender=Fem\t\t\t\t\t{}\n\n2.0\tx\tgern\tD\t\t\t\t\t\t{}\n",
			"Gewinnzahl_N; Gewinnzahl_N = [Gewinn_N Zahl_N]; Zahl_Nf; gern_B; gewinnen_V dVN10> Gewinn_Nm"},
		{"MorphyNet", "kind\tunkind\tJ\tJ\tun\tprefix\nkind\tkindly\tJ\tR\tly\tsuffix\nx\txs\tU\tU\ts\tsuffix\n",
			"kind_A -ly> kindly_B; kind_A un-> unkind_A; x -s> xs"},
		{"an affix that looks like a tag", "Arzt\tÄrztin\tN\tN\tin\tsuffix\n", "Arzt_N -in> Ärztin_N"},
		{"MorphyNet with a blank base", "\tunkind\tJ\tJ\tun\tprefix\nkind\tkindly\tJ\tR\tly\tsuffix\n", "kind_A -ly> kindly_B"},
		{"UniMorph", "kind\tunkind\tADJ:ADJ\tun-\ngovern\tgovernor\tV:N\t-or\n", "govern_V -or> governor_N; kind_A un-> unkind_A"},
		{"DeriNet 1", "0\tučit\tučit_:T\tV\t\n1\tučitel\tučitel\tN\t0\n2\trád\trád-1\tDU\t\n", "rád_B; učit_V > učitel_N"},
		{"numbered rows are not DeriNet 1", "1\tgo\tgoer\tV\n2\tsee\tseer\tV\n", "go_V > goer; see_V > seer"},
		{"DeriNet with comments",
			"#made\n#by\n#me\n0.0\tx\ta\tVERB\t\t\t\t\t\t{}\n0.1\tx\tb\tNOUN\t\t\t0.0\tType=Derivation\t\t{}\n", "a_V > b_N"},
		{"DErivBase 1 with scores", "Aalener_Nm: Aalen_Nn 1.00 Aal_Nm 0.50\nAalen_Nn: Aalener_Nm 1.00 Aal_Nm 1.00\nAas_Nn:\n",
			"Aal_Nm > Aalen_Nn; Aalen_Nn > Aalener_Nm; Aas_Nn"},
		{"DErivBase 1 without", "Täter_Nm: Tat_Nf\nTat_Nf: Täter_Nm\n", "Tat_Nf > Täter_Nm"},
		{"families of two with escapes", "50%25_N 50%25ig_A\nice%20cream_N ice%20creamy_A\n", "50%_N > 50%ig_A; ice cream_N > ice creamy_A"},
		{"families of two and three without tags", "walk walker walking\ncat catty\n", "cat > catty; walk > walker; walk > walking"},
		{"table", "base,derived,rule\nTat_N,Täter_N,-er\n", "Tat_N -er> Täter_N"},
		{"pairs keep their direction", "editor_N edit_V\ncorn_N corny_A\n", "corn_N > corny_A; editor_N > edit_V"},
		{"spaced table", "tie untie un-\ncorn corny\n", "corn > corny; tie un-> untie"},
	} {
		in, err := ReadLinks(fileOf(t, c.text))
		got := strings.Join(slices.DeleteFunc(describe(in), func(s string) bool { return len(c.text) > 1000 && s == "Aal_Nm" }), "; ")
		if err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const row = "0.0\tx\ta\tVERB\t\t\t\t\t\t{}\n"
	for _, c := range []struct{ text, want string }{
		{"a_V b_V 1 a_V r> b_V\na_V b_V 1 a_V r> b_V\na_V c_V 2 a_V r> b_V\n", ":3: want two lemmas, a length and a path"},
		{"a_V b_V 0.5\na_V c_V 0.5\na_V d_V 1.5\n", `:3: "1.5" is no probability`},
		{"a_V b_V c_V\nd_V\ne_V f_Q\n", `:3: "f_Q" has no known tag`},
		{"a_V\nb_V\n", ": there are words in it but no links"},
		{row + "0.1\tx\tb\tVERB\t\t\t7.0\tType=Derivation\t\t{}\n", `:2: no row has the id "7.0"`},
		{strings.ReplaceAll(row, "\t", ","), ": this looks like DeriNet"},
		{"prefix\tun\tJ\tJ\tunkind\tkind\n", ": this looks like MorphyNet"},
		{"a\ta\tN\nb\tb\tV\n", ": most rows would link a word to itself"},
		{"0\ta\ta\tV\t\n1\tb\tb\tN\t7\n", `:2: no row has the id "7"`},
		{"a_V: b_V 1.00 c_V\n", ":1: want a lemma with its tag and"},
		{"a_V:,b_V,1.00\n", ": this looks like DErivBase 1"},
		{"un-\tADJ:ADJ\tunkind\tkind\n", ": this looks like UniMorph"},
		{row + row, ":2: the id 0.0 is used twice"},
		{row + "0.1\tx\tb\tVERB\n", ":2: want DeriNet's 10 columns"},
		{"a\tab\tN\tN\tb\tsuffix\na\tac\tN\tN\tc\tsufix\n", ":2:6: want prefix or suffix"},
	} {
		if _, err := ReadLinks(fileOf(t, c.text)); err == nil || !strings.Contains(err.Error(), "in"+c.want) {
			t.Errorf("ReadLinks(%q) = %v, want %s", c.text, err, c.want)
		}
	}
}

func TestReadWords(t *testing.T) {
	for text, want := range map[string]string{"Tat_Nf Täter_Nm\nAal_Nm\n": "[Tat_N Täter_N Aal_N]", "ice cream\ncorn\n": "[ice cream corn]",
		"0\tučit\tučit_:T\tV\t\n": "[učit_V]", "Tat_Nf: Täter_Nm 1.00\n": "[Tat_N Täter_N]"} {
		if got, err := ReadWords(fileOf(t, text)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("ReadWords(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}

// exportOf makes a lexicon of an import. Links whose rule is "weak" are cut at 0.5.
func exportOf(in Import, threshold float32) *Export {
	var entries []word.Counted
	for _, e := range in.Words {
		entries = append(entries, word.Counted{Entry: e})
	}
	for _, l := range in.Links {
		entries = append(entries, word.Counted{Entry: l.Base}, word.Counted{Entry: l.Derived})
	}
	words := word.NewVocabulary(entries)
	var rules []graph.Rule
	var links []graph.Link
	for i, l := range in.Links {
		p := float32(0.75)
		if l.Rule == "weak" {
			p = 0.25
		} else if in.Probabilities != nil {
			p = in.Probabilities[i]
		}
		rules = append(rules, graph.Rule{Name: l.Rule})
		links = append(links, graph.Link{Base: words.ID(l.Base), Derived: words.ID(l.Derived), Rule: int32(i), Probability: p, Cohesion: p})
		if l.Type == "Compounding" {
			links[i].Kind = graph.Compounding
		}
	}
	var compounds []graph.Compound
	for _, c := range in.Compounds {
		compounds = append(compounds, graph.Compound{Word: words.ID(c.Word), Parts: []word.ID{words.ID(c.Parts[0]), words.ID(c.Parts[1])}})
	}
	chosen := tree.Choose(tree.Proposals{Words: words, Graph: graph.New(words.Len(), rules, links)})
	return NewExport(family.Splitter{Words: words, Graph: chosen}, threshold, compounds)
}

func written(t testing.TB, e *Export, format string) string {
	t.Helper()
	var text strings.Builder
	err := map[string]func(io.Writer) error{
		"families": e.WriteFamilies, "derinet": e.WriteDeriNet, "morphynet": e.WriteMorphyNet, "tsv": e.WriteTSV,
		"paths": func(w io.Writer) error { return e.WritePaths(t.Context(), w) },
		"probabilities": func(w io.Writer) error {
			return e.WriteProbabilities(t.Context(), w, func(_, _ word.ID, path []graph.Step) float64 { return float64(path[0].Link) / 32 })
		},
	}[format](&text)
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func link(base, rule, derived string) word.Link {
	return word.Link{Base: word.Parse(base), Rule: rule, Derived: word.Parse(derived)}
}

func TestWrite(t *testing.T) {
	in := Import{Links: []word.Link{link("Tat_Nf", "weak", "Tatar_Nm"),
		link("Tat_Nf", "dNN05", "Täter_Nm"), link("Tat_Nf", "un-/N", "Untat_Nf")}}
	for format, want := range map[string]string{
		"families": "Tat_Nf Täter_Nm Untat_Nf\nTatar_Nm\n",
		"paths": "Tat_Nf Täter_Nm 1 Tat_Nf dNN05> Täter_Nm\nTat_Nf Untat_Nf 1 Tat_Nf un-/N> Untat_Nf\n" +
			"Täter_Nm Untat_Nf 2 Täter_Nm dNN05*> Tat_Nf un-/N> Untat_Nf\n",
		// The scorer shows that it got the link's number in the whole lexicon, 1.
		"probabilities": "Tat_Nf Täter_Nm 0.7500\nTat_Nf Untat_Nf 0.7500\nTäter_Nm Untat_Nf 0.0312\n",
		"morphynet":     "Tat\tTäter\tN\tN\ter\tsuffix\nTat\tUntat\tN\tN\tun\tprefix\n",
		"tsv":           "base\tderived\trule\tprobability\nTat_N\tTäter_N\tdNN05\t0.7500\nTat_N\tUntat_N\tun-/N\t0.7500\n",
		"derinet": "0.0\tTat#NOUN#Fem\tTat\tNOUN\tGender=Fem\t\t\t\t\t{}\n" +
			"0.1\tTäter#NOUN#Masc\tTäter\tNOUN\tGender=Masc\t\t0.0\tRule=dNN05&Type=Derivation\t\t{\"wordkin\":{\"probability\":0.7500}}\n" +
			"0.2\tUntat#NOUN#Fem\tUntat\tNOUN\tGender=Fem\t\t0.0\tRule=un-/N&Type=Derivation\t\t{\"wordkin\":{\"probability\":0.7500}}\n\n" +
			"1.0\tTatar#NOUN#Masc\tTatar\tNOUN\tGender=Masc\t\t\t\t\t{}\n",
	} {
		if diff := cmp.Diff(want, written(t, exportOf(in, 0.5), format)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", format, diff)
		}
	}
}

func TestDeriNetCompounds(t *testing.T) {
	joined := func(base, derived string) []word.Link {
		return []word.Link{{Base: word.Parse(base), Rule: "r", Derived: word.Parse(derived), Type: "Compounding"}}
	}
	compound := func(whole, first, second string) []Compound {
		return []Compound{{word.Parse(whole), []word.Entry{word.Parse(first), word.Parse(second)}}}
	}
	for _, c := range []struct {
		in         Import
		word, want string
	}{
		{Import{Links: joined("embryo", "embryology")}, "embryology", "0.0 Rule=r&Type=Derivation"},
		{Import{Links: joined("bon", "bonbon"), Compounds: compound("bonbon", "bon", "bon")},
			"bonbon", "0.0 Rule=r&Sources=0.0,0.0&Type=Compounding"},
		{Import{Links: joined("back_N", "backup_N"), Compounds: compound("backup_N", "back_V", "up_X")},
			"backup", "0.0 Rule=r&Sources=0.0,2.0&Type=Compounding"},
		// The first part is made from the compound, which so cannot be made from it.
		{Import{Links: []word.Link{link("ab", "r", "abc")}, Compounds: compound("ab", "abc", "b")}, "ab", " "},
	} {
		for _, compound := range c.in.Compounds {
			c.in.Words = append(c.in.Words, compound.Parts...)
		}
		text := written(t, exportOf(c.in, 0), "derinet")
		_, row, _ := strings.Cut(text, "\t"+c.word+"#")
		if cells := strings.Split(row, "\t"); cells[parentColumn-1]+" "+cells[relationColumn-1] != c.want {
			t.Errorf("want %q for %s in\n%s", c.want, c.word, text)
		}
		back, err := ReadLinks(fileOf(t, text))
		if err != nil || !slices.Equal(describe(back), describe(c.in)) || (back.Links[0].Type == "Compounding") != (c.in.Links[0].Type != "") {
			t.Errorf("%s came back as %+v, %v", c.word, back, err)
		}
	}
}

func TestUntaggedWordsAmongTaggedOnes(t *testing.T) {
	const want = "Abel_U abélien_A\n"
	in := Import{Links: []word.Link{link("Abel", "-ien", "abélien_A")}}
	if got := written(t, exportOf(in, 0), "families"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if back, err := ReadLinks(fileOf(t, want)); err != nil || fmt.Sprint(describe(back)) != "[Abel > abélien_A]" {
		t.Errorf("it came back as %v, %v", describe(back), err)
	}
	if words, err := ReadWords(fileOf(t, "Abel_U\nabélien_A\n")); err != nil || fmt.Sprint(words) != "[Abel abélien_A]" {
		t.Errorf("the words are %v, %v", words, err)
	}
}

func TestDeriNetHomonymsAreCounted(t *testing.T) {
	file := fileOf(t, "0.0\ta\tstát\tVERB\t\t\t\t\t\t{}\n0.1\tb\tstání\tNOUN\t\t\t0.0\tType=Derivation\t\t{}\n\n"+
		"1.0\tc\tstát\tVERB\t\t\t\t\t\t{}\n\n2.0\td\tstát\tNOUN\t\t\t\t\t\t{}\n")
	file.Skips = &input.Skips{}
	_, err := ReadLinks(file)
	if skips := file.Skips.List(); err != nil || len(skips) != 1 || skips[0].Count != 1 || !strings.HasPrefix(skips[0].What, "homonyms") {
		t.Errorf("got %v, %v", skips, err)
	}
}

func TestAffixOf(t *testing.T) {
	for _, c := range [][4]string{
		{"irregular", "stop", "non-stop", "non prefix"}, {"-er + -ship", "lead", "leadership", "ership suffix"}, {"-er/N", "x", "y", "er suffix"},
	} {
		if affix, side := affixOf(c[0], c[1], c[2]); affix+" "+side != c[3] {
			t.Errorf("%s: got %s %s, want %s", c[2], affix, side, c[3])
		}
	}
}

// drawImport draws a small lexicon with the awkward characters of every format.
func drawImport(t *rapid.T, genders bool) Import {
	tags := []string{"_N", "_V", "_A", "_B", "_X"}
	if genders {
		tags = append(tags, "_Nm", "_Nf")
	}
	tags = rapid.SampledFrom([][]string{tags, {""}, append(tags, "", "")}).Draw(t, "tags")
	var in Import
	for _, lemma := range rapid.SliceOfNDistinct(rapid.StringMatching(`[a-cÄ=#"%][a-c >*&%|]{0,3}[a-c>]`), 4, 8, word.Fold).Draw(t, "lemmas") {
		in.Words = append(in.Words, word.Parse(lemma+rapid.SampledFrom(tags).Draw(t, "tag")))
	}
	// The last word stays alone.
	for a := range len(in.Words) - 1 {
		for b := range a {
			if a == 1 || rapid.IntRange(0, 2).Draw(t, "linked") == 0 {
				ends := rapid.Permutation([]word.Entry{in.Words[a], in.Words[b]}).Draw(t, "ends")
				rule := rapid.SampledFrom([]string{"-er", "un-", "-a=b&c|d", "-x y*", "-y>-i"}).Draw(t, "rule")
				in.Links = append(in.Links, word.Link{Base: ends[0], Derived: ends[1], Rule: rule})
			}
		}
	}
	return in
}

func TestRoundTrips(t *testing.T) {
	for _, c := range []struct {
		format                string
		genders, links, alone bool
	}{
		{"derinet", true, true, true}, {"paths", true, true, false}, {"morphynet", false, true, false}, {"tsv", false, true, false},
		{"families", true, false, true}, {"probabilities", true, false, false},
	} {
		t.Run(c.format, func(t *testing.T) {
			rapid.Check(t, func(draw *rapid.T) {
				in := drawImport(draw, c.genders)
				if !c.alone {
					in.Words = nil
				} else if c.links {
					in.Compounds = []Compound{{in.Words[0], in.Words[2:4]}}
				}
				text := written(t, exportOf(in, 0), c.format)
				back, err := ReadLinks(fileOf(t, text))
				if err != nil {
					draw.Fatalf("%v in\n%s", err, text)
				}
				want, got := describe(in), describe(back)
				if !c.links {
					want, got = unordered(text), unordered(written(t, exportOf(back, 0), c.format))
				}
				if diff := cmp.Diff(want, got); diff != "" {
					draw.Fatalf("(-want +got):\n%s\nin\n%s", diff, text)
				}
			})
		})
	}
}

func unordered(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Join(slices.Sorted(strings.FieldsSeq(line)), " "))
	}
	return slices.Sorted(slices.Values(lines))
}

func FuzzReadLinks(f *testing.F) {
	f.Add("a_V b_Nm c_A\nd_V\n")
	f.Add("a_V b_V 1 a_V r*> b_V\n")
	f.Add("a_V: b_V 1.00\n")
	f.Add("a\tab\tV:N\t-b\n")
	f.Add("0\ta\ta\tV\t0\n")
	f.Add("a_V b_V 0.5\n")
	f.Add("a\tab\tN\tN\tb\tsuffix\n")
	f.Add("0.0\tx\ta\tVERB\t\t\t0.0\tSources=0.0,0.0\t\t{\"wordkin\":{\"other_bases\":[{\"id\":\"0.0\"}]}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		in, err := ReadLinks(fileOf(t, text))
		if err == nil && slices.ContainsFunc(in.Links, func(l word.Link) bool { return l.Base.Lemma == "" || l.Derived.Lemma == "" }) {
			t.Errorf("an empty lemma in %v", in.Links)
		}
	})
}
