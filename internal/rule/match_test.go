package rule

import (
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/graph"
)

func TestEachLikelyBaseIsProposedOnceByItsLikeliestRule(t *testing.T) {
	got := proposals([][]match{nil, nil, nil, {
		{base: 0, derived: 3, rule: 1, odds: 1}, {base: 0, derived: 3, rule: 2, odds: 3},
		{base: 1, derived: 3, odds: 1}, {base: 2, derived: 3, odds: 0.001},
	}})
	want := []graph.Link{
		{Base: 0, Derived: 3, Rule: 2, Source: graph.FromRules, Confidence: 0.75},
		{Base: 1, Derived: 3, Source: graph.FromRules, Confidence: 0.5},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
