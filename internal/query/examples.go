package query

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/validate"
	"wordkin.example/wordkin/internal/word"
)

// This file picks the examples that are shown in a lexicon's summary and beside a rule. A reader judges the lexicon by
// them, so they must be right. Common words make good examples, but their meanings have often drifted furthest (import,
// important). So we prefer a sure example to a common one.

type examples struct {
	*Lexicon
	forest family.Forest
	scorer *validate.Scorer
}

// Examples picks the examples for a summary: a few families, each cut down to its surest words, and a few links that are
// surely false, such as corn to corner. The forest holds the lexicon's coherent families. The two numbers say how many of
// each are wanted.
func (l *Lexicon) Examples(forest family.Forest, families, rejected int) ([]family.Tree, []graph.Link, error) {
	scorer, err := l.Scorer()
	if err != nil {
		return nil, nil, err
	}
	e := examples{l, forest, scorer}
	return e.families(families), e.rejected(rejected), nil
}

// RuleExamples picks up to n examples from one rule's links, such as kind to kindness for -ness. It prefers links that
// are probable and that join common words.
func (l *Lexicon) RuleExamples(links []graph.Link, n int) []graph.Link {
	candidates := make([]ranked[graph.Link], len(links))
	for i, link := range links {
		candidates[i] = l.rank(link, 1-link.Probability)
		candidates[i].rank *= float64(link.Confidence)
	}
	return best(candidates, n)
}

// plain reports whether a reader can see the base in the derived word, as in happy and happiness,
// and not in sing and song. The base may lose an ending of up to a third of its letters.
func (e examples) plain(link graph.Link) bool {
	words, rule := e.data.Vocabulary, e.data.Graph.Rules[link.Rule]
	base := []rune(word.Fold(words.Lemma(link.Base)))
	stem := string(base[:len(base)-len(base)/3])
	return !rule.Sibling && !rule.Learned && strings.Contains(word.Fold(words.Lemma(link.Derived)), stem)
}

func (e examples) pair(a, b word.ID) validate.Pair {
	return e.scorer.Pair(e.scorer.Term(a), e.scorer.Term(b))
}

// families returns the surest part of up to n families: the root, and the words in which its meaning plainly shows.
func (e examples) families(n int) []family.Tree {
	const likely, transparent, shortlist = 0.95, 0.85, 100
	var candidates []ranked[family.Tree]
	for _, tree := range e.forest.Trees {
		if len(tree) > 1 {
			candidates = append(candidates, e.prune(tree, func(link graph.Link) bool { return link.Probability >= likely && e.plain(link) }))
		}
	}
	// Transparency is slow to work out, so we check it only for a shortlist of the best families.
	var sure []ranked[family.Tree]
	for _, tree := range best(candidates, shortlist) {
		kept := e.prune(tree, func(link graph.Link) bool {
			return e.scorer.Transparency(e.pair(tree[0].Entry, link.Derived)) >= transparent
		})
		if len(kept.value) > 1 {
			sure = append(sure, kept)
		}
	}
	return best(sure, n)
}

// prune cuts a family down to the words that can be reached from its root by good links alone. What is left ranks high if
// its words are common, and few enough to fit on a line.
func (e examples) prune(tree family.Tree, good func(graph.Link) bool) ranked[family.Tree] {
	const fitsALine = 6
	kept, sum := family.Tree{tree[0]}, e.familiarity(tree[0].Entry)
	for _, node := range tree {
		if node.Link >= 0 && kept.Has(node.Parent) && good(e.data.Graph.Links[node.Link]) {
			kept, sum = append(kept, node), sum+e.familiarity(node.Entry)
		}
	}
	return ranked[family.Tree]{kept, sum / math.Pow(float64(max(len(kept), fitsALine)), 1.25)}
}

// rejected returns up to n pairs that plainly look like kin, and most surely are not.
func (e examples) rejected(n int) []graph.Link {
	const shortlist = 100
	// Names are left out, because a reader cannot judge whether Lucian comes from Lucius.
	isName := func(id word.ID) bool {
		entry := e.data.Vocabulary.Entry(id)
		return entry.POS == word.Untagged && word.Capitalised(entry.Lemma)
	}
	var candidates, sure []ranked[graph.Link]
	for _, link := range e.data.Graph.Links {
		apart := e.forest.TreeOf[link.Base] != e.forest.TreeOf[link.Derived]
		if apart && link.Probability < lexicon.DefaultThreshold && !isName(link.Derived) && e.plain(link) {
			candidates = append(candidates, e.rank(link, link.Probability))
		}
	}
	// A link may have been rejected only because a dictionary does not list it (prime, primary). So where a dictionary has
	// changed the probability, we ask that the model alone reject the link too.
	shown := map[word.ID]bool{}
	for _, link := range best(candidates, shortlist) {
		doubt := link.Probability
		if link.DictionaryShift != 0 {
			doubt = max(doubt, float32(e.scorer.Unaided(e.pair(link.Base, link.Derived))))
		}
		if !shown[link.Base] {
			shown[link.Base], sure = true, append(sure, e.rank(link, doubt))
		}
	}
	return best(sure, n)
}

// rank says how good an example a link makes. Both of its words should be common. But doubt, the chance that the example
// is wrong, counts for far more.
func (l *Lexicon) rank(link graph.Link, doubt float32) ranked[graph.Link] {
	return ranked[graph.Link]{link, min(l.familiarity(link.Base), l.familiarity(link.Derived)) * math.Pow(float64(1-doubt), 12)}
}

// familiarity is high for a word that makes a good example. The word should be common, and have five letters or more,
// since short common words are mostly function words.
func (l *Lexicon) familiarity(id word.ID) float64 {
	length := utf8.RuneCountInString(l.data.Vocabulary.Lemma(id))
	return (0.1 + math.Log1p(l.data.Vocabulary.Frequency(id))) * min(1, float64(length*length)/25)
}

type ranked[T any] struct {
	value T
	rank  float64
}

// best returns the n values of highest rank. It sorts its argument in place.
func best[T any](all []ranked[T], n int) []T {
	slices.SortStableFunc(all, func(a, b ranked[T]) int { return cmp.Compare(b.rank, a.rank) })
	values := make([]T, min(n, len(all)))
	for i := range values {
		values[i] = all[i].value
	}
	return values
}
