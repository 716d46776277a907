package explorer

import (
	"cmp"
	"math"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/analogy"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/word"
)

type pairAnswer struct {
	wordkin.Verdict
	// FormA and FormB are the words as asked for, where those are inflected forms of A and B: went, for go.
	FormA string `json:"formA,omitempty"`
	FormB string `json:"formB,omitempty"`
	// Support has an element for each link of the path.
	Support []support `json:"support"`
	// Labels are the classes that the label file gives the pair, the oldest first. Label is the last, which is in force,
	// or "".
	Labels []string `json:"labels"`
	Label  string   `json:"label"`
}

// support is the evidence for the rule of a link: how many links the rule makes, how reliable they are, and some
// examples.
type support struct {
	Rule        string  `json:"rule"`
	Links       int     `json:"links"`
	Reliability float64 `json:"reliability"`
	// Analogies are related pairs of the same rule that change in just the same way. For happy and happiness, lazy and
	// laziness would be one, but kind and kindness would not.
	Analogies []wordkin.Link `json:"analogies"`
}

func (e *explorer) pair(r *request) (pairAnswer, error) {
	s, a, b := e.current.Load(), r.word("a"), r.word("b")
	if r.err != nil {
		return pairAnswer{}, r.err
	}
	a, b = s.withAccents(a), s.withAccents(b)
	verdict, err := s.Why(a, b)
	if err != nil {
		return pairAnswer{}, err
	}
	found := pairAnswer{Verdict: verdict, Support: []support{}, Labels: []string{}}
	found.FormA, found.FormB = s.asForm(a), s.asForm(b)
	for _, link := range verdict.Path {
		found.Support = append(found.Support, s.supportOf(link))
	}
	labels, err := e.labels.Read()
	for _, label := range study.History(labels, word.Parse(verdict.A.Word), word.Parse(verdict.B.Word)) {
		found.Label = label.Class.String()
		found.Labels = append(found.Labels, found.Label)
	}
	return found, err
}

// asForm returns a word's spelling if it is an inflected form, and otherwise "".
func (s *snapshot) asForm(w string) string {
	if kin, _ := s.Family(w); kin.FormOf != "" {
		return word.Parse(w).Lemma
	}
	return ""
}

// supportOf finds the support for a link. It goes through the rule's links from the likeliest down, collects those that
// form an analogy with this one, and keeps the few that make the best examples.
func (s *snapshot) supportOf(link wordkin.Link) support {
	const shown, candidates, tried = 6, 200, 5000
	data, table := s.data, s.rules()
	place := table.places[link.Rule]
	a, b := word.Fold(word.Parse(link.Base).Lemma), word.Fold(word.Parse(link.Derived).Lemma)
	var analogous []int32
	for n, i := range table.links[place] {
		other := data.Graph.Links[i]
		if other.Probability < wordkin.DefaultThreshold || len(analogous) == candidates || n == tried {
			break
		}
		c, d := word.Fold(data.Vocabulary.Lemma(other.Base)), word.Fold(data.Vocabulary.Lemma(other.Derived))
		if c != a && analogy.Holds(a, b, c, d) {
			analogous = append(analogous, i)
		}
	}
	// A good example has common words, and is certainly related. The eighth power makes certainty count most.
	appeal := func(i int32) float64 {
		other := data.Graph.Links[i]
		return math.Log(2+rarerFrequency(data, other)) * math.Pow(float64(other.Probability), 8)
	}
	slices.SortStableFunc(analogous, func(i, j int32) int { return cmp.Compare(appeal(j), appeal(i)) })
	record := table.records[place]
	return support{link.Rule, record.Links, record.Reliability, describeAll(data, analogous[:min(shown, len(analogous))])}
}
