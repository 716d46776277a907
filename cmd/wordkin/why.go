package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/validate"
)

func newWhyCommand(a *app) *cobra.Command {
	var path string
	var details bool
	cmd := &cobra.Command{
		Use:     "why [-l X.wk] A B",
		Short:   "Show the verdict on a pair, with its reasons and path",
		Example: "  wordkin why corn corner\n  wordkin why -l de.wk Blase_N Bläser_N",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, words []string) error {
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			verdict, err := lexicon.Why(words[0], words[1])
			if err != nil {
				return err
			}
			if a.format != "json" && !details {
				_, err = io.WriteString(cmd.OutOrStdout(), describeVerdict(verdict))
				return err
			}
			scores, err := lexicon.Similarity(wordkin.SimilarityOptions{Seed: a.seed}).Compare(cmd.Context(), verdict.A.Word, verdict.B.Word)
			if err != nil {
				return err
			}
			if a.format == "json" {
				return printJSON(cmd.OutOrStdout(), struct {
					wordkin.Verdict
					Similarities []wordkin.Neighbourhood `json:"similarities"`
				}{verdict, scores})
			}
			_, err = io.WriteString(cmd.OutOrStdout(), describeVerdict(verdict)+describeFigures(verdict)+describeForm(scores))
			return err
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().BoolVar(&details, "details", false, "also show the log odds, and the similarities in use and in form (JSON always has them)")
	return cmd
}

func describeVerdict(v wordkin.Verdict) string {
	var text strings.Builder
	answer := "not related"
	if v.Related >= wordkin.DefaultThreshold {
		answer = "related"
	}
	if v.Compound != nil {
		answer = "a compound and its part"
	}
	fmt.Fprintf(&text, "%s and %s are %s: probability %.2f, transparency %.2f.\n%s\n",
		v.A.Word, v.B.Word, answer, v.Related, v.Transparency, v.Note)
	section(&text, "Reasons", v.Reasons, func(r validate.Reason) []string { return []string{r.Side(), r.Text} })
	section(&text, "Path", v.Path, func(l wordkin.Link) []string {
		return []string{l.Base + " → " + l.Derived, l.Rule, probability(l.Probability)}
	})

	var contexts [][]string
	for _, list := range []struct {
		title    string
		contexts []space.Context
	}{{withFrequency(v.A), v.ContextsA}, {withFrequency(v.B), v.ContextsB}, {"shared", v.Shared}} {
		var words []string
		for _, c := range list.contexts {
			words = append(words, c.Word)
		}
		if words != nil {
			contexts = append(contexts, []string{list.title, strings.Join(words, ", ")})
		}
	}
	section(&text, "Top contexts", contexts, same)
	text.WriteString("\nTransparency is how plainly one word's meaning shows in the other, from 0 to 1.\n")
	return text.String()
}

func describeFigures(v wordkin.Verdict) string {
	var text strings.Builder
	section(&text, "Log odds", [][]string{
		{"model", decimal(v.ModelLogOdds, 1), "by the validation model alone: 0 is even, and 2.2 is nine to one"},
		{"verdict", decimal(v.LogOdds, 1), "after any dictionary, file, label or correction"},
	}, same)
	if m := v.Meaning; m != nil {
		rows := [][]string{{"likeness", probability(m.Dense), "how alike the words around them are (a cosine): 1 is the same"}}
		if m.SharedContexts > 0 {
			rows = append(rows,
				[]string{"LMI cosine", probability(m.Cosine),
					"the same from counted contexts, of which they share " + count(m.SharedContexts, "word", "words")},
				[]string{"forward rank", probability(m.Forward), "how near the second is to the first, beside other words: 1 is nearest"},
				[]string{"backward rank", probability(m.Backward), "the same from the second to the first"})
		}
		section(&text, "Similarity in use", rows, same)
	}
	return text.String()
}

var metricIdeas = map[wordkin.Metric]string{
	wordkin.Combined:    "a learned ranking: the family first, then words of the same rule",
	wordkin.LCPref:      "letters shared at the start",
	wordkin.LCSuff:      "letters shared at the end",
	wordkin.Levenshtein: "1 if no edits turn one into the other",
	wordkin.DPW:         "how readily a model of spelling takes one for the other",
	wordkin.Proxinette:  "shared runs of letters, the rare ones counting most",
	wordkin.PHACTS:      "how near they lie on a map trained on spellings",
}

func describeForm(scores []wordkin.Neighbourhood) string {
	var text strings.Builder
	section(&text, "Similarity in form of "+scores[0].Word+" : "+scores[0].Neighbours[0].Word, scores, func(n wordkin.Neighbourhood) []string {
		return []string{metricHeading(n), shortScore(n.Neighbours[0].Score), metricIdeas[n.Metric]}
	})
	return text.String() + localNote(scores)
}

func same(cells []string) []string { return cells }

func withFrequency(side wordkin.Side) string {
	if side.Frequency < 0.5 {
		return side.Word
	}
	return fmt.Sprintf("%s (%s)", side.Word, count(int(math.Round(side.Frequency)), "use", "uses"))
}
