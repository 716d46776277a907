package validate

import (
	"errors"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/learn"
)

// maxColumns is the most features that a stage may have, so that a row fits in an array of fixed size.
const maxColumns = 96

// A chain judges a pair by the path of links between its words, such as kind → unkind → unkindness.
//
// The link stage gives each link the log odds u that it keeps the meaning. The odds against the links, exp(−u), are
// then added up, so that the whole path has the log odds
//
//	−log Σ exp(−u).
//
// Links with the probabilities 0.96 and 0.99 have odds against of 0.042 and 0.010, which makes 0.95 for the path. So a
// path is a little less likely than its weakest link, whereas the paper takes just that link.
//
// The pair stage then adds what the two ends say directly, such as how alike kind and unkindness are used.
type chain struct {
	Link stage `json:"link"`
	Pair stage `json:"pair"`
	// General has the weights for any language. A language that is in Languages uses its own instead.
	General   weights            `json:"general"`
	Languages map[string]weights `json:"languages,omitempty"`
}

// weights are a chain's linear part.
type weights struct {
	// Link and Pair have a weight for each standardised feature, then a constant.
	Link []float32 `json:"link"`
	Pair []float32 `json:"pair"`
	// Effects adjust the log odds of particular links. Each is added to every link that has its key, such as "suffix >er".
	Effects effects `json:"effects,omitempty"`
}

type effects map[string]float32

// A stage turns a row of features into log odds. It picks the features that it uses and standardises them. The result
// is a weighted sum of those, plus what its trees add. The weights are kept apart, since they differ by language.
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

// odds returns the log odds of a pair, from its links and its own features.
func (c *chain) odds(w weights, x instance) float64 {
	var against float64
	for _, link := range x.links {
		against += oddsAgainst(c.linkOdds(w, link))
	}
	return float64(c.Pair.sum(w.Pair, x.pair)) - math.Log(against)
}

func oddsAgainst(logOdds float32) float64 { return math.Exp(-float64(min(max(logOdds, -30), 30))) }

// clip limits a standardised feature to so many standard deviations. Otherwise one value far beyond those seen in
// training could outweigh all the other evidence.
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

// newStage returns a stage that uses the selected features, and standardises each by its mean and deviation in the
// rows.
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
		// A feature that is only ever 0 or 1 has a sum equal to its sum of squares. If it is seldom 1, its deviation is tiny,
		// and a single example would set its weight. So we scale it as if about 1 in 15 examples had it.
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

// prepare checks a stage that was read from a file, and finds the column of each feature that it names.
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
