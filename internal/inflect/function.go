package inflect

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/word"
)

// supportedFactor limits how common one form of a lemma can plausibly be: so many times as common as all its other forms
// together.
const supportedFactor = 20

// ChanceForms tell a content word that is very common from one that is only spelled like some function words.
// Up to Forms of a lemma's forms may be as common as function words by chance. If more are, as with be, is, was and been,
// we believe that they are the lemma's own. We believe it of two forms as well, if the lemma is longer than LemmaLength
// and one of them adds a suffix to it, as years does to year.
type ChanceForms struct {
	Forms       int `json:"forms"`
	LemmaLength int `json:"lemmaLength"`
}

// functionForms keeps the tokens of function words from being counted towards content words that are spelled the same.
//
// A form table that has only content words knows "in" only as the noun for an inch, and "as" only as the plural of "a".
// So each form that is as common as a function word gets one more reading, as a function word, which comes last among
// its readings. That reading takes the tokens that the lemmas' other forms cannot account for.
type functionForms struct {
	forms []int
	// common is the frequency from which a form looks like a function word.
	common float64
	chance ChanceForms
}

// unlistedFunctionWords finds such forms and adds their readings. It does nothing if the table has function words of its
// own, or if the text is too small to show them.
func (d *dictionary) unlistedFunctionWords(tokens int64, chance ChanceForms) (u functionForms) {
	const enoughTokens = 20_000 // below this, a text's topic is as common as its function words
	if tokens < enoughTokens || slices.ContainsFunc(d.lemmas, func(l lemma) bool { return l.inflected && l.POS == word.Other }) {
		return u
	}
	u.common, u.chance = corpus.FunctionRate*float64(tokens), chance
	spelling := func(f int) string { return d.forms[f].spelling }
	count := func(f int) float64 { return d.forms[f].count }
	inTable := func(r reading) bool { return d.lemmas[r.lemma].inflected && d.lemmas[r.lemma].POS != word.Untagged }
	for _, f := range corpus.FunctionWords(len(d.forms), tokens, spelling, count) {
		if slices.ContainsFunc(d.forms[f].readings, inTable) {
			u.forms = append(u.forms, f)
			d.reading(int32(f), d.addLemma(word.Entry{Lemma: d.forms[f].spelling, POS: word.Other}, false))
		}
	}
	return u
}

// ceilings returns the most tokens that each lemma may get from a form that looks like a function word. It grows with
// the count of the lemma's other forms, so the noun "in" gets little unless "ins" is common too. ChanceForms says which
// lemmas have no limit.
func (u functionForms) ceilings(d *dictionary) map[int32]float64 {
	ceilings, commonForms, suffixed := map[int32]float64{}, map[int32]int{}, map[int32]bool{}
	for _, f := range u.forms {
		for _, r := range d.forms[f].readings {
			l := &d.lemmas[r.lemma]
			commonForms[r.lemma]++
			if suffix, ok := strings.CutPrefix(d.forms[f].spelling, l.Lemma); ok && suffix != "" {
				suffixed[r.lemma] = true
			}
			if _, found := ceilings[r.lemma]; !found {
				// Adjectives and adverbs often have no other forms to speak for them.
				if ceilings[r.lemma] = u.common; l.POS == word.Noun || l.POS == word.Verb {
					ceilings[r.lemma] /= supportedFactor
				}
				ceilings[r.lemma] += supportedFactor * l.frequency
			}
			ceilings[r.lemma] -= supportedFactor * d.forms[f].credited(r)
		}
	}
	for l, n := range commonForms {
		if n > max(1, u.chance.Forms) || n > 1 && suffixed[l] && utf8.RuneCountInString(d.lemmas[l].Lemma) > u.chance.LemmaLength {
			ceilings[l] = math.Inf(1)
		}
	}
	return ceilings
}

// limit cuts the share of each content word down to its ceiling, and gives what is left to the function word.
func (u functionForms) limit(d *dictionary, ceilings map[int32]float64) {
	for _, f := range u.forms {
		readings := d.forms[f].readings
		listed, function := readings[:len(readings)-1], &readings[len(readings)-1]
		total := 0.0
		for _, r := range listed {
			total += r.share
		}
		rest := 1.0
		for i, r := range listed {
			listed[i].share = min(r.share/total, ceilings[r.lemma]/d.forms[f].count)
			rest -= listed[i].share
		}
		function.share = max(0, rest)
	}
}

// list makes entries of the function readings that have most of their form's tokens.
func (u functionForms) list(d *dictionary) {
	for _, f := range u.forms {
		function := d.forms[f].readings[len(d.forms[f].readings)-1]
		d.lemmas[function.lemma].listed = function.share > 0.5
	}
}
