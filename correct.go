package wordkin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

// Corrections returns the corrections that the lexicon was given, a line each.
func (l *Lexicon) Corrections() string { return l.data().Corrections }

// WithCorrections returns a new lexicon that has the given corrections in place of l's own. Each line of the text is one
// of these:
//
//	join WORD WORD...    the words are kin, and share a key from LevelSearch up
//	apart WORD WORD...   the words are not kin, and share no key at any level
//	base WORD BASE       WORD is made from BASE
//	root WORD...         each word is made from no other
//	form LEMMA FORM...   each FORM is an inflected form of LEMMA
func (l *Lexicon) WithCorrections(ctx context.Context, text string) (*Lexicon, error) {
	corrections, err := family.ParseCorrections("corrections", text)
	if err != nil {
		return nil, err
	}
	corrected, err := build.Correct(ctx, l.data(), corrections)
	return built(build.Result{Lexicon: corrected}, err)
}

// A Revision is what Lexicon.Revise applies. Any part may be empty.
type Revision struct {
	// Model is the path of a validation model, which judges every link anew.
	Model string
	// Labels is the path of a table of labelled pairs. A pair of class R (related) gets the probability 1, and its words are
	// put in one coherent family. Any other pair gets 0, and its words are put in different families.
	Labels string
	// Encoding and Columns describe Labels, as in TrainOptions.
	Encoding, Columns string
	// Corrections are lines as for WithCorrections. They add to the lexicon's own, unless Replace is set.
	Corrections string
	Replace     bool
}

// Revised says what became of a Revision's labels and corrections.
type Revised struct {
	// Links counts the labelled pairs that are links. Unlinked counts the others.
	Links    int `json:"labelledLinks"`
	Unlinked int `json:"labelsWithoutLink"`
	// Unmet lists the labels that name a word which the lexicon lacks, and then all that [Lexicon.Unmet] returns.
	Unmet []Unmet `json:"unmet,omitempty"`
	// Omitted counts the rows and sheets of the labels that were passed over.
	Omitted []Omission `json:"-"`
}

// Revise returns a new lexicon with a model, labels and corrections applied. It does not need the files that l was built
// from. Corrections win over labels, and labels over the model.
func (l *Lexicon) Revise(ctx context.Context, r Revision) (*Lexicon, Revised, error) {
	corrections, err := family.ParseCorrections("corrections", r.Corrections)
	if err == nil && !r.Replace {
		corrections, err = l.besideOwn(corrections)
	}
	var labels []word.Label
	file, fileErr := tableFile(r.Labels, r.Encoding, r.Columns, input.LabelTable)
	if err = cmp.Or(err, fileErr); err == nil && r.Labels != "" {
		labels, err = input.Labels(file)
	}
	if err != nil {
		return nil, Revised{}, err
	}
	data, settled, err := build.Revise(ctx, l.data(), r.Model, labels, corrections)
	revised, err := built(build.Result{Lexicon: data}, err)
	if err != nil {
		return nil, Revised{}, err
	}
	report := Revised{Links: settled.Links, Unlinked: settled.Unlinked, Omitted: file.Skips.List()}
	for _, label := range settled.Unusable {
		report.Unmet = append(report.Unmet, Unmet{query.LabelLine(label), "they are not two entries of the lexicon"})
	}
	unmet, err := revised.Unmet()
	report.Unmet = append(report.Unmet, unmet...)
	return revised, report, err
}

// besideOwn returns the lexicon's own corrections followed by the added ones, or an error if they contradict each other.
func (l *Lexicon) besideOwn(added family.Corrections) (family.Corrections, error) {
	own, err := l.opened().Corrections()
	if err != nil {
		return nil, err
	}
	all := slices.Concat(own, added)
	if _, err := all.Contradiction(); err != nil {
		return nil, fmt.Errorf("this contradicts the lexicon's own corrections, which --replace drops: %w", err)
	}
	return all, nil
}

// An Unmet is a correction or label that the families or the keys do not follow in full.
type Unmet struct {
	// Line is the part that does not hold, such as "root meeting" or "corn_N corner_N N".
	Line string `json:"line"`
	// Reason says what the lexicon does instead, and why.
	Reason string `json:"reason"`
}

// Unmet returns the corrections and labels that the lexicon's families and keys do not follow. Most of them have one of
// two causes: a key cannot tell apart two words with one spelling, or a label contradicts a correction or a newer label.
func (l *Lexicon) Unmet() ([]Unmet, error) {
	found, err := l.opened().Unmet()
	var all []Unmet
	for _, u := range found {
		all = append(all, Unmet(u))
	}
	return all, err
}
