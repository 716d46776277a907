package hunspell

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
)

// A sample is a small dictionary, and the readings of some words as describe writes them.
type sample struct {
	name, aff, dic string
	readings       map[string]string
}

func describe(readings []Reading) string {
	var parts []string
	for _, r := range readings {
		part := r.Lemma
		if r.Prefix != "" {
			part = r.Prefix + "+" + part
		}
		if r.Suffix != "" {
			part += "+" + r.Suffix
		}
		if r.Derived {
			part += " (derived)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func parseText(aff, dic string) (*Dictionary, error) {
	return parse(source{input.File{Path: "x.aff"}, aff}, source{input.File{Path: "x.dic"}, dic})
}

func (s sample) parse(t testing.TB) *Dictionary {
	t.Helper()
	d, err := parseText(s.aff, s.dic)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var english = sample{"affixes", `
PFX U Y 1
PFX U 0 un .
PFX R N 1
PFX R 0 re .
SFX S Y 3
SFX S y ies [^aeiou]y
SFX S 0 s [aeiou]y
SFX S 0 s [^y]
SFX A Y 1
SFX A 0 able/US .
SFX G N 1
SFX G e ing e
SFX V Y 1
SFX V 0 ive/T .
SFX T Y 1
SFX T ve vity ve
`, "9\ntry/SR\nplay/S\ndrink/AS\ntie/USG\nact/V\nfoot/S\nfeet st:foot\nlay st:lie\nlay\ne/G\n", map[string]string{
	"try": "try", "tries": "try+ies", "trys": "", "plays": "play+s", "plaies": "",
	"retry": "re+try", "retries": "", "unties": "un+tie+s", "tiing": "tie+ing", "untiing": "",
	"drinkables": "drink+ables", "undrinkable": "un+drink+able", "undrinkables": "un+drink+ables",
	"undrink": "", "undrinks": "", "drinksable": "", "activity": "act+ivity",
	"feet": "foot", "lay": "lie, lay", "ing": "", "": "", "9": "",
}}

var traitSample = sample{"traits", `
NEEDAFFIX n
FORBIDDENWORD f
ONLYINCOMPOUND o
SFX S Y 1
SFX S 0 s .
SFX Z Y 1
SFX Z 0 0 .
SFX I Y 1
SFX I 0 i/nS .
SFX O Y 1
SFX O 0 en/o .
PFX P Y 1
PFX P 0 pre/n .
`, "8\nscissor/nS\nchat/nZS\nkniv/nS st:knife\nsheep/S\nsheeps/f\nbad/fS\nfugen/oS\nox/IOPS\n", map[string]string{
	"scissor": "", "scissors": "scissor+s", "chat": "chat", "knivs": "knife+s", "kniv": "",
	"sheep": "sheep", "sheeps": "", "Sheeps": "", "bad": "", "bads": "", "fugen": "", "fugens": "", "oxen": "",
	"oxi": "", "oxis": "ox+is", "preox": "", "preoxs": "pre+ox+s", "preoxi": "",
}}

var hungarian = sample{"derivation", `
SET UTF-8
NEEDAFFIX n
PFX M Y 2
PFX M 0 meg . ip:PREF sp:meg
PFX M 0 legmeg . ip:SUPERLATIVE sp:meg
PFX L Y 1
PFX L 0 l' . dp:le
SFX V Y 7
SFX V 0 t . is:PAST
SFX V 0 ás/N . ds:Ás ts:NOM
SFX V 0 ó/A . ds:Ó
SFX V 0 óbb . ds:Ó is:COMPARATIVE
SFX V 0 óságot . ds:Ó ds:sÁg is:ACC
SFX V 0 vánt . ds:vÁn is:ACC
SFX V 0 tabbság . is:COMPARATIVE ds:sÁg
SFX N Y 1
SFX N 0 ok . is:PLUR
SFX A Y 1
SFX A 0 ság/N . ds:sÁg
SFX D Y 1
SFX D 0 as . ds:s
SFX E Y 1
SFX E 0 asan . ds:s is:MODE
SFX Z Y 2
SFX Z 0 ozik/I . ds:z
SFX Z 0 oz . ds:z
SFX I Y 1
SFX I ik d ik is:IMPERATIVE
`, "6\nír/VML\nló\nlov/nD st:ló\nlovv/nE st:ló\nírat/N st:ír ds:tAt\nhám/Z\n", map[string]string{
	"írt": "ír+t", "megírt": "megír+t", "írás": "írás", "írások": "írás+ok", "megírások": "megírás+ok",
	"íróbb": "író+bb", "legmegíróbb": "leg+megíró+bb", "íróság": "íróság", "íróságot": "íróság+ot",
	"írvánt": "ír+vánt (derived)", "írtabbság": "ír+tabbság (derived)", "l'ír": "l'+ír (derived)",
	"lovvasan": "lovas+vasan", "írat": "írat", "íratok": "írat+ok", "hámozd": "hámoz+d",
}}

var samples = []sample{english, traitSample, hungarian,
	{"circumfix", "CIRCUMFIX X\nPFX A Y 1\nPFX A 0 leg/X .\nSFX C Y 2\nSFX C 0 obb .\nSFX C 0 abb/AX .\n", "1\nnagy/C\n", map[string]string{
		"nagyobb": "nagy+obb", "legnagyabb": "leg+nagy+abb", "nagyabb": "", "legnagy": "", "legnagyobb": "",
	}},
	{"a prefix brings a suffix", "PFX P Y 1\nPFX P s meny/K s\nSFX K Y 1\nSFX K 0 kan .\n", "1\nsatu/P\n", map[string]string{
		"menyatu": "meny+satu", "menyatukan": "meny+satu+kan", "satukan": "",
	}},
	{"complex prefixes", "SET UTF-8\nCOMPLEXPREFIXES\nPFX A Y 1\nPFX A 0 tek/B ö[^x]\nPFX B Y 1\nPFX B 0 met .\nSFX S Y 1\nSFX S 0 im .\n",
		"3\nöuro/AS\nöxo/A\nöra/A st:öre\n", map[string]string{
			"teköuro": "tek+öuro", "metteköuroim": "mettek+öuro+im", "Metteköuro": "mettek+öuro", "metöuro": "", "teköxo": "", "teköra": "tek+öre",
		}},
	{"full strip", "FULLSTRIP\nSFX A Y 1\nSFX A aller vais aller\n", "1\naller/A\n", map[string]string{"vais": "aller+vais"}},
	{"no full strip", "SFX A Y 1\nSFX A aller vais aller\n", "1\naller/A\n", map[string]string{"vais": ""}},
	{"letter case", "SET UTF-8\nKEEPCASE k\nCHECKSHARPS\nFORBIDDENWORD f\nSFX E Y 1\n" +
		"SFX E aus äuser aus\nSFX S Y 1\nSFX S 0 's .\nPFX L Y 2\nPFX L 0 l' .\nPFX L h l'H h\n",
		"11\nHaus/E\nessen\nEssen\nMcDonald/S\nCIA/S\nkm/k\nStraße\nmüßig/k\nEurope/L\nhomme/L\nijs\nIjs/f\n", map[string]string{
			"Häuser": "Haus+äuser", "HAUS": "Haus", "häuser": "Haus+äuser", "hAUS": "", "essen": "essen", "Essen": "Essen, essen",
			"MCDONALD'S": "McDonald+'s", "Mcdonald": "", "mcdonald": "", "CIA'S": "CIA+'s", "Cia": "", "km": "km", "Km": "", "KM": "",
			"STRASSE": "Straße", "Strasse": "", "MÜSSIG": "müßig", "Müßig": "müßig", "MÜßIG": "",
			"L'EUROPE": "l'+Europe", "l'Homme": "l'+homme", "Ijs": "",
		}},
	{"dotted i", "SET UTF-8\nLANG tr_TR\n", "3\nışık\nİzmir\nIrak\n", map[string]string{
		"IŞIK": "ışık", "Işık": "ışık", "İZMİR": "İzmir", "izmir": "İzmir", "IZMIR": "", "ırak": "Irak", "irak": "Irak",
	}},
	{"long flags", "FLAG long\nSFX Aa Y 1\nSFX Aa 0 s/aA .\nSFX aA Y 1\nSFX aA 0 x .\n", "2\ncat/ZzAa\ndog/zAaz\n", map[string]string{
		"cats": "cat+s", "catsx": "cat+sx", "dogs": "",
	}},
	{"number flags", "SFX 0 Y 1\nSFX 0 0 s .\nSFX 65000 Y 1\nSFX 65000 0 x .\nFLAG num\n", "2\ncat/7,0\ndog/065000,\n", map[string]string{
		"cats": "cat+s", "catx": "", "dogx": "dog+x", "dogs": "",
	}},
	{"Unicode flags", "SET UTF-8\nFLAG UTF-8\nSFX é Y 1\nSFX é 0 s .\n", "2\ncat/é\ndog/è\n", map[string]string{"cats": "cat+s", "dogs": ""}},
	{"byte flags among UTF-8", "SET UTF-8\nNAME sz\xf3t\xe1r\nSFX \xa0 Y 1\nSFX \xa0 0 ő .\n",
		"1\nfő/\x85\xa0\n", map[string]string{"főő": "fő+ő"}},
	{"aliases", "AF 2\nAF S # 1\nAF X\nAM 2\nAM st:mouse is:plural\nAM ds:er\nSFX S Y 1\nSFX S 0 r/2 . 2\nSFX X Y 1\nSFX X 0 s .\n",
		"3\nbake/1\nmice\t1\nmous/2\t1\n", map[string]string{"bakers": "baker+s", "mice": "mouse", "mouss": "mouse+s", "bakes": ""}},
	{"ignored letters", "SET UTF-8\nIGNORE \u064e\u064f\nPFX W Y 1\nPFX W 0 و\u064e .\n", "1\nك\u064eتب/W\n", map[string]string{
		"كتب": "كتب", "وك\u064fت\u064fب": "و+كتب", "\u064e": "",
	}},
	{"conversions", "SET UTF-8\nICONV 4\nICONV ij ĳ\nICONV IJ Ĳ\nICONV _x ks\n" +
		"ICONV ’ '\nOCONV 3\nOCONV ĳ ij\nOCONV Ĳ IJ\nOCONV ' ’\nSFX S Y 1\nSFX S 0 ’s [ĳ’]\n",
		"4\nĳs\nbĳ/S\nĲssel\nksax\n", map[string]string{"ijs": "ijs", "IJs": "ijs", "bij's": "bij+'s", "ijssel": "IJssel", "xax": "ksax"}},
	{"decomposed by ICONV", "SET UTF-8\nICONV 2\nICONV 가 \u1100\u1161\nICONV 간 \u1100\u1161\u11ab\nSFX N Y 1\nSFX N 0 \u11ab \u1161\n",
		"1\n\u1100\u1161/N\n", map[string]string{"간": "가+\u11ab"}},
	{"normalised", "SET UTF-8\nSFX S Y 1\nSFX S 0 s e\u0301\n", "2\ncafe\u0301/S\no’clock\n",
		map[string]string{"cafés": "café+s", "o'clock": "o'clock"}},
	{"untidy files",
		"\ufeffSET UTF-8\r\n# SFX S Y 1\r\nNEWS x\r\n SFX\tS Y 9 # plural\r\nSFX S 0 s\r\nSFX T Y 1\r\nSFX T 0 a .\r\nSFX T 0 b . # st:no\r\n" +
			"SFX S N 2\r\nSFX S Y 0\r\nSFX S 0 z .\r\n",
		"\ufeff1 # words\r\n\tnote\r\n/ note\r\n# note\r\n\r\nand\\/or/S\r\n" +
			"ice cream/S po:noun\r\nad hoc po:adv\r\ntrail \r\nxY/ST\t[CAT=n]\r\nrun # verb\r\n#/S",
		map[string]string{
			"and/ors": "and/or+s", "ice creams": "ice cream+s", "ad hoc": "ad hoc", "trail": "trail", "note": "", "# note": "",
			"xYb": "xY+b", "x": "xY", "xYz": "xY+z", "run": "run", "#s": "#+s",
		}},
	{"old Macintosh lines and no count", "SFX S Y 1\rSFX S 0 s .\r", "cat/S\rdog\r", map[string]string{"cats": "cat+s", "dog": "dog"}},
}

func TestReadings(t *testing.T) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			parsed := s.parse(t)
			for _, d := range []*Dictionary{parsed, roundTrip(t, parsed)} {
				for spelling, want := range s.readings {
					readings := d.Readings(spelling)
					if got := describe(readings); got != want || want == "" && readings != nil {
						t.Errorf("%q: got %q, want %q", spelling, got, want)
					}
				}
			}
		})
	}
}

func TestLemmas(t *testing.T) {
	for want, s := range map[string]sample{
		"act drink e foot lay lie play tie try": english,
		"chat knife ox sheep":                   traitSample,
		"hám ló ír írat":                        hungarian,
		"CIA McDonald":                          {aff: "SFX S Y 1\nSFX S 0 s .\n", dic: "2\nMcDonald\nCIA/S\n"},
	} {
		if got := strings.Join(slices.Collect(s.parse(t).Lemmas()), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestForms(t *testing.T) {
	for _, c := range []struct {
		sample
		lemma string
		limit int
		want  string
	}{
		{english, "drink", 99, "[drink drinks drinkable drinkables undrinkable undrinkables]"},
		{english, "drink", 2, "[drink drinks]"},
		{english, "drink", 0, "[]"},
		{english, "foot", 99, "[foot feet foots]"},
		{english, "feet", 99, "[]"},
		{english, "unknown", 99, "[]"},
		{traitSample, "sheep", 99, "[sheep]"},
		{traitSample, "ox", 99, "[ox oxs oxis preoxs preoxis]"},
		{hungarian, "írat", 99, "[írat íratok]"},
		{hungarian, "ír", 3, "[ír írt írtabbság]"},
	} {
		if got := fmt.Sprint(c.parse(t).Forms(c.lemma, c.limit)); got != c.want {
			t.Errorf("%s, %d: got %s, want %s", c.lemma, c.limit, got, c.want)
		}
	}
}

// Each word that a sample reads without a change of case or a derivation must also be generated.
func TestFormsAreComplete(t *testing.T) {
	for _, s := range samples {
		d := s.parse(t)
		for spelling := range s.readings {
			found, _ := d.analyse(nil, d.mirror(spelling))
			for _, a := range found {
				lemma := d.reading(a).Lemma
				if lemma == d.outward(d.lemma(a.entry)) && !d.reading(a).Derived && !d.flags(a.entry).is(onlyInCapitals) &&
					!slices.Contains(d.Forms(lemma, 999), spelling) {
					t.Errorf("%s: %s is not among the forms of %s", s.name, spelling, lemma)
				}
			}
		}
	}
}
