package corpus

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"wordkin.example/wordkin/internal/word"
)

const (
	// brokenHyphen stands inside a token where a line ended in a hyphen, until mendHyphens decides what to make of it.
	brokenHyphen = "-" + lineBreak
	// A piece of fewer bytes than this is not taken for a word, since many syllables are spelled like "to" and "in".
	syllable = 3
)

// mendHyphens respells each word that was divided at a line's end, as the rest of the corpus spells it: govern-ment
// loses its hyphen, and well-known keeps it. It makes three passes over the parts' types. The first lists the divided
// words. The second counts how often the corpus has each with a hyphen, without one, and as separate pieces. The third
// rewrites them.
func (t *tokenised) mendHyphens(ctx context.Context, known map[string][]int32) error {
	var mutex sync.Mutex
	counts, words := map[string]*atomic.Int64{}, map[string]bool{}
	err := t.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		if !bytes.Contains(types, []byte(brokenHyphen)) {
			return nil
		}
		mutex.Lock()
		defer mutex.Unlock()
		for text := range typesOf(types) {
			if b, broken := breakIn(text); broken && !words[text] {
				words[strings.Clone(text)] = true
				for _, spelling := range []string{b.closed(), b.hyphenated(), b.left(), b.right(), "-" + b.right()} {
					counts[caseKey(spelling)] = new(atomic.Int64)
				}
			}
		}
		return nil
	})
	if err != nil || len(counts) == 0 {
		return err
	}
	err = t.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		var key []byte
		for text, n := range typesOf(types) {
			if token, tagged := parseTagged(text); tagged {
				text = token.form
			}
			if key = appendCaseKey(key[:0], text); counts[string(key)] != nil {
				counts[string(key)].Add(n.total())
			}
			if at := bytes.LastIndexByte(key, '-'); at > 0 && counts[string(key[at:])] != nil {
				counts[string(key[at:])].Add(n.total())
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	seen := &usage{counts: counts, known: known, tokens: t.tokens, syllables: map[string]bool{}}
	for text := range words {
		b, _ := breakIn(text)
		seen.vote(b)
	}
	err = t.eachTypeList(ctx, func(p *storedPart, types []byte) error { return t.respell(p, types, seen) })
	t.tokens = 0
	for _, p := range t.parts {
		t.tokens += p.tokens
	}
	return err
}

// respell stores a part again with its broken words mended. If one turns out to be two words, such as "Lehr- und", the
// second is added as a new type, and its code is inserted into the sentences.
func (t *tokenised) respell(p *storedPart, types []byte, seen *usage) (err error) {
	mended := make([]byte, 0, len(types))
	var added []byte
	var split []uint32 // the codes of the types that became two words
	code := uint32(firstType)
	for text, n := range typesOf(types) {
		if b, broken := breakIn(text); broken && seen.areApart(b) {
			text, split, added = b.before, append(split, code), appendType(added, b.after, tokenCounts{inside: n.total()})
			p.tokens += n.total()
		} else if broken {
			text = seen.mend(b)
		}
		mended, code = appendType(mended, text, n), code+1
	}
	if p.types, err = t.store.put(append(mended, added...)); err != nil || split == nil {
		return err
	}
	sentences, err := t.store.get(p.sentences, new([]byte))
	if err != nil {
		return err
	}
	longer := make([]byte, 0, len(sentences)+len(sentences)/16)
	for at := 0; at < len(sentences); {
		var next uint32
		next, at = nextCode(sentences, at)
		longer = binary.AppendUvarint(longer, uint64(next))
		if i, found := slices.BinarySearch(split, next); found {
			longer = binary.AppendUvarint(longer, uint64(code)+uint64(i))
		}
	}
	p.sentences, err = t.store.put(longer)
	return err
}

// A brokenWord is what stood on each side of a line's end.
type brokenWord struct{ before, after string }

// breakIn splits a word at the line break in it. It closes up any further breaks, since few words span three lines.
func breakIn(text string) (b brokenWord, broken bool) {
	if b.before, b.after, broken = strings.Cut(text, brokenHyphen); broken {
		b.after = strings.ReplaceAll(b.after, brokenHyphen, "")
	}
	return b, broken && !strings.Contains(text, "\t")
}

func (b brokenWord) closed() string     { return b.before + b.after }
func (b brokenWord) hyphenated() string { return b.before + "-" + b.after }

// left and right are the pieces next to the break.
func (b brokenWord) left() string { return b.before[strings.LastIndexByte(b.before, '-')+1:] }

func (b brokenWord) right() string { return b.after[:strings.IndexAny(b.after+"-", "-'")] }

// usage holds the evidence by which broken words are mended: how often the corpus has each of their possible spellings.
type usage struct {
	counts map[string]*atomic.Int64 // by case key; the key "-like" counts all words that end in -like
	known  map[string][]int32
	tokens int64
	// closed and hyphenated count the broken words that the corpus otherwise has only without a hyphen, and only with one.
	closed, hyphenated int
	syllables          map[string]bool // the second halves of the closed ones, such as ment
}

func (u *usage) of(spelling string) int64 {
	key := caseKey(spelling)
	return u.counts[key].Load() + int64(min(1, len(u.known[key])))
}

func (u *usage) vote(b brokenWord) {
	switch closed, hyphenated := u.of(b.closed()), u.of(b.hyphenated()); {
	case closed > 0 && hyphenated == 0:
		u.closed++
		u.syllables[b.after] = true
	case hyphenated > 0 && closed == 0:
		u.hyphenated++
	}
}

// areApart reports whether the two sides of a break are separate words, as Lehr- and und are in "Lehr- und Lernmittel".
// We recognise a conjunction such as und by its being very common, and yet hardly ever the end of another word.
func (u *usage) areApart(b brokenWord) bool {
	const least, rate = 20, 500
	return len(b.after) >= syllable && b.after == b.right() && u.of(b.closed())+u.of(b.hyphenated()) == 0 &&
		u.of(b.after) >= max(least, u.tokens/rate, rate*u.of("-"+b.after)) && !u.syllables[b.after]
}

// mend returns a broken word with its hyphen or without. It goes by how the corpus spells that word elsewhere, and by
// what the other broken words show. In print any word may be divided, so most hyphens at line ends must be removed. A
// program that wraps lines breaks only at real hyphens, so in its text they must stay.
func (u *usage) mend(b brokenWord) string {
	const habit, common = 5, 10
	left, right := b.left(), b.right()
	closed, hyphenated := u.of(b.closed()), u.of(b.hyphenated())
	var keep bool
	switch {
	case u.hyphenated >= max(habit, u.closed):
		keep = hyphenated > 0 || closed == 0 || closed < common && u.of(right) > 0
	case closed+hyphenated > 0:
		keep = hyphenated > closed
	case !word.IsWordLike(left) || !word.IsWordLike(right), word.Capitalised(right) != word.InCapitals(left):
		keep = true // 70-odd, Baden-Württemberg, EU-wide
	default:
		keep = len(right) >= syllable && u.of(left) > 0 && u.of(right) > 0 && u.closed < max(habit, 2*u.hyphenated)
	}
	if keep {
		return b.hyphenated()
	}
	return b.closed()
}
