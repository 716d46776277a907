package table

import (
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A Kind is a way to explain an unknown word.
type Kind uint8

// The kinds of explanation.
const (
	// Unexplained words are their own keys.
	Unexplained Kind = iota
	// Respelling leads to another spelling of the same word: Geraete to Geräte, l'homme to homme.
	Respelling
	// Inflection leads to a known word that this is one more form of.
	Inflection
	// CompoundHead leads to a compound's lemma, which ends as that of its head does: Akkuschraubern to Akkuschrauber.
	CompoundHead
	// Ending leads to the lemma that most words with the same ending have: chatbots to chatbot.
	Ending
	// Derivation takes off an affix: unquirkiness leads to unquirky.
	Derivation
)

// An Explanation is the step from an unknown word towards its key.
type Explanation struct {
	Kind Kind
	// Word is where the step leads, without letter case. It need not be known.
	Word string
	// Level is the lowest level whose keys take the step.
	Level Level
}

// Explain returns the next step from an unknown word towards its key. The word must be without letter case. This is the
// only place where that step is chosen, so that all commands agree. The first of these explanations that fits is taken:
//
//  1. It is another spelling of a known word (geraete leads to geräte), has a marked ending (kund*innen to kunde), or
//     has a clitic (l'homme to homme).
//  2. The lexicon's spelling dictionary, if it has one, gives it a lemma other than itself.
//  3. It is not in its plain spelling: pinguinhäusern leads to pinguinhaeusern. The cases below see only plain
//     spellings.
//  4. Changing its ending, as many known words change theirs, gives a known word: foxs leads to fox.
//  5. It ends in a known word, and inflects as that does: pinguinhaeusern leads to pinguinhaus.
//  6. It has no such head, and its ending shows that it is a form of some new lemma: blorbing leads to blorb.
//  7. It is a lemma, which the lexicon's rules derive from a known word. The step takes off one affix: unquirkiness
//     leads to unquirky, on the way to quirky.
//
// Cases 1 to 6 have the level Lemma, and case 7 has the level of its rule. That rule is never above the level highest.
// A word that the spelling dictionary lists as a lemma skips cases 5 and 6. If nothing fits, or the word has no letter
// or is too long, the result has the level NoLevel, and the word is its own key.
func (t *Table) Explain(w string, highest Level) Explanation {
	hasLetter, hasOther := false, false
	for _, r := range w {
		isLetter := 'a' <= r && r <= 'z' || 'а' <= r && r <= 'я' || r >= utf8.RuneSelf && unicode.IsLetter(r)
		hasLetter, hasOther = hasLetter || isLetter, hasOther || !isLetter
	}
	if !hasLetter || len(w) > word.MaxLength && utf8.RuneCountInString(w) > word.MaxLength {
		return Explanation{Level: NoLevel}
	}
	found, reach := t.lookUp(w, true)
	if found.spelling != "" {
		return Explanation{Respelling, found.spelling, Lemma}
	}
	if hasOther {
		if host, found := t.withoutMarkedEnding(w); found {
			return Explanation{Respelling, host, Lemma}
		}
		if host, found := t.cliticHost(w); found {
			return Explanation{Respelling, host, Lemma}
		}
	}
	u := unknown{t, w, reach}
	lemma, listed := u.dictionaryLemma()
	if listed && lemma != w {
		return Explanation{Inflection, lemma, Lemma}
	}
	if plain := t.Plain(w); plain != w {
		return Explanation{Respelling, plain, Lemma}
	}
	if lemma, found := u.knownLexeme(); found {
		return Explanation{Inflection, lemma, Lemma}
	}
	if lemma, kind := u.newLemma(); !listed && u.makesProgress(lemma) {
		return Explanation{kind, lemma, Lemma}
	}
	if steps := u.derivation(highest); steps != nil {
		return Explanation{Derivation, steps[0].Base, steps[0].Level}
	}
	return Explanation{Level: NoLevel}
}

// newLemma guesses the lemma of a word whose lexeme the table lacks. It goes by the word's head if it has one, and
// otherwise by its ending. The result is the word itself if that seems to be a lemma already.
func (u unknown) newLemma() (lemma string, kind Kind) {
	guess, _ := u.guess()
	if h, found := u.head(guess); found && h.lemma == h.spelling {
		return u.word, CompoundHead
	} else if found {
		return u.word[:h.at] + u.Plain(h.lemma), CompoundHead
	}
	if guess == (Edit{}) || u.endsInAffix(guess) {
		return u.word, Ending
	}
	return guess.Apply(u.word), Ending
}

// An unknown is a word that is being explained.
type unknown struct {
	*Table
	word string
	// reach is the length in bytes of the longest beginning that the word shares with any known word. An edit that
	// keeps a longer beginning cannot give a known word. A name or a foreign word has a short reach, so nearly all its
	// edits are ruled out without a look-up.
	reach int
}

func (t *Table) unknown(w string) unknown {
	_, reach := t.lookUp(w, false)
	return unknown{t, w, reach}
}

// edited returns the known spelling that an edit of the word gives, if any.
func (u unknown) edited(edit Edit) match {
	if edit.CutStart == 0 && edit.Prefix == "" && len(u.word)-edit.CutEnd > u.reach {
		return match{}
	}
	var room [64]byte
	found, _ := u.lookUp(view(edit.appendTo(room[:0], u.word)), false)
	return found
}

// makesProgress reports whether the step from the word to a guessed lemma may be taken. Steps must never go round in a
// circle, and a step to a shorter word is safe. A guess may also keep the length or add to it, as one that restores an
// infinitive does. Such a lemma is refused if it would be taken for an inflected form in its turn, unless it is known.
func (u unknown) makesProgress(lemma string) bool {
	if len(lemma) < len(u.word) || lemma == u.word {
		return lemma != u.word
	}
	next := u.unknown(lemma)
	if further, _ := next.newLemma(); further != lemma {
		_, known := u.Words.Find(lemma)
		return known
	}
	// The lemma's own next step may be a derivation. One that leads to another unknown word takes off at least
	// leastAffix bytes, so it ends below this word's length unless the guess has added as many. If it has, we refuse a
	// lemma whose derivation passes through an unknown word.
	if len(lemma)-leastAffix < len(u.word) {
		return true
	}
	return len(next.derivation(Root)) < 2
}

// A Path says where a word's respellings and inflection lead. Geraete has the known Form geräte. The unknown foxs has
// the Form foxs and the known Lemma fox.
type Path struct {
	// Form is the word in the table's spelling, or in its plain spelling if it is unknown. Lemma is an unknown Form's
	// key at the level Lemma. For a known Form, it is just Form again. Both are without letter case.
	Form, Lemma string
	// Known says that the table has Form, and LemmaKnown that it has Lemma.
	Known, LemmaKnown bool
}

// Follow takes a word in any letter case through the steps of the level Lemma, until it reaches a known word or a new
// lemma.
func (t *Table) Follow(w string) (p Path) {
	p.Form = word.Fold(w)
	if _, known := t.Words.Find(p.Form); !known {
		p.Form = word.Fold(word.Normalize(w))
	}
	p.Lemma = p.Form
	for range mostSteps {
		if _, p.LemmaKnown = t.Words.Find(p.Lemma); p.LemmaKnown {
			p.Known = p.Form == p.Lemma
			break
		}
		next := t.Explain(p.Lemma, Lemma)
		if next.Level > Lemma {
			break
		}
		if next.Kind == Respelling && p.Form == p.Lemma {
			p.Form = next.Word
		}
		p.Lemma = next.Word
	}
	if p.LemmaKnown && !p.Known {
		record, _ := t.Words.Find(p.Lemma)
		p.Lemma = t.lemmaOf(match{p.Lemma, record})
	}
	return p
}
