package lexfile

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/compile"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

func sample() *lexicon.Lexicon {
	words := word.NewVocabulary([]word.Counted{
		{Entry: word.Parse("Käufer_Nm"), Frequency: 2.5}, {Entry: word.Parse("kaufen_V"), Frequency: 7}, {Entry: word.Parse("Kaufhaus")},
	})
	links := []graph.Link{
		{Base: 0, Derived: 2, Confidence: 0.5, Kind: graph.Variant,
			Source: graph.FromRules, DictionaryShift: -1, Probability: 0.25, Cohesion: 0.125},
	}
	forms := []word.Form{{Spelling: "kauft", Entry: 0, Share: 1, Frequency: 4}}
	l := &lexicon.Lexicon{
		Manifest: lexicon.Manifest{Format: formatName, Version: Version, Seed: 3,
			Inputs: []lexicon.Input{{Role: "words", Name: "w.txt", Bytes: 9}}},
		Vocabulary: words, Graph: graph.New(3, []graph.Rule{{Name: "-er", Opposite: true}}, links),
		Compounds: []graph.Compound{{Word: 1, Parts: []word.ID{0, 2}}}, Corrections: "apart a b\n", Apart: [][2]word.ID{{2, 0}},
		// The table lacks koft, as it does a form that a correction added.
		Forms:     lexicon.Ready(append(slices.Clone(forms), word.Form{Spelling: "koft", Entry: 0, Share: 0.5})),
		CellRates: lexicon.Ready([]word.CellRate{{Cell: word.Cell{POS: "VERB", Features: "Person=3"}, Rate: 0.25}}),
		Hunspell:  lexicon.Ready([]byte("dictionary")), Model: lexicon.Ready([]byte("model")),
		Space: lexicon.Ready(space.FromVectors(words, [][]float32{{1, 0}, nil, {0, 1}})),
	}
	t, _, _ := compile.Table(context.Background(),
		compile.Input{Vocabulary: words, Graph: l.Graph, Forms: forms, Keys: family.NewKeys(l, forms, nil, nil)})
	l.Table = lexicon.Ready(t)
	return l
}

// whole is a lexicon with every part read.
type whole struct {
	lexicon.Lexicon
	forms                         []word.Form
	rates                         []word.CellRate
	table, space, model, hunspell []byte
}

func load(l *lexicon.Lexicon) (whole, error) {
	t, err := l.Table()
	if err != nil {
		return whole{}, err
	}
	words, tableErr := t.MarshalBinary()
	forms, formsErr := l.Forms()
	vectors, spaceErr := encodeSpace(l)
	model, modelErr := l.Model()
	rates, ratesErr := l.CellRates()
	hunspell, hunspellErr := l.Hunspell()
	w := whole{*l, forms, rates, words, vectors, model, hunspell}
	w.Forms, w.Table, w.Space, w.Model, w.CellRates, w.Hunspell = nil, nil, nil, nil, nil, nil
	return w, errors.Join(formsErr, tableErr, spaceErr, modelErr, ratesErr, hunspellErr)
}

func readWhole(file []byte) (whole, error) {
	l, err := Read("x.wk", file)
	if err != nil {
		return whole{}, err
	}
	return load(l)
}

func written(t testing.TB) (file []byte, want whole) {
	var buffer bytes.Buffer
	want, err := load(sample())
	if err := errors.Join(err, Write(&buffer, sample())); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes(), want
}

func TestRoundTrip(t *testing.T) {
	file, want := written(t)
	if got, err := readWhole(file); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read back %+v, %v; want %+v", got, err, want)
	}
}

func TestDamageNeverGivesAnotherLexicon(t *testing.T) {
	file, want := written(t)
	for i := range file {
		if _, err := readWhole(file[:i]); err == nil {
			t.Fatalf("the first %d bytes open", i)
		}
		damaged := bytes.Clone(file)
		damaged[i] ^= 1 << (i % 8)
		got, err := readWhole(damaged)
		if err == nil && !reflect.DeepEqual(got, want) || err != nil && !strings.HasPrefix(err.Error(), "x.wk: ") {
			t.Fatalf("with byte %d damaged: %+v, %v", i, got, err)
		}
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	manifest, _ := archive.Create(manifestMember)
	_, _ = manifest.Write([]byte(`{"format": "wordkin lexicon", "version": 99, "seed": "of another type"}`))
	_ = archive.Close()
	if _, err := readWhole(file.Bytes()); err == nil || !strings.Contains(err.Error(), "newer wordkin") {
		t.Errorf("Read = %v, want a word on upgrading", err)
	}
}

// FuzzMembers goes behind the checksums, which would stop nearly every input.
func FuzzMembers(f *testing.F) {
	l := sample()
	forms, _ := l.Forms()
	words, _ := l.Table()
	named, _ := encodeForms(forms, l.Vocabulary, words)
	for _, seed := range [][]byte{encodeEntries(l.Vocabulary.Entries()), encodeLinks(l.Graph.Links), named} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decodeEntries(&columns{data: data})
		decodeCompounds(&columns{data: data}, 3)
		graph.New(3, nil, decodeLinks(&columns{data: data}, 3, 1))
		for _, form := range slices.Concat(decodeForms(&columns{data: data}, l.Vocabulary, words), decodeListedForms(&columns{data: data}, 3)) {
			if form.Entry < 0 || form.Entry >= 3 {
				t.Fatalf("a form of entry %d", form.Entry)
			}
		}
		keys := decodeKeys(&columns{data: data}, 1)
		for _, key := range keys.Keys[table.Root] {
			if key < 0 || int(key) >= len(keys.Spellings) {
				t.Fatalf("key %d of %d", key, len(keys.Spellings))
			}
		}
	})
}
