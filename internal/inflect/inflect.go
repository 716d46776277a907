// Package inflect says which spellings are forms of one word.
//
// In go a text's spellings with their counts, and whatever is known already: a word list, a table of forms, a tagger's
// lemmas, a Hunspell dictionary or inflection rules. Out come lexemes, such as see with sees, saw and seen, and the share
// of each spelling's tokens that goes to each of its readings. [Run] goes in four steps:
//
//  1. Enter the known lemmas and their forms in a dictionary (dictionary.go, tagged.go).
//  2. Count other ways to type a word towards that word, such as Geraete towards Geräte (variants.go).
//  3. Learn the lexemes of the spellings that are left, which we call free (learned.go). Small networks judge which
//     affixes inflect (pattern.go), which pairs of words are forms of one lexeme (pair.go), which groups of words are
//     (merge.go), and which form is the lemma (citation.go).
//  4. Divide the tokens of an ambiguous spelling among its readings: saw is a noun, or the past of see (readings.go).
//
// Once the links are known, [Choose] picks the one reading that a stemmer gives each spelling.
package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// Input is what is known of forms before a text is read.
type Input struct {
	// Words and the lemmas of Forms become entries. The exception is an untagged word that Forms has too, as a form or a
	// lemma. If Words has walks and Forms gives it as a form of walk, it is read as that form and gets no entry.
	Words []word.Counted
	Forms []word.Inflection
	// Likely is like Forms, but comes from a program, which may have made some up. Such a form counts only if the
	// text has it, and only for a lemma that Forms lacks.
	Likely []word.Inflection
	// MostLemmas, if above 0, is how many of the lemmas of Forms become entries.
	MostLemmas int
	// Bases are lemmas that other words are said to be made from. They are among those entries even if their spelling is
	// mostly a form of another word, as the French noun colle is of the verb coller.
	Bases []word.Entry
	// Declared are the lemmas that corrections name. They too are among those entries.
	Declared []Declared
	// Uses counts lemmas in some other, tagged text. It helps to divide a spelling's tokens among its readings, and adds
	// nothing to the frequencies.
	Uses map[word.Entry]float64
	// ChanceForms and Orthography are settings that the language declares.
	ChanceForms ChanceForms
	Orthography table.Orthography
	// Hunspell, and those of Rules that are marked as inflection, are evidence on the spellings that Words and Forms
	// lack.
	Hunspell *hunspell.Dictionary
	Rules    []rule.Rule
	// Model, if it is not nil, is used in place of the built-in one.
	Model *Model
	// Linked says that Words have links already, so that each must stay an entry.
	Linked bool
	// Open makes entries of the text's other words too.
	Open bool
}

// Known returns the spellings of Words, Forms and Likely. It may return one several times.
func (in Input) Known() (spellings []string) {
	for _, w := range in.Words {
		spellings = append(spellings, w.Lemma)
	}
	for _, rows := range [][]word.Inflection{in.Forms, in.Likely} {
		for i, row := range rows {
			if i == 0 || rows[i-1].Entry.Lemma != row.Entry.Lemma {
				spellings = append(spellings, row.Entry.Lemma)
			}
			if i == 0 || rows[i-1].Form != row.Form {
				spellings = append(spellings, row.Form)
			}
		}
	}
	return spellings
}

// A Result is the lexemes of a text, and what its tokens count towards.
type Result struct {
	corpus.Lemmas
	// Forms are the entries' readings of the spellings that the text has. They are sorted by spelling, the likeliest first.
	Forms []word.Form
	// Lexemes are the paradigms that a table or a tagger gave, even those of a table's lemmas that are not entries.
	Lexemes []word.Lexeme
	// CellRates give the share of a lemma's tokens that each cell has on average.
	CellRates []word.CellRate
}

// Run finds the lexemes. With an empty text it only joins Words and Forms, keeping their frequencies.
func Run(ctx context.Context, in Input, text *corpus.Text) (Result, error) {
	d := newDictionary(in, text.Tokens == 0, len(text.Tagged) > 0)
	ofTagged := d.addTagged(text, in.Open)
	formOf := make([]int32, len(text.Spellings))
	free, opening := make([]bool, len(d.forms)), map[string]float64{}
	for i, s := range text.Spellings {
		f, known := d.bySpelling[s.Text]
		if !known {
			f, free = d.addWord(s.Text, in.Open && s.Common), append(free, s.Common)
		}
		formOf[i] = f
		if d.forms[f].count += s.Count; s.Opening > 0 {
			opening[s.Text] = s.Opening / max(s.Count, 1)
		}
	}
	if len(in.Rules) > 0 && !slices.ContainsFunc(in.Rules, func(r rule.Rule) bool { return r.CapitalNouns }) {
		d.dropCapitals(text, formOf, free)
	}
	fullTable := d.hasFullTable()
	d.markBases(in.Bases, float64(text.MinCount))
	d.markDeclared(in.Declared)
	d.dropRespelledLemmas(in.Orthography)
	d.mergeVariants(in.Orthography, formOf, free, fullTable)
	// With a full table and a fixed list of entries, the text's other words are only contexts, and need no lexemes.
	if evidence := d.evidence(in, free, text.Tokens > 0); slices.Contains(free, true) && (in.Open || !fullTable) {
		task := progress.Start(ctx, "finding lexemes", 0)
		err := d.learn(ctx, free, opening, in.Open, evidence, cmp.Or(in.Model, BuiltIn()))
		if task.Finish(); err != nil {
			return Result{}, err
		}
	}
	function := d.unlistedFunctionWords(text.Tokens, in.ChanceForms)
	cellRates := d.shareReadings(function, text.Tokens)
	d.creditDeclared(in.Declared)
	if in.Open && text.Tokens > 0 {
		function.list(d)
		for i, l := range d.lemmas { // a tagger's lemma may be common only in the untagged text
			d.lemmas[i].listed = l.listed || l.inflected && l.frequency >= float64(text.MinCount)
		}
	}
	if in.MostLemmas > 0 {
		d.keepCommonest(in.MostLemmas, float64(text.MinCount))
	}
	result := Result{CellRates: cellRates, Lemmas: corpus.Lemmas{
		Vocabulary: d.number(),
		OfTagged:   func(i int32) []corpus.Share { return ofTagged[i] },
		OfSpelling: func(i int32) (shares []corpus.Share) {
			for _, r := range d.forms[formOf[i]].readings {
				shares = append(shares, corpus.Share{Lemma: r.lemma, Share: r.share})
			}
			return shares
		},
	}}
	for _, l := range d.lemmas {
		result.All = append(result.All, corpus.Lemma{Entry: l.Entry, ID: l.id, Frequency: l.frequency, Given: l.inflected})
	}
	result.Forms, result.Lexemes = d.attestedForms(text.Tokens > 0), d.lexemes()
	return result, ctx.Err()
}

// evidence combines the Hunspell dictionary and the inflection rules into one Dictionary. A listed word counts as a
// lemma, unless it has no tag and a rule makes it a form of another, as with walks in a bare list. Such a word is marked
// as free.
func (d *dictionary) evidence(in Input, free []bool, hasText bool) *Dictionary {
	var byHunspell, byRules *Dictionary
	if in.Hunspell != nil {
		byHunspell = HunspellLemmas(in.Hunspell)
	}
	if slices.ContainsFunc(in.Rules, func(r rule.Rule) bool { return r.Inflection }) {
		var entries []word.Counted
		var spellings []string
		for _, l := range d.lemmas {
			entries = append(entries, word.Counted{Entry: l.Entry})
		}
		for _, f := range d.forms {
			if f.count > 0 || !hasText || free[d.bySpelling[f.spelling]] {
				spellings = append(spellings, f.spelling)
			}
		}
		words := word.NewVocabulary(entries)
		byRules = ruleReadings(rule.NewInflector(in.Rules, words), words, spellings)
		byRules.Certain = !hasText
		for f, form := range d.forms {
			if len(form.readings) == 1 {
				l := &d.lemmas[form.readings[0].lemma]
				free[f] = free[f] || l.listed && !l.inflected && !in.Linked && l.POS == word.Untagged &&
					slices.ContainsFunc(byRules.Lemmas(form.spelling), func(lemma string) bool { return lemma != form.spelling })
			}
		}
	}
	return either(byHunspell, byRules)
}

// dropCapitals counts a free spelling with a capital towards the same spelling without, in a language whose nouns have
// none. Governorate is only governorate as part of a name.
func (d *dictionary) dropCapitals(text *corpus.Text, formOf []int32, free []bool) {
	for i, s := range text.Spellings {
		small, found := d.bySpelling[word.Fold(s.Text)]
		if found && small != formOf[i] && free[formOf[i]] && free[small] && word.Capitalised(s.Text) && !word.InCapitals(s.Text) {
			own := &d.forms[formOf[i]]
			d.forms[small].count += own.count
			d.lemmas[own.readings[0].lemma].listed, own.count, free[formOf[i]], formOf[i] = false, 0, false, small
		}
	}
}
