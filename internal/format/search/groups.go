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

// This file decides which term each word gets in the engine's index. table.go then decides which words the file has room for.
//
// The difficulty is that a word which the file does not list goes to the engine's Snowball stemmer, and its stem lands in
// the same index. So we use Snowball's own stems as terms wherever we can:
//
//  1. groupWords gathers the spellings that share a key into a group: gehen, geht, ging, gingen.
//  2. claims stems each of them as the engine would. The group claims geh, which is its main stem, and also ging.
//  3. chooseTerms gives each stem to the group whose words with that stem are commonest. That group owns the stem.
//  4. A group that owns its main stem takes it as its term: geh. Any other gets a term that no stemmer can make.
//     University and universe both claim univers. If university wins it, the term of universe is universe=.
//  5. lines writes what the engine needs to get from each spelling to the term. Geht needs no line, since Snowball
//     gives geh anyway. Ging needs one.

// A token is a spelling as the engine looks it up: in lower case, and tidied by the Analyzer.
type token struct {
	text string
	// stem is what the engine's own stemmer makes of the token, if the file does not list it.
	stem      string
	frequency float32
	// These mark a token that is not a form in the lexicon. It is either a predicted form, or a respelling of a form, such
	// as strasse, which is what the engine makes of Straße in capitals.
	predicted, respelled bool
}

// A group is the tokens that have one key: gehen, geht, ging and the rest.
type group struct {
	key       string
	tokens    []token
	frequency float32
	// term is what the index holds for all the tokens.
	term string
	// stems are the stems that the group owns. An unlisted token with one of them should end up with the group's term.
	stems []string
	// parts are the terms of a compound's parts, under which it is indexed too.
	parts []string
	// needs are the groups that must be in the file if this one is. They are the groups of its parts, and any group with a
	// token whose stem this one owns. University needs universe, which the engine would otherwise stem to univers, the term
	// of university.
	needs   []*group
	listing listing
	// cost is how much of the budget the group's lines take.
	cost int
}

// groupWords gathers a lexicon's words into groups by key, and sorts the groups with the commonest first. It leaves out
// the spellings that the engine could never look up, and counts those in the summary.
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
	// Several spellings may give the same token, and the first to be added keeps it. So we first add those that the engine
	// leaves as they are, then those that it tidies, and last the respellings. The token masse thus belongs to Masse, and
	// not to Maße, which is MASSE in capitals.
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
	// Among equally frequent groups, such as all that the corpus lacks, shorter keys come first. They are likelier to be
	// met.
	slices.SortStableFunc(t.groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.frequency, a.frequency), len(a.key)-len(b.key)) })
}

// stemmer returns a function that does what the engine does to an unlisted token. Each goroutine needs its own.
func (t *Table) stemmer() func(string) string {
	switch {
	case t.options.Fallback.Name == "":
		return func(text string) string { return text }
	case t.engine.stemmer != nil:
		return t.engine.stemmer(t.options.Fallback)
	}
	return t.options.Fallback.Func()
}

// A claim is a group's bid to own a stem. It has the number and the total frequency of the group's tokens with that stem.
type claim struct {
	group     *group
	stem      string
	tokens    int
	frequency float32
	// wanted says that the group competes for the stem. An unwanted claim only records that some of its tokens have the
	// stem.
	wanted bool
}

// claims returns a claim for each stem that the group's tokens have. The first is for its main stem, the one that the
// most tokens have, and so the one that an unknown form of the word is likeliest to get.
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
	// A group always wants its main stem. Its other stems are of use only if the engine looks stems up, and even then we
	// leave out one that is short and shorter than the main stem, since that is more often another word's. Snowball cuts the
	// French bâillons (gags) to bâill, which belongs to bâiller (to yawn) and not to bâillon.
	const safeLength = 6
	shortest := min(safeLength, utf8.RuneCountInString(claims[0].stem))
	for i, c := range claims {
		claims[i].wanted = c.stem != "" && (i == 0 || t.looksUpStems() && utf8.RuneCountInString(c.stem) >= shortest)
	}
	return claims
}

// chooseTerms gives each stem to the group whose tokens with that stem are commonest, and then gives each group its term.
// It also notes which groups need which others.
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

// name returns the token that represents the group. That is its key, or its shortest token if the key is not among them,
// as happens when the engine would split the key at a hyphen.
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

// termOf returns the term that the engine will give a key, and the group that must be in the file for that to be true. A
// compound's part may have a key that the lexicon lacks, such as the Wärmepumpe of Wärmepumpenzähler. That is stemmed
// like any unlisted word, and its group is the stem's owner, or nil. The term is "" if the engine could never look the
// key up.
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

// lines returns the group's lines of the file under a listing, and the tokens that those lines name.
func (t *Table) lines(g *group, l listing) (text string, listed []token) {
	// A token needs no line if the engine reaches the group's terms by stemming it. An engine that looks stems up does so
	// for any stem that the group owns, through a line such as ~ging. In any other engine the group owns only the stem that
	// is its term. That is enough, unless the group is a compound and needs its parts' terms too.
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
