package study

import (
	"cmp"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/word"
)

// Hathout (2014) scores a similarity metric against two references, which say what a word's true neighbours are. Both
// are worked out from morphological structures such as ((govern)[V],(able)[A|V.])[A]. Structural matching (SMS, in
// sms.go) compares two structures directly. Paradigmatic strength (PSS, in pss.go) counts the analogies that they stand
// in. This file has the index that both use.
//
// Read the analyses, build a Reference, and take a Searcher for each goroutine.

// A Relation says why two words are similar. Where several hold, the first counts.
type Relation uint8

// The relations, closest first.
const (
	// Family words share a stem or a compounding element: governable, governor.
	Family Relation = iota
	// Series words were made by the same last step: governable, acceptable.
	Series
	// NonParadigmatic words only share an affix: governable, acceptability.
	NonParadigmatic
	// Unrelated words share none of these.
	Unrelated
)

func (r Relation) String() string { return [...]string{"family", "series", "np", "none"}[r] }

// A Match is a word that is similar to another.
type Match struct {
	Word     word.ID
	Relation Relation
	// Strength is the number of analogies in PSS. In SMS it depends on the relation. For Family it is the length of the
	// path between the words, so less is closer. For Series it is the complexity of their common schema, and for
	// NonParadigmatic the number of affixes that they share.
	Strength int
}

// A Reference is a lexicon of structures. Goroutines may share it.
type Reference struct {
	Vocabulary *word.Vocabulary
	entries    []*node
	// These list the entries that have each stem, each last step and each affix.
	withStem, withLastStep, withAffix map[*node][]word.ID
	analogies                         func() *analogyIndex
}

// A node is a structure that is stored once however often it occurs, so that
// equal structures are equal pointers.
type node struct {
	*Structure
	// bases are the parts that are not affixes.
	bases []*node
	// lastStep is the structure with @ in place of each base: (@,(able)[A|V.])[A] for governable. The words of a series
	// share it. It is nil if there are no bases.
	lastStep *node
	// ancestors has the node itself, its bases, their bases and so on. affixes has the affixes of all of those.
	ancestors []ancestor
	affixes   []*node
}

type ancestor struct {
	*node
	steps int
}

// NewReference indexes analyses. If several have the same lemma and part of speech, they become one entry, with the
// structure of the most frequent.
func NewReference(analyses []Analysis) *Reference {
	analyses = slices.Clone(analyses)
	slices.SortStableFunc(analyses, func(a, b Analysis) int { return cmp.Compare(a.Frequency, b.Frequency) })
	counted, structures := make([]word.Counted, len(analyses)), map[word.Entry]*Structure{}
	for i, a := range analyses {
		a.Gender = 0
		counted[i], structures[a.Entry] = a.Counted, a.Structure
	}
	r := &Reference{Vocabulary: word.NewVocabulary(counted),
		withStem: map[*node][]word.ID{}, withLastStep: map[*node][]word.ID{}, withAffix: map[*node][]word.ID{}}
	known := nodes{}
	for id, entry := range r.Vocabulary.Entries() {
		n := known.of(structures[entry.Entry])
		r.entries = append(r.entries, n)
		for _, a := range n.ancestors {
			if a.bases == nil {
				r.withStem[a.node] = append(r.withStem[a.node], word.ID(id))
			}
		}
		if n.lastStep != nil {
			r.withLastStep[n.lastStep] = append(r.withLastStep[n.lastStep], word.ID(id))
		}
		for _, affix := range n.affixes {
			r.withAffix[affix] = append(r.withAffix[affix], word.ID(id))
		}
	}
	r.analogies = sync.OnceValue(r.indexAnalogies)
	return r
}

// nodes holds each structure and schema by its notation.
type nodes map[string]*node

func (known nodes) of(s *Structure) *node {
	if n := known[s.text]; n != nil {
		return n
	}
	n := &node{Structure: s}
	known[s.text] = n
	n.ancestors = []ancestor{{n, 0}}
	for _, part := range s.parts {
		p := known.of(part)
		if part.isAffix() {
			n.addAffix(p)
			continue
		}
		n.bases = append(n.bases, p)
		for _, a := range p.ancestors {
			n.addAncestor(ancestor{a.node, a.steps + 1})
		}
		for _, affix := range p.affixes {
			n.addAffix(affix)
		}
	}
	if n.bases != nil {
		n.lastStep = known.of(&Structure{text: s.rewrite(func(_ int, part *Structure) string {
			if part.isAffix() {
				return part.text
			}
			return hole
		})})
	}
	return n
}

// hole stands for a base in a schema. It cannot be mistaken for a morpheme, since those are always written in brackets.
const hole = "@"

func (n *node) addAffix(affix *node) {
	if !slices.Contains(n.affixes, affix) {
		n.affixes = append(n.affixes, affix)
	}
}

func (n *node) addAncestor(a ancestor) {
	if at := slices.IndexFunc(n.ancestors, func(b ancestor) bool { return b.node == a.node }); at >= 0 {
		n.ancestors[at].steps = min(n.ancestors[at].steps, a.steps)
	} else {
		n.ancestors = append(n.ancestors, a)
	}
}

// A Searcher answers queries for one goroutine. Each call overwrites the result
// of the one before.
type Searcher struct {
	*Reference
	listed  []bool
	counts  []int32
	matches []Match
}

// Searcher returns a searcher for one goroutine.
func (r *Reference) Searcher() *Searcher {
	return &Searcher{Reference: r, listed: make([]bool, len(r.entries)), counts: make([]int32, len(r.entries))}
}
