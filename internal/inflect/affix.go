package inflect

import (
	"math/bits"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// An end is the place where two words differ: walk and walked differ in a suffix, and machen and gemacht in a circumfix.
type end uint8

const (
	suffix end = iota
	prefix
	circumfix // at both ends at once
	ends
)

// These are the limits in letters for suffixes, prefixes and circumfixes. They are strictest for prefixes: those that
// inflect are short, and two words that share only their last two letters mostly do so by chance.
var longestAffix, shortestStem = [ends]int{9, 4, 8}, [ends]int{2, 3, 3}

const (
	// longestContext is how many of a stem's last letters may decide which inflection class it has.
	longestContext = 3
	// mostBases is how many words of a stem the others are paired with. It is high, since any two forms in a paradigm
	// may be the pair that holds it together.
	mostBases = 96
)

// An affixation is what the miner finds at one end of a list's words. For prefixes the words are reversed, so that the
// code can always take the affix to come last.
type affixation struct {
	*affix.Miner
	// frequent counts the words that have each affix, as the miner does, but gives rare words less weight.
	frequent []float32
	// farAffixes has bit n set for a word that is still a word without n+1 letters at its other end. Among suffixes, untied
	// has bit 1 set, because tied is a word.
	farAffixes []uint8
}

// mine finds the stems and affixes at one end of the words. The index must spell them so that this end comes last.
func (l *list) mine(index *affix.Index, e end) *affixation {
	miner := affix.NewMiner(index, affix.Options{
		ShortestStem: shortestStem[e], LongestAffix: longestAffix[e], MostBases: mostBases, Recurrent: true,
		StemWeight: func(words int32) float32 { return learn.Indicator(words > 1) },
	})
	s := &affixation{Miner: miner, frequent: make([]float32, len(miner.Stats)), farAffixes: make([]uint8, l.size())}
	s.EachSplit(func(w, affix int32, stemLength int) {
		if s.Stats[affix].Productivity > 0 { // the others are in no pattern
			s.frequent[affix] += s.StemReliability(w, stemLength) * l.weight(w)
		}
	})
	return s
}

// findFarAffixes marks the words that are another word plus an affix at the opposite end, as untied is.
func (s *affixation) findFarAffixes(opposite *affixation) {
	for stem := range opposite.Stems.Nodes {
		if words := opposite.Bases(int32(stem)); len(words) > 0 && words[0].Affix == 0 {
			for _, w := range words {
				if n := opposite.AffixLength(w.Affix); n > 0 && n <= 8 {
					s.farAffixes[w.Word] |= 1 << (n - 1)
				}
			}
		}
	}
}

// repeated tells whether a pair only repeats another pair, with an affix at the far end of both words. It returns the
// length of that affix, or 0: unties and untied repeat ties and tied, and give 2.
func (s *affixation) repeated(a, b int32, stemLength int) int {
	return bits.Len8(s.farAffixes[a] & s.farAffixes[b] & uint8(1<<min(stemLength, 8)-1))
}

// alike counts the letters that two affixes start with which differ at most in an accent, as in -ón and -ones.
func (s *affixation) alike(affixes [2]int32) (n int) {
	a, b := s.AffixLetters(affixes[0]), s.AffixLetters(affixes[1])
	for n < min(len(a), len(b)) && withoutAccent(a[n]) == withoutAccent(b[n]) {
		n++
	}
	return n
}

func withoutAccent(letter rune) rune {
	if letter >= utf8.RuneSelf {
		letter, _ = utf8.DecodeRuneInString(word.Loose(string(letter)))
	}
	return letter
}
