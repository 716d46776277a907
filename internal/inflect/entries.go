package inflect

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// This file decides which of a dictionary's lemmas become entries, and collects their forms for the Result.

// isName reports whether a form table has a lemma as a proper noun only.
func (d *dictionary) isName(l int32) bool {
	return word.OnlyProperNoun(d.cells.sets[d.reading(d.knownForm(d.lemmas[l].Lemma), l).cells])
}

// markBases notes the lemmas that links name as bases, if the text has their spelling often enough.
func (d *dictionary) markBases(bases []word.Entry, leastCount float64) {
	for _, base := range bases {
		for _, i := range d.byLemma[base.Lemma] {
			if l := &d.lemmas[i]; l.complete && l.POS == base.POS && d.forms[d.knownForm(l.Lemma)].count >= leastCount {
				l.baseLinks++
			}
		}
	}
}

// keepCommonest limits the entries to the form table's commonest lemmas, of which it keeps the given number. The other
// lemmas keep their forms and keys, but get no family. There are three special cases:
//
//   - A lemma that links name as a base, or that a correction names, always stays, and takes one of the places.
//   - A name takes no place, and stays if it occurs leastName times.
//   - The same holds for a noun that any German adjective or infinitive would make: Abgeordnete stays, and the rare
//     Lehrhafteste does not.
func (d *dictionary) keepCommonest(most int, leastName float64) {
	// A lemma that has less than this share of each of its spellings only repeats forms of other words, as a noun
	// made of an adjective does.
	const leastShare = 0.15
	inUse, converted := make([]bool, len(d.lemmas)), make([]bool, len(d.lemmas))
	for _, f := range d.forms {
		for _, r := range f.readings {
			share := 0.0
			for _, other := range f.readings {
				if d.lemmas[other.lemma].Lemma == d.lemmas[r.lemma].Lemma {
					share += other.share
				}
			}
			if l := &d.lemmas[r.lemma]; share >= leastShare && (f.spelling == l.Lemma || f.count > 0 && !l.repeats) {
				inUse[r.lemma] = true
				converted[r.lemma] = converted[r.lemma] || f.spelling == l.Lemma && trustIn(d.cells.sets[r.cells]) == convertedTrust
			}
		}
	}
	var ranked []*lemma
	for i := range d.lemmas {
		switch l := &d.lemmas[i]; {
		case !l.listed || !l.complete:
		case l.baseLinks > 0 || l.declared:
			most--
		case !inUse[i]:
			l.listed = false
		case d.isName(int32(i)) || converted[i]:
			l.listed = l.frequency >= leastName
		default:
			ranked = append(ranked, l)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *lemma) int {
		return cmp.Or(cmp.Compare(b.frequency, a.frequency), utf8.RuneCountInString(a.Lemma)-utf8.RuneCountInString(b.Lemma))
	})
	for _, l := range ranked[min(max(most, 0), len(ranked)):] {
		l.listed = false
	}
}

func (f form) attested() bool {
	return f.count > 0 || slices.ContainsFunc(f.readings, func(r reading) bool { return r.tagged > 0 })
}

// shares appends the probability of each of a form's readings to the given slice, which must be empty. A reading gets 0
// if its lemma is neither an entry nor in the form table.
func (d *dictionary) shares(f form, shares []float64) []float64 {
	total := 0.0
	for _, r := range f.readings {
		weight := 0.0
		if l := &d.lemmas[r.lemma]; l.listed || l.complete {
			weight = r.tagged + r.share*max(f.count, 1e-3)
		}
		shares, total = append(shares, weight), total+weight
	}
	for i := range shares {
		shares[i] /= max(total, 1e-300)
	}
	return shares
}

// attestedForms returns the entries' readings of the spellings that the text has, or that are the lemma of an entry.
// Without a text, it returns them all.
func (d *dictionary) attestedForms(hasText bool) []word.Form {
	var forms []word.Form
	var shares []float64
	for _, f := range d.forms {
		isLemma := func(r reading) bool { return d.lemmas[r.lemma].listed && d.lemmas[r.lemma].Lemma == f.spelling }
		if !slices.ContainsFunc(f.readings, func(r reading) bool { return d.lemmas[r.lemma].inflected || d.lemmas[r.lemma].learned }) {
			continue
		}
		if hasText && !f.attested() && !slices.ContainsFunc(f.readings, isLemma) {
			continue
		}
		shares = d.shares(f, shares[:0])
		for i, r := range f.readings {
			if l := &d.lemmas[r.lemma]; l.listed {
				forms = append(
					forms,
					word.Form{Spelling: f.spelling, Entry: l.id, Share: float32(shares[i]), Frequency: float32(f.credited(r))},
				)
			}
		}
	}
	slices.SortFunc(forms, word.CompareForms)
	return forms
}

// lexemes returns the paradigms that a form table or a tagger gave.
func (d *dictionary) lexemes() (lexemes []word.Lexeme) {
	type cellForm struct {
		word.LexemeForm
		cells int32
	}
	var shares []float64
	paradigms := graph.GroupBy(len(d.lemmas), func(add func(int32, cellForm)) {
		for _, f := range d.forms {
			shares = d.shares(f, shares[:0])
			for i, r := range f.readings {
				if l := &d.lemmas[r.lemma]; !r.likely && !r.learned && l.inflected && (l.listed || l.complete) {
					add(
						r.lemma,
						cellForm{word.LexemeForm{Spelling: f.spelling, Cells: d.cells.sets[r.cells], Share: float32(shares[i])}, r.cells},
					)
				}
			}
		}
	})
	for i, l := range d.lemmas {
		own := paradigms.Of(int32(i))
		if len(own) == 0 {
			continue
		}
		// Lexemes that inflect alike must list their forms in the same order, to share a paradigm in the word table.
		slices.SortFunc(own, func(a, b cellForm) int {
			if a.cells != b.cells {
				return slices.CompareFunc(a.Cells, b.Cells, compareCells)
			}
			return strings.Compare(a.Spelling, b.Spelling)
		})
		lexeme := word.Lexeme{Entry: l.Entry, Complete: l.complete, Forms: make([]word.LexemeForm, len(own))}
		for j, form := range own {
			lexeme.Forms[j] = form.LexemeForm
		}
		lexemes = append(lexemes, lexeme)
	}
	return d.withoutGeneratedCompounds(lexemes)
}

// withoutGeneratedCompounds shrinks a huge form table, such as one that lists millions of compounds which a program has
// put together. It leaves out a lexeme if the text lacks it and it ends in a lemma that the text has, with the same part
// of speech. Little is lost, since the analyser of unknown words inflects a compound as its head anyway. It also leaves
// out the capitalised words that the text lacks and that have at most two forms, which we take for names.
func (d *dictionary) withoutGeneratedCompounds(lexemes []word.Lexeme) []word.Lexeme {
	const mostLexemes, shortestModifier, shortestHead = 500_000, 3, 3
	if len(lexemes) <= mostLexemes {
		return lexemes
	}
	return slices.DeleteFunc(lexemes, func(l word.Lexeme) bool {
		if slices.ContainsFunc(d.byLemma[l.Lemma], func(i int32) bool { return d.lemmas[i].listed || d.lemmas[i].frequency > 0 }) {
			return false
		}
		if len(l.Forms) <= 2 && word.Capitalised(l.Lemma) {
			return true
		}
		isHead := func(i int32) bool { return d.lemmas[i].POS == l.POS && d.lemmas[i].frequency > 0 }
		for at := shortestModifier; at <= len(l.Lemma)-shortestHead; at++ {
			if slices.ContainsFunc(d.byLemma[l.Lemma[at:]], isHead) {
				return true
			}
		}
		return false
	})
}
