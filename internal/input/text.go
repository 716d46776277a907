package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Open returns the text of f as valid UTF-8, with no byte-order mark or colour
// codes, and with "\n" for every kind of line end.
func (f File) Open() (io.ReadCloser, error) {
	source, err := f.OpenBytes()
	if err != nil {
		return nil, err
	}
	text, err := f.Decode(bufio.NewReader(source))
	if err != nil {
		_ = source.Close()
		return nil, err
	}
	return readCloser{text, source.Close}, nil
}

// Decode is the second half of Open, for a caller that has peeked at the bytes.
func (f File) Decode(source *bufio.Reader) (io.Reader, error) {
	head, err := peekLine(source, 512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, f.Wrap(0, err)
	}
	if f.requests {
		return f.decodeRequests(source, head)
	}
	if kind := binaryKind(head); kind != "" {
		return nil, f.Errorf(0, "this is %s, not text", kind)
	}
	decoded, err := f.transcode(source, head)
	return &checkedReader{file: f, source: decoded, line: 1}, err
}

// A checkedReader makes all line ends "\n" and removes colour codes. At a zero byte or invalid UTF-8 it fails, with an
// error that names the line.
type checkedReader struct {
	file    File
	source  io.Reader
	buffer  []byte
	ready   []byte // checked, not yet returned
	partial []byte // the start of a character, a colour code or CRLF, awaiting its end
	line    int
	err     error
}

func (r *checkedReader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.fill()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

func (r *checkedReader) fill() {
	if r.buffer == nil {
		r.buffer = make([]byte, 32<<10)
	}
	kept := copy(r.buffer, r.partial)
	n, err := r.source.Read(r.buffer[kept:])
	text := r.buffer[:kept+n]
	whole := len(text)
	if r.err = err; err == nil {
		whole = min(wholeCharacters(text), wholeCodes(text))
	}
	text, r.partial = text[:whole], text[whole:]
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if bytes.IndexByte(text, escape) >= 0 {
		text = terminalCode.ReplaceAll(text, nil)
	}
	if r.file.CutWords && !utf8.Valid(text) {
		text = markCutWords(text)
	}
	if (err == nil || err == io.EOF) && (!utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0) {
		text = text[:r.refuse(text)]
	}
	r.line += bytes.Count(text, []byte("\n"))
	r.ready = text
}

// wholeCharacters returns the length of text without an unfinished UTF-8 character at its end. It also leaves out a
// final CR, which may be the first half of CRLF.
func wholeCharacters(text []byte) int {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRune(text[i:]) || text[i] == '\r' {
				return i
			}
			break
		}
	}
	return len(text)
}

// markCutWords replaces each unfinished UTF-8 character that stands before a space or tab by U+FFFD. See File.CutWords.
func markCutWords(text []byte) (marked []byte) {
	for {
		end := bytes.IndexAny(text, " \t")
		if end < 0 {
			return append(marked, text...)
		}
		whole := wholeCharacters(text[:end])
		if marked = append(marked, text[:whole]...); whole < end {
			marked = utf8.AppendRune(marked, utf8.RuneError)
		}
		marked, text = append(marked, text[end]), text[end+1:]
	}
}

// refuse sets the error for the first zero or invalid byte in text. It returns where that byte's line starts, so that
// the good lines before it can still be read.
func (r *checkedReader) refuse(text []byte) int {
	at := 0
	for {
		c, size := utf8.DecodeRune(text[at:])
		if c == 0 || c == utf8.RuneError && size <= 1 {
			break
		}
		at += size
	}
	line := r.line + bytes.Count(text[:at], []byte("\n"))
	if text[at] == 0 {
		r.err = r.file.Errorf(line, "a zero byte: this is a binary file, or UTF-16 that needs --encoding utf-16le")
	} else {
		r.err = r.file.Errorf(line, "byte 0x%02X is not UTF-8; name the file's encoding, such as --encoding windows-1252", text[at])
	}
	return bytes.LastIndexByte(text[:at], '\n') + 1
}

// Text returns all the text of f.
func (f File) Text() (string, error) {
	f, err := f.Hold()
	if err != nil {
		return "", err
	}
	source, err := f.Open()
	if err != nil {
		return "", err
	}
	defer source.Close()
	var text strings.Builder
	text.Grow(len(*f.held))
	_, err = io.Copy(&text, source)
	return text.String(), f.Wrap(0, err)
}

// Lines calls visit for each line of f, empty ones too. The lines come without their ends, and are numbered from 1. An
// error from visit ends the reading, and is returned as an Error at that line.
func (f File) Lines(visit func(number int, line string) error) error {
	source, err := f.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	reader := bufio.NewReaderSize(source, 1<<16)
	var line []byte
	for number := 1; ; number++ {
		if line, err = AppendLine(line[:0], reader); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(number, string(bytes.TrimSuffix(line, []byte("\n"))))
		}
		if err != nil {
			return f.Wrap(number, err)
		}
	}
}

// Blocks is a faster Lines, which gives visit many whole lines at a time, each with its line end. A block has about size
// bytes. It is shorter whenever a pipe has no more waiting, so that the sender gets its answers at once.
func (f File) Blocks(size int, visit func(lines string) error) error {
	var text []byte
	var visitErr error
	number := 1
	flush := func() {
		if end := bytes.LastIndexByte(text, '\n') + 1; end > 0 && visitErr == nil {
			number += bytes.Count(text[:end], []byte("\n"))
			visitErr, text = visit(string(text[:end])), append(text[:0], text[end:]...)
		}
	}
	f.Idle = flush
	source, err := f.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	piece := make([]byte, 1<<16)
	for err == nil && visitErr == nil {
		var n int
		n, err = source.Read(piece)
		if text = append(text, piece[:n]...); len(text) >= size && bytes.IndexByte(piece[:n], '\n') >= 0 {
			flush()
		} else if len(text) > MaxLine {
			err = errLongLine
		}
	}
	if errors.Is(err, io.EOF) {
		if err = nil; len(text) > 0 && text[len(text)-1] != '\n' {
			text = append(text, '\n')
		}
	}
	flush()
	return cmp.Or(visitErr, f.Wrap(number, err))
}

var errLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", MaxLine>>20)

// AppendLine appends the next line, with its end, to text. It returns io.EOF
// only if there is no line left, and refuses one longer than MaxLine.
func AppendLine(text []byte, source *bufio.Reader) ([]byte, error) {
	for start := len(text); ; {
		piece, err := source.ReadSlice('\n')
		text = append(text, piece...)
		switch {
		case len(text)-start > MaxLine:
			return text, errLongLine
		case errors.Is(err, io.EOF) && len(text) > start:
			return text, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return text, err
		}
	}
}
