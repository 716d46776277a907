package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/word"
)

func newFamilyCommand(a *app) *cobra.Command {
	var path string
	var all bool
	var threshold float64
	cmd := &cobra.Command{
		Use:   "family [-l X.wk] WORD...",
		Short: "Show a word's family as a tree",
		Long: `Show a word's coherent family as a tree, with the rule, probability and meaning of
each link, and the links that were rejected. A word that is no entry gets the family of
its base, or of its head if it is a compound. If the lexicon neither has a word nor
can analyse it, near words are suggested and the exit status is 1.

--format tsv gives a row a member: word asked for, root, member, parent, rule, probability,
and the rule's meaning.`,
		Example: "  wordkin family govern\n  wordkin family -l de.wk --all Verkauf_N",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, words []string) error {
			if err := checkThreshold(threshold); err != nil {
				return err
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("threshold") {
				threshold = lexicon.Threshold()
			}
			found := []wordkin.Kin{}
			var failures []error
			for _, w := range words {
				if kin, err := lexicon.FamilyAt(w, threshold); err != nil {
					failures = append(failures, err)
				} else {
					found = append(found, kin)
				}
			}
			return errors.Join(append(failures, a.printKin(cmd.OutOrStdout(), found, all))...)
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().BoolVarP(&all, "all", "a", false, "show every coherent family in the morphological family")
	cmd.Flags().Float64Var(&threshold, "threshold", 0, "cohesion that holds a family together, from 0 to 1 (default: the lexicon's own)")
	return cmd
}

func checkThreshold(threshold float64) error {
	if threshold >= 0 && threshold <= 1 {
		return nil
	}
	return errors.New("--threshold must be from 0 to 1")
}

func (a *app) printKin(w io.Writer, found []wordkin.Kin, all bool) error {
	if a.format == "json" {
		return printJSON(w, found)
	}
	var blocks []string
	separator := "\n"
	for _, kin := range found {
		if a.format == "tsv" {
			blocks, separator = append(blocks, kinRows(kin, all)), ""
			continue
		}
		for i, family := range kin.Families {
			heading := ""
			if i == 0 {
				heading = howFound(kin)
			}
			blocks = append(blocks, heading+drawFamily(family, all))
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, separator))
	return err
}

// howFound says how a word that is not itself an entry led to the family shown, as in "went is a form of go."
func howFound(kin wordkin.Kin) string {
	asForm := ""
	if kin.FormOf != "" {
		asForm = fmt.Sprintf("%s is a form of %s.\n", kin.Word, kin.FormOf)
	}
	lemma := cmp.Or(kin.FormOf, kin.Word)
	lacking := lemma + " is not in the lexicon"
	if kin.Rare {
		lacking = lemma + " is too rare to be an entry of the lexicon"
	}
	switch {
	case kin.Parts != nil:
		return fmt.Sprintf("%s%s, but is a compound of %s.\n", asForm, lacking, strings.Join(kin.Parts, " + "))
	case kin.Analysis != nil:
		steps := kin.Analysis[0].Base
		for _, link := range kin.Analysis {
			steps += fmt.Sprintf(" → %s (%s)", link.Derived, link.Rule)
		}
		return fmt.Sprintf("%s%s, but its rules give %s.\n", asForm, lacking, steps)
	case kin.Rare:
		return asForm + lacking + ".\n"
	}
	return asForm
}

// shownTrees returns the trees that hold the entries that were asked for, or every tree if all is set.
func shownTrees(family wordkin.Family, all bool) []*wordkin.Member {
	return slices.DeleteFunc(slices.Clone(family.Trees), func(root *wordkin.Member) bool {
		return !all && !slices.ContainsFunc(root.Words(), func(w string) bool { return slices.Contains(family.Entries, w) })
	})
}

func drawFamily(family wordkin.Family, all bool) string {
	var rows [][]string
	shown := map[string]bool{}
	trees := shownTrees(family, all)
	for _, root := range trees {
		rows = drawMember(rows, root, "", "")
		for _, w := range root.Words() {
			shown[w] = true
		}
	}
	var text strings.Builder
	text.WriteString(align(rows))
	rejected := slices.DeleteFunc(slices.Clone(family.Rejected), func(l wordkin.Link) bool { return !shown[l.Base] && !shown[l.Derived] })
	var compounds []string
	rejected = slices.DeleteFunc(rejected, func(l wordkin.Link) bool {
		isCompound := l.Compound && l.Probability >= wordkin.DefaultThreshold && shown[l.Base]
		if isCompound && !slices.Contains(compounds, l.Derived) {
			compounds = append(compounds, l.Derived)
		}
		return isCompound
	})
	const mostCompounds = 24
	if compounds = append(compounds, family.Compounds...); len(compounds) > mostCompounds+1 {
		compounds = append(compounds[:mostCompounds], fmt.Sprintf("and %d more", len(compounds)-mostCompounds))
	}
	if compounds != nil {
		text.WriteString("\nCompounds: " + strings.Join(compounds, ", ") + "\n")
	}
	section(&text, "Rejected links", rejected, func(l wordkin.Link) []string {
		cells := []string{l.Base + " → " + l.Derived, l.Rule, probability(l.Probability)}
		if l.Apart {
			cells = append(cells, "cut by a correction or label")
		} else if l.Probability >= wordkin.DefaultThreshold {
			cells = append(cells, "cohesion "+probability(l.Cohesion))
		}
		return cells
	})
	if hidden := len(family.Trees) - len(trees); hidden > 0 {
		fmt.Fprintf(&text, "--all shows %s alike in form.\n", count(hidden, "more family", "more families"))
	}
	return text.String()
}

// drawMember appends the row of m and the rows of the words below it. The branch is the piece of tree drawn before m,
// such as "├─ ", and indent is what its children's rows start with. An inflected form with no derivatives gets no row,
// and is listed on its lemma's.
func drawMember(rows [][]string, m *wordkin.Member, branch, indent string) [][]string {
	var notes, forms []string
	children := slices.DeleteFunc(slices.Clone(m.Children), func(child *wordkin.Member) bool {
		isForm := child.Link.Inflection && child.Children == nil
		if isForm {
			forms = append(forms, child.Word)
		}
		return isForm
	})
	row := []string{branch + m.Word, "root", ""}
	switch {
	case m.Link == nil && m.Children == nil:
		row[1] = "a root, with no relatives"
	case m.Link != nil:
		row[1], row[2] = m.Link.Rule, probability(m.Link.Probability)
		if m.Link.Meaning != "" {
			notes = append(notes, m.Link.Meaning)
		}
		if m.Link.Sibling {
			notes = append(notes, "a sibling; their base is missing")
		}
		if i := slices.IndexFunc(m.OtherBases, func(l wordkin.Link) bool {
			return l.Kind == "derivation" && !l.Sibling &&
				word.Parse(l.Base).Lemma != word.Parse(m.Link.Base).Lemma && l.Probability >= wordkin.DefaultThreshold
		}); i >= 0 {
			notes = append(notes, "or from "+m.OtherBases[i].Base)
		}
	}
	if m.Parts != nil {
		notes = append(notes, "compound of "+strings.Join(m.Parts, " + "))
	}
	if forms != nil {
		notes = append(notes, "forms: "+strings.Join(forms, ", "))
	}
	rows = append(rows, append(row, strings.Join(notes, "; ")))
	for i, child := range children {
		if i < len(children)-1 {
			rows = drawMember(rows, child, indent+"├─ ", indent+"│  ")
		} else {
			rows = drawMember(rows, child, indent+"└─ ", indent+"   ")
		}
	}
	return rows
}

func kinRows(kin wordkin.Kin, all bool) string {
	var text strings.Builder
	var write func(root, parent string, m *wordkin.Member)
	write = func(root, parent string, m *wordkin.Member) {
		rule, p, meaning := "", "", ""
		if m.Link != nil {
			rule, p, meaning = m.Link.Rule, decimal(float64(m.Link.Probability), 4), m.Link.Meaning
		}
		text.WriteString(strings.Join([]string{kin.Word, root, m.Word, parent, rule, p, meaning}, "\t") + "\n")
		for _, child := range m.Children {
			write(root, m.Word, child)
		}
	}
	for _, family := range kin.Families {
		for _, root := range shownTrees(family, all) {
			write(root.Word, "", root)
		}
	}
	return text.String()
}
