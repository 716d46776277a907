// Package en reads WordNet, which gives an English lexicon words, forms and links,
// and evidence on each link. A corpus knows little about rare words, but a dictionary
// defines a transparent derivative by its base ("governor: the head of a state
// government"), and an opaque one without it.
//
// In goes the folder of WordNet's database. Out come its entries and their forms, the
// links that its pointers imply ([WordNet.AddLinks]), and a probability for each link
// that combines the corpus's evidence with the definitions' ([WordNet.Weigh]).
package en

import (
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"wordkin.example/wordkin/internal/word"
)

// Code is the language of WordNet.
const Code = "en"

// WordNet is the database, indexed. Goroutines may share it.
type WordNet struct {
	db *database
	// Entries are the single-word lemmas, and Forms all their forms.
	Entries []word.Entry
	Forms   []word.Inflection
	// Uses gives each entry's count in the corpus that WordNet's makers tagged with senses.
	Uses map[word.Entry]float64
	// defining holds the lemmas of the words in each synset's definition, in small letters and sorted.
	defining map[*synset][]string
	// rarity is each such lemma's inverse document frequency over the definitions.
	rarity map[string]float64
}

// ReadWordNet reads the WordNet database in a folder.
func ReadWordNet(folder string) (*WordNet, error) {
	db, err := readDatabase(folder)
	if err != nil {
		return nil, err
	}
	d := &WordNet{db: db, Entries: db.Entries(), Uses: map[word.Entry]float64{},
		defining: map[*synset][]string{}, rarity: map[string]float64{}}
	// Any participle can be used as a noun (the governed), so we drop the nouns that are spelled like a verb's form in -ed.
	participles := map[string]bool{}
	for _, e := range d.Entries {
		for i, forms := 0, db.Forms(e); e.POS == word.Verb && i < len(forms); i++ {
			participles[forms[i]] = participles[forms[i]] ||
				forms[i] != e.Lemma && strings.HasSuffix(forms[i], "ed") && len(forms[i]) > len(e.Lemma) && len(e.Lemma) > 3
		}
	}
	d.Entries = slices.DeleteFunc(d.Entries, func(e word.Entry) bool { return e.POS == word.Noun && participles[e.Lemma] })
	lemmasOf := map[string][]string{}
	for _, e := range d.Entries {
		d.Uses[e] = db.Uses[word.Entry{Lemma: word.Fold(e.Lemma), POS: e.POS}]
		for _, form := range db.Forms(e) {
			d.Forms = append(d.Forms, word.Inflection{Form: form, Entry: e})
			lemmasOf[word.Fold(form)] = append(lemmasOf[word.Fold(form)], word.Fold(e.Lemma))
		}
	}
	for _, s := range db.Synsets {
		var lemmas []string
		for _, token := range tokens(s.Definition) {
			lemmas = append(lemmas, lemmasOf[token]...)
		}
		slices.Sort(lemmas)
		d.defining[s] = slices.Compact(lemmas)
		for _, lemma := range d.defining[s] {
			d.rarity[lemma]++
		}
	}
	for lemma, definitions := range d.rarity {
		d.rarity[lemma] = math.Log(float64(len(db.Synsets)) / definitions)
	}
	return d, nil
}

func tokens(text string) []string {
	return strings.FieldsFunc(word.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func (d *WordNet) senses(e word.Entry) []sense {
	return d.db.Senses[word.Entry{Lemma: word.Fold(e.Lemma), POS: e.POS}]
}

// WriteGlosses writes each lemma beside its definition, and every example, as
// text to be counted. It gives a vector to words that no corpus has.
func (d *WordNet) WriteGlosses(w io.Writer) error {
	for _, s := range d.db.Synsets {
		var text strings.Builder
		for _, lemma := range s.Lemmas {
			if !strings.Contains(lemma, " ") {
				text.WriteString(lemma + ", " + s.Definition + ".\n\n")
			}
		}
		for _, example := range s.Examples {
			text.WriteString(example + ".\n\n")
		}
		if _, err := io.WriteString(w, text.String()); err != nil {
			return err
		}
	}
	return nil
}
