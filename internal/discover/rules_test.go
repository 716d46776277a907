package discover

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// Whatever the list, the links form a forest, the rules can be written and read
// back, and each link's rule makes its word from its base.
func TestRulesDeriveTheirLinks(t *testing.T) {
	text := func(least, most int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune(`aäáeiokKlmnrstßя한-'" `)), least, most, -1)
	}
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	links := 0
	rapid.Check(t, func(t *rapid.T) {
		stems := rapid.SliceOfN(text(1, 8), 0, 12).Draw(t, "stems")
		prefixes := append(rapid.SliceOfN(text(1, 3), 0, 2).Draw(t, "prefixes"), "")
		suffixes := rapid.SliceOfN(text(0, 4), 1, 4).Draw(t, "suffixes")
		var words []string
		for _, stem := range stems {
			for range 5 {
				form := rapid.SampledFrom(prefixes).Draw(t, "prefix") + stem + rapid.SampledFrom(suffixes).Draw(t, "suffix")
				form = strings.Replace(form, "a", "ä", rapid.IntRange(0, 2).Draw(t, "umlauts"))
				words = append(words, form+rapid.SampledFrom([]string{"", "", "_N", "_V", "_X"}).Draw(t, "tag"))
			}
		}
		v := word.VocabularyOf(words...)
		result, err := Run(t.Context(),
			Input{Vocabulary: v, Neighbours: metric.ProxinetteNeighbours, Method: rapid.SampledFrom(Methods).Draw(t, "method")})
		if err != nil {
			t.Fatal(err)
		}
		var file strings.Builder
		if err := rule.Write(&file, result.Rules, nil); err != nil {
			t.Fatal(err)
		}
		if len(result.Links) == 0 {
			return
		}
		set, err := rule.Parse("rules", file.String())
		rules := set.Rules()
		if err != nil || len(rules) != len(result.Rules) {
			t.Fatalf("read back %d of %d rules, %v:\n%s", len(rules), len(result.Rules), err, &file)
		}
		sets := graph.NewSets(v.Len())
		for _, l := range result.Links {
			links++
			base, derived := v.Entry(l.Base), v.Entry(l.Derived)
			if !slices.ContainsFunc(rules[l.Rule].Derive(base), func(e word.Entry) bool {
				return word.Fold(e.Lemma) == word.Fold(derived.Lemma) && e.Agrees(derived)
			}) {
				t.Errorf("%+v does not make %v from %v", result.Rules[l.Rule], derived, base)
			}
			if !sets.Join(l.Base, l.Derived) || !(l.Confidence > 0 && l.Confidence <= 1) {
				t.Errorf("%v to %v closes a cycle, or has the confidence %v", base, derived, l.Confidence)
			}
		}
	})
	if links == 0 {
		t.Error("no list had a link")
	}
}
