package inflect

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A Dictionary is outside evidence on which lemma a form has. We weigh it and do not simply believe it, since a spelling
// dictionary may treat worker as a form of work, or list went as a lemma.
type Dictionary struct {
	// Lemmas returns the lemmas that a spelling can be a form of, or none if the dictionary lacks the spelling.
	Lemmas func(spelling string) []string
	// Annotated says that the dictionary marks which affixes inflect and which derive. We then trust it enough to keep
	// two words apart if it gives them different lemmas.
	Annotated bool
	// Certain says that the dictionary is believed outright, because there is no text to check it against.
	Certain bool
}

// evidence holds a Dictionary's answers for all the words of a list, with the lemmas numbered. The zero value stands for
// having no Dictionary.
type evidence struct {
	annotated, certain bool
	lemmas             [][]int32           // by word
	names              []string            // by lemma
	forms              graph.Groups[int32] // by lemma
	own                []bool              // by word: it is spelled as one of its lemmas
}

func consult(ctx context.Context, dictionary *Dictionary, spellings []string) (e evidence, err error) {
	if dictionary == nil {
		return e, nil
	}
	found := make([][]string, len(spellings))
	err = work.For(ctx, len(spellings), func(w int) { found[w] = dictionary.Lemmas(spellings[w]) })
	e.lemmas, e.own = make([][]int32, len(spellings)), make([]bool, len(spellings))
	e.annotated, e.certain = dictionary.Annotated, dictionary.Certain
	numbers := map[string]int32{}
	for w, names := range found {
		for _, name := range names {
			if _, numbered := numbers[name]; !numbered {
				numbers[name], e.names = int32(len(e.names)), append(e.names, name)
			}
			if !slices.Contains(e.lemmas[w], numbers[name]) {
				e.lemmas[w] = append(e.lemmas[w], numbers[name])
			}
			e.own[w] = e.own[w] || word.Unpointed(name) == word.Unpointed(spellings[w])
		}
	}
	e.forms = graph.GroupBy(len(e.names), func(add func(int32, int32)) {
		for w, lemmas := range e.lemmas {
			for _, lemma := range lemmas {
				add(lemma, int32(w))
			}
		}
	})
	return e, err
}

func (e *evidence) knows(w int32) bool { return e.lemmas != nil && e.lemmas[w] != nil }

func (e *evidence) isLemma(w int32) bool { return e.lemmas != nil && e.own[w] }

// share reports whether the dictionary gives two words a lemma in common.
func (e *evidence) share(a, b int32) bool {
	return e.lemmas != nil && slices.ContainsFunc(e.lemmas[a], func(lemma int32) bool { return slices.Contains(e.lemmas[b], lemma) })
}

// keepsApart reports whether the dictionary rules out that two words are forms of one lexeme.
func (e *evidence) keepsApart(a, b int32) bool {
	return e.annotated && e.knows(a) && e.knows(b) && !e.share(a, b)
}

// verdict returns the probability that two words are forms of one lexeme. That is the model's, unless the dictionary is
// Certain. Then it is 0 for words with no lemma in common, and 1 for a lemma and its form if neither has another lemma.
func (e *evidence) verdict(a, b int32, probability float32) float32 {
	switch {
	case !e.certain:
		return probability
	case !e.share(a, b):
		return 0
	case e.own[a] != e.own[b] && len(e.lemmas[a]) == 1 && len(e.lemmas[b]) == 1:
		return 1
	}
	return probability
}
