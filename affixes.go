package wordkin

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

// An Affix is one with its figures, over the words of the corpus whose last step it is. Without a corpus, all entries count as types.
type Affix struct {
	Affix string `json:"affix"`
	// Spellings are all that it has, the plain one first.
	Spellings []string `json:"spellings"`
	// Meanings are those of the rules that add it, the one with the most words first.
	Meanings []string `json:"meanings"`
	Types    int      `json:"types"`
	Tokens   float64  `json:"tokens"`
	// Hapaxes occur once. They are too few if the build left out rare words: see [Lexicon.MinCount].
	Hapaxes int `json:"hapaxes"`
	// Productivity is Baayen's P: hapaxes over tokens. It is 0 unless Measured.
	Productivity float64 `json:"productivity"`
	// Measured says that productivity could be measured: the lexicon has a corpus's counts, down to the words that occur once.
	Measured bool `json:"measured"`
	// Transparency is the mean of its words'.
	Transparency float64 `json:"transparency"`
}

// WordFigures describe an entry as MorphoLex does.
type WordFigures struct {
	Word      string   `json:"word"`
	Length    int      `json:"length"`
	Frequency float64  `json:"frequency"`
	Morphemes []string `json:"morphemes"`
	// Root, FamilySize and FamilyFrequency are those of its coherent family, the word included.
	Root            string  `json:"root"`
	FamilySize      int     `json:"familySize"`
	FamilyFrequency float64 `json:"familyFrequency"`
	// The rest is about its base, and is empty if it has none.
	Base          string  `json:"base,omitempty"`
	BaseFrequency float64 `json:"baseFrequency,omitempty"`
	Kind          string  `json:"kind,omitempty"`
	Affix         string  `json:"affix,omitempty"`
	Meaning       string  `json:"meaning,omitempty"`
	// Productivity and Measured are those of its [Affix].
	Productivity float64 `json:"productivity,omitempty"`
	Measured     bool    `json:"measured,omitempty"`
	Probability  float64 `json:"probability,omitempty"`
	Transparency float64 `json:"transparency,omitempty"`
	// Class is "R" for a link that keeps the meaning, "M" for one that has drifted, and "N" for an accident.
	Class string `json:"class,omitempty"`
	// Counted says that it is in use, and that its link is no accident. Only such words are among the types of an [Affix].
	Counted bool `json:"counted,omitempty"`
}

// MinCount returns how often a word of the corpus had to occur to become an entry, or 0 if that is not known.
func (l *Lexicon) MinCount() int { return l.data().Manifest.MinCount }

// Affixes returns the affixes, those with the most types first.
func (l *Lexicon) Affixes(ctx context.Context) ([]Affix, error) {
	_, affixes, err := l.figures(ctx)
	return affixes, err
}

// WordFigures returns those of every entry, in alphabetical order.
func (l *Lexicon) WordFigures(ctx context.Context) ([]WordFigures, error) {
	words, _, err := l.figures(ctx)
	return words, err
}

func (l *Lexicon) figures(ctx context.Context) ([]WordFigures, []Affix, error) {
	segmenter, err := l.opened().Segmenter()
	if err != nil {
		return nil, nil, err
	}
	scorer, err := l.opened().Scorer()
	if err != nil {
		return nil, nil, err
	}
	words, g := l.data().Vocabulary, l.data().Graph
	hasCorpus := l.data().Manifest.Tokens > 0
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
	for _, t := range family.SplitterOf(l.data()).Forest(l.data().Threshold()).Trees {
		total := 0.0
		for _, node := range t {
			total += words.Frequency(node.Entry)
		}
		for _, node := range t {
			all[node.Entry].Root, all[node.Entry].FamilySize, all[node.Entry].FamilyFrequency = words.Name(t[0].Entry), len(t), total
		}
	}
	// A cut-off, or counts that were scaled from a larger corpus, leave too few of the words that occur once, or none.
	measured := l.MinCount() <= 1 && !l.data().Manifest.Compact &&
		slices.ContainsFunc(all, func(f WordFigures) bool { return math.Round(f.Frequency) == 1 })
	return all, sumAffixes(all, spellings, measured), err
}

// sumAffixes also gives each word its affix's productivity.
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
