package explorer

import (
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/word"
)

// A filter holds the conditions of a search other than spelling: the part of speech, and the rule and range of
// probability of a link that derives the entry. The rule -er with a probability of at most 0.2, say, finds words that
// only seem to be made with -er.
type filter struct {
	*lexicon.Lexicon
	pos       word.POS
	rule      int32
	low, high float32
	// derived is a bit set of the entries that are derived by a link that meets the conditions. It is nil if the search
	// has no conditions on links.
	derived []uint64
}

const anyRule = -1

func newFilter(l *lexicon.Lexicon, pos word.POS, rule int32, low, high float64) *filter {
	f := &filter{Lexicon: l, pos: pos, rule: rule, low: float32(low), high: float32(high)}
	if rule != anyRule || low > 0 || high < 1 {
		f.derived = make([]uint64, l.Vocabulary.Len()/64+1)
		for i := range l.Graph.Links {
			if link := &l.Graph.Links[i]; f.admits(link) {
				f.derived[link.Derived/64] |= 1 << (link.Derived % 64)
			}
		}
	}
	return f
}

func (f *filter) admits(l *graph.Link) bool {
	return (f.rule == anyRule || l.Rule == f.rule) && l.Probability >= f.low && l.Probability <= f.high
}

// link looks among the links that derive id for those that both the filter and wanted accept. It returns the index of
// the likeliest, or -1 if there is none.
func (f *filter) link(id word.ID, wanted func(*graph.Link) bool) int32 {
	best, links := int32(-1), f.Graph.Links
	for _, i := range f.Graph.LinksOf(id) {
		if l := &links[i]; l.Derived == id && f.admits(l) && wanted(l) && (best < 0 || l.Probability > links[best].Probability) {
			best = i
		}
	}
	return best
}

// passesUnlinked reports whether a word that is not an entry passes. Such a word has no links, so it fails any
// condition on them.
func (f *filter) passesUnlinked(e word.Entry) bool {
	return f.derived == nil && (f.pos == word.Untagged || e.POS == f.pos)
}

func (f *filter) passes(id word.ID) bool {
	return (f.derived == nil || f.derived[id/64]>>(id%64)&1 != 0) && (f.pos == word.Untagged || f.Vocabulary.Entry(id).POS == f.pos)
}
