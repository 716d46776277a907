package explorer

import (
	"cmp"
	"net/http"
	"slices"

	"wordkin.example/wordkin"
)

type affixesAnswer struct {
	Affixes []wordkin.Affix `json:"affixes"`
	// MinCount is how often a word had to occur to become an entry. If it is above 1, words that occur only once (hapaxes)
	// were left out, so the affixes' counts of them are too low.
	MinCount int `json:"minCount"`
}

func (e *explorer) affixes(*request) (affixesAnswer, error) {
	s := e.current.Load()
	affixes, err := s.affixes()
	return affixesAnswer{affixes, s.MinCount()}, err
}

type affixAnswer struct {
	wordkin.Affix
	// Clearest lists the affix's words from the most transparent down, and Dimmest from the least transparent up. No word
	// is in both.
	Clearest []wordkin.WordFigures `json:"clearest"`
	Dimmest  []wordkin.WordFigures `json:"dimmest"`
}

// affix describes one affix. The request may name it by any of its spellings, so im- finds in-.
func (e *explorer) affix(r *request) (affixAnswer, error) {
	s, name, limit := e.current.Load(), r.word("name"), r.count("limit", 20, maxLimit)
	if r.err != nil {
		return affixAnswer{}, r.err
	}
	affixes, err := s.affixes()
	if err != nil {
		return affixAnswer{}, err
	}
	at := slices.IndexFunc(affixes, func(a wordkin.Affix) bool { return a.Affix == name })
	if at < 0 {
		at = slices.IndexFunc(affixes, func(a wordkin.Affix) bool { return slices.Contains(a.Spellings, name) })
	}
	if at < 0 {
		return affixAnswer{}, failf(http.StatusNotFound, "no word in use has %s as its last affix", name)
	}
	figures, err := s.figures()
	words := []wordkin.WordFigures{}
	for _, f := range figures {
		if f.Affix == affixes[at].Affix && f.Counted {
			words = append(words, f)
		}
	}
	slices.SortStableFunc(words, func(a, b wordkin.WordFigures) int { return cmp.Compare(b.Transparency, a.Transparency) })
	half := (len(words) + 1) / 2
	slices.Reverse(words[half:])
	return affixAnswer{affixes[at], words[:min(limit, half)], words[half:min(half+limit, len(words))]}, err
}
