package search

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Table maps tokens to their terms, for the tokens that an engine's own stemmer would get wrong. The tokens that share
// a key are called a group.
//
// Listed and unlisted words end up in one index, so the table's terms are chosen to fit that stemmer's stems:
//
//   - A stem belongs to the group that uses it most, and a group's term is the stem that most of its forms have. German
//     gehen has the term geh. So ging, which is listed, matches any unlisted form that is stemmed to geh.
//   - A group whose stem belongs to another gets a term that no stemmer can make. University owns univers, so all the
//     forms of universe are listed under universe=.
//   - If a group is in the table, so is every known word that would otherwise be stemmed into its term.
//   - Most engines can look a word up once more after stemming it. A group's other stems then lead to its term as well:
//     the line for ~ging also serves gingen and gingest.
//
// The file's size is limited. The commonest groups have their whole paradigms listed, in up to a quarter of the file, so
// they do not depend on which version of Snowball the engine has. The next groups have only the lines without which the
// engine would go wrong. The rarest are left to the engine's stemmer. An engine with no stemmer for the language gets
// every form that the corpus has, and then as many whole paradigms as fit.
type Table struct {
	Summary

	engine   Engine
	analyzer *Analyzer
	options  Options
	budget   budget
	// groups are in the order of falling frequency. groupOf finds them by their folded keys, and ownerOf by their stems.
	groups           []*group
	groupOf, ownerOf map[string]*group
}

// A listing says which of a group's tokens have lines.
type listing uint8

const (
	unlisted   listing = iota // none, since the group is not in the table
	attested                  // those with a frequency above 0
	exceptions                // those that the engine's stemmer would get wrong
	whole                     // all of them
)

// A Summary says what a table holds.
type Summary struct {
	// Forms counts the lexicon's forms that have a line, and Keys the groups that are in the table.
	Forms int `json:"forms"`
	Keys  int `json:"keys"`
	// Respellings counts the lines added for other spellings of those forms.
	Respellings int `json:"respellings"`
	// Unseen counts the lines added for predicted forms.
	Unseen int `json:"unseen"`
	// Stemmed counts the forms that need no line, since the engine's stemmer leads them to their term.
	Stemmed int `json:"stemmed"`
	// Compounds counts the keys that are indexed under their parts too.
	Compounds int        `json:"compounds"`
	Lines     int        `json:"lines"`
	Bytes     int        `json:"bytes"`
	LeftOut   []Omission `json:"left_out"`
}

// An Omission is the forms that were left out for one reason.
type Omission struct {
	Reason  string `json:"reason"`
	Forms   int    `json:"forms"`
	Example string `json:"example"`
}

// A budget limits a file, in bytes or in lines.
type budget struct {
	most, used int
	inLines    bool
}

func budgetFor(engine Engine, o Options) budget {
	const defaultBytes = 20_000_000 // the most that hosted Elasticsearch takes on every plan
	// With no stemmer to fall back on, or with compounds to split, a short file would give wrong results for too many words.
	if engine.shortLines > 0 && o.Size == 0 && o.Fallback.Name != "" && !o.Parts {
		return budget{most: engine.shortLines, inLines: true}
	}
	return budget{most: cmp.Or(o.Size, defaultBytes)}
}

func (b budget) cost(text string) int {
	if b.inLines {
		return strings.Count(text, "\n")
	}
	return len(text)
}

func (b budget) String() string {
	if b.inLines {
		return fmt.Sprintf("%d lines", b.most)
	}
	return fmt.Sprintf("%g MB", float64(b.most)/1e6)
}

// NewTable chooses which of a lexicon's words to list, and their terms.
func NewTable(ctx context.Context, engine Engine, s Setup, words []Word, stemmer Stemmer) (*Table, error) {
	t := &Table{
		Summary: Summary{LeftOut: []Omission{}}, engine: engine, analyzer: s.Analyzer, options: s.Options,
		budget:  budgetFor(engine, s.Options),
		groupOf: map[string]*group{}, ownerOf: map[string]*group{},
	}
	t.groupWords(words)
	err := t.chooseTerms(ctx)
	if s.Parts && err == nil {
		err = t.addParts(ctx, stemmer)
	}
	if err != nil {
		return nil, err
	}
	if s.Fallback.Name == "" {
		t.fillWithoutStemmer()
	} else {
		t.fillBeforeStemmer()
	}
	t.count()
	return t, ctx.Err()
}

// fillBeforeStemmer chooses the lines for an engine that stems whatever the table lacks. It lists the commonest groups
// whole, in a quarter of the budget, and then the exceptions of as many other groups as fit.
func (t *Table) fillBeforeStemmer() {
	for _, g := range t.groups {
		if g.frequency == 0 || t.budget.used >= t.budget.most/4 {
			break
		}
		t.admit(g, whole)
	}
	for _, g := range t.groups {
		t.admit(g, exceptions)
	}
}

// fillWithoutStemmer chooses the lines for an engine that has no stemmer for the language. There an unlisted form matches
// only itself, so it does no harm to list only part of a paradigm. We list the attested forms first, and then complete
// the paradigms that have the highest frequency per line. Frequency alone would be a poor guide, since a Polish verb has
// hundreds of forms.
func (t *Table) fillWithoutStemmer() {
	for _, g := range t.groups {
		if g.frequency > 0 {
			t.admit(g, attested)
		}
	}
	use := func(g *group) float32 { return g.frequency / float32(len(g.tokens)) }
	for _, g := range slices.SortedStableFunc(slices.Values(t.groups), func(a, b *group) int { return cmp.Compare(use(b), use(a)) }) {
		t.admit(g, whole)
	}
}

func (t *Table) looksUpStems() bool { return t.engine.looksUpStems && t.options.Fallback.Name != "" }

// admit puts a group into the table, together with the groups that it needs and those that they need in turn. If they do
// not all fit in the budget, it changes nothing.
func (t *Table) admit(g *group, l listing) {
	if g.listing >= l {
		return
	}
	needed := exceptions
	if t.options.Fallback.Name == "" {
		needed = attested
	}
	costs, total := map[*group]int{}, t.budget.used-g.cost
	for waiting := []*group{g}; len(waiting) > 0; waiting = waiting[1:] {
		next := waiting[0]
		if _, seen := costs[next]; seen || next != g && next.listing != unlisted {
			continue
		}
		how := needed
		if next == g {
			how = l
		}
		text, _ := t.lines(next, how)
		if costs[next], total = t.budget.cost(text), total+t.budget.cost(text); total > t.budget.most {
			return
		}
		waiting = append(waiting, next.needs...)
	}
	for admitted, n := range costs {
		admitted.listing, admitted.cost = needed, n
	}
	g.listing, t.budget.used = l, total
}

// count fills in the Summary, once the lines have been chosen.
func (t *Table) count() {
	full := fmt.Sprintf("rare words, for which a file of %s has no room", t.budget)
	for _, g := range t.groups {
		for _, token := range g.tokens {
			if g.listing == unlisted || g.listing == attested && token.frequency == 0 {
				t.omit(token.text, full)
			}
		}
		if g.listing == unlisted {
			continue
		}
		text, listed := t.lines(g, g.listing)
		t.Lines, t.Bytes = t.Lines+strings.Count(text, "\n"), t.Bytes+len(text)
		if t.Keys, t.Compounds = t.Keys+1, t.Compounds+min(len(g.parts), 1); g.listing == exceptions {
			t.Stemmed += len(g.tokens) - len(listed)
		}
		for _, token := range listed {
			switch {
			case token.predicted:
				t.Unseen++
			case token.respelled:
				t.Respellings++
			default:
				t.Forms++
			}
		}
	}
}

func (t *Table) omit(form, reason string) {
	at := slices.IndexFunc(t.LeftOut, func(o Omission) bool { return o.Reason == reason })
	if at < 0 {
		at, t.LeftOut = len(t.LeftOut), append(t.LeftOut, Omission{Reason: reason, Example: form})
	}
	t.LeftOut[at].Forms++
}

// listed returns the groups that are in the table, sorted by term.
func (t *Table) listed() []*group {
	groups := slices.DeleteFunc(slices.Clone(t.groups), func(g *group) bool { return g.listing == unlisted })
	slices.SortFunc(groups, func(a, b *group) int { return strings.Compare(a.term, b.term) })
	return groups
}

// Write writes the engine's file.
func (t *Table) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, g := range t.listed() {
		text, _ := t.lines(g, g.listing)
		_, _ = out.WriteString(text) // Flush reports a failure
	}
	return out.Flush()
}
