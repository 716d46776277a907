package query

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// An Affix has the figures of one affix, such as -ness. Package wordkin converts it to its own Affix, which documents the fields.
type Affix struct {
	Affix               string
	Spellings, Meanings []string
	Types               int
	Tokens              float64
	Hapaxes             int
	Productivity        float64
	Measured            bool
	Transparency        float64
}

// WordFigures describe one entry. Package wordkin converts them to its own WordFigures, which documents the fields.
type WordFigures struct {
	Word                      string
	Length                    int
	Frequency                 float64
	Morphemes                 []string
	Root                      string
	FamilySize                int
	FamilyFrequency           float64
	Base                      string
	BaseFrequency             float64
	Kind, Affix, Meaning      string
	Productivity              float64
	Measured                  bool
	Probability, Transparency float64
	Class                     string
	Counted                   bool
}

// Figures returns the figures of every entry and of every affix. A word counts only for the affix that was added last:
// unkindness, made from unkind, counts for -ness and not for un-.
func (l *Lexicon) Figures(ctx context.Context) ([]WordFigures, []Affix, error) {
	segmenter, err := l.Segmenter()
	if err != nil {
		return nil, nil, err
	}
	scorer, err := l.Scorer()
	if err != nil {
		return nil, nil, err
	}
	words, g := l.data.Vocabulary, l.data.Graph
	hasCorpus := l.data.Manifest.Tokens > 0
	all, spellings := make([]WordFigures, words.Len()), make([][]string, words.Len())
	err = work.For(ctx, words.Len(), func(n int) {
		id, f := word.ID(n), &all[n]
		*f = WordFigures{Word: words.Name(id), Length: utf8.RuneCountInString(words.Lemma(id)), Frequency: words.Frequency(id)}
		for _, m := range segmenter.Entry(id).Morphemes() {
			f.Morphemes = append(f.Morphemes, m.Plain)
		}
		i := segmenter.Step(id)
		if i < 0 {
			if i = tree.Base(g, id, func(graph.Link) bool { return true }); i < 0 {
				return
			}
		}
		link := g.Links[i]
		f.Base, f.BaseFrequency, f.Kind, f.Class = words.Name(link.Base), words.Frequency(link.Base), link.Kind.String(), scorer.Class(i).String()
		f.Meaning, f.Probability = string(g.Rules[link.Rule].Meaning), float64(link.Probability)
		f.Counted = f.Class != word.Unrelated.String() && (!hasCorpus || math.Round(f.Frequency) > 0)
		f.Transparency = scorer.Transparency(validate.Pair{A: scorer.Term(link.Base), B: scorer.Term(id), Path: []graph.Step{{Link: i}}})
		if spellings[n] = segmenter.Affix(i); spellings[n] != nil {
			f.Affix = spellings[n][0]
		}
	})
	for _, t := range family.SplitterOf(l.data).Forest(l.data.Threshold()).Trees {
		total := 0.0
		for _, node := range t {
			total += words.Frequency(node.Entry)
		}
		for _, node := range t {
			all[node.Entry].Root, all[node.Entry].FamilySize, all[node.Entry].FamilyFrequency = words.Name(t[0].Entry), len(t), total
		}
	}
	// Productivity is worked out from the words that occur just once (hapaxes). It cannot be measured if the build dropped
	// rare words, or if its counts were scaled from a larger corpus.
	measured := l.data.Manifest.MinCount <= 1 && !l.data.Manifest.Compact &&
		slices.ContainsFunc(all, func(f WordFigures) bool { return math.Round(f.Frequency) == 1 })
	return all, sumAffixes(all, spellings, measured), err
}

// sumAffixes adds up the words' figures for each affix, and returns the affixes with the most words first. It also writes
// each affix's productivity into the figures of its words.
func sumAffixes(words []WordFigures, spellings [][]string, measured bool) []Affix {
	meaningTypes := map[[2]string]int{} // by affix and meaning
	byName := map[string]*Affix{}
	for i, f := range words {
		if f.Affix == "" || !f.Counted {
			continue
		}
		a := cmp.Or(byName[f.Affix], &Affix{Affix: f.Affix, Meanings: []string{}, Measured: measured})
		if f.Meaning != "" && !slices.Contains(a.Meanings, f.Meaning) {
			a.Meanings = append(a.Meanings, f.Meaning)
		}
		meaningTypes[[2]string{f.Affix, f.Meaning}]++
		for _, spelling := range spellings[i] {
			if !slices.Contains(a.Spellings, spelling) {
				a.Spellings = append(a.Spellings, spelling)
			}
		}
		if math.Round(f.Frequency) == 1 {
			a.Hapaxes++
		}
		byName[f.Affix], a.Types, a.Tokens, a.Transparency = a, a.Types+1, a.Tokens+math.Round(f.Frequency), a.Transparency+f.Transparency
	}
	affixes := []Affix{}
	for _, a := range byName {
		if a.Transparency /= float64(a.Types); measured {
			a.Productivity = float64(a.Hapaxes) / max(a.Tokens, 1)
		}
		slices.SortStableFunc(a.Meanings, func(x, y string) int {
			return cmp.Compare(meaningTypes[[2]string{a.Affix, y}], meaningTypes[[2]string{a.Affix, x}])
		})
		affixes = append(affixes, *a)
	}
	for i, f := range words {
		if a := byName[f.Affix]; a != nil {
			words[i].Productivity, words[i].Measured = a.Productivity, a.Measured
		}
	}
	slices.SortFunc(affixes, func(a, b Affix) int { return cmp.Or(cmp.Compare(b.Types, a.Types), strings.Compare(a.Affix, b.Affix)) })
	return affixes
}
