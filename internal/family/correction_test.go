package family

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const want = "join a b_V\napart \"ad hoc\" c d\n"
	for _, text := range []string{
		want,
		"join a, b_V\napart\tad hoc\tc\td\t# one, two",
		"# a title\n\nJOIN:\ta\tb_v\t\t\r\n,,,\r\nApart,\"ad hoc\",c,d # why\r\njoin a b_V",
		`"join";"a";"b_V";""` + "\n" + `"apart";"ad hoc";"c";"d"`,
	} {
		if list, err := ParseCorrections("f", text); err != nil || list.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, list, err, want)
		}
	}
}

func TestBuiltInCorrectionsGiveWayOnlyWhereTheUserDisagrees(t *testing.T) {
	const builtIn = "form savoir savons sais\nform sortie sortie\napart fan fare\nroot corner kantoor\n"
	for own, want := range map[string]string{
		"form fare facci":    builtIn,
		"form savon savons":  "form savoir sais\nform sortie sortie\napart fan fare\nroot corner kantoor\n",
		"form sais sais":     "form savoir savons\nform sortie sortie\napart fan fare\nroot corner kantoor\n",
		"apart sais savoir":  "form sortie sortie\napart fan fare\nroot corner kantoor\nform savoir savons\n",
		"join fan fare":      "form savoir savons sais\nform sortie sortie\nroot corner kantoor\n",
		"base corner corn":   "form savoir savons sais\nform sortie sortie\napart fan fare\nroot kantoor\n",
		"form sortir sortie": "form savoir savons sais\napart fan fare\nroot corner kantoor\n",
	} {
		user, _ := ParseCorrections("own", own)
		given, _ := ParseCorrections("built in", builtIn)
		if got := user.Over(given).String(); got != own+"\n"+want {
			t.Errorf("%s over the built-in lines gives\n%s", own, got)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"join a b\nmerge c d":                   `2: a correction starts with "join", "apart", "base", "root" or "form", not "merge"`,
		"apart a_N a_V\njoin a_V a_N":           "1: a_N and a_V cannot be kept apart",
		"join a_N x\njoin x a_V\napart a_N a_V": "3: a_N and a_V cannot be kept apart",
		"apart a_N a_V\njoin a a_V":             "1: a_N and a_V cannot be kept apart",
		"base a b\napart b a":                   "2: b and a cannot be kept apart",
		"base a b\nbase a_N c":                  "2: a_N cannot be both made from b and made from c",
		"form go went\nroot went":               "2: went cannot be both a form of go and a root",
		"base a b\nbase b c\nform a c":          "3: c cannot be a form of a: it would come from itself",
		"base a b c":                            "1: base needs two words",
		"apart a":                               "1: apart needs two or more words",
		"apart a C\njoin a b\njoin c b":         "1: a and C cannot be kept apart",
		"apart Weg weg":                         "1: a word cannot be kept apart from itself",
		"join a " + strings.Repeat("b", 201):    "1: a word has more than 200",
	} {
		if _, err := ParseCorrections("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, want %q", text, err, want)
		}
	}
}

func TestHomographsMayBeApartBesideAJoin(t *testing.T) {
	if _, err := ParseCorrections("f", "apart a_N a_V\njoin a b\njoin a_N b\njoin a_N a_A"); err != nil {
		t.Error(err)
	}
}

func TestStoredContradictionKeepsThemApart(t *testing.T) {
	list, err := StoredCorrections("join a_N a_V\njoin x y\napart a_N a_V\n")
	if want := "apart a_N a_V\njoin x y\n"; err != nil || list.String() != want {
		t.Errorf("StoredCorrections = %q, %v; want %q", list, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("join a \"b c\" # d\napart x_Nm;y,z")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := ParseCorrections("f", text)
		if err != nil {
			return
		}
		if again, err := ParseCorrections("f", list.String()); err != nil || again.String() != list.String() {
			t.Errorf("%q prints as %q, which reads as %q, %v", text, list, again, err)
		}
	})
}
