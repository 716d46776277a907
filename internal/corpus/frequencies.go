package corpus

import (
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// AddCounts adds a frequency list to the text's counts, but not to its contexts. If the list has no capitals at all, we
// assume that it was lower-cased. Its count for essen is then shared between essen and Essen, if the text or a
// dictionary has both, in proportion to their counts in the text.
func (t *Text) AddCounts(list []word.Counted) {
	if len(list) == 0 {
		return
	}
	key := word.Fold
	if slices.ContainsFunc(list, func(w word.Counted) bool { return word.HasCapital(w.Lemma) }) {
		key = func(spelling string) string { return spelling }
	}
	cases := map[string][]int{}
	for i, s := range t.Spellings {
		cases[key(s.Text)] = append(cases[key(s.Text)], i)
	}
	const unseen = 0.5
	weight := func(i int) float64 { return t.Spellings[i].Count + unseen }
	for _, w := range list {
		k := key(w.Lemma)
		if cases[k] == nil {
			cases[k], t.Spellings = []int{len(t.Spellings)}, append(t.Spellings, Spelling{Text: w.Lemma})
		}
		total := 0.0
		for _, i := range cases[k] {
			total += weight(i)
		}
		for _, i := range cases[k] {
			s, added := &t.Spellings[i], math.Round(w.Frequency*weight(i)/total)
			s.Opening += float64(added * s.Opening / max(s.Count, 1))
			s.Count, t.Tokens = s.Count+added, t.Tokens+int64(added)
			s.Common = s.Common || !s.Known && s.Count >= float64(t.MinCount)
		}
	}
}
