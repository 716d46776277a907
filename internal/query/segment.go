package query

import (
	"cmp"

	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

func (l *Lexicon) newSegmenter() (*tree.Segmenter, error) {
	t, tableErr := l.table()
	scorer, err := l.scorer()
	if err := cmp.Or(tableErr, err); err != nil {
		return nil, err
	}
	// We split a word at a link that keeps the meaning, and mostly also at one that keeps only the form. But if such a word
	// is far commoner than its base, readers take it as one piece: nobody sees fascine in fascinate.
	const farCommoner = 20
	follow := func(link int32) bool {
		words, ends := l.data.Vocabulary, l.data.Graph.Links[link]
		class := scorer.Class(link)
		return class == word.Related ||
			class == word.Morphological && words.Frequency(ends.Derived) <= farCommoner*(words.Frequency(ends.Base)+1)
	}
	return tree.NewSegmenter(l.data, t, lang.BoundMorphemes(l.data.Manifest.Language), follow), nil
}

// Segment returns the morphemes of a word in its likeliest reading. If the word has a tag, as in saw_N, it segments that
// entry instead.
func (l *Lexicon) Segment(asked word.Entry) (tree.Structure, error) {
	segmenter, err := l.segmenter()
	if err != nil {
		return tree.Structure{}, err
	}
	if ids := l.data.Vocabulary.Find(asked); asked.POS != word.Untagged && ids != nil {
		return segmenter.Typed(ids[0], asked.Lemma), nil
	}
	structure := segmenter.Word(asked.Lemma, func(w string) (word.Entry, word.Cell) {
		readings, failure := l.Readings(w)
		if err = cmp.Or(err, failure); len(readings) == 0 {
			return word.Entry{Lemma: w}, word.Cell{}
		}
		return readings[0].Lexeme, readings[0].Cell
	})
	return structure, err
}
