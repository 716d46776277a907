package build

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// This file applies a user's labels, each of which gives a pair of words a class. Class R says that they are related,
// and every other class that they are not. settle records the labels in a lexicon once. applyLabels makes the families
// agree with them, and runs again each time that the lexicon is corrected.

// Settled counts the labelled pairs that are links, and those that are not.
type Settled struct {
	Links, Unlinked int
	// Unusable are the labels that do not name two entries.
	Unusable []word.Label
}

// settle adds labels to those that l has, and fixes the figures of the links that they name. Such a link gets the
// probability and cohesion 1 if its class is R, and 0 otherwise. If a pair has several labels, the last one counts.
func settle(l *lexicon.Lexicon, labels []word.Label) (settled Settled) {
	links, all := slices.Clone(l.Graph.Links), slices.Clone(l.Manifest.Labels)
	// current gives the index in all at which a pair's newest label starts. Its labels before that are dropped.
	current := map[[2]word.ID]int{}
	isLink := map[[2]string]bool{}
	for _, label := range labels {
		pairs := entryPairs(l.Vocabulary, label)
		var linked [][2]word.ID
		for _, pair := range pairs {
			current[word.Unordered(pair[0], pair[1])] = len(all)
			between := l.Graph.Between(pair[0], pair[1])
			for _, i := range between {
				links[i].Source, links[i].DictionaryShift, links[i].Probability = graph.FromLabel, 0, learn.Indicator(label.Class == word.Related)
			}
			if between != nil {
				linked = append(linked, pair)
			}
		}
		a, b := label.A.Tagged(), label.B.Tagged()
		isLink[word.Unordered(a, b)] = linked != nil
		// A label without tags may mean several pairs of homographs. Class R applies to those that are linked, or else to the
		// commonest. The other classes apply to all.
		switch {
		case pairs == nil:
			settled.Unusable = append(settled.Unusable, label)
		case label.Class == word.Related && linked != nil:
			pairs = linked
		case label.Class == word.Related:
			pairs = pairs[:1]
		}
		for _, pair := range pairs {
			all = append(all, lexicon.Label{A: pair[0], B: pair[1], Class: label.Class})
		}
	}
	for i, link := range links {
		if link.Source == graph.FromLabel {
			links[i].Cohesion = link.Probability
		}
	}
	l.Graph, l.Manifest.Labels = l.Graph.Rated(links), nil
	for i, label := range all {
		if i >= current[word.Unordered(label.A, label.B)] {
			l.Manifest.Labels = append(l.Manifest.Labels, label)
		}
	}
	for _, linked := range isLink {
		if linked {
			settled.Links++
		}
	}
	settled.Unlinked = len(isLink) - settled.Links
	return settled
}

// entryPairs returns the pairs of different entries that a label can mean, the commonest first.
func entryPairs(words *word.Vocabulary, label word.Label) (pairs [][2]word.ID) {
	for _, a := range words.Find(label.A) {
		for _, b := range words.Find(label.B) {
			if a != b && !slices.Contains(pairs, [2]word.ID{b, a}) {
				pairs = append(pairs, [2]word.ID{a, b})
			}
		}
	}
	return pairs
}

// applyLabels links the pairs of class R and keeps the others apart, as far as the corrections and newer labels allow.
func (c *corrector) applyLabels(labels []lexicon.Label, bases baseForest) {
	linked, refused := map[[2]word.ID]bool{}, map[[2]word.ID]bool{}
	for _, l := range c.links {
		if l.Vouched() {
			linked[l.Ends()] = true
		}
	}
	leavesRoot := bases.rootGuard(c.links)
	for _, label := range slices.Backward(labels) {
		switch pair := word.Unordered(label.A, label.B); {
		case label.Class != word.Related:
			c.separate(label.A, label.B)
		case leavesRoot(label.A, label.B) || !c.allowed.Join(label.A, label.B):
			refused[pair] = true
		case !linked[pair]:
			c.join(label.A, label.B, labelledRule)
		}
	}
	// A refused label's link still has the cohesion 1, like those of the labels that we accepted. It could win over them
	// when the family is cut, so we remove it.
	c.overrule(func(l graph.Link) bool { return refused[l.Ends()] })
}
