package wordkin_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/german"
)

var allLevels = []wordkin.Level{wordkin.LevelLemma, wordkin.LevelSearch, wordkin.LevelFamily, wordkin.LevelRoot}

// changedWords lists those whose keys differ at any level: the words that either lexicon knows, and some others.
func changedWords(t *testing.T, before, after *wordkin.Lexicon, others []string) (changed []string) {
	t.Helper()
	for _, level := range allLevels {
		old, oldErr := before.Stemmer(level)
		current, err := after.Stemmer(level)
		if oldErr != nil || err != nil {
			t.Fatal(oldErr, err)
		}
		for _, c := range wordkin.Diff(old, current) {
			changed = append(changed, c.Word)
		}
		for _, w := range others {
			if old.Stem(w) != current.Stem(w) {
				changed = append(changed, w)
			}
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}

func rebuilt(t *testing.T, o wordkin.Options) (lexicon *wordkin.Lexicon, changedKeys *int) {
	t.Helper()
	built, content := buildAndSave(t, o)
	lexicon, err := wordkin.Load(content)
	if err != nil {
		t.Fatal(err)
	}
	return lexicon, built.Summary().ChangedKeys
}

func TestABuildKeepsEarlierKeys(t *testing.T) {
	// The manual is real text, with rare words on both sides of the minimum count.
	pages, _ := filepath.Glob("docs/*.md")
	var text strings.Builder
	for _, page := range pages {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		text.Write(content)
	}
	words := strings.FieldsFunc(text.String(), func(r rune) bool { return r < 'a' || r > 'z' })
	folder := t.TempDir()
	o := wordkin.Options{MinCount: 3, Text: []string{writeFile(t, folder, "old.txt", strings.Join(words[:len(words)/2], " "))}}
	earlier, changedKeys := rebuilt(t, o)
	if changedKeys != nil {
		t.Error("a build that keeps no keys counts them")
	}

	o.Text = append(o.Text, writeFile(t, folder, "new.txt", strings.Join(words[len(words)/2:], " ")))
	afresh, _ := rebuilt(t, o)
	if drift := changedWords(t, earlier, afresh, words); len(drift) < 100 {
		t.Fatalf("only %d keys drift, which is too few for a test", len(drift))
	}
	o.KeepKeys = earlier
	kept, changedKeys := rebuilt(t, o)
	if changed := changedWords(t, earlier, kept, words); changed != nil || *changedKeys != 0 {
		t.Errorf("the build counts %d changed keys, and changed those of %v", *changedKeys, changed)
	}
	if got, want := kept.Summary().Links, afresh.Summary().Links; got != want {
		t.Errorf("the lexicon has %d links, want the %d of the whole text", got, want)
	}

	corrected, err := reloaded(kept.WithCorrections(t.Context(), "join the k8s"))
	if err != nil {
		t.Fatal(err)
	}
	changed := changedWords(t, kept, corrected, words)
	if !slices.Contains(changed, "k8s") || len(changed) > 10 {
		t.Errorf("one correction changed the keys of %v", changed)
	}
}

func TestOnlyChangedCorrectionsChangeKeptKeys(t *testing.T) {
	folder := t.TempDir()
	o := wordkin.Options{
		Words:       writeFile(t, folder, "words.txt", "quay\npier\nsofa\ncouch\ncluster\n"),
		Corrections: writeFile(t, folder, "old.txt", "join quay pier\njoin cluster k8s\n"),
	}
	o.KeepKeys, _ = rebuilt(t, o)
	for corrections, want := range map[string][]string{
		"":                                    nil,
		"join cluster k8s\njoin quay pier\n":  nil,
		"join quay pier\n":                    {"k8s"},
		"join cluster k8s\njoin sofa couch\n": {"couch", "pier"},
	} {
		if o.Corrections = ""; corrections != "" {
			o.Corrections = writeFile(t, folder, "new.txt", corrections)
		}
		kept, changedKeys := rebuilt(t, o)
		if got := changedWords(t, o.KeepKeys, kept, nil); !slices.Equal(got, want) || *changedKeys != len(want) {
			t.Errorf("%q counts %d changed keys and changes %v, want %v", corrections, *changedKeys, got, want)
		}
	}
}

func TestASmallTextChangesNoKeyOfItsBackground(t *testing.T) {
	text := writeFile(t, t.TempDir(), "text.txt", "Das Wetter ist heute schön. Die Wetterigkeit auch.")
	built, err := wordkin.Build(t.Context(), wordkin.Options{Text: []string{text}, Background: german.Lexicon(), Rules: "de"})
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range []wordkin.Level{wordkin.LevelSearch, wordkin.LevelRoot} {
		before, _ := german.Lexicon().Stemmer(level)
		after, _ := built.Stemmer(level)
		for w, key := range before.All() {
			if got := after.Stem(w); got != key {
				t.Errorf("%s has the %s key %s, and had %s", w, level, got, key)
			}
		}
		if got := after.Stem("Wetterigkeit"); !after.Knows("Wetterigkeit") || level == wordkin.LevelRoot && got != after.Stem("Wetter") {
			t.Errorf("the new word Wetterigkeit is not in the family of Wetter: its %s key is %s", level, got)
		}
	}
}
