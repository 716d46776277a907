package explorer

import (
	"cmp"
	"errors"
	"slices"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

type wordAnswer struct {
	Morphemes  []morpheme `json:"morphemes"`
	Bracketing string     `json:"bracketing"`
	// Lexemes are those that the word can be a form of, the likeliest first.
	Lexemes []lexeme `json:"lexemes"`
}

type morpheme struct {
	wordkin.Morpheme
	// Affix is the morpheme's name in the list of affixes, such as un- or -ness. It is "" unless it is a prefix or suffix.
	Affix string `json:"affix,omitempty"`
}

type lexeme struct {
	wordkin.Paradigm
	// Bases are the links that derive the lexeme from another word, with the link to its chosen base first.
	Bases []wordkin.Link `json:"bases"`
}

func (e *explorer) word(r *request) (wordAnswer, error) {
	s, w := e.current.Load(), r.word("word")
	if r.err != nil {
		return wordAnswer{}, r.err
	}
	w = s.withAccents(w)
	entry := w
	if id := s.data.Vocabulary.ID(word.Parse(w)); id != word.None {
		entry = s.data.Vocabulary.Name(id) // segment the entry that the family shows, even if the spelling is more often a form of another word
	}
	segmentation, err := s.Segment(entry)
	if err != nil {
		return wordAnswer{}, err
	}
	found := wordAnswer{Bracketing: segmentation.Bracketing, Lexemes: []lexeme{}}
	for _, m := range segmentation.Morphemes {
		names := map[tree.Role]string{tree.Prefix: m.Plain + "-", tree.Suffix: "-" + m.Plain}
		found.Morphemes = append(found.Morphemes, morpheme{m, names[tree.Role(m.Role)]})
	}
	paradigms, err := s.Forms(w)
	if _, unknown := errors.AsType[*wordkin.UnknownWordError](err); err != nil && !unknown {
		return wordAnswer{}, err
	}
	for _, p := range paradigms {
		p.Forms = append([]wordkin.Form{}, p.Forms...)
		found.Lexemes = append(found.Lexemes, lexeme{p, s.basesOf(s.data.Vocabulary.Exactly(word.Parse(p.Lemma)))})
	}
	return found, nil
}

func (s *snapshot) basesOf(id word.ID) []wordkin.Link {
	if id == word.None { // a rare word, or a new compound
		return []wordkin.Link{}
	}
	g := s.data.Graph
	links := slices.DeleteFunc(slices.Clone(g.LinksOf(id)), func(i int32) bool {
		return g.Links[i].Derived != id || g.Links[i].Rank == graph.Unranked
	})
	slices.SortStableFunc(links, func(a, b int32) int { return cmp.Compare(g.Links[a].Rank, g.Links[b].Rank) })
	return describeAll(s.data, links)
}
