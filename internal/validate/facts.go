package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// facts finds the reasons that explain a verdict on one pair. They are things that a person could check, such as that
// corn and corner are used in different contexts, and not the model's own weighing of its features.
//
// Each method looks at one thing and returns a Reason, whose text is empty if there is nothing worth saying. This file
// has the facts about links, and facts_words.go has those about the two words.
type facts struct {
	*Scorer
	pair Pair
	// If one link joins the pair, then a is its base.
	a, b *profile
	// path has the pair's links, and weakest is the least likely of them.
	path    []graph.Link
	weakest graph.Link
}

// These topics of reasons match no kind of feature. The other topics are in link_features.go.
const (
	topicDictionary = "dictionary"
	topicFile       = "file"
	topicLabel      = "label"
	topicCorrection = "correction"
	topicModel      = "model"
)

func (s *Scorer) factsOf(p Pair) facts {
	if cmp.Or(len(p.A.Lemma)-len(p.B.Lemma), cmp.Compare(p.A.String(), p.B.String())) > 0 {
		p = p.reversed() // so that the words' order changes no sentence
	}
	f := facts{Scorer: s, pair: p, a: s.profileOf(p.A), b: s.profileOf(p.B)}
	for _, step := range p.Path {
		f.path = append(f.path, s.links[step.Link])
	}
	if f.path != nil {
		f.weakest = slices.MinFunc(f.path, func(a, b graph.Link) int { return cmp.Compare(a.Probability, b.Probability) })
	}
	if len(f.path) == 1 {
		f.a, f.b = s.profile(f.weakest.Base), s.profile(f.weakest.Derived)
	}
	return f
}

// all returns every fact that has something to say. The order matters: of two facts with the same strength, the earlier
// is shown first.
func (f facts) all() []Reason {
	var all []Reason
	switch len(f.path) {
	case 0:
		all = []Reason{f.unlinked(), f.usage(), f.stem(), f.sameChange(), f.inflected(), f.capitals()}
	case 1:
		all = []Reason{
			f.grade(), f.usage(), f.dictionary(), f.nearness(), f.ruleRecord(), f.inflected(), f.betterBase(),
			f.stem(), f.relatives(), f.capitals(), f.frequencies(),
		}
	default:
		all = []Reason{f.weakestLink(), f.usage(), f.stem(), f.distance(3), f.capitals()}
	}
	return slices.DeleteFunc(all, func(r Reason) bool { return r.Text == "" })
}

func reason(topic string, weight float64, format string, values ...any) Reason {
	return Reason{topic, fmt.Sprintf(format, values...), weight}
}

// settled returns a reason that makes all others pointless, if there is one. Either the two are the same word, or the
// user has decided their link by a file, a correction or a label.
func (f facts) settled() Reason {
	if f.pair.same() {
		return reason(topicSpelling, strong, "they are the same word")
	}
	if len(f.path) != 1 {
		return Reason{}
	}
	weight := strong * sideOf(float64(f.weakest.Probability))
	switch f.weakest.Source {
	case graph.FromImport:
		return reason(topicFile, weight, "the imported lexicon links them, and is taken at its word")
	case graph.FromRatedFile:
		return reason(topicFile, weight, "the file of links gives their link the probability %.2f", f.weakest.Probability)
	case graph.FromCorrection:
		return reason(topicCorrection, weight, "your corrections link them")
	case graph.FromLabel:
		return reason(topicLabel, weight, "their link is labelled as %s", map[bool]string{true: "related", false: "not related"}[weight > 0])
	}
	return Reason{}
}

// lastResort returns a general remark for a verdict that none of the facts supports. side is 1 for related, and -1 for
// not related.
func (f facts) lastResort(side float64) Reason {
	switch {
	case side > 0 && len(f.path) == 1 && f.Graph.Rules[f.weakest.Rule].Definition != "":
		return reason(topicRule, hint, "they fit the rule %s", f.Graph.Rules[f.weakest.Rule].Name)
	case side > 0 && f.path != nil:
		return reason(topicPath, hint, "they are related in form, by %s", count(float64(len(f.path)), "link"))
	case side > 0:
		return reason(topicModel, hint, "no one fact decides, but pairs like this one were mostly related in the model's training")
	case f.a.spelledLike(f.b):
		return reason(topicSpelling, -hint, "one spelling often hides two unrelated words")
	case len(f.path) > 1:
		return f.distance(2)
	case f.hasVectors && f.a.trust*f.b.trust < leastTrust:
		return reason(topicUsage, -hint, "only their form speaks for them, since nothing shows that they are used alike")
	}
	return reason(topicModel, -hint, "no one fact decides, but pairs like this one were mostly unrelated in the model's training")
}

// grade states the label that settles a link of a built-in language. The other facts still follow, for the reader to weigh.
func (f facts) grade() Reason {
	grade, graded := f.weakest.Grade()
	if !graded {
		return Reason{}
	}
	return reason(topicLabel, strong*sideOf(float64(f.weakest.Probability)),
		"the built-in labels, made by a language model, grade the tie between their meanings %d of %d", grade, word.HighestGrade)
}

// dictionary reports whether a dictionary's definitions support the link. It tells that from how far they moved the
// link's probability away from the model's.
func (f facts) dictionary() Reason {
	const marked, far = 0.1, 0.3
	if f.weakest.Source == graph.FromGrade {
		return Reason{}
	}
	after := float64(f.weakest.Probability)
	moved := after - after/math.Exp(float64(f.weakest.DictionaryShift))
	size := fair + float64(learn.Indicator(math.Abs(moved) >= far))
	switch {
	case moved >= marked && learn.Accepts(after):
		return reason(topicDictionary, size, "the dictionary's definitions support the link")
	case moved <= -marked && learn.Accepts(after) && after < sure:
		return reason(topicDictionary, -fair, "the dictionary's definitions give the link only weak support")
	case moved < 0 && !learn.Accepts(after):
		return reason(topicDictionary, -size, "the dictionary's definitions give the link little or no support")
	}
	return Reason{}
}

// ruleRecord reports how often the link's rule keeps the meaning. That is the mean probability of the rule's links,
// which "wordkin rules" shows as its reliability.
func (f facts) ruleRecord() Reason {
	const fewLinks, unreliable, reliable, safe = 10, 0.65, 0.75, 0.95
	rule, links := f.Graph.Rules[f.weakest.Rule], f.linksByRule[f.weakest.Rule]
	if len(links) < fewLinks {
		return Reason{}
	}
	var reliability float64
	for _, i := range links {
		reliability += float64(f.links[i].Probability) / float64(len(links))
	}
	subject := "they fit the rule " + rule.Name + ", which"
	record := fmt.Sprintf("(reliability %.2f over %s)", reliability, count(float64(len(links)), "link"))
	if rule.Definition == "" { // such as "irregular", which is no pattern that words could fit
		subject = "their kind of link, “" + rule.Name + "”,"
	} else if reliability < unreliable {
		subject = "their rule, " + rule.Name + ","
	}
	switch {
	case reliability >= safe:
		return reason(topicRule, fair, "%s nearly always keeps the meaning %s", subject, record)
	case reliability >= reliable:
		return reason(topicRule, hint, "%s mostly keeps the meaning %s", subject, record)
	case reliability < 0.5:
		return reason(topicRule, -fair, "%s mostly pairs unrelated words %s", subject, record)
	case reliability < unreliable:
		return reason(topicRule, -hint, "%s often pairs unrelated words %s", subject, record)
	}
	return Reason{}
}

// betterBase speaks against a rejected link if the derived word has a sure link from another base, and no accepted link
// joins the two bases.
func (f facts) betterBase() Reason {
	holds := func(i int32) bool { return learn.Accepts(float64(f.links[i].Probability)) }
	for _, i := range f.Graph.LinksOf(f.b.ID) {
		l := f.links[i]
		rival := f.profile(l.Base)
		if l.Derived != f.b.ID || l.Probability < sure || holds(f.pair.Path[0].Link) || rival.spelledLike(f.a) || rival.spelledLike(f.b) {
			continue
		}
		if !slices.ContainsFunc(f.Graph.Between(l.Base, f.a.ID), holds) {
			return reason(topicFamily, -fair, "%s is better explained by %s (%.2f)", f.name(f.b), f.name(rival), l.Probability)
		}
	}
	return Reason{}
}

func (f facts) nearness() Reason {
	switch deviations := float64(f.weakest.Nearness) / graph.NearnessSteps; {
	case deviations >= 1:
		return reason(topicVectors, fair, "pretrained vectors put them nearer than most pairs that look as alike")
	case deviations <= -1:
		return reason(topicVectors, -fair, "pretrained vectors put them further apart than most pairs that look as alike")
	}
	return Reason{}
}

func (f facts) weakestLink() Reason {
	const doubtful = 0.6
	p := float64(f.weakest.Probability)
	link := f.name(f.profile(f.weakest.Base)) + " to " + f.name(f.profile(f.weakest.Derived))
	switch {
	case !learn.Accepts(p) && (f.weakest.Source == graph.FromLabel || f.weakest.Source == graph.FromGrade):
		return reason(topicLabel, -strong, "the step from %s, on their path, is labelled as not related", link)
	case p < 1-sure:
		return reason(topicPath, -strong, "the step from %s, on their path, does not keep the meaning (%.2f)", link, p)
	case !learn.Accepts(p):
		return reason(topicPath, -fair, "the step from %s, on their path, probably does not keep the meaning (%.2f)", link, p)
	case p < doubtful:
		return reason(topicPath, -hint, "the step from %s, on their path, is doubtful (%.2f)", link, p)
	case p < sure:
		return reason(topicPath, hint, "each of the %d steps between them probably keeps the meaning (the weakest has %.2f)", len(f.path), p)
	}
	return reason(topicPath, fair, "each of the %d steps between them keeps the meaning (the weakest has %.2f)", len(f.path), p)
}

func (f facts) distance(far int) Reason {
	if len(f.path) < far {
		return Reason{}
	}
	return reason(topicPath, -hint, "they are %d steps apart, and meaning can drift at each", len(f.path))
}

func (f facts) unlinked() Reason {
	for _, p := range []*profile{f.a, f.b} {
		if p.ID == word.None {
			return reason(topicPath, 0, "the lexicon lacks %s, so only their spelling counts", p.Lemma)
		}
	}
	return reason(topicPath, -fair, "no chain of links joins them")
}

// sameChange reports, for a pair without a path, whether the lexicon's links often change a spelling in the same way.
// Google and googler differ as many linked words do.
func (f facts) sameChange() Reason {
	const several = 5
	switch g := f.guess(f.pair); {
	case f.a.spelledLike(f.b):
	case g.sameChange >= several || g.sameParts >= several && strings.Contains(string(f.b.letters), string(f.a.letters)):
		return reason(topicRule, hint, "their spellings differ in a way that is common among kin")
	case g.sameChange == 0 && g.sameParts == 0 && !f.pair.Known():
		return reason(topicRule, -fair, "no affix that the lexicon knows turns one into the other")
	}
	return Reason{}
}

var partsOfSpeech = map[word.POS]string{word.Noun: "noun", word.Verb: "verb", word.Adjective: "adjective", word.Adverb: "adverb"}

// name returns a word as a reason should call it. If the lexicon has two entries with that spelling, it adds the part
// of speech: "the noun social".
func (f facts) name(p *profile) string {
	var twin, twinInClass bool
	for id := p.first; id < p.end; id++ {
		if other := f.Vocabulary.Entry(id); id != p.ID && other.Lemma == p.Lemma {
			twin, twinInClass = true, twinInClass || other.POS == p.POS
		}
	}
	switch {
	case !twin:
		return p.Lemma
	case twinInClass || partsOfSpeech[p.POS] == "":
		return f.Vocabulary.Name(p.ID)
	}
	return "the " + partsOfSpeech[p.POS] + " " + p.Lemma
}

func count(n float64, noun string) string {
	rounded := int(math.Round(n))
	return humanize.Comma(int64(rounded)) + " " + english.PluralWord(rounded, noun, "")
}
