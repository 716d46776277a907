package compile

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/automaton"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// This file fits the table's compound splitter to the language, with no compound given. The splitter believes a split
// if drawing its two parts and their joint is a likelier way to get the word than drawing its letters. How often each
// word and each joint serves is learned by expectation maximisation: Hand comes first in so many entries that
// Handschuh is sure, and that makes Schuh a likelier head for the next word.

const (
	fittingRounds = 6
	// mostWeights bounds the lemmas that get a weight for their frequency alone.
	mostWeights = 20_000
	// mostJoints bounds those that are kept, and leastJointShare is the share of the compounds that each must have.
	mostJoints, leastJointShare = 24, 0.0003
	// rareCompoundsCost is added to each split where compounds are few, since most splits there are accidents: tour-billon.
	rareCompoundsCost = 4
	// sureCompound is the probability from which an entry is shown as a compound.
	sureCompound = 0.5
)

// ranks returns the weights of the commonest lemmas, without their costs as parts.
func ranks(words *word.Vocabulary) map[string]table.Weight {
	frequency := map[string]float64{}
	for _, e := range words.Entries() {
		frequency[word.Fold(e.Lemma)] += e.Frequency
	}
	lemmas := slices.SortedFunc(maps.Keys(frequency), func(a, b string) int {
		return cmp.Or(cmp.Compare(frequency[b], frequency[a]), len(a)-len(b), strings.Compare(a, b))
	})
	weights := map[string]table.Weight{}
	for _, lemma := range lemmas[:min(len(lemmas), mostWeights)] {
		weights[lemma] = table.Weight{Rank: uint8(math.Ceil(math.Log1p(frequency[lemma])))}
	}
	return weights
}

func weightIndex(weights map[string]table.Weight) table.Index {
	values := make(map[string]uint32, len(weights))
	for lemma, w := range weights {
		values[lemma] = w.Value()
	}
	return table.Index{Automaton: automaton.Of(values)}
}

// compoundIndex lists a lexicon's compounds for the stemmer. Of some homographs, the commonest compound counts.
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

// CompoundHabits are what a language may declare of its compounds, in language.json. Without them, those that are
// written solid are still found, but not those whose first part loses letters.
type CompoundHabits struct {
	// Joints gives, by part of speech, the linking elements that a first part may have: +s adds s, and -e+s replaces e by it.
	Joints map[string][]string `json:"joints"`
	// Few says that the language seldom writes a compound as one word, as French does not.
	Few bool `json:"few"`
	// Affixes are spelled like words, and are not those words where they stand first (ver-) or last (-lijk).
	Affixes []string `json:"affixes"`
}

// possibleJoints returns the plain joint of each class, and the declared ones. A language that declares none may
// still add a letter.
func possibleJoints(in Input) (joints []table.Joint) {
	const learnedLetters = 8
	for pos := range word.Other + 1 {
		joints = append(joints, table.Joint{POS: pos})
		for _, text := range in.Compounds.Joints[cmp.Or(pos, word.Noun).String()] {
			dropped, added, _ := strings.Cut(text, "+")
			joints = append(joints, table.Joint{Added: added, Dropped: strings.TrimPrefix(dropped, "-"), POS: pos})
		}
	}
	if in.Compounds.Joints != nil {
		return joints
	}
	counts := map[string]int{}
	for _, e := range in.Vocabulary.Entries() {
		last, _ := utf8.DecodeLastRuneInString(e.Lemma)
		counts[string(last)]++
	}
	letters := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for _, letter := range letters[:min(len(letters), learnedLetters)] {
		joints = append(joints, table.Joint{Added: letter})
	}
	return joints
}

// barAffixes gives the cost NeverPart to the lemmas that are mostly function words, or that are spelled like an affix.
// Where compounds are few, any link's affix counts.
func barAffixes(weights map[string]table.Weight, in Input) {
	const leastUses = 10
	uses, words := map[string]int{}, in.Vocabulary
	for _, l := range in.Graph.Links {
		// A verb's particle may be a noun elsewhere, as heim is in heimkehren and Heimspiel.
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
		// It need be no word to pass for a part: ent- looks like Ente without its e.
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
		// A suffix that makes another class of word cannot pass for this head anyway: -weise makes adverbs, and Weise is a noun.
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

// isSureAffix reports whether what a link adds can be trusted to be an affix. Discovery takes a common part of compounds
// for one too, and so may a candidate that no rule names: -werk in Mauerwerk.
func isSureAffix(g *graph.Graph, l graph.Link) bool {
	return l.Source != graph.FromDiscovery && (!l.Source.Listed() || g.Rules[l.Rule].Definition != "")
}

// frequencyOf returns that of an entry and its homographs.
func frequencyOf(words *word.Vocabulary, entry word.ID) (sum float64) {
	for id, end := words.Spelled(words.Lemma(entry)); id < end; id++ {
		sum += words.Frequency(id)
	}
	return sum
}

// A candidate is a split of an entry.
type candidate struct {
	table.Split
	modifier, head string // without letter case
	probability    float32
}

// candidatesOf returns the splits of each entry that an affix does not account for.
func candidatesOf(ctx context.Context, t *table.Table, in Input, wanted func(word.ID) bool) (candidates [][]candidate, err error) {
	candidates = make([][]candidate, in.Vocabulary.Len())
	err = work.For(ctx, len(candidates), func(i int) {
		id := word.ID(i)
		entry := in.Vocabulary.Entry(id)
		if !wanted(id) || !t.MayBeCompound(entry) {
			return
		}
		for _, s := range t.Splits(entry) {
			if in.Background == nil { // beside a background, a text's counts of the parts are too few to go by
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

// explainedByAffix reports whether a link makes an entry by an affix, which then only looks like a part.
func explainedByAffix(t *table.Table, in Input, id word.ID, s table.Split) bool {
	whole := t.Plain(word.Fold(in.Vocabulary.Lemma(id)))
	return slices.ContainsFunc(in.Graph.LinksOf(id), func(i int32) bool {
		l := in.Graph.Links[i]
		if l.Derived != id || l.Kind != graph.Derivation || l.Rank != 0 || l.Probability < lexicon.DefaultThreshold {
			return false
		}
		// Hausbesitzer is a compound although it can be derived from Hausbesitz. Entdeckung, from a verb, is not.
		base := t.Plain(word.Fold(in.Vocabulary.Lemma(l.Base)))
		toBase := table.EditBetween(whole, base)
		if toBase.CutStart+table.ShortestPart <= s.At && len(whole)-toBase.CutEnd >= s.At+table.ShortestPart {
			// The joint lies inside the base, so that must be a compound there too. Nachteil is not, whatever nachteilig looks like.
			inBase, entry := s, in.Vocabulary.Entry(l.Base)
			inBase.At += len(toBase.Prefix) - toBase.CutStart
			return s.Modifier.POS == word.Other || s.Modifier.POS == word.Adverb || entry.POS == word.Verb ||
				!slices.ContainsFunc(t.Splits(entry), func(other table.Split) bool { return other.At == inBase.At }) ||
				len(base) < len(whole) && explainedByAffix(t, in, l.Base, inBase)
		}
		return isSureAffix(in.Graph, l)
	})
}

// compoundsOf returns the entries whose splits are likely enough together, each with the likeliest.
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

// normalise sets the probabilities of one word's splits, which compete with each other and with its being no compound.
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

// splitNewEntries uses a background table's splitter on the entries that it lacks.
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

// compoundCounts are the expected counts of one round.
type compoundCounts struct {
	modifiers, heads map[string]float32
	joints           map[int]float32
	// byClass counts the compounds of each part of speech, and entries all the words of each.
	byClass, entries [word.Other + 1]float32
	total            float32
	// weights has the ranks, and priorTotal the sum of all lemmas' priors.
	weights    map[string]table.Weight
	priorTotal float32
	// doubt is added to the cost of every split.
	doubt float32
}

// prior makes frequent words likelier parts.
func prior(w table.Weight) float32 { return float32(w.Rank+1) * float32(w.Rank+1) }

// partCost is the cost of a lemma that has been used so often in its place. It trusts the uses and the prior alike.
func (c *compoundCounts) partCost(lemma string, uses float32) float32 {
	return -learn.Ln((max(uses, 0)/(c.total+1) + prior(c.weights[lemma])/c.priorTotal) / 2)
}

func (c *compoundCounts) jointCost(uses float32) float32 {
	// A rare joint mostly joins two words that are there by chance, so its cost is raised.
	const caution = 1.2
	return -caution * learn.Ln((max(uses, 0)+0.01)/(c.total+1))
}

func (c *compoundCounts) classCost(pos word.POS) float32 {
	return c.doubt - learn.Logit((c.byClass[pos]+0.1)/(c.entries[pos]+2))
}

func (c *compoundCounts) count(words *word.Vocabulary, candidates [][]candidate) {
	c.modifiers, c.heads, c.joints, c.total = map[string]float32{}, map[string]float32{}, map[int]float32{}, 0
	clear(c.byClass[:])
	for id, own := range candidates {
		for _, x := range own {
			c.modifiers[x.modifier] += x.probability
			c.heads[x.head] += x.probability
			c.joints[x.Joint] += x.probability
			c.byClass[words.Entry(word.ID(id)).POS] += x.probability
			c.total += x.probability
		}
	}
}

type fittedCompounds struct {
	settings  table.Compounding
	weights   map[string]table.Weight
	compounds []graph.Compound
}

func fitCompounds(ctx context.Context, parts table.Parts, in Input) (fittedCompounds, error) {
	words := in.Vocabulary
	c := &compoundCounts{weights: ranks(words)}
	var capitalNouns float32
	for _, e := range words.Entries() {
		c.entries[e.POS]++
		capitalNouns += learn.Indicator(e.POS == word.Noun && word.Capitalised(e.Lemma))
		c.priorTotal += prior(c.weights[word.Fold(e.Lemma)])
	}
	joints, tagged := possibleJoints(in), 2*c.entries[word.Untagged] < float32(words.Len())
	barAffixes(c.weights, in)
	if in.Compounds.Few {
		c.doubt = rareCompoundsCost
	}
	parts.Compounding = table.Compounding{Joints: joints, Tagged: tagged, CapitalNouns: capitalNouns > 0.8*c.entries[word.Noun]}
	parts.Weights = weightIndex(c.weights)
	candidates, err := candidatesOf(ctx, table.New(parts), in, func(word.ID) bool { return true })
	for round := range fittingRounds {
		for id, own := range candidates {
			normalise(own, func(x candidate) float32 {
				// At first, any joint but the plain one is unlikely. Later, a word is no evidence for its own split.
				costs := 1 + 2*learn.Indicator(x.Joint == table.Inflected || joints[x.Joint].Added+joints[x.Joint].Dropped != "")
				if round > 0 {
					costs = c.jointCost(c.joints[x.Joint]-x.probability) + c.classCost(words.Entry(word.ID(id)).POS)
				}
				return x.Weigh(
					c.partCost(x.modifier, c.modifiers[x.modifier]-x.probability),
					c.partCost(x.head, c.heads[x.head]-x.probability),
					costs,
				)
			})
		}
		c.count(words, candidates)
	}
	settings := c.settings(joints)
	settings.Tagged, settings.CapitalNouns = tagged, parts.Compounding.CapitalNouns
	return fittedCompounds{settings, c.withCosts(), compoundsOf(words, candidates)}, err
}

func (c *compoundCounts) settings(joints []table.Joint) table.Compounding {
	s := table.Compounding{InflectedCost: c.jointCost(c.joints[table.Inflected]), RarePart: uint8(c.partCost("", 0) + 0.5)}
	for i, joint := range joints {
		if joint.Cost = c.jointCost(c.joints[i]); c.joints[i] > leastJointShare*(c.total+1) {
			s.Joints = append(s.Joints, joint)
		}
	}
	slices.SortStableFunc(s.Joints, func(a, b table.Joint) int { return cmp.Compare(a.Cost, b.Cost) })
	s.Joints = s.Joints[:min(len(s.Joints), mostJoints)]
	for pos := range s.ClassCosts {
		s.ClassCosts[pos] = c.classCost(word.POS(pos))
	}
	return s
}

// withCosts returns the weights of the commonest lemmas, and of the others that serve as parts.
func (c *compoundCounts) withCosts() map[string]table.Weight {
	weights := maps.Clone(c.weights)
	for _, uses := range []map[string]float32{c.modifiers, c.heads} {
		for lemma, n := range uses {
			if n > sureCompound {
				weights[lemma] = c.weights[lemma]
			}
		}
	}
	for lemma, w := range weights {
		w.AsModifier = max(w.AsModifier, uint8(c.partCost(lemma, c.modifiers[lemma])+0.5))
		w.AsHead = max(w.AsHead, uint8(c.partCost(lemma, c.heads[lemma])+0.5))
		weights[lemma] = w
	}
	return weights
}
