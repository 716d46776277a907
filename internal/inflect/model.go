package inflect

import (
	"context"
	_ "embed"
	"encoding/json"
	"sync"

	"wordkin.example/wordkin/internal/cluster"
	"wordkin.example/wordkin/internal/learn"
)

// A Model weighs the evidence on forms. It knows no language.
type Model struct {
	// Patterns says whether two affixes inflect, Pairs whether two words are forms of one
	// lexeme, and Groups whether two groups are. Citation picks a lexeme's name.
	Patterns learn.Ensemble `json:"patterns"`
	Pairs    learn.Ensemble `json:"pairs"`
	Groups   learn.Ensemble `json:"groups"`
	Citation learn.Ensemble `json:"citation"`
}

// After a change to any feature, train it again with cmd/train.
//
//go:embed model.json
var builtInModel []byte

// BuiltIn returns the model that ships.
var BuiltIn = sync.OnceValue(func() *Model {
	model := &Model{}
	if err := json.Unmarshal(builtInModel, model); err != nil {
		panic("inflect: the built-in model is damaged: " + err.Error())
	}
	return model
})

func (model *Model) scorer(m *merging) cluster.Scorer {
	return func(c *cluster.Candidate, x *learn.Row) float32 {
		m.describe(x, c)
		return model.Groups.Probability(x.Values)
	}
}

// findLexemes groups a list's words into lexemes and names each. It runs the model's four networks in turn.
func (model *Model) findLexemes(ctx context.Context, l *list, known evidence) ([]lexeme, error) {
	p := newPairing(l, known, model.Patterns)
	if err := p.classify(ctx, model.Pairs); err != nil {
		return nil, err
	}
	m := newMerging(p)
	if err := m.run(ctx, model.scorer(m)); err != nil {
		return nil, err
	}
	lexemes := m.lexemes()
	return lexemes, newNaming(p, lexemes).name(ctx, lexemes, model.Citation)
}
