package compile

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// This file decides which entries are compounds, given the costs that compounds.go learns, and lists them in the table.
// Handschuh has a likely split, and Verbrechen, which could be cut into Verb and Rechen, has none.

// A candidate is a possible split of an entry, with the current estimate of the chance that it is the true one.
type candidate struct {
	table.Split
	modifier, head string // without letter case
	probability    float32
}

// candidatesOf returns the possible splits of each wanted entry, indexed by its ID. Each has the evidence from the
// corpus and from Input.Judge added. Splits in which a part is really an affix are left out.
func candidatesOf(ctx context.Context, t *table.Table, in Input, wanted func(word.ID) bool) (candidates [][]candidate, err error) {
	candidates = make([][]candidate, in.Vocabulary.Len())
	err = work.For(ctx, len(candidates), func(i int) {
		id := word.ID(i)
		entry := in.Vocabulary.Entry(id)
		if !wanted(id) || !t.MayBeCompound(entry) {
			return
		}
		for _, s := range t.Splits(entry) {
			// A text that only adds to a background lexicon has too few uses of the parts to judge by.
			if in.Background == nil {
				s.Evidence -= doubtFromUsage(in, id, s)
			}
			if in.Judge != nil {
				judged := in.Judge(entry, s)
				s.Evidence, s.LogOdds = s.Evidence+judged, s.LogOdds+judged
			}
			if !explainedByAffix(t, in, id, s) && !hidesPrefix(t, entry, s) {
				candidates[i] = append(
					candidates[i],
					candidate{Split: s, modifier: word.Fold(s.Modifier.Lemma), head: word.Fold(s.Head.Lemma)},
				)
			}
		}
	})
	return candidates, err
}

// hidesPrefix reports whether a split's modifier is only a prefix and the first letter of a known word.
// Verbrechen is ver- and brechen, and not Verb and Rechen.
func hidesPrefix(t *table.Table, entry word.Entry, s table.Split) bool {
	whole := t.Plain(word.Fold(entry.Lemma))
	_, last := utf8.DecodeLastRuneInString(whole[:s.At])
	if t.Weight(whole[:s.At-last]).AsModifier != table.NeverPart {
		return false
	}
	_, known := t.Spelling(whole[s.At-last:])
	return known
}

// explainedByAffix reports whether a split is wrong because the entry is really derived by an affix. It looks at the
// link to the entry's base, if validation accepts that link. There are two cases:
//
//   - The split falls at or near the affix, as in Freund-schaft. It is wrong if the affix is a sure one.
//   - The split falls inside the base, as in Haus-besitzer, from Hausbesitz. It stands only if the base can be split at
//     the same place, the base is no verb (Entdeckung, from entdecken), and the modifier is no adverb or function word.
func explainedByAffix(t *table.Table, in Input, id word.ID, s table.Split) bool {
	whole := t.Plain(word.Fold(in.Vocabulary.Lemma(id)))
	return slices.ContainsFunc(in.Graph.LinksOf(id), func(i int32) bool {
		l := in.Graph.Links[i]
		if l.Derived != id || l.Kind != graph.Derivation || l.Rank != 0 || l.Probability < lexicon.DefaultThreshold {
			return false
		}
		base := t.Plain(word.Fold(in.Vocabulary.Lemma(l.Base)))
		toBase := table.EditBetween(whole, base)
		if toBase.CutStart+table.ShortestPart <= s.At && len(whole)-toBase.CutEnd >= s.At+table.ShortestPart {
			// The split falls inside the base. If the base is no compound at that place, neither is its derivative:
			// nachteilig is none, because Nachteil is none.
			inBase, entry := s, in.Vocabulary.Entry(l.Base)
			inBase.At += len(toBase.Prefix) - toBase.CutStart
			return s.Modifier.POS == word.Other || s.Modifier.POS == word.Adverb || entry.POS == word.Verb ||
				!slices.ContainsFunc(t.Splits(entry), func(other table.Split) bool { return other.At == inBase.At }) ||
				len(base) < len(whole) && explainedByAffix(t, in, l.Base, inBase)
		}
		return isSureAffix(in.Graph, l)
	})
}

// compoundsOf returns the entries that are compounds, each with its likeliest split. An entry is one if the
// probabilities of all its splits add up to more than sureCompound. It is left out if a part of that split is no entry.
func compoundsOf(words *word.Vocabulary, candidates [][]candidate) (compounds []graph.Compound) {
	for id, own := range candidates {
		var sum float32
		for _, c := range own {
			sum += c.probability
		}
		if sum <= sureCompound {
			continue
		}
		best := slices.MaxFunc(own, func(a, b candidate) int { return cmp.Compare(a.probability, b.probability) })
		if parts := []word.ID{words.Exactly(best.Modifier), words.Exactly(best.Head)}; !slices.Contains(parts, word.None) {
			compounds = append(compounds, graph.Compound{Word: word.ID(id), Parts: parts})
		}
	}
	return compounds
}

// normalise turns the log odds of one word's splits into probabilities. The splits compete with each other, and with
// the word's being no compound, whose odds are 1. So two splits with the odds 6 and 3 get 0.6 and 0.3.
func normalise(own []candidate, logOdds func(candidate) float32) {
	sum := float32(1)
	for i, c := range own {
		own[i].probability = float32(math.Exp(float64(min(logOdds(c), 60))))
		sum += own[i].probability
	}
	for i := range own {
		own[i].probability /= sum
	}
}

// splitNewEntries finds the compounds among the entries that a background table lacks, or has only as rare lexemes that
// the text uses. It learns nothing, and uses the background's costs as they are.
func splitNewEntries(ctx context.Context, t, background *table.Table, in Input) ([]graph.Compound, error) {
	candidates, err := candidatesOf(ctx, t, in, func(id word.ID) bool {
		l, known := background.Lexeme(in.Vocabulary.Entry(id))
		return !known || l.Rare && in.Vocabulary.Frequency(id) >= 0.5
	})
	for _, own := range candidates {
		normalise(own, func(c candidate) float32 { return c.LogOdds })
	}
	return compoundsOf(in.Vocabulary, candidates), err
}

// compoundIndex returns the index that gives the stemmer the parts of each of a lexicon's compounds. If several
// compounds are spelled alike, the commonest is written last, and so is the one that stays.
func compoundIndex(l *lexicon.Lexicon) table.Index {
	words, w, values := l.Vocabulary, table.NewWriter(""), map[string]uint32{}
	folded := func(id word.ID) string { return word.Fold(words.Lemma(id)) }
	for _, c := range slices.SortedStableFunc(slices.Values(l.Compounds), func(a, b graph.Compound) int {
		return cmp.Compare(words.Frequency(a.Word), words.Frequency(b.Word))
	}) {
		parts := make([]string, len(c.Parts))
		for i, part := range c.Parts {
			parts[i] = folded(part)
		}
		values[folded(c.Word)] = w.Compound(folded(c.Word), parts)
	}
	return table.Index{Automaton: automaton.Of(values), Records: w.Records()}
}
