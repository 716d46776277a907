// Package wordkin finds which words are kin (govern, governor, ungovernable)
// and which only look it (corn, corner), in any language.
//
// [Build] makes a [Lexicon] from word lists or text, [Lexicon.Save] writes it to
// one file, and [Open] reads it back. Package
// wordkin.example/wordkin/english has a ready-made one, which is linked in only
// if you import it. A lexicon then answers:
//
//   - [Lexicon.Family]: a word's family, as a tree
//   - [Lexicon.Score] and [Lexicon.Why]: whether two words are related, and why
//   - [Lexicon.Stemmer]: a key for each word, in place of a stemmer's
//   - [Lexicon.Analyse] and [Lexicon.Forms]: a word's readings, and its paradigm
//   - [Lexicon.Similarity]: the words nearest in form
//
// Words are given as "govern" or, with a part of speech, as "govern_V".
//
// A Lexicon never changes, and any number of goroutines may use it at once.
package wordkin

import (
	"context"
	"io"

	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/output"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/query"
)

// A Lexicon holds words, the links between them, and the evidence on each.
type Lexicon query.Lexicon

func (l *Lexicon) opened() *query.Lexicon { return (*query.Lexicon)(l) }

func (l *Lexicon) data() *lexicon.Lexicon { return l.opened().Data() }

// Open reads a lexicon file into memory, so the file may then be replaced or removed. It decodes the words and links at
// once, and the rest when first needed, so any method may report a damaged file.
func Open(path string) (*Lexicon, error) {
	l, err := query.Open(path)
	return (*Lexicon)(l), err
}

// Load is Open for a file's content, such as one embedded in a program.
// The content must not change afterwards.
func Load(content []byte) (*Lexicon, error) {
	l, err := query.Load(content)
	return (*Lexicon)(l), err
}

// Close does nothing, since a Lexicon keeps no file open. Its memory is freed once nothing refers to it.
func (l *Lexicon) Close() error { return nil }

// Save writes the lexicon to path. If it fails or ctx ends, a file that was there stays as it was.
func (l *Lexicon) Save(ctx context.Context, path string) error {
	task := progress.Start(ctx, "writing the lexicon", 0)
	defer task.Finish()
	return output.Replace(ctx, path, func(w io.Writer) error { return lexfile.Write(w, l.data()) })
}

// Progress says how far a stage of long work has come. Total is 0 where unknown.
type Progress = progress.Update

// WithProgress returns a context that makes long work, such as [Build], report its progress. The work calls listen a few
// times a second, and never from two goroutines at once.
func WithProgress(ctx context.Context, listen func(Progress)) context.Context {
	return progress.WithListener(ctx, listen)
}
