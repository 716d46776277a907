package discover

import (
	"math"
	"slices"
)

// descending returns the numbers sorted by falling weight, and the lower number first where weights are equal. Weights
// must not be negative, because we sort their bits as integers.
func descending(numbers []int32, weight func(i int32) float32) []int32 {
	keys := make([]uint64, len(numbers))
	for k, i := range numbers {
		keys[k] = uint64(^math.Float32bits(weight(i)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]int32, len(keys))
	for k, key := range keys {
		sorted[k] = int32(key)
	}
	return sorted
}
