package compile

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// This file keeps the splitter from taking an affix for a part of a compound. Schaft is a noun, but Freundschaft only
// ends in a suffix that is spelled like it.

// barAffixes gives the cost NeverPart to the lemmas that would only pass for parts, so that Freundschaft is not split
// into Freund and Schaft. A lemma is barred as a modifier if it is spelled like a prefix, and as a head if it is
// spelled like a suffix. A function word is barred as a head, and also as a modifier if the language declares no
// joints.
//
// An affix is one that the language declares, or that at least leastUses derivations add. Only the links that
// isSureAffix trusts are counted, except in a language with few compounds, where all are.
func barAffixes(weights map[string]table.Weight, in Input) {
	const leastUses = 10
	// uses counts each prefix as "ver-", and each suffix both as "-schaft" and, with the class that it makes, as
	// "-schaft_N".
	uses, words := map[string]int{}, in.Vocabulary
	for _, l := range in.Graph.Links {
		// Links that make verbs are left out, since a verb's particle may be a true modifier elsewhere. Heim is a
		// particle in heimkehren, and a noun in Heimspiel.
		counts := in.Compounds.Few || isSureAffix(in.Graph, l) && words.Entry(l.Derived).POS != word.Verb
		if l.Kind == graph.Derivation && counts {
			derived, base := word.Fold(words.Lemma(l.Derived)), word.Fold(words.Lemma(l.Base))
			if prefix, found := strings.CutSuffix(derived, base); found {
				uses[prefix+"-"]++
			} else if stem := word.CommonPrefix(derived, base); len(base)-len(stem) <= 2 {
				uses["-"+derived[len(stem):]]++
				uses["-"+derived[len(stem):]+"_"+words.Entry(l.Derived).POS.String()]++
			}
		}
	}
	for _, affix := range in.Compounds.Affixes {
		uses[affix] = leastUses
		// A declared prefix is barred even if it is no lemma, since ent- could be read as Ente without its e.
		if prefix, isPrefix := strings.CutSuffix(affix, "-"); isPrefix {
			w := weights[prefix]
			w.AsModifier = table.NeverPart
			weights[prefix] = w
		}
	}
	for id, e := range words.Entries() {
		lemma := word.Fold(e.Lemma)
		w, isUsual := weights[lemma], 2*e.Frequency >= frequencyOf(words, word.ID(id))
		isFunctionWord := e.POS == word.Other && isUsual
		if isFunctionWord && len(in.Compounds.Joints) == 0 || uses[lemma+"-"] >= leastUses {
			w.AsModifier = table.NeverPart
		}
		// A counted suffix bars only a head of the class that it makes. The suffix -weise makes adverbs, which cannot
		// have a noun as their head anyway, so the noun Weise stays free for Lebensweise.
		if isFunctionWord || isUsual && uses["-"+lemma+"_"+e.POS.String()] >= leastUses ||
			slices.Contains(in.Compounds.Affixes, "-"+lemma) ||
			in.Compounds.Few && uses["-"+lemma] >= leastUses {
			w.AsHead = table.NeverPart
		}
		if w != weights[lemma] {
			weights[lemma] = w
		}
	}
}

// isSureAffix reports whether what a link adds to its base can be trusted to be an affix, and not a compound's part.
// Discovery cannot tell the two apart, and may take the -werk of Mauerwerk for a suffix. Nor can we trust a link that
// comes from a list, unless a written rule accounts for it.
func isSureAffix(g *graph.Graph, l graph.Link) bool {
	return l.Source != graph.FromDiscovery && (!l.Source.Listed() || g.Rules[l.Rule].Definition != "")
}

// frequencyOf returns the summed frequency of an entry and its homographs.
func frequencyOf(words *word.Vocabulary, entry word.ID) (sum float64) {
	for id, end := words.Spelled(words.Lemma(entry)); id < end; id++ {
		sum += words.Frequency(id)
	}
	return sum
}
