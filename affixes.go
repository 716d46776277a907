package wordkin

import (
	"context"
)

// An Affix describes how an affix such as -ness is used. Its figures count the words of the corpus that were made by
// adding it last, so unkindness counts for -ness and not for un-. Without a corpus, they count all such entries.
type Affix struct {
	Affix string `json:"affix"`
	// Spellings are all the spellings of the affix, the plain one first.
	Spellings []string `json:"spellings"`
	// Meanings are those of the rules that add it, the one with the most words first.
	Meanings []string `json:"meanings"`
	// Types counts the distinct words that have the affix, and Tokens their occurrences in the corpus.
	Types  int     `json:"types"`
	Tokens float64 `json:"tokens"`
	// Hapaxes counts those of its words that occur just once. It is too low if the build left out rare words: see
	// [Lexicon.MinCount].
	Hapaxes int `json:"hapaxes"`
	// Productivity is Baayen's P, which is Hapaxes divided by Tokens. It says how readily the affix makes new words. It is 0
	// unless Measured is true.
	Productivity float64 `json:"productivity"`
	// Measured says that productivity could be measured: the lexicon has a corpus's counts, down to the words that occur once.
	Measured bool `json:"measured"`
	// Transparency is the mean transparency of its words.
	Transparency float64 `json:"transparency"`
}

// WordFigures describe an entry with the kind of variables that the MorphoLex database gives, for choosing and matching
// the words of an experiment.
type WordFigures struct {
	Word      string   `json:"word"`
	Length    int      `json:"length"`
	Frequency float64  `json:"frequency"`
	Morphemes []string `json:"morphemes"`
	// Root, FamilySize and FamilyFrequency are those of its coherent family, the word included.
	Root            string  `json:"root"`
	FamilySize      int     `json:"familySize"`
	FamilyFrequency float64 `json:"familyFrequency"`
	// The remaining fields describe the word's link to its base, and are empty if it has none. Kind and Meaning are as in a
	// [Link].
	Base          string  `json:"base,omitempty"`
	BaseFrequency float64 `json:"baseFrequency,omitempty"`
	Kind          string  `json:"kind,omitempty"`
	Affix         string  `json:"affix,omitempty"`
	Meaning       string  `json:"meaning,omitempty"`
	// Productivity and Measured are those of its [Affix].
	Productivity float64 `json:"productivity,omitempty"`
	Measured     bool    `json:"measured,omitempty"`
	Probability  float64 `json:"probability,omitempty"`
	Transparency float64 `json:"transparency,omitempty"`
	// Class is "R" if the word keeps its base's meaning, "M" if it is made from the base but its meaning has drifted, and
	// "N" if the two are alike only by accident.
	Class string `json:"class,omitempty"`
	// Counted says that the word counts in the figures of its [Affix]. It does if its Class is not "N", and the corpus, if
	// there is one, has it.
	Counted bool `json:"counted,omitempty"`
}

// MinCount returns how often a word of the corpus had to occur to become an entry, or 0 if that is not known.
func (l *Lexicon) MinCount() int { return l.data().Manifest.MinCount }

// Affixes returns the affixes, those with the most types first.
func (l *Lexicon) Affixes(ctx context.Context) ([]Affix, error) {
	_, found, err := l.opened().Figures(ctx)
	if err != nil {
		return nil, err
	}
	affixes := make([]Affix, len(found))
	for i, a := range found {
		affixes[i] = Affix(a)
	}
	return affixes, nil
}

// WordFigures returns the figures of every entry, in alphabetical order.
func (l *Lexicon) WordFigures(ctx context.Context) ([]WordFigures, error) {
	found, _, err := l.opened().Figures(ctx)
	if err != nil {
		return nil, err
	}
	words := make([]WordFigures, len(found))
	for i, f := range found {
		words[i] = WordFigures(f)
	}
	return words, nil
}
