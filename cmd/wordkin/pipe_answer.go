package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A request is a line of the pipe command's input.
type request struct {
	Ask   string
	Words []string
	Pairs [][2]string
	Level wordkin.Level
	// Threshold and All are the family command's flags.
	Threshold   *float64
	All         bool
	SkipUnknown bool
}

// A row holds the fields of one of the Python package's named tuples. It leaves out the words that were asked about,
// which Python already has.
type row map[string]any

// An answerer answers the pipe command's requests from one lexicon.
type answerer struct {
	// language is the code of a built-in lexicon, or "" for a file.
	language string
	lexicon  lazyLexicon
}

func (a *answerer) answer(ctx context.Context, line string) (any, error) {
	var r request
	if err := json.Unmarshal([]byte(line), &r); err != nil {
		return nil, err
	}
	switch r.Ask {
	case "language":
		return a.language, nil
	case "keys":
		return a.keys(ctx, r.Level, r.Words)
	case "partKeys":
		return a.partKeys(ctx, r.Level, r.Words)
	}
	lexicon, err := a.lexicon.whole()
	if err != nil {
		return nil, err
	}
	return rowMaker{lexicon}.answer(ctx, r)
}

// keys replaces each word by its key. Python remembers keys itself, and seldom asks for a word twice.
// So this asks the table, and not a Stemmer, whose cache would only take time and memory.
func (a *answerer) keys(ctx context.Context, name wordkin.Level, words []string) ([]string, error) {
	level, err := table.ParseLevel(string(name))
	if err != nil {
		return nil, err
	}
	worker := func() func(int) {
		buffer := make([]byte, 0, 128)
		return func(i int) { words[i] = string((*table.Table)(a.lexicon.table).AppendKey(buffer, words[i], level)) }
	}
	const fewWords = 256 // one core finishes so few words before another could wake up to help
	if len(words) > fewWords {
		return words, work.ForWith(ctx, len(words), worker)
	}
	replace := worker()
	for i := range words {
		replace(i)
	}
	return words, nil
}

func (a *answerer) partKeys(ctx context.Context, name wordkin.Level, words []string) ([][]string, error) {
	level, err := table.ParseLevel(string(name))
	if err != nil {
		return nil, err
	}
	parts := make([][]string, len(words))
	return parts, work.For(ctx, len(words), func(i int) { parts[i] = (*table.Table)(a.lexicon.table).PartKeys(words[i], level) })
}

// A rowMaker answers the questions that need the whole lexicon.
type rowMaker struct{ lexicon *wordkin.Lexicon }

func (a rowMaker) answer(ctx context.Context, r request) (any, error) {
	switch r.Ask {
	case "families":
		return rowsOf(ctx, r, r.Words, a.family)
	case "readings":
		return rowsOf(ctx, r, r.Words, a.readings)
	case "forms":
		return rowsOf(ctx, r, r.Words, a.forms)
	case "segments":
		return rowsOf(ctx, r, r.Words, a.segment)
	case "parts":
		return rowsOf(ctx, r, r.Words, a.parts)
	case "expansions":
		return rowsOf(ctx, r, r.Words, a.expand)
	case "scores":
		return rowsOf(ctx, r, r.Pairs, a.score)
	case "entries":
		return a.entries(ctx)
	}
	return nil, fmt.Errorf("unknown request %q", r.Ask)
}

// rowsOf returns the rows of each item, in order. It works on all cores.
func rowsOf[T any](ctx context.Context, r request, items []T, of func(request, T) ([]row, error)) ([][]row, error) {
	each, failures := make([][]row, len(items)), make([]error, len(items))
	if err := work.For(ctx, len(items), func(i int) { each[i], failures[i] = of(r, items[i]) }); err != nil {
		return nil, err
	}
	for _, err := range failures {
		if _, unknown := errors.AsType[*wordkin.UnknownWordError](err); err != nil && (!unknown || !r.SkipUnknown) {
			return nil, err
		}
	}
	return each, nil
}

func (a rowMaker) family(r request, w string) (rows []row, err error) {
	threshold := a.lexicon.Threshold()
	if r.Threshold != nil {
		threshold = *r.Threshold
	}
	if err := checkThreshold(threshold); err != nil {
		return nil, err
	}
	kin, err := a.lexicon.FamilyAt(w, threshold)
	var add func(root string, m *wordkin.Member)
	add = func(root string, m *wordkin.Member) {
		member := row{"root": root, "member": m.Word, "frequency": m.Frequency}
		if l := m.Link; l != nil {
			member["parent"], member["rule"], member["kind"], member["probability"] = l.Base, l.Rule, l.Kind, l.Probability
		}
		rows = append(rows, member)
		for _, child := range m.Children {
			add(root, child)
		}
	}
	for _, family := range kin.Families {
		for _, root := range shownTrees(family, r.All) {
			add(root.Word, root)
		}
	}
	return rows, err
}

func (a rowMaker) readings(_ request, w string) (rows []row, err error) {
	readings, err := a.lexicon.Analyse(w)
	for _, r := range readings {
		rows = append(
			rows,
			row{"lemma": r.Lemma, "pos": r.POS, "features": r.Features, "probability": r.Probability, "predicted": r.Predicted},
		)
	}
	return rows, err
}

func (a rowMaker) forms(_ request, w string) (rows []row, err error) {
	paradigms, err := a.lexicon.Forms(w)
	for _, p := range paradigms {
		for _, f := range p.Forms {
			rows = append(rows, row{
				"lemma": p.Lemma, "form": f.Form, "frequency": f.Frequency, "predicted": f.Predicted, "pos": f.POS, "features": f.Features,
			})
		}
	}
	return rows, err
}

func (a rowMaker) segment(_ request, w string) ([]row, error) {
	s, err := a.lexicon.Segment(w)
	plain, surface, roles := []string{}, []string{}, []string{}
	for _, m := range s.Morphemes {
		plain, surface, roles = append(plain, m.Plain), append(surface, m.Surface), append(roles, m.Role)
	}
	return []row{{"morphemes": plain, "surface": surface, "roles": roles, "bracketing": s.Bracketing}}, err
}

func (a rowMaker) parts(_ request, w string) ([]row, error) {
	parts, err := a.lexicon.Parts(w)
	return []row{{"parts": parts}}, err
}

func (a rowMaker) expand(r request, w string) (rows []row, err error) {
	terms, err := a.lexicon.Expand(w, r.Level)
	for _, t := range terms {
		rows = append(rows, row{"key": t.Key, "weight": t.Weight, "reason": string(t.Reason)})
	}
	return rows, err
}

func (a rowMaker) score(_ request, pair [2]string) ([]row, error) {
	probability, err := a.lexicon.Score(pair[0], pair[1])
	if err != nil {
		return nil, err
	}
	transparency, err := a.lexicon.Transparency(pair[0], pair[1])
	return []row{{"probability": probability, "transparency": transparency}}, err
}

func (a rowMaker) entries(ctx context.Context) ([]row, error) {
	figures, err := a.lexicon.WordFigures(ctx)
	rows := make([]row, len(figures))
	for i, f := range figures {
		rows[i] = row{"word": f.Word, "lemma": word.Parse(f.Word).Lemma, "frequency": f.Frequency, "root": f.Root}
	}
	return rows, err
}
