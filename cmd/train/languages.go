package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/word"
)

const languageFolders = "internal/lang"

// A language is what its folder's training.json says that the models learn from it.
// Paths are within the data folder.
type language struct {
	code string
	// MorphyNet is its name there, if it has a file.
	MorphyNet string
	// Silver, if set, labels its corpus by script, from its form table, its rules and these sources.
	Silver *struct {
		Links   []string
		WordNet bool
	}
	// Inflection, if set, names a text, a treebank and perhaps a form table to label it, and a Hunspell
	// dictionary. Languages of one fold are held out together; those of fold 0 never are.
	Inflection *struct {
		Text, Treebank, Forms, Hunspell string
		Fold                            int
	}
	// HeldOutWith names a language that shares so many words with it that neither may train for a test on the other.
	HeldOutWith string
	// OwnAffixes says that it has labels enough for validation to learn its affixes.
	OwnAffixes bool
	Lexicons   []recipe
	// BuiltIn, if set, has those inputs of its built-in lexicon's recipe that propose links.
	BuiltIn *build.Options
}

func readLanguages() (languages []language, err error) {
	paths, _ := filepath.Glob(filepath.Join(languageFolders, "*", "training.json"))
	if paths == nil {
		return nil, errors.New("run it from the root of the repository")
	}
	for _, path := range paths {
		l := language{code: filepath.Base(filepath.Dir(path))}
		content, err := os.ReadFile(path)
		if err := cmp.Or(err, json.Unmarshal(content, &l)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		languages = append(languages, l)
	}
	return languages, nil
}

// inData returns "" for "".
func inData(path string) string {
	if path == "" {
		return ""
	}
	return filepath.Join(*data, path)
}

func (l language) morphyNetPath() string {
	return inData("morphynet/" + l.MorphyNet + ".derivational.v1.tsv")
}

// heldOutWith reports whether a test on one of the languages rules out training on the other.
func (l language) heldOutWith(other language) bool {
	return l.code == other.code || l.HeldOutWith == other.code || other.HeldOutWith == l.code
}

// withDataPaths returns the options with each input found in the data folder, or in WordNet's.
func withDataPaths(o build.Options) build.Options {
	o.Text = slices.Clone(o.Text)
	for i := range o.Text {
		o.Text[i] = inData(o.Text[i])
	}
	for _, path := range []*string{&o.Words, &o.Forms, &o.Links, &o.Vectors, &o.Frequencies, &o.Candidates} {
		*path = inData(*path)
	}
	if o.WordNet != "" {
		o.WordNet = *wordNet
	}
	return o
}

func (l language) labels(name string) ([]word.GradedLabel, error) {
	return input.GradedLabels(input.File{Path: filepath.Join(languageFolders, l.code, "labels", name+".tsv")})
}

// keptSuffix ends the names of the lexicons and proposals in the work folder.
const keptSuffix = ".train.wk"

// lexiconOf builds a lexicon, unless the work folder has it.
func lexiconOf(ctx context.Context, name string, options build.Options) (*lexicon.Lexicon, error) {
	path := filepath.Join(*workFolder, name+keptSuffix)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		log.Print("building ", name)
		built, err := build.Run(ctx, options)
		if err != nil {
			return nil, err
		}
		if err := output.Replace(ctx, path, func(w io.Writer) error { return lexfile.Write(w, built.Lexicon) }); err != nil {
			return nil, err
		}
	}
	return lexfile.Open(path)
}
