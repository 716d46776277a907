package study

import (
	"cmp"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// SMS returns the words that are similar to id by structural matching, the closest first. Its family comes first, with
// the shortest path first. Then comes its series, with the most complex common schema first. Last come the words that
// only share affixes with it, those with the most first.
func (s *Searcher) SMS(id word.ID) []Match {
	matches, a := s.Related(id), s.entries[id]
	for i, m := range matches {
		switch b := s.entries[m.Word]; m.Relation {
		case Family:
			matches[i].Strength = pathLength(a, b)
		case Series:
			matches[i].Strength = complexity(a, b)
		default:
			matches[i].Strength = sharedAffixes(a, b)
		}
	}
	slices.SortFunc(matches, func(x, y Match) int {
		closer := y.Strength - x.Strength
		if x.Relation == Family {
			closer = -closer
		}
		return cmp.Or(int(x.Relation)-int(y.Relation), closer, int(x.Word-y.Word))
	})
	return matches
}

// Related returns the same words as SMS, family first. It gives only their relations, and does not work out strengths
// or sort by them.
func (s *Searcher) Related(id word.ID) []Match {
	s.begin(id)
	s.addFamily(id)
	s.add(s.withLastStep[s.entries[id].lastStep], Series)
	for _, affix := range s.entries[id].affixes {
		s.add(s.withAffix[affix], NonParadigmatic)
	}
	return s.end(id)
}

func (s *Searcher) family(id word.ID) []Match {
	s.begin(id)
	s.addFamily(id)
	return s.end(id)
}

func (s *Searcher) begin(id word.ID) { s.matches, s.listed[id] = s.matches[:0], true }

func (s *Searcher) addFamily(id word.ID) {
	for _, a := range s.entries[id].ancestors {
		s.add(s.withStem[a.node], Family)
	}
}

func (s *Searcher) add(words []word.ID, relation Relation) {
	for _, w := range words {
		if !s.listed[w] {
			s.listed[w] = true
			s.matches = append(s.matches, Match{Word: w, Relation: relation})
		}
	}
}

func (s *Searcher) end(id word.ID) []Match {
	s.listed[id] = false
	for _, m := range s.matches {
		s.listed[m.Word] = false
	}
	return s.matches
}

// pathLength counts the steps from a up to a common ancestor and down to b. Governable and governor are two steps
// apart, by way of govern. Two entries with the same structure count as one step apart.
func pathLength(a, b *node) int {
	shortest := math.MaxInt
	for _, x := range a.ancestors {
		for _, y := range b.ancestors {
			if x.node == y.node {
				shortest = min(shortest, x.steps+y.steps)
			}
		}
	}
	return max(1, shortest)
}

// complexity says how much of their structure two words of a series share. It counts the categories and holes of the
// most specific schema that both match. Governability and acceptability both match
// ((@,(able)[A|V.])[A],(ity)[N|A.])[N], which has two categories outside its affixes and one hole, and so they get 3.
func complexity(a, b *node) int {
	count := 1
	if a.lastStep != nil && a.lastStep == b.lastStep {
		for i := range a.bases {
			count += complexity(a.bases[i], b.bases[i])
		}
	}
	return count
}

func sharedAffixes(a, b *node) (count int) {
	for _, affix := range a.affixes {
		if slices.Contains(b.affixes, affix) {
			count++
		}
	}
	return count
}
