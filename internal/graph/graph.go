// Package graph is the derivation graph: entries joined by links, each made by a rule. [New] takes the links, such as
// govern to governor by -or and govern to government by -ment, and indexes them by entry. The [Graph] then gives a word's
// links, its morphological family, which is its connected component, and the path between two words: governor, govern,
// government.
package graph

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Rule is a way to make one word from another, such as adding -ness to an adjective. Every link names one.
type Rule struct {
	// Name is unique in a graph: "-ness", "un-", "dVN07".
	Name string `json:"name"`
	// Definition is the rule in the rule language, or "" if only its links are known.
	Definition string `json:"definition,omitempty"`
	// Opposite marks a rule that negates or reverses its base (un-, -less).
	Opposite bool `json:"opposite,omitempty"`
	// Compound marks a rule that adds a stem or a particle rather than an affix
	// (electro-, over-). Its words start coherent families of their own.
	Compound bool `json:"compound,omitempty"`
	// Learned marks a rule that is irregular or seldom makes new words, so that a speaker must learn its words one by one
	// (decide, decision). They share a coherent family, but the family level of keys does not follow their link. The
	// search level may still do so.
	Learned bool `json:"learned,omitempty"`
	// Variant marks a rule that gives another spelling of the same word.
	Variant bool `json:"variant,omitempty"`
	// Sibling marks a rule that swaps one affix for another (-ion, -ive): both words are made from a third.
	Sibling bool `json:"sibling,omitempty"`
	// Affix lists the affixes that it adds, if its name does not show them. Spaces separate the affixes, and bars separate
	// the spellings of one, with the plain spelling first: "-able -ity", "-ban|-ben".
	Affix string `json:"affix,omitempty"`
	// Meaning is "" for a rule that was discovered, or that only changes a word's spelling.
	Meaning Meaning `json:"meaning,omitempty"`
	// Inflection marks a rule that makes a form of the same word.
	Inflection bool `json:"inflection,omitempty"`
}

// A Compound is a word made of other words, as cornfield is of corn and field. It is no link, so it does not join the
// families of its parts.
type Compound struct {
	Word  word.ID
	Parts []word.ID
}

// A Graph holds links, indexed by entry and by morphological family. It never changes, and goroutines may share it.
type Graph struct {
	Rules []Rule
	// Links are sorted by derived word, base and rule, without repeats.
	Links []Link

	incident Groups[int32] // by entry: indexes into Links
	family   []int32
	members  Groups[word.ID]
}

// New returns the graph on the given number of entries. It takes over links,
// and drops repeats and links from a word to itself.
func New(entries int, rules []Rule, links []Link) *Graph {
	links = slices.DeleteFunc(links, func(l Link) bool { return l.Base == l.Derived })
	slices.SortStableFunc(links, compareLinks)
	links = slices.CompactFunc(links, func(a, b Link) bool { return compareLinks(a, b) == 0 })

	g := &Graph{Rules: rules, Links: links}
	g.incident = GroupBy(entries, func(add func(int32, int32)) {
		for i, l := range links {
			add(int32(l.Base), int32(i))
			add(int32(l.Derived), int32(i))
		}
	})
	sets := NewSets(entries)
	for _, l := range links {
		sets.Join(l.Base, l.Derived)
	}
	var families int
	g.family, families = sets.Number()
	g.members = GroupBy(families, func(add func(int32, word.ID)) {
		for id, f := range g.family {
			add(f, word.ID(id))
		}
	})
	return g
}

// Rated returns a copy of the graph whose links have other figures, such as new probabilities. The copy shares g's
// indexes, so the links must join the same entries in the same order.
func (g *Graph) Rated(links []Link) *Graph {
	rated := *g
	rated.Links = links
	return &rated
}

func compareLinks(a, b Link) int {
	return cmp.Or(cmp.Compare(a.Derived, b.Derived), cmp.Compare(a.Base, b.Base), cmp.Compare(a.Rule, b.Rule))
}

// Len returns the number of entries.
func (g *Graph) Len() int { return len(g.family) }

// LinksOf returns the indexes of the links that touch id, in either direction.
func (g *Graph) LinksOf(id word.ID) []int32 { return g.incident.Of(int32(id)) }

// Between returns the indexes of the links that join a and b, in either direction.
func (g *Graph) Between(a, b word.ID) (links []int32) {
	for _, i := range g.LinksOf(a) {
		if g.Links[i].Other(a) == b {
			links = append(links, i)
		}
	}
	return links
}

// Families returns the number of morphological families, lone words included.
func (g *Graph) Families() int { return len(g.members.Starts) - 1 }

// Family returns the number of id's morphological family.
func (g *Graph) Family(id word.ID) int32 { return g.family[id] }

// Members returns a morphological family's entries in order.
func (g *Graph) Members(family int32) []word.ID { return g.members.Of(family) }
