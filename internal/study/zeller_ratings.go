package study

import (
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/validate"
)

// Ratings compares people's ratings of pairs with the lexicon's transparency and probability, and with the similarities
// of vectors that those rest on. It returns a table of rank correlations.
func Ratings(scorer *validate.Scorer, rated []input.Pair) Table {
	names := []string{"Transparency (score --graded)", "P(R) (score)", "Dense cosine", "LMI cosine", "Rank similarity"}
	scores, ratings := make([][]float64, len(names)), make([][]float64, len(names))
	ranker := scorer.Space.NewRanker(scorer.Seed)
	for _, r := range rated {
		pair := scorer.Find(r.A, r.B)
		values := []float64{scorer.Transparency(pair), scorer.Related(pair)}
		if dense, known := scorer.Space.Similarity(pair.A.ID, pair.B.ID); known {
			cosine, _ := scorer.Space.Cosine(pair.A.ID, pair.B.ID)
			forward, backward := ranker.Ranks(pair.A.ID, pair.B.ID)
			values = append(values, float64(dense), float64(cosine), float64(forward+backward))
		}
		for i, value := range values {
			scores[i], ratings[i] = append(scores[i], value), append(ratings[i], r.Value)
		}
	}
	table := Table{
		Title: "Rank correlation with the ratings", Columns: []string{"Score", "Pairs", "Spearman"},
		Note: "The similarities cover the pairs in which both words have a vector.",
	}
	for i, name := range names {
		table.Add(Text(name), Count(len(scores[i])), Number(learn.Spearman(scores[i], ratings[i]), 3))
	}
	return table
}
