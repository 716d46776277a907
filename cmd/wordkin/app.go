package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/progress"
)

// app holds the flags that every command shares.
type app struct {
	format   string
	encoding string
	seed     uint64
	quiet    bool

	columns []string
	skips   input.Skips // what the readers of input files skipped, which is reported when the command ends
}

// moreFormats is the key of a command's annotation that lists the values of --format that it takes besides text, tsv
// and json. Spaces separate them, as in "markdown latex".
const moreFormats = "formats"

func (a *app) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.format, "format", "", "text, tsv or json (default: text on a terminal, else tsv)")
	flags.StringVar(&a.encoding, "encoding", "", "encoding of input files that are not UTF-8, such as windows-1252")
	flags.Uint64Var(&a.seed, "seed", 1, "seed for everything random")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "show no progress")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		formats := append([]string{"text", "tsv", "json"}, strings.Fields(cmd.Annotations[moreFormats])...)
		if a.format != "" && !slices.Contains(formats, a.format) {
			return fmt.Errorf("--format %s: want one of %s", a.format, strings.Join(formats, ", "))
		}
		if !a.quiet {
			cmd.SetContext(progress.WithListener(cmd.Context(), showProgress()))
		}
		return nil
	}
	root.PersistentPostRun = func(cmd *cobra.Command, _ []string) {
		fmt.Fprint(cmd.ErrOrStderr(), describeSkipped(nil, a.skips.List()))
	}
}

// rowFormat returns the format in which to print rows: that of --format, or else text on a terminal and TSV anywhere
// else.
func (a *app) rowFormat() string {
	switch {
	case a.format != "":
		return a.format
	case isTerminal(os.Stdout):
		return "text"
	}
	return "tsv"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (a *app) file(path string) input.File {
	return input.File{Path: path, Encoding: a.encoding, Columns: a.columns, Skips: &a.skips}
}

// columnsFlag adds --columns to a command that reads tables of the given kinds.
func (a *app) columnsFlag(cmd *cobra.Command, kinds ...input.Kind) {
	cmd.Flags().StringArrayVar(&a.columns, "columns", nil, "the `names` of a table's columns, in order and with commas; - skips one")
	cmd.PreRunE = func(*cobra.Command, []string) error { return input.CheckColumns(a.columns, kinds...) }
}

// onlyColumns returns the value of --columns for a command that reads only one kind of table. Such a command accepts
// the flag only once, so there is at most one value.
func (a *app) onlyColumns() string { return strings.Join(a.columns, "") }

// noteOmitted records what the inputs' readers passed over, to be reported when the command ends.
func (a *app) noteOmitted(omissions []wordkin.Omission) {
	for _, o := range omissions {
		a.skips.Add(o)
	}
}

// fileOrStdin returns the file that the first argument names, or standard input if there are no arguments.
func (a *app) fileOrStdin(args []string) input.File {
	if len(args) == 0 {
		return a.file("-")
	}
	return a.file(args[0])
}
