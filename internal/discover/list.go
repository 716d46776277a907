package discover

import (
	"context"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/word"
)

// A list is the vocabulary as discovery sees it. Its words are the distinct spellings, letter case aside, so one word
// may stand for several entries. Words are matched without their accents, so that Verkäufer is found as Verkauf plus
// -er. The networks weigh the change of accent afterwards.
type list struct {
	*affix.Index
	vocabulary *word.Vocabulary
	entries    []word.ID // word w stands for entries[w] up to entries[w+1]
	wordOf     []int32   // by entry
	commonest  []word.ID // by word: its most frequent entry

	// These are by word too.
	spellings [][]rune // with their accents
	class     []class  // of the commonest entry
	frequency []float32
}

// A class is what tags and letter case tell about a word.
type class struct {
	pos     word.POS
	capital bool
}

func classOf(e word.Entry) class { return class{e.POS, word.Capitalised(e.Lemma)} }

const classes = 2 * (int(word.Other) + 1)

func (c class) number() int {
	if c.capital {
		return 2*int(c.pos) + 1
	}
	return 2 * int(c.pos)
}

func newList(ctx context.Context, v *word.Vocabulary) (*list, error) {
	l := &list{vocabulary: v, wordOf: make([]int32, v.Len())}
	previous, most := "", 0.0
	for id, e := range v.Entries() {
		if spelling := word.Fold(e.Lemma); id == 0 || spelling != previous {
			previous, most = spelling, -1
			l.entries, l.spellings = append(l.entries, word.ID(id)), append(l.spellings, []rune(spelling))
			l.commonest, l.class, l.frequency = append(l.commonest, word.ID(id)), append(l.class, class{}), append(l.frequency, 0)
		}
		w := len(l.class) - 1
		l.wordOf[id] = int32(w)
		l.frequency[w] += float32(e.Frequency)
		if e.Frequency > most {
			most, l.commonest[w], l.class[w] = e.Frequency, word.ID(id), classOf(e.Entry)
		}
	}
	l.entries = append(l.entries, word.ID(v.Len()))
	var err error
	l.Index, err = affix.NewIndex(ctx, withoutAccents(l.spellings), reliabilityMargin)
	return l, err
}

// reliabilityMargin is how much more surprising than chance a stem must be to count as reliable, in nats.
const reliabilityMargin = 1

func withoutAccents(spellings [][]rune) [][]rune {
	plain, known := make([][]rune, len(spellings)), map[rune]rune{}
	for w, spelling := range spellings {
		plain[w] = slices.Clone(spelling)
		for i, r := range spelling {
			if r >= utf8.RuneSelf {
				if _, ok := known[r]; !ok {
					known[r] = withoutAccent(r)
				}
				plain[w][i] = known[r]
			}
		}
	}
	return plain
}

// withoutAccent returns a letter without its accents. It leaves alone a letter that decomposes into other letters, as a
// Hangul syllable does.
func withoutAccent(r rune) rune {
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) > 1 && unicode.Is(unicode.Mn, parts[1]) {
		return parts[0]
	}
	return r
}
