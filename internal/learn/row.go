package learn

import (
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Row is the features of one example. The code that works out each feature also names it. A model stores those names,
// so we can refuse a model whose features no longer match the code's.
type Row struct {
	Values []float32
	// Of is a prefix for the names of the features that are added next, such as "base: ". It tells them apart where the
	// same features describe several things.
	Of    string
	names *[]string
}

// Add appends a feature.
func (r *Row) Add(name string, value float32) {
	r.Values = append(r.Values, value)
	if r.names != nil {
		*r.names = append(*r.names, r.Of+name)
	}
}

// Flag appends a condition.
func (r *Row) Flag(name string, holds bool) { r.Add(name, Indicator(holds)) }

// Reset empties the row, and returns it.
func (r *Row) Reset() *Row {
	r.Values, r.Of = r.Values[:0], ""
	return r
}

// FeatureNames returns the names of the features that describe adds.
func FeatureNames(describe func(*Row)) (names []string) {
	describe(&Row{names: &names})
	return names
}

// CheckFeatures refuses a model that was trained on other features than describe adds.
func CheckFeatures(trained []string, describe func(*Row)) error {
	names := FeatureNames(describe)
	if n := word.SharedLength(trained, names); n < max(len(trained), len(names)) {
		return fmt.Errorf("the model was trained on other features: number %d was %q, and is now %q; train it again",
			n+1, append(slices.Clip(trained), "")[n], append(names, "")[n])
	}
	return nil
}
