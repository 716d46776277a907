package build

import (
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

func TestAVerbThatIsMadeFromNothingBecomesTheBaseOfItsNoun(t *testing.T) {
	l := built(t, Options{
		Words: file(t, "chorar_V\nchoro_N\n"), Rules: file(t, "-ar = rsfx \"o\" \"ar\" nouns verbs\n"),
		Graded: []string{file(t, "lemma1\tlemma2\tclass\tgrade\timmediate\nchoro_N\tchorar_V\tR\t7\t0\n")},
	})
	if got := firstBases(l); len(got) != 1 || !strings.HasPrefix(got[0], "chorar_V ") {
		t.Errorf("got the bases %q, want choro from chorar", got)
	}
}

func TestAGradedLinkKeepsItsVerdictGradeAndDirection(t *testing.T) {
	l := built(t, Options{
		Words: file(t, "chanter_V\nchanteur_N\nlire_V\nlecteur_N\nporter_V\nporteur_N\ndocter_V\ndocteur_N\n"), Compact: true,
		Rules: file(t, "-eur = rsfx \"er\" \"eur\" verbs nouns means agent\n"),
		Graded: []string{file(t, "lemma1\tlemma2\tclass\tgrade\timmediate\n"+
			"lire_V\tlecteur_N\tR\t7\t1\nporter_V\tporteur_N\tM\t3\t1\ndocter_V\tdocteur_N\tN\t1\t0\nboire_V\tbuveur_N\tR\t7\t1\n")},
	})
	if got := firstBases(l); !slices.Contains(got, "lire_V -eur lecteur_N") || l.Vocabulary.Len() != 8 {
		t.Errorf("%d entries with the bases %q; want 8, and lecteur from lire by -eur", l.Vocabulary.Len(), got)
	}
	scorer, err := validate.ScorerOf(t.Context(), l)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		base, derived string
		class         word.Class
		transparency  float64
	}{{"lire", "lecteur", word.Related, 1}, {"porter", "porteur", word.Morphological, 2.0 / 6}, {"docter", "docteur", word.Unrelated, 0}} {
		pair := scorer.Find(word.Parse(want.base), word.Parse(want.derived))
		link := pair.Path[0].Link
		together := l.Graph.Links[link].Cohesion >= l.Threshold()
		class := scorer.Class(link)
		if class != want.class || scorer.Transparency(pair) != want.transparency || together != (class == word.Related) {
			t.Errorf("%s has class %v, transparency %v and one family %v; want %+v", want.derived, class, scorer.Transparency(pair), together, want)
		}
	}
}
