package family

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// A Node is an entry's place in a coherent family. Link is the index of the link from Parent to Entry. A root has the
// Parent word.None and the Link -1.
//
// A node with a parent but the Link -1 is a sibling: it is in the family, but has no base there. Its Parent is the
// root, or the word that a correction or a label joined it to.
type Node struct {
	Entry, Parent word.ID
	Link          int32
}

// A Tree is a coherent family: the root first, and each parent before its children.
type Tree []Node

// Has reports whether id is in the tree.
func (t Tree) Has(id word.ID) bool {
	return slices.ContainsFunc(t, func(n Node) bool { return n.Entry == id })
}

// A Splitter cuts morphological families into coherent ones, by the cohesion that Weigh gave their links. Goroutines
// may share it.
type Splitter struct {
	Words *word.Vocabulary
	Graph *graph.Graph
	// Apart lists pairs that must not share a coherent family.
	Apart [][2]word.ID
}

// SplitterOf returns a lexicon's splitter.
func SplitterOf(l *lexicon.Lexicon) Splitter { return Splitter{l.Vocabulary, l.Graph, l.Apart} }

// Split returns the coherent families of one morphological family, the largest first. It follows the links whose
// cohesion reaches the threshold, strongest first, and skips any that would bring together a pair in s.Apart.
func (s Splitter) Split(family int32, threshold float32) []Tree {
	members := s.Graph.Members(family)
	if len(members) == 1 {
		return []Tree{{{members[0], word.None, -1}}}
	}
	local := func(id word.ID) word.ID {
		i, _ := slices.BinarySearch(members, id)
		return word.ID(i)
	}
	var apart [][2]word.ID
	for _, pair := range s.Apart {
		if s.Graph.Family(pair[0]) == family && s.Graph.Family(pair[1]) == family {
			apart = append(apart, [2]word.ID{local(pair[0]), local(pair[1])})
		}
	}
	var links []graph.Link
	for _, id := range members {
		for _, i := range s.Graph.LinksOf(id) {
			if l := s.Graph.Links[i]; l.Derived == id && l.Cohesion >= threshold {
				links = append(links, l)
			}
		}
	}
	slices.SortStableFunc(links, Strongest)
	partition := NewPartition(len(members), apart)
	for _, l := range links {
		partition.Join(local(l.Base), local(l.Derived))
	}
	numbers, count := partition.Number()
	coherent := make([][]word.ID, count)
	for i, n := range numbers {
		coherent[n] = append(coherent[n], members[i])
	}
	trees := make([]Tree, count)
	for n, ids := range coherent {
		inside := func(id word.ID) bool { return numbers[local(id)] == int32(n) }
		trees[n] = s.arrange(ids, inside)
	}
	slices.SortStableFunc(trees, func(a, b Tree) int { return cmp.Compare(len(b), len(a)) })
	return trees
}

// Strongest compares links so that sorting puts the strongest first. It goes by cohesion, then by probability, then by
// whether the user vouches for the link, and last by its support from outside the model.
func Strongest(a, b graph.Link) int {
	supportA, _ := a.Support()
	supportB, _ := b.Support()
	return cmp.Or(cmp.Compare(b.Cohesion, a.Cohesion), cmp.Compare(b.Probability, a.Probability),
		cmp.Compare(learn.Indicator(b.Vouched()), learn.Indicator(a.Vouched())), cmp.Compare(supportB, supportA))
}

// arrange makes a tree of one coherent family. Each member hangs under its best-ranked base in the family. Several
// members may have no base there. The one with the most words below it becomes the root, or among equals the shortest,
// and then the most frequent. The others become siblings.
func (s Splitter) arrange(members []word.ID, inside func(word.ID) bool) Tree {
	below := map[word.ID][]Node{}
	for _, id := range members {
		node := Node{id, word.None, tree.Base(s.Graph, id, func(l graph.Link) bool { return inside(l.Base) })}
		if node.Link >= 0 {
			node.Parent = s.Graph.Links[node.Link].Base
		}
		below[node.Parent] = append(below[node.Parent], node)
	}
	var parts []Tree
	for _, root := range below[word.None] {
		part := Tree{root}
		for i := 0; i < len(part); i++ {
			part = append(part, below[part[i].Entry]...)
		}
		parts = append(parts, part)
	}
	length := func(t Tree) int { return utf8.RuneCountInString(s.Words.Lemma(t[0].Entry)) }
	slices.SortStableFunc(parts, func(a, b Tree) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(length(a), length(b)),
			cmp.Compare(s.Words.Frequency(b[0].Entry), s.Words.Frequency(a[0].Entry)))
	})
	if len(parts) == 0 { // only a damaged file has a circle
		return Tree{{members[0], word.None, -1}}
	}
	placed := map[word.ID]bool{}
	for _, part := range parts {
		if root := &part[0]; len(placed) > 0 {
			root.Parent = parts[0][0].Entry
			for _, i := range s.Graph.LinksOf(root.Entry) {
				// A correction has no direction, so it can be drawn either way.
				if l := s.Graph.Links[i]; l.Joined() && placed[l.Other(root.Entry)] {
					root.Parent = l.Other(root.Entry)
				}
			}
		}
		for _, node := range part {
			placed[node.Entry] = true
		}
	}
	return slices.Concat(parts...)
}

// Derivations splits a family into trees that have only real links, for formats that cannot show a sibling. Each
// sibling becomes the root of a tree of its own.
func (t Tree) Derivations() (parts []Tree) {
	for _, node := range t {
		if node.Link < 0 {
			node.Parent, parts = word.None, append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], node)
	}
	return parts
}

// A Forest is every coherent family of a lexicon.
type Forest struct {
	Trees []Tree
	// TreeOf gives each entry's index in Trees.
	TreeOf []int32
}

// Forest splits every morphological family.
func (s Splitter) Forest(threshold float32) Forest {
	forest := Forest{TreeOf: make([]int32, s.Graph.Len())}
	apart := map[int32][][2]word.ID{} // by family, since thousands of labels may each give a pair
	for _, pair := range s.Apart {
		family := s.Graph.Family(pair[0])
		apart[family] = append(apart[family], pair)
	}
	for family := range int32(s.Graph.Families()) {
		s.Apart = apart[family]
		for _, tree := range s.Split(family, threshold) {
			for _, node := range tree {
				forest.TreeOf[node.Entry] = int32(len(forest.Trees))
			}
			forest.Trees = append(forest.Trees, tree)
		}
	}
	return forest
}

// Root returns the root of id's coherent family.
func (f Forest) Root(id word.ID) word.ID { return f.Trees[f.TreeOf[id]][0].Entry }
