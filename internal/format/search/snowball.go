package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
)

// A Snowball is the stemmer that an engine runs on the words that our file does not list. To predict what the engine will
// do, we run the Go version of the same stemmer. That is from Snowball 2.0, the last with a Go release. An engine may
// have a later version, which stems some words differently.
type Snowball struct {
	// Code is the language's code, such as de. Name is what Lucene calls the stemmer, such as German. PostgreSQL uses the
	// same name in lower case.
	Code, Name string
	stem       func(*snowballstem.Env) bool
	// hasStopWords says that every engine ships a list of stop words for the language.
	hasStopWords bool
}

var snowballs = []Snowball{
	{"ar", "Arabic", arabic.Stem, false}, {"da", "Danish", danish.Stem, true}, {"nl", "Dutch", dutch.Stem, true},
	{"en", "English", english.Stem, true}, {"fi", "Finnish", finnish.Stem, true}, {"fr", "French", french.Stem, true},
	{"de", "German", german.Stem, true}, {"hu", "Hungarian", hungarian.Stem, true}, {"ga", "Irish", irish.Stem, false},
	{"it", "Italian", italian.Stem, true}, {"no", "Norwegian", norwegian.Stem, true}, {"pt", "Portuguese", portuguese.Stem, true},
	{"ro", "Romanian", romanian.Stem, false}, {"ru", "Russian", russian.Stem, true}, {"es", "Spanish", spanish.Stem, true},
	{"sv", "Swedish", swedish.Stem, true}, {"ta", "Tamil", tamil.Stem, false}, {"tr", "Turkish", turkish.Stem, true},
}

// SnowballOf returns the stemmer of a language, given by its code or name, or the zero value.
func SnowballOf(language string) Snowball {
	for _, s := range snowballs {
		if strings.EqualFold(s.Code, language) || strings.EqualFold(s.Name, language) {
			return s
		}
	}
	return Snowball{}
}

// ParseSnowball is SnowballOf for what a user typed, which may be "none".
func ParseSnowball(typed string) (Snowball, error) {
	s := SnowballOf(typed)
	if s.Name == "" && !strings.EqualFold(typed, "none") {
		return s, fmt.Errorf("want none, or one of %s", join(snowballs, ", ", Snowball.smallName))
	}
	return s, nil
}

func (s Snowball) smallName() string { return strings.ToLower(s.Name) }

// Func returns a function that stems a word, or nil for the zero Snowball. Each goroutine needs its own.
func (s Snowball) Func() func(string) string {
	if s.stem == nil {
		return nil
	}
	env := snowballstem.NewEnv("")
	return func(w string) string {
		if s.Code == "ru" { // the Go release lacks this first step
			w = strings.ReplaceAll(w, "ё", "е")
		}
		env.SetCurrent(w)
		s.stem(env)
		return env.Current()
	}
}

// FittingSnowball guesses the stemmer for a lexicon whose language was not declared. It picks the one that most often
// gives a form the same stem as its key, as the Finnish one does for talossa and talo. If no stemmer does so for 30% of
// the forms, it returns the zero value. That bound lies between what the right stemmer reaches in Turkish or Hungarian
// (two forms in five), and what any wrong one reaches in Polish or Czech (under one in five).
func FittingSnowball(words []Word) (best Snowball) {
	const leastForms, mostForms, leastShare = 500, 5000, 0.3
	forms := slices.DeleteFunc(slices.Clone(words), func(w Word) bool { return w.Frequency == 0 || strings.EqualFold(w.Spelling, w.Key) })
	if len(forms) < leastForms {
		return best
	}
	slices.SortStableFunc(forms, func(a, b Word) int { return cmp.Compare(b.Frequency, a.Frequency) })
	forms = forms[:min(len(forms), mostForms)]
	most := int(leastShare * float64(len(forms)))
	for _, s := range snowballs {
		stem, joined := s.Func(), 0
		for _, w := range forms {
			if stem(strings.ToLower(w.Spelling)) == stem(strings.ToLower(w.Key)) {
				joined++
			}
		}
		if joined > most {
			best, most = s, joined
		}
	}
	return best
}
