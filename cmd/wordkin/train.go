package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
)

func newTrainCommand(a *app) *cobra.Command {
	var o wordkin.TrainOptions
	var path, out string
	cmd := &cobra.Command{
		Use:   "train [-l X.wk] LABELS -o MODEL",
		Short: "Fit a validation model to labelled pairs",
		Long: `Fit a validation model, for "correct --model" or "build --model". LABELS is a table
of lemma1, lemma2 and class: R (related), M (in form only), N (not at all), L (not a lemma)
or C (compound).`,
		Example: "  wordkin train -l de.wk pairs.tsv -o de.model",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Labels, o.Encoding, o.Columns = args[0], a.encoding, a.onlyColumns()
			if err := checkReplacement(out, input.Model, o.Labels, path); err != nil {
				return err
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			model, err := lexicon.Train(cmd.Context(), o)
			if err != nil {
				return err
			}
			a.noteOmitted(model.Omitted())
			if err := model.Save(cmd.Context(), out); err != nil {
				return err
			}
			if a.format == "json" {
				return printJSON(cmd.OutOrStdout(), model.Training)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), describeTraining(model.Training))
			return err
		},
	}
	lexiconFlag(cmd, &path)
	a.columnsFlag(cmd, input.LabelTable)
	validationFlag(cmd, &o.Validation)
	cmd.Flags().StringVarP(&out, "output", "o", "", "model file to write")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

func describeTraining(t wordkin.Training) string {
	text := fmt.Sprintf("Trained on %s, %d of them R. Cross-validated F1 %.3f (calling all pairs R: %.3f), ROC AUC %.3f\n"+
		"The default model has F1 %.3f and ROC AUC %.3f on them\n",
		count(t.Labels, "label", "labels"), t.Related, t.F1, t.AllRelatedF1, t.AUC, t.DefaultF1, t.DefaultAUC)
	if t.Unknown+t.Unlinked > 0 {
		text += fmt.Sprintf("Of the labels, %d name a word that the lexicon lacks, and %d a pair that no links connect\n", t.Unknown, t.Unlinked)
	}
	if t.Warning != "" {
		text += t.Warning + ` Label more pairs, or change just the labelled links with "correct --labels"` + "\n"
	}
	return text
}
