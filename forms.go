package wordkin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

// A Reading is one way to understand a word: Häusern is the noun Haus, in the dative plural.
type Reading struct {
	Lemma string `json:"lemma"`
	// POS and Features have the names of Universal Dependencies: NOUN, and Case=Dat|Gender=Neut|Number=Plur.
	// A feature may have several values, as in Case=Acc,Nom. Each is "" where the lexicon does not know.
	POS      string `json:"pos"`
	Features string `json:"features"`
	// Probability is the chance that this reading is meant, judged without the words around it.
	Probability float64 `json:"probability"`
	// Predicted says that the lexicon lacks the word. The reading is then guessed from its ending or, for a compound, from
	// its head.
	Predicted bool `json:"predicted,omitempty"`
}

// Analyse returns every reading of a word, the likeliest first: saw is the past of see, or a noun or verb of its own. The
// word may be in any letter case, and in any spelling that the language declares. For a word that the lexicon lacks, the
// lemma is guessed in the same way as the stemmer guesses it, so that the two agree.
func (l *Lexicon) Analyse(w string) ([]Reading, error) {
	if strings.TrimSpace(w) == "" {
		return []Reading{}, nil
	}
	found, err := l.opened().Readings(w)
	readings := make([]Reading, len(found))
	for i, r := range found {
		readings[i] = Reading{r.Lexeme.Lemma, r.Cell.POS, r.Cell.Features, float64(r.Probability), r.Predicted}
	}
	return readings, err
}

// A Paradigm is a lexeme with its inflected forms.
type Paradigm struct {
	// Lemma names the lexeme, with its tag if it has one.
	Lemma     string  `json:"lemma"`
	Frequency float64 `json:"frequency"`
	// Features are those that all its forms share, such as a noun's Gender=Fem.
	Features string `json:"features,omitempty"`
	// Forms has the commonest first, and the predicted last. A spelling is listed once for each cell of the paradigm that it
	// fills.
	Forms []Form `json:"forms"`
}

// A Form is one spelling of a lexeme.
type Form struct {
	Form string `json:"form"`
	// POS and Features are as in a Reading.
	POS      string `json:"pos,omitempty"`
	Features string `json:"features,omitempty"`
	// Frequency is an estimate where a spelling has several readings.
	Frequency float64 `json:"frequency"`
	// Predicted marks a form that no input showed. It comes from the lexeme's inflection class, from a compound's head, or
	// from the Hunspell dictionary.
	Predicted bool `json:"predicted,omitempty"`
}

// Forms returns the paradigm of each lexeme that a word can be a form of, the likeliest first: went gives the forms of
// go. A compound that the lexicon lacks is inflected like its head. If the word is a form of no lexeme, the error is an
// [*UnknownWordError].
func (l *Lexicon) Forms(w string) ([]Paradigm, error) {
	asked := word.Parse(w)
	if utf8.RuneCountInString(asked.Lemma) > word.MaxLength {
		_, err := l.lookUp(w)
		return nil, err
	}
	readings, err := l.opened().Readings(asked.Lemma)
	if err != nil {
		return nil, err
	}
	var all []Paradigm
	var done []word.Entry
	for _, r := range readings {
		if !r.Lexeme.Agrees(asked) || slices.Contains(done, r.Lexeme) {
			continue
		}
		forms, err := l.opened().Paradigm(r.Lexeme)
		if err != nil {
			return nil, err
		}
		if done = append(done, r.Lexeme); forms != nil {
			all = append(all, l.paradigm(r, forms, asked.Lemma))
		}
	}
	if all == nil {
		return nil, &UnknownWordError{w, l.opened().Near(asked.Lemma)}
	}
	return all, nil
}

func (l *Lexicon) paradigm(r query.Reading, forms []query.Form, asked string) Paradigm {
	p := Paradigm{Lemma: l.nameOf(r.Lexeme), Features: sharedFeatures(forms)}
	if r.ID != word.None {
		p.Frequency = l.data().Vocabulary.Frequency(r.ID)
	}
	for _, f := range forms {
		p.Forms = append(p.Forms, Form{f.Spelling, f.Cell.POS, f.Cell.Features, float64(f.Frequency), f.Predicted})
	}
	if r.Predicted && !slices.ContainsFunc(forms, func(f query.Form) bool { return word.Loose(f.Spelling) == word.Loose(asked) }) {
		p.Forms = append(p.Forms, Form{Form: query.CasedAs(r.Lexeme.Lemma, word.Unpointed(asked)), Predicted: true})
	}
	return p
}

// sharedFeatures returns the features that all the forms have in common, ignoring forms that have none.
func sharedFeatures(forms []query.Form) string {
	var shared []string
	first := true
	for _, f := range forms {
		if f.Cell.Features == "" {
			continue
		}
		own := strings.Split(f.Cell.Features, "|")
		if first {
			shared, first = own, false
		}
		shared = slices.DeleteFunc(slices.Clone(shared), func(feature string) bool { return !slices.Contains(own, feature) })
	}
	return strings.Join(shared, "|")
}
