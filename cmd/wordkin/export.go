package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/table"
)

// An exportFormat is a value of --to.
type exportFormat struct {
	name    string
	aliases []string
	about   string
	// levels are the values of --level that it takes, the default first.
	levels []table.Level
	// takesWords says that the command's arguments may name the words whose families are to be written.
	takesWords bool
	// forEngine says that it takes the engineFlags.
	forEngine bool
	write     func(exportJob) error
}

var (
	familyFirst = []table.Level{table.Family, table.Root}
	rootFirst   = []table.Level{table.Root, table.Family}
)

var exportFormats = slices.Concat(lexiconFormats, engineFormats, dumpFormats)

var lexiconFormats = []exportFormat{
	lexiconFormat(wordkin.DErivBaseFamilies, familyFirst, "a family a line", "derivbase", "families"),
	lexiconFormat(wordkin.DErivBasePaths, rootFirst, "a shortest rule path for every pair", "derivbase-rulepaths", "rulepaths", "paths"),
	lexiconFormat(wordkin.DErivBaseProbabilities, rootFirst, "P(related) for every pair", "derivbase-probs", "probabilities"),
	lexiconFormat(wordkin.DeriNet, familyFirst, "trees, as DeriNet 2 and Universal Derivations have them",
		"derinet2", "uder", "universal-derivations"),
	lexiconFormat(wordkin.MorphyNet, familyFirst, "base, derived, their tags and the affix"),
	{name: string(wordkin.TSV), aliases: []string{"links"}, levels: rootFirst, write: exportLinks,
		about: "a table of base, derived, rule and probability"},
}

func lexiconFormat(to wordkin.Format, levels []table.Level, about string, aliases ...string) exportFormat {
	return exportFormat{name: string(to), aliases: aliases, about: about, levels: levels, write: func(job exportJob) error {
		return job.stream(func(w io.Writer) error {
			return job.lexicon.Export(job.cmd.Context(), w, to, wordkin.Level(job.level.String()))
		})
	}}
}

// An exportJob is one run of export.
type exportJob struct {
	cmd     *cobra.Command
	app     *app
	lexicon *wordkin.Lexicon
	data    *lexicon.Lexicon
	level   table.Level
	words   []string
	path    string // "" for standard output
	engine  *engineFlags
}

func (job exportJob) stream(write func(io.Writer) error) error {
	return writeTo(job.cmd, job.path, write)
}

// writeTo replaces the file at path, or writes to standard output if path is "".
func writeTo(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path != "" {
		return output.Replace(cmd.Context(), path, write)
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// checkOutput checks the value of -o: the file must be safe to replace, and its extension must suit the format. It
// returns the path for writeTo, which is "" for standard output.
func checkOutput(path, format string, inputs ...string) (string, error) {
	if path == "" || path == "-" {
		return "", nil
	}
	return path, cmp.Or(checkReplacement(path, exported, inputs...), checkName(path, format))
}

func newExportCommand(a *app) *cobra.Command {
	var path, to, level, out string
	var engine engineFlags
	var names []string
	rows := [][]string{{"  FORMAT", "LEVEL", ""}}
	for _, f := range exportFormats {
		names, rows = append(names, f.name), append(rows, []string{"  " + f.name, "", f.about})
		if f.levels != nil {
			rows[len(rows)-1][1] = f.levels[0].String()
		}
	}
	cmd := &cobra.Command{
		Use:   "export [-l X.wk] --to FORMAT [-o FILE]",
		Short: "Write a lexicon for other tools and for search engines",
		Long: `Write a lexicon in another format. --level family gives the coherent families,
and --level root the morphological ones, rejected links included. The default
level stands beside each format. The tables, words and tsv, are written as a
workbook or as CSV if the name after -o ends in .xlsx or .csv.

` + strings.TrimRight(align(rows), "\n"),
		Example: `  wordkin export -l de.wk --to derivbase-probabilities -o probabilities.txt
  wordkin export -l de.wk --to derinet --level root > de.tsv`,
		RunE: func(cmd *cobra.Command, words []string) (err error) {
			i := slices.IndexFunc(exportFormats, func(f exportFormat) bool { return f.isNamed(to) })
			if i < 0 {
				return fmt.Errorf("--to %s: want one of %s", to, strings.Join(names, ", "))
			}
			if len(words) > 0 && !exportFormats[i].takesWords {
				return fmt.Errorf("--to %s takes no argument such as %q; name the lexicon with -l, and the output with -o", to, words[0])
			}
			job := exportJob{cmd: cmd, app: a, words: words, engine: &engine}
			if err := engine.check(cmd, exportFormats[i], out, path); err != nil {
				return err
			}
			if job.level, err = exportFormats[i].level(level); err != nil {
				return err
			}
			if job.path, err = checkOutput(out, exportFormats[i].name, path); err != nil {
				return err
			}
			opened, err := openInternal(path)
			if err != nil {
				return err
			}
			job.lexicon, job.data = (*wordkin.Lexicon)(opened), opened.Data()
			return exportFormats[i].write(job)
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().StringVar(&to, "to", "", "the format to write")
	cmd.Flags().StringVar(&level, "level", "", "how much to merge (default: by format)")
	cmd.Flags().StringVarP(&out, "output", "o", "", "file to write (default: standard output)")
	engine.addTo(cmd)
	_ = cmd.MarkFlagRequired("to")
	completeFrom(cmd, "to", names...)
	completeFrom(cmd, "level", "lemma", "search", "family", "root")
	return cmd
}

var nameSeparators = strings.NewReplacer("-", "", "_", "", " ", "", ":", "")

// isNamed reports whether the user typed the format's name or one of its aliases. It ignores letter case and
// separators, so Postgres_Table names postgres-table.
func (f exportFormat) isNamed(typed string) bool {
	return slices.ContainsFunc(append([]string{f.name}, f.aliases...), func(name string) bool {
		return strings.EqualFold(nameSeparators.Replace(name), nameSeparators.Replace(typed))
	})
}

func (f exportFormat) level(typed string) (table.Level, error) {
	if f.levels == nil && typed != "" {
		return 0, fmt.Errorf("--to %s takes no --level", f.name)
	} else if f.levels == nil {
		return table.NoLevel, nil
	}
	level, err := table.ParseLevel(cmp.Or(typed, f.levels[0].String()))
	if err != nil || !slices.Contains(f.levels, level) {
		return 0, fmt.Errorf("--level %s: %s takes one of %v", typed, f.name, f.levels)
	}
	return level, nil
}
