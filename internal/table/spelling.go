package table

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/word"
)

// This file deals with the other ways in which people type a word: Geraete for Geräte, l'homme for homme, Kund*innen
// for Kunde.
//
// The table stores only a word's proper spelling. To find it from another, lookUp walks the automaton along the typed
// letters, and branches wherever those may stand for a different letter: at the ae of geraete, it tries both a and ä.
// An unknown word has no proper spelling to find, so Plain goes the other way, and turns every ä into ae.

// An Orthography says how else a language's words are typed. Each language declares its own, in language.json.
type Orthography struct {
	// Typed gives, for a small letter, what people may type in its place: ae for ä, or "" for a hyphen.
	// A word's plain spelling has all these replaced, so Schlüter and Schlueter have the same one.
	Typed map[string]string `json:"typed,omitempty"`
	// AlsoTyped is like Typed, but is used only to find known words, and not for plain spellings. German ä may be typed
	// as a, and yet the unknown names Müller and Muller should not get the same key.
	AlsoTyped map[string]string `json:"alsoTyped,omitempty"`
	// Marks are the characters that may stand between a word and one of Endings: the * of Arbeiter*innen, or the colon
	// of Swedish EU:s. A word with such a marked ending gets the key of the word before the mark.
	Marks   string   `json:"marks,omitempty"`
	Endings []string `json:"endings,omitempty"`
	// Clitics are the small words that an apostrophe may join to any word. Each is written with its apostrophe, which
	// shows its side: l' comes before a word, and 's after one.
	Clitics []string `json:"clitics,omitempty"`
	// Elided is what the word before a mark may have lost, as Kunde has lost its e in Kund*innen.
	Elided string `json:"elided,omitempty"`
}

// lostInCapitals lists the letters that change when a word is written in capitals and then folded: Straße is STRASSE,
// ışık is IŞIK and λόγος is ΛΟΓΟΣ. Every language has these in addition to its AlsoTyped.
var lostInCapitals = map[string]string{
	"ß": "ss", "ı": "i", "ά": "α", "έ": "ε", "ή": "η", "ί": "ι", "ό": "ο", "ύ": "υ", "ώ": "ω", "ΐ": "ϊ", "ΰ": "ϋ",
}

// A standIn is what may be typed for a letter of the table's words, such as ae for ä. typed is "" for a letter that may
// be left out, such as a hyphen. rarity is the letter's Automaton.Rarity.
type standIn struct {
	letter rune
	typed  string
	rarity uint8
}

// lowRunes is where the Latin, Greek and Cyrillic letters end. Only those can be declared.
const lowRunes = 0x530

// standIns are a set of stand-ins, arranged so that a look-up can quickly get those that may start at a typed letter.
type standIns struct {
	// lists[byLetter['a']] has the stand-ins whose typed text starts with a. lists[0] has those for letters that may be
	// left out. These can apply anywhere, so every other list ends with them too.
	lists    [][]standIn
	byLetter [lowRunes]uint8
	// rarity is that of the commonest letter that has a stand-in. A state with no arc so rare needs no branching.
	rarity uint8
}

func newStandIns(all []standIn) standIns {
	s := standIns{lists: make([][]standIn, 1), rarity: math.MaxInt8}
	slices.SortFunc(all, func(a, b standIn) int { return cmp.Or(strings.Compare(a.typed, b.typed), int(a.letter-b.letter)) })
	for _, other := range all {
		first, _ := utf8.DecodeRuneInString(other.typed)
		if s.rarity = min(s.rarity, other.rarity); other.typed == "" {
			s.lists[0] = append(s.lists[0], other)
		} else if first < lowRunes {
			if s.byLetter[first] == 0 {
				s.byLetter[first], s.lists = uint8(len(s.lists)), append(s.lists, nil)
			}
			s.lists[s.byLetter[first]] = append(s.lists[s.byLetter[first]], other)
		}
	}
	for i := 1; i < len(s.lists); i++ {
		s.lists[i] = append(s.lists[i], s.lists[0]...)
	}
	return s
}

func (s *standIns) of(typed rune) []standIn {
	if typed >= lowRunes {
		return s.lists[0]
	}
	return s.lists[s.byLetter[typed]]
}

// A speller holds an orthography in the form that look-ups need.
type speller struct {
	// A plain spelling has typed[replacements[letter]-1] in place of a letter. Where replacements has 0, the letter
	// stays.
	replacements [lowRunes]uint8
	typed        []string
	// inTyped has all the stand-ins, for a word as it was typed. inPlain has only those that undo Plain, such as ae for
	// ä.
	inTyped, inPlain standIns
}

func newSpeller(o Orthography, words *automaton.Automaton) (s speller) {
	const most = 250
	var inTyped, inPlain []standIn
	for kind, pairs := range []map[string]string{o.Typed, o.AlsoTyped, lostInCapitals} {
		for text, typed := range pairs {
			letter, _ := utf8.DecodeRuneInString(text)
			if letter >= lowRunes || len(s.typed)+len(inTyped) >= most {
				continue
			}
			if kind == 0 {
				s.typed = append(s.typed, typed)
				s.replacements[letter] = uint8(len(s.typed))
			}
			if !words.MayUse(letter) || kind > 0 && o.Typed[text] == typed && typed != "" {
				continue
			}
			other := standIn{letter, typed, words.Rarity(letter)}
			if inTyped = append(inTyped, other); kind == 0 && typed != "" {
				inPlain = append(inPlain, other)
			}
		}
	}
	s.inTyped, s.inPlain = newStandIns(inTyped), newStandIns(inPlain)
	return s
}

// Plain returns the plain spelling of a folded word, which is the same for all the ways of typing it that
// Orthography.Typed declares: schlüter and schlueter both give schlueter. It also drops the vowel points of Arabic and
// Hebrew. Unknown words are analysed in this spelling, so that they get the same key however they were typed.
func (s *speller) Plain(folded string) string {
	var plain []byte
	done := 0
	for at, letter := range folded {
		replacement := ""
		if letter < lowRunes && s.replacements[letter] != 0 {
			replacement = s.typed[s.replacements[letter]-1]
		} else if letter < lowRunes || !word.IsVowelPoint(letter) {
			continue
		}
		end := at + utf8.RuneLen(letter)
		if replacement == "" && !unicode.IsMark(letter) && !betweenLetters(folded, at, end) { // 1-2 is not 12
			continue
		}
		if plain == nil {
			plain = make([]byte, 0, len(folded)+4)
		}
		plain, done = append(append(plain, folded[done:at]...), replacement...), end
	}
	if done == 0 || len(plain)+len(folded) == done {
		return folded
	}
	return view(append(plain, folded[done:]...))
}

// AsTyped makes a guessed lemma fit to show. The lemma is in its plain spelling, and gets back the accents and capitals
// of the typed word as far as the two agree: the typed Wärmepumpen and the lemma waermepumpe give Wärmepumpe.
func (t *Table) AsTyped(typed, lemma string) string {
	if word.InCapitals(typed) && !strings.ContainsAny(typed, "0123456789") && t.Plain(word.Fold(typed)) != lemma {
		typed = word.Fold(typed)
	}
	best, covered := "", 0
	for end := range typed + " " {
		if plain := t.Plain(word.Fold(typed[:end])); strings.HasPrefix(lemma, plain) && len(plain) > covered {
			best, covered = typed[:end], len(plain)
		}
	}
	return best + lemma[covered:]
}

func betweenLetters(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return (unicode.IsLetter(before) || unicode.IsMark(before)) && unicode.IsLetter(after)
}

// A match is a known spelling, with the offset of its record. The zero match is none.
type match struct {
	spelling string
	record   uint32
}

// exactly returns the match for a spelling without letter case, and tries no other way to spell it.
func (t *Table) exactly(folded string) match {
	if record, known := t.Words.Find(folded); known {
		return match{folded, record}
	}
	return match{}
}

// A search looks for the known spellings that a typed word may stand for.
type search struct {
	*Table
	standIns *standIns
	// best is the likeliest spelling that was found.
	best match
	// reach is how many bytes of the word some known spelling starts with.
	reach int
	// branches bounds the work, since each letter may stand for several.
	branches int
}

// A choice records that the search read the typed text at some byte as a stand-in: ae at byte 3 of geraete, for ä.
type choice struct {
	*standIn
	at int
}

// from walks the automaton from a state, along the typed word from byte at on. It calls itself for each stand-in that
// fits, and offers each known spelling that it reaches. choices are the stand-ins that were used on the way here.
func (s *search) from(state automaton.State, typed string, at int, choices []choice) {
	const mostBranches = 100
	words := s.Words.Automaton
	for state != 0 && at < len(typed) {
		letter, size := rune(typed[at]), 1
		if letter >= utf8.RuneSelf {
			letter, size = word.DecodeRune(typed[at:])
		}
		if words.MayLeadTo(state, s.standIns.rarity) {
			others := s.standIns.of(letter)
			for i := range others {
				other := &others[i]
				// Nothing is left out before the first letter.
				if len(other.typed) != size && (!strings.HasPrefix(typed[at:], other.typed) || at+len(other.typed) == 0) {
					continue
				}
				if next := words.Step(state, other.letter); next != 0 && s.branches < mostBranches {
					s.branches++
					s.from(next, typed, at+len(other.typed), append(choices, choice{other, at}))
				}
			}
		}
		s.reach = max(s.reach, at)
		state, at = words.Step(state, letter), at+size
	}
	if state == 0 {
		return
	}
	s.reach = at
	if record, known := words.Value(state); known {
		spelling := []byte(typed)
		for _, c := range slices.Backward(choices) {
			spelling = slices.Replace(spelling, c.at, c.at+len(c.typed), []byte(string(c.letter))...)
		}
		s.offer(match{view(spelling), record}, len(choices) == 0)
	}
}

// offer considers a known spelling as the result. The typed spelling itself always wins. Among the others, the one with
// the commonest lemma does.
func (s *search) offer(m match, exact bool) {
	if s.best.spelling == "" || exact || s.Weight(s.lemmaOf(m)).Rank > s.Weight(s.lemmaOf(s.best)).Rank {
		s.best = m
	}
}

// lookUp returns the known spelling that a folded word stands for, if any, and the word's reach (see unknown.reach).
//
// whole says that this is a whole word as it was typed, so that every stand-in is tried: it may lack a hyphen, or have
// a for ä. Otherwise it is a piece or an edit of a plain spelling, and only stand-ins such as ae for ä are tried.
func (t *Table) lookUp(typed string, whole bool) (found match, reach int) {
	s := search{Table: t, standIns: &t.inPlain}
	if whole {
		s.standIns = &t.inTyped
	}
	s.from(t.Words.Start(), typed, 0, make([]choice, 0, 4))
	return s.best, s.reach
}

// lemmaOf returns the key at the level Lemma of a known spelling, without letter case.
func (t *Table) lemmaOf(m match) string {
	r := t.Words.reader(m.record)
	if Level(r.number()) == Lemma {
		return r.edit().Apply(m.spelling)
	}
	return m.spelling
}

// respelled returns the known spelling that a folded word stands for. It first trusts the accents that were typed, so
// that péche finds péché and not pêche. Only if that finds nothing does it try the plain spelling.
func (t *Table) respelled(folded string) (spelling string, known bool) {
	found, _ := t.lookUp(folded, true)
	if plain := t.Plain(folded); found.spelling == "" && plain != folded {
		found, _ = t.lookUp(plain, true)
	}
	return found.spelling, found.spelling != ""
}

// MarkedEnding returns the length in bytes of the mark and ending that a text starts with, or 0. It is 6 for "*innen
// und".
func (o Orthography) MarkedEnding(text string) (length int) {
	mark, size := utf8.DecodeRuneInString(text)
	if size == 0 || !strings.ContainsRune(o.Marks, mark) {
		return 0
	}
	for _, ending := range o.Endings {
		if end := size + len(ending); end > length && end <= len(text) && strings.EqualFold(text[size:end], ending) {
			if next, _ := utf8.DecodeRuneInString(text[end:]); !unicode.IsLetter(next) && !unicode.IsDigit(next) {
				length = end
			}
		}
	}
	return length
}

// HasMarkedEnding reports whether a word ends in a mark and one of the endings.
func (o Orthography) HasMarkedEnding(w string) bool {
	at := strings.LastIndexAny(w, o.Marks)
	return at > 0 && o.MarkedEnding(w[at:]) == len(w)-at
}

// withoutMarkedEnding returns the word that stands before a marked ending, if w has one: lehrer for lehrer*innen. It
// restores the elided letters if that gives a known word: kunde for kund*innen.
func (t *Table) withoutMarkedEnding(w string) (host string, found bool) {
	if !t.Orthography.HasMarkedEnding(w) {
		return "", false
	}
	at := strings.LastIndexAny(w, t.Orthography.Marks)
	if whole := w[:at] + t.Orthography.Elided; t.Orthography.Elided != "" && !strings.HasSuffix(w[:at], t.Orthography.Elided) {
		if _, known := t.respelled(whole); known {
			return whole, true
		}
	}
	return w[:at], true
}

// cliticHost returns a word without the clitic that an apostrophe joins to it: homme for l'homme. A clitic that the
// language declares comes off any word. Otherwise the shorter side is taken for a clitic if it has at most three
// letters, and the other side is a known word with more, as in Turkish Ankara'da.
func (t *Table) cliticHost(w string) (host string, found bool) {
	const longestClitic = 3
	before, after, found := strings.Cut(w, "'")
	switch {
	case !found || before == "" || after == "":
		return "", false
	case slices.Contains(t.Orthography.Clitics, "'"+after):
		return before, true
	case slices.Contains(t.Orthography.Clitics, before+"'") && !t.startsName(before, after):
		return after, true
	}
	host, clitic := before, after
	if utf8.RuneCountInString(before) < utf8.RuneCountInString(after) {
		host, clitic = after, before
	}
	if utf8.RuneCountInString(clitic) > longestClitic || utf8.RuneCountInString(host) <= longestClitic {
		return "", false
	}
	if host == after && t.startsName(before, after) {
		return "", false
	}
	return t.respelled(host)
}

// startsName reports whether what stands before an apostrophe belongs to a name, as in O'Leary or D'Arcy, and is no
// elided word, as in l'Europe. The typed capitals cannot tell us, because a key must not depend on letter case. So we
// look at the known words that start with the same prefix and apostrophe, and say yes if most of them are written like
// D'Arcy.
func (t *Table) startsName(prefix, rest string) bool {
	const enough = 50
	if word.IsNamePrefix(prefix) {
		return true
	}
	// The rest must be a known name. So d'eau gives eau even if the table's other words in d' are all names.
	if host, _ := t.Spelling(rest); !word.Capitalised(host) {
		return false
	}
	names, all := 0, 0
	for folded := range t.Words.All(prefix + "'") {
		spelling, _ := t.Spelling(folded)
		if _, name, _ := strings.Cut(spelling, "'"); word.Capitalised(spelling) && word.Capitalised(name) {
			names++
		}
		if all++; all == enough {
			break
		}
	}
	return 2*names > all
}
