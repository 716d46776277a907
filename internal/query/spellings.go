package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// Spellings calls add for each spelling that could go into a search engine's table of keys. These are:
//
//   - every spelling that the lexicon knows
//   - the plain spelling of each, if that differs (see table.Table.Plain)
//   - up to mostPredicted predicted forms, those of the commonest words first
//
// The frequency helps the caller to choose among them. It is above 0 for an entry and for a form that the corpus has, and
// it is huge for a word that a correction names.
func (l *Lexicon) Spellings(
	ctx context.Context, level table.Level, mostPredicted int, add func(spelling, key string, frequency float32, predicted bool),
) error {
	t, tableErr := l.table()
	frequencies, frequenciesErr := l.spellingFrequencies()
	predicted, err := l.predictedForms(ctx, mostPredicted)
	if err := cmp.Or(tableErr, frequenciesErr, err); err != nil {
		return err
	}
	for spelling, key := range t.All(level) {
		folded := word.Fold(spelling)
		add(spelling, key, frequencies[folded], false)
		if plain := t.Plain(folded); plain != folded && !strings.Contains(folded, "-") {
			if _, known := t.Words.Find(plain); !known {
				add(plain, t.Key(plain, level), 0, false)
			}
		}
	}
	for _, form := range predicted {
		add(form, t.Key(form, level), 0, true)
	}
	return ctx.Err()
}

func (l *Lexicon) spellingFrequencies() (map[string]float32, error) {
	const unseen, corrected = 0.1, 1e9
	attested, formsErr := l.attested()
	corrections, err := l.corrections()
	frequencies := map[string]float32{}
	for _, f := range attested.Values {
		frequencies[word.Fold(f.Spelling)] += max(f.Frequency, unseen)
	}
	for _, c := range corrections {
		for _, e := range c.Words {
			frequencies[word.Fold(e.Lemma)] += corrected
		}
	}
	return frequencies, cmp.Or(formsErr, err)
}

func (l *Lexicon) predictedForms(ctx context.Context, most int) ([]string, error) {
	predictor, err := l.predictor()
	if most == 0 || err != nil {
		return nil, err
	}
	words := l.data.Vocabulary
	ids, forms := make([]word.ID, words.Len()), make([][]string, words.Len())
	for id := range ids {
		ids[id] = word.ID(id)
	}
	slices.SortStableFunc(ids, func(a, b word.ID) int { return cmp.Compare(words.Frequency(b), words.Frequency(a)) })
	err = work.For(ctx, len(ids), func(i int) { forms[i] = predictor.FormsForSearch(ids[i]) })
	all := slices.Concat(forms...)
	return all[:min(len(all), most)], err
}
