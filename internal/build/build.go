// Package build is the pipeline. In go [Options], which name a text, a word list and the other input files. Out comes a
// lexicon. Given English text, it finds that governors is a form of governor, proposes govern as that word's base, checks
// that the two are used alike, and puts them in one family.
//
// [Run] reads from top to bottom as the picture in docs/architecture.md does, and no step changes what an earlier one
// made. [Correct] and [Revise] apply a user's corrections and labels to a finished lexicon, without its inputs.
package build

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// A Result is a lexicon, with what its build has to report.
type Result struct {
	Lexicon *lexicon.Lexicon
	Report
}

// A Report is what a lexicon's file does not keep.
type Report struct {
	// Training is nil without labels.
	Training *validate.Report
	// Skipped lists the files in the corpus's folders that were not read.
	Skipped []string
	Omitted []input.Skip
	// ChangedKeys is nil without Options.KeepKeys.
	ChangedKeys *int
}

// Run makes a lexicon.
func Run(ctx context.Context, o Options) (Result, error) {
	o.Seed, o.skips = cmp.Or(o.Seed, 1), &input.Skips{}
	// Small inputs come first, so that a fault in one costs no wait.
	in, err := readInputs(ctx, o)
	if err != nil {
		return Result{}, err
	}
	defer in.close()

	// The lexemes, how they are used, and the links that could join them.
	d, err := in.propose(ctx, o)
	if err != nil {
		return Result{}, err
	}
	result, words := Result{Report: d.report}, d.usage

	// One base for each word.
	links := tree.Choose(tree.Proposals{Words: in.background.pooled(words.words), Graph: d.links, Space: words.space, Language: o.language()})
	if words.words, err = tree.Tag(words.words, links); err != nil {
		return Result{}, err
	}
	linked := lexicon.Lexicon{
		Manifest: o.manifest(words.tokens), Vocabulary: words.words, Graph: links, Compounds: d.compounds,
		Forms: lexicon.Ready(words.forms), Space: lexicon.Ready(words.space), Hunspell: sync.OnceValues(in.storedDictionary),
		CellRates: lexicon.Ready(d.lexemes.CellRates),
	}
	if in.inflection.Open {
		linked.Manifest.MinCount = int(d.text.MinCount)
	}

	// Meaning: a probability for each pair.
	evidence, err := validate.EvidenceOf(ctx, &linked)
	if err != nil {
		return Result{}, err
	}
	model := cmp.Or(in.model, validate.Default())
	if o.Labels != "" {
		if model, result.Training, err = Train(ctx, evidence, in.labels, o.Validation); err != nil {
			return Result{}, o.file(o.Labels).Wrap(0, err)
		}
	}
	scorer := model.Scorer(evidence)
	if in.dictionary != nil {
		if links, err = in.dictionary.Weigh(ctx, scorer); err != nil {
			return Result{}, err
		}
	}
	if links, err = scorer.Given(links).Rate(ctx); err != nil {
		return Result{}, err
	}

	// Coherent families, then the user's labels and corrections, and the keys.
	weighed := linked
	weighed.Model = sync.OnceValues(model.Marshal)
	if weighed.Graph, err = family.Weigh(ctx, words.words, links, scorer.Given(links).Along); err != nil {
		return Result{}, err
	}
	if o.Compact {
		weighed.Graph = roundedLinks(weighed.Graph)
	}
	weighed = in.background.complete(weighed, words)
	settle(&weighed, in.labels)
	compiled, keys, err := in.compile(ctx, weighed, d.lexemes.Lexemes)
	if err != nil {
		return Result{}, err
	}
	if err = in.finish(ctx, o, compiled, keys, &result); err != nil || !in.inflection.Open {
		return result, err
	}
	result.Lexicon.RareCompounds, err = rareCompounds(ctx, d.text.Rare, result.Lexicon)
	return result, err
}

// compile gives a lexicon its word table, and the compounds that the table's splitter finds. It also returns the keys
// as they are before any correction or label.
func (in *inputs) compile(ctx context.Context, l lexicon.Lexicon, lexemes []word.Lexeme) (*lexicon.Lexicon, *lexicon.Keys, error) {
	forms, formsErr := l.Forms()
	dictionary, err := l.Hunspell()
	if err := cmp.Or(formsErr, err); err != nil {
		return nil, nil, err
	}
	language := lang.Of(l.Manifest.Language)
	source := compile.Input{
		Vocabulary: l.Vocabulary, Graph: l.Graph, Forms: forms, Keys: keysOf(&l, forms, nil), Lexemes: lexemes,
		Orthography: language.Orthography, Compounds: language.Compounds,
		NeedsDictionary: len(dictionary) > 0, Background: in.background.table(),
	}
	if source.Space, err = l.Space(); err != nil {
		return nil, nil, err
	}
	if in.dictionary != nil {
		source.Judge = in.dictionary.JudgeSplit
	}
	t, found, err := compile.Table(ctx, source)
	l.Table, l.Compounds = lexicon.Ready(t), oneEach(slices.Concat(l.Compounds, found))
	return &l, source.Keys, err
}

// Train fits a validation model to labels.
func Train(
	ctx context.Context, evidence *validate.Evidence, labels []word.Label, method string,
) (*validate.Model, *validate.Report, error) {
	model, report, err := validate.Train(ctx, evidence, labels, validate.Options{Method: validate.Method(method), Seed: evidence.Seed})
	return model, &report, err
}
