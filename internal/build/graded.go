package build

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// This file applies the graded labels that come with a built-in language. Each says how plainly two words are related,
// from 1 to 7, and whether the second is made straight from the first, in which case it is called immediate.

// leastJoiningGrade is the grade from which a link is kept to hold a family together, even if neither word is the base
// of the other. Optimism and optimist are such a pair.
const leastJoiningGrade = 5

// gradedLinks indexes a language's labels by the entries that they name.
type gradedLinks struct {
	// byPair has each pair's last label. A grade has no direction.
	byPair map[[2]word.ID]word.GradedLabel
	// baseOf has each word's labelled base. A later label can replace it, take it back, or reverse its direction.
	baseOf map[word.ID]word.ID
	// proposals are the links that the labels suggest, in case no other source does.
	proposals []word.Link
}

func newGradedLinks(words *word.Vocabulary, labels []word.GradedLabel) gradedLinks {
	g := gradedLinks{byPair: map[[2]word.ID]word.GradedLabel{}, baseOf: map[word.ID]word.ID{}}
	var reversed []word.GradedLabel
	for _, label := range labels {
		base, derived := words.Exactly(label.A), words.Exactly(label.B)
		if base == word.None || derived == word.None {
			continue
		}
		g.byPair[word.Unordered(base, derived)] = label
		if g.isBase(base, derived) {
			delete(g.baseOf, derived)
		}
		if label.Immediate {
			if g.isBase(derived, base) {
				delete(g.baseOf, base)
			}
			g.proposals, g.baseOf[derived] = append(g.proposals, word.Link{Base: label.A, Derived: label.B}), base
		} else if label.Grade >= leastJoiningGrade && label.A.POS != label.B.POS && len(label.A.Lemma) < len(label.B.Lemma) {
			reversed = append(reversed, label)
		}
	}
	// A label may say that two words are plainly related, but that the longer is not made from the shorter. If neither has
	// a labelled base, the direction is probably the other one, so we propose that: Portuguese choro is made from chorar.
	for _, label := range reversed {
		if !g.hasBase(words.Exactly(label.A)) && !g.hasBase(words.Exactly(label.B)) {
			g.proposals = append(g.proposals, word.Link{Base: label.B, Derived: label.A})
		}
	}
	return g
}

func (g gradedLinks) hasBase(id word.ID) bool {
	_, has := g.baseOf[id]
	return has
}

func (g gradedLinks) isBase(base, derived word.ID) bool {
	return g.hasBase(derived) && g.baseOf[derived] == base
}

// addGraded lets a language's labels overrule the models. Every labelled link gets its probability from its grade. A
// link that is labelled as immediate is marked as its word's first base, and is added if no source has proposed it.
func addGraded(b *graph.Builder, labels []word.GradedLabel) error {
	g := newGradedLinks(b.Words, labels)
	if err := addProposed(b, g.proposals, graph.FromGrade); err != nil {
		return err
	}
	for i, l := range b.Links {
		label, labelled := g.byPair[l.Ends()]
		if !labelled {
			continue
		}
		if label.Class == word.Compounded || label.Class == word.LemmaError {
			label.Grade = word.LowestGrade
		}
		switch l = l.Graded(label.Grade); {
		case g.isBase(l.Base, l.Derived):
			l.Ranked, l.Rank = true, 0
		case label.Grade >= leastJoiningGrade && !g.hasBase(l.Derived) && b.Words.Exactly(label.B) == l.Derived:
			l.Ranked, l.Rank = true, graph.Unranked
		}
		b.Links[i] = l
	}
	return nil
}
