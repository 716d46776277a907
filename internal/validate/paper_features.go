package validate

import (
	"fmt"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// The three groups of the paper's Table 4.
const (
	Distributional = "distributional"
	Structural     = "structural"
	Hybrid         = "hybrid"
)

// The single features that have a row in the paper's Table 5.
const (
	CosineSimilarity = "cosine similarity"
	SimilarityRank   = "similarity rank"
	RuleIdentity     = "rule identity"
)

// topRules is how many of the commonest rules get a rule identity feature each. All the others share one.
const topRules = 10

// A Feature names one column of evidence. Options.Features can select it by its own name, by its kind or by its group.
type Feature struct{ Name, Kind, Group string }

func (f Feature) selectedBy(names []string) bool {
	return names == nil || slices.Contains(names, f.Name) || slices.Contains(names, f.Kind) || slices.Contains(names, f.Group)
}

var tagPairs = [...]string{"NN", "NV", "NA", "VV", "VA", "AA"}

// PaperFeatures lists the 35 features of the paper's Table 4, in its order.
func PaperFeatures() []Feature {
	var features []Feature
	add := func(group, kind string, variants ...string) {
		if variants == nil {
			features = append(features, Feature{kind, kind, group})
		}
		for _, variant := range variants {
			features = append(features, Feature{kind + ", " + variant, kind, group})
		}
	}
	add(Distributional, "lemma frequency", "commoner", "rarer")
	add(Distributional, CosineSimilarity)
	add(Distributional, "dimensions shared")
	add(Distributional, SimilarityRank, "forward", "backward")
	for i := range topRules {
		add(Structural, RuleIdentity, fmt.Sprint(i+1))
	}
	add(Structural, RuleIdentity, "other")
	add(Structural, "rule reliability")
	add(Structural, "rule frequency rank", "simplex paths", "all paths")
	add(Structural, "average string distance", "simplex paths", "all paths")
	add(Structural, "parts of speech", tagPairs[:]...)
	add(Structural, "path length")
	add(Structural, "string distance", "Dice", "Levenshtein")
	add(Hybrid, "average rank similarity", "forward", "backward")
	add(Hybrid, "rank similarity deviation", "forward", "backward")
	return features
}

// row returns the PaperFeatures of a pair that has a path. If the path has several rules, each feature of a rule takes
// its most pessimistic value among them, since a path is as weak as its weakest link. We put the commoner word first,
// so that the order in which the two were given does not matter.
func (p *paperEvidence) row(pair Pair, top []string, reliability *reliabilities) []float64 {
	if a, b := p.frequency(pair.A.ID), p.frequency(pair.B.ID); a < b || a == b && pair.A.ID > pair.B.ID {
		pair = pair.reversed()
	}
	a, b := pair.A.ID, pair.B.ID
	cosine, shared := p.Space.Cosine(a, b)
	forward, backward := p.ranker.Ranks(a, b)
	row := []float64{p.perMillion(a), p.perMillion(b), float64(cosine), float64(shared), float64(forward), float64(backward)}

	var identity [topRules + 1]float64
	var simplexRank, allRank, simplexEdits, allEdits float64
	reliable, ruleForward, ruleBackward := 1.0, 1.0, 1.0
	for _, step := range pair.Path {
		rule := p.Graph.Links[step.Link].Rule
		name := p.Graph.Rules[rule].Name
		if i := slices.Index(top, name); i >= 0 {
			identity[i] = 1
		} else {
			identity[topRules] = 1
		}
		reliable = min(reliable, reliability.of(name))
		simplexRank, allRank = max(simplexRank, float64(p.simplex[rule].rank)), max(allRank, float64(p.all[rule].rank))
		simplexEdits, allEdits = max(simplexEdits, p.simplex[rule].averageEdits()), max(allEdits, p.all[rule].averageEdits())
		along, against := p.averageRanks[rule]()
		if step.Backward {
			along, against = against, along
		}
		ruleForward, ruleBackward = min(ruleForward, along), min(ruleBackward, against)
	}
	row = append(row, identity[:]...)
	row = append(row, reliable, simplexRank, allRank, simplexEdits, allEdits)

	var tags [len(tagPairs)]float64
	if i := slices.Index(tagPairs[:], tagPair(pair.A.POS, pair.B.POS)); i >= 0 {
		tags[i] = 1
	}
	row = append(row, tags[:]...)
	x, y := letters(pair.A.Lemma), letters(pair.B.Lemma)
	return append(row, float64(len(pair.Path)), dice(x, y), float64(levenshtein(x, y)),
		ruleForward, ruleBackward, float64(forward)-ruleForward, float64(backward)-ruleBackward)
}

// perMillion returns the log of a word's count per million tokens, with 1 added to the count.
func (p *paperEvidence) perMillion(id word.ID) float64 {
	return math.Log((p.frequency(id) + 1) * 1e6 / (p.tokens + 1))
}

// tagPair names two parts of speech as tagPairs does. The paper is on German, which uses adjectives as adverbs, so it
// has no feature for adverbs and we count them as adjectives.
func tagPair(a, b word.POS) string {
	if a == word.Adverb {
		a = word.Adjective
	}
	if b == word.Adverb {
		b = word.Adjective
	}
	return min(a, b).String() + max(a, b).String()
}
