package compile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// An example is a known form with its lemma, such as cities and city. changes.go and guesses.go learn from examples how
// unknown words inflect. Both words are in their plain spelling, and lemma is the form's key at the level Lemma.
type example struct {
	spelling, lemma string
	frequency       float32
	cells           []word.Cell
	// attested is false for a form that only a dictionary or a rule gives. complete says that a dictionary gives its paradigm.
	attested, complete bool
	// weight is how much the example counts towards guessing the lemmas of new words.
	weight float32
}

const (
	// mostUnattested is about the most examples that are taken from forms which a dictionary has and the text lacks.
	mostUnattested = 200_000
	// unattestedWeight is the weight of such a form. It is low, since most of them are verb forms that nobody uses, and
	// the unknown words of a real text are not like that.
	unattestedWeight = 0.2
	// A word with only one form counts as a lemma for the guesses only if it is settledUse times as frequent as the
	// rarest words. A rarer one may be an inflected form whose other forms the text happens to lack.
	settledUse = 5
	// ruleSample is how many entries each rule is applied to.
	ruleSample = 300
)

// inflectionExamples returns the examples to learn from, sorted by spelling. Where several forms have the same plain
// spelling, the most frequent is kept.
func inflectionExamples(t *table.Table, lexemes []lexeme, in Input) ([]example, error) {
	frequency, least, size := map[string]float32{}, float32(math.Inf(1)), 0
	for _, f := range in.Forms {
		frequency[word.Fold(f.Spelling)] += f.Frequency
	}
	for _, e := range in.Vocabulary.Entries() {
		if _, hasForms := frequency[word.Fold(e.Lemma)]; !hasForms {
			frequency[word.Fold(e.Lemma)] = float32(e.Frequency)
		}
	}
	for _, f := range frequency {
		if f >= 1 {
			least = min(least, f)
		}
	}
	for _, l := range lexemes {
		size += len(l.Forms)
	}
	var examples []example
	var key []byte
	// Forms that the text lacks are taken from only one lexeme in every so many.
	every := 1 + (size-len(frequency))/mostUnattested
	for i, l := range lexemes {
		settled := l.Complete || len(l.Forms) > 1 || frequency[l.folded] >= settledUse*least || least > math.MaxFloat32
		for _, form := range l.Forms {
			if form.Share < 0.5 && form.Spelling != l.Lemma || l.id == word.None && i%every != 0 {
				continue
			}
			folded := word.Fold(form.Spelling)
			e := example{spelling: t.Plain(folded), cells: form.Cells, complete: l.Complete}
			if e.frequency, e.attested = frequency[folded]; !e.attested && i%every != 0 || strings.Contains(folded, "'") {
				continue
			}
			if e.attested && settled {
				e.weight = 1
			} else if settled {
				e.weight = unattestedWeight * float32(min(every, 5))
			}
			key = t.AppendKey(key[:0], folded, table.Lemma)
			e.lemma = t.Plain(word.Fold(string(key)))
			examples = append(examples, e)
		}
	}
	byRule, err := ruleExamples(t, in)
	examples = append(examples, byRule...)
	slices.SortStableFunc(examples, func(a, b example) int {
		if order := strings.Compare(a.spelling, b.spelling); order != 0 {
			return order
		}
		return cmp.Compare(b.frequency, a.frequency)
	})
	return slices.CompactFunc(examples, func(a, b example) bool { return a.spelling == b.spelling }), err
}

// ruleExamples makes more examples by applying the rules that are marked as inflection to a sample of the entries.
// Those rules know endings that a small text may lack.
func ruleExamples(t *table.Table, in Input) (examples []example, err error) {
	inflecting, err := rule.AnalyserOf(slices.DeleteFunc(slices.Clone(in.Graph.Rules), func(r graph.Rule) bool { return !r.Inflection }))
	if err != nil {
		return nil, err
	}
	for _, r := range inflecting.Rules() {
		for base, made := range sampleResults(r, in.Vocabulary) {
			if _, known := t.Spelling(made.Lemma); !known && !strings.Contains(made.Lemma, "'") {
				lemma := word.Fold(t.Key(base.Lemma, table.Lemma))
				examples = append(examples, example{spelling: t.Plain(word.Fold(made.Lemma)), lemma: t.Plain(lemma)})
			}
		}
	}
	return examples, nil
}

// sampleResults applies a rule to about ruleSample entries, spread evenly over the vocabulary, and yields each with its
// results.
func sampleResults(r rule.Rule, words *word.Vocabulary) func(yield func(base, made word.Entry) bool) {
	return func(yield func(base, made word.Entry) bool) {
		for id := 0; id < words.Len(); id += 1 + words.Len()/ruleSample {
			base := words.Entry(word.ID(id))
			for _, made := range r.Derive(base) {
				if !yield(base, made) {
					return
				}
			}
		}
	}
}
