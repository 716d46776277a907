package inflect

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// An invented language has two classes of noun and one of verb. Each frame has its share of a lexeme's tokens.
var classes = []map[string]float64{
	{"*a": 0.5, "*as": 0.25, "*ai": 0.15, "*amut": 0.1},
	{"*o": 0.5, "*os": 0.25, "*oi": 0.15, "*omut": 0.1},
	{"*er": 0.3, "*ek": 0.25, "*eku": 0.15, "*enti": 0.12, "*evam": 0.1, "*elis": 0.08},
}

var citations = []string{"*a", "*o", "*er"}

type invented struct {
	counts map[string]int
	lemmas map[string]string
	stems  []string
}

// invent draws a text's counts. Stem i is of class i%3, and the first are the commonest.
// Every fifth verb has an agent noun, whose use has nothing to do with the verb's.
func invent(stems int, seed uint64) invented {
	random := rand.New(rand.NewPCG(seed, 0))
	l := invented{counts: map[string]int{}, lemmas: map[string]string{}}
	add := func(stem string, class int, use float64) {
		for _, frame := range slices.Sorted(maps.Keys(classes[class])) {
			form := strings.Replace(frame, "*", stem, 1)
			l.lemmas[form] = strings.Replace(citations[class], "*", stem, 1)
			if n := int(use*classes[class][frame]*math.Exp(0.5*random.NormFloat64()) + random.Float64()); n > 0 {
				l.counts[form] = n
			}
		}
	}
	for len(l.stems) < stems {
		stem := ""
		for i := range 5 {
			letters := []string{"bcdfghlmnprstvz", "aeiou"}[i%2]
			stem += string(letters[random.IntN(len(letters))])
		}
		if i := len(l.stems); !slices.Contains(l.stems, stem) {
			l.stems = append(l.stems, stem)
			add(stem, i%3, 1500/float64(i+5))
			if i%15 == 2 {
				add(stem+"itor", 1, 1500/float64(5+random.IntN(stems)))
			}
		}
	}
	return l
}

func (l invented) text() string {
	var text strings.Builder
	for _, form := range slices.Sorted(maps.Keys(l.counts)) {
		text.WriteString(strings.Repeat(form+"\n", l.counts[form]))
	}
	return text.String()
}

func learned(t *testing.T, text string, in Input) (Result, lemmas) {
	t.Helper()
	read, err := corpus.Read(t.Context(), []string{write(t, t.TempDir(), "text.txt", text)}, corpus.Options{Known: in.Known(), MinCount: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer read.Close()
	result, err := Run(t.Context(), in, read)
	if err != nil {
		t.Fatal(err)
	}
	known := lemmas{}
	for _, e := range result.Vocabulary.Entries() {
		known[e.Lemma] = e.Lemma
	}
	for _, f := range slices.Backward(result.Forms) {
		known[f.Spelling] = result.Vocabulary.Lemma(f.Entry)
	}
	return result, known
}

// lemmas gives that of each known spelling's likeliest reading.
type lemmas map[string]string

func lemmaOf(known lemmas, w string) string { return known[w] }

func TestAnInventedLanguage(t *testing.T) {
	l := invent(600, 1)
	result, p := learned(t, l.text(), Input{Open: true})
	var gold, found []int
	numbers, named := map[string]int{}, 0
	number := func(lemma string) int {
		numbers[lemma] = cmp.Or(numbers[lemma], len(numbers)+1)
		return numbers[lemma]
	}
	for form := range l.counts {
		gold, found = append(gold, number(l.lemmas[form])), append(found, number(lemmaOf(p, form)))
		if lemmaOf(p, form) == l.lemmas[form] {
			named++
		}
	}
	if score, _ := learn.Grouping(gold, found); score.Precision < 0.97 || score.Recall < 0.95 {
		t.Errorf("B-cubed is %+v", score)
	}
	if named < len(gold)*6/10 {
		t.Errorf("only %d of %d forms have the citation form as their lemma", named, len(gold))
	}
	noun, total := l.stems[0], 0
	for frame := range classes[0] {
		total += l.counts[strings.Replace(frame, "*", noun, 1)]
	}
	if got := result.Vocabulary.Frequency(result.Vocabulary.ID(word.Entry{Lemma: noun + "a"})); got != float64(total) {
		t.Errorf("the lexeme %sa has the frequency %v, want the %d of its forms", noun, got, total)
	}
	if verb := l.stems[2]; lemmaOf(p, verb+"itoros") == lemmaOf(p, verb+"er") {
		t.Errorf("the agent noun of %ser is taken for its form", verb)
	}
}

func TestLexemesCompeteForAStem(t *testing.T) {
	l := invent(600, 2)
	for frame, share := range classes[0] {
		l.counts[strings.Replace(frame, "*", "kas", 1)] = int(400 * share)
	}
	for frame, share := range classes[2] {
		l.counts[strings.Replace(frame, "*", "kas", 1)] = int(40 * share)
	}
	_, p := learned(t, l.text(), Input{Open: true})
	if noun, verb := lemmaOf(p, "kasas"), lemmaOf(p, "kaseku"); noun != "kasa" || verb == noun || verb != lemmaOf(p, "kaser") {
		t.Errorf("kasas is a form of %s, and kaseku of %s", noun, verb)
	}
}

func TestFreeFormsJoinGivenLemmas(t *testing.T) {
	l := invent(600, 4)
	noun := word.Entry{Lemma: l.stems[0] + "a", POS: word.Noun}
	for name, in := range map[string]Input{
		"a table":     {Open: true, Forms: []word.Inflection{{Form: l.stems[0] + "as", Entry: noun}}},
		"a word list": {Words: []word.Counted{{Entry: noun}}},
	} {
		result, _ := learned(t, l.text(), in)
		got := result.Vocabulary.LemmasOf(result.Forms, word.Entry{Lemma: l.stems[0] + "amut"})
		if len(got) != 1 || result.Vocabulary.Entry(got[0]) != noun {
			t.Errorf("with %s, the form is of the entries %v", name, got)
		}
		if !in.Open && result.Vocabulary.Len() != 1 {
			t.Errorf("a list of one word gives %d entries", result.Vocabulary.Len())
		}
	}
}

func TestListedWordsStayLemmas(t *testing.T) {
	l := invent(600, 5)
	result, _ := learned(t, l.text(), Input{Words: word.VocabularyOf(l.stems[0]+"a", l.stems[0]+"as").Entries()})
	if result.Vocabulary.Len() != 2 {
		t.Errorf("the entries are %v", result.Vocabulary.Entries())
	}
}

func TestHunspellIsEvidence(t *testing.T) {
	l, folder := invent(300, 6), t.TempDir()
	dic := "3\nzurba/A\nwom/I\n"
	for i := 0; i < len(l.stems); i += 3 {
		dic += l.stems[i] + "a/A\n"
	}
	write(t, folder, "x.aff", "SET UTF-8\nSFX A Y 3\nSFX A 0 s .\nSFX A 0 i .\nSFX A 0 mut .\nSFX I Y 1\nSFX I om ymmen om\n")
	dictionary, err := hunspell.Read(input.File{Path: write(t, folder, "x.dic", dic)})
	if err != nil {
		t.Fatal(err)
	}
	l.counts["zurbas"], l.counts["zurbai"], l.counts["wom"], l.counts["wymmen"] = 5, 3, 20, 9
	_, p := learned(t, l.text(), Input{Open: true, Hunspell: dictionary})
	for form, want := range map[string]string{
		"zurbas": "zurba", "zurba": "zurba", // a lemma that the text lacks
		"wymmen":          "wom",            // a form that no pattern gives
		l.stems[1] + "os": l.stems[1] + "o", // a word that the dictionary lacks
	} {
		if got := lemmaOf(p, form); got != want {
			t.Errorf("%s is a form of %q, want %s", form, got, want)
		}
	}
}

func TestClitics(t *testing.T) {
	text := "l'eau l'eau eau l'air l'air air l'an l'an an l'orge, aujourd'hui, O'Neil O'Hara O'Day neil hara day, " +
		"isn't didn't wasn't hasn't aren't won't won't won can't can't can don't don't don"
	_, p := learned(t, text, Input{Open: true})
	for form, want := range map[string]string{"l'eau": "eau", "l'orge": "orge", "aujourd'hui": "aujourd'hui", "isn't": "isn't"} {
		if got := lemmaOf(p, form); got != want {
			t.Errorf("%s is a form of %q, want %s", form, got, want)
		}
	}
}

func TestSameLexemesOnAnyNumberOfCores(t *testing.T) {
	text := invent(400, 7).text()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, _ := learned(t, text, Input{Open: true})
	runtime.GOMAXPROCS(5)
	if five, _ := learned(t, text, Input{Open: true}); !reflect.DeepEqual(one.Forms, five.Forms) {
		t.Error("the forms differ")
	}
}

func TestBuiltInModelHasTodaysFeatures(t *testing.T) {
	l := invent(150, 8)
	d := &Dataset{Lemmas: l.lemmas, Dictionaries: []*Dictionary{nil}}
	for _, form := range slices.Sorted(maps.Keys(l.counts)) {
		d.Words = append(d.Words, word.Counted{Entry: word.Entry{Lemma: form}, Frequency: float64(l.counts[form])})
	}
	fresh, err := Train(t.Context(), []*Dataset{d}, 1)
	if err != nil {
		t.Fatal(err)
	}
	features := func(m *Model) [][]string {
		return [][]string{m.Patterns[0].Features, m.Pairs[0].Features, m.Groups[0].Features, m.Citation[0].Features}
	}
	if got, want := features(BuiltIn()), features(fresh); !reflect.DeepEqual(got, want) {
		t.Errorf("the built-in model has the features\n%q\nand the code\n%q\nTrain it again.", got, want)
	}
}
