package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// A token is a spelling as the engine looks it up.
type token struct {
	text string
	// stem is what the engine makes of it if it is not listed.
	stem      string
	frequency float32
	// predicted and respelled say why a token is listed that is no form of the lexicon.
	predicted, respelled bool
}

// A group is the tokens that have one key: gehen, geht, ging and the rest.
type group struct {
	key       string
	tokens    []token
	frequency float32
	// term is what the index holds for all the tokens.
	term string
	// stems are those that the group owns, and that the engine will lead to its term.
	stems []string
	// parts are a compound's terms besides its own.
	parts []string
	// needs are the groups that must be in the table if this one is: those with a token that has one of its stems, and its parts.
	needs   []*group
	listing listing
	// cost is what its lines take of the budget.
	cost int
}

// groupWords turns a lexicon's words into groups, the commonest first. It counts the spellings that the engine could never look up.
func (t *Table) groupWords(words []Word) {
	taken := make(map[string]bool, len(words))
	add := func(written string, w Word, respelled bool) {
		text, key := t.analyzer.token(written), word.Fold(w.Key)
		if taken[text] || t.engine.reasonToOmit(text) != "" {
			return
		}
		g := t.groupOf[key]
		if g == nil {
			g = &group{key: w.Key}
			t.groupOf[key], t.groups = g, append(t.groups, g)
		}
		taken[text], g.frequency = true, g.frequency+w.Frequency
		g.tokens = append(g.tokens, token{text: text, frequency: w.Frequency, predicted: w.Predicted, respelled: respelled})
	}
	// Where several spellings come to one token, that which is spelled so goes first: Masse, and not MASSE from Maße.
	var tidied, respelled []Word
	for _, w := range words {
		small := smallLetters(w.Spelling)
		text := t.analyzer.token(small)
		if reason := t.engine.reasonToOmit(text); reason != "" {
			t.omit(small, reason)
			continue
		} else if text == small {
			add(small, w, false)
		} else {
			tidied = append(tidied, w)
		}
		for _, written := range append(t.analyzer.capitalised(small), w.Spelling) {
			if t.analyzer.token(written) != text {
				respelled = append(respelled, Word{Spelling: written, Key: w.Key})
			}
		}
	}
	for _, w := range tidied {
		add(smallLetters(w.Spelling), w, false)
	}
	for _, w := range respelled {
		add(w.Spelling, w, true)
	}
	// Of words that the corpus lacks, the shorter are the likelier.
	slices.SortStableFunc(t.groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.frequency, a.frequency), len(a.key)-len(b.key)) })
}

// stemmer returns, for one goroutine, what the engine does to an unlisted token.
func (t *Table) stemmer() func(string) string {
	switch {
	case t.options.Fallback.Name == "":
		return func(text string) string { return text }
	case t.engine.stemmer != nil:
		return t.engine.stemmer(t.options.Fallback)
	}
	return t.options.Fallback.Func()
}

// A claim is the tokens of one group that have one stem.
type claim struct {
	group     *group
	stem      string
	tokens    int
	frequency float32
	// wanted says that the group would lead the stem to its term, if it owned it.
	wanted bool
}

// claims returns a group's, with that of its main stem first. Most of the group's known forms have that stem,
// so an unknown form is likeliest to get it too.
func (t *Table) claims(g *group) []claim {
	claims := []claim{{group: g, stem: g.name().stem}}
	for _, token := range g.tokens {
		i := slices.IndexFunc(claims, func(c claim) bool { return c.stem == token.stem })
		if i < 0 {
			i, claims = len(claims), append(claims, claim{group: g, stem: token.stem})
		}
		claims[i].tokens, claims[i].frequency = claims[i].tokens+1, claims[i].frequency+token.frequency
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return b.tokens - a.tokens })
	// A stem that was cut this short is more often another word's. French bâillons gives bâill, which is bâiller's and not bâillon's.
	const safeLength = 6
	shortest := min(safeLength, utf8.RuneCountInString(claims[0].stem))
	for i, c := range claims {
		claims[i].wanted = c.stem != "" && (i == 0 || t.looksUpStems() && utf8.RuneCountInString(c.stem) >= shortest)
	}
	return claims
}

// chooseTerms gives each stem to the group that uses it most, and each group its term.
func (t *Table) chooseTerms(ctx context.Context) error {
	claimsOf := make([][]claim, len(t.groups))
	if err := work.ForWith(ctx, len(t.groups), func() func(int) {
		stem := t.stemmer()
		return func(i int) {
			tokens := t.groups[i].tokens
			for k := range tokens {
				tokens[k].stem = stem(tokens[k].text)
			}
			claimsOf[i] = t.claims(t.groups[i])
		}
	}); err != nil {
		return err
	}
	best := map[string]claim{}
	for _, claims := range claimsOf {
		for _, c := range claims {
			if b := best[c.stem]; c.wanted && cmp.Or(cmp.Compare(c.frequency, b.frequency), c.tokens-b.tokens) > 0 {
				best[c.stem], t.ownerOf[c.stem] = c, c.group
			}
		}
	}
	for i, g := range t.groups {
		if g.term = claimsOf[i][0].stem; t.ownerOf[g.term] != g {
			g.term = g.name().text + exactMark
		}
		for _, c := range claimsOf[i] {
			if owner := t.ownerOf[c.stem]; owner == g {
				g.stems = append(g.stems, c.stem)
			} else if owner != nil {
				owner.needs = append(owner.needs, g)
			}
		}
	}
	return nil
}

// name returns the token that is the group's key or, if the engine would divide that, its shortest.
func (g *group) name() token {
	key := smallLetters(g.key)
	if i := slices.IndexFunc(g.tokens, func(t token) bool { return t.text == key }); i >= 0 {
		return g.tokens[i]
	}
	return slices.MinFunc(g.tokens, func(a, b token) int { return len(a.text) - len(b.text) })
}

// addParts gives each compound the terms of its parts.
func (t *Table) addParts(ctx context.Context, stemmer Stemmer) error {
	return work.ForWith(ctx, len(t.groups), func() func(int) {
		stem := t.stemmer()
		return func(i int) {
			g := t.groups[i]
			for _, key := range stemmer.Parts(g.key) {
				term, part := t.termOf(key, stem)
				if term == "" || term == g.term || slices.Contains(g.parts, term) {
					continue
				}
				if g.parts = append(g.parts, term); part != nil {
					g.needs = append(g.needs, part)
				}
			}
		}
	})
}

// termOf returns the term of a key, and the group that must be in the table for that to hold.
// A key that the lexicon lacks, as it may lack the Wärmepumpe of Wärmepumpenzähler, goes the way of any unlisted word.
func (t *Table) termOf(key string, stem func(string) string) (string, *group) {
	g := t.groupOf[word.Fold(key)]
	if g == nil {
		text := t.analyzer.token(smallLetters(key))
		if t.engine.reasonToOmit(text) != "" {
			return "", nil
		} else if g = t.ownerOf[stem(text)]; g == nil {
			return stem(text), nil
		}
	}
	return g.term, g
}

// lines returns the group's share of the file, and the tokens that it names.
func (t *Table) lines(g *group, l listing) (text string, listed []token) {
	// An engine that looks stems up leads all the group's stems to its terms. Any other only leaves its own term alone.
	isReached := func(token token) bool { return t.ownerOf[token.stem] == g && (t.looksUpStems() || g.parts == nil) }
	listed = slices.DeleteFunc(slices.Clone(g.tokens), isReached)
	if l == attested {
		listed = slices.DeleteFunc(slices.Clone(g.tokens), func(token token) bool { return token.frequency == 0 })
	} else if l == whole || t.engine.listsWhole && len(listed) > 0 {
		listed = g.tokens
	}
	var names []string
	for _, token := range listed {
		names = append(names, token.text)
	}
	for _, stem := range g.stems {
		if t.looksUpStems() && (stem != g.term || g.parts != nil) {
			names = append(names, stemMark+stem)
		}
	}
	if names == nil {
		return "", nil
	}
	slices.SortFunc(names, strings.Compare)
	return t.engine.lines(names, g.terms()), listed
}

func (g *group) terms() []string { return append([]string{g.term}, g.parts...) }
