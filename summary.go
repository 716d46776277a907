package wordkin

import (
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
)

// A Summary is a lexicon at a glance.
type Summary struct {
	Entries int   `json:"entries"`
	Tokens  int64 `json:"tokens"`
	Rules   int   `json:"rules"` // counts only the rules that have links
	Links   int   `json:"links"`
	// Rejected counts the links between different coherent families.
	Rejected int `json:"rejected"`
	// Morphological and Coherent count the families of two or more entries.
	Morphological int `json:"morphologicalFamilies"`
	Coherent      int `json:"coherentFamilies"`
	// Largest is the size of the largest coherent family.
	Largest int `json:"largestFamily"`

	TopRules []RuleUse `json:"topRules"`
	// SomeFamilies are examples. Each holds a word and the words that are surely made from it, which may not be its whole
	// family. SomeRejected are examples of false kin, such as corn and corner.
	SomeFamilies [][]string `json:"someFamilies"`
	SomeRejected []Link     `json:"someRejected"`
	// Training is set for a lexicon that was just built with labels.
	Training *Training `json:"training,omitempty"`
	// Skipped lists the files in the corpus's folders that the build passed over. Like Omitted, it is set only for a lexicon
	// that was just built, and not for one that was opened.
	Skipped []string `json:"skipped,omitempty"`
	// Omitted counts the rows, records, sheets and lemmas that the build passed over.
	Omitted []Omission `json:"omitted,omitempty"`
	// ChangedKeys is set for a lexicon that was just built with KeepKeys. It counts the words whose key at LevelSearch
	// had to change all the same, because the corrections did. [Diff] lists them.
	ChangedKeys *int `json:"changedKeys,omitempty"`
	// Credits name the sources of a lexicon's data.
	Credits []string `json:"credits,omitempty"`
}

// An Omission counts the things of one kind that were passed over in an input. It has
// the fields File, What (such as "rows without a word"), Count and Line (of the first, or 0).
type Omission = input.Skip

// A RuleUse is a rule with the number of its links, and one of them.
type RuleUse struct {
	Name    string `json:"name"`
	Links   int    `json:"links"`
	Example Link   `json:"example"`
}

// Summary returns the lexicon's main figures, with examples from among its common words.
func (l *Lexicon) Summary() Summary {
	const rulesShown, familiesShown, rejectedShown = 8, 5, 5
	data, built := l.data(), l.opened().Report()
	g, forest := data.Graph, family.SplitterOf(data).Forest(data.Threshold())
	s := Summary{
		Entries: data.Vocabulary.Len(), Tokens: data.Manifest.Tokens, Links: len(g.Links), Credits: data.Manifest.Credits,
		Training: describeTraining(built.Training), Skipped: built.Skipped, Omitted: built.Omitted, ChangedKeys: built.ChangedKeys,
		TopRules: []RuleUse{}, SomeFamilies: [][]string{}, SomeRejected: []Link{},
	}
	for family := range int32(g.Families()) {
		s.Morphological += min(1, len(g.Members(family))-1)
	}
	for _, tree := range forest.Trees {
		s.Largest, s.Coherent = max(s.Largest, len(tree)), s.Coherent+min(1, len(tree)-1)
	}
	for _, link := range g.Links {
		if forest.TreeOf[link.Base] != forest.TreeOf[link.Derived] {
			s.Rejected++
		}
	}
	for _, rule := range l.Rules() {
		if s.Rules += min(1, rule.Links); rule.Links > 0 && len(s.TopRules) < rulesShown {
			s.TopRules = append(s.TopRules, RuleUse{rule.Name, rule.Links, rule.Examples[0]})
		}
	}
	// If the lexicon's model cannot be read, the summary only lacks examples. The first question about a pair reports the fault.
	families, rejected, _ := l.opened().Examples(forest, familiesShown, rejectedShown)
	for _, tree := range families {
		s.SomeFamilies = append(s.SomeFamilies, l.tree(tree).Words())
	}
	for _, link := range rejected {
		s.SomeRejected = append(s.SomeRejected, l.link(link))
	}
	return s
}
