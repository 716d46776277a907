package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

type sampleFlags struct {
	*app
	lexicon, kind, output string
	skip                  []string
	size, minCount        int
}

func newSampleCommand(a *app) *cobra.Command {
	f := sampleFlags{app: a}
	cmd := &cobra.Command{
		Use:   "sample",
		Short: "Draw random pairs as a sheet to label",
		Long: `Draw random pairs as a sheet to label.

The P sample comes from the lexicon's morphological families. Its labels measure
precision, and train a model. The R sample comes from words that look alike,
whatever the lexicon says of them. Its labels measure recall.

Fill the class column with:

  ` + strings.Join(study.Guide(), "\n  ") + `

Then give the sheet to train, build --labels, evaluate validation or agreement.`,
		Example: `  wordkin sample -l de.wk -n 300 -o p.xlsx
  wordkin sample -l de.wk --kind r -o r.csv
  wordkin sample -l de.wk --skip p.xlsx -o more.xlsx`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(); err != nil {
				return err
			}
			sheet, err := f.draw(cmd.Context())
			if err != nil {
				return err
			}
			if len(sheet) < f.size {
				fmt.Fprintf(cmd.ErrOrStderr(), "wordkin: the lexicon has only %d such pairs\n", len(sheet))
			}
			switch {
			case f.output != "":
				write := sheetFormats[strings.ToLower(filepath.Ext(f.output))]
				return output.Replace(cmd.Context(), f.output, func(w io.Writer) error { return write(sheet, w) })
			case a.format == "json":
				return printJSON(cmd.OutOrStdout(), sheet)
			}
			return sheet.WriteText(cmd.OutOrStdout(), '\t')
		},
	}
	lexiconFlag(cmd, &f.lexicon)
	flags := cmd.Flags()
	flags.StringVar(&f.kind, "kind", "p", "p for pairs from families, r for pairs that look alike")
	flags.IntVarP(&f.size, "pairs", "n", 200, "how many pairs to draw")
	flags.IntVar(&f.minCount, "min-count", 0, "take only words that the corpus has at least `N` times")
	flags.StringArrayVar(&f.skip, "skip", nil, "leave out the pairs that this `file` has labelled")
	flags.StringVarP(&f.output, "output", "o", "", "new .xlsx, .csv or .tsv `file` (default: TSV on standard output)")
	a.columnsFlag(cmd, input.LabelTable)
	return cmd
}

var sheetFormats = map[string]func(study.Sheet, io.Writer) error{
	".xlsx": study.Sheet.WriteWorkbook,
	".tsv":  func(s study.Sheet, w io.Writer) error { return s.WriteText(w, '\t') },
	".csv":  study.Sheet.WriteCSV,
}

func (f sampleFlags) check() error {
	switch {
	case !strings.EqualFold(f.kind, "p") && !strings.EqualFold(f.kind, "r"):
		return fmt.Errorf("--kind %s: want p or r", f.kind)
	case f.size < 1 || f.size > study.MaxSample:
		return fmt.Errorf("-n %d: want 1 to %d", f.size, study.MaxSample)
	case f.output == "":
		return nil
	case sheetFormats[strings.ToLower(filepath.Ext(f.output))] == nil:
		return fmt.Errorf("-o %s: want a name that ends in .xlsx, .csv or .tsv", f.output)
	}
	if old, err := os.Stat(f.output); err == nil && old.Size() > 0 {
		return fmt.Errorf("%s exists and may hold labels; choose another name, or remove it", f.output)
	}
	return output.Check(f.output)
}

func (f sampleFlags) draw(ctx context.Context) (study.Sheet, error) {
	skip, err := f.readLabels(f.skip)
	if err != nil {
		return nil, err
	}
	opened, err := openInternal(f.lexicon)
	if err != nil {
		return nil, err
	}
	words := opened.Data().Vocabulary
	drawing := study.Drawing{Words: words, Graph: opened.Data().Graph, Size: f.size, MinCount: f.minCount, Skip: skip, Seed: f.seed}
	var pairs [][2]word.ID
	if strings.EqualFold(f.kind, "r") {
		pairs, err = drawing.FromLookalikes(ctx)
	} else {
		pairs, err = drawing.FromFamilies(ctx)
	}
	sheet := make(study.Sheet, len(pairs))
	for i, pair := range pairs {
		sheet[i] = [2]string{words.Name(pair[0]), words.Name(pair[1])}
	}
	return sheet, err
}
