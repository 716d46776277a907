package corpus

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/input"
)

const (
	blockSize = 1 << 20
	headSize  = 32 << 10 // a file's format is judged on this many bytes at its start
)

// A block is a run of whole sentences from one file.
type block struct {
	file      input.File
	syntax    syntax
	firstLine int
	buffer    *[blockSize]byte
	size      int
}

var blockBuffers = sync.Pool{New: func() any { return new([blockSize]byte) }}

// A blockWriter cuts a file's text into blocks, so that several cores can tokenise it. It cuts inside a line only if
// that line fills a whole block. The cut then falls at the same place whatever text came before the line.
type blockWriter struct {
	ctx    context.Context
	blocks chan<- block
	next   block
}

func (w *blockWriter) Write(text []byte) (int, error) {
	for rest := text; len(rest) > 0; {
		n := copy(w.next.buffer[w.next.size:], rest)
		w.next.size, rest = w.next.size+n, rest[n:]
		if w.next.size < blockSize {
			break
		}
		end := w.next.syntax.cut(w.next.buffer[:])
		if end == 0 {
			return 0, w.next.file.Errorf(w.next.firstLine, "a whole megabyte without a space; %s", needsSpaces)
		}
		if err := w.send(end); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}

func (w *blockWriter) send(end int) error {
	full := w.next
	w.next.buffer = blockBuffers.Get().(*[blockSize]byte)
	w.next.size = copy(w.next.buffer[:], full.buffer[end:full.size])
	w.next.firstLine += bytes.Count(full.buffer[:end], []byte("\n"))
	full.size = end
	select {
	case w.blocks <- full:
		return nil
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}

// readFile sends the text of a corpus file to blocks, or the parts of a count file to keep.
func readFile(ctx context.Context, file input.File, field string, blocks chan<- block, keep func(part) error) error {
	source, err := file.OpenBytes()
	if err != nil {
		return err
	}
	defer source.Close()
	stored := bufio.NewReaderSize(source, headSize)
	magic, err := stored.Peek(len(input.CountsMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if string(magic) == input.CountsMagic || fileExtension(file.Path) == countsExtension {
		return file.Wrap(0, readCountFile(stored, keep))
	}
	out := &blockWriter{ctx, blocks, block{file, runningText{}, 1, blockBuffers.Get().(*[blockSize]byte), 0}}
	defer func() { blockBuffers.Put(out.next.buffer) }()
	if err := copyText(out, file, stored, field); err != nil {
		return file.Wrap(0, err)
	}
	return out.send(out.next.size)
}

// copyText recognises a file's format, and writes its text to out. Tagged formats are passed on as they are, with out's
// syntax set to parse them. From all others the prose is extracted, and written as running text.
func copyText(out *blockWriter, file input.File, stored *bufio.Reader, field string) error {
	u := newUnwrapper(out)
	if err := copyDocuments(out, u, file, stored, field); err != nil {
		return err
	}
	return u.out.Flush()
}

func copyDocuments(out *blockWriter, u *unwrapper, file input.File, stored *bufio.Reader, field string) error {
	ext := fileExtension(file.Path)
	document := func(text string) error {
		if text = strings.ReplaceAll(text, lineBreak, " "); markupOf([]byte(text[:min(len(text), 1<<10)])) == webPage {
			return copyPage(u, strings.NewReader(text))
		}
		return u.copyString(input.WithoutColours(text))
	}
	if ext == ".xlsx" {
		return file.WorkbookField(stored, field, document)
	}
	text, head, err := decodeHead(file, stored)
	if err != nil {
		return err
	}
	lines := firstLines(string(head), len(head) < headSize)
	kind, markup := input.KindOf(lines), markupOf(head)
	plus, isPlus := asCoNLLUPlus(lines)
	columns, isVertical := asVertical(lines)
	switch {
	case len(lines) == 0:
	case ext == ".md" || ext == ".markdown":
		return copyMarkdown(u, text)
	case isVertical && (columns.marked || columns.tag != noColumn) && (markup != noMarkup || ext == ".xml"):
		out.next.syntax = columns
	case markup == tei:
		return copyTEI(u, file, text)
	case markup == webPage || slices.Contains(pageExtensions, ext):
		return copyPage(u, text)
	case kind == input.JSON || ext == ".jsonl" || ext == ".ndjson":
		return file.JSONField(text, field, document)
	case isPlus:
		out.next.syntax = plus
	case kind == input.CoNLLU || ext == ".conllu" || ext == ".conllup" || ext == ".cupt":
		out.next.syntax = newCoNLLU(standardColumns)
	case ext == ".csv" || input.HasField(lines, field) || ext == ".tsv" && field != "":
		return file.TableField(text, field, document)
	case kind.IsTable() && ext != ".vert" && ext != ".vrt" && !columns.marked:
		return file.Errorf(0, "this looks like %s, not a corpus%s", kind, flagFor[kind])
	case isVertical:
		out.next.syntax = columns
	case markup == otherXML || kind == input.Markup && !slices.Contains(textExtensions, ext):
		return file.Errorf(0, "this is XML, but neither TEI nor a web page, so its prose cannot be told from its data; extract the text first")
	}
	if out.next.syntax == (runningText{}) {
		return u.copyFrom(text)
	}
	_, err = text.WriteTo(out)
	return err
}

// decodeHead returns a file's text, and the start of it by which its format is judged.
func decodeHead(file input.File, stored *bufio.Reader) (text *bufio.Reader, head []byte, err error) {
	if head, err = stored.Peek(headSize); err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	decoded, err := file.AsDeclared(head).Decode(stored)
	if err != nil {
		return nil, nil, err
	}
	text = bufio.NewReaderSize(decoded, headSize)
	if head, err = text.Peek(headSize); errors.Is(err, io.EOF) {
		err = nil
	}
	return text, head, err
}

var flagFor = map[input.Kind]string{
	input.WordList: "; give it with --words", input.FormTable: "; give it with --forms",
	input.LinkTable: "; give it with --links", input.LabelTable: "; give it with --labels",
}

// firstLines returns the trimmed lines of head that are not empty.
func firstLines(head string, whole bool) []string {
	if end := strings.LastIndexByte(head, '\n'); !whole && end > 0 {
		head = head[:end]
	}
	var lines []string
	for line := range strings.Lines(head) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
