package query

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

const (
	// A relative is offered if the probabilities of the links to it multiply to leastKin. A lexicon with no dictionary or no
	// vectors has few sure links, and asks only leastKinUnaided.
	leastKin, leastKinUnaided = 0.8, 0.3
	// leastSibling is that product for a way up to a base and down again.
	leastSibling = 0.9
	// ruleChance stands for the probability of a new word's link. Only the rules that mostly keep the meaning are followed.
	ruleChance = 0.95
	// Kin are at most mostSteps links away, and the search for them ends after mostRelatives.
	mostSteps, mostRelatives = 2, 48
)

// A relative is an entry that links lead to.
type relative struct {
	id     word.ID
	chance float32
	steps  int
	// These say whether any link on the way led to a base, led to a derivative, added or took off a prefix, or was
	// more than another spelling. opposite says that an odd number of them negate.
	up, down, prefixed, derived, opposite bool
}

// follow returns the relative at the other end of a link.
func (s *search) follow(r relative, l graph.Link) relative {
	if l.Kind == graph.Derivation || l.Kind == graph.Compounding {
		r.up, r.down = r.up || l.Derived == r.id, r.down || l.Base == r.id
		r.prefixed = r.prefixed || hasPrefix(s.words.Lemma(l.Base), s.words.Lemma(l.Derived))
		r.steps++
	}
	r.id, r.chance, r.derived = l.Other(r.id), r.chance*l.Probability, r.derived || l.Kind != graph.Variant
	r.opposite = r.opposite != s.lexicon.data.Graph.Rules[l.Rule].Opposite
	return r
}

// hasPrefix reports whether a derived word starts otherwise than its base. A vowel may change, as in Hut and Hütchen.
func hasPrefix(base, derived string) bool {
	base, derived = word.Loose(base), word.Loose(derived)
	shared := len(word.CommonPrefix(base, derived))
	return shared == 0 || shared < len(base) && strings.HasSuffix(derived, base)
}

// isNear reports whether a relative's meaning can be trusted to be near the word's. A path up to a base and down again
// can lose the meaning, even if each link keeps it. With a prefix it mostly does: aussehen and wegsehen are both from
// sehen.
func (s *search) isNear(r relative) bool {
	if s.lookalikes != nil || s.space == nil { // with no dictionary or no vectors, hardly any link is sure
		return r.chance >= leastKinUnaided && r.steps <= mostSteps
	}
	strays := r.up && r.down && (r.prefixed || r.chance < leastSibling)
	return r.chance >= leastKin && r.steps <= mostSteps && !strays
}

// isRelative reports whether an entry is a usual reading of the word, or kin of one.
func (s *search) isRelative(id word.ID) bool {
	return slices.ContainsFunc(s.relatives, func(r relative) bool { return r.id == id })
}

// addBases adds the words that the rules take a new word back to: unclickable is from clickable, and that from click.
func (s *search) addBases(l lexeme) {
	steps, _ := s.table.Structure(l.Entry)
	r := relative{id: word.None, chance: 1, up: true, derived: true}
	for _, step := range steps {
		r.id, r.chance, r.steps = step.Entry(s.words), r.chance*ruleChance, r.steps+1
		r.prefixed = r.prefixed || step.Prefix != ""
		if r.opposite = r.opposite != s.lexicon.data.Graph.Rules[step.Rule].Opposite; step.Level > table.Family {
			return
		}
		// Two affixes can be taken off many a loan, and what is left is then some rare word by chance: minificación is not from minio.
		if r.steps > 1 && r.id != word.None && s.table.Weight(word.Fold(step.Base)).Rank == 0 {
			return
		}
		k := s.keyOfLexeme(lexeme{word.Entry{Lemma: step.Base}, r.id})
		s.add(candidate{key: k, reason: Kin, entry: r.id, chance: r.chance, opposite: r.opposite})
	}
	if r.id != word.None {
		s.relatives = append(s.relatives, r)
	}
}

// addKin follows the links that keep the meaning, the nearest first. The word at the other end of a rejected link is
// never offered, for any reason: corn does not find corner.
func (s *search) addKin() {
	g := s.lexicon.data.Graph
	var rejected []word.ID
	for i := 0; i < len(s.relatives) && len(s.relatives) < mostRelatives; i++ {
		// Two words may have several links, and one that holds is enough. But a longer path cannot make up for a rejected link.
		from, nearer := s.relatives[i], rejected
		for _, number := range g.LinksOf(from.id) {
			l := g.Links[number]
			to := s.follow(from, l)
			switch {
			case slices.Contains(nearer, to.id) || s.isRelative(to.id):
			case !learn.Accepts(float64(l.Probability)):
				rejected = append(rejected, to.id)
			case s.isNear(to):
				s.relatives = append(s.relatives, to)
				c := candidate{key: s.keyOf[to.id], reason: Kin, entry: to.id, chance: to.chance, opposite: to.opposite}
				if !to.derived {
					c.reason = Spelling
				}
				if s.isSeen(to.id) {
					s.add(c)
				}
			}
		}
	}
	for _, id := range rejected {
		s.bar(s.keyOf[id])
	}
}
