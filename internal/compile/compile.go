// Package compile is the last step of a build. A lexicon's lexemes, links and keys go in, and the word table that a
// stemmer needs comes out. All the counting and fitting that unknown words call for is done here, once, so that the
// stemmer only looks things up. For English it learns, for example:
//
//   - that cities leads to city by dropping ies and adding y (words.go)
//   - that an unknown word in -ies is nearly always a form of the known word in -y, if there is one (changes.go)
//   - that it is likely a form of a new lemma in -y even if there is none (guesses.go)
//   - that the rule for -ness takes iness back to y (derivations.go)
//   - that sun and light are common parts of compounds, and need no letter between them (compounds.go)
package compile

import (
	"context"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// Input is what a table is made from.
type Input struct {
	Vocabulary *word.Vocabulary
	Graph      *graph.Graph
	Forms      []word.Form
	Keys       *lexicon.Keys
	// Lexemes are the paradigms that a form table or a treebank gave. They need not all be entries.
	Lexemes []word.Lexeme
	// Orthography and Compounds are what the language declares in its language.json.
	Orthography table.Orthography
	Compounds   CompoundHabits
	// NeedsDictionary says that the lexicon keeps a Hunspell dictionary for unknown words.
	NeedsDictionary bool
	// Background, if set, is a table to add to. What it has learned about unknown words is kept, since it has
	// seen far more of the language than the few words that are added.
	Background *table.Table
	// Space, if set, has the entries' vectors.
	Space *space.Space
	// Judge, if set, gives further evidence on whether an entry is a compound of two words, as log odds.
	Judge func(whole word.Entry, split table.Split) float32
}

// Table compiles a word table, and returns it with the entries that it found to be compounds. The table still lacks its
// indexes of derivations and compounds, which [WithKeys] adds.
func Table(ctx context.Context, in Input) (*table.Table, []graph.Compound, error) {
	task := progress.Start(ctx, "compiling the word table", 0)
	defer task.Finish()
	parts := table.Parts{Settings: table.Settings{Orthography: in.Orthography}}
	if in.Background != nil {
		parts = in.Background.Parts
		parts.Words = parts.Words.Before(parts.Built)
	}
	parts.NeedsDictionary = in.NeedsDictionary
	base := table.New(parts)
	lexemes := newLexemes(in, base)
	parts.Words = addWords(base, lexemes, in)
	parts.Built = parts.Words.Extent()
	if in.Background != nil {
		t := table.New(parts)
		compounds, err := splitNewEntries(ctx, t, base, in)
		return t, compounds, err
	}

	// Compounds and inflections are learned side by side, since neither needs the other, and each often uses only one
	// core.
	var group errgroup.Group
	var fitted fittedCompounds
	bare := parts
	group.Go(func() (err error) {
		fitted, err = fitCompounds(ctx, bare, in)
		return err
	})
	group.Go(func() error {
		examples, err := inflectionExamples(table.New(bare), lexemes, in)
		if err == nil {
			parts.Inflections, parts.StemBias, err = fitInflections(ctx, examples)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	parts.Compounding, parts.Weights = fitted.settings, weightIndex(fitted.weights)
	return table.New(parts), fitted.compounds, nil
}

// WithKeys completes a table with all that a correction can change: the keys, the terms, and the indexes of compounds
// and derivations. It starts from the words as they were built, and writes new records only for the spellings whose
// keys differ. So a correction to a dictionary of millions of forms is quick, and taking it back leaves nothing behind.
func WithKeys(t *table.Table, l *lexicon.Lexicon, keys *lexicon.Keys, terms []string) (*table.Table, error) {
	parts := t.Parts
	parts.Words = parts.Words.Before(parts.Built)
	parts.Words = changeKeys(table.New(parts), keys)
	parts.Terms, parts.Ambiguous, parts.Compounds = terms, keys.Ambiguous, compoundIndex(l)
	var err error
	parts.Derivations, err = compileDerivations(t, l.Vocabulary, l.Graph, keys.RuleLevels)
	return table.New(parts), err
}
