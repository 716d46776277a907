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
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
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
