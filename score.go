package wordkin

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// Score returns the probability that two words are related in both form and
// meaning. They need not be linked, nor in the lexicon. Their order does not matter.
func (l *Lexicon) Score(a, b string) (float64, error) {
	return l.measure(a, b, (*validate.Scorer).Related)
}

// Transparency grades how plainly the meaning of one word shows in the other, from 0 to 1. Score only says whether two
// words are related. Transparency also tells a plain case, such as write and writer, from a dim one, such as profess and
// professor.
func (l *Lexicon) Transparency(a, b string) (float64, error) {
	return l.measure(a, b, (*validate.Scorer).Transparency)
}

func (l *Lexicon) measure(a, b string, of func(*validate.Scorer, validate.Pair) float64) (float64, error) {
	scorer, pair, err := l.opened().Pair(a, b)
	if err != nil {
		return 0, err
	}
	if ruling, found := l.opened().Ruling(word.Parse(a), word.Parse(b), pair); found {
		return ruling.Probability(), nil
	}
	return of(scorer, pair), nil
}

// An Explanation gives a pair's probability and transparency, the reasons for
// them, and the contexts in which the two words occur.
type Explanation = validate.Explanation

// A Verdict is all that a lexicon can say about a pair.
type Verdict struct {
	A Side `json:"a"`
	B Side `json:"b"`
	// Path has the links that lead from A to B, and is empty if none connect them. The path may follow a link backwards,
	// from the derived word to its base.
	Path []Link `json:"path"`
	// SameFamily says whether they share a coherent family.
	SameFamily bool `json:"sameFamily"`
	// Compound is set if one of the two words is a compound of the other. It lists the compound, and then its parts.
	Compound []string `json:"compound,omitempty"`
	// Note says in a sentence how they stand to each other in the lexicon.
	Note string `json:"note"`
	Explanation
}

// A Side is one word of a pair. Known says that it is an entry of the lexicon.
type Side struct {
	Word      string  `json:"word"`
	Known     bool    `json:"known"`
	Frequency float64 `json:"frequency"`
}

// Why returns the probability that Score gives for two words, with the reasons for it and the links between them. If the
// lexicon neither has a word nor can analyse it, the error is an [*UnknownWordError].
func (l *Lexicon) Why(a, b string) (Verdict, error) {
	scorer, pair, err := l.opened().Pair(a, b)
	if err != nil {
		return Verdict{}, err
	}
	ruling, ruled := l.opened().Ruling(word.Parse(a), word.Parse(b), pair)
	v := Verdict{A: l.side(pair.A), B: l.side(pair.B), Path: []Link{}, Explanation: scorer.Explain(pair)}
	terms := [2]validate.Term{pair.A, pair.B}
	for i, w := range []string{a, b} {
		r, err := l.lookUp(w)
		if err != nil && !ruled {
			return Verdict{}, err
		}
		parts := l.kin(w, r).Parts
		if terms[i].ID != word.None {
			parts = l.parts(terms[i].ID)
		}
		if slices.ContainsFunc(parts, func(part string) bool { return word.Parse(part).Lemma == terms[1-i].Lemma }) {
			v.Compound = append([]string{l.side(terms[i]).Word}, parts...)
		}
	}
	for _, step := range pair.Path {
		v.Path = append(v.Path, l.link(l.data().Graph.Links[step.Link]))
	}
	if ruled {
		v.Overrule(ruling.Related, ruling.Topic, ruling.Text)
	}
	if pair.Known() {
		for _, tree := range family.SplitterOf(l.data()).Split(l.data().Graph.Family(pair.A.ID), l.data().Threshold()) {
			v.SameFamily = v.SameFamily || tree.Has(pair.A.ID) && tree.Has(pair.B.ID)
		}
	}
	v.Note = l.note(v, pair, ruled)
	return v, nil
}

func (l *Lexicon) note(v Verdict, pair validate.Pair, ruled bool) string {
	related, g := v.Related >= DefaultThreshold, l.data().Graph
	switch {
	case ruled && !related && v.SameFamily:
		return "They stand for one word, or for two that other corrections join."
	case v.A.Word == v.B.Word:
		return "They are one word."
	case ruled && related && !v.SameFamily:
		return "Your corrections give the two spellings one key."
	case ruled && !related && !v.SameFamily:
		return "They are in different families."
	case !pair.Known() && v.Compound == nil:
		return "The lexicon lacks one of them, so they are judged by their spelling."
	case v.SameFamily && related:
		return "They share a coherent family: a group of words that hold together in meaning."
	case v.SameFamily:
		return "Their relatives hold them in one family all the same."
	case v.Compound != nil:
		lemmas := make([]string, len(v.Compound))
		for i, name := range v.Compound {
			lemmas[i] = word.Parse(name).Lemma
		}
		return lemmas[0] + " is " + strings.Join(lemmas[1:], " + ") + ". A compound starts a family of its own."
	case len(v.Path) == 0 && l.opened().Parted(pair):
		return "Your corrections cut the links between them."
	case len(v.Path) == 0:
		return "No links connect them."
	case slices.ContainsFunc(v.Path, func(link Link) bool { return link.Compound }):
		return "A compound lies on their path, and a compound starts a family of its own."
	case !slices.ContainsFunc(pair.Path, func(step graph.Step) bool { return g.Links[step.Link].Cohesion < l.data().Threshold() }):
		return "Your corrections or labels keep relatives of theirs apart, which puts them in different families."
	case related:
		return "They are in different families all the same, since their relatives are not close enough."
	}
	return "They are in different families."
}

func (l *Lexicon) side(term validate.Term) Side {
	if term.ID == word.None {
		return Side{Word: term.String()}
	}
	return Side{l.data().Vocabulary.Name(term.ID), true, l.data().Vocabulary.Frequency(term.ID)}
}
