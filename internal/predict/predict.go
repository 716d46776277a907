// Package predict gives the forms of a lexeme that its text lacked. An entry goes in, and spellings come out. If the
// text has ryba, ryby and rybami, but only sowa and sowy, then ryba suggests that sowa also has the form sowami.
//
// The forms come from the lexicon's Hunspell dictionary if that knows the word. Otherwise they come by analogy: we find
// the lexemes that end most like the entry and inflect as it is seen to, and keep the forms that most of them suggest.
// A lexeme whose whole paradigm a form table gave gets no predictions.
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
	// leastExemplarForms is how many forms a lexeme needs in the text to serve as an exemplar.
	leastExemplarForms = 2
	// We look at the mostTried exemplars that end most like a lexeme, and the best mostExemplars of them vote on its
	// forms.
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
	// least is the frequency of the rarest forms in the text, which is the unit for judging how common an exemplar is.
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

// An exemplar is a lexeme that others may inflect like. Its lemma is cut into a stem and an ending, and each of its
// forms is stored as a frame: what stands before and after the stem. ryba has the ending a, and the frames {"", "a"},
// {"", "y"} and {"", "ami"}. To put another stem, such as sow, into the frames gives that word's forms.
type exemplar struct {
	reversed, ending string
	entry            word.ID
	frames           [][2]string
}

// findExemplars returns all the exemplars, sorted by their lemmas spelled backwards, so that those that end alike lie
// together. Each one's stem is the beginning of its lemma that gives the most frames, and the longest such.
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

// Forms returns the forms that an entry very likely has and the lexicon lacks, sorted and without letter case. They are
// the Hunspell dictionary's, or else those that most of the entry's exemplars give it. A form is left out unless the
// stemmer would give it the entry's key at the level Lemma.
func (p *Predictor) Forms(id word.ID) []string {
	if lexeme, _ := p.table.Lexeme(p.words.Entry(id)); lexeme.Complete {
		return nil
	}
	return p.predict(id)
}

// FormsForSearch is like Forms, but also adds to a paradigm from a form table that has no features. Such a table may be
// only a user's list of the forms that they have met. The stemmer gives the missing forms the same key, so a search
// engine should have them too.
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

// votes returns how many of an entry's best exemplars would give it each form, and how many exemplars voted.
//
// It starts where the entry would stand among the sorted exemplars, and works outwards, so that those with the longest
// shared ending come first. An exemplar may vote only if it has the entry's part of speech and capitalisation, and its
// frames give more than half of the entry's known forms. The best are those that give the most of them. A longer shared
// ending counts too, and so does frequency, since a common word shows more of its paradigm.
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
