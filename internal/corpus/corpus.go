// Package corpus counts the words of a text, and the words that occur near them, as in Zeller et al. (2014), section 3.1.
//
// In go files of running or tagged text, in many formats (source.go). [Read] gives their spellings with their counts,
// such as governor and governors. The caller works out which lemma each spelling belongs to. [Text.Count] then gives a
// matrix that says how often each lemma has each context within five words: how often governor stands near state.
//
// The text is read only once. It is cut into parts, and each part holds a list of its distinct tokens, which we call
// types, and its sentences as numbers (part.go). A count file is a series of such parts. The totals over all parts decide
// which spellings are words (tally.go), in which letter case (casing.go), and which are contexts (contexts.go). Then the
// windows of each part are counted (windows.go), and the results are merged (merge.go).
//
// All sums are of integers, so the counts are the same bit for bit whatever the cores, the memory, or the division into files.
package corpus

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// Options say how to read a corpus.
type Options struct {
	// Known lists the spellings that the caller already has, as from a word list. They are counted however rare they are,
	// and their letter case is trusted.
	Known []string
	// MinCount is how often another spelling must occur to be common. The default grows with the corpus.
	MinCount int
	// Encoding is that of files which are not UTF-8.
	Encoding string
	// Field names the text in JSON and tables. The default is "text".
	Field string
	// Memory is the limit of the whole process in bytes. The default is 4 GiB.
	Memory int64
	// Skips, if set, is told of the records and lemmas that are passed over.
	Skips *input.Skips
}

// A Text is a corpus that has been read.
type Text struct {
	// Spellings are those of the untagged tokens, each in its usual letter case. They include Options.Known.
	Spellings []Spelling
	// Tagged are the distinct tagged tokens, sorted by headword without regard to letter case.
	Tagged []Tagged
	// Compounds are the lemmas whose parts a treebank marked, such as tiede#kunta. One may be listed several times.
	Compounds []Compound
	// Tokens counts words and numbers, not punctuation.
	Tokens int64
	// MinCount is how often a spelling that was not known had to occur to be common.
	MinCount int64
	// Rare has the words that fell under the default MinCount. It is nil if the options gave a MinCount, or if the text is
	// very large (see rareWords).
	Rare []string
	// Skipped lists the files in folders that were not read.
	Skipped []string

	parts *tokenised
	units []unit
}

// A Spelling is a word as the text writes it, with its count. Known says that the caller or a tagger supplied it. Common
// says that neither did, but that it is frequent enough to be an entry.
type Spelling struct {
	Text string
	// Opening is the part of Count that starts a sentence or a quotation.
	Count, Opening float64
	Common, Known  bool
}

// Tagged is a form with what a tagger said of it. Lemma is "" where unknown.
type Tagged struct {
	Form, Lemma string
	input.Tag
	// Cell is zero unless the corpus has Universal tags.
	Cell  word.Cell
	Count int64
}

// Headword is the lemma or, for lack of one, the form.
func (t Tagged) Headword() string { return cmp.Or(t.Lemma, t.Form) }

// Counts is a sparse matrix with a row for each entry and a column for each context. A cell says how often the two stand
// within Window words of each other.
type Counts struct {
	Vocabulary *word.Vocabulary
	// Contexts names the columns, most frequent first.
	Contexts []string
	// The cells of entry i are those of Columns and Values from Starts[i] up to Starts[i+1], with columns ascending. If
	// there would be more than MaxCells, the longest rows keep only their cells of highest local mutual information.
	Starts  []int
	Columns []uint16
	Values  []float32
	// RowSums and ColumnSums are the totals of the whole matrix, including any cells that were dropped.
	RowSums, ColumnSums []float64
}

// Read reads corpus files, count files and folders of them; "-" is standard
// input. With no paths it gives an empty text. Call Close when done.
func Read(ctx context.Context, paths []string, options Options) (*Text, error) {
	return read(ctx, paths, options, newBudget(options.Memory))
}

func read(ctx context.Context, paths []string, options Options, limits budget) (*Text, error) {
	files, skipped, err := Files(paths, options.Field)
	if err != nil {
		return nil, err
	}
	text := &Text{Skipped: skipped, parts: &tokenised{budget: limits, store: store{room: limits.stored}}}
	if len(files) == 0 {
		return text, nil
	}
	if err = readParts(ctx, files, options, limits, text.parts.keep); err == nil {
		err = text.findSpellings(ctx, options)
	}
	if errors.Is(err, errNoWords) || errors.Is(err, errUnspaced) {
		err = aboutCorpus(paths, err)
	}
	if err != nil {
		text.Close()
		return nil, err
	}
	return text, nil
}

func (t *Text) findSpellings(ctx context.Context, options Options) error {
	task := progress.Start(ctx, "counting spellings", 0)
	defer task.Finish()
	table := newUnitTable(t, options.Known)
	if err := t.parts.mendHyphens(ctx, table.cased); err != nil {
		return err
	}
	seen, err := t.parts.tally(ctx, table.cased, options.MinCount)
	if err != nil {
		return err
	}
	t.Tokens, t.MinCount = t.parts.tokens, seen.minCount
	table.resolve(seen)
	options.Skips.Add(input.Skip{What: "lemmas with digits or symbols", Count: len(table.notWords)})
	if options.MinCount == 0 && t.MinCount > 1 {
		if t.Rare, err = t.parts.rareWords(ctx, table); err != nil {
			return err
		}
	}
	if err := t.parts.mapTypes(ctx, table); err != nil {
		return err
	}
	t.units = table.units
	for _, un := range t.units {
		for _, target := range un.targets {
			tokens, s := float64(float64(un.count)*target.share), &t.Spellings[target.spelling]
			s.Count, s.Opening = s.Count+tokens, s.Opening+float64(tokens*un.opening)
		}
	}
	return nil
}

// Count counts the contexts of each entry. It can be called once.
func (t *Text) Count(ctx context.Context, lemmas Lemmas) (*Counts, error) {
	return t.count(ctx, lemmas, MaxCells)
}

func (t *Text) count(ctx context.Context, lemmas Lemmas, maxCells int) (*Counts, error) {
	counts := &Counts{Vocabulary: lemmas.Vocabulary}
	if t.Tokens == 0 {
		counts.Starts = make([]int, counts.Vocabulary.Len()+1)
		return counts, nil
	}
	runs, err := t.parts.countWindows(ctx, t.plan(lemmas, counts))
	if err != nil {
		return nil, err
	}
	return counts, t.parts.merge(ctx, runs, counts, maxCells)
}

// Discount subtracts a part of the text from the spellings' counts, and leaves the contexts as they are. A build uses it
// so that WordNet's glosses give words contexts without making them look frequent. The part must have been read with the
// text's spellings as Options.Known.
func (t *Text) Discount(part *Text) {
	counts := make(map[string]float64, len(part.Spellings))
	for _, s := range part.Spellings {
		counts[s.Text] = s.Count
	}
	for i := range t.Spellings {
		s := &t.Spellings[i]
		left := max(0, math.Round(s.Count-counts[s.Text]))
		s.Count, s.Opening, s.Common = left, min(s.Opening, left), s.Common && left >= float64(t.MinCount)
	}
	t.Tokens -= part.Tokens
}

// Close frees what was spilled to disk.
func (t *Text) Close() { t.parts.store.close() }

// tokenised is a whole corpus as a list of parts, whose bytes lie in a store.
type tokenised struct {
	budget
	store  store
	parts  []storedPart
	tokens int64
}

type storedPart struct {
	tokens           int64
	types, sentences blob
	units            blob // set by mapTypes
}

func (t *tokenised) keep(p part) error {
	types, typesErr := t.store.put(p.types)
	sentences, err := t.store.put(p.sentences)
	t.parts = append(t.parts, storedPart{tokens: p.tokens, types: types, sentences: sentences})
	t.tokens += p.tokens
	if typesErr != nil {
		return typesErr
	}
	return err
}

// each is work.ForWith for work that can fail, on as many cores as the memory allows.
func (b budget) each(ctx context.Context, n int, worker func() func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, b.workers) {
		group.Go(func() error {
			body := worker()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := body(i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// eachTypeList visits the encoded types of every part, in parallel.
func (t *tokenised) eachTypeList(ctx context.Context, visit func(p *storedPart, types []byte) error) error {
	return t.each(ctx, len(t.parts), func() func(int) error {
		var buffer []byte
		return func(i int) error {
			types, err := t.store.get(t.parts[i].types, &buffer)
			if err != nil {
				return err
			}
			return visit(&t.parts[i], types)
		}
	})
}
