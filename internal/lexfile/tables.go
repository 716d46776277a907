package lexfile

import (
	"math"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file says which columns each member of the archive has. An encoder and its decoder stand together, and must name
// the same columns in the same order.

func encodeEntries(entries []word.Counted) []byte {
	var c columns
	n := len(entries)
	c.appendWords(n, func(i int) string { return entries[i].Lemma })
	c.appendInts(n, func(i int) int { return int(entries[i].POS) })
	c.appendInts(n, func(i int) int { return int(entries[i].Gender) })
	return c.data
}

func decodeEntries(c *columns) []word.Counted {
	lemmas := c.words()
	n := len(lemmas)
	pos, gender := c.ints(n, int(word.Other)+1), c.ints(n, int(word.Neuter)<<1)
	entries := make([]word.Counted, n)
	for i := range entries {
		entries[i].Entry = word.Entry{Lemma: lemmas[i], POS: word.POS(pos[i]), Gender: word.Gender(gender[i])}
	}
	return entries
}

func encodeFrequencies(entries []word.Counted) []byte {
	var c columns
	c.appendFloats(len(entries), func(i int) float32 { return float32(entries[i].Frequency) })
	return c.data
}

func decodeFrequencies(c *columns, entries []word.Counted) []word.Counted {
	for i, frequency := range c.floats(len(entries)) {
		entries[i].Frequency = float64(frequency)
	}
	return entries
}

func encodeLinks(links []graph.Link) []byte {
	var c columns
	n := len(links)
	c.appendInts(n, func(i int) int { return int(links[i].Derived) })
	c.appendInts(n, func(i int) int { return int(links[i].Base) })
	c.appendInts(n, func(i int) int { return int(links[i].Rule) })
	c.appendFloats(n, func(i int) float32 { return links[i].Confidence })
	c.appendFloats(n, func(i int) float32 { return links[i].DictionaryShift })
	c.appendFloats(n, func(i int) float32 { return links[i].Probability })
	c.appendFloats(n, func(i int) float32 { return links[i].Cohesion })
	c.appendInts(n, func(i int) int { return int(links[i].Kind) })
	c.appendInts(n, func(i int) int { return int(links[i].Source) })
	c.appendInts(n, func(i int) int { return int(links[i].Rank) })
	c.appendInts(n, func(i int) int { return int(links[i].Nearness) - math.MinInt8 })
	return c.data
}

func decodeLinks(c *columns, entries, rules int) []graph.Link {
	links := decodeLinkFigures(c, entries, rules)
	kind, source := c.ints(len(links), int(graph.Inflection)+1), c.ints(len(links), int(graph.SourceCount))
	rank, nearness := c.ints(len(links), graph.Unranked+1), c.ints(len(links), math.MaxUint8+1)
	for i := range links {
		links[i].Kind, links[i].Source, links[i].Rank = graph.Kind(kind[i]), graph.Source(source[i]), uint8(rank[i])
		links[i].Nearness = graph.Nearness(nearness[i] + math.MinInt8)
	}
	return links
}

// decodeLinkFigures reads the columns that every version has.
func decodeLinkFigures(c *columns, entries, rules int) []graph.Link {
	derived := c.ints(anyLength, entries)
	n := len(derived)
	base, rule := c.ints(n, entries), c.ints(n, rules)
	confidence, shift, probability, cohesion := c.floats(n), c.floats(n), c.floats(n), c.floats(n)
	links := make([]graph.Link, n)
	for i := range links {
		links[i] = graph.Link{
			Base: word.ID(base[i]), Derived: word.ID(derived[i]), Rule: rule[i],
			Confidence: confidence[i], DictionaryShift: shift[i], Probability: probability[i], Cohesion: cohesion[i],
		}
	}
	return links
}

func encodeCompounds(compounds []graph.Compound) []byte {
	var pairs [][2]word.ID
	for _, compound := range compounds {
		for _, part := range compound.Parts {
			pairs = append(pairs, [2]word.ID{compound.Word, part})
		}
	}
	return encodePairs(pairs)
}

func decodeCompounds(c *columns, entries int) []graph.Compound {
	var compounds []graph.Compound
	for _, pair := range decodePairs(c, entries) {
		if n := len(compounds); n == 0 || compounds[n-1].Word != pair[0] {
			compounds = append(compounds, graph.Compound{Word: pair[0]})
		}
		last := &compounds[len(compounds)-1]
		last.Parts = append(last.Parts, pair[1])
	}
	return compounds
}

func encodePairs(pairs [][2]word.ID) []byte {
	var c columns
	c.appendInts(len(pairs), func(i int) int { return int(pairs[i][0]) })
	c.appendInts(len(pairs), func(i int) int { return int(pairs[i][1]) })
	return c.data
}

func decodePairs(c *columns, entries int) [][2]word.ID {
	first := c.ints(anyLength, entries)
	var pairs [][2]word.ID
	for i, second := range c.ints(len(first), entries) {
		pairs = append(pairs, [2]word.ID{word.ID(first[i]), word.ID(second)})
	}
	return pairs
}

// encodeForms returns two members: which forms the corpus has, and their shares and frequencies. It does not spell the
// forms out, since the word table has them. Instead it names each by its entry and its place in that entry's paradigm,
// counted from 1. A form that the paradigm lacks, because a correction added it, has the place 0, and is spelled out in
// a last column.
func encodeForms(forms []word.Form, entries *word.Vocabulary, words *table.Table) (named, counts []byte) {
	type placed struct {
		word.Form
		place int
	}
	var all []placed
	var texts []string
	byEntry := graph.GroupBy(entries.Len(), func(add func(int32, word.Form)) {
		for _, f := range forms {
			add(int32(f.Entry), f)
		}
	})
	for id := range int32(entries.Len()) {
		first, spellings := len(all), []string(nil)
		if lexeme, found := words.Lexeme(entries.Entry(word.ID(id))); found && len(byEntry.Of(id)) > 0 {
			spellings = lexeme.Spellings()
		}
		for _, f := range byEntry.Of(id) {
			if all = append(all, placed{f, 1 + slices.Index(spellings, f.Spelling)}); all[len(all)-1].place == 0 {
				texts = append(texts, f.Spelling)
			}
		}
		slices.SortStableFunc(all[first:], func(a, b placed) int { return a.place - b.place })
	}
	var c, figures columns
	c.appendInts(len(all), func(i int) int { return int(all[i].Entry) })
	c.appendInts(len(all), func(i int) int { return all[i].place })
	c.appendWords(len(texts), func(i int) string { return texts[i] })
	figures.appendFloats(len(all), func(i int) float32 { return all[i].Share })
	figures.appendFloats(len(all), func(i int) float32 { return all[i].Frequency })
	return c.data, figures.data
}

func decodeForms(c *columns, entries *word.Vocabulary, words *table.Table) []word.Form {
	entry := c.ints(anyLength, entries.Len())
	places, texts := c.ints(len(entry), math.MaxInt32), c.words()
	forms := make([]word.Form, len(entry))
	var lexeme table.Lexeme
	for i := 0; i < len(forms) && c.err == nil; i++ {
		if forms[i].Entry = word.ID(entry[i]); i == 0 || entry[i] != entry[i-1] {
			lexeme, _ = words.Lexeme(entries.Entry(forms[i].Entry))
		}
		if places[i] > 0 {
			forms[i].Spelling = lexeme.Spelling(int(places[i]) - 1)
		} else if len(texts) > 0 {
			forms[i].Spelling, texts = texts[0], texts[1:]
		}
		if forms[i].Spelling == "" {
			c.err = errMalformed
		}
	}
	return forms
}

// decodeFormCounts gives the forms their shares and frequencies, and then sorts them by spelling.
func decodeFormCounts(c *columns, forms []word.Form) []word.Form {
	share, frequency := c.floats(len(forms)), c.floats(len(forms))
	for i := range forms {
		forms[i].Share, forms[i].Frequency = share[i], frequency[i]
	}
	slices.SortFunc(forms, word.CompareForms)
	return forms
}
