// Package input is the one place where bytes become text and tables.
//
// In goes a [File] as people save it: compressed, with a byte-order mark, from a spreadsheet, with or without a header.
// Out comes valid UTF-8 ([File.Open]), or the rows of a table ([File.Table], and [Words], [Links] and the like on top of
// it). So "govern;V;12" in a CSV file and the same three cells in a workbook both give the verb govern with a frequency
// of 12.
//
// A [Schema] lists the columns that a kind of table may have. We find the separator first (separator.go), and then each
// column by the user's --columns, by a header (header.go), or by what its cells look like (layout.go). What we cannot
// read for certain, we refuse with an [Error] that names the file, line and cause.
package input

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// These limit what is read. A corpus file is streamed, so it may be larger than MaxSize.
const (
	// MaxLine is the longest line of a table, or record of a corpus, in bytes.
	MaxLine = 256 << 20
	// MaxSize is the largest file that is read whole, after decompression.
	MaxSize = 1 << 30
	// MaxExpansion guards against decompression bombs. It is how many times its size a compressed file may grow, once it
	// has given more than freeExpansion bytes. Real text grows 3 to 10 times.
	MaxExpansion  = 500
	freeExpansion = 256 << 20
)

// A File names an input.
type File struct {
	// Path is a file's path, or "-" for standard input.
	Path string
	// Encoding is the character encoding, such as "windows-1252"; "" is UTF-8. A byte-order mark overrides it.
	Encoding string

	// Columns holds the values of --columns, each a list of names such as "lemma,form". A table uses the first list that
	// names the columns of its kind of table.
	Columns []string
	// CutWords accepts a word that ends in the middle of a UTF-8 character, and reads the broken character as U+FFFD.
	// word2vec writes such words, because it cuts long ones by bytes.
	CutWords bool

	// Skips, if set, is told of what is passed over.
	Skips *Skips
	// Count, if set, is told how many bytes each read took from the file, before decompression. It serves to show progress.
	Count func(bytes int)
	// Idle, if set, is called when all that a pipe or terminal has sent is used up, before waiting for more. The caller can
	// then answer what has come so far.
	Idle func()

	held     *[]byte // the decompressed content, if it is in memory; see Hold
	sheet    string  // the sheet of a workbook that messages name
	requests bool    // see AsRequests
}

// Name returns the file as messages name it.
func (f File) Name() string {
	name := f.Path
	if name == "-" {
		name = "standard input"
	}
	if f.sheet != "" {
		name += "[" + f.sheet + "]"
	}
	return name
}

// An Error is a fault in an input. Line and Column count from 1, and are 0
// where they do not apply.
type Error struct {
	Path         string
	Line, Column int
	Cause        error
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.Path, e.Cause)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Cause)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.Path, e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an Error at a line of f, or about all of f if line is 0.
func (f File) Errorf(line int, format string, args ...any) error {
	return f.errorf(line, format, args...)
}

func (f File) errorf(line int, format string, args ...any) *Error {
	return &Error{Path: f.Name(), Line: line, Cause: fmt.Errorf(format, args...)}
}

// Wrap turns err into an Error at a line of f. It returns err as it is if that is nil, or already names a file.
func (f File) Wrap(line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Path: f.Name(), Line: line, Cause: err}
}

// Hold reads f into memory, so that it can be opened again even if it is a pipe.
func (f File) Hold() (File, error) {
	if f.held != nil {
		return f, nil
	}
	source, err := f.OpenBytes()
	if err != nil {
		return f, err
	}
	defer source.Close()
	return f.holdFrom(source)
}

func (f File) holdFrom(source io.Reader) (File, error) {
	var content bytes.Buffer
	if _, err := content.ReadFrom(io.LimitReader(source, MaxSize+1)); err != nil {
		return f, err
	}
	if content.Len() > MaxSize {
		return f, f.tooLarge()
	}
	f.held = new(content.Bytes())
	return f, nil
}

func (f File) tooLarge() error {
	return f.Errorf(0, "larger than the limit of %d GiB for anything but a corpus of text", MaxSize>>30)
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }

// OpenBytes opens f and decompresses it if it is in gzip, zstd, xz or bzip2. It tells these by their first bytes, not by
// the file's name.
func (f File) OpenBytes() (io.ReadCloser, error) {
	if f.held != nil {
		return io.NopCloser(bytes.NewReader(*f.held)), nil
	}
	file, stat := io.NopCloser(os.Stdin), os.Stdin.Stat
	if f.Path != "-" {
		opened, err := os.Open(f.Path)
		if err != nil {
			return nil, f.Wrap(0, err)
		}
		file, stat = opened, opened.Stat
	}
	stored := &countingReader{source: file, report: f.Count}
	if info, err := stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, f.Errorf(0, "this is a folder, not a file")
	} else if err != nil || !info.Mode().IsRegular() {
		stored.idle = f.Idle
	}
	plain, format, err := decompress(bufio.NewReaderSize(stored, 1<<16))
	guarded := &guardedReader{file: f, format: format, source: plain, stored: stored}
	if err != nil {
		_ = file.Close()
		return nil, guarded.describe(err)
	}
	return readCloser{guarded, func() error { return errors.Join(plain.Close(), file.Close()) }}, nil
}

// peekLine is like Peek, but returns early once it has a whole line. The program at the other end of a pipe may send one
// line and wait for the answer, so waiting for n bytes could block both for ever.
func peekLine(source *bufio.Reader, n int) ([]byte, error) {
	for size := 1; ; size = source.Buffered() + 1 {
		_, err := source.Peek(size)
		if head, _ := source.Peek(min(n, source.Buffered())); err != nil || len(head) == n || bytes.IndexByte(head, '\n') >= 0 {
			return head, err
		}
	}
}

var bzip2Magic = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)

func decompress(stored *bufio.Reader) (plain io.ReadCloser, format string, err error) {
	head, _ := peekLine(stored, 10) // a failure comes back at the next read
	switch magic := string(head); {
	case strings.HasPrefix(magic, "\x1f\x8b"):
		plain, err = gzip.NewReader(stored)
		return plain, "gzip", err
	case strings.HasPrefix(magic, "\x28\xb5\x2f\xfd"), strings.HasPrefix(magic, "\x50\x2a\x4d\x18"):
		decoder, err := zstd.NewReader(stored, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false), zstd.WithDecoderMaxWindow(1<<31))
		if err != nil {
			return nil, "zstd", err
		}
		return decoder.IOReadCloser(), "zstd", nil
	case strings.HasPrefix(magic, "\xfd7zXZ\x00"):
		tail := &xzTail{source: stored}
		decoder, err := xz.NewReader(bufio.NewReader(tail))
		return io.NopCloser(decoder), "xz", err
	case bzip2Magic.MatchString(magic):
		return io.NopCloser(bzip2.NewReader(stored)), "bzip2", nil
	}
	return io.NopCloser(stored), "", nil
}

// An xzTail checks that xz data ends in "YZ", the last bytes of its footer. Without this check, the xz package would
// take a file that is cut off between two blocks for a whole one.
type xzTail struct {
	source io.Reader
	last   [2]byte // the last two bytes so far, not counting zero padding
}

func (r *xzTail) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	read := bytes.TrimRight(p[:n], "\x00")
	for _, b := range read[max(0, len(read)-2):] {
		r.last = [2]byte{r.last[1], b}
	}
	if errors.Is(err, io.EOF) && string(r.last[:]) != "YZ" {
		err = errors.New("no footer")
	}
	return n, err
}

// A countingReader reads the file as it is stored, counts its bytes, and calls File.Count and File.Idle.
type countingReader struct {
	source io.Reader
	report func(int)
	idle   func()
	total  int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	if r.idle != nil {
		r.idle()
	}
	n, err := r.source.Read(p)
	r.total += int64(n)
	if r.report != nil {
		r.report(n)
	}
	return n, err
}

// A guardedReader names the file in errors, and enforces MaxExpansion.
type guardedReader struct {
	file   File
	format string
	source io.Reader
	stored *countingReader
	total  int64
}

func (r *guardedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.total += int64(n)
	if r.total > freeExpansion && r.total > MaxExpansion*r.stored.total {
		return n, r.file.Errorf(0, "expands to over %d times its size, which no real text does; decompress it first if you mean it", MaxExpansion)
	}
	if err == nil || err == io.EOF {
		return n, err
	}
	return n, r.describe(err)
}

func (r *guardedReader) describe(err error) error {
	if _, system := errors.AsType[*fs.PathError](err); system || r.format == "" {
		return r.file.Wrap(0, err)
	}
	return r.file.Errorf(0, "the %s data is cut short or damaged (%w)", r.format, err)
}
