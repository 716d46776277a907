package metric

import (
	"math"

	"wordkin.example/wordkin/internal/word"
)

// shortestFeature is the length of the shortest substring that is a feature.
const shortestFeature = 3

// Features indexes the features that DPW, Proxinette and PHACTS share. A word's features are its distinct substrings of
// three or more characters, with # marking each end. Those of cat are #ca, #cat, #cat#, cat, cat# and at#.
type Features struct {
	*forest
	list []string
}

// NewFeatures indexes the features of words.
func NewFeatures(words []string) *Features {
	all := roomFor(words)
	for _, w := range words {
		all = append(appendBounded(all, w), terminator)
	}
	return &Features{newForest(all, shortestFeature, true), words}
}

func appendBounded(to []rune, word string) []rune {
	to = append(to, boundary)
	for _, r := range word {
		to = append(to, r)
	}
	return append(to, boundary)
}

// A bundle is a group of a word's features that start at the same place and occur in exactly the same entries, as
// comparabl and comparable may. They all have the same weight, so we handle them as one.
type bundle struct {
	trie, node int32
	// The bundle has count features. All begin at start, and their lengths are shortest, shortest+1 and so on.
	start, shortest, count int32
	words                  []int32
}

// A description is a word's features. It reuses its memory from word to word.
type description struct {
	bounded []rune
	// bundles holds the features that at least one entry has.
	bundles []bundle
	// total counts all the word's features, including those that no entry has.
	total int
}

// describe makes d the description of word.
func (f *Features) describe(word string, d *description) {
	d.bounded, d.bundles, d.total = appendBounded(d.bounded[:0], word), d.bundles[:0], 0
	for start := 0; start+shortestFeature <= len(d.bounded); start++ {
		rest := d.bounded[start:]
		// A substring that also occurs earlier in the word was counted there, so only longer ones are new.
		covered := int32(max(shortestFeature-1, longestMatch(rest, d.bounded, start)))
		d.total += len(rest) - int(covered)
		number, found := f.find(rest)
		if !found {
			continue
		}
		t := &f.tries[number]
		t.follow(f.text, rest, shortestFeature, func(index, matched int32) {
			if matched > covered {
				d.bundles = append(d.bundles, bundle{number, index, int32(start), covered + 1, matched - covered, t.wordsOf(&t.nodes[index])})
				covered = matched
			}
		})
	}
}

// An Overlap sums up the features that a word shares with a query. Below, entries(f) is the number of entries that have
// the feature f. Features that no entry has are ignored.
type Overlap struct {
	// Activation is the sum of 1/entries(f). Divided by the query's number of features, it is the Proxinette score.
	Activation float64
	// Information is the sum of log(all entries / entries(f)). Divided by the word's number of features, it is DPW's log
	// odds after one round of training.
	Information float64
	// Rarest is the least entries(f), or 0 if no feature is shared.
	Rarest int
}

// A Comparer compares many words with one query, for one goroutine.
type Comparer struct {
	features    *Features
	query       description
	information []float64 // of one feature of each bundle
	other       []rune
}

// Comparer returns a comparer that has no query yet.
func (f *Features) Comparer() *Comparer { return &Comparer{features: f} }

// SetQuery chooses the query, and returns its number of features.
func (c *Comparer) SetQuery(query string) int {
	c.features.describe(query, &c.query)
	c.information = c.information[:0]
	for _, b := range c.query.bundles {
		c.information = append(c.information, math.Log(float64(len(c.features.list))/float64(len(b.words))))
	}
	return c.query.total
}

// Overlap compares other with the query.
func (c *Comparer) Overlap(other string) (o Overlap) {
	c.other = appendBounded(c.other[:0], other)
	start, longest := int32(-1), int32(0)
	for i := range c.query.bundles {
		b := &c.query.bundles[i]
		if b.start != start {
			start, longest = b.start, int32(longestMatch(c.query.bounded[b.start:], c.other, len(c.other)))
		}
		if shared := float64(min(b.count, longest-b.shortest+1)); shared > 0 {
			o.Activation += shared / float64(len(b.words))
			o.Information += float64(shared * c.information[i])
			if o.Rarest == 0 || len(b.words) < o.Rarest {
				o.Rarest = len(b.words)
			}
		}
	}
	return o
}

// longestMatch returns the length of the longest prefix of s that occurs in other, starting at an index below places.
func longestMatch(s, other []rune, places int) int {
	longest := 0
	for at, r := range other[:places] {
		if r == s[0] {
			longest = max(longest, word.SharedLength(s, other[at:]))
		}
	}
	return longest
}
