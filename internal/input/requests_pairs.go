package input

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrNoPair is the Fault of a request that holds nothing, or only a comment.
var ErrNoPair = errors.New("the line is empty")

var errStrayByte = errors.New("a word has a byte that is not UTF-8; name the encoding, such as --encoding windows-1252")

// pairRequests reads requests that have no header, and gives exactly one Pair for each line. A line that cannot be read
// as a pair gives a Pair with a Fault.
type pairRequests struct {
	file File
	// sample has the first good lines, up to sampleRows. New lines are read as if they stood below these in one file, so
	// that their separator and columns are judged as that file's would be.
	sample []string
	table  *table // nil until the sample is full
	lines  int    // answered so far
}

// read appends a Pair for each line.
func (r *pairRequests) read(pairs []Pair, lines []string) []Pair {
	found, err := r.readBelowSample(lines)
	switch {
	case err == nil:
		r.sample = append(r.sample, lines[:min(len(lines), sampleRows-len(r.sample))]...)
	case len(lines) > 1: // halving finds the faulty lines
		return r.read(r.read(pairs, lines[:len(lines)/2]), lines[len(lines)/2:])
	default:
		// The line may only have another separator than the sample.
		if found, err = (&pairRequests{file: r.file}).readBelowSample(lines); err != nil {
			if placed, ok := errors.AsType[*Error](err); ok {
				err = placed.Cause
			}
			found = []Pair{{Fault: r.file.Wrap(r.lines+1, err)}}
		}
	}
	for _, p := range found {
		r.lines++
		p.Line = r.lines
		pairs = append(pairs, p)
	}
	return pairs
}

// readBelowSample reads lines as if they followed the sample in one file. It fails unless every line is a pair.
func (r *pairRequests) readBelowSample(lines []string) (pairs []Pair, err error) {
	t := r.table
	if t != nil {
		t.setText(UnescapeLetters(strings.Join(lines, "")), len(r.sample))
	} else if t, err = openText(r.file, pairTable, strings.Join(slices.Concat(r.sample, lines), "")); err != nil {
		return nil, err
	}
	t.file.Skips, t.firstLine = nil, max(t.firstLine, len(r.sample)+1)
	err = t.each(func(row Row) error {
		p, err := row.requestedPair()
		pairs = append(pairs, p)
		return err
	})
	if err == nil && len(pairs) != len(lines) {
		err = ErrNoPair
	}
	if err == nil && len(r.sample) == sampleRows {
		r.table = t
	}
	return pairs, err
}

// requestedPair refuses a word in which a stray byte was replaced, since its score would be that of another word.
func (r Row) requestedPair() (Pair, error) {
	p, err := r.wordPair()
	if err == nil && r.table.file.requests && strings.ContainsRune(p.First+p.Second, utf8.RuneError) {
		err = errStrayByte
	}
	return p, err
}

// flushRequests answers each line so far. If the very first lines have a header, the input is an ordinary table instead.
// It then sets s.requests to nil, and leaves the lines to flush.
func (s *pairStream) flushRequests() error {
	if len(s.text) == 0 {
		return nil
	}
	if s.requests.lines == 0 {
		if t, _ := openText(s.file, pairTable, string(s.text)); t.header != nil {
			s.requests = nil
			return nil
		}
	}
	pairs := s.requests.read(nil, slices.Collect(strings.Lines(string(s.text))))
	s.text, s.lastRow = s.text[:0], s.requests.lines
	return s.answer(pairs)
}
