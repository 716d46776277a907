package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	// size is that of its lines in the file, in bytes.
	size int
}

// groupWords turns a lexicon's words into groups, the commonest first. It returns those whose forms the engine can look up.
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
	tokens    int
	frequency float32
}

// chooseTerms gives each stem to the group that uses it most, and each group its term.
func (t *Table) chooseTerms(ctx context.Context) error {
	err := work.ForWith(ctx, len(t.groups), func() func(int) {
		stem := t.stemmer()
		return func(i int) {
			tokens := t.groups[i].tokens
			for k := range tokens {
				tokens[k].stem = stem(tokens[k].text)
			}
		}
	})
	claims := map[string][]claim{}
	for _, g := range t.groups {
		for _, token := range g.tokens {
			if list := claims[token.stem]; list == nil || list[len(list)-1].group != g {
				claims[token.stem], g.stems = append(list, claim{group: g}), append(g.stems, token.stem)
			}
			c := &claims[token.stem][len(claims[token.stem])-1]
			c.tokens, c.frequency = c.tokens+1, c.frequency+token.frequency
		}
	}
	for _, g := range t.groups {
		t.chooseTerm(g, claims)
	}
	return err
}

func (t *Table) chooseTerm(g *group, claims map[string][]claim) {
	owns := func(stem string) bool {
		return stem != "" && slices.MaxFunc(claims[stem], func(a, b claim) int {
			return cmp.Or(cmp.Compare(a.frequency, b.frequency), a.tokens-b.tokens)
		}).group == g
	}
	tokensWith := func(stem string) int {
		return claims[stem][slices.IndexFunc(claims[stem], func(c claim) bool { return c.group == g })].tokens
	}
	// The stem that most known forms have is the one that an unknown form is likeliest to get.
	name := g.name()
	main, most := name.stem, tokensWith(name.stem)
	for _, stem := range g.stems {
		if n := tokensWith(stem); n > most {
			main, most = stem, n
		}
	}
	if g.term = main; !owns(main) {
		g.term = name.text + exactMark
	}
	g.stems = slices.DeleteFunc(g.stems, func(stem string) bool { return stem != g.term && (!t.looksUpStems() || !owns(stem)) })
	for _, stem := range g.stems {
		t.ownerOf[stem] = g
		for _, c := range claims[stem] {
			if c.group != g {
				g.needs = append(g.needs, c.group)
			}
		}
	}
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
	if l == whole || t.engine.listsWhole && len(listed) > 0 {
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
