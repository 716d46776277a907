package metric

import (
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// These say how many possible relatives come from each source.
const (
	fromFamily      = 150
	fromProxinette  = 30
	fromLevenshtein = 8
	fromRoot        = 12
	// If a candidate's probability of being kin is above likelyKin, up to fromOtherFamily members of its own family become
	// candidates too.
	fromOtherFamily = 40
	likelyKin       = 0.1
)

// A route describes the path of links from the query to a word of its family. It is zero for any other word.
type route struct {
	// upward counts the steps that go from a derivative to its base.
	steps, upward int
	// weakest is the lowest of the links' confidences, and product is their product. cohesion is the lowest of their
	// cohesions.
	weakest, product float32
	cohesion         float32
	// ruleSize is the number of links of the rarest rule on the path.
	ruleSize int
}

// A lineage is a word's place in the graph. Its root is the word that we reach by going from each word to its likeliest
// base, and depth counts those steps.
type lineage struct {
	root              term
	family            int32
	depth, familySize int
	origin
}

type kinState struct {
	lineage       lineage
	queryFeatures int
	// families caches the evidence that is the same for all candidates of one family in the graph.
	families map[int32]*familyEvidence
}

type familyEvidence struct {
	// roots has the first features of appendForm, for the query's root and the family's root.
	roots [rootColumns]float32
	// activation and rarest come from the Overlap of the member that overlaps most with the query.
	activation float64
	rarest     int
}

const (
	noRule   = -1
	noFamily = -1
	// deepest bounds a climb to the root, since imported links may have cycles.
	deepest = 12
)

// An origin is the link from a word's likeliest base.
type origin struct {
	base       word.ID
	rule       int32
	confidence float32
}

var noOrigin = origin{word.None, noRule, 0}

func (x *CombinedIndex) originOf(id word.ID) origin {
	if id == word.None {
		return noOrigin
	}
	return x.origins[id]
}

func (x *CombinedIndex) lineageOf(t term) lineage {
	l := lineage{root: t, family: noFamily, familySize: 1, origin: x.originOf(t.id)}
	if t.id == word.None {
		return l
	}
	l.family = x.Graph.Family(t.id)
	l.familySize = len(x.Graph.Members(l.family))
	for base := l.base; base != word.None && l.depth < deepest; base = x.origins[base].base {
		l.root, l.depth = x.term(base), l.depth+1
	}
	return l
}

// gatherKin collects the words that may be kin of the query. They are its family in the graph, its neighbours by
// Proxinette and by Levenshtein, and its root's neighbours by Proxinette.
func (s *combinedSearcher) gatherKin() {
	s.lineage, s.families = s.lineageOf(s.query), map[int32]*familyEvidence{}
	s.queryFeatures = s.comparer.SetQuery(s.query.folded)
	if s.query.id != word.None {
		s.gatherFamily()
	}
	for i, n := range s.near.Nearest(s.query.folded, int(s.query.id), fromProxinette) {
		s.admit(word.ID(n.Word)).nearRank = i + 1
	}
	s.admitAll(s.alike.Nearest(s.query.folded, int(s.query.id), fromLevenshtein))
	if root := s.lineage.root; root.folded != s.query.folded {
		s.admitAll(s.near.Nearest(root.folded, int(root.id), fromRoot))
	}
	for i := range s.candidates {
		c := &s.candidates[i]
		f, overlap := s.familyEvidence(s.lineageOf(c.term)), s.comparer.Overlap(c.folded)
		if overlap.Activation > f.activation {
			f.activation, f.rarest = overlap.Activation, overlap.Rarest
		}
	}
}

func (s *combinedSearcher) admitAll(neighbours []Neighbour) {
	for _, n := range neighbours {
		s.admit(word.ID(n.Word))
	}
}

func (s *combinedSearcher) gatherFamily() {
	for id, path := range s.Graph.Paths(s.query.id) {
		r := route{steps: len(path), weakest: 1, product: 1, cohesion: 1, ruleSize: math.MaxInt}
		for _, step := range path {
			link := &s.Graph.Links[step.Link]
			r.weakest, r.product = min(r.weakest, link.Confidence), r.product*link.Confidence
			r.cohesion, r.ruleSize = min(r.cohesion, link.Cohesion), min(r.ruleSize, s.ruleSizes[link.Rule])
			if step.Backward {
				r.upward++
			}
		}
		if s.admit(id).route = r; len(s.candidates) == fromFamily {
			return
		}
	}
}

func (s *combinedSearcher) familyEvidence(l lineage) *familyEvidence {
	f := s.families[l.family]
	if f == nil {
		f = &familyEvidence{}
		copy(f.roots[:], s.appendForm(nil, s.lineage.root, l.root))
		s.families[l.family] = f
	}
	return f
}

// judgeKin gives each candidate its probability of being kin. When a likely one belongs to another family in the graph,
// members of that family become candidates and are judged in turn.
func (s *combinedSearcher) judgeKin() {
	widened := []int32{s.lineage.family}
	for i := 0; i < len(s.candidates); i++ { //nolint:intrange // the loop adds candidates
		c := &s.candidates[i]
		c.kin = s.kinOf(c)
		if family := s.Graph.Family(c.id); c.kin > likelyKin && !slices.Contains(widened, family) {
			widened = append(widened, family)
			s.admitFamily(c.id)
		}
	}
}

func (s *combinedSearcher) admitFamily(of word.ID) {
	members := s.Graph.Members(s.Graph.Family(of))
	for _, id := range members[:min(len(members), fromOtherFamily)] {
		s.admit(id)
	}
}

// kinOf returns the probability that c is kin of the query. The trees decide, but if the links were validated, that
// verdict wins.
func (s *combinedSearcher) kinOf(c *candidate) float32 {
	var room [len(kinColumns)]float32
	kin := s.model.kin.Probability(s.appendKinRow(room[:0], c))
	switch {
	case s.Coherent == 0 || s.query.id == word.None || c.id == word.None:
		return kin
	case c.cohesion >= s.Coherent:
		return max(kin, c.cohesion)
	}
	return kin * rejectedFactor
}

// rejectedFactor scales the probability of a word that is outside the query's coherent family, so that it ranks behind
// those inside. The trees cannot do this themselves: the families that they learned from go by form and history, which
// make department kin to depart.
const rejectedFactor = 0.4

// Each feature comes from one of these sources of evidence. TrainCombined can leave one out, to measure what it adds.
const (
	fromMetrics = "metrics"
	Edits       = "edits"
	Discovery   = "discovery"
	Vectors     = "vectors"
	always      = ""
)

// rootColumns is how many of appendForm's features, from the first, are also worked out for the two words' roots.
const rootColumns = 9

// kinColumns gives the source of each column of appendKinRow.
var kinColumns = [...]string{
	// appendForm
	always, fromMetrics, fromMetrics, fromMetrics, fromMetrics, Edits, Edits, Edits, Edits,
	always, fromMetrics, fromMetrics, fromMetrics, fromMetrics, fromMetrics, Edits, Edits, Edits, Edits, fromMetrics, always, always,
	// shared features
	fromMetrics, fromMetrics, fromMetrics, fromMetrics, fromMetrics, always,
	// the graph
	Discovery, Discovery, Discovery, Discovery, Discovery, Discovery,
	Discovery, Discovery, Discovery, Discovery, Discovery, Discovery, Discovery,
	// the roots
	Discovery, Discovery, Discovery, Discovery, Discovery, Discovery, Discovery, Discovery, Discovery,
	Vectors,
}

func (s *combinedSearcher) appendKinRow(row []float32, c *candidate) []float32 {
	row = s.appendForm(row, s.query, c.term)

	overlap, n := s.comparer.Overlap(c.folded), length(c.folded)
	features := float64(n * (n + 1) / 2)
	row = append(row, float32(overlap.Activation/float64(s.queryFeatures)), float32(overlap.Activation/features),
		float32(overlap.Information/features), known(overlap.Rarest), known(c.nearRank), float32(len(s.folded)))

	l := s.lineageOf(c.term)
	f := s.familyEvidence(l)
	row = append(row, known(c.steps), c.weakest, c.product, known(c.ruleSize), float32(min(c.upward, c.steps-c.upward)),
		float32(s.lineage.familySize), float32(l.familySize), s.lineage.confidence, l.confidence, float32(s.lineage.depth), float32(l.depth),
		float32(f.activation/float64(s.queryFeatures)), known(f.rarest))
	row = append(row, f.roots[:]...)
	return append(row, s.cosine(c))
}

// appendForm appends the features that describe how two spellings differ, and how many other pairs differ in the same
// way.
func (s *combinedSearcher) appendForm(row []float32, a, b term) []float32 {
	e, stem := editOf(a.folded, b.folded)
	shorter, longer := min(length(a.folded), length(b.folded)), max(length(a.folded), length(b.folded))
	prefix := word.CommonPrefix(a.folded, b.folded)
	ends, endsTried := s.support(edit{after: e.after})
	starts, startsTried := s.support(edit{before: e.before})
	row = append(row, shorter, length(prefix), length(stem), length(stem)/shorter, Ratio(a.folded, b.folded),
		ends, ends/endsTried, starts, starts/startsTried)

	row = append(row, longer, length(word.CommonSuffix(a.folded, b.folded)),
		min(length(e.before[0]), length(e.before[1])), max(length(e.before[0]), length(e.before[1])),
		min(length(e.after[0]), length(e.after[1])), max(length(e.after[0]), length(e.after[1])))
	// For each of the four affixes, count the entries that are still an entry with it taken off, as governable is without
	// -able.
	endA, _ := s.support(edit{after: [2]string{e.after[0]}})
	endB, _ := s.support(edit{after: [2]string{e.after[1]}})
	startA, _ := s.support(edit{before: [2]string{e.before[0]}})
	startB, _ := s.support(edit{before: [2]string{e.before[1]}})
	return append(row, min(endA, endB), min(float32(len(s.having(s.ends, e.after[0]))), float32(len(s.having(s.ends, e.after[1])))),
		min(startA, startB), startsTried, float32(len(s.having(s.starts, prefix))),
		learn.Indicator(word.Capitalised(a.Lemma))+learn.Indicator(word.Capitalised(b.Lemma)), samePOS(a, b))
}

// support counts the pairs of entries that differ by e. possible is 1 more than the number of entries that were tried,
// so that it is safe to divide by. For an edit that changes nothing, both are the number of all entries.
func (s *combinedSearcher) support(e edit) (pairs, possible float32) {
	if e == (edit{}) {
		return float32(len(s.folded)), float32(len(s.folded))
	}
	sources, tried := s.sources(e)
	return float32(len(sources)), float32(tried + 1)
}

func (s *combinedSearcher) cosine(c *candidate) float32 {
	if s.Cosine != nil && s.query.id != word.None && c.id != word.None {
		if cosine, known := s.Cosine(s.query.id, c.id); known {
			return cosine
		}
	}
	return missing
}

var missing = float32(math.NaN())

// known turns a count into a feature, in which 0 becomes a missing value.
func known(n int) float32 {
	if n == 0 {
		return missing
	}
	return float32(n)
}

func samePOS(a, b term) float32 {
	if a.POS == word.Untagged || b.POS == word.Untagged {
		return missing
	}
	return learn.Indicator(a.POS == b.POS)
}

func length(s string) float32 { return float32(utf8.RuneCountInString(s)) }
