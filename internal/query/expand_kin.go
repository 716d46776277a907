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
	// A relative is offered if the product of the probabilities of the links to it is at least leastKin. A lexicon with no
	// dictionary or no vectors has few sure links, so there leastKinUnaided is enough.
	leastKin, leastKinUnaided = 0.8, 0.3
	// leastSibling is the product that a path needs if it goes up to a base and down again: employer, employ, employee.
	leastSibling = 0.9
	// A word that the lexicon lacks has no links, so rules take it back to its base, and ruleChance is the probability of
	// each such step. It is high because we follow only the rules that mostly keep the meaning.
	ruleChance = 0.95
	// Kin are at most mostSteps links away. The search for them stops when it has found mostRelatives.
	mostSteps, mostRelatives = 2, 48
)

// A relative is an entry that a path of links leads to from the query word. Its chance is the product of the links'
// probabilities. Its steps count the links, except for conversions and other spellings.
type relative struct {
	id     word.ID
	chance float32
	steps  int
	// These describe the path. up says that some link on it led to a base, and down that one led to a derivative. prefixed
	// says that one added or removed a prefix, and derived that one was more than a change to another spelling. opposite
	// says that an odd number of the links negate the meaning.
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

// hasPrefix reports whether a derived word seems to add a prefix to its base, as unhappy does to happy. Accents are
// ignored, so Hütchen starts like Hut.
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

// addBases adds the bases of a word that is no entry, by undoing rules: unclickable gives clickable, and that gives
// click.
func (s *search) addBases(l lexeme) {
	steps, _ := s.table.Structure(l.Entry)
	r := relative{id: word.None, chance: 1, up: true, derived: true}
	for _, step := range steps {
		r.id, r.chance, r.steps = step.Entry(s.words), r.chance*ruleChance, r.steps+1
		r.prefixed = r.prefixed || step.Prefix != ""
		if r.opposite = r.opposite != s.lexicon.data.Graph.Rules[step.Rule].Opposite; step.Level > table.Family {
			return
		}
		// Many a loanword seems to have two affixes, and what is left without them is some rare word only by chance:
		// minificación is not made from minio. So beyond the first step, we do not accept a very rare entry as a base.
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

// addKin adds the word's kin, by a breadth-first search along the links that keep the meaning. It also bars the word at
// the other end of a rejected link, so that no later reason can offer it: corn must not find corner.
func (s *search) addKin() {
	g := s.lexicon.data.Graph
	var rejected []word.ID
	for i := 0; i < len(s.relatives) && len(s.relatives) < mostRelatives; i++ {
		// Two words may have several links between them, and one accepted link is enough. But a word that was rejected from an
		// earlier relative stays rejected, even if a longer path leads to it.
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
