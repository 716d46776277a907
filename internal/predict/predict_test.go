package predict

import (
	"context"
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// declensions has nouns in -a with forms in -y and, less often, -ami; nouns in -k with forms in -kiem; and two seen only as lemmas.
func declensions() *Predictor {
	lexemes := map[string][]string{
		"ryba": {"ryby", "rybami"}, "mapa": {"mapy", "mapami"}, "woda": {"wody"}, "zupa": {"zupy"}, "lampa": {"lampy"},
		"ptak": {"ptakiem"}, "znak": {"znakiem"}, "sowa": nil, "hak": nil,
	}
	words := word.VocabularyOf("hak", "lampa", "mapa", "ptak", "ryba", "sowa", "woda", "znak", "zupa")
	var forms []word.Form
	for id, e := range words.Entries() {
		forms = append(forms, word.Form{Spelling: e.Lemma, Entry: word.ID(id), Share: 1, Frequency: 4})
		for _, form := range lexemes[e.Lemma] {
			forms = append(forms, word.Form{Spelling: form, Entry: word.ID(id), Share: 1, Frequency: 1})
		}
	}
	l := &lexicon.Lexicon{Vocabulary: words, Graph: graph.New(words.Len(), nil, nil)}
	t, _, _ := compile.Table(context.Background(),
		compile.Input{Vocabulary: words, Graph: l.Graph, Forms: forms, Keys: family.NewKeys(l, forms, nil, nil)})
	return New(words, graph.GroupBy(words.Len(), func(add func(int32, word.Form)) {
		for _, f := range forms {
			add(int32(f.Entry), f)
		}
	}), t, nil)
}

func TestFormsAreThoseOfMostExemplars(t *testing.T) {
	p := declensions()
	if got := p.Forms(p.words.ID(word.Entry{Lemma: "sowa"})); !slices.Equal(got, []string{"sowy"}) {
		t.Errorf("the predicted forms of sowa are %v", got)
	}
}
