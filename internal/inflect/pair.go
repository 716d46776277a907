package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

const (
	// hopeless is the probability below which a pattern or a pair is dropped.
	hopeless = 0.03
	// pairsPerWord is how many of its best pairs each word keeps. A paradigm with more forms than that still comes
	// together, because its forms are joined through one another.
	pairsPerWord = 7
)

// A pair is two words that may be forms of one lexeme.
type pair struct {
	relation
	stem        int32   // or -1 for a pair that only a dictionary gave
	reliability float32 // of the stem
	// score is a quick guess at the pair's worth, for keeping the best few.
	score       float32
	fit         classFit
	probability float32
}

// A pairing holds the pairs of a list's words that are worth judging, and what the model made of their patterns.
type pairing struct {
	*list
	evidence
	// inflects is, by pattern, the chance that its pairs with a reliable stem are of one lexeme.
	inflects   []float32
	pairs      []pair
	bestScores []learn.TopTwo // by word
	// agreement is, by pattern, how often the Dictionary gives both words of a pair the same lemma, among the pairs that
	// it knows. If it nearly always does, then a pair to which it gives two lemmas is suspect.
	agreement []learn.Mean
}

// newPairing asks the pattern network which patterns inflect, and then picks the pairs that the next network will judge.
// A pair is kept if its score is among the best pairsPerWord of either word, and nothing rules it out. The pairs that
// the Dictionary gives are added, since irregular forms have no pattern.
func newPairing(l *list, known evidence, patterns learn.Ensemble) *pairing {
	p := &pairing{
		list: l, evidence: known, bestScores: make([]learn.TopTwo, l.size()),
		inflects: make([]float32, len(l.patterns)), agreement: make([]learn.Mean, len(l.patterns)),
	}
	var x learn.Row
	for i := range l.patterns {
		l.describePattern(x.Reset(), &l.patterns[i], 1)
		p.inflects[i] = patterns.Probability(x.Values)
	}
	// The first pass finds the score that a pair needs to be among either word's best.
	best := make([][pairsPerWord]float32, l.size())
	p.eachPlausible(func(all []pair) {
		for _, candidate := range all {
			for _, w := range candidate.words {
				if b := &best[w]; candidate.score > b[0] {
					b[0] = candidate.score
					for k := 1; k < pairsPerWord && b[k] < b[k-1]; k++ {
						b[k], b[k-1] = b[k-1], b[k]
					}
				}
			}
		}
	})
	// Growing the list of pairs would copy it many times, so they are counted first.
	isBest := func(candidate pair) bool {
		return candidate.score >= min(best[candidate.words[0]][0], best[candidate.words[1]][0])
	}
	most := 0
	p.eachPlausible(func(all []pair) {
		for _, candidate := range all {
			if isBest(candidate) {
				most++
			}
		}
	})
	p.pairs = make([]pair, 0, most)
	classes := newClassFinder(l)
	p.eachPlausible(func(all []pair) {
		first := len(p.pairs)
		for _, candidate := range all {
			a, b := candidate.words[0], candidate.words[1]
			if known.knows(a) && known.knows(b) {
				p.agreement[candidate.pattern].Add(learn.Indicator(known.share(a, b)), candidate.reliability)
			}
			if isBest(candidate) && !known.keepsApart(a, b) && !l.sharesOnlyPrefix(candidate.relation) && !l.addsWord(candidate.relation) {
				p.pairs = append(p.pairs, candidate)
			}
		}
		classes.measure(all, p.pairs[first:])
	})
	p.addDictionaryPairs()
	for _, candidate := range p.pairs {
		p.bestScores[candidate.words[0]].Add(candidate.score)
		p.bestScores[candidate.words[1]].Add(candidate.score)
	}
	return p
}

// eachPlausible visits all the pairs of each pattern that is not hopeless.
func (p *pairing) eachPlausible(visit func([]pair)) {
	var pairs []pair
	for number := range int32(len(p.patterns)) {
		if p.inflects[number] < hopeless {
			continue
		}
		pairs = pairs[:0]
		e := p.patterns[number].end
		for _, m := range p.patterns[number].mined {
			// Of equal partners a word prefers the commoner, so that a paradigm gathers round its commonest forms.
			a, b := p.logCount[m.Base], p.logCount[m.Derived]
			score := p.inflects[number] * (0.3 + 0.7*m.Reliability) * (1 + 0.02*(a+b))
			r := relation{[2]int32{m.Base, m.Derived}, number, e, int(p.at[e].Stems.Nodes[m.Stem].Depth)}
			pairs = append(pairs, pair{relation: r, stem: m.Stem, reliability: m.Reliability, score: score})
		}
		visit(pairs)
	}
}

// addDictionaryPairs pairs each word with the commonest forms of its lemmas, however irregular.
func (p *pairing) addDictionaryPairs() {
	if p.lemmas == nil {
		return
	}
	paired := make(map[[2]int32]bool, len(p.pairs))
	for _, candidate := range p.pairs {
		paired[word.Unordered(candidate.words[0], candidate.words[1])] = true
	}
	for lemma := range int32(len(p.names)) {
		forms := slices.SortedStableFunc(
			slices.Values(p.forms.Of(lemma)),
			func(a, b int32) int { return cmp.Compare(p.count[b], p.count[a]) },
		)
		for i, w := range forms {
			for _, common := range forms[:min(i, 2)] {
				if !paired[word.Unordered(w, common)] {
					paired[word.Unordered(w, common)] = true
					p.pairs = append(p.pairs, pair{relation: p.relate(w, common), stem: -1})
				}
			}
		}
	}
}

// misfit is the log of how much commoner a pair's first word is than we would predict from the second word and their
// pattern. Forms of one word keep steady ratios, so a large misfit speaks for two words: new and news.
func (p *pairing) misfit(r relation) float32 {
	misfit := p.logCount[r.words[0]] - p.logCount[r.words[1]]
	if r.pattern >= 0 {
		misfit -= p.patterns[r.pattern].ratio.shift()
	}
	return misfit
}

// describe adds the features that say whether a pair's words are forms of one lexeme. They cover its pattern, its stem,
// the two counts, the inflection class and what the Dictionary says.
func (p *pairing) describe(x *learn.Row, candidate *pair) {
	s, known, order := p.at[candidate.end], &patternStats{patternKey: patternKey{end: candidate.end}}, [2]int{0, 1}
	known.Add(0.5) // for a pair that has no pattern
	var inflects float32
	var agreement learn.Mean
	if candidate.pattern >= 0 {
		known, inflects, agreement = &p.patterns[candidate.pattern], p.inflects[candidate.pattern], p.agreement[candidate.pattern]
		order = p.shortFirst(known)
	}
	a, b := candidate.words[order[0]], candidate.words[order[1]]
	p.describePattern(x, known, s.StemReliability(a, candidate.stemLength))
	x.Flag("no pattern", candidate.pattern < 0)
	x.Add("pattern inflects", learn.Logit(inflects))
	x.Add("stem length", learn.Ln(float32(candidate.stemLength+1)))
	x.Add("stem surprise", min(max(s.StemSurprisal(a, candidate.stemLength)-s.LogSize, -8), 8))
	repeated := s.repeated(a, b, candidate.stemLength)
	x.Flag("repeats another pair", repeated > 0)
	x.Add("stem length in that pair", learn.Ln(float32(candidate.stemLength-repeated+1)))
	x.Add("words with the stem", candidate.fit.crowd)
	misfit := p.misfit(candidate.relation)
	x.Add("misfit", misfit*float32(1-2*order[0]))
	x.Add("size of the misfit", max(misfit, -misfit)/known.ratio.spread())
	x.Add("class: strength", candidate.fit.strength)
	x.Add("class: forms present", candidate.fit.present)
	x.Add("class: forms expected but absent", candidate.fit.absent)
	x.Add("class: far end fits", candidate.fit.farEnd)
	x.Flag("both have capitals", p.capital[a] && p.capital[b])
	x.Flag("one has a capital", p.capital[a] != p.capital[b])
	for i, k := range order {
		w := candidate.words[k]
		x.Of = [2]string{"short: ", "long: "}[i]
		x.Add("count", p.logCount[w])
		x.Add("best other promise", p.bestScores[w].Without(candidate.score))
		x.Add("coverage after the last letter", candidate.fit.coverage[0][k])
		x.Add("coverage after the last letters", candidate.fit.coverage[1][k])
		x.Flag("in the dictionary", p.knows(w))
		x.Flag("a lemma there", p.isLemma(w))
	}
	x.Of = "dictionary: "
	both, share := p.knows(a) && p.knows(b), p.share(a, b)
	x.Flag("given", p.lemmas != nil)
	x.Flag("annotated", p.annotated)
	x.Flag("one lemma", share)
	x.Flag("no other lemma", share && len(p.lemmas[a]) == 1 && len(p.lemmas[b]) == 1)
	x.Flag("different lemmas", both && !share)
	x.Add("different, though it covers the pattern", learn.Indicator(both && !share)*agreement.Smoothed(0.5))
	x.Add("covers the pattern", agreement.Smoothed(0))
	x.Of = ""
}

// classify gives each pair its probability, and drops the hopeless.
func (p *pairing) classify(ctx context.Context, pairs learn.Ensemble) error {
	err := work.ForWith(ctx, len(p.pairs), func() func(int) {
		var x learn.Row
		return func(i int) {
			p.describe(x.Reset(), &p.pairs[i])
			p.pairs[i].probability = p.verdict(p.pairs[i].words[0], p.pairs[i].words[1], pairs.Probability(x.Values))
		}
	})
	p.pairs = slices.DeleteFunc(p.pairs, func(candidate pair) bool { return candidate.probability < hopeless })
	return err
}
