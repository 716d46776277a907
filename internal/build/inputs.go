package build

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lang/en"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// inputs holds the contents of a build's input files. The corpus and the vectors are too large for that, and are read
// later.
type inputs struct {
	text        []string
	inflection  inflect.Input
	frequencies []word.Counted
	imported    format.Import
	candidates  format.Import
	rules       *rule.Set
	dictionary  *en.WordNet
	model       *validate.Model
	labels      []word.Label
	graded      []word.GradedLabel
	corrections family.Corrections
	background  background
	marked      []corpus.Compound // the compounds that a treebank marks; set once the corpus is read
	spellings   []string          // every spelling of the corpus; set only with Options.KeepKeys

	glosses string // the path of a temporary file of WordNet's definitions, which is read as part of the corpus
}

func readInputs(ctx context.Context, o Options) (*inputs, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	task := progress.Start(ctx, "reading the inputs", 0)
	defer task.Finish()
	language := lang.Of(o.language())
	in := &inputs{text: o.Text, inflection: inflect.Input{
		Open: o.Words == "" && o.Links == "", MostLemmas: o.Lemmas, ChanceForms: language.ChanceForms, Orthography: language.Orthography,
	}}
	var err error
	in.background, err = newBackground(o.Background)
	err = errors.Join(
		err,
		readOptional(&in.inflection.Hunspell, o.file(o.Hunspell), hunspell.Read),
		readOptional(&in.inflection.Words, o.file(o.Words), format.ReadWords),
		readOptional(&in.inflection.Forms, o.file(o.Forms), input.Forms),
		readOptional(&in.frequencies, o.file(o.Frequencies), readFrequencies),
		readOptional(&in.imported, o.file(o.Links), format.ReadLinks),
		readOptional(&in.candidates, o.file(o.Candidates), format.ReadLinks),
		readOptional(&in.rules, o.file(o.Rules), lang.LoadRules),
		readOptional(&in.model, o.file(o.Model), readModel),
		readOptional(&in.labels, o.file(o.Labels), input.Labels),
		readOptional(&in.corrections, o.file(o.Corrections), family.ReadCorrections),
	)
	for _, path := range o.Graded {
		labels, gradedErr := input.GradedLabels(o.file(path))
		in.graded, err = append(in.graded, labels...), errors.Join(err, gradedErr)
	}
	if err != nil {
		return nil, err
	}
	if in.rules != nil && o.language() != "" {
		in.rules = in.rules.In(o.language())
	}
	if in.rules != nil {
		in.inflection.Rules = in.rules.All()
	}
	if err := in.addDictionaryWords(o); err != nil {
		return nil, err
	}
	in.addLinkedWords()
	in.inflection.Declared = in.corrections.Lemmas()
	for _, link := range in.candidates.Links {
		in.inflection.Bases = append(in.inflection.Bases, link.Base)
	}
	for _, label := range in.graded {
		if label.Immediate {
			in.inflection.Bases = append(in.inflection.Bases, label.A)
		}
	}
	if o.WordNet != "" {
		if err := in.addWordNet(o.WordNet); err != nil {
			in.close()
			return nil, err
		}
	}
	return in, nil
}

func readOptional[T any](into *T, file input.File, read func(input.File) (T, error)) (err error) {
	if file.Path != "" {
		*into, err = read(file)
	}
	return err
}

func readFrequencies(file input.File) ([]word.Counted, error) {
	list, err := input.Words(file)
	if err == nil && !slices.ContainsFunc(list, func(w word.Counted) bool { return w.Frequency >= 1 }) {
		return nil, file.Errorf(0, "no word has a count of 1 or more; a frequency list has a word and its count a line")
	}
	return list, err
}

func readModel(file input.File) (*validate.Model, error) {
	content, err := os.ReadFile(file.Path)
	if err != nil {
		return nil, err
	}
	model, err := validate.Unmarshal(content)
	return model, file.Wrap(0, err)
}

// addLinkedWords adds the words of the file of links to the word list, where that lacks them. Every word of a link must
// become an entry.
func (in *inputs) addLinkedWords() {
	if len(in.imported.Links)+len(in.imported.Words) == 0 {
		return
	}
	in.inflection.Linked = true
	listed := word.NewVocabulary(in.inflection.Words)
	// If the form table has an untagged word only as a form, the word would be read as that form's lemma, as mors would be
	// as mor, and get no entry of its own. So we also offer it as a form of itself.
	onlyForm := map[string]bool{}
	for _, row := range in.inflection.Forms {
		onlyForm[row.Form] = true
	}
	for _, row := range in.inflection.Forms {
		delete(onlyForm, row.Entry.Lemma)
	}
	add := func(e word.Entry) {
		if e.POS == word.Untagged && onlyForm[e.Lemma] {
			in.inflection.Likely = append(in.inflection.Likely, word.Inflection{Form: e.Lemma, Entry: e})
		}
		if id := listed.ID(e); id == word.None || listed.Lemma(id) != e.Lemma {
			in.inflection.Words = append(in.inflection.Words, word.Counted{Entry: e})
		}
	}
	for _, e := range in.imported.Words {
		add(e)
	}
	for _, link := range in.imported.Links {
		add(link.Base)
		add(link.Derived)
	}
}

func (in *inputs) addWordNet(folder string) (err error) {
	if in.dictionary, err = en.ReadWordNet(folder); err != nil {
		return err
	}
	in.inflection.Likely, in.inflection.Uses = append(in.inflection.Likely, in.dictionary.Forms...), in.dictionary.Uses
	file, err := os.CreateTemp("", "wordkin-glosses-*.txt")
	if err != nil {
		return err
	}
	in.glosses, in.text = file.Name(), append(slices.Clip(in.text), file.Name())
	buffered := bufio.NewWriter(file)
	return errors.Join(in.dictionary.WriteGlosses(buffered), buffered.Flush(), file.Close())
}

func (in *inputs) close() {
	if in.glosses != "" {
		_ = os.Remove(in.glosses)
	}
}

// addDictionaryWords lets a Hunspell dictionary be both the word list and the evidence on forms, whichever it was given
// as. If it was given as the word list, we also read its affix file, if there is one. If it was given as a dictionary
// and there is no other source of words, its lemmas become the word list.
func (in *inputs) addDictionaryWords(o Options) (err error) {
	switch {
	case o.Hunspell == "" && o.Words != "" && hunspell.IsDic(o.file(o.Words)):
		if in.inflection.Hunspell, err = hunspell.Read(o.file(o.Words)); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	case o.Hunspell != "" && len(o.Text) == 0 && o.Words+o.Forms+o.Links+o.WordNet == "":
		in.inflection.Words = format.DictionaryWords(in.inflection.Hunspell.Lemmas())
	}
	return err
}

// storedDictionary is the Hunspell dictionary that the lexicon keeps, for the words that it lacks.
func (in *inputs) storedDictionary() ([]byte, error) {
	if in.inflection.Hunspell != nil {
		return in.inflection.Hunspell.MarshalBinary()
	}
	return in.background.hunspell()
}

// discountGlosses subtracts the words of WordNet's definitions from the frequencies, which should be those of the
// user's corpus alone. The definitions still give contexts for the vectors. If they are the only text, their counts
// stay.
func (in *inputs) discountGlosses(ctx context.Context, text *corpus.Text) error {
	if in.glosses == "" || len(in.text) == 1 {
		return nil
	}
	known := make([]string, len(text.Spellings))
	for i, s := range text.Spellings {
		known[i] = s.Text
	}
	glosses, err := corpus.Read(ctx, []string{in.glosses}, corpus.Options{Known: known})
	if err != nil {
		return err
	}
	defer glosses.Close()
	text.Discount(glosses)
	return nil
}
