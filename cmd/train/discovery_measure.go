package main

import (
	"cmp"
	"context"
	"os"

	"wordkin.example/wordkin/internal/discover"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// A row holds a language's figures, in the order of columns.
type row struct {
	name    string
	figures []float64
}

// Those before the calibration error are B-cubed scores, and those after it score the trees.
var columns = []string{"precision", "recall", "F1", "Hathout", "form alone",
	"with rivals", "calibration error", "right base", "orphan", "upside down"}

// discover returns the B-cubed scores of the families found, and the calibration error of their links.
func (s sample) discover(ctx context.Context, in discover.Input) (scores learn.Scores, calibrationError float64, err error) {
	in.Vocabulary, in.Neighbours = s.words, metric.ProxinetteNeighbours
	result, err := discover.Run(ctx, in)
	var confidences []float64
	var truths []bool
	sets := graph.NewSets(s.words.Len())
	for _, l := range result.Links {
		sets.Join(l.Base, l.Derived)
		confidences = append(confidences, float64(l.Confidence))
		truths = append(truths, s.families[s.ids[l.Base]] == s.families[s.ids[l.Derived]])
	}
	var gold, found []int
	for id, inGold := range s.ids {
		gold, found = append(gold, int(s.families[inGold])), append(found, int(sets.Find(word.ID(id))))
	}
	scores, _ = learn.Grouping(gold, found)
	_, calibrationError = learn.Calibration(confidences, truths)
	return scores, calibrationError, err
}

func measureLanguage(ctx context.Context, language string, g *gold, bases study.GoldBases, model *discover.Model) (row, error) {
	whole := g.sample(g.lemmas.Len(), 1, newRandom(1))
	joint, calibrationError, err := whole.discover(ctx, discover.Input{Model: model})
	r := row{language, []float64{joint.Precision, joint.Recall, joint.F1}}
	for _, in := range []discover.Input{{Method: discover.Hathout}, {Model: model, Networks: 1}, {Model: model, Networks: 2}} {
		scores, _, otherErr := whole.discover(ctx, in)
		r.figures, err = append(r.figures, scores.F1), cmp.Or(err, otherErr)
	}
	trees, treesErr := whole.scoreTrees(ctx, model, bases)
	r.figures = append(r.figures, calibrationError, trees.Right, trees.Orphan, trees.UpsideDown)
	return r, cmp.Or(err, treesErr)
}

// scoreTrees goes on from discovery as a build does, to the trees of its DeriNet export at the root level.
func (s sample) scoreTrees(ctx context.Context, model *discover.Model, bases study.GoldBases) (study.TreeScores, error) {
	found, err := discover.Run(ctx, discover.Input{Vocabulary: s.words, Model: model})
	proposed := &graph.Builder{Words: s.words, Rules: found.Rules, Links: found.Links}
	ranked := tree.Choose(tree.Proposals{Words: s.words, Graph: proposed.Graph()})
	return bases.Score(s.words, format.NewExport(family.Splitter{Words: s.words, Graph: ranked}, 0, nil).Parents()), err
}

func withMean(rows []row) []row {
	if len(rows) < 2 {
		return rows
	}
	mean := row{"mean", make([]float64, len(rows[0].figures))}
	for _, r := range rows {
		for i, figure := range r.figures {
			mean.figures[i] += figure / float64(len(rows))
		}
	}
	return append(rows, mean)
}

func printTable(columns []string, rows []row) error {
	table := study.Table{Columns: append([]string{"language"}, columns...)}
	for _, r := range rows {
		cells := []study.Cell{study.Text(r.name)}
		for _, figure := range r.figures {
			cells = append(cells, study.Number(figure, 3))
		}
		table.Add(cells...)
	}
	return study.WriteTables(os.Stdout, "text", table)
}
