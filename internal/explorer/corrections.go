package explorer

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/word"
)

// corrected is one correction, as the API lists it.
type corrected struct {
	// Line is the correction as it is written in a file, such as "apart corn_N corner_N".
	Line  string           `json:"line"`
	Kind  family.Directive `json:"kind"`
	Words []string         `json:"words"`
	// Built says that the lexicon was built with this correction, so the explorer cannot remove it.
	Built bool `json:"built"`
}

type correctionsAnswer struct {
	Corrections []corrected `json:"corrections"`
	// Command is the command line that writes a lexicon with the corrections, the labels and the saved model. It is ""
	// while there are none of these.
	Command string `json:"command"`
	// Unmet lists the corrections that the families or keys cannot follow in full. The answer to a new correction lists
	// only the problems that it has caused.
	Unmet []wordkin.Unmet `json:"unmet,omitempty"`
}

// applyCorrections brings the snapshot up to date with the file, which an editor
// may have changed too, and lists the corrections in force, newest first.
func (e *explorer) applyCorrections(ctx context.Context) (correctionsAnswer, error) {
	e.correcting.Lock()
	defer e.correcting.Unlock()
	own, err := e.corrections.Read()
	if err != nil {
		return correctionsAnswer{}, err
	}
	all := slices.Concat(e.corrections.Built, own)
	if text := all.String(); text != e.current.Load().Corrections() {
		// What is on disk takes effect even if the client has gone.
		lexicon, err := e.built.WithCorrections(context.WithoutCancel(ctx), text)
		if err != nil {
			return correctionsAnswer{}, err
		}
		e.current.Store(newSnapshot(lexicon))
	}
	found, seen := correctionsAnswer{Corrections: []corrected{}, Command: e.command()}, map[string]bool{}
	for i, c := range all {
		one := corrected{Line: c.String(), Kind: c.Kind, Built: i < len(e.corrections.Built)}
		for _, entry := range c.Words {
			one.Words = append(one.Words, entry.Tagged())
		}
		if !seen[c.Key()] {
			seen[c.Key()], found.Corrections = true, append(found.Corrections, one)
		}
	}
	slices.Reverse(found.Corrections)
	return found, nil
}

func (e *explorer) listCorrections(r *request) (correctionsAnswer, error) {
	return e.withUnmet(r.Context(), nil)
}

// withUnmet calls applyCorrections, and adds the corrections that do not hold in full. It leaves out the problems in
// known, which the user had before this request.
func (e *explorer) withUnmet(ctx context.Context, known []wordkin.Unmet) (correctionsAnswer, error) {
	found, err := e.applyCorrections(ctx)
	if err != nil {
		return found, err
	}
	unmet, err := e.current.Load().unmet()
	found.Unmet = slices.DeleteFunc(slices.Clone(unmet), func(u wordkin.Unmet) bool { return slices.Contains(known, u) })
	return found, err
}

type correctionRequest struct {
	Kind    family.Directive `json:"kind"`
	A       string           `json:"a"`
	B       string           `json:"b"`
	Replace bool             `json:"replace"`
	// Cautious asks us to refuse a form that already belongs to another word, so that the page can ask the user first.
	Cautious bool `json:"cautious"`
}

func (e *explorer) addCorrection(r *request) (correctionsAnswer, error) {
	given := body[correctionRequest](r)
	words := e.wordsOf(r, given)
	if r.err != nil {
		return correctionsAnswer{}, r.err
	}
	if given.Cautious && given.Kind == family.Form {
		if owned := e.current.Load().owned(words[0], words[1:]); owned != nil {
			refusal := failf(http.StatusConflict, "%s belongs to %s already", owned[0].Form, strings.Join(owned[0].Lemmas, " and "))
			refusal.Owned = owned
			return correctionsAnswer{}, refusal
		}
	}
	before, err := e.current.Load().unmet()
	if err != nil {
		return correctionsAnswer{}, err
	}
	if err := e.corrections.Add(r.Context(), family.Correction{Kind: given.Kind, Words: words}, given.Replace); err != nil {
		return correctionsAnswer{}, err
	}
	return e.withUnmet(r.Context(), before)
}

// wordsOf returns the words that a correction names, as the lexicon spells them. Each must be an entry, with two
// exceptions: "form goose gooses" may bring a new form, and "apart goose geese" may name a form of its first word.
func (e *explorer) wordsOf(r *request, given correctionRequest) []word.Entry {
	if !slices.Contains(family.Directives, given.Kind) {
		r.reject("kind must be join, apart, base, root or form")
	}
	words := []word.Entry{e.entry(r, "a", given.A)}
	if given.Kind == family.Root || r.err != nil {
		return words
	}
	isFormOfA := func() bool {
		paradigms, _ := e.current.Load().Forms(given.B) // an unknown word has none
		return slices.ContainsFunc(paradigms, func(p wordkin.Paradigm) bool {
			return word.Parse(p.Lemma) == words[0] && slices.ContainsFunc(p.Forms, func(f wordkin.Form) bool { return f.Form == given.B })
		})
	}
	switch b := r.required("b", given.B); {
	case given.Kind == family.Form:
		words = append(words, e.formsIn(r, b, words[0])...)
	case given.Kind == family.Apart && isFormOfA():
		words = append(words, word.Parse(b))
	default:
		words = append(words, e.entry(r, "b", b))
	}
	if slices.Contains(words[1:], words[0]) {
		r.reject("a and b are the same word")
	}
	return words
}

func (e *explorer) removeCorrection(r *request) (correctionsAnswer, error) {
	list, err := family.ParseCorrections("line", r.query.Get("line"))
	if err != nil || len(list) != 1 {
		r.reject("line must be one correction, such as \"apart corn corner\"")
		return correctionsAnswer{}, r.err
	}
	if err := e.corrections.Remove(r.Context(), list[0]); err != nil {
		return correctionsAnswer{}, err
	}
	return e.applyCorrections(r.Context())
}
