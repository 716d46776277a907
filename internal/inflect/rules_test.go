package inflect_test

import (
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/word"
)

func TestRulesMakeForms(t *testing.T) {
	for _, c := range []struct{ name, rules, words, want string }{
		{"a short syllable must double", "en", "hop hope hoped hopped", "hoped<hope hopped<hop"},
		{"a tagged word is no form", "en", "walk_V walks walked_V", "walks<walk"},
		{"a comparative has a superlative", "en", "small smaller smallest work worker", "smaller<small smallest<small"},
		{"a word with forms of its own is no form", "de", "Verkauf Verkaufs Verkäufer Verkäufers", "Verkaufs<Verkauf Verkäufers<Verkäufer"},
		{"a form is not made from a fellow form", "de", "Haus schön schöne schönen", "schöne<schön schönen<schön"},
	} {
		set, err := lang.LoadRules(input.File{Path: c.rules})
		if err != nil {
			t.Fatal(err)
		}
		result, err := inflect.Run(t.Context(),
			inflect.Input{Words: word.VocabularyOf(strings.Fields(c.words)...).Entries(), Rules: set.All()}, &corpus.Text{})
		var got []string
		for _, f := range result.Forms {
			if lemma := result.Vocabulary.Lemma(f.Entry); lemma != f.Spelling {
				got = append(got, f.Spelling+"<"+lemma)
			}
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.name, got, err, c.want)
		}
	}
}
