package inflect

import (
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A dictionary often lists one word twice. This file finds the lexemes that only repeat another, so that they do not
// take a part of its forms and give them another key.

// These are the trusts (see readings.go) in a lexeme whose forms in the text are all forms of another lexeme too. Most
// are low, so that such a lexeme wins a spelling only if the spelling is far commoner than the other lexeme's forms
// predict. A small excess means nothing, because words differ widely in which of their forms they use.
const (
	// likeVerbTrust is for a noun or an adjective that is spelled like some finite forms of a verb. That is most often a
	// word of its own: Spanish casa (house) is also a form of casar (to marry).
	likeVerbTrust = 0.9
	// repeatTrust is for the others: a plural or a comparative with an entry of its own, or an adjective listed as a noun too.
	repeatTrust = 0.15
	// participleTrust is for an adjective that is a verb's participle, as French situé is. Its tokens go to the verb, unless
	// it is ownParticiple times as common as all the verb's other forms, as désolé and German bekannt are.
	participleTrust, ownParticiple = 0.003, 6
	// baseTrust is for a noun that is spelled as a form of an adjective or a verb, but that ownBaseLinks links name as their base.
	// Spanish música has derivatives of its own, so it is more than the feminine of músico.
	baseTrust, ownBaseLinks = 1.5, 3
	// A noun is a word of its own if it is ownNoun times as common as the other forms of the noun or adjective that it seems
	// to repeat. Spanish alma is not just the feminine of the rare almo.
	ownNoun = 25
	// ownWordTrust is for a lexeme that these tests show to be a word of its own. It then takes most of the shared tokens.
	ownWordTrust = 8
)

// An overlap compares a lexeme with the commonest other lexeme that has its lemma as a form: the French adjective situé
// with the verb situer.
type overlap struct {
	other        int32
	isParticiple bool
	forms        int
	// shared counts the tokens of the forms that both have, and alone those of the lexeme's other forms.
	shared, alone float64
}

// trustInRepeats returns the trust in each lexeme that may only repeat another, and sets lemma.repeats. It finds none
// unless the form table has features.
func (d *dictionary) trustInRepeats() map[int32]float64 {
	isParticiple := make([]bool, len(d.cells.sets))
	for set, cells := range d.cells.sets {
		isParticiple[set] = slices.ContainsFunc(cells, func(c word.Cell) bool { return c.Has("VerbForm", "Part") })
	}
	overlaps := map[int32]*overlap{}
	for _, f := range d.forms {
		for _, own := range f.readings {
			if l := &d.lemmas[own.lemma]; l.Lemma != f.spelling || l.POS == word.Untagged || l.POS > word.Adjective {
				continue
			}
			for _, r := range f.readings {
				rival := overlaps[own.lemma]
				if r.cells != 0 && d.lemmas[r.lemma].Lemma != f.spelling &&
					(rival == nil || d.lemmas[r.lemma].frequency > d.lemmas[rival.other].frequency) {
					overlaps[own.lemma] = &overlap{
						other:        r.lemma,
						isParticiple: isParticiple[r.cells] && d.lemmas[r.lemma].POS == word.Verb,
					}
				}
			}
		}
	}
	finite, total := make([]float64, len(d.lemmas)), make([]float64, len(d.lemmas))
	for _, f := range d.forms {
		for _, r := range f.readings {
			if total[r.lemma] += f.count; !isParticiple[r.cells] {
				finite[r.lemma] += f.count / float64(len(f.readings))
			}
			if o := overlaps[r.lemma]; o == nil {
				continue
			} else if o.forms++; slices.ContainsFunc(f.readings, func(other reading) bool { return other.lemma == o.other }) {
				o.shared += f.count
			} else {
				o.alone += f.count
			}
		}
	}
	trust := map[int32]float64{}
	for l, o := range overlaps {
		// A French participle has forms for both genders. A noun with fewer than participleForms forms has only one
		// gender, so it is not just the participle listed again: marché and partie are words of their own.
		const leastAlone, participleForms = 0.05, 3
		isNoun, otherPOS := d.lemmas[l].POS == word.Noun, d.lemmas[o.other].POS
		d.lemmas[l].repeats = o.alone <= leastAlone*o.shared
		switch {
		case !d.lemmas[l].repeats:
		case d.lemmas[l].POS != word.Verb && d.lemmas[o.other].POS == word.Verb && (!o.isParticiple || isNoun && o.forms < participleForms):
			trust[l] = likeVerbTrust
		case isNoun && d.lemmas[o.other].POS != word.Verb && o.shared > ownNoun*(total[o.other]-o.shared+1):
			trust[l] = ownWordTrust
		case isNoun && d.lemmas[l].baseLinks >= ownBaseLinks && (otherPOS == word.Adjective || otherPOS == word.Verb):
			trust[l] = baseTrust
		case !o.isParticiple:
			trust[l] = repeatTrust
		case o.shared > ownParticiple*finite[o.other]:
			trust[l] = ownWordTrust
		default:
			trust[l] = participleTrust
		}
	}
	return trust
}
