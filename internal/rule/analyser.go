package rule

import (
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// An Analyser runs many rules backwards at once, to find the bases that a word could be made from. Goroutines may share
// it.
//
// Trying every rule on every word would be slow. So it indexes each clause by its edges: the endings, or else the
// beginnings, that the clause's results must have. Happiness then meets the clauses whose results end in ness, and not
// those for un- or -ly.
type Analyser struct {
	rules    []Rule
	clauses  []Candidate
	edges    [2]edgeIndex // beginnings, endings
	machines sync.Pool
}

// An edgeIndex maps an ending or a beginning to the clauses whose results have it. longest is its longest key, in
// bytes.
type edgeIndex struct {
	clauses map[string][]int32
	longest int
}

// A Candidate says that rule number Rule makes the analysed word from Base,
// which is in small letters.
type Candidate struct {
	Rule   int
	Base   string
	clause *clause
}

// Fits reports whether the tags of the two entries, where they have any, are
// those that the rule asks for.
func (c Candidate) Fits(base, derived word.Entry) bool { return c.clause.fits(base, derived) }

// AnyWords reports whether the rule asks nothing of either word's class.
func (c Candidate) AnyWords() bool { return c.clause.from == anyWord && c.clause.to == anyWord }

// Tags returns the tags that the rule implies for the base and the derived
// word: Untagged where it allows several parts of speech.
func (c Candidate) Tags() (base, derived word.POS) {
	base = c.clause.from.entry().POS
	if c.clause.to == same {
		return base, base
	}
	return base, c.clause.to.entry().POS
}

// Makes returns the part of speech that the rule makes from a base with the given one. It is Untagged if the rule
// allows several.
func (c Candidate) Makes(base word.POS) word.POS {
	if c.clause.to == same {
		return base
	}
	return c.clause.to.entry().POS
}

// AnalyserOf parses the rules that a lexicon stores, and indexes them. A Candidate's Rule is an index into stored.
func AnalyserOf(stored []graph.Rule) (*Analyser, error) {
	p := newParser()
	rules := make([]Rule, len(stored))
	for i, r := range stored {
		var err error
		if rules[i], err = p.stored(r); err != nil {
			return nil, err
		}
	}
	return NewAnalyser(rules), nil
}

// NewAnalyser indexes the rules.
func NewAnalyser(rules []Rule) *Analyser {
	a := &Analyser{rules: rules, edges: [2]edgeIndex{{clauses: map[string][]int32{}}, {clauses: map[string][]int32{}}}}
	a.machines.New = func() any { return new([2]machine) }
	for i, r := range rules {
		for j := range r.clauses {
			c := &r.clauses[j]
			index, edges := &a.edges[1], c.change.edges(atEnd, []string{""})
			// We file a clause under its prefix unless its ending is clearly longer. Endings are often inflection, which many words share.
			if starts := c.change.edges(atStart, []string{""}); shortest(starts) >= max(1, shortest(edges)-1) {
				index, edges = &a.edges[0], starts
			}
			for _, edge := range edges {
				index.clauses[edge] = append(index.clauses[edge], int32(len(a.clauses)))
				index.longest = max(index.longest, len(edge))
			}
			a.clauses = append(a.clauses, Candidate{Rule: i, clause: c})
		}
	}
	return a
}

// Rules returns the list that a Candidate's Rule is an index into.
func (a *Analyser) Rules() []Rule { return a.rules }

// Analyse returns each way in which a rule makes the spelling, in the order of
// the rules. If known is not nil, only bases that it accepts are returned,
// which is much faster than sifting them afterwards. Conversion gives the
// spelling itself as a base.
func (a *Analyser) Analyse(spelling string, known func(base string) bool) []Candidate {
	spelling = word.Fold(spelling)
	machines := a.machines.Get().(*[2]machine)
	defer a.machines.Put(machines)
	var found []Candidate
	// Running a clause backwards gives too many bases, so we check each by running the clause forwards again.
	for _, i := range a.filed(spelling, make([]int32, 0, 128)) {
		c := a.clauses[i]
		for _, c.Base = range machines[0].run(c.clause.change, spelling, backwards) {
			if (known == nil || known(c.Base)) && slices.Contains(machines[1].run(c.clause.change, c.Base, forwards), spelling) {
				found = append(found, c)
			}
		}
	}
	return found
}

// Shapes returns a candidate, without a Base, for each clause whose results end or begin as the spelling does. These
// are the clauses that Analyse tries.
func (a *Analyser) Shapes(spelling string) []Candidate {
	matches := a.filed(word.Fold(spelling), make([]int32, 0, 128))
	shapes := make([]Candidate, len(matches))
	for n, i := range matches {
		shapes[n] = a.clauses[i]
	}
	return shapes
}

// filed appends to matches the clauses that are indexed under some beginning or ending of the spelling, in the rules'
// order.
func (a *Analyser) filed(spelling string, matches []int32) []int32 {
	for n := range min(len(spelling), a.edges[0].longest) + 1 {
		matches = append(matches, a.edges[0].clauses[spelling[:n]]...)
	}
	for n := range min(len(spelling), a.edges[1].longest) + 1 {
		matches = append(matches, a.edges[1].clauses[spelling[len(spelling)-n:]]...)
	}
	slices.Sort(matches)
	return matches
}

// maxEdges is the most endings or beginnings that a clause is filed under. A clause with more is tried on every word.
const maxEdges = 128

// edges returns the endings or the beginnings, as side says, that the results of t can have. For sfx "ness" there is
// one ending, ness. before lists the edges that t's inputs can have, and "" stands for any. No edge in the result
// extends another, so each result of t has exactly one of them. The shortest comes first.
func (t *transform) edges(side operator, before []string) []string {
	has, cut, join := strings.HasSuffix, strings.CutSuffix, func(kept, added string) string { return kept + added }
	if side == atStart {
		has, cut, join = strings.HasPrefix, strings.CutPrefix, func(kept, added string) string { return added + kept }
	}
	var after []string
	switch t.op {
	case keep, when, unless:
		return before
	case sequence:
		return t.left.edges(side, t.right.edges(side, before))
	case both, orElse:
		after = slices.Concat(t.left.edges(side, before), t.right.edges(side, before))
	case side:
		for _, edge := range before {
			for _, pair := range t.pairs {
				if kept, ok := cut(edge, pair[0]); ok {
					after = append(after, join(kept, pair[1]))
				} else if has(pair[0], edge) {
					after = append(after, pair[1])
				}
			}
		}
	default:
		// A step that removes letters elsewhere may still change this side, if the word is short.
		if !slices.ContainsFunc(t.pairs, func(pair [2]string) bool { return pair[0] != "" }) {
			return before
		}
		return []string{""}
	}
	slices.SortStableFunc(after, func(a, b string) int { return len(a) - len(b) })
	var minimal []string
	for _, edge := range after {
		if !slices.ContainsFunc(minimal, func(shorter string) bool { return has(edge, shorter) }) {
			if minimal = append(minimal, edge); len(minimal) > maxEdges {
				return []string{""}
			}
		}
	}
	return minimal
}

func shortest(edges []string) int {
	if len(edges) == 0 {
		return 0
	}
	return len(edges[0])
}
