package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// transcode turns source, which starts with head, into UTF-8. A byte-order mark decides the encoding, and otherwise
// f.Encoding does. Text that is already UTF-8 goes through no decoder, because that would silently replace the bad bytes
// that checkedReader must report.
func (f File) transcode(source *bufio.Reader, head []byte) (io.Reader, error) {
	declared, name := encoding.Nop, "utf-8"
	if f.Encoding != "" {
		var err error
		if declared, err = htmlindex.Get(strings.Replace(strings.ToLower(f.Encoding), "latin-", "latin", 1)); err != nil {
			return nil, fmt.Errorf("--encoding %s: unknown; try windows-1252, iso-8859-2, koi8-r, macintosh or utf-16le", f.Encoding)
		}
		name, _ = htmlindex.Name(declared)
	}
	switch start := string(head); {
	case strings.HasPrefix(start, "\ufeff"):
		_, err := source.Discard(len("\ufeff"))
		return source, err
	case strings.HasPrefix(start, "\xff\xfe"), strings.HasPrefix(start, "\xfe\xff"):
		return transform.NewReader(source, unicode.BOMOverride(transform.Nop)), nil
	case name == "utf-8":
		return source, nil
	case strings.HasPrefix(name, "utf-16") &&
		(!utf8.Valid(head[:wholeCharacters(head)]) || bytes.ContainsFunc(head, isControl) || len(head) == 0):
		return transform.NewReader(source, declared.NewDecoder()), nil
	case strings.HasPrefix(name, "utf-16"):
		return nil, f.notEncoded(0)
	}
	return transform.NewReader(&legacyReader{file: f, source: source, line: 1}, declared.NewDecoder()), nil
}

// isControl reports whether a byte is a sign of UTF-16. These control codes do not occur in ordinary UTF-8 text, but in
// UTF-16 they are the high byte of spaces, line ends and the letters of most alphabets.
func isControl(r rune) bool { return r < '\t' || r == '\x0e' }

func (f File) notEncoded(line int) error {
	return f.Errorf(line, "this text is UTF-8, and reading it as %s would garble it; "+
		"convert the files that are not UTF-8, as with iconv -f %[1]s -t utf-8, and leave --encoding out", f.Encoding)
}

// A legacyReader fails if a text that is said to be in an encoding such as windows-1252 turns out to be UTF-8, which
// would turn é into Ã©. Bytes in other encodings form a valid UTF-8 character now and then, but not many in a row. So it
// fails after 16 in a row, or at the end of a text in which all that was not ASCII was valid UTF-8.
type legacyReader struct {
	file       File
	source     io.Reader
	character  []byte // the bytes so far of a character that is not ASCII
	line       int
	run        Tally // the valid UTF-8 characters, ASCII aside, since the last invalid one
	sawAnother bool  // whether some bytes were not valid UTF-8
}

func (r *legacyReader) Read(p []byte) (int, error) {
	const beyondChance = 16
	n, err := r.source.Read(p)
	for _, b := range p[:n] {
		if b >= utf8.RuneSelf || len(r.character) > 0 {
			r.add(b)
		}
		if r.run.Count == beyondChance {
			return 0, r.file.notEncoded(r.run.First)
		}
		if b == '\n' {
			r.line++
		}
	}
	if err == io.EOF && r.run.Count > 0 && !r.sawAnother && len(r.character) == 0 {
		return 0, r.file.notEncoded(r.run.First)
	}
	return n, err
}

func (r *legacyReader) add(b byte) {
	if r.character = append(r.character, b); !utf8.FullRune(r.character) {
		return
	}
	if utf8.Valid(r.character) {
		r.run.Add(r.line)
	} else {
		r.run, r.sawAnother = Tally{}, true
	}
	r.character = r.character[:0]
}

var declaration = regexp.MustCompile(`(?i)<(?:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?([\w-]+)`)

// AsDeclared returns f with the encoding that a web page or XML document declares in head, its first bytes, as in <meta
// charset="koi8-r">. It ignores the declaration if the user named an encoding. It also does so if head has valid UTF-8
// beyond ASCII, since the document was then converted and its declaration is out of date.
func (f File) AsDeclared(head []byte) File {
	if f.Encoding != "" || !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return f
	}
	head = head[:wholeCharacters(head)]
	found := declaration.FindSubmatch(head)
	if found == nil || utf8.Valid(head) && utf8.RuneCount(head) < len(head) {
		return f
	}
	// A declaration that reads as ASCII is not in UTF-16, whatever it says.
	if _, err := htmlindex.Get(string(found[1])); err == nil && !strings.HasPrefix(strings.ToLower(string(found[1])), "utf") {
		f.Encoding = string(found[1])
	}
	return f
}
