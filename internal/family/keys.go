package family

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A builder works out keys by joining nodes into groups, one level after another. The words of a group share a key.
// Each entry is a node, and each spelling points to the node that it is read as.
//
// A correction may name a word that is no entry, such as news in "apart news new" if that is only a form of new. Such a
// word gets an extra node, numbered after the entries, so that it can be joined or kept apart on its own.
type builder struct {
	homographs
	spellings []inflect.Spelling
	overlaps  []inflect.Overlap
	nodes     int
	// allowed refuses the joins that corrections and labels forbid. It is separate from groups because it knows the user's
	// joins from the start, even those that take effect only at a later level.
	allowed *Partition
	// groups has the joins of the levels so far.
	groups *graph.Sets
	// derived marks the nodes that a correction or an inflection puts under another. Such a node is a poor choice for its
	// group's key.
	derived []bool
	// depth gives, for each lead, the fewest links from a family's root to any of its homographs.
	depth []int
}

// NewKeys works out the key of every lemma and form at each of the four levels. It starts with a group for each entry,
// and each level joins whole groups of the level before it:
//
//   - The lemma level has only the forms of one word: employs, employ.
//   - The search level adds the words for the same thing or idea: employment (keys_search.go).
//   - The family level adds the other links inside a coherent family, unless their rule is marked as learned: employer.
//   - The root level adds all the remaining links, and homographs. So department gets the key part.
//
// After each level, one spelling of each group is picked as its key. Links are followed strongest first, so if a
// correction keeps two words apart, it is the weakest link between them that is refused.
//
// negating lists the language's negating suffixes, such as -less, for the links whose rules do not say what they add.
//
// Stemming a key again does not change it, and the levels nest. For every word w, in any letter case, and levels a
// below b:
//
//	key(key(w)) = key(w)
//	key_b(key_a(w)) = key_b(w)
func NewKeys(l *lexicon.Lexicon, forms []word.Form, corrections Corrections, negating []string) *lexicon.Keys {
	words, g, forest := l.Vocabulary, l.Graph, SplitterOf(l).Forest(max(l.Threshold(), float32(l.Manifest.KeyThreshold)))
	b := &builder{homographs: newHomographs(words, g, forest), nodes: words.Len()}
	b.spellings, b.overlaps = inflect.Choose(words, forms, b.lead, b.mayBeKin)
	b.measureDepth()
	detached, formPairs := b.readAsForms(corrections, b.detach(corrections))
	joins := b.pairs(corrections, Join)
	b.allowed = NewPartition(b.nodes, b.pairs(corrections, Apart))
	b.groups, b.derived = graph.NewSets(b.nodes), make([]bool, b.nodes)
	b.applyUserDecisions(l, slices.Concat(joins, formPairs))

	search := newSearchRule(l, negating)
	links := slices.Clone(g.Links)
	slices.SortStableFunc(links, Strongest)
	keys := &lexicon.Keys{Spellings: b.display()}
	for _, s := range b.spellings {
		keys.Folded = append(keys.Folded, s.Folded)
	}
	keys.Bases = map[int32]int32{}
	for _, l := range g.Links {
		derived, _ := keys.Find(word.Fold(words.Lemma(l.Derived)))
		if base, _ := keys.Find(word.Fold(words.Lemma(l.Base))); l.Rank == 0 && base != derived {
			keys.Bases[int32(derived)] = int32(base)
		}
	}
	pending := [...]func(){
		table.Lemma:  func() { b.joinInflections(detached, links) },
		table.Search: func() { b.joinSearchable(search, joins, links) },
		table.Family: func() { b.joinFamilies(links) },
		table.Root:   func() { b.releaseLookAlikes(l.Manifest.Labels); b.joinAll(links) },
	}
	keys.RuleLevels = slices.Repeat([]table.Level{table.NoLevel}, len(g.Rules))
	for level, join := range pending {
		join()
		keys.Keys[level], keys.Ambiguous[level] = b.keys()
		b.admitRules(keys.RuleLevels, table.Level(level))
	}
	return keys
}

// A detachment is the extra node of a form that a correction names, with the entries that it is a form of. It joins the
// first of them that the corrections allow.
type detachment struct {
	node     word.ID
	readings []word.ID
}

func (b *builder) find(folded string) (int, bool) { return inflect.FindSpelling(b.spellings, folded) }

// ownsSpelling reports whether a spelling is the lemma of the node that it is read as, as walk is and walked is not. An
// extra node always owns its spelling.
func (b *builder) ownsSpelling(s inflect.Spelling) bool {
	return int(s.Entry) >= b.words.Len() || word.Fold(b.words.Lemma(s.Entry)) == s.Folded
}

// detach gives a node of its own to each word of the corrections that is a form or is unknown, so that it can be joined
// or kept apart.
func (b *builder) detach(corrections Corrections) []detachment {
	var detached []detachment
	for _, c := range corrections {
		for _, e := range c.Words {
			folded := word.Fold(e.Lemma)
			i, known := b.find(folded)
			switch {
			case !known:
				b.spellings = slices.Insert(b.spellings, i, inflect.Spelling{Folded: folded, Written: e.Lemma})
			case b.ownsSpelling(b.spellings[i]):
				continue
			default:
				s := b.spellings[i]
				detached = append(detached, detachment{word.ID(b.nodes), append([]word.ID{s.Entry}, s.Others...)})
			}
			b.spellings[i].Entry = word.ID(b.nodes)
			b.nodes++
		}
	}
	return detached
}

func (b *builder) pairs(corrections Corrections, kind Directive) [][2]word.ID {
	var pairs [][2]word.ID
	for x, y := range corrections.Pairs(kind) {
		i, _ := b.find(word.Fold(x.Lemma))
		j, _ := b.find(word.Fold(y.Lemma))
		if i != j {
			pairs = append(pairs, [2]word.ID{b.spellings[i].Entry, b.spellings[j].Entry})
		}
	}
	return pairs
}

// merge puts two nodes in one group unless a correction forbids it, and reports whether it did.
func (b *builder) merge(x, y word.ID) bool {
	if !b.allowed.Join(x, y) {
		return false
	}
	b.groups.Join(x, y)
	return true
}

// join is merge, and also notes that the derived word should not be chosen as the group's key.
func (b *builder) join(base, derived word.ID) bool {
	if !b.merge(base, derived) {
		return false
	}
	if int(derived) >= len(b.lead) || int(base) >= len(b.lead) {
		b.derived[derived] = true
	} else if b.lead[base] != b.lead[derived] {
		b.derived[b.lead[derived]] = true
	}
	return true
}

func (b *builder) joinLinks(links []graph.Link, follow func(graph.Link) bool) {
	for _, l := range links {
		if follow(l) {
			b.merge(l.Base, l.Derived)
		}
	}
}

func (b *builder) measureDepth() {
	own := make([]int, len(b.lead))
	b.depth = slices.Repeat([]int{math.MaxInt32}, len(b.lead))
	for _, t := range b.forest.Trees {
		for _, node := range t {
			if node.Parent != word.None {
				own[node.Entry] = own[node.Parent] + 1
			}
			b.depth[b.lead[node.Entry]] = min(b.depth[b.lead[node.Entry]], own[node.Entry])
		}
	}
}

// joinInflections makes the lemma level. Most forms need no joining, since their spellings point to their lemma's node.
// Two kinds have nodes of their own, and each is joined to one lemma here. They are the forms that corrections name,
// and the entries that an inflection link puts under another, as in a lexicon file of format 1.
func (b *builder) joinInflections(detached []detachment, links []graph.Link) {
	for _, d := range detached {
		for _, entry := range d.readings {
			if b.join(entry, d.node) {
				break
			}
		}
	}
	for _, l := range links {
		if l.Kind == graph.Inflection && b.lead[l.Derived] == l.Derived && !b.derived[l.Derived] && b.related(l.Base, l.Derived) {
			b.join(b.lead[l.Base], l.Derived)
		}
	}
}

// joinFamilies makes the family level. It follows the links inside a coherent family. A learned rule's link is followed
// only if the user vouches for it.
func (b *builder) joinFamilies(links []graph.Link) {
	b.joinLinks(links, func(l graph.Link) bool {
		return b.related(l.Base, l.Derived) && (!b.graph.Rules[l.Rule].Learned || l.Vouched())
	})
}

// joinAll makes the root level, which follows every link. It joins homographs too, so that linked entries share a key
// whichever of them a spelling is read as.
func (b *builder) joinAll(links []graph.Link) {
	b.joinLinks(links, func(graph.Link) bool { return true })
	for id, lead := range b.lead {
		b.join(lead, word.ID(id))
	}
}

// display returns each spelling as it would be written as a key. A lemma gets the capitals of its lead entry.
func (b *builder) display() []string {
	shown := make([]string, len(b.spellings))
	for i, s := range b.spellings {
		shown[i] = s.Written
		if int(s.Entry) < b.words.Len() && b.ownsSpelling(s) {
			shown[i] = b.words.Lemma(s.Entry)
		}
	}
	return shown
}

// keys picks the spelling that stands for each group, and returns the index of every spelling's key. It prefers the
// lemma nearest its tree's root, such as govern, then the commonest spelling, and then the shortest. The key must be a
// spelling that is itself read as a member of the group, or stemming the key would give another word.
//
// ambiguous counts the spellings that have another reading in a different group, as saw does.
func (b *builder) keys() (keys []int32, ambiguous int) {
	rank := func(s inflect.Spelling) int {
		switch {
		case !b.ownsSpelling(s):
			return math.MaxInt
		case b.derived[s.Entry]:
			return math.MaxInt - 1
		case int(s.Entry) < len(b.depth):
			return b.depth[s.Entry]
		}
		return 0
	}
	best := slices.Repeat([]int32{-1}, b.nodes)
	for i, s := range b.spellings {
		group := b.groups.Find(s.Entry)
		if slices.ContainsFunc(s.Others, func(other word.ID) bool { return b.groups.Find(other) != group }) {
			ambiguous++
		}
		if best[group] >= 0 {
			rival := b.spellings[best[group]]
			if cmp.Or(cmp.Compare(rank(s), rank(rival)), cmp.Compare(rival.Frequency, s.Frequency),
				cmp.Compare(utf8.RuneCountInString(s.Folded), utf8.RuneCountInString(rival.Folded))) >= 0 {
				continue
			}
		}
		best[group] = int32(i)
	}
	keys = make([]int32, len(b.spellings))
	for i, s := range b.spellings {
		keys[i] = best[b.groups.Find(s.Entry)]
	}
	return keys, ambiguous
}

// admitRules decides which rules may give an unknown word its base's key at this level, and enters the level for those
// that have none yet. If over two thirds of the known words in -ness share their base's key here, a new one should too.
// The root level also takes any rule with several links.
func (b *builder) admitRules(levels []table.Level, level table.Level) {
	const most, several = 2.0 / 3, 3
	kept, all := make([]float64, len(levels)), make([]float64, len(levels))
	for _, l := range b.graph.Links {
		all[l.Rule]++
		if b.groups.Find(l.Base) == b.groups.Find(l.Derived) {
			kept[l.Rule]++
		}
	}
	for i, rule := range b.graph.Rules {
		trusted := level == table.Root && all[i] >= several || level > table.Lemma && kept[i] > most*(all[i]+1)
		// At the search level the rule's meaning must allow it too. Its known words may share a key for other reasons, as
		// German Studierende does because it is also a form of studieren.
		if level == table.Search && !rule.Meaning.KeepsIdea(word.Untagged, word.Untagged) {
			continue
		}
		if levels[i] == table.NoLevel && rule.Definition != "" && trusted {
			levels[i] = level
		}
	}
}
