package graph

import "wordkin.example/wordkin/internal/word"

// A Link says that Derived is made from Base by Rules[Rule].
type Link struct {
	Base, Derived word.ID
	Rule          int32
	Kind          Kind
	Source        Source
	// Rank orders a word's bases. It is 0 for the first base, which the word hangs under in its tree, and counts up
	// through the others. Misgovernment has misgovern at rank 0 and government at rank 1. See also Unranked.
	Rank     uint8
	Nearness Nearness
	// Proposers are all the sources that propose the link, of which Source is the first. They are evidence for the choice
	// of bases, and are cleared once that is made.
	Proposers Sources `json:"-"`
	// Ranked tells a build that Rank is settled already, by a label or by the lexicon that the link comes from.
	Ranked bool `json:"-"`
	// Confidence is the chance that this is the word's true derivation, whether or not it keeps the meaning. The source
	// estimates it first, and for most sources the model that chooses bases then replaces that figure with its own. It is
	// 1 for a link that the user gave.
	Confidence float32
	// DictionaryShift says how far a dictionary or a grade moved Probability from the model's figure, as the log of their
	// ratio. It is 0 if neither has judged the link.
	DictionaryShift float32
	// Probability is the chance that the two words are related in meaning.
	Probability float32
	// Cohesion is the highest threshold at which clustering puts the two words
	// into one coherent family. It is 0 before validation.
	Cohesion float32
}

// Nearness is the evidence on a link from pretrained vectors, in a build that has a corpus too. Such vectors often put
// corn near corner just for their spelling. So Nearness says how much nearer the two words are than those of other
// links whose spellings are equally alike. It is 0 where the vectors say nothing.
type Nearness int8

// NearnessSteps is how many units of Nearness make one standard deviation.
const NearnessSteps = 4

// Unranked is the Rank of a link that says two words are kin, but makes neither the base of the other. Either it has no
// direction, as a "join" correction has none, or it would make a word its own ancestor.
const Unranked = 255

// Other returns the end of the link that is not id.
func (l Link) Other(id word.ID) word.ID { return l.Base + l.Derived - id }

// Ends returns the link's two words, the lower number first.
func (l Link) Ends() [2]word.ID { return word.Unordered(l.Base, l.Derived) }

// Joined reports whether the link was added for a "join" correction or a user's label. Those say that two words are
// kin, and not which is the base.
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
	UnknownSource  Source = iota // a lexicon file of format 1, which does not record sources
	FromRules                    // a rule matched
	FromDiscovery                // it was found in the words themselves
	FromDictionary               // WordNet has it
	FromFile                     // a file of links has it, for the model to validate
	FromRatedFile                // a file of links has it with a probability, which the model does not change
	FromImport                   // an imported file has it, and it is trusted without validation
	FromCorrection               // the user joined the two words, or named the base
	FromLabel                    // the user labelled it, which settles its probability
	FromCandidates               // a file of candidates proposes it
	FromParadigm                 // the derived word is spelled as a participle of the base
	FromReversal                 // a rule without an affix matched in the other direction
	FromGrade                    // a label that came with the language grades it, which settles its probability
	SourceCount                  // not a source, but their number
)

// Given reports whether the user's file of links states the link. Such a link is more than a proposal: it stays in the
// lexicon even if its word gets another first base.
func (s Source) Given() bool {
	return s == FromFile || s == FromRatedFile || s == FromImport || s == UnknownSource
}

// Listed reports whether the link comes from a list of pairs: a file of candidates, or a language's labels. A list need
// not name an affix, so the link may have no written rule.
func (s Source) Listed() bool { return s == FromCandidates || s == FromGrade }

// Sources is a set of sources.
type Sources uint16

// With returns the set with one more source.
func (set Sources) With(s Source) Sources { return set | 1<<s }

// Has reports whether a source is in the set.
func (set Sources) Has(s Source) bool { return set.With(s) == set }

// These are the log odds that a trusted link adds to a longer path through it.
const (
	importOdds     = 10  // enough to outweigh the model on any real pair
	correctionOdds = 100 // enough to outweigh everything
)

// Support says what is known of a link from outside the validation model. When the model scores two words, each link on
// the path between them adds its logOdds to the model's. settled reports that the link's own Probability came from a
// file, a dictionary, a label or a correction, and must not be replaced by the model's.
func (l Link) Support() (logOdds float32, settled bool) {
	switch l.Source {
	case FromImport:
		return importOdds, true
	case FromCorrection:
		return correctionOdds, true
	}
	return l.DictionaryShift, l.DictionaryShift != 0 || l.Source == FromRatedFile || l.Source == FromLabel || l.Source == FromGrade
}
