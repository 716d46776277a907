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

// Proposals are the links to choose among, with the evidence on them.
type Proposals struct {
	Words *word.Vocabulary
	Graph *graph.Graph
	// Space is nil without vectors.
	Space *space.Space
	// Language is the code of the language, if it was declared.
	Language string
}

// A Chooser gives each proposed link the probability that its derived word is made straight from its base.
type Chooser struct {
	// Features names those of a row, so that a model that is out of date is refused.
	Features []string `json:"features"`
	// First judges a proposal by its description, and Second also by what First says of the proposals around it.
	First  *learn.Trees `json:"first"`
	Second *learn.Trees `json:"second"`
	// Rates says, for each language with labels, how often a rule's proposals were right. See ruleUse for the keys.
	Rates map[string]map[string]float32 `json:"rates"`
}

// After a change to any feature, train it again with cmd/train.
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

// ruleUse names a rule with the parts of speech that it joins, as "-ment A>B".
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
