package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"unicode/utf8"
)

// MaxRequest is how many bytes of a request are read. The rest of its line is passed over.
const MaxRequest = 1 << 20

// AsRequests is for a command that an application keeps open, to send it a line for each of its users. One bad line must
// not stop that command, or shift its answers. So if f is a pipe or a terminal, only LF ends a line, and faulty lines are
// mended: a lone CR or a zero byte becomes a space, a stray byte becomes U+FFFD, and an overlong line is cut. Skips
// counts such lines. A file on disk is read as usual.
func (f File) AsRequests() File {
	info, err := os.Stdin.Stat()
	if f.Path != "-" {
		info, err = os.Stat(f.Path)
	}
	f.requests = err == nil && !info.Mode().IsRegular()
	return f
}

// decodeRequests is Decode for requests, the first of which may be as faulty as any other.
func (f File) decodeRequests(source *bufio.Reader, head []byte) (io.Reader, error) {
	r := &requestReader{file: f, source: source}
	// The bytes FF FE may be UTF-16's byte-order mark, or just stray bytes. We take them for the mark only if UTF-16
	// follows.
	if f.Encoding != "" || utf8.Valid(head[:wholeCharacters(head)]) || bytes.HasPrefix(head, []byte("\ufeff")) ||
		len(head) > 3 && (isControl(rune(head[2])) || isControl(rune(head[3]))) {
		decoded, err := f.transcode(source, head)
		if err != nil {
			return nil, err
		}
		r.source = bufio.NewReader(decoded)
	}
	return &checkedReader{file: f, source: r, line: 1}, nil
}

// A requestReader mends each line as AsRequests describes, so that the checkedReader that reads from it never fails and
// never splits a line in two.
type requestReader struct {
	file   File
	source *bufio.Reader
	ready  bytes.Buffer
	err    error

	line                       []byte
	lines                      int
	controls, strays, overlong Tally
}

func (r *requestReader) Read(p []byte) (int, error) {
	// Once a line is ready, we read on only if another has already come. Waiting for one would delay the first line's
	// answer.
	for r.err == nil && (r.ready.Len() == 0 || r.ready.Len() < len(p) && r.hasWholeLine()) {
		if r.err = r.readLine(); r.err != nil {
			r.file.Skip("zero bytes and lone CRs, in this many lines", r.controls)
			r.file.Skip("bytes that are not UTF-8 (name another with --encoding), in this many lines", r.strays)
			r.file.Skip("ends of lines longer than 1 MiB", r.overlong)
		}
	}
	if r.ready.Len() == 0 {
		return 0, r.err
	}
	return r.ready.Read(p)
}

func (r *requestReader) hasWholeLine() bool {
	buffered, _ := r.source.Peek(r.source.Buffered())
	return slices.Contains(buffered, '\n')
}

func (r *requestReader) readLine() error {
	line, err := r.line[:0], bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var piece []byte
		if piece, err = r.source.ReadSlice('\n'); len(line) <= MaxRequest {
			line = append(line, piece...)
		}
	}
	if r.line = line; len(line) == 0 {
		return err
	}
	r.lines++
	if line = bytes.TrimRight(line, "\r\n"); len(line) > MaxRequest {
		r.overlong.Add(r.lines)
		line = line[:wholeCharacters(line[:MaxRequest])]
	}
	if !utf8.Valid(line) {
		r.strays.Add(r.lines)
		line = bytes.ToValidUTF8(line, []byte(string(utf8.RuneError)))
	}
	if bytes.ContainsAny(line, "\x00\r") {
		r.controls.Add(r.lines)
		line = bytes.ReplaceAll(bytes.ReplaceAll(line, []byte{0}, []byte(" ")), []byte("\r"), []byte(" "))
	}
	r.ready.Write(line)
	r.ready.WriteByte('\n')
	return err
}
