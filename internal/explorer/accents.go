package explorer

import (
	"strings"

	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// accentedSpellings maps a spelling without accents to the commonest lemma or form that has them: kaufer to Käufer.
func accentedSpellings(l *lexicon.Lexicon) map[string]string {
	spellings, uses := map[string]string{}, map[string]float64{}
	offer := func(spelling string, frequency float64) {
		if loose := word.Loose(spelling); loose != word.Fold(spelling) && (spellings[loose] == "" || frequency > uses[loose]) {
			spellings[loose], uses[loose] = spelling, frequency
		}
	}
	for _, e := range l.Vocabulary.Entries() {
		offer(e.Lemma, e.Frequency)
	}
	forms, _ := l.Forms() // the look-up that follows reports a damaged file
	for _, f := range forms {
		offer(f.Spelling, float64(f.Frequency))
	}
	return spellings
}

// wordTable returns the lexicon's word table, with its Hunspell dictionary if it has one.
func (s *snapshot) wordTable() (*table.Table, error) { return (*query.Lexicon)(s.Lexicon).Table() }

// withAccents lets a user leave out accents: if the lexicon lacks kaufer, it returns Käufer. A tag such as _N is kept.
//
// The word table also restores accents, but only on the letters that a language declares. That does not help with a
// lexicon in Czech, or in no declared language, since those declare none.
func (s *snapshot) withAccents(w string) string {
	words, err := s.wordTable()
	lemma := word.Parse(w).Lemma
	if err != nil {
		return w
	}
	if _, known := words.Spelling(lemma); known {
		return w
	}
	spelling, found := s.accented()[word.Loose(lemma)]
	if !found {
		return w
	}
	return spelling + strings.TrimPrefix(w, lemma)
}
