package explorer

import (
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// maxMembers limits the size of an answer. Once a family's trees hold this many words, its remaining trees are left
// out.
const maxMembers = 3000

type familyAnswer struct {
	wordkin.Kin
	// Omitted counts the words in the smallest trees, which a huge family leaves out.
	Omitted int `json:"omitted"`
	// Predicted says that the word was never seen as a form of FormOf, and is only predicted to be one.
	Predicted bool `json:"predicted,omitempty"`
}

func (e *explorer) family(r *request) (familyAnswer, error) {
	w, threshold := r.word("word"), r.probability("threshold", e.built.Threshold())
	if r.err != nil {
		return familyAnswer{}, r.err
	}
	s := e.current.Load()
	kin, err := s.FamilyAt(s.withAccents(w), threshold)
	found := familyAnswer{Kin: kin, Predicted: kin.FormOf != "" && s.onlyPredicted(kin.Word)}
	for i := range kin.Families {
		found.Omitted += trim(&kin.Families[i])
	}
	return found, err
}

// onlyPredicted reports whether a spelling is a predicted form of some word, and an attested form of none.
func (s *snapshot) onlyPredicted(w string) (predicted bool) {
	paradigms, _ := s.Forms(w) // an unknown word has none
	spelling := word.Loose(word.Parse(w).Lemma)
	for _, p := range paradigms {
		for _, f := range p.Forms {
			if word.Loose(f.Form) != spelling {
				continue
			}
			if predicted = f.Predicted; !predicted {
				return false
			}
		}
	}
	return predicted
}

// trim keeps a family's trees until they hold maxMembers words. It drops the rest, and the rejected links that touch
// them, and returns how many words it dropped.
func trim(family *wordkin.Family) int {
	members, dropped := 0, map[string]bool{}
	family.Trees = slices.DeleteFunc(family.Trees, func(tree *wordkin.Member) bool {
		words := tree.Words()
		if members < maxMembers {
			members += len(words)
			return false
		}
		for _, w := range words {
			dropped[w] = true
		}
		return true
	})
	family.Rejected = slices.DeleteFunc(family.Rejected, func(l wordkin.Link) bool { return dropped[l.Base] || dropped[l.Derived] })
	return len(dropped)
}

// describe returns link i of the graph as the API shows it, with names in place of numbers.
func describe(l *lexicon.Lexicon, i int32) wordkin.Link {
	link := l.Graph.Links[i]
	rule := l.Graph.Rules[link.Rule]
	return wordkin.Link{
		Base: l.Vocabulary.Name(link.Base), Derived: l.Vocabulary.Name(link.Derived),
		Rule: rule.Name, Meaning: string(rule.Meaning), Kind: link.Kind.String(), Sibling: rule.Sibling,
		Inflection: link.Kind == graph.Inflection, Compound: link.Kind == graph.Compounding,
		Probability: link.Probability, Cohesion: link.Cohesion,
	}
}

func describeAll(l *lexicon.Lexicon, indexes []int32) []wordkin.Link {
	links := make([]wordkin.Link, len(indexes))
	for n, i := range indexes {
		links[n] = describe(l, i)
	}
	return links
}
