package tree

import (
	"math"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// This file gives the evidence by which a Chooser judges a proposed base. It says who proposed the link and by what
// rule, how the two spellings differ, what each word is like, and how the link compares with its rivals. A rival is
// another proposal for the same word: lente is a rival of lent as the base of lentement.

// missing stands for evidence that the lexicon lacks. The trees have a branch for it.
var missing = float32(math.NaN())

// A describer works out the features of proposed links.
type describer struct {
	Proposals
	facts []linkFacts
	rules []ruleFacts
	// tokens is the sum of all frequencies, and listed says that a file of candidates was given.
	tokens float64
	listed bool
	// first holds the log odds of each link by the first model, once they are known.
	first []float32
}

// linkFacts are the figures of a link that are compared with those of its rivals.
type linkFacts struct {
	confidence float32 // in log odds
	rate       float32 // the share of its rule's proposals that the labels found right
	frequency  float32 // of the base, as a log
	cosine     float32
	nearness   float32
	length     float32 // of the base
	kept       float32 // the base's length, less the number of edits that make the derived word
}

// ruleFacts sum up all the proposals of one rule. They need no labels, so they also help in a language that has none.
type ruleFacts struct {
	affixes           int
	links, listed     float32
	confidence, ratio float32 // sums over the links, of their confidence and of their log frequency ratio
	// unambiguousBaseTags counts the rule's bases by part of speech, leaving out those that have homographs.
	unambiguousBaseTags [word.Other + 1]float32
}

// newDescriber measures every proposal. rateOf gives the share of links like the given one that the labels found right,
// or false if no label tells.
func newDescriber(p Proposals, rateOf func(graph.Link) (float32, bool)) *describer {
	d := &describer{Proposals: p, facts: make([]linkFacts, len(p.Graph.Links)), rules: make([]ruleFacts, len(p.Graph.Rules))}
	for _, e := range p.Words.Entries() {
		d.tokens += e.Frequency
	}
	for i, l := range p.Graph.Links {
		d.facts[i] = d.measure(l, rateOf)
		r := &d.rules[l.Rule]
		if r.links++; r.links == 1 {
			r.affixes = len(Spellings(AffixOf(p.Graph.Rules[l.Rule])))
		}
		r.listed += learn.Indicator(l.Proposers.Has(graph.FromCandidates))
		r.confidence, r.ratio = r.confidence+l.Confidence, r.ratio+d.frequency(l.Base)-d.frequency(l.Derived)
		if first, end := d.Words.Homographs(l.Base); end-first == 1 {
			r.unambiguousBaseTags[p.Words.Entry(l.Base).POS]++
		}
		d.listed = d.listed || r.listed > 0
	}
	return d
}

func (d *describer) measure(l graph.Link, rateOf func(graph.Link) (float32, bool)) linkFacts {
	base, derived := word.Loose(d.Words.Lemma(l.Base)), word.Loose(d.Words.Lemma(l.Derived))
	f := linkFacts{
		confidence: learn.Logit(l.Confidence), frequency: d.frequency(l.Base), length: letters(base),
		rate: missing, cosine: missing, nearness: missing,
	}
	f.kept = f.length - float32(word.Distance(base, derived))
	if rate, known := rateOf(l); known {
		f.rate = rate
	}
	if d.Space != nil {
		if cosine, known := d.Space.Similarity(l.Base, l.Derived); known {
			f.cosine = cosine
		}
	}
	if l.Nearness != 0 {
		f.nearness = float32(l.Nearness)
	}
	return f
}

func letters(s string) float32 { return float32(utf8.RuneCountInString(s)) }

// frequency returns the log of a word's count in ten million words. In a corpus of under a million words, counts are
// multiplied only by ten.
func (d *describer) frequency(id word.ID) float32 {
	if d.tokens == 0 {
		return missing
	}
	return learn.Ln(float32(1 + d.Words.Frequency(id)*min(10, 1e7/d.tokens)))
}

// describe adds the features of link i to a row. The features that need the first model's answers come last, and are
// left out until d.first is set. So the same function serves both models.
func (d *describer) describe(row *learn.Row, i int32) {
	l := d.Graph.Links[i]
	d.describeSource(row, l, d.facts[i])
	d.describeSpelling(row, l, d.facts[i])
	row.Of = "base's "
	d.describeWord(row, l.Base)
	row.Of = "derived word's "
	d.describeWord(row, l.Derived)
	row.Of = ""
	row.Add("frequency ratio", d.facts[i].frequency-d.frequency(l.Derived))
	row.Add("cosine", d.facts[i].cosine)
	row.Add("nearness", d.facts[i].nearness)
	around := d.neighbours(i)
	d.describeRivals(row, i, around)
	if d.first != nil {
		row.Of = "first figure of "
		row.Add("the link", d.first[i])
		around.describe(row, d.first[i], func(j int32) float32 { return d.first[j] })
	}
}

// describeSource adds who proposed the link, and what is known of its rule.
func (d *describer) describeSource(row *learn.Row, l graph.Link, f linkFacts) {
	rule, r := d.Graph.Rules[l.Rule], &d.rules[l.Rule]
	row.Add("confidence", f.confidence)
	row.Add("rule's rate", f.rate)
	row.Flag("a rule matches", l.Proposers.Has(graph.FromRules))
	row.Flag("discovered", l.Proposers.Has(graph.FromDiscovery))
	row.Flag("in the dictionary", l.Proposers.Has(graph.FromDictionary))
	row.Flag("participle", l.Proposers.Has(graph.FromParadigm))
	listed, listedShare := missing, missing
	if d.listed {
		listed, listedShare = learn.Indicator(l.Proposers.Has(graph.FromCandidates)), r.listed/r.links
	}
	row.Add("listed", listed)
	row.Add("rule's listed share", listedShare)
	row.Flag("conversion", l.Kind == graph.Conversion)
	row.Flag("variant", l.Kind == graph.Variant)
	row.Flag("compounding", l.Kind == graph.Compounding)
	row.Flag("sibling", rule.Sibling || l.Source == graph.FromDiscovery && l.Rank > 0)
	row.Flag("learned rule", rule.Learned)
	row.Flag("opposite rule", rule.Opposite)
	row.Flag("defined rule", rule.Definition != "")
	row.Add("affixes", float32(r.affixes))
	row.Add("rule's share", learn.Ln(r.links/float32(len(d.facts))))
	row.Add("rule's confidence", r.confidence/r.links)
	row.Add("rule's frequency ratio", r.ratio/r.links)
	// This feature chooses among homographs. Is kindly from the adjective kind, or from the noun? Where a base has only
	// one part of speech, -ly mostly takes an adjective, so the adjective is the likelier.
	var tagged float32
	for _, count := range r.unambiguousBaseTags {
		tagged += count
	}
	row.Add("rule's liking for the tag", (r.unambiguousBaseTags[d.Words.Entry(l.Base).POS]+1)/(tagged+2))
}

func (d *describer) describeSpelling(row *learn.Row, l graph.Link, f linkFacts) {
	base, derived := []rune(word.Loose(d.Words.Lemma(l.Base))), []rune(word.Loose(d.Words.Lemma(l.Derived)))
	start, added := word.SharedLength(base, derived), float32(len(derived)-len(base))
	row.Add("base length", f.length)
	row.Add("letters added", added)
	row.Add("letters changed", f.length-f.kept-max(added, -added))
	row.Add("shared start", float32(start))
	row.Add("base after the shared start", float32(len(base)-start))
	row.Flag("ends in the base", strings.HasSuffix(string(derived), string(base)))
	row.Flag("same tag", d.Words.Entry(l.Base).POS == d.Words.Entry(l.Derived).POS)
	baseCapital, derivedCapital := word.Capitalised(d.Words.Lemma(l.Base)), word.Capitalised(d.Words.Lemma(l.Derived))
	row.Add("capital lost", learn.Indicator(baseCapital)-learn.Indicator(derivedCapital))
	row.Flag("both have capitals", baseCapital && derivedCapital)
}

// describeWord adds what is known of one end of the link. Its "support" is how much text its vector rests on, and its
// "children" are the expected number of words that are made from it.
func (d *describer) describeWord(row *learn.Row, id word.ID) {
	pos := d.Words.Entry(id).POS
	row.Flag("noun", pos == word.Noun)
	row.Flag("verb", pos == word.Verb)
	row.Flag("adjective", pos == word.Adjective)
	row.Flag("untagged", pos == word.Untagged)
	row.Add("frequency", d.frequency(id))
	first, end := d.Words.Homographs(id)
	commonest := missing
	for other := first; other < end; other++ {
		if other != id {
			commonest = larger(commonest, d.frequency(other))
		}
	}
	row.Add("lead over its homographs", d.frequency(id)-commonest)
	support := missing
	if d.Space != nil {
		support = d.Space.Support(id)
	}
	row.Add("support", support)
	var children float32
	for _, i := range d.Graph.LinksOf(id) {
		if l := d.Graph.Links[i]; l.Base == id {
			children += l.Confidence
		}
	}
	row.Add("children", children)
}

// larger is max, except that a missing figure loses to any other.
func larger(a, b float32) float32 {
	if a != a || b > a {
		return b
	}
	return a
}

// neighbours are the other proposals that bear on one link, as indexes into the graph's links. Take the German link
// from Kleine to kleinlich. It is doubtful because klein is proposed as the base of both words.
type neighbours struct {
	// rivals are the other proposals for the same word: klein to kleinlich.
	rivals []int32
	// reverse holds the link in the other direction, if it is proposed.
	reverse []int32
	// toBase are the proposals of a third word as the base's own base. fromRivals are those of them in which that word is
	// a rival base: klein to Kleine.
	toBase, fromRivals []int32
	// toRivals lead from the base to a rival base, which suggests that the rival is a step between the two words. For the
	// link from klein to kleinlich, that would be klein to Kleine.
	toRivals []int32
	// shared are the rivals whose base is also proposed for this link's base: klein to kleinlich again. If both proposals
	// are right, the two words are siblings.
	shared []int32
}

func (d *describer) neighbours(i int32) (n neighbours) {
	links, own := d.Graph.Links, d.Graph.Links[i]
	for _, j := range d.Graph.LinksOf(own.Derived) {
		switch l := links[j]; {
		case l.Derived == own.Derived && j != i:
			n.rivals = append(n.rivals, j)
		case l.Derived == own.Base:
			n.reverse = append(n.reverse, j)
		}
	}
	for _, j := range d.Graph.LinksOf(own.Base) {
		l := links[j]
		if l.Derived == own.Base && l.Base != own.Derived {
			n.toBase = append(n.toBase, j)
		}
		for _, rival := range n.rivals {
			switch links[rival].Base {
			case own.Base:
			case l.Base:
				n.fromRivals, n.shared = append(n.fromRivals, j), append(n.shared, rival)
			case l.Derived:
				n.toRivals = append(n.toRivals, j)
			}
		}
	}
	return n
}

// best returns the highest figure of some links, or missing if there is none.
func best(links []int32, figure func(int32) float32) float32 {
	most := missing
	for _, j := range links {
		most = larger(most, figure(j))
	}
	return most
}

// describe adds how a link's figure compares with the best in each group of its neighbours. It is used for the
// confidence, and again for the first model's answer.
func (n neighbours) describe(row *learn.Row, own float32, figure func(int32) float32) {
	row.Add("lead over rivals", own-best(n.rivals, figure))
	row.Add("lead over the reverse", own-best(n.reverse, figure))
	row.Add("lead over a shared base", own-best(n.shared, figure))
	row.Add("the base's base", best(n.toBase, figure))
	row.Add("the step from a rival", best(n.fromRivals, figure))
	row.Add("the step to a rival", best(n.toRivals, figure))
}

// describeRivals adds how far the link leads its best rival in each kind of evidence. A negative lead means that a
// rival is better.
func (d *describer) describeRivals(row *learn.Row, i int32, n neighbours) {
	lead := func(name string, figure func(*linkFacts) float32) {
		row.Add("lead in "+name, figure(&d.facts[i])-best(n.rivals, func(j int32) float32 { return figure(&d.facts[j]) }))
	}
	row.Add("rivals", float32(len(n.rivals)))
	lead("rate", func(f *linkFacts) float32 { return f.rate })
	lead("frequency", func(f *linkFacts) float32 { return f.frequency })
	lead("cosine", func(f *linkFacts) float32 { return f.cosine })
	lead("nearness", func(f *linkFacts) float32 { return f.nearness })
	lead("length", func(f *linkFacts) float32 { return f.length })
	lead("letters kept", func(f *linkFacts) float32 { return f.kept })
	isListed := func(j int32) float32 { return learn.Indicator(d.Graph.Links[j].Proposers.Has(graph.FromCandidates)) }
	row.Flag("a rival is listed", best(n.rivals, isListed) == 1)
	row.Flag("the reverse is listed", best(n.reverse, isListed) == 1)
	row.Add("lead in rate over the reverse", d.facts[i].rate-best(n.reverse, func(j int32) float32 { return d.facts[j].rate }))
	row.Of = "confidence: "
	n.describe(row, d.facts[i].confidence, func(j int32) float32 { return d.facts[j].confidence })
}

// describeExample adds every feature of some link, so that their names can be listed.
func describeExample(row *learn.Row) {
	p := Proposals{Words: word.VocabularyOf("kind", "kindly"), Graph: graph.New(2, []graph.Rule{{}}, []graph.Link{{Derived: 1}})}
	d := newDescriber(p, func(graph.Link) (float32, bool) { return 0, false })
	d.first = []float32{0}
	d.describe(row, 0)
}
