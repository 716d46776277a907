package hunspell

import (
	"hash/maphash"
	"iter"
	"math"
	"math/bits"
	"strings"
)

// A stemIndex finds the entries of a stem. It is a hash table with open addressing. The low 24 bits of a slot hold the
// number of the stem's first entry, counted from 1, and the high 8 bits hold a part of its hash. Most searches are for a
// stem that does not exist, and those bits let them fail without reading any entry.
type stemIndex struct {
	seed  maphash.Seed
	slots []uint32
}

const entryMask = 1<<24 - 1

func (x *stemIndex) place(stem string) (slot int, tag uint32) {
	hash := maphash.String(x.seed, stem)
	high, _ := bits.Mul64(hash, uint64(len(x.slots)))
	return int(high), uint32(hash) &^ entryMask
}

func (x *stemIndex) next(slot int) int {
	if slot++; slot == len(x.slots) {
		return 0
	}
	return slot
}

func (t *tables) indexStems() stemIndex {
	x := stemIndex{maphash.MakeSeed(), make([]uint32, 2*len(t.entries)+1)}
	previous := ""
	for i := range t.entries {
		stem := t.stem(&t.entries[i])
		if stem == previous {
			continue
		}
		slot, tag := x.place(stem)
		for x.slots[slot] != 0 {
			slot = x.next(slot)
		}
		x.slots[slot], previous = tag|uint32(i+1), stem
	}
	return x
}

// homonyms returns the entries that have a stem.
func (d *Dictionary) homonyms(stem string) []entry {
	for slot, tag := d.stems.place(stem); d.stems.slots[slot] != 0; slot = d.stems.next(slot) {
		if d.stems.slots[slot]&^entryMask != tag {
			continue
		}
		from, count := d.entries[d.stems.slots[slot]&entryMask-1:], 0
		for count < len(from) && d.stem(&from[count]) == stem {
			count++
		}
		if count > 0 {
			return from[:count]
		}
	}
	return nil
}

// An affixIndex is a trie of what affixes add, read from their side of the word inwards.
type affixIndex struct {
	side  side
	nodes []node
	// labels holds the byte that leads to each node.
	labels string
	groups []group
}

// A node's children lie side by side in nodes, as its groups do in groups.
type node struct{ children, groups span }

type span struct{ from, to uint32 }

// A group is the affixes that strip and add the same letters, so that one look-up of a stem serves them all.
type group struct {
	strip, add string
	affixes    []affix
	// crosses says that one of the affixes may stand with an affix of the other side. leads says that one may be
	// followed by a second affix on its own side, and follows that one may be such a second affix.
	crosses, leads, follows bool
}

func (t *tables) indexAffixes(side side, affixes []affix) affixIndex {
	var continued [math.MaxUint16 + 1]bool
	seen := make([]bool, len(t.flagSets))
	for i := range affixes {
		if a := &affixes[i]; !seen[a.continuation] {
			seen[a.continuation] = true
			for _, class := range t.continuation(a).classes {
				continued[class] = true
			}
		}
	}
	x := affixIndex{side: side}
	for len(affixes) > 0 {
		g, count := group{strip: affixes[0].strip, add: affixes[0].add}, 0
		for ; count < len(affixes) && affixes[count].add == g.add && affixes[count].strip == g.strip; count++ {
			a := &affixes[count]
			g.crosses = g.crosses || a.crossProduct
			g.leads = g.leads || len(t.continuation(a).classes) > 0
			g.follows = g.follows || continued[a.flag]
		}
		g.affixes, affixes = affixes[:count], affixes[count:]
		x.groups = append(x.groups, g)
	}
	x.growTrie()
	return x
}

// growTrie builds the trie breadth first from the sorted groups. A new node starts with the span of all the groups at or
// below it. When we come to it, we keep those that end there, and divide the rest among its children.
func (x *affixIndex) growTrie() {
	x.nodes = []node{{groups: span{0, uint32(len(x.groups))}}}
	labels := []byte{0}
	for i, depth, levelEnd := 0, 0, 1; i < len(x.nodes); i++ {
		if i == levelEnd {
			depth, levelEnd = depth+1, len(x.nodes)
		}
		below := x.nodes[i].groups
		at := below.from
		for at < below.to && len(x.groups[at].add) == depth {
			at++
		}
		done := node{children: span{from: uint32(len(x.nodes))}, groups: span{below.from, at}}
		for at < below.to {
			from, label := at, x.side.at(x.groups[at].add, depth)
			for at < below.to && x.side.at(x.groups[at].add, depth) == label {
				at++
			}
			x.nodes, labels = append(x.nodes, node{groups: span{from, at}}), append(labels, label)
		}
		done.children.to = uint32(len(x.nodes))
		x.nodes[i] = done
	}
	x.labels = string(labels)
}

// matches yields the groups whose added letters are found at the index's side of form, the shortest first. For cities,
// those may be the suffixes -s, -es and -ies. An affix may be the whole form only with fullStrip.
func (x *affixIndex) matches(form string, fullStrip bool) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		n := x.nodes[0]
		for depth := 0; depth < len(form) || fullStrip; depth++ {
			for i := n.groups.from; i < n.groups.to; i++ {
				if !yield(&x.groups[i]) {
					return
				}
			}
			if depth == len(form) {
				return
			}
			child := strings.IndexByte(x.labels[n.children.from:n.children.to], x.side.at(form, depth))
			if child < 0 {
				return
			}
			n = x.nodes[int(n.children.from)+child]
		}
	}
}
