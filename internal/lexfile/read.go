package lexfile

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// maxMember bounds a member's size once decompressed.
const maxMember = 16 << 30

// Open reads a whole lexicon file into memory, so the lexicon stays valid even if the file is overwritten later.
func Open(path string) (*lexicon.Lexicon, error) {
	content, err := Content(path)
	if err != nil {
		return nil, err
	}
	return Read(path, content)
}

// Content returns the bytes of a lexicon file. It looks at the manifest first, since a file given by mistake may be huge.
func Content(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if _, err := newReader(path, file, info.Size()); err != nil {
		return nil, err
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}

// Read opens the content of a lexicon file, which must not change afterwards. It decodes the entries and links at once,
// and the other parts when they are first needed. A part's checksum is verified when the part is decoded. name is only
// for error messages.
func Read(name string, content []byte) (*lexicon.Lexicon, error) {
	r, err := newReader(name, bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	l, err := r.lexicon()
	if err != nil {
		return nil, err
	}
	if r.version < firstWithTable {
		upgrade(r, l)
		return l, nil
	}
	l.Table = sync.OnceValues(func() (*table.Table, error) {
		member, err := r.member(table.Member)
		if err != nil {
			return nil, err
		}
		t, err := table.LoadMember(content, member)
		if errors.Is(err, table.ErrLeftOut) {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return t, r.damaged(table.Member, err)
	})
	return l, nil
}

// ReadBuiltIn opens a file that [WriteBuiltIn] wrote. The caller supplies the word table, which that file lacks.
func ReadBuiltIn(name string, content []byte, words *table.Table) (*lexicon.Lexicon, error) {
	l, err := Read(name, content)
	if err == nil {
		l.Table, l.Model = lexicon.Ready(words), lexicon.Ready(validate.DefaultFile)
	}
	return l, err
}

type reader struct {
	name    string
	version int
	archive *zip.Reader
}

func newReader(name string, file io.ReaderAt, size int64) (reader, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return reader{}, fmt.Errorf("%s: not a wordkin lexicon, or one that is truncated or damaged", name)
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	r := reader{name: name, archive: archive}

	// Only these two fields are read before the version is checked, since a later format may change any of the others.
	type identity struct {
		Format  string
		Version int
	}
	id, err := readJSON[identity](r, manifestMember)
	if err != nil || id.Format != formatName {
		return r, fmt.Errorf("%s: not a wordkin lexicon, or one that is damaged", name)
	}
	if r.version = id.Version; id.Version > Version {
		return r, fmt.Errorf("%s: written by a newer wordkin (format %d, and this one reads up to %d); upgrade wordkin",
			name, id.Version, Version)
	}
	return r, nil
}

// lexicon returns the lexicon without its Table, which the caller sets in the way that the file's format needs.
func (r reader) lexicon() (l *lexicon.Lexicon, err error) {
	l = &lexicon.Lexicon{}
	if l.Manifest, err = readJSON[lexicon.Manifest](r, manifestMember); err != nil {
		return nil, err
	}
	rules, err := readJSON[[]graph.Rule](r, rulesMember)
	if err != nil {
		return nil, err
	}
	entries, err := r.entries()
	if err != nil {
		return nil, err
	}
	n := len(entries)
	links, linksErr := readColumns(r, linksMember, func(c *columns) []graph.Link {
		if r.version == 1 {
			return decodeLinksVersion1(c, entries, rules)
		}
		return decodeLinks(c, n, len(rules))
	})
	compounds, compoundsErr := readColumns(r, compoundsMember, func(c *columns) []graph.Compound { return decodeCompounds(c, n) })
	corrections, correctionsErr := r.bytes(correctionsMember)
	apart, apartErr := readColumns(r, apartMember, func(c *columns) [][2]word.ID { return decodePairs(c, n) })
	if err := errors.Join(linksErr, compoundsErr, correctionsErr, apartErr); err != nil {
		return nil, err
	}
	for _, label := range l.Manifest.Labels {
		if min(label.A, label.B) < 0 || int(max(label.A, label.B)) >= n {
			return nil, fmt.Errorf("%s: a label names an entry that the file lacks; build or copy it again", r.name)
		}
	}
	l.Vocabulary, l.Graph = word.SortedVocabulary(entries), graph.New(n, rules, links)
	l.Compounds, l.Corrections, l.Apart = compounds, string(corrections), apart
	if l.Manifest.HasRareCompounds {
		rare, err := r.bytes(rareMember)
		if err != nil {
			return nil, err
		}
		l.RareCompounds = strings.Fields(string(rare))
	}

	l.Forms = sync.OnceValues(func() ([]word.Form, error) { return r.forms(l) })
	l.CellRates = sync.OnceValues(func() ([]word.CellRate, error) { return readJSON[[]word.CellRate](r, cellRatesMember) })
	l.Hunspell = func() ([]byte, error) { return r.bytes(hunspellMember) }
	l.Model = sync.OnceValues(func() ([]byte, error) { return r.bytes(modelMember) })
	l.Space = sync.OnceValues(func() (*space.Space, error) { return r.space(n) })
	return l, nil
}

func (r reader) entries() ([]word.Counted, error) {
	// Older formats keep the frequencies as a last column of the entries, and not in a member of their own.
	if r.version < firstWithTable {
		return readColumns(r, entriesMember, func(c *columns) []word.Counted { return decodeFrequencies(c, decodeEntries(c)) })
	}
	entries, err := readColumns(r, entriesMember, decodeEntries)
	if err != nil {
		return nil, err
	}
	return readColumns(r, frequenciesMember, func(c *columns) []word.Counted { return decodeFrequencies(c, entries) })
}

func (r reader) forms(l *lexicon.Lexicon) ([]word.Form, error) {
	words, err := l.Table()
	if err != nil {
		return nil, err
	}
	forms, err := readColumns(r, formsMember, func(c *columns) []word.Form { return decodeForms(c, l.Vocabulary, words) })
	if err != nil {
		return nil, err
	}
	return readColumns(r, formCountsMember, func(c *columns) []word.Form { return decodeFormCounts(c, forms) })
}

func (r reader) damaged(member string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: the lexicon is damaged (%s: %w); build or copy it again", r.name, member, err)
}

func (r reader) member(name string) (*zip.File, error) {
	i := slices.IndexFunc(r.archive.File, func(f *zip.File) bool { return f.Name == name })
	if i < 0 {
		return nil, r.damaged(name, errors.New("missing"))
	}
	return r.archive.File[i], nil
}

func (r reader) bytes(member string) ([]byte, error) {
	f, err := r.member(member)
	if err != nil {
		return nil, err
	}
	if f.UncompressedSize64 > maxMember {
		return nil, r.damaged(member, errors.New("its size is over the limit"))
	}
	content, err := f.Open()
	if err != nil {
		return nil, r.damaged(member, err)
	}
	// The stated size may be damaged, so we allocate no more in advance than the compressed size makes plausible.
	data := bytes.NewBuffer(make([]byte, 0, min(f.UncompressedSize64, 8*f.CompressedSize64, 1<<30)+bytes.MinRead))
	_, err = data.ReadFrom(content)
	return data.Bytes(), r.damaged(member, errors.Join(err, content.Close()))
}

func readJSON[T any](r reader, member string) (value T, err error) {
	data, err := r.bytes(member)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(data, &value)
	return value, r.damaged(member, err)
}

func readColumns[T any](r reader, member string, decode func(*columns) T) (value T, err error) {
	data, err := r.bytes(member)
	if err != nil {
		return value, err
	}
	c := &columns{data: data, version1: r.version == 1}
	value = decode(c)
	return value, r.damaged(member, c.finish())
}

func (r reader) space(entries int) (*space.Space, error) {
	data, err := r.bytes(spaceMember)
	if len(data) == 0 || err != nil {
		return nil, err
	}
	vectors, err := space.Unmarshal(data)
	if err == nil && vectors.Len() != entries {
		err = errors.New("it is not that of these entries")
	}
	return vectors, r.damaged(spaceMember, err)
}
