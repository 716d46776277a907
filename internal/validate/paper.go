package validate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// A rule's reliability is the share of its labelled pairs that are R. A training pair must not see its own label in that
// feature, so we split the training set into reliabilityFolds parts and take each part's reliabilities from the others.
// Leaving out just the one pair would leak too: the value would dip exactly where the label is R.
const reliabilityFolds = 10

// A paperModel is the classifier of Zeller et al., section 5.
type paperModel struct {
	Features    []string       `json:"features"`
	TopRules    []string       `json:"topRules"`
	Reliability *reliabilities `json:"reliability"`
	Classifier  *learn.SVM     `json:"classifier"`

	columns []int
}

// reliabilities counts how often each rule is on the path of a labelled pair, and how many of those pairs are of class
// R.
type reliabilities struct {
	All    tally            `json:"all"`
	ByRule map[string]tally `json:"byRule"`
}

type tally struct {
	Related int `json:"related"`
	Total   int `json:"total"`
}

func (t tally) with(related bool) tally {
	if t.Total++; related {
		t.Related++
	}
	return t
}

func (e *Evidence) countReliabilities(examples []Example) *reliabilities {
	r := &reliabilities{ByRule: map[string]tally{}}
	for _, x := range examples {
		for _, step := range x.Path {
			name := e.Graph.Rules[e.Graph.Links[step.Link].Rule].Name
			r.All, r.ByRule[name] = r.All.with(x.Related()), r.ByRule[name].with(x.Related())
		}
	}
	return r
}

// of returns a rule's reliability: the share of its uses that are in pairs of class R. A rule that no labelled pair
// uses gets the share over all rules.
func (r *reliabilities) of(rule string) float64 {
	t := cmp.Or(r.ByRule[rule], r.All)
	return float64(t.Related) / float64(max(1, t.Total))
}

func (r *reliabilities) commonest(n int) []string {
	names := slices.SortedFunc(maps.Keys(r.ByRule), func(a, b string) int {
		return cmp.Or(r.ByRule[b].Total-r.ByRule[a].Total, cmp.Compare(a, b))
	})
	return names[:min(n, len(names))]
}

// PaperRows returns a row of PaperFeatures for each pair of a training set and of a test set. All the pairs must have
// paths. One feature, rule reliability, depends on labels. It uses only those of the training set, and never the label
// of the row's own pair.
func (e *Evidence) PaperRows(ctx context.Context, train, test []Example, seed uint64) (trainRows, testRows [][]float64, err error) {
	p, all := e.paper(), e.countReliabilities(train)
	top := all.commonest(topRules)
	others := make([]*reliabilities, len(train))
	for _, fold := range Folds(train, reliabilityFolds, seed) {
		r := e.countReliabilities(learn.Pick(train, fold.Train))
		for _, i := range fold.Test {
			others[i] = r
		}
	}
	rows := make([][]float64, len(train)+len(test))
	err = work.For(ctx, len(rows), func(i int) {
		if i < len(train) {
			rows[i] = p.row(train[i].Pair, top, others[i])
		} else {
			rows[i] = p.row(test[i-len(train)].Pair, top, all)
		}
	})
	return rows[:len(train):len(train)], rows[len(train):], err
}

func fitPaper(ctx context.Context, e *Evidence, examples []Example, options Options) (*paperModel, error) {
	examples = slices.DeleteFunc(slices.Clone(examples), func(x Example) bool { return x.Path == nil })
	if err := checkClasses(examples, "labelled pairs that the lexicon links"); err != nil {
		return nil, err
	}
	m := &paperModel{Reliability: e.countReliabilities(examples)}
	m.TopRules = m.Reliability.commonest(topRules)
	for column, feature := range PaperFeatures() {
		if feature.selectedBy(options.Features) {
			m.Features, m.columns = append(m.Features, feature.Name), append(m.columns, column)
		}
	}
	if m.columns == nil {
		return nil, errNoFeatures
	}
	rows, _, err := e.PaperRows(ctx, examples, nil, options.Seed)
	if err != nil {
		return nil, err
	}
	related, foldOf := make([]bool, len(examples)), make([]int, len(examples))
	for f, fold := range Folds(examples, 3, options.Seed) {
		for _, i := range fold.Test {
			rows[i], related[i], foldOf[i] = learn.Pick(rows[i], m.columns), examples[i].Related(), f
		}
	}
	m.Classifier, err = learn.FitSVM(ctx, rows, related, learn.SVMFitOptions{Folds: foldOf, Seed: options.Seed})
	return m, err
}

// prepare checks a model that was read from a file, and finds the column of each feature that it names.
func (m *paperModel) prepare() (err error) {
	if m.Classifier == nil || m.Reliability == nil || len(m.TopRules) > topRules {
		return errors.New("a part is missing")
	}
	if m.columns, err = columnsNamed(PaperFeatures(), m.Features); err != nil {
		return err
	}
	return m.Classifier.Check(len(m.columns))
}

// probability returns the probability that a pair is of class R. It is 0 for a pair without a path, because the paper
// judges only pairs that the lexicon already puts in one family.
func (m *paperModel) probability(e *Evidence, pair Pair) float64 {
	if pair.Path == nil {
		return 0
	}
	return m.Classifier.Probability(learn.Pick(e.paper().row(pair, m.TopRules, m.Reliability), m.columns))
}
