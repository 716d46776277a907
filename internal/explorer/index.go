package explorer

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

// An index finds entries by their loose spelling, which has no capitals or accents: kaufer for Käufer.
//
// A search scans a list of all entries, and two things make that fast. The most frequent entries come first, so the
// scan can stop as soon as it has enough. And each spelling has a signature, which rules out most of them without a
// comparison of strings.
type index struct {
	words      *word.Vocabulary
	ids        []word.ID
	spellings  []string
	signatures []uint64
	searchers  sync.Pool
}

// signature hashes each pair of adjacent bytes to one of 64 bits, like a small Bloom filter. The signature of govern
// has the bits of go, ov, ve, er and rn. Any word that contains govern has those bits too, so a word that lacks one
// cannot match.
func signature(text string) (bits uint64) {
	for i := 1; i < len(text); i++ {
		bits |= 1 << ((uint32(text[i-1])<<8 | uint32(text[i])) * 0x9e3779b1 >> 26)
	}
	return bits
}

// lowestRatio is the lowest Levenshtein ratio at which a query may be a typo for a word. It allows one wrong letter in
// a word of four, and two in a word of seven.
const lowestRatio = 0.7

func newIndex(words *word.Vocabulary) *index {
	x := &index{words: words, ids: make([]word.ID, words.Len())}
	for id := range x.ids {
		x.ids[id] = word.ID(id)
	}
	slices.SortFunc(x.ids, func(a, b word.ID) int {
		return cmp.Or(cmp.Compare(words.Frequency(b), words.Frequency(a)), len(words.Lemma(a))-len(words.Lemma(b)), int(a-b))
	})
	for _, id := range x.ids {
		spelling := word.Loose(words.Lemma(id))
		x.spellings, x.signatures = append(x.spellings, spelling), append(x.signatures, signature(spelling))
	}
	distances := metric.NewLevenshtein(x.spellings, lowestRatio)
	x.searchers.New = func() any { return distances.Searcher() }
	return x
}

// direction returns "rtl" if most of the commonest words are written from right to left, and otherwise "ltr".
func (x *index) direction() string {
	sample, rightToLeft := x.spellings[:min(len(x.spellings), 500)], 0
	for _, spelling := range sample {
		if first, _ := bidi.LookupString(spelling + " "); first.Class() == bidi.R || first.Class() == bidi.AL {
			rightToLeft++
		}
	}
	if 2*rightToLeft > len(sample) {
		return "rtl"
	}
	return "ltr"
}

// A match says why an entry was found for a query.
type match string

const (
	exact    match = "exact"
	form     match = "form" // the query is an inflected form of the entry: went finds go
	prefix   match = "prefix"
	inside   match = "inside"
	base     match = "base" // the query is not an entry, but is derived from this one or is a compound of it: Pinguinhaus finds Haus
	misspelt match = "typo"
	pattern  match = "regex"
	listed   match = "all" // there was no query
)

// containing yields the entries whose loose spelling holds all the parts, most
// frequent first, each with that spelling.
func (x *index) containing(parts ...string) iter.Seq2[word.ID, string] {
	var needed uint64
	for _, part := range parts {
		needed |= signature(part)
	}
	return func(yield func(word.ID, string) bool) {
		for i, bits := range x.signatures {
			if bits&needed != needed {
				continue
			}
			spelling := x.spellings[i]
			if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(spelling, part) }) && !yield(x.ids[i], spelling) {
				return
			}
		}
	}
}

// near returns the entries that a loose spelling may be a typo for, likeliest first.
func (x *index) near(spelling string) []word.ID {
	const shortest, candidates, farBehind = 3, 30, 0.2
	if utf8.RuneCountInString(spelling) < shortest {
		return nil
	}
	searcher := x.searchers.Get().(metric.Searcher)
	defer x.searchers.Put(searcher)
	found := searcher.Nearest(spelling, metric.NotListed, candidates)
	// A word that is ten times as common may be a little further away.
	likelihood := func(n metric.Neighbour) float64 {
		return float64(n.Score) + 0.04*math.Log10(1+x.words.Frequency(x.ids[n.Word]))
	}
	slices.SortStableFunc(found, func(a, b metric.Neighbour) int { return cmp.Compare(likelihood(b), likelihood(a)) })
	var ids []word.ID
	for _, n := range found {
		if likelihood(n) >= likelihood(found[0])-farBehind {
			ids = append(ids, x.ids[n.Word])
		}
	}
	return ids
}
