package discover

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"wordkin.example/wordkin/internal/affix"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A variantSearch finds the bases that differ from a word in its suffix and in one more place. That is a prefix, which
// makes a circumfix (machen, gemacht), or a letter of the stem, which is an alternation (sprechen, Spruch). It tries
// only the prefixes and changes of suffix that are well supported among the simpler pairs.
type variantSearch struct {
	*list
	suffixes      *affix.Miner
	suffixChanges map[[2]int32]affix.Support // by the two endings, in either order
	prefixes      map[int32]affix.Support    // those that are added to whole words
	alternations  []alternation              // counted from 1, since 0 stands for none
}

// An alternation is a change of one letter inside stems.
type alternation struct {
	base, derived rune
	affix.Support
}

func newVariantSearch(l *list, suffixes *affix.Miner, pairs []pair) *variantSearch {
	v := &variantSearch{list: l, suffixes: suffixes, suffixChanges: map[[2]int32]affix.Support{}, prefixes: map[int32]affix.Support{}}
	least := max(3, float32(v.Len())/5000)
	for i := range pairs {
		p := &pairs[i]
		if p.support.Reliable < least {
			continue
		}
		a, t := v.affixesOf(p), p.support
		if a.derivedPrefix == 0 {
			v.suffixChanges[[2]int32{a.baseSuffix, a.derivedSuffix}] = t
			v.suffixChanges[[2]int32{a.derivedSuffix, a.baseSuffix}] = t
		} else if a.basePrefix == 0 {
			v.prefixes[a.derivedPrefix] = t
		}
	}
	return v
}

// follow looks for bases of word w in the trie of beginnings. It starts at the node stem, and walks down along the
// letters of w, beginning at position from. At each node from position firstOffer on, it offers the bases of that stem
// whose suffix is known to alternate with the rest of w. For gemacht, it starts at the root after ge-, reaches mach, and
// offers machen, since -en alternates with -t.
//
// It reports whether the letters, followed to their end, spell a word of the list.
func (v *variantSearch) follow(w, stem int32, from, firstOffer int, offer func(p pair, suffixChange affix.Support, sharing int32)) bool {
	letters := v.Letters(w)
	for at := from; ; at++ {
		if length := len(letters) - at; at >= firstOffer && length <= longestAffix {
			suffix := v.Endings.At(w, length)
			for _, base := range v.suffixes.Bases(stem) {
				if base.Word == w || suffix != 0 && base.Next == letters[at] {
					continue
				}
				if t, ok := v.suffixChanges[[2]int32{base.Affix, suffix}]; ok {
					baseCut, derivedCut := cut{suffix: int16(v.suffixes.AffixLength(base.Affix))}, cut{suffix: int16(length)}
					offer(pair{base: base.Word, derived: w, baseCut: baseCut, derivedCut: derivedCut}, t, v.Beginnings.Nodes[stem].Count)
				}
			}
		}
		if at == len(letters) {
			return v.Beginnings.Nodes[stem].IsWord
		}
		if stem = v.Beginnings.Child(stem, letters[at]); stem == 0 {
			return false
		}
	}
}

// eachWord gathers the pairs that find adds for every step-th word.
func (v *variantSearch) eachWord(ctx context.Context, step int, find func(pairs []pair, w int32) []pair) ([]pair, error) {
	const batch = 512
	found := make([][]pair, (v.Len()+batch-1)/batch)
	err := work.For(ctx, len(found), func(i int) {
		for w := i * batch; w < min((i+1)*batch, v.Len()); w += step {
			found[i] = find(found[i], int32(w))
		}
	})
	return slices.Concat(found...), err
}

// circumfixes finds the pairs that add a prefix and change the suffix at once. It skips a prefix if the rest of the word
// is a word too: unkindness is just un- and kindness, and needs no circumfix on kind.
func (v *variantSearch) circumfixes(ctx context.Context, keep int) ([]pair, error) {
	found, err := v.eachWord(ctx, 1, func(pairs []pair, w int32) []pair {
		for length := 1; length+3 <= v.Length(w); length++ {
			prefix, ok := v.prefixes[v.Beginnings.At(w, length)]
			if !ok {
				continue
			}
			before := len(pairs)
			plainPrefix := v.follow(w, 0, length, length+3, func(p pair, suffixChange affix.Support, sharing int32) {
				p.derivedCut.prefix = int16(length)
				p.score = min(patternScore(prefix), patternScore(suffixChange)) + v.stemScore(v.stemSurprisal(p.base, p.baseCut), sharing)
				pairs = append(pairs, p)
			})
			if plainPrefix {
				pairs = pairs[:before]
			}
		}
		return pairs
	})
	return bestPairs(v.Len(), keep, v.countSupport(found)), err
}

// countSupport sets each pair's support to that of its whole pattern, with both of its changes. It scores the pairs
// again with that, and drops those that score too low.
func (v *variantSearch) countSupport(pairs []pair) []pair {
	supports := map[patternKey]affix.Support{}
	for i := range pairs {
		p := &pairs[i]
		key := patternKey{v.affixesOf(p), p.alternation}
		s := supports[key]
		s.Add(v.Reliability(v.stemSurprisal(p.base, p.baseCut)))
		supports[key] = s
	}
	for i := range pairs {
		p := &pairs[i]
		p.support = supports[patternKey{v.affixesOf(p), p.alternation}]
		p.score = (p.score + patternScore(p.support) - 1.5*learn.Indicator(p.alternation != 0)) / 1.5
	}
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.score < 0 })
}

// learnAlternations finds which letters alternate inside this language's stems, as e and i do in German treffen and
// trifft. On a sample of words it tries every change of one letter that leads to another word's stem, and keeps the
// changes that do so most often.
func (v *variantSearch) learnAlternations(ctx context.Context) error {
	const sample, most = 20000, 8
	found, err := v.eachWord(ctx, 1+v.Len()/sample, func(pairs []pair, w int32) []pair {
		letters := v.Letters(w)
		for at := 2; at < len(letters)-1; at++ {
			stem := v.Beginnings.At(w, at)
			if v.Surprisal(w, 0, at+2) < v.LogSize || v.inSuffix(w, at) {
				continue
			}
			for c := range v.Beginnings.Children(stem) {
				if v.Beginnings.Nodes[c].Letter == letters[at] {
					continue
				}
				before := len(pairs)
				v.follow(w, c, at+1, at+2, func(p pair, _ affix.Support, _ int32) {
					if len(pairs) == before && !v.inSuffix(p.base, at) && v.Length(w)-int(p.derivedCut.suffix) <= at+alternationReach {
						pairs = append(pairs, p)
					}
				})
			}
		}
		return pairs
	})
	// A stem counts once, however many words it has.
	counted, supports := map[[2]int32]bool{}, map[[2]rune]affix.Support{}
	for _, p := range found {
		base, derived := v.Letters(p.base), v.Letters(p.derived)
		at := word.SharedLength(base, derived)
		if stems := [2]int32{v.Beginnings.At(p.base, at+2), v.Beginnings.At(p.derived, at+2)}; !counted[stems] {
			counted[stems] = true
			change := word.Unordered(base[at], derived[at])
			t := supports[change]
			t.Add(v.Reliability(v.stemSurprisal(p.base, p.baseCut) - 3))
			supports[change] = t
		}
	}
	changes := slices.SortedFunc(maps.Keys(supports), func(a, b [2]rune) int {
		return cmp.Or(cmp.Compare(supports[b].Reliable, supports[a].Reliable), slices.Compare(a[:], b[:]))
	})
	v.alternations = []alternation{{}}
	for _, c := range changes[:min(most, len(changes))] {
		if t := supports[c]; t.Reliable >= 3 {
			v.alternations = append(v.alternations, alternation{c[0], c[1], t}, alternation{c[1], c[0], t})
		}
	}
	return err
}

// inSuffix reports whether a word's letters from some position on, or from just before it, are a productive suffix. If
// so, a letter that differs there belongs to the suffix, and is no alternation of the stem.
func (v *variantSearch) inSuffix(w int32, at int) bool {
	for from := max(at-1, 3); from <= at; from++ {
		suffix := v.suffixes.Stats[v.suffixes.AffixAfter(w, from)]
		if suffix.Productivity > max(2, float32(v.Len())/4000, suffix.Words/4) {
			return true
		}
	}
	return false
}

// alternationReach is how far from a stem's end an alternation may begin.
const alternationReach = 5

// alternants finds the pairs whose stems differ by one of the learned alternations.
func (v *variantSearch) alternants(ctx context.Context, keep int) ([]pair, error) {
	found, err := v.eachWord(ctx, 1, func(pairs []pair, w int32) []pair {
		letters := v.Letters(w)
		for at := 1; at < len(letters)-1; at++ {
			for n, a := range v.alternations {
				if letters[at] == a.derived && !v.inSuffix(w, at) {
					pairs = v.appendAlternants(pairs, w, at, uint8(n))
				}
			}
		}
		return pairs
	})
	return bestPairs(v.Len(), keep, v.countSupport(found)), err
}

// appendAlternants supposes that the letter of w at position at comes from the alternation with the given number. It
// undoes that, and appends a pair for each base that it then finds.
func (v *variantSearch) appendAlternants(pairs []pair, w int32, at int, number uint8) []pair {
	a := v.alternations[number]
	stem := v.Beginnings.Child(v.Beginnings.At(w, at), a.base)
	if stem == 0 {
		return pairs
	}
	v.follow(w, stem, at+1, at+2, func(p pair, suffixChange affix.Support, sharing int32) {
		affixes := v.affixesOf(&p)
		base, derived := v.suffixes.Rank(affixes.baseSuffix), v.suffixes.Rank(affixes.derivedSuffix)
		directed := base < derived || base == derived && a.base < a.derived
		if directed && v.Length(w)-int(p.derivedCut.suffix) <= at+alternationReach {
			p.alternation = number
			p.score = min(patternScore(a.Support), patternScore(suffixChange)) + v.stemScore(v.stemSurprisal(p.base, p.baseCut), sharing)
			pairs = append(pairs, p)
		}
	})
	return pairs
}
