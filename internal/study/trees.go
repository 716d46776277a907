package study

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// GoldBases gives the bases of each derived word, by spelling.
type GoldBases map[string][]string

// Add records a base of a word. It ignores a base with the same spelling, as in a conversion, since words are compared
// by spelling alone.
func (g GoldBases) Add(base, derived string) {
	if base != derived && !slices.Contains(g[derived], base) {
		g[derived] = append(g[derived], base)
	}
}

// BasesOfStructures finds the gold bases in morphological structures. If a word is one affix on one other part, its
// bases are the words that have that part as their whole structure. So ((govern)[V],(able)[A|V.])[A] has the base
// govern.
func BasesOfStructures(analyses []Analysis) GoldBases {
	spelled := map[string][]string{}
	for _, a := range analyses {
		spelled[a.Structure.text] = append(spelled[a.Structure.text], a.Lemma)
	}
	gold := GoldBases{}
	for _, a := range analyses {
		if parts := a.Structure.parts; len(parts) == 2 && parts[0].isAffix() != parts[1].isAffix() {
			for _, base := range spelled[parts[slices.IndexFunc(parts, func(p *Structure) bool { return !p.isAffix() })].text] {
				gold.Add(base, a.Lemma)
			}
		}
	}
	return gold
}

// TreeScores say how well a lexicon's trees match the gold bases.
type TreeScores struct {
	// Words counts the derived words that could be judged: the lexicon has both the word and one of its gold bases.
	Words int
	// These are shares of Words. A word is Right if its parent is a gold base, Wrong if it has another parent, and an
	// Orphan if it has none. One that is not Right is also UpsideDown if a gold base is among its descendants.
	Right, Wrong, Orphan, UpsideDown float64
}

// Score judges a lexicon's trees. parents gives each entry's parent, or word.None for a root. Words are compared by
// spelling, so a parent that is spelled like its child is skipped, and the next one up counts.
func (g GoldBases) Score(words *word.Vocabulary, parents []word.ID) (s TreeScores) {
	next, above := map[string][]string{}, map[string][]string{}
	for id, e := range words.Entries() {
		var chain []string
		for up := parents[id]; up != word.None; up = parents[up] {
			if words.Lemma(up) != e.Lemma {
				chain = append(chain, words.Lemma(up))
			}
		}
		next[e.Lemma], above[e.Lemma] = append(next[e.Lemma], chain[:min(1, len(chain))]...), append(above[e.Lemma], chain...)
	}
	for derived, bases := range g {
		found, has := next[derived]
		if !has || !slices.ContainsFunc(bases, func(base string) bool { _, has := next[base]; return has }) {
			continue
		}
		s.Words++
		switch {
		case slices.ContainsFunc(bases, func(base string) bool { return slices.Contains(found, base) }):
			s.Right++
			continue
		case len(found) > 0:
			s.Wrong++
		default:
			s.Orphan++
		}
		if slices.ContainsFunc(bases, func(base string) bool { return slices.Contains(above[base], derived) }) {
			s.UpsideDown++
		}
	}
	n := float64(max(1, s.Words))
	return TreeScores{s.Words, s.Right / n, s.Wrong / n, s.Orphan / n, s.UpsideDown / n}
}
