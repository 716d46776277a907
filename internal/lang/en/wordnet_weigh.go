package en

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// labelled holds model-labelled links between WordNet's words, which the
// validation model has not seen: base, derived, and how the meanings are related.
//
//go:embed labels/wordnet.tsv
var labelled string

// targets gives the probability that the model should learn for each label. A dim link, such as scarce to scarcely, is
// one that only some people would call related. At 0.5 its words stay in one family, but do not share a key at the
// search level.
var targets = map[string]float32{"plain": 1, "dim": 0.5, "none": 0}

// oneWord is the probability of two spellings that mean just the same (color, colour).
const oneWord = 0.99

// Weigh returns the scorer's graph with a new probability on each link whose derivative is in WordNet. Imported and
// graded links keep theirs. The probability comes from boosted trees, which see both the scorer's opinion and WordNet's
// evidence. We train them on the labelled links at each call, because how far the scorer can be trusted depends on its
// corpus.
func (d *WordNet) Weigh(ctx context.Context, scorer *validate.Scorer) (*graph.Graph, error) {
	rows, err := d.rows(ctx, scorer)
	if err != nil {
		return nil, err
	}
	data, _ := trainingSet(scorer, rows)
	model, err := fit(ctx, data, scorer.Seed)
	if err != nil {
		return nil, fmt.Errorf("learning from WordNet: %w", err)
	}
	links := slices.Clone(scorer.Graph.Links)
	for i, row := range rows {
		if link := &links[i]; row != nil && link.Source != graph.FromImport && link.Source != graph.FromGrade {
			link.Probability = model.Probability(row)
			if d.synonymous(scorer.Vocabulary.Entry(link.Base), scorer.Vocabulary.Entry(link.Derived)) {
				link.Probability = max(link.Probability, oneWord)
			}
			// DictionaryShift says how far WordNet moved the scorer's opinion. We take the ratio of probabilities, and not of
			// odds. A fall from 0.9999 to 0.99 is large in odds, but says nothing against a pair.
			link.DictionaryShift = float32(math.Log(float64(link.Probability) / float64(learn.Sigmoid(row[scorerOdds]))))
		}
	}
	return scorer.Graph.Rated(links), nil
}

func fit(ctx context.Context, data learn.Data, seed uint64) (*learn.Trees, error) {
	if len(data.Rows) < validate.MinLabels {
		return nil, errors.New("it has few of the links of WordNet 3; use the English rules with it")
	}
	return learn.Boost(ctx, data, learn.BoostOptions{Trees: 150, Depth: 3, Monotone: slices.Repeat([]int8{1}, len(data.Rows[0])), Seed: seed})
}

// The first two columns of a row are the scorer's log odds, and the share of the derivative's senses that lead to the
// base.
const (
	scorerOdds = iota
	tied
)

// rows returns the model's features for each link, or nil where WordNet lacks the derivative. Each is signed so that a
// higher value speaks for the link, which lets fit require the model to rise with all of them.
func (d *WordNet) rows(ctx context.Context, scorer *validate.Scorer) ([][]float32, error) {
	words, g := scorer.Vocabulary, scorer.Graph
	task := progress.Start(ctx, "consulting WordNet", int64(len(g.Links)))
	defer task.Finish()
	rows := make([][]float32, len(g.Links))
	if err := work.For(ctx, len(rows), func(i int) {
		link := g.Links[i]
		if evidence := d.evidence(words.Entry(link.Base), words.Entry(link.Derived)); evidence != nil {
			p := min(max(scorer.Unaided(scorer.Pair(scorer.Term(link.Base), scorer.Term(link.Derived))), 1e-4), 1-1e-4)
			rows[i] = slices.Insert(evidence, scorerOdds, float32(math.Log(p/(1-p))))
		}
		task.Add(1)
	}); err != nil {
		return nil, err
	}

	// WordNet often fails to tie two words that are kin. Its silence means little if their rule is mostly right, if the
	// derived word is rare, or if it ties that word to no other base either. So we add those three features, and the link's
	// confidence.
	ruleTies, ruleLinks := make([]float32, len(g.Rules)), make([]float32, len(g.Rules))
	for i, link := range g.Links {
		if rows[i] != nil {
			ruleTies[link.Rule] += rows[i][tied]
			ruleLinks[link.Rule]++
		}
	}
	for i, link := range g.Links {
		if rows[i] == nil {
			continue
		}
		var rival float32
		for _, j := range g.LinksOf(link.Derived) {
			if other := g.Links[j]; other.Derived == link.Derived && !strings.EqualFold(words.Lemma(other.Base), words.Lemma(link.Base)) {
				rival = max(rival, rows[j][tied])
			}
		}
		rows[i] = append(rows[i], ruleTies[link.Rule]/(ruleLinks[link.Rule]+1),
			-float32(words.Frequency(link.Derived)), rows[i][tied]-rival, link.Confidence)
	}
	return rows, nil
}

func trainingSet(scorer *validate.Scorer, rows [][]float32) (data learn.Data, examples []validate.Example) {
	for line := range strings.Lines(labelled) {
		cells := strings.Fields(line)
		if pair := scorer.Find(word.Parse(cells[0]), word.Parse(cells[1])); len(pair.Path) == 1 && rows[pair.Path[0].Link] != nil {
			data.Rows, data.Targets = append(data.Rows, rows[pair.Path[0].Link]), append(data.Targets, targets[cells[2]])
			examples = append(examples, validate.Example{Pair: pair})
		}
	}
	return data, examples
}
