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

// An Orthography says how else a language's words are typed. Each language declares its own, in language.json.
type Orthography struct {
	// Typed gives, for a small letter, what people may type in its place: ae for ä, or "" for a hyphen.
	// A word's plain spelling has all these replaced, so Schlüter and Schlueter have the same one.
	Typed map[string]string `json:"typed,omitempty"`
	// AlsoTyped is like Typed, but only helps to find known words. German ä may be typed as a, and yet the names
	// Müller and Muller are not the same.
	AlsoTyped map[string]string `json:"alsoTyped,omitempty"`
	// Marks are the characters that may set off one of Endings: the gender sign of Arbeiter*innen, the colon of EU:s.
	Marks   string   `json:"marks,omitempty"`
	Endings []string `json:"endings,omitempty"`
	// Clitics are those that an apostrophe joins to any word, on the side where they have it: l' and 's.
	Clitics []string `json:"clitics,omitempty"`
	// Elided is what the word before a mark may have lost, as Kunde has lost its e in Kund*innen.
	Elided string `json:"elided,omitempty"`
}

// lostInCapitals holds for every language, since Straße is STRASSE, ışık is IŞIK and λόγος is ΛΟΓΟΣ.
var lostInCapitals = map[string]string{
	"ß": "ss", "ı": "i", "ά": "α", "έ": "ε", "ή": "η", "ί": "ι", "ό": "ο", "ύ": "υ", "ώ": "ω", "ΐ": "ϊ", "ΰ": "ϋ",
}

// A standIn is what may be typed for a letter of the table's words. It is "" for a letter that may be left out.
type standIn struct {
	letter rune
	typed  string
	rarity uint8
}

// lowRunes is where the Latin, Greek and Cyrillic letters end. Only those can be declared.
const lowRunes = 0x530

// standIns are those that one kind of look-up tries.
type standIns struct {
	// lists has those that start with each typed letter, at the index that byLetter gives. Each list ends with those of
	// the first, which are the letters that may be left out.
	lists    [][]standIn
	byLetter [lowRunes]uint8
	// rarity is that of the commonest letter among them.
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
	// replacements has, by letter, 1 + the index in typed of what stands for it in a plain spelling.
	replacements [lowRunes]uint8
	typed        []string
	// inTyped are all the stand-ins, and inPlain those that a plain spelling has.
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

// Plain returns the one spelling that all the declared ways of typing a folded word have in common, without vowel
// points. Unknown words are analysed in this spelling, so that those ways get the same key.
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

// AsTyped gives a lemma in its plain spelling the accents and capitals that its stem has in the word as it was typed.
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

// A choice takes a stand-in at some byte of the typed word for its letter.
type choice struct {
	*standIn
	at int
}

// from follows the typed word from a byte on.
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

// offer keeps the typed spelling itself, or else the one whose lemma is commonest.
func (s *search) offer(m match, exact bool) {
	if s.best.spelling == "" || exact || s.Weight(s.lemmaOf(m)).Rank > s.Weight(s.lemmaOf(s.best)).Rank {
		s.best = m
	}
}

// lookUp returns the known spelling that a typed word stands for, and the reach of the search. whole says that the word
// is as it was typed, and not a part of a plain spelling. It may then lack a hyphen, and have a for ä as well as ae.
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

// respelled returns the known spelling that a folded word stands for. The accents that were typed count if they can:
// péche is péché and not pêche.
func (t *Table) respelled(folded string) (spelling string, known bool) {
	found, _ := t.lookUp(folded, true)
	if plain := t.Plain(folded); found.spelling == "" && plain != folded {
		found, _ = t.lookUp(plain, true)
	}
	return found.spelling, found.spelling != ""
}

// MarkedEnding returns the length of the mark and ending that a text starts with, or 0.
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

// withoutMarkedEnding returns the word that stands before a mark and its ending, if there are any.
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

// cliticHost returns the word without a declared clitic, or else the long side of l'homme or Ankara'da if that is a known word.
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
// elided word, as in l'Europe. Keys do not depend on letter case, so the table's other words must tell.
func (t *Table) startsName(prefix, rest string) bool {
	const enough = 50
	if word.IsNamePrefix(prefix) {
		return true
	}
	// Only a name can follow: the d'eau of a French text is still eau.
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
