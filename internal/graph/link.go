package graph

import "wordkin.example/wordkin/internal/word"

// A Link says that Derived is made from Base by Rules[Rule].
type Link struct {
	Base, Derived word.ID
	Rule          int32
	Kind          Kind
	Source        Source
	// Rank is 0 for a word's base, and counts up through its other bases.
	Rank     uint8
	Nearness Nearness
	// Proposers are all the sources that propose the link, and Source is the first of them. They are known only until bases are chosen.
	Proposers Sources `json:"-"`
	// Ranked tells a build that Rank is settled already, by a label or by the lexicon that the link comes from.
	Ranked bool `json:"-"`
	// Confidence is the chance that this is the word's true derivation, whether or not it keeps the meaning.
	// It is 1 for a link that the user gave.
	Confidence float32
	// DictionaryShift is the log of the factor by which a dictionary or a grade moved Probability from the model's.
	DictionaryShift float32
	// Probability is the chance that the two words are related in meaning.
	Probability float32
	// Cohesion is the highest threshold at which clustering puts the two words
	// into one coherent family. It is 0 before validation.
	Cohesion float32
}

// Nearness is how much nearer a link's words are in the vectors that were given beside a corpus
// than other links that are spelled as alike. It counts steps, and is 0 where they say nothing.
type Nearness int8

// NearnessSteps make a standard deviation.
const NearnessSteps = 4

// Unranked is the Rank of a link that has no direction, or that would make a word its own ancestor.
const Unranked = 255

// Other returns the end of the link that is not id.
func (l Link) Other(id word.ID) word.ID { return l.Base + l.Derived - id }

// Ends returns the link's two words, the lower number first.
func (l Link) Ends() [2]word.ID { return word.Unordered(l.Base, l.Derived) }

// Joined reports whether the link stands for a "join" or a label of the user's, which names no base.
func (l Link) Joined() bool { return l.Source == FromCorrection && l.Rank == Unranked }

// Vouched reports whether the user made the link, or labelled it as related.
func (l Link) Vouched() bool {
	return l.Source == FromCorrection || l.Source == FromLabel && l.Probability == 1
}

// A Kind says how one word is made from the other.
type Kind uint8

// The kinds. Lexicon files store these numbers.
const (
	Derivation  Kind = iota
	Conversion       // with no change of spelling
	Compounding      // by a stem or particle; such a link joins no coherent family
	Variant          // as another spelling of it
	Inflection       // as a form of it
)

func (k Kind) String() string {
	return [...]string{"derivation", "conversion", "compounding", "variant", "inflection"}[k]
}

// KindOf returns the kind of link that a rule makes between two spellings.
func KindOf(r Rule, base, derived string) Kind {
	switch {
	case r.Inflection:
		return Inflection
	case r.Variant:
		return Variant
	case r.Compound:
		return Compounding
	case word.Fold(base) == word.Fold(derived):
		return Conversion
	}
	return Derivation
}

// A Source says where a link came from.
type Source uint8

// The sources. Lexicon files store these numbers.
const (
	UnknownSource  Source = iota // format 1 did not record it
	FromRules                    // a rule matched
	FromDiscovery                // it was found in the words themselves
	FromDictionary               // WordNet has it
	FromFile                     // a file of links has it, for the model to validate
	FromRatedFile                // a file has it with a probability, which stands
	FromImport                   // a file has it, and is taken at its word
	FromCorrection               // the user joined the two words, or named the base
	FromLabel                    // the user labelled it, which settles its probability
	FromCandidates               // a file of candidates proposes it
	FromParadigm                 // the derived word is spelled as a participle of the base
	FromReversal                 // a rule without an affix matched in the other direction
	FromGrade                    // a label that came with the language grades it, which settles its probability
	SourceCount                  // not a source, but their number
)

// Given reports whether a file states the link. Such a link is no mere proposal, and stays in the lexicon whatever is chosen.
func (s Source) Given() bool {
	return s == FromFile || s == FromRatedFile || s == FromImport || s == UnknownSource
}

// Listed reports whether a list names the link, and so need not name its affix: a file of candidates, or a language's labels.
func (s Source) Listed() bool { return s == FromCandidates || s == FromGrade }

// Sources is a set of sources.
type Sources uint16

// With returns the set with one more source.
func (set Sources) With(s Source) Sources { return set | 1<<s }

// Has reports whether a source is in the set.
func (set Sources) Has(s Source) bool { return set.With(s) == set }

// The log odds that a link adds to a longer path through it.
const (
	importOdds     = 10  // enough to outweigh the model on any real pair
	correctionOdds = 100 // enough to outweigh everything
)

// Support returns what a link adds to the model's log odds of any path through
// it, and whether its own Probability is settled outside the model.
func (l Link) Support() (logOdds float32, settled bool) {
	switch l.Source {
	case FromImport:
		return importOdds, true
	case FromCorrection:
		return correctionOdds, true
	}
	return l.DictionaryShift, l.DictionaryShift != 0 || l.Source == FromRatedFile || l.Source == FromLabel || l.Source == FromGrade
}
