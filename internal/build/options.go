package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wordkin.example/wordkin/internal/discover"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/lang/en"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/validate"
)

// Options say what to build a lexicon from, and how. The first three fields are set only inside this module. The
// options of package wordkin describe the others.
type Options struct {
	// Language declares the language by its code.
	Language string
	// Import takes Links as they are, without validation.
	Import bool
	// Graded are a language's files of graded labels. They fix the base and the probability of the links that they name,
	// and no model is trained on them. If two files label the same pair, the later one wins.
	Graded []string

	Text                                         []string
	Words, Forms, Vectors, WordNet, Links, Rules string
	Hunspell, Model, Labels, Corrections         string
	Frequencies, Candidates                      string
	Credits                                      []string
	Background, KeepKeys                         *lexicon.Lexicon
	Discover, Compact                            bool
	Discovery, Validation, Field, Encoding       string
	Threshold, KeyThreshold, SearchThreshold     float64
	MinCount, Lemmas                             int
	Memory                                       int64
	Seed                                         uint64

	Columns []string
	skips   *input.Skips
}

// language returns the language that was declared, outright or by an input that has one, or "".
func (o Options) language() string {
	switch {
	case o.Language != "":
		return o.Language
	case o.hasBuiltInRules():
		return strings.ToLower(o.Rules)
	case o.WordNet != "":
		return en.Code
	case o.Background != nil:
		return o.Background.Manifest.Language
	}
	return ""
}

func (o Options) hasBuiltInRules() bool {
	return slices.Contains(lang.WithRules(), strings.ToLower(o.Rules))
}

func (o Options) file(path string) input.File {
	return input.File{Path: path, Encoding: o.Encoding, Columns: o.Columns, Skips: o.skips}
}

// discovers reports whether the build runs discovery. It does if asked to, or if it has no links, rules or background.
func (o Options) discovers() bool {
	return o.Discover || o.Discovery != "" || o.Links == "" && o.Rules == "" && o.Background == nil
}

// roles pairs each input's role with its path, which may be "".
func (o Options) roles() [][2]string {
	roles := [][2]string{
		{"words", o.Words}, {"forms", o.Forms}, {"vectors", o.Vectors}, {"wordnet", o.WordNet}, {"links", o.Links},
		{"hunspell", o.Hunspell}, {"rules", o.Rules}, {"model", o.Model}, {"labels", o.Labels}, {"corrections", o.Corrections},
		{"frequencies", o.Frequencies}, {"candidates", o.Candidates},
	}
	for _, path := range o.Graded {
		roles = append(roles, [2]string{"graded", path})
	}
	for _, path := range o.Text {
		roles = append(roles, [2]string{"text", path})
	}
	return slices.DeleteFunc(roles, func(role [2]string) bool { return role[1] == "" })
}

// Paths returns every input that o names.
func (o Options) Paths() []string {
	var paths []string
	for _, role := range o.roles() {
		paths = append(paths, role[1])
		if stem, isDic := strings.CutSuffix(role[1], ".dic"); isDic {
			paths = append(paths, stem+".aff")
		}
	}
	return paths
}

func (o Options) check() error {
	fromStdin := slices.DeleteFunc(o.Paths(), func(path string) bool { return path != "-" })
	switch {
	case len(o.Text) == 0 && o.Words+o.Forms+o.Links+o.WordNet+o.Hunspell == "":
		return errors.New("nothing to build from: give some text, a word list, forms or links")
	case o.Frequencies != "" && len(o.Text) == 0:
		return errors.New("frequencies add to those of a text; without one, give them as the word list")
	case o.Import && (o.Links == "" || o.Rules+o.Candidates != "" || o.Background != nil || o.discovers()):
		return errors.New("an import takes its links from one file, and from nowhere else")
	case o.KeepKeys != nil && o.language() != "" && cmp.Or(o.KeepKeys.Manifest.Language, o.language()) != o.language():
		return fmt.Errorf("the keys to keep are in the language %q, and this build is in %q", o.KeepKeys.Manifest.Language, o.language())
	case len(fromStdin) > 1:
		return errors.New("only one input can be standard input")
	case o.Model != "" && o.Labels != "":
		return errors.New("give a model or labels to train one, not both")
	case o.Validation != "" && o.Labels == "":
		return errors.New("a validation method needs labels to train on")
	case o.Discovery != "" && !slices.Contains(discover.Methods, discover.Method(o.Discovery)):
		return fmt.Errorf("unknown discovery method %q: want one of %v", o.Discovery, discover.Methods)
	case !(min(o.Threshold, o.KeyThreshold, o.SearchThreshold) >= 0 && max(o.Threshold, o.KeyThreshold, o.SearchThreshold) <= 1):
		return errors.New("a threshold must be from 0 to 1")
	case o.MinCount < 0 || o.Lemmas < 0 || o.Memory < 0:
		return errors.New("the minimum count, the number of lemmas and the memory limit cannot be negative")
	}
	var tables []input.Kind
	for kind, path := range map[input.Kind]string{
		input.WordList: o.Words + o.Frequencies, input.FormTable: o.Forms, input.LinkTable: o.Links + o.Candidates, input.LabelTable: o.Labels,
	} {
		if path != "" {
			tables = append(tables, kind)
		}
	}
	return cmp.Or(input.CheckColumns(o.Columns, tables...), CheckValidation(o.Validation))
}

// CheckValidation refuses an unknown method.
func CheckValidation(method string) error {
	if methods := []validate.Method{validate.Boosted, validate.Paper}; method != "" && !slices.Contains(methods, validate.Method(method)) {
		return fmt.Errorf("unknown validation method %q: want one of %v", method, methods)
	}
	return nil
}

func (o Options) manifest(tokens int64) lexicon.Manifest {
	m := lexicon.Manifest{
		Language: o.language(), Settings: map[string]string{}, Seed: o.Seed, Compact: o.Compact, Tokens: tokens,
		Threshold: o.Threshold, KeyThreshold: o.KeyThreshold, SearchThreshold: o.SearchThreshold,
	}
	if o.discovers() {
		m.Settings["discovery"] = cmp.Or(o.Discovery, string(discover.Methods[0]))
	}
	if o.Labels != "" {
		m.Settings["validation"] = cmp.Or(o.Validation, string(validate.Boosted))
	}
	if o.MinCount > 0 {
		m.Settings["min-count"] = strconv.Itoa(o.MinCount)
	}
	if o.Lemmas > 0 {
		m.Settings["lemmas"] = strconv.Itoa(o.Lemmas)
	}
	if len(o.Columns) > 0 {
		m.Settings["columns"] = strings.Join(o.Columns, " ")
	}
	if o.Field != "" {
		m.Settings["field"] = o.Field
	}
	for _, role := range o.roles() {
		in := lexicon.Input{Role: role[0], Name: filepath.Base(role[1])}
		if info, err := os.Stat(role[1]); err == nil && info.Mode().IsRegular() {
			in.Bytes = info.Size()
		}
		m.Inputs = append(m.Inputs, in)
	}
	if o.KeepKeys != nil {
		m.Inputs = append(m.Inputs, lexicon.Input{Role: "keep-keys", Name: "lexicon"})
	}
	if o.Background != nil {
		m.Inputs = append(m.Inputs, lexicon.Input{Role: "background", Name: "lexicon"})
		m.Threshold = cmp.Or(m.Threshold, o.Background.Manifest.Threshold)
		m.KeyThreshold = cmp.Or(m.KeyThreshold, o.Background.Manifest.KeyThreshold)
		m.SearchThreshold = cmp.Or(m.SearchThreshold, o.Background.Manifest.SearchThreshold)
		m.Credits, m.BuiltInCorrections = slices.Clone(o.Background.Manifest.Credits), o.Background.Manifest.BuiltInCorrections
	}
	if o.WordNet != "" {
		m.Credits = append(m.Credits, en.Credit(o.WordNet))
	}
	m.Credits = append(m.Credits, o.Credits...)
	return m
}
