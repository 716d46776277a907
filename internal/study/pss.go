package study

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A change is how two structures of one family differ. We remove the outer layers that they share, and put a hole for the
// largest base that they share: govern and governable leave @ and @ + able. Two pairs with the same change are a formal
// analogy.
type change struct{ from, to string }

func changeOf(a, b *node) change {
	for a.shell != nil && a.shell == b.shell {
		only, differing := 0, 0
		for i := range a.bases {
			if a.bases[i] != b.bases[i] {
				only, differing = i, differing+1
			}
		}
		if differing != 1 {
			break
		}
		a, b = a.bases[only], b.bases[only]
	}
	shared := ""
	for _, x := range a.ancestors {
		larger := cmp.Or(len(x.text)-len(shared), strings.Compare(x.text, shared)) > 0
		if larger && slices.ContainsFunc(b.ancestors, func(y ancestor) bool { return y.node == x.node }) {
			shared = x.text
		}
	}
	if shared == "" {
		return change{a.text, b.text}
	}
	return change{strings.Replace(a.text, shared, hole, 1), strings.Replace(b.text, shared, hole, 1)}
}

// An analogyIndex groups the ordered pairs within families by their change.
type analogyIndex struct {
	// kin lists, for each entry, its family in order.
	kin [][]relative
	// pairs lists, for each change, the pairs that have it.
	pairs [][][2]word.ID
}

type relative struct {
	word   word.ID
	change int32
}

func (r *Reference) indexAnalogies() *analogyIndex {
	index := &analogyIndex{kin: make([][]relative, len(r.entries))}
	numbers, s := map[change]int32{}, r.Searcher()
	for id := range word.ID(len(r.entries)) {
		for _, m := range s.family(id) {
			if r.entries[id] == r.entries[m.Word] {
				continue
			}
			c := changeOf(r.entries[id], r.entries[m.Word])
			number, known := numbers[c]
			if !known {
				number = int32(len(index.pairs))
				numbers[c], index.pairs = number, append(index.pairs, nil)
			}
			index.pairs[number] = append(index.pairs[number], [2]word.ID{id, m.Word})
			index.kin[id] = append(index.kin[id], relative{m.Word, number})
		}
		slices.SortFunc(index.kin[id], func(a, b relative) int { return int(a.word - b.word) })
	}
	return index
}

// change returns the number of a pair's change, or -1 if they are not kin.
func (x *analogyIndex) change(a, b word.ID) int32 {
	if at, found := slices.BinarySearchFunc(x.kin[a], b, func(r relative, b word.ID) int { return int(r.word - b) }); found {
		return x.kin[a][at].change
	}
	return -1
}

// PSS returns the words similar to id by paradigmatic strength, by the falling
// number of pairs C : D for which id : word = C : D holds between structures.
//
// As in the paper, where PSS has a precision of 1 against SMS, a pair must be
// related in SMS: govern : accept stands in analogies, but has no morphology
// in common.
func (s *Searcher) PSS(id word.ID) []Match {
	index := s.analogies()
	for _, b := range index.kin[id] {
		for _, pair := range index.pairs[b.change] {
			c, d := pair[0], pair[1]
			if c == id {
				continue
			}
			// id : b = c : d, and so id : c = b : d, unless that is counted in its own right.
			s.counts[b.word]++
			if crossed := index.change(id, c); crossed < 0 || crossed != index.change(b.word, d) {
				s.counts[c]++
			}
		}
	}
	matches := s.Related(id)
	for i, m := range matches {
		matches[i].Strength = int(s.counts[m.Word])
	}
	clear(s.counts)
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Strength == 0 })
	slices.SortFunc(matches, func(x, y Match) int {
		return cmp.Compare(int64(y.Strength)<<32-int64(y.Word), int64(x.Strength)<<32-int64(x.Word))
	})
	return matches
}
