package analogy

import (
	"cmp"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

type numberedPair struct{ first, second int32 }

// A difference is a pair of words with a hash of the letters by which they differ: the second word's LetterSum less the
// first's. Kind, kindness and sad, sadness have the same one.
type difference struct {
	letters uint64
	numberedPair
}

// A slicer finds the clusters among a small part of all pairs of words, since all of them would not fit in memory. A
// slice is the pairs whose differences have the same leading bits. Analogous pairs have the same difference, so no
// cluster spans two slices. A pair and its reverse have opposite differences, and we take only the one below 2^63.
type slicer struct {
	*List
	shift, fewest int
	differences   []difference
	counts        []uint8
}

func (s *slicer) clusters(slice uint64) (clusters [][]numberedPair) {
	s.collect(slice)
	// Most differences occur only once, and can make no cluster. We first count them by their last bits and drop the
	// rare ones, which leaves few to sort.
	clear(s.counts)
	mask, enough := uint64(len(s.counts)-1), uint8(min(s.fewest, 255))
	for _, d := range s.differences {
		s.counts[d.letters&mask] = min(s.counts[d.letters&mask], 254) + 1
	}
	rest := slices.DeleteFunc(s.differences, func(d difference) bool { return s.counts[d.letters&mask] < enough })
	slices.SortFunc(rest, func(a, b difference) int { return cmp.Compare(a.letters, b.letters) })
	for len(rest) > 0 {
		size := 1
		for size < len(rest) && rest[size].letters == rest[0].letters {
			size++
		}
		if size >= s.fewest {
			clusters = append(clusters, s.split(rest[:size])...)
		}
		rest = rest[size:]
	}
	return clusters
}

// collect lists the pairs of one slice without trying all pairs. Differences are taken modulo 2^64, so think of the
// words' sorted sums as points on a circle. A word's partners in the slice are those at a certain range of distances
// ahead of it. They lie next to each other, and that run only moves forward as we go from word to word.
func (s *slicer) collect(slice uint64) {
	s.differences = s.differences[:0]
	n, from := len(s.sums), 0
	wrap := func(j int) int {
		if j >= n {
			return j - n
		}
		return j
	}
	for i, sum := range s.sums {
		if i > 0 && sum != s.sums[i-1] {
			from = max(from, i)
		}
		// j goes at most once round the circle. It stops before the word's earlier anagrams, which have the same sum:
		// they are at distance 0, and not a whole turn away.
		inReach := func(j int) bool { return j < n || j-n < i && s.sums[j-n] != sum }
		for inReach(from) && (s.sums[wrap(from)]-sum)>>s.shift < slice {
			from++
		}
		for j := from; inReach(j) && (s.sums[wrap(j)]-sum)>>s.shift == slice; j++ {
			if j != i {
				s.differences = append(s.differences, difference{s.sums[wrap(j)] - sum, numberedPair{int32(i), int32(wrap(j))}})
			}
		}
	}
}

// An edit is what is left of a pair when we remove the beginning that its words share, or their shared end if that is
// longer. Kind and kindness leave "" and "ness", on the side "end". Pairs with the same edit are always analogous.
type edit struct {
	from, to, side string
}

func editOf(a, b string) edit {
	x, y := []rune(a), []rune(b)
	start, end, shorter := 0, 0, min(len(x), len(y))
	for start < shorter && x[start] == y[start] {
		start++
	}
	for end < shorter && x[len(x)-1-end] == y[len(y)-1-end] {
		end++
	}
	if end > start {
		return edit{string(x[:len(x)-end]), string(y[:len(y)-end]), "start"}
	}
	return edit{string(x[start:]), string(y[start:]), "end"}
}

type member struct {
	numberedPair
	a, b     string
	distance int
	edit     edit
}

// split divides pairs that differ in the same letters into clusters. It takes the pairs with the commonest edit first,
// and puts each in the first cluster that it fits.
func (s *slicer) split(group []difference) (clusters [][]numberedPair) {
	members, frequency := make([]member, len(group)), map[edit]int{}
	for i, d := range group {
		a, b := s.words[d.first], s.words[d.second]
		members[i] = member{d.numberedPair, a, b, word.Distance(a, b), editOf(a, b)}
		frequency[members[i].edit]++
	}
	slices.SortFunc(members, func(x, y member) int {
		return cmp.Or(frequency[y.edit]-frequency[x.edit], strings.Compare(x.edit.from, y.edit.from),
			strings.Compare(x.edit.to, y.edit.to), strings.Compare(x.edit.side, y.edit.side), strings.Compare(x.a, y.a), strings.Compare(x.b, y.b))
	})
	var sets [][]*member
	for i := range members {
		m := &members[i]
		if at := slices.IndexFunc(sets, m.fits); at >= 0 {
			sets[at] = append(sets[at], m)
		} else {
			sets = append(sets, []*member{m})
		}
	}
	for _, set := range sets {
		// A pair of anagrams has the difference 0 in both directions, so each such cluster is found twice. We keep one.
		mirrored := group[0].letters == 0 && set[0].a > set[0].b
		if len(set) >= s.fewest && !mirrored {
			cluster := make([]numberedPair, len(set))
			for i, m := range set {
				cluster[i] = m.numberedPair
			}
			clusters = append(clusters, cluster)
		}
	}
	return clusters
}

// fits reports whether a pair meets Lepage's conditions with every pair of a set. If they all have its edit, no
// distances need be measured.
func (m *member) fits(set []*member) bool {
	if set[0].edit == m.edit && set[len(set)-1].edit == m.edit {
		return true
	}
	for _, other := range set {
		reverse := m.a == other.b && m.b == other.a
		if reverse || m.distance != other.distance || word.Distance(m.a, other.a) != word.Distance(m.b, other.b) {
			return false
		}
	}
	return true
}
