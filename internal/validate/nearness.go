package validate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// WithNearness returns the graph with each link's nearness set. That says how much nearer the link's words are, in some
// pretrained vectors, than other linked words that look as alike.
//
// The plain cosine would mislead, because such vectors often reflect spelling too, and put corn near corner for that
// alone. So we regress the links' cosines on how alike their spellings are. A link's nearness is its residual, in
// standard deviations.
func WithNearness(ctx context.Context, words *word.Vocabulary, g *graph.Graph, given *space.Space) (*graph.Graph, error) {
	var measured []int
	var pairs [][2]word.ID
	for i, l := range g.Links {
		if given.Has(l.Base) && given.Has(l.Derived) && word.Fold(words.Lemma(l.Base)) != word.Fold(words.Lemma(l.Derived)) {
			measured, pairs = append(measured, i), append(pairs, [2]word.ID{l.Base, l.Derived})
		}
	}
	if len(pairs) == 0 {
		return g, nil
	}
	const pairsPerInput = 12 // with fewer, the projection would learn the false pairs by heart
	projection := given.NewProjection(spread(pairs, projectionLinks), max(space.QuickInputs, len(pairs)/pairsPerInput))
	spellings, cosines := mat.NewDense(len(pairs), len(spellingLikeness(nil, nil)), nil), mat.NewVecDense(len(pairs), nil)
	err := work.For(ctx, len(pairs), func(i int) {
		a, b := pairs[i][0], pairs[i][1]
		spellings.SetRow(i, spellingLikeness(bareLetters(words.Lemma(a)), bareLetters(words.Lemma(b))))
		cosines.SetVec(i, float64(projection.Vector(a).Cosine(projection.Vector(b))))
	})
	if err != nil {
		return nil, err
	}
	links := slices.Clone(g.Links)
	for i, deviations := range standardResiduals(spellings, cosines) {
		links[measured[i]].Nearness = graph.Nearness(math.Round(graph.NearnessSteps * min(max(deviations, -4), 4)))
	}
	return g.Rated(links), nil
}

// spellingLikeness returns the inputs of the regression in WithNearness: a constant, and four measures of how alike two
// spellings are.
func spellingLikeness(a, b []rune) []float64 {
	stem, longer := float64(align(a, b).length), float64(max(1, len(a), len(b)))
	return []float64{1, dice(a, b), stem / longer, float64(word.SharedLength(a, b)) / longer, math.Log1p(stem)}
}

// standardResiduals fits a ridge regression of y on x, and returns the residuals in standard deviations. If there are
// few rows, the slopes stay near 0 and the deviation stays near usualDeviation.
func standardResiduals(x *mat.Dense, y *mat.VecDense) []float64 {
	const ridge, usualDeviation, priorRows = 1, 0.15, 10
	var squares mat.Dense
	var products, slopes, residuals mat.VecDense
	squares.Mul(x.T(), x)
	for i := 1; i < squares.RawMatrix().Rows; i++ {
		squares.Set(i, i, squares.At(i, i)+ridge)
	}
	products.MulVec(x.T(), y)
	_ = slopes.SolveVec(&squares, &products) // the ridge makes it solvable
	residuals.MulVec(x, &slopes)
	residuals.SubVec(y, &residuals)
	variance := (mat.Dot(&residuals, &residuals) + priorRows*usualDeviation*usualDeviation) / float64(y.Len()+priorRows)
	residuals.ScaleVec(1/math.Sqrt(variance), &residuals)
	return residuals.RawVector().Data
}
