package metric

import (
	"cmp"
	"slices"
	"sort"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// We look for the analogies of only the closestRelatives. The other two say how many possible members of the series
// come from those analogies, and how many from a shared ending.
const (
	closestRelatives = 24
	fromAnalogies    = 200
	fromEnding       = 60
)

// A seriesEvidence sums up the analogies that put a word in the query's series. Acceptable is in that of governable
// because governable : govern = acceptable : accept, and each further relative like govern adds to the evidence.
type seriesEvidence struct {
	// weight adds up the probabilities of being kin of the relatives that give such an analogy.
	weight float32
	// byBase is the highest of those probabilities among the relatives that are shorter than the query, and so may be its
	// base.
	byBase float32
	// affix is the most letters that any of the analogies' edits takes off the word.
	affix float32
}

type strengthState struct {
	series []seriesEvidence // by entry; zero between searches
	// inSeries lists the entries that have evidence in series.
	inSeries  []word.ID
	relatives []candidate
	// weights has every candidate's weight, negated and sorted, so that the greatest weight comes first.
	weights []float32
	// expectedKin sums the probabilities of all candidates.
	expectedKin float32
}

// gatherSeries adds the candidates for the query's series. For each close relative, it finds the edit from the query to
// that relative, and then the other words that the same edit turns into an entry. Governable loses -able to give
// govern, and so we find acceptable. The words with the most such evidence become candidates, and so do those that
// share the longest ending with the query.
func (s *combinedSearcher) gatherSeries() {
	s.relatives, s.expectedKin = s.relatives[:0], 0
	for _, c := range s.candidates {
		if s.expectedKin += c.kin; c.kin > likelyKin {
			s.relatives = append(s.relatives, c)
		}
	}
	// Of equally likely relatives we prefer the nearer in spelling, whose edit is commoner and so gives more analogies.
	closeness := func(c candidate) float32 { return c.kin * Ratio(s.query.folded, c.folded) }
	slices.SortStableFunc(s.relatives, func(a, b candidate) int { return cmp.Compare(closeness(b), closeness(a)) })
	s.relatives = s.relatives[:min(len(s.relatives), closestRelatives)]
	for i := range s.relatives {
		relative := s.admit(s.relatives[i].id)
		s.addAnalogies(relative)
		s.relatives[i] = *relative
	}

	for _, id := range s.inSeries {
		// Of equally strong words, those that are built like the query are likelier its series.
		c := s.series[id]
		sharedEnd := length(word.CommonSuffix(s.query.folded, s.folded[id]))
		s.ranking.Add(int32(id), c.weight*(1+0.5*learn.Indicator(s.sameRule(id) == 1))+c.byBase+0.02*sharedEnd)
	}
	s.admitAll(s.ranking.Take(fromAnalogies))
	s.admitAll(s.endings.Nearest(s.query.folded, int(s.query.id), fromEnding))
	s.weights = s.weights[:0]
	for i := range s.candidates {
		c := &s.candidates[i]
		c.seriesEvidence = s.series[c.id]
		s.weights = append(s.weights, -c.weight)
	}
	slices.Sort(s.weights)
	for _, id := range s.inSeries {
		s.series[id] = seriesEvidence{}
	}
	s.inSeries = s.inSeries[:0]
}

// countAnalogies returns the edit that turns the query into c, and all the words that the same edit turns into an entry.
func (s *combinedSearcher) countAnalogies(c *candidate) (edit, []word.ID) {
	e, stem := editOf(s.query.folded, c.folded)
	if len(stem) < shortestStem {
		return e, nil
	}
	e.pos = [2]word.POS{s.query.POS, c.POS}
	sources, _ := s.sources(e)
	c.analogies = len(sources)
	return e, sources
}

// addAnalogies adds one relative's evidence to each word that forms an analogy with it and the query.
func (s *combinedSearcher) addAnalogies(relative *candidate) {
	e, sources := s.countAnalogies(relative)
	affix := length(e.before[0]) + length(e.after[0])
	byBase := relative.kin * learn.Indicator(affix > length(e.before[1])+length(e.after[1]))
	for _, id := range sources {
		c := &s.series[id]
		if c.weight == 0 {
			s.inSeries = append(s.inSeries, id)
		}
		*c = seriesEvidence{c.weight + relative.kin, max(c.byBase, byBase), max(c.affix, affix)}
	}
}

func (s *combinedSearcher) sameRule(id word.ID) float32 {
	if s.lineage.rule == noRule {
		return missing
	}
	return learn.Indicator(s.originOf(id).rule == s.lineage.rule)
}

// strengthColumns gives the source of each column of strengthRow.
var strengthColumns = [...]string{
	always, always, always, always,
	Edits, Edits, Edits, Edits, Edits, Edits, Edits, Edits,
	fromMetrics, fromMetrics, fromMetrics,
	Discovery, Discovery, Discovery, Discovery, Discovery, Discovery,
}

func (s *combinedSearcher) strengthRow(c *candidate) [len(strengthColumns)]float32 {
	// stronger is the expected number of true relatives that have more analogies than c.
	stronger := missing
	if c.analogies > 0 {
		stronger = 0
		for i := range s.relatives {
			stronger += s.relatives[i].kin * learn.Indicator(s.relatives[i].analogies > c.analogies)
		}
	}
	// ahead counts the candidates with a clearly greater weight than c, and level those with about the same.
	ahead := sort.Search(len(s.weights), func(i int) bool { return -s.weights[i] < c.weight+0.5 })
	level := sort.Search(len(s.weights), func(i int) bool { return -s.weights[i] < c.weight-0.5 }) - ahead
	suffix := word.CommonSuffix(s.query.folded, c.folded)
	familySize := 1
	if c.id != word.None {
		familySize = len(s.Graph.Members(s.Graph.Family(c.id)))
	}
	return [...]float32{
		c.kin, s.expectedKin, samePOS(s.query, c.term), length(c.folded) - length(s.query.folded),
		known(c.analogies), stronger, c.weight, c.byBase, c.affix, length(c.folded) - c.affix, float32(ahead), float32(level),
		length(suffix), length(word.CommonPrefix(s.query.folded, c.folded)), length(suffix) - c.affix,
		s.sameRule(c.id), s.lineage.confidence, s.originOf(c.id).confidence, float32(familySize), known(c.steps), known(c.ruleSize),
	}
}
