package hunspell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// Limits on a dictionary.
const (
	// MaxSize is the largest .dic or .aff, in bytes after decompression.
	MaxSize = 64 << 20
	// MaxEntries is the most words in a .dic.
	MaxEntries = 4_000_000
)

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB for a Hunspell file", MaxSize>>20)

const byteOrderMark = "\ufeff"

// Read reads a .dic and the .aff beside it, given the path of either or their
// path without the extension. Their encoding is the one that SET names, or
// else ISO8859-1. If a file is missing, the error matches [fs.ErrNotExist].
// A few faulty lines are passed over, and counted in the file's Skips.
func Read(dic input.File) (*Dictionary, error) {
	if dic.Path == "-" {
		return nil, dic.Errorf(0, "a Hunspell dictionary is two files; give the path of its .dic")
	}
	dic, aff := pair(dic)
	words, err := load(dic)
	if err != nil {
		return nil, err
	}
	rules, err := load(aff)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, aff.Errorf(0, "%w; %s needs it for its affixes", fs.ErrNotExist, filepath.Base(dic.Path))
	} else if err != nil {
		return nil, err
	}
	return parse(rules, words)
}

// pair returns the two files of the dictionary that given names.
func pair(given input.File) (dic, aff input.File) {
	extension := filepath.Ext(given.Path)
	named := func(other string) input.File {
		if extension == strings.ToUpper(extension) {
			other = strings.ToUpper(other)
		}
		return input.File{Path: strings.TrimSuffix(given.Path, extension) + other, Skips: given.Skips}
	}
	switch strings.ToLower(extension) {
	case ".dic":
		return given, named(".aff")
	case ".aff":
		return named(".dic"), given
	}
	return input.File{Path: given.Path + ".dic", Skips: given.Skips}, input.File{Path: given.Path + ".aff", Skips: given.Skips}
}

// A source holds a file's bytes, not yet decoded. We decode them a field at a time, since flags may be single bytes even
// in a file whose words are UTF-8.
type source struct {
	input.File
	content string
}

func load(file input.File) (source, error) {
	stream, err := file.OpenBytes()
	if err != nil {
		return source{}, err
	}
	defer stream.Close()
	var content strings.Builder
	if _, err := io.Copy(&content, io.LimitReader(stream, MaxSize+1)); err != nil {
		return source{}, file.Wrap(0, err)
	}
	if content.Len() > MaxSize {
		return source{}, file.Wrap(0, errTooLarge)
	}
	if before, _, binary := strings.Cut(content.String(), "\x00"); binary {
		return source{}, file.Errorf(1+strings.Count(before, "\n"), "a zero byte: this is a binary file, or UTF-16, which Hunspell does not use")
	}
	return source{file, content.String()}, nil
}

// lines yields each line without its end, numbered from 1.
func (s source) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		text, end := strings.TrimPrefix(s.content, byteOrderMark), "\n"
		if !strings.Contains(text, end) {
			end = "\r"
		}
		number := 0
		for line := range strings.SplitSeq(text, end) {
			if number++; !yield(number, strings.TrimRight(line, "\r")) {
				return
			}
		}
	}
}

// IsDic reports whether a file is a Hunspell .dic rather than a plain list of
// words: it is named so, and starts with a count. It never reads from a pipe.
func IsDic(file input.File) bool {
	if !strings.EqualFold(filepath.Ext(file.Path), ".dic") {
		return false
	}
	if info, err := os.Stat(file.Path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file.Count = nil
	stream, err := file.OpenBytes()
	if err != nil {
		return false
	}
	defer stream.Close()
	head, _ := io.ReadAll(io.LimitReader(stream, 256)) // an error will be reported when the whole file is read
	for _, line := range (source{content: string(head)}).lines() {
		return isCount(line)
	}
	return false
}

// Stems returns the words of a .dic in its order, without flags or fields. It
// is for a .dic that has no .aff, so the encoding is the one that file gives.
func Stems(file input.File) ([]string, error) {
	var stems []string
	size := 0
	err := file.Lines(func(number int, line string) error {
		if size += len(line) + 1; size > MaxSize {
			return file.Wrap(0, errTooLarge)
		}
		stem, _, _ := splitEntry(number, line)
		if stem = word.Compose(stem); stem != "" {
			stems = append(stems, stem)
		}
		return checkEntry(stem, len(stems))
	})
	if err != nil {
		return nil, err
	}
	if stems == nil {
		return nil, file.Errorf(0, "there are no words in it")
	}
	return stems, nil
}
