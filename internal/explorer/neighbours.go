package explorer

import (
	"cmp"
	"errors"

	"wordkin.example/wordkin"
)

type metricsAnswer struct {
	Metrics []wordkin.Neighbourhood `json:"metrics"`
}

type neighboursAnswer struct {
	metricsAnswer
	// FormOf is the lemma whose neighbours they are, if the word asked for is one of its forms.
	FormOf string `json:"formOf,omitempty"`
	// Unknown says that the word is not an entry, so its neighbours cannot be marked as family or series. Near lists the
	// words that it may be a typo for.
	Unknown bool     `json:"unknown,omitempty"`
	Near    []string `json:"near,omitempty"`
}

func (e *explorer) neighbours(r *request) (found neighboursAnswer, err error) {
	s, w, k := e.current.Load(), r.word("word"), r.count("k", 20, 200)
	if r.err != nil {
		return found, r.err
	}
	w = s.withAccents(w)
	kin, err := s.Family(w)
	switch unknown, lacks := errors.AsType[*wordkin.UnknownWordError](err); {
	case lacks:
		found.Unknown, found.Near = true, unknown.Near
	case err != nil:
		return found, err
	case kin.Rare || kin.Analysis != nil || kin.Parts != nil: // the word is not an entry, so any family found is another word's
		found.Unknown, found.FormOf, w = true, kin.FormOf, cmp.Or(kin.FormOf, w)
	case kin.FormOf != "":
		found.FormOf, w = kin.FormOf, kin.Families[0].Entries[0]
	default:
		w = kin.Families[0].Entries[0]
	}
	found.metricsAnswer, err = e.measure(r, func() ([]wordkin.Neighbourhood, error) { return s.similarity.SideBySide(r.Context(), w, k) })
	return found, err
}

func (e *explorer) compare(r *request) (metricsAnswer, error) {
	s, a, b := e.current.Load(), r.word("a"), r.word("b")
	if r.err != nil {
		return metricsAnswer{}, r.err
	}
	return e.measure(r, func() ([]wordkin.Neighbourhood, error) {
		return s.similarity.Compare(r.Context(), s.withAccents(a), s.withAccents(b))
	})
}

// measure calls ask when no other request is using the similarity metrics. Such requests are costly, because each
// trains two of the metrics, DPW and PHACTS.
func (e *explorer) measure(r *request, ask func() ([]wordkin.Neighbourhood, error)) (metricsAnswer, error) {
	select {
	case e.measuring <- struct{}{}:
		defer func() { <-e.measuring }()
	case <-r.Context().Done():
		return metricsAnswer{}, r.Context().Err()
	}
	found, err := ask()
	return metricsAnswer{found}, err
}
