package corpus

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// A lineEnd is what can be seen at a break between two lines.
type lineEnd struct {
	// forced says that the next word would not have fitted, and late that it nearly would not.
	// People, and programs that even out their lines, break somewhat early.
	forced, late bool
	// open says that no sentence ends here, and continued that a letter follows which is no capital.
	open, continued bool
	joins           bool
}

// A margin is the length of a passage's longest line. Some programs count bytes.
type margin struct{ characters, bytes int }

func (u *unwrapper) margin() (m margin) {
	for i, line := range u.lines {
		if bytes.IndexByte(u.text(i), ' ') >= 0 { // a lone address may stick out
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
	late, short      int
	continued, early int // of the late ones; the early ones are continued, but not forced
	allLate          bool
	allForced        bool
}

const (
	minWidth      = 25
	verseWidth    = 55 // lines of verse, headings and the items of lists are mostly shorter
	surelyWrapped = 16 // late ends
)

// judge returns the ends of the lines held, or nil if those are not wrapped.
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
		return paragraph || 10*p.continued >= p.late // or it is a list, or verse
	}
	return paragraph || width >= verseWidth || p.continued > 0 && (n > 2 || unicode.IsPunct(last))
}
