package word

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Normalize returns the one spelling under which a word is stored: trimmed,
// composed (NFC), with plain apostrophes and hyphens, and no ligatures or invisible marks.
func Normalize(s string) string { return normalize(s, true) }

// Compose is like Normalize, but keeps ligatures. A Dutch spelling dictionary, for one, uses ĳ as a letter of its own.
func Compose(s string) string { return normalize(s, false) }

func normalize(s string, ligatures bool) string {
	if !isPlain(s) {
		if ligatures && strings.ContainsFunc(s, isLigature) {
			s = spellOut(s)
		}
		s = norm.NFC.String(strings.Map(plainPunctuation, s))
	}
	return strings.TrimSpace(s)
}

// isLigature reports whether a character is a ligature, such as ﬁ, or another shape that only a typesetter chooses: the
// long s, or a presentation form of an Armenian, Hebrew or Arabic letter.
func isLigature(r rune) bool {
	if r < 0xfb00 {
		return r == 'Ĳ' || r == 'ĳ' || r == 'ſ' || 'Ǆ' <= r && r <= 'ǌ' || 'Ǳ' <= r && r <= 'ǳ'
	}
	return r < 0xfdf0 || 0xfe80 <= r && r <= 0xfefc
}

func spellOut(s string) string {
	var plain strings.Builder
	for _, r := range s {
		if isLigature(r) {
			plain.WriteString(strings.TrimSpace(norm.NFKC.String(string(r))))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// IsNamePrefix reports whether what stands before an apostrophe is a lone vowel, as in O'Leary. That must be a part of
// a name. It cannot be an elided word such as l' or dell', because those have lost their last vowel.
func IsNamePrefix(s string) bool { return len(s) == 1 && strings.ContainsAny(s, "aeiouAEIOU") }

func plainPunctuation(r rune) rune {
	switch r {
	case '’':
		return '\''
	case '\u2010', '\u2011':
		return '-'
	case '\u00ad', '\u200b', '\u2060', '\ufeff':
		return -1
	}
	return r
}

// isPlain reports whether s has only ASCII, and Latin and Cyrillic letters that normalising never changes. Most words
// do, and can skip that work.
func isPlain(s string) bool {
	for _, r := range s {
		if r >= utf8.RuneSelf && (r < 'À' || r > 'ӿ' || r > 'ž' && r < 'Ѐ' || r > 'ҁ' && r < 'Ҋ' || isLigature(r)) {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Fold removes letter case, and replaces each character by exactly one. Unlike Unicode's full folding, it does not turn
// ß into ss, since Maße and Masse are different words.
func Fold(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return strings.Map(FoldRune, s)
}

// compareFolded has the sign of strings.Compare(Fold(s), folded), but folds only as far as the first difference.
func compareFolded(s, folded string) int {
	for _, letter := range s {
		if folded == "" {
			return 1
		}
		other, size := DecodeRune(folded)
		if letter = FoldRune(letter); letter != other {
			return int(letter - other)
		}
		folded = folded[size:]
	}
	return -len(folded)
}

// AppendFolded appends Fold(s), with a plain apostrophe for a typographic one.
func AppendFolded(folded []byte, s string) []byte {
	for i := 0; i < len(s); {
		if b := s[i]; b < utf8.RuneSelf {
			if b-'A' < 26 {
				b += 'a' - 'A'
			}
			folded, i = append(folded, b), i+1
			continue
		}
		r, size := DecodeRune(s[i:])
		if r = FoldRune(r); r == '’' {
			r = '\''
		}
		if i += size; r >= utf8.RuneSelf && r < 0x800 {
			folded = append(folded, 0xc0|byte(r>>6), 0x80|byte(r)&0x3f)
		} else {
			folded = utf8.AppendRune(folded, r)
		}
	}
	return folded
}

// DecodeRune is utf8.DecodeRuneInString for a text that is not empty. It is quicker on the letters of two bytes.
func DecodeRune(s string) (letter rune, size int) {
	if len(s) > 1 && s[0]-0xc2 < 0x1e && s[1]&0xc0 == 0x80 {
		return rune(s[0]&0x1f)<<6 | rune(s[1]&0x3f), 2
	}
	return utf8.DecodeRuneInString(s)
}

// Capitalise returns s with a capital as its first letter.
func Capitalise(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToTitle(first)) + s[size:]
}

// FoldRune is Fold for one character.
func FoldRune(r rune) rune {
	if uint32(r) < uint32(len(alphabetsFolded)) {
		return alphabetsFolded[r]
	}
	return unicode.ToLower(r)
}

// alphabetsFolded has the folded form of each Latin, Greek and Cyrillic letter, which is quicker than unicode.ToLower.
var alphabetsFolded = func() (folded [0x530]rune) {
	for r := range folded {
		folded[r] = unicode.ToLower(rune(r))
	}
	folded['ς'] = 'σ'
	return folded
}()

// CapitalsKey returns a string that is the same for a word and for its spelling in capitals, even where capitals lose
// something that Fold keeps: Straße and STRASSE, ışık and IŞIK, λόγος and ΛΟΓΟΣ. It also joins distinct words, such as
// Maße and Masse. So use it only as a second try, for a word that has capitals and that Fold did not find.
func CapitalsKey(s string) string {
	// Among composed Latin and Cyrillic letters, only ß and ı need more than Fold.
	if !strings.ContainsFunc(s, func(r rune) bool { return r == 'ß' || r == 'ı' || r >= 0x300 && (r < 0x400 || r > 0x482) }) {
		return Fold(s)
	}
	return withoutMarks(s, func(letter rune) bool { return unicode.Is(unicode.Greek, letter) })
}

// Loose removes case and accents, for searches that forgive both.
func Loose(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	table, loose := alphabetsLoose(), make([]byte, 0, 64)
	for _, r := range s {
		if int(r) >= len(table) || table[r] == "" {
			return withoutMarks(s, anyLetter)
		}
		loose = append(loose, table[r]...)
	}
	return string(loose)
}

func anyLetter(rune) bool { return true }

// alphabetsLoose has the result of Loose for each Latin, Greek and Cyrillic letter, so that most words need not be
// decomposed and composed again. A combining accent has "", which sends its word the slow way.
var alphabetsLoose = sync.OnceValue(func() []string {
	loose := make([]string, len(alphabetsFolded))
	for r := range loose {
		loose[r] = withoutMarks(string(rune(r)), anyLetter)
	}
	return loose
})

var lostInCapitals = strings.NewReplacer("ß", "ss", "ı", "i")

// withoutMarks folds s, replaces ß and ı as capitals would, and removes the accents from the letters that strip
// chooses.
func withoutMarks(s string, strip func(letter rune) bool) string {
	var letter rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			letter = r
		} else if strip(letter) {
			return -1
		}
		return r
	}, norm.NFD.String(lostInCapitals.Replace(Fold(s)))))
}

// HasCapital reports whether any letter of s is a capital.
func HasCapital(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }

// Capitalised reports whether s starts with a capital.
func Capitalised(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first) || unicode.IsTitle(first)
}

// MayBeHead reports whether a word is long enough to be the head of a compound. A shorter one at the end of a word is
// more likely an ending that is spelled like it, as Portuguese eram is in viveram. A capital, which marks a German noun,
// counts as one more letter, so Name can be the head of Dateiname.
func MayBeHead(s string) bool {
	letters := utf8.RuneCountInString(s)
	return letters >= 5 || letters == 4 && Capitalised(s)
}

// IsWordLike reports whether a token of a text may become an entry although no word list has it. It must start with a
// letter, and have only letters and the marks that stand inside words: well-known and don't pass, but mp3 does not.
func IsWordLike(s string) bool {
	length := 0
	for i, r := range s {
		length++
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune("-'·\u200c\u200d׳״", r)) {
			return false
		}
	}
	return length > 0 && length <= MaxLength
}

// InCapitals reports whether s has several capitals and no small letter but ß.
func InCapitals(s string) bool {
	capitals := 0
	for _, r := range s {
		if unicode.IsUpper(r) {
			capitals++
		} else if unicode.IsLower(r) && r != 'ß' {
			return false
		}
	}
	return capitals > 1
}

// CasedLike removes the capitals that a tagged form has only because of its place in the sentence: Houses, with the lemma
// house, becomes houses.
func CasedLike(form, lemma string) string {
	first, size := utf8.DecodeRuneInString(form)
	switch {
	case !HasCapital(form) || form == lemma:
		return form
	case CapitalsKey(form) == CapitalsKey(lemma):
		return lemma
	case !HasCapital(lemma) && first == 'I' && strings.HasPrefix(lemma, "ı"):
		return strings.ToLowerSpecial(unicode.TurkishCase, form)
	case !HasCapital(lemma):
		return strings.ToLower(form)
	case InCapitals(form) && !InCapitals(lemma):
		return form[:size] + strings.ToLower(form[size:])
	}
	return form
}

// IsVowel reports whether a small letter without an accent is a vowel of the Latin, Greek or Cyrillic script.
func IsVowel(letter rune) bool {
	return strings.ContainsRune("aeiouyıæøœαεηιουωаеиоуыэюяієѣ", letter)
}

// Unpointed is like Fold, but also removes the vowel points that Arabic and Hebrew may write or leave out. Those have
// Unicode's combining classes 10 to 36. Accents stay, because they are a part of a word's spelling.
func Unpointed(s string) string {
	if isASCII(s) {
		return strings.ToLower(s)
	}
	return strings.Map(func(r rune) rune {
		if IsVowelPoint(r) {
			return -1
		}
		return FoldRune(r)
	}, s)
}

// IsVowelPoint reports whether Unpointed removes a character.
func IsVowelPoint(r rune) bool {
	if r < 0x590 || !unicode.Is(unicode.Mn, r) {
		return false
	}
	class := norm.NFC.PropertiesString(string(r)).CCC()
	return class >= 10 && class <= 36
}
