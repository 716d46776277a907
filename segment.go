package wordkin

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// A Segmentation is a word's morphemes.
type Segmentation struct {
	Word      string     `json:"word"`
	Morphemes []Morpheme `json:"morphemes"`
	// Bracketing shows the order of the steps: [[un happy] ness].
	Bracketing string `json:"bracketing"`
}

// A Morpheme is a root or an affix.
type Morpheme struct {
	// Plain is its usual spelling, and Surface the letters that it has in the word: happy and happi in happiness.
	Plain   string `json:"plain"`
	Surface string `json:"surface"`
	// Role is "root", "prefix", "suffix" or "inflection".
	Role string `json:"role"`
}

// Segment splits any word into morphemes, whether or not the lexicon has it: unhappiness is un, happy and ness. It splits
// a word whose meaning has drifted from its base's, such as department, but not one that only looks derived, such as
// corner.
func (l *Lexicon) Segment(w string) (Segmentation, error) {
	asked := word.Parse(w)
	if asked.Lemma == "" || utf8.RuneCountInString(asked.Lemma) > word.MaxLength {
		return Segmentation{w, []Morpheme{{w, w, string(tree.Root)}}, w}, nil
	}
	structure, err := l.opened().Segment(asked)
	if err != nil {
		return Segmentation{}, err
	}
	s := Segmentation{Word: w, Bracketing: structure.String()}
	for _, m := range structure.Morphemes() {
		s.Morphemes = append(s.Morphemes, Morpheme{m.Plain, m.Surface, string(m.Role)})
	}
	return s, nil
}

// Parts returns the lemmas of a compound's modifier and head, whether or not the lexicon has it: Häuserblocks gives
// Haus and Block. A word that is no compound gives its own lemma.
func (l *Lexicon) Parts(w string) ([]string, error) {
	asked := word.Parse(w)
	r, err := l.opened().Resolve(asked)
	for _, id := range r.Entries {
		// If homographs are linked by conversion, such as a noun and the verb made from it, only the base may have parts. So we
		// try each.
		if words := l.data().Vocabulary; r.Parts == nil && word.Fold(words.Lemma(id)) == word.Fold(r.Lemma.Lemma) {
			for _, part := range l.data().PartsOf(id) {
				r.Parts = append(r.Parts, words.Entry(part))
			}
		}
	}
	if r.Parts == nil {
		// Take the lemma of the likeliest reading. Resolve's would not do, because it prefers any lemma to a form, however rare
		// the lemma is: it takes große for the noun Große, and not for a form of groß.
		readings, readingsErr := l.opened().Readings(asked.Lemma)
		if i := slices.IndexFunc(readings, func(r query.Reading) bool { return r.Lexeme.Agrees(asked) }); i >= 0 {
			r.Lemma = readings[i].Lexeme
		}
		return []string{cmp.Or(r.Lemma.Lemma, w)}, cmp.Or(err, readingsErr)
	}
	parts := make([]string, len(r.Parts))
	for i, part := range r.Parts {
		parts[i] = part.Lemma
	}
	return parts, err
}
