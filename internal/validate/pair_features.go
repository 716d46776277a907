package validate

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// pairFacts is what a pair's own features are worked out from. None depends on
// which word comes first.
type pairFacts struct {
	a, b                            *profile
	trust, likeness, familyLikeness float32
	stem, shorter, longer           int

	steps, prefixes int
	commonest       float32 // the highest frequency on the path
	// These two look for a break in meaning along the path. If we cut the path at a link, the words before the cut have
	// some mean likeness to those after it, and weakestCut is the lowest such mean. leastLike is the lowest likeness of
	// any two words on the path.
	weakestCut, leastLike float32

	row [maxColumns]float32
}

var pairExtractors = []extractor[pairFacts]{
	{Feature{"pair likeness", topicUsage, needsVectors}, func(f *pairFacts) float32 { return f.likeness }},
	{Feature{"pair likeness when well seen", topicUsage, needsVectors}, func(f *pairFacts) float32 { return f.likeness * f.trust * f.trust }},
	{Feature{"pair plain likeness", topicUsage, needsVectors}, func(f *pairFacts) float32 {
		return likeness(f.a.plain.Cosine(f.b.plain), f.trust)
	}},
	{Feature{"pair trust", topicTrust, needsVectors}, func(f *pairFacts) float32 { return f.trust }},
	{Feature{"likeness with relatives", topicRelatives, needsVectors}, func(f *pairFacts) float32 { return f.familyLikeness }},
	{Feature{"weakest cut", topicRelatives, needsVectors}, func(f *pairFacts) float32 { return f.weakestCut }},
	{Feature{"least likeness on the path", topicRelatives, needsVectors}, func(f *pairFacts) float32 { return f.leastLike }},

	{Feature{"lower frequency", topicFrequency, needsFrequencies}, func(f *pairFacts) float32 { return min(f.a.frequency, f.b.frequency) }},
	{Feature{"higher frequency", topicFrequency, needsFrequencies}, func(f *pairFacts) float32 { return max(f.a.frequency, f.b.frequency) }},
	{Feature{"highest frequency on the path", topicFrequency, needsFrequencies}, func(f *pairFacts) float32 { return f.commonest }},

	{Feature{"shared letters", topicSpelling, needsWords}, func(f *pairFacts) float32 { return log1p(min(f.stem, 12)) }},
	{Feature{"share of the shorter word", topicSpelling, needsWords}, func(f *pairFacts) float32 {
		return float32(f.stem) / float32(f.shorter)
	}},
	{Feature{"share of the longer word", topicSpelling, needsWords}, func(f *pairFacts) float32 {
		return float32(f.stem) / float32(f.longer)
	}},
	{Feature{"shared start", topicSpelling, needsWords}, func(f *pairFacts) float32 {
		return float32(min(word.SharedLength(f.a.letters, f.b.letters), 9))
	}},

	{Feature{"steps", topicPath, needsWords}, func(f *pairFacts) float32 { return float32(min(f.steps, 6)) }},
	{Feature{"prefixes", topicPath, needsWords}, func(f *pairFacts) float32 { return float32(min(f.prefixes, 2)) }},
}

var pairFeatures = featuresOf(pairExtractors)

// longPath is the most words of a path that are compared with each other. A longer path is sampled evenly.
const longPath = 8

// pairRow returns the pairFeatures of two words. The path may be empty. The result is stored in f, so it is valid only
// until f is used again.
func (e *Evidence) pairRow(f *pairFacts, a, b *profile, path []graph.Step) []float32 {
	*f = pairFacts{
		a: a, b: b, trust: a.trust * b.trust, likeness: a.likeness(b.usage), stem: align(a.letters, b.letters).length,
		shorter: max(1, min(len(a.letters), len(b.letters))), longer: max(1, len(a.letters), len(b.letters)),
		steps: len(path), commonest: max(a.frequency, b.frequency),
	}
	// If one link joins the two, each is already in the other's blend, and the link's own features compare their relatives.
	if len(path) != 1 {
		f.familyLikeness = e.relativesOf(a).around.likeness(e.relativesOf(b).around)
	}
	var buffer [longPath]*profile
	words := append(buffer[:0], a)
	for i, step := range path {
		link := &e.Graph.Links[step.Link]
		next := e.profile(link.Other(words[i].ID))
		words = append(words, next)
		f.commonest = max(f.commonest, next.frequency)
		if e.rule(link.Rule).prefixing > 0.5 {
			f.prefixes++
		}
	}
	if f.weakestCut, f.leastLike = f.likeness, f.likeness; len(path) > 1 {
		f.compareAlong(spread(words, longPath))
	}
	return measureAll(f.row[:0], pairExtractors, f)
}

func (f *pairFacts) compareAlong(words []*profile) {
	var sums, weights [longPath]float32 // by the cut before each word
	for j, q := range words {
		for i, p := range words[:j] {
			like, trust := p.likeness(q.usage), p.trust*q.trust
			f.leastLike = min(f.leastLike, like)
			for cut := i + 1; cut <= j; cut++ {
				sums[cut], weights[cut] = sums[cut]+like*trust, weights[cut]+trust
			}
		}
	}
	f.weakestCut = 1
	for cut := 1; cut < len(words); cut++ {
		f.weakestCut = min(f.weakestCut, sums[cut]/(weights[cut]+0.1))
	}
}
