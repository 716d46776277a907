package lexfile

import (
	"math"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// decodeLinksVersion1 reads the links of format 1, which has no columns for their kinds and sources. A kind is worked
// out from the rule and the two spellings. For three of the sources, that format put a special value in the column of
// Link.DictionaryShift, which is turned back into the source here.
func decodeLinksVersion1(c *columns, entries []word.Counted, rules []graph.Rule) []graph.Link {
	marked := map[float32]graph.Source{math.SmallestNonzeroFloat32: graph.FromRatedFile, 10: graph.FromImport, 100: graph.FromCorrection}
	links := decodeLinkFigures(c, len(entries), len(rules))
	if c.err != nil {
		return nil
	}
	for i := range links {
		l := &links[i]
		if l.Kind = graph.KindOf(rules[l.Rule], entries[l.Base].Lemma, entries[l.Derived].Lemma); rules[l.Rule].Name == "variant" {
			l.Kind = graph.Variant
		}
		if source, ok := marked[l.DictionaryShift]; ok {
			l.Source, l.DictionaryShift = source, 0
		}
	}
	return links
}

// wordsVersion1 reads a column of lengths, and then all the text.
func (c *columns) wordsVersion1() []string {
	lengths := c.ints(anyLength, len(c.data))
	words := make([]string, len(lengths))
	total := 0
	for _, n := range lengths {
		total += int(n)
	}
	if c.err != nil || total > len(c.data) {
		c.err = errMalformed
		return words
	}
	rest := string(c.data[:total])
	for i, n := range lengths {
		words[i], rest = rest[:n], rest[n:]
	}
	c.data = c.data[total:]
	return words
}
