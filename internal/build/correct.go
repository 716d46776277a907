package build

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// These rules name the links that are added by a join line, by a base or form line, and by a label.
var (
	joinedRule    = graph.Rule{Name: "joined"}
	correctedRule = graph.Rule{Name: "corrected"}
	labelledRule  = graph.Rule{Name: "labelled"}
)

// A corrector applies corrections to its own copies of a lexicon's links, compounds and forms. It records in overruled
// what it removes, and the forms that it adds. The lexicon keeps that record, so that a correction can be taken back.
type corrector struct {
	words     *word.Vocabulary
	rules     []graph.Rule
	links     []graph.Link
	compounds []graph.Compound
	forms     []word.Form
	// cased gives the spellings in forms that have capitals, by their folded spelling. It is made when first needed.
	cased     map[string][]string
	overruled lexicon.Overruled
	// threshold is the cohesion from which a link keeps its two words in one coherent family.
	threshold float32
	// apart lists the pairs that must not share a coherent family. allowed knows those pairs and the user's own links, and
	// so can say whether a further join is possible.
	apart   [][2]word.ID
	allowed *family.Partition
}

// Correct returns a copy of a validated lexicon that has the given corrections in place of its own. Only the families
// of the words in added or removed lines get new keys.
//
// It first undoes the lexicon's old corrections. It then applies the base, root and form lines, the join lines, the
// apart lines, and last the lexicon's labels from the newest back. A label gives way if it conflicts with what has been
// applied before it.
func Correct(ctx context.Context, weighed *lexicon.Lexicon, corrections family.Corrections) (*lexicon.Lexicon, error) {
	earlier, err := keysBefore(weighed, corrections, nil)
	if err != nil {
		return nil, err
	}
	return correct(ctx, weighed, corrections, nil, earlier)
}

// correct does the work of Correct. own are the user's corrections, which win over the language's built-in ones
// wherever the two disagree. keys may be nil. If not, they are the lexicon's keys without corrections or labels, and are
// reused if it has neither. earlier says which words must keep the keys that they had.
func correct(ctx context.Context, weighed *lexicon.Lexicon, own family.Corrections, keys *lexicon.Keys,
	earlier earlierKeys) (*lexicon.Lexicon, error) {
	task := progress.Start(ctx, "forming families", 0)
	defer task.Finish()
	c, err := newCorrector(weighed)
	if err != nil {
		return nil, err
	}
	t, tableErr := weighed.Table()
	builtIn, err := family.StoredCorrections(weighed.Manifest.BuiltInCorrections)
	if err := cmp.Or(tableErr, err); err != nil {
		return nil, err
	}
	corrections := own.Over(builtIn)
	c.addUnattested(t, corrections)
	for a, b := range corrections.Pairs(family.Apart) {
		c.dropForm(a, b)
		c.dropForm(b, a)
	}
	moved := c.setOrigins(corrections.Origins())
	bases := c.detachSubtrees(moved)
	for a, b := range corrections.Pairs(family.Join) {
		if first, second := c.meanings(a), c.meanings(b); first != nil && second != nil {
			c.join(c.commonest(first), c.commonest(second), joinedRule)
		}
	}
	c.keepApart(corrections, bases)
	c.applyLabels(weighed.Manifest.Labels, bases)
	data := c.lexicon(*weighed)
	data.Corrections, data.Apart = own.String(), c.apart
	if keys == nil || len(corrections)+len(weighed.Manifest.Labels) > 0 {
		keys = keysOf(data, c.forms, corrections)
	}
	if t, err = compile.WithKeys(t, data, keys, corrections.Terms()); err != nil {
		return nil, err
	}
	data.Table = lexicon.Ready(earlier.apply(t, keys))
	return data, ctx.Err()
}

func keysOf(l *lexicon.Lexicon, forms []word.Form, corrections family.Corrections) *lexicon.Keys {
	return family.NewKeys(l, forms, corrections, lang.Of(l.Manifest.Language).Negating)
}

// addUnattested adds the forms that a correction names and that only the word table has, because a dictionary listed
// them and the corpus lacked them. A correction can move only the forms that are in c.forms.
func (c *corrector) addUnattested(t *table.Table, corrections family.Corrections) {
	for _, line := range corrections {
		for _, e := range line.Words {
			if c.meanings(word.Entry{Lemma: e.Lemma}) != nil {
				continue
			}
			readings := t.Readings(word.Fold(e.Lemma))
			for _, r := range readings {
				if id := c.words.Exactly(r.Entry); id != word.None {
					c.insertForm(word.Form{Spelling: r.Spelling, Entry: id, Share: 1 / float32(len(readings))})
				}
			}
		}
	}
}

// keepApart applies the apart lines. It also keeps the word of each root line apart from its former bases, so that
// after "root corner" no other path can bring corner back to corn.
func (c *corrector) keepApart(corrections family.Corrections, bases baseForest) {
	c.allowed = family.NewPartition(c.words.Len(), nil)
	for a, b := range corrections.Pairs(family.Apart) {
		for _, x := range c.meanings(a) {
			for _, y := range c.meanings(b) {
				c.separate(x, y)
			}
		}
	}
	for _, l := range c.links {
		if l.Source == graph.FromCorrection {
			c.allowed.Join(l.Base, l.Derived)
		}
	}
	for _, l := range c.overruled.Links {
		if bases.moved[l.Derived] == family.Root && !bases.descends(l.Base, l.Derived) {
			c.separate(l.Base, l.Derived)
		}
	}
}

func (c *corrector) separate(a, b word.ID) {
	if c.allowed.Separate(a, b) {
		c.apart = append(c.apart, [2]word.ID{a, b})
	}
}

// newCorrector starts from a lexicon as it was before its corrections. It removes what they added, and restores what
// they overruled.
func newCorrector(l *lexicon.Lexicon) (*corrector, error) {
	forms, err := l.Forms()
	old, added := l.Manifest.Overruled, map[word.Form]bool{}
	for _, f := range old.AddedForms {
		added[f] = true
	}
	c := &corrector{
		words: l.Vocabulary, threshold: l.Threshold(), rules: slices.Clone(l.Graph.Rules), compounds: slices.Concat(l.Compounds, old.Compounds),
		links: slices.DeleteFunc(slices.Concat(l.Graph.Links, old.Links), func(l graph.Link) bool { return l.Source == graph.FromCorrection }),
		forms: slices.DeleteFunc(slices.Clone(forms), func(f word.Form) bool { return added[f] }),
	}
	slices.SortStableFunc(c.compounds, func(a, b graph.Compound) int { return cmp.Compare(a.Word, b.Word) })
	for _, f := range old.Forms {
		c.insertForm(f)
	}
	return c, cmp.Or(err, c.check(old))
}

// check returns an error if the record of what was overruled names an entry, rule or kind that does not exist, as it
// may in a damaged file.
func (c *corrector) check(old lexicon.Overruled) error {
	outside := func(id word.ID) bool { return id < 0 || int(id) >= c.words.Len() }
	if slices.ContainsFunc(old.Forms, func(f word.Form) bool { return outside(f.Entry) }) ||
		slices.ContainsFunc(old.Compounds, func(x graph.Compound) bool { return outside(x.Word) || slices.ContainsFunc(x.Parts, outside) }) ||
		slices.ContainsFunc(old.Links, func(l graph.Link) bool {
			return outside(l.Base) || outside(l.Derived) || l.Rule < 0 || int(l.Rule) >= len(c.rules) || l.Kind > graph.Inflection
		}) {
		return errors.New("the lexicon's record of its corrections is damaged; build or copy it again")
	}
	return nil
}

// lexicon returns l with the corrector's parts. Its table's keys are still the old ones.
func (c *corrector) lexicon(l lexicon.Lexicon) *lexicon.Lexicon {
	l.Graph, l.Compounds, l.Forms = graph.New(c.words.Len(), c.rules, c.links), c.compounds, lexicon.Ready(c.forms)
	l.Corrections, l.Apart = "", nil
	l.Manifest.Overruled = c.overruled
	return &l
}

// meanings returns the entries that a word of a correction can stand for: those spelled so, or else those of which it
// is a form.
func (c *corrector) meanings(e word.Entry) []word.ID {
	return c.words.Meanings(c.forms, e)
}

func (c *corrector) commonest(ids []word.ID) word.ID {
	return slices.MaxFunc(ids, func(a, b word.ID) int { return cmp.Compare(c.words.Frequency(a), c.words.Frequency(b)) })
}

func (c *corrector) rule(r graph.Rule) int32 {
	if !slices.Contains(c.rules, r) {
		c.rules = append(c.rules, r)
	}
	return int32(slices.Index(c.rules, r))
}

func (c *corrector) addLink(l graph.Link) {
	l.Source, l.Confidence, l.Probability, l.Cohesion = graph.FromCorrection, 1, 1, 1
	c.links = append(c.links, l)
}

// join links two words without saying that one is made from the other.
func (c *corrector) join(a, b word.ID, rule graph.Rule) {
	c.addLink(graph.Link{Base: a, Derived: b, Rule: c.rule(rule), Rank: graph.Unranked})
}

// extract removes the items that match from a list, and returns them.
func extract[T any](list *[]T, matches func(T) bool) (removed []T) {
	*list = slices.DeleteFunc(*list, func(item T) bool {
		match := matches(item)
		if match {
			removed = append(removed, item)
		}
		return match
	})
	return removed
}

func compareForms(a, b word.Form) int {
	return cmp.Or(strings.Compare(a.Spelling, b.Spelling), cmp.Compare(a.Entry, b.Entry))
}
