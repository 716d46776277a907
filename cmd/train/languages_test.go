package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The chooser must be trained on the links that the shipped lexicons are built from.
func TestTrainingRepeatsEachLexiconsRecipe(t *testing.T) {
	t.Chdir(filepath.Join("..", ".."))
	recipes := readRecipes(t)
	languages, err := readLanguages()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range languages {
		recipe, found := recipes[l.code]
		if found != (l.BuiltIn != nil) {
			t.Errorf("%s has a recipe or a builtIn section, but not both", l.code)
		}
		if !found || l.BuiltIn == nil {
			continue
		}
		o := l.BuiltIn
		for name, trained := range map[string]string{
			"build": strings.Join(o.Text, " "), "--forms": o.Forms, "--frequencies": o.Frequencies, "--vectors": o.Vectors,
			"--candidates": o.Candidates, "--links": o.Links, "--words": o.Words,
			"--lemmas": strings.TrimPrefix(strconv.Itoa(o.Lemmas), "0"), "--min-count": strconv.Itoa(o.MinCount),
		} {
			built := ""
			if value := regexp.MustCompile(` ` + name + ` (?:\$DATA/)?(\S+)`).FindStringSubmatch(recipe); value != nil {
				built = value[1]
			}
			if built != trained {
				t.Errorf("%s: the recipe has %s %q, and training.json %q", l.code, name, built, trained)
			}
		}
		if o.Discover != strings.Contains(recipe, " --fresh") || (o.WordNet != "") != strings.Contains(recipe, " --wordnet") {
			t.Errorf("%s: the recipe and training.json disagree on discovery or on WordNet", l.code)
		}
	}
}

// readRecipes returns the go:generate line of each built-in lexicon, by its language's code.
func readRecipes(t *testing.T) map[string]string {
	recipes := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join("*", "*.go"))
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile(`(?m)^//go:generate .* --built-in-table \.\./stemmer/(\w+)/.*`).FindSubmatch(source); found != nil {
			recipes[string(found[1])] = string(found[0])
		}
	}
	return recipes
}
