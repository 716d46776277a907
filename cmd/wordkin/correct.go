package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
)

func newCorrectCommand(a *app) *cobra.Command {
	var path, out string
	var r wordkin.Revision
	cmd := &cobra.Command{
		Use:   "correct [-l X.wk] [CORRECTIONS] [--labels FILE] [--model FILE] -o Y.wk",
		Short: "Apply corrections, labels or a model, without building again",
		Long: `Apply corrections, labels or a model to a lexicon. Corrections win over labels, and
labels over the model. Each line of CORRECTIONS is one of

  join  WORD WORD...   they share a family, and a key from the search level up
  apart WORD WORD...   no two share a family, or a key at any level
  base  WORD BASE      the word is made from that base, and from no other
  root  WORD...        they are made from no other word, and each heads its family
  form  LEMMA FORM...  they are forms of that lemma, and of no other

They are added to those that the lexicon has, unless --replace is given. A note
names each correction or label that cannot hold in full, and says why.`,
		Example: "  wordkin correct -l docs.wk corrections.txt -o corrected.wk\n  wordkin correct --labels english.labels.tsv -o mine.wk",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && r.Labels == "" && r.Model == "" {
				return errors.New("there is nothing to apply: name a file of corrections, or give --labels or --model")
			}
			if err := checkReplacement(out, input.Lexicon, append([]string{path, r.Labels, r.Model}, args...)...); err != nil {
				return err
			}
			var corrections family.Corrections
			var err error
			if len(args) > 0 {
				if corrections, err = family.ReadCorrections(a.fileOrStdin(args)); err != nil {
					return err
				}
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			noteUnknown(cmd.ErrOrStderr(), lexicon, corrections)
			r.Corrections, r.Encoding, r.Columns = corrections.String(), a.encoding, a.onlyColumns()
			corrected, revised, err := lexicon.Revise(cmd.Context(), r)
			if err != nil {
				return err
			}
			a.noteOmitted(revised.Omitted)
			if err := corrected.Save(cmd.Context(), out); err != nil {
				return err
			}
			noteUnmet(cmd.ErrOrStderr(), revised.Unmet)
			if a.format == "json" {
				return printJSON(cmd.OutOrStdout(), struct {
					Corrections int `json:"corrections"`
					wordkin.Revised
				}{len(corrections), revised})
			}
			_, err = io.WriteString(cmd.OutOrStdout(), out+": "+describeRevision(r, len(corrections), revised))
			return err
		},
	}
	lexiconFlag(cmd, &path)
	a.columnsFlag(cmd, input.LabelTable)
	flags := cmd.Flags()
	flags.StringVarP(&out, "output", "o", "", "lexicon file to write")
	flags.StringVar(&r.Labels, "labels", "", "label table: a pair of class R shares a family, and any other does not")
	flags.StringVar(&r.Model, "model", "", `validation model from "wordkin train", to judge every link anew`)
	flags.BoolVar(&r.Replace, "replace", false, "drop the corrections that the lexicon has")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

func describeRevision(r wordkin.Revision, corrections int, revised wordkin.Revised) string {
	var applied []string
	if r.Model != "" {
		applied = append(applied, "the model")
	}
	if r.Labels != "" {
		applied = append(applied, "the labels of "+count(revised.Links+revised.Unlinked, "pair", "pairs"))
	}
	if corrections > 0 || applied == nil {
		applied = append(applied, count(corrections, "correction", "corrections"))
	}
	text := "applied " + strings.Join(applied, ", ") + "\n"
	if len(revised.Unmet) > 0 {
		text += count(len(revised.Unmet), "correction or label does", "corrections or labels do") + " not hold in full, as the notes say\n"
	}
	return text
}

func noteUnmet(w io.Writer, unmet []wordkin.Unmet) {
	for _, u := range unmet {
		fmt.Fprintf(w, "note: %s: %s\n", u.Line, u.Reason)
	}
}

// noteUnknown warns of corrections that name an unknown word, which may be a typo. It is only a warning, because a
// correction may name a new word on purpose.
func noteUnknown(w io.Writer, lexicon *wordkin.Lexicon, corrections family.Corrections) {
	for _, c := range corrections {
		if c.Kind != family.Join && c.Kind != family.Apart {
			continue // Lexicon.Unmet reports on the other kinds
		}
		for _, e := range c.Words {
			if _, err := lexicon.Family(e.String()); err != nil {
				fmt.Fprintln(w, "note:", err)
			}
		}
	}
}
