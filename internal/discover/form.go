package discover

import (
	"context"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// formEvidence describes a pair to the first network, by its letters and by counts over the list. No feature names a
// letter or an affix, so a model of them carries over to other languages.
type formEvidence struct {
	*candidates
	// fit says, by pair, how usual its words' classes and its base's last
	// letters are for its pattern.
	fit []patternFit
	// accents says how usual each change of accent is, such as the a to ä of Verkauf and Verkäufer. It is that change's
	// share among the pairs that have a good score and change an accent.
	accents map[[2]rune]float32
	// bestScores holds each word's two best scores as a derived word.
	bestScores []learn.TopTwo
}

// A patternFit says how typical a pair is of its pattern, as logs. class is the share of the pattern's pairs with the
// same parts of speech and capitals: -ness mostly joins an adjective to a noun. ending is how much commoner the last
// three letters of the base's stem are in the pattern than chance would make them, and shortEnding is the same for the
// last letter.
type patternFit struct{ class, ending, shortEnding float32 }

func (c *candidates) byPattern() graph.Groups[int32] {
	return graph.GroupBy(len(c.patterns), func(add func(int32, int32)) {
		for i := range c.pairs {
			add(c.pairs[i].pattern, int32(i))
		}
	})
}

func newFormEvidence(ctx context.Context, c *candidates) (*formEvidence, error) {
	e := &formEvidence{candidates: c, accents: map[[2]rune]float32{}, bestScores: make([]learn.TopTwo, c.Len())}
	return e, work.Together(ctx, e.measureFit, e.countAccents, func() {
		for i := range c.pairs {
			e.bestScores[c.pairs[i].derived].Add(c.pairs[i].score - leastScore)
		}
	})
}

func (e *formEvidence) countAccents() {
	var accented float32
	for i := range e.pairs {
		if p := &e.pairs[i]; p.score > 2 {
			if count, change := e.accentChange(p); count > 0 {
				e.accents[change]++
				accented++
			}
		}
	}
	for change := range e.accents {
		e.accents[change] /= accented + float32(e.Len())/100
	}
}

// endingOf returns the trie node for the base's suffix together with the last few letters of its stem.
func (l *list) endingOf(p *pair, letters int) int32 {
	return l.Endings.At(p.base, min(l.Length(p.base), int(p.baseCut.suffix)+letters))
}

func (l *list) classesOf(p *pair) int {
	return l.class[p.base].number()*classes + l.class[p.derived].number()
}

func (e *formEvidence) measureFit() {
	byPattern := e.byPattern()
	e.fit = make([]patternFit, len(e.pairs))
	byEnding := make([]float32, len(e.Endings.Nodes))
	for n, pattern := range e.patterns {
		members := byPattern.Of(int32(n))
		if len(members) < 2 {
			continue
		}
		var byClasses [classes * classes]float32
		for _, i := range members {
			p := &e.pairs[i]
			byClasses[e.classesOf(p)]++
			byEnding[e.endingOf(p, 1)]++
			byEnding[e.endingOf(p, 3)]++
		}
		others := float32(len(members) - 1)
		lift := func(ending int32) float32 {
			expected := others * float32(e.Endings.Nodes[ending].Count-1) / float32(e.Endings.Nodes[pattern.baseSuffix].Count)
			return learn.Ln((byEnding[ending] - 0.5) / (expected + 0.5))
		}
		for _, i := range members {
			p := &e.pairs[i]
			e.fit[i] = patternFit{learn.Ln(byClasses[e.classesOf(p)] / (others + 1)), lift(e.endingOf(p, 3)), lift(e.endingOf(p, 1))}
		}
		for _, i := range members {
			byEnding[e.endingOf(&e.pairs[i], 1)], byEnding[e.endingOf(&e.pairs[i], 3)] = 0, 0
		}
	}
}

func (e *formEvidence) describe(x *learn.Row, i int) {
	p := &e.pairs[i]
	stem := e.stemSurprisal(p.base, p.baseCut)
	reliability := e.Reliability(stem)
	accents, change := e.accentChange(p)
	var usualChange float32
	if accents > 0 {
		usualChange = learn.Ln(e.accents[change] + 0.002)
	}
	base, derived := e.class[p.base], e.class[p.derived]
	x.Flag("base is the stem", p.baseCut.length() == 0)
	x.Flag("adds a prefix", p.derivedCut.prefix > 0)
	x.Flag("removes a prefix", p.baseCut.prefix > 0)
	x.Flag("circumfix", p.derivedCut.prefix > 0 && p.baseCut.suffix+p.derivedCut.suffix > 0)
	x.Flag("alternation", p.alternation != 0)
	x.Add("support of the alternation", learn.Ln(e.variants.alternations[p.alternation].Reliable+1))
	x.Add("accents changed", float32(min(accents, 2)))
	x.Add("share of the accent change", usualChange)
	x.Flag("loses a capital", base.capital && !derived.capital)
	x.Flag("gains a capital", !base.capital && derived.capital)
	x.Flag("both have capitals", base.capital && derived.capital)
	x.Add("list size", e.LogSize)
	x.Add("stem length", learn.Ln(float32(e.Length(p.base)-p.baseCut.length())))
	x.Add("stem surprise", learn.Ln(stem+1))
	// model.json stores these names. In them, "solid" means reliable, and a pair's "promise" is its score.
	x.Add("stem solidity", reliability)
	x.Add("support", learn.Ln(p.support.Pairs))
	x.Add("solid support", learn.Ln(max(p.support.Reliable-reliability, 0)+0.1))
	x.Add("classes fit", e.fit[i].class)
	x.Add("long ending fits", e.fit[i].ending)
	x.Add("last letter fits", e.fit[i].shortEnding)
	x.Add("promise", min(p.score, 10))
	x.Add("promise of the best other base", min(e.bestScores[p.derived].Without(p.score-leastScore), 12))
	x.Add("promise of the base's base", min(e.bestScores[p.base].First, 12))
	x.Of = "base: "
	e.describeWord(x, p, p.base, p.baseCut)
	x.Of = "derived: "
	e.describeWord(x, p, p.derived, p.derivedCut)
	x.Of = ""
}

// describeWord adds the features of one word's stem and affix. If the word has both a prefix and a suffix, they describe
// the prefix.
func (e *formEvidence) describeWord(x *learn.Row, p *pair, w int32, c cut) {
	miner, opposite, length := e.suffixes, e.prefixes, int(c.suffix)
	if c.prefix > 0 || p.derivedCut.prefix > 0 && p.baseCut.suffix+p.derivedCut.suffix == 0 {
		miner, opposite, length = e.prefixes, e.suffixes, int(c.prefix)
	}
	stems, affixes, n := miner.Stems, miner.Affixes, e.Length(w)
	affix, stem := miner.Stats[affixes.At(w, length)], stems.NodeAt(w, n-length)
	sharing := learn.Ln(float32(stem.Count))
	x.Add("affix length", learn.Ln(float32(c.length()+1)))
	x.Add("affix surprise", learn.Ln(opposite.StemSurprisal(w, length)+1))
	x.Add("affix productivity", learn.Ln(affix.Productivity+0.1))
	x.Add("affix productivity per use", learn.Ln((affix.Productivity+0.1)/(affix.Words+0.5)))
	x.Add("pattern's share of the affix", learn.Ln((p.support.Reliable+0.1)/(affix.Words+0.5)))
	x.Add("affix is a word", learn.Indicator(affixes.NodeAt(w, length).IsWord)*float32(min(max(length-2, 0), 4)))
	x.Flag("stem is a word", stem.IsWord)
	x.Add("words with the stem", sharing)
	x.Add("gain with a shorter stem", learn.Ln(float32(stems.NodeAt(w, n-length-1).Count))-sharing)
	x.Add("words with a longer stem", learn.Ln(float32(stems.NodeAt(w, min(n, n-length+1)).Count)))
	x.Add("words that hold it whole", learn.Ln(float32(affixes.NodeAt(w, n).Count)))
}
