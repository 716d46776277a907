package corpus

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A bucket holds the types whose case keys start with the same two bytes. Buckets are filled and sorted in parallel, and
// each fits the processor's cache. Laid end to end, they are a sorted list of all types.
type bucket struct {
	sync.Mutex
	index map[string]int32
	types []seenType
}

// A bucketLabel names a bucket. It holds the first two bytes of the case key, and a lowest bit that is set for tagged
// tokens.
type bucketLabel uint32

func labelOf(key []byte, tagged bool) (label bucketLabel) {
	var start [2]byte
	copy(start[:], key)
	if label = bucketLabel(start[0])<<9 | bucketLabel(start[1])<<1; tagged {
		label++
	}
	return label
}

func (b *bucket) add(types []seenType) {
	b.Lock()
	defer b.Unlock()
	if b.index == nil {
		b.index = make(map[string]int32, len(types))
	}
	for _, s := range types {
		if i, found := b.index[s.text]; found {
			for at, n := range s.counts {
				b.types[i].counts[at] += n
			}
			continue
		}
		headword := s.text
		if token, ok := parseTagged(s.text); ok {
			headword = token.headword()
		}
		// One allocation holds both the text and its key. The copy also lets the part that the text came from be freed.
		both := asString(appendCaseKey(append(make([]byte, 0, len(s.text)+len(headword)), s.text...), headword))
		s.text, s.key = both[:len(s.text)], both[len(s.text):]
		b.index[s.text] = int32(len(b.types))
		b.types = append(b.types, s)
	}
}

// groups returns the runs of types that share a key, lower case first in each.
func (b *bucket) groups() (groups [][]seenType) {
	slices.SortFunc(b.types, func(x, y seenType) int {
		if order := strings.Compare(x.key, y.key); order != 0 {
			return order
		}
		return strings.Compare(y.text, x.text)
	})
	for start, end := 0, 0; start < len(b.types); start = end {
		for end < len(b.types) && b.types[end].key == b.types[start].key {
			end++
		}
		groups = append(groups, b.types[start:end])
	}
	return groups
}

// collectTypes sums each type's counts over all parts, for the types that the sketch says may be common enough.
func (t *tokenised) collectTypes(ctx context.Context, bounds sketch, into *tally) error {
	var opening sync.Mutex
	buckets := map[bucketLabel]*bucket{}
	err := t.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		for label, passed := range bounds.sift(types, into.floor) {
			opening.Lock()
			if buckets[label] == nil {
				buckets[label] = &bucket{}
			}
			b := buckets[label]
			opening.Unlock()
			b.add(passed)
		}
		return nil
	})
	if err != nil {
		return err
	}
	labels := slices.Sorted(maps.Keys(buckets))
	groups := make([][][]seenType, len(labels))
	err = t.each(ctx, len(labels), func() func(int) error {
		return func(i int) error {
			groups[i] = buckets[labels[i]].groups()
			return nil
		}
	})
	for i, label := range labels {
		if label%2 == 0 {
			into.raw = append(into.raw, groups[i]...)
		} else {
			into.tagged = append(into.tagged, groups[i]...)
		}
	}
	return err
}

// sift returns those of a part's types whose count in the corpus may reach floor, by bucket. It adds the pieces of words
// with hyphens or apostrophes, with a count of 0, so that homme gets a spelling even if the text has only l'homme.
func (s sketch) sift(types []byte, floor int64) map[bucketLabel][]seenType {
	passed := map[bucketLabel][]seenType{}
	var key []byte
	offer := func(text, headword string, counts tokenCounts, tagged bool) {
		key = appendCaseKey(key[:0], headword)
		bound := s.cell(key).Load()
		if tagged {
			bound &^= taggedForm
		}
		if int64(bound) >= floor && headword != "" {
			label := labelOf(key, tagged)
			passed[label] = append(passed[label], seenType{text: text, counts: counts})
		}
	}
	var pieces []string
	for text, counts := range typesOf(types) {
		if token, ok := parseTagged(text); ok {
			offer(text, token.headword(), counts, true)
			continue
		}
		offer(text, text, counts, false)
		pieces = appendPieces(pieces[:0], text)
		for _, piece := range pieces {
			offer(piece, piece, tokenCounts{}, false)
		}
	}
	return passed
}
