package wordkin

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// DefaultThreshold is the probability from which a pair counts as related, and
// the default of Options.Threshold.
const DefaultThreshold = lexicon.DefaultThreshold

// Threshold returns the cohesion that a link needs to keep its two words in one coherent family. See Link.Cohesion.
func (l *Lexicon) Threshold() float64 { return cmp.Or(l.data().Manifest.Threshold, DefaultThreshold) }

// Kin is what a lexicon knows of a word's family.
type Kin struct {
	// Word is the word as the caller gave it.
	Word string `json:"word"`
	// FormOf is the lemma, if Word is one of its inflected forms.
	FormOf string `json:"formOf,omitempty"`
	// Rare says that the dictionary has the word, but that it is too rare to be an entry, and so has no links of its own.
	Rare bool `json:"rare,omitempty"`
	// Analysis is set if the lexicon has no entry for Word, but its rules make it from one, as un- makes unclickable from
	// clickable. The first link starts at that entry, and the last ends at Word, or at FormOf. No model has judged these
	// links, so their Probability and Cohesion are not set.
	Analysis []Link `json:"analysis,omitempty"`
	// Parts is set if the lexicon has no entry for Word, but it is a compound. The families are then those of its head.
	Parts []string `json:"parts,omitempty"`
	// Families has one element, unless the word has homographs in different morphological families.
	Families []Family `json:"families"`
}

// A Family is a morphological family: all the words that links connect.
type Family struct {
	// Entries are those that the word asked for can mean.
	Entries []string `json:"entries"`
	// Trees are the coherent families that it divides into, each of which holds together in meaning. Those that hold Entries
	// come first.
	Trees []*Member `json:"trees"`
	// Rejected are the links between different trees.
	Rejected []Link `json:"rejected"`
	// Compounds are the words of other families that have one of Entries as a part, the commonest first.
	Compounds []string `json:"compounds,omitempty"`
}

// A Member is a word in a coherent family, with those below it.
type Member struct {
	Word      string  `json:"word"`
	Frequency float64 `json:"frequency"`
	// Link runs from its parent to it, and is nil at a root.
	Link *Link `json:"link,omitempty"`
	// OtherBases are the family's other links to it, the likeliest first.
	OtherBases []Link `json:"otherBases,omitempty"`
	// Parts are the word's parts, if it is a compound.
	Parts    []string  `json:"parts,omitempty"`
	Children []*Member `json:"children,omitempty"`
}

// A Link says that one word is made from another by a rule: happiness from happy, by -ness.
type Link struct {
	Base    string `json:"base"`
	Derived string `json:"derived"`
	Rule    string `json:"rule"`
	// Meaning is what the rule adds, such as "agent" or "negation": see [Meanings]. It is "" if the rule does not say.
	Meaning string `json:"meaning,omitempty"`
	// Kind is "derivation", "conversion" (no change of spelling), "compounding" or "variant" (another spelling). A link from
	// a correction, or in a lexicon of format 1, may also be an "inflection".
	Kind string `json:"kind"`
	// Sibling says that neither word is made from the other. Both come from a base that the lexicon lacks, as baptism and
	// baptist may.
	Sibling bool `json:"sibling,omitempty"`
	// Inflection marks a link between two forms of one word. Only corrections and lexicons of format 1 have any.
	Inflection bool `json:"inflection,omitempty"`
	// Compound marks a link that adds a stem or particle, and so joins no coherent family.
	Compound bool `json:"compound,omitempty"`
	// Apart marks a link in Family.Rejected that was cut by a correction or a label.
	Apart bool `json:"apart,omitempty"`
	// Probability is the chance that the two are related in meaning.
	Probability float32 `json:"probability"`
	// Cohesion is the highest threshold at which the two words share a coherent family. Unlike Probability, it depends on
	// their relatives too.
	Cohesion float32 `json:"cohesion"`
}

// Words returns the member's word and all those below it.
func (m *Member) Words() []string {
	words := []string{m.Word}
	for _, child := range m.Children {
		words = append(words, child.Words()...)
	}
	return words
}

// Family returns a word's family. The word may be an inflected form, or one
// that the lexicon's rules can analyse. For any other, the error is an
// [*UnknownWordError]. A word without relatives is a tree of one.
func (l *Lexicon) Family(w string) (Kin, error) { return l.FamilyAt(w, l.Threshold()) }

// FamilyAt is Family with another threshold, from 0 to 1. A higher one gives
// smaller and safer coherent families.
func (l *Lexicon) FamilyAt(w string, threshold float64) (Kin, error) {
	found, err := l.lookUp(w)
	if err != nil {
		return Kin{}, err
	}
	kin, ids, g := l.kin(w, found), found.Entries, l.data().Graph
	if ids == nil { // neither it nor what it is made from is common enough to have been linked
		name := found.Lemma.String()
		kin.Families = []Family{{Entries: []string{name}, Trees: []*Member{{Word: name}}, Rejected: []Link{}}}
	}
	for len(ids) > 0 {
		family := g.Family(ids[0])
		elsewhere := func(id word.ID) bool { return g.Family(id) != family }
		kin.Families = append(kin.Families, l.family(family, slices.DeleteFunc(slices.Clone(ids), elsewhere), float32(threshold)))
		ids = slices.DeleteFunc(ids, func(id word.ID) bool { return !elsewhere(id) })
	}
	return kin, nil
}

func (l *Lexicon) family(number int32, asked []word.ID, threshold float32) Family {
	g := l.data().Graph
	trees := family.SplitterOf(l.data()).Split(number, threshold)
	treeOf := map[word.ID]int{}
	for i, tree := range trees {
		for _, node := range tree {
			treeOf[node.Entry] = i
		}
	}
	f := Family{Rejected: []Link{}}
	var order []int
	for _, id := range asked {
		f.Entries = append(f.Entries, l.data().Vocabulary.Name(id))
		order = append(order, treeOf[id])
	}
	for i := range trees {
		order = append(order, i)
	}
	for _, i := range order {
		if trees[i] != nil {
			f.Trees, trees[i] = append(f.Trees, l.tree(trees[i])), nil
		}
	}
	for _, id := range g.Members(number) {
		for _, i := range g.LinksOf(id) {
			if link := g.Links[i]; link.Derived == id && treeOf[link.Base] != treeOf[id] {
				cut := l.link(link)
				cut.Apart = link.Cohesion >= threshold || link.Source != graph.FromLabel && l.opened().KeptApart(link.Base, link.Derived)
				f.Rejected = append(f.Rejected, cut)
			}
		}
	}
	words := l.data().Vocabulary
	var compounds []word.ID
	for _, c := range l.data().Compounds {
		if g.Family(c.Word) != number && slices.ContainsFunc(c.Parts, func(part word.ID) bool { return slices.Contains(asked, part) }) {
			compounds = append(compounds, c.Word)
		}
	}
	slices.SortStableFunc(compounds, func(a, b word.ID) int { return cmp.Compare(words.Frequency(b), words.Frequency(a)) })
	for _, id := range compounds {
		f.Compounds = append(f.Compounds, words.Name(id))
	}
	return f
}

func (l *Lexicon) tree(tree family.Tree) *Member {
	words := l.data().Vocabulary
	members := make(map[word.ID]*Member, len(tree))
	for _, node := range tree {
		members[node.Entry] = &Member{Word: words.Name(node.Entry), Frequency: words.Frequency(node.Entry), Parts: l.parts(node.Entry)}
	}
	g := l.data().Graph
	for _, node := range tree {
		others := slices.DeleteFunc(slices.Clone(g.LinksOf(node.Entry)), func(i int32) bool {
			return i == node.Link || g.Links[i].Derived != node.Entry || g.Links[i].Rank == graph.Unranked || members[g.Links[i].Base] == nil
		})
		slices.SortFunc(others, func(a, b int32) int { return cmp.Compare(g.Links[a].Rank, g.Links[b].Rank) })
		for _, i := range others {
			members[node.Entry].OtherBases = append(members[node.Entry].OtherBases, l.link(g.Links[i]))
		}
	}
	below := slices.SortedFunc(slices.Values(tree[1:]), func(a, b family.Node) int { return cmp.Compare(a.Entry, b.Entry) })
	for _, node := range below {
		m, parent := members[node.Entry], members[node.Parent]
		m.Link = new(l.linkTo(node))
		parent.Children = append(parent.Children, m)
	}
	return members[tree[0].Entry]
}

// linkTo returns the link from a node's parent to the node. A sibling has no link of its own, so we make one up, with the
// lowest probability and cohesion on the path between the two.
func (l *Lexicon) linkTo(node family.Node) Link {
	g, words := l.data().Graph, l.data().Vocabulary
	if node.Link >= 0 {
		return l.link(g.Links[node.Link])
	}
	link := Link{Base: words.Name(node.Parent), Derived: words.Name(node.Entry),
		Rule: "sibling", Kind: graph.Derivation.String(), Sibling: true, Probability: 1, Cohesion: 1}
	path := g.Path(node.Parent, node.Entry)
	for _, step := range path {
		between := g.Links[step.Link]
		link.Probability, link.Cohesion = min(link.Probability, between.Probability), min(link.Cohesion, between.Cohesion)
		if between.Joined() && len(path) == 1 {
			link.Rule, link.Sibling = g.Rules[between.Rule].Name, false
		}
	}
	return link
}

func (l *Lexicon) parts(id word.ID) []string {
	var parts []string
	for _, part := range l.data().PartsOf(id) {
		parts = append(parts, l.data().Vocabulary.Name(part))
	}
	return parts
}

func (l *Lexicon) link(link graph.Link) Link {
	rule := l.data().Graph.Rules[link.Rule]
	return Link{
		Base: l.data().Vocabulary.Name(link.Base), Derived: l.data().Vocabulary.Name(link.Derived),
		Rule: rule.Name, Meaning: string(rule.Meaning), Kind: link.Kind.String(), Sibling: rule.Sibling,
		Inflection: link.Kind == graph.Inflection, Compound: link.Kind == graph.Compounding,
		Probability: link.Probability, Cohesion: link.Cohesion,
	}
}
