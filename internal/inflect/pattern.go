package inflect

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// patternStats describe a pattern: two affixes that the same stems take in turn, such as Spanish -a and -as.
type patternStats struct {
	patternKey
	mined []affix.Pair
	affix.Support
	// novel is the support without the pairs that only repeat another: unties and untied repeat ties and tied.
	novel affix.Support
	// The rest are sums over its pairs, each weighed by its stem's reliability.
	frequent [2]float32 // the list.weight of the first words and of the second, which is high for common ones
	capitals float32    // the pairs that differ in letter case
	// counts are the moments of the two words' log counts. ratio are the same, with more weight on the common pairs.
	counts moments
	ratio  moments
}

// support counts the pairs with a reliable stem. Those that repeat another pair can at most double the count.
func (p *patternStats) support() float32 { return min(p.Reliable, 2*p.novel.Reliable+0.2) }

type patternKey struct {
	affixes [2]int32
	end     end
}

// unordered packs a key into a number that is the same whichever affix comes first.
func (k patternKey) unordered() uint64 {
	return uint64(min(k.affixes[0], k.affixes[1]))<<33 | uint64(max(k.affixes[0], k.affixes[1]))<<2 | uint64(k.end)
}

// moments are the weighted sums from which we get the means, variances and correlation of two values, x and y.
type moments struct{ n, x, y, xx, yy, xy float32 }

func (m *moments) add(x, y, weight float32) {
	*m = moments{m.n + weight, m.x + weight*x, m.y + weight*y, m.xx + weight*x*x, m.yy + weight*y*y, m.xy + weight*x*y}
}

// shift is the mean of x − y, drawn towards 0 where pairs are few. For log counts, it says how much commoner a pattern's
// first word usually is than its second.
func (m moments) shift() float32 { return (m.x - m.y) / (m.n + 1) }

// correlation is drawn towards 0 where pairs are few.
func (m moments) correlation() float32 {
	n := max(m.n, 1e-3)
	return (m.xy - m.x*m.y/n) / sqrt((m.xx-m.x*m.x/n+4)*(m.yy-m.y*m.y/n+4))
}

// spread is the standard deviation of x − y, drawn towards a typical value where pairs are few. For log counts, it is
// low if the two words of a pattern keep a steady ratio.
func (m moments) spread() float32 {
	const usual, weight = 1.5, 2
	return sqrt((m.xx + m.yy - 2*m.xy - (m.x-m.y)*(m.x-m.y)/max(m.n, 1e-3) + weight*usual*usual) / (m.n + weight))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(max(x, 1e-6)))) }

// leastReliable is the support below which a pattern cannot be told from chance.
const leastReliable = 0.8

// findPatterns measures the patterns at one end of the words, and keeps those with too much support to be chance.
func (l *list) findPatterns(ctx context.Context, e end) ([]patternStats, error) {
	s := l.at[e]
	return affix.Patterns(ctx, s.Miner, func(found []patternStats, mined affix.Pattern) []patternStats {
		if len(mined.Pairs) < 2 || mined.Support().Reliable < leastReliable {
			return found
		}
		// Words with the same letters, such as Essen and essen, are found at every end, and we keep them only among the
		// suffixes. Likewise, the search for circumfixes finds the plain suffixes and prefixes again.
		if e == prefix && mined.Derived == 0 || e == circumfix && !s.isCircumfix(mined) {
			return found
		}
		if p := l.measure(mined, e); p.novel.Pairs > 1 && p.novel.Reliable >= leastReliable/4 {
			p.mined = slices.Clone(mined.Pairs)
			found = append(found, p)
		}
		return found
	})
}

func (l *list) measure(mined affix.Pattern, e end) patternStats {
	s, p := l.at[e], patternStats{patternKey: patternKey{[2]int32{mined.Base, mined.Derived}, e}}
	for _, pair := range mined.Pairs {
		a, b, reliability := pair.Base, pair.Derived, pair.Reliability
		p.Add(reliability)
		if s.repeated(a, b, s.Length(a)-s.AffixLength(mined.Base)) == 0 {
			p.novel.Add(reliability)
		}
		p.frequent[0], p.frequent[1] = p.frequent[0]+reliability*l.weight(a), p.frequent[1]+reliability*l.weight(b)
		p.capitals += reliability * learn.Indicator(l.capital[a] != l.capital[b])
		p.counts.add(l.logCount[a], l.logCount[b], reliability)
		p.ratio.add(l.logCount[a], l.logCount[b], reliability*max(l.weight(a), l.weight(b)))
	}
	return p
}

// numberPatterns stores the patterns of all ends in the list, and sets list.usual from them.
func (l *list) numberPatterns(patterns []patternStats) {
	l.patterns, l.numbers = patterns, make(map[uint64]int32, len(patterns))
	var total float32
	for i, p := range patterns {
		l.numbers[p.unordered()] = int32(i)
		weight := p.Reliable * p.Reliable
		l.usual.correlation += weight * p.counts.correlation()
		l.usual.spread += weight * p.ratio.spread()
		l.usual.support += weight * learn.Ln(p.support())
		total += weight
	}
	total = max(total, 1)
	l.usual.correlation, l.usual.spread, l.usual.support = l.usual.correlation/total, l.usual.spread/total, l.usual.support/total
}

// A relation says how two words differ: walks and walked have a stem of four letters, and the suffix pattern -s, -ed.
// Its pattern is -1 if too few other pairs differ in that way.
type relation struct {
	// words are in the order of the pattern's affixes.
	words      [2]int32
	pattern    int32
	end        end
	stemLength int
}

// relate finds how any two words differ. It tries a suffix, a prefix and a circumfix, and takes whichever leaves the
// longest stem.
func (l *list) relate(a, b int32) relation {
	r := relation{words: [2]int32{a, b}, pattern: -1}
	for e, s := range l.at {
		if n := word.SharedLength(s.Letters(a), s.Letters(b)); n > r.stemLength && (end(e) != circumfix || n >= shortestStem[e]) {
			r.stemLength, r.end = n, end(e)
		}
	}
	key := patternKey{[2]int32{l.at[r.end].AffixAfter(a, r.stemLength), l.at[r.end].AffixAfter(b, r.stemLength)}, r.end}
	first := min(key.affixes[0], key.affixes[1]) // the empty one, if either is
	if number, found := l.numbers[key.unordered()]; found {
		r.pattern, first = number, l.patterns[number].affixes[0]
	}
	if key.affixes[0] != first {
		r.words = [2]int32{b, a}
	}
	return r
}

// shortFirst returns the indexes of a pattern's two affixes, with the shorter first. Of two equally long, the one whose
// words are commoner comes first. Features are listed in this order, so that they mean the same for every pattern.
func (l *list) shortFirst(p *patternStats) [2]int {
	s := l.at[p.end]
	if cmp.Or(s.AffixLength(p.affixes[0])-s.AffixLength(p.affixes[1]), cmp.Compare(p.counts.y, p.counts.x)) > 0 {
		return [2]int{1, 0}
	}
	return [2]int{0, 1}
}

// describePattern adds the features that say whether a pattern inflects. None names a letter, so the model carries over
// to other languages. Several rest on one observation: forms of one word, like walk and walked, keep steady shares of its
// use, and derivatives, like walk and walker, do not.
func (l *list) describePattern(x *learn.Row, p *patternStats, reliability float32) {
	s, order := l.at[p.end], l.shortFirst(p)
	// model.json stores these names. In them, "solid" means reliable, and a pair's "promise" is its score.
	x.Add("stem solidity", reliability)
	x.Flag("prefix", p.end != suffix)
	x.Flag("circumfix", p.end == circumfix)
	x.Add("support", learn.Ln(p.support()))
	x.Add("support beside the usual", learn.Ln(p.support())-l.usual.support)
	x.Add("correlation beside the usual", (p.counts.correlation()-l.usual.correlation)*p.Reliable/(p.Reliable+10))
	x.Add("share without repeats", (p.novel.Reliable+0.5)/(p.Reliable+1))
	alike := s.alike(p.affixes)
	x.Add("letters that differ only in accents", float32(min(alike, 3)))
	x.Flag("adds to the word, accents aside", alike == s.AffixLength(p.affixes[order[0]]))
	x.Add("solid share", p.Reliable/p.Pairs)
	x.Add("well-used support", learn.Ln(p.ratio.n+0.2))
	x.Add("correlation", p.counts.correlation())
	x.Add("correlation when well used", p.ratio.correlation())
	x.Add("spread", p.ratio.spread()/max(l.usual.spread, 0.1))
	x.Add("shift", p.ratio.shift()*float32(1-2*order[0]))
	x.Add("letter case differs", p.capitals/(p.Reliable+1))
	for i, k := range order {
		a, length, frequent := s.Stats[p.affixes[k]], s.AffixLength(p.affixes[k]), s.frequent[p.affixes[k]]
		x.Of = [2]string{"short: ", "long: "}[i]
		x.Flag("no affix", length == 0)
		x.Add("affix length", learn.Ln(float32(length-alike+1)))
		x.Add("coverage", learn.Ln(p.Reliable/(a.Words+1)))
		x.Add("coverage when frequent", learn.Ln((p.frequent[k]+0.01)/(frequent+0.3)))
		x.Add("plain coverage when frequent", p.frequent[k]/(frequent+0.3))
		x.Add("share of its alternations", learn.Ln(p.Reliable/(a.Productivity+1)))
		x.Add("productivity", a.Productivity/(a.Words+1))
		x.Add("use", learn.Ln((p.frequent[k]+0.05)/(p.Reliable+0.5)))
	}
	x.Of = ""
}
