package space

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"wordkin.example/wordkin/internal/word"
)

const (
	// ProjectedDimensions is the length of the vectors that a Projection gives.
	ProjectedDimensions = dimensions
	// QuickInputs is a value for NewProjection's inputs that keeps the fit quick even if the given vectors are long.
	QuickInputs = 320
	mostInputs  = 1024
	// The fit blends what the pairs show with a prior, in which kin have the correlation priorAgreement in every direction.
	// With priorPairs pairs, the two weigh the same. A much weaker prior would let it fit the pairs that are false kin too.
	priorPairs     = 1500
	priorAgreement = 0.3
	// shrinkage regularises the fit: this share of the mean variance is added to the variance in every direction.
	shrinkage = 0.4
)

// A Projection maps vectors onto the directions in which kin agree. Governor keeps the topic of govern, but not its part
// of speech or its register, so a plain cosine underrates the pair. Goroutines may share a Projection.
type Projection struct {
	space   *Space
	inputs  []uint16
	weights []float32 // inputs × ProjectedDimensions
	mean    []float32
}

// NewProjection fits a projection to pairs of entries, which must have vectors and should mostly be kin. It uses only
// the first inputs dimensions of the vectors, and takes some 30 ms for 128 of them.
//
// The method is regularised canonical correlation analysis. We whiten the vectors, so that they vary equally in every
// direction. The eigenvectors of the covariance between partners are then the directions in which kin agree, and each is
// weighted by how well they agree in it.
func (s *Space) NewProjection(pairs [][2]word.ID, inputs int) *Projection {
	width := min(s.Dimensions(), inputs, mostInputs)
	p := &Projection{s, make([]uint16, width), make([]float32, width*ProjectedDimensions), make([]float32, width)}
	for i := range p.inputs {
		p.inputs[i] = uint16(i)
	}
	if width == 0 {
		return p
	}
	fitted := 1 - 1/(1+math.Pow(float64(len(pairs))/priorPairs, 2))
	within, across := p.covariances(pairs, fitted)
	spread, axes := eigen(within)
	ridge := shrinkage * mat.Trace(within) / float64(width)
	whiten := scaleColumns(axes, spread, func(x float64) float64 { return 1 / math.Sqrt(x+ridge) })
	var whitened, weights mat.Dense
	whitened.Product(whiten.T(), across, whiten)
	agreement, directions := eigen(mat.NewSymDense(width, whitened.RawMatrix().Data))
	// With few pairs we cannot be sure that a direction is useless, so each keeps some weight.
	floor := (1 - fitted) * priorAgreement / (1 + shrinkage)
	weights.Mul(whiten, scaleColumns(directions, agreement, func(x float64) float64 { return max(x, floor) }))
	for i := range width {
		for k := range min(width, ProjectedDimensions) {
			p.weights[i*ProjectedDimensions+k] = float32(weights.At(i, width-1-k))
		}
	}
	return p
}

// covariances sets p.mean, and returns the covariance of the words' unit vectors, and that of each word with its
// partner. In both, the pairs have the weight fitted, and the prior has the rest.
func (p *Projection) covariances(pairs [][2]word.ID, fitted float64) (within, across *mat.SymDense) {
	width, n := len(p.inputs), (len(pairs)+dotBlock-1)/dotBlock*dotBlock
	first, second := make([]int8, width*n), make([]int8, width*n)
	var squaredLength float64
	for k, pair := range pairs {
		for side, cells := range [][]int8{first, second} {
			v := p.space.Vector(pair[side])
			squaredLength += 1 / float64(v.scale*v.scale) / float64(2*len(pairs))
			for i, x := range v.cells[:width] {
				cells[i*n+k] = x
				p.mean[i] += float32(x) * v.scale / float32(2*len(pairs)+width)
			}
		}
	}
	within, across = mat.NewSymDense(width, nil), mat.NewSymDense(width, nil)
	unit := 1 / max(1, 2*float64(len(pairs))*squaredLength)
	for i := range width {
		for j := range i + 1 {
			product := func(a, b []int8) float64 { return unit * float64(dot(a[i*n:][:n], b[j*n:][:n])) }
			centre := float64(p.mean[i] * p.mean[j])
			own := fitted * (product(first, first) + product(second, second) - centre)
			shared := fitted * (product(first, second) + product(second, first) - centre)
			if i == j {
				own += (1 - fitted) / float64(width)
				shared += (1 - fitted) / float64(width) * priorAgreement
			}
			within.SetSym(j, i, own)
			across.SetSym(j, i, shared)
		}
	}
	return within, across
}

func scaleColumns(m *mat.Dense, values []float64, factor func(float64) float64) *mat.Dense {
	m.Apply(func(_, column int, x float64) float64 { return x * factor(values[column]) }, m)
	return m
}

// Vector returns id's vector as the projection shows it, in about a microsecond.
func (p *Projection) Vector(id word.ID) Vector {
	v := p.space.Vector(id)
	if !v.Known() {
		return v
	}
	var centred [mostInputs]float32
	for i, mean := range p.mean {
		centred[i] = float32(v.cells[i])*v.scale - mean
	}
	var seen [ProjectedDimensions]float32
	combine(seen[:], p.weights, p.inputs, centred[:len(p.inputs)])
	return Direction(seen[:])
}
