package query

import (
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// A Ruling is what the user's corrections or labels say of a pair. It takes the place of the model's answer.
type Ruling struct {
	Related bool
	// Topic is "correction" or "label". Text gives the reason to the user: "your corrections keep them apart".
	Topic, Text string
}

// Probability is 1 for a related pair, and otherwise 0.
func (r Ruling) Probability() float64 { return float64(learn.Indicator(r.Related)) }

// Ruling returns what the user has said of a pair, if anything. It first looks for a correction that names a and b as
// they were typed, which need not be entries. It then looks for a correction or a label on the entries in p.
func (l *Lexicon) Ruling(a, b word.Entry, p validate.Pair) (r Ruling, found bool) {
	corrections, _ := l.Corrections() // they were checked when they were applied
	typed := func(x, y word.Entry) bool { return x == a && y == b || x == b && y == a }
	for _, kind := range []family.Directive{family.Form, family.Join, family.Apart} {
		for x, y := range corrections.Pairs(kind) {
			if typed(x, y) {
				return correctionRuling(kind, x, y), true
			}
		}
	}
	if !p.Known() {
		return Ruling{}, false
	}
	g, apart := l.data.Graph, l.KeptApart(p.A.ID, p.B.ID)
	between := g.Between(p.A.ID, p.B.ID)
	vouched := slices.IndexFunc(between, func(i int32) bool { return g.Links[i].Vouched() })
	if !apart && vouched < 0 {
		return Ruling{}, false
	}
	labels := l.data.Manifest.Labels
	if i := slices.IndexFunc(labels, func(x lexicon.Label) bool {
		return (x.A == p.A.ID && x.B == p.B.ID || x.A == p.B.ID && x.B == p.A.ID) && apart == (x.Class != word.Related)
	}); i >= 0 {
		return Ruling{!apart, "label", fmt.Sprintf("you labelled them %s: %s", labels[i].Class, classMeanings[labels[i].Class])}, true
	}
	if apart {
		for _, o := range corrections.Origins() {
			if named := l.data.Vocabulary.Find(o.Word); o.Kind == family.Root && l.wasBase(p, named) {
				return correctionRuling(family.Root, o.Word, word.Entry{}), true
			}
		}
		return correctionRuling(family.Apart, a, b), true
	}
	link, words := g.Links[between[vouched]], l.data.Vocabulary
	switch {
	case link.Source == graph.FromLabel: // an older file has the link, but does not store the label that it came from
		return Ruling{}, false
	case link.Joined():
		return correctionRuling(family.Join, a, b), true
	case link.Kind == graph.Inflection:
		return correctionRuling(family.Form, words.Entry(link.Base), words.Entry(link.Derived)), true
	}
	return correctionRuling(family.Base, words.Entry(link.Derived), words.Entry(link.Base)), true
}

var classMeanings = map[word.Class]string{
	word.Related:       "related in form and meaning",
	word.Morphological: "related in form, but not in meaning",
	word.Unrelated:     "alike by accident",
	word.LemmaError:    "one of them is not a lemma",
	word.Compounded:    "one is a compound of the other",
}

// correctionRuling puts a line of corrections into a sentence, given its first two words.
func correctionRuling(kind family.Directive, first, second word.Entry) Ruling {
	says := map[family.Directive]string{
		family.Join:  "join them",
		family.Apart: "keep them apart",
		family.Base:  fmt.Sprintf("say that %s is made from %s", first, second),
		family.Root:  fmt.Sprintf("say that %s is a root, made from no other word", first),
		family.Form:  fmt.Sprintf("say that %s is a form of %s", second, first),
	}
	return Ruling{kind != family.Apart && kind != family.Root, "correction", "your corrections " + says[kind]}
}

// KeptApart reports whether a correction or a label keeps two entries out of one coherent family.
func (l *Lexicon) KeptApart(a, b word.ID) bool {
	return slices.Contains(l.data.Apart, [2]word.ID{a, b}) || slices.Contains(l.data.Apart, [2]word.ID{b, a})
}

// wasBase reports whether one word of the pair is among derived, and had the other as its base until a correction removed
// that link.
func (l *Lexicon) wasBase(p validate.Pair, derived []word.ID) bool {
	return slices.ContainsFunc(l.data.Manifest.Overruled.Links, func(link graph.Link) bool {
		return slices.Contains(derived, link.Derived) && min(link.Base, link.Derived) == min(p.A.ID, p.B.ID) &&
			max(link.Base, link.Derived) == max(p.A.ID, p.B.ID)
	})
}

// Parted reports whether a correction removed a link between the morphological families of the two words.
func (l *Lexicon) Parted(p validate.Pair) bool {
	g := l.data.Graph
	a, b := g.Members(g.Family(p.A.ID)), g.Members(g.Family(p.B.ID))
	return slices.ContainsFunc(l.data.Manifest.Overruled.Links, func(link graph.Link) bool {
		return slices.Contains(a, link.Base) && slices.Contains(b, link.Derived) ||
			slices.Contains(b, link.Base) && slices.Contains(a, link.Derived)
	})
}
