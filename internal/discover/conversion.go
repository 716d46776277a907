package discover

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// A conversion, as from the verb walk to the noun, changes no letter, so its form gives no evidence and its confidence
// is fixed. A link between entries that differ only in letter case, and not in part of speech, gets the lower one.
const (
	conversionConfidence = 0.9
	letterCaseConfidence = 0.6
)

// A sourceRank says how likely an entry is to be the source of a conversion, which is the entry that the others with its
// spelling are made from. Higher is likelier. An entry that alwaysConverted marks has the rank secondary.
type sourceRank int8

const (
	secondary      sourceRank = -1
	hasDerivatives sourceRank = 1
	hasBase        sourceRank = 2
)

// decisive returns the rank as it is compared before the entries' frequencies are. Having derivatives does not count
// there: it only breaks a tie in frequency.
func (s sourceRank) decisive() sourceRank {
	if s == hasDerivatives {
		return 0
	}
	return s
}

// alwaysConverted marks the entries that come from a conversion which nearly every word of a class undergoes. Each German
// verb is also a noun, so Essen is marked and essen is not. Marked entries get no links to other words. Every word keeps
// at least one unmarked entry.
func (l *list) alwaysConverted() []bool {
	const tags = word.Other + 1
	var both [tags][tags]float32
	eachTwo := func(visit func(b word.ID, first, second word.POS)) {
		for a, e := range l.vocabulary.Entries() {
			for b := l.entries[l.wordOf[a]]; b < l.entries[l.wordOf[a]+1]; b++ {
				visit(b, e.POS, l.vocabulary.Entry(b).POS)
			}
		}
	}
	eachTwo(func(_ word.ID, first, second word.POS) { both[first][second]++ })
	converted := make([]bool, l.vocabulary.Len())
	eachTwo(func(b word.ID, from, to word.POS) {
		// The source must be a large class, but the smaller of the two, so that no two entries mark each other.
		sources := both[from][from]
		major := from != word.Untagged && from != word.Other && sources > float32(len(converted))/20
		if major && both[from][to] > 0.8*sources && both[to][to] > sources {
			converted[b] = true
		}
	})
	return converted
}

// conversions links the entries of one spelling to their source, such as the noun walk to the verb. The source is the
// entry that has a base of its own or, failing that, the most frequent. Function words take no part, nor do nouns that
// differ only in gender: those are alike by accident.
func (l *list) conversions(w int32, ranks []sourceRank) (links []graph.Link) {
	if l.entries[w+1]-l.entries[w] == 1 {
		return nil
	}
	v := l.vocabulary
	var entries []word.ID
	for id := l.entries[w]; id < l.entries[w+1]; id++ {
		if v.Entry(id).POS != word.Other {
			entries = append(entries, id)
		}
	}
	slices.SortStableFunc(entries, func(a, b word.ID) int {
		return cmp.Or(cmp.Compare(ranks[b].decisive(), ranks[a].decisive()),
			cmp.Compare(v.Frequency(b), v.Frequency(a)), cmp.Compare(ranks[b], ranks[a]))
	})
	for i := 1; i < len(entries); i++ {
		link := graph.Link{Base: entries[0], Derived: entries[i], Confidence: conversionConfidence}
		if v.Entry(link.Base).POS == v.Entry(link.Derived).POS {
			if v.Lemma(link.Base) == v.Lemma(link.Derived) {
				continue
			}
			link.Confidence = letterCaseConfidence
		}
		links = append(links, link)
	}
	return links
}
