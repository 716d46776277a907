package study

import (
	"path/filepath"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

// ReadMeasure reads the neighbours that some other metric has found, so that it can be judged too. Each row has a word
// and a neighbour, with each word's best first, as `wordkin similar` prints them. A word without a tag stands for every
// entry with that spelling. skipped counts the rows with a word that is not in the vocabulary.
func ReadMeasure(f input.File, vocabulary *word.Vocabulary) (measure Measure, skipped int, err error) {
	const query, neighbour = 0, 1
	schema := input.Schema{Kind: "a table of neighbours", IgnoreRest: true, Columns: []input.Column{
		{Names: append([]string{"word", "lemma", "entry", "query"}, input.FirstColumn.Names...), Type: input.Entries},
		{Names: append([]string{"neighbour", "neighbor"}, input.SecondColumn.Names...), Type: input.Entries},
		{Names: []string{"score", "similarity", "strength"}, Type: input.Numbers, Optional: true},
	}}
	meanings := map[string][]word.ID{}
	find := func(typed string) []word.ID {
		ids, known := meanings[typed]
		if !known {
			ids = vocabulary.Find(word.Parse(typed))
			meanings[typed] = ids
		}
		return ids
	}
	lists, used := make([][]word.ID, vocabulary.Len()), 0
	err = f.Table(schema, func(row input.Row) error {
		from, to := find(row.Text(query)), find(row.Text(neighbour))
		if from == nil || to == nil {
			skipped++
			return nil
		}
		used++
		for _, id := range from {
			lists[id] = append(lists[id], to...)
		}
		return nil
	})
	if err == nil && used == 0 {
		err = f.Errorf(0, "no row has two words that have structures")
	}
	return Measure{filepath.Base(f.Name()), func() func(word.ID) []metric.Neighbour {
		var distinct []metric.Neighbour
		listedFor := make([]word.ID, len(lists)) // 1 + the entry that last listed each word
		return func(id word.ID) []metric.Neighbour {
			distinct = distinct[:0]
			for _, w := range lists[id] {
				if w != id && listedFor[w] != id+1 {
					listedFor[w] = id + 1
					distinct = append(distinct, metric.Neighbour{Word: int32(w)})
				}
			}
			return distinct
		}
	}}, skipped, err
}
