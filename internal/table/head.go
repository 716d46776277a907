package table

import (
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file finds the lemma of an unknown word from the known word at its end. Pinguinhäusern inflects as Häusern does,
// so its lemma is Pinguinhaus. Where the head may be there by chance, compound.go says whether the split is likely.

// head returns the known word at the end of an unknown one that shows how that inflects. guess is the edit that the
// word's ending suggests. If head finds nothing, the caller uses that guess.
//
// A head whose stem has surestHead letters or more is believed whatever stands before it, since the first part may be a
// new word: Blorbmaschinen inflects like Maschinen. A shorter head may be there by chance, so it counts only if the
// whole word is a likely compound, as Pinguin-häusern is. Scoring splits is slow, so it is skipped where each short
// head would change the word's length just as the guess does.
func (u unknown) head(guess Edit) (head, bool) {
	var room [8]head
	short, differs := room[:0], false
	hasCompounds := min(u.Compounding.ClassCosts[word.Noun], u.Compounding.ClassCosts[word.Untagged]) < rareCompounds
	for h := range u.heads() {
		maySplit := hasCompounds && h.at <= u.reach+longestJoint
		if maySplit && len(short) == 0 {
			if noun, found := u.nounBehindVerb(h); found {
				return noun, true
			}
		}
		if utf8.RuneCountInString(word.CommonPrefix(h.spelling, h.lemma)) >= surestHead {
			if h, inflects := u.asNoun(h); inflects {
				return h, true
			}
		}
		if maySplit {
			short = append(short, h)
			differs = differs || guess.CutStart > 0 || len(h.spelling)-guess.CutEnd != len(h.lemma)-len(guess.Suffix)
		}
	}
	if !differs {
		return head{}, false
	}
	read, _ := u.likeliestHead(short...)
	return read, read.lemma != ""
}

// nounBehindVerb reads a head that is usually a verb's form as a noun's or an adjective's, if it follows a noun or a
// verb's stem. On its own, wünsche is a form of wünschen, but Pinguinwünsche ends in the plural of Wunsch. After a
// word that can be a particle, it stays the verb: hinwegwünsche, although Hinweg is a noun too.
func (u unknown) nounBehindVerb(h head) (head, bool) {
	if !u.hasOtherLemma(h) || !u.isVerb(h.lemma) {
		return h, false
	}
	read, modifier := u.likeliestHead(h)
	if modifier != word.Noun && modifier != word.Verb {
		return h, false
	}
	for l := range u.lexemes(u.edited(Edit{CutEnd: len(u.word) - h.at})) {
		if l.POS >= word.Adverb {
			return h, false
		}
	}
	if own, _ := u.asNoun(h); own.lemma != h.lemma { // Selbstmordrate ends in Rate, and not in a form of Rat
		return own, true
	}
	// A lemma that is no shorter than the verb's is made from a participle, whose forms all go to the verb: windzerzauste.
	return read, len(read.lemma) < len(h.lemma)
}

// hasOtherLemma reports whether a head's spelling has any lemma besides its usual one. Most have none, and this is far
// quicker to tell than what the other is.
func (t *Table) hasOtherLemma(h head) bool {
	r := t.Words.reader(h.record)
	r.key()
	return r.count() > 1
}

// likeliestHead returns the head of the likeliest split, with the lemma that the split gives it, and the part of speech
// of its modifier. Both are zero if no split is likely.
func (u unknown) likeliestHead(heads ...head) (head, word.POS) {
	splits := u.splits(heads, word.Entry{})
	if len(splits) == 0 || splits[0].LogOdds <= 0 {
		return head{}, word.Untagged
	}
	best := heads[slices.IndexFunc(heads, func(h head) bool { return h.at == splits[0].At })]
	return head{best.match, best.at, word.Fold(splits[0].Head.Lemma)}, splits[0].Modifier.POS
}

// asNoun gives a head its own spelling as its lemma, if it is usually a verb's form but can be a noun's lemma too. On
// its own, riss is the past of reißen, but Haarriss ends in the noun Riss.
//
// It also reports whether the head shows how a word inflects, by being an inflected form or having some. A lexeme with
// only one form shows nothing, and may be a mere fragment of other words.
func (t *Table) asNoun(h head) (read head, inflects bool) {
	isNoun := false
	for l := range t.lexemes(h.match) {
		inflects, isNoun = inflects || l.size() > 1, isNoun || l.POS == word.Noun && !l.Rare
	}
	if isNoun && h.lemma != h.spelling && t.isVerb(h.lemma) {
		h.lemma = h.spelling
	}
	return h, inflects || h.lemma != h.spelling
}

// isVerb reports whether any lexeme with this lemma, which is without letter case, is a verb.
func (t *Table) isVerb(lemma string) bool {
	for l := range t.lexemes(t.exactly(lemma)) {
		if l.POS == word.Verb {
			return true
		}
	}
	return false
}
