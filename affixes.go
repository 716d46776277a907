package wordkin

import (
	"context"
)

// An Affix is an affix with its figures, which count the words of the corpus that were made by adding it last. Without a
// corpus, all entries count as types.
type Affix struct {
	Affix string `json:"affix"`
	// Spellings are all that it has, the plain one first.
	Spellings []string `json:"spellings"`
	// Meanings are those of the rules that add it, the one with the most words first.
	Meanings []string `json:"meanings"`
	Types    int      `json:"types"`
	Tokens   float64  `json:"tokens"`
	// Hapaxes occur once. They are too few if the build left out rare words: see [Lexicon.MinCount].
	Hapaxes int `json:"hapaxes"`
	// Productivity is Baayen's P: hapaxes over tokens. It is 0 unless Measured.
	Productivity float64 `json:"productivity"`
	// Measured says that productivity could be measured: the lexicon has a corpus's counts, down to the words that occur once.
	Measured bool `json:"measured"`
	// Transparency is the mean transparency of its words.
	Transparency float64 `json:"transparency"`
}

// WordFigures describe an entry as MorphoLex does.
type WordFigures struct {
	Word      string   `json:"word"`
	Length    int      `json:"length"`
	Frequency float64  `json:"frequency"`
	Morphemes []string `json:"morphemes"`
	// Root, FamilySize and FamilyFrequency are those of its coherent family, the word included.
	Root            string  `json:"root"`
	FamilySize      int     `json:"familySize"`
	FamilyFrequency float64 `json:"familyFrequency"`
	// The rest is about its base, and is empty if it has none.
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
	// Class is "R" for a link that keeps the meaning, "M" for one that has drifted, and "N" for an accident.
	Class string `json:"class,omitempty"`
	// Counted says that it is in use, and that its link is no accident. Only such words are among the types of an [Affix].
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
