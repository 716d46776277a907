package study

import (
	"fmt"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// Tables returns Table 5 and its significance tests. It adds Table 6 and a table of calibration for the paper's full
// classifier, and for the two of wordkin's that learn from the labels.
func (r *ValidationResults) Tables() []Table {
	tables := []Table{r.scores()}
	if contrasts := r.contrasts(); contrasts.Rows != nil {
		tables = append(tables, contrasts)
	}
	for _, row := range r.among("paper", "boosted", "trained") {
		tables = append(tables, r.byClass(row), r.calibration(row))
	}
	return tables
}

// among returns the rows that have one of the keys, or all if none has.
func (r *ValidationResults) among(keys ...string) []row {
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(row row) bool { return !slices.Contains(keys, row.Key) })
	if len(rows) == 0 {
		return r.rows
	}
	return rows
}

// baseline returns the probabilities of a classifier that calls every pair related.
func (r *ValidationResults) baseline() []float64 { return slices.Repeat([]float64{1}, len(r.truth)) }

func (r *ValidationResults) scores() Table {
	split := "a 70:30 split"
	if rounds := len(r.study.Rounds); rounds > 1 {
		split = fmt.Sprintf("%d-fold cross-validation", rounds)
	}
	table := Table{
		Title:   fmt.Sprintf("Table 5: validation of %d held-out pairs, by %s with no lemma on both sides", len(r.truth), split),
		Columns: []string{"Method", "Precision", "Recall", "F1", "Accuracy", "ROC AUC", "ECE", "p"},
		Note: fmt.Sprintf("ECE is the expected calibration error. p is for F1 above the baseline's, from %d bootstrap samples.",
			learn.Resamples),
	}
	if slices.ContainsFunc(r.rows, func(row row) bool { return row.Key == "default" || row.Key == "trained" }) {
		table.Note += " The built-in model has learned from other labels, which may share lemmas with these."
	}
	add := func(title string, probabilities []float64, calibrationError, p float64) {
		c := learn.Confuse(probabilities, r.truth)
		s := c.Scores()
		table.Add(Text(title), Number(100*s.Precision, 1), Number(100*s.Recall, 1), Number(100*s.F1, 1),
			Number(100*c.Accuracy(), 1), Number(learn.AUC(probabilities, r.truth), 3), Number(calibrationError, 3), Number(p, 4))
	}
	add("Baseline: every pair is R", r.baseline(), math.NaN(), math.NaN())
	for _, row := range r.rows {
		_, calibrationError := learn.Calibration(row.probabilities, r.truth)
		add(row.Title, row.probabilities, calibrationError, learn.Bootstrap(row.probabilities, r.baseline(), r.truth, r.study.seed))
	}
	return table
}

// claims lists the pairs of methods to test for significance, each saying that the first beats the second. The first
// six are the paper's claims, and the rest are ours.
var claims = [][2]string{
	{"rank", "cosine"}, {"distributional", "rank"}, {"structural", "rule"},
	{"paper", "hybrid"}, {"paper", "distributional"}, {"paper", "structural"},
	{"boosted", "paper"}, {"default", "paper"}, {"trained", "paper"},
}

func (r *ValidationResults) contrasts() Table {
	table := Table{Title: "Differences in F1", Columns: []string{"Method", "against", "Gain", "p"}}
	byKey := map[string]row{}
	for _, row := range r.rows {
		byKey[row.Key] = row
	}
	for _, claim := range claims {
		if a, b := byKey[claim[0]], byKey[claim[1]]; a.probabilities != nil && b.probabilities != nil {
			gain := learn.Confuse(a.probabilities, r.truth).Scores().F1 - learn.Confuse(b.probabilities, r.truth).Scores().F1
			table.Add(Text(a.Title), Text(b.Title), Number(100*gain, 1),
				Number(learn.Bootstrap(a.probabilities, b.probabilities, r.truth, r.study.seed), 4))
		}
	}
	return table
}

func (r *ValidationResults) byClass(row row) Table {
	predicted := map[bool][]word.Class{}
	for i, p := range row.probabilities {
		predicted[learn.Accepts(p)] = append(predicted[learn.Accepts(p)], r.classes[i])
	}
	table := classTable("Table 6: predictions by class. " + row.Title)
	table.Add(classRow("Labelled", r.classes, Count)...)
	table.Add(classRow("Classified as R", predicted[true], Count)...)
	table.Add(classRow("Classified as not R", predicted[false], Count)...)
	return table
}

func (r *ValidationResults) calibration(row row) Table {
	table := Table{Title: "Calibration. " + row.Title, Columns: []string{"P(R)", "Pairs", "Mean P(R)", "Share of R"}}
	bins, _ := learn.Calibration(row.probabilities, r.truth)
	for _, bin := range bins {
		table.Add(Text(fmt.Sprintf("%.1f to %.1f", bin.From, bin.To)), Count(bin.Pairs),
			Number(bin.Predicted, 3), Number(bin.Observed, 3))
	}
	return table
}

// Plot returns precision against recall for the main methods.
func (r *ValidationResults) Plot() Plot {
	always := learn.Confuse(r.baseline(), r.truth).Scores().Precision
	plot := Plot{Title: "Class R, on held-out pairs", XLabel: "Recall", YLabel: "Precision", YMin: max(0, math.Floor(10*always-0.5)/10)}
	for _, row := range slices.Backward(r.among("distributional", "structural", "paper", "boosted", "trained")) {
		line := Line{Name: row.Title}
		curve := learn.Curve(row.probabilities, r.truth)
		const visibleStep = 0.005
		for i, point := range curve {
			if i == 0 || i == len(curve)-1 || point.Recall-line.X[len(line.X)-1] >= visibleStep {
				line.X, line.Y = append(line.X, point.Recall), append(line.Y, point.Precision)
			}
		}
		plot.Lines = append(plot.Lines, line)
	}
	plot.Lines = append(plot.Lines, Line{Name: "Chance", X: []float64{0, 1}, Y: []float64{always, always}})
	return plot
}
