package affix

import (
	"cmp"
	"iter"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Trie numbers every beginning of the words or, if it reads them backwards, every ending. Walked gives the nodes w,
// wa, wal and so on, or d, de, dek. A node can serve as a stem or as an affix, depending on which end is being mined.
type Trie struct {
	// Nodes are in depth-first order. Node 0 is the empty string.
	Nodes []Node

	letters []rune  // each word's in the trie's direction, then a 0
	starts  []int32 // by word: its first position
	paths   []int32 // by position: the node that many letters into the word
	order   []int32 // the words, sorted in the trie's direction
}

// A Node is a string that some words begin with, in the trie's direction.
type Node struct {
	Count  int32 // of those words
	Letter rune  // the string's last
	Depth  int16 // its length
	IsWord bool

	first int32 // its words are order[first : first+Count]
	next  int32 // the first node that is not below it
}

func newTrie(letters []rune, starts []int32) *Trie {
	t := &Trie{letters: letters, starts: starts, paths: make([]int32, len(letters)), order: make([]int32, len(starts)-1)}
	for w := range t.order {
		t.order[w] = int32(w)
	}
	slices.SortFunc(t.order, func(a, b int32) int { return cmp.Or(slices.Compare(t.read(a), t.read(b)), cmp.Compare(a, b)) })

	// Each word adds a node for each letter that it does not share with the word before.
	shared, nodes := make([]int, len(t.order)), 1
	for rank, w := range t.order {
		if rank > 0 {
			shared[rank] = word.SharedLength(t.read(t.order[rank-1]), t.read(w))
		}
		nodes += len(t.read(w)) - shared[rank]
	}
	t.Nodes = make([]Node, 1, nodes)
	open := []int32{0}
	closeFrom := func(depth, rank int) {
		for _, n := range open[depth:] {
			t.Nodes[n].Count, t.Nodes[n].next = int32(rank)-t.Nodes[n].first, int32(len(t.Nodes))
		}
		open = open[:depth]
	}
	for rank, w := range t.order {
		closeFrom(shared[rank]+1, rank)
		for _, letter := range t.read(w)[shared[rank]:] {
			t.Nodes = append(t.Nodes, Node{Depth: int16(len(open)), Letter: letter, first: int32(rank)})
			open = append(open, int32(len(t.Nodes)-1))
		}
		t.Nodes[open[len(open)-1]].IsWord = true
		copy(t.paths[starts[w]:], open)
	}
	closeFrom(0, len(t.order))
	return t
}

func (t *Trie) read(w int32) []rune { return t.letters[t.starts[w] : t.starts[w+1]-1] }

// At returns the number of the node that lies depth letters into a word.
func (t *Trie) At(w int32, depth int) int32 { return t.paths[int(t.starts[w])+depth] }

// NodeAt returns the node that lies depth letters into a word.
func (t *Trie) NodeAt(w int32, depth int) *Node { return &t.Nodes[t.At(w, depth)] }

// Words returns the words below a node, first those that end there.
func (t *Trie) Words(n int32) []int32 { return t.order[t.Nodes[n].first:][:t.Nodes[n].Count] }

// Children yields the nodes that are one letter longer than n.
func (t *Trie) Children(n int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := n + 1; c < t.Nodes[n].next; c = t.Nodes[c].next {
			if !yield(c) {
				return
			}
		}
	}
}

// Child returns the node that a letter leads to from n, or 0.
func (t *Trie) Child(n int32, letter rune) int32 {
	for c := range t.Children(n) {
		if t.Nodes[c].Letter == letter {
			return c
		}
	}
	return 0
}

// branches reports whether a node has several words, and they do not all go on with one letter.
func (t *Trie) branches(n int32) bool {
	return t.Nodes[n].Count > 1 && (t.Nodes[n].IsWord || t.Nodes[n+1].Count < t.Nodes[n].Count)
}
