package inflect

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/work"
)

// A lexeme is a group of a list's words, the commonest first, with the lemma that names it.
type lexeme struct {
	name  string
	forms []int32
}

// lexemes returns the groups of forms as lexemes that have no lemma yet.
func (m *merging) lexemes() []lexeme {
	numbers, count := m.sets.Number()
	lexemes := make([]lexeme, count)
	for w, n := range numbers {
		lexemes[n].forms = append(lexemes[n].forms, int32(w))
	}
	for _, l := range lexemes {
		slices.SortStableFunc(l.forms, func(a, b int32) int { return cmp.Compare(m.count[b], m.count[a]) })
	}
	return lexemes
}

// citationCandidates is how many of a lexeme's commonest forms may name it.
const citationCandidates = 16

// A naming chooses the lemma of each lexeme: walk, and not walked or walks.
type naming struct {
	*pairing
	// opens is, for each pattern and each of its two affixes, the share of tokens that start a sentence. Subjects and
	// headings start sentences, and tend to be in the citation form, which is the one that a dictionary lists.
	opens [][2]learn.Mean
	// usual is the same share over all words.
	usual float32
}

func newNaming(p *pairing, lexemes []lexeme) *naming {
	n := &naming{pairing: p, opens: make([][2]learn.Mean, len(p.patterns))}
	var all learn.Mean
	for _, l := range lexemes {
		forms := l.forms[:min(len(l.forms), citationCandidates)]
		for i, a := range forms {
			all.Add(p.opening[a], p.weight(a))
			for _, b := range forms[:i] {
				if r := p.relate(a, b); r.pattern >= 0 {
					for k, w := range r.words {
						n.opens[r.pattern][k].Add(p.opening[w], p.weight(w))
					}
				}
			}
		}
	}
	n.usual = all.Plain() + 1e-3
	return n
}

// describeCitation adds the features that say whether forms[i] is the lemma. Most of them describe the form's affix over
// the whole list, so that words which inflect alike get the same kind of lemma.
func (p *naming) describeCitation(x *learn.Row, forms []int32, i int) {
	w := forms[i]
	var total, opening, shorter, extended float32
	var shift, reach, support, bare, isPrefixed, opens, misfit, taken learn.Mean
	shortest := p.length(w)
	for _, other := range forms[:min(len(forms), citationCandidates)] {
		total, shortest = total+p.count[other], min(shortest, p.length(other))
		r := p.relate(w, other)
		opening += p.opening[other] * p.count[other]
		if other == w {
			continue
		}
		shorter += learn.Indicator(p.length(other) < p.length(w))
		extended += learn.Indicator(r.stemLength == p.length(w))
		if r.pattern >= 0 {
			known, own := &p.patterns[r.pattern], slices.Index(r.words[:], w)
			s, weight := p.at[r.end], 4*known.Reliable/(known.Reliable+10)
			shift.Add(known.ratio.shift()*float32(1-2*own), weight)
			reach.Add(learn.Ln((s.Stats[known.affixes[own]].Words+1)/(s.Stats[known.affixes[1-own]].Words+1)), weight)
			sides := &p.opens[r.pattern]
			opens.Add(learn.Ln((sides[own].Smoothed(p.usual)+p.usual/20)/(sides[1-own].Smoothed(p.usual)+p.usual/20)), weight)
			misfit.Add(p.misfit(r)*float32(1-2*own), weight)
			taken.Add(known.frequent[1-own]/(s.frequent[known.affixes[1-own]]+0.3), weight)
			support.Add(learn.Ln(known.Reliable), 1)
			bare.Add(learn.Indicator(r.stemLength == p.length(other)), weight)
			isPrefixed.Add(learn.Indicator(r.end == prefix && r.stemLength < p.length(w)), weight)
		}
	}
	n := float32(min(len(forms), citationCandidates))
	x.Add("forms", learn.Ln(float32(len(forms))))
	x.Add("share", learn.Ln(p.count[w]/total))
	x.Add("rank", learn.Ln(float32(i+1)))
	x.Add("letters beyond the shortest", float32(min(p.length(w)-shortest, 6)))
	x.Add("shorter forms", shorter/n)
	x.Add("forms that add to it", extended/n)
	x.Add("forms that it adds to", bare.Smoothed(0))
	x.Add("has a prefix", isPrefixed.Smoothed(0))
	x.Add("its affix is the commoner in use", shift.Smoothed(0))
	x.Add("its affix is on more words", reach.Smoothed(0))
	x.Add("support", support.Smoothed(0)-p.list.usual.support)
	x.Add("commoner than its affix predicts", misfit.Smoothed(0))
	x.Add("its affix is on the words that have the others", taken.Smoothed(0))
	x.Add("its affix opens more sentences", opens.Smoothed(0))
	rate := (opening + 10*p.usual) / (total + 10)
	x.Add("opens more sentences", learn.Ln((p.opening[w]*p.count[w]+1)/(rate*p.count[w]+1)))
	x.Add("share of the sentences that the lexeme opens", (p.opening[w]*p.count[w]+p.count[w]/total)/(opening+1))
	x.Flag("has a capital that the commonest lacks", p.capital[w] && !p.capital[forms[0]])
}

// name gives each lexeme its lemma. We prefer the lemma that the outside Dictionary gives to most of the lexeme's forms.
// If it gives none, or if another lexeme has a better claim to that lemma, we take the form that the citation network
// scores highest.
func (p *naming) name(ctx context.Context, lexemes []lexeme, citation learn.Ensemble) error {
	type claim struct {
		lemma    int32
		strength float32
	}
	claims := make([]claim, len(lexemes))
	err := work.ForWith(ctx, len(lexemes), func() func(int) {
		var x learn.Row
		return func(n int) {
			l, odds := &lexemes[n], float32(-1)
			for i, w := range l.forms[:min(len(l.forms), citationCandidates)] {
				probability := float32(0)
				if len(l.forms) > 1 {
					p.describeCitation(x.Reset(), l.forms, i)
					probability = citation.Probability(x.Values)
				}
				if probability > odds {
					l.name, odds = p.spellings[w], probability
				}
			}
			claims[n].lemma, claims[n].strength = p.majorityLemma(l)
		}
	})
	holders := map[string]int{}
	for n, c := range claims {
		if c.strength > 0 {
			if holder, held := holders[p.names[c.lemma]]; !held || c.strength > claims[holder].strength {
				holders[p.names[c.lemma]] = n
			}
		}
	}
	// A spelling of the text can name only the lexeme that it is a form of.
	for n, l := range lexemes {
		for _, w := range l.forms {
			if holder, held := holders[p.spellings[w]]; held && holder != n {
				delete(holders, p.spellings[w])
			}
		}
	}
	for name, n := range holders {
		lexemes[n].name = name
	}
	return err
}

// majorityLemma returns the Dictionary's lemma that most of a lexeme's forms have. The strength is about the number of
// those forms, and is 0 if the Dictionary knows none of them.
func (p *pairing) majorityLemma(l *lexeme) (lemma int32, strength float32) {
	votes := map[int32]float32{}
	for _, w := range l.forms {
		if !p.knows(w) {
			continue
		}
		for _, candidate := range p.lemmas[w] {
			// Of lemmas with the same forms, one that the text has wins, and then the one that names the lexeme already.
			name := p.names[candidate]
			votes[candidate] += 1 + 0.1*learn.Indicator(name == p.spellings[w]) + 0.01*learn.Indicator(name == l.name)
			if votes[candidate] > strength {
				lemma, strength = candidate, votes[candidate]
			}
		}
	}
	return lemma, strength
}
