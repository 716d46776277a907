package english

import (
	"strings"
	"testing"

	"wordkin.example/wordkin"
)

func TestSearchKeys(t *testing.T) {
	stemmer, err := Lexicon().Stemmer(wordkin.LevelSearch)
	if err != nil {
		t.Fatal(err)
	}
	groupOf := map[string]string{}
	for _, group := range []string{
		"universe", "university universities", "organ organs", "organic", "organize organization",
		"happy happiness", "unhappy", "corn", "corner", "hope hoped", "pain painful", "hopeless",
		"mouse mice", "write wrote written", "writer writers", "stand stood", "understand understood",
		"be is was", "year years", "say said", "tooth teeth", "publish published", "large larger", "off", "offer", "numb", "number",
		"color colour", "e-mail email", "microorganism micro-organism", "centre center", "anaemia anemia",
		"model modeled modelled", "travel traveled travelled", "label labeled labelled", "burn burned burnt", "address addressed",
		"rise rose risen", "roses", "route routing", "clean cleanly", "game gaming", "gamble",
		"TV TVs", "SSD SSDs", "chatbot chatbots", "counterparty counterparties", "logic logical", "man men men's",
	} {
		words := strings.Fields(group)
		key := stemmer.Stem(words[0])
		if other, taken := groupOf[key]; taken {
			t.Errorf("{%s} and {%s} share the key %s", group, other, key)
		}
		groupOf[key] = group
		for _, w := range words {
			if got := stemmer.Stem(strings.ToUpper(w)); got != key {
				t.Errorf("Stem(%s) = %s, want %s", w, got, key)
			}
		}
	}
	for w, key := range stemmer.All() {
		if again := stemmer.Stem(key); again != key {
			t.Fatalf("%s has the key %s, whose key is %s", w, key, again)
		}
	}
}

func TestBases(t *testing.T) {
	for derived, want := range map[string]string{
		"truth_N": "true_A", "depth_N": "deep_A", "length_N": "long_A", "death_N": "die_V", "solution_N": "solve_V", "French_A": "France_N",
		"leader_N": "lead_V", "unleaded_A": "leaded_A", "rocky_A": "rock_N", "active_A": "act_V", "action_N": "act_V",
		"unsustainable_A": "sustainable_A", "poetess_N": "poet_N", "kind_N": "", "turkey_N": "",
	} {
		kin, err := Lexicon().Family(derived)
		if err != nil {
			t.Fatal(err)
		}
		got := "no such member"
		for queue := kin.Families[0].Trees[:1:1]; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
			if m := queue[0]; m.Word == derived && m.Link == nil {
				got = ""
			} else if m.Word == derived {
				got = m.Link.Base
			}
		}
		if got != want {
			t.Errorf("the base of %s is %q, want %q", derived, got, want)
		}
	}
}

func TestIrregularFormsGetNoFalseEnding(t *testing.T) {
	for w, want := range map[string]string{
		"worse": "worse", "said": "say", "made": "make", "went": "go", "knives": "knife s", "oxen": "ox en",
	} {
		found, err := Lexicon().Segment(w)
		var plain []string
		for _, m := range found.Morphemes {
			plain = append(plain, m.Plain)
		}
		if got := strings.Join(plain, " "); err != nil || got != want {
			t.Errorf("%s is %q, %v; want %q", w, got, err, want)
		}
	}
}

func TestItsFileAloneIsRefusedByName(t *testing.T) {
	l, err := wordkin.Open("english.wk")
	if err == nil {
		_, err = l.Stemmer(wordkin.LevelSearch)
	}
	if err == nil || !strings.Contains(err.Error(), "english.wk: this file is only a part of a built-in lexicon") {
		t.Errorf("the error is %v", err)
	}
}

func TestADerivativeIsNoCompound(t *testing.T) {
	for w, want := range map[string]string{"governableness": "governableness", "governmentality": "governmentality", "sunlight": "sun light"} {
		if parts, err := Lexicon().Parts(w); err != nil || strings.Join(parts, " ") != want {
			t.Errorf("%s has the parts %v, %v; want %s", w, parts, err, want)
		}
	}
}
