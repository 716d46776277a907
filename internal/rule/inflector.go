package rule

import (
	"slices"
	"sync"

	"wordkin.example/wordkin/internal/word"
)

// An Inflector finds the entries that a spelling could be a form of, such as walk for walked. It does so by running the
// rules that are marked as inflection backwards. Goroutines may share it.
type Inflector struct {
	searcher
	deriving *Analyser
	lemmas   func() map[string]bool // folded
}

// An Inflected is an entry that a spelling could be a form of.
type Inflected struct {
	Base word.ID
	// Class is the part of speech that the rule takes the entry for, or Untagged if it allows several.
	Class word.POS
	// Contested says that the spelling may be a derivative instead, if the untagged entry is of another class. Worker
	// would be a comparative if work were an adjective, but a derivation rule makes it from the verb. It is not set if a
	// derivation rule for the same class also fits.
	Contested bool
}

// NewInflector returns an inflector for the given entries, or nil if no rule is marked as inflection.
func NewInflector(rules []Rule, words *word.Vocabulary) *Inflector {
	inflecting := slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !r.Inflection })
	if len(inflecting) == 0 {
		return nil
	}
	foldedLemmas := sync.OnceValue(func() map[string]bool {
		lemmas := make(map[string]bool, words.Len())
		for _, e := range words.Entries() {
			lemmas[word.Fold(e.Lemma)] = true
		}
		return lemmas
	})
	n := &Inflector{searcher{words: words, analyser: NewAnalyser(inflecting)}, NewAnalyser(deriving(rules)), foldedLemmas}
	n.cased, n.capitalNouns = caseHabits(words)
	return n
}

// Bases returns the entries that a spelling could be a form of. An entry whose letter case does not suit the spelling,
// as US does not suit used, is a last resort. It is returned only if no other fits and the spelling has no capital.
func (n *Inflector) Bases(spelling string) (bases []Inflected) {
	var doubtful []Inflected
	for _, c := range n.analyser.Analyse(spelling, func(base string) bool { return n.lemmas()[base] }) {
		for id, end := n.words.Spelled(c.Base); id < end && c.Base != word.Fold(spelling); id++ {
			found, base := Inflected{Base: id}, n.words.Entry(id)
			if !c.Fits(base, word.Entry{}) {
				continue
			}
			found.Class, _ = c.Tags()
			found.Contested = base.POS == word.Untagged && n.contested(spelling, c.Base, found.Class)
			if n.caseFactor(c, base, word.Entry{Lemma: spelling}) == 1 {
				bases = append(bases, found)
			} else if !word.HasCapital(spelling) {
				doubtful = append(doubtful, found)
			}
		}
	}
	if bases == nil {
		return doubtful
	}
	return bases
}

func (n *Inflector) contested(spelling, base string, class word.POS) (otherClass bool) {
	for _, c := range n.deriving.Analyse(spelling, func(found string) bool { return found == base }) {
		from, _ := c.Tags()
		if class == word.Untagged || from == class {
			return false
		}
		otherClass = otherClass || from != word.Untagged
	}
	return otherClass
}
