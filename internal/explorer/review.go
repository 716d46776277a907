package explorer

import (
	"maps"
	"slices"
	"sync"
	"time"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// byUncertainty orders the links by how near their probability is to one half.
func byUncertainty(l *lexicon.Lexicon) []int32 {
	return rankLinks(l, func(probability float32) float32 { return max(probability-0.5, 0.5-probability) })
}

// ends identifies a pair of words regardless of their order, as word.Unordered gives it.
type ends = [2]word.ID

// reservations keep two reviewers, such as two browser tabs, from being given the same pairs to label.
type reservations struct {
	mutex      sync.Mutex
	byReviewer map[string]reservation
}

type reservation struct {
	pairs []ends
	until time.Time
}

const reservedFor = 30 * time.Minute

// renew releases a reviewer's pairs and reserves new ones. It tells choose which pairs the other reviewers hold, and
// reserves those that choose returns. Nothing is reserved for a reviewer without a name.
func (r *reservations) renew(reviewer string, choose func(taken map[ends]bool) []ends) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now, taken := time.Now(), map[ends]bool{}
	maps.DeleteFunc(r.byReviewer, func(name string, held reservation) bool { return name == reviewer || now.After(held.until) })
	for _, held := range r.byReviewer {
		for _, pair := range held.pairs {
			taken[pair] = true
		}
	}
	if pairs := choose(taken); reviewer != "" && pairs != nil {
		r.byReviewer[reviewer] = reservation{pairs, now.Add(reservedFor)}
	}
}

type reviewAnswer struct {
	Pairs []wordkin.Link `json:"pairs"`
	// Total counts the links of the rule that was asked for, or of all rules. Left counts those that are not yet judged.
	Total int `json:"total"`
	Left  int `json:"left"`
}

// review lists the most uncertain derivations that the user has not judged.
func (e *explorer) review(r *request) (reviewAnswer, error) {
	s := e.current.Load()
	rule, limit, reviewer := s.ruleNamed(r, r.text("rule")), r.count("limit", 50, maxLimit), r.text("reviewer")
	if r.err != nil {
		return reviewAnswer{}, r.err
	}
	labels, err := e.labels.Read()
	if err != nil {
		return reviewAnswer{}, err
	}
	var found reviewAnswer
	var open, queue []int32
	judged, links := s.judged(labels), s.data.Graph.Links
	for _, i := range s.uncertain() {
		if link := &links[i]; link.Rule == rule || rule == anyRule && link.Kind != graph.Inflection {
			if found.Total++; link.Source != graph.FromLabel && link.Source != graph.FromCorrection && !judged[link.Ends()] {
				open = append(open, i)
			}
		}
	}
	e.reservations.renew(reviewer, func(taken map[ends]bool) (own []ends) {
		var shared []int32
		listed := map[ends]bool{} // two rules may link the same pair
		for _, i := range open {
			switch pair := links[i].Ends(); {
			case len(queue) == limit:
				return own
			case listed[pair]:
			case taken[pair] && reviewer != "":
				listed[pair], shared = true, append(shared, i)
			default:
				listed[pair], queue, own = true, append(queue, i), append(own, pair)
			}
		}
		// There are too few free pairs, so we add some that others hold. We take them from the end, since their holders work
		// from the start.
		slices.Reverse(shared)
		queue = append(queue, shared[:min(len(shared), limit-len(queue))]...)
		return own
	})
	found.Pairs, found.Left = describeAll(s.data, queue), len(open)
	return found, nil
}

// judged returns the pairs that labels or corrections name.
func (s *snapshot) judged(labels []word.Label) map[ends]bool {
	judged := map[ends]bool{}
	add := func(first, second word.Entry) {
		for _, a := range s.data.Vocabulary.Find(first) {
			for _, b := range s.data.Vocabulary.Find(second) {
				judged[word.Unordered(a, b)] = true
			}
		}
	}
	for _, label := range labels {
		add(label.A, label.B)
	}
	corrections, _ := family.StoredCorrections(s.Corrections()) // they were applied, so they parse
	for _, kind := range []family.Directive{family.Join, family.Apart} {
		for a, b := range corrections.Pairs(kind) {
			add(a, b)
		}
	}
	return judged
}
