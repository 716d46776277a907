package study

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/input"
)

func file(t *testing.T, text string) input.File {
	path := filepath.Join(t.TempDir(), "gold")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return input.File{Path: path}
}

func TestEveryShapeOfGoldScoresAlike(t *testing.T) {
	keys, err := ReadKeys(file(t, "act\tact\nactor\tact\naction\tx\ncafé\tx\n"))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"a family a line": "act\tactor\taction\tact-out\ncafé\nzoo\n",
		"Excel":           "\ufeffact;actor;action\r\n;;\r\ncafe\u0301;;\r\nzoo;;\r\n",
		"DErivBase":       "act_V act_Nm actor_Nm action_Nf\ncafé_Nn\nzoo_Nm\n",
		"numbered":        "Gold\nWord,Family\nact,1\nactor,1\naction,1\ncafé,2\nzoo,30\n",
		"more columns":    "POS\tHead\tLemma\nV\tact\tact\nN\tact\tactor\nN\tact\taction\nN\t\tcafé\nN\t\tzoo\n",
		"MorphyNet": "act\tactor\tV\tN\tor\tsuffix\nact\taction\tV\tN\tion\tsuffix\n" +
			"café\tzoo-café\tN\tN\tzoo\tprefix\nzoo\tzoo-café\tN\tN\tcafé\tsuffix\n",
	} {
		gold, err := ReadGoldFamilies(file(t, text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		r := gold.Score(func(w string) string { return keys[w] })
		if len(gold.Words) != 5 || gold.Families != 3 || r.Families != 3 || r.Keyless != 1 || r.Pairwise.Precision != 0.5 ||
			math.Abs(r.BCubed.Precision-4.0/5) > 1e-9 || math.Abs(r.BCubed.Recall-11.0/15) > 1e-9 {
			t.Errorf("%s: %+v scores %+v", name, gold, r)
		}
	}
}

func TestSortedKeysMayStartWithManyNumbers(t *testing.T) {
	var rows strings.Builder
	for n := range 2000 {
		fmt.Fprintf(&rows, "%d\t%d\n", n, n)
	}
	keys, err := ReadKeys(file(t, rows.String()+"actor\tact\n"))
	if err != nil || keys["actor"] != "act" || keys["1999"] != "1999" {
		t.Errorf("actor has the key %q and 1999 has %q; error %v", keys["actor"], keys["1999"], err)
	}
}

func TestVowelSignsAreLetters(t *testing.T) {
	if gold, err := ReadGoldFamilies(file(t, "लिख\tलिखना\n")); err != nil || len(gold.Words) != 2 {
		t.Errorf("got %+v, %v", gold, err)
	}
}

func TestAWordListIsNoGold(t *testing.T) {
	if _, err := ReadGoldFamilies(file(t, "act\nactor\n")); err == nil || !strings.Contains(err.Error(), "no family has two words") {
		t.Errorf("got %v", err)
	}
}
