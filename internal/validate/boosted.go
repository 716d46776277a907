package validate

import (
	"errors"
	"slices"
)

// A boostedModel has an expert, which is a set of classifiers, for each mix of evidence that a lexicon may have. One
// would not do for all: a word that a corpus lacks is rare, but a word in a lexicon with no corpus may be as common as
// any.
type boostedModel struct {
	Languages map[string]fingerprint `json:"languages,omitempty"`
	// Experts are in order of preference.
	Experts []expert `json:"experts"`
}

type expert struct {
	Needs
	Related *classifier `json:"related"`
	// Graded is nil if no label had a grade.
	Graded *classifier `json:"graded,omitempty"`
	// Drifted tells a word whose meaning has drifted (department, class M) from an accident (corner, class N). Only a model
	// that was fitted to several lexicons has it.
	Drifted *classifier `json:"drifted,omitempty"`
}

// Needs are the optional kinds of evidence.
type Needs struct {
	Vectors     bool `json:"vectors"`
	Frequencies bool `json:"frequencies"`
}

// AllNeeds lists every mix, the richest first.
var AllNeeds = []Needs{{true, true}, {true, false}, {false, true}, {false, false}}

func (e *Evidence) offers() Needs { return Needs{e.hasVectors, e.tokens > 0} }

func (n Needs) metBy(offered Needs) bool {
	return (!n.Vectors || offered.Vectors) && (!n.Frequencies || offered.Frequencies)
}

func (n Needs) allows(f Feature) bool {
	return (f.Group != needsVectors || n.Vectors) && (f.Group != needsFrequencies || n.Frequencies)
}

func (m *boostedModel) expertFor(e *Evidence) expert {
	if i := slices.IndexFunc(m.Experts, func(x expert) bool { return x.metBy(e.offers()) }); i >= 0 {
		return m.Experts[i]
	}
	return m.Experts[len(m.Experts)-1]
}

// A classifier answers one question, in log odds, for any pair.
type classifier struct {
	chain
	// Unlinked has only trees. They give the answer for a pair without a path.
	Unlinked stage `json:"unlinked"`
}

// prepare checks a decoded model and finds its columns.
func (m *boostedModel) prepare() error {
	if len(m.Experts) == 0 {
		return errMisshapen
	}
	for _, x := range m.Experts {
		if x.Related == nil {
			return errMisshapen
		}
		for _, j := range []*classifier{x.Related, x.Graded, x.Drifted} {
			if j != nil {
				if err := errors.Join(j.prepare(), j.Unlinked.prepare(unlinkedFeatures)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// instance measures a pair that has a path.
func (e *Evidence) instance(p Pair) instance {
	x := instance{pair: e.pairRow(new(pairFacts), e.profile(p.A.ID), e.profile(p.B.ID), p.Path)}
	for _, step := range p.Path {
		x.links = append(x.links, e.graphLink(step.Link))
	}
	return x
}

func (j *classifier) unlinkedOdds(w weights, g guess) float32 {
	return j.Unlinked.treeSum(j.Unlinked.standardise(nil, g.row(&j.chain, w)))
}
