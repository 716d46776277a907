package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// This file trains the model that chooses each word's base. It learns from the links that a built-in language's
// sources propose, and from that language's labels/links.tsv.

// linkLabels is the name of the label file that says which base is right.
const linkLabels = "links"

// A labelledLanguage is a built-in language before its links are chosen, with its labels.
type labelledLanguage struct {
	tree.Proposals
	forms  []word.Form
	labels []word.GradedLabel
}

func readLabelledLanguages(ctx context.Context, languages []language) (all []labelledLanguage, err error) {
	for _, l := range languages {
		if l.BuiltIn == nil {
			continue
		}
		var x labelledLanguage
		if x.Proposals, x.forms, err = proposalsOf(ctx, l); err != nil {
			return nil, err
		}
		if x.labels, err = l.labels(linkLabels); err != nil {
			return nil, err
		}
		all = append(all, x)
	}
	return all, nil
}

// bases returns the base of each word that the labels speak of, or word.None if none of them is immediate.
func (l labelledLanguage) bases() map[word.ID]word.ID {
	bases := map[word.ID]word.ID{}
	for _, label := range l.labels {
		derived := l.Words.Exactly(label.B)
		if _, seen := bases[derived]; label.Immediate {
			bases[derived] = l.Words.Exactly(label.A)
		} else if !seen {
			bases[derived] = word.None
		}
	}
	delete(bases, word.None)
	return bases
}

// A lack is some evidence that a built-in language has, and a user's build may not.
type lack int

const (
	noCandidates lack = 1 << iota
	noCorpus
	noTags
)

// lacks are taken in turn, two to a language, so that the model has seen each kind of build.
var lacks = []lack{noCandidates, noCorpus, noCandidates | noTags, noCandidates | noCorpus, noCandidates | noCorpus | noTags}

// poorer returns the proposals as a build would have them with no declared language, no pretrained vectors, and some other lack.
func poorer(p tree.Proposals, lacking lack) tree.Proposals {
	entries := slices.Clone(p.Words.Entries())
	for i := range entries {
		if lacking&noCorpus != 0 {
			entries[i].Frequency, p.Space = 0, nil
		}
		if lacking&noTags != 0 {
			entries[i].POS = word.Untagged
		}
	}
	var links []graph.Link
	for _, l := range p.Graph.Links {
		if l.Nearness = 0; lacking&noCandidates != 0 {
			l.Proposers &^= graph.Sources(0).With(graph.FromCandidates)
		}
		if l.Proposers != 0 {
			links = append(links, l)
		}
	}
	p.Words, p.Graph, p.Language = word.SortedVocabulary(entries), graph.New(len(entries), p.Graph.Rules, links), ""
	return p
}

func trainChooser(ctx context.Context, languages []labelledLanguage) (*tree.Chooser, error) {
	const poorerWeight = 0.3
	var datasets []tree.Dataset
	for i, l := range languages {
		bases := l.bases()
		datasets = append(datasets, tree.Dataset{Proposals: l.Proposals, Bases: bases, Weight: 1})
		for _, lacking := range []lack{lacks[2*i%len(lacks)], lacks[(2*i+1)%len(lacks)]} {
			datasets = append(datasets, tree.Dataset{Proposals: poorer(l.Proposals, lacking), Bases: bases, Weight: poorerWeight})
		}
	}
	return tree.FitChooser(ctx, datasets, seed)
}

func fitBases(ctx context.Context, languages []language) ([]byte, error) {
	labelled, err := readLabelledLanguages(ctx, languages)
	if err != nil {
		return nil, err
	}
	model, err := trainChooser(ctx, labelled)
	if err != nil {
		return nil, err
	}
	return marshalLine(model)
}

// validationDataset returns the labels on those links that a build takes as words' bases. Those are the links
// whose probabilities decide the families, so validation is calibrated on them.
func (l labelledLanguage) validationDataset(ctx context.Context, chosen *graph.Graph) (validate.Dataset, error) {
	e, err := validate.NewEvidence(ctx, validate.Source{
		Vocabulary: l.Words, Graph: chosen, Space: l.Space, Forms: l.forms, Language: l.Language, Seed: seed,
	})
	if err != nil {
		return validate.Dataset{}, err
	}
	// There are many more of these labels than of the others, which must still have their say in the general weights.
	const weight = 0.5
	dataset := validate.Dataset{Evidence: e, Language: l.Language, Weight: weight}
	seen := map[int32]bool{} // a pair may be labelled in both directions
	for _, x := range examplesOf(e, l.labels) {
		if len(x.Path) == 1 && chosen.Links[x.Path[0].Link].Rank == 0 && !seen[x.Path[0].Link] {
			x.Grade = 0 // these grades follow from the class, and make transparency agree less with people's ratings
			dataset.Examples, seen[x.Path[0].Link] = append(dataset.Examples, x), true
		}
	}
	return dataset, nil
}

// keptProposals is what the work folder keeps of a build that stopped at its proposals.
type keptProposals struct {
	Entries []word.Counted
	Forms   []word.Form
	Rules   []graph.Rule
	Links   []graph.Link
	Space   []byte
}

// proposalsOf runs the first half of a built-in language's build, unless the work folder has the result.
func proposalsOf(ctx context.Context, l language) (tree.Proposals, []word.Form, error) {
	path := filepath.Join(*workFolder, l.code+"-proposals"+keptSuffix)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := keepProposals(ctx, l, path); err != nil {
			return tree.Proposals{}, nil, err
		}
	}
	var kept keptProposals
	content, err := os.ReadFile(path)
	if err := cmp.Or(err, gob.NewDecoder(bytes.NewReader(content)).Decode(&kept)); err != nil {
		return tree.Proposals{}, nil, err
	}
	p := tree.Proposals{Words: word.SortedVocabulary(kept.Entries),
		Graph: graph.New(len(kept.Entries), kept.Rules, kept.Links), Language: l.code}
	p.Space, err = space.Unmarshal(kept.Space)
	return p, kept.Forms, err
}

func keepProposals(ctx context.Context, l language, path string) error {
	log.Print("proposing the links of ", l.code)
	o := withDataPaths(*l.BuiltIn)
	o.Language, o.Rules, o.Compact = l.code, l.code, true
	p, forms, err := build.Propose(ctx, o)
	if err != nil {
		return err
	}
	kept := keptProposals{Entries: p.Words.Entries(), Forms: forms, Rules: p.Graph.Rules, Links: p.Graph.Links}
	if kept.Space, err = p.Space.MarshalBinary(); err != nil {
		return err
	}
	return output.Replace(ctx, path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(kept) })
}
