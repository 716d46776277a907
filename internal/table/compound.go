package table

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// This file splits a word into two known ones: Arbeitsplatz into the modifier Arbeit, the linking element s, and the
// head Platz. The code calls a linking element a joint. Splitting has two uses. An unknown compound inflects like its
// head, which gives it its key (unknown.head). And a reader or a search index may want the parts themselves
// (Table.Structure).
//
// Many words hold two others by chance, as carpet holds car and pet, so each possible split gets a score:
//
//   1. Find each known word that the word ends in. These are the possible heads (unknown.heads).
//   2. Read the letters before each head as a known lemma with a joint, or as an inflected form (unknown.modifiers).
//   3. Compare the chance of getting the word from those parts with the chance of getting it letter by letter
//      (Split.Weigh). The split is believed if the parts are the likelier way.
//
// A cost is a negative log probability, in nats. So costs add up, and each nat makes a split e times less likely. The
// costs of the parts and joints are learned by a build, in compile/compounds.go. The others are constants in this file.

// Compounding is what a build learned about the language's compounds as a whole. Each lemma's own costs are in its Weight.
type Compounding struct {
	// Joints are the ways in which a lemma may change when it is the first part of a compound.
	Joints []Joint `json:"joints,omitempty"`
	// InflectedCost is the cost of a first part that is an inflected form which no joint gives, as Häuser is in
	// Häuserblock.
	InflectedCost float32 `json:"inflectedCost"`
	// ClassCosts say, by part of speech, how unusual it is for a word to be a compound.
	ClassCosts [word.Other + 1]float32 `json:"classCosts"`
	// Tagged says that most entries have a part of speech, so that a word without one is a doubtful part. CapitalNouns
	// says that most nouns start with a capital, as in German, so that a capital is no sign of a name.
	Tagged       bool `json:"tagged,omitempty"`
	CapitalNouns bool `json:"capitalNouns,omitempty"`
	// RarePart is the cost, as a modifier or a head, of a lemma that Parts.Weights does not list.
	RarePart uint8 `json:"rarePart"`
}

// A Joint is a linking element: the letters that a lemma of some part of speech gains or loses as the first part of a
// compound. Arbeitsplatz adds s to the noun Arbeit, and Schreibtisch drops en from the verb schreiben. The plain joint,
// as in Haustür, does neither.
type Joint struct {
	Added   string   `json:"added,omitempty"`
	Dropped string   `json:"dropped,omitempty"`
	POS     word.POS `json:"pos"`
	Cost    float32  `json:"cost"`
}

// Inflected is the value of Split.Joint where the modifier is an inflected form, such as Häuser in Häuserblock.
const Inflected = -1

// A Split is one way to read a word as a compound: Arbeitsplatz as the modifier Arbeit and the head Platz.
type Split struct {
	Modifier, Head word.Entry
	// At is where the head starts in the word's plain spelling, in bytes.
	At int
	// Joint is an index into Compounding.Joints, or else Inflected.
	Joint int
	// Evidence is the part of the log odds that does not come from the learned costs. It rises if the head has the
	// whole word's gender, for example, and falls if a part is a name. A build adds what it knows from the corpus.
	Evidence float32
	// LogOdds compares this split with the word's being no compound. Above 0, the split is the likelier.
	LogOdds float32

	// These count the letters of the word that each part accounts for.
	modifierLetters, headLetters int
}

// Weigh returns the log odds of the split, given the costs of its two parts. otherCosts is the joint's cost plus that
// of the word's part of speech.
//
// A part's gain is how much cheaper it is as a known word than as a string of letters. Five letters cost 11.5, so a
// five-letter word that costs 7 gains 4.5. The split is compared with three rival readings, and the closest one counts:
//
//   - The word has no parts. The split beats that by both gains, plus wordCost.
//   - Only the head is a word, after some leftover letters. The split beats that by the modifier's gain, plus
//     leftoverCost.
//   - Only the modifier is a word, which is the same with the head's gain.
//
// Without the last two, one long part would gain enough to pay for any three letters beside it that happen to spell a
// word.
func (s Split) Weigh(modifierCost, headCost, otherCosts float32) float32 {
	modifier, head := letterCost*float32(s.modifierLetters)-modifierCost, letterCost*float32(s.headLetters)-headCost
	return s.Evidence - otherCosts + min(modifier+head+wordCost, modifier+leftoverCost, head+leftoverCost)
}

// NeverPart is a cost that bars a lemma from that place in a compound. It is mostly for lemmas that are spelled
// like an affix: Schaft is a noun, but at the end of Freundschaft those letters are a suffix.
const NeverPart = 255

const (
	// ShortestPart is the fewest letters in a part of a compound.
	ShortestPart = 3
	// surestHead is the number of letters from which a known word at the end of another is seldom there by chance.
	surestHead = 5
	// longestJoint is how many bytes a joint is taken to add at most, when we ask where a head could start. A language
	// whose nouns have a class cost of rareCompounds or more has so few compounds that a short head does not affect a
	// key.
	longestJoint, rareCompounds = 2, 5
	// A word that is no compound is taken for a random string. It costs letterCost for each letter, and wordCost once.
	letterCost, wordCost = 2.3, 3
	// leftoverCost is the cost of having letters beside a known word that are no word themselves, such as an affix.
	leftoverCost = 9
	// A true compound has its head's part of speech and gender: die Tür, die Haustür. A word that only ends like
	// another often does not. So agreement is a little evidence for a split, and disagreement is much evidence against
	// it.
	agreementGain, disagreementCost = 1, 6
	// unlikelyPartCost is for a part that is too rare to be an entry, a name inside an ordinary word, or an untagged
	// word in a lexicon where most words have a tag.
	unlikelyPartCost = 3
	// otherReadingCost is for reading a modifier as a changed word although its letters are a lemma as they stand.
	// Dutch werk- is more likely the noun werk than the verb werken without its ending.
	otherReadingCost = 2.5
	// verbCost prefers the noun where a modifier can be either: Schulzeugnis is from Schule, and not from schulen.
	verbCost = 1.5
)

// A head is a known word at the end of a longer one. In pinguinhaeusern, the match is häusern, it starts at byte 7, and
// its lemma is haus. The lemma is that of the match's usual reading, without letter case.
type head struct {
	match
	at    int
	lemma string
}

// heads yields the known words that the word ends in, the longest first. A head with fewer than surestHead letters is
// only believed after a known modifier, so it is not even looked up unless some known word starts with the letters
// before it, less a joint.
func (u unknown) heads() iter.Seq[head] {
	return func(yield func(head) bool) {
		before, after := 0, utf8.RuneCountInString(u.word)
		for at := range u.word {
			if before >= ShortestPart && (after >= surestHead || after >= ShortestPart && at <= u.reach+longestJoint) {
				if found, _ := u.lookUp(u.word[at:], false); found.spelling != "" && !yield(head{found, at, u.lemmaOf(found)}) {
					return
				}
			}
			before, after = before+1, after-1
		}
	}
}

// Splits returns every way to read a word as two known ones, the likeliest first. If whole has a part of speech or a
// gender, heads that agree with it are preferred. A split is to be believed only if its log odds are above 0.
func (t *Table) Splits(whole word.Entry) []Split {
	u := t.unknown(t.Plain(word.Fold(whole.Lemma)))
	return u.splits(slices.Collect(u.heads()), whole)
}

// splits pairs each head with each reading of the letters before it, and returns the scored pairs, the likeliest first.
func (u unknown) splits(heads []head, whole word.Entry) (splits []Split) {
	for _, h := range heads {
		modifiers := u.modifiers(h.at, whole)
		if modifiers == nil {
			continue
		}
		read, found := u.readHead(h, whole)
		if !found {
			continue
		}
		for _, s := range modifiers {
			s.Head, s.At, s.Evidence, s.headLetters = read.Entry, h.at, s.Evidence+read.evidence, read.letters
			costs := u.Compounding.InflectedCost
			if s.Joint != Inflected {
				costs = u.Compounding.Joints[s.Joint].Cost
			}
			costs += u.Compounding.ClassCosts[cmp.Or(whole.POS, read.POS)]
			s.LogOdds = s.Weigh(float32(u.Weight(word.Fold(s.Modifier.Lemma)).AsModifier), read.cost, costs)
			splits = append(splits, s)
		}
	}
	slices.SortStableFunc(splits, func(a, b Split) int { return cmp.Compare(b.LogOdds, a.LogOdds) })
	return splits
}

// Structure returns how a lemma that is no entry is made: as a compound of two words, or by derivation from a known
// one. At most one of the results is set.
//
// Where both are possible, the compound usually wins: Hausbesitzer can be derived from Hausbesitz, but is taken for
// Haus and Besitzer. A split into three words is tried last.
func (t *Table) Structure(lemma word.Entry) (derivation []Step, compound *Split) {
	u := t.unknown(t.Plain(word.Fold(lemma.Lemma)))
	derivation = u.shortestDerivation()
	splits := u.splits(slices.Collect(u.heads()), lemma)
	// A hyphen shows where the writer divides the word, so a split at that place is taken whatever its log odds.
	if before, _, found := cutLast(word.Fold(lemma.Lemma), "-"); found {
		at := len(t.Plain(before))
		if marked := slices.DeleteFunc(slices.Clone(splits), func(s Split) bool { return s.At != at }); len(marked) > 0 {
			return nil, &marked[0]
		}
	}
	if len(splits) > 0 && splits[0].Modifier.POS >= word.Adverb && t.isVerb(u.edited(Edit{CutStart: splits[0].At}).spelling) {
		return derivation, nil // wiederlesen is a verb with a particle, although Lesen is a noun too
	}
	if len(splits) == 0 || splits[0].LogOdds <= 0 {
		if derivation == nil {
			return nil, u.nestedSplit(lemma)
		}
		return derivation, nil
	}
	// A suffix on a known word is a better account than a function word as the modifier: Nachbildung is from
	// nachbilden, and not from nach and Bildung.
	if len(derivation) == 1 && splits[0].Modifier.POS == word.Other && derivation[0].Prefix == "" {
		return derivation, nil
	}
	return nil, &splits[0]
}

// nestedSplit returns the likeliest split whose modifier is itself a compound that the table lacks, or nil. A
// dictionary may have neither Wärmepumpe nor Pumpenzähler, and still have Wärme, Pumpe and Zähler. Wärmepumpenzähler is
// then split into Wärmepumpe and Zähler. Its log odds are those of the inner split, plus the head's gain, less the
// joint's cost.
func (u unknown) nestedSplit(whole word.Entry) (best *Split) {
	for h := range u.heads() {
		read, found := u.readHead(h, whole)
		if !found {
			continue
		}
		gain := read.evidence + letterCost*float32(read.letters) - read.cost - u.Compounding.ClassCosts[read.POS]
		for i, joint := range u.Compounding.Joints {
			stem, found := strings.CutSuffix(u.word[:h.at], joint.Added)
			if !found || gain <= 0 {
				continue
			}
			modifier := stem + joint.Dropped
			inner := u.Splits(word.Entry{Lemma: modifier})
			// The modifier must be a likely compound that ends in a lemma, of the part of speech that this joint is
			// for.
			if inner == nil || inner[0].LogOdds <= 0 || inner[0].Head.POS != joint.POS ||
				u.Plain(word.Fold(inner[0].Head.Lemma)) != modifier[inner[0].At:] {
				continue
			}
			if logOdds := inner[0].LogOdds + gain - joint.Cost; logOdds > 0 && (best == nil || logOdds > best.LogOdds) {
				best = &Split{Modifier: inner[0].Head, Head: read.Entry, At: h.at, Joint: i, LogOdds: logOdds}
				if best.Modifier.Lemma = word.Fold(u.AsTyped(whole.Lemma, modifier)); word.Capitalised(inner[0].Head.Lemma) {
					best.Modifier.Lemma = word.Capitalise(best.Modifier.Lemma)
				}
			}
		}
	}
	return best
}

func cutLast(text, separator string) (before, after string, found bool) {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[:at], text[at+len(separator):], true
	}
	return text, "", false
}

// A headReading is a lexeme that a head's spelling can belong to.
type headReading struct {
	word.Entry
	// evidence is what the lexeme's tags say for the split, as log odds, and cost is its lemma's cost as a head.
	evidence, cost float32
	// letters leaves out the head's inflectional ending, since a word that is no compound would have that ending too.
	letters int
}

// beats reports whether this is the better of two readings of a head. Their costs decide only if the spelling is usually
// a verb's, since we then know nothing else of which noun is the usual one. Pinguinspielen gets Spiel, which ends many
// compounds, and not the noun Spielen, which ends few.
func (r headReading) beats(other headReading, usuallyVerb bool) bool {
	if usuallyVerb {
		return r.evidence-r.cost > other.evidence-other.cost
	}
	return r.evidence > other.evidence
}

// readHead chooses, among the lexemes that a head's spelling can belong to, the one that suits the whole word best.
//
// A head must be a noun, an adjective or an untagged word, and no acronym. It is never a verb, because what stands
// before a verb is a prefix or a particle, even if it is a word too. If the whole word has a tag, it is a lemma, so its
// head must be one.
func (u unknown) readHead(h head, whole word.Entry) (best headReading, found bool) {
	for r := range u.lexemesWith(h.match) {
		var evidence float32
		switch isLemma := word.Fold(r.Lemma) == h.spelling; {
		case r.POS == word.Verb || r.POS > word.Adjective || word.InCapitals(r.Lemma) || whole.POS != word.Untagged && !isLemma:
			continue
		case !r.Agrees(whole) || whole.POS != word.Untagged && word.Capitalised(r.Lemma) != word.Capitalised(whole.Lemma):
			evidence = -disagreementCost
		case whole.POS != word.Untagged && r.POS != word.Untagged:
			evidence = agreementGain
		case word.Fold(r.Lemma) != h.lemma: // it is not the form's usual reading
			evidence = -1
		}
		cost := u.Weight(word.Fold(r.Lemma)).AsHead
		read := headReading{Entry: r.Entry, evidence: evidence - u.partCost(r, whole), cost: float32(cost)}
		if cost == NeverPart && word.Fold(r.Lemma) == h.lemma {
			return best, false // the spelling is usually an affix or a function word, whatever else it can be
		} else if cost != NeverPart && (!found || read.beats(best, u.isVerb(h.lemma))) {
			best, found = read, true
		}
	}
	best.letters = min(utf8.RuneCountInString(h.spelling), utf8.RuneCountInString(h.lemma))
	return best, found
}

// partCost returns the extra cost of a lexeme that is an unlikely part: a rare word, a name, or an untagged word among
// tagged ones. This cannot be in the lexeme's Weight, because all its homographs share that.
func (t *Table) partCost(l Lexeme, whole word.Entry) float32 {
	isName := word.Capitalised(l.Lemma) && whole.POS != word.Untagged && !word.Capitalised(whole.Lemma) && !t.Compounding.CapitalNouns
	if l.Rare || isName || l.POS == word.Untagged && t.Compounding.Tagged {
		return unlikelyPartCost
	}
	return 0
}

// modifiers returns a split for each way to read the word's first length bytes as a modifier. The head and the log odds
// are left for the caller to fill in.
//
// It first undoes each joint, and looks for a lemma of that joint's part of speech: arbeits gives the noun Arbeit, and
// schreib the verb schreiben. It then reads the letters as an inflected form: haeuser gives Haus.
func (u unknown) modifiers(length int, whole word.Entry) (splits []Split) {
	surface := u.edited(Edit{CutEnd: len(u.word) - length})
	form := surface.spelling
	if u.Weight(cmp.Or(form, u.word[:length])).AsModifier == NeverPart {
		return nil
	}
	// isLemma says that the letters, as they stand, are the lemma of a likely part other than a verb.
	isLemma := false
	for l := range u.lexemes(surface) {
		isLemma = isLemma || l.POS != word.Verb && u.partCost(l, whole) == 0
	}
	add := func(l Lexeme, joint int) {
		lemma := word.Fold(l.Lemma)
		if word.InCapitals(l.Lemma) || u.Weight(lemma).AsModifier == NeverPart {
			return
		}
		s := Split{
			Modifier:        l.Entry,
			Joint:           joint,
			Evidence:        -u.partCost(l, whole),
			modifierLetters: utf8.RuneCountInString(u.word[:length]),
		}
		if isLemma && lemma != form {
			s.Evidence -= otherReadingCost
		}
		if l.POS == word.Verb {
			s.Evidence -= verbCost
		}
		splits = append(splits, s)
	}
	for i, joint := range u.Compounding.Joints {
		if stem, found := strings.CutSuffix(u.word[:length], joint.Added); found && isLongEnough(stem) {
			for l := range u.lexemes(u.edited(Edit{CutEnd: len(u.word) - len(stem), Suffix: joint.Dropped})) {
				// The length is checked again in the lemma's own spelling: üben leaves üb, which is too short, although
				// ueb is not.
				if l.POS == joint.POS && (joint.Dropped == "" || isLongEnough(strings.TrimSuffix(l.Lemma, joint.Dropped))) {
					add(l, i)
				}
			}
		}
	}
	if form == "" || u.lemmaOf(surface) == form && isLemma {
		return splits
	}
	for r := range u.lexemesWith(surface) {
		// A verb is a modifier only as its bare stem, so its form must be shorter than its lemma: Dutch schrijf, of
		// schrijven.
		suits := r.POS <= word.Adjective && (r.POS != word.Verb || len(form) < len(r.Lemma)) && word.Fold(r.Lemma) != form
		if suits && !slices.ContainsFunc(splits, func(s Split) bool { return s.Modifier == r.Entry }) {
			add(r, Inflected)
		}
	}
	return splits
}

func isLongEnough(part string) bool { return utf8.RuneCountInString(part) >= ShortestPart }
