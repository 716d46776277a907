// Package build is the pipeline. Run reads from top to bottom as the picture in
// docs/architecture.md does, and no step changes what an earlier one made.
package build

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/space"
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

	// Spellings, their lexemes, and how those are used.
	text, err := corpus.Read(ctx, in.text, corpus.Options{Known: in.inflection.Known(), MinCount: o.MinCount, Encoding: o.Encoding, Field: o.Field, Memory: o.Memory, Skips: o.skips})
	if err != nil {
		return Result{}, err
	}
	defer text.Close()
	if err := in.discountGlosses(ctx, text); err != nil {
		return Result{}, err
	}
	if o.KeepKeys != nil {
		if in.spellings, err = text.AllSpellings(ctx); err != nil {
			return Result{}, err
		}
	}
	text.AddCounts(in.frequencies)
	lexemes, err := inflect.Run(ctx, in.background.addForms(in.inflection, text), text)
	if err != nil {
		return Result{}, err
	}
	if lexemes.Vocabulary.Len() == 0 {
		return Result{}, errors.New("the inputs hold no words")
	}
	counts, err := text.Count(ctx, lexemes.Lemmas)
	if err != nil {
		return Result{}, err
	}
	result := Result{Report: Report{Skipped: text.Skipped}}
	words := usage{words: lexemes.Vocabulary, forms: lexemes.Forms, tokens: text.Tokens}
	if o.Compact {
		words = words.rounded()
	}
	if words.space, err = newSpace(ctx, o, counts); err != nil {
		return Result{}, err
	}
	words = in.background.adopt(words)

	// Links by form: given, made by rules, or discovered.
	in.marked, result.Omitted = text.Compounds, o.skips.List()
	links, compounds, err := link(ctx, o, in, words, lexemes.Lexemes)
	if err != nil {
		return Result{}, err
	}

	// A forest by form alone, which validation reads.
	counted := in.background.pooled(words.words)
	links = tree.Rank(counted, tree.Prune(counted, tree.Rank(counted, links)))
	if words.words, err = tree.Tag(words.words, links); err != nil {
		return Result{}, err
	}
	if o.Vectors != "" && len(counts.Contexts) > 0 {
		if links, err = withNearness(ctx, o, words.words, links); err != nil {
			return Result{}, err
		}
	}
	linked := lexicon.Lexicon{
		Manifest: o.manifest(words.tokens), Vocabulary: words.words, Graph: links, Compounds: compounds,
		Forms: lexicon.Ready(words.forms), Space: lexicon.Ready(words.space), Hunspell: sync.OnceValues(in.storedDictionary),
		CellRates: lexicon.Ready(lexemes.CellRates),
	}

	if in.inflection.Open {
		linked.Manifest.MinCount = int(text.MinCount)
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

	// Each word's base is chosen for good, now with meaning in view.
	if links, err = scorer.Given(links).Rate(ctx); err != nil {
		return Result{}, err
	}
	links = tree.Rank(counted, links)

	// Coherent families, the user's last word, and the keys.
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
	compiled, keys, err := in.compile(ctx, weighed, lexemes.Lexemes)
	if err != nil {
		return Result{}, err
	}
	if err = in.finish(ctx, o, compiled, keys, &result); err != nil || !in.inflection.Open {
		return result, err
	}
	result.Lexicon.RareCompounds, err = rareCompounds(ctx, text.Rare, result.Lexicon)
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

// usage is the entries, and what the corpus says of them.
type usage struct {
	words  *word.Vocabulary
	forms  []word.Form
	space  *space.Space
	tokens int64
}

// newSpace returns nil if there is neither a corpus nor a file of vectors. Beside a corpus, the file is for nearness.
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

// Train fits a validation model to labels.
func Train(ctx context.Context, evidence *validate.Evidence, labels []word.Label, method string) (*validate.Model, *validate.Report, error) {
	model, report, err := validate.Train(ctx, evidence, labels, validate.Options{Method: validate.Method(method), Seed: evidence.Seed})
	return model, &report, err
}
