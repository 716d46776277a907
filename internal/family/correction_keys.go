package family

import (
	"slices"

	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// This file makes the keys follow the user's form lines, labels and roots.

// readAsForms gives each form of a form line the key of its lemma, whatever else it could be read as. After "form
// medium media", media goes with medium.
//
// To do so it gives the form's spelling a node of its own, with the lemma as its only reading. It returns these new
// detachments followed by those that it was given, and each new node paired with its lemma's.
func (b *builder) readAsForms(corrections Corrections, detached []detachment) (all []detachment, pairs [][2]word.ID) {
	spelling := func(e word.Entry) int {
		i, _ := b.find(word.Fold(e.Lemma))
		return i
	}
	wasReadAs := map[word.ID]word.ID{}
	for _, d := range detached {
		wasReadAs[d.node] = d.readings[0]
	}
	var forms []int
	lemmaOf := map[int]word.Entry{}
	for lemma, form := range corrections.Pairs(Form) {
		i := spelling(form)
		if _, done := lemmaOf[i]; done || i == spelling(lemma) {
			continue
		}
		s, node := &b.spellings[i], word.ID(b.nodes)
		if was, isForm := wasReadAs[s.Entry]; isForm {
			wasReadAs[node] = was
		} else {
			wasReadAs[node] = s.Entry
		}
		s.Entry, lemmaOf[i], forms = node, lemma, append(forms, i)
		b.nodes++
	}
	for _, i := range forms {
		node, target := b.spellings[i].Entry, b.spellings[spelling(lemmaOf[i])].Entry
		// The lemma's own spelling may be read as another word, and we must choose which of the two the form follows. Usually
		// it is the lemma: saws belongs to the noun, although saw goes to see. But where the form had gone along with that
		// spelling, as meetings goes with meeting to meet, it keeps doing so.
		if id := b.words.ID(lemmaOf[i]); id != word.None && wasReadAs[node] != wasReadAs[target] {
			target = b.lead[id]
		}
		all, pairs = append(all, detachment{node, []word.ID{target}}), append(pairs, [2]word.ID{target, node})
	}
	return slices.Concat(all, detached), pairs
}

// applyUserDecisions enters the user's joins and separations in b.allowed. It runs before any of the model's links are
// followed, so that a link which conflicts with them is the one to be refused. tied are the pairs of nodes that
// corrections join. They come first, since a correction wins over a label.
func (b *builder) applyUserDecisions(l *lexicon.Lexicon, tied [][2]word.ID) {
	for _, pair := range tied {
		b.allowed.Join(pair[0], pair[1])
	}
	for _, link := range l.Graph.Links {
		if link.Vouched() && b.related(link.Base, link.Derived) {
			b.allowed.Join(link.Base, link.Derived)
		}
	}
	for _, pair := range l.Apart {
		b.allowed.Separate(pair[0], pair[1])
	}
}

// releaseLookAlikes stops keeping apart the pairs that are labelled M, C or L. Their words are not related in meaning,
// but neither are they alike by mere accident, so the root level may join them. Pairs of class N stay apart at every
// level.
func (b *builder) releaseLookAlikes(labels []lexicon.Label) {
	for _, label := range labels {
		if label.Class != word.Related && label.Class != word.Unrelated {
			b.allowed.release(label.A, label.B)
		}
	}
}
