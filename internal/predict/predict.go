// Package predict gives the forms of a lexeme that its text lacked. An entry goes in, and spellings come out: if the
// text has ryba, ryby and rybami, and only sowa and sowy, it predicts sowami. It finds the lexemes that end most like
// the entry and have the forms that the entry has, and lets them vote. A lexeme whose paradigm a dictionary gives gets
// no predictions.
package predict

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/hunspell"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

const (
	// An exemplar is a lexeme with several forms, which another that ends as it does may inflect like.
	leastExemplarForms = 2
	// mostExemplars vote on a lexeme's forms, out of the mostTried that end most like it.
	mostExemplars, mostTried = 9, 400
	// mostPredicted bounds the forms that one lexeme is given.
	mostPredicted = 400
)

// A Predictor predicts the forms of one lexicon's entries. Goroutines may share it.
type Predictor struct {
	words *word.Vocabulary
	table *table.Table
	// attested lists each entry's forms that the text has.
	attested graph.Groups[word.Form]
	// least is the frequency of the rarest forms.
	least     float32
	hunspell  *hunspell.Dictionary
	exemplars func() []exemplar
}

// New returns a Predictor. The Hunspell dictionary may be nil.
func New(words *word.Vocabulary, attested graph.Groups[word.Form], t *table.Table, dictionary *hunspell.Dictionary) *Predictor {
	p := &Predictor{words: words, table: t, attested: attested, hunspell: dictionary}
	for _, f := range attested.Values {
		if f.Frequency >= 1 && (p.least == 0 || f.Frequency < p.least) {
			p.least = f.Frequency
		}
	}
	p.exemplars = sync.OnceValue(p.findExemplars)
	return p
}

// An exemplar has its forms as frames around a stem, which is its lemma without the ending.
type exemplar struct {
	reversed, ending string
	entry            word.ID
	frames           [][2]string
}

// findExemplars returns them sorted by their lemmas' ends.
func (p *Predictor) findExemplars() (all []exemplar) {
	const longestEnding, shortestStem = 4, 3
	for id := range word.ID(p.words.Len()) {
		forms, lemma := p.attested.Of(int32(id)), word.Unpointed(p.words.Lemma(id))
		if len(forms) < leastExemplarForms {
			continue
		}
		e, letters := exemplar{reversed: word.Reverse(lemma), entry: id}, []rune(lemma)
		for n := len(letters); n >= max(shortestStem, len(letters)-longestEnding); n-- {
			stem := string(letters[:n])
			var frames [][2]string
			for _, f := range forms {
				before, after, found := strings.Cut(word.Unpointed(f.Spelling), stem)
				if found && !strings.Contains(f.Spelling, "'") && !slices.Contains(frames, [2]string{before, after}) {
					frames = append(frames, [2]string{before, after})
				}
			}
			if len(frames) > len(e.frames) {
				e.ending, e.frames = lemma[len(stem):], frames
			}
		}
		if len(e.frames) >= leastExemplarForms {
			all = append(all, e)
		}
	}
	slices.SortStableFunc(all, func(a, b exemplar) int { return strings.Compare(a.reversed, b.reversed) })
	return all
}

// Forms returns, in order and without letter case, the forms that an entry surely has and the lexicon lacks: the
// Hunspell dictionary's, or else those that most of its exemplars give it. Each is one that gets the entry's key.
func (p *Predictor) Forms(id word.ID) []string {
	if lexeme, _ := p.table.Lexeme(p.words.Entry(id)); lexeme.Complete {
		return nil
	}
	return p.predict(id)
}

// FormsForSearch is Forms, but also adds to a paradigm that a table without features gave.
// That may be a user's list of the forms that they have met, and the stemmer gives the others the same key.
func (p *Predictor) FormsForSearch(id word.ID) []string {
	hasFeatures := func(f word.LexemeForm) bool { return f.Cells != nil }
	if lexeme, _ := p.table.Lexeme(p.words.Entry(id)); lexeme.Complete && slices.ContainsFunc(lexeme.Forms(), hasFeatures) {
		return nil
	}
	return p.predict(id)
}

func (p *Predictor) predict(id word.ID) []string {
	forms := p.listed(id)
	if len(forms) < 2 {
		votes, voters := p.votes(id)
		for form, n := range votes {
			if n >= max(2, voters/2+1) {
				forms = append(forms, form)
			}
		}
	}
	slices.Sort(forms)
	key := p.table.Key(p.words.Lemma(id), table.Lemma)
	return slices.DeleteFunc(slices.Compact(forms), func(form string) bool {
		return !p.isNew(form) || p.table.Key(form, table.Lemma) != key
	})
}

func (p *Predictor) isNew(form string) bool {
	_, known := p.table.Words.Find(form)
	return !known && !strings.Contains(form, "'")
}

// listed returns the Hunspell dictionary's forms, those with the fewest affixes first.
func (p *Predictor) listed(id word.ID) (forms []string) {
	if p.hunspell != nil {
		for _, form := range p.hunspell.Forms(p.words.Lemma(id), mostPredicted) {
			forms = append(forms, word.Unpointed(word.Normalize(form)))
		}
	}
	return forms
}

// votes counts the forms that an entry's best exemplars would give it. Those end most like it, account for its
// known forms, and are common enough to show their own.
func (p *Predictor) votes(id word.ID) (votes map[string]int, voters int) {
	type vote struct {
		*exemplar
		stem  string
		worth float32
	}
	entry, own := p.words.Entry(id), p.attested.Of(int32(id))
	lemma, all := word.Unpointed(entry.Lemma), p.exemplars()
	reversed := word.Reverse(lemma)
	shared := func(i int) int {
		if i < 0 || i >= len(all) {
			return 0
		}
		return utf8.RuneCountInString(word.CommonPrefix(reversed, all[i].reversed))
	}
	var spellings []string
	for _, f := range own {
		spellings = append(spellings, word.Unpointed(f.Spelling))
	}
	after, _ := slices.BinarySearchFunc(all, reversed, func(e exemplar, s string) int { return strings.Compare(e.reversed, s) })
	var best []vote
	for before, tried := after-1, 0; tried < mostTried && max(shared(before), shared(after)) > 0; tried++ {
		i := after
		if shared(before) > shared(after) {
			i, before = before, before-1
		} else {
			after++
		}
		e, other := &all[i], p.words.Entry(all[i].entry)
		stem, fits := strings.CutSuffix(lemma, e.ending)
		if !fits || e.entry == id || other.POS != entry.POS || word.Capitalised(other.Lemma) != word.Capitalised(entry.Lemma) {
			continue
		}
		var explained float32
		for _, spelling := range spellings {
			before, after, found := strings.Cut(spelling, stem)
			explained += learn.Indicator(found && slices.Contains(e.frames, [2]string{before, after})) / float32(len(spellings))
		}
		if explained > 0.5 {
			use := float32(p.words.Frequency(e.entry)) / max(p.least, 1)
			best = append(best, vote{e, stem, 6*explained + 0.5*float32(min(shared(i), 4)) + 0.35*learn.Ln(use+1)})
		}
	}
	slices.SortStableFunc(best, func(a, b vote) int { return cmp.Compare(b.worth, a.worth) })
	votes, voters = map[string]int{}, min(len(best), mostExemplars)
	for _, v := range best[:voters] {
		for _, frame := range v.frames {
			votes[frame[0]+v.stem+frame[1]]++
		}
	}
	return votes, voters
}
