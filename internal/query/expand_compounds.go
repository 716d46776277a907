package query

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

const (
	// shortestSurePart is how many letters a word must have before we trust that it is not inside a longer word by chance.
	shortestSurePart = 5
	// fewestHeadUses is how many known compounds must end in a word before we accept it as the head of one whose first part is unknown.
	fewestHeadUses = 3
	// mostModified limits how many compounds that start with the query word are offered. They matter less than those that
	// end in it: a Textdatei (text file) is a kind of Datei (file), but a Dateiname (file name) is not.
	mostModified = 6
	// A compound has drifted away from its part if the cosine of their vectors is under leastCosine. We believe so low a
	// cosine only if each word has been seen with at least fewestContexts context words.
	leastCosine, fewestContexts = 0.08, 65
)

// A compound is an item in the list that a key keeps of its compounds: Textdatei is in the lists of Text and of Datei.
// The embedded key is the compound's own.
type compound struct {
	*key
	// whole is the compound's entry, or word.None. part is the lemma of the part that it is listed under.
	whole  word.ID
	part   string
	isHead bool
}

// A head is an entry, and how many of the lexicon's compounds end in it.
type head struct {
	id   word.ID
	uses int
}

// addParts adds the parts of a compound. If its head is a compound too, it adds the head's parts at half the chance:
// Stehtischlampe gives Tischlampe, and that gives Lampe.
func (s *search) addParts(whole lexeme, chance float32) {
	parts := s.partsOf(whole)
	for i, part := range parts {
		added := s.isTransparent(whole, part) && s.add(candidate{key: s.keyOfLexeme(part), reason: Part, entry: part.id, chance: chance})
		if added && i == len(parts)-1 {
			s.addParts(part, chance/2)
		}
	}
}

// addCompounds adds the compounds that have one of the query word's usual readings as a part: Textdatei for Datei.
func (s *search) addCompounds(usual []lexeme) {
	first, modified := len(s.found), 0
	for _, c := range s.own.compounds {
		if modified == mostModified {
			break
		}
		isFull := c.isHead && s.lexicon.builtIn && len(s.found) >= first+MaxTerms
		if !isFull && slices.ContainsFunc(usual, func(l lexeme) bool { return strings.EqualFold(l.Lemma, c.part) }) {
			s.addCompound(c)
			modified += int(learn.Indicator(!c.isHead))
		}
	}
}

// addCompound adds one compound. If the query word is its head, and the lexicon is of the user's own documents, it also
// adds the longer compounds that end in this one: Datei gives Textdatei, and that gives Klartextdatei.
func (s *search) addCompound(c compound) {
	if s.add(candidate{key: c.key, reason: Compound, entry: c.whole, chance: 1}) && c.isHead && !s.lexicon.builtIn {
		for _, longer := range c.compounds {
			if longer.isHead {
				s.addCompound(longer)
			}
		}
	}
}

// isTransparent reports whether a compound can be taken to be about its part. Breakfast is not about break.
func (x *Expander) isTransparent(whole, part lexeme) bool {
	habits := x.table.Compounding
	switch {
	case strings.Contains(whole.Lemma, "-"): // the hyphen shows that the writer sees the parts
		return true
	case habits.Tagged && !habits.CapitalNouns && word.HasCapital(whole.Lemma+part.Lemma): // a name, such as Summerhaven
		return false
	case x.fewCompounds:
		// In a language with few compounds, most splits are accidents or classical stems, as in patología and psicológico. We
		// trust only a long noun inside a noun.
		isPlain := utf8.RuneCountInString(part.Lemma) >= shortestSurePart && strings.Contains(whole.Lemma, part.Lemma)
		if !isPlain || whole.id != word.None && (whole.POS != word.Noun || part.POS != word.Noun) {
			return false
		}
	}
	if x.space == nil || !x.space.Has(whole.id) || !x.space.Has(part.id) {
		return true
	}
	cosine, _ := x.space.Similarity(whole.id, part.id)
	return cosine >= leastCosine || min(x.space.Support(whole.id), x.space.Support(part.id)) < fewestContexts
}

// indexCompounds lists each compound that the corpus has under the keys of its parts. It also fills heads.
func (x *Expander) indexCompounds() error {
	x.heads = map[string]head{}
	for _, c := range x.lexicon.data.Compounds {
		if id := c.Parts[len(c.Parts)-1]; word.MayBeHead(x.words.Lemma(id)) {
			folded := word.Fold(x.words.Lemma(id))
			x.heads[folded] = head{id, x.heads[folded].uses + 1}
		}
	}
	var wholes []lexeme
	for id, e := range x.words.Entries() {
		if x.isSeen(word.ID(id)) {
			wholes = append(wholes, lexeme{e.Entry, word.ID(id)})
		}
	}
	for _, lemma := range x.lexicon.data.RareCompounds {
		wholes = append(wholes, lexeme{word.Entry{Lemma: lemma}, word.None})
		x.addKey(lemma).frequency++
	}
	parts := make([][]lexeme, len(wholes))
	err := work.For(context.Background(), len(wholes), func(i int) { parts[i] = x.partsOf(wholes[i]) })
	for i, whole := range wholes {
		// If a compound has the key of its first part, offering that key would find the first part instead.
		if parts[i] == nil || x.keyOfLexeme(whole) == x.keyOfLexeme(parts[i][0]) {
			continue
		}
		for n, part := range parts[i] {
			// Someone who searches their own documents for a head wants all of its compounds, even if a few have drifted in meaning.
			isHead := n == len(parts[i])-1
			if isHead && !x.lexicon.builtIn && !x.fewCompounds || x.isTransparent(whole, part) {
				under := x.keyOfLexeme(part)
				x.keys[word.Fold(under.text)] = under
				under.compounds = append(under.compounds, compound{x.keyOfLexeme(whole), whole.id, part.Lemma, isHead})
			}
		}
	}
	for _, k := range x.keys {
		slices.SortStableFunc(k.compounds, func(a, b compound) int {
			return cmp.Or(cmp.Compare(learn.Indicator(b.isHead), learn.Indicator(a.isHead)), cmp.Compare(b.frequency, a.frequency))
		})
	}
	return err
}

// partsOf returns the parts of a compound with its head last, or only its head if the rest is no known word.
func (x *Expander) partsOf(whole lexeme) (parts []lexeme) {
	if whole.id != word.None {
		for _, id := range x.lexicon.data.PartsOf(whole.id) {
			parts = append(parts, lexeme{x.words.Entry(id), id})
		}
		// The build has already judged whether a dictionary's word is a compound, and it had more to go by than letters.
		if parts != nil || x.lexicon.builtIn || whole.POS != word.Untagged {
			return parts
		}
	}
	if word.Capitalised(whole.Lemma) && x.table.Compounding.Tagged && !x.table.Compounding.CapitalNouns { // a name
		return nil
	}
	derivation, split := x.table.Structure(whole.Entry)
	if split != nil {
		return []lexeme{{split.Modifier, x.lexicon.idOf(split.Modifier)}, {split.Head, x.lexicon.idOf(split.Head)}}
	}
	// A derivative is not a compound: Bereitstellung is made from bereitstellen, and is not a kind of Stellung. But a
	// lexicon that was built with no dictionary mistakes common heads, such as -datei, for suffixes. So in such a lexicon we
	// still look for a head.
	if derivation != nil && x.lookalikes == nil {
		return nil
	}
	return x.commonHead(word.Fold(whole.Lemma))
}

// commonHead finds the head of a compound whose first part is unknown: Dumpdatei ends in Datei, which is the head of many
// known compounds. If several heads fit, it takes the one with the most compounds, so that the head of Xyltischlampe is
// Lampe and not Schlampe. It returns nil if none fits.
func (x *Expander) commonHead(folded string) []lexeme {
	best, letters := head{}, 0
	for at := range folded {
		if h := x.heads[folded[at:]]; letters >= table.ShortestPart && h.uses > best.uses {
			best = h
		}
		letters++
	}
	if best.uses < fewestHeadUses {
		return nil
	}
	return []lexeme{{x.words.Entry(best.id), best.id}}
}
