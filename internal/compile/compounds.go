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

// This file learns the costs by which table/compound.go splits compounds: how often each lemma is a modifier or a head,
// how often each linking element (joint) is used, and how many words of each part of speech are compounds. A cost is a
// negative log probability.
//
// Nobody tells us which entries are compounds, so the costs are learned by expectation maximisation (fitCompounds):
//
//   1. List every possible split of every entry, except those that are really a base and an affix.
//   2. Give each split a probability from the current costs. At first, a part is cheap only if it is a frequent word.
//   3. Count the uses of each part and joint, each weighted by the probability of its split. The counts give new costs.
//   4. Repeat steps 2 and 3 a few times.
//
// For example, Hand starts so many entries that it becomes a cheap modifier. That makes Hand-schuh a sure split, which
// in turn makes Schuh a likelier head of other words.

const (
	fittingRounds = 6
	// mostWeights is how many of the commonest lemmas get a table.Weight. A rarer one gets it only if it is used as a
	// part, or is barred from being one.
	mostWeights = 20_000
	// The table keeps at most mostJoints joints, and only those that more than leastJointShare of the compounds use.
	mostJoints, leastJointShare = 24, 0.0003
	// rareCompoundsCost is added to each split in a language that declares few compounds, since most splits there are
	// accidents: French tourbillon is not tour and billon.
	rareCompoundsCost = 4
	// sureCompound is the probability from which an entry is shown as a compound.
	sureCompound = 0.5
)

// ranks returns the weights of the commonest lemmas with only Rank set. Their costs as parts are filled in later.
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

// CompoundHabits are what a language may declare about its compounds, in language.json. Without them, a build still
// finds compounds such as Haustür and Arbeitsplatz, but not those whose first part loses letters, such as Schulzeugnis
// from Schule.
type CompoundHabits struct {
	// Joints gives, by part of speech, the linking elements that a first part may have: +s adds s, and -e+s replaces e by it.
	Joints map[string][]string `json:"joints"`
	// Few says that the language seldom writes a compound as one word. French is an example.
	Few bool `json:"few"`
	// Affixes are the prefixes (ver-) and suffixes (-lijk) that look like words, and must not be taken for parts.
	Affixes []string `json:"affixes"`
}

// possibleJoints returns the joints whose costs are to be learned. Each part of speech has the plain joint, which
// changes nothing, and those that the language declares. Untagged words take the nouns' joints.
//
// If the language declares none, we try adding one letter to an untagged word, for each of the letters that most lemmas
// end in. That can find the s of Arbeitsplatz.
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

// compoundCounts are the expected counts of one round, from which all the costs follow. A split with the probability
// 0.6 counts as 0.6 uses of its modifier, of its head and of its joint.
type compoundCounts struct {
	modifiers, heads map[string]float32
	joints           map[int]float32
	// byClass counts the compounds of each part of speech, and entries all the words of each.
	byClass, entries [word.Other + 1]float32
	total            float32
	// weights has each common lemma's Rank and its bars from barAffixes. priorTotal is the sum of all entries' priors.
	weights    map[string]table.Weight
	priorTotal float32
	// doubt is added to the cost of every split.
	doubt float32
}

// prior says how likely a lemma is as a part before any compound has been counted. It grows with the lemma's frequency.
func prior(w table.Weight) float32 { return float32(w.Rank+1) * float32(w.Rank+1) }

// partCost returns the cost of a lemma as a modifier or a head, given its uses in that place. Its probability is the
// mean of its share of all uses and its share of the prior, so a word that no compound has yet is still a possible
// part.
func (c *compoundCounts) partCost(lemma string, uses float32) float32 {
	return -learn.Ln((max(uses, 0)/(c.total+1) + prior(c.weights[lemma])/c.priorTotal) / 2)
}

// jointCost returns the cost of a joint, from the share of the compounds that use it.
func (c *compoundCounts) jointCost(uses float32) float32 {
	// A rare joint mostly joins two words that are there by chance, so its cost is raised.
	const caution = 1.2
	return -caution * learn.Ln((max(uses, 0)+0.01)/(c.total+1))
}

// classCost returns the log odds against a word's being a compound, given only its part of speech.
func (c *compoundCounts) classCost(pos word.POS) float32 {
	return c.doubt - learn.Logit((c.byClass[pos]+0.1)/(c.entries[pos]+2))
}

// count replaces the counts by those that the candidates' current probabilities give.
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

// fitCompounds learns the splitter's costs, by the steps at the top of this file, and returns them with the entries
// that turned out to be compounds. parts must have the table's words already.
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
				// The first round has no counts, so it only makes the plain joint cheaper than the others. Later rounds
				// subtract the split's own probability from each count, or a wrong split would be evidence for itself.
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

// settings returns the learned costs that the table stores, with only the joints that enough compounds use.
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

// withCosts returns the weights with their costs as a modifier and as a head filled in. It adds the rarer lemmas that
// were found as parts. A cost of NeverPart is higher than any learned one, and so stays.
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
