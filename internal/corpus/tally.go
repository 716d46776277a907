package corpus

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync/atomic"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/work"
)

const needsSpaces = "wordkin needs spaces between words. " +
	"Give Chinese, Japanese, Thai and the like segmented, as CoNLL-U or a vertical file with lemmas"

var (
	errNoWords  = errors.New("there are no words in the corpus")
	errUnspaced = errors.New("most of the text is in a script without spaces; " + needsSpaces)
)

func aboutCorpus(paths []string, err error) error {
	if len(paths) > 1 {
		return fmt.Errorf("%s and the other corpus files: %w", paths[0], err)
	}
	return input.File{Path: paths[0]}.Wrap(0, err)
}

// maxOpenWords is the most words that the default MinCount lets in. If there would be more, it is raised.
const maxOpenWords = 500_000

// defaultMinCount is how often a word must occur to become an entry. It grows as the square root of the corpus's size,
// as the count of the commonest typos does: it is 1 up to half a million tokens, and 5 at 40 million.
func defaultMinCount(tokens int64) int64 {
	if tokens <= 500_000 {
		return 1
	}
	return max(2, int64(math.Ceil(math.Sqrt(float64(tokens)/2e6))))
}

// A seenType is a type with its counts in the whole corpus.
type seenType struct {
	text   string
	key    string // the case key of its spelling or, if tagged, its headword
	counts tokenCounts
}

// A tally holds the types that are common enough to matter, with their counts in the whole corpus. Types with the same
// case key form a group, such as house, House and HOUSE. The tally has every group that is known or whose count reaches
// floor. The sketch lets some rarer groups through too, and those must not affect the result.
type tally struct {
	raw, tagged [][]seenType
	// A word must occur minCount times to be an entry, and floor times to be a context. floor is never the higher.
	minCount, floor int64
}

// A sketch is a count-min sketch with one hash function. Each case key adds its count to the cell that it hashes to, so
// that cell is an upper bound of its count. That shows in fixed memory which types are surely rare, and the many rare
// types of a large corpus need never be held together.
type sketch struct {
	cells []atomic.Uint32
	seed  maphash.Seed
}

// taggedForm is set in the cell of each tagged token's form. It makes the cell's value huge for untagged tokens, so that
// those with the same spelling pass the sketch however rare they are.
const taggedForm = 1 << 31

func (s sketch) cell(key []byte) *atomic.Uint32 {
	return &s.cells[maphash.Bytes(s.seed, key)&uint64(len(s.cells)-1)]
}

func (s sketch) add(key []byte, n, enough int64) {
	if cell := s.cell(key); int64(cell.Load()&^taggedForm) < enough {
		cell.Add(uint32(min(n, enough)))
	}
}

// tally finds the types that are known or common enough, in two passes over the parts' types. The first fills a sketch,
// and the second counts exactly the types that pass it. minCount is 0 for the default.
func (t *tokenised) tally(ctx context.Context, known map[string][]int32, minCount int) (*tally, error) {
	result := &tally{minCount: int64(minCount), floor: defaultMinCount(t.tokens)}
	if minCount > 0 {
		result.floor = min(result.floor, result.minCount)
	}
	cells := min(t.tokens/16+2*int64(len(known)), max(1<<10, t.stored/16))
	bounds := sketch{work.HugePages(make([]atomic.Uint32, 1<<bits.Len64(uint64(cells)))), maphash.MakeSeed()}
	for key := range known {
		bounds.add([]byte(key), result.floor, result.floor)
	}
	if err := t.sketchTypes(ctx, bounds, result.floor); err != nil {
		return nil, err
	}
	if err := t.collectTypes(ctx, bounds, result); err != nil {
		return nil, err
	}
	if minCount <= 0 {
		var totals []int64
		for _, group := range slices.Concat(result.raw, result.tagged) {
			totals = append(totals, groupTotal(group))
		}
		if result.minCount = result.floor; len(totals) > maxOpenWords {
			slices.Sort(totals)
			result.minCount = max(result.floor, totals[len(totals)-1-maxOpenWords]+1)
		}
		result.floor = result.minCount
	}
	return result, nil
}

// sketchTypes fills the sketch, and refuses a corpus that has no words to find.
func (t *tokenised) sketchTypes(ctx context.Context, bounds sketch, floor int64) error {
	var allWords, allUnspaced atomic.Int64
	err := t.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		var key []byte
		var words, unspaced int64
		for text, counts := range typesOf(types) {
			words += counts.total()
			if token, ok := parseTagged(text); ok {
				key = appendCaseKey(key[:0], token.form)
				bounds.cell(key).Or(taggedForm)
				text = token.headword()
			} else if isUnspaced(text) {
				unspaced += counts.total()
			}
			key = appendCaseKey(key[:0], text)
			bounds.add(key, counts.total(), floor)
		}
		allWords.Add(words)
		allUnspaced.Add(unspaced)
		return nil
	})
	switch {
	case err != nil:
		return err
	case allWords.Load() == 0:
		return errNoWords
	case 2*allUnspaced.Load() > allWords.Load():
		return errUnspaced
	}
	return nil
}

func groupTotal(group []seenType) (total int64) {
	for _, s := range group {
		total += s.counts.total()
	}
	return total
}

func compareKey(group []seenType, key string) int { return strings.Compare(group[0].key, key) }
