package discover

import (
	"cmp"
	"context"
	"slices"

	"wordkin.example/wordkin/internal/analogy"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// neighbours is how many Proxinette neighbours of a word may be its base.
const neighbours = 20

// findAnalogies is Hathout's method. It pairs each word with its neighbours, which are the words most like it in
// spelling. Two pairs that differ by the same change form an analogy: kind is to kindness as sad is to sadness. A change
// with enough such pairs is a rule, and each word takes the base that the best supported rule gives it.
func findAnalogies(ctx context.Context, l *list, in Input) ([]pair, error) {
	pairs, err := analogousNeighbours(ctx, l, in)
	if err != nil {
		return nil, err
	}
	support := map[rule.Change]float32{}
	for i := range pairs {
		support[l.derivationOf(&pairs[i]).change]++
	}
	least := leastAnalogies(l)
	for i := range pairs {
		p := &pairs[i]
		p.support.Pairs = support[l.derivationOf(p).change]
		p.kin = p.support.Pairs / (p.support.Pairs + least) * (1 + l.Reliability(l.stemSurprisal(p.base, p.baseCut))) / 2
	}
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.support.Pairs < least })
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.kin, a.kin) })

	families := l.partition(in.Links)
	hasBase := slices.Clone(families.hasBase)
	var tree []pair
	for _, p := range pairs {
		if !hasBase[p.derived] && families.join(p.base, p.derived) {
			hasBase[p.derived] = true
			tree = append(tree, p)
		}
	}
	return tree, nil
}

// leastAnalogies is the support that a rule needs: a longer list has more analogies by chance.
func leastAnalogies(l *list) float32 { return max(2, float32(l.Len())/8000) }

// analogousNeighbours returns the pairs of neighbours that may be links, each cut into stem and affixes. Analogous pairs
// have the same analogy.Signature, so we drop those whose signature is too rare to make a rule.
func analogousNeighbours(ctx context.Context, l *list, in Input) ([]pair, error) {
	words := make([]string, l.Len())
	for w := range words {
		words[w] = string(l.spellings[w])
	}
	type signed struct {
		word      int32
		signature analogy.Signature
	}
	near := make([][]signed, len(words))
	nearest, err := in.Neighbours(ctx, words, neighbours)
	if err == nil {
		err = work.For(ctx, len(words), func(w int) {
			for _, n := range nearest[w] {
				if l.mayBeBase(n, int32(w)) {
					near[w] = append(near[w], signed{n, analogy.SignatureOf(words[n], words[w])})
				}
			}
		})
	}
	if err != nil {
		return nil, err
	}
	counts := map[analogy.Signature]float32{}
	for _, bases := range near {
		for _, n := range bases {
			counts[n.signature]++
		}
	}
	var pairs []pair
	for w, bases := range near {
		for _, n := range bases {
			if counts[n.signature] >= leastAnalogies(l) {
				if p, ok := l.align(n.word, int32(w)); ok {
					pairs = append(pairs, p)
				}
			}
		}
	}
	return pairs, ctx.Err()
}

// mayBeBase decides which word of a pair is the base. It is the shorter one or, of two equally long, the one whose last
// two letters end more words.
func (l *list) mayBeBase(base, derived int32) bool {
	ending := func(w int32) int32 { return l.Endings.NodeAt(w, min(2, l.Length(w))).Count }
	return cmp.Or(cmp.Compare(l.Length(base), l.Length(derived)), cmp.Compare(ending(derived), ending(base)), cmp.Compare(base, derived)) < 0
}

// align cuts two words around their stem, which is the longest beginning of the base that occurs anywhere in the derived
// word. It refuses a stem of fewer than three letters, or one that is not most of the base. That leaves out words which
// share only an affix, such as kindness and sadness, although they form analogies too.
func (l *list) align(base, derived int32) (p pair, ok bool) {
	b, d := l.Letters(base), l.Letters(derived)
	start, length := 0, 0
	for i := range d {
		if n := word.SharedLength(b, d[i:]); n > length {
			start, length = i, n
		}
	}
	p = pair{base: base, derived: derived, baseCut: cut{0, int16(len(b) - length)},
		derivedCut: cut{int16(start), int16(len(d) - start - length)}}
	return p, length >= 3 && 2*length > len(b)
}
