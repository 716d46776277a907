// Package lang holds all that wordkin knows of particular languages, a folder
// each, named by its ISO 639-1 code. A code such as de goes in, and out comes
// what the other packages need to be told: German's rules, say, or that ä may be
// typed as ae. Adding a language is adding a folder:
//
//	language.json      the fields of [Language]
//	derivation.rules   its built-in rules, if any
//	conventions.rules  what users' rule files for it may take for granted, if anything
//	morphemes.txt      combining forms and affixes that have no rule, for segmentation
//	training.json      what the shipped models learn from it; see cmd/train
//	dictionary.json    where its built-in lexicon's forms come from; see scripts/sources
//	tags.tsv           that dictionary's tags under Universal Dependencies' names
//	corrections.txt    what its built-in lexicon gets wrong among the commonest words
//	labels/            the labelled pairs that training.json names, and links.tsv, which says what common words are made from
//	samples/           model-labelled samples for measuring its lexicons
package lang

import (
	"embed"
	"encoding/json"
	"io/fs"
	"path"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/table"
)

//go:embed */language.json */*.rules */morphemes.txt
var folders embed.FS

// A Language holds the facts about one language that the steps of a build need, since no algorithm knows any itself.
type Language struct {
	Code string `json:"-"`
	Name string `json:"name"`
	// Negating lists the suffixes that turn a word into its opposite, such as -less. Keys at the search level do not follow
	// a link that adds one, so hopeless does not match hope. Prefixes need no such list, because that level follows no link
	// that adds a prefix.
	Negating []string `json:"negating"`
	// StopWords are the words that search engines leave out by default.
	StopWords []string `json:"stopWords"`
	// Enclitics says that search engines drop whatever follows an apostrophe, as in governor's.
	Enclitics bool `json:"enclitics"`
	// Clitics lists the common clitics that an apostrophe joins to a word. Each is written with its apostrophe, which shows
	// its side: l' goes before the word and 's after it. An exported analyzer removes them all, even those that none of the
	// lexicon's words has.
	Clitics []string `json:"clitics"`
	// Orthography gives the other ways in which people type its words, such as ae for ä.
	Orthography table.Orthography `json:"orthography"`
	// Compounds says how it joins the parts of a compound.
	Compounds compile.CompoundHabits `json:"compounds"`
	// ChanceForms says how many of a lemma's forms may be spelled like function words by chance. A form table may list "as"
	// only as the plural of the letter a, and that noun must not get the function word's count.
	ChanceForms inflect.ChanceForms `json:"chanceForms"`
}

var all = sync.OnceValue(func() (languages []Language) {
	for _, code := range having("language.json") {
		l := Language{Code: code}
		if err := json.Unmarshal([]byte(read(code, "language.json")), &l); err != nil {
			panic("lang: " + code + ": " + err.Error())
		}
		l.Orthography.Clitics = l.Clitics
		languages = append(languages, l)
	}
	return languages
})

// Of returns the language with a code. The code "" stands for a language that was not declared. It gets the Negating
// suffixes of all languages and the widest ChanceForms. These only make a build more cautious, so one that does not
// apply costs just a few missed merges.
func Of(code string) Language {
	found := Language{Code: code}
	for _, l := range all() {
		if l.Code == code {
			return l
		} else if code == "" {
			found.Negating = append(found.Negating, l.Negating...)
			found.ChanceForms.Forms = max(found.ChanceForms.Forms, l.ChanceForms.Forms)
			found.ChanceForms.LemmaLength = max(found.ChanceForms.LemmaLength, l.ChanceForms.LemmaLength)
		}
	}
	return found
}

// Clitics returns the list of clitics of the language with a code. For "", it returns every language's list.
func Clitics(code string) (lists [][]string) {
	for _, l := range all() {
		if code == "" || l.Code == code {
			lists = append(lists, l.Clitics)
		}
	}
	return lists
}

// BoundMorphemes returns a language's combining forms and the affixes that have no rule, such as cardio- and -gram.
func BoundMorphemes(code string) (morphemes []string) {
	for line := range strings.Lines(read(code, "morphemes.txt")) {
		if !strings.HasPrefix(line, "#") {
			morphemes = append(morphemes, strings.Fields(line)...)
		}
	}
	return morphemes
}

// having returns the codes of the languages that have a file.
func having(file string) []string {
	codes, _ := fs.Glob(folders, "*/"+file)
	for i := range codes {
		codes[i] = path.Dir(codes[i])
	}
	return codes
}

// read returns "" if the language lacks the file.
func read(code, file string) string {
	text, _ := folders.ReadFile(code + "/" + file)
	return string(text)
}
