package tree

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// This file finds the affix of a link that has no written rule. The letters that differ are seldom the whole affix:
// French chanter and chanteur differ only in -r and -ur, but the suffix is -eur. So we list each link's possible cuts,
// and choose those with which few suffixes and few changes of stem account for all the links.

// A Derivation is a link whose affix is not yet known: two spellings without letter case, and the change between them.
type Derivation struct {
	Base, Derived string
	Change        rule.Change
}

// Align finds what changes between two spellings. It takes the longest run of letters that they share, accents aside,
// as the stem, and what stands before and after it as the change. For happy and unhappiness the stem is happ: un is
// added before it, and y becomes iness.
func Align(base, derived string) Derivation {
	d := Derivation{Base: word.Fold(base), Derived: word.Fold(derived)}
	a, b := []rune(d.Base), []rune(d.Derived)
	x, y := []rune(word.Loose(d.Base)), []rune(word.Loose(d.Derived))
	if len(x) != len(a) || len(y) != len(b) {
		x, y = a, b
	}
	var i, j, length int
	for from := range x {
		for to := range y {
			// Stems mostly change near their ends, so a run from further inside the base must be three letters longer to win.
			if n := word.SharedLength(x[from:], y[to:]); n > length && (from == 0 || n > length+2) {
				i, j, length = from, to, n
			}
		}
	}
	d.Change.Prefix, d.Change.Suffix = [2]string{string(a[:i]), string(b[:j])}, [2]string{string(a[i+length:]), string(b[j+length:])}
	return d
}

// An Affixed says what a derivation adds, where a linguist would cut.
type Affixed struct {
	// Affix is as graph.Rule has it, or "" if nothing is added.
	Affix string
	// Sibling says that the base loses an affix of its own, so both words are made from a third: baptism, baptist.
	Sibling bool
	// Change is the derivation's change, widened to hold the whole suffix: er to eur for chanteur, and not r to ur.
	Change rule.Change
}

// FindAffixes says what affix each derivation adds. It cuts the words so that few affixes and few changes of stem account
// for them all. Spellings that depend on the stem, such as Hungarian -ban and -ben, are named as one affix.
func FindAffixes(all []Derivation) []Affixed {
	cuts := cutSuffixes(all)
	var prefixes, suffixes []use
	added, dropped := map[string]int{}, map[string]int{}
	for i, d := range all {
		if p := d.Change.Prefix[1]; p != "" {
			prefixes = append(prefixes, use{p, d.Base, d.Base})
		}
		if c := cuts[i]; c.suffix != "" {
			suffixes = append(suffixes, use{c.suffix, d.Base, word.Reverse(strings.TrimSuffix(d.Derived, c.suffix))})
			added[c.suffix]++
			dropped[c.dropped]++
		}
		if p := d.Change.Prefix; p[0] != "" {
			dropped[p[0]+"-"]++
		} else {
			added[p[1]+"-"]++
		}
	}
	// If the base drops an affix of its own, the two words are siblings. But dropping an ending such as the -er of a
	// French infinitive does not count. We tell the two apart by counting: a true affix is added at least as often as it
	// is dropped.
	isAffix := func(s string) bool { return utf8.RuneCountInString(s) > 2 && added[s] > 1 && added[s] >= dropped[s] }
	prefixNames, suffixNames := groupSpellings(prefixes, "%s-"), groupSpellings(suffixes, "-%s")
	found := make([]Affixed, len(all))
	for i, d := range all {
		if found[i].Change = d.Change; d.Change.Suffix[1] == d.Derived { // good and better share no stem
			continue
		}
		c := cuts[i]
		if strings.HasSuffix(d.Base, c.dropped) && len(c.suffix) > len(d.Change.Suffix[1]) {
			d.Change.Suffix = [2]string{c.dropped, c.suffix}
		}
		found[i] = Affixed{
			Affix:   strings.TrimSpace(prefixNames[d.Change.Prefix[1]] + " " + suffixNames[c.suffix]),
			Sibling: c.suffix != "" && isAffix(c.dropped) || isAffix(d.Change.Prefix[0]+"-"), Change: d.Change,
		}
	}
	return found
}

// A cut is one way to explain a change of ending: the stem drops some letters, gains others, and takes a suffix. From
// able to ability, the stem may drop le, gain il and take -ity. prior is how plausible the cut is on its own.
type cut struct {
	stemChange
	suffix string
	prior  float64
}

type stemChange struct{ dropped, gained string }

// These factors lower a cut's prior. gainedLetter applies for each letter that the stem gains. retakenLetter applies
// for each letter that the stem drops only to get it back in the suffix, as chanter does with the e of -eur. loneLetter
// applies to a suffix of one letter, which is more often the end of a longer one.
const gainedLetter, retakenLetter, loneLetter = 0.12, 0.7, 0.2

// possibleCuts lists the ways to explain a derivation's change of ending. The first takes just the added letters as the
// suffix: -ur for chanter and chanteur. The others give some of them to the stem (-r), or take letters from it (-eur,
// -teur).
func possibleCuts(d Derivation) (cuts []cut) {
	const mostRetaken = 3
	dropped, added := d.Change.Suffix[0], []rune(d.Change.Suffix[1])
	if len(added) == 0 {
		return []cut{{stemChange: stemChange{dropped: dropped}, prior: 1}}
	}
	stem := []rune(strings.TrimSuffix(d.Derived, string(added)))
	for n := range added {
		c := cut{stemChange{dropped, string(added[:n])}, string(added[n:]), math.Pow(gainedLetter, float64(n))}
		// A doubled letter (stop, stopper) is the same change whichever letter it is, so all such cuts get one name.
		if n == 1 && dropped == "" && len(stem) > 0 && added[0] == stem[len(stem)-1] {
			c.gained, c.prior = "its last letter again", 1
		}
		if utf8.RuneCountInString(c.suffix) == 1 {
			c.prior *= loneLetter
		}
		cuts = append(cuts, c)
	}
	for n := 1; n <= mostRetaken && len(stem)-n >= 3; n++ {
		if retaken := string(stem[len(stem)-n:]); strings.HasSuffix(d.Base, retaken+dropped) {
			cuts = append(cuts, cut{stemChange{dropped: retaken + dropped}, retaken + string(added), math.Pow(retakenLetter, float64(n))})
		}
	}
	return cuts
}

// A candidate is a cut whose suffix and change of stem are numbered, since a large lexicon has millions of cuts and it
// is slow to look up their strings in every round. share is the current probability that this is its link's true cut.
type candidate struct {
	suffix, change int32
	prior, share   float64
}

// A numbering gives values the numbers from 0, in the order in which it meets them.
type numbering[T comparable] struct {
	numbers map[T]int32
	values  []T
}

func (n *numbering[T]) of(value T) int32 {
	number, known := n.numbers[value]
	if !known {
		number = int32(len(n.values))
		n.numbers[value], n.values = number, append(n.values, value)
	}
	return number
}

// estimateShares sets each candidate's share by expectation maximisation, and returns the expected count of each suffix
// and each change of stem. In every round, a cut's share is proportional to its prior, times how often other links had
// its suffix in the round before, times how often they had its change.
func estimateShares(candidates [][]candidate, suffixCount, changeCount int) (suffixes, changes []float64) {
	const rounds = 12
	for round := range rounds {
		newSuffixes, newChanges := make([]float64, suffixCount), make([]float64, changeCount)
		for _, cuts := range candidates {
			total := 0.0
			for k, c := range cuts {
				if cuts[k].share = c.prior; round > 0 { // less its own share: a link is no evidence for its own cut
					cuts[k].share *= (max(suffixes[c.suffix]-c.share, 0) + 0.01) * (max(changes[c.change]-c.share, 0) + 0.01)
				}
				total += cuts[k].share
			}
			for k, c := range cuts {
				cuts[k].share = c.share / total
				newSuffixes[c.suffix] += cuts[k].share
				newChanges[c.change] += cuts[k].share
			}
		}
		suffixes, changes = newSuffixes, newChanges
	}
	return suffixes, changes
}

// cutSuffixes chooses one cut for each derivation. It assumes that a word's suffix and its change of stem are chosen
// independently, so a cut is likely if each of the two is common. Chanteur comes out as chant + -eur, since other stems
// take -eur, and other suffixes also drop -er.
func cutSuffixes(all []Derivation) []cut {
	suffixNames, changeNames := numbering[string]{numbers: map[string]int32{}}, numbering[stemChange]{numbers: map[stemChange]int32{}}
	candidates := make([][]candidate, len(all))
	for i, d := range all {
		cuts := possibleCuts(d)
		candidates[i] = make([]candidate, len(cuts))
		for k, c := range cuts {
			candidates[i][k] = candidate{suffix: suffixNames.of(c.suffix), change: changeNames.of(c.stemChange), prior: c.prior}
		}
	}
	suffixes, changes := estimateShares(candidates, len(suffixNames.values), len(changeNames.values))
	likeliest, together := make([]candidate, len(all)), map[[2]int32]float64{}
	for i, cuts := range candidates {
		likeliest[i] = slices.MaxFunc(cuts, func(a, b candidate) int { return cmp.Compare(a.share, b.share) })
		together[[2]int32{likeliest[i].change, likeliest[i].suffix}]++
	}
	// The likeliest cut is suspect if its change of stem hardly occurs with any other suffix, since the two are then not
	// independent. In that case we prefer a shorter and commoner suffix, and let the stem change more: ability is abil +
	// -ity, and not ab + -ility.
	chosen := make([]cut, len(all))
	for i, c := range likeliest {
		suffix, both := suffixNames.values[c.suffix], together[[2]int32{c.change, c.suffix}]
		exclusive := changeNames.values[c.change].dropped != "" && both > 0.7*changes[c.change]
		// If the suffix occurs with no other change either, nothing supports giving it letters of the stem. So farmers is
		// farmer + -s, and not farm + -ers.
		if exclusive && len(suffix) > len(all[i].Change.Suffix[1]) && both >= math.Floor(suffixes[c.suffix]+0.5) {
			c = candidates[i][0]
		}
		for _, other := range candidates[i] {
			shorter := suffixNames.values[other.suffix]
			if exclusive && len(shorter) < len(suffix) && utf8.RuneCountInString(shorter) > 2 && suffixes[other.suffix] > suffixes[c.suffix] {
				c = other
			}
		}
		chosen[i] = cut{changeNames.values[c.change], suffixNames.values[c.suffix], c.prior}
	}
	return chosen
}
