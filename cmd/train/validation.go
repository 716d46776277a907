package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/format"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// A recipe says how to build a small lexicon, and which label files are looked up in it to make training examples.
type recipe struct {
	Name string
	// Build is empty for the bare words of the language's MorphyNet file.
	Build  build.Options
	Labels []string
	// Weight is below 1 if another recipe has the same labels. Such repeats show the model the same pairs with less
	// evidence: in a small corpus an unseen word need not be rare, and in a sparse graph kin may have no path.
	Weight float32
}

// validationData is every recipe's labelled pairs. A name is the language's code, a hyphen and the recipe's.
type validationData struct {
	names    []string
	datasets []validate.Dataset
}

func onValidationData(measure func(context.Context, *validationData) error) func(context.Context, []language) error {
	return func(ctx context.Context, languages []language) error {
		s, err := readValidationData(ctx, languages)
		if err != nil {
			return err
		}
		return measure(ctx, s)
	}
}

func readValidationData(ctx context.Context, languages []language) (*validationData, error) {
	s := &validationData{}
	for _, l := range languages {
		for _, r := range l.Lexicons {
			evidence, err := r.evidence(ctx, l)
			if err != nil {
				return nil, err
			}
			dataset := validate.Dataset{Evidence: evidence, Weight: r.Weight}
			if l.OwnAffixes {
				dataset.Language = l.code
			}
			for _, name := range r.Labels {
				labels, err := l.labels(name)
				if err != nil {
					return nil, err
				}
				dataset.Examples = append(dataset.Examples, examplesOf(evidence, labels)...)
			}
			s.names, s.datasets = append(s.names, l.code+"-"+r.Name), append(s.datasets, dataset)
		}
	}
	labelled, err := readLabelledLanguages(ctx, languages)
	if err != nil {
		return nil, err
	}
	for _, l := range labelled {
		dataset, err := l.validationDataset(ctx, tree.Choose(l.Proposals))
		if err != nil {
			return nil, err
		}
		s.names, s.datasets = append(s.names, l.Language+"-built-in"), append(s.datasets, dataset)
	}
	return s, nil
}

func (r recipe) evidence(ctx context.Context, l language) (*validate.Evidence, error) {
	o := withDataPaths(r.Build)
	if o.Text == nil {
		o.Words = filepath.Join(*workFolder, l.code+".words")
		if err := writeBareWords(l.morphyNetPath(), o.Words); err != nil {
			return nil, err
		}
	}
	built, err := lexiconOf(ctx, l.code+"-"+r.Name, o)
	if err != nil {
		return nil, err
	}
	return validate.EvidenceOf(ctx, built)
}

func fitValidation(ctx context.Context, languages []language) ([]byte, error) {
	s, err := readValidationData(ctx, languages)
	if err != nil {
		return nil, err
	}
	var tested []validate.Example
	if *without != "" {
		text, err := input.File{Path: *without}.Text()
		if err != nil {
			return nil, err
		}
		for cell := range strings.FieldsSeq(text) {
			term := validate.Term{Entry: word.Parse(cell)}
			tested = append(tested, validate.Example{Pair: validate.Pair{A: term, B: term}})
		}
	}
	model, err := validate.FitGeneral(ctx, s.without(tested), validate.AllNeeds, validate.Options{Seed: seed})
	if err != nil {
		return nil, err
	}
	return model.Marshal()
}

// writeBareWords lists the words of a link file, without tags or links.
func writeBareWords(links, path string) error {
	imported, err := format.ReadLinks(input.File{Path: links})
	if err != nil {
		return err
	}
	words := []string{"lemma"}
	for _, link := range imported.Links {
		words = append(words, link.Base.Lemma, link.Derived.Lemma)
	}
	return os.WriteFile(path, []byte(strings.Join(words, "\n")), 0o644)
}

func examplesOf(e *validate.Evidence, labels []word.GradedLabel) []validate.Example {
	examples := make([]validate.Example, len(labels))
	for i, label := range labels {
		examples[i] = validate.Example{Pair: e.Find(label.A, label.B), Class: label.Class, Grade: float32(label.Grade)}
	}
	return examples
}
