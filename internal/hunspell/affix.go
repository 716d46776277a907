package hunspell

import (
	"cmp"
	"strings"
)

// A side is the end of a word at which an affix stands.
type side bool

const (
	front side = false
	back  side = true
)

// at returns the byte of text that is i bytes in from this side.
func (s side) at(text string, i int) byte {
	if s == back {
		return text[len(text)-1-i]
	}
	return text[i]
}

// compare orders affixes by what they add, read from this side inwards, and then by what they strip.
func (s side) compare(a, b affix) int {
	if a.add == b.add {
		return strings.Compare(a.strip, b.strip)
	}
	for i := range min(len(a.add), len(b.add)) {
		if c := cmp.Compare(s.at(a.add, i), s.at(b.add, i)); c != 0 {
			return c
		}
	}
	return len(a.add) - len(b.add)
}

// attach returns base with an affix on it, if the affix fits it. A nil affix leaves it as it is.
func (t *tables) attach(side side, a *affix, base string) (form string, fits bool) {
	if a == nil {
		return base, true
	}
	if len(base) == len(a.strip) && !t.fullStrip || !t.conditions[a.condition].matches(side, base) {
		return "", false
	}
	if side == front {
		rest, fits := strings.CutPrefix(base, a.strip)
		return a.add + rest, fits
	}
	rest, fits := strings.CutSuffix(base, a.strip)
	return rest + a.add, fits
}

// An analysis is an entry with its affixes, any of which may be nil. The inner suffix is next to the stem, and the outer
// one follows it: drink-able-s. There is an outer suffix only if there is an inner one.
type analysis struct {
	entry                *entry
	prefix, inner, outer *affix
}

// permits reports whether the flags of an entry and of its affixes let them stand together as a word. It does not check
// that the affixes fit the stem's letters.
func (t *tables) permits(a analysis) bool {
	var none flagSet
	stem, prefix, inner, outer := t.flags(a.entry), &none, &none, &none
	if a.prefix != nil {
		prefix = t.continuation(a.prefix)
	}
	if a.inner != nil {
		inner = t.continuation(a.inner)
	}
	if a.outer != nil {
		outer = t.continuation(a.outer)
	}
	switch {
	case (stem.traits|prefix.traits|inner.traits|outer.traits)&onlyInCompound != 0:
		return false
	case a.prefix == nil && a.inner == nil:
		return !stem.is(needAffix)
	case a.inner == nil:
		// Hunspell lets half a circumfix pass here, and Indonesian relies on it.
		return stem.has(a.prefix.flag) && !prefix.is(needAffix)
	case a.outer != nil && !inner.has(a.outer.flag):
		return false
	case a.outer == nil && inner.is(needAffix) && (a.prefix == nil || prefix.is(needAffix)):
		return false
	case a.prefix == nil:
		return stem.has(a.inner.flag) && !inner.is(circumfix)
	case !a.prefix.crossProduct || a.outer != nil && !a.outer.crossProduct:
		return false
	case outer.has(a.prefix.flag):
		return stem.has(a.inner.flag) && !inner.is(circumfix)
	case prefix.is(circumfix) != inner.is(circumfix):
		return false
	}
	// The entry need not have both flags: a prefix may license the suffix, or a suffix the prefix.
	return a.inner.crossProduct && (stem.has(a.inner.flag) || prefix.has(a.inner.flag)) &&
		(stem.has(a.prefix.flag) || inner.has(a.prefix.flag))
}
