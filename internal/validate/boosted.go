package validate

import (
	"errors"
	"slices"
)

// A boostedModel is the model of the default method. A lexicon may have vectors, frequencies, both or neither, and the
// model has an expert for each of these mixes. One expert would not do for all, because the same value means different
// things: a count of 0 says that a word is rare if there is a corpus, and says nothing if there is none.
type boostedModel struct {
	Languages map[string]fingerprint `json:"languages,omitempty"`
	// Experts are in order of preference.
	Experts []expert `json:"experts"`
}

// An expert is the set of classifiers for lexicons that have the evidence in Needs.
type expert struct {
	Needs
	// Related tells whether a pair is related in meaning (class R).
	Related *classifier `json:"related"`
	// Graded gives a pair's transparency. It is nil if no training label had a grade.
	Graded *classifier `json:"graded,omitempty"`
	// Drifted tells a word whose meaning has drifted (department, class M) from an accident (corner, class N). Only a model
	// that was fitted to several lexicons has it.
	Drifted *classifier `json:"drifted,omitempty"`
}

// Needs names the kinds of evidence that a lexicon may lack. It describes both what an expert needs and what a lexicon
// offers.
type Needs struct {
	Vectors     bool `json:"vectors"`
	Frequencies bool `json:"frequencies"`
}

// AllNeeds lists every mix of evidence, the richest first.
var AllNeeds = []Needs{{true, true}, {true, false}, {false, true}, {false, false}}

func (e *Evidence) offers() Needs { return Needs{e.hasVectors, e.tokens > 0} }

func (n Needs) metBy(offered Needs) bool {
	return (!n.Vectors || offered.Vectors) && (!n.Frequencies || offered.Frequencies)
}

func (n Needs) allows(f Feature) bool {
	return (f.Group != needsVectors || n.Vectors) && (f.Group != needsFrequencies || n.Frequencies)
}

// expertFor returns the first expert whose needs the lexicon meets. If it meets none, the last expert has to do.
func (m *boostedModel) expertFor(e *Evidence) expert {
	if i := slices.IndexFunc(m.Experts, func(x expert) bool { return x.metBy(e.offers()) }); i >= 0 {
		return m.Experts[i]
	}
	return m.Experts[len(m.Experts)-1]
}

// A classifier answers one question about a pair, such as whether it is related, in log odds. Its chain judges the
// pairs that have a path.
type classifier struct {
	chain
	// Unlinked judges the pairs without a path. It has trees, and no linear part.
	Unlinked stage `json:"unlinked"`
}

// prepare checks a model that was read from a file, and finds the column of each feature that it names.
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

// instance works out the features of a pair that has a path, and those of each link on the path.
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
