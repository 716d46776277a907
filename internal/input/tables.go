package input

import (
	"errors"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

func column(t Type, names string) Column { return Column{Names: strings.Fields(names), Type: t} }

func optional(t Type, names string) Column {
	return Column{Names: strings.Fields(names), Type: t, Optional: true}
}

// Columns that other packages' tables share.
var (
	LemmaColumn     = column(Entries, "lemma lemmas lemmata lexeme headword word words entry term wort token type form wordform")
	TagColumn       = optional(Tags, "pos upos tag postag part-of-speech word-class category cat xpos wortart")
	FrequencyColumn = optional(Counts, "frequency freq count counts occurrences frequenz häufigkeit anzahl n")
	FirstColumn     = column(Entries, "lemma1 word1 entry1 term1 w1 lemma-a word-a wort1 first left base")
	SecondColumn    = column(Entries, "lemma2 word2 entry2 term2 w2 lemma-b word-b wort2 second right derived")

	genderColumn = optional(Genders, "gender genus")
	firstTag     = optional(Tags, "pos1 tag1 upos1 pos-a base-pos pos-base source-pos")
	secondTag    = optional(Tags, "pos2 tag2 upos2 pos-b derived-pos pos-derived target-pos")
)

var (
	wordList = Schema{Kind: string(WordList), SkipIncomplete: true, settle: (*table).dropTotal, Columns: []Column{
		LemmaColumn, TagColumn, FrequencyColumn, genderColumn}}

	formTable = Schema{Kind: string(FormTable), IgnoreRest: true, SkipIncomplete: true, settle: (*table).orderForms, Columns: []Column{
		column(Entries, "form forms wordform inflected inflected-form inflection surface surface-form word token wortform"),
		column(Entries, "lemma lemmas lexeme headword base-form grundform"),
		TagColumn, genderColumn,
		optional(Features, "features feats morphology morph")}}

	linkTable = Schema{Kind: string(LinkTable), IgnoreRest: true, SkipIncomplete: true, Columns: []Column{
		column(Entries, "base base-word base-lemma parent source source-word from basis lemma1 word1"),
		column(Entries, "derived derived-word derived-lemma derivative derivation child target target-word to lemma2 word2"),
		firstTag, secondTag, optional(Text, "rule rule-id pattern affix morpheme regel")}}

	labelTable = Schema{Kind: string(LabelTable), IgnoreRest: true, Columns: []Column{
		FirstColumn, SecondColumn, column(Classes, "class label judgement judgment annotation relation klasse"), firstTag, secondTag}}

	pairTable = Schema{Kind: string(PairTable), IgnoreRest: true, anyWords: true, Columns: []Column{
		FirstColumn, SecondColumn, firstTag, secondTag,
		optional(Numbers, "rating value score probability similarity relatedness transparency mean")}}

	knownSchemas = []Schema{labelTable, linkTable, formTable, pairTable, wordList}
)

// errUnlabelled makes collect skip a row of a label table that has not been labelled yet.
var errUnlabelled = errors.New("the class is blank")

// collect reads one value from each row. A file without any is an error.
func collect[T any](f File, schema Schema, what string, read func(Row) (T, error)) ([]T, error) {
	var values []T
	var unlabelled Tally
	err := f.Table(schema, func(row Row) error {
		value, err := read(row)
		if err == nil {
			values = append(values, value)
		} else if errors.Is(err, errUnlabelled) {
			unlabelled.Add(row.Line)
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if values == nil {
		return nil, f.Errorf(0, "there are no %s in it", what)
	}
	f.Skip("rows without a class", unlabelled)
	return values, nil
}

func (r Row) genderedEntry(column, tagColumn, genderColumn int) (word.Entry, error) {
	entry, err := r.Entry(column, tagColumn)
	gender, known := ParseGender(r.Text(genderColumn))
	if err == nil && !known {
		err = r.Errorf(genderColumn, "%s is no gender; use m, f, n, or several such as m,n", quote(r.Text(genderColumn)))
	}
	if gender != 0 && (entry.POS == word.Noun || entry.POS == word.Untagged) {
		entry.Gender = gender
	}
	return entry, err
}

// pair reads the words in the schema's first two columns. Their tags are in column firstTag and the one after it.
func (r Row) pair(firstTag int) (a, b word.Entry, err error) {
	if a, err = r.Entry(0, firstTag); err == nil {
		b, err = r.Entry(1, firstTag+1)
	}
	return a, b, err
}

// class reads a column that holds R, M, N, L or C.
func (r Row) class(column int) (word.Class, error) {
	class, known := ParseClass(r.Text(column))
	if !known {
		return class, r.Errorf(column, "%s is no class; use R, M, N, L or C", quote(r.Text(column)))
	}
	return class, nil
}

// Words reads a word list: lemma, and optionally pos, frequency and gender.
func Words(f File) ([]word.Counted, error) {
	const lemma, tag, frequency, gender = 0, 1, 2, 3
	return collect(f, wordList, "words", func(row Row) (w word.Counted, err error) {
		if w.Entry, err = row.genderedEntry(lemma, tag, gender); err != nil {
			return w, err
		}
		if w.Frequency, _, err = row.Number(frequency); w.Frequency < 0 {
			err = row.Errorf(frequency, "the frequency %s is negative", row.Text(frequency))
		}
		return w, err
	})
}

// Forms reads a form table: form, lemma, and optionally pos, gender and features.
func Forms(f File) ([]word.Inflection, error) {
	const form, lemma, tag, gender, features = 0, 1, 2, 3, 4
	// A dictionary has millions of rows, but few distinct tags.
	cells := map[[2]string]word.Cell{}
	return collect(f, formTable, "forms", func(row Row) (word.Inflection, error) {
		tagColumn, given := tag, [2]string{row.Text(tag), row.Text(features)}
		if !row.Has(tag) && !isUniversalFeatures(given[1]) { // UniMorph's features start with the part of speech
			tagColumn, given = features, [2]string{given[1]}
		}
		entry, err := row.genderedEntry(lemma, tagColumn, gender)
		cell, seen := cells[given]
		if !seen && err == nil {
			if cell, seen = ParseCell(entry.POS, given[0], given[1]); !seen {
				err = row.Errorf(features, "%s are no features; write them as Universal Dependencies does, such as Case=Dat|Number=Plur",
					quote(given[1]))
			}
			cells[given] = cell
		}
		return word.Inflection{Form: word.Normalize(row.Text(form)), Entry: entry, Cell: cell}, err
	})
}

// Links reads a link table: base, derived, and optionally their tags and the rule.
func Links(f File) ([]word.Link, error) {
	const tags, rule = 2, 4
	return collect(f, linkTable, "links", func(row Row) (word.Link, error) {
		base, derived, err := row.pair(tags)
		return word.Link{Base: base, Derived: derived, Rule: word.Normalize(row.Text(rule))}, err
	})
}

// Labels reads a label table: lemma1, lemma2 and class. It skips the rows whose
// class is still blank.
func Labels(f File) ([]word.Label, error) {
	const class, tags = 2, 3
	return collect(f, labelTable, "labelled pairs", func(row Row) (label word.Label, err error) {
		if row.Text(class) == "" {
			return label, errUnlabelled
		}
		if label.Class, err = row.class(class); err != nil {
			return label, err
		}
		label.A, label.B, err = row.pair(tags)
		return label, err
	})
}

// A Pair is a row of a table of pairs.
type Pair struct {
	// First and Second are the two words as typed, such as "govern_V". A and B are the entries that they stand for.
	First, Second string
	A, B          word.Entry
	// Value is the rating or score, if HasValue.
	Value    float64
	HasValue bool
	Line     int
	// Fault says why a line of requests could not be read as a pair (see AsRequests). In any other input, such a fault ends
	// the reading with an error.
	Fault error
}

// Pairs reads two words a row, and optionally their tags and a number.
func Pairs(f File) ([]Pair, error) {
	const value = 4
	return collect(f, pairTable, "pairs", func(row Row) (Pair, error) {
		p, err := row.wordPair()
		if err == nil {
			p.Value, p.HasValue, err = row.Number(value)
		}
		return p, err
	})
}

func (r Row) wordPair() (p Pair, err error) {
	const tags = 2
	p = Pair{First: r.Text(0), Second: r.Text(1), Line: r.Line}
	p.A, p.B, err = r.pair(tags)
	return p, err
}
