package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/discover"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// listShapes says which word lists are cut from each language's MorphyNet file, and how many query words each supplies.
// The first list has all the words, and is the one on which the metric is measured.
var listShapes = []struct {
	shape
	queries int
}{
	{shape{1, 1, false}, 1400},
	{shape{0.8, 0.6, true}, 600},
	{shape{0.2, 0.3, false}, 200},
	{shape{0.03, 0.9, true}, 100},
	{shape{0.004, 0.8, false}, 100},
}

// rankingData is what the combined metric learns from one language, and its whole list.
type rankingData struct {
	language
	whole    *list
	datasets []metric.Dataset
}

// readRankingData cuts the word lists and discovers their links. With heldOut it uses the model that measureDiscovery
// left, which has not seen the language.
func readRankingData(ctx context.Context, languages []language, heldOut bool) (all []*rankingData, err error) {
	for _, l := range slices.DeleteFunc(slices.Clone(languages), func(l language) bool { return l.MorphyNet == "" }) {
		g, err := readStructures(l)
		if err != nil {
			return nil, err
		}
		in := discover.Input{Seed: seed}
		if heldOut {
			encoded, err := os.ReadFile(heldOutDiscovery(l))
			if err := cmp.Or(err, json.Unmarshal(encoded, &in.Model)); err != nil {
				return nil, fmt.Errorf("%w; run -measure discovery first", err)
			}
		}
		d, random := &rankingData{language: l}, newRandom(0)
		for _, part := range listShapes {
			l, err := g.cut(part.shape, random)
			if err != nil {
				return nil, err
			}
			in.Vocabulary = l.Vocabulary
			found, err := discover.Run(ctx, in)
			if err != nil {
				return nil, err
			}
			l.index = metric.NewCombined(l.Vocabulary, metric.Links{Graph: graph.New(l.Vocabulary.Len(), found.Rules, found.Links)}, nil)
			d.datasets, d.whole = append(d.datasets, l.dataset(study.Sample(l.Vocabulary.Len(), part.queries, seed))), cmp.Or(d.whole, l)
		}
		all = append(all, d)
	}
	return all, nil
}

func trainCombined(ctx context.Context, all []*rankingData, heldOut *rankingData, without string) (*metric.CombinedModel, error) {
	var datasets []metric.Dataset
	for _, d := range all {
		if d != heldOut {
			datasets = append(datasets, d.datasets...)
		}
	}
	return metric.TrainCombined(ctx, datasets, without, seed)
}

func fitCombined(ctx context.Context, languages []language) ([]byte, error) {
	all, err := readRankingData(ctx, languages, false)
	if err != nil {
		return nil, err
	}
	for _, d := range all {
		if d.Silver != nil {
			if err := d.addVectors(ctx); err != nil {
				return nil, err
			}
		}
	}
	model, err := trainCombined(ctx, all, nil, "")
	if err != nil {
		return nil, err
	}
	return marshalLine(model)
}

// addVectors adds a dataset of the whole list's words, with the vectors of the language's corpus.
func (d *rankingData) addVectors(ctx context.Context) error {
	const queries = 4000
	built, err := lexiconOf(ctx, d.code+"-text", build.Options{Text: []string{inData(d.code + "/corpus")}})
	if err != nil {
		return err
	}
	vectors, err := built.Space()
	if err != nil {
		return err
	}
	var ids []word.ID
	for _, e := range d.whole.Vocabulary.Entries() {
		ids = append(ids, built.Vocabulary.ID(e.Entry))
	}
	vectors = vectors.Select(ids)
	l := *d.whole
	l.index = metric.NewCombined(l.Vocabulary, metric.Links{Graph: l.index.Graph, Cosine: vectors.Similarity}, nil)
	d.datasets = append(d.datasets,
		l.dataset(slices.DeleteFunc(study.Sample(len(ids), queries, seed), func(id word.ID) bool { return !vectors.Has(id) })))
	return nil
}
