package hunspell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A casing is a word's pattern of capitals.
type casing uint8

const (
	lowerCase casing = iota
	capitalised
	allCapitals
	mixedCase
)

func casingOf(text string) casing {
	capitals, small, first := 0, 0, false
	for i, r := range text {
		if unicode.ToLower(r) != r {
			capitals, first = capitals+1, first || i == 0
		} else if small == 0 && unicode.ToUpper(r) != r { // not ß, which may stand among capitals
			small++
		}
	}
	switch {
	case capitals == 0:
		return lowerCase
	case capitals == 1 && first:
		return capitalised
	case small == 0:
		return allCapitals
	}
	return mixedCase
}

func (o *orthography) lower(text string) string {
	if o.dottedI {
		return strings.ToLowerSpecial(unicode.TurkishCase, text)
	}
	return strings.ToLower(text)
}

func (o *orthography) capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	if o.dottedI {
		return string(unicode.TurkishCase.ToTitle(first)) + text[size:]
	}
	return string(unicode.ToTitle(first)) + text[size:]
}

// analyseAnyCase appends the analyses of a form as it stands, and of each spelling that its capitals may stand for:
// PARIS is also tried as Paris and paris. A forbidden spelling ends the search.
func (d *Dictionary) analyseAnyCase(found []analysis, form string) []analysis {
	try := func(spelling string, unfit traits) bool {
		start := len(found)
		var isForbidden bool
		found, isForbidden = d.analyse(found, d.mirror(spelling))
		found = d.dropFrom(found, start, unfit)
		return !isForbidden
	}
	shape := casingOf(form)
	if shape == mixedCase {
		try(form, 0) // the hidden entries of twinsInCapitals count here, since one may follow a prefix: dell'Onu
		return found
	}
	allowed := try(form, onlyInCapitals)
	switch {
	case shape == lowerCase && len(found) == 0:
		for _, spelling := range d.unfolded(form) {
			try(spelling, onlyInCapitals)
		}
	case shape == capitalised && allowed:
		try(d.lower(form), d.unfitInCapitals(form))
	case shape == allCapitals && allowed:
		for _, spelling := range d.underCapitals(form) {
			unfit := keepCase
			if !strings.Contains(form, "ß") {
				unfit = d.unfitInCapitals(spelling)
			}
			if !try(spelling, unfit) {
				break
			}
		}
	}
	return found
}

// unfitInCapitals returns the traits that keep an entry from matching a word that has more capitals than it does. That
// is normally keepCase. With CHECKSHARPS, that flag means something else on a word with ß: the word may be put in
// capitals, but must then have SS.
func (o *orthography) unfitInCapitals(spelling string) traits {
	if o.checkSharps && strings.Contains(spelling, "ß") {
		return 0
	}
	return keepCase
}

// unfolded returns the capitalised spellings that a form in small letters may have come from: Paris for paris.
func (o *orthography) unfolded(form string) []string {
	spelling := o.capitalise(form)
	if spelling == form {
		return nil
	}
	// In Turkish the capital of i is İ. But the word may have been put in small letters by the rules of other languages,
	// which turn I into i as well.
	if o.dottedI && form[0] == 'i' {
		return []string{spelling, "I" + form[1:]}
	}
	return []string{spelling}
}

// maxSharps is how many times ss is tried as ß in one word, since each doubles the work.
const maxSharps = 5

// underCapitals returns the other spellings that a form in capitals may stand for.
func (o *orthography) underCapitals(form string) (spellings []string) {
	small := []string{o.lower(form)}
	if elided, rest, found := strings.Cut(small[0], "'"); found && rest != "" {
		small = append(small, elided+"'"+o.capitalise(rest)) // L'EUROPE, SANT'ELIA
	}
	if o.checkSharps {
		small = append(small, withSharps(small[0], maxSharps)[1:]...)
	}
	for _, spelling := range small {
		spellings = append(spellings, o.capitalise(spelling), spelling)
	}
	return spellings
}

// withSharps returns text, and then text with each choice of ß for its first few ss.
func withSharps(text string, few int) []string {
	before, after, found := strings.Cut(text, "ss")
	if !found || few == 0 {
		return []string{text}
	}
	var spellings []string
	for _, rest := range withSharps(after, few-1) {
		spellings = append(spellings, before+"ss"+rest, before+"ß"+rest)
	}
	return spellings
}
