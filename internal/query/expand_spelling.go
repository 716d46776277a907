package query

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

const (
	// To find lookalikes we try so many lemmas by Proxinette, and so many spellings on each side in the alphabet.
	mostSimilar, mostAlphabetic = 16, 12
	// shortestShared is the fewest letters in a row that make two spellings alike.
	shortestShared = 3
	// closeLikeness makes two spellings alike wherever their shared letters stand.
	closeLikeness = 0.8
	// shortestTypo is the shortest word that we take for a typo. A shorter one is often one letter from another word by chance.
	shortestTypo = 8
	// leastMeant is the share of the corpus that the intended word must have. Chatbots is no typo for the French fish chabots.
	leastMeant = 5e-6
)

// lookalikes indexes the words of a corpus by their letters, for a lexicon that was built with no dictionary.
type lookalikes struct {
	// forms are sorted, and lemmas are in the order of proxinette.
	forms, lemmas []spelled
	proxinette    *metric.ProxinetteIndex
}

// A spelled is an entry's spelling without letter case or accents.
type spelled struct {
	loose string
	entry word.ID
}

func newLookalikes(x *Expander, attested graph.Groups[word.Form]) *lookalikes {
	l := &lookalikes{}
	var lemmas []string
	for id := range word.ID(x.words.Len()) {
		if !x.isSeen(id) {
			continue
		}
		lemma := word.Loose(x.words.Lemma(id))
		l.lemmas, lemmas = append(l.lemmas, spelled{lemma, id}), append(lemmas, lemma)
		for _, f := range attested.Of(int32(id)) {
			l.forms = append(l.forms, spelled{word.Loose(f.Spelling), id})
		}
	}
	slices.SortStableFunc(l.forms, func(a, b spelled) int { return strings.Compare(a.loose, b.loose) })
	l.proxinette = metric.NewProxinette(lemmas)
	return l
}

// addLookalikes adds the words that are spelled most like the query word. They stand in for the forms and kin that a
// small text did not show. A word in the same morphological family has been judged already, so it is not added here,
// though its likeness raises its weight if it was found as kin.
func (s *search) addLookalikes(form, lemma string) {
	if utf8.RuneCountInString(lemma) < shortestShared {
		return
	}
	g := s.lexicon.data.Graph
	add := func(other spelled) {
		k, alike := s.keyOf[other.entry], likeness(form, other.loose)
		if lemma != form {
			alike = max(alike, likeness(lemma, other.loose))
		}
		if alike > 0 && (s.entry == word.None || g.Family(s.entry) != g.Family(other.entry)) {
			s.add(candidate{key: k, reason: Lookalike, entry: other.entry})
		}
		if i, met := s.places[k.text]; met && i != barred {
			s.found[i].likeness, s.bestLikeness = max(s.found[i].likeness, alike), max(s.bestLikeness, alike)
		}
	}
	for _, n := range s.similar.Nearest(lemma, metric.NotListed, mostSimilar) {
		add(s.lookalikes.lemmas[n.Word])
	}
	forms := s.lookalikes.forms
	at, _ := slices.BinarySearchFunc(forms, form, func(f spelled, w string) int { return strings.Compare(f.loose, w) })
	for _, other := range forms[max(at-mostAlphabetic, 0):min(at+mostAlphabetic, len(forms))] {
		add(other)
	}
}

// likeness returns the share of two words' letters that they have in common, if they start alike, or one holds the other,
// or few edits part them. It is 0 for words that only share some letters in the middle, as Tischlampe and Schlamassel do.
func likeness(a, b string) float32 {
	lengthA, lengthB := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	alike := 1 - float32(word.Distance(a, b))/float32(lengthA+lengthB)
	start, shorter := utf8.RuneCountInString(word.CommonPrefix(a, b)), min(lengthA, lengthB)
	startAlike := start >= shortestShared && 2*start >= shorter
	if shorter < shortestShared || !startAlike && !strings.Contains(a, b) && !strings.Contains(b, a) && alike < closeLikeness {
		return 0
	}
	return alike
}

// addTypoFixes adds the known words that an unknown one would be with a letter more or fewer, or with two swapped.
// A changed letter is left out, since that mostly gives another word: clickable, clinkable.
func (s *search) addTypoFixes(form string) {
	letters := []rune(form)
	if len(letters) < shortestTypo {
		return
	}
	try := func(meant string) {
		if _, known := s.table.Words.Find(meant); known {
			if k := s.keyFor(meant); k.frequency >= max(once, leastMeant*s.tokens) {
				s.add(candidate{key: k, reason: Spelling, chance: 1, entry: k.entry})
			}
		}
	}
	// A difference in the first or last two letters is more often an affix or another word than a typo: eshop, shop.
	for i := 2; i < len(letters)-1; i++ {
		before, after := string(letters[:i]), string(letters[i+1:])
		try(before + after)
		try(string(letters[:i-1]) + string(letters[i]) + string(letters[i-1]) + after)
		if state := s.table.Words.Walk(s.table.Words.Start(), before); state != 0 {
			for _, letter := range s.alphabet {
				if s.table.Words.Step(state, letter) != 0 {
					try(before + string(letter) + string(letters[i:]))
				}
			}
		}
	}
}
