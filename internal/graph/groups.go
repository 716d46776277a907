package graph

import "slices"

// Groups is a list of lists in two allocations. List i is Values[Starts[i]:Starts[i+1]].
type Groups[T any] struct {
	Starts []int32
	Values []T
}

// GroupBy collects values into a list for each key from 0 to keys-1. It calls each twice, once to count the values and
// once to store them, so each must add the same ones both times.
func GroupBy[T any](keys int, each func(add func(key int32, value T))) Groups[T] {
	starts := make([]int32, keys+2)
	each(func(key int32, _ T) { starts[key+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	values := make([]T, starts[keys+1])
	each(func(key int32, value T) {
		values[starts[key+1]] = value
		starts[key+1]++
	})
	return Groups[T]{starts[:keys+1], values}
}

// Of returns the list of a key.
func (g Groups[T]) Of(key int32) []T { return slices.Clip(g.Values[g.Starts[key]:g.Starts[key+1]]) }
