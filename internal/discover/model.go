package discover

import (
	_ "embed"
	"encoding/json"
	"sync"

	"wordkin.example/wordkin/internal/learn"
)

// A Model weighs the evidence of the Joint method. It knows no language.
type Model struct {
	// Form judges a pair by itself. Rivals judges it again, knowing what Form made of the other pairs. Families judges
	// two families by all the pairs between them.
	Form     learn.Network `json:"form"`
	Rivals   learn.Network `json:"rivals"`
	Families learn.Network `json:"families"`
}

// These number the networks' outputs, which are the three probabilities of a verdict. Families has only the first.
const (
	kinOutput = iota
	directOutput
	reverseOutput
)

// After a change to any feature, train it again with cmd/train.
//
//go:embed model.json
var builtInModel []byte

var builtIn = sync.OnceValue(func() *Model {
	model := &Model{}
	if err := json.Unmarshal(builtInModel, model); err != nil {
		panic("discover: the built-in model is damaged: " + err.Error())
	}
	return model
})
