package explorer

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/word"
)

type lexiconAnswer struct {
	Name          string   `json:"name"`
	Entries       int      `json:"entries"`
	PartsOfSpeech []string `json:"partsOfSpeech"`
	Threshold     float64  `json:"threshold"`
	Files         Files    `json:"files"`
	// Direction is the direction in which the lexicon's words are written: "ltr" or "rtl".
	Direction string `json:"direction"`
	// WordLanguage is the code of the language that the words are in, if that is known. Language says which of Languages,
	// the choices of the page's menu, this lexicon is.
	WordLanguage string     `json:"wordLanguage"`
	Language     string     `json:"language"`
	Languages    []Language `json:"languages"`
}

func (e *explorer) lexicon(*request) (lexiconAnswer, error) {
	words := e.index.words
	about := lexiconAnswer{
		Name: e.Name, Entries: words.Len(), PartsOfSpeech: []string{}, Threshold: e.built.Threshold(), Files: e.Files,
		Direction: e.index.direction(), WordLanguage: cmp.Or(e.current.Load().data.Manifest.Language, e.Language),
		Language: e.Language, Languages: append([]Language{}, e.Languages...),
	}
	for pos := word.Noun; pos <= word.Other; pos++ {
		if slices.ContainsFunc(words.Entries(), func(entry word.Counted) bool { return entry.POS == pos }) {
			about.PartsOfSpeech = append(about.PartsOfSpeech, pos.String())
		}
	}
	return about, nil
}

func (e *explorer) summary(*request) (wordkin.Summary, error) { return e.current.Load().summary(), nil }
