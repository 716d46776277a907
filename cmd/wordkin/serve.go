package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/explorer"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/output"
)

func newServeCommand(a *app) *cobra.Command {
	var path, address string
	var files explorer.Files
	cmd := &cobra.Command{
		Use:   "serve [-l X.wk]",
		Short: "Explore, label and correct a lexicon in the browser",
		Long: `Serve the explorer and its JSON API until Ctrl-C. The lexicon file is never changed.
Labels, corrections and a retrained model go to files beside it (for the built-in
lexicon, in the current folder), each made when first needed.

Only this machine can connect, unless --addr names another interface. Then every
request needs the key in the printed address, and the traffic is not encrypted.`,
		Example: "  wordkin serve\n  wordkin serve -l de.wk --labels pairs.tsv --addr :8080",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.encoding != "" {
				return errors.New("serve takes no --encoding: the explorer reads and writes UTF-8")
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			options, err := explorerOptions(files, path)
			if err != nil {
				return err
			}
			// A file that the user named holds the work on one lexicon, so the page then offers no other languages.
			if !isFile(path) && files == (explorer.Files{}) {
				options.Language, options.Languages = languageOf(path), explorerLanguages()
			}
			endpoint, err := explorer.Listen(address)
			if err != nil {
				return err
			}
			defer endpoint.Close()
			options.Key = endpoint.Key
			handler, err := explorer.New(cmd.Context(), lexicon, options)
			if err != nil {
				return err
			}
			if endpoint.Key != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), "Other machines can connect. Whoever has the address with its key can read the lexicon and\n"+
					"change your labels and corrections. The traffic, key included, is not encrypted.")
			}
			if err := a.announce(cmd.OutOrStdout(), options.Name, endpoint.URL(), options.Files); err != nil {
				return err
			}
			return endpoint.Serve(cmd.Context(), handler)
		},
	}
	lexiconFlag(cmd, &path)
	flags := cmd.Flags()
	flags.StringVar(&address, "addr", "127.0.0.1:7467", "address to listen on; port 0 takes any free one")
	flags.StringVar(&files.Labels, "labels", "", "label file to add to (default: X.labels.tsv)")
	flags.StringVar(&files.Corrections, "corrections", "", "corrections file to apply and add to (default: X.corrections.txt)")
	flags.StringVar(&files.Model, "save-model", "", "file for a retrained model (default: X.retrained.model)")
	return cmd
}

func explorerLanguages() (languages []explorer.Language) {
	for code, language := range builtIn {
		open := func() (*wordkin.Lexicon, explorer.Options, error) {
			options, err := explorerOptions(explorer.Files{}, langMark+code)
			return language.lexicon(), options, err
		}
		languages = append(languages, explorer.Language{Code: code, Name: lang.Of(code).Name, Open: open})
	}
	slices.SortFunc(languages, func(a, b explorer.Language) int { return strings.Compare(a.Name, b.Name) })
	return languages
}

// explorerOptions names the lexicon and the user's files for the explorer. The default files are named after the
// lexicon, such as de.labels.tsv for de.wk. Only paths that the user gave are checked for being writable, since someone
// may just want to browse a lexicon in a read-only folder.
func explorerOptions(files explorer.Files, lexicon string) (o explorer.Options, err error) {
	code := languageOf(lexicon)
	o.Name = lang.Of(code).Name
	stem := strings.ToLower(o.Name)
	if isFile(lexicon) {
		if lexicon, err = filepath.Abs(lexicon); err != nil {
			return o, err
		}
		o.Name, o.Source, stem = filepath.Base(lexicon), []string{"-l", lexicon}, strings.TrimSuffix(lexicon, ".wk")
	} else if code != defaultLanguage {
		o.Source = []string{"--lang", code}
	}
	taken := []string{lexicon}
	for _, file := range []struct {
		path   *string
		ending string
	}{{&files.Labels, ".labels.tsv"}, {&files.Corrections, ".corrections.txt"}, {&files.Model, ".retrained.model"}} {
		if *file.path == "" {
			*file.path = stem + file.ending
		} else if err := output.Check(*file.path, taken...); err != nil {
			return o, err
		}
		if *file.path, err = filepath.Abs(*file.path); err != nil {
			return o, err
		}
		if slices.Contains(taken, *file.path) {
			return o, fmt.Errorf("labels, corrections and the model each need a file of their own, but two are %s", *file.path)
		}
		taken = append(taken, *file.path)
	}
	o.Files = files
	o.Corrected, err = filepath.Abs(stem + ".corrected.wk")
	return o, err
}

func (a *app) announce(w io.Writer, name, url string, files explorer.Files) error {
	if a.format == "json" {
		return printJSON(w, struct {
			URL string `json:"url"`
			explorer.Files
		}{url, files})
	}
	_, err := fmt.Fprintf(w, "Exploring %s at %s (Ctrl-C stops)\n%s", name, url,
		align([][]string{{"  labels", files.Labels}, {"  corrections", files.Corrections}, {"  saved model", files.Model}}))
	return err
}
