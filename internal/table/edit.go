package table

import (
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// An Edit turns one spelling into another by replacing some bytes at each end. The zero Edit changes nothing.
//
//	from      to       CutStart  Prefix  CutEnd  Suffix
//	walked    walk     0                 2
//	cities    city     0                 3       y
//	gemacht   machen   2                 1       en
type Edit struct {
	CutStart, CutEnd int
	Prefix, Suffix   string
}

// EditBetween returns an edit that turns one spelling into another. It keeps their common prefix if that is at least
// half of the shorter word. Otherwise it keeps the longest run of letters that they share, such as mach in gemacht and
// machen.
func EditBetween(from, to string) Edit {
	kept, fromStart, toStart := word.CommonPrefix(from, to), 0, 0
	if 2*len(kept) < min(len(from), len(to)) {
		for i := range from {
			for j := range to {
				if from[i] == to[j] && min(len(from)-i, len(to)-j) > len(kept) {
					if run := word.CommonPrefix(from[i:], to[j:]); len(run) > len(kept) && utf8.RuneCountInString(run) > 1 {
						kept, fromStart, toStart = run, i, j
					}
				}
			}
		}
	}
	return Edit{fromStart, len(from) - fromStart - len(kept), to[:toStart], to[toStart+len(kept):]}
}

// stem returns the part of a spelling that the edit keeps.
func (e Edit) stem(from string) string {
	if e.CutStart+e.CutEnd > len(from) {
		return ""
	}
	return from[e.CutStart : len(from)-e.CutEnd]
}

// Apply returns the edited spelling.
func (e Edit) Apply(from string) string { return e.Prefix + e.stem(from) + e.Suffix }

// appendTo appends the edited spelling. from may point into buffer.
func (e Edit) appendTo(buffer []byte, from string) []byte {
	return append(append(append(buffer, e.Prefix...), e.stem(from)...), e.Suffix...)
}

// A WordEdit is an Edit that may also replace one letter inside the stem. Without that, the edit from Wald to Wälder
// would spell out älder, and few other nouns could share it. Each noun with an umlaut, and each verb that gains an
// accent, would then need a paradigm of its own.
//
//	from     to       Edit            Back  Cut  Inner
//	cantar   cántalo  drop r, add lo  4     1    á
//	Wald     Wälder   add er          3     1    ä
type WordEdit struct {
	Edit
	// Back is where the letter starts, in bytes before the end of the stem, and Cut is its length. Back is 0 for none.
	Back, Cut int
	Inner     string
}

// WordEditBetween is like EditBetween, but replaces the first letter that differs if that lets it keep more of the
// word.
func WordEditBetween(from, to string) WordEdit {
	plain, before := EditBetween(from, to), len(word.CommonPrefix(from, to))
	_, cut := utf8.DecodeRuneInString(from[before:])
	_, size := utf8.DecodeRuneInString(to[before:])
	after := len(word.CommonPrefix(from[before+cut:], to[before+size:]))
	if after == 0 || before+after <= len(plain.stem(from)) {
		return WordEdit{Edit: plain}
	}
	ending := Edit{CutEnd: len(from) - before - cut - after, Suffix: to[before+size+after:]}
	return WordEdit{Edit: ending, Back: cut + after, Cut: cut, Inner: to[before : before+size]}
}

// Apply returns the edited spelling.
func (e WordEdit) Apply(from string) string {
	if e == (WordEdit{}) {
		return from
	}
	return view(e.appendTo(make([]byte, 0, len(from)+len(e.Prefix)+len(e.Inner)+len(e.Suffix)), from))
}

func (e WordEdit) appendTo(buffer []byte, from string) []byte {
	stem := e.stem(from)
	if buffer = append(buffer, e.Prefix...); e.Back > 0 && e.Cut <= e.Back && e.Back <= len(stem) {
		buffer, stem = append(append(buffer, stem[:len(stem)-e.Back]...), e.Inner...), stem[len(stem)-e.Back+e.Cut:]
	}
	return append(append(buffer, stem...), e.Suffix...)
}
