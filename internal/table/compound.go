package table

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// Compounding is what a build learned of the language's compounds. Costs are negative log probabilities, in nats.
type Compounding struct {
	// Joints are the ways in which a lemma changes when it stands first in a compound.
	Joints []Joint `json:"joints,omitempty"`
	// InflectedCost is that of any other form in that place, as Häuser is in Häuserblock.
	InflectedCost float32 `json:"inflectedCost"`
	// ClassCosts say, by part of speech, how unusual it is for a word to be a compound.
	ClassCosts [word.Other + 1]float32 `json:"classCosts"`
	// Tagged says that most entries have a part of speech, and CapitalNouns that most of the nouns have a capital.
	Tagged       bool `json:"tagged,omitempty"`
	CapitalNouns bool `json:"capitalNouns,omitempty"`
	// RarePart is the cost of a part that has no Weight.
	RarePart uint8 `json:"rarePart"`
}

// A Joint is a linking element. Arbeitsplatz adds s to a noun, and Schreibtisch drops en from a verb.
type Joint struct {
	Added   string   `json:"added,omitempty"`
	Dropped string   `json:"dropped,omitempty"`
	POS     word.POS `json:"pos"`
	Cost    float32  `json:"cost"`
}

// Inflected stands for a Split's joint where the modifier is an inflected form.
const Inflected = -1

// A Split reads a word as a modifier and a head.
type Split struct {
	Modifier, Head word.Entry
	// At is where the head starts in the word's plain spelling, in bytes.
	At int
	// Joint is an index among the joints, or Inflected.
	Joint int
	// Evidence is what the parts' tags and anything else besides the costs say for the split, as log odds.
	Evidence float32
	// LogOdds is that of this split against the word's being no compound.
	LogOdds float32

	modifierLetters, headLetters int
}

// Weigh returns the log odds of a split whose parts have the given costs, and whose joint and class together have the third.
// Each part must be likelier as a word than as mere letters. Otherwise a long part would pay for any scrap beside it.
func (s Split) Weigh(modifierCost, headCost, otherCosts float32) float32 {
	modifier, head := letterCost*float32(s.modifierLetters)-modifierCost, letterCost*float32(s.headLetters)-headCost
	return s.Evidence - otherCosts + min(modifier+head+wordCost, modifier+scrapCost, head+scrapCost)
}

// NeverPart is the cost of a lemma that is spelled like an affix, which is what it is inside other words.
const NeverPart = 255

const (
	// ShortestPart is the fewest letters in a part of a compound.
	ShortestPart = 3
	// surestHead is the length of stem from which a known word at the end of another is seldom there by chance.
	surestHead = 5
	// longestJoint is in bytes. From the class cost rareCompounds on, a short head is not worth weighing.
	longestJoint, rareCompounds = 2, 5
	// A word that is no compound is a string of letters, and has this cost for each, and for being a word at all.
	letterCost, wordCost = 2.3, 3
	// scrapCost is that of some letters that stand beside a word and are no word themselves, as an affix does.
	scrapCost = 9
	// A compound has its head's part of speech and gender, which a word seldom has that only ends like it.
	agreementGain, disagreementCost = 1, 6
	// A rare lexeme is an unlikely part. So is a name in an ordinary word, and a word that a dictionary has not tagged.
	unlikelyPartCost = 3
	// otherReadingCost is that of a linking element where the letters are a lemma as they stand: werk is the noun, and not werken.
	otherReadingCost = 2.5
	// verbCost prefers the noun where a modifier can be either: Schulzeugnis is from Schule, and not from schulen.
	verbCost = 1.5
)

// A head is a known word that another ends in.
type head struct {
	match
	at    int
	lemma string
}

// heads yields those of the word, the longest first. A short one is only of use after a known modifier.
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

// Splits returns every way to read a word as two known ones, the likeliest first. If the word is a known lemma,
// its entry's tags help. A split is to be believed only if its log odds are above 0.
func (t *Table) Splits(whole word.Entry) []Split {
	u := t.unknown(t.Plain(word.Fold(whole.Lemma)))
	return u.splits(slices.Collect(u.heads()), whole)
}

func (u unknown) splits(heads []head, whole word.Entry) (splits []Split) {
	for _, h := range heads {
		modifiers := u.modifiers(h.at, whole)
		if modifiers == nil {
			continue
		}
		entry, evidence, found := u.headEntry(h, whole)
		headCost := u.Weight(word.Fold(entry.Lemma)).AsHead
		if !found || headCost == NeverPart {
			continue
		}
		for _, s := range modifiers {
			s.Head, s.At, s.Evidence = entry, h.at, s.Evidence+evidence
			// An ending is no evidence, since a word that is no compound has it too.
			s.headLetters = min(utf8.RuneCountInString(h.spelling), utf8.RuneCountInString(h.lemma))
			costs := u.Compounding.InflectedCost
			if s.Joint != Inflected {
				costs = u.Compounding.Joints[s.Joint].Cost
			}
			costs += u.Compounding.ClassCosts[cmp.Or(whole.POS, entry.POS)]
			s.LogOdds = s.Weigh(float32(u.Weight(word.Fold(s.Modifier.Lemma)).AsModifier), float32(headCost), costs)
			splits = append(splits, s)
		}
	}
	slices.SortStableFunc(splits, func(a, b Split) int { return cmp.Compare(b.LogOdds, a.LogOdds) })
	return splits
}

// Structure returns how a lemma that is no entry is made: as a compound, or else by derivation from a known word.
// Both are nil if it is neither. Hausbesitzer can be derived from Hausbesitz too, but is taken for Haus and Besitzer.
func (t *Table) Structure(lemma word.Entry) (derivation []Step, compound *Split) {
	u := t.unknown(t.Plain(word.Fold(lemma.Lemma)))
	derivation = u.shortestDerivation()
	splits := u.splits(slices.Collect(u.heads()), lemma)
	if before, _, found := cutLast(word.Fold(lemma.Lemma), "-"); found { // the writer has shown the joint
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
	if len(derivation) == 1 && splits[0].Modifier.POS == word.Other && derivation[0].Prefix == "" { // Nachbildung is from nachbilden
		return derivation, nil
	}
	return nil, &splits[0]
}

// nestedSplit returns the likeliest split whose modifier is itself a compound that the table lacks, or nil.
// A dictionary that has neither Wärmepumpe nor Pumpenzähler still has the three words of Wärmepumpenzähler.
func (u unknown) nestedSplit(whole word.Entry) (best *Split) {
	for h := range u.heads() {
		entry, evidence, found := u.headEntry(h, whole)
		headCost := u.Weight(word.Fold(entry.Lemma)).AsHead
		if !found || headCost == NeverPart {
			continue
		}
		letters := min(utf8.RuneCountInString(h.spelling), utf8.RuneCountInString(h.lemma))
		gain := evidence + letterCost*float32(letters) - float32(headCost) - u.Compounding.ClassCosts[entry.POS]
		for i, joint := range u.Compounding.Joints {
			stem, found := strings.CutSuffix(u.word[:h.at], joint.Added)
			if !found || gain <= 0 {
				continue
			}
			modifier := stem + joint.Dropped
			inner := u.Splits(word.Entry{Lemma: modifier})
			if inner == nil || inner[0].LogOdds <= 0 || inner[0].Head.POS != joint.POS ||
				u.Plain(word.Fold(inner[0].Head.Lemma)) != modifier[inner[0].At:] {
				continue
			}
			if logOdds := inner[0].LogOdds + gain - joint.Cost; logOdds > 0 && (best == nil || logOdds > best.LogOdds) {
				best = &Split{Modifier: inner[0].Head, Head: entry, At: h.at, Joint: i, LogOdds: logOdds}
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

// headEntry returns the reading of a head that suits the whole word best, and what that says for the split.
// A head is a noun or an adjective. What stands before a verb is a prefix or a particle, even if it is a word too.
func (u unknown) headEntry(h head, whole word.Entry) (best word.Entry, most float32, found bool) {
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
		if evidence -= u.partCost(r, whole); !found || evidence > most {
			best, most, found = r.Entry, evidence, true
		}
	}
	return best, most, found
}

// partCost is what a lexeme costs as a part besides its Weight, which it shares with its homographs.
func (t *Table) partCost(l Lexeme, whole word.Entry) float32 {
	isName := word.Capitalised(l.Lemma) && whole.POS != word.Untagged && !word.Capitalised(whole.Lemma) && !t.Compounding.CapitalNouns
	if l.Rare || isName || l.POS == word.Untagged && t.Compounding.Tagged {
		return unlikelyPartCost
	}
	return 0
}

// modifiers returns a split for each way to read the word's first bytes, with only the modifier's side filled in.
func (u unknown) modifiers(length int, whole word.Entry) (splits []Split) {
	surface := u.edited(Edit{CutEnd: len(u.word) - length})
	form := surface.spelling
	if u.Weight(cmp.Or(form, u.word[:length])).AsModifier == NeverPart {
		return nil
	}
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
				// What is left of üben has too few letters, although its plain spelling has three.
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
		// A verb stands as its bare stem, which may be spelled as one of its forms is: Dutch schrijf, of schrijven.
		suits := r.POS <= word.Adjective && (r.POS != word.Verb || len(form) < len(r.Lemma)) && word.Fold(r.Lemma) != form
		if suits && !slices.ContainsFunc(splits, func(s Split) bool { return s.Modifier == r.Entry }) {
			add(r, Inflected)
		}
	}
	return splits
}

func isLongEnough(part string) bool { return utf8.RuneCountInString(part) >= ShortestPart }

// head returns the known word that an unknown one inflects like, unless the guess from its ending is as good.
// A long word at its end is its head whatever stands before that, since the first part may be new. A short one may be
// there by chance, so it counts only as the head of a likely split.
func (u unknown) head(guess Edit) (head, bool) {
	var room [8]head
	short, differs := room[:0], false
	for h := range u.heads() {
		if utf8.RuneCountInString(word.CommonPrefix(h.spelling, h.lemma)) >= surestHead {
			if h, inflects := u.asNoun(h); inflects {
				return h, true
			}
		}
		if h.at <= u.reach+longestJoint &&
			min(u.Compounding.ClassCosts[word.Noun], u.Compounding.ClassCosts[word.Untagged]) < rareCompounds {
			short = append(short, h)
			differs = differs || guess.CutStart > 0 || len(h.spelling)-guess.CutEnd != len(h.lemma)-len(guess.Suffix)
		}
	}
	if differs {
		if splits := u.splits(short, word.Entry{}); len(splits) > 0 && splits[0].LogOdds > 0 {
			best := short[slices.IndexFunc(short, func(h head) bool { return h.at == splits[0].At })]
			return head{best.match, best.at, word.Fold(splits[0].Head.Lemma)}, true
		}
	}
	return head{}, false
}

// asNoun reads a head as the noun that it is the lemma of, if its usual reading is a verb's: Haarriss is from Riss, and
// not from reißen. It also reports whether the head shows how a word inflects. A lexeme of one form may be a fragment.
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

// isVerb reports whether a lemma without letter case is a verb's, whatever else it may be.
func (t *Table) isVerb(lemma string) bool {
	return slices.ContainsFunc(t.Lexemes(lemma), func(l Lexeme) bool { return l.POS == word.Verb })
}
