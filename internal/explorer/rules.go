package explorer

import (
	"cmp"
	"math"
	"net/http"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
)

// A ruleRecord is a rule with a histogram of its links' probabilities. The first bin counts those below 0.1, and so on.
type ruleRecord struct {
	wordkin.Rule
	Histogram [10]int `json:"histogram"`
}

// A ruleTable holds what the page shows about each rule.
type ruleTable struct {
	records []ruleRecord   // the rules with the most links come first
	places  map[string]int // each rule's index in records and links, by its name
	links   [][]int32      // each rule's links, the likeliest first
}

func newRuleTable(rules []wordkin.Rule, data *lexicon.Lexicon) *ruleTable {
	t := &ruleTable{records: []ruleRecord{}, places: map[string]int{}, links: make([][]int32, len(data.Graph.Rules))}
	for place, rule := range rules {
		t.records, t.places[rule.Name] = append(t.records, ruleRecord{Rule: rule}), place
	}
	for _, i := range rankLinks(data, func(probability float32) float32 { return -probability }) {
		link := data.Graph.Links[i]
		place := t.places[data.Graph.Rules[link.Rule].Name]
		t.links[place] = append(t.links[place], i)
		t.records[place].Histogram[min(9, int(10*link.Probability))]++
	}
	return t
}

// rankLinks returns the indexes of all links, sorted by a function of their probability, lowest first. Where that is
// equal to two decimal places, pairs of common words come first.
func rankLinks(l *lexicon.Lexicon, measure func(probability float32) float32) []int32 {
	ranks, order := make([]float64, len(l.Graph.Links)), make([]int32, len(l.Graph.Links))
	for i, link := range l.Graph.Links {
		ranks[i], order[i] = math.Round(100*float64(measure(link.Probability)))+1/(2+rarerFrequency(l, link)), int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(ranks[a], ranks[b]), int(a-b)) })
	return order
}

func rarerFrequency(l *lexicon.Lexicon, link graph.Link) float64 {
	return min(l.Vocabulary.Frequency(link.Base), l.Vocabulary.Frequency(link.Derived))
}

// ruleNamed returns a rule's number, or anyRule for "".
func (s *snapshot) ruleNamed(r *request, name string) int32 {
	if name == "" {
		return anyRule
	}
	number := slices.IndexFunc(s.data.Graph.Rules, func(rule graph.Rule) bool { return rule.Name == name })
	if number < 0 {
		r.err = cmp.Or[error](r.err, failf(http.StatusNotFound, "the lexicon has no rule %q", name))
	}
	return int32(number)
}

type rulesAnswer struct {
	Rules []ruleRecord `json:"rules"`
}

func (e *explorer) rules(*request) (rulesAnswer, error) {
	return rulesAnswer{e.current.Load().rules().records}, nil
}

type ruleAnswer struct {
	ruleRecord
	// Best lists the rule's links from the likeliest down, and Worst from the least likely up. No link is in both.
	Best  []wordkin.Link `json:"best"`
	Worst []wordkin.Link `json:"worst"`
}

func (e *explorer) rule(r *request) (ruleAnswer, error) {
	s := e.current.Load()
	name, limit := r.text("name"), r.count("limit", 20, maxLimit)
	if s.ruleNamed(r, name) == anyRule {
		r.reject("name is missing")
	}
	if r.err != nil {
		return ruleAnswer{}, r.err
	}
	data, table := s.data, s.rules()
	links := table.links[table.places[name]]
	half := (len(links) + 1) / 2
	worst := slices.Clone(links[half:])
	percent := func(i int32) int { return int(math.Round(100 * float64(data.Graph.Links[i].Probability))) }
	slices.SortStableFunc(worst, func(a, b int32) int { return percent(a) - percent(b) })
	return ruleAnswer{
		table.records[table.places[name]],
		describeAll(data, links[:min(limit, half)]), describeAll(data, worst[:min(limit, len(worst))]),
	}, nil
}
