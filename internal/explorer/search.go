package explorer

import (
	"cmp"
	"context"
	"iter"
	"net/http"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

const (
	maxLimit  = 1000
	maxOffset = 1 << 24
	// Go matches a regular expression in time proportional to the size of its compiled program and of the text. So a limit
	// on the program's instructions limits the time for each word.
	maxProgram   = 500
	regexTimeout = 5 * time.Second
	typosShown   = 8
)

type searchAnswer struct {
	Results []result `json:"results"`
	More    bool     `json:"more"`
	// Pattern says that the query was taken as a word, but looks like a regular expression.
	Pattern bool `json:"pattern,omitempty"`
}

type result struct {
	Word      string  `json:"word"`
	Match     match   `json:"match"`
	Frequency float64 `json:"frequency"`
	// Family is the size of the word's morphological family, and Relatives counts the other words in its coherent family.
	Family    int `json:"family"`
	Relatives int `json:"relatives"`
	// Link is usually the link by which the word hangs in its family's tree. If the word has no such link, or the search's
	// filter rules it out, Link is the likeliest one that the filter accepts. Standing says which case it is.
	Link     *wordkin.Link `json:"link,omitempty"`
	Standing standing      `json:"standing,omitempty"`
	// Sibling is set if the word has no base in its tree, and hangs by a sibling instead, as baptist does by baptism.
	Sibling string `json:"sibling,omitempty"`
}

// A standing says whether a family's tree draws a link and, if not, why.
type standing string

const (
	inTree    standing = "tree"
	otherBase standing = "other" // the link's base is in the same coherent family, but the tree does not draw the link
	cut       standing = "cut"   // the link's base is in another coherent family, as corn is for corner
)

// A hit is a word that a search found, and how it matched.
type hit struct {
	id  word.ID
	how match
	// rare is a word of the dictionary that is too rare to be an entry. It is set only if id is word.None.
	rare word.Entry
}

func (e *explorer) search(r *request) (searchAnswer, error) {
	s := e.current.Load()
	query, isRegex := word.Normalize(r.text("q")), r.flag("regex")
	limit, offset := r.count("limit", 50, maxLimit), r.count("offset", 0, maxOffset)
	rule, low, high := s.ruleNamed(r, r.text("rule")), r.probability("min", 0), r.probability("max", 1)
	tag, known := input.ParseTag(r.text("pos"))
	if !known {
		r.reject("pos must be N, V, A, B (adverb) or X (other)")
	}
	if r.err != nil {
		return searchAnswer{}, r.err
	}
	f := newFilter(s.data, tag.POS, rule, low, high)
	var hits []hit
	var err error
	switch enough := offset + limit + 1; {
	case query == "":
		hits = e.index.list(f, enough)
	case isRegex:
		hits, err = e.index.matching(r.Context(), query, f, enough)
	default:
		hits, err = e.index.resembling(s, word.Parse(s.withAccents(query)), f, enough)
	}
	found := searchAnswer{Results: []result{}, More: len(hits) > offset+limit, Pattern: !isRegex && looksLikePattern(query)}
	for _, h := range hits[min(offset, len(hits)):min(offset+limit, len(hits))] {
		found.Results = append(found.Results, s.resultOf(h, f))
	}
	return found, err
}

func (s *snapshot) resultOf(h hit, f *filter) result {
	if h.id == word.None {
		return result{Word: h.rare.String(), Match: h.how, Family: 1}
	}
	words, g, forest := s.data.Vocabulary, s.data.Graph, s.forest()
	tree := forest.Trees[forest.TreeOf[h.id]]
	node := tree[slices.IndexFunc(tree, func(n family.Node) bool { return n.Entry == h.id })]
	one := result{
		Word: words.Name(h.id), Match: h.how, Frequency: words.Frequency(h.id),
		Family: len(g.Members(g.Family(h.id))), Relatives: len(tree) - 1,
	}
	if node.Link < 0 && node.Parent != word.None {
		one.Sibling = words.Name(node.Parent)
	}
	outside := func(l *graph.Link) bool { return forest.TreeOf[l.Base] != forest.TreeOf[h.id] }
	// A link that the tree does not draw is shown in only two cases: the search asked for such links, or the link comes
	// from another family and the word has no sibling to show instead.
	i := f.link(h.id, func(l *graph.Link) bool { return f.derived != nil || one.Sibling == "" && outside(l) })
	switch {
	case node.Link >= 0 && f.admits(&g.Links[node.Link]):
		i, one.Standing = node.Link, inTree
	case i < 0:
		return one
	case outside(&g.Links[i]):
		one.Standing = cut
	default:
		one.Standing = otherBase
	}
	one.Link = new(describe(s.data, i))
	return one
}

// looksLikePattern reports whether a text has a character that is special in regular expressions. A dot does not count,
// because words such as e.g. and .NET have one.
func looksLikePattern(text string) bool { return strings.ContainsAny(text, `^$*+?|\[](){}`) }

func (x *index) list(f *filter, enough int) (hits []hit) {
	for _, id := range x.ids {
		if f.passes(id) {
			if hits = append(hits, hit{id: id, how: listed}); len(hits) == enough {
				break
			}
		}
	}
	return hits
}

// resembling returns the hits for a plain query, in this order: the word itself, its lemma, words that start with it,
// words that contain it, the word that it is made from, and words that it may be a typo for.
func (x *index) resembling(s *snapshot, query word.Entry, f *filter, enough int) ([]hit, error) {
	lemmas, stemmerErr := s.Stemmer(wordkin.LevelLemma)
	words, err := s.wordTable()
	if err := cmp.Or(stemmerErr, err); err != nil {
		return nil, err
	}
	var first []word.ID // the entries that the query itself stands for, which must not be listed again
	found := map[match][]hit{}
	add := func(id word.ID, how match) {
		if len(found[how]) < enough && !slices.Contains(first, id) && x.words.Entry(id).Agrees(query) && f.passes(id) {
			found[how] = append(found[how], hit{id: id, how: how})
		}
	}
	for _, id := range x.words.Find(query) {
		add(id, exact)
		first = append(first, id)
	}
	loose, folded := word.Loose(query.Lemma), word.Fold(query.Lemma)
	if spelling, known := words.Spelling(folded); known && word.Loose(lemmas.Stem(folded)) != word.Loose(spelling) {
		for _, id := range x.words.Find(word.Entry{Lemma: lemmas.Stem(folded)}) {
			add(id, form)
			first = append(first, id)
		}
	}
	if first == nil {
		ids, how := s.lookUp(query)
		for _, id := range ids {
			if how == base && f.passes(id) { // its part of speech need not be the query's
				found[base] = append(found[base], hit{id: id, how: base})
			} else {
				add(id, how)
			}
			first = append(first, id)
		}
	}
	for id, spelling := range x.containing(loose) {
		how := inside
		if spelling == loose {
			how = exact
		} else if strings.HasPrefix(spelling, loose) {
			how = prefix
		}
		if add(id, how); len(found[prefix]) == enough {
			break
		}
	}
	for lexeme, how := range rareWords(words, query.Lemma) {
		if len(found[prefix]) >= enough && how == prefix {
			break
		}
		if lexeme.Agrees(query) && f.passesUnlinked(lexeme) && s.data.Vocabulary.Exactly(lexeme) == word.None {
			found[how] = append(found[how], hit{word.None, how, lexeme})
		}
	}
	hits := slices.Concat(found[exact], found[form], found[prefix], found[inside], found[base])
	if len(hits) < enough && len(found[exact])+len(found[form]) == 0 && !looksLikePattern(query.Lemma) {
		for _, id := range x.near(loose) {
			if !strings.Contains(word.Loose(x.words.Lemma(id)), loose) && len(found[misspelt]) < typosShown {
				add(id, misspelt)
			}
		}
	}
	return append(hits, found[misspelt]...), nil
}

// rareWords yields words that the dictionary has, but that are too rare to be entries. First come those that have the
// spelling as their lemma or as a form, and then those that start with it, in alphabetical order.
func rareWords(t *table.Table, spelling string) iter.Seq2[word.Entry, match] {
	return func(yield func(word.Entry, match) bool) {
		seen := map[word.Entry]bool{}
		offer := func(l table.Lexeme, how match) (goOn bool) {
			if !l.Rare || seen[l.Entry] {
				return true
			}
			seen[l.Entry] = true
			return yield(l.Entry, how)
		}
		if path := t.Follow(spelling); path.Known {
			for _, r := range t.Readings(path.Form) {
				how := form
				if word.Fold(r.Lemma) == path.Form {
					how = exact
				}
				if !offer(r.Lexeme, how) {
					return
				}
			}
		}
		for folded := range t.Words.All(word.Fold(spelling)) {
			for _, l := range t.Lexemes(folded) {
				if !offer(l, prefix) {
					return
				}
			}
		}
	}
}

// lookUp returns the entries whose family the query's own page would show, and how they match it. This finds what the
// index cannot: another spelling of an entry, the base of a new word such as ungoogleable, and the head of a new
// compound.
func (s *snapshot) lookUp(query word.Entry) (ids []word.ID, how match) {
	kin, _ := s.Family(query.String()) // an unknown word has no families
	for _, f := range kin.Families {
		for _, name := range f.Entries {
			if id := s.data.Vocabulary.Exactly(word.Parse(name)); id != word.None {
				ids = append(ids, id)
			}
		}
	}
	switch {
	case kin.Analysis != nil || kin.Parts != nil:
		return ids, base
	case kin.FormOf != "":
		return ids, form
	}
	return ids, exact
}

// matching tries a regular expression on the lemmas, in any letter case.
func (x *index) matching(ctx context.Context, expression string, f *filter, enough int) (hits []hit, err error) {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, failf(http.StatusBadRequest, "%v", err)
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > maxProgram {
		return nil, failf(http.StatusBadRequest, "the regular expression is too large; repeat less")
	}
	compiled, err := regexp.Compile("(?i)" + expression)
	if err != nil {
		return nil, failf(http.StatusBadRequest, "%v", err)
	}
	ctx, cancel := context.WithTimeout(ctx, regexTimeout)
	defer cancel()
	tried := 0
	for id := range x.containing(requiredTexts(parsed)...) {
		if tried++; tried%1024 == 0 && ctx.Err() != nil {
			return nil, failf(http.StatusUnprocessableEntity, "the regular expression took over %v; make it simpler", regexTimeout)
		}
		if f.passes(id) && compiled.MatchString(x.words.Lemma(id)) {
			if hits = append(hits, hit{id: id, how: pattern}); len(hits) == enough {
				break
			}
		}
	}
	return hits, nil
}

// requiredTexts returns pieces of text, in loose spelling, that every match of an expression must contain: un and able
// for ^un.*able$. The expression then needs to be tried only on the few entries that contain them.
func requiredTexts(expression *syntax.Regexp) (texts []string) {
	switch expression.Op {
	case syntax.OpLiteral:
		return []string{word.Loose(string(expression.Rune))}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range expression.Sub {
			texts = append(texts, requiredTexts(part)...)
		}
	}
	return texts
}
