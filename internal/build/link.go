package build

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/discover"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// link gathers every base that some source proposes for a word. It chooses nothing: singer may get both sing and singe,
// and tree.Choose decides between them later. The sources are asked in this order:
//
//  1. the background lexicon, whose words keep the bases that they have
//  2. the user's file of links
//  3. the written rules, and then the background's rules for new words that still have no base
//  4. WordNet
//  5. participles and discovery, which fills the gaps that the sources before it left
//  6. the file of candidates
//  7. the reverse of each link that a built-in rule makes without an affix
//  8. the language's graded labels, which can also settle a word's base outright
//
// The order matters because the first source to propose a link gives it its rule. A later one is only noted as
// agreeing.
//
// link also returns the compounds that the file of links, a treebank or the background marks.
func link(ctx context.Context, o Options, in *inputs, u usage, lexemes []word.Lexeme) (*graph.Graph, []graph.Compound, error) {
	b := &graph.Builder{Words: u.words}
	adopted := in.background.addLinks(b)
	for i := range b.Links {
		b.Links[i].Ranked = true // the background's trees stay as they are
	}
	compounds, err := addGiven(b, in.imported, o.Import)
	if err != nil {
		return nil, nil, err
	}
	compounds = slices.Concat(compounds, markedCompounds(in.marked, u), adopted)
	if in.rules != nil {
		rules, links, err := in.rules.Link(ctx, u.words)
		if err != nil {
			return nil, nil, err
		}
		b.Add(rules, in.background.allowed(links))
	}
	in.background.addDerivations(b)
	if in.dictionary != nil {
		if err := in.dictionary.AddLinks(b); err != nil {
			return nil, nil, err
		}
	}
	if o.discovers() {
		if err := addDiscovered(ctx, o, u, b, lexemes); err != nil {
			return nil, nil, err
		}
	}
	// Candidates must come after discovery. Discovery assumes that words which the known links leave in different families
	// belong apart. A file of candidates has many gaps, and discovery would take each of them for a border between
	// families.
	if err := addProposed(b, in.candidates.Links, graph.FromCandidates); err != nil {
		return nil, nil, err
	}
	if o.hasBuiltInRules() && o.Background == nil {
		if err := addReversals(b); err != nil {
			return nil, nil, err
		}
	}
	if err := addGraded(b, in.graded); err != nil {
		return nil, nil, err
	}
	return b.Graph(), oneEach(compounds), nil
}

// addDiscovered proposes the links that discovery finds beyond the likely ones that b has so far. A language's built-in
// rules already list its affixes. So in a build with those rules, we keep a discovered link only if one of them can
// name it. Any other "affix" is mostly a part of a compound, or an accident.
func addDiscovered(ctx context.Context, o Options, u usage, b *graph.Builder, lexemes []word.Lexeme) error {
	written, err := newRuleFinder(b)
	if err != nil {
		return err
	}
	addParticiples(b, written, lexemes)
	likely := b.Likely().Links
	in := discover.Input{
		Vocabulary: u.words, Rules: b.Rules, Links: likely, Method: discover.Method(o.Discovery), Seed: o.Seed,
		Neighbours: metric.ProxinetteNeighbours,
	}
	if u.space != nil {
		in.Similarity = u.space.Similarity
	}
	found, err := discover.Run(ctx, in)
	if err != nil {
		return err
	}
	if !o.hasBuiltInRules() {
		b.Add(found.Rules, found.Links[len(likely):])
		return nil
	}
	var named []graph.Link
	for _, l := range found.Links[len(likely):] {
		if number, isNamed := written.naming(l, found.Rules[l.Rule]); isNamed {
			l.Rule = number
			named = append(named, l)
		}
	}
	b.Propose(named)
	return nil
}

// oneEach sorts compounds, and keeps each word's first analysis.
func oneEach(compounds []graph.Compound) []graph.Compound {
	slices.SortStableFunc(compounds, func(a, b graph.Compound) int { return cmp.Compare(a.Word, b.Word) })
	return slices.CompactFunc(compounds, func(a, b graph.Compound) bool { return a.Word == b.Word })
}

// givenKinds maps DeriNet's types of link to the kinds that we could not work out from the rule and the spellings.
var givenKinds = map[string]graph.Kind{"Variant": graph.Variant, "Compounding": graph.Compounding}

// rulesOf returns the rule of each of a file's links. Where the file names none, we infer one from the two spellings:
// kind and kindness get -ness.
func rulesOf(links []word.Link) []graph.Rule {
	rules := make([]graph.Rule, len(links))
	var unnamed []tree.Derivation
	for _, link := range links {
		if link.Rule == "" {
			unnamed = append(unnamed, tree.Align(link.Base.Lemma, link.Derived.Lemma))
		}
	}
	found := tree.Rules(unnamed, false)
	for i, link := range links {
		if rules[i].Name = link.Rule; link.Rule == "" {
			if rules[i], found = found[0], found[1:]; rules[i].Name == "case" {
				rules[i].Name = "conversion"
			}
		}
	}
	return rules
}

// addGiven adds every link of the user's file, with its probability if the file has them, and returns the file's
// compounds. trusted says that this is an import, whose links are not validated. It is an error if a word of the file
// is no entry.
func addGiven(b *graph.Builder, given format.Import, trusted bool) (compounds []graph.Compound, missing error) {
	id := func(e word.Entry) word.ID {
		found := b.Words.Exactly(e)
		if found == word.None {
			missing = fmt.Errorf("%s, a word of the links, did not become an entry; as candidates, the links may name such words", e)
		}
		return found
	}
	rules := rulesOf(given.Links)
	// We add the rules in the order of their names, so that they get the same numbers however the file is sorted.
	for _, r := range slices.SortedFunc(slices.Values(rules), func(a, b graph.Rule) int { return strings.Compare(a.Name, b.Name) }) {
		b.Rule(r)
	}
	for i, link := range given.Links {
		l := graph.Link{Base: id(link.Base), Derived: id(link.Derived), Rule: b.Rule(rules[i]),
			Kind: givenKinds[link.Type], Source: graph.FromFile, Confidence: 1}
		if given.Probabilities != nil {
			l.Source, l.Probability = graph.FromRatedFile, given.Probabilities[i]
		} else if trusted {
			l.Source, l.Probability, l.Cohesion = graph.FromImport, 1, 1
		}
		b.Links = append(b.Links, l)
	}
	for _, c := range given.Compounds {
		compound := graph.Compound{Word: id(c.Word)}
		for _, part := range c.Parts {
			compound.Parts = append(compound.Parts, id(part))
		}
		compounds = append(compounds, compound)
	}
	return compounds, missing
}
