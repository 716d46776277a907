package discover

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/word"
)

// A derivation is a new link whose rule has no number yet.
type derivation struct {
	graph.Link
	change rule.Change
}

// linkEntries turns pairs of words into links between entries. A word may stand for several entries, such as walk_N and
// walk_V, so it chooses the entry at each end. It then adds the conversions among the entries of each word.
func (l *list) linkEntries(tree []pair, known []graph.Link) []derivation {
	type reading struct {
		affixes
		base, derived class
	}
	converted := l.alwaysConverted()
	eachReading := func(p *pair, visit func(r reading, base, derived word.ID)) {
		for base := l.entries[p.base]; base < l.entries[p.base+1]; base++ {
			for derived := l.entries[p.derived]; derived < l.entries[p.derived+1]; derived++ {
				if !converted[base] && !converted[derived] {
					visit(reading{l.affixesOf(p), classOf(l.vocabulary.Entry(base)), classOf(l.vocabulary.Entry(derived))}, base, derived)
				}
			}
		}
	}
	// If a spelling has several entries, we must choose which of them a link joins. The words that have only one show which
	// parts of speech the pattern usually joins: -ness goes from an adjective to a noun.
	votes := map[reading]float32{}
	for i := range tree {
		p := &tree[i]
		readings := float32(l.entries[p.base+1]-l.entries[p.base]) * float32(l.entries[p.derived+1]-l.entries[p.derived])
		eachReading(p, func(r reading, _, _ word.ID) { votes[r] += 1 / (readings * readings) })
	}

	families := newPartition(l.vocabulary.Len(), known, func(id word.ID) int32 { return int32(id) })
	var links []derivation
	ranks := make([]sourceRank, l.vocabulary.Len())
	for id := range ranks {
		if converted[id] {
			ranks[id] = secondary
		}
	}
	add := func(d derivation) {
		if families.join(int32(d.Base), int32(d.Derived)) {
			d.change.From, d.change.To = l.vocabulary.Entry(d.Base).POS, l.vocabulary.Entry(d.Derived).POS
			links = append(links, d)
		}
	}
	for i := range tree {
		d, most := l.derivationOf(&tree[i]), float32(0)
		eachReading(&tree[i], func(r reading, base, derived word.ID) {
			if votes[r] > most {
				most, d.Base, d.Derived = votes[r], base, derived
			}
		})
		add(d)
		ranks[d.Derived] = hasBase
		ranks[d.Base] = max(ranks[d.Base], hasDerivatives)
	}
	for _, k := range known {
		ranks[k.Derived] = hasBase
	}
	for w := range int32(l.Len()) {
		for _, link := range l.conversions(w, ranks) {
			add(derivation{Link: link})
		}
	}
	return links
}

// derivationOf spells out the change that turns the pair's base into its derived word: the two prefixes, the two
// suffixes, and any letters that differ inside the stem.
func (l *list) derivationOf(p *pair) derivation {
	d := derivation{Link: graph.Link{Confidence: p.kin}}
	if p.sibling {
		d.Rank = 1
	}
	var stems [2][]rune
	for i, c := range [2]cut{p.baseCut, p.derivedCut} {
		spelling := l.spellings[[2]int32{p.base, p.derived}[i]]
		d.change.Prefix[i], d.change.Suffix[i] = string(spelling[:c.prefix]), string(spelling[len(spelling)-int(c.suffix):])
		stems[i] = c.stem(spelling)
	}
	base, derived := stems[0], stems[1]
	if slices.Equal(base, derived) {
		return d
	}
	// The change inside the stem keeps at least one letter of the base, so that the rule has something to match.
	for len(base) > 1 && len(derived) > 0 && base[len(base)-1] == derived[len(derived)-1] {
		base, derived = base[:len(base)-1], derived[:len(derived)-1]
	}
	shared := min(word.SharedLength(base, derived), len(base)-1)
	d.change.Infix = [2]string{string(base[shared:]), string(derived[shared:])}
	return d
}
