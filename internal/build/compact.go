package build

import (
	"math"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// This file rounds the figures of a compact lexicon. Their last digits mean nothing, and do not compress. We round them
// before any key depends on them, so that a later correction finds the same figures as the build did.

// significant rounds a figure to so many binary digits.
func significant(x float32, digits int) float32 {
	fraction, exponent := math.Frexp(float64(x))
	return float32(math.Ldexp(math.Round(math.Ldexp(fraction, digits)), exponent-digits))
}

// inSteps rounds a figure to a multiple of 1/steps, where steps is a power of two. A figure that was not 0 never becomes 0.
func inSteps(x, steps float32) float32 {
	if rounded := float32(math.Round(float64(x*steps))) / steps; rounded != 0 || x == 0 {
		return rounded
	}
	return float32(math.Copysign(float64(1/steps/4), float64(x)))
}

// rounded returns the usage with its frequencies and shares rounded.
func (u usage) rounded() usage {
	entries, forms := slices.Clone(u.words.Entries()), slices.Clone(u.forms)
	for i, e := range entries {
		entries[i].Frequency = float64(significant(inSteps(float32(e.Frequency), 4), 8))
	}
	for i, f := range forms {
		forms[i].Share, forms[i].Frequency = inSteps(f.Share, 16), significant(inSteps(f.Frequency, 1), 5)
	}
	slices.SortFunc(forms, word.CompareForms)
	u.words, u.forms = word.SortedVocabulary(entries), forms
	return u
}

func roundedLinks(g *graph.Graph) *graph.Graph {
	links := slices.Clone(g.Links)
	for i := range links {
		l := &links[i]
		l.Probability, l.Cohesion = roundedProbability(l.Probability), roundedProbability(l.Cohesion)
	}
	return g.Rated(links)
}

// roundedProbability rounds to a multiple of 1/256. It never rounds up to the default threshold, which would turn a
// rejected link into an accepted one.
func roundedProbability(p float32) float32 {
	const steps = 256
	if p < lexicon.DefaultThreshold {
		p = min(p, lexicon.DefaultThreshold-1.0/steps)
	}
	return inSteps(p, steps)
}
