package study

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A change is how two structures of one family differ. We remove the outer layers that they share, and write @ for the
// largest base that they share. Govern and governable leave @ and @ + able, and so do accept and acceptable. Two pairs
// with the same change form an analogy.
type change struct{ from, to string }

func changeOf(a, b *node) change {
	for a.lastStep != nil && a.lastStep == b.lastStep {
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
	// kin lists each entry's relatives, sorted by ID, with the change that leads to each.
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

// PSS returns the words that are similar to id by paradigmatic strength, the strongest first. A word's strength is the
// number of pairs C : D for which the analogy id : word = C : D holds between their structures. So governable : govern
// = acceptable : accept adds 1 to the strength of govern for governable, and 1 to that of acceptable.
//
// Only words that SMS relates to id are listed, as in the paper, where PSS has a precision of 1 against SMS. Govern and
// accept stand in many analogies, but they have no morphology in common.
func (s *Searcher) PSS(id word.ID) []Match {
	index := s.analogies()
	for _, b := range index.kin[id] {
		for _, pair := range index.pairs[b.change] {
			c, d := pair[0], pair[1]
			if c == id {
				continue
			}
			// The analogy id : b = c : d counts for b. It can also be read as id : c = b : d, which counts for c. But if those
			// two pairs have the same change too, the loop meets that analogy by itself, and we must not count it twice.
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
