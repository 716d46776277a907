package tree

import (
	"context"
	"math"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// A Dataset is training data for a Chooser: the proposals of one build, and the labelled base of some of its words.
type Dataset struct {
	Proposals
	// Bases maps each labelled word to its right base, or to word.None if it is made from none of the entries.
	Bases  map[word.ID]word.ID
	Weight float32
}

// labelled returns the indexes of the links that lead to a word with a label.
func (s Dataset) labelled() (links []int32) {
	for i, l := range s.Graph.Links {
		if _, known := s.Bases[l.Derived]; known {
			links = append(links, int32(i))
		}
	}
	return links
}

// rateFolds is the number of groups that the labelled words are divided into. In training, a link's rate is counted
// from the other groups only. Otherwise a word's own label would leak into its features, and the model would trust
// rates too much.
const rateFolds = 5

// A tally counts the proposals of one use of a rule, and the right ones among them, in each fold.
type tally struct{ right, all [rateFolds]float32 }

// rate returns the share of right proposals in all folds but one, or in all if without is -1. It adds one right and one
// wrong proposal, so that a rule with few labels stays near one half.
func (t *tally) rate(without int) (rate float32, known bool) {
	var right, all float32
	for fold := range rateFolds {
		if fold != without {
			right, all = right+t.right[fold], all+t.all[fold]
		}
	}
	return float32(math.Round(float64(100*(right+1)/(all+2)))) / 100, all > 0
}

func (s Dataset) tallies() map[string]*tally {
	tallies := map[string]*tally{}
	for _, i := range s.labelled() {
		l := s.Graph.Links[i]
		use, fold := ruleUse(s.Proposals, l), int(l.Derived)%rateFolds
		if tallies[use] == nil {
			tallies[use] = new(tally)
		}
		tallies[use].all[fold]++
		tallies[use].right[fold] += learn.Indicator(s.Bases[l.Derived] == l.Base)
	}
	return tallies
}

// The second model is trained on the first one's answers for the very links that the first was fitted to. We keep the
// first model small, so that those answers are hardly better than the ones that it will give on new links.
var (
	firstTrees  = learn.BoostOptions{Trees: 150, Depth: 5, Rate: 0.12, MinLeaf: 10, Columns: 0.4}
	secondTrees = learn.BoostOptions{Trees: 300, Depth: 6, Rate: 0.07, MinLeaf: 5, Columns: 0.3}
)

// FitChooser trains a model to choose bases. Each proposal for a labelled word is one example, and is right if it names
// the labelled base. The model's Rates for a language come from the first dataset that declares that language.
func FitChooser(ctx context.Context, datasets []Dataset, seed uint64) (*Chooser, error) {
	m := &Chooser{Features: learn.FeatureNames(describeExample), Rates: map[string]map[string]float32{}}
	describers := make([]*describer, len(datasets))
	for i, s := range datasets {
		tallies := s.tallies()
		describers[i] = newDescriber(s.Proposals, func(l graph.Link) (float32, bool) {
			if t := tallies[ruleUse(s.Proposals, l)]; t != nil && s.Language != "" {
				return t.rate(int(l.Derived) % rateFolds)
			}
			return 0, false
		})
		if s.Language != "" && m.Rates[s.Language] == nil {
			m.Rates[s.Language] = map[string]float32{}
			for use, t := range tallies {
				m.Rates[s.Language][use], _ = t.rate(-1)
			}
		}
	}
	fit := func(options learn.BoostOptions) (*learn.Trees, error) {
		var data learn.Data
		for n, s := range datasets {
			for _, i := range s.labelled() {
				var row learn.Row
				describers[n].describe(&row, i)
				l := s.Graph.Links[i]
				data.Rows, data.Weights = append(data.Rows, row.Values), append(data.Weights, s.Weight)
				data.Targets = append(data.Targets, learn.Indicator(s.Bases[l.Derived] == l.Base))
			}
		}
		options.Seed = seed
		return learn.Boost(ctx, data, options)
	}
	var err error
	if m.First, err = fit(firstTrees); err != nil {
		return nil, err
	}
	for _, d := range describers {
		d.first = d.predict(m.First)
	}
	m.Second, err = fit(secondTrees)
	return m, err
}
