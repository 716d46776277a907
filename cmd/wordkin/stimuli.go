package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// A pair counts as clearly transparent if its transparency is at least transparentFrom, and as clearly opaque if it is
// at most opaqueUpTo. Pairs in between are not used.
const transparentFrom, opaqueUpTo = 0.7, 0.3

var conditions = []string{"transparent", "opaque", "orthographic"}

// A stimulusItem is a set of matched pairs, in the order of conditions.
type stimulusItem []wordkin.WordFigures

type stimulus struct {
	// Item is the number that a transparent pair shares with the pairs that were matched to it.
	Item      int    `json:"item"`
	Condition string `json:"condition"`
	wordkin.WordFigures
}

func newStimuliCommand(a *app) *cobra.Command {
	var path string
	var size, minCount int
	var control bool
	var filter wordFilter
	cmd := &cobra.Command{
		Use:   "stimuli [-l X.wk] [-n N] [--affix A] [--meaning M] [--pos P] [--control]",
		Short: "Pick transparent and opaque pairs, matched in frequency and length",
		Long: `Pick N transparent and N opaque pairs of a base and a word with an affix, matched one
to one in the length and frequency of both words. No word is used twice. Among the opaque pairs,
class M has drifted (depart, department) and class N is an accident (corn, corner).
--control adds a third, orthographic pair to each item: one word begins the other,
but the rest is no affix (broth, brothel). Another --seed gives other pairs.`,
		Example: "  wordkin stimuli -n 40 > stimuli.tsv\n  wordkin stimuli -n 20 --affix er --pos noun --control",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			const most = 1000
			if size < 1 || size > most {
				return fmt.Errorf("-n %d: want 1 to %d", size, most)
			}
			lexicon, err := openLexicon(path)
			if err != nil {
				return err
			}
			words, err := lexicon.WordFigures(cmd.Context())
			if err != nil {
				return err
			}
			words = withoutNames(words)
			derived, err := filter.apply(cmd.Context(), lexicon, words)
			if err != nil {
				return err
			}
			items := pickStimuli(derived, size, float64(minCount), a.seed)
			if control {
				affixes, err := lexicon.Affixes(cmd.Context())
				if err != nil {
					return err
				}
				items = withControls(items, words, affixes, float64(minCount))
			}
			rows := []stimulus{}
			for i, item := range items {
				for n, f := range item {
					rows = append(rows, stimulus{i + 1, conditions[n], f})
				}
			}
			if len(items) < size {
				fmt.Fprintf(cmd.ErrOrStderr(),
					"wordkin: the lexicon has only %d such matches; a lower --min-count may give more\n", len(items))
			}
			header := []string{"item", "condition", "base", "derived", "base frequency", "derived frequency", "affix", "transparency", "class"}
			return printTable(cmd.OutOrStdout(), a.rowFormat(), header, rows, func(s stimulus) []string {
				return []string{strconv.Itoa(s.Item), s.Condition, s.Base, s.Word, decimal(s.BaseFrequency, 0),
					decimal(s.Frequency, 0), s.Affix, decimal(s.Transparency, 2), s.Class}
			})
		},
	}
	lexiconFlag(cmd, &path)
	cmd.Flags().IntVarP(&size, "pairs", "n", 40, "how many pairs of each kind")
	cmd.Flags().IntVar(&minCount, "min-count", 20, "take only words that the corpus has at least `N` times")
	cmd.Flags().BoolVar(&control, "control", false, "add to each item a pair that overlaps in spelling alone")
	filter.addFlags(cmd)
	return cmd
}

// withoutNames drops proper names, which it knows by their capital letter. It drops nothing if most nouns have a
// capital, as in German.
func withoutNames(words []wordkin.WordFigures) []wordkin.WordFigures {
	capitalised := 0.0 // the frequency of nouns with a capital, minus that of nouns without
	for _, f := range words {
		if e := word.Parse(f.Word); e.POS == word.Noun && word.Capitalised(e.Lemma) {
			capitalised += f.Frequency
		} else if e.POS == word.Noun {
			capitalised -= f.Frequency
		}
	}
	if capitalised >= 0 {
		return words
	}
	return slices.DeleteFunc(words, func(f wordkin.WordFigures) bool { return word.Capitalised(f.Word) || word.Capitalised(f.Base) })
}

// pickStimuli returns up to size items. Each has a transparent pair (govern, governor) and an opaque one (corn, corner)
// whose words have about the same lengths and frequencies.
func pickStimuli(words []wordkin.WordFigures, size int, minCount float64, seed uint64) (items []stimulusItem) {
	// Side 0 has the opaque pairs, and side 1 the transparent ones.
	var figures [2][]wordkin.WordFigures
	var pairs [2][]study.Stimulus
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(words)) {
		f := words[i]
		s := stimulusOf(f)
		related := f.Class == word.Related.String()
		for side, fits := range [2]bool{!related && f.Transparency <= opaqueUpTo, related && f.Transparency >= transparentFrom} {
			if fits && f.Affix != "" && f.Kind == graph.Derivation.String() &&
				min(f.Frequency, f.BaseFrequency) >= minCount && word.Capitalised(s.Base) == word.Capitalised(s.Derived) {
				figures[side], pairs[side] = append(figures[side], f), append(pairs[side], s)
			}
		}
	}
	for _, match := range study.MatchStimuli(pairs[0], pairs[1], size) {
		items = append(items, stimulusItem{figures[1][match[1]], figures[0][match[0]]})
	}
	return items
}

func stimulusOf(f wordkin.WordFigures) study.Stimulus {
	return study.Stimulus{
		Base: word.Parse(f.Base).Lemma, Derived: word.Parse(f.Word).Lemma, BaseFrequency: f.BaseFrequency, DerivedFrequency: f.Frequency,
	}
}

// withControls adds an orthographic control to each item: two words that overlap in spelling but not by an affix, such
// as broth and brothel. It picks the control that is nearest to the item's transparent pair in length and frequency,
// and drops an item for which it finds none.
func withControls(items []stimulusItem, words []wordkin.WordFigures, affixes []wordkin.Affix, minCount float64) (matched []stimulusItem) {
	isAffix, used := map[string]bool{}, map[string]bool{}
	for _, a := range affixes {
		for _, spelling := range a.Spellings {
			isAffix[word.Fold(strings.Trim(spelling, "-"))] = true
		}
	}
	for _, f := range slices.Concat(items...) {
		used[word.Parse(f.Base).Lemma], used[word.Parse(f.Word).Lemma] = true, true
	}
	// The longer word must be one morpheme in all its readings, or the overlap might be kinship that the lexicon knows.
	frequencies, commonest, isComplex := map[string]float64{}, map[string]wordkin.WordFigures{}, map[string]bool{}
	for _, f := range words {
		lemma := word.Parse(f.Word).Lemma
		isComplex[lemma] = isComplex[lemma] || len(f.Morphemes) > 1 || f.Affix != ""
		if f.Frequency >= max(minCount, frequencies[lemma]) {
			frequencies[lemma], commonest[lemma] = f.Frequency, f
		}
	}
	// A word with a prefix ends in its base, as unhappy does in happy. So its control must overlap at the end too.
	for _, prefixed := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(items), func(item stimulusItem) bool {
			return strings.HasSuffix(item[0].Affix, "-") != prefixed
		})
		transparent := make([]study.Stimulus, len(group))
		for i, item := range group {
			transparent[i] = stimulusOf(item[0])
		}
		controls := study.FormPairs(frequencies, prefixed, func(rest string) bool { return isAffix[word.Fold(rest)] })
		controls = slices.DeleteFunc(controls, func(s study.Stimulus) bool {
			return used[s.Base] || used[s.Derived] || isComplex[s.Derived] || commonest[s.Base].Root == commonest[s.Derived].Root ||
				word.Capitalised(s.Base) != word.Capitalised(s.Derived) || strings.Contains(s.Derived, "-")
		})
		for _, match := range study.MatchStimuli(transparent, controls, len(group)) {
			s := controls[match[1]]
			f := commonest[s.Derived]
			used[s.Base], used[s.Derived] = true, true
			matched = append(matched, append(group[match[0]], wordkin.WordFigures{
				Word: f.Word, Length: f.Length, Frequency: f.Frequency, Morphemes: f.Morphemes,
				Root: f.Root, FamilySize: f.FamilySize, FamilyFrequency: f.FamilyFrequency,
				Base: commonest[s.Base].Word, BaseFrequency: s.BaseFrequency, Class: word.Unrelated.String(),
			}))
		}
	}
	return matched
}
