package tree

import (
	"context"
	"math"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// A Dataset is proposals, with the right base of some of their words.
type Dataset struct {
	Proposals
	// Bases has word.None for a word that is made from none of the entries.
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

// rateFolds parts the words, so that no word's own label goes into the rates that describe its links.
const rateFolds = 5

// A tally counts the proposals of one use of a rule, and the right ones among them, in each fold.
type tally struct{ right, all [rateFolds]float32 }

// rate leaves out one fold, or none for -1. Few labels keep it near one half.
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

// The first model is the smaller, so that its figures on the labelled links are hardly better than on any others.
var (
	firstTrees  = learn.BoostOptions{Trees: 150, Depth: 5, Rate: 0.12, MinLeaf: 10, Columns: 0.4}
	secondTrees = learn.BoostOptions{Trees: 300, Depth: 6, Rate: 0.07, MinLeaf: 5, Columns: 0.3}
)

// FitChooser learns to choose bases. The first dataset of each declared language also gives that language's rates.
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
