package tree

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// Tag returns the vocabulary with parts of speech for some untagged words. If such a word is surely made from a tagged
// base, it gets the part of speech that the rule makes: an untagged kindness, from the adjective kind, becomes a noun.
// A word with homographs is left alone. We make several passes, since a word that has just been tagged may be the base
// of another.
func Tag(words *word.Vocabulary, g *graph.Graph) (*word.Vocabulary, error) {
	const sure, deepest = 0.8, 4
	analyser, err := rule.AnalyserOf(g.Rules)
	if err != nil {
		return nil, err
	}
	entries := slices.Clone(words.Entries())
	for range deepest {
		for _, l := range g.Links {
			base, derived := entries[l.Base].Entry, &entries[l.Derived]
			byRule := l.Source == graph.FromRules || l.Source == graph.FromCandidates
			if l.Rank != 0 || !byRule || l.Confidence < sure || base.POS == word.Untagged || derived.POS != word.Untagged {
				continue
			}
			if first, end := words.Spelled(word.Fold(derived.Lemma)); end-first > 1 {
				continue
			}
			for _, c := range analyser.Analyse(derived.Lemma, func(found string) bool { return found == word.Fold(base.Lemma) }) {
				if int32(c.Rule) == l.Rule && c.Fits(base, derived.Entry) && derived.POS == word.Untagged {
					derived.POS = c.Makes(base.POS)
				}
			}
		}
	}
	return word.SortedVocabulary(entries), nil
}
