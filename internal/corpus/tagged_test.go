package corpus

import (
	"fmt"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/word"
)

func TestTaggedTokens(t *testing.T) {
	const plus = "# global.columns = FORM UPOS LEMMA DEPREL\n"
	for _, c := range []struct{ text, want string }{
		{plus + "cats\tNOUN\tcat\tnsubj\n", "cats/cat_N"},
		{"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n1\tcats\tcat\tNOUN\t_\t_\t0\troot\t_\t_\t*\n",
			"cats/cat_N"},
		{"# global.columns = ID FORM XPOS\n1\tmaja\tS\n", "maja/maja"},
		{plus + "tiedekunnan\tNOUN\ttiede#kunta\t_\nhọc sinh\tNOUN\thọc sinh\t_\nx2\tX\tx2\t_\n", "học sinh/học sinh_N tiedekunnan/tiedekunta_N"},
		{"led\tVVD\tlead-v\ncats\tNNS\tcat-n\n", "cats/cat_N led/lead_V"},
		{"cats\tcat-n\n", "cats/cat_N"},
		{"hundar\tNN\t|hund|\nfår\tNN\t|får|få|\nxyz\tNN\t|\n", "får/får_N hundar/hund_N xyz/xyz_N"},
		{"governors\tNNS\tI-NP\n", "governors/governors_N"},
		{"the DT B-NP O\ngovernors NNS I-NP O\n", "governors/governors_N the/the_X"},
		{"Cats\tcats\tnsubj\tcat\tNNS\n", "Cats/cat_N"},
		{"1\tcats\tcat\tNOUN\n2\tsat\tsit\tVERB\n", "cats/cat_N sat/sit_V"},
		{"<div>\ncats\tNNS\tcat\n</div>\n", "cats/cat_N"},
		{"went\tVVD\tgo\n", "went/go_V"},
		{"maja\tS\tmaja\n", "maja/maja"},
		{"majas\tS\tmaja\non\tV\tolema\nja\tJ\tja\nta\tP\ttema\n", "ja/ja majas/maja on/olema_V ta/tema"},
		{"cats\tn\tcat\nhuge\ts\thuge\n", "cats/cat_N huge/huge_A"},
		{"<s>\ncaf&#233;s\tNNS\tcaf&#233;\n&amp;\tCC\t&amp;\n</s>\n", "cafés/café_N"},
	} {
		text, err := Read(t.Context(), []string{write(t, t.TempDir(), "corpus", c.text)}, Options{})
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		var got []string
		for _, token := range text.Tagged {
			got = append(got, fmt.Sprint(token.Form, "/", word.Entry{Lemma: token.Headword(), POS: token.POS}))
		}
		for _, s := range text.Spellings {
			if s.Count > 0 {
				got = append(got, s.Text+"/"+s.Text)
			}
		}
		if text.Close(); strings.Join(got, " ") != c.want {
			t.Errorf("%q gives %q, want %s", c.text, got, c.want)
		}
	}
}

func TestSpellLemma(t *testing.T) {
	for _, c := range []struct{ form, lemma, want string }{
		{"tiedekunnassa", "tiede#kunta_N", "tiedekunta"},
		{"fotopoest", "foto_pood_N", "fotopood"},
		{"가능성", "가능+성_N", "가능성"},
		{"kiirelt", "kiire=lt_B", "kiirelt"},
		{"Tasa-arvon", "tasa#arvo_N", "tasa-arvo"},
		{"SM-liigakarsinnan", "SM#liiga#karsinta_N", "SM-liigakarsinta"},
		{"nuorelleparille", "nuori#pari_N", "nuoripari"},
		{"Jeugdgezondheidszorg", "jeugd_gezondheid_zorg_N", "jeugdgezondheidszorg"},
		{"slaventijd", "slaaf_tijd_N", "slaventijd"},
		{"sigarettenlucht", "sigaret_lucht_N", "sigarettenlucht"},
		{"aangeboden", "aan_bieden_V", "aanbieden"},
		{"legde", "uit_leggen_V", "uitleggen"},
		{"t.ex.", "till_exempel_B", "till exempel"},
		{"C#", "C#_N", "C#"},
		{"học_sinh", "học_sinh_N", "học_sinh"},
	} {
		if e := word.Parse(c.lemma); spellLemma(c.form, e.Lemma, e.POS) != c.want {
			t.Errorf("%s, with the form %s, is spelled %s, want %s", c.lemma, c.form, spellLemma(c.form, e.Lemma, e.POS), c.want)
		}
	}
}
