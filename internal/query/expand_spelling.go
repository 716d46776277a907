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
	// The words that we try as lookalikes are the mostSimilar nearest lemmas by the Proxinette metric, and the
	// mostAlphabetic spellings on each side of the query word in alphabetical order.
	mostSimilar, mostAlphabetic = 16, 12
	// shortestShared is the fewest letters in a row that make two spellings alike.
	shortestShared = 3
	// closeLikeness is the share of letters in common from which two spellings are alike, even if they start differently and
	// neither contains the other.
	closeLikeness = 0.8
	// shortestTypo is the shortest word that we take for a typo. A shorter one is often one letter from another word by chance.
	shortestTypo = 8
	// leastMeant is the share of the corpus's tokens that a word must have before we take another for a typo of it. Without
	// it, chatbots would be corrected to chabots, a rare French word for a fish.
	leastMeant = 5e-6
)

// lookalikes indexes the words of a corpus by their letters, for a lexicon that was built with no dictionary.
type lookalikes struct {
	// forms are in alphabetical order. lemmas are numbered as proxinette numbers them.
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

// addLookalikes adds the words that are spelled most like the query word, such as planetoid for planet. They make up for
// the forms and kin that a build from a small text has missed. A word in the query word's morphological family is not
// added here, because validation has already judged it. If it was found as kin, though, its likeness may raise its
// weight.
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

// likeness returns the share of two words' letters that they have in common. The words must start alike, or one must
// contain the other, or they must differ by only a few edits. Otherwise it returns 0, as for Tischlampe and Schlamassel,
// which only share some letters in the middle.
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

// addTypoFixes adds the known words that an unknown word may be a typo for, such as government typed without its
// first n. It tries adding a letter, dropping one, and swapping two. It does not try replacing a letter, since that
// mostly gives an unrelated word: clickable, clinkable.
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
