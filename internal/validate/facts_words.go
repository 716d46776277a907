package validate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// We cite a cosine only if the trust in its two vectors reaches leastTrust, and as a strong reason only from fullTrust.
const leastTrust, fullTrust = 0.2, 0.6

// usage reports how alike the two words are used. It compares their cosine with that of unrelated words, which is 0,
// and with the usual cosine of kin. A cosine about halfway between them is a reason for neither side.
func (f facts) usage() Reason {
	trust := f.a.trust * f.b.trust
	switch {
	case !f.pair.Known():
		return Reason{}
	case !f.hasVectors:
		return reason(topicUsage, 0, "the lexicon has no corpus or vectors, so their use is not known")
	case trust < leastTrust:
		rarer := f.a
		if f.b.trust < f.a.trust {
			rarer = f.b
		}
		return reason(topicUsage, 0, "too little is known of how %s is used", f.name(rarer))
	}
	cosine, ofKin := f.a.vector.Cosine(f.b.vector), kinCosine(trust)
	// Adding 0 turns -0.00 into 0.00.
	figures := fmt.Sprintf("(likeness %.2f; kin have about %.2f, strangers 0)", math.Round(100*float64(cosine))/100+0, ofKin)
	size := float64(strong)
	switch {
	case word.Fold(f.a.Lemma) == word.Fold(f.b.Lemma) && cosine > ofKin/2:
		figures, size = figures+", though a text hardly tells two words of one spelling apart", fair
	case trust < fullTrust:
		figures, size = figures+", going by little text", fair
	}
	switch share := cosine / ofKin; {
	case share >= 0.85:
		return reason(topicUsage, size, "they are used in similar contexts %s", figures)
	case share >= 0.6:
		return reason(topicUsage, size-1, "they are used in fairly similar contexts %s", figures)
	case share <= 0.25:
		return reason(topicUsage, -size, "they are used in different contexts %s", figures)
	case share <= 0.5:
		return reason(topicUsage, 1-size, "they are used in rather different contexts %s", figures)
	}
	return Reason{}
}

// relatives is for two words that are too rare to compare directly. It reports how alike they are used once each word's
// vector is blended with those of its derivatives.
func (f facts) relatives() Reason {
	const marked = 0.1
	likeness, trust := f.relativesOf(f.a).without(f.b.usage, f.blendWeight(f.weakest, f.b), f.relativesOf(f.b).below)
	switch {
	case f.a.trust*f.b.trust >= leastTrust || trust < leastTrust:
	case likeness >= marked:
		return reason(topicRelatives, hint, "counted with their derivatives, they are used in similar contexts")
	case likeness <= -marked/2:
		return reason(topicRelatives, -hint, "counted with their derivatives, they are used in different contexts")
	}
	return Reason{}
}

// stem judges the longest run of letters that the two words share. A short run may be chance. A long one speaks for
// kinship only if it starts the shorter word and makes up most of it, since nation and station share just an ending.
func (f facts) stem() Reason {
	const short, long = 3, 6
	shorter, other := f.a, f.b
	if len(shorter.letters) > len(other.letters) {
		shorter, other = other, shorter
	}
	run := align(shorter.letters, other.letters)
	shared := shorter.letters[run.startA:][:run.length]
	if written := []rune(shorter.Lemma); len(written) == len(shorter.letters) {
		shared = written[run.startA:][:run.length]
	}
	quoted := "“" + string(shared) + "”"
	if !strings.Contains(word.Fold(other.Lemma), word.Fold(string(shared))) {
		quoted += " (accents aside)"
	}
	switch {
	case word.Fold(f.a.Lemma) == word.Fold(f.b.Lemma):
		return reason(topicSpelling, hint, "they are spelled alike")
	case run.length >= long && run.startA == 0 && 3*run.length >= 2*len(shorter.letters):
		return reason(topicSpelling, hint, "they share %s, which is too long to be chance", quoted)
	case f.path == nil && run.length <= short && 2*run.length < len(shorter.letters):
		return reason(topicSpelling, -strong, "their spellings have little in common")
	case f.weakest.Probability >= 0.5: // where the links hold, nobody doubts a short stem such as ski or bau
	case run.length > 0 && run.length <= short && !f.a.spelledLike(f.b):
		return reason(topicSpelling, -hint, "their longest shared part, %s, is short enough to be chance", quoted)
	}
	return Reason{}
}

// inflected reports that the derived word is also an inflected form of the base, as the noun wearing is of the verb
// wear.
func (f facts) inflected() Reason {
	isOfBase := func(form word.Form) bool { return form.Entry == f.a.ID }
	if f.a.spelledLike(f.b) || !slices.ContainsFunc(f.formsSpelled(f.b.Lemma), isOfBase) {
		return Reason{}
	}
	return reason(topicSpelling, fair, "%s is also an inflected form of %s", f.b.Lemma, f.name(f.a))
}

// capitals reports that one word is written as a name and the other is not. It compares only two nouns, since German
// gives a capital to every noun and to no verb.
func (f facts) capitals() Reason {
	name, common := f.a, f.b
	if word.Capitalised(common.Lemma) {
		name, common = common, name
	}
	if !f.pair.Known() || name.POS != word.Noun || common.POS != word.Noun || !word.Capitalised(name.Lemma) || word.HasCapital(common.Lemma) {
		return Reason{}
	}
	return reason(topicSpelling, -hint, "%s is written as a name, and %s is not", name.Lemma, common.Lemma)
}

// frequencies reports a derived word that is far commoner than its base, which speaks against the link. It quotes the
// vocabulary's counts, and not those that the model reads, so that they match what other commands show.
func (f facts) frequencies() Reason {
	const times, fewUses = 5, 20
	base, derived := f.Vocabulary.Frequency(f.a.ID), f.Vocabulary.Frequency(f.b.ID)
	if f.weakest.Kind != graph.Derivation || f.Graph.Rules[f.weakest.Rule].Sibling || derived < max(times*base, fewUses) || base < 1 {
		return Reason{}
	}
	return reason(topicFrequency, -hint, "%s (%s) is far commoner than %s (%s), which a derivative seldom is",
		f.name(f.b), count(derived, "use"), f.name(f.a), count(base, "use"))
}
