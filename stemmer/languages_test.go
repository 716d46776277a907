package stemmer_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/stemmer"
	"wordkin.example/wordkin/stemmer/de"
	"wordkin.example/wordkin/stemmer/en"
	"wordkin.example/wordkin/stemmer/es"
	"wordkin.example/wordkin/stemmer/fr"
	"wordkin.example/wordkin/stemmer/it"
	"wordkin.example/wordkin/stemmer/nl"
	"wordkin.example/wordkin/stemmer/pl"
	"wordkin.example/wordkin/stemmer/pt"
	"wordkin.example/wordkin/stemmer/ru"
	"wordkin.example/wordkin/stemmer/sv"
)

var tables = map[string]func() *stemmer.Table{
	"de": de.Table, "en": en.Table, "es": es.Table, "fr": fr.Table, "it": it.Table,
	"nl": nl.Table, "pl": pl.Table, "pt": pt.Table, "ru": ru.Table, "sv": sv.Table,
}

// In each row, the words between two bars share a key at the default level, and no others do.
func TestEverydayKeys(t *testing.T) {
	for _, row := range []string{
		"fr: être est | mettre | mission missions | vin vins | venir | œil yeux | cœur coeur | réfrigérateur refrigerateur",
		"es: haber ha | nos | no | conjeturar conjetúrenlo | plugin plugins",
		"pt: sua | suar | fazer fez | abalar abalásseis",
		"pl: mieć ma mam | mama | życie | żyto | chudy najchudszego | miłość milosc",
		"sv: förälder föräldrar | vilja vill | kafé kafe | EU EU:s",
		"ru: мочь может | электросамокат электросамокатов | паникёр паникер | книга кни́га",
		"de: Ruß Rußes | Russe | Kuss Kuß Kusses | blass blaß blasse",
		"de: heißen heißt | heiß | zulassen zugelassen | dramatisieren dramatisierenden",
		"de: Akkuschrauber Akkuschraubern | schon | schön schoen",
		// The head of a new compound is a noun, even where its spelling is usually a verb's.
		"de: Pinguinwunsch Pinguinwünsche Pinguinwünschen | Pinguinspiel Pinguinspielen | Abbruchrate | Abbruchrat",
		"de: hinwegwünschen hinwegwünsche | windzerzaust windzerzauste windzerzausten",
		"de: Gerät Geraete | Kopfhörer Kopfhoerer | Schlüter Schlueter | groß gross GROSSE | anschließend ANSCHLIESSEND",
		"de: Arbeiter Arbeiter*innen | Kunde Kund:innen | Delfin Delphin",
		"de: Buche | gebucht buchte",
		"es: alma almas | almo",
		"en: ad ads | API APIs | HTTPS | http | microservice microservices | hoodie hoodies",
		"it: agglomerare agglomeravate | città citta",
		"nl: email e-mail | kind kinderen",
		// A key joins the words for one idea, and leaves out agents, instruments, patients and diminutives.
		"en: drive drives | driver drivers | slip | slippers | employ employment | employer | employee | compute computation | computers",
		"fr: employeur | employé | manteau | mante | livrer livraison",
		"de: Brot | Brötchen | drucken | Drucker | liefern Lieferung",
		"sv: leverera leverans | leverantör", "ru: доставить доставка", "nl: week | weekend",
	} {
		code, groups, _ := strings.Cut(row, ": ")
		s, _ := tables[code]().Stemmer(stemmer.Search)
		groupOf := map[string]string{}
		for group := range strings.SplitSeq(groups, " | ") {
			words := strings.Fields(group)
			key := s.Stem(words[0])
			if other, taken := groupOf[key]; taken {
				t.Errorf("%s: {%s} and {%s} share the key %s", code, group, other, key)
			}
			groupOf[key] = group
			for _, w := range words {
				if got := s.Stem(w); got != key {
					t.Errorf("%s: %s has the key %s, and %s has %s", code, w, got, words[0], key)
				}
			}
		}
	}
}

// Each pair is a spelling and its key at the level Lemma.
func TestEverydayLemmas(t *testing.T) {
	for code, pairs := range map[string]string{
		"de": "Hüte Hut, Tabletten Tablette, klappt klappen, reiste reisen, umfassende umfassend, Patronen Patrone",
		"es": "frutas fruta, frutos fruto, diferentes diferente, vamos ir, senos seno, llegadas llegada, empleados empleado",
		"fr": "portes porte, retraites retraite, connue connaître, savons savoir, sorties sortie, arrivées arrivée",
		"it": "bisogni bisogno, partite partita, prevista prevedere, tedesche tedesco, saluti saluto",
		"nl": "stond staan, schepen schip, gedachten gedachte, sneeuw sneeuw, verschil verschil, opvallende opvallend",
		"pl": "macie mieć, te ten, spadła spaść, danych dane, wyjścia wyjście",
		"pt": "seja ser, quer querer, dados dado, milhas milha, saídas saída, começo começo",
		"ru": "счастья счастье, счастие счастье, объем объём, полей поле, физики физика, денег деньги",
		"sv": "nötter nöt, skar skära, tyskar tysk, samma samma, politiker politiker",
	} {
		s, _ := tables[code]().Stemmer(stemmer.Lemma)
		for pair := range strings.SplitSeq(pairs, ", ") {
			if form, want, _ := strings.Cut(pair, " "); s.Stem(form) != want {
				t.Errorf("%s: %s has the key %s, want %s", code, form, s.Stem(form), want)
			}
		}
	}
}

// sample returns the words of a table that start as some random ones do.
func sample(t *table.Table, random *rand.Rand) (words []string) {
	var letters []rune
	for letter := range rune(0x460) {
		if unicode.In(letter, unicode.Latin, unicode.Cyrillic) && unicode.IsLower(letter) && t.Words.Step(t.Words.Start(), letter) != 0 {
			letters = append(letters, letter)
		}
	}
	for len(words) < 20_000 {
		prefix, state := "", t.Words.Start()
		for range 40 {
			if letter := letters[random.IntN(len(letters))]; t.Words.Step(state, letter) != 0 {
				prefix, state = prefix+string(letter), t.Words.Step(state, letter)
			}
		}
		n := 0
		for w := range t.Words.All(prefix) {
			if words, n = append(words, w), n+1; n == 20 {
				break
			}
		}
	}
	return words
}

// typings returns a word with each declared letter replaced, with all of them replaced, and in capitals.
func typings(t *table.Table, w string) []string {
	all := []string{t.Plain(w), word.Fold(strings.ToUpper(strings.ReplaceAll(w, "ß", "ss")))}
	for _, pairs := range []map[string]string{t.Orthography.Typed, t.Orthography.AlsoTyped} {
		for letter, typed := range pairs {
			if strings.Contains(w, letter) && (typed != "" || t.Plain(w) == t.Plain(strings.ReplaceAll(w, letter, ""))) {
				all = append(all, strings.ReplaceAll(w, letter, typed))
			}
		}
	}
	return all
}

func TestAKnownWordKeepsItsKeyHoweverItIsTyped(t *testing.T) {
	for code, open := range tables {
		words := (*table.Table)(open())
		for _, w := range sample(words, rand.New(rand.NewPCG(1, 2))) {
			if word.Fold(word.Capitalise(w)) != w { // the capital of ı is that of i
				continue
			}
			key := words.Key(w, table.Search)
			if got := words.Key(word.Capitalise(w), table.Search); got != key || words.Key(key, table.Search) != key {
				t.Fatalf(
					"%s: %s has the key %s, but %s with a capital, and its key has %s",
					code,
					w,
					key,
					got,
					words.Key(key, table.Search),
				)
			}
			for _, typed := range typings(words, w) {
				got := words.Key(typed, table.Search)
				// It may be another word, or another word's spelling too: peche is pêche as well as péché.
				meant, known := words.Spelling(typed)
				if got != key && (!known || word.Fold(meant) == w) {
					t.Fatalf("%s: %s has the key %s, but %s has %s", code, w, key, typed, got)
				}
			}
		}
	}
}

// Unknown words are made by joining the start of one known word to the end of another.
func TestKeysOfUnknownWordsNest(t *testing.T) {
	for code, open := range tables {
		words, random := (*table.Table)(open()), rand.New(rand.NewPCG(3, 4))
		known := sample(words, random)
		for range 5000 {
			first, last := []rune(known[random.IntN(len(known))]), []rune(known[random.IntN(len(known))])
			w := string(first[:1+random.IntN(len(first))]) + string(last[random.IntN(len(last)):])
			// Beside a clitic, the two spellings may be two known words.
			_, isKnown := words.Spelling(w)
			if !isKnown && !strings.Contains(w, "'") && words.Key(words.Plain(w), table.Root) != words.Key(w, table.Root) {
				t.Fatalf("%s: %s and %s have different keys", code, w, words.Plain(w))
			}
			for level := range table.NoLevel {
				for key, higher := words.Key(w, level), level; higher < table.NoLevel; higher++ {
					if words.Key(key, higher) != words.Key(w, higher) {
						t.Fatalf("%s: %s has the %s key %s, but their %s keys differ", code, w, level, key, higher)
					}
				}
			}
		}
	}
}
