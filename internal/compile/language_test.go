package compile_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A language is an invented one, of nouns in two declensions. Its stems have no k, m, s or x.
type language struct {
	stems   []string
	entries []word.Counted
	lexemes []word.Lexeme
}

var (
	singular = []word.Cell{{POS: "NOUN", Features: "Number=Sing"}}
	plural   = []word.Cell{{POS: "NOUN", Features: "Number=Plur"}}
	dative   = []word.Cell{{POS: "NOUN", Features: "Case=Dat"}}
)

func invent(stems int) *language {
	l, random := &language{}, rand.New(rand.NewPCG(1, 2))
	for len(l.stems) < stems {
		stem := ""
		for range 3 {
			stem += string("bdfglnprtv"[random.IntN(10)]) + []string{"a", "e", "i", "o", "u", "ö"}[random.IntN(6)]
		}
		if stem += "l"; !slices.Contains(l.stems, stem) {
			l.stems = append(l.stems, stem)
			l.add(stem, len(l.stems)%2)
		}
	}
	return l
}

// add adds a noun in -a, -as and -amut, or one in -o, -i and -okem.
func (l *language) add(stem string, declension int) {
	endings := [][]string{{"a", "as", "amut"}, {"o", "i", "okem"}}[declension]
	entry := word.Entry{Lemma: stem + endings[0], POS: word.Noun}
	l.entries = append(l.entries, word.Counted{Entry: entry, Frequency: 30})
	lexeme := word.Lexeme{Entry: entry, Complete: true}
	for i, cells := range [][]word.Cell{singular, plural, dative} {
		lexeme.Forms = append(lexeme.Forms, word.LexemeForm{Spelling: stem + endings[i], Cells: cells, Share: 1})
	}
	l.lexemes = append(l.lexemes, lexeme)
}

// compile takes the forms in -amut for unattested.
func (l *language) compile(t *testing.T, in compile.Input) (*table.Table, map[string]string) {
	t.Helper()
	words := word.NewVocabulary(l.entries)
	for _, lexeme := range l.lexemes {
		for _, f := range lexeme.Forms {
			if id := words.ID(lexeme.Entry); id != word.None && !strings.HasSuffix(f.Spelling, "amut") {
				in.Forms = append(in.Forms, word.Form{Spelling: f.Spelling, Entry: id, Share: 1, Frequency: 10})
			}
		}
	}
	slices.SortFunc(in.Forms, word.CompareForms)
	in.Vocabulary, in.Graph, in.Lexemes = words, graph.New(words.Len(), nil, nil), l.lexemes
	in.Keys = family.NewKeys(&lexicon.Lexicon{Vocabulary: words, Graph: in.Graph}, in.Forms, nil, nil)
	compiled, compounds, err := compile.Table(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	content, _ := compiled.MarshalBinary()
	if compiled, err = table.Load(content); err != nil {
		t.Fatal(err)
	}
	parts := map[string]string{}
	for _, c := range compounds {
		parts[words.Lemma(c.Word)] = words.Lemma(c.Parts[0]) + " " + words.Lemma(c.Parts[1])
	}
	return compiled, parts
}

func TestTheTableHasWholeParadigms(t *testing.T) {
	l := invent(200)
	l.add("xerx", 0)
	l.entries = l.entries[:200] // xerxa is too rare to be an entry
	words, _ := l.compile(t, compile.Input{})
	for _, lexeme := range l.lexemes {
		found, _ := words.Lexeme(lexeme.Entry)
		if found.Rare != (lexeme.Lemma == "xerxa") || !found.Complete {
			t.Fatalf("%s is %+v", lexeme.Lemma, found)
		}
		for i, f := range lexeme.Forms {
			readings := words.Readings(f.Spelling)
			if len(readings) != 1 || readings[0].Entry != lexeme.Entry || !slices.Equal(readings[0].Cells, f.Cells) ||
				found.Spelling(i) != f.Spelling {
				t.Fatalf("%s has the readings %+v", f.Spelling, readings)
			}
			if key := words.Key(strings.ToUpper(f.Spelling), table.Root); key != lexeme.Lemma {
				t.Fatalf("%s has the key %s", f.Spelling, key)
			}
		}
	}
}

func TestUnknownWordsAreExplainedInOrder(t *testing.T) {
	l := invent(400)
	l.add("krump", 1)
	l.lexemes[400].Forms = l.lexemes[400].Forms[:2] // it lacks krumpokem
	l.add("schön", 0)
	words, _ := l.compile(t, compile.Input{Orthography: table.Orthography{
		Typed: map[string]string{
			"ö": "oe",
			"-": "",
		},
		AlsoTyped: map[string]string{"ö": "o"},
		Marks:     "*",
		Endings:   []string{"in"},
		Elided:    "a",
	}})
	for _, c := range []struct {
		word string
		kind table.Kind
		key  string
	}{
		{"schoenas", table.Respelling, "schöna"}, {"schonas", table.Respelling, "schöna"}, {"sch-önas", table.Respelling, "schöna"},
		{"schön*in", table.Respelling, "schöna"}, {"l'schönas", table.Respelling, "schöna"},
		{"xöx", table.Respelling, "xoex"}, {"xoex", table.Unexplained, "xoex"}, {"1-2", table.Unexplained, "1-2"},
		{"krumpokem", table.Inflection, "krumpo"},
		{"xxxkrumpi", table.CompoundHead, "xxxkrumpo"}, {"xxxschoenamut", table.CompoundHead, "xxxschoena"},
		{"xxxlokem", table.Ending, "xxxlo"}, {"xxxlamut", table.Ending, "xxxla"}, {"xxxla", table.Unexplained, "xxxla"},
	} {
		if kind, key := words.Explain(c.word, table.Root).Kind, words.Key(c.word, table.Lemma); kind != c.kind || key != c.key {
			t.Errorf("%s has explanation %d and the key %s, want %d and %s", c.word, kind, key, c.kind, c.key)
		}
	}
	if got := words.Cells("xxxlamut"); !slices.Equal(got, dative) {
		t.Errorf("xxxlamut fills the cells %v", got)
	}
}

func TestCompoundsAreSplitAtTheirJoints(t *testing.T) {
	l, want := invent(600), map[string]string{}
	for i := 1; i < 200; i += 2 { // these stems are of nouns in -a
		modifier, head := l.stems[i]+"a", l.stems[i+202]
		first := []string{modifier, modifier + "x", l.stems[i]}[i%3]
		l.add(first+head, 0)
		want[first+head+"a"] = modifier + " " + head + "a"
	}
	words, got := l.compile(t, compile.Input{Compounds: compile.CompoundHabits{Joints: map[string][]string{"N": {"+x", "-a", "+k"}}}})
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the compounds are %v, want %v", got, want)
	}
	unknown := l.stems[5] + "ax" + l.stems[7] + "a"
	if _, split := words.Structure(
		word.Entry{Lemma: unknown},
	); split == nil || split.Modifier.Lemma != l.stems[5]+"a" ||
		split.Head.Lemma != l.stems[7]+"a" {
		t.Errorf("%s is split as %+v", unknown, split)
	}
	if slices.ContainsFunc(words.Compounding.Joints, func(j table.Joint) bool { return j.Added == "k" }) {
		t.Errorf("a joint that no word has was kept: %+v", words.Compounding.Joints)
	}
}

func TestAWordThatIsFarCommonerThanItsPartsIsNoCompound(t *testing.T) {
	l := invent(500)
	for i := 1; i < 200; i += 2 {
		l.add(l.stems[i]+"a"+l.stems[i+202], 0)
	}
	common := &l.entries[len(l.entries)-1]
	common.Frequency = 1e9
	if _, got := l.compile(t, compile.Input{}); len(got) != 99 || got[common.Lemma] != "" {
		t.Errorf("%d of 100 are compounds, and the common one has the parts %q; want 99, and none", len(got), got[common.Lemma])
	}
}

func TestTakingKeysBackLeavesNothingBehind(t *testing.T) {
	corrections, _ := family.ParseCorrections("", "join corn k8s\napart saw see")
	plain, corrected := testTable(t, nil), testTable(t, corrections)
	if _, known := corrected.Spelling("k8s"); !known {
		t.Fatal("the corrected table lacks k8s")
	}
	if before := corrected.Words.Before(corrected.Built); before.Data() != plain.Words.Data() || before.Records != plain.Words.Records {
		t.Error("the words beneath the corrections are not those that were built")
	}
}

// FuzzDamagedTablesDoNotPanic goes behind the checksum.
func FuzzDamagedTablesDoNotPanic(f *testing.F) {
	content, _ := testTable(f, nil).MarshalBinary()
	f.Add(content, "Unkindnesses")
	f.Add(content, "hausstraßen")
	f.Fuzz(func(_ *testing.T, content []byte, w string) {
		words, err := table.Open(string(content))
		if err != nil {
			return
		}
		words.Key(w, table.Root)
		path := words.Follow(w)
		words.Readings(path.Form)
		words.Cells(path.Form)
		words.Structure(word.Entry{Lemma: path.Lemma})
	})
}
