// Package affix mines a word list for its stems and affixes, with no knowledge of its language.
// Both inflection and derivation are learned from what it finds.
//
// In goes a list of words. Out come its patterns: two affixes that the same stems take in turn,
// with the pairs of words that show it. These are the patterns of walk, walked, walks, talk, talked,
// talks and jumps:
//
//	base affix  derived affix  pairs
//	(none)      -ed            talk, talked; walk, walked
//	(none)      -s             talk, talks; walk, walks
//	-ed         -s             talked, talks; walked, walks
//
// It goes in three steps:
//
//  1. An Index reads the words into two tries, one from each end, and so numbers every possible stem
//     and affix. A trigram model says how surprising each stem is. A surprising stem is reliable:
//     two words hardly share govern- by chance, but they may well share co-.
//  2. A Miner measures how productive each affix is at one end of the words, and ranks the words
//     of each stem by that. The first few are the stem's bases.
//  3. Patterns pairs each word with the bases that rank above it, and groups the pairs by their affixes.
//
// A word is paired with a bounded number of others, so all but the sorting takes linear time.
package affix

import (
	"context"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// An Index is a list of words, prepared for mining. A word is known by its place in the list.
type Index struct {
	// Beginnings reads the words from their first letter, and Endings from their last.
	Beginnings, Endings *Trie
	// LogSize is the log of the number of words. A stem with this surprisal can be expected once in the list by chance.
	LogSize float32

	// The words lie end to end in arrays that are indexed by position. Word w has the positions from starts[w] up to
	// starts[w+1]: one before each of its letters, and one after the last.
	starts    []int32
	surprisal []float32 // of the word up to the position, in nats
	margin    float32
}

// NewIndex indexes words, of which several may have the same letters. margin sets how strict Reliability is: it gives
// 0.5 to a stem whose surprisal is margin nats above LogSize.
func NewIndex(ctx context.Context, words [][]rune, margin float32) (*Index, error) {
	x := &Index{LogSize: learn.Ln(float32(len(words) + 1)), starts: make([]int32, len(words)+1), margin: margin}
	for w, letters := range words {
		x.starts[w+1] = x.starts[w] + int32(len(letters)) + 1
	}
	forward, backward := make([]rune, x.starts[len(words)]), make([]rune, x.starts[len(words)])
	for w, letters := range words {
		copy(forward[x.starts[w]:], letters)
		copy(backward[x.starts[w]:], letters)
		slices.Reverse(backward[x.starts[w]:][:len(letters)])
	}
	return x, work.Together(ctx,
		func() { x.Endings = newTrie(backward, x.starts) },
		func() { x.Beginnings, x.surprisal = newTrie(forward, x.starts), surprisals(forward) },
	)
}

// Reversed returns an index of the same words spelled backwards, so that un- is the suffix -nu.
// It shares the tries, and has a trigram model of its own.
func (x *Index) Reversed() *Index {
	reversed := *x
	reversed.Beginnings, reversed.Endings, reversed.surprisal = x.Endings, x.Beginnings, surprisals(x.Endings.letters)
	return &reversed
}

// Len returns the number of words.
func (x *Index) Len() int { return len(x.starts) - 1 }

// Length returns the number of letters in a word.
func (x *Index) Length(w int32) int { return int(x.starts[w+1]-x.starts[w]) - 1 }

// Letters returns a word.
func (x *Index) Letters(w int32) []rune { return x.Beginnings.read(w) }

// Surprisal returns the negative log probability of the letters [from:to] of a word, by the trigram model.
func (x *Index) Surprisal(w int32, from, to int) float32 {
	at := x.surprisal[x.starts[w]:]
	return at[to] - at[from]
}

// Reliability says, from 0 to 1, how unlikely two words are to share a stem with this surprisal by chance. It is near 1
// for govern-, and near 0 for co-, which many words in a list of this size are bound to start with.
func (x *Index) Reliability(surprisal float32) float32 {
	return learn.Sigmoid(surprisal - x.LogSize - x.margin)
}
