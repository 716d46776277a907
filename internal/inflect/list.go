package inflect

import (
	"context"
	"math"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A list is the spellings of a text, with all that can be measured of them without a model.
type list struct {
	spellings []string
	// count is each word's count, divided by the lowest count in the list, and logCount is the log of that.
	logCount []float32
	count    []float32
	// opening is the share of each word's tokens that start a sentence.
	opening []float32
	// byLetters gives the commonest word of each spelling, letter case aside.
	byLetters map[string]int32
	capital   []bool
	at        [ends]*affixation // the stems and affixes at each end of the words

	patterns []patternStats
	numbers  map[uint64]int32 // a pattern's place in patterns, by patternKey.unordered
	// usual holds the means of three measures over the patterns, in which the commonest patterns count most. Features
	// compare a pattern with these, so that they mean the same in texts of any size.
	usual struct{ correlation, spread, support float32 }
}

func newList(ctx context.Context, words []word.Counted, opening map[string]float64) (*list, error) {
	l := &list{}
	least := math.Inf(1)
	for _, w := range words {
		least = min(least, max(1, w.Frequency))
	}
	for _, w := range words {
		count := float32(max(1, w.Frequency) / least)
		l.spellings, l.capital = append(l.spellings, w.Lemma), append(l.capital, word.Capitalised(w.Lemma))
		l.count, l.logCount = append(l.count, count), append(l.logCount, learn.Ln(count))
		l.opening = append(l.opening, float32(opening[w.Lemma]))
	}
	l.byLetters = make(map[string]int32, len(words))
	letters := make([][]rune, len(words))
	for w, e := range words {
		unpointed := word.Unpointed(e.Lemma)
		letters[w] = []rune(unpointed)
		if rival, found := l.byLetters[unpointed]; !found || l.count[w] > l.count[rival] {
			l.byLetters[unpointed] = int32(w)
		}
	}
	return l, l.findAllPatterns(ctx, letters)
}

func (l *list) findAllPatterns(ctx context.Context, letters [][]rune) error {
	index, err := affix.NewIndex(ctx, letters, 0)
	if err != nil {
		return err
	}
	err = work.Together(ctx, func() { l.at[suffix] = l.mine(index, suffix) }, func() { l.at[prefix] = l.mine(index.Reversed(), prefix) })
	if err != nil {
		return err
	}
	l.at[suffix].findFarAffixes(l.at[prefix])
	l.at[prefix].findFarAffixes(l.at[suffix])
	var found [ends][]patternStats
	for e := range ends {
		if e == circumfix {
			if l.at[e], err = l.mineCircumfixes(ctx, letters, found[prefix]); err != nil {
				return err
			}
		}
		if found[e], err = l.findPatterns(ctx, e); err != nil {
			return err
		}
	}
	l.numberPatterns(slices.Concat(found[:]...))
	return nil
}

func (l *list) size() int { return len(l.spellings) }

func (l *list) length(w int32) int { return l.at[suffix].Length(w) }

// weight says, from 0 to 1, whether a word is common enough that we should expect to see its other forms too.
func (l *list) weight(w int32) float32 { return l.count[w] / (l.count[w] + 20) }

// sharesOnlyPrefix reports whether the supposed stem of two words is really a prefix. Indonesian terbesar and terbanyak
// share terb-, but they are ter- on the commoner words besar and banyak.
func (l *list) sharesOnlyPrefix(r relation) bool {
	const shortestCore = 4
	for n := max(2, r.stemLength-1); r.end == suffix && n <= r.stemLength; n++ {
		if !slices.ContainsFunc(r.words[:], func(w int32) bool {
			rest := l.at[suffix].Letters(w)[n:]
			if len(rest) < shortestCore {
				return true
			}
			core, found := l.byLetters[string(rest)]
			return !found || l.count[core] < l.count[w]
		}) {
			return true
		}
	}
	return false
}

// addsWord reports whether the supposed suffix of either word is a common word, perhaps after a linking element. Such a
// word is a compound and not a form, however many stems take that ending: Argumentname is no form of Argument.
func (l *list) addsWord(r relation) bool {
	const longestJoint, leastCount = 2, 10
	for _, w := range r.words {
		letters := l.at[suffix].Letters(w)
		for n := r.stemLength; r.end == suffix && n <= min(r.stemLength+longestJoint, len(letters)); n++ {
			head, found := l.byLetters[string(letters[n:])]
			if found && word.MayBeHead(l.spellings[head]) && l.count[head] >= max(leastCount, l.count[w]) {
				return true
			}
		}
	}
	return false
}
