package hunspell

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
)

const plural = "SFX A Y 1\nSFX A 0 s .\n"

var faulty = []struct {
	name, aff, dic     string
	accepted, rejected string
	counted            string // as file:line×count
	// hunspellGivesUp marks faults after which the program, in version 1.7, reads no more of the file.
	hunspellGivesUp bool
}{
	{"alias with a letter", "AF 1\nAF A\n" + plural, "1\ngrad/1i\n", "grad grads", "gradi", "", false},
	{"alias out of range", "AF 1\nAF A\n" + plural, "4\nant/1\ncat/9\ndog/0\nhen/A\n",
		"ants cat dog hen", "cats dogs hens", "x.dic:3×3", false},
	{"alias of an affix", "AF 1\nAF A\nSFX A Y 1\nSFX A 0 s/7 .\n", "1\ncat/1\n", "cats", "catss", "x.aff:4×1", false},
	{"open bracket", "SFX A Y 2\nSFX A 0 s [ab\nSFX A 0 ed .\n", "1\ncab/A\n", "cab cabed", "cabs", "x.aff:2×1", false},
	{"Latin-1 in a word", "SET UTF-8\n" + plural, "2\ncaf\xe9/A\ncat/A\n", "cats", "café caf", "x.dic:2×1", false},
	{"Latin-1 in a field", "SET UTF-8\n", "1\ndog st:d\xe9\n", "dog", "dé", "x.dic:2×1", false},
	{"Latin-1 in an affix", "SET UTF-8\nSFX A Y 2\nSFX A 0 \xe9 .\nSFX A 0 s .\n", "1\ncat/A\n", "cats", "caté", "x.aff:3×1", false},
	{"unknown flag type", "FLAG short\n" + plural, "1\ncat/A\n", "cats", "catss", "x.aff:1×1", false},
	{"long word", "", "2\n" + strings.Repeat("a", 300) + "\ncat\n", "cat", "a", "x.dic:2×1", false},
	{"field alias", "AM 1\nAM po:n\n" + plural, "1\ncat/A\t7\n", "cat cats", "catss", "x.dic:2×1", true},
	{"short rule", "SFX A Y 2\nSFX A 0\nSFX A 0 s .\n", "1\ncat/A\n", "cats", "catss", "x.aff:2×1", true},
	{"no header", "SFX B 0 ed .\n" + plural, "1\ncat/AB\n", "cats", "cated", "x.aff:1×1", true},
}

func TestFaultyLinesAreCounted(t *testing.T) {
	for _, c := range faulty {
		file := folder(t, map[string]string{"x.aff": c.aff, "x.dic": c.dic})("x")
		file.Skips = &input.Skips{}
		d, err := Read(file)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		d = roundTrip(t, d)
		known := slices.DeleteFunc(strings.Fields(c.accepted+" "+c.rejected), func(w string) bool { return d.Readings(w) == nil })
		counted := ""
		for _, skip := range file.Skips.List() {
			counted += fmt.Sprintf("%s:%d×%d", filepath.Base(skip.File), skip.Line, skip.Count)
		}
		if strings.Join(known, " ") != c.accepted || counted != c.counted {
			t.Errorf("%s: knows %v and counts %q; want %s and %q", c.name, known, counted, c.accepted, c.counted)
		}
	}
}

func TestHunspellReadsFaultyLinesAlike(t *testing.T) {
	_, err := exec.LookPath("hunspell")
	need(t, err)
	for _, c := range faulty {
		if c.hunspellGivesUp {
			continue
		}
		file := folder(t, map[string]string{"x.aff": c.aff, "x.dic": c.dic})("x")
		misspelt := runHunspell(t, file.Path, "-l", strings.Fields(c.accepted+" "+c.rejected))
		for _, w := range strings.Fields(c.accepted + " " + c.rejected) {
			if _, rejected := misspelt[w]; rejected != slices.Contains(strings.Fields(c.rejected), w) {
				t.Errorf("%s: hunspell disagrees on %s", c.name, w)
			}
		}
	}
}
