package format

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/progress"
	"wordkin.example/wordkin/internal/word"
)

// This file reads word embeddings: word2vec's text and binary files,
// fastText's .vec files and GloVe's. It streams them, and keeps only the
// vectors of the words wanted.

// MaxDimensions is the longest vector accepted.
const MaxDimensions = 10_000

// fastTextMagic starts a fastText model, which holds subwords, not word vectors.
const fastTextMagic = "\xba\x16\x4f\x2f"

var headerLine = regexp.MustCompile(`^[ \t]*(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*(\n|$)`)

// ReadVectors returns the vector of each entry, or nil where the file has none. An
// entry takes the first vector whose word is the entry with its tag (govern_V),
// or else its lemma, or else its lemma in another letter case.
func ReadVectors(ctx context.Context, file input.File, words *word.Vocabulary) ([][]float32, error) {
	task := progress.Start(ctx, "reading vectors", 0)
	defer task.Finish()
	file.CutWords = true // word2vec cuts long words by bytes
	source, err := file.OpenBytes()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	r := newVectorReader(ctx, task, words)
	buffered := bufio.NewReaderSize(source, 1<<18)
	head, err := buffered.Peek(buffered.Size())
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case bytes.HasPrefix(head, []byte(fastTextMagic)):
		err = errors.New("this is a fastText model; give the .vec file that goes with it")
	case isBinary(head):
		err = r.readBinary(buffered)
	default:
		err = r.readText(file, buffered)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, file.Wrap(0, err)
	case r.kept == 0:
		return nil, file.Errorf(0, "none of its %d vectors is for a word of the lexicon", r.seen)
	}
	file.Skip("vectors whose word is cut in mid-character", r.cut)
	return r.rows, nil
}

// isBinary reports whether a header is followed by something other than text.
func isBinary(head []byte) bool {
	header := headerLine.Find(head)
	if header == nil {
		return false
	}
	line, _, _ := bytes.Cut(bytes.TrimSpace(head[len(header):]), []byte("\n"))
	if f := bytes.Fields(line); len(f) > 1 && isNumber(f[len(f)-1]) && (len(f) > 2 || len(f[1]) > 2) {
		return false
	}
	return !utf8.Valid(line) || bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' })
}

// These say how well a word in the file fits an entry, from worst to best. An entry keeps the vector that fits it best.
const (
	otherCase = iota + 1
	sameLemma
	sameEntry
)

type vectorReader struct {
	ctx        context.Context
	task       *progress.Task
	words      *word.Vocabulary
	spelled    map[string][]word.ID
	rows       [][]float32
	fit        []uint8
	dimensions int
	seen, kept int
	line       int // 0 in a binary file
	cut        input.Tally
}

func newVectorReader(ctx context.Context, task *progress.Task, words *word.Vocabulary) *vectorReader {
	r := &vectorReader{ctx: ctx, task: task, words: words, spelled: make(map[string][]word.ID, words.Len())}
	r.rows, r.fit = make([][]float32, words.Len()), make([]uint8, words.Len())
	for id, e := range words.Entries() {
		key := spellingKey(e.Lemma)
		r.spelled[key] = append(r.spelled[key], word.ID(id))
	}
	return r
}

// spellingKey lets ice_cream stand for "ice cream".
func spellingKey(lemma string) string { return strings.ReplaceAll(word.Fold(lemma), "_", " ") }

func (r *vectorReader) setDimensions(n int) error {
	if r.dimensions = n; n < 1 || n > MaxDimensions {
		return fmt.Errorf("want a word and from 1 to %d numbers, as word2vec, fastText and GloVe write them; found %d numbers", MaxDimensions, n)
	}
	return nil
}

// offer gives a word's vector to each entry that it fits better than any vector so far. It calls decode only if there is
// such an entry, so the many vectors that nobody wants are never parsed.
func (r *vectorReader) offer(name string, decode func(into []float32) error) error {
	r.seen++
	r.task.Add(1)
	if strings.ContainsRune(name, utf8.RuneError) {
		r.cut.Add(r.line)
		return nil
	}
	var vector []float32
	given := word.Parse(name)
	for _, id := range r.spelled[spellingKey(given.Lemma)] {
		e, fit := r.words.Entry(id), uint8(otherCase)
		if e.Lemma == given.Lemma {
			if fit = sameLemma; e.POS != word.Untagged && e.POS == given.POS {
				fit = sameEntry
			}
		}
		if fit <= r.fit[id] || !e.Agrees(given) {
			continue
		}
		if vector == nil {
			vector = make([]float32, r.dimensions)
			if err := decode(vector); err != nil {
				return err
			}
			for _, x := range vector {
				if x-x != 0 {
					return fmt.Errorf("the vector of %q holds %v", name, x)
				}
			}
			r.kept++
		}
		r.rows[id], r.fit[id] = vector, fit
	}
	return r.ctx.Err()
}

func (r *vectorReader) readBinary(source *bufio.Reader) error {
	header, err := source.ReadString('\n')
	if err != nil {
		return err
	}
	numbers := headerLine.FindStringSubmatch(header)
	count, _ := strconv.Atoi(numbers[1])
	dimensions, _ := strconv.Atoi(numbers[2])
	if err := r.setDimensions(dimensions); err != nil {
		return err
	}
	raw := make([]byte, 4*dimensions)
	decode := func(into []float32) error {
		for i := range into {
			into[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
		return nil
	}
	for n := range count {
		spelling, err := source.ReadSlice(' ')
		name := string(spelling) // trimmed, with any line end before it, when it is parsed
		if err == nil {
			_, err = io.ReadFull(source, raw)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, bufio.ErrBufferFull) {
			return fmt.Errorf("the binary vectors are cut short or damaged at number %d of %d", n+1, count)
		}
		if err == nil {
			err = r.offer(name, decode)
		}
		if err != nil {
			return err
		}
	}
	if rest, _ := source.Peek(16); len(bytes.TrimSpace(rest)) > 0 {
		return fmt.Errorf("more follows the %d binary vectors of %d numbers that the header announces", count, dimensions)
	}
	return nil
}

// readText reads vectors in a text format. It ignores the header's count of vectors, since people often cut these files
// short with head.
func (r *vectorReader) readText(file input.File, source *bufio.Reader) error {
	text, err := file.Decode(source)
	if err != nil {
		return err
	}
	lines := bufio.NewReaderSize(text, 1<<16)
	var line []byte
	for r.line = 1; ; r.line++ {
		if line, err = input.AppendLine(line[:0], lines); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.readLine(bytes.TrimRight(line, " \t\n"))
		}
		if err != nil {
			return file.Wrap(r.line, err)
		}
	}
}

func (r *vectorReader) readLine(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	if r.dimensions == 0 {
		if header := headerLine.FindSubmatch(line); header != nil {
			n, _ := strconv.Atoi(string(header[2]))
			return r.setDimensions(n)
		}
		n := 0
		for rest, last := cutLast(line); len(rest) > 0 && isNumber(last); rest, last = cutLast(rest) {
			n++
		}
		if err := r.setDimensions(n); err != nil {
			return err
		}
	}
	// A word can hold spaces, so the numbers are counted from the end.
	name := line
	for range r.dimensions {
		if len(name) == 0 {
			return r.wrongLength(line)
		}
		name, _ = cutLast(name)
	}
	before, last := cutLast(name)
	if len(name) == 0 && !isSpace(line[0]) || len(before) > 0 && isNumber(last) && bytes.ContainsRune(last, '.') {
		return r.wrongLength(line)
	}
	return r.offer(string(name), func(into []float32) error {
		rest := line
		for i := len(into) - 1; i >= 0; i-- {
			var field []byte
			rest, field = cutLast(rest)
			x, err := strconv.ParseFloat(string(field), 32)
			if err != nil {
				return fmt.Errorf("%.40q is not a number", field)
			}
			into[i] = float32(x)
		}
		return nil
	})
}

func (r *vectorReader) wrongLength(line []byte) error {
	return fmt.Errorf("want a word and %d numbers, found %d fields", r.dimensions, len(bytes.Fields(line)))
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func cutLast(line []byte) (rest, last []byte) {
	start := len(line)
	for start > 0 && !isSpace(line[start-1]) {
		start--
	}
	end := start
	for end > 0 && isSpace(line[end-1]) {
		end--
	}
	return line[:end], line[start:]
}

func isNumber(field []byte) bool {
	_, err := strconv.ParseFloat(string(field), 32)
	return err == nil
}
