package study

import (
	"math"
	"slices"

	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

// An entry has four reference sets. Its family, its series and its non-paradigmatic words have the numbers of their
// Relation. The last, sms, is the union of those three.
const (
	sms  = int(Unrelated)
	sets = sms + 1
)

// contrasts are the pairs of relations of Table 7, the closer one first.
var contrasts = [...][2]Relation{
	{Family, Series},
	{Family, NonParadigmatic},
	{Series, NonParadigmatic},
}

// ranks are the values of N at which Table 8 gives the precision.
var ranks = [...]int{1, 2, 5, 10, 20, 50, 100}

// A fraction pools counts over many entries: it adds up the parts and the wholes, and divides only at the end.
type fraction struct{ part, whole int64 }

func (f *fraction) count(part, whole int) {
	f.part, f.whole = f.part+int64(part), f.whole+int64(whole)
}

func (f fraction) value() float64 {
	if f.whole == 0 {
		return math.NaN()
	}
	return float64(f.part) / float64(f.whole)
}

// A tally is one measure's counts.
type tally struct {
	size                       fraction
	setSize, precision, recall [sets]fraction
	inversions                 [len(contrasts)]fraction
	precisionAt                [len(ranks)]fraction
}

func (t *tally) add(other *tally) {
	add := func(to, from []fraction) {
		for i, f := range from {
			to[i] = fraction{to[i].part + f.part, to[i].whole + f.whole}
		}
	}
	t.size = fraction{t.size.part + other.size.part, t.size.whole + other.size.whole}
	add(t.setSize[:], other.setSize[:])
	add(t.precision[:], other.precision[:])
	add(t.recall[:], other.recall[:])
	add(t.inversions[:], other.inversions[:])
	add(t.precisionAt[:], other.precisionAt[:])
}

// A counter keeps the tallies of one goroutine.
type counter struct {
	gold    *Searcher
	listers []func(word.ID) []metric.Neighbour
	tallies []tally

	// These hold what the references say about the entry that is being counted. relation and strength are indexed by the
	// other word.
	relation []Relation
	strength []int32
	sizes    [sets]int
	pss      []metric.Neighbour
}

func newCounter(gold *Reference, measures []Measure) *counter {
	n := gold.Vocabulary.Len()
	j := &counter{gold: gold.Searcher(), tallies: make([]tally, 1+len(measures)),
		relation: slices.Repeat([]Relation{Unrelated}, n), strength: make([]int32, n)}
	j.listers = append(j.listers, func(word.ID) []metric.Neighbour { return j.pss })
	for _, m := range measures {
		j.listers = append(j.listers, m.Lister())
	}
	return j
}

func (j *counter) count(id word.ID) {
	j.pss, j.sizes = j.pss[:0], [sets]int{}
	for _, m := range j.gold.PSS(id) {
		j.strength[m.Word] = int32(m.Strength)
		j.pss = append(j.pss, metric.Neighbour{Word: int32(m.Word)})
	}
	related := j.gold.Related(id)
	for _, m := range related {
		j.relation[m.Word] = m.Relation
		j.sizes[m.Relation]++
	}
	j.sizes[sms] = len(related)
	for i, list := range j.listers {
		neighbours := list(id)
		j.againstSMS(&j.tallies[i], neighbours)
		j.againstPSS(&j.tallies[i], neighbours)
	}
	for _, m := range related {
		j.relation[m.Word], j.strength[m.Word] = Unrelated, 0
	}
}

// againstSMS counts how many of the neighbours are in each reference set. It also counts inversions, which are pairs of
// neighbours in the wrong order, such as a word of the series listed before one of the family.
func (j *counter) againstSMS(t *tally, neighbours []metric.Neighbour) {
	var found [sets]int
	var inversions [len(contrasts)]int
	for _, n := range neighbours {
		relation := j.relation[n.Word]
		if relation == Unrelated {
			continue
		}
		found[relation]++
		found[sms]++
		for i, c := range contrasts {
			if relation == c[0] {
				inversions[i] += found[c[1]]
			}
		}
	}
	t.size.count(len(neighbours), 1)
	for set, size := range j.sizes {
		if size > 0 {
			t.setSize[set].count(size, 1)
			t.precision[set].count(found[set], len(neighbours))
			t.recall[set].count(found[set], size)
		}
	}
	for i, c := range contrasts {
		t.inversions[i].count(inversions[i], found[c[0]]*found[c[1]])
	}
}

// againstPSS counts how many of the first N neighbours belong to PSS's first N. PSS has many ties, so any word as strong
// as its N-th counts, and no way of breaking them is favoured. The most that can be found is N, or all of PSS if that has
// fewer.
func (j *counter) againstPSS(t *tally, neighbours []metric.Neighbour) {
	if len(j.pss) == 0 {
		return
	}
	for i, rank := range ranks {
		most, hits := min(rank, len(j.pss)), 0
		weakest := j.strength[j.pss[most-1].Word]
		for _, n := range neighbours[:min(rank, len(neighbours))] {
			if j.strength[n.Word] >= weakest {
				hits++
			}
		}
		t.precisionAt[i].count(hits, most)
	}
}
