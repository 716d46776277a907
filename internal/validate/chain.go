package validate

import (
	"errors"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/learn"
)

// maxColumns bounds the features of one stage.
const maxColumns = 96

// A chain gives the log odds of a pair from its path. Each link gets log odds
// u of keeping the meaning. The odds against add up, so the path has
//
//	−log Σ exp(−u),
//
// a soft form of the paper's weakest link. The pair's own evidence adds to that.
type chain struct {
	Link stage `json:"link"`
	Pair stage `json:"pair"`
	// General holds for any language, and Languages replace it for those named.
	General   weights            `json:"general"`
	Languages map[string]weights `json:"languages,omitempty"`
}

// weights are a chain's linear part.
type weights struct {
	// Link and Pair have a weight for each standardised feature, then a constant.
	Link []float32 `json:"link"`
	Pair []float32 `json:"pair"`
	// Effects add to the log odds of the links that have their key.
	Effects effects `json:"effects,omitempty"`
}

type effects map[string]float32

// A stage picks features from a row, and has trees that add to their linear sum.
type stage struct {
	Features []string `json:"features"`
	// A feature x is standardised as (x − mean) × scale.
	Means  []float32      `json:"means"`
	Scales []float32      `json:"scales"`
	Trees  []*learn.Trees `json:"trees,omitempty"`

	columns []int
}

func (c *chain) weightsFor(language string) weights {
	if w, ok := c.Languages[language]; ok {
		return w
	}
	return c.General
}

func (c *chain) linkOdds(w weights, link linkEvidence) float32 {
	sum := c.Link.sum(w.Link, link.row)
	for _, key := range link.keys {
		sum += w.Effects[key]
	}
	return sum
}

// odds returns the log odds of a whole instance.
func (c *chain) odds(w weights, x instance) float64 {
	var against float64
	for _, link := range x.links {
		against += oddsAgainst(c.linkOdds(w, link))
	}
	return float64(c.Pair.sum(w.Pair, x.pair)) - math.Log(against)
}

func oddsAgainst(logOdds float32) float64 { return math.Exp(-float64(min(max(logOdds, -30), 30))) }

// clip keeps a value unlike any in training from deciding alone.
const clip = 4

func (s *stage) standardise(into, row []float32) []float32 {
	for i, column := range s.columns {
		x := (row[column] - s.Means[i]) * s.Scales[i]
		if x > clip {
			x = clip
		} else if x < -clip {
			x = -clip
		}
		into = append(into, x)
	}
	return into
}

func (s *stage) sum(weights, row []float32) float32 {
	var buffer [maxColumns]float32
	x := s.standardise(buffer[:0], row)
	sum := weights[len(x)]
	for i, value := range x {
		sum += weights[i] * value
	}
	return sum + s.treeSum(x)
}

func (s *stage) treeSum(standardised []float32) (sum float32) {
	for _, t := range s.Trees {
		sum += t.Predict(standardised)
	}
	return sum
}

// newStage takes the selected features, with their spread in the rows.
func newStage(features []Feature, selected func(Feature) bool, rows [][]float32) stage {
	var s stage
	for column, feature := range features {
		if !selected(feature) {
			continue
		}
		var sum, squares float64
		for _, row := range rows {
			sum, squares = sum+float64(row[column]), squares+float64(row[column])*float64(row[column])
		}
		mean := sum / float64(max(1, len(rows)))
		// A rare flag is scaled as if 1 in 20 examples had it. Otherwise a single example would set its weight.
		deviation := math.Sqrt(max(squares/float64(max(1, len(rows)))-mean*mean, 0))
		if sum == squares {
			deviation = max(deviation, 0.25)
		}
		s.Features, s.columns = append(s.Features, feature.Name), append(s.columns, column)
		s.Means, s.Scales = append(s.Means, float32(mean)), append(s.Scales, float32(1/max(deviation, 0.03)))
	}
	return s
}

var errMisshapen = errors.New("its parts do not fit together")

// prepare checks a decoded stage and finds its columns.
func (s *stage) prepare(features []Feature) (err error) {
	n := len(s.Features)
	if n > maxColumns || len(s.Means) != n || len(s.Scales) != n ||
		slices.ContainsFunc(s.Trees, func(t *learn.Trees) bool { return t == nil || t.Features() != n }) {
		return errMisshapen
	}
	s.columns, err = columnsNamed(features, s.Features)
	return err
}

func (c *chain) prepare() error {
	fits := func(w weights) bool {
		return len(w.Link) == len(c.Link.Features)+1 && len(w.Pair) == len(c.Pair.Features)+1
	}
	for _, w := range c.Languages {
		if !fits(w) {
			return errMisshapen
		}
	}
	if !fits(c.General) {
		return errMisshapen
	}
	return errors.Join(c.Link.prepare(linkFeatures), c.Pair.prepare(pairFeatures))
}
