package space

// The assembly kernels work on whole blocks of this many values, so a vector's length must be a multiple of the block.
const (
	dotBlock     = 32
	combineBlock = 64
)

// dotGo returns the dot product of two vectors whose values are above -128.
func dotGo(a, b []int8) int32 {
	b = b[:len(a)]
	var sum int32
	for i, x := range a {
		sum += int32(x) * int32(b[i])
	}
	return sum
}

// combineGo sets out to the weighted sum of the given rows of a matrix that is
// len(out) wide.
func combineGo(out, matrix []float32, rows []uint16, weights []float32) {
	clear(out)
	for i, row := range rows {
		weight := weights[i]
		for j, x := range matrix[int(row)*len(out):][:len(out)] {
			// The conversion forbids a fused multiply-add, which rounds differently.
			out[j] += float32(weight * x)
		}
	}
}
