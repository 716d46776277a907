// Package discover finds derivation rules and links in a vocabulary, with no
// knowledge of its language. In go entries such as kind, kindness, sad and sadness.
// Out come the rule that adds -ness, and the links from kind to kindness and from
// sad to sadness, each with a confidence.
//
// The Joint method goes in five steps, which docs/methods/discovery.md explains:
//
//  1. Find the pairs of words that share a stem (candidates.go).
//  2. Judge each by its letters and its pattern's support (form.go).
//  3. Judge each again beside its rivals, and by usage (rivals.go, usage.go).
//  4. Merge families, the surest first (merge.go).
//  5. Choose a tree in each family, and name its rules (tree.go, links.go, rules.go).
//
// The Hathout method (hathout.go) replaces the first four steps and the choice of a tree.
package discover

import (
	"context"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// A Method is a way to find links. The zero value means Joint.
type Method string

// The methods.
const (
	// Joint lets candidate bases compete, and re-estimates the rules in rounds.
	Joint Method = "joint"
	// Hathout looks for formal analogies among Proxinette neighbours.
	Hathout Method = "hathout"
)

// Methods lists the methods, the default first.
var Methods = []Method{Joint, Hathout}

// Input is what discovery works from. Only Vocabulary is required.
type Input struct {
	Vocabulary *word.Vocabulary
	// Rules and Links are known already, and discovery extends them.
	Rules []graph.Rule
	Links []graph.Link
	// Similarity gives the cosine of two entries' vectors, if both have one.
	// Goroutines call it at the same time.
	Similarity func(a, b word.ID) (cosine float32, known bool)
	// Method is Joint if it is empty.
	Method Method
	// Neighbours gives each word's k nearest words by Proxinette, a measure of the runs of letters that two words share.
	// Only the Hathout method needs it.
	Neighbours func(ctx context.Context, words []string, k int) ([][]int32, error)
	// Model, if it is not nil, is used in place of the built-in one.
	Model *Model
	// Networks, if it is 1 or 2, uses only so many of the model's three networks, to measure what the later ones add.
	Networks int
	Seed     uint64
}

// Result holds the known rules and links, first and unchanged, then the new
// ones. The new rules are in falling order of use.
type Result struct {
	Rules []graph.Rule
	Links []graph.Link
}

// Run discovers rules and links.
func Run(ctx context.Context, in Input) (Result, error) {
	if in.Method != "" && !slices.Contains(Methods, in.Method) {
		return Result{}, fmt.Errorf("unknown discovery method %q: choose %s or %s", in.Method, Joint, Hathout)
	}
	task := progress.Start(ctx, "discovering links", 0)
	defer task.Finish()

	l, err := newList(ctx, in.Vocabulary)
	if err != nil {
		return Result{}, err
	}
	var result Result
	var tree []pair
	if in.Method == Hathout {
		if tree, err = findAnalogies(ctx, l, in); err != nil {
			return Result{}, err
		}
	} else {
		m, err := findFamilies(ctx, l, in)
		if err != nil {
			return Result{}, err
		}
		tree = m.chooseTree(in.Links)
	}
	result.Rules, result.Links = nameRules(in, l.linkEntries(tree, in.Links))
	return result, err
}
