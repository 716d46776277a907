package query

import (
	"slices"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// A spelling may have several readings: leaves is a form of leave or of leaf. A reading is offered if it has leastShare
// of the spelling's uses. If it has usualShare, we call it usual, and offer its kin, parts and compounds too.
const leastShare, usualShare = 0.1, 0.25

// A search gathers the candidates of one query word. It is reused for the next word, to save allocations.
type search struct {
	*Expander
	own *key
	// entry is the word's likeliest reading, or word.None.
	entry word.ID
	found []candidate
	// places maps each key that has been met to its index in found, or to the constant barred.
	places    map[string]int
	relatives []relative
	// similar finds lookalikes. bestLikeness is the highest likeness of any candidate in found.
	similar      metric.Searcher
	bestLikeness float32
}

// barred stands in search.places for a key that must not be offered.
const barred = -1

// A candidate is a key that the query word may match, with the first reason that was found for it.
type candidate struct {
	*key
	reason Reason
	// entry is the word through which the key was found, or word.None if that word is no entry. chance is the probability
	// that the reason holds.
	entry  word.ID
	chance float32
	// opposite marks kin of the opposite meaning, such as unhappy for happy.
	opposite bool
	// likeness says how alike the spellings are, from 0 to 1. It is set only for a lexicon that was built with no dictionary.
	likeness float32
}

func newSearch(x *Expander) *search {
	s := &search{Expander: x, places: map[string]int{}}
	if x.lookalikes != nil {
		s.similar = x.lookalikes.proxinette.Searcher()
	}
	return s
}

// run gathers the candidates of a word into found. It tries the surest reasons first, since a key keeps the first reason
// that it gets.
func (s *search) run(w string) {
	w = word.Normalize(w)
	s.own, s.entry, s.found, s.relatives, s.bestLikeness = s.keyFor(w), word.None, s.found[:0], s.relatives[:0], 0
	clear(s.places)
	s.bar(s.own)
	for _, k := range s.own.apart {
		s.bar(k)
	}
	path := s.table.Follow(w)
	if !word.IsWordLike(path.Form) {
		return
	}
	usual := s.addReadings(w, path)
	for _, l := range usual {
		if l.id == word.None {
			s.addBases(l)
		}
	}
	s.addKin()
	for _, l := range usual {
		s.addParts(l, 1)
	}
	s.addCompounds(usual)
	if !path.LemmaKnown && (len(s.found) == 0 || s.lookalikes != nil) {
		s.addTypoFixes(path.Form)
	}
	if s.lookalikes != nil {
		s.addLookalikes(word.Loose(path.Form), word.Loose(word.Unpointed(s.table.Key(w, table.Lemma))))
	}
}

// add appends a candidate to found, and reports whether it did. It refuses a key that is there already, that is barred,
// or that mostly stands for some other word.
func (s *search) add(c candidate) bool {
	if _, met := s.places[c.text]; met || !s.standsFor(c.key, c.entry) {
		return false
	}
	s.places[c.text], s.found = len(s.found), append(s.found, c)
	return true
}

// standsFor reports whether the documents under a key are likely to be about an entry that has it. The adjective left has the key
// leave, since its spelling is mostly a form of that verb, so left-wing should not bring in that key.
func (x *Expander) standsFor(k *key, id word.ID) bool {
	return id == word.None || x.ownsKey[id] || float32(x.words.Frequency(id)) >= usualShare*k.frequency
}

// bar keeps any later reason from adding a key.
func (s *search) bar(k *key) {
	if _, met := s.places[k.text]; !met {
		s.places[k.text] = barred
	}
}

// addReadings adds the lexemes that the word can be a form of: for leaves, those are leave and leaf. It returns the usual
// ones, which always include the likeliest. Those that are entries go into relatives, where the search for kin starts.
func (s *search) addReadings(w string, path table.Path) (usual []lexeme) {
	readings, _ := s.lexicon.Readings(w) // it fails only on the parts that newExpander has read
	for i, r := range readings {
		sameLexeme := func(other Reading) bool { return other.Lexeme == r.Lexeme }
		if slices.ContainsFunc(readings[:i], sameLexeme) {
			continue
		}
		var share float32
		for _, cell := range readings[i:] {
			share += learn.Indicator(sameLexeme(cell)) * cell.Probability
		}
		l := lexeme{r.Lexeme, r.ID}
		if r.Predicted && !path.LemmaKnown {
			l.Entry = word.Entry{Lemma: l.Lemma} // its tags are only guessed
		}
		// A rare reading still counts if the word is its lemma. Someone who types found may well mean the verb to found,
		// however much commoner find is.
		if share >= leastShare || l.id != word.None && l.Lemma == w && s.isSeen(l.id) {
			s.add(candidate{key: s.keyOfLexeme(l), reason: OtherReading, entry: l.id, chance: max(share, usualShare)})
		}
		if share >= usualShare || i == 0 {
			if usual = append(usual, l); l.id != word.None {
				s.relatives = append(s.relatives, relative{id: l.id, chance: 1})
			}
		}
	}
	if len(s.relatives) > 0 {
		s.entry = s.relatives[0].id
	}
	// A lexicon that was built with no dictionary lacks most forms of its words. So for an unknown word we offer every known
	// lexeme that it may be a form of, and not just the likeliest.
	if !path.Known && s.lookalikes != nil {
		for _, claim := range s.table.Claims(path.Form) {
			k := s.keyFor(claim.Lemma)
			s.add(candidate{key: k, reason: OtherReading, entry: k.entry, chance: claim.Probability()})
		}
	}
	return usual
}
