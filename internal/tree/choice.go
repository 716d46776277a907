package tree

import (
	"context"
	_ "embed"
	"encoding/json"
	"sync"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// Proposals are the links that a build's sources suggest, with the evidence for choosing among them.
type Proposals struct {
	Words *word.Vocabulary
	Graph *graph.Graph
	// Space is nil without vectors.
	Space *space.Space
	// Language is the code of the language, if it was declared.
	Language string
}

// A Chooser is the model that chooses bases. It gives each proposed link the probability that the derived word is made
// straight from that base, with no word between them. Kindness is made straight from kind, but unkindness is not.
type Chooser struct {
	// Features names the features that the model was fitted with, so that a model which does not match the code is
	// refused.
	Features []string `json:"features"`
	// First judges a proposal by its features. Second judges it again, and also sees what First said of it and of the
	// proposals that compete with it.
	First  *learn.Trees `json:"first"`
	Second *learn.Trees `json:"second"`
	// Rates gives, by language and by use of a rule, the share of the proposals that the labels found right. ruleUse makes
	// the inner keys.
	Rates map[string]map[string]float32 `json:"rates"`
}

// builtInChooserFile is the model that ships. After a change to any feature, train it again with cmd/train.
//
//go:embed chooser.json
var builtInChooserFile []byte

var builtInChooser = sync.OnceValue(func() *Chooser {
	m := new(Chooser)
	err := json.Unmarshal(builtInChooserFile, m)
	if err == nil {
		err = learn.CheckFeatures(m.Features, describeExample)
	}
	if err != nil {
		panic("tree: the built-in model: " + err.Error())
	}
	return m
})

// Chances returns the probability of each of the graph's links.
func (m *Chooser) Chances(p Proposals) []float32 {
	d := newDescriber(p, func(l graph.Link) (float32, bool) {
		rate, known := m.Rates[p.Language][ruleUse(p, l)]
		return rate, known
	})
	d.first = d.predict(m.First)
	chances := d.predict(m.Second)
	for i, logOdds := range chances {
		chances[i] = learn.Sigmoid(logOdds)
	}
	return chances
}

// ruleUse names a link's rule with the parts of speech that it joins, as in "-ment A>B". A rule may be nearly always
// right after an adjective and mostly wrong after a noun, so each use has its own rate.
func ruleUse(p Proposals, l graph.Link) string {
	return p.Graph.Rules[l.Rule].Name + " " + p.Words.Entry(l.Base).POS.String() + ">" + p.Words.Entry(l.Derived).POS.String()
}

// predict returns the log odds of every link.
func (d *describer) predict(trees *learn.Trees) []float32 {
	logOdds := make([]float32, len(d.Graph.Links))
	_ = work.ForWith(context.Background(), len(logOdds), func() func(int) { // only a context's end is an error
		var row learn.Row
		return func(i int) {
			d.describe(row.Reset(), int32(i))
			logOdds[i] = trees.Predict(row.Values)
		}
	})
	return logOdds
}
