package learn

import "math"

// cacheBytes limits the memory for one kernel's rows. The whole matrix fits if there are up to 8,000 examples.
const cacheBytes = 256 << 20

// A kernel computes rows of the kernel matrix on demand and caches them, since the solver asks only for those of
// support vectors. When the cache is full, it drops the oldest row.
type kernel struct {
	gamma     float64
	distances func(i int, row []float32)
	rows      [][]float32
	cached    []int
	capacity  int
}

func newKernel(n int, gamma float64, distances func(i int, row []float32)) *kernel {
	return &kernel{gamma: gamma, distances: distances, rows: make([][]float32, n), capacity: max(2, cacheBytes/(4*n))}
}

func (k *kernel) row(i int) []float32 {
	if k.rows[i] != nil {
		return k.rows[i]
	}
	if len(k.cached) == k.capacity {
		k.rows[k.cached[0]], k.cached = nil, k.cached[1:]
	}
	row := make([]float32, len(k.rows))
	k.distances(i, row)
	for j, distance := range row {
		row[j] = float32(math.Exp(-k.gamma * float64(distance)))
	}
	k.rows[i], k.cached = row, append(k.cached, i)
	return row
}

func distancesFrom(point []float32, points [][]float32, row []float32) {
	for j, other := range points {
		row[j] = squaredDistance(point, other)
	}
}

// squaredDistance returns the squared Euclidean distance. It keeps four separate sums, so that the processor can add to
// them side by side.
func squaredDistance(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	b = b[:len(a)]
	i := 0
	for ; i < len(a)-3; i += 4 {
		d0, d1, d2, d3 := a[i]-b[i], a[i+1]-b[i+1], a[i+2]-b[i+2], a[i+3]-b[i+3]
		s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
	}
	for ; i < len(a); i++ {
		d := a[i] - b[i]
		s0 += d * d
	}
	return s0 + s1 + s2 + s3
}
