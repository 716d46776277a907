package format

import (
	"errors"
	"io/fs"
	"iter"
	"slices"

	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// readDic lists a Hunspell dictionary's lemmas or, without its .aff, its stems.
func readDic(file input.File) ([]word.Counted, error) {
	dictionary, err := hunspell.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		stems, err := hunspell.Stems(file)
		return DictionaryWords(slices.Values(stems)), err
	} else if err != nil {
		return nil, err
	}
	return DictionaryWords(dictionary.Lemmas()), nil
}

// DictionaryWords turns a spelling dictionary's lemmas into a word list, without its numbers and symbols.
func DictionaryWords(lemmas iter.Seq[string]) (words []word.Counted) {
	for lemma := range lemmas {
		if lemma = word.Normalize(lemma); word.IsWordLike(lemma) {
			words = append(words, word.Counted{Entry: word.Entry{Lemma: lemma}})
		}
	}
	return words
}
