// Package build is the pipeline that makes a lexicon. In go [Options], which name a text, a word list and the other
// input files. Out comes a lexicon with its families and keys.
//
// [Run] takes these steps, and no step changes what an earlier one made. Say that an English text has the word
// governors.
//
//  1. Read the text, and find which spellings are forms of one word: governors is a form of governor (package inflect).
//  2. Count the words around each lexeme, which gives it a vector (packages corpus and space).
//  3. Gather every base that some source proposes. The rule for -or proposes govern as the base of governor (link.go).
//  4. Choose one first base for each word. A trained model rates the proposals, and the likeliest wins (package tree).
//  5. Give each link the probability that it keeps the meaning. Govern and governor are used alike, but corn and corner
//     are not (package validate).
//  6. Cut the trees into coherent families at the links that do not keep it (package family).
//  7. Work out the keys and compile the word table. Then apply the user's corrections and labels (correct.go).
//
// docs/architecture.md has the same steps as a picture. [Correct] and [Revise] apply corrections and labels to a
// finished lexicon, and do not need the inputs that it was built from.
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

// A Report holds what a build has to tell the user, and the lexicon's file does not keep.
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

	// Find the lexemes, how they are used, and every link that could join them.
	d, err := in.propose(ctx, o)
	if err != nil {
		return Result{}, err
	}
	result, words := Result{Report: d.report}, d.usage

	// Choose each word's base among the proposals. An untagged word may then get its part of speech from its rule.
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

	// Give each link the probability that it keeps the meaning. WordNet, if it was given, adds its evidence to the
	// model's.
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

	// Cluster the coherent families. Then work out the keys, and apply the user's labels and corrections.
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
