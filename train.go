package wordkin

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"strings"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/validate"
)

// TrainOptions are the settings of Lexicon.Train.
type TrainOptions struct {
	// Labels is the path of a table of lemma1, lemma2 and class.
	Labels string
	// Validation and Encoding are as in Options.
	Validation, Encoding string
	// Columns names the columns of Labels, as in "lemma1,lemma2,-,class".
	Columns string
}

// A Model is a trained validation model, for Options.Model or Revision.Model.
type Model struct {
	Training
	omitted []Omission
	model   *validate.Model
}

// Omitted counts the rows and sheets of the labels that were passed over.
func (m *Model) Omitted() []Omission { return m.omitted }

// Training says what a model learned from, and how well.
type Training struct {
	Labels  int `json:"labels"`
	Related int `json:"related"`
	// Unknown counts the labels that name a word which the lexicon lacks. Unlinked counts those whose two words no path of
	// links joins.
	Unknown  int `json:"unknown"`
	Unlinked int `json:"unlinked"`
	// F1 and AUC are cross-validated. No lemma is in both the training part and the test part of a fold.
	F1  float64 `json:"f1"`
	AUC float64 `json:"auc"`
	// DefaultF1 and DefaultAUC are the built-in model's on the same pairs.
	DefaultF1  float64 `json:"defaultF1"`
	DefaultAUC float64 `json:"defaultAUC"`
	// AllRelatedF1 is what calling every pair related would score.
	AllRelatedF1 float64 `json:"allRelatedF1"`
	// Warning is a sentence which says that the model is no better than the built-in one, or than calling every pair
	// related. It is "" if the model beats both.
	Warning string `json:"warning,omitempty"`
}

// Train fits a validation model to labelled pairs of this lexicon's words.
func (l *Lexicon) Train(ctx context.Context, o TrainOptions) (*Model, error) {
	file, err := tableFile(o.Labels, o.Encoding, o.Columns, input.LabelTable)
	if err := errors.Join(build.CheckValidation(o.Validation), err); err != nil {
		return nil, err
	}
	labels, err := input.Labels(file)
	if err != nil {
		return nil, err
	}
	scorer, err := l.opened().Scorer()
	if err != nil {
		return nil, err
	}
	model, report, err := build.Train(ctx, scorer.Evidence, labels, o.Validation)
	if err != nil {
		return nil, file.Wrap(0, err)
	}
	return &Model{*describeTraining(report), file.Skips.List(), model}, nil
}

// tableFile describes a user's table, whose columns may be named as in "-,lemma,frequency".
func tableFile(path, encoding, columns string, kind input.Kind) (input.File, error) {
	file := input.File{Path: path, Encoding: encoding, Skips: &input.Skips{}}
	if columns != "" {
		file.Columns = []string{columns}
	}
	return file, input.CheckColumns(file.Columns, kind)
}

func describeTraining(report *validate.Report) *Training {
	if report == nil {
		return nil
	}
	judged := learn.Confuse(report.HeldOut, report.Truth)
	var allRelated learn.Confusion
	for _, related := range report.Truth {
		allRelated.Add(true, related)
	}
	t := &Training{
		Labels: report.Labels, Related: report.Related, Unknown: report.Unknown, Unlinked: report.Unlinked,
		F1: judged.Scores().F1, AUC: learn.AUC(report.HeldOut, report.Truth), AllRelatedF1: allRelated.Scores().F1,
		DefaultF1: learn.Confuse(report.Before, report.Truth).Scores().F1, DefaultAUC: learn.AUC(report.Before, report.Truth),
	}
	t.Warning = t.warning()
	return t
}

// warning returns the text of Warning. It compares the scores to three decimals, as they are printed. To beat the
// built-in model, the new one must gain in F1 or AUC, and lose in neither.
func (t Training) warning() string {
	compare := func(a, b float64) int { return cmp.Compare(math.Round(1000*a), math.Round(1000*b)) }
	var rivals []string
	if f1, auc := compare(t.F1, t.DefaultF1), compare(t.AUC, t.DefaultAUC); min(f1, auc) < 0 || max(f1, auc) == 0 {
		rivals = append(rivals, "the default model")
	}
	if compare(t.F1, t.AllRelatedF1) <= 0 {
		rivals = append(rivals, "calling every pair R")
	}
	if rivals == nil {
		return ""
	}
	return "On these labels the new model is no better than " + strings.Join(rivals, ", nor than ") + "."
}

// Save writes the model to path. If it fails, a file that was there stays as it was.
func (m *Model) Save(ctx context.Context, path string) error {
	content, err := m.model.Marshal()
	if err != nil {
		return err
	}
	return output.Replace(ctx, path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
