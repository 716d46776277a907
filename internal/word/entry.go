// Package word holds the values that every other package passes around, and the rules for spelling them.
//
// [Parse] turns "govern_V" into an [Entry], which is a lemma with its part of speech. A [Vocabulary] sorts a set of
// entries and gives each an [ID], by which the rest of a build knows it. [Normalize] and [Fold] give a word's one stored
// spelling and that spelling without letter case, and [NextToken] finds the words in running text.
package word

import "strings"

// MaxLength is the longest word accepted, in characters.
const MaxLength = 200

// POS is a part of speech. The zero value means that none was given.
type POS uint8

// The parts of speech. Lexicon files store these numbers.
const (
	Untagged POS = iota
	Noun
	Verb
	Adjective
	Adverb
	Other
)

var posLetters = [...]string{"", "N", "V", "A", "B", "X"}

// String returns the one-letter tag, or "" for Untagged.
func (p POS) String() string { return posLetters[p] }

// Gender is a set of grammatical genders. The empty set means unknown.
type Gender uint8

// The genders. Lexicon files store these numbers.
const (
	Masculine Gender = 1 << iota
	Feminine
	Neuter
)

// String returns the letters of the set, such as "m" or "mfn".
func (g Gender) String() string {
	letters := ""
	for i, letter := range "mfn" {
		if g&(1<<i) != 0 {
			letters += string(letter)
		}
	}
	return letters
}

// An Entry is a lemma with an optional part of speech and gender.
type Entry struct {
	Lemma  string
	POS    POS
	Gender Gender
}

// entryTags are the tags that may follow the last underscore of an entry.
var entryTags = map[string]Entry{
	"N": {POS: Noun}, "V": {POS: Verb}, "A": {POS: Adjective}, "B": {POS: Adverb}, "X": {POS: Other},
	"Nm": {POS: Noun, Gender: Masculine}, "Nf": {POS: Noun, Gender: Feminine}, "Nn": {POS: Noun, Gender: Neuter},
	"Ven": {POS: Verb}, "Veln": {POS: Verb}, "Vern": {POS: Verb},
	"NOUN": {POS: Noun}, "VERB": {POS: Verb}, "ADJ": {POS: Adjective}, "ADV": {POS: Adverb},
}

// Parse reads "govern_V" or a bare "govern". The tag may be in any letter
// case. An underscore that no known tag follows is part of the lemma.
func Parse(s string) Entry {
	s = Normalize(s)
	if i := strings.LastIndexByte(s, '_'); i > 0 {
		for tag, e := range entryTags {
			if strings.EqualFold(tag, s[i+1:]) {
				e.Lemma = s[:i]
				return e
			}
		}
	}
	return Entry{Lemma: s}
}

// String returns "govern_V", or the bare lemma of an untagged entry.
func (e Entry) String() string {
	if e.POS == Untagged {
		return e.Lemma
	}
	return e.Lemma + "_" + e.POS.String()
}

// Agrees reports whether the tags of e and other could describe one word.
func (e Entry) Agrees(other Entry) bool {
	return (e.POS == Untagged || other.POS == Untagged || e.POS == other.POS) &&
		(e.Gender == 0 || other.Gender == 0 || e.Gender&other.Gender != 0)
}

// Tagged is like String, but adds a noun's gender if it has exactly one, so that Parse can read it back: Kiefer_Nf.
func (e Entry) Tagged() string {
	if gender := e.Gender.String(); e.POS == Noun && len(gender) == 1 {
		return e.String() + gender
	}
	return e.String()
}
