package input

import (
	"bytes"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
)

// holding returns a file named f with the given content.
func holding(content string) File { return File{Path: "f", held: new([]byte(content))} }

func onDisk(t *testing.T, content []byte) File {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return File{Path: path}
}

func compressed[W io.WriteCloser](t *testing.T, text string, open func(io.Writer) (W, error)) []byte {
	var out bytes.Buffer
	w, err := open(&out)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot compress:", err)
	}
	return out.Bytes()
}

func TestCompression(t *testing.T) {
	const text = "govern\ngrün\n"
	bzip2, _ := hex.DecodeString(
		"425a6839314159265359e6a7be74000001c18c00100281910000040800200031064c40d01e9168a4d84becf177245385090e6a7be740")
	for format, content := range map[string][]byte{
		"gzip":  compressed(t, text, func(w io.Writer) (*gzip.Writer, error) { return gzip.NewWriter(w), nil }),
		"zstd":  compressed(t, text, func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) }),
		"xz":    compressed(t, text, xz.NewWriter),
		"bzip2": bzip2,
	} {
		if got, err := onDisk(t, append(bytes.Clone(content), content...)).Text(); got != text+text || err != nil {
			t.Errorf("two %s streams = %q, %v, want the text twice", format, got, err)
		}
		for size := 10; size < len(content); size += 2 {
			if got, err := onDisk(t, content[:size]).Text(); err == nil || !strings.Contains(err.Error(), format+" data is cut short") {
				t.Errorf("%d of %d bytes of %s = %q, %v, want a refusal", size, len(content), format, got, err)
			}
		}
	}
}

func TestRefusesEndlessExpansion(t *testing.T) {
	frame := compressed(t, strings.Repeat("a ", 1<<20), func(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) })
	source, err := onDisk(t, bytes.Repeat(frame, 200)).OpenBytes()
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	if _, err := io.Copy(io.Discard, source); err == nil || !strings.Contains(err.Error(), "expands to over 500 times") {
		t.Errorf("reading 400 MiB from %d bytes = %v, want a refusal", 200*len(frame), err)
	}
}

func TestText(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		encoded, _ := unicode.UTF16(order, mark).NewEncoder().String("a\r\ngrün")
		return encoded
	}
	long := strings.Repeat("üü\r\n€", 50_000) // characters and line ends straddle the buffers
	for _, c := range []struct{ content, encoding, want string }{
		{"\ufeffa\r\nb\rc\n", "", "a\nb\nc\n"},
		{long, "", strings.ReplaceAll(long, "\r", "")},
		{utf16(unicode.LittleEndian, unicode.UseBOM), "", "a\ngrün"},
		{utf16(unicode.BigEndian, unicode.UseBOM), "windows-1252", "a\ngrün"},
		{utf16(unicode.LittleEndian, unicode.IgnoreBOM), "utf-16le", "a\ngrün"},
		{"gr\xfcn", "Latin-1", "grün"},
		{"\ufeffgrün", "latin1", "grün"},
		{"a\nb\ngr\xfcn", "", "f:3: byte 0xFC is not UTF-8; name the file's encoding, such as --encoding windows-1252"},
		{"a\ngr\xfcn", "utf-8", "f:2: byte 0xFC is not UTF-8"},
		{long + "\xc3", "", "f:50001: byte 0xC3 is not UTF-8"},
		{utf16(unicode.LittleEndian, unicode.IgnoreBOM), "", "f:1: a zero byte"},
		{"a\nKäufer", "windows-1252", "f:2: this text is UTF-8, and reading it as windows-1252 would garble it"},
		{"gr\xfcn\n" + strings.Repeat("Käufer\n", 20), "windows-1252", "f:2: this text is UTF-8"},
		{"Käufer\n", "utf-16le", "f: this text is UTF-8"},
		{"\x84gro\xdf\x93", "windows-1252", "„groß“"},
		{"plain", "koi8-r", "plain"},
		{strings.Repeat("\x1b[1;31mred\x1b(B\x1b[m \x1b]8;;file:///x\x1b\\link\x1b]8;;\x07 ", 5000), "", strings.Repeat("red link ", 5000)},
		{"a", "klingon", "--encoding klingon: unknown"},
		{"%PDF-1.7", "", "f: this is a PDF document, not text"},
	} {
		f := holding(c.content)
		f.Encoding = c.encoding
		got, err := f.Text()
		if err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("Text(%.30q, %q) = %.30q, %v, want %.80q", c.content, c.encoding, got, err, c.want)
		}
	}
}

func TestUnescape(t *testing.T) {
	const text = "K&auml;ufer caf&#233; caf&#xE9; &amp;ouml; a&lt;b R&D &nothing; ?a&copy=1"
	if got, want := Unescape(text), "Käufer café café ö a<b R&D &nothing; ?a&copy=1"; got != want {
		t.Errorf("Unescape = %s, want %s", got, want)
	}
	if got, want := UnescapeLetters(text), "Käufer café café ö a&lt;b R&D &nothing; ?a&copy=1"; got != want {
		t.Errorf("UnescapeLetters = %s, want %s", got, want)
	}
}

func TestLinesPlacesErrors(t *testing.T) {
	book := strings.Repeat("word ", 100_000)
	var lengths []int
	err := holding("a\n\n" + book + "\nlast").Lines(func(_ int, line string) error {
		if lengths = append(lengths, len(line)); line == "last" {
			return io.ErrNoProgress
		}
		return nil
	})
	if len(lengths) != 4 || lengths[2] != len(book) || err == nil || !strings.HasPrefix(err.Error(), "f:4: ") {
		t.Errorf("Lines gave lengths %v and %v, want four lines and an error at the fourth", lengths, err)
	}
}

func TestMissingFileAndFolder(t *testing.T) {
	folder := t.TempDir()
	if _, err := (File{Path: folder}).Text(); err == nil || err.Error() != folder+": this is a folder, not a file" {
		t.Errorf("Text(folder) = %v", err)
	}
	path := filepath.Join(folder, "none")
	if _, err := (File{Path: path}).Text(); err == nil || strings.Count(err.Error(), path) != 1 {
		t.Errorf("Text(missing) = %v, want the path once", err)
	}
}
