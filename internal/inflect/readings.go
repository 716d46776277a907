package inflect

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// This file divides the tokens of a spelling among its readings. French missions is the plural of mission, or a past
// subjunctive of mettre. The verb is far commoner than the noun, but hardly any verb is used in that cell, so nearly
// all the tokens go to the noun. Each reading gets the weight
//
//	trust × (rate × size) ^ damping
//
// The rate is the share of a lemma's tokens that such a form has on average: by its cells or, if the form table has no
// features, by its part of speech and change of ending. The size is the tokens credited to the lemma's forms, divided by
// the sum of their rates. Both are estimated again in rounds, as in expectation maximisation.
//
// The spelling's own tokens count for little in the size. So saw goes to see, whose other forms are common, and not to the
// noun, whose plural is rare.
const (
	// sharingRounds is how often the tokens are divided again.
	sharingRounds = 12
	// ownWeight is how much the spelling's own tokens count in its lemma's size.
	ownWeight = 0.07
	// unseenRate is added to the sum of a lemma's rates. Without it, a lemma that has no other forms would get a large
	// size from the spelling alone.
	unseenRate = 0.2
	// damping keeps the rounds from giving every token to the stronger reading.
	damping = 0.8
	// unseenSize is added to every size, so that a lemma that the text lacks still gets a share.
	unseenSize = 0.5
	// homographWeight is how much a lemma's homographs count in its size. Routing could be a form of the verb route or
	// of rout. The noun route is common, which speaks for the verb route.
	homographWeight = 0.1
	// regularLemmas is how many lemmas must have a change of ending for it to count as regular.
	regularLemmas = 10
	// Few nouns, verbs or adjectives have more than this share of all tokens. So a very common spelling says less for
	// such a lemma than its count would: French est is seldom the noun for east.
	commonRate = 1e-4
)

// The trust in a reading multiplies its weight. It is 1 for most readings.
const (
	// We doubt an abbreviation or a symbol. We also doubt an irregular form if every form of its lemma could belong to a
	// rival lemma: a table may list was as the plural of a noun be.
	doubtedTrust = 0.02
	// Any German infinitive or adjective can be used as a noun, so a dictionary that lists them all says little.
	convertedTrust = 0.05
	// This is for a reading without features whose rival has them. The rival loses weight if its cell is rare, and a
	// reading without features never does, so we lower its trust to make up for that.
	untaggedTrust = 0.3
	// A pronoun, article or the like is much commoner than the other words that are spelled as it is.
	functionTrust = 8
)

var functionTags = []string{"ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ"}

// trustIn returns the highest trust that any of a reading's cells deserves.
func trustIn(cells []word.Cell) float64 {
	if cells == nil {
		return 1
	}
	trust := doubtedTrust
	for _, c := range cells {
		switch {
		case c.Has("Abbr", "Yes") || c.POS == "SYM":
		case slices.Contains(functionTags, c.POS):
			return functionTrust
		case c.POS == "NOUN" && (c.Has("VerbForm", "Vnoun") || c.Has("NounType", "Adj")):
			trust = max(trust, convertedTrust)
		default:
			trust = 1
		}
	}
	return trust
}

// An ending is the change that turns a lemma into one of its forms. For the noun city and cities, y is dropped and ies
// is added.
type ending struct {
	pos            word.POS
	dropped, added string
}

func endingOf(spelling string, l *lemma) ending {
	n := word.SharedLength([]byte(spelling), []byte(l.Lemma))
	return ending{l.POS, l.Lemma[n:], spelling[n:]}
}

// sharing holds the state of the rounds. Readings are numbered form by form.
type sharing struct {
	*dictionary
	first []int32 // each form's first reading
	// kinds says which rate each reading has. A reading with features has the number of its set of cells. One without
	// has a higher number, which stands for its ending.
	kinds []int32
	trust []float32 // by reading
	// rates are by kind. cellRates are by cell, and a set's rate is the sum of its cells'.
	rates, cellRates []float64
	rateSum          []float64 // by lemma
	sizes            []int32   // the number of each lemma's forms
	// homographs gives, for each lemma, the first lemma with the same spelling. spelled holds, at that first lemma, the
	// total frequency of all of them.
	homographs []int32
	spelled    []float64
	common     float64 // commonRate, in tokens
}

// shareReadings sets every reading's share and every lemma's frequency, and returns the rate of each cell.
func (d *dictionary) shareReadings(function functionForms, tokens int64) (rates []word.CellRate) {
	var attested, ambiguous, unattested []int
	for f, form := range d.forms {
		for i := range form.readings {
			form.readings[i].share = 1 / float64(len(form.readings))
		}
		switch isAttested := form.attested(); {
		case isAttested && len(form.readings) > 1:
			attested, ambiguous = append(attested, f), append(ambiguous, f)
		case isAttested:
			attested = append(attested, f)
		case len(form.readings) > 1:
			unattested = append(unattested, f)
		}
	}
	d.sumFrequencies(attested)
	if ambiguous == nil && unattested == nil && len(d.cells.numbers) == 0 {
		return nil
	}
	s := newSharing(d, tokens)
	for round := range sharingRounds {
		if round%3 == 0 {
			s.estimateRates()
		}
		clear(s.spelled)
		for i, l := range d.lemmas {
			s.spelled[s.homographs[i]] += l.frequency
		}
		ceilings := function.ceilings(d)
		for _, f := range ambiguous {
			s.reshare(f)
		}
		function.limit(d, ceilings)
		d.sumFrequencies(attested)
	}
	for _, f := range unattested {
		s.reshare(f)
	}
	for _, cell := range slices.SortedFunc(maps.Keys(d.cells.numbers), compareCells) {
		rates = append(rates, word.CellRate{Cell: cell, Rate: float32(s.cellRates[d.cells.numbers[cell]])})
	}
	return rates
}

func (d *dictionary) sumFrequencies(attested []int) {
	for l := range d.lemmas {
		d.lemmas[l].frequency = 0
	}
	for _, f := range attested {
		for _, r := range d.forms[f].readings {
			d.lemmas[r.lemma].frequency += d.forms[f].credited(r)
		}
	}
}

// credited returns how many of a form's tokens count towards one of its readings.
func (f form) credited(r reading) float64 { return r.tagged + r.share*f.count }

func newSharing(d *dictionary, tokens int64) *sharing {
	const leastCommon = 100 // in a small text, its topic is as common as its function words
	s := &sharing{
		dictionary: d,
		rateSum:    make([]float64, len(d.lemmas)),
		spelled:    make([]float64, len(d.lemmas)),
		sizes:      make([]int32, len(d.lemmas)),
		common:     max(leastCommon, commonRate*float64(tokens)),
	}
	for i, l := range d.lemmas {
		s.homographs = append(s.homographs, append(slices.Clip(d.byLemma[l.Lemma]), int32(i))[0])
	}
	// An irregular ending is too rare to have a rate of its own, so all those of one part of speech share a kind. These
	// kinds are numbered right after the sets of cells.
	sets := int32(len(d.cells.sets))
	numbers, uses, formsOf := map[ending]int32{}, make([]int, sets+int32(word.Other)+1), map[int32][]int32{}
	for f, form := range d.forms {
		s.first = append(s.first, int32(len(s.kinds)))
		for _, r := range form.readings {
			kind := r.cells
			if kind == 0 {
				e, found := endingOf(form.spelling, &d.lemmas[r.lemma]), false
				if kind, found = numbers[e]; !found {
					kind, uses = int32(len(uses)), append(uses, 0)
					numbers[e] = kind
				}
				if d.lemmas[r.lemma].inflected {
					formsOf[r.lemma] = append(formsOf[r.lemma], int32(f))
				}
			}
			uses[kind]++
			s.sizes[r.lemma]++
			s.kinds = append(s.kinds, kind)
		}
	}
	trusts, repeats := make([]float32, sets), d.trustInRepeats()
	for set, cells := range d.cells.sets {
		trusts[set] = float32(trustIn(cells))
	}
	for f, form := range d.forms {
		for i, r := range form.readings {
			at, l := int(s.first[f])+i, &d.lemmas[r.lemma]
			s.trust = append(s.trust, trusts[r.cells]*float32(cmp.Or(repeats[r.lemma], 1)))
			if r.cells == 0 && l.POS != word.Other &&
				slices.ContainsFunc(form.readings, func(rival reading) bool { return rival.cells != 0 }) {
				s.trust[at] *= untaggedTrust
			}
			if r.cells == 0 && uses[s.kinds[at]] < regularLemmas && form.spelling != l.Lemma {
				s.kinds[at] = sets + int32(l.POS)
				if len(form.readings) > 1 && !d.hasOwnForm(r.lemma, formsOf[r.lemma], form.readings) {
					s.trust[at] = doubtedTrust
				}
			}
		}
	}
	s.rates, s.cellRates = make([]float64, len(uses)), slices.Repeat([]float64{1}, len(d.cells.numbers))
	return s
}

// hasOwnForm reports whether lemma l has a form that cannot be read as any of the rival lemmas.
func (d *dictionary) hasOwnForm(l int32, forms []int32, rivals []reading) bool {
	isRival := func(r reading) bool {
		return r.lemma != l && slices.ContainsFunc(rivals, func(rival reading) bool { return rival.lemma == r.lemma })
	}
	return slices.ContainsFunc(forms, func(f int32) bool { return !slices.ContainsFunc(d.forms[f].readings, isRival) })
}

// A rateTally collects the evidence for one rate, from all the readings of one kind or cell.
type rateTally struct {
	// shares sums the part of its lemma's tokens that each reading has, over the lemmas that are common enough to tell.
	shares, lemmas float64
	// priors sums the rate that we would guess for each reading without any counts. It decides where lemmas are few.
	priors, readings float64
}

func (t rateTally) rate() float64 {
	const priorLemmas = 3
	return (t.shares + priorLemmas*t.priors/max(t.readings, 1)) / (t.lemmas + priorLemmas)
}

// estimateRates sets the rate of each kind from the shares as they stand. It averages over lemmas and not over tokens,
// so that the few commonest words do not decide.
func (s *sharing) estimateRates() {
	const enoughTokens, priorRate, priorCitationRate = 10, 0.2, 0.6
	tallies := make([]rateTally, len(s.rates))
	for f, form := range s.forms {
		for i, r := range form.readings {
			t, l := &tallies[s.kinds[int(s.first[f])+i]], &s.lemmas[r.lemma]
			if t.readings++; form.spelling == l.Lemma {
				t.priors += priorCitationRate
			} else {
				t.priors += min(priorRate, 1/float64(s.sizes[r.lemma]))
			}
			if l.frequency >= enoughTokens {
				t.shares, t.lemmas = t.shares+form.credited(r)/l.frequency, t.lemmas+1
			}
		}
	}
	for kind, t := range tallies {
		s.rates[kind] = t.rate()
	}
	s.estimateCellRates(tallies)
	clear(s.rateSum)
	for f, form := range s.forms {
		for i, r := range form.readings {
			s.rateSum[r.lemma] += s.rates[s.kinds[int(s.first[f])+i]]
		}
	}
}

// estimateCellRates divides each set's tokens among its cells. A rare set, such as an irregular verb has, then gets
// its rate from all the other sets that have its cells.
func (s *sharing) estimateCellRates(bySet []rateTally) {
	const rounds = 3
	sum := func(members []int32) (rate float64) {
		for _, cell := range members {
			rate += s.cellRates[cell]
		}
		return rate
	}
	for range rounds {
		byCell := make([]rateTally, len(s.cellRates))
		for set, members := range s.cells.members {
			t, total := bySet[set], sum(members)
			for _, cell := range members {
				c := &byCell[cell]
				c.shares, c.lemmas = c.shares+t.shares*s.cellRates[cell]/total, c.lemmas+t.lemmas
				c.priors, c.readings = c.priors+t.priors/float64(len(members)), c.readings+t.readings
			}
		}
		for cell, t := range byCell {
			s.cellRates[cell] = max(t.rate(), 1e-9)
		}
	}
	for set, members := range s.cells.members[1:] {
		s.rates[set+1] = sum(members)
	}
}

// reshare divides the tokens of form f among its readings again, by the formula at the top of this file.
func (s *sharing) reshare(f int) {
	form, total, tagged := s.forms[f], 0.0, 0.0
	for i, r := range form.readings {
		at, l := int(s.first[f])+i, &s.lemmas[r.lemma]
		rate, own := s.rates[s.kinds[at]], r.share*form.count
		others := max(l.frequency-own, 0)
		if own > s.common && r.cells != 0 && l.POS != word.Other && l.POS != word.Adverb && s.trust[at] <= 1 {
			own = math.Sqrt(own * s.common)
		}
		if l.repeats && others > s.common && s.trust[at] <= 1 {
			others = math.Sqrt(others * s.common)
		}
		size := (others + ownWeight*own) / (s.rateSum[r.lemma] - (1-ownWeight)*rate + unseenRate)
		if form.spelling != l.Lemma && r.cells == 0 && !slices.ContainsFunc(form.readings, func(rival reading) bool {
			other := s.lemmas[rival.lemma].Lemma
			return rival.lemma != r.lemma && (other == l.Lemma || other == form.spelling)
		}) {
			size += homographWeight * max(s.spelled[s.homographs[r.lemma]]-l.frequency, 0)
		}
		form.readings[i].share = float64(s.trust[at]) * math.Pow(rate*(size+l.stated+unseenSize), damping)
		total, tagged = total+form.readings[i].share, tagged+s.tagged(f, i)
	}
	for i, r := range form.readings { // where a tagger has seen the form, its choices soon outweigh ours
		form.readings[i].share = (r.share/total + s.tagged(f, i)) / (1 + tagged)
	}
}

// tagged returns how often a tagger gave form f its i-th reading. To the count in our own text it adds an estimate for
// the text behind Input.Uses, of which we know only how often each lemma occurs.
func (s *sharing) tagged(f, i int) float64 {
	r := s.forms[f].readings[i]
	return r.tagged + s.lemmas[r.lemma].uses*s.rates[s.kinds[int(s.first[f])+i]]/s.rateSum[r.lemma]
}
