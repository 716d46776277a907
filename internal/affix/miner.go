package affix

import (
	"cmp"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/graph"
)

// Options say how a Miner may split words into stem and affix.
type Options struct {
	// Prefixes mines the beginnings of the words for affixes, and not their endings.
	Prefixes bool
	// These count letters. LongestAffix is at most 31.
	ShortestStem, LongestAffix int
	// MostBases is how many words of a stem the others are paired with.
	MostBases int
	// StemWeight says how much a stem with so many words adds to the productivity of their affixes.
	StemWeight func(words int32) float32
	// Recurrent saves time for a caller that wants only patterns with several pairs. It leaves out a split if its affix
	// alternates with another on no second stem, or if all the stem's words go on with the same letter.
	Recurrent bool
}

// A Miner knows the stems and affixes at one end of the words. Stems and affixes are numbered by their nodes in the
// tries, and affix 0 is the empty one.
type Miner struct {
	*Index
	// Stems reads the words from the end that stays, and Affixes from the end that changes.
	Stems, Affixes *Trie
	// Stats is by affix.
	Stats []Stats

	options Options
	bases   graph.Groups[Split] // by stem
	// mayPair has, for each word, bit n set if cutting off an affix of n letters leaves a stem that another word may
	// have with a different affix. For walked, bit 2 is set if the list has walks. Most splits have no such bit, and are
	// skipped without a look at their stems.
	mayPair []uint32
}

// Stats describe an affix by counting the words that have it. A word counts in proportion to the reliability of its
// stem.
type Stats struct {
	// Words counts them all. Productivity counts only those whose stem other words continue
	// differently: walked adds to that of -ed if the list has walks too.
	Words, Productivity float32
}

// A Split is a word seen as a stem and an affix.
type Split struct {
	Word, Affix int32
	// Next is the affix's letter next to the stem, or 0 if it is empty.
	Next rune
}

// NewMiner measures the affixes of an index, and chooses the bases of each stem.
func NewMiner(x *Index, options Options) *Miner {
	m := &Miner{Index: x, Stems: x.Beginnings, Affixes: x.Endings, options: options}
	if options.Prefixes {
		m.Stems, m.Affixes = m.Affixes, m.Stems
	}
	m.Stats, m.mayPair = make([]Stats, len(m.Affixes.Nodes)), make([]uint32, x.Len())
	m.EachSplit(func(w, affix int32, stemLength int) {
		stats, reliability := &m.Stats[affix], m.StemReliability(w, stemLength)
		stats.Words += reliability
		if words := m.Stems.NodeAt(w, stemLength).Count; affix == 0 || words > m.Stems.NodeAt(w, stemLength+1).Count {
			stats.Productivity += reliability * options.StemWeight(words)
			m.mayPair[w] |= 1 << (m.Length(w) - stemLength)
		}
	})
	m.bases.Starts = make([]int32, 1, len(m.Stems.Nodes)+1)
	for stem := range m.Stems.Nodes {
		m.bases.Values = m.appendBases(m.bases.Values, int32(stem))
		m.bases.Starts = append(m.bases.Starts, int32(len(m.bases.Values)))
	}
	return m
}

// EachSplit visits every way to split every word.
func (m *Miner) EachSplit(visit func(w, affix int32, stemLength int)) {
	for w := range int32(m.Len()) {
		n := m.Length(w)
		for stemLength := max(m.options.ShortestStem, n-m.options.LongestAffix); stemLength <= n; stemLength++ {
			visit(w, m.Affixes.At(w, n-stemLength), stemLength)
		}
	}
}

func (m *Miner) appendBases(all []Split, stem int32) []Split {
	length, start := int(m.Stems.Nodes[stem].Depth), len(all)
	if length < m.options.ShortestStem || m.options.Recurrent && !m.Stems.branches(stem) {
		return all
	}
	for _, w := range m.Stems.Words(stem) {
		if m.Length(w)-length > m.options.LongestAffix {
			continue
		}
		if affix := m.AffixAfter(w, length); !m.options.Recurrent || m.recurs(affix, m.StemReliability(w, length)) {
			all = append(all, Split{w, affix, m.Affixes.Nodes[affix].Letter})
		}
	}
	slices.SortFunc(all[start:], func(a, b Split) int {
		return cmp.Or(cmp.Compare(m.Rank(a.Affix), m.Rank(b.Affix)), cmp.Compare(a.Word, b.Word))
	})
	return all[:min(len(all), start+m.options.MostBases)]
}

// recurs reports whether an affix is productive on more stems than the one in hand, whose reliability is given.
func (m *Miner) recurs(affix int32, reliability float32) bool {
	return m.Stats[affix].Productivity >= reliability+0.1
}

// Rank orders affixes by how likely a word with each is to be the base of the other words of its stem. The empty affix
// comes first, so walk is the base of walks, and then come the most productive. No two have the same rank.
func (m *Miner) Rank(affix int32) uint64 {
	if affix == 0 {
		return 0
	}
	// The bits of floats that are not negative sort as the floats do.
	return uint64(^math.Float32bits(m.Stats[affix].Productivity))<<32 | uint64(affix)
}

// Bases returns the words of a stem whose affixes rank first, in that order.
func (m *Miner) Bases(stem int32) []Split { return m.bases.Of(stem) }

// AffixAfter returns the affix that a word has beside a stem of some length.
func (m *Miner) AffixAfter(w int32, stemLength int) int32 {
	return m.Affixes.At(w, m.Length(w)-stemLength)
}

// AffixLength returns the number of letters in an affix.
func (m *Miner) AffixLength(affix int32) int { return int(m.Affixes.Nodes[affix].Depth) }

// AffixLetters spells an affix, from the stem outwards.
func (m *Miner) AffixLetters(affix int32) []rune {
	if affix == 0 {
		return nil
	}
	letters := m.Stems.read(m.Affixes.Words(affix)[0])
	return letters[len(letters)-m.AffixLength(affix):]
}

// StemSurprisal returns the surprisal of a word's stem of some length.
func (m *Miner) StemSurprisal(w int32, length int) float32 {
	if m.options.Prefixes {
		return m.Surprisal(w, m.Length(w)-length, m.Length(w))
	}
	return m.Surprisal(w, 0, length)
}

// StemReliability returns the reliability of a word's stem of some length.
func (m *Miner) StemReliability(w int32, length int) float32 {
	return m.Reliability(m.StemSurprisal(w, length))
}
