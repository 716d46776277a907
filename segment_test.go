package wordkin_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/dutch"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/french"
	"wordkin.example/wordkin/german"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/italian"
	"wordkin.example/wordkin/polish"
	"wordkin.example/wordkin/portuguese"
	"wordkin.example/wordkin/russian"
	"wordkin.example/wordkin/spanish"
	"wordkin.example/wordkin/swedish"
)

var builtInLexicons = map[string]func() *wordkin.Lexicon{
	"de": german.Lexicon, "en": english.Lexicon, "es": spanish.Lexicon, "fr": french.Lexicon, "it": italian.Lexicon,
	"nl": dutch.Lexicon, "pl": polish.Lexicon, "pt": portuguese.Lexicon, "ru": russian.Lexicon, "sv": swedish.Lexicon,
}

// pieces returns a word's plain and surface morphemes.
func pieces(t *testing.T, l *wordkin.Lexicon, w string) (plain, surface []string) {
	t.Helper()
	found, err := l.Segment(w)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range found.Morphemes {
		plain, surface = append(plain, m.Plain), append(surface, m.Surface)
	}
	return plain, surface
}

// The words are lemmas and their forms, and new words that are made of those: compounds, and scraps with real endings.
func TestSurfacePiecesSpellTheWord(t *testing.T) {
	for code, open := range builtInLexicons {
		t.Run(code, func(t *testing.T) {
			l, random := open(), rand.New(rand.NewPCG(1, 2))
			words := (*query.Lexicon)(l).Data().Vocabulary
			lemma := func() string { return words.Entries()[random.IntN(words.Len())].Lemma }
			for range 150 {
				first, form := lemma(), lemma()
				if paradigms, _ := l.Forms(form); len(paradigms) > 0 && len(paradigms[0].Forms) > 0 {
					form = paradigms[0].Forms[random.IntN(len(paradigms[0].Forms))].Form
				}
				letters := []rune(form)
				scrap := string(letters[random.IntN(len(letters)):])
				for _, w := range []string{
					first, form, strings.ToUpper(form), first + strings.ToLower(form), first + "-" + form, "l'" + form, "zorb" + scrap, first + scrap,
				} {
					plain, surface := pieces(t, l, w)
					if strings.Join(surface, "") != w || slices.Contains(surface, "") || slices.Contains(plain, "") {
						t.Errorf("%s is %q, spelled %q", w, plain, surface)
					}
				}
			}
		})
	}
}

func TestSegmentsOfEverydayWords(t *testing.T) {
	for _, c := range []struct{ code, word, want string }{
		{"de", "Kinder", "Kind er: Kind er"},
		{"de", "Häusern", "Haus ern: Häus ern"},
		{"de", "ging", "gehen: ging"},
		{"de", "abgesagt", "ab ge sagen t: ab ge sag t"},
		{"de", "Arbeitsplätze", "Arbeit Platz e: Arbeits plätz e"},
		{"en", "cities", "city s: citi es"},
		{"en", "stopped", "stop ed: stopp ed"},
		{"en", "impossible", "in possible: im possible"},
		{"en", "bottlings", "bottle ing s: bottl ing s"},
		{"en", "well-being", "well be ing: well- be ing"},
		{"en", "explosive", "explode ive: explos ive"},
		{"en", "fascinate", "fascinate: fascinate"},
		{"en", "teacher's", "teach er 's: teach er 's"},
		{"en", "hepatomegalies", "hepato megaly s: hepato megali es"},
		{"en", "glorpification", "glorp ify ation: glorp ific ation"},
		{"es", "cantábamos", "cantar ábamos: cant ábamos"},
		{"fr", "refaire", "re faire: re faire"},
		{"fr", "votez", "voter ez: vot ez"},
		{"fr", "l'homme", "le homme: l' homme"},
		{"nl", "gewerkt", "ge werken t: ge werk t"},
		{"pl", "biografia", "bio grafia: bio grafia"},
		{"pl", "nauczyciel", "na uczyć ciel: na uczy ciel"},
		{"pl", "przedszkole", "przed szkoła e: przed szkol e"},
		{"ru", "книгами", "книга ами: книг ами"},
		{"ru", "напиваться", "на пить вать ся: на пи вать ся"},
		{"ru", "мылась", "мыть ла ся: мы ла сь"},
	} {
		plain, surface := pieces(t, builtInLexicons[c.code](), c.word)
		if got := strings.Join(plain, " ") + ": " + strings.Join(surface, " "); got != c.want {
			t.Errorf("%s is %s, want %s", c.word, got, c.want)
		}
	}
}

func TestAffixesAreRealOnes(t *testing.T) {
	for code, c := range map[string]struct{ real, unreal []string }{
		"de": {[]string{"-ung", "-heit", "ver-"}, []string{"-werk", "grund-", "-gefärbt"}}, // parts of compounds
		"en": {[]string{"-ness", "un-", "in-"}, []string{"-ound", "-eath", "-inal"}},       // mere letters: found, death, nominal
		"pl": {[]string{"pod-…-e", "przed-…-e", "-ość"}, []string{"jasno-"}},               // one rule lists pod- and przed-
	} {
		affixes, err := builtInLexicons[code]().Affixes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.Concat(c.real, c.unreal) {
			listed := slices.ContainsFunc(affixes, func(a wordkin.Affix) bool { return a.Affix == name })
			if listed != slices.Contains(c.real, name) {
				t.Errorf("%s: %s is listed: %v", code, name, listed)
			}
		}
	}
}
