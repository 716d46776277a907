// Package lexfile saves a lexicon as a file such as german.wk, and opens the files of every released format. [Write]
// takes a lexicon in memory and gives a ZIP archive, with a member for each part: the entries, the links, the vectors and
// so on. [Open] reads it back. An older file is upgraded as it is read, so no other package knows that there are several
// formats. docs/lexicon-format.md describes the bytes.
package lexfile

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
)

// Version is the format that Write writes, and the newest that Read reads.
const Version = 3

// firstWithTable is the first format that stores a word table. For an older file, one is compiled when it is opened.
const firstWithTable = 3

const formatName = "wordkin lexicon"

// The members of the archive, besides table.Member. All are written even if they are empty, so that a reader can take a
// missing one for damage. A dictionary's words and a corpus's counts may be under different licences, so no member has
// both.
const (
	manifestMember    = "manifest.json"
	rulesMember       = "rules.json"
	correctionsMember = "corrections.txt"
	apartMember       = "apart"
	entriesMember     = "entries"
	frequenciesMember = "frequencies"
	linksMember       = "links"
	compoundsMember   = "compounds"
	rareMember        = "rare-compounds.txt"
	formsMember       = "forms"
	formCountsMember  = "form-counts"
	cellRatesMember   = "cell-rates.json"
	hunspellMember    = "hunspell"
	modelMember       = "model"
	spaceMember       = "space"
)

// Write writes a lexicon's file. The same lexicon gives the same bytes.
func Write(w io.Writer, l *lexicon.Lexicon) error { return write(w, l, false) }

// WriteBuiltIn writes a file that only [ReadBuiltIn] can open. It lacks the word table, which a stemmer's package
// holds, and the validation model, which is the default one. So a program carries neither twice.
func WriteBuiltIn(w io.Writer, l *lexicon.Lexicon) error { return write(w, l, true) }

func write(w io.Writer, l *lexicon.Lexicon, builtIn bool) error {
	manifest := l.Manifest
	manifest.Format, manifest.Version, manifest.HasRareCompounds = formatName, Version, len(l.RareCompounds) > 0
	words, err := l.Table()
	if err != nil {
		return err
	}
	forms, err := l.Forms()
	if err != nil {
		return err
	}
	tableContent, model := words.MarshalBinary, l.Model
	if builtIn {
		tableContent, model = lexicon.Ready[[]byte](nil), lexicon.Ready[[]byte](nil)
	}
	encodedForms, formCounts := encodeForms(forms, l.Vocabulary, words)
	members := []struct {
		name   string
		encode func() ([]byte, error)
	}{
		{manifestMember, func() ([]byte, error) { return json.MarshalIndent(manifest, "", "  ") }},
		{table.Member, tableContent},
		{rulesMember, func() ([]byte, error) { return json.Marshal(l.Graph.Rules) }},
		{correctionsMember, lexicon.Ready([]byte(l.Corrections))},
		{apartMember, lexicon.Ready(encodePairs(l.Apart))},
		{entriesMember, lexicon.Ready(encodeEntries(l.Vocabulary.Entries()))},
		{frequenciesMember, lexicon.Ready(encodeFrequencies(l.Vocabulary.Entries()))},
		{linksMember, lexicon.Ready(encodeLinks(l.Graph.Links))},
		{compoundsMember, lexicon.Ready(encodeCompounds(l.Compounds))},
		{rareMember, lexicon.Ready([]byte(strings.Join(l.RareCompounds, "\n")))},
		{formsMember, lexicon.Ready(encodedForms)},
		{formCountsMember, lexicon.Ready(formCounts)},
		{cellRatesMember, func() ([]byte, error) { return encodeCellRates(l) }},
		{hunspellMember, l.Hunspell},
		{modelMember, model},
		{spaceMember, func() ([]byte, error) { return encodeSpace(l) }},
	}
	level := zstd.SpeedFastest
	if manifest.Compact {
		level = zstd.SpeedBestCompression
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor(zstd.WithEncoderLevel(level)))
	for _, member := range members {
		data, err := member.encode()
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: member.name, Method: zstd.ZipMethodWinZip}
		// These two are not compressed. Any unzip and any later version must be able to read the manifest, and the table is used in place.
		if member.name == manifestMember || member.name == table.Member {
			header.Method = zip.Store
		}
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", member.name, err)
		}
	}
	return archive.Close()
}

func encodeCellRates(l *lexicon.Lexicon) ([]byte, error) {
	rates, err := l.CellRates()
	if err != nil {
		return nil, err
	}
	return json.Marshal(rates)
}

func encodeSpace(l *lexicon.Lexicon) ([]byte, error) {
	vectors, err := l.Space()
	if vectors == nil || err != nil {
		return nil, err
	}
	return vectors.MarshalBinary()
}
