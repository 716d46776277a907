package validate

import (
	"sort"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// A feature of the boosted method belongs to one of these groups, by the evidence that it needs.
const (
	needsVectors     = "vectors"
	needsFrequencies = "frequencies"
	needsWords       = "words"
)

// Such a feature also has one of these kinds. Most of them serve as the topics of reasons too.
const (
	topicUsage     = "usage"
	topicRelatives = "relatives"
	topicVectors   = "pretrained" // vectors given beside a corpus
	topicTrust     = "trust"      // only tempers usage
	topicRule      = "rule"
	topicFrequency = "frequency"
	topicSpelling  = "spelling"
	topicFamily    = "family"
	topicPath      = "path"
)

// Topics lists the kinds of the boosted method's features.
var Topics = []string{topicUsage, topicRelatives, topicVectors, topicTrust,
	topicRule, topicFrequency, topicSpelling, topicFamily, topicPath}

// An extractor is a feature with the function that works out its value.
type extractor[T any] struct {
	Feature
	of func(*T) float32
}

func featuresOf[T any](extractors []extractor[T]) []Feature {
	features := make([]Feature, len(extractors))
	for i, m := range extractors {
		features[i] = m.Feature
	}
	return features
}

func measureAll[T any](row []float32, extractors []extractor[T], facts *T) []float32 {
	for i := range extractors {
		row = append(row, extractors[i].of(facts))
	}
	return row
}

// linkFacts is what a link's features are worked out from.
type linkFacts struct {
	base, derived             *profile
	aroundBase, aroundDerived *relatives
	rule                      *ruleProfile
	marks                     graph.Rule
	source                    graph.Source
	confidence, coverage      float32
	nearness                  float32 // in standard deviations
	stem                      alignment

	trust, likeness float32
	// These two compare the words after each is blended with its derivatives.
	sideTrust, sideLikeness float32
	// siblings is how far the cosines of the base with its other derivatives are, on average, above those of usual kin.
	siblings float32
	// These say that the derived word is spelled like an inflected form of the base, or of a third word.
	formOfBase, formOfOther bool
	// wordsWithStem counts the other entries that start with the same stem.
	wordsWithStem int
	// leadInUsage is the derived word's likeness to this base, less its likeness to the best of its other bases.
	leadInUsage float32
}

// linkExtractors are the features of a link. A word's children are its derivatives, and its parents are its bases.
// Model files refer to features by name, so a name must keep its meaning.
var linkExtractors = []extractor[linkFacts]{
	{Feature{"likeness", topicUsage, needsVectors}, func(f *linkFacts) float32 { return f.likeness }},
	{Feature{"unlikeness", topicUsage, needsVectors}, func(f *linkFacts) float32 { return min(f.likeness, 0) }},
	{Feature{"likeness of shared forms", topicUsage, needsVectors}, func(f *linkFacts) float32 {
		return f.likeness * learn.Indicator(f.formOfBase || f.base.spelledLike(f.derived))
	}},
	{Feature{"trust", topicTrust, needsVectors}, func(f *linkFacts) float32 { return f.trust }},
	{Feature{"offset match", topicUsage, needsVectors}, func(f *linkFacts) float32 {
		return likeness(f.rule.residual(f.base.vector, f.derived.vector), f.trust)
	}},
	{Feature{"likeness with children", topicRelatives, needsVectors}, func(f *linkFacts) float32 { return f.sideLikeness }},
	{Feature{"trust with children", topicTrust, needsVectors}, func(f *linkFacts) float32 { return f.sideTrust }},
	{Feature{"likeness of siblings", topicRelatives, needsVectors}, func(f *linkFacts) float32 { return f.siblings }},
	{Feature{"lead in usage", topicRelatives, needsVectors}, func(f *linkFacts) float32 { return f.leadInUsage }},

	{Feature{"nearness", topicVectors, needsVectors}, func(f *linkFacts) float32 { return f.nearness }},
	{Feature{"nearness of rare words", topicVectors, needsVectors}, func(f *linkFacts) float32 { return f.nearness * (1 - f.trust) }},

	{Feature{"rule likeness", topicRule, needsVectors}, func(f *linkFacts) float32 { return f.rule.surplus }},
	{Feature{"rule drift", topicRule, needsVectors}, func(f *linkFacts) float32 { return f.rule.drift }},
	{Feature{"rule frequency ratio", topicRule, needsFrequencies}, func(f *linkFacts) float32 { return f.rule.ratio }},
	{Feature{"rule frequency correlation", topicRule, needsFrequencies}, func(f *linkFacts) float32 { return f.rule.correlation }},
	{Feature{"rule size", topicRule, needsWords}, func(f *linkFacts) float32 { return f.rule.size }},
	{Feature{"rule stem length", topicRule, needsWords}, func(f *linkFacts) float32 { return min(f.rule.stem, 9) }},
	{Feature{"inflection rule", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.marks.Inflection) }},
	{Feature{"opposite rule", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.marks.Opposite) }},
	{Feature{"learned rule", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.marks.Learned) }},
	{Feature{"sibling rule", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.marks.Sibling) }},
	{Feature{"rule has a meaning", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.marks.Meaning != "") }},
	{Feature{"prefix", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.stem.startB > f.stem.startA) }},
	{Feature{"prefixed verb", topicRule, needsWords}, func(f *linkFacts) float32 {
		return learn.Indicator(f.stem.startB > f.stem.startA && f.derived.POS == word.Verb)
	}},
	{Feature{"conversion", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.base.spelledLike(f.derived)) }},
	{Feature{"tagged", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.derived.POS != word.Untagged) }},
	{Feature{"from noun", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.base.POS == word.Noun) }},
	{Feature{"from verb", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.base.POS == word.Verb) }},
	{Feature{"to noun", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.derived.POS == word.Noun) }},
	{Feature{"to verb", topicRule, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.derived.POS == word.Verb) }},

	{Feature{"base frequency", topicFrequency, needsFrequencies}, func(f *linkFacts) float32 { return f.base.frequency }},
	{Feature{"derived frequency", topicFrequency, needsFrequencies}, func(f *linkFacts) float32 { return f.derived.frequency }},
	{Feature{"derived word is commoner", topicFrequency, needsFrequencies}, func(f *linkFacts) float32 {
		return max(0, f.derived.frequency-f.base.frequency)
	}},
	{Feature{"base's share of its spelling", topicFrequency, needsFrequencies}, func(f *linkFacts) float32 { return max(f.base.share, -6) }},
	{Feature{"derived word's share of its spelling", topicFrequency, needsFrequencies}, func(f *linkFacts) float32 {
		return max(f.derived.share, -6)
	}},
	{Feature{"corpus coverage", topicTrust, needsVectors}, func(f *linkFacts) float32 { return f.coverage }},

	{Feature{"stem length", topicSpelling, needsWords}, func(f *linkFacts) float32 { return log1p(min(f.stem.length, 10)) }},
	{Feature{"base length", topicSpelling, needsWords}, func(f *linkFacts) float32 { return log1p(min(len(f.base.letters), 12)) }},
	{Feature{"letters added", topicSpelling, needsWords}, func(f *linkFacts) float32 { return log1p(len(f.derived.letters) - f.stem.length) }},
	{Feature{"letters cut", topicSpelling, needsWords}, func(f *linkFacts) float32 { return log1p(len(f.base.letters) - f.stem.length) }},
	{Feature{"words with the stem", topicSpelling, needsWords}, func(f *linkFacts) float32 { return log1p(f.wordsWithStem) }},
	{Feature{"capitals differ", topicSpelling, needsWords}, func(f *linkFacts) float32 {
		return learn.Indicator(word.Capitalised(f.base.Lemma) != word.Capitalised(f.derived.Lemma))
	}},
	{Feature{"both have capitals", topicSpelling, needsWords}, func(f *linkFacts) float32 {
		return learn.Indicator(word.Capitalised(f.base.Lemma) && word.Capitalised(f.derived.Lemma))
	}},
	{Feature{"form of the base", topicSpelling, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.formOfBase) }},
	{Feature{"form of another word", topicSpelling, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.formOfOther) }},
	{Feature{"doubt by form", topicSpelling, needsWords}, func(f *linkFacts) float32 { return sqrt(max(0, 1-f.confidence)) }},
	{Feature{"listed link", topicSpelling, needsWords}, func(f *linkFacts) float32 {
		return learn.Indicator(f.source == graph.FromCandidates)
	}},
	{Feature{"discovered link", topicSpelling, needsWords}, func(f *linkFacts) float32 {
		return learn.Indicator(f.source == graph.FromDiscovery)
	}},
	{Feature{"given link", topicSpelling, needsWords}, func(f *linkFacts) float32 { return learn.Indicator(f.confidence == 1) }},

	{Feature{"base's children", topicFamily, needsWords}, func(f *linkFacts) float32 { return log1p(f.aroundBase.children) }},
	{Feature{"prefixed siblings", topicFamily, needsWords}, func(f *linkFacts) float32 {
		return f.rule.prefixing * log1p(f.aroundBase.prefixed)
	}},
	{Feature{"derived word's children", topicFamily, needsWords}, func(f *linkFacts) float32 { return log1p(f.aroundDerived.children) }},
	{Feature{"derived word's parents", topicFamily, needsWords}, func(f *linkFacts) float32 { return log1p(f.aroundDerived.parents) }},
}

var linkFeatures = featuresOf(linkExtractors)

// linkEvidence is a link as a model sees it: a row of linkFeatures, and the
// keys under which a model may hold an effect of its own for it.
type linkEvidence struct {
	row  []float32
	keys [keyKinds]string
}

// These are the kinds of key under which a model may hold an effect, from general to particular. The link from teach to
// teacher has "prefix >", "suffix >er", "pattern > >er V>N", its rule's name, "teach >", "> teacher" and "teach
// teacher".
const (
	prefixKey = iota
	suffixKey
	patternKey // both affixes and both tags
	ruleKey
	baseKey
	derivedKey
	linkKey
	keyKinds
)

func (e *Evidence) graphLink(i int32) linkEvidence {
	link := e.Graph.Links[i]
	base, derived := e.profile(link.Base), e.profile(link.Derived)
	return e.link(base, derived, link, e.blendWeight(link, derived))
}

// link works out the features and keys of a link, which need not be in the graph. blendWeight is the weight that the
// derived word has in the base's blend, or 0 if it is not in it.
func (e *Evidence) link(base, derived *profile, link graph.Link, blendWeight float32) linkEvidence {
	rule := link.Rule
	f := &linkFacts{
		base: base, derived: derived, aroundBase: e.relativesOf(base), aroundDerived: e.relativesOf(derived),
		rule: e.rule(rule), source: link.Source, confidence: link.Confidence, nearness: float32(link.Nearness) / graph.NearnessSteps,
		coverage: e.coverage, stem: align(base.letters, derived.letters),
		trust: base.trust * derived.trust, likeness: base.likeness(derived.usage),
	}
	if rule != noRule {
		f.marks = e.Graph.Rules[rule]
	}
	f.sideLikeness, f.sideTrust = f.aroundBase.without(derived.usage, blendWeight, f.aroundDerived.below)
	surplus, weight := base.surplus(derived.usage)
	f.siblings = (f.aroundBase.surplus - surplus) / (max(0, f.aroundBase.weight-weight) + 1)
	f.wordsWithStem = e.wordsStarting(base, f.stem)
	e.readForms(f)
	e.weighRivals(f)

	c, from, to := changeBetween(base.letters, derived.letters), word.Fold(base.Lemma), word.Fold(derived.Lemma)
	return linkEvidence{measureAll(make([]float32, 0, len(linkExtractors)), linkExtractors, f), [keyKinds]string{
		prefixKey: "prefix " + c.prefix, suffixKey: "suffix " + c.suffix,
		patternKey: "pattern " + c.prefix + " " + c.suffix + " " + base.POS.String() + ">" + derived.POS.String(),
		ruleKey:    "rule " + f.marks.Name, baseKey: from + " >", derivedKey: "> " + to, linkKey: min(from, to) + " " + max(from, to),
	}}
}

// wordsStarting counts the other entries that start as the base does, up to the end of the stem. The more there are,
// the likelier two words are to share the stem by chance: far more words start with car than with govern. The
// vocabulary is sorted, so we search outwards from the base in both directions.
func (e *Evidence) wordsStarting(base *profile, stem alignment) int {
	spelling := letters(base.Lemma)
	start := string(spelling[:min(len(spelling), stem.startA+stem.length)])
	outside := func(id word.ID) bool {
		return id < 0 || int(id) >= e.Vocabulary.Len() || !strings.HasPrefix(word.Fold(e.Vocabulary.Lemma(id)), start)
	}
	count := 0
	for _, direction := range [2]word.ID{-1, 1} {
		reach := 1
		for base.ID != word.None && !outside(base.ID+direction*word.ID(reach)) {
			reach *= 4
		}
		count += sort.Search(reach-1, func(i int) bool { return outside(base.ID + direction*word.ID(i+1)) })
	}
	return count
}

func (e *Evidence) readForms(f *linkFacts) {
	for _, form := range e.formsSpelled(f.derived.Lemma) {
		switch id := form.Entry; {
		case f.derived.first <= id && id < f.derived.end:
		case f.base.first <= id && id < f.base.end:
			f.formOfBase = true
		default:
			f.formOfOther = true
		}
	}
}

// weighRivals sets leadInUsage, by comparing this base with the other bases of the derived word and of its homographs.
func (e *Evidence) weighRivals(f *linkFacts) {
	best, rivalled := float32(-2), false
	for id := f.derived.first; id < f.derived.end; id++ {
		for _, i := range e.Graph.LinksOf(id) {
			if link := e.Graph.Links[i]; link.Derived == id {
				if rival := e.profile(link.Base); !rival.spelledLike(f.base) && !rival.spelledLike(f.derived) {
					best, rivalled = max(best, rival.likeness(f.derived.usage)), true
				}
			}
		}
	}
	if rivalled && !f.base.spelledLike(f.derived) {
		f.leadInUsage = f.likeness - best
	}
}
