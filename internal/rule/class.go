package rule

import (
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A class is the set of words that a rule takes or makes, such as all verbs, or the masculine and neuter nouns. It has
// a bit for each part of speech, and for nouns one for each gender. Those three bits are the same as word.Gender's.
type class uint8

const (
	mNouns class = 1 << iota
	fNouns
	nNouns
	verbs
	adjectives
	adverbs
	others

	nouns   = mNouns | fNouns | nNouns
	anyWord = nouns | verbs | adjectives | adverbs | others
	// same, as the class of a derived word, is that of its base.
	same class = 0
)

// classNames has the larger classes first, so that printing finds the shortest name.
var classNames = []struct {
	name string
	class
}{
	{"words", anyWord}, {"nouns", nouns}, {"mNouns", mNouns}, {"fNouns", fNouns}, {"nNouns", nNouns},
	{"verbs", verbs}, {"adjectives", adjectives}, {"adverbs", adverbs}, {"others", others},
}

var posClasses = [...]class{
	word.Untagged: anyWord, word.Noun: nouns, word.Verb: verbs,
	word.Adjective: adjectives, word.Adverb: adverbs, word.Other: others,
}

// classOf returns every class that e could be in, given its tags. An untagged word could be in any.
func classOf(e word.Entry) class {
	if e.POS == word.Noun && e.Gender != 0 {
		return class(e.Gender)
	}
	return posClasses[e.POS]
}

// entry returns the tags that all words of the class share.
func (c class) entry() word.Entry {
	for pos := word.Noun; pos <= word.Other; pos++ {
		if c&^posClasses[pos] != 0 {
			continue
		}
		if pos == word.Noun && c != nouns {
			return word.Entry{POS: pos, Gender: word.Gender(c)}
		}
		return word.Entry{POS: pos}
	}
	return word.Entry{}
}

func (c class) String() string {
	var names []string
	for _, named := range classNames {
		if c&named.class == named.class {
			names = append(names, named.name)
			c &^= named.class
		}
	}
	switch len(names) {
	case 0:
		return "same"
	case 1:
		return names[0]
	}
	return "(" + strings.Join(names, " ++ ") + ")"
}
