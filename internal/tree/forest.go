// Package tree decides which word each word is made from, and by what affix. It also cuts words into morphemes.
//
// In goes a graph of proposals, which package build gathers. A link may be proposed by a written rule, by WordNet, by a
// file, by discovery, which finds affixes such as -ness from the words alone, or by a label, which is a stored judgment
// on two words. A word may have several proposed bases, and two words may each be proposed as the base of the other. Out
// comes a forest, in which each word hangs under at most one of them, its first base.
//
// # How a word gets its base
//
// [Choose] works in four steps.
//
//  1. Each proposal is described. The evidence is which sources proposed it, how reliable its rule is, the two words'
//     parts of speech, frequencies and vectors, and how it compares with the word's other proposals
//     (choice_features.go).
//
//  2. Boosted decision trees, fitted to model-labelled words, turn the evidence into the probability that the word is
//     made straight from this base. They do so twice. The second time, each proposal also sees the probabilities that
//     its rivals got the first time (choice.go).
//
//  3. The proposals of all words are taken in one order, the likeliest first. A base that is settled already, by a
//     language's label or by a background lexicon, comes before them all. Next come the links between two
//     spellings of one word, if their likeliest bases would part them. A proposal becomes its word's base unless the
//     word has a base by then, or would become its own ancestor. A word that is left without a base is a root.
//
//     Even a very unlikely proposal is taken if the word has no better one. But an accident must not merge two large
//     families, so it is refused if many words hang under the derived word already. That limit spares conversions,
//     spelling variants, discovered links and the user's own (forest.go).
//
//  4. Most of the proposals that lost are dropped. A few stay, as second bases or as links that only say that two words
//     are kin.
//
// For example, French lentement is proposed from the adjective lent, and from the noun lente, a nit. The suffix -ment
// usually takes an adjective, and lent is far commoner, so that proposal is the likelier and is taken first. When the
// turn of lente comes, lentement has its base. Lente is in another tree, so it is no second base either, and its link
// is dropped.
//
// Having a base does not mean keeping its meaning. Corner gets the base corn here, for want of a better one. Package
// validate then finds that link unlikely, and package family cuts the tree there. A user's corrections are applied
// last, by package build: "root corner" takes that base away again.
//
// # Affixes and morphemes
//
// [FindAffixes] and [Rules] name the affix of a link that has no written rule: -eur, for chanter and chanteur. A
// [Segmenter] follows a word's bases up to the root, and so cuts unkindness into un, kind and ness.
package tree

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

const (
	// mostBases bounds the bases that a word keeps.
	mostBases = 8
	// leastChance is the probability below which a proposal counts as unlikely. Most such proposals can be a word's first
	// base only within the limit of wordsPerOdds, and an unlikely derivation is not kept as a second base.
	leastChance = 0.05
	// wordsPerOdds limits how many words an unlikely proposal may attach to another tree, counting the derived word and
	// all that are below it. The limit is this number times the odds that the link's source gave it from form alone: 4
	// words at a confidence of 0.5, and 36 at 0.9.
	wordsPerOdds = 4
)

// Choose picks each word's base with the built-in model, as the package comment describes. In the graph that it
// returns, the link to a word's first base has the rank 0. Of the other proposals it keeps only these:
//
//   - A word's other bases in its own tree get the ranks from 1 up. Misgovernment is from misgovern, or else from
//     government.
//   - A link that gives no word a base, but holds a family together, is [graph.Unranked]. One example is a conversion
//     between two words that each have a base of their own, as the noun and the verb rewrite do. Another is a link
//     between siblings whose common base is missing.
//   - A link from the user's file of links always stays.
//
// No two links of the result join the same two words in opposite directions, unless a file gave both.
func Choose(p Proposals) *graph.Graph { return builtInChooser().Choose(p) }

// Choose is like the function [Choose], but uses this model in place of the built-in one.
func (m *Chooser) Choose(p Proposals) *graph.Graph {
	links, chances := slices.Clone(p.Graph.Links), m.Chances(p)
	entries := p.Graph.Len()
	f := forest{bases: make([][]word.ID, entries), discovered: make([]bool, entries),
		trees: graph.NewSets(entries), linked: map[[2]word.ID]bool{}}
	order := make([]int, len(links))
	// Labels and earlier decisions overrule the model. Most other links take its probability as their confidence.
	for i, l := range links {
		switch order[i] = i; {
		case l.Ranked || l.Source == graph.FromCorrection:
			chances[i] = 1 + 1/float32(1+int(l.Rank)) // above every probability, and in the order of their ranks
		case l.Source == graph.FromGrade && !learn.Accepts(float64(l.Probability)):
			chances[i] = 0 // a label says that the two words are not even related
		case !l.Source.Given() && l.Source != graph.FromDiscovery:
			links[i].Confidence = roundedChance(chances[i])
		}
	}
	keepVariantsTogether(p.Graph, chances)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
	// Give each word its first base. Only when all the trees are known can we tell which other links to keep.
	var others []int
	for _, i := range order {
		if !f.takeAsBase(links[i], chances[i], p.Graph.Links[i].Confidence) {
			others = append(others, i)
		}
	}
	for _, i := range others {
		f.takeAsFurtherLink(links[i], chances[i])
	}
	return graph.New(p.Graph.Len(), p.Graph.Rules, f.links)
}

// keepVariantsTogether stops two spellings of one word from taking unrelated bases, which would join two families
// through them. French tensio-actif looks made from actif, and tensioactif from tension. We raise the chance of the
// link between the two spellings to 1, so that it is taken first. The spelling with the less likely base then hangs
// under the other. If the link is proposed in only one direction, that direction is taken.
func keepVariantsTogether(g *graph.Graph, chances []float32) {
	likeliest := func(id word.ID) (base word.ID, chance float32) {
		base = word.None
		for _, i := range g.LinksOf(id) {
			if l := g.Links[i]; l.Derived == id && l.Kind != graph.Variant && chances[i] > chance {
				base, chance = l.Base, chances[i]
			}
		}
		return base, chance
	}
	for i, l := range g.Links {
		if l.Kind != graph.Variant || l.Ranked {
			continue
		}
		kept, keptChance := likeliest(l.Base)
		own, ownChance := likeliest(l.Derived)
		// Two bases that are linked themselves are no danger. Colour and color are, so colourful and colorful may each keep
		// its own.
		if kept == word.None || own == word.None || kept == own || g.Between(kept, own) != nil {
			continue
		}
		if isOneWay := len(g.Between(l.Base, l.Derived)) == 1; ownChance <= 1 && (isOneWay || ownChance <= keptChance) {
			chances[i] = 1
		}
	}
}

// roundedChance rounds a probability to one of 64 values, so that a lexicon compresses well. It is never exactly 0 or
// 1.
func roundedChance(chance float32) float32 {
	const steps = 64
	return (float32(int(min(chance*steps, steps-1))) + 0.5) / steps
}

// A forest is the links that have been taken so far.
type forest struct {
	links []graph.Link
	// bases lists each word's bases in order of rank.
	bases [][]word.ID
	// discovered marks the words whose first base was proposed by discovery.
	discovered []bool
	// trees has the words that first bases connect, and linked has the pairs of words that any link joins.
	trees  *graph.Sets
	linked map[[2]word.ID]bool
}

// take adds a link to the forest with the given rank.
func (f *forest) take(l graph.Link, rank uint8) {
	if l.Source == graph.FromRules && l.Proposers.Has(graph.FromCandidates) {
		l.Source = graph.FromCandidates // a lexicon stores one source, and this one says more
	}
	l.Proposers, l.Ranked = 0, false
	if rank == 0 {
		f.discovered[l.Derived] = l.Source == graph.FromDiscovery
	}
	if l.Rank = rank; rank != graph.Unranked {
		f.bases[l.Derived] = append(f.bases[l.Derived], l.Base)
	}
	f.links, f.linked[l.Ends()] = append(f.links, l), true
}

// takeAsBase makes a link its derived word's first base if it may, and reports whether it did. chance is the model's
// probability. byForm is the confidence that the link's source gave it, before the model saw it.
func (f *forest) takeAsBase(l graph.Link, chance, byForm float32) bool {
	if l.Source == graph.FromCorrection || l.Ranked && l.Rank != 0 || f.bases[l.Derived] != nil {
		return false
	}
	// We take even an unlikely link, so that validation can judge it and explain why corner is not from corn. But such
	// links could chain most of the language into one morphological family by accident. So the more words would hang on
	// one, the better its form must fit.
	if chance < leastChance && !f.holdsFamilyTogether(l) && float32(f.trees.Size(l.Derived))*(1-byForm) > wordsPerOdds*byForm {
		return false
	}
	// The derived word has no base yet, so it is the root of its tree. If the proposed base is in that tree, it lies below
	// the word, and the link would make the word its own ancestor.
	if !f.trees.Join(l.Base, l.Derived) {
		return false
	}
	f.take(l, 0)
	return true
}

// takeAsFurtherLink decides what becomes of a link that is no word's first base. It is kept as a further base, or kept
// without a rank, or dropped. [Choose] lists those that are kept.
func (f *forest) takeAsFurtherLink(l graph.Link, chance float32) {
	inTree := f.trees.Find(l.Base) == f.trees.Find(l.Derived)
	rank := len(f.bases[l.Derived])
	canRank := rank > 0 && rank < mostBases && !f.mayDescend(l.Base, l.Derived)
	switch {
	case l.Source == graph.FromCorrection: // the corrections are applied again later, and then rank their own links
		f.take(l, graph.Unranked)
	case f.linked[l.Ends()] && !l.Source.Given():
	case l.Ranked && l.Rank == graph.Unranked:
		f.take(l, graph.Unranked)
	case canRank && (l.Ranked || l.Source.Given() || inTree && (chance >= leastChance || l.Kind != graph.Derivation)):
		f.take(l, uint8(rank))
	case l.Ranked || f.holdsFamilyTogether(l):
		f.take(l, graph.Unranked)
	}
}

// holdsFamilyTogether reports whether a link is worth keeping just to say that two words are kin, whichever is made
// from which. That is so for a conversion, a variant, and a link from the user's file.
//
// It is also so for a discovered link, since discovery weighs whole families and proposes only the links that they
// need. But if the word has taken its base from another source, discovery's view of its family has been overruled, and
// the link does not count.
func (f *forest) holdsFamilyTogether(l graph.Link) bool {
	if l.Source == graph.FromDiscovery && (f.bases[l.Derived] == nil || f.discovered[l.Derived]) {
		return true
	}
	return l.Source.Given() || l.Kind == graph.Conversion || l.Kind == graph.Variant
}

// mayDescend reports whether ancestor can be reached from id by following bases of any rank. If id has too many
// ancestors to search, it answers true, which is safe because the caller then ranks no link.
func (f *forest) mayDescend(id, ancestor word.ID) bool {
	const mostAncestors = 200
	above := []word.ID{id}
	for i := 0; i < len(above); i++ {
		if above[i] == ancestor || len(above) > mostAncestors {
			return true
		}
		for _, base := range f.bases[above[i]] {
			if !slices.Contains(above, base) {
				above = append(above, base)
			}
		}
	}
	return false
}

// Base returns the index of the link to an entry's best-ranked base, among the links that keep accepts. It returns -1
// if there is none.
func Base(g *graph.Graph, id word.ID, keep func(graph.Link) bool) int32 {
	best := int32(-1)
	for _, i := range g.LinksOf(id) {
		if l := g.Links[i]; l.Derived == id && l.Rank != graph.Unranked && (best < 0 || l.Rank < g.Links[best].Rank) && keep(l) {
			best = i
		}
	}
	return best
}
