package corpus

import (
	"cmp"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

const (
	// Window is how many words on each side are a token's context.
	Window = 5
	// MaxContexts is the number of columns.
	MaxContexts = 10_000
	// wholeToken is the weight of one token. Shares of a token are counted in 256ths, so that all sums are of integers.
	wholeToken = 256
)

// A plan says where the tokens of each unit go in the matrix, which has a row for each entry and a column for each
// context. An ambiguous token such as saw is shared among the rows of its readings. As another word's context, it counts
// as its likeliest reading alone.
type plan struct {
	columns []uint16 // by unit: its column as a context, or a spare one (noContext or above) if it is none
	inRow   []bool   // by unit: whether its tokens count towards any row
	// The units that count towards row i are sources[starts[i]:starts[i+1]].
	starts  []int32
	sources []source
}

// A source is a unit whose windows are added to a row. weight is the row's share of each token, out of wholeToken.
type source struct {
	unit   int32
	weight uint32
}

// Lemmas say what the tokens of a text count towards.
type Lemmas struct {
	Vocabulary *word.Vocabulary
	All        []Lemma
	// OfSpelling and OfTagged give the readings of Text.Spellings[i] and Text.Tagged[i].
	OfSpelling, OfTagged func(i int32) []Share
}

// A Lemma is something that tokens count towards. It is an entry with a row of its own, unless its ID is word.None. Then
// it can only be a context.
type Lemma struct {
	word.Entry
	ID        word.ID
	Frequency float64
	// Given says that a table or a tagger gave its forms, so that its tag can be trusted.
	Given bool
}

// A Share is one reading of a spelling or tagged token: the fraction of its tokens that goes to Lemmas.All[Lemma].
type Share struct {
	Lemma int32
	Share float64
}

func (l Lemmas) appendShares(shares []Share, un unit) []Share {
	if un.targets == nil {
		return append(shares, l.OfTagged(un.tagged)...)
	}
	for _, t := range un.targets {
		for _, r := range l.OfSpelling(t.spelling) {
			shares = append(shares, Share{r.Lemma, t.share * r.Share})
		}
	}
	return shares
}

// plan lays out the matrix, and names its columns in counts.
func (t *Text) plan(lemmas Lemmas, counts *Counts) *plan {
	units := t.units
	isFunction := func(un unit) bool { return un.targets == nil && t.Tagged[un.tagged].Function }
	p := &plan{columns: make([]uint16, len(units)), inRow: make([]bool, len(units)), starts: make([]int32, counts.Vocabulary.Len()+2)}
	type rowSource struct {
		row word.ID
		source
	}
	var sources []rowSource
	var shares []Share
	likeliest := make([]int32, len(units))
	asContext := make([]int64, len(lemmas.All))
	for u, un := range units {
		shares = lemmas.appendShares(shares[:0], un)
		likeliest[u] = slices.MaxFunc(shares, func(a, b Share) int { return cmp.Compare(a.Share, b.Share) }).Lemma
		if !isFunction(un) {
			asContext[likeliest[u]] += un.count
		}
		for _, s := range shares {
			if row, weight := lemmas.All[s.Lemma].ID, uint32(math.Round(s.Share*wholeToken)); row != word.None && weight > 0 {
				sources = append(sources, rowSource{row, source{int32(u), weight}})
				p.inRow[u] = true
				p.starts[row+2]++
			}
		}
	}
	for i := 1; i < len(p.starts); i++ {
		p.starts[i] += p.starts[i-1]
	}
	p.sources = make([]source, len(sources))
	for _, s := range sources {
		p.sources[p.starts[s.row+1]] = s.source
		p.starts[s.row+1]++
	}
	p.starts = p.starts[:len(p.starts)-1]

	columnOf := map[int32]uint16{}
	for column, l := range chooseContexts(lemmas.All, asContext, t.Tokens) {
		columnOf[l] = uint16(column)
		counts.Contexts = append(counts.Contexts, lemmas.All[l].String())
	}
	for u, un := range units {
		column, found := columnOf[likeliest[u]]
		if !found || isFunction(un) {
			column = spareColumn(u)
		}
		p.columns[u] = column
	}
	return p
}

// chooseContexts returns the commonest content lemmas, which become the columns. Those are the nouns, verbs and
// adjectives, and the untagged words. Auxiliaries and function words are left out, since they stand near everything.
func chooseContexts(lemmas []Lemma, frequency []int64, tokens int64) []int32 {
	excluded := map[int]bool{}
	spelling := func(l int) string { return lemmas[l].Lemma }
	count := func(l int) float64 { return lemmas[l].Frequency }
	for _, l := range FunctionWords(len(lemmas), tokens, spelling, count) {
		lemma := &lemmas[l]
		excluded[l] = lemma.POS == word.Untagged || !lemma.Given ||
			lemma.POS == word.Verb && lemma.Frequency >= max(100, auxiliaryRate*float64(tokens))
	}
	var chosen []int32
	for l := range lemmas {
		if pos := lemmas[l].POS; frequency[l] > 0 && pos != word.Adverb && pos != word.Other && !excluded[l] {
			chosen = append(chosen, int32(l))
		}
	}
	slices.SortFunc(chosen, func(a, b int32) int {
		if order := cmp.Compare(frequency[b], frequency[a]); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(lemmas[a].Lemma, lemmas[b].Lemma), cmp.Compare(lemmas[a].POS, lemmas[b].POS), cmp.Compare(a, b))
	})
	return chosen[:min(len(chosen), MaxContexts)]
}

// AsLemmas takes each untagged spelling as a lemma of its own, for a caller that wants no inflection.
func (t *Text) AsLemmas() Lemmas {
	var entries []word.Counted
	for _, s := range t.Spellings {
		if s.Common {
			entries = append(entries, word.Counted{Entry: word.Entry{Lemma: s.Text}, Frequency: s.Count})
		}
	}
	lemmas := Lemmas{Vocabulary: word.NewVocabulary(entries), OfSpelling: func(i int32) []Share { return []Share{{i, 1}} }}
	for _, s := range t.Spellings {
		l := Lemma{Entry: word.Entry{Lemma: s.Text}, ID: word.None, Frequency: s.Count}
		if s.Common {
			l.ID = lemmas.Vocabulary.ID(l.Entry)
		}
		lemmas.All = append(lemmas.All, l)
	}
	// A tagged token still takes up its place in a window, but is neither an entry nor a context.
	lemmas.All = append(lemmas.All, Lemma{Entry: word.Entry{POS: word.Other}, ID: word.None})
	lemmas.OfTagged = func(int32) []Share { return []Share{{int32(len(t.Spellings)), 1}} }
	return lemmas
}
