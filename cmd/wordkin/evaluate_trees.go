package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/study"
)

func newEvaluateTreesCommand(a *app) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "trees GOLD",
		Short: "Score how often a lexicon puts a word under its base",
		Long: `Score a lexicon's trees, as its DeriNet export has them, against GOLD: a MorphyNet or
DeriNet file, a table of links, or a table of CELEX-style structures.

Words are compared by spelling, so walk_N and walk_V count as one. A word counts only if
the lexicon has both it and one of its gold bases. It is wrong if it hangs under another word,
an orphan if it hangs under none, and upside down if its gold base hangs somewhere below it.`,
		Example:     "  wordkin evaluate trees -l fr.wk fra.derivational.v1.tsv",
		Args:        cobra.ExactArgs(1),
		Annotations: map[string]string{moreFormats: "markdown latex"},
		RunE: func(cmd *cobra.Command, args []string) error {
			gold, err := readGoldBases(a.file(args[0]))
			if err != nil {
				return err
			}
			opened, err := openInternal(path)
			if err != nil {
				return err
			}
			data := opened.Data()
			table := study.Table{Columns: []string{"Level", "Words", "Right", "Wrong", "Orphan", "Upside down"}}
			for i, families := range []family.Splitter{family.SplitterOf(data), {Words: data.Vocabulary, Graph: data.Graph}} {
				s := gold.Score(data.Vocabulary, format.NewExport(families, []float32{data.Threshold(), 0}[i], data.Compounds).Parents())
				if s.Words == 0 {
					return fmt.Errorf("%s: the lexicon has none of its words together with their base", args[0])
				}
				table.Add(study.Text([]string{"family", "root"}[i]), study.Count(s.Words),
					study.Number(s.Right, 4), study.Number(s.Wrong, 4), study.Number(s.Orphan, 4), study.Number(s.UpsideDown, 4))
			}
			return study.WriteTables(cmd.OutOrStdout(), a.format, table)
		},
	}
	lexiconFlag(cmd, &path)
	return cmd
}

// readGoldBases reads each word's true base. A file with brackets such as ((govern)[V],(able)[A|V.])[A] is read as
// CELEX-style structures, and any other file as links.
func readGoldBases(file input.File) (study.GoldBases, error) {
	file, err := file.Hold()
	if err != nil {
		return nil, err
	}
	if text, err := file.Text(); err != nil {
		return nil, err
	} else if strings.Contains(text, ")[") {
		analyses, err := study.ReadStructures(file)
		return study.BasesOfStructures(analyses), err
	}
	imported, err := format.ReadLinks(file)
	gold := study.GoldBases{}
	for _, l := range imported.Links {
		gold.Add(l.Base.Lemma, l.Derived.Lemma)
	}
	return gold, err
}
