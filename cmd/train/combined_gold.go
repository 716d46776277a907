package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

// structures are one language of MorphyNet. Its families are the components of all
// its links; its structures follow each word's first base.
type structures struct {
	lemmas []string
	known  map[string]*lemma
}

type lemma struct {
	number word.ID
	family int32
	tags   []word.POS
	base   *lemma
	// text is the lemma itself or, if it has a base, its affix.
	text   string
	prefix bool
}

func readStructures(l language) (*structures, error) {
	g := &structures{known: map[string]*lemma{}}
	var links [][2]*lemma
	file := input.File{Path: l.morphyNetPath()}
	err := file.Lines(func(_ int, line string) error {
		cells := strings.Split(line, "\t")
		if len(cells) != 6 {
			return fmt.Errorf("want 6 columns, got %d", len(cells))
		}
		base, derived := g.add(cells[0], cells[2]), g.add(cells[1], cells[3])
		if base == nil || derived == nil {
			return nil
		}
		links = append(links, [2]*lemma{base, derived})
		if derived.base == nil && !base.descendsFrom(derived) && isLetters(cells[4]) {
			derived.base, derived.text, derived.prefix = base, cells[4], cells[5] == "prefix"
		}
		return nil
	})
	sets := graph.NewSets(len(g.lemmas))
	for _, link := range links {
		sets.Join(link[0].number, link[1].number)
	}
	families, _ := sets.Number()
	for _, l := range g.known {
		l.family = families[l.number]
	}
	return g, err
}

var tags = map[string]word.POS{"N": word.Noun, "V": word.Verb, "J": word.Adjective, "R": word.Adverb}

func (g *structures) add(spelling, tag string) *lemma {
	if !isLetters(spelling) {
		return nil
	}
	l := g.known[spelling]
	if l == nil {
		l = &lemma{number: word.ID(len(g.lemmas)), text: spelling}
		g.known[spelling], g.lemmas = l, append(g.lemmas, spelling)
	}
	if pos := cmp.Or(tags[tag], word.Other); !slices.Contains(l.tags, pos) {
		l.tags = append(l.tags, pos)
	}
	return l
}

func (l *lemma) descendsFrom(ancestor *lemma) bool {
	return l != nil && (l == ancestor || l.base.descendsFrom(ancestor))
}

// structure writes the lemma's chain of affixes in CELEX's notation.
func (l *lemma) structure() string {
	switch pos := l.tags[0]; {
	case l.base == nil:
		return fmt.Sprintf("(%s)[%s]", l.text, pos)
	case l.prefix:
		return fmt.Sprintf("((%s)[%s|.x],%s)[%[2]s]", l.text, pos, l.base.structure())
	default:
		return fmt.Sprintf("(%s,(%s)[%s|x.])[%[3]s]", l.base.structure(), l.text, pos)
	}
}

// A shape says how to cut a word list from structures.
type shape struct {
	// families is the share of the families drawn, and kept that of their members.
	// The fewer are kept, the more words lack their base, as they do in real lists.
	families, kept float64
	// tagged makes a lemma's further parts of speech conversions of its first.
	tagged bool
}

// A list is a word list with its answers.
type list struct {
	*study.Reference
	families []int32
	index    *metric.CombinedIndex
}

func (g *structures) cut(s shape, random *rand.Rand) (*list, error) {
	drawn := make([]bool, len(g.lemmas))
	for family := range drawn {
		drawn[family] = random.Float64() < s.families
	}
	var analyses []study.Analysis
	for _, spelling := range g.lemmas {
		l, tags := g.known[spelling], []word.POS{word.Untagged}
		if !drawn[l.family] || random.Float64() >= s.kept {
			continue
		}
		if s.tagged {
			tags = l.tags
		}
		for i, pos := range tags {
			text := l.structure()
			if i > 0 {
				text = fmt.Sprintf("(%s)[%s]", text, pos)
			}
			structure, err := study.ParseStructure(text)
			if err != nil {
				return nil, err
			}
			analyses = append(analyses, study.Analysis{Counted: word.Counted{Entry: word.Entry{Lemma: spelling, POS: pos}}, Structure: structure})
		}
	}
	l := &list{Reference: study.NewReference(analyses)}
	for _, e := range l.Vocabulary.Entries() {
		l.families = append(l.families, g.known[e.Lemma].family)
	}
	return l, nil
}

// dataset says how much each neighbour of a query is worth. The first hundred neighbours by PSS, which is Hathout's
// reference, get the usual discounted gain for their rank. Neighbours that PSS ranks alike share the best of their ranks.
func (l *list) dataset(queries []word.ID) metric.Dataset {
	dataset, searcher := metric.Dataset{Index: l.index}, l.Searcher()
	for _, id := range queries {
		gains, rank, pss := map[word.ID]float32{}, 1, searcher.PSS(id)
		for i, m := range pss {
			if i > 0 && m.Strength < pss[i-1].Strength {
				rank = i + 1
			}
			if rank > 100 {
				break
			}
			gains[m.Word] = float32(1 / math.Log2(float64(1+rank)))
		}
		dataset.Queries = append(dataset.Queries, metric.Query{Word: id, Gains: gains,
			IsKin: func(other word.ID) bool { return l.families[other] == l.families[id] }})
	}
	return dataset
}
