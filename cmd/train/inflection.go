package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/study"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// siteWords is the size of the small text, which has the treebank's own sentences, as a site's documents would.
const siteWords = 150_000

// inflectionData is one language's treebank, and the texts that are tested on it.
type inflectionData struct {
	language
	gold *study.GoldLemmas
	// whole is the corpus, site the small text, and page a few hundred words of that.
	whole, site, page string
	hunspell          *hunspell.Dictionary
	datasets          []*inflect.Dataset
}

func readInflectionData(ctx context.Context, languages []language) (all []*inflectionData, err error) {
	for _, l := range languages {
		if l.Inflection == nil {
			continue
		}
		d := &inflectionData{language: l}
		if d.gold, err = study.ReadGoldLemmas(input.File{Path: inData(l.Inflection.Treebank)}); err != nil {
			return nil, err
		}
		dictionaries := []*inflect.Dictionary{nil}
		if l.Inflection.Hunspell != "" {
			if d.hunspell, err = hunspell.Read(input.File{Path: filepath.Join(*hunspellFolder, l.Inflection.Hunspell+".dic")}); err != nil {
				return nil, err
			}
			dictionaries = append(dictionaries, inflect.HunspellLemmas(d.hunspell))
		}
		d.whole = inData(l.Inflection.Text)
		if d.site, d.page, err = d.writeSmallTexts(); err != nil {
			return nil, err
		}
		lemmas := d.labels()
		if l.Inflection.Forms != "" {
			table, err := input.Forms(input.File{Path: inData(l.Inflection.Forms)})
			if err != nil {
				return nil, err
			}
			addTableLabels(lemmas, table)
		}
		for _, path := range []string{d.whole, d.site, d.page} {
			text, err := corpus.Read(ctx, []string{path}, corpus.Options{})
			if err != nil {
				return nil, err
			}
			text.Close()
			opening := map[string]float64{}
			for _, s := range text.Spellings {
				opening[s.Text] = s.Opening / max(s.Count, 1)
			}
			d.datasets = append(d.datasets,
				&inflect.Dataset{Words: text.AsLemmas().Vocabulary.Entries(), Opening: opening, Lemmas: lemmas, Dictionaries: dictionaries})
		}
		all = append(all, d)
	}
	return all, nil
}

// labels returns the treebank's lemmas of all words, as the language's text would spell them. A lemma is a form of itself.
func (d *inflectionData) labels() map[string]string {
	lemmas := map[string]string{}
	plain := func(lemma string) string {
		return word.Unpointed(strings.Map(func(r rune) rune {
			if r == '#' || r == '_' || unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, lemma))
	}
	for _, lemma := range d.gold.All {
		lemmas[plain(lemma)] = plain(lemma)
	}
	for form, lemma := range d.gold.All {
		lemmas[word.Unpointed(form)] = plain(lemma)
	}
	return lemmas
}

// addTableLabels adds rarer words, which a treebank has few of. It leaves out a lemma that shares
// a form with another or with the treebank, since a table does not say which reading is the usual one.
func addTableLabels(lemmas map[string]string, table []word.Inflection) {
	given, doubtful := map[string]string{}, map[string]bool{}
	for _, row := range table {
		lemma := word.Unpointed(row.Entry.Lemma)
		for _, form := range []string{word.Unpointed(row.Form), lemma} {
			if rival := cmp.Or(given[form], lemma); rival != lemma || lemmas[form] != "" {
				doubtful[lemma], doubtful[rival] = true, true
			}
			given[form] = lemma
		}
	}
	for form, lemma := range given {
		if !doubtful[lemma] {
			lemmas[form] = lemma
		}
	}
}

// writeSmallTexts fills the treebank's sentences up with passages from all over the corpus.
func (d *inflectionData) writeSmallTexts() (site, page string, err error) {
	const passage, pageSentences = 40, 60 // lines
	site, page = filepath.Join(*workFolder, d.code+"-site.txt"), filepath.Join(*workFolder, d.code+"-page.txt")
	if _, err := os.Stat(site); err == nil {
		return site, page, nil
	}
	files, _, err := corpus.Files([]string{inData(d.Inflection.Text)}, "")
	var lines []string
	for _, path := range files {
		err = cmp.Or(err, input.File{Path: path}.Lines(func(_ int, line string) error {
			lines = append(lines, line)
			return nil
		}))
	}
	text := slices.Clone(d.gold.Sentences)
	words := len(strings.Fields(strings.Join(text, " ")))
	for _, start := range newRandom(0).Perm(len(lines) / passage) {
		for i := start * passage; i < (start+1)*passage && words < siteWords; i++ {
			text, words = append(text, lines[i]), words+len(strings.Fields(lines[i]))
		}
	}
	return site, page, cmp.Or(err, os.WriteFile(page, []byte(strings.Join(text[:pageSentences], "\n")), 0o644),
		os.WriteFile(site, []byte(strings.Join(text, "\n")), 0o644))
}

// trainInflection leaves out the languages of one fold, unless that is 0.
func trainInflection(ctx context.Context, all []*inflectionData, fold int) (*inflect.Model, error) {
	var datasets []*inflect.Dataset
	for _, d := range all {
		if fold == 0 || d.Inflection.Fold != fold {
			datasets = append(datasets, d.datasets...)
		}
	}
	return inflect.Train(ctx, datasets, seed)
}

func fitInflection(ctx context.Context, languages []language) ([]byte, error) {
	all, err := readInflectionData(ctx, languages)
	if err != nil {
		return nil, err
	}
	model, err := trainInflection(ctx, all, 0)
	if err != nil {
		return nil, err
	}
	return marshalLine(model)
}

// measureInflection tests each language on a model that has seen no language of its fold, and leaves those models in the work folder.
func measureInflection(ctx context.Context, languages []language) error {
	all, err := readInflectionData(ctx, languages)
	if err != nil {
		return err
	}
	models := map[int]*inflect.Model{}
	var rows []row
	for _, d := range all {
		fold := d.Inflection.Fold
		if fold == 0 {
			continue
		}
		if models[fold] == nil {
			if models[fold], err = trainInflection(ctx, all, fold); err != nil {
				return err
			}
			encoded, err := marshalLine(models[fold])
			if err := cmp.Or(err, os.WriteFile(filepath.Join(*workFolder, fmt.Sprintf("inflection-%d.json", fold)), encoded, 0o644)); err != nil {
				return err
			}
		}
		r := row{name: d.code}
		for _, test := range []struct {
			text     string
			hunspell *hunspell.Dictionary
		}{{d.whole, nil}, {d.site, nil}, {d.whole, d.hunspell}} {
			key, err := lemmaKeys(ctx, test.text, inflect.Input{Open: true, Hunspell: test.hunspell, Model: models[fold]})
			if err != nil {
				return err
			}
			score := d.gold.Score(key).BCubed
			r.figures = append(r.figures, score.Precision, score.Recall, score.F1, d.named(key))
		}
		rows = append(rows, r)
	}
	return printTable([]string{"corpus: P", "R", "F1", "named", "site: P", "R", "F1", "named", "Hunspell: P", "R", "F1", "named"},
		withMean(rows))
}

// lemmaKeys runs the inflection step alone on a text, and gives each word's lemma as a stemmer would.
func lemmaKeys(ctx context.Context, path string, in inflect.Input) (key func(string) string, err error) {
	text, err := corpus.Read(ctx, []string{path}, corpus.Options{})
	if err != nil {
		return nil, err
	}
	defer text.Close()
	lexemes, err := inflect.Run(ctx, in, text)
	if err != nil {
		return nil, err
	}
	words := lexemes.Vocabulary
	l := &lexicon.Lexicon{Vocabulary: words, Graph: graph.New(words.Len(), nil, nil)}
	keys := family.NewKeys(l, lexemes.Forms, nil, nil)
	t, _, err := compile.Table(ctx, compile.Input{Vocabulary: words, Graph: l.Graph, Forms: lexemes.Forms, Keys: keys})
	if err != nil {
		return nil, err
	}
	t = inflect.WithHunspell(t, in.Hunspell)
	return func(w string) string { return t.Key(w, table.Lemma) }, nil
}

// named returns the share of the treebank's forms whose key is their very lemma.
func (d *inflectionData) named(key func(string) string) (share float64) {
	lemmas := d.labels()
	for _, w := range d.gold.Words {
		if word.Unpointed(key(w)) == lemmas[word.Unpointed(w)] {
			share += 1 / float64(len(d.gold.Words))
		}
	}
	return share
}
