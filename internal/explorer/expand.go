package explorer

import (
	"cmp"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

type expandAnswer struct {
	Terms []term `json:"terms"`
}

type term struct {
	wordkin.Term
	// Spellings are the common words that a search index would store under this key. The forms of the query word come
	// first, and then the others, the shortest first.
	Spellings []string `json:"spellings"`
}

// expand says what a search for a word would match, in an index keyed at the search level.
func (e *explorer) expand(r *request) (expandAnswer, error) {
	s, w := e.current.Load(), r.word("word")
	if r.err != nil {
		return expandAnswer{}, r.err
	}
	w = word.Parse(s.withAccents(w)).Lemma
	terms, expandErr := s.Expand(w, wordkin.LevelSearch)
	byKey, keysErr := s.spellingsByKey()
	lemmas, err := s.Stemmer(wordkin.LevelLemma)
	if err := cmp.Or(expandErr, keysErr, err); err != nil {
		return expandAnswer{}, err
	}
	rank := func(spelling string) int {
		if lemmas.Stem(spelling) == lemmas.Stem(w) {
			return 0
		}
		return 1
	}
	var found expandAnswer
	for _, t := range terms {
		spellings := append([]string{}, byKey[t.Key]...)
		slices.SortStableFunc(spellings, func(a, b string) int { return cmp.Or(rank(a)-rank(b), len(a)-len(b)) })
		found.Terms = append(found.Terms, term{t, spellings})
	}
	return found, nil
}

// spellingsByKey groups spellings by their search key: happy and happiness both go under happy. It takes only the
// entries' lemmas and the forms that the corpus has, because a dictionary may have millions of other forms.
func spellingsByKey(l *wordkin.Lexicon) (map[string][]string, error) {
	data := (*query.Lexicon)(l).Data()
	forms, formsErr := data.Forms()
	words, err := (*query.Lexicon)(l).Table()
	if err := cmp.Or(formsErr, err); err != nil {
		return nil, err
	}
	var all []string
	for _, f := range forms {
		all = append(all, word.Fold(f.Spelling))
	}
	for _, e := range data.Vocabulary.Entries() {
		all = append(all, word.Fold(e.Lemma))
	}
	slices.Sort(all)
	byKey := map[string][]string{}
	for _, folded := range slices.Compact(all) {
		if spelling, known := words.Spelling(folded); known {
			key := words.Key(folded, table.Search)
			byKey[key] = append(byKey[key], spelling)
		}
	}
	return byKey, nil
}
