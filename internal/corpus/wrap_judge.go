package corpus

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// A lineEnd describes the break between two lines.
type lineEnd struct {
	// forced says that the next word would not have fitted on the line. late says that it would at least have reached the
	// last fifth of the line. We need both, because people, and programs that even out their lines, break somewhat early.
	forced, late bool
	// open says that the line does not end a sentence, and continued that the next starts with a letter that is no capital.
	open, continued bool
	joins           bool // the verdict: the two lines are to be joined
}

// A margin is the length of a passage's longest line, in characters and in bytes, since some programs wrap by bytes.
type margin struct{ characters, bytes int }

func (u *unwrapper) margin() (m margin) {
	for i, line := range u.lines {
		if bytes.IndexByte(u.text(i), ' ') >= 0 { // a line without a space, such as a URL, may pass the margin
			m = margin{max(m.characters, line.width), max(m.bytes, line.end-line.start)}
		}
	}
	return m
}

func (u *unwrapper) end(i int, m margin) lineEnd {
	const spaces = 2 // before the next word and, for some programs, after it
	next := u.text(i + 1)
	following, _, _ := bytes.Cut(next, []byte(" "))
	needed := u.lines[i].width + spaces + widthOf(following)
	first, _ := utf8.DecodeRune(next)
	last, _ := utf8.DecodeLastRune(bytes.TrimRightFunc(u.text(i), func(r rune) bool {
		return r == ')' || r == '_' || unicode.Is(unicode.Quotation_Mark, r)
	}))
	forced := needed > m.characters || len(u.text(i))+spaces+len(following) > m.bytes
	return lineEnd{
		forced: forced, late: forced || 5*needed > 4*m.characters,
		open: !unicode.Is(unicode.Sentence_Terminal, last), continued: unicode.IsLetter(first) && !unicode.IsUpper(first),
	}
}

// A passage tallies the line ends that fall inside sentences, from which we judge whether its lines are wrapped.
type passage struct {
	late, short      int // the ends that are late, and those that are not
	continued, early int // the late ones that are continued, and those of them that are not forced
	allLate          bool
	allForced        bool
}

const (
	minWidth      = 25
	verseWidth    = 55 // lines of verse, headings and the items of lists are mostly shorter
	surelyWrapped = 16 // this many late ends are convincing even beside a long line
)

// judge decides which of the held lines are joined to the next. It returns their ends, or nil if the passage is not
// wrapped.
//
// In wrapped text, a line that stops in mid-sentence reaches nearly to the margin. In a list, or in text with a sentence
// on each line, lines stop anywhere. So we take the longest line for the margin, and count how many of the ends in
// mid-sentence are late and how many are short.
func (u *unwrapper) judge() []lineEnd {
	n := len(u.lines)
	if n < 2 || u.besideLong && n <= surelyWrapped {
		return nil
	}
	// Text with one sentence a line often comes in small letters and without punctuation. Wrapped text seldom does.
	m := u.margin()
	if m.characters < minWidth || !bytes.ContainsFunc(u.held, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsPunct(r) }) {
		return nil
	}
	u.ends = u.ends[:0]
	p := passage{allLate: true, allForced: true}
	for i := range n - 1 {
		e := u.end(i, m)
		u.ends, p.allLate, p.allForced = append(u.ends, e), p.allLate && e.late, p.allForced && e.forced
		switch {
		case !e.open:
		case !e.late:
			p.short++
		default:
			if p.late++; e.continued {
				p.continued++
			}
			if e.continued && !e.forced {
				p.early++
			}
		}
	}
	if !u.isWrapped(p, m.characters) {
		return nil
	}
	for i, e := range u.ends {
		u.ends[i].joins = p.allLate || e.forced || e.late && (e.continued && e.open || 10*p.early > p.continued)
	}
	return u.ends
}

// isWrapped reports whether a passage has enough late ends for its length, and few enough short ones.
func (u *unwrapper) isWrapped(p passage, width int) bool {
	n := len(u.lines)
	enough := 1 + min(n/8, surelyWrapped/2)
	if u.besideLong {
		enough = surelyWrapped
	}
	last, _ := utf8.DecodeLastRune(u.held)
	paragraph := p.allForced && unicode.IsPunct(last)
	switch {
	case p.late == 0: // a full stop at each line's end may yet be that of an abbreviation
		return p.allLate && n <= 3
	case p.late < enough, p.late < 3*p.short && p.continued < p.short:
		return false
	case p.late >= surelyWrapped/2:
		return paragraph || 10*p.continued >= p.late // if nearly all lines start with a capital, it is a list or verse
	}
	return paragraph || width >= verseWidth || p.continued > 0 && (n > 2 || unicode.IsPunct(last))
}
