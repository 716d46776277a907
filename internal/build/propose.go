package build

import (
	"cmp"
	"context"
	"errors"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// This file has the first half of the pipeline, which ends with every link that some source proposes.

// usage holds a build's entries and how the corpus uses them: their frequencies, forms and vectors.
type usage struct {
	words  *word.Vocabulary
	forms  []word.Form
	space  *space.Space
	tokens int64
}

// A draft is a lexicon before any link is chosen or judged.
type draft struct {
	usage
	// text is closed, but still knows its spellings.
	text      *corpus.Text
	lexemes   inflect.Result
	links     *graph.Graph
	compounds []graph.Compound
	report    Report
}

// propose reads the corpus, finds its lexemes and their vectors, and gathers the links that could join them.
func (in *inputs) propose(ctx context.Context, o Options) (*draft, error) {
	text, err := corpus.Read(ctx, in.text, corpus.Options{
		Known: in.inflection.Known(), MinCount: o.MinCount, Encoding: o.Encoding, Field: o.Field, Memory: o.Memory, Skips: o.skips,
	})
	if err != nil {
		return nil, err
	}
	defer text.Close()
	if err := in.discountGlosses(ctx, text); err != nil {
		return nil, err
	}
	if o.KeepKeys != nil {
		if in.spellings, err = text.AllSpellings(ctx); err != nil {
			return nil, err
		}
	}
	text.AddCounts(in.frequencies)

	// Which spellings are forms of one word?
	d := &draft{text: text}
	if d.lexemes, err = inflect.Run(ctx, in.background.addForms(in.inflection, text), text); err != nil {
		return nil, err
	}
	if d.lexemes.Vocabulary.Len() == 0 {
		return nil, errors.New("the inputs hold no words")
	}

	// How is each lexeme used?
	counts, err := text.Count(ctx, d.lexemes.Lemmas)
	if err != nil {
		return nil, err
	}
	d.usage = usage{words: d.lexemes.Vocabulary, forms: d.lexemes.Forms, tokens: text.Tokens}
	if o.Compact {
		d.usage = d.rounded()
	}
	if d.space, err = newSpace(ctx, o, counts); err != nil {
		return nil, err
	}
	d.usage = in.background.adopt(d.usage)

	// Which could be made from which?
	in.marked, d.report = text.Compounds, Report{Skipped: text.Skipped, Omitted: o.skips.List()}
	if d.links, d.compounds, err = link(ctx, o, in, d.usage, d.lexemes.Lexemes); err != nil {
		return nil, err
	}
	if o.Vectors != "" && len(counts.Contexts) > 0 {
		d.links, err = withNearness(ctx, o, d.words, d.links)
	}
	return d, err
}

// Propose runs a build only until the links have been proposed, and returns them with the entries' forms. The model
// that chooses bases is trained on these.
func Propose(ctx context.Context, o Options) (tree.Proposals, []word.Form, error) {
	o.Seed, o.skips = cmp.Or(o.Seed, 1), &input.Skips{}
	in, err := readInputs(ctx, o)
	if err != nil {
		return tree.Proposals{}, nil, err
	}
	defer in.close()
	d, err := in.propose(ctx, o)
	if err != nil {
		return tree.Proposals{}, nil, err
	}
	return tree.Proposals{Words: d.words, Graph: d.links, Space: d.space, Language: o.language()}, d.forms, nil
}

// newSpace returns the vectors that the build goes by, or nil if there is neither a corpus nor a file of vectors. If
// there are both, the corpus gives them, and the file gives each link its nearness instead.
func newSpace(ctx context.Context, o Options, counts *corpus.Counts) (s *space.Space, err error) {
	switch {
	case len(counts.Contexts) > 0:
		s, err = space.New(ctx, counts, o.Seed)
	case o.Vectors != "":
		s, err = givenSpace(ctx, o, counts.Vocabulary)
	}
	if s != nil && o.Compact {
		s = s.Compact()
	}
	return s, err
}

func givenSpace(ctx context.Context, o Options, words *word.Vocabulary) (*space.Space, error) {
	rows, err := format.ReadVectors(ctx, o.file(o.Vectors), words)
	if err != nil {
		return nil, err
	}
	return space.FromVectors(words, rows), nil
}

func withNearness(ctx context.Context, o Options, words *word.Vocabulary, links *graph.Graph) (*graph.Graph, error) {
	given, err := givenSpace(ctx, o, words)
	if err != nil {
		return nil, err
	}
	return validate.WithNearness(ctx, words, links, given)
}
