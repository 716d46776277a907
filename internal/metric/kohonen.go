package metric

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/work"
)

// The size of the map.
const (
	mapRows    = 25
	mapColumns = 35
	neurons    = mapRows * mapColumns
)

// radii gives the neighbourhood's radius in each epoch of training.
var radii = [...]int{8, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 3}

// A sheet has a value for each neuron, row by row.
type sheet [neurons]float64

// spread applies the neighbourhood function, which shares each neuron's value with those around it. Each value becomes
// the sum of the square within radius of it. Doing that twice gives weights that fall off with distance, like a
// pyramid.
func (s *sheet) spread(radius int) {
	for range 2 {
		// above[r][c] is the sum of the first r rows and c columns.
		var above [mapRows + 1][mapColumns + 1]float64
		for r := range mapRows {
			sum := 0.0
			for c, value := range (*[mapColumns]float64)(s[r*mapColumns:]) {
				sum += value
				above[r+1][c+1] = above[r][c+1] + sum
			}
		}
		for r := range mapRows {
			top, bottom := &above[max(0, r-radius)], &above[min(mapRows, r+radius+1)]
			row := (*[mapColumns]float64)(s[r*mapColumns:])
			for c := range row {
				left, right := max(0, c-radius), min(mapColumns, c+radius+1)
				row[c] = bottom[right] - top[right] - (bottom[left] - top[left])
			}
		}
	}
}

// A kohonenMap is a self-organising map: a grid of neurons in which nearby neurons respond to similar words. A neuron's
// activation by a word is the dot product of its weights with the word's features. The neuron that an entry activates
// most is the entry's winner.
//
// Training is by Kohonen's batch algorithm, which repeats two steps while the neighbourhood shrinks:
//
//  1. Each neuron's weights become the sum of the entries' feature vectors, scaled to length 1. An entry counts by its
//     mass, and by how near its winner is to the neuron.
//  2. Each entry gets a new winner.
//
// The weights are never stored, since they would take 875 numbers for each feature. We work them out from the winners
// when they are needed.
type kohonenMap struct {
	*matrix
	// mass is how much each entry counts in training. It is in whole numbers, so that its sums are exact and the weights
	// of a neuron far from every entry come out as exactly 0.
	mass   []float64
	winner []int32
	radius int
	// deposits lists, for each column, the winners of the entries that have it, with the total mass on each.
	deposits [][]deposit
	// scale is 1 over the length of each neuron's unscaled vector, or 0.
	scale sheet
}

type deposit struct {
	neuron int32
	mass   float64
}

// trainMap trains a map. It starts by giving each entry a random winner.
func trainMap(ctx context.Context, m *matrix, mass []float64, seed uint64) (*kohonenMap, error) {
	k := &kohonenMap{matrix: m, mass: mass, winner: make([]int32, m.entries()), deposits: make([][]deposit, len(m.width))}
	random := rand.New(rand.NewPCG(seed, 0))
	for entry := range k.winner {
		k.winner[entry] = random.Int32N(neurons)
	}
	task := progress.Start(ctx, "training PHACTS", int64(len(radii)))
	defer task.Finish()
	for _, radius := range radii {
		k.radius = radius
		if err := k.update(ctx); err != nil {
			return nil, err
		}
		err := k.eachActivation(ctx, func(entry int, activation *sheet) {
			k.winner[entry] = int32(strongest(activation))
		})
		if err != nil {
			return nil, err
		}
		task.Add(1)
	}
	return k, k.update(ctx)
}

func strongest(activation *sheet) (winner int) {
	for neuron, value := range activation {
		if value > activation[winner] {
			winner = neuron
		}
	}
	return winner
}

// update works out deposits and scale from the entries' winners. Together they stand for the neurons' weights.
func (k *kohonenMap) update(ctx context.Context) error {
	// The number of parts is fixed, so that sums are taken in the same order on any number of cores.
	const parts = 64
	squares := make([]sheet, parts)
	err := work.For(ctx, parts, func(part int) {
		for column := part; column < len(k.width); column += parts {
			var weights sheet
			k.deposit(int32(column), &weights)
			weights.spread(k.radius)
			for neuron, weight := range &weights {
				squares[part][neuron] += float64(float64(k.width[column]) * weight * weight)
			}
		}
	})
	for neuron := range k.scale {
		sum := 0.0
		for part := range squares {
			sum += squares[part][neuron]
		}
		k.scale[neuron] = inverseRoot(sum)
	}
	return err
}

func inverseRoot(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / math.Sqrt(x)
}

// deposit adds the mass of a column's entries to an empty sheet, and records it.
func (k *kohonenMap) deposit(column int32, onto *sheet) {
	deposits := k.deposits[column][:0]
	for _, entry := range k.membersOf(column) {
		neuron := k.winner[entry]
		if onto[neuron] == 0 && k.mass[entry] > 0 {
			deposits = append(deposits, deposit{neuron: neuron})
		}
		onto[neuron] += k.mass[entry]
	}
	for i := range deposits {
		deposits[i].mass = onto[deposits[i].neuron]
	}
	k.deposits[column] = slices.Clip(deposits)
}

// activation returns the dot product of a word with each neuron's weights.
func (k *kohonenMap) activation(shares []share) (activation sheet) {
	for _, share := range shares {
		for _, d := range k.deposits[share.column] {
			activation[d.neuron] += float64(share.count) * d.mass
		}
	}
	activation.spread(k.radius)
	for neuron := range activation {
		activation[neuron] *= k.scale[neuron]
	}
	return activation
}

// eachActivation calls visit, from all cores, with each entry's activation.
func (k *kohonenMap) eachActivation(ctx context.Context, visit func(entry int, activation *sheet)) error {
	return work.ForWith(ctx, k.entries(), func() func(int) {
		var shares []share
		var activation sheet
		return func(entry int) {
			shares = shares[:0]
			for _, column := range k.columnsOf(entry) {
				shares = append(shares, share{column, k.width[column]})
			}
			activation = k.activation(shares)
			visit(entry, &activation)
		}
	})
}
