package corpus

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file undoes hard wrapping, in which a line ends only because the next word did not fit. Such lines must be
// joined, because any line break that remains ends a sentence.
//
// A passage is a run of lines that are neither empty nor longer than maxWidth. We hold its lines, judge whether they are
// wrapped (wrap_judge.go), and write them out joined or not. Each passage is judged by itself, so cutting a file between
// two passages does not change the result.

const (
	maxWidth = 135 // in characters
	// A long passage is written out judgedLines at a time. As many lines again are held after those, to help judge them.
	judgedLines = 256
)

// lineBreak is written after a hyphen that ended a line, because we cannot yet tell whether that hyphen belongs to the
// word (see mendHyphens). Package input refuses zero bytes, so no text has one of its own.
const lineBreak = "\x00"

// An unwrapper writes text with a line for each paragraph.
type unwrapper struct {
	out   *bufio.Writer // keeps the first error
	held  []byte
	lines []heldLine
	ends  []lineEnd // reused by judge
	// besideLong says that the passage touches a long line, so the text is probably not wrapped.
	besideLong bool

	// These describe the line that was written last.
	started bool // whether there has been one
	hyphen  rune // the hyphen that ended it, which is not written yet, or 0
	goesOn  bool // whether the next line is to be joined to it
}

type heldLine struct {
	start, end int // in held, trimmed
	width      int // with its indentation
}

func newUnwrapper(w io.Writer) *unwrapper { return &unwrapper{out: bufio.NewWriterSize(w, 1<<14)} }

// copyString writes one whole document.
func (u *unwrapper) copyString(text string) error {
	for line := range strings.Lines(text) {
		u.add([]byte(line))
	}
	u.add(nil)
	return u.failure()
}

// copyFrom is copyString for a stream.
func (u *unwrapper) copyFrom(text *bufio.Reader) error {
	for midLine := false; ; {
		line, err := text.ReadSlice('\n')
		cut := errors.Is(err, bufio.ErrBufferFull)
		if cut || midLine {
			u.addPiece(line, !midLine, !cut)
		} else {
			u.add(line)
		}
		if midLine = cut; err != nil && !cut {
			if u.add(nil); !errors.Is(err, io.EOF) {
				return err
			}
			return u.failure()
		}
		if err := u.failure(); err != nil {
			return err
		}
	}
}

func (u *unwrapper) failure() error {
	_, err := u.out.Write(nil)
	return err
}

// addPiece passes on a part of a line that is longer than the reader's buffer.
func (u *unwrapper) addPiece(piece []byte, first, last bool) {
	if first {
		u.besideLong = true
		u.release(len(u.lines))
		piece = bytes.TrimLeftFunc(piece, unicode.IsSpace)
		u.separate(piece)
	}
	if last {
		u.finish(bytes.TrimRightFunc(piece, unicode.IsSpace), false)
	} else {
		_, _ = u.out.Write(piece)
	}
}

// add takes the next line. An empty or long one ends the passage.
func (u *unwrapper) add(line []byte) {
	trimmed := bytes.TrimSpace(line)
	width := len(trimmed)
	if width > 0 && width <= utf8.UTFMax*maxWidth {
		indent := cap(line) - cap(trimmed) // they share their end
		width = widthOf(line[:indent+len(trimmed)])
	}
	if width == 0 || width > maxWidth {
		u.besideLong = u.besideLong || width > 0
		u.release(len(u.lines))
		u.separate(trimmed)
		u.finish(trimmed, false)
		u.besideLong = width > 0
		return
	}
	u.lines = append(u.lines, heldLine{len(u.held), len(u.held) + len(trimmed), width})
	if u.held = append(u.held, trimmed...); len(u.lines) == 2*judgedLines {
		u.release(judgedLines)
	}
}

// widthOf counts characters, 8 bytes at a time, and stops soon after maxWidth.
func widthOf(line []byte) (width int) {
	for ; len(line) >= 8 && width <= maxWidth; line = line[8:] {
		eight := binary.LittleEndian.Uint64(line)
		width += 8 - bits.OnesCount64(eight&^(eight<<1)&0x8080808080808080)
	}
	for _, b := range line[:min(8, len(line))] {
		if utf8.RuneStart(b) {
			width++
		}
	}
	return width
}

func (u *unwrapper) text(i int) []byte { return u.held[u.lines[i].start:u.lines[i].end] }

// release judges the lines that are held, and writes out the first n.
func (u *unwrapper) release(n int) {
	if n == 0 {
		return
	}
	ends := u.judge()
	for i := range n {
		u.separate(u.text(i))
		u.finish(u.text(i), i < len(ends) && ends[i].joins)
	}
	done := u.lines[n-1].end
	u.held, u.lines = slices.Delete(u.held, 0, done), slices.Delete(u.lines, 0, n)
	for i := range u.lines {
		u.lines[i].start, u.lines[i].end = u.lines[i].start-done, u.lines[i].end-done
	}
}

// separate writes what belongs between the last line and next: a line break, a space, or a brokenHyphen inside a word.
func (u *unwrapper) separate(next []byte) {
	inWord := false
	if u.hyphen != 0 {
		first, _ := utf8.DecodeRune(next)
		inWord = unicode.IsLower(first) || (u.goesOn || u.hyphen != '-') && isAlphanumeric(first)
	}
	switch {
	case inWord && u.hyphen == softHyphen:
	case inWord:
		_, _ = u.out.WriteString("-" + lineBreak)
	default:
		if u.hyphen != 0 && u.hyphen != softHyphen {
			_, _ = u.out.WriteRune(u.hyphen)
		}
		if u.goesOn {
			_ = u.out.WriteByte(' ')
		} else if u.started {
			_ = u.out.WriteByte('\n')
		}
	}
	u.started = true
}

// finish writes a line, but holds back a final hyphen until separate has seen the next line.
func (u *unwrapper) finish(line []byte, goesOn bool) {
	line, u.hyphen = cutHyphen(line)
	u.goesOn = goesOn
	_, _ = u.out.Write(line)
}

const softHyphen = '\u00ad'

// cutHyphen takes off a hyphen that ends a line in mid-word. Old prints, and the text that OCR makes of them, use ⸗ and
// ¬ for it.
func cutHyphen(line []byte) (rest []byte, hyphen rune) {
	last, size := utf8.DecodeLastRune(line)
	if last == '-' || last == '\u2010' || last == softHyphen || last == '¬' || last == '⸗' {
		if before, _ := utf8.DecodeLastRune(line[:len(line)-size]); isAlphanumeric(before) || unicode.IsMark(before) {
			return line[:len(line)-size], last
		}
	}
	return line, 0
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
