package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// StreamPairs reads a table of pairs, and ignores any ratings in it. Whenever a pipe has nothing more waiting, it calls
// answer with the rows that have come since the last call, so the sender can have its answers without closing the pipe.
// If f holds requests (see AsRequests) and has no header, every line gives exactly one Pair, even a faulty line.
func StreamPairs(f File, answer func([]Pair) error) error {
	s := &pairStream{file: f, answer: answer}
	if f.requests {
		s.requests = &pairRequests{file: f}
	}
	var failure error
	f.Idle = func() {
		if failure == nil {
			failure = s.flush(false)
		}
	}
	source, err := f.OpenBytes()
	if err != nil {
		return err
	}
	defer source.Close()
	stored := bufio.NewReader(stopper{source, &failure})
	if head, _ := peekLine(stored, len(zipMagic)); string(head) == zipMagic {
		if f, err = f.holdFrom(stored); err == nil {
			err = f.Table(pairTable, s.add)
		}
	} else if err = s.read(stored); err == nil {
		err = s.flush(true)
	}
	switch {
	case failure != nil:
		return failure
	case err != nil:
		return f.Wrap(0, err)
	case s.lastRow == 0:
		return f.Errorf(0, "there are no pairs in it")
	}
	return answer(s.pairs)
}

// A stopper fails each read once *failure is set. File.Idle returns no error, so this is how its failure ends the
// reading.
type stopper struct {
	source  io.Reader
	failure *error
}

func (s stopper) Read(p []byte) (int, error) {
	if *s.failure != nil {
		return 0, *s.failure
	}
	return s.source.Read(p)
}

// A pairStream is the state of StreamPairs: the text that has come in, and how much of it has been answered.
type pairStream struct {
	file   File
	answer func([]Pair) error
	pairs  []Pair
	// requests is nil for a file, and for a pipe that has sent a header.
	requests *pairRequests

	table   *table // nil until the layout is final
	text    []byte // whole lines that are waiting, or are kept to judge the layout
	before  int    // how many lines of the file come before text
	lastRow int    // the line of the last row that was read
}

func (s *pairStream) read(stored *bufio.Reader) error {
	decoded, err := s.file.Decode(stored)
	lines := bufio.NewReader(decoded)
	for line := []byte(nil); err == nil; {
		if line, err = AppendLine(line[:0], lines); err == nil {
			s.text = append(s.text, line...)
		}
		if len(s.text) > MaxSize {
			return s.file.tooLarge()
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *pairStream) add(row Row) error {
	p, err := row.requestedPair()
	s.pairs, s.lastRow = append(s.pairs, p), row.Line
	return err
}

// flush turns the lines so far into pairs and answers them. If last is set, it leaves the answer to its caller.
//
// A file's layout is judged on its first sampleRows rows. Until a pipe has sent that many, we keep them all and judge
// the layout anew at each flush, so that a pipe and a file give the same result.
func (s *pairStream) flush(last bool) (err error) {
	if s.requests != nil {
		if err := s.flushRequests(); err != nil || s.requests != nil {
			return err
		}
	}
	t, lines := s.table, bytes.Count(s.text, []byte("\n"))
	if t != nil {
		t.setText(UnescapeLetters(string(s.text)), s.before)
	} else if t, err = openText(s.file, pairTable, string(s.text)); err != nil {
		return err
	}
	if !last && t.header != nil && bytes.Count(s.text, []byte(`"`))%2 == 1 {
		return nil // inside a cell of several lines
	}
	t.firstLine = max(t.firstLine, s.lastRow+1)
	if err := t.each(s.add); err != nil || last {
		return err
	}
	if s.table != nil || lines >= sampleRows && s.lastRow > 0 {
		s.table, s.text, s.before = t, s.text[:0], s.before+lines
	}
	if len(s.pairs) > 0 {
		err, s.pairs = s.answer(s.pairs), s.pairs[:0]
	}
	return err
}
