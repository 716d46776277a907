package wordkin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

// An UnknownWordError says that a lexicon lacks a word, and cannot analyse it.
type UnknownWordError struct {
	Word string
	// Near lists up to five lemmas that are spelled much like it.
	Near []string
}

func (e *UnknownWordError) Error() string {
	message := e.Word + " is not in the lexicon"
	if len(e.Near) > 0 {
		message += "; did you mean " + strings.Join(e.Near, ", ") + "?"
	}
	return message
}

// lookUp finds what a word stands for, and refuses one that the lexicon neither has nor can trace to an entry.
func (l *Lexicon) lookUp(w string) (query.Resolution, error) {
	entry := word.Parse(w)
	r, err := l.opened().Resolve(entry)
	switch {
	case err != nil || r.Found():
		return r, err
	case utf8.RuneCountInString(entry.Lemma) > word.MaxLength:
		return r, &UnknownWordError{Word: string([]rune(w)[:20]) + "…"}
	}
	return r, &UnknownWordError{w, l.opened().Near(entry.Lemma)}
}

// kin fills in the part of a Kin that says how a word leads to its entries: as a form, a compound or a new derivative.
func (l *Lexicon) kin(w string, r query.Resolution) Kin {
	kin, words := Kin{Word: w, Rare: r.Known && !r.IsEntry()}, l.data().Vocabulary
	if r.IsForm {
		kin.FormOf = r.Lemma.Lemma
	}
	for _, part := range r.Parts {
		kin.Parts = append(kin.Parts, l.nameOf(part))
	}
	derived := r.Lemma.Lemma
	for _, step := range r.Derivation {
		if step.Rule >= len(l.data().Graph.Rules) { // only in a damaged file
			return kin
		}
		rule := l.data().Graph.Rules[step.Rule]
		kin.Analysis = slices.Insert(kin.Analysis, 0, Link{
			Base: step.Base, Derived: derived, Rule: rule.Name, Meaning: string(rule.Meaning),
			Kind: graph.KindOf(rule, step.Base, derived).String(), Sibling: rule.Sibling,
		})
		derived = step.Base
	}
	if kin.Analysis != nil {
		kin.Analysis[0].Base = words.Name(r.Entries[0])
	}
	return kin
}

// nameOf returns a lexeme as it is printed, whether or not it is an entry.
func (l *Lexicon) nameOf(lexeme word.Entry) string {
	if id := l.data().Vocabulary.Exactly(lexeme); id != word.None && l.data().Vocabulary.Lemma(id) == lexeme.Lemma {
		return l.data().Vocabulary.Name(id)
	}
	return lexeme.String()
}
