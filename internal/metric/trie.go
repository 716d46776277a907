package metric

import (
	"cmp"
	"slices"
	"sync"
)

// These lie beyond the last code point of Unicode, so no word can hold them.
const (
	boundary rune = 0x110000 + iota // the # of #word#
	terminator
)

// A text is a list of words laid end to end, each closed by a terminator.
type text []rune

// roomFor returns an empty text that can hold words with their boundaries.
func roomFor(words []string) text {
	size := 0
	for _, w := range words {
		size += len(w) + 3
	}
	return make(text, 0, size)
}

// An occurrence is a place in a text.
type occurrence struct{ word, at int32 }

// A trie is a tree of the strings that start at some occurrences and run to the end of their word. It is
// path-compressed, so a run of characters without a fork is one node. Each node lists the words that have its string,
// which is how we find all the words with govern in them. A trie is built on first use, so a single query pays only for
// the tries that it touches.
type trie struct {
	once        sync.Once
	occurrences []occurrence // in text order, until built
	nodes       []node
	words       []int32 // the nodes' lists, end to end
}

// A node stands for the strings text[at:at+n], for each n above its parent's depth and up to its own. They all occur in
// the same words. In a trie of just governor and government, the root ends at govern, and one child stands for governo
// and governor.
type node struct {
	at, depth            int32
	first                rune // the character that leads here from the parent
	firstChild, endChild int32
	firstWord, endWord   int32
}

func (t *trie) wordsOf(n *node) []int32 { return t.words[n.firstWord:n.endWord] }

// ready builds the tree, once. All occurrences agree in their first depth characters.
func (t *trie) ready(text text, depth int32) {
	t.once.Do(func() {
		t.nodes = make([]node, 1, 2*len(t.occurrences))
		t.words = make([]int32, 0, 4*len(t.occurrences))
		t.grow(text, 0, t.occurrences, depth)
		t.occurrences = nil
	})
}

func (t *trie) grow(text text, index int32, group []occurrence, depth int32) {
	at := group[0].at
	next := func(o occurrence) rune { return text[o.at+depth] }
	for text[at+depth] != terminator && !slices.ContainsFunc(group[1:], func(o occurrence) bool { return next(o) != text[at+depth] }) {
		depth++
	}
	n := node{at: at, depth: depth, first: t.nodes[index].first, firstWord: int32(len(t.words)), firstChild: int32(len(t.nodes))}
	for i, o := range group {
		if i == 0 || o.word != group[i-1].word {
			t.words = append(t.words, o.word)
		}
	}
	sortByNext(text[depth:], group)
	for i, o := range group {
		if next(o) != terminator && (i == 0 || next(o) != next(group[i-1])) {
			t.nodes = append(t.nodes, node{first: next(o)})
		}
	}
	n.endWord, n.endChild = int32(len(t.words)), int32(len(t.nodes))
	t.nodes[index] = n
	for child := n.firstChild; child < n.endChild; child++ {
		size := 1
		for size < len(group) && next(group[size]) == t.nodes[child].first {
			size++
		}
		t.grow(text, child, group[:size], depth+1)
		group = group[size:]
	}
}

// sortByNext orders occurrences by their character in text, then by place.
func sortByNext(text text, group []occurrence) {
	slices.SortFunc(group, func(a, b occurrence) int {
		return cmp.Compare(int64(text[a.at])<<32|int64(a.at), int64(text[b.at])<<32|int64(b.at))
	})
}

// follow walks down the trie along query. The first known characters of query must be those that all the trie's strings
// begin with. At each node that it reaches, it tells visit how many characters of query match so far.
func (t *trie) follow(text text, query []rune, known int32, visit func(index, matched int32)) {
	t.ready(text, known)
	index, matched, length := int32(0), known, int32(len(query))
	for {
		n := &t.nodes[index]
		for matched < min(n.depth, length) && text[n.at+matched] == query[matched] {
			matched++
		}
		visit(index, matched)
		if matched < n.depth || matched == length {
			return
		}
		for index = n.firstChild; index < n.endChild && t.nodes[index].first != query[matched]; {
			index++
		}
		if index == n.endChild {
			return
		}
		matched++
	}
}

// A forest divides strings among many tries by their first few characters. One trie has all those that begin with gov,
// for example.
type forest struct {
	text    text
	lead    int // how many characters choose the trie, at most 3
	numbers map[uint64]int32
	tries   []trie
}

// newForest indexes the words of text. With everywhere, it also indexes every suffix of each word, so that any
// substring can be looked up. Strings of fewer than lead characters are left out.
func newForest(text text, lead int, everywhere bool) *forest {
	f := &forest{text: text, lead: lead, numbers: map[uint64]int32{}}
	var sizes []int32
	var numbers []int32
	each := func(visit func(occurrence)) {
		for word, start := int32(0), 0; start < len(text); word++ {
			end := start + slices.Index(text[start:], terminator)
			for at := start; at+lead <= end && (everywhere || at == start); at++ {
				visit(occurrence{word, int32(at)})
			}
			start = end + 1
		}
	}
	each(func(o occurrence) {
		key := f.key(text[o.at:])
		number, seen := f.numbers[key]
		if !seen {
			number = int32(len(sizes))
			f.numbers[key] = number
			sizes = append(sizes, 0)
		}
		sizes[number]++
		numbers = append(numbers, number)
	})
	f.tries = make([]trie, len(sizes))
	room := make([]occurrence, len(numbers))
	for i, size := range sizes {
		f.tries[i].occurrences, room = room[:0:size], room[size:]
	}
	each(func(o occurrence) {
		t := &f.tries[numbers[0]]
		t.occurrences, numbers = append(t.occurrences, o), numbers[1:]
	})
	return f
}

func (f *forest) key(s []rune) (key uint64) {
	for _, r := range s[:f.lead] {
		key = key<<21 | uint64(r)
	}
	return key
}

// find returns the number of the trie for strings that begin as s does.
func (f *forest) find(s []rune) (number int32, found bool) {
	if len(s) < f.lead {
		return 0, false
	}
	number, found = f.numbers[f.key(s)]
	return number, found
}
