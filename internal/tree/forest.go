// Package tree says which word each is made from, and by what affix.
//
// In goes a graph of proposals, where a word may have several bases and two words may each be proposed as the other's.
// Out comes a forest. A word gets its base in three steps:
//
//  1. Each proposal is described: its rule, its sources, the two words' parts of speech, frequencies and usage, and how
//     it compares with the word's other proposals (choice_features.go).
//  2. Boosted trees turn that into the probability that the word is made straight from this base. They do so twice, and
//     the second time each proposal also sees its rivals' first figures (choice.go).
//  3. The proposals are taken in order, the likeliest first. One becomes a word's base unless the word has a base already,
//     or would become its own ancestor (forest.go).
//
// French lentement is proposed from the adjective lent and from the noun lente, a nit. The first wins, since -ment
// usually takes an adjective and lent is far commoner. Lente is in another tree, so its link is dropped.
//
// The package also names the affix of each link (affix.go), and reads a word's morphemes off the forest (segment.go).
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
	// leastChance is the probability below which a proposal is unlikely, and no second base.
	leastChance = 0.05
	// wordsPerOdds is how many words may hang on such a proposal, if its form alone gives it even odds.
	wordsPerOdds = 4
)

// Choose returns the links that make the forest, with the rank 0, and those of the others that are worth keeping:
//
//   - A word's other bases in its own tree get the ranks from 1 up. Misgovernment is from misgovern, or from government.
//   - A link that names no base but holds a family together is [graph.Unranked]. Such are conversions between two words that
//     each have a base (the noun and the verb rewrite), and siblings whose common base is missing.
//   - A link that a file gave always stays.
//
// No two links of the result join the same two words in opposite directions, unless a file gave both.
func Choose(p Proposals) *graph.Graph { return builtInChooser().Choose(p) }

// Choose is the package's Choose, by this model.
func (m *Chooser) Choose(p Proposals) *graph.Graph {
	links, chances := slices.Clone(p.Graph.Links), m.Chances(p)
	entries := p.Graph.Len()
	f := forest{bases: make([][]word.ID, entries), discovered: make([]bool, entries),
		trees: graph.NewSets(entries), linked: map[[2]word.ID]bool{}}
	order := make([]int, len(links))
	for i, l := range links {
		switch order[i] = i; {
		case l.Ranked || l.Source == graph.FromCorrection:
			chances[i] = 1 + 1/float32(1+int(l.Rank)) // above all the others, and in their own order
		case l.Source == graph.FromGrade && !learn.Accepts(float64(l.Probability)):
			chances[i] = 0 // its label says that it is no base, and not even related
		case !l.Source.Given() && l.Source != graph.FromDiscovery:
			links[i].Confidence = roundedChance(chances[i])
		}
	}
	keepVariantsTogether(p.Graph, chances)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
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

// keepVariantsTogether stops two spellings of one word from taking unrelated bases, which would join two families through them.
// French tensio-actif looks made from actif, and tensioactif from tension. The spelling with the less likely base hangs
// under the other instead.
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
		// Colour and color are linked, so colourful and colorful may each keep its own.
		if kept == word.None || own == word.None || kept == own || g.Between(kept, own) != nil {
			continue
		}
		if isOneWay := len(g.Between(l.Base, l.Derived)) == 1; ownChance <= 1 && (isOneWay || ownChance <= keptChance) {
			chances[i] = 1
		}
	}
}

// roundedChance keeps only the digits that mean something, so that a lexicon compresses well. It stays between 0 and 1.
func roundedChance(chance float32) float32 {
	const steps = 64
	return (float32(int(min(chance*steps, steps-1))) + 0.5) / steps
}

// A forest is the links that have been taken so far.
type forest struct {
	links []graph.Link
	// bases lists each word's bases in order of rank.
	bases [][]word.ID
	// discovered marks the words whose first base is discovery's.
	discovered []bool
	trees      *graph.Sets
	linked     map[[2]word.ID]bool
}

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

// takeAsBase reports whether the link became its derived word's first base. byForm is the confidence of the source that proposed it.
func (f *forest) takeAsBase(l graph.Link, chance, byForm float32) bool {
	if l.Source == graph.FromCorrection || l.Ranked && l.Rank != 0 || f.bases[l.Derived] != nil {
		return false
	}
	// An unlikely link is still taken, so that validation can show why corner is not from corn. But the more words would hang
	// on it, the better its form must fit, or chance would chain most of the language into one morphological family.
	if chance < leastChance && !f.holdsFamilyTogether(l) && float32(f.trees.Size(l.Derived))*(1-byForm) > wordsPerOdds*byForm {
		return false
	}
	// A word without a base is the root of its tree, so the link closes a circle only within that tree.
	if !f.trees.Join(l.Base, l.Derived) {
		return false
	}
	f.take(l, 0)
	return true
}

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

// holdsFamilyTogether reports whether a link says that two words are kin, whichever of them is made from which.
// Discovery has weighed whole families and gives only the links that they need, but that no longer holds once another
// source's base has won.
func (f *forest) holdsFamilyTogether(l graph.Link) bool {
	if l.Source == graph.FromDiscovery && (f.bases[l.Derived] == nil || f.discovered[l.Derived]) {
		return true
	}
	return l.Source.Given() || l.Kind == graph.Conversion || l.Kind == graph.Variant
}

// mayDescend reports whether ancestor is above id, or id has too many ancestors to tell.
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

// Base returns the index of the link to an entry's first base among those that keep accepts, or -1.
func Base(g *graph.Graph, id word.ID, keep func(graph.Link) bool) int32 {
	best := int32(-1)
	for _, i := range g.LinksOf(id) {
		if l := g.Links[i]; l.Derived == id && l.Rank != graph.Unranked && (best < 0 || l.Rank < g.Links[best].Rank) && keep(l) {
			best = i
		}
	}
	return best
}
