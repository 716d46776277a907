package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

func file(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func built(t *testing.T, o Options) *lexicon.Lexicon {
	t.Helper()
	result, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result.Lexicon
}

func firstBases(l *lexicon.Lexicon) (shown []string) {
	for _, link := range l.Graph.Links {
		if link.Rank == 0 {
			shown = append(shown, fmt.Sprint(l.Vocabulary.Name(link.Base), " ", l.Graph.Rules[link.Rule].Name, " ", l.Vocabulary.Name(link.Derived)))
		}
	}
	return shown
}

func TestCandidatesJoinOnlyEntriesAndTakeTheRulesNames(t *testing.T) {
	l := built(t, Options{
		Words: file(t, "chanter_V\nchanteur_N\nlire_V\nlecteur_N\nlent_A\nlente_N\nlentement_B\n"),
		Rules: file(t, "-eur/agent = rsfx \"er\" \"eur\" verbs nouns means agent\n-ment = sfx \"ment\" nouns words\n"),
		Candidates: file(t, strings.Join([]string{
			"chanter\tchanteur\tN\tN\tr\tsuffix",   // a wrong tag and affix
			"lire\tlecteur\tV\tN\teur\tsuffix",     // a stem that the rule lacks
			"lent\tlentement\tJ\tR\tement\tsuffix", // a rival to the rule's base
			"danser\tdanseur\tV\tN\teur\tsuffix",   // no entries
		}, "\n")),
	})
	want := []string{"chanter_V -eur/agent chanteur_N", "lire_V -eur/agent lecteur_N", "lent_A -ement lentement_B"}
	if got := firstBases(l); !slices.Equal(got, want) || l.Vocabulary.Len() != 7 {
		t.Errorf("%d entries with the bases %q, want 7 with %q", l.Vocabulary.Len(), got, want)
	}
}

func TestALinkedWordStaysAnEntryThoughItIsSpelledLikeAForm(t *testing.T) {
	l := built(t, Options{Forms: file(t, "mors\tmor\tN\n"), Links: file(t, "mors\tmorsa\tU\tV\ta\tsuffix\n")})
	if got, want := firstBases(l), []string{"mors -a morsa_V"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAParticipleHangsUnderItsVerb(t *testing.T) {
	l := built(t, Options{Forms: file(t, "form\tlemma\tpos\tfeatures\n"+
		"publier\tpublier\tVERB\tVerbForm=Inf\npublié\tpublier\tVERB\tVerbForm=Part\npublié\tpublié\tADJ\tNumber=Sing\n")})
	if got, want := firstBases(l), []string{"publier_V participle publié_A"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpellingVariantsAreRelatedAndScoredAsStored(t *testing.T) {
	l := built(t, Options{Words: file(t, "Delphin_N\nDelfin_N\nFreund_N\nfreundlich_A\n"), Rules: "de", Compact: true})
	scorer, err := validate.ScorerOf(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	if p := scorer.Related(scorer.Find(word.Parse("Delphin"), word.Parse("Delfin"))); p < 0.9 {
		t.Errorf("Delphin and Delfin have the probability %v", p)
	}
	for i, link := range l.Graph.Links {
		if p := scorer.Along(link.Base, link.Derived, []graph.Step{{Link: int32(i)}}); p != float64(link.Probability) {
			t.Errorf("%s scores %v, and its link has %v", l.Vocabulary.Name(link.Derived), p, link.Probability)
		}
	}
}

func TestAWordHangsUnderTheNearestStepEvenInABareList(t *testing.T) {
	l := built(t, Options{Words: file(t, "bear_V\nbearable_A\nunbearable_A\nkind_A\nunkind_A\nkindness_N\nunkindness_N\n"), Rules: "en"})
	for _, want := range []string{"bearable_A un- unbearable_A", "unkind_A -ness unkindness_N"} {
		if got := firstBases(l); !slices.Contains(got, want) {
			t.Errorf("got %q, want %q among them", got, want)
		}
	}
}
