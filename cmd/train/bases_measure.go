package main

import (
	"context"
	"hash/crc32"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// heldOutEvery is how many labelled words there are for each one that measureBases tests.
const heldOutEvery = 5

// split divides a language's labels by their derived word. A tested word takes all its labelled pairs with it, so that the
// models learn nothing of its proposed bases.
func (l labelledLanguage) split() (train, test labelledLanguage) {
	isTested := func(e word.Entry) bool { return crc32.ChecksumIEEE([]byte(word.Fold(e.Lemma)))%heldOutEvery == 1 }
	train, test = l, l
	test.labels = slices.DeleteFunc(slices.Clone(l.labels), func(x word.GradedLabel) bool { return !isTested(x.B) })
	reversed := map[[2]word.Entry]bool{}
	for _, x := range test.labels {
		reversed[[2]word.Entry{x.B, x.A}] = true
	}
	train.labels = slices.DeleteFunc(slices.Clone(l.labels), func(x word.GradedLabel) bool {
		return isTested(x.B) || reversed[[2]word.Entry{x.A, x.B}]
	})
	return train, test
}

// measureBases trains the chooser and the validation model without a fifth of the labelled words, and tests both on those.
func measureBases(ctx context.Context, languages []language) error {
	labelled, err := readLabelledLanguages(ctx, languages)
	if err != nil {
		return err
	}
	train, test := slices.Clone(labelled), slices.Clone(labelled)
	for i, l := range labelled {
		train[i], test[i] = l.split()
	}
	chooser, err := trainChooser(ctx, train)
	if err != nil {
		return err
	}
	datasets := make([]validate.Dataset, len(train))
	for i, l := range train {
		if datasets[i], err = l.validationDataset(ctx, chooser.Choose(l.Proposals)); err != nil {
			return err
		}
	}
	model, err := fitClasses(ctx, datasets, validate.AllNeeds[0], nil)
	if err != nil {
		return err
	}
	var rows []row
	for i, l := range test {
		rated, err := model.Scorer(datasets[i].Evidence).Rate(ctx)
		if err != nil {
			return err
		}
		rows = append(rows, row{l.Language, l.score(rated)})
	}
	return printTable([]string{"proposed", "chosen", "accepted", "related", "right base", "AUC", "calibration error"}, withMean(rows))
}

// score shows at which step a right base is lost. Its first three figures are recall: the share of the labelled bases that
// some source proposed, that the chooser then took, and that validation then accepted. The next two are precision: the
// share of the accepted links that are related in meaning, and that also name the labelled base. The last two judge the
// probabilities of the chosen links.
func (l labelledLanguage) score(rated *graph.Graph) []float64 {
	var wanted, proposed, chosen, accepted, judged, related, right int
	var links predictions
	for _, label := range l.labels {
		base, derived := l.Words.Exactly(label.A), l.Words.Exactly(label.B)
		if base == word.None || derived == word.None {
			continue
		}
		i := tree.Base(rated, derived, func(link graph.Link) bool { return link.Rank == 0 && link.Base == base })
		isRelated, isAccepted := label.Class == word.Related, i >= 0 && learn.Accepts(float64(rated.Links[i].Probability))
		if i >= 0 {
			links.probabilities, links.truth = append(links.probabilities, float64(rated.Links[i].Probability)), append(links.truth, isRelated)
		}
		count := func(n *int, holds bool) { *n += int(learn.Indicator(holds)) }
		if label.Immediate && isRelated {
			wanted++
			count(&proposed, tree.Base(l.Graph, derived, func(link graph.Link) bool { return link.Base == base }) >= 0)
			count(&chosen, i >= 0)
			count(&accepted, isAccepted)
		}
		count(&judged, isAccepted)
		count(&related, isAccepted && isRelated)
		count(&right, isAccepted && isRelated && label.Immediate)
	}
	_, calibration := learn.Calibration(links.probabilities, links.truth)
	return []float64{
		learn.Share(proposed, wanted), learn.Share(chosen, wanted), learn.Share(accepted, wanted),
		learn.Share(related, judged), learn.Share(right, judged), learn.AUC(links.probabilities, links.truth), calibration,
	}
}
