package en

import (
	"math"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// evidence returns WordNet's features for a link, or nil if it lacks the derived word. In each, a higher value speaks
// for the link. A sense counts by its share of the word's use. So organic gets little evidence for the base organ,
// because it has to do with organs only in one rare sense.
func (d *WordNet) evidence(base, derived word.Entry) []float32 {
	baseSenses, derivedSenses := d.senses(base), d.senses(derived)
	if derivedSenses == nil {
		return nil
	}
	up, down := d.ties(derived, base), d.ties(base, derived)
	return []float32{
		up.any, up.pointed, up.mentioned, up.stemMentioned,
		down.pointed, down.mentioned, down.any, min(up.any, down.any),
		float32(dot(d.profile(base), d.profile(derived))),
		-float32(len(baseSenses)), -float32(len(derivedSenses)),
		learn.Indicator(word.Capitalised(derived.Lemma) || !word.Capitalised(base.Lemma)), // few common words come from names
		learn.Indicator(word.Fold(base.Lemma) == word.Fold(derived.Lemma)),                // a homograph's definition seldom names it
		float32(len(base.Lemma)),
	}
}

// synonymous reports whether two words have the same senses, and no others.
func (d *WordNet) synonymous(a, b word.Entry) bool {
	x, y := d.senses(a), d.senses(b)
	return len(x) == len(y) && !slices.ContainsFunc(x, func(s sense) bool {
		return !slices.ContainsFunc(y, func(other sense) bool { return other.synset == s.synset })
	})
}

// ties says how much of one word's use has a sense that leads to another word, in each of three ways. All are from 0 to
// 1.
type ties struct {
	pointed       float32 // by a pointer, or a synset that both are in
	mentioned     float32 // by naming it in the definition
	stemMentioned float32 // by naming a word that starts as it does
	any           float32 // in any of these ways
}

func (d *WordNet) ties(from, to word.Entry) ties {
	own, target := word.Fold(from.Lemma), word.Fold(to.Lemma)
	stem := target[:min(len(target), max(4, len(target)-2))]
	var t ties
	for _, s := range d.senses(from) {
		pointed := slices.ContainsFunc(d.senses(to), func(other sense) bool { return touches(s.synset, other.synset) })
		mentioned := slices.Contains(d.defining[s.synset], target)
		stemMentioned := slices.ContainsFunc(d.defining[s.synset], func(lemma string) bool {
			return lemma != own && strings.HasPrefix(lemma, stem)
		})
		share := float32(s.Share)
		t.pointed += share * learn.Indicator(pointed)
		t.mentioned += share * learn.Indicator(mentioned)
		t.stemMentioned += share * learn.Indicator(stemMentioned)
		t.any += share * learn.Indicator(pointed || mentioned || stemMentioned)
	}
	return t
}

func touches(a, b *synset) bool {
	leads := func(from, to *synset) bool {
		return slices.ContainsFunc(from.Pointers, func(p pointer) bool { return p.Target == to })
	}
	return a == b || leads(a, b) || leads(b, a)
}

// A term is a word's weight in a profile, which has length 1 and is sorted by word.
type term struct {
	lemma  string
	weight float64
}

// profile returns a vector of the words that define an entry: those in its senses' definitions, their synonyms, and at a
// lower weight those of the synsets that they point to. Rare words weigh more. Two entries whose profiles have a high
// dot product are defined in the same terms.
func (d *WordNet) profile(e word.Entry) []term {
	const maxNeighbours, neighbourWeight = 8, 0.4
	var terms []term
	add := func(s *synset, weight float64) {
		for _, lemma := range slices.Concat(d.defining[s], s.Lemmas) {
			if rarity := d.rarity[word.Fold(lemma)]; rarity > 0 {
				terms = append(terms, term{word.Fold(lemma), weight * rarity})
			}
		}
	}
	for _, sense := range d.senses(e) {
		add(sense.synset, sense.Share)
		for _, p := range sense.Pointers[:min(len(sense.Pointers), maxNeighbours)] {
			add(p.Target, sense.Share*neighbourWeight)
		}
	}
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.lemma, b.lemma) })
	merged := terms[:0]
	for _, t := range terms {
		if n := len(merged) - 1; n >= 0 && merged[n].lemma == t.lemma {
			merged[n].weight += t.weight
		} else {
			merged = append(merged, t)
		}
	}
	length := math.Sqrt(dot(merged, merged))
	for i := range merged {
		merged[i].weight /= length
	}
	return merged
}

func dot(a, b []term) (sum float64) {
	for len(a) > 0 && len(b) > 0 {
		switch strings.Compare(a[0].lemma, b[0].lemma) {
		case -1:
			a = a[1:]
		case 1:
			b = b[1:]
		default:
			sum += a[0].weight * b[0].weight
			a, b = a[1:], b[1:]
		}
	}
	return sum
}
