package inflect

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const conlluSample = "# text = Cats were in the houses.\n" +
	"1\tCats\tcat\tNOUN\t_\tGender=Fem\t_\t_\t_\t_\n2\twere\tbe\tAUX\t_\t_\t_\t_\t_\t_\n" +
	"3-4\tinthe\t_\t_\t_\t_\t_\t_\t_\t_\n3\tin\t_\tADP\t_\t_\t_\t_\t_\t_\n3.1\tgone\tgo\tVERB\t_\t_\t_\t_\t_\t_\n" +
	"4\thouses\thouse\t_\tNNS\t_\t_\t_\t_\t_\n5\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_\n\n" +
	"1\tcats\tcat\tNOUN\t_\t_\t_\t_\t_\t_\n"

func TestTaggedCorpora(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"conllu": conlluSample,
		"vertical": "<text id=\"1\">\n<s>\nCats\tNNS\tcat\nwere\tMD\tbe\nin\tIN\t<unknown>\n" +
			"houses\tNNS\thouse|housing\n#\tSYM\t#\n</s>\n<s>\ncats\tNNS\tcat\n</s>\n",
		"lemma-first": "Cats\tcat\tNOUN\nwere\tbe\tAUX\nin\tin\tADP\nhouses\thouse\tNOUN\n.\t.\tPUNCT\ncats\tcat\tNOUN\n",
	} {
		c := mustCount(t, options{Open: true}, write(t, folder, name, content))
		got := fmt.Sprint(strings.Replace(entries(c), "Nf", "N", 1),
			contextsOf(c, "house"), shareOf(c, "cats", "cat_N"), shareOf(c, "Cats", "cat_N"))
		if want := "be_V:1 cat_N:2 house_N:1 in_X:1[cat_N:1]1 0"; got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
	mixed := mustCount(t, options{Open: true}, filepath.Join(folder, "conllu"), write(t, folder, "raw", "Houses, cats"))
	if got, want := entries(mixed), "be_V:1 cat_Nf:3 house_N:2 in_X:1"; got != want {
		t.Errorf("with raw text beside it, entries = %s, want %s", got, want)
	}
	rare := mustCount(t, options{Open: true, minCount: 2}, filepath.Join(folder, "conllu"), filepath.Join(folder, "raw"))
	if got, want := entries(rare), "cat_Nf:3 house_N:2"; got != want {
		t.Errorf("with a minimum of 2 in both together, entries = %s, want %s", got, want)
	}
	closed := mustCount(t, options{Words: listOf("cat", "house_V")}, filepath.Join(folder, "conllu"))
	if got, want := entries(closed), "cat:2 house_V:0"; got != want {
		t.Errorf("with a word list, entries = %s, want %s", got, want)
	}
}
