//go:build unix

package main

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// The generated corpus is in a made-up language, which behaves like real text in the ways that matter to a build.
//
// It has 120 function words, and no limit on its stems. Their ranks follow a Pareto law, so the vocabulary grows with
// about the 0.6th power of the text's length, as a web corpus's does. Each stem has its own derivatives and belongs to a
// topic. Each sentence favours one topic, so that kin have contexts in common.
const (
	functionWords = 120
	topics        = 200
	headStems     = 150 // roughly how many stems are common
	tailExponent  = 0.6
)

var (
	onsets   = strings.Fields("b bl br d dr f fl g gr h j k kl kr l m n p pl pr r s sch sp st t tr v w z")
	vowels   = strings.Fields("a e i o u a e i o u au ei ä ü")
	codas    = append(strings.Fields("ch ck f g l lt m n nd ng p r rt s t"), "", "", "", "", "")
	prefixes = strings.Fields("un ver be ent auf vor mis zer")
	suffixes = strings.Fields("ung er lich keit ig isch bar heit los sam ling tum haft ei chen ist ismus ieren al iv schaft nis ant eur")
	endings  = []string{"", "", "", "", "", "", "", "", "", "en", "en", "en", "e", "e", "s", "te"}
)

// dice turns one hash into a few random choices. A stem's letters are drawn from the hash of its rank, so it is always
// spelled the same, and no vocabulary need be stored.
type dice uint64

func diceFor(n uint64) dice {
	n = (n + 1) * 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	return dice(n ^ n>>27)
}

func (d *dice) roll(sides int) int {
	high, low := bits.Mul64(uint64(*d), uint64(sides))
	*d = dice(low)
	return int(high)
}

func (d *dice) pick(choices []string) string { return choices[d.roll(len(choices))] }

func appendStem(text []byte, rank uint64, syllables int) []byte {
	d := diceFor(rank)
	for range syllables {
		text = append(append(text, d.pick(onsets)...), d.pick(vowels)...)
	}
	return append(text, d.pick(codas)...)
}

func appendContentWord(text []byte, random *rand.Rand, topic uint64) []byte {
	chance := dice(random.Uint64())
	rank := uint64(min(1e15, headStems*(math.Exp(random.ExpFloat64()/tailExponent)-1)))
	if chance.roll(2) == 0 {
		rank += topic - rank%topics
	}
	// Half of the tokens are the stem, a quarter its first derivative, and so on.
	derivative := uint64(min(8, bits.TrailingZeros32(random.Uint32())))
	affixes := diceFor(rank<<4 | derivative)
	prefixed := derivative > 0 && affixes.roll(4) == 0
	if prefixed {
		text = append(text, affixes.pick(prefixes)...)
	}
	text = appendStem(text, rank+functionWords, 1+bits.Len64(rank)/9)
	if derivative > 0 && (!prefixed || derivative > 3) {
		text = append(text, affixes.pick(suffixes)...)
	}
	return append(text, chance.pick(endings)...)
}

// appendSentence appends a line of n words.
func appendSentence(text []byte, random *rand.Rand, n int) []byte {
	start, topic := len(text), random.Uint64N(topics)
	for range n {
		if chance := dice(random.Uint64()); chance.roll(100) < 45 {
			text = appendStem(text, uint64(chance.roll(1+chance.roll(1+chance.roll(functionWords)))), 1)
		} else if text = appendContentWord(text, random, topic); chance.roll(8) == 0 {
			text = append(text, ',')
		}
		text = append(text, ' ')
	}
	if text[start] < 0x80 {
		text[start] -= 'a' - 'A'
	}
	return append(text[:len(text)-1], ".\n"...)
}
