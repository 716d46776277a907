package build

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// rareCompounds returns the lemmas of the words that are too rare to be entries, and that end in the head of some known
// compound. Most of a text's compounds are that rare. The lexicon lists them so that a search for German Datei can
// still be expanded to Affixdatei, even if the text has that only once.
func rareCompounds(ctx context.Context, rare []string, l *lexicon.Lexicon) ([]string, error) {
	t, err := l.Table()
	if err != nil {
		return nil, err
	}
	heads := map[string]bool{}
	for _, c := range l.Compounds {
		heads[word.Fold(l.Vocabulary.Lemma(c.Parts[len(c.Parts)-1]))] = true
	}
	words := make([]string, len(rare))
	err = work.For(ctx, len(rare), func(i int) {
		if path := t.Follow(rare[i]); !path.LemmaKnown {
			lemma := t.AsTyped(rare[i], path.Lemma)
			for at := range lemma {
				if at >= table.ShortestPart && heads[lemma[at:]] {
					words[i] = lemma
				}
			}
		}
	})
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(w string) bool { return w == "" }), err
}
