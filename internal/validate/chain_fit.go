package validate

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"wordkin.example/wordkin/internal/learn"
)

// An instance holds the features of a pair and of each link on its path. For training it also has the right answer
// (target), and how much the pair counts (weight).
type instance struct {
	links          []linkEvidence
	pair           []float32
	language       string
	target, weight float32
}

// A penalty says how firmly training holds each kind of weight to its starting value. Each figure is the strength of an
// L2 penalty, which is the inverse variance of a Gaussian prior. A kind of effect whose figure is 0 is not learned at
// all.
type penalty struct {
	weights float64
	effects [keyKinds]float64
}

// newChain returns a chain that uses the selected features, with all its weights 0.
func newChain(instances []instance, selected func(Feature) bool) *chain {
	var links, pairs [][]float32
	for _, x := range instances {
		for _, link := range x.links {
			links = append(links, link.row)
		}
		pairs = append(pairs, x.pair)
	}
	c := &chain{Link: newStage(linkFeatures, selected, links), Pair: newStage(pairFeatures, selected, pairs)}
	c.General = weights{Link: make([]float32, len(c.Link.columns)+1), Pair: make([]float32, len(c.Pair.columns)+1)}
	return c
}

// A term is a stage's log odds for one link or pair, as a linear function of the changes to the weights. It is start,
// plus the dot product of features and those changes, plus the changes to the effects whose variables it lists.
type term struct {
	start    float64
	features []float64 // with a 1 for the constant
	effects  []int
}

func (s *stage) term(start float32, row []float32) term {
	t := term{start: float64(start), features: make([]float64, 0, len(s.columns)+1)}
	var buffer [maxColumns]float32
	for _, x := range s.standardise(buffer[:0], row) {
		t.features = append(t.features, float64(x))
	}
	t.features = append(t.features, 1)
	return t
}

// A problem is what refit minimises: the log loss of a chain on some instances, plus the penalty. Its variables are the
// changes to the link weights, then those to the pair weights, then those to the effects.
type problem struct {
	instances []instance
	links     [][]term
	pairs     []term
	penalties []float64
	keys      []string
	// The pair weights and the effects start at these variables.
	pairStart, effectStart int
}

func (c *chain) newProblem(from weights, instances []instance, l2 penalty) *problem {
	p := &problem{instances: instances, pairStart: len(from.Link), effectStart: len(from.Link) + len(from.Pair)}
	p.penalties = slices.Repeat([]float64{l2.weights}, p.effectStart)
	// The constant has a weaker penalty, since lexicons differ most in how many of their pairs are related.
	p.penalties[p.pairStart-1] = l2.weights / 10
	variables := map[string]int{}
	for _, x := range instances {
		var terms []term
		for _, link := range x.links {
			t := c.Link.term(c.linkOdds(from, link), link.row)
			for kind, key := range link.keys {
				if l2.effects[kind] == 0 {
					continue
				}
				if _, ok := variables[key]; !ok {
					variables[key] = len(p.penalties)
					p.keys, p.penalties = append(p.keys, key), append(p.penalties, l2.effects[kind])
				}
				t.effects = append(t.effects, variables[key])
			}
			terms = append(terms, t)
		}
		p.links, p.pairs = append(p.links, terms), append(p.pairs, c.Pair.term(c.Pair.sum(from.Pair, x.pair), x.pair))
	}
	return p
}

// loss returns the loss at the given changes, and writes its gradient.
func (p *problem) loss(changes, gradient []float64) float64 {
	var loss float64
	for i, change := range changes {
		loss, gradient[i] = loss+p.penalties[i]*change*change/2, p.penalties[i]*change
	}
	var against []float64
	for i, x := range p.instances {
		against = against[:0]
		for _, link := range p.links[i] {
			u := link.start + floats.Dot(link.features, changes[:p.pairStart])
			for _, variable := range link.effects {
				u += changes[variable]
			}
			against = append(against, math.Exp(-min(max(u, -30), 30)))
		}
		total := floats.Sum(against)
		odds := p.pairs[i].start + floats.Dot(p.pairs[i].features, changes[p.pairStart:p.effectStart]) - math.Log(total)
		loss += float64(x.weight) * learn.LogLoss(odds, float64(x.target))
		slope := float64(x.weight) * (learn.Sigmoid(odds) - float64(x.target))
		floats.AddScaled(gradient[p.pairStart:p.effectStart], slope, p.pairs[i].features)
		for j, link := range p.links[i] {
			share := slope * against[j] / total
			floats.AddScaled(gradient[:p.pairStart], share, link.features)
			for _, variable := range link.effects {
				gradient[variable] += share
			}
		}
	}
	return loss
}

// minimise returns the changes that give the least loss, by L-BFGS. A weight occurs in every instance and an effect in
// only a few, so the loss is far more sensitive to weights. To even that out, we scale each variable by a rough
// estimate of the loss's curvature along it.
func (p *problem) minimise(ctx context.Context) ([]float64, error) {
	const typicalVariance = 0.05
	scales := slices.Clone(p.penalties)
	for i, x := range p.instances {
		floats.AddConst(typicalVariance*float64(x.weight), scales[:p.effectStart])
		for _, link := range p.links[i] {
			for _, variable := range link.effects {
				scales[variable] += typicalVariance * float64(x.weight)
			}
		}
	}
	for i, curvature := range scales {
		scales[i] = 1 / math.Sqrt(curvature)
	}
	n := len(scales)
	changes, gradient := make([]float64, n), make([]float64, n)
	// The optimiser asks for the gradient where it last asked for the loss.
	result, err := optimize.Minimize(optimize.Problem{
		Func:   func(x []float64) float64 { return p.loss(floats.MulTo(changes, x, scales), gradient) },
		Grad:   func(into, _ []float64) { floats.MulTo(into, gradient, scales) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, make([]float64, n), &optimize.Settings{
		MajorIterations: 100, Converger: &optimize.FunctionConverge{Absolute: 0.01, Iterations: 3},
	}, &optimize.LBFGS{Linesearcher: &optimize.Backtracking{}})
	// If there is a result, an error means only that the last line search could not improve on it, so we keep the result.
	if result == nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return floats.MulTo(changes, result.X, scales), nil
}

// refit returns the linear weights that best fit the instances while staying near those in from. The weights of links
// and of pairs are fitted together, so a label on two words that are three steps apart still teaches something about
// links.
func (c *chain) refit(ctx context.Context, from weights, instances []instance, l2 penalty) (weights, error) {
	p := c.newProblem(from, instances, l2)
	changes, err := p.minimise(ctx)
	if err != nil {
		return weights{}, err
	}
	moved := func(weight float32, change float64) float32 {
		return float32(math.Round((float64(weight)+change)*1e4) / 1e4)
	}
	w := weights{Link: slices.Clone(from.Link), Pair: slices.Clone(from.Pair), Effects: effects{}}
	for i := range w.Link {
		w.Link[i] = moved(w.Link[i], changes[i])
	}
	for i := range w.Pair {
		w.Pair[i] = moved(w.Pair[i], changes[p.pairStart+i])
	}
	maps.Copy(w.Effects, from.Effects)
	for i, key := range p.keys {
		// Tenths are precise enough for an effect. Most effects are then next to 0, and we drop them.
		w.Effects[key] = float32(math.Round((float64(w.Effects[key])+changes[p.effectStart+i])*10) / 10)
		if math.Abs(float64(w.Effects[key])) < 0.15 {
			delete(w.Effects, key)
		}
	}
	return w, nil
}

// boostLinks adds trees to the link stage, to correct what the linear weights get wrong. The trees are fitted to one
// Newton step on the log loss.
//
// Labels are on pairs, but the trees judge links. So we divide a pair's error among its links by their shares of the
// odds against the path, and the weakest link gets most of it.
func (c *chain) boostLinks(ctx context.Context, instances []instance, options learn.BoostOptions) error {
	var data learn.Data
	for _, x := range instances {
		w := c.weightsFor(x.language)
		p := learn.Sigmoid(c.odds(w, x))
		variance := max(p*(1-p), 0.01)
		against := make([]float64, len(x.links))
		for j, link := range x.links {
			against[j] = oddsAgainst(c.linkOdds(w, link))
		}
		for j, link := range x.links {
			if share := against[j] / floats.Sum(against); share > 0.05 {
				data.Rows = append(data.Rows, c.Link.standardise(nil, link.row))
				data.Targets = append(data.Targets, float32((float64(x.target)-p)/variance))
				data.Weights = append(data.Weights, x.weight*float32(variance*share))
			}
		}
	}
	options.Loss = learn.Squared
	return c.Link.addTrees(ctx, data, options)
}

func (s *stage) addTrees(ctx context.Context, data learn.Data, options learn.BoostOptions) error {
	if len(s.columns) == 0 || len(data.Rows) == 0 {
		return nil
	}
	model, err := learn.Boost(ctx, data, options)
	if err == nil {
		s.Trees = append(slices.Clip(s.Trees), model)
	}
	return err
}
