package explorer

import (
	"errors"
	"net/http"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

type labelled struct {
	A     string `json:"a"`
	B     string `json:"b"`
	Class string `json:"class"`
}

func describeLabel(l word.Label) labelled {
	return labelled{l.A.Tagged(), l.B.Tagged(), l.Class.String()}
}

type labelsAnswer struct {
	// Total counts the labelled pairs, and Classes counts them by class. A pair with several labels counts once, by its
	// last.
	Total   int            `json:"total"`
	Classes map[string]int `json:"classes"`
	// Labels has the newest first.
	Labels []labelled `json:"labels"`
	// Command is the same command line as in correctionsAnswer.
	Command string `json:"command"`
}

func (e *explorer) listLabels(r *request) (labelsAnswer, error) {
	limit, offset := r.count("limit", 50, maxLimit), r.count("offset", 0, maxOffset)
	if r.err != nil {
		return labelsAnswer{}, r.err
	}
	labels, err := e.labels.Read()
	found, seen := labelsAnswer{Classes: map[string]int{}, Labels: []labelled{}, Command: e.command()}, map[[2]word.Entry]bool{}
	for _, label := range slices.Backward(labels) {
		if seen[[2]word.Entry{label.A, label.B}] {
			continue
		}
		seen[[2]word.Entry{label.A, label.B}], seen[[2]word.Entry{label.B, label.A}] = true, true
		if found.Total >= offset && len(found.Labels) < limit {
			found.Labels = append(found.Labels, describeLabel(label))
		}
		found.Total++
		found.Classes[label.Class.String()]++
	}
	return found, err
}

type labelRequest struct {
	labelled
	// Expect is the class that the client believes the pair to have, or "" for none. If it is given and the pair has
	// another, the label is refused, so that one tab cannot overwrite another's label unawares.
	Expect *string `json:"expect"`
}

// addLabel answers only when the label is on disk.
func (e *explorer) addLabel(r *request) (labelled, error) {
	given := body[labelRequest](r)
	a, b := e.entry(r, "a", given.A), e.entry(r, "b", given.B)
	if a == b {
		r.reject("a and b are the same word")
	}
	class, known := input.ParseClass(given.Class)
	if !known {
		r.reject("class must be R, M, N, L or C")
	}
	if r.err != nil {
		return labelled{}, r.err
	}
	label := word.Label{A: a, B: b, Class: class}
	return describeLabel(label), e.labels.Add(r.Context(), label, given.Expect)
}

func (e *explorer) removeLabel(r *request) (labelled, error) {
	a, b, all := r.word("a"), r.word("b"), r.flag("all")
	var expected *string
	if r.query.Has("expect") {
		expected = new(r.text("expect"))
	}
	if r.err != nil {
		return labelled{}, r.err
	}
	label, err := e.labels.Remove(r.Context(), word.Parse(a), word.Parse(b), all, expected)
	if errors.Is(err, study.ErrNoLabel) {
		err = failf(http.StatusNotFound, "%v", err)
	}
	return describeLabel(label), err
}

// entry looks up the word w, which came in the parameter called name, and returns it as the lexicon names it. An
// unknown word makes the request fail, so that a typo never reaches the user's files.
func (e *explorer) entry(r *request, name, w string) word.Entry {
	words := e.index.words
	if id := words.ID(word.Parse(r.required(name, w))); id != word.None {
		return word.Parse(words.Name(id))
	}
	if r.err == nil {
		r.err = &wordkin.UnknownWordError{Word: w}
	}
	return word.Entry{}
}
